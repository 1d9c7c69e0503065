//! Who stands back, who is drawn over whom, and who wears what.

use std::collections::BTreeSet;

use paperwick_view::crowd::{Depth, depth, is_waiting};

use super::*;

#[test]
fn in_a_late_wave_some_wait_and_an_attacker_never_does_and_is_drawn_over_them() {
    let setup = MatchSetup { wave: 14, invincible: true, ..MatchSetup::default() };
    let (mut bout, mut waiting, mut winding) = (Bout::with_waves(&SHIPPED, &setup), 0, 0);
    let near = SHIPPED.figures.manner.lane.unwrap().near;
    for _ in 0..300 {
        let fight = &bout.wait(4).fight;
        for foe in &fight.fighters[1..] {
            let waits = is_waiting(foe, fight, near, &SHIPPED);
            waiting += usize::from(waits);
            if current_move(foe, &SHIPPED).is_some_and(|(it, phase)| it.is_attack() && phase == Phase::Windup)
            {
                winding += 1;
                assert!(!waits && depth(foe, 1.0, &SHIPPED) > Depth::Company);
            }
        }
    }
    assert!(winding > 50 && waiting > winding, "{waiting} waiting, {winding} winding up");
}

#[test]
fn no_two_in_a_match_look_alike_and_no_livery_is_worn_on_both_sides() {
    let mirror = MatchSetup { mode: Mode::Duel, opponent: Some(name("heron")), ..MatchSetup::default() };
    let teams = (1..=6).map(|seed| MatchSetup { mode: Mode::Procession, seed, ..MatchSetup::default() });
    for setup in teams.chain([mirror]) {
        let fight = Bout::with_waves(&SHIPPED, &setup).fight;
        let looks = BTreeSet::from_iter(fight.players().map(|it| (SHIPPED.kinds.name(it.kind), it.livery)));
        assert_eq!(looks.len(), fight.players().count());
        let is_shared = |a: &Fighter| fight.players().any(|b| a.team != b.team && a.livery == b.livery);
        assert!(!fight.players().any(is_shared));
    }
}
