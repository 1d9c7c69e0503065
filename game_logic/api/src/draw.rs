//! One frame as coarse commands, painted in order. The host turns them into triangles.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::color::Rgba;
use crate::controls::{Device, PadStyle};
use crate::id::ShapeId;
use crate::input::Station;
use crate::profile::Quality;
use crate::staging::Overlays;
use crate::take::Ghost;
use crate::typing::Script;
use crate::{Affine2, Name, VIEW, Vec2};

/// What the logic must know of the host to draw a frame.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Viewpoint {
    /// How far the frame lies from the previous tick (0) to the latest (1).
    pub blend: f32,
    /// How far the picture reaches beyond each side of [`VIEW`], on a display that is not 16:9.
    pub margin: Vec2,
    /// The earlier take of the span that the workbench loops.
    pub ghosts: Vec<Ghost>,
    /// The device used last, which prompts follow.
    pub device: Device,
    /// The pointer is a finger, and the fight has buttons on the screen.
    pub is_touched: bool,
    /// The one that the command line or a link has named, in place of those in the settings.
    pub relay: Option<String>,
    /// Of the controller used last, and of each that is plugged in.
    pub pad_style: PadStyle,
    pub pad_styles: BTreeMap<Station, PadStyle>,
    /// What the keyboard's layout types.
    pub script: Script,
    /// What is printed on each key whose label is not its position's name.
    pub key_labels: BTreeMap<Name, Name>,
    /// By [`Face`]: the advance of each character from U+0020 on, at size 1.
    pub advances: [Vec<f32>; 2],
    /// Drawn in any mode, as well as those that Practice has on.
    pub overlays: Overlays,
    /// Not even the match's own are drawn, as their numbers would give a blind trial away.
    pub hides_overlays: bool,
}

impl Default for Viewpoint {
    fn default() -> Self {
        Self {
            blend: 1.0,
            margin: Vec2::ZERO,
            ghosts: Vec::new(),
            device: Device::default(),
            is_touched: false,
            relay: None,
            pad_style: PadStyle::default(),
            pad_styles: BTreeMap::new(),
            script: Script::default(),
            key_labels: BTreeMap::new(),
            advances: Default::default(),
            overlays: Overlays::default(),
            hides_overlays: false,
        }
    }
}

impl Viewpoint {
    /// The top left and bottom right corners of the picture.
    pub fn corners(&self) -> (Vec2, Vec2) {
        (-self.margin, VIEW + self.margin)
    }

    pub fn text_width(&self, face: Face, size: f32, text: &str) -> f32 {
        let advances = &self.advances[face as usize];
        let advance =
            |letter: char| advances.get((letter as usize).wrapping_sub(0x20)).copied().unwrap_or(0.55);
        text.chars().map(advance).sum::<f32>() * size
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DrawList {
    pub commands: Vec<Command>,
    pub lights: Vec<Light>,
    /// The points of every `Command::Ribbon`.
    pub points: Vec<RibbonPoint>,
    /// The characters of every `Command::Text`.
    pub letters: String,
}

impl DrawList {
    pub fn clear(&mut self) {
        self.commands.clear();
        self.lights.clear();
        self.points.clear();
        self.letters.clear();
    }

    /// The bytes of a file that `paperwick shot --lists` draws, for a program that has no renderer.
    pub fn pack(lists: &[Self]) -> Vec<u8> {
        postcard::to_stdvec(lists).expect("a draw list is plain data")
    }

    pub fn unpack(bytes: &[u8]) -> Option<Vec<Self>> {
        postcard::from_bytes(bytes).ok()
    }

    /// Fades the sprites, quads and ribbons that have been added since it had so many commands and points.
    pub fn fade_from(&mut self, command: usize, point: usize, opacity: f32) {
        for command in &mut self.commands[command..] {
            match command {
                Command::Sprite(sprite) => sprite.tint.a *= opacity,
                Command::Quad { colors, .. } => colors.iter_mut().for_each(|color| color.a *= opacity),
                _ => {}
            }
        }
        for point in &mut self.points[point..] {
            match point {
                RibbonPoint::Along { color, .. } => color.a *= opacity,
                RibbonPoint::Across { colors, .. } => colors.iter_mut().for_each(|color| color.a *= opacity),
            }
        }
    }

    pub fn camera(&mut self, to_view: Affine2) {
        self.commands.push(Command::Camera(to_view));
    }

    #[inline]
    pub fn sprite(&mut self, sprite: Sprite) {
        self.commands.push(Command::Sprite(sprite));
    }

    /// A rectangle that shades from `top` to `bottom`.
    pub fn rectangle(&mut self, min: Vec2, max: Vec2, top: Rgba, bottom: Rgba) {
        let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        self.commands.push(Command::Quad { corners, colors: [top, top, bottom, bottom], glow: 0.0 });
    }

    /// Ends the world's part of the frame. A list has at most one.
    pub fn finish(&mut self, finish: Finish) {
        self.commands.push(Command::Finish(Box::new(finish)));
    }

    pub fn ribbon(&mut self, style: RibbonStyle, points: impl IntoIterator<Item = RibbonPoint>) {
        let first = self.points.len();
        self.points.extend(points);
        self.commands.push(Command::Ribbon { points: first..self.points.len(), style });
    }

    pub fn text(&mut self, at: Vec2, style: TextStyle, text: impl Display) {
        let first = self.letters.len();
        write!(self.letters, "{text}").expect("a string takes any text");
        self.commands.push(Command::Text { letters: first..self.letters.len(), at, style });
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    /// Takes the commands that follow into view units. A list starts with the identity.
    Camera(Affine2),
    Sprite(Sprite),
    /// Corners go round the edge.
    Quad {
        corners: [Vec2; 4],
        colors: [Rgba; 4],
        glow: f32,
    },
    Ribbon {
        points: Range<usize>,
        style: RibbonStyle,
    },
    /// `at` is on the first line's baseline.
    Text {
        letters: Range<usize>,
        at: Vec2,
        style: TextStyle,
    },
    /// All that came before it is far off, and is drawn coarsely for a fraction of the cost.
    /// It does nothing after a finish.
    Distance,
    Reflection(Reflection),
    /// Treats all that was drawn before it as one picture. The camera returns to the identity.
    Finish(Box<Finish>),
}

/// Adds what has been drawn so far, upside down and rippled, to a band of water. In view units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reflection {
    /// The y of the water's top and bottom. It spans the picture.
    pub water: (f32, f32),
    /// The y of what is seen at the water's top and at its bottom.
    pub mirrored: (f32, f32),
    /// Alpha is the strength.
    pub tint: Rgba,
    /// How far the ripples push it sideways.
    pub ripple: f32,
    /// How far the water has moved to the left, so that ripples stay with it.
    pub scroll: f32,
    pub seconds: f32,
}

/// What the fight does to the whole picture for a moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Glare {
    /// Light added to every pixel. Alpha is the strength.
    pub flash: Rgba,
    /// How far colours split at the picture's sides, in view units: 3 is clear, 10 is violent.
    pub fringe: f32,
    /// A colour that closes in from the edges. Alpha is the strength.
    pub vignette: Rgba,
    /// Added to the scenery's own bloom, which is about 1.
    pub bloom: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finish {
    /// Low draws what came before coarsely, and has no bloom, dusk or weave. Only high has fringes.
    pub quality: Quality,
    pub glare: Glare,
    /// From 0 to 1: how far the corners sink into the night.
    pub dusk: f32,
    /// From 0 to 1: how much the picture looks thrown on woven cloth.
    pub weave: f32,
    pub fold: Option<Fold>,
    pub flashes: FlashLimit,
}

/// The most large flashes in any second. It is a safety limit, so no content or logic can raise it.
pub const FLASHES_PER_SECOND: u32 = 3;

/// The renderer watches the finished picture, and dims what would be one large flash too many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FlashLimit {
    /// The picture's clock. A step back, or a long step on, is a cut to another scene.
    pub seconds: f32,
    /// A flash in this frame is dimmed if the last second has had this many.
    pub most: u32,
}

/// The picture pleated like a sheet of paper.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fold {
    /// From left to right: the x at which each crease meets the top and the bottom of [`VIEW`].
    pub creases: Vec<(f32, f32)>,
    /// From 0, flat, to 1, shut.
    pub closed: f32,
    /// How far the strips between creases have slid apart, in view units.
    pub parted: f32,
    /// The light along each crease. Alpha is the strength.
    pub ember: Rgba,
}

/// One stamp of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprite {
    pub shape: ShapeId,
    pub transform: Affine2,
    pub tint: Rgba,
    /// A colour that replaces the shape's own, as far as its alpha says: a hit's flash, a soaking.
    pub wash: Rgba,
    /// From 0, which covers what lies behind, to 1, which only adds light to it.
    pub glow: f32,
    /// How much of the frame's light is added to its tint.
    pub lit: f32,
    /// From 0 to 1: how much of the paper is torn and leaks light.
    pub torn: f32,
    /// From 0 to 1: how much has burnt or dissolved away, in ragged patches.
    pub eaten: f32,
    /// The colour of tears, of the rim of what is eaten, and of a cut edge.
    pub ember: Rgba,
    pub cut: Option<HalfPlane>,
}

impl Sprite {
    #[inline]
    pub fn new(shape: ShapeId, transform: Affine2) -> Self {
        Self {
            shape,
            transform,
            tint: Rgba::WHITE,
            wash: Rgba::CLEAR,
            glow: 0.0,
            lit: 0.0,
            torn: 0.0,
            eaten: 0.0,
            ember: Rgba::CLEAR,
            cut: None,
        }
    }
}

/// Keeps the side that `normal` points to, in the space that the sprite's transform leads to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HalfPlane {
    pub through: Vec2,
    pub normal: Vec2,
}

/// Brightens `lit` sprites. In view units, so that it reaches every parallax layer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    pub at: Vec2,
    pub radius: f32,
    /// Alpha is the strength.
    pub color: Rgba,
}

/// One rung of a ribbon, which is a smooth-edged strip: a smear, a string, a ring, a streamer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RibbonPoint {
    /// On the ribbon's middle line.
    Along { at: Vec2, width: f32, color: Rgba },
    /// Its two edges, each with a colour.
    Across { edges: [Vec2; 2], colors: [Rgba; 2] },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RibbonStyle {
    /// As for a sprite.
    pub glow: f32,
    /// Fades from the middle line to the edges, like a beam of light.
    pub soft: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Face {
    #[default]
    Body,
    Brush,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextStyle {
    pub face: Face,
    /// The em, in view units.
    pub size: f32,
    pub color: Rgba,
    /// A rim that keeps it readable over a busy picture.
    pub outline: Rgba,
    pub align: Align,
    /// Lines break at spaces to fit this width.
    pub wrap: Option<f32>,
}

impl TextStyle {
    /// From one baseline to the next, in ems.
    pub const LEADING: f32 = 1.25;

    pub fn new(face: Face, size: f32, color: Rgba) -> Self {
        Self { face, size, color, outline: Rgba::CLEAR, align: Align::Left, wrap: None }
    }
}
