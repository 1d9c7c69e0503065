//! Magpie's hook, and his thieving.

use paperwick_api::input::Action::{Attack, Jump, Mechanic, Parry};
use paperwick_api::vec2;
use paperwick_state::fighter::Act;

use super::{blow, play, written};
use crate::bout::{Bout, CONTENT};

fn settle(bout: &mut Bout) {
    bout.wait(1).until(|bout| bout.hero().act == Act::Free && bout.hero().is_grounded());
}

#[test]
fn the_hook_hauls_him_to_a_foe_with_a_kick_that_opens_his_chain() {
    let mut bout = play("magpie").against("dummy", written("magpie", "range") - 30.0);
    bout.tap(Mechanic).until(|bout| bout.damage_to(1).len() == 2);
    bout.tap(Attack).wait(30);
    assert_eq!(bout.hero_moves(), ["magpie_hook", "magpie_pull", "magpie_kick", "magpie_1"]);
    assert_eq!(
        bout.damage_to(1),
        [written("magpie", "blow.damage"), blow("magpie_kick").damage, blow("magpie_1").damage]
    );
}

#[test]
fn a_hook_that_finds_nothing_leaves_him_where_he_was() {
    let mut bout = play("magpie").against("dummy", written("magpie", "range") + 100.0);
    settle(bout.tap(Mechanic));
    assert_eq!((bout.hero().position.x, bout.hero().aiming.line, bout.mechanics().len()), (2000.0, None, 0));
}

#[test]
fn he_takes_a_ledge_when_no_foe_is_near_or_when_he_aims_or_jumps_for_it() {
    let below = || play("magpie").at(250.0, 600.0);
    let (mut alone, mut jumping, mut aiming) =
        (below(), below().against("dummy", 300.0), below().against("dummy", 300.0));
    alone.tap(Mechanic);
    jumping.input.players[0].hold(Jump);
    jumping.tap(Mechanic);
    aiming.hold(Mechanic);
    while aiming.hero().aiming.line.is_none() {
        aiming.input.players[0].aim_along(vec2(1.0, -0.35));
        aiming.wait(1);
    }
    for mut bout in [alone, jumping, aiming] {
        settle(&mut bout);
        assert_eq!((bout.hero().position.y, bout.mechanics()), (450.0, vec!["hook_ledge".to_owned()]));
    }
}

#[test]
fn he_keeps_the_ledge_that_he_threw_for_though_his_jump_carries_him_above_it() {
    let mut bout = play("magpie").at(250.0, 600.0);
    bout.hold(Jump).until(|bout| bout.hero().position.y < 480.0);
    settle(bout.tap(Mechanic));
    assert_eq!((bout.hero().position.y, bout.mechanics()), (450.0, vec!["hook_ledge".to_owned()]));
}

#[test]
fn he_is_hauled_down_through_a_platform_to_a_foe_below() {
    let mut bout = play("magpie").at(450.0, 450.0).against("dummy", 300.0);
    bout.fight.fighters[1].position.y = 600.0;
    settle(bout.tap(Mechanic));
    assert_eq!((bout.hero().position.y, bout.damage_to(1).len()), (600.0, 2));
}

#[test]
fn a_parried_hook_hauls_nobody() {
    let mut bout = play("magpie").against_rival("fencer", 300.0);
    bout.tap(Mechanic).until(|bout| bout.hero().aiming.line.is_some());
    settle(bout.rival_taps(Parry));
    assert_eq!((bout.parries(), bout.hero().position.x), (1, 2000.0));
}

#[test]
fn a_parry_steals_the_blow_for_his_next_strike_that_lands_and_no_later_one() {
    let mut bout = play("magpie").against("dummy", 390.0);
    bout.enemy_begins("jab").wait(26).tap(Parry).wait(40);
    settle(bout.tap(Attack));
    bout.wait(CONTENT.rules.input.chain.0);
    bout.fight.fighters[1].position.x = bout.hero().position.x + 90.0;
    bout.tap(Attack).until(|bout| bout.damage_to(1).len() == 1);
    bout.tap(Attack).until(|bout| bout.damage_to(1).len() == 2);
    assert_eq!(bout.damage_to(1), [blow("magpie_1").damage + blow("jab").damage, blow("magpie_2").damage]);
    assert_eq!(bout.mechanics(), ["steal", "spend_stolen"]);
}
