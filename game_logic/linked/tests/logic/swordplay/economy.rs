//! What the blade and the parry buy, and what cannot be had without them.

use paperwick_api::event::FlowCause;

use super::*;

#[test]
fn an_art_needs_flow_spends_it_and_earns_none() {
    let cast = |flow: f32| {
        let mut bout = facing("heron", "tatter").weakened(10.0).with_flow(flow);
        bout.tap(Action::Kitestring).wait(60);
        (bout.fight.tally.kills, bout.hero().flow.level)
    };
    assert_eq!([cast(39.0), cast(50.0)], [(0, 39.0), (1, 10.0)]);
}

#[test]
fn a_parry_mends_and_pays_until_its_foe_is_spent() {
    let mut bout = facing("heron", "tatter");
    bout.fight.fighters[0].health.now = 10.0;
    (0..7).for_each(|_| _ = bout.parry("tatter_chop"));
    let paid = |bout: &Bout| {
        let flows = bout.count(|event| matches!(event, Event::Flow { cause: FlowCause::Parry, .. }));
        (bout.fight.score, bout.hero().health.now, flows)
    };
    let before = paid(&bout);
    assert!(has(bout.enemy(1), "spent") && before.0 > 0 && before.1 >= 30.0, "{before:?}");
    assert_eq!(paid(bout.parry("tatter_chop")), before);
}

#[test]
fn a_mashed_dash_is_winded_and_a_rested_one_is_not() {
    let is_winded = |rest: u32| {
        let mut bout = Bout::staged(&SHIPPED, "heron");
        has(bout.tap(Action::Dash).wait(rest).tap(Action::Dash).wait(6).hero(), "winded")
    };
    assert_eq!([is_winded(32), is_winded(80)], [true, false]);
}

#[test]
fn blows_glance_off_a_boss_until_a_parry_opens_it() {
    let mut bout = facing("heron", "effigy");
    bout.wait(2).tap(Action::Attack).wait(40);
    assert_eq!((bout.announced("glance"), bout.damage_to(1).len()), (1, 0));
    bout.parry("effigy_cut").wait(8).tap(Action::Attack).wait(20);
    assert_eq!((bout.announced("open"), bout.damage_to(1).len()), (1, 1));
}

#[test]
fn standing_still_earns_no_score_even_among_friends() {
    let five =
        MatchSetup { mode: Mode::Procession, opponent: Some(name("snuffer")), ..MatchSetup::default() };
    for setup in [MatchSetup::default(), five] {
        let fight = played(&SHIPPED, BotKind::Idle, &setup, 30_000).fight;
        assert_eq!((fight.over, fight.score), (true, 0), "{:?}", setup.mode);
    }
}

#[test]
fn an_idle_player_wins_at_most_one_in_ten_of_the_five() {
    let has_won = |seed: &u64| {
        let (mode, opponent) = (Mode::Procession, Some(name(["snuffer", "moth_regent"][*seed as usize % 2])));
        let setup = MatchSetup { mode, opponent, seed: *seed, ..MatchSetup::default() };
        paperwick_query::modes::outcome(&played(&SHIPPED, BotKind::Idle, &setup, 60_000).fight).winner
            == Some(0)
    };
    assert!((1..=10).filter(has_won).count() <= 1);
}

#[test]
fn a_blade_that_never_parries_is_notched_from_one_round_to_the_next_until_it_does() {
    let setup = MatchSetup { mode: Mode::Duel, opponent: Some(name("heron")), ..MatchSetup::default() };
    let mut bout = Bout::with_waves(&SHIPPED, &setup);
    bout.fight.fighters[1].driver = paperwick_state::fighter::Driver::Player(1);
    while bout.count(|event| matches!(event, Event::Round { round: 2 })) == 0 {
        assert!(bout.fight.tick.0 < 9000, "the first round has not been won");
        bout.fight.fighters[0].position = bout.fight.fighters[1].position - Vec2::X * 110.0;
        bout.wait(7).input.players[0].pressed.insert(Action::Attack);
    }
    assert!(has(&bout.wait(200).fight.fighters[0], "notched"));
    bout.fight.fighters[1].position = bout.fight.fighters[0].position + Vec2::X * 110.0;
    bout.wait(1).input.players[1].pressed.insert(Action::Attack);
    bout.wait(1).input.players[0].pressed.insert(Action::Parry);
    assert!(!has(&bout.wait(30).fight.fighters[0], "notched"));
}

#[test]
fn parrying_a_rival_stops_even_a_plunge_and_moves_the_wax_to_the_one_who_parried() {
    let mut bout = facing("heron", "heron");
    bout.fight.fighters[1].role = paperwick_api::event::Role::Player;
    for (striker, parrier) in [(1, 0), (0, 1)] {
        let over = bout.fight.fighters[parrier].position - Vec2::Y * 200.0;
        bout.fight.fighters[striker].position = over;
        bout.wait(1).input.players[striker].pressed.insert(Action::Heavy);
        bout.wait(7).input.players[parrier].pressed.insert(Action::Parry);
        let fighters = &bout.wait(120).fight.fighters;
        assert!(has(&fighters[parrier], "waxed") && !has(&fighters[striker], "waxed"));
    }
    assert_eq!(bout.count(|event| matches!(event, Event::Damage { .. })), 0);
}
