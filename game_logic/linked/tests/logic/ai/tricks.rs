//! Ways to beat the shipped hard AI that never parry, and once did.

use paperwick_api::input::Action;
use paperwick_query::modes;
use paperwick_state::fighter::Facing;

use super::{FIVE, begun, duel};
use crate::shipped::SHIPPED;

/// Of ten duels. It runs at its foe, and holds each button in turn for its ticks.
fn wins(fighter: &str, steps: &[(Action, u32)]) -> usize {
    let has_won = |&(opponent, seed): &(&str, u64)| {
        let mut bout = begun(&SHIPPED, &duel(fighter, opponent, seed));
        for &(action, ticks) in steps.iter().cycle() {
            let way = Facing::of(bout.enemy(1).position.x - bout.hero().position.x).unwrap_or_default();
            if bout
                .hold(way.action())
                .hold(action)
                .wait(ticks)
                .release(action)
                .release(way.action())
                .wait(1)
                .fight
                .over
            {
                break;
            }
        }
        modes::outcome(&bout.fight).winner == Some(0)
    };
    FIVE.into_iter().cycle().zip(1..=10).filter(has_won).count()
}

#[test]
fn no_blind_loop_wins_over_three_hard_duels_in_ten() {
    use Action::{Attack, Heavy, Jump, Mechanic};
    for (fighter, steps) in [
        ("catfish", &[(Mechanic, 45)][..]),
        ("heron", &[(Attack, 6), (Mechanic, 5)]),
        ("magpie", &[(Jump, 18), (Attack, 6), (Mechanic, 5), (Attack, 8)]),
        ("minnow", &[(Mechanic, 30), (Heavy, 30)]),
        ("cricket", &[(Mechanic, 34)]),
    ] {
        let wins = wins(fighter, steps);
        assert!(wins <= 3, "{fighter} wins {wins}");
    }
}
