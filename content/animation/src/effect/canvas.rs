//! Where effects are drawn, and what a frame allows of them.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{Command, DrawList, Light, RibbonPoint, RibbonStyle, Sprite};
use paperwick_api::{Affine2, Vec2};
use paperwick_base::arena::Arena;

use super::particle::Spray;
use super::{Colors, Emitter, Glimmer, dying};

/// The effects that go over the fighters, kept until those have been drawn.
#[derive(Debug, Default)]
#[must_use]
pub struct InFront(Vec<Command>);

impl InFront {
    /// With room for as many commands as a busy frame has, so that it need not grow.
    pub fn roomy() -> Self {
        Self(Vec::with_capacity(2048))
    }

    /// `list` is the canvas's own, which has the points of its ribbons.
    pub fn draw(mut self, list: &mut DrawList) {
        list.commands.append(&mut self.0);
    }
}

/// An upright box in the arena.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub min: Vec2,
    pub max: Vec2,
}

impl Region {
    /// Whether it meets the box that stretches `reach` to each side of `middle`.
    #[inline(always)]
    pub fn meets(&self, middle: Vec2, reach: Vec2) -> bool {
        let (min, max) = (middle - reach, middle + reach);
        (max.x >= self.min.x) & (min.x <= self.max.x) & (max.y >= self.min.y) & (min.y <= self.max.y)
    }
}

/// One burst at one instant.
#[derive(Clone, Copy, Debug)]
pub struct Play {
    pub at: Vec2,
    pub direction: Vec2,
    /// Where its subject's feet are now.
    pub subject: Vec2,
    pub colors: Colors,
    pub seed: u32,
    /// In ticks.
    pub age: f32,
}

impl Play {
    pub(super) fn reseeded(&self, salt: u32) -> Self {
        Self { seed: self.seed ^ salt.wrapping_mul(0x9e37_79b9), ..*self }
    }
}

pub struct Canvas<'a> {
    /// Takes what lies behind the fighters.
    pub list: &'a mut DrawList,
    pub in_front: InFront,
    pub arena: &'a Arena,
    /// From arena units to view units.
    pub to_view: Affine2,
    /// What is on screen.
    pub picture: Region,
    /// Around each enemy that is winding up. What would cover one is drawn behind the fighters instead.
    pub clearings: &'a [Region],
    /// The share of each emitter's particles that is drawn.
    pub density: f32,
    pub gore: bool,
    pub haze: bool,
    /// Under reduced flashes: bursts cast no light, and their glowing particles keep this share of theirs.
    pub dimmed: Option<f32>,
    /// How far particles have turned into cut-outs, from 0 to 1, and the colour of one.
    pub cut_out: (f32, Rgba),
}

impl Canvas<'_> {
    /// Draws faintly, behind the fighters, and with no light.
    pub fn quietly(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) {
        let (commands, points, lights) =
            (self.list.commands.len(), self.list.points.len(), self.list.lights.len());
        let in_front = self.in_front.0.len();
        draw(self);
        self.list.commands.extend(self.in_front.0.drain(in_front..));
        self.list.fade_from(commands, points, opacity);
        self.list.lights.truncate(lights);
    }

    pub fn emit(&mut self, emitters: &[Emitter], play: &Play) {
        for (index, emitter) in emitters.iter().enumerate() {
            let is_alive = play.age >= emitter.delay.least() && play.age < emitter.length().0 as f32;
            let is_wanted = (self.gore || !emitter.gore) && (self.haze || !emitter.haze);
            if is_alive && is_wanted {
                Spray::new(emitter, index, play, self).draw(self);
            }
        }
    }

    /// Where something with these bounds goes, if it is on screen.
    #[inline(always)]
    fn layer(&mut self, in_front: bool, middle: Vec2, reach: Vec2) -> Option<&mut Vec<Command>> {
        let in_front = in_front && !self.clearings.iter().any(|clearing| clearing.meets(middle, reach));
        let layer = if in_front { &mut self.in_front.0 } else { &mut self.list.commands };
        self.picture.meets(middle, reach).then_some(layer)
    }

    /// Draws a sprite that stretches `reach` to each side of its origin.
    #[inline(always)]
    pub fn sprite(&mut self, in_front: bool, reach: Vec2, sprite: Sprite) {
        if let Some(layer) = self.layer(in_front, sprite.transform.translation, reach) {
            layer.push(Command::Sprite(sprite));
        }
    }

    pub fn ribbon(&mut self, in_front: bool, style: RibbonStyle, points: impl Iterator<Item = RibbonPoint>) {
        let first = self.list.points.len();
        self.list.points.extend(points);
        self.finish_ribbon(in_front, style, first);
    }

    fn finish_ribbon(&mut self, in_front: bool, style: RibbonStyle, first: usize) {
        let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
        for point in &self.list.points[first..] {
            let [a, b] = match *point {
                RibbonPoint::Along { at, width, .. } => [at - width / 2.0, at + width / 2.0],
                RibbonPoint::Across { edges, .. } => edges,
            };
            (min, max) = (min.min(a).min(b), max.max(a).max(b));
        }
        self.keep_ribbon(in_front, style, first, Region { min, max });
    }

    /// Makes a ribbon of the list's points from `first` on, or drops them.
    pub(super) fn keep_ribbon(&mut self, in_front: bool, style: RibbonStyle, first: usize, bounds: Region) {
        let points = first..self.list.points.len();
        match self.layer(in_front, bounds.min.midpoint(bounds.max), (bounds.max - bounds.min) / 2.0) {
            Some(layer) => layer.push(Command::Ribbon { points, style }),
            None => self.list.points.truncate(first),
        }
    }

    /// The alpha of `color` is the strength.
    pub fn light(&mut self, at: Vec2, radius: f32, color: Rgba) {
        if color.a > 0.01 && self.picture.meets(at, Vec2::splat(radius)) {
            let zoom = self.to_view.matrix2.x_axis.length();
            self.list.lights.push(Light {
                at: self.to_view.transform_point2(at),
                radius: radius * zoom,
                color,
            });
        }
    }

    pub(super) fn glimmer(&mut self, glimmer: Option<&Glimmer>, play: &Play) {
        if let Some(glimmer) = glimmer.filter(|_| self.dimmed.is_none()) {
            let strength = glimmer.strength * dying(play.age, glimmer.lasts);
            self.light(play.at, glimmer.radius, glimmer.color.of(&play.colors).faded(strength));
        }
    }
}
