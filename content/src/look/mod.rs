//! Scenery: the layers of an arena's picture. All of it is a function of the camera and a clock.

mod checks;
mod fireworks;
mod props;

pub use fireworks::Fireworks;
pub use props::{Lamp, Place, Props};

use crate::Content;
use crate::loader::Loader;
use crate::schema::Arena;
use crate::table::Table;
use paperwick_api::color::Rgba;
use paperwick_api::id::SceneryId;
use paperwick_api::profile::Quality;
use paperwick_api::{Affine2, Vec2};
use serde::Deserialize;

#[derive(Clone, Debug)]
pub struct Look {
    pub sceneries: Table<SceneryId, Scenery>,
    pub picture: Picture,
}

/// What is done to the whole picture, in any arena. `picture.ron` says what each value means.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    pub high_contrast: f32,
    pub crease: Pleats,
    pub cloth: Vec<Layer>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pleats {
    pub width: (f32, f32),
    pub slant: f32,
    pub parted: f32,
    pub ember: Rgba,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenery {
    /// How much bright things glow.
    pub bloom: f32,
    /// From 0 to 1: how dark the picture's corners are.
    pub dusk: f32,
    /// From the furthest to the nearest. Shadowplay's cloth hangs between the first two lists.
    pub sky: Vec<Layer>,
    pub behind: Vec<Layer>,
    pub in_front: Vec<Layer>,
}

/// Its x is from the middle of the arena, and its y is the picture's while the camera is at rest.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    /// How much of the camera's motion it shows: 0 for the sky, 1 where the fighters are.
    pub parallax: f32,
    /// It is left out below this picture quality.
    #[serde(default = "lowest")]
    pub quality: Quality,
    /// The tint of its props as cut-outs in a shadow play. Without one, it fades away.
    #[serde(default)]
    pub cut_out: Option<Rgba>,
    pub parts: Vec<Part>,
}

fn lowest() -> Quality {
    Quality::Low
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Part {
    /// Colours by y, from the top down, across the picture. An opaque end goes on to the picture's edge.
    Shading(Vec<(f32, Rgba)>),
    Props(Props),
    Fireworks(Fireworks),
    Water(Water),
}

/// A reflection of all that has been drawn before it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Water {
    /// The y of its top and bottom.
    pub down: (f32, f32),
    /// The y of what is seen at its top and at its bottom. A longer span squashes more into it.
    pub mirrors: (f32, f32),
    pub tint: Rgba,
    pub ripple: f32,
}

/// One layer in one frame.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    pub arena: &'a Arena,
    pub seconds: f32,
    /// From the layer's units to the view's.
    pub to_view: Affine2,
    /// The corners of the picture, in the layer's units.
    pub min: Vec2,
    pub max: Vec2,
    pub lighting: Lighting,
    pub cut_out: Option<Rgba>,
}

#[derive(Clone, Copy, Debug)]
pub struct Lighting {
    /// From 0 to 1: how far the scene has become a shadow play.
    pub shadowplay: f32,
    pub brightness: f32,
    pub opacity: f32,
}

impl Lighting {
    pub const PLAIN: Self = Self { shadowplay: 0.0, brightness: 1.0, opacity: 1.0 };
}

impl Stage<'_> {
    /// How a colour of something solid appears.
    pub fn solid(&self, color: Rgba) -> Rgba {
        let Lighting { shadowplay, brightness, opacity } = self.lighting;
        match self.cut_out {
            Some(cut_out) => color.brightened(brightness).mix(cut_out, shadowplay).faded(opacity),
            None => self.airy(color),
        }
    }

    /// How a colour of light, air or water appears: these throw no shadow.
    pub fn airy(&self, color: Rgba) -> Rgba {
        let Lighting { shadowplay, brightness, opacity } = self.lighting;
        color.brightened(brightness).faded(opacity * (1.0 - shadowplay))
    }
}

/// From 0 to 1, unrelated for any two arguments.
fn chance(of: i32, what: u32) -> f32 {
    let mut bits = (of as u32).wrapping_mul(0x9e37_79b1).wrapping_add(what.wrapping_mul(0x632b_e5ab));
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 12).wrapping_mul(0x297a_2d39);
    ((bits ^ bits >> 15) >> 8) as f32 / (1 << 24) as f32
}

fn between((low, high): (f32, f32), share: f32) -> f32 {
    low + (high - low) * share
}

impl Look {
    pub(crate) fn load(loader: &mut Loader) -> Option<Self> {
        let (sceneries, picture) = (loader.one_per_file("scenery"), loader.file("picture.ron"));
        Some(Self { sceneries, picture: picture? })
    }

    pub(crate) fn check(&self, content: &Content, loader: &mut Loader) {
        loader.check_each(&content.shapes, checks::shape);
        loader.check_each(&self.sceneries, checks::scenery);
        checks::picture(&self.picture, &mut loader.checker("picture.ron"));
    }
}
