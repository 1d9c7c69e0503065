//! One of the night's fights: setting its scene, and what comes of it.

use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::id::{GameId, KindId};
use paperwick_api::night::{Figures, Passage, Prize, Stop};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_query::cues;
use paperwick_query::modes::night::{self, river};
use paperwick_query::modules::Rules;
use paperwick_query::world::World;
use paperwick_state::fight::{Fight, WaveStage, Waves};
use paperwick_state::fighter::{Facing, Fighter, Flow, Team};
use paperwick_state::night::Night;

use super::deal::{self, Draw};
use super::{come_to, crew};
use crate::{cast, relight};

/// Stands the floats, as the voyage has them, in an empty arena. The picture hides the cut.
pub fn set_the_scene(fight: &mut Fight, night: &mut Night, combat: &Rules, content: &Content) {
    let (voyage, is_a_fight) = (&night.voyage, night.voyage.stop == Stop::Fight);
    fight.arena = night::reach(night.scene, content).arena;
    fight.fighters.retain(|fighter| fighter.player().is_some());
    for (fighter, hand) in fight.fighters.iter_mut().zip(&voyage.crew) {
        let Fighter { id, kind, role, team, driver, tier, phase, livery, deeds, flow, .. } =
            std::mem::take(fighter);
        let flow = Flow { combo: flow.combo, ..Flow::default() };
        *fighter =
            Fighter { id, kind, role, team, driver, tier, phase, livery, deeds, flow, ..Fighter::default() };
        fighter.extra_health =
            river(content).health.iter().find(|it| it.0 == kind).map_or(0.0, |it| it.1 - 1.0);
        (combat.restore)(fighter, content);
        crew::write_on(fighter, hand, voyage, content);
    }
    crew::keep(fight, voyage);
    cast::line_up_in_the_middle(fight, content);
    fight.clear_the_air();
    fight.game = voyage.channel.fight.filter(|_| is_a_fight).map(|name| GameId::named(&name));
    (fight.freeze, fight.game_clock, fight.hazard_clock, fight.called, fight.gloom) = Default::default();
    fight.random = deal::chance(voyage, Draw::Fight);
    let stage = if is_a_fight { WaveStage::Opening } else { WaveStage::Staged };
    fight.waves =
        Waves { wave: night.scene.saturating_add(1), stage, form: fight.waves.form, ..Waves::default() };
    (combat.cut_camera)(fight, content);
}

pub fn watch(world: &mut World, night: &mut Night) {
    if night.age == Ticks(1) {
        open(world, night);
    }
    match world.fight.called.take() {
        _ if world.fight.leader(Team::Warm).is_none() => {}
        Some(call) if call.ends_match && call.winner != Some(0) => come_to(night, Stop::Over),
        Some(call) => {
            let is_won = call.winner == Some(0);
            night.voyage.channel.prize.take_if(|_| !is_won);
            world.cue(if is_won { cues::WAVE_CLEAR } else { river(world.content).cues.forfeit }, 0);
            relight::relight_all(world);
            close(world, night);
        }
        None if world.fight.waves.stage == WaveStage::Lull => close(world, night),
        None => {}
    }
}

fn open(world: &mut World, night: &Night) {
    let (content, river) = (world.content, river(world.content));
    let (stretch, leg) = river.place(night.scene);
    let kind = night.voyage.channel.fight.unwrap_or(Name::from("boss").unwrap_or_default());
    world.emit(Event::Leg { stretch: stretch as u32 + 1, leg: leg + 1, kind });
    let Some(meeting) = world.fight.game.map(|game| &content.games[game].meeting) else { return };
    if meeting.friend {
        send_one_of_the_five(world, Team::Warm, 0.0);
    }
    if meeting.rival {
        let friends = night.voyage.crew.len() as f32 - 1.0;
        send_one_of_the_five(world, Team::Cold, meeting.extra_health + river.company.boss_health * friends);
    }
}

/// One who is not there already, if there is such a one.
fn send_one_of_the_five(world: &mut World, team: Team, extra_health: f32) {
    let (content, arena, fight) = (world.content, world.arena(), &mut *world.fight);
    let five = Vec::from_iter(cast::playable(content).iter().map(|name| KindId::named(name)));
    let absent = Vec::from_iter(five.iter().filter(|&&kind| fight.players().all(|it| it.kind != kind)));
    let kind = fight.random.pick(absent.into_iter().map(|&kind| (kind, 1.0))).unwrap_or(fight.hero().kind);
    let (near, beside) = (content.director.spawn_distance.0, -2.0 * content.modes.siege.spacing);
    let (offset, facing) = if team == Team::Cold { (near, Facing::Left) } else { (beside, Facing::Right) };
    let guest = cast::enlist_ai(fight, world.rules, content, kind, team);
    cast::stand(guest, arena, offset, facing);
    (guest.cold_lit, guest.extra_health) = (team == Team::Cold, extra_health);
    (world.rules.restore)(guest, content);
    (world.rules.enter)(world, world.fight.fighters.len() - 1);
}

fn close(world: &mut World, night: &mut Night) {
    let (content, river, voyage) = (world.content, river(world.content), &mut night.voyage);
    world.fight.waves.stage = WaveStage::Staged;
    world.fight.projectiles.clear();
    for fighter in &mut world.fight.fighters {
        match fighter.team {
            // Those who are left go out by themselves.
            Team::Cold => fighter.health.now = 0.0,
            Team::Warm => fighter.timers.mercy = river.times.breath,
        }
    }
    let channel = voyage.channel;
    let applause = if channel.prize == Some(Prize::Applause) { river.applause } else { 0 };
    let earned = world.fight.score.saturating_sub(voyage.figures.score) + u64::from(applause);
    let share = night::worth(&voyage.vows, content) + river.danger(channel.danger).score;
    let points = u64::from(applause) + (earned as f64 * f64::from(share)) as u64;
    if points > 0 {
        world.fight.score = world.fight.score.saturating_add(points);
        world.emit(Event::Score { base: points.min(u32::MAX.into()) as u32, rank: 0, combo: 0, points });
    }
    let (fight, tally) = (&*world.fight, &world.fight.tally);
    if !voyage.has_dawned() {
        let health = fight.hero().health.share();
        voyage.log.push(Passage { channel, health, is_clean: !tally.hurt_this_wave, painted: None });
    }
    voyage.figures = Figures {
        score: fight.score,
        kills: tally.kills,
        parries: tally.parries,
        parries_missed: tally.parries_missed,
        best_combo: tally.best_combo,
    };
    let is_mended = channel.prize == Some(Prize::Mend);
    let usual = if channel.fight.is_some() { river.mending.fight } else { river.mending.boss };
    for player in 0..voyage.crew.len() {
        let fighter = &fight.fighters[player];
        (voyage.crew[player].health, voyage.crew[player].flow) = (fighter.health.share(), fighter.flow.level);
        crew::mend(fight, voyage, player, usual + f32::from(is_mended) * river.mending.prize, content);
    }
    for player in (0..voyage.crew.len()).filter(|_| is_mended) {
        world.cue(river.cues.mend, player);
    }
    voyage.leg = voyage.leg.saturating_add(1);
    come_to(night, Stop::Won);
}
