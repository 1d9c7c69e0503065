//! Fighters as posed lantern rigs: which clip each plays, how it carries itself, and its picture.

mod carry;
pub mod clips;
mod draw;
mod ghosts;
mod own_mechanics;
mod playing;
mod rods;
mod tells;
pub(crate) mod writing;

pub use carry::step;
pub use draw::draw_fighters;
pub use ghosts::{draw_ghosts, ghosts};
use paperwick_api::time::TICK;
use paperwick_api::{Affine2, Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::figure::{Bone, Pose, Rig};
use paperwick_query::scene::Scene;
use paperwick_state::fighter::Fighter;
use playing::Actor;
pub use tells::{Tell, draw_tells, tell};

/// A fighter as this frame shows it.
#[derive(Clone, Copy, Debug)]
pub struct Posed<'a> {
    pub rig: &'a Rig,
    pub pose: Pose,
    /// From the pose to the arena.
    pub placement: Affine2,
}

impl Posed<'_> {
    /// Where a point of the pose is in the arena.
    pub fn place(&self, point: Vec2) -> Vec2 {
        self.placement.transform_point2(point)
    }

    pub fn joint(&self, bone: Bone) -> Vec2 {
        self.place(self.pose[bone].translation)
    }
}

pub fn posed<'a>(scene: &Scene<'a>, fighter: &Fighter) -> Posed<'a> {
    let (content, animation) = (scene.content, scene.run.animations.of(fighter.id));
    let (actor, blend) = (Actor::new(content, fighter), blend(scene, fighter));
    let attitude = actor.attitude(animation, blend);
    let side = animation.map_or(fighter.facing.sign(), |animation| between(animation.side, blend));
    let mut feet = scene.feet(fighter);
    if fighter.held && playing::is_struck(fighter) {
        let way = if scene.run.animations.clock.0.is_multiple_of(2) { 1.0 } else { -1.0 };
        feet.x += way * content.figures.manner.shiver;
    }
    Posed {
        rig: actor.rig,
        pose: actor.rig.pose(&attitude),
        placement: in_lane(placement(feet, side), lane(scene, fighter), content),
    }
}

fn placement(feet: Vec2, side: f32) -> Affine2 {
    // Edge on, it would vanish for a frame.
    let width = side.abs().max(0.35).copysign(side);
    Affine2::from_cols(vec2(width, 0.0), Vec2::Y, feet)
}

/// From 0 to 1: how far it has stepped back to wait its turn.
fn lane(scene: &Scene, fighter: &Fighter) -> f32 {
    scene
        .run
        .animations
        .of(fighter.id)
        .map_or(0.0, |animation| between(animation.lane, blend(scene, fighter)))
}

fn in_lane(placement: Affine2, share: f32, content: &Content) -> Affine2 {
    let Some(lane) = content.figures.manner.lane.filter(|_| share > 0.0) else { return placement };
    Affine2 {
        matrix2: placement.matrix2 * (1.0 + (lane.scale - 1.0) * share),
        translation: placement.translation - Vec2::Y * lane.rise * share,
    }
}

/// How far the frame lies through the fighter's latest tick. Hit-stop holds it at the end.
fn blend(scene: &Scene, fighter: &Fighter) -> f32 {
    if fighter.held { 1.0 } else { scene.viewpoint.blend }
}

fn between([before, latest]: [f32; 2], blend: f32) -> f32 {
    before + (latest - before) * blend
}

fn seconds(scene: &Scene) -> f32 {
    scene.age(scene.run.animations.clock, false) * TICK
}
