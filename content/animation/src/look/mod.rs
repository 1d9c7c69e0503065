//! Scenery: the layers of an arena's picture. All of it is a function of the camera, a clock
//! and the fighters.

mod checks;
mod dawn;
mod fireworks;
mod guests;
mod props;
mod shallows;
mod sheets;
mod sky;

pub use dawn::{Carried, Dawn, Float, Paper, Shoal, Shore, Sweep, Tide, Verse, VerseStyle};
pub use fireworks::Fireworks;
pub use guests::{Company, Guest, Outline};
use paperwick_api::color::Rgba;
use paperwick_api::id::{SceneryId, ShapeId};
use paperwick_api::profile::Quality;
use paperwick_api::shape::Shape;
use paperwick_api::{Affine2, Vec2};
use paperwick_base::arena::Arena;
use paperwick_base::loader::Loader;
use paperwick_base::table::Table;
pub use props::{Lamp, Place, Props};
use serde::Deserialize;
pub use shallows::{Footing, Ripples};
pub use sheets::{Shadows, Sheets};
pub use sky::{Cast, Daylight, Shown, Sky, Turn, hour_of_day};

#[derive(Clone, Debug)]
pub struct Look {
    pub sceneries: Table<SceneryId, Scenery>,
    pub picture: Picture,
    pub dawn: Option<Dawn>,
}

/// What is done to the whole picture, in any arena.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Picture {
    /// How bright the scenery is with that assist on. It also removes the foreground.
    pub high_contrast: f32,
    pub crease: Pleats,
    pub cloth: Vec<Layer>,
    #[serde(default)]
    pub gloom: Gloom,
}

/// The scenery once its last lamp is out.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gloom {
    pub brightness: f32,
    pub lit: f32,
}

impl Default for Gloom {
    fn default() -> Self {
        Self { brightness: 0.25, lit: 1.0 }
    }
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
    /// Behind the fighters.
    pub behind: Vec<Layer>,
    pub in_front: Vec<Layer>,
    #[serde(default)]
    pub footing: Footing,
    /// How it is lit through the Long Night, from the earliest hour on.
    #[serde(default)]
    pub light: Vec<Daylight>,
}

impl Scenery {
    pub fn answers_fighters(&self) -> bool {
        self.parts().any(|part| matches!(part, Part::Sheets(_) | Part::Ripples(_)))
    }

    pub fn takes_shadows(&self) -> bool {
        self.parts().any(|part| matches!(part, Part::Sheets(Sheets { shadows: Some(_), .. })))
    }

    fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.sky.iter().chain(&self.behind).chain(&self.in_front)
    }

    fn parts(&self) -> impl Iterator<Item = &Part> {
        self.layers().flat_map(|layer| &layer.parts)
    }
}

/// Its x is from the middle of the arena, and its y is the picture's while the camera is at rest.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    /// How much of the camera's motion and zoom it shows: 0 for the sky, 1 where the fighters are, and more
    /// for the foreground.
    pub parallax: f32,
    /// It is left out below this picture quality.
    #[serde(default = "lowest")]
    pub quality: Quality,
    /// The tint of its props as cut-outs in a shadow play. Without one, it fades away.
    #[serde(default)]
    pub cut_out: Option<Rgba>,
    #[serde(default)]
    pub edge: Option<Edge>,
    /// Whether it belongs to the Long Night, to the other modes, or to both.
    #[serde(default)]
    pub shown: Shown,
    /// How it changes through the Long Night, from the earliest hour on.
    #[serde(default)]
    pub turns: Vec<Turn>,
    pub parts: Vec<Part>,
}

/// Where a foreground's props end. The layer slides so that this y never comes into the picture.
#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Edge {
    Top(f32),
    Bottom(f32),
}

fn lowest() -> Quality {
    Quality::Low
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Part {
    /// Colours by y, from the top down, across the picture. An opaque end goes on to the picture's edge.
    Shading(Vec<(f32, Rgba)>),
    /// A shading that changes through the Long Night.
    Sky(Sky),
    Props(Props),
    Fireworks(Fireworks),
    Water(Water),
    Sheets(Sheets),
    Ripples(Ripples),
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
pub struct LayerFrame<'a> {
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
    /// From 0 to 1: the share of the lamps that have been put out.
    pub gloom: f32,
    /// What that multiplies: the brightness of all but a burning lamp, and the fighters' light on it.
    pub dimmed: f32,
    pub lit: f32,
    /// The light of the hour, on all but a burning lamp.
    pub cast: Cast,
}

impl Lighting {
    pub const PLAIN: Self = Self {
        shadowplay: 0.0,
        brightness: 1.0,
        opacity: 1.0,
        gloom: 0.0,
        dimmed: 1.0,
        lit: 1.0,
        cast: Cast::NONE,
    };

    pub fn in_gloom(gloom: f32, darkest: Gloom) -> Self {
        let (dimmed, lit) = (between((1.0, darkest.brightness), gloom), between((1.0, darkest.lit), gloom));
        Self { gloom, dimmed, lit, ..Self::PLAIN }
    }

    /// From 1 to 0 as the lamp at this place in its row is put out. Neighbours go out far apart in time.
    fn burning(&self, index: i32) -> f32 {
        const GOING_OUT: f32 = 0.04;
        let turn = (index as f32 * 0.618_034 + 0.2).rem_euclid(1.0) * (1.0 - GOING_OUT);
        1.0 - ((self.gloom - turn) / GOING_OUT).clamp(0.0, 1.0)
    }
}

impl LayerFrame<'_> {
    /// How a colour of something solid appears.
    pub fn solid(&self, color: Rgba) -> Rgba {
        let Lighting { shadowplay, brightness, opacity, dimmed, cast, .. } = self.lighting;
        match self.cut_out {
            Some(cut_out) => {
                cast.on(color).brightened(brightness * dimmed).mix(cut_out, shadowplay).faded(opacity)
            }
            None => self.airy(color),
        }
    }

    /// How a colour of light, air or water appears: these throw no shadow.
    pub fn airy(&self, color: Rgba) -> Rgba {
        let Lighting { shadowplay, brightness, opacity, dimmed, cast, .. } = self.lighting;
        cast.on(color).brightened(brightness * dimmed).faded(opacity * (1.0 - shadowplay))
    }

    /// For what has a light of its own, or gives back the fighters'.
    pub fn undimmed(&self) -> Self {
        Self { lighting: Lighting { dimmed: 1.0, cast: Cast::NONE, ..self.lighting }, ..*self }
    }

    /// How much of the frame's light something takes that would plainly take this much.
    fn lit(&self, lit: f32) -> f32 {
        lit * self.lighting.lit * self.lighting.brightness * (1.0 - self.lighting.shadowplay)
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
    pub fn check(&self, shapes: &Table<ShapeId, Shape>, loader: &mut Loader) {
        loader.check_each_once(shapes, checks::shape);
        loader.check_each(&self.sceneries, checks::scenery);
        checks::picture(&self.picture, &mut loader.checker("picture.ron"));
        if let Some(dawn) = &self.dawn {
            dawn.check(&mut loader.checker(Dawn::FILE));
        }
    }
}
