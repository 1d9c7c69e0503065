//! There is nowhere to wait, and no outrunning them.

use super::*;

#[test]
fn the_guttered_grow_wild_at_a_runner_and_catch_it() {
    let mut bout =
        Bout::with_waves(&SHIPPED, &MatchSetup { fighter: name("minnow"), ..MatchSetup::default() });
    let (mut way, mut were_wild) = (Action::Right, false);
    while !bout.fight.over {
        let x = bout.hero().position.x;
        way = if x > 2040.0 {
            Action::Left
        } else if x < 160.0 {
            Action::Right
        } else {
            way
        };
        bout.release(Action::Left).release(Action::Right).hold(way).hold(Action::Dash);
        bout.hold(Action::Jump).wait(18).release(Action::Jump).wait(2);
        were_wild |= bout.fight.fighters.iter().any(|it| has(it, "wild"));
        assert!(bout.fight.tick.0 < 60 * 90, "it has run for a minute and a half");
    }
    assert!(were_wild);
}

#[test]
fn nobody_is_left_in_peace_at_either_end_of_any_platform() {
    let mut faults = Vec::new();
    let foes = [None, Some("effigy"), Some("snuffer"), Some("moth_regent")].into_iter().chain(FIVE.map(Some));
    for opponent in foes {
        for arena in ["bridge", "lofts", "delta"] {
            let platforms = &SHIPPED.arenas[paperwick_api::id::ArenaId::named(arena)].platforms;
            for (x, y) in platforms.iter().flat_map(|it| [(it.left + 2.0, it.y), (it.right - 2.0, it.y)]) {
                let mode = if opponent.is_some() { Mode::Duel } else { Mode::Vigil };
                let (opponent, arena) = (opponent.map(name), name(arena));
                let setup = MatchSetup { mode, opponent, arena, ..MatchSetup::default() };
                let mut bout = Bout::with_waves(&SHIPPED, &setup).at(x, y);
                while bout.hero().health.share() == 1.0 && bout.fight.tick.0 < 1500 {
                    bout.wait(30);
                }
                if bout.hero().health.share() == 1.0 {
                    faults.push(format!(
                        "{opponent:?} at {:?} in {arena}: ({x}, {y})",
                        bout.fight.fighters[1].position
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
