//! Draws bodies and their pieces from the fighter's own rig.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, HalfPlane, RibbonPoint, RibbonStyle, Sprite};
use paperwick_api::time::Ticks;
use paperwick_api::{Affine2, Vec2, vec2};
use paperwick_content::figure::{Bone, Bones, Dress};
use paperwick_content::schema::{BodyPart, PieceRule};
use paperwick_query::scene::Scene;
use paperwick_state::remains::{Body, Piece};

/// For this long a body is still being finished, and no crowd may stand in front of it.
const FRESH: Ticks = Ticks(50);
/// The height of the body that a `backing` is drawn for.
const BACKING_HEIGHT: f32 = 130.0;

/// Those that are `fresh`, or else the others. In arena units.
pub fn draw_bodies(scene: &Scene, fresh: bool, list: &mut DrawList) {
    let (fight, rules) = (&scene.run.fight, &scene.content.finishers);
    let reach = scene.viewpoint.margin.x + 200.0;
    for remains in scene.run.vfx.bodies.iter().filter(|it| (it.age < FRESH) == fresh) {
        let ending = rules.get(remains.finisher).1;
        let parted = ending.pieces.iter().any(|rule| !matches!(rule.part, BodyPart::Body | BodyPart::Held));
        if parted && !scene.settings.gore {
            let below = scene.content.arenas[fight.arena].surface_below(remains.origin.x, remains.origin.y);
            let fallen = rules.remains.gravity * remains.age.seconds().powi(2) / 2.0;
            let feet = vec2(remains.origin.x, (remains.origin.y + fallen).min(below.y));
            draw(scene, remains, &rules.remains.whole, Affine2::from_translation(feet), feet, list);
            continue;
        }
        for (piece, rule) in remains.pieces.iter().zip(&ending.pieces) {
            if fight.camera.shows(piece.position.x, -reach) {
                draw(scene, remains, rule, carried(scene, piece), piece.position, list);
            }
        }
    }
}

/// From the feet of the piece's pose to the arena.
fn carried(scene: &Scene, piece: &Piece) -> Affine2 {
    let position = scene.between(piece.previous, piece.position);
    piece.stiff.as_ref().map_or(Affine2::from_translation(position), |stiff| {
        let angle = stiff.previous_angle + (stiff.angle - stiff.previous_angle) * scene.viewpoint.blend;
        Affine2::from_angle_translation(angle, position) * Affine2::from_translation(-stiff.middle)
    })
}

fn draw(scene: &Scene, remains: &Body, rule: &PieceRule, carried: Affine2, at: Vec2, list: &mut DrawList) {
    let (figures, rules) = (&scene.content.figures, &scene.content.finishers.remains);
    let (rig, age) = (&figures.rigs[remains.rig], scene.age(remains.age, scene.run.fight.held));
    let showing = figures.showing(rule, rig, age);
    // A piece that flies off goes dark on the way.
    let flown = rule.tumble.map_or(0.0, |_| (age - rule.length().0 as f32) / rules.dims.0.max(1) as f32);
    let dark = showing.dark.max(flown).min(1.0);
    let opacity = ((rules.lasts.0 as f32 - age) / rules.fades.0.max(1) as f32).clamp(0.0, 1.0);
    // Among cut-outs, only fading tells the dead from the living.
    let opacity = opacity * (1.0 - 0.7 * dark * scene.shadowplay());
    let stain = scene.content.finishers.get(remains.finisher).1.stain;
    let wash = stain.map_or(Rgba::CLEAR, |stain| stain.wash.faded((showing.eaten * 3.0).min(1.0)));
    let wash = if remains.flash { scene.hit_flash() } else { wash };
    let to_arena = |side: HalfPlane| HalfPlane {
        through: carried.transform_point2(side.through),
        normal: carried.transform_vector2(side.normal),
    };
    let floor = scene.content.arenas[scene.run.fight.arena].surface_below(at.x, at.y).y;
    let dress = Dress {
        bones: Bones::of_part(rule.part),
        cut: rule.part.side(remains.cut).map(to_arena),
        tint: Rgba::WHITE.mix(figures.manner.dark, dark).mix(Rgba::BLACK, scene.shadowplay()).faded(opacity),
        wash,
        lit: dark * rules.lit * (1.0 - scene.shadowplay()),
        eaten: showing.eaten,
        ember: Some(stain.map_or(rig.light, |stain| stain.rim).faded(1.0 - dark)),
        candle: (1.0 - dark - showing.eaten).max(0.0),
        seconds: age / 60.0,
        elite: remains.elite,
        wearer: remains.id,
        deck: Some(HalfPlane { through: at.with_y(floor + 1.0), normal: -Vec2::Y }),
        rim: figures.manner.rim.faded(1.0 - dark),
        ..Dress::default()
    };
    let placement = carried * Affine2::from_scale(showing.squash * vec2(remains.way.opposite().sign(), 1.0));
    if let Some(shape) = showing.backing {
        let height = -showing.pose[Bone::Head].translation.y + 22.0;
        let transform = placement * Affine2::from_scale(Vec2::splat(height / BACKING_HEIGHT));
        list.sprite(Sprite {
            tint: dress.tint,
            lit: dress.lit,
            cut: dress.deck,
            ..Sprite::new(shape, transform)
        });
    }
    figures.draw(rig, &showing.pose, placement, &dress, list);
    if showing.pinned {
        draw_pin(placement.transform_point2(showing.pose.candle), remains, rules.pin, list);
    }
}

fn draw_pin(chest: Vec2, remains: &Body, color: Rgba, list: &mut DrawList) {
    let out = vec2(-remains.way.sign(), -0.18);
    let rung = |(along, width): (f32, f32)| RibbonPoint::Along { at: chest + out * along, width, color };
    list.ribbon(RibbonStyle::default(), [(-26.0, 1.5), (0.0, 4.5), (74.0, 5.0)].map(rung));
}
