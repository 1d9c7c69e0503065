//! Attacks, parries, posture and impact.

use paperwick_api::event::{Event, Role};
use paperwick_api::id::{KindId, MoveId};
use paperwick_api::input::Action::*;
use paperwick_api::input::MatchInput;
use paperwick_api::time::Ticks;
use paperwick_content::schema::Trait;
use paperwick_state::fighter::{Act, Stun, Team};

use crate::bout::{Bout, CONTENT};

fn facing_a_dummy() -> Bout<'static> {
    Bout::fencer().against("dummy", 100.0)
}

fn window(bout: &Bout) -> u32 {
    let Act::Guard { window, .. } = bout.hero().act else { panic!("the hero is not guarding") };
    window.0
}

#[test]
fn three_presses_make_a_chain_of_three_and_a_fourth_starts_again() {
    let mut bout = facing_a_dummy();
    for pause in [15, 15, 30, 15] {
        bout.tap(Attack).wait(pause);
    }
    assert_eq!(bout.damage_to(1), [10.0, 11.0, 12.0, 10.0]);
}

/// The test content, in which `from` has `to` for its `next`.
fn with_next(from: &str, to: &str) -> paperwick_content::Content {
    let mut content = CONTENT.clone();
    content.moves[MoveId::named(from)].next = Some(MoveId::named(to));
    content
}

#[test]
fn an_air_move_chains_in_the_air_and_a_chain_from_the_ground_does_not() {
    let content = with_next("swoop", "third");
    let mut bout = Bout::staged(&content, "fencer");
    bout.hold(Jump).wait(3).tap(Attack).wait(6).tap(Attack).wait(2);
    assert!(!bout.hero().is_grounded());
    assert_eq!(bout.hero_moves(), ["swoop", "third"]);

    let mut bout = Bout::staged(&content, "fencer");
    bout.tap(Attack).wait(8).hold(Jump).wait(4).tap(Attack).wait(2);
    assert_eq!(bout.hero_moves(), ["first", "swoop"]);
}

#[test]
fn a_move_that_strikes_nothing_chains_too() {
    let content = with_next("dart", "third");
    let mut bout = Bout::staged(&content, "fencer");
    bout.tap(Dash).wait(14).tap(Attack).wait(2);
    assert_eq!(bout.hero_moves(), ["dart", "third"]);
}

#[test]
fn a_chain_left_too_long_starts_again() {
    let mut bout = facing_a_dummy();
    bout.tap(Attack).wait(90).tap(Attack);
    assert_eq!(bout.hero_moves(), ["first", "first"]);
}

#[test]
fn a_press_waits_in_the_buffer_for_its_turn_but_not_for_ever() {
    let acts_after_waiting = |ticks: u32| {
        let mut bout = Bout::fencer();
        bout.fight.fighters[0].act =
            Act::Stun { why: Stun::Hurt, age: Ticks::ZERO, length: Ticks(ticks + 1) };
        !bout.tap(Attack).wait(30).hero_moves().is_empty()
    };
    let buffer = CONTENT.rules.input.buffer.0;
    assert_eq!((acts_after_waiting(buffer - 1), acts_after_waiting(buffer)), (true, false));
}

#[test]
fn a_parry_pressed_during_hit_stop_still_lands() {
    let mut bout = facing_a_dummy();
    bout.enemy_begins("jab").wait(28);
    // Far longer than the buffer, which must not run down meanwhile.
    bout.fight.freeze = Ticks(40);
    bout.tap(Parry).wait(38);
    assert_eq!(bout.hero().act, Act::Free);
    assert_eq!((bout.wait(10).parries(), bout.damage_to(0)), (1, vec![]));
}

#[test]
fn parry_and_dash_cancel_a_recovery_but_not_the_blow_itself() {
    let mut bout = Bout::fencer();
    bout.tap(Attack).wait(4).tap(Parry);
    assert!(matches!(bout.hero().act, Act::Move(_)));
    assert!(matches!(bout.wait(1).hero().act, Act::Guard { .. }));
    assert_eq!(Bout::fencer().tap(Attack).wait(8).tap(Dash).hero_moves(), ["first", "dart"]);
}

#[test]
fn in_the_air_attack_swoops_and_heavy_plunges_harder_from_higher() {
    let from = |y: f32, action| {
        Bout::fencer().at(2000.0, y).against("dummy", 100.0).wait(1).tap(action).wait(60).damage_to(1)
    };
    assert_eq!([from(450.0, Attack), from(450.0, Heavy), from(300.0, Heavy)], [[14.0], [15.0], [25.0]]);
}

#[test]
fn a_parry_throws_the_attacker_back_and_fills_its_posture() {
    let mut bout = facing_a_dummy();
    bout.enemy_begins("jab").wait(28).tap(Parry).wait(3);
    assert!(bout.enemy(1).is_stunned(Stun::Deflected));
    assert_eq!(bout.enemy(1).posture.now, 10.0 * CONTENT.rules.parry.posture);
    assert_eq!((bout.hero().health.now, bout.hero().posture.now), (100.0, 0.0));
}

#[test]
fn held_past_its_window_a_parry_is_a_block_that_costs_posture() {
    let mut bout = facing_a_dummy();
    bout.enemy_begins("jab").hold(Parry).wait(31);
    assert_eq!((bout.parries(), bout.hero().health.now), (0, 100.0));
    assert_eq!(bout.hero().posture.now, 10.0 * CONTENT.rules.parry.block_posture);
}

#[test]
fn a_block_at_full_posture_breaks_the_guard_until_it_recovers() {
    let mut bout = facing_a_dummy();
    bout.enemy_begins("jab").hold(Parry).wait(30);
    bout.fight.fighters[0].posture.now = 99.0;
    assert!(bout.wait(1).hero().is_broken());
    bout.until(|bout| !bout.hero().is_broken());
    assert_eq!(bout.hero().posture.now, 0.0);
}

#[test]
fn a_parry_stops_neither_an_unblockable_nor_a_blow_from_behind() {
    assert_eq!(facing_a_dummy().enemy_begins("smash").wait(28).tap(Parry).wait(5).damage_to(0), [20.0]);
    let mut from_behind = Bout::fencer().against("dummy", -100.0);
    assert_eq!(from_behind.enemy_begins("jab").wait(28).tap(Parry).wait(5).damage_to(0), [10.0]);
}

#[test]
fn mashing_parry_narrows_its_window_until_a_pause_restores_it() {
    let (mut bout, rules) = (Bout::fencer(), &CONTENT.rules.parry);
    let windows: Vec<u32> = (0..10).map(|_| window(bout.wait(rules.rearm.0).tap(Parry))).collect();
    assert!(windows.is_sorted_by(|a, b| a >= b) && windows[1] < windows[0], "{windows:?}");
    assert_eq!(windows[9], rules.narrowest.0);
    assert_eq!(window(bout.wait(rules.quiet.0).tap(Parry)), windows[0]);
}

#[test]
fn a_parry_that_lands_restores_a_mashed_window() {
    let mut bout = facing_a_dummy();
    let full = window(bout.enemy_begins("jab").wait(9).tap(Parry));
    assert!(window(bout.wait(9).tap(Parry).wait(9).tap(Parry)) < full);
    assert_eq!((window(bout.wait(12).tap(Parry)), bout.parries()), (full, 1));
}

#[test]
fn the_assists_widen_the_window_and_spare_health() {
    let usual = window(Bout::fencer().tap(Parry));
    let mut bout = facing_a_dummy();
    bout.input = MatchInput { wider_parry: true, invincible: true, ..bout.input };
    assert!(window(bout.tap(Parry)) > usual);
    bout.enemy_begins("smash").wait(40);
    assert_eq!((bout.damage_to(0), bout.hero().health.now), (vec![20.0], 100.0));
}

#[test]
fn posture_recovers_more_slowly_at_low_health() {
    let recovered = |health: f32| {
        let mut bout = facing_a_dummy().weakened(health);
        bout.fight.fighters[1].posture.now = 500.0;
        500.0 - bout.wait(60).enemy(1).posture.now
    };
    assert!(recovered(100.0) > 0.0 && recovered(100.0) < recovered(1000.0) / 2.0);
}

#[test]
fn a_heavy_goes_through_the_block_that_stops_a_cut() {
    let mut bout = facing_a_dummy();
    bout.input.players[1].hold(Parry);
    bout.tap(Attack).wait(40);
    assert_eq!((bout.count(|event| matches!(event, Event::Block { .. })), bout.damage_to(1).len()), (1, 0));
    assert_eq!(bout.tap(Heavy).wait(20).damage_to(1).len(), 1);
}

#[test]
fn switching_stance_in_a_chain_extends_it_once_for_each_other_stance() {
    let mut bout = facing_a_dummy();
    for action in [Attack, Attack, Mechanic, Mechanic] {
        bout.tap(action).wait(15);
    }
    assert_eq!(bout.hero_moves(), ["first", "second", "link"]);
    assert_eq!(Bout::fencer().tap(Mechanic).wait(9).hero_moves().len(), 0);
}

#[test]
fn a_heavy_enemy_shrugs_off_light_cuts_except_from_the_stance_that_beats_it() {
    let mut content = CONTENT.clone();
    content.kinds[KindId::named("dummy")].traits.push(Trait::Heavy);
    let cut_in = |stance: usize| {
        let mut bout = Bout::staged(&content, "fencer").against("dummy", 100.0);
        bout.fight.fighters[0].stance = stance;
        (bout.tap(Attack).wait(5).damage_to(1)[0], bout.enemy(1).is_stunned(Stun::Hurt))
    };
    assert_eq!([cut_in(0), cut_in(1)], [(10.0, false), (10.0 * content.rules.advantage.damage, true)]);
}

#[test]
fn a_cut_interrupts_an_enemys_wind_up_early_but_only_a_heavy_does_late() {
    let late = 30 - CONTENT.rules.commitment.0;
    let is_jabbed = |action, lands_at: u32| {
        let windup = if action == Heavy { 10 } else { 4 };
        !facing_a_dummy()
            .enemy_begins("jab")
            .wait(lands_at - windup)
            .tap(action)
            .wait(50)
            .damage_to(0)
            .is_empty()
    };
    assert_eq!(
        [is_jabbed(Attack, late - 1), is_jabbed(Attack, late), is_jabbed(Heavy, 25)],
        [false, true, false]
    );
}

#[test]
fn a_hit_stops_the_world_flashes_for_one_tick_and_knocks_back() {
    let mut bout = facing_a_dummy();
    bout.tap(Attack).until(|bout| bout.enemy(1).flash);
    let struck = bout.fight.fighters.clone();
    for _ in 0..CONTENT.rules.hit_stop.light.0 {
        bout.wait(1);
        assert!(!bout.enemy(1).flash);
        assert!(
            bout.fight
                .fighters
                .iter()
                .zip(&struck)
                .all(|(now, then)| now.act == then.act && now.position == then.position)
        );
    }
    assert!(bout.wait(1).enemy(1).position.x > struck[1].position.x);
}

#[test]
fn with_two_people_playing_hit_stop_holds_only_those_involved() {
    let mut bout = facing_a_dummy().against("fencer", -600.0);
    (bout.fight.fighters[2].role, bout.fight.fighters[2].team) = (Role::Player, Team::Warm);
    bout.tap(Attack).until(|bout| bout.enemy(1).flash);
    let held: Vec<bool> = bout.wait(1).fight.fighters.iter().map(|fighter| fighter.held).collect();
    assert_eq!(held, [true, true, false]);
}
