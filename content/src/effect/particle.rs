//! Works out each particle of an emitter from its seed and age, and draws it.

use super::flight::Flight;
use super::value::around;
use super::{Anchor, Canvas, Emitter, Form, Landing, Play};
use crate::schema::Surface;
use paperwick_api::color::Rgba;
use paperwick_api::draw::{RibbonPoint, RibbonStyle, Sprite};
use paperwick_api::id::ShapeId;
use paperwick_api::time::TICK;
use paperwick_api::{Affine2, Vec2, vec2};
use std::f32::consts::{PI, TAU};

/// The length that the shapes of particles are drawn at.
const SHAPE_LENGTH: f32 = 64.0;
/// How much flatter a thing looks once it lies on the deck.
const LYING: f32 = 0.36;
/// A blow that lands this far under a platform's top still counts as on it.
const SURFACE_SLACK: f32 = 4.0;

/// One particle's own numbers, the same on every frame.
struct Dice(u64);

impl Dice {
    #[inline(always)]
    fn new(seed: u64, particle: u32) -> Self {
        let mixed = (seed ^ u64::from(particle)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9))
    }

    /// From 0 to 1.
    #[inline(always)]
    fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
        (self.0 >> 40) as i32 as f32 / (1 << 24) as f32
    }

    /// From -1 to 1.
    #[inline(always)]
    fn either_way(&mut self) -> f32 {
        self.roll() * 2.0 - 1.0
    }
}

#[inline(always)]
fn unit(radians: f32) -> Vec2 {
    let (sin, cos) = radians.sin_cos();
    vec2(cos, sin)
}

/// One emitter of one burst.
pub(super) struct Spray<'a> {
    emitter: &'a Emitter,
    play: &'a Play,
    seed: u64,
    origin: Vec2,
    /// Where the emitter's own right and down point in the arena.
    forward: Vec2,
    down: Vec2,
    surface: Surface,
    glow: f32,
}

/// One particle, now.
struct Particle {
    flight: Flight,
    /// Seconds along `flight`.
    flown: f32,
    at: Vec2,
    landed: bool,
    /// How far it is through its life.
    share: f32,
    /// In ticks.
    age: f32,
    size: f32,
    /// In radians, in the emitter's own frame.
    angle: f32,
    /// From 0 to 1, for whatever else should differ between particles.
    quirk: f32,
    color: Rgba,
}

impl<'a> Spray<'a> {
    pub fn new(emitter: &'a Emitter, index: usize, play: &'a Play, canvas: &Canvas) -> Self {
        let side = if play.direction.x < 0.0 { -1.0 } else { 1.0 };
        let level = vec2(side, 0.0);
        let forward = if emitter.aimed { play.direction.normalize_or(level) } else { level };
        let down = forward.perp() * side;
        let place = match emitter.anchor {
            Anchor::Point | Anchor::Surface => play.at,
            Anchor::Wall => vec2(if side < 0.0 { 0.0 } else { canvas.arena.width }, play.at.y),
            Anchor::Subject => play.subject,
            Anchor::Picture => vec2((canvas.picture.min.x + canvas.picture.max.x) / 2.0, play.at.y),
        };
        let surface = canvas.arena.surface_below(place.x, place.y - SURFACE_SLACK);
        let anchor = if emitter.anchor == Anchor::Surface { vec2(place.x, surface.y) } else { place };
        let origin = anchor + forward * emitter.at.x + down * emitter.at.y;
        let seed = u64::from(play.seed) << 32 | (index as u64) << 16;
        Self {
            emitter,
            play,
            seed,
            origin,
            forward,
            down,
            surface,
            glow: emitter.glow * (1.0 - canvas.cut_out.0),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let emitter = self.emitter;
        let count =
            if emitter.even { emitter.count } else { (emitter.count as f32 * canvas.density).ceil() as u32 };
        for index in 0..count {
            let Some(particle) = self.particle(index, canvas) else { continue };
            match (emitter.landing, emitter.form) {
                (Landing::Stains(shape, spread, lasts), _) if particle.landed => {
                    self.stain(&particle, shape, spread, lasts.0 as f32, canvas);
                }
                (_, Form::Stamp(shape)) => self.stamp(&particle, shape, canvas),
                (_, Form::Streak(shape, ticks)) => self.streak(&particle, shape, ticks, canvas),
                (_, Form::Trail(ticks)) => self.trail(&particle, ticks, canvas),
                (_, Form::Ring(width)) => self.ring(&particle, width, canvas),
                (_, Form::Slash(width, bow)) => self.slash(&particle, width, bow, canvas),
            }
        }
    }

    #[inline(always)]
    fn placed(&self, own: Vec2) -> Vec2 {
        self.forward * own.x + self.down * own.y
    }

    /// `None` before it is born and after it has gone.
    #[inline(always)]
    fn particle(&self, index: u32, canvas: &Canvas) -> Option<Particle> {
        let emitter = self.emitter;
        let mut dice = Dice::new(self.seed, index);
        let (age, life) = (self.play.age - emitter.delay.at(dice.roll()), emitter.life.at(dice.roll()));
        let stains = matches!(emitter.landing, Landing::Stains(..));
        if age < 0.0 || age >= life && !stains {
            return None;
        }

        let turn = if emitter.even { (index as f32 + 0.5) / emitter.count as f32 } else { dice.roll() };
        let heading = emitter.heading.at(turn).to_radians();
        let way = self.placed(unit(heading));
        let scattered = self.placed(emitter.scatter * vec2(dice.either_way(), dice.either_way()));
        let quirk = dice.roll();
        let mut flight = Flight {
            from: self.origin + scattered + way * emitter.out.at(dice.roll()),
            velocity: way * emitter.speed.at(dice.roll()),
            drag: emitter.drag,
            gravity: emitter.gravity,
            sway: emitter.sway.0,
            sway_rate: emitter.sway.1 * (0.7 + 0.6 * quirk),
            sway_phase: dice.roll(),
        };

        let (mut flown, mut landed) = (age * TICK, false);
        if emitter.landing != Landing::Passes {
            let (landing, floor) = self.landing(&flight, canvas);
            landed = flown >= landing;
            match emitter.landing {
                _ if !landed && age >= life => return None,
                _ if !landed => {}
                Landing::Passes | Landing::Vanishes => return None,
                Landing::Stains(..) if landing > life * TICK => return None,
                Landing::Bounces => {
                    (flight, flown) = (flight.bounced(landing), flown - landing);
                    if flown > flight.falls_to(floor) {
                        return None;
                    }
                }
                Landing::Settles | Landing::Stains(..) => {
                    flown = landing;
                    flight.from.y += floor - flight.position(landing).y;
                }
            }
        }
        let mut at = flight.position(flown);
        if emitter.landing != Landing::Passes {
            at.x = at.x.max(0.0).min(canvas.arena.width);
        }

        let share = (if stains { flown / TICK } else { age } / life).min(1.0);
        let size = emitter.size.at(dice.roll()) * emitter.grow.at(share);
        let angle = (emitter.angle.at(dice.roll()) + emitter.spin.at(dice.roll()) * flown).to_radians()
            + if emitter.radial { heading } else { 0.0 };
        let color = self.color(share, if emitter.even { turn } else { dice.roll() });
        let color = color.faded(canvas.dimmed.filter(|_| emitter.glow > 0.0).unwrap_or(1.0));
        let (cut_out, shadow) = canvas.cut_out;
        let color = if cut_out > 0.0 { color.mix(shadow.faded(color.a), cut_out) } else { color };
        Some(Particle { flight, flown, at, landed, share, age, size, angle, quirk, color })
    }

    /// When it lands, and at what height: on the burst's own surface, or past its edge on the ground.
    #[inline(always)]
    fn landing(&self, flight: &Flight, canvas: &Canvas) -> (f32, f32) {
        let (own, ground) = (flight.falls_to(self.surface.y), canvas.arena.ground);
        if self.surface.y >= ground || self.surface.spans(flight.position(own).x) {
            (own, self.surface.y)
        } else {
            (flight.falls_to(ground), ground)
        }
    }

    #[inline(always)]
    fn color(&self, share: f32, pick: f32) -> Rgba {
        let (emitter, colors) = (self.emitter, &self.play.colors);
        let paints = &emitter.colors;
        let color = if emitter.motley {
            paints[((pick * paints.len() as f32) as usize).min(paints.len() - 1)].of(colors)
        } else {
            let (before, after, between) = around(paints.len(), share);
            paints[before].of(colors).mix(paints[after].of(colors), between)
        };
        color.brightened(emitter.bright).faded(emitter.opacity.at(share))
    }

    /// `along` and `across` are the whole length and height.
    #[inline(always)]
    fn sprite(&self, shape: ShapeId, at: Vec2, along: Vec2, across: Vec2, tint: Rgba) -> Sprite {
        let transform = Affine2::from_cols(along / SHAPE_LENGTH, across / SHAPE_LENGTH, at);
        Sprite { tint, glow: self.glow, ..Sprite::new(shape, transform) }
    }

    #[inline(always)]
    fn stamp(&self, particle: &Particle, shape: ShapeId, canvas: &mut Canvas) {
        let emitter = self.emitter;
        let mut height = particle.size * emitter.aspect * emitter.thin.at(particle.share);
        let mut tint = particle.color;
        let lying = particle.landed && emitter.landing == Landing::Settles;
        if emitter.tumble != 0.0 && !lying {
            let facing =
                (TAU * (emitter.tumble * (0.6 + particle.quirk) * particle.flown + particle.quirk)).cos();
            height *= facing.abs().max(0.15);
            tint = tint.brightened(0.85 + 0.25 * facing);
        }
        let way = unit(particle.angle);
        let (mut along, mut across) = (self.placed(way) * particle.size, self.placed(way.perp()) * height);
        if lying {
            (along.y, across.y, tint) = (along.y * LYING, across.y * LYING, tint.brightened(0.8));
        }
        if canvas.takes(emitter.in_front, particle.at, (along.abs() + across.abs()) / 2.0) {
            let eaten = 1.0 - emitter.whole.at(particle.share);
            canvas.list.sprite(Sprite { eaten, ..self.sprite(shape, particle.at, along, across, tint) });
        }
    }

    #[inline(always)]
    fn streak(&self, particle: &Particle, shape: ShapeId, ticks: f32, canvas: &mut Canvas) {
        let velocity = particle.flight.velocity_at(particle.flown);
        let speed = velocity.length().max(0.001);
        let way = velocity / speed;
        // It never reaches back past where it began.
        let smear = speed * (ticks * TICK).min(particle.flown);
        let along = way * (particle.size + smear);
        let across =
            way.perp() * (particle.size * self.emitter.aspect * self.emitter.thin.at(particle.share));
        let middle = particle.at - way * (smear / 2.0);
        if canvas.takes(self.emitter.in_front, middle, (along.abs() + across.abs()) / 2.0) {
            canvas.list.sprite(self.sprite(shape, middle, along, across, particle.color));
        }
    }

    fn stain(&self, particle: &Particle, shape: ShapeId, spread: f32, lasts: f32, canvas: &mut Canvas) {
        let age = particle.age - particle.flown / TICK;
        let opacity = ((1.0 - age / lasts.max(1.0)) * 2.5).min(1.0);
        let length = particle.size * spread * (0.45 + 0.55 * age / (age + 3.0));
        // Its drips run on down the planks for a while.
        let depth = particle.size * spread * (0.4 + 0.6 * particle.quirk) * (0.4 + 0.6 * age / (age + 40.0));
        if opacity > 0.0 && canvas.takes(false, particle.at, Vec2::splat(length.abs())) {
            let along = vec2(if particle.quirk < 0.5 { -length } else { length }, 0.0);
            let tint = particle.color.brightened(0.8).faded(opacity);
            canvas.list.sprite(self.sprite(shape, particle.at, along, vec2(0.0, depth), tint));
        }
    }

    fn trail(&self, particle: &Particle, ticks: f32, canvas: &mut Canvas) {
        let seconds = (ticks * TICK).min(particle.flown);
        let rungs = (ticks as usize / 2).clamp(4, 40);
        let width = particle.size * self.emitter.thin.at(particle.share);
        self.ribbon(rungs, canvas, |back| RibbonPoint::Along {
            at: particle.flight.position(particle.flown - seconds * back),
            width: width * (back * 5.0 + 0.3).min(1.0) * (1.0 - 0.85 * back),
            color: particle.color.faded(1.0 - back * back),
        });
    }

    fn ring(&self, particle: &Particle, width: f32, canvas: &mut Canvas) {
        let way = unit(particle.angle);
        let along = self.placed(way) * (particle.size / 2.0);
        let across = self.placed(way.perp()) * (particle.size * self.emitter.aspect / 2.0);
        let width = width * self.emitter.thin.at(particle.share);
        let rungs = (particle.size.sqrt() as usize * 3).clamp(16, 64);
        self.ribbon(rungs, canvas, |round| {
            let point = unit(TAU * round);
            // A brush presses harder on one side.
            let pressure = 0.7 + 0.3 * (TAU * (round + particle.quirk)).sin();
            let at = particle.at + along * point.x + across * point.y;
            RibbonPoint::Along { at, width: width * pressure, color: particle.color }
        });
    }

    fn slash(&self, particle: &Particle, width: f32, bow: f32, canvas: &mut Canvas) {
        let way = unit(particle.angle);
        let (along, across) = (self.placed(way) * particle.size, self.placed(way.perp()) * particle.size);
        let width = width * self.emitter.thin.at(particle.share);
        // The head crosses in the first two ticks, and the tail follows it out towards the end.
        let (tail, head) = (0.6 * particle.share.powi(3), (0.5 + particle.age / 4.0).min(1.0));
        self.ribbon(14, canvas, |drawn| {
            let x = tail + (head - tail) * drawn - 0.5;
            RibbonPoint::Along {
                at: particle.at + along * x + across * (bow * 4.0 * x * x),
                width: width * (PI * drawn.powf(1.3)).sin().max(0.0).powi(2),
                color: particle.color,
            }
        });
    }

    /// Draws `rung` from 0 to 1.
    #[inline(always)]
    fn ribbon(&self, rungs: usize, canvas: &mut Canvas, rung: impl Fn(f32) -> RibbonPoint) {
        let style = RibbonStyle { glow: self.glow, soft: false };
        canvas.ribbon(
            self.emitter.in_front,
            style,
            (0..=rungs).map(|index| rung(index as f32 / rungs as f32)),
        );
    }
}
