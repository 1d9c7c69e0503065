//! Inkroad's battles and stalls, played by typing.

use paperwick_api::event::{Art, Event};
use paperwick_api::input::MatchInput;
use paperwick_api::setup::{BotKind, Difficulty};
use paperwick_api::time::Ticks;
use paperwick_linked::MODULES;
use paperwick_query::modes::inkroad::slate;
use paperwick_query::report::Report;
use paperwick_session::run;
use paperwick_state::fighter::Stun;
use paperwick_state::inkroad::{Stance, Veil};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

/// With `foes` of them standing at their stations.
fn battle(title: &str, upgrades: &[&str], foes: usize) -> Bout<'static> {
    let mut bout = Bout::with_waves(&CONTENT, &setup_at(title, upgrades));
    bout.until(|bout| bout.fight.fighters.iter().skip(1).filter(|foe| foe.is_in_play()).count() >= foes);
    bout
}

#[test]
fn a_finished_word_drives_a_real_move_into_the_foe_that_it_stood_over_and_no_other() {
    let mut bout = battle("The Quay", &[], 2);
    let word = bout.writes(Purpose::Attack(FighterId(2)));
    bout.until(|bout| !bout.damage_to(2).is_empty());
    assert_eq!(bout.damage_to(2), [(word.letters() + 1) as f32 * 4.0]);
    assert_eq!((bout.damage_to(1).len(), bout.hero_moves()), (0, vec!["wading_1".to_owned()]));
    let reach = bout.enemy(2).position.x - bout.hero().position.x;
    assert!((40.0..200.0).contains(&reach), "the blade is {reach} from its mark");
    bout.until(|bout| (bout.hero().position.x - bout.road().home).abs() < 15.0);
}

#[test]
fn a_slip_keeps_the_word_backspace_drops_it_and_case_and_spaces_do_not_matter() {
    let mut bout = battle("The Quay", &[], 1);
    let word = bout.word_for(FIRST).word;
    let written = |bout: &Bout| bout.road().slate.in_hand().map(|offer| offer.written);
    assert_eq!(written(bout.types(" ").types(&word[..2]).types("#")), Some(2));
    assert_eq!(written(bout.types("\u{8}")), None);
    bout.types(&word.to_uppercase()).types(" ");
    assert_eq!(bout.count(|event| *event == Event::Word { word, purpose: name("attack") }), 1);
    let keys = &bout.road().journey.keys;
    assert_eq!(
        (keys.right as usize, keys.wrong, keys.characters as usize),
        (word.len() + 2, 1, word.len() + 1)
    );
    assert_eq!(keys.letters[&word.chars().nth(2).unwrap()].1, 1);
}

#[test]
fn the_next_word_comes_after_the_equipments_cooldown() {
    let mut bout = battle("Midstream", &[], 1);
    bout.writes(FIRST);
    let waited = bout.until(|bout| bout.road().slate.offer(FIRST).is_some());
    assert_eq!(Ticks(waited), CONTENT.inkroad.kit.equipment[0].cooldown);
}

#[test]
fn words_typed_faster_than_the_float_can_swing_all_land() {
    let mut bout = battle("Midstream", &[], 3);
    let words: String =
        (1..=3).map(|id| bout.word_for(Purpose::Attack(FighterId(id))).word.to_string()).collect();
    bout.input.typed = Typed::from(&words).unwrap();
    bout.wait(1).input.typed.clear();
    bout.wait(120);
    assert_eq!([1, 2, 3].map(|id| bout.damage_to(id).len()), [1; 3]);
}

#[test]
fn a_blow_falls_as_its_timer_runs_out_and_a_guard_blocks_one() {
    let mut bout = battle("The Quay", &[], 1);
    bout.writes(Purpose::Defend);
    assert_eq!((bout.road().stance, bout.road().guards), (Stance::Defence, 1));
    let due = bout.fight.tick + bout.first_foe().timer;
    bout.until_its_blow();
    assert!(bout.fight.tick.0.abs_diff(due.0) <= 1, "due at {due:?}, fell at {:?}", bout.fight.tick);
    assert_eq!((bout.count(|event| matches!(event, Event::Block { .. })), bout.damage_to(0).len()), (1, 0));
    bout.until(|bout| !bout.damage_to(0).is_empty());
    assert_eq!(bout.damage_to(0), [9.0 * CONTENT.inkroad.rules.defence.in_stance]);
}

#[test]
fn a_guard_written_just_in_time_parries_and_the_riposte_is_a_real_finisher() {
    for (lead, parries) in [(400, 0), (60, 1)] {
        let mut bout = battle("The Quay", &["parry", "pounce"], 1);
        bout.until(|bout| bout.first_foe().timer < Ticks(lead));
        bout.writes(Purpose::Defend);
        bout.until_its_blow();
        assert_eq!((bout.parries(), bout.road().guards as usize), (parries, parries));
        if parries > 0 {
            bout.writes(Purpose::Riposte(FighterId(1)));
            bout.wait(70);
            assert_eq!(bout.count(|event| matches!(event, Event::Finisher { id: FighterId(1), .. })), 1);
            assert!(bout.hero_moves()[0].starts_with("finish"), "{:?}", bout.hero_moves());
        }
    }
}

#[test]
fn the_fuller_the_meter_the_greater_the_spell() {
    for (tier, spell) in [(1.0, Art::PowderMoth), (2.0, Art::IndigoTide), (3.0, Art::Crease)] {
        let mut bout = battle("Midstream", &["mordant", "mountain"], 1);
        bout.input.invincible = true;
        assert!(bout.road().slate.offer(Purpose::Cast).is_none());
        while bout.road().meter < tier {
            bout.writes(Purpose::Gather);
        }
        bout.writes(Purpose::Cast);
        bout.wait(90);
        let source: &str = spell.into();
        assert!(
            bout.count(|event| matches!(event, Event::Damage { source: it, .. } if it.as_str() == source))
                > 0,
            "{source}"
        );
        assert_eq!(bout.road().meter, 0.0);
    }
}

#[test]
fn each_item_does_its_work_and_then_must_cool_down() {
    let item = |word| Purpose::Item(name(word));
    let mut bout = battle("The Quay", &["net", "north", "night"], 2);
    bout.fight.fighters[0].health.now = 50.0;
    bout.writes(item("wax"));
    assert_eq!(bout.hero().health.now, 80.0);
    assert!(bout.wait(60).road().slate.offer(item("wax")).is_none());

    bout.until(|bout| bout.first_foe().timer < Ticks(80));
    bout.writes(item("umbrella"));
    bout.until_its_blow();
    assert!(bout.damage_to(0).is_empty());

    bout.wait(40).writes(item("yarn"));
    let timer = bout.first_foe().timer;
    assert!(bout.wait(100).enemy(1).is_stunned(Stun::Bound) && bout.first_foe().timer == timer);

    bout.writes(item("kite"));
    assert_eq!(bout.wait(60).damage_to(1), [85.0]);

    bout.writes(item("zigzag"));
    let next = bout.wait(40).battle().foes.last().unwrap().id;
    bout.writes(Purpose::Attack(next));
    assert!(bout.wait(40).fight.fighter(next).is_none());
}

#[test]
fn a_hidden_secret_needs_sight_and_is_found_once() {
    let secret = Purpose::Secret(name("quince"));
    assert!(battle("Midstream", &[], 1).road().slate.offer(secret).is_none());
    let mut bout = battle("Midstream", &["sight"], 1);
    bout.writes(secret);
    assert_eq!(bout.wait(30).road().journey.experience, 40);
    assert!(bout.road().slate.offer(secret).is_none());
}

#[test]
fn a_stall_mends_the_float_and_sells_what_comes_next_and_can_be_afforded() {
    let mut bout = Bout::with_waves(&CONTENT, &setup_at("", &[]));
    (bout.road_mut().journey.experience, bout.fight.fighters[0].health.now) = (105, 5.0);
    let on_offer =
        |bout: &Bout| bout.road().slate.offers.iter().map(|offer| offer.word.to_string()).collect::<Vec<_>>();
    assert_eq!(on_offer(bout.wait(2)), ["broad", "parry", "net", "sight", "mordant", "fluent", "onward"]);
    assert!(on_offer(bout.types("broad")).contains(&"brisk".into()) && bout.hero().health.is_full());
    assert_eq!(on_offer(bout.types("brisk")), ["onward"]);
    assert_eq!(bout.road().journey.experience, 5);
    let word = bout.types("onward").word_for(FIRST);
    assert!(word.letters() >= CONTENT.inkroad.foes[&bout.first_foe().name].letters.0 + 2);
}

#[test]
fn each_boss_twists_the_words_in_its_own_way() {
    let veils = |title| {
        let mut bout = battle(title, &[], 1);
        bout.input.invincible = true;
        (0..12).map(|_| bout.writes(FIRST)).collect::<Vec<_>>()
    };
    let mirrored =
        veils("The Lacquer Effigy").into_iter().find(|offer| offer.veil == Veil::Backwards).unwrap();
    assert!(CONTENT.inkroad.dictionary.all().any(|word| word.chars().rev().eq(mirrored.word.chars())));
    let dark = Offer { written: 1, ..veils("The Snuffer")[0] };
    assert_eq!([4, 5].map(|index| slate::shows(&dark, index, &CONTENT)), [true, false]);
    let eaten = veils("The Moth Regent").into_iter().find(|offer| offer.veil != Veil::Eaten(0)).unwrap();
    let hole = (0..eaten.letters()).find(|&index| !slate::shows(&eaten, index, &CONTENT)).unwrap();
    assert!(slate::shows(&Offer { written: hole, slipped: Some(Ticks::ZERO), ..eaten }, hole, &CONTENT));
}

#[test]
fn a_boss_announces_no_blow_that_its_timer_has_not() {
    let mut bout = battle("The Lacquer Effigy", &[], 1);
    bout.input.invincible = true;
    let moves = bout.wait(4000).find(|_, event| match event {
        Event::Move { id: FighterId(1), name } => Some(paperwick_api::id::MoveId::named(&name)),
        _ => None,
    });
    assert!(moves.iter().any(|&it| CONTENT.moves[it].then.is_some()));
    assert!(moves.iter().all(|it| CONTENT.inkroad.foes[&name("effigy")].attacks.contains(it)));
}

#[test]
fn death_ends_the_run() {
    let mut bout = battle("The Quay", &[], 1);
    bout.until(|bout| bout.fight.over);
    assert_eq!(bout.count(|event| matches!(event, Event::End { completed: Some(false), .. })), 1);
}

/// Has the typist play one battle, and gives the road as it left it.
fn typist_wins(mut setup: MatchSetup, wpm: u32) -> Road {
    (setup.bot, setup.typing.bot_wpm) = (Some(BotKind::Typist), wpm);
    let (mut run, mut report) = (MODULES.begin(&setup, &CONTENT).unwrap(), Report::default());
    let mut input = MatchInput { invincible: true, ..MatchInput::default() };
    while !report.events.iter().any(|event| matches!(event, Event::Typing { .. })) {
        assert!(run.fight.tick < Ticks(20_000), "the battle has stalled");
        run::let_bot_play(&mut run, &CONTENT, &MODULES, &mut input);
        report.clear();
        crate::bout::step(&mut run.fight, &CONTENT, &input, &mut report);
    }
    inkroad::road(&run.fight).unwrap().clone()
}

#[test]
fn the_typist_is_measured_at_about_its_own_speed_and_an_adapting_pace_follows_it() {
    for (wpm, difficulty) in [(20, Difficulty::Easy), (70, Difficulty::Hard)] {
        let mut setup = MatchSetup { difficulty, ..setup_at("Midstream", &[]) };
        setup.typing.adapts = true;
        let journey = typist_wins(setup, wpm).journey;
        let share = journey.keys.words_a_minute() / wpm as f32;
        assert!((0.82..1.03).contains(&share), "{wpm} words a minute was measured as {share} of that");
        assert!((0.93..0.995).contains(&journey.keys.accuracy()));
        assert_eq!(journey.pace > 40.0, wpm > 50);
    }
}

proptest! {
    #![proptest_config(Config { cases: 10, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    /// Whatever is typed, right or wrong, with every item and secret about.
    #[test]
    fn the_words_on_offer_are_never_ambiguous(seed: u64, place in 0..5_usize, keys in prop::collection::vec(any::<(u8, u8)>(), 700)) {
        let all: Vec<&str> = CONTENT.inkroad.kit.upgrades().map(|upgrade| upgrade.word.as_str()).collect();
        let (title, upgrades) = [("The Vats", &all[..]), ("The Lacquer Effigy", &all), ("The Wrecks", &all), ("The Bar", &[]), ("", &[])][place];
        let mut bout = Bout::with_waves(&CONTENT, &MatchSetup { seed, invincible: true, ..setup_at(title, upgrades) });
        bout.road_mut().journey.experience = 5000;
        for (kind, which) in keys {
            let offers = &bout.road().slate.offers;
            let chosen = bout.road().slate.in_hand().or(offers.get(usize::from(which) % offers.len().max(1)));
            let key = match (kind, chosen.and_then(Offer::wanted)) {
                (..8, _) => '\u{8}',
                (24.., Some(letter)) => letter,
                _ => char::from(b'a' + which % 26),
            };
            let offers = &bout.types(&key.to_string()).wait(1).road().slate.offers;
            let initials: std::collections::BTreeSet<_> = offers.iter().map(Offer::initial).collect();
            prop_assert_eq!(initials.len(), offers.len(), "{:?}", offers);
            prop_assert!(offers.iter().filter(|offer| offer.written > 0).count() <= 1);
        }
        let words = bout.count(|event| matches!(event, Event::Word { .. }));
        prop_assert!(words > 10);
    }
}

#[test]
fn no_typed_blow_glances_off_a_shipped_boss() {
    for boss in ["The Lacquer Effigy", "The Snuffer", "The Moth Regent"] {
        let mut bout = Bout::with_waves(&SHIPPED, &setup_at(boss, &[]));
        bout.until(|bout| matches!(&bout.road().leg, Leg::Battle(battle) if !battle.foes.is_empty()));
        bout.wait(240).writes(Purpose::Attack(FighterId(1)));
        assert!(bout.wait(240).damage_to(1).iter().sum::<f32>() >= 100.0, "{boss}: {:?}", bout.damage_to(1));
    }
}
