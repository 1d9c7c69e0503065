//! The signs of the first player's rank. Streamers and afterimages belong to the figure.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, RibbonPoint, RibbonStyle};
use paperwick_api::profile::Quality;
use paperwick_api::{Affine2, Vec2, vec2};
use paperwick_content::effect::{Canvas, Pose, Sign, Span};
use paperwick_content::figure::Bone;
use paperwick_query::scene::Scene;
use paperwick_state::fighter::Act;

use super::{seconds, smooth};
use crate::figure;
use crate::vfx::wakes::fighter_colors;

/// Each sign that shows, with how far it has come in. A shadow play has none.
pub(super) fn signs<'a>(scene: &Scene<'a>) -> impl Iterator<Item = (&'a Sign, f32)> {
    let (rank, lit) = (smooth(scene, scene.run.vfx.rank), 1.0 - scene.shadowplay());
    let signs = scene.content.effects.ranks.signs.iter().enumerate();
    signs
        .map(move |(index, sign)| (sign, (rank + 1.0 - index as f32).min(1.0) * lit))
        .filter(|&(_, share)| share > 0.0)
}

pub(super) fn draw(scene: &Scene, canvas: &mut Canvas) {
    let (hero, ranks, vfx) = (scene.run.fight.hero(), &scene.content.effects.ranks, &scene.run.vfx);
    if hero.is_hidden() {
        return;
    }
    let head = figure::posed(scene, hero).joint(Bone::Head);
    let lag = scene.between(vfx.flame.previous, vfx.flame.now);
    let (seconds, colors) = (seconds(scene), fighter_colors(hero, scene.content));
    for (sign, share) in signs(scene) {
        let place =
            Affine2::from_scale_angle_translation(Vec2::splat(0.7 + 0.3 * share), 0.0, head + lag * 0.3);
        sign.prop.draw(&Pose { place, seconds, opacity: share, colors }, canvas);
    }

    let left = if let Act::Fallen { age } = hero.act { 1.0 - scene.age(age, false) / 12.0 } else { 1.0 };
    let scale = Span(ranks.flame_scale.0, ranks.flame_scale.1).at(smooth(scene, vfx.rank) / 5.0) * left;
    let blown_back = (lag.x * 0.04).clamp(-0.9, 0.9);
    let place = Affine2::from_scale_angle_translation(
        Vec2::splat(scale),
        blown_back,
        head + lag - vec2(0.0, ranks.above_head),
    );
    ranks.flame.draw(&Pose { place, seconds, opacity: left, colors }, canvas);
}

/// The others of the five show their rank by the height of their flame alone, or a crowd would be all halo.
pub(super) fn draw_others(scene: &Scene, canvas: &mut Canvas) {
    let (content, ranks) = (scene.content, &scene.content.effects.ranks);
    for fighter in
        scene.run.fight.players().skip(1).filter(|it| it.is_in_play() && !it.is_hidden() && !it.cold_lit)
    {
        let scale =
            Span(ranks.flame_scale.0, ranks.flame_scale.1).at(fighter.flow.level / content.rules.flow.most);
        let at = figure::posed(scene, fighter).joint(Bone::Head) - vec2(0.0, ranks.above_head);
        let blown_back = (-fighter.velocity.x * 0.001).clamp(-0.9, 0.9);
        let place = Affine2::from_scale_angle_translation(Vec2::splat(scale), blown_back, at);
        let seconds = seconds(scene) + fighter.id.0 as f32 * 0.37;
        ranks
            .flame
            .draw(&Pose { place, seconds, opacity: 1.0, colors: fighter_colors(fighter, content) }, canvas);
    }
}

/// Bands of colour that ripple along the picture's top and bottom, like dawn through cut glass.
pub(super) fn draw_prism(scene: &Scene, list: &mut DrawList) {
    // Thin slivers are dear on a software driver, so low quality has fewer and broader bands.
    let (last, stride) = if scene.settings.picture_quality == Quality::Low { (16_u8, 2) } else { (32, 1) };
    let ((min, max), seconds) = (scene.viewpoint.corners(), seconds(scene));
    for (sign, share) in signs(scene) {
        let step = sign.prism_depth * share / sign.prism.len() as f32;
        for (edge, inwards) in [(min.y, 1.0), (max.y, -1.0)] {
            for (band, &color) in sign.prism.iter().enumerate().step_by(stride) {
                let next = sign.prism.get(band + stride).copied().unwrap_or(Rgba { a: 0.0, ..color });
                let rungs = (0..=last).map(|rung| {
                    let across = f32::from(rung) / f32::from(last) * 2.0 - 1.0;
                    // Deepest in the corners, where nothing is fought.
                    let ripple = (across * 8.0 + seconds * 1.3 * inwards).sin();
                    let depth = step * inwards * (0.42 + 1.1 * across.powi(6) + 0.14 * ripple);
                    let shimmer =
                        share * (0.6 + 0.4 * (across * 13.0 - seconds * 2.1 + band as f32 * 0.6).sin());
                    let x = Span(min.x, max.x).at((across + 1.0) / 2.0);
                    let edges = [band, (band + stride).min(sign.prism.len())]
                        .map(|band| vec2(x, edge + depth * band as f32));
                    RibbonPoint::Across { edges, colors: [color.faded(shimmer), next.faded(shimmer)] }
                });
                list.ribbon(RibbonStyle { glow: 1.0, soft: false }, rungs);
            }
        }
    }
}
