//! Draws one particle in each of its forms.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{RibbonPoint, RibbonStyle, Sprite};
use paperwick_api::id::ShapeId;
use paperwick_api::time::TICK;
use paperwick_api::{Affine2, Vec2, vec2};

use super::particle::{Particle, Spray};
use super::{Canvas, Landing, Region};
use crate::quick::unit;

/// The length that the shapes of particles are drawn at.
const SHAPE_LENGTH: f32 = 64.0;
/// How much flatter a thing looks once it lies on the deck.
const LYING: f32 = 0.36;
/// A slash's width, from its tail to its head.
const SLASH: [f32; 15] =
    [0.000, 0.010, 0.061, 0.169, 0.334, 0.538, 0.747, 0.916, 0.997, 0.961, 0.805, 0.560, 0.292, 0.081, 0.000];
/// A slash shorter than this is as smooth with every other rung.
const SHORT_SLASH: f32 = 100.0;

impl Spray<'_> {
    /// `along` and `across` are the whole length and height.
    #[inline(always)]
    fn sprite(&self, shape: ShapeId, at: Vec2, along: Vec2, across: Vec2, tint: Rgba) -> Sprite {
        let transform = Affine2::from_cols(along / SHAPE_LENGTH, across / SHAPE_LENGTH, at);
        Sprite { tint, glow: self.glow, ..Sprite::new(shape, transform) }
    }

    #[inline(always)]
    pub fn stamp(&self, particle: &Particle, shape: ShapeId, canvas: &mut Canvas) {
        let emitter = self.emitter;
        let mut height = particle.size * emitter.aspect * emitter.thin.at(particle.share);
        let mut tint = particle.color;
        let lying = particle.landed && matches!(emitter.landing, Landing::Settles);
        if emitter.tumble != 0.0 && !lying {
            let facing = unit(emitter.tumble * (0.6 + particle.quirk) * particle.flown + particle.quirk).x;
            height *= facing.abs().max(0.15);
            tint = tint.brightened(0.85 + 0.25 * facing);
        }
        let way = unit(particle.angle);
        let (mut along, mut across) = (self.placed(way) * particle.size, self.placed(way.perp()) * height);
        if lying {
            (along.y, across.y, tint) = (along.y * LYING, across.y * LYING, tint.brightened(0.8));
        }
        let eaten = 1.0 - emitter.whole.at(particle.share);
        let sprite = Sprite { eaten, ..self.sprite(shape, particle.at, along, across, tint) };
        canvas.sprite(emitter.in_front, reach(along, across), sprite);
    }

    #[inline(always)]
    pub fn streak(&self, particle: &Particle, shape: ShapeId, ticks: f32, canvas: &mut Canvas) {
        let velocity = particle.flight.velocity_at(particle.flown);
        let speed = velocity.length_squared().sqrt() + 0.001;
        let way = velocity / speed;
        // It never reaches back past where it began.
        let smear = speed * (ticks * TICK).min(particle.flown);
        let along = way * (particle.size + smear);
        let across =
            way.perp() * (particle.size * self.emitter.aspect * self.emitter.thin.at(particle.share));
        let sprite = self.sprite(shape, particle.at - way * (smear / 2.0), along, across, particle.color);
        canvas.sprite(self.emitter.in_front, reach(along, across), sprite);
    }

    #[inline(always)]
    pub fn stain(&self, particle: &Particle, shape: ShapeId, spread: f32, lasts: f32, canvas: &mut Canvas) {
        let age = particle.age - particle.flown / TICK;
        let opacity = ((1.0 - age / lasts.max(1.0)) * 2.5).min(1.0);
        let length = particle.size * spread * (0.45 + 0.55 * age / (age + 3.0));
        // Its drips run on down the planks for a while.
        let depth = particle.size * spread * (0.4 + 0.6 * particle.quirk) * (0.4 + 0.6 * age / (age + 40.0));
        if opacity > 0.0 {
            let along = vec2(if particle.quirk < 0.5 { -length } else { length }, 0.0);
            let tint = particle.color.brightened(0.8).faded(opacity);
            let sprite = self.sprite(shape, particle.at, along, vec2(0.0, depth), tint);
            canvas.sprite(false, Vec2::splat(length.abs()), sprite);
        }
    }

    #[inline(always)]
    pub fn trail(&self, particle: &Particle, ticks: f32, canvas: &mut Canvas) {
        let seconds = (ticks * TICK).min(particle.flown);
        // One that has only just set out is still straight.
        let rungs = ((seconds * (0.5 / TICK) + 0.01) as i32).clamp(4, 40);
        let width = particle.size * self.emitter.thin.at(particle.share);
        self.ribbon(rungs, width, canvas, |_, back| {
            let taper = (back * 5.0 + 0.3).min(1.0) * (1.0 - 0.85 * back);
            let at = particle.flight.position(particle.flown - seconds * back);
            (at, taper, particle.color.faded(1.0 - back * back))
        });
    }

    #[inline(always)]
    pub fn ring(&self, particle: &Particle, width: f32, canvas: &mut Canvas) {
        let (way, pressed) = (unit(particle.angle), unit(particle.quirk));
        let along = self.placed(way) * (particle.size / 2.0);
        let across = self.placed(way.perp()) * (particle.size * self.emitter.aspect / 2.0);
        let rungs = (particle.size.sqrt() as i32).clamp(5, 21) * 3;
        self.ribbon(rungs, width * self.emitter.thin.at(particle.share), canvas, |_, round| {
            let point = unit(round);
            // A brush presses harder on one side.
            let pressure = 0.7 + 0.3 * pressed.rotate(point).y;
            (particle.at + along * point.x + across * point.y, pressure, particle.color)
        });
    }

    #[inline(always)]
    pub fn slash(&self, particle: &Particle, width: f32, bow: f32, canvas: &mut Canvas) {
        let way = unit(particle.angle);
        let (along, across) = (self.placed(way) * particle.size, self.placed(way.perp()) * particle.size);
        let width = width * self.emitter.thin.at(particle.share);
        // The head crosses in the first two ticks, and the tail follows it out towards the end.
        let (tail, head) = (0.6 * particle.share.powi(3), (0.5 + particle.age / 4.0).min(1.0));
        let stride = if particle.size < SHORT_SLASH { 2 } else { 1 };
        self.ribbon((SLASH.len() as i32 - 1) / stride, width, canvas, |rung, drawn| {
            let x = tail + (head - tail) * drawn - 0.5;
            let at = particle.at + along * x + across * (bow * 4.0 * x * x);
            (at, SLASH[(rung * stride) as usize], particle.color)
        });
    }

    /// From a rung's number and its share of the way along, `rung` gives its place, share of `width` and colour.
    #[inline(always)]
    fn ribbon(
        &self,
        rungs: i32,
        width: f32,
        canvas: &mut Canvas,
        rung: impl Fn(i32, f32) -> (Vec2, f32, Rgba),
    ) {
        let (first, step) = (canvas.list.points.len(), 1.0 / rungs as f32);
        let (mut min, mut max) = (Vec2::MAX, Vec2::MIN);
        canvas.list.points.reserve(rungs as usize + 1);
        for index in 0..rungs + 1 {
            let (at, share, color) = rung(index, index as f32 * step);
            (min, max) = (min.min(at), max.max(at));
            canvas.list.points.push(RibbonPoint::Along { at, width: width * share, color });
        }
        let bounds = Region { min: min - width.abs() / 2.0, max: max + width.abs() / 2.0 };
        canvas.keep_ribbon(
            self.emitter.in_front,
            RibbonStyle { glow: self.glow, soft: false },
            first,
            bounds,
        );
    }
}

/// How far a rectangle with these sides stretches from its middle.
#[inline(always)]
fn reach(along: Vec2, across: Vec2) -> Vec2 {
    vec2(along.x.abs() + across.x.abs(), along.y.abs() + across.y.abs()) / 2.0
}
