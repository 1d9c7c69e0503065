//! Keeps bodies from standing in one another.

use paperwick_api::event::Role;
use paperwick_api::time::TICK;
use paperwick_content::Content;
use paperwick_content::schema::{Arena, Phase};
use paperwick_query::boxes::{current_move, hurt_box};
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Fighter};

use super::locomotion::inside_walls;

pub fn keep_apart(world: &mut World) {
    let (content, arena) = (world.content, world.arena());
    let widest =
        world.fight.fighters.iter().map(|fighter| content.kinds[fighter.kind].body.width).fold(0.0, f32::max);
    let mut rest = world.fight.fighters.as_mut_slice();
    while let [first, later @ ..] = rest {
        if is_solid(first, content) {
            for second in later.iter_mut() {
                if (second.position.x - first.position.x).abs() < widest + content.rules.physics.elbow_room
                    && is_solid(second, content)
                {
                    part(first, second, arena, content);
                }
            }
        }
        first.position.x = inside_walls(first.position.x, arena, content.kinds[first.kind].body.width);
        rest = later;
    }
}

pub fn is_solid(fighter: &Fighter, content: &Content) -> bool {
    let passes = current_move(fighter, content)
        .is_some_and(|(action, phase)| action.motion.passes && phase < Phase::Recovery);
    // An enemy in mid-jump is not, or standing on a platform's edge would keep it from ever landing.
    let leaping = fighter.role != Role::Player && !fighter.is_grounded();
    let slips = fighter.is_hidden() || fighter.is_flung() || fighter.is_sunk();
    !passes && !leaping && !slips && !matches!(fighter.act, Act::Arrive { .. } | Act::Fallen { .. })
}

fn part(first: &mut Fighter, second: &mut Fighter, arena: &Arena, content: &Content) {
    let (first_box, second_box) = (hurt_box(first, content), hurt_box(second, content));
    // A tall one's head may reach through a platform that another stands on.
    let on_other_levels =
        first.is_grounded() && second.is_grounded() && first.position.y != second.position.y;
    // From the first towards the second.
    let way = if second.position.x >= first.position.x { 1.0 } else { -1.0 };
    let gap = if way > 0.0 { second_box.min.x - first_box.max.x } else { first_box.min.x - second_box.max.x };
    let mut overlap = content.rules.physics.elbow_room - gap;
    if overlap <= 0.0 || on_other_levels || !first_box.is_level_with(second_box) {
        return;
    }
    let allies = first.team == second.team;
    // Two of the five that walk into each other give way alike, whichever comes first in the list.
    let advance =
        |fighter: &Fighter, towards: f32| ((fighter.position.x - fighter.previous.x) * towards).max(0.0);
    let (first_step, second_step) = (advance(first, way), advance(second, -way));
    let are_peers = first.role == Role::Player && second.role == Role::Player;
    let left_to_second =
        if are_peers { overlap * second_step / (first_step + second_step).max(1e-6) } else { 0.0 };
    for (fighter, towards, left) in [(&mut *first, way, left_to_second), (&mut *second, -way, 0.0)] {
        // Whoever walks into a foe is stopped, so that nobody can be shoved along the deck.
        let undone = if allies { 0.0 } else { advance(fighter, towards).min(overlap - left).max(0.0) };
        fighter.position.x -= undone * towards;
        overlap -= undone;
    }
    let most = content.rules.physics.crowding * TICK;
    let step = (overlap / 2.0).min(if allies { most } else { most * 2.0 });
    for (fighter, away) in [(first, -way), (second, way)] {
        // Allies make way for one that is attacking.
        if !(fighter.held || allies && fighter.token().is_some()) {
            // Nobody is jostled off a platform.
            let under = arena.surface_below(fighter.position.x, fighter.position.y);
            fighter.position.x = (fighter.position.x + step * away).clamp(under.left, under.right);
        }
    }
}
