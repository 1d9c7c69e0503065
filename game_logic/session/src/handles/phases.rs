//! A move's wind-up, active phase and recovery as a bar under the fighter, with a handle at the end of each.

use paperwick_api::handles::{Layer, Outline};
use paperwick_api::id::MoveId;
use paperwick_api::{VIEW, Vec2, vec2};

use super::{Place, Sheet, whole};

/// In view units. The bar's scale and start do not depend on the move, so a drag does not shift them.
const TICK_WIDTH: f32 = 7.0;
const HEIGHT: f32 = 30.0;
const ROOM: f32 = 100.0 * TICK_WIDTH;

pub(super) fn show(sheet: &mut Sheet, id: MoveId, age: Option<f32>) {
    let (moves, feet) = (&sheet.content.moves, sheet.shown.placement.translation);
    let start = (feet + vec2(-120.0, 34.0)).clamp(Vec2::splat(20.0), VIEW - vec2(ROOM, HEIGHT + 30.0));
    let at = |tick: f32, down: f32| start + vec2(tick * TICK_WIDTH, down * HEIGHT);
    let action = &moves[id];
    let phases = [
        (Layer::Windup, "windup", action.windup, 0.0),
        (Layer::Active, "active", action.active, 1.0),
        (Layer::Recovery, "recovery", action.recovery, 0.0),
    ];
    let mut from = 0.0;
    for (layer, field, ticks, least) in phases {
        let to = from + ticks.0 as f32;
        let points = vec![at(from, 0.0), at(to, 0.0), at(to, 1.0), at(from, 1.0)];
        sheet.shown.outlines.push(Outline { layer, points, filled: true, label: ticks.0.to_string() });
        // Above and below by turns, so that a short phase's two ends can be told apart.
        let side = if layer == Layer::Active { 1.0 } else { 0.0 };
        if let Some(dragged) = sheet.handle_in_view(layer, field, at(to, side)) {
            let ticks = whole((dragged.x - start.x) / TICK_WIDTH - from).max(least);
            sheet.change(&Place::of_entry(moves, id), &[field], ticks);
        }
        from = to;
    }
    if let Some(tick) = age.map(|age| age + 0.5) {
        let points = vec![at(tick, -0.25), at(tick, 1.25)];
        sheet.shown.outlines.push(Outline {
            layer: Layer::Ruler,
            points,
            filled: false,
            label: String::new(),
        });
    }
}
