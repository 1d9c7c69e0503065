//! The Kitestring: the kite, its tails, the string that it pays out, and the coils that bind.

use std::f32::consts::{PI, TAU};

use paperwick_api::color::Rgba;
use paperwick_api::draw::{RibbonPoint, RibbonStyle};
use paperwick_api::{Affine2, Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::effect::{Canvas, Pose};
use paperwick_content::figure::Bone;
use paperwick_content::schema::{Move, Phase};
use paperwick_query::scene::Scene;
use paperwick_state::fighter::{Act, ActiveMove, Fighter, Stun};

use crate::figure;

const STRING_WIDTH: f32 = 2.6;
const STRING: RibbonStyle = RibbonStyle { glow: 0.2, soft: false };

fn cast<'a>(fighter: &'a Fighter, content: &'a Content) -> Option<(&'a ActiveMove, &'a Move)> {
    let active_move = fighter.active_move()?;
    let action = &content.moves[active_move.of];
    action.carries().then_some((active_move, action))
}

pub fn is_carrying(fighter: &Fighter, content: &Content) -> bool {
    cast(fighter, content).is_some_and(|(active_move, action)| action.phase(active_move.age) == Phase::Active)
}

pub(super) fn draw(scene: &Scene, canvas: &mut Canvas) {
    for fighter in &scene.run.fight.fighters {
        if let Some((active_move, action)) = cast(fighter, scene.content) {
            let time = action.clip_time(scene.age(active_move.age, fighter.held));
            draw_flight(scene, fighter, active_move.from, time, canvas);
        }
        if let Act::Stun { why: Stun::Bound, age, length } = fighter.act {
            let age = scene.age(age, fighter.held);
            draw_coils(
                scene,
                fighter,
                (age / 6.0).min(1.0),
                ((length.0 as f32 - age) / 6.0).min(1.0),
                canvas,
            );
        }
    }
}

/// `time` runs 0 to 1 as the kite swoops in, to 2 as it carries, and to 3 as it climbs away.
fn draw_flight(scene: &Scene, caster: &Fighter, from: Vec2, time: f32, canvas: &mut Canvas) {
    let (effects, seconds) = (&scene.content.effects, super::seconds(scene));
    let look = &effects.props.kitestring;
    let (feet, side) = (scene.feet(caster), vec2(caster.facing.sign(), 1.0));
    let (coming, going) = ((1.0 - time).max(0.0), (time - 2.0).max(0.0));
    let swoop = vec2(-420.0, -260.0 * coming) * coming + vec2(420.0, -420.0 * going) * going;
    let kite = feet + (look.ahead + swoop + vec2(0.0, 9.0 * (seconds * 17.0).sin())) * side;
    let opacity = ((1.0 - coming.max(going)) * 3.0).min(1.0);

    for (index, &color) in look.tails.iter().enumerate() {
        let spread = index as f32 - (look.tails.len() - 1) as f32 / 2.0;
        let tail = (0..=24).map(|rung| {
            let back = rung as f32 / 24.0;
            let wave = (back * 9.0 - seconds * 26.0 + spread * 2.0).sin();
            let fall = (spread * 34.0 + 16.0 * wave + 220.0 * (going - coming)) * back;
            let at = kite + vec2(-30.0 - look.tail_length * back, fall) * side;
            let width = 9.0 * (1.0 - 0.7 * back) * (1.0 - 0.4 * wave.abs());
            RibbonPoint::Along { at, width, color: color.faded(opacity * (1.0 - back.powi(4))) }
        });
        canvas.ribbon(false, RibbonStyle::default(), tail);
    }
    if time >= 1.0 {
        let posed = figure::posed(scene, caster);
        let (hand, color) = (posed.joint(Bone::Shield), look.string.faded(opacity));
        draw_string(hand, kite, 60.0 * going, color, canvas);
        let (waist, twang) = (posed.joint(Bone::Hips), 7.0 * (seconds * 70.0).sin());
        draw_string(vec2(from.x, waist.y), waist, twang, color, canvas);
    }
    let place = Affine2::from_scale_angle_translation(side, (coming - going) * 0.8 * side.x, kite);
    look.kite.draw(&Pose { place, seconds, opacity, colors: effects.staging.colors }, canvas);
}

fn draw_string(from: Vec2, to: Vec2, sag: f32, color: Rgba, canvas: &mut Canvas) {
    for (width, color, style) in
        [(16.0, color.faded(0.35), RibbonStyle { glow: 1.0, soft: true }), (STRING_WIDTH, color, STRING)]
    {
        let string = (0..=12).map(|rung| {
            let along = rung as f32 / 12.0;
            RibbonPoint::Along {
                at: from.lerp(to, along) + vec2(0.0, sag * (PI * along).sin()),
                width,
                color,
            }
        });
        canvas.ribbon(true, style, string);
    }
}

/// Each turn passes in front of the body and then behind it. `tight` runs to 1 as they draw in.
fn draw_coils(scene: &Scene, bound: &Fighter, tight: f32, opacity: f32, canvas: &mut Canvas) {
    const HALF_TURNS: u8 = 7;
    let (feet, body) = (scene.feet(bound), scene.content.kinds[bound.kind].body);
    let color = scene.content.effects.props.kitestring.string.faded(opacity.max(0.0));
    let radius = body.width * (1.5 - 0.85 * tight);
    for half in 0..HALF_TURNS {
        let coil = (0..=6).map(|rung| {
            let turns = (f32::from(half) + rung as f32 / 6.0) / 2.0;
            let height = body.height * (0.28 + 0.9 * turns / f32::from(HALF_TURNS));
            let (sin, cos) = (TAU * turns).sin_cos();
            RibbonPoint::Along {
                at: feet + vec2(radius * cos, 5.0 * sin - height),
                width: STRING_WIDTH + 0.6,
                color,
            }
        });
        canvas.ribbon(half % 2 == 0, STRING, coil);
    }
}
