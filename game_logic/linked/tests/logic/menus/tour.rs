//! Every screen and every state of the HUD, each as full as play can make it.

use paperwick_api::controls::{Control, MouseButton, PadControl};
use paperwick_api::event::Art;
use paperwick_api::input::Interruption;
use paperwick_api::profile::{Bests, Date, Feats, Records, RunRecord, Win};
use paperwick_api::setup::Difficulty;
use paperwick_api::time::Ticks;
use paperwick_state::fighter::{Act, Stun};
use paperwick_state::tally::Hurt;

use super::rebinding::key;
use super::*;

/// From the title to each page that is reached from it.
pub const PATHS: [&[Choice]; 16] = [
    &[],
    &[Choice::Begin],
    &[Choice::Guide],
    &[Choice::Records],
    &[Choice::Records, Choice::Ledger],
    &[Choice::Achievements],
    &[Choice::Mods],
    &[Choice::Credits],
    &[Choice::Settings],
    &[Choice::Settings, Choice::Sound],
    &[Choice::Settings, Choice::Picture],
    &[Choice::Settings, Choice::Play],
    &[Choice::Settings, Choice::Assists],
    &[Choice::Settings, Choice::Typing],
    &[Choice::Settings, Choice::Keys],
    &[Choice::Settings, Choice::Buttons],
];

pub fn stage_a_great_run(fight: &mut Fight) {
    (fight.score, fight.waves.wave) = (12_345_678, 15);
    fight.fighters[0].flow.combo = 120;
    let tally = &mut fight.tally;
    (tally.kills, tally.best_combo, tally.best_flow, tally.best_boss_tier) = (1234, 120, 100.0, 5);
    (tally.parries, tally.parries_missed, tally.best_parry_streak) = (1100, 234, 9);
    (tally.dodges, tally.rockets_returned, tally.unhurt_waves) = (40, 5, 2);
    (tally.finishers, tally.arts) = (
        CONTENT.finishers.all().map(|(name, _)| (paperwick_api::id::FinisherId::named(name), 3)).collect(),
        [1; 5],
    );
    tally.hurts =
        CONTENT.kinds.iter().map(|(by, kind)| Hurt { by, times: 104, damage: kind.health * 4.0 }).collect();
}

fn veteran() -> Profile {
    let run = |place: u32| RunRecord {
        score: 9_876_543 / u64::from(place * place),
        wave: 120 / place,
        kills: 2345 / place,
        combo: 234 / place,
        flow: 100,
        difficulty: [Difficulty::Medium, Difficulty::Hard, Difficulty::Easy][place as usize % 3],
        assisted: place > 8,
        modded: place > 10,
        mods: Default::default(),
        date: Date(NOW - 90_000 * u64::from(place - 1)),
    };
    let records = Records {
        best_score: 9_876_543,
        best_kills: 2345,
        best_combo: 234,
        best_flow: 100,
        best_wave: 120,
        assisted_bests: run(9).figures(),
        modded_bests: Bests { score: 99_876_543, ..run(11).figures() },
        last_played: Some(Date(NOW)),
        runs_played: 1234,
        best_runs: (1..=11).map(run).collect(),
        ..Records::default()
    };
    let mut profile = Profile { records, ..Profile::default() };
    let win = Win { difficulty: Difficulty::Medium, seconds: 754 };
    let kinds = || CONTENT.kinds.entries().iter().map(|kind| kind.name);
    let feats = Feats { score: 9_876_543, wave: 120, duels: kinds().map(|kind| (kind, win)).collect() };
    for (kind, arena) in kinds().zip(CONTENT.arenas.entries().iter().cycle()) {
        profile.records.raise_feats(kind, arena.name, &feats);
    }
    profile.settings.assists.wider_parry = true;
    let earned = CONTENT.interface.achievements.iter().step_by(2);
    profile.progress.achievements = earned.map(|achievement| (achievement.key, Date(NOW))).collect();
    let chord = |with, control| Binding { control, with: Some(with) };
    profile.controls.bindings.get_mut(&Action::Heavy).unwrap().extend([
        key("J").into(),
        chord(key("Left Ctrl"), Control::Mouse(MouseButton::Forward)),
        chord(Control::Pad(PadControl::Rt), Control::Pad(PadControl::RightStickUp)),
    ]);
    profile
}

/// Calls `visit` at each stop, once everything there has come to rest.
pub fn tour(mut visit: impl FnMut(&mut Player)) {
    let mut each_focus = |player: &mut Player| {
        player.wait(60);
        let items = player.screen().map(|_| player.layout().items).unwrap_or_default();
        if items.is_empty() || player.output.listening == paperwick_api::output::Listening::ForBinding {
            return visit(player);
        }
        for item in items {
            if !matches!(item.offer, Offer::Slot(action, slot) if slot > 0 || !(action as usize).is_multiple_of(7))
            {
                player.go_to(item.offer);
                player.wait(16);
                visit(player);
            }
        }
    };
    for path in PATHS {
        let mut player = Player::start(Device::Keyboard, veteran(), None);
        player.follow(path);
        each_focus(&mut player);
        if matches!(player.screen(), Some(Screen::Bindings(_))) {
            player.choose(Offer::Slot(Action::PowderMoth, 0));
            each_focus(&mut player);
        }
    }
    let mut newcomer = Player::at_title(Device::Keyboard);
    newcomer.follow(&[Choice::Records]);
    each_focus(&mut newcomer);

    let mut player = Player::start(
        Device::Keyboard,
        Profile { records: veteran().records, ..Profile::default() },
        Some(MatchSetup::default()),
    );
    player.play_well_until(|player| player.fight().tally.kills >= 5);
    player.step(Input { interruption: Some(Interruption::ControllerUnplugged), ..Input::default() });
    each_focus(&mut player);
    player.pause();
    player.lose();
    each_focus(&mut player);
    player.follow(&[Choice::Again]);
    stage_a_great_run(player.fight_mut());
    player.wait(120);
    player.lose();
    each_focus(&mut player);
    super::lobby::tour(&mut visit);
    super::cold_wick::tour(&mut visit);
    super::mods::tour(&mut visit);
    super::night::tour(&mut visit);
    super::practice::tour(&mut visit);
    super::series::tour(&mut visit);
    super::typing::tour(&mut visit);
    tour_the_hud(visit);
}

fn tour_the_hud(mut visit: impl FnMut(&mut Player)) {
    let setup = |wave| Some(MatchSetup { wave, invincible: true, ..MatchSetup::default() });
    for hint in &CONTENT.interface.guide.hints {
        let mut profile = Profile::default();
        let earlier = CONTENT.interface.guide.hints.iter().take_while(|each| each.text != hint.text);
        profile.progress.learned = earlier.map(|each| each.actions[0]).collect();
        let mut player = Player::start(Device::Keyboard, profile, setup(1));
        player.wait(80);
        visit(&mut player);
    }
    let mut player = Player::start(Device::Keyboard, Profile::default(), setup(1));
    player.play_well_until(|player| player.fight().tally.kills > 0);
    player.wait(20);
    visit(&mut player);

    let mut player = Player::start(Device::Keyboard, Profile::default(), setup(12));
    player.wait(200);
    (player.fight_mut().score, player.fight_mut().fighters[0].flow.combo) = (12_345_678, 120);
    for (index, rank) in CONTENT.rules.ranks.iter().enumerate() {
        let fighters = &mut player.fight_mut().fighters;
        fighters.truncate(2);
        fighters[1].act = Act::Stun { why: Stun::Broken, age: Ticks(0), length: Ticks(150) };
        (fighters[1].health.now, fighters[1].posture.now) =
            (fighters[1].health.most * 0.5, 40.0 * index as f32);
        let hero = &mut fighters[0];
        (hero.flow.level, hero.flow.idle, hero.stance) = (rank.from + 5.0, Ticks(0), index % 3);
        (hero.health.now, hero.posture.now) = (100.0 - 17.0 * index as f32, 18.0 * index as f32);
        hero.timers.cooldowns[Art::IndigoTide as usize] = Ticks(200 * index as u32);
        player.wait(if index == 5 { 20 } else { 0 });
        player.act(&[], if index == 5 { &[Action::Shadowplay] } else { &[] });
        player.wait(60);
        visit(&mut player);
    }
}
