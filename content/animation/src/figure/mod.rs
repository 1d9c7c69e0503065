//! Lantern rigs, the clips that pose them, and their pictures.
//!
//! A [`Clip`] gives an [`Attitude`], which fits any rig and can be blended. A [`Rig`] turns that into a
//! [`Pose`] with its own proportions, and draws it.

mod attitude;
mod clip;
mod cloth;
mod cord;
mod manner;
mod mechanics;
mod paint;
mod pieces;
mod pose;
mod rig;
mod smear;
mod twins;

use std::collections::BTreeSet;

pub use attitude::{Attitude, channel};
pub use clip::{Clip, Ease, Gait, Key, Smear};
pub use cloth::{Cloth, Knot};
pub use cord::Cord;
pub use manner::{Manner, TellLook};
pub use mechanics::MechanicLook;
pub use paint::Dress;
use paperwick_api::id::{ClipId, RigId, ShapeId};
use paperwick_api::shape::Shape;
use paperwick_api::{Vec2, vec2};
use paperwick_base::loader::Loader;
use paperwick_base::table::Table;
pub use pieces::{Showing, extent};
pub use pose::{Bone, Bones, Pose};
pub use rig::{Flame, Panel, Part, Rig, Skeleton, Spring, Tail, Weapon};
pub use smear::Stroke;
pub use twins::Dyeing;

use crate::quick;

#[derive(Clone, Debug)]
pub struct Figures {
    pub rigs: Table<RigId, Rig>,
    pub clips: Table<ClipId, Clip>,
    pub manner: Manner,
}

impl Figures {
    pub fn new(
        mut rigs: Table<RigId, Rig>,
        clips: Table<ClipId, Clip>,
        manner: Manner,
        shapes: &Table<ShapeId, Shape>,
        loader: &mut Loader,
    ) -> Self {
        let files = rigs.entries().iter().map(|rig| rig.file.clone());
        let files: BTreeSet<String> =
            files.chain(shapes.entries().iter().map(|shape| shape.file.clone())).collect();
        let rigs = loader.once("measured", &Vec::from_iter(files.iter().map(String::as_str)), |_| {
            for id in rigs.iter().map(|(id, _)| id).collect::<Vec<_>>() {
                rigs[id].measure(shapes);
            }
            rigs
        });
        Self { rigs, clips, manner }
    }

    pub fn check(&self, loader: &mut Loader) {
        loader.check_each(&self.rigs, Rig::check);
        loader.check_each_once(&self.clips, Clip::check);
        self.manner.check(&mut loader.checker("figures.ron"));
    }

    /// How a rig stands in one of its stances, at a share of one breath.
    pub fn rest(&self, rig: &Rig, stance: usize, breath: f32) -> Attitude {
        self.clips[rig.rest(stance)].sample(&Attitude::UPRIGHT, breath)
    }

    /// A clip at a time. What the clip leaves out is as the rig rests.
    pub fn attitude(&self, rig: &Rig, clip: ClipId, time: f32) -> Attitude {
        self.clips[clip].sample(&self.rest(rig, 0, 0.0), time)
    }

    pub fn pose(&self, rig: &Rig, clip: ClipId, time: f32) -> Pose {
        rig.striking(rig.pose(&self.attitude(rig, clip, time)), self.clips[clip].strikes_with.first())
    }
}

/// The unit vector at an angle in degrees, clockwise from forwards.
fn heading(degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    vec2(cos, sin)
}

/// A candle's unsteadiness, from about -1 to 1. Each `seed` burns in its own time.
pub fn flicker(seconds: f32, seed: u32) -> f32 {
    let time = seconds + (seed % 97) as f32 * 1.37;
    quick::sin(time * 1.162) * 0.5 + quick::sin(time * 2.053 + 0.16) * 0.3 + quick::sin(time * 3.661) * 0.2
}
