//! Getting from one surface to another, by inputs alone. Enemies and bots share this.

use paperwick_api::Vec2;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_content::schema::{Arena, Leap, Surface};
use paperwick_state::fighter::{Facing, Fighter};

/// How far inside a platform's edge it aims to land.
const LANDING_MARGIN: f32 = 24.0;

/// The input that takes `me` towards the surface under `goal`, or `None` if it stands on that surface.
pub fn route(me: &Fighter, goal: Vec2, arena: &Arena, leap: Leap) -> Option<PlayerInput> {
    let (under, target) =
        (arena.surface_below(me.position.x, me.position.y), arena.surface_below(goal.x, goal.y));
    let mut input = PlayerInput::default();
    if !me.is_grounded() {
        // It keeps to the jump that it has begun, steering for the nearest ledge that it can still make.
        input.hold(Action::Jump);
        let ledge = ledge_in_reach(me, &target, arena, leap).unwrap_or(under);
        walk(&mut input, me, inside(&ledge, if ledge == target { goal.x } else { me.position.x }));
        return (under != target || target.y < arena.ground).then_some(input);
    }
    if under == target {
        return None;
    }
    match arena.next_climb(&under, &target, leap) {
        Some(step) => {
            let landing = inside(&step, me.position.x);
            let take_off = inside(&under, landing);
            if (take_off - me.position.x).abs() <= LANDING_MARGIN / 2.0 {
                input.press(Action::Jump);
            } else {
                walk(&mut input, me, take_off);
                input.hold(Action::Dash);
            }
        }
        // From the ground every platform can be climbed to, so the way is down.
        None if under.y < arena.ground => input.pressed.insert(Action::Down),
        None => walk(&mut input, me, goal.x),
    }
    Some(input)
}

/// The platform that a jump in progress is making for.
fn ledge_in_reach(me: &Fighter, target: &Surface, arena: &Arena, leap: Leap) -> Option<Surface> {
    let on_the_way = |ledge: &&Surface| *ledge == target || arena.next_climb(ledge, target, leap).is_some();
    let off = |ledge: &Surface| (me.position.x.clamp(ledge.left, ledge.right) - me.position.x).abs();
    let pace = (-me.velocity.y / leap.speed).max(0.0);
    let rise_left = leap.height * pace * pace + LANDING_MARGIN * pace;
    let can_make = |ledge: &&Surface| {
        ledge.y >= me.position.y - rise_left && off(ledge) <= leap.distance + LANDING_MARGIN * 2.0
    };
    arena.platforms.iter().filter(can_make).filter(on_the_way).min_by(|a, b| a.y.total_cmp(&b.y)).copied()
}

/// The nearest place to `x` that is safely on `surface`.
fn inside(surface: &Surface, x: f32) -> f32 {
    let margin = LANDING_MARGIN.min((surface.right - surface.left) / 2.0);
    x.max(surface.left + margin).min(surface.right - margin)
}

fn walk(input: &mut PlayerInput, me: &Fighter, to: f32) {
    const NEAR_ENOUGH: f32 = 6.0;
    if let Some(way) = Facing::of(to - me.position.x).filter(|_| (to - me.position.x).abs() > NEAR_ENOUGH) {
        input.hold(way.action());
    }
}
