//! Props: shapes set out by a rule, and moved by a clock.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, Light, RibbonPoint, RibbonStyle, Sprite};
use paperwick_api::id::{ContentId, ShapeId};
use paperwick_api::{Vec2, vec2};
use serde::Deserialize;

use super::{LayerFrame, between, chance};
use crate::quick;

/// No rule repeats more often than this in one direction, however odd the window.
const MOST_REPEATS: i32 = 200;
/// How bright a lantern's paper is with no flame in it.
const UNLIT: f32 = 0.14;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Props {
    /// Taken in turn.
    pub shapes: Vec<ShapeId>,
    pub place: Place,
    /// Moves them all. Its x is mirrored with a prop that is.
    #[serde(default)]
    pub shift: Vec2,
    /// Each has a size of its own in this range.
    #[serde(default = "unscaled")]
    pub scale: (f32, f32),
    /// Mirrors about half of them.
    #[serde(default)]
    pub either_way: bool,
    #[serde(default = "white")]
    pub tint: Rgba,
    /// How much of the fighters' light is added to its tint.
    #[serde(default)]
    pub lit: f32,
    /// From 0, which covers what lies behind, to 1, which only adds light.
    #[serde(default)]
    pub glow: f32,
    /// Degrees each way, about the shape's origin.
    #[serde(default)]
    pub sway: f32,
    /// How far each wanders each way.
    #[serde(default)]
    pub bob: Vec2,
    /// Seconds for a sway, a bob or a twinkle.
    #[serde(default = "unhurried")]
    pub period: f32,
    /// Degrees a second, clockwise.
    #[serde(default)]
    pub spin: f32,
    /// From 0 to 1: how far each fades, slowly.
    #[serde(default)]
    pub twinkle: f32,
    /// From 0 to 1: how far each dims, as a flame does. Whatever flickers goes out, a few at a time, as the
    /// Snuffer's gloom rises.
    #[serde(default)]
    pub flicker: f32,
    #[serde(default)]
    pub lamp: Option<Lamp>,
}

fn unscaled() -> (f32, f32) {
    (1.0, 1.0)
}

fn white() -> Rgba {
    Rgba::WHITE
}

fn unhurried() -> f32 {
    4.0
}

/// Light that a prop throws on whatever is `lit`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lamp {
    pub radius: f32,
    pub color: Rgba,
}

/// Where props go. From `Ground` on they follow the arena, so moving a platform moves its picture.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Place {
    At(Vec<Vec2>),
    /// Evenly from one point to another, on a line that may sag, and that `cord` shows.
    Along {
        from: Vec2,
        to: Vec2,
        count: u32,
        #[serde(default)]
        sag: f32,
        #[serde(default)]
        scatter: Vec2,
        #[serde(default)]
        cord: Option<Rgba>,
    },
    /// A row with no end.
    Row {
        y: f32,
        every: f32,
        #[serde(default)]
        scatter: Vec2,
        /// Units a second, to the right.
        #[serde(default)]
        drift: f32,
    },
    /// At random in a rectangle. What drifts out of it fades, and comes back on the other side.
    Scatter {
        count: u32,
        across: (f32, f32),
        down: (f32, f32),
        #[serde(default)]
        drift: Vec2,
        /// Repeats the rectangle to each side with no end.
        #[serde(default)]
        endless: bool,
    },
    /// A row with no end on the arena's ground, with a joint at the left wall.
    Ground {
        every: f32,
    },
    /// Pieces `every` long, stretched a little so that they fill each platform exactly.
    Platforms {
        every: f32,
    },
    /// One piece `length` long over the middle of each platform whose y is within `down`, stretched to
    /// fit it, and mirrored in the arena's right half.
    Spans {
        length: f32,
        down: (f32, f32),
    },
    /// At each platform's left end, and mirrored at its right.
    PlatformEnds,
    /// Pieces `every` tall, from each platform's ends down to the surface below.
    Posts {
        inset: f32,
        every: f32,
    },
    /// At the foot of the left wall, and mirrored at the right. `every` repeats it upwards and outwards.
    Walls {
        #[serde(default)]
        every: Vec2,
    },
}

/// Where one prop stands.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub index: i32,
    pub at: Vec2,
    stretch: Vec2,
    opacity: f32,
}

impl Spot {
    fn new(index: i32, at: Vec2) -> Self {
        Self { index, at, stretch: Vec2::ONE, opacity: 1.0 }
    }

    fn stretched(self, x: f32, y: f32) -> Self {
        Self { stretch: vec2(x, y), ..self }
    }
}

impl Props {
    pub fn draw(&self, stage: &LayerFrame, list: &mut DrawList) {
        let stage = &if self.flicker > 0.0 { stage.undimmed() } else { *stage };
        let tint = if self.glow > 0.5 { stage.airy(self.tint) } else { stage.solid(self.tint) };
        let Some(first) = self.shapes.first().filter(|_| tint.a > 0.0) else { return };
        // Or two sets of props in one layer would move as one.
        let salt = first.bits() ^ self.scale.0.to_bits();
        self.place.draw_cord(self.shift, self.scale.1, stage, list);
        self.place.each(stage, salt, &mut |spot| self.stand(spot, tint, salt, stage, list));
    }

    fn stand(&self, spot: Spot, mut tint: Rgba, salt: u32, stage: &LayerFrame, list: &mut DrawList) {
        let own = |what: u32| chance(spot.index, salt.wrapping_add(what));
        let turns = stage.seconds / self.period * (0.8 + 0.4 * own(0)) + own(1);
        let wave = |pace: f32, amount: f32| {
            if amount == 0.0 { 0.0 } else { quick::sin(turns * pace) * amount }
        };
        let at = spot.at
            + self.shift * spot.stretch.signum()
            + vec2(wave(0.61, self.bob.x), wave(1.0, self.bob.y));
        let degrees = wave(1.0, self.sway) + (stage.seconds + own(2) * 60.0) * self.spin;
        let dimmed = (self.flicker
            + wave(self.period * 1.9, self.flicker * 0.6)
            + wave(self.period * 4.3, self.flicker * 0.4))
            / 2.0;
        tint = tint
            .brightened(1.0 - dimmed)
            .faded(spot.opacity * (1.0 - (self.twinkle + wave(1.37, self.twinkle)) / 2.0));
        let burning = if self.flicker > 0.0 { stage.lighting.burning(spot.index) } else { 1.0 };
        tint = if self.glow > 0.5 {
            tint.faded(burning)
        } else {
            tint.brightened(between((UNLIT, 1.0), burning))
        };
        let side = if self.either_way && own(4) < 0.5 { -1.0 } else { 1.0 };
        let size = spot.stretch * vec2(side, 1.0) * between(self.scale, own(3));
        let transform = quick::placement(size, degrees, at);
        let shape = self.shapes[spot.index.rem_euclid(self.shapes.len() as i32) as usize];
        let lit = stage.lit(self.lit);
        list.sprite(Sprite { tint, lit, glow: self.glow, ..Sprite::new(shape, transform) });
        if let Some(Lamp { radius, color }) = self.lamp {
            let color = stage.airy(color).faded((1.0 - dimmed) * burning);
            let radius = radius * stage.to_view.y_axis.y;
            list.lights.push(Light { at: stage.to_view.transform_point2(at), radius, color });
        }
    }
}

/// A point on a cord that heaves a little in the breeze.
fn hanging(from: Vec2, to: Vec2, sag: f32, share: f32, seconds: f32) -> Vec2 {
    let heave = 1.0 + 0.05 * quick::sin((seconds * 0.9 + from.x + share * 2.5) / TAU);
    from.lerp(to, share) + vec2(0.0, sag * heave * 4.0 * share * (1.0 - share))
}

/// The whole multiples of `every` that reach into a span, with one to spare on each side.
fn repeats(from: f32, to: f32, every: f32) -> RangeInclusive<i32> {
    let first = (from / every).floor() as i32;
    first.saturating_sub(1)..=((to / every).ceil() as i32).min(first.saturating_add(MOST_REPEATS))
}

/// How many pieces fill `length` best, and how long each then is.
fn fitted(length: f32, every: f32) -> (i32, f32) {
    let count = ((length / every).round() as i32).clamp(1, MOST_REPEATS);
    (count, length / count as f32)
}

impl Place {
    pub(super) fn draw_cord(&self, shift: Vec2, scale: f32, stage: &LayerFrame, list: &mut DrawList) {
        let Self::Along { from, to, sag, cord: Some(color), .. } = *self else { return };
        let (color, width, length) = (stage.solid(color), 1.6 * scale.clamp(0.6, 1.5), 20);
        let at = |step| hanging(from, to, sag, step as f32 / length as f32, stage.seconds) + shift;
        let points = (0..=length).map(|step| RibbonPoint::Along { at: at(step), width, color });
        list.ribbon(RibbonStyle::default(), points);
    }

    pub(super) fn each(&self, stage: &LayerFrame, salt: u32, put: &mut dyn FnMut(Spot)) {
        let LayerFrame { arena, seconds, min, max, .. } = *stage;
        let random = |index, what: u32| vec2(chance(index, salt ^ what), chance(index, !salt ^ what));
        let (middle, platforms) = (arena.width / 2.0, (0..).zip(&arena.platforms));
        let ends = |left: f32, right: f32| [(left - middle, 1.0), (right - middle, -1.0)];
        match *self {
            Self::At(ref places) => (0..).zip(places).for_each(|(index, &at)| put(Spot::new(index, at))),
            Self::Along { from, to, count, sag, scatter, .. } => {
                for index in 0..count as i32 {
                    let at = hanging(from, to, sag, (index as f32 + 0.5) / count as f32, seconds);
                    put(Spot::new(index, at + scatter * (random(index, from.y.to_bits()) * 2.0 - 1.0)));
                }
            }
            Self::Row { y, every, scatter, drift } => {
                let moved = drift * seconds;
                for index in repeats(min.x - moved, max.x - moved, every) {
                    let at = vec2(index as f32 * every + moved, y);
                    put(Spot::new(index, at + scatter * (random(index, 16) * 2.0 - 1.0)));
                }
            }
            Self::Scatter { count, across, down, drift, endless } => {
                const EDGE: f32 = 0.12;
                const SPARE: f32 = 80.0;
                let (corner, size) = (vec2(across.0, down.0), vec2(across.1 - across.0, down.1 - down.0));
                for index in 0..count as i32 {
                    let pace = 0.6 + 0.8 * random(index, 32).x;
                    let share = (random(index, 16) + drift * pace * seconds / size).fract_gl();
                    let fade = |share: f32, wraps: bool| {
                        if wraps { (share.min(1.0 - share) / EDGE).min(1.0) } else { 1.0 }
                    };
                    let opacity = fade(share.x, !endless) * fade(share.y, drift.y != 0.0);
                    let at = corner + share * size;
                    let copies = if endless { repeats(min.x - at.x, max.x - at.x, size.x) } else { 0..=0 };
                    let places = copies.map(|copy| at + vec2(copy as f32 * size.x, 0.0));
                    for at in places.filter(|at| !endless || (min.x - SPARE..max.x + SPARE).contains(&at.x)) {
                        put(Spot { opacity, ..Spot::new(index, at) });
                    }
                }
            }
            Self::Ground { every } => {
                for index in repeats(min.x + middle, max.x + middle, every) {
                    put(Spot::new(index, vec2(index as f32 * every - middle, arena.ground)));
                }
            }
            Self::Platforms { every } => {
                for (_, platform) in platforms {
                    let (count, length) = fitted(platform.right - platform.left, every);
                    for index in 0..count {
                        let at = vec2(platform.left - middle + index as f32 * length, platform.y);
                        put(Spot::new(index, at).stretched(length / every, 1.0));
                    }
                }
            }
            Self::Spans { length, down } => {
                let spanned =
                    arena.platforms.iter().filter(|platform| (down.0..=down.1).contains(&platform.y));
                for (index, platform) in (0..).zip(spanned) {
                    let at = vec2(platform.left.midpoint(platform.right) - middle, platform.y);
                    let stretch = (platform.right - platform.left) / length;
                    put(Spot::new(index, at).stretched(if at.x > 0.0 { -stretch } else { stretch }, 1.0));
                }
            }
            Self::PlatformEnds => {
                for (index, platform) in platforms {
                    for (x, side) in ends(platform.left, platform.right) {
                        put(Spot::new(index * 2 + i32::from(side < 0.0), vec2(x, platform.y))
                            .stretched(side, 1.0));
                    }
                }
            }
            Self::Posts { inset, every } => {
                for (_, platform) in platforms {
                    for (x, side) in ends(platform.left + inset, platform.right - inset) {
                        let (count, length) =
                            fitted(arena.surface_below(x + middle, platform.y + 1.0).y - platform.y, every);
                        for index in 0..count {
                            put(Spot::new(index, vec2(x, platform.y + index as f32 * length))
                                .stretched(side, length / every));
                        }
                    }
                }
            }
            Self::Walls { every } => {
                let count = |length: f32, every: f32| {
                    if every > 0.0 { ((length / every) as i32).clamp(0, MOST_REPEATS) } else { 0 }
                };
                for ((x, side), beyond) in
                    ends(0.0, arena.width).into_iter().zip([-middle - min.x, max.x - middle])
                {
                    for row in 0..=count(arena.ground - min.y, every.y) {
                        for column in 0..=count(beyond, every.x) {
                            let at = vec2(x, arena.ground) - every * vec2(column as f32 * side, row as f32);
                            put(Spot::new(row + column, at).stretched(side, 1.0));
                        }
                    }
                }
            }
        }
    }
}
