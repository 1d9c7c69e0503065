//! Draws damage numbers.

use paperwick_api::draw::{Align, DrawList, Face, TextStyle};
use paperwick_api::time::Ticks;
use paperwick_api::{Affine2, vec2};
use paperwick_content::effect::{Region, Span, dying};
use paperwick_query::scene::Scene;

/// How long a number takes to jump to its place, and to fade.
const POP: Ticks = Ticks(9);
/// What is left of a number that lies over a wind-up.
const GHOST: f32 = 0.2;

pub(super) fn draw(scene: &Scene, to_view: Affine2, clearings: &[Region], list: &mut DrawList) {
    let style = &scene.content.effects.staging.numbers;
    for number in &scene.run.vfx.numbers {
        let age = scene.age(number.age, false);
        let (pop, weight) = (dying(age, POP), (number.amount / style.large_from).min(1.0));
        let at = number.at + vec2(0.0, if number.merged { 0.0 } else { style.room.y * pop });
        let in_the_way = clearings.iter().any(|clearing| clearing.meets(at, style.room / 2.0));
        let opacity =
            ((style.lasts.0 as f32 - age) / POP.0 as f32).clamp(0.0, if in_the_way { GHOST } else { 1.0 });
        let color = if number.on_player { style.hurt } else { style.small.mix(style.large, weight) };
        let size = Span(style.size.0, style.size.1).at(weight) * (1.0 + 0.45 * pop);
        let text = TextStyle {
            outline: style.outline.faded(opacity),
            align: Align::Centre,
            ..TextStyle::new(Face::Brush, size, color.faded(opacity))
        };
        let baseline = to_view.transform_point2(at) + vec2(0.0, size * 0.35);
        list.text(baseline, text, (number.amount.round() as u32).max(1));
    }
}
