//! The lines that are painted on a float's paper.

use paperwick_api::draw::{DrawList, Sprite};
use paperwick_api::{Affine2, Vec2};
use paperwick_content::figure::Dress;
use paperwick_query::scene::Scene;
use paperwick_state::fighter::Fighter;

use super::Posed;

/// The width that emblems are drawn at.
const EMBLEM: f32 = 40.0;

/// Each line is its emblem on a patch of its own colour, and the candle shines through that.
pub fn draw(scene: &Scene, fighter: &Fighter, posed: &Posed, dress: &Dress, list: &mut DrawList) {
    let Some(writing) = &scene.content.figures.manner.writing else { return };
    let lines = fighter.marks.lines.iter().map(|&line| &scene.content.lines[line]);
    let opacity = dress.tint.a * (1.0 - dress.eaten) * (1.0 - scene.shadowplay());
    for (line, &(bone, at, width)) in lines.filter(|line| line.is_for_a_rib()).zip(&writing.ribs) {
        let place = |width: f32| {
            posed.placement
                * posed.pose[bone]
                * Affine2::from_scale_angle_translation(Vec2::splat(width / EMBLEM), 0.0, at)
        };
        let patch = line.color.brightened(dress.candle.clamp(0.25, 1.0)).faded(opacity);
        list.sprite(Sprite { tint: patch, cut: dress.cut, ..Sprite::new(writing.patch, place(width)) });
        let ink = writing.ink.faded(opacity);
        list.sprite(Sprite { tint: ink, cut: dress.cut, ..Sprite::new(line.emblem, place(width * 0.8)) });
    }
}
