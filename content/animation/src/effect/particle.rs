//! Works out each particle of an emitter from its seed and age.

use arrayvec::ArrayVec;
use paperwick_api::color::Rgba;
use paperwick_api::time::TICK;
use paperwick_api::{Vec2, vec2};
use paperwick_base::arena::Surface;

use super::flight::Flight;
use super::value::around;
use super::{Anchor, Canvas, Emitter, Form, Landing, Play};
use crate::quick::{turns, unit};

/// A blow that lands this far under a platform's top still counts as on it.
const SURFACE_SLACK: f32 = 4.0;

/// One particle's own numbers, the same on every frame.
#[derive(Clone, Copy)]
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

/// One emitter of one burst.
pub(super) struct Spray<'a> {
    pub emitter: &'a Emitter,
    play: &'a Play,
    seed: u64,
    origin: Vec2,
    /// Where the emitter's own right and down point in the arena.
    forward: Vec2,
    down: Vec2,
    surface: Surface,
    pub glow: f32,
    /// Multiplies each particle's colour, and then is added to it.
    gain: Rgba,
    shadow: Rgba,
}

/// What a particle was born with.
struct Launch {
    dice: Dice,
    flight: Flight,
    /// These two are ticks.
    age: f32,
    life: f32,
    /// Its share of the way through the emitter's headings, and that heading in turns.
    turn: f32,
    heading: f32,
    quirk: f32,
    /// In how many seconds it lands, and at what height.
    landing: (f32, f32),
}

/// One particle, now.
pub(super) struct Particle {
    pub flight: Flight,
    /// Seconds along `flight`.
    pub flown: f32,
    pub at: Vec2,
    pub landed: bool,
    /// How far it is through its life.
    pub share: f32,
    /// In ticks.
    pub age: f32,
    pub size: f32,
    /// In turns, in the emitter's own frame.
    pub angle: f32,
    /// From 0 to 1, for whatever else should differ between particles.
    pub quirk: f32,
    pub color: Rgba,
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
        let (cut_out, shadow) = canvas.cut_out;
        let opacity = canvas.dimmed.filter(|_| emitter.glow > 0.0).unwrap_or(1.0);
        Self {
            emitter,
            play,
            seed,
            origin,
            forward,
            down,
            surface,
            glow: emitter.glow * (1.0 - cut_out),
            gain: Rgba::WHITE
                .brightened(emitter.bright * (1.0 - cut_out))
                .faded(opacity * (1.0 - cut_out + cut_out * shadow.a)),
            shadow: shadow.brightened(cut_out).faded(0.0),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        match self.emitter.form {
            Form::Stamp(shape) => self.each(canvas, |one, canvas| self.stamp(one, shape, canvas)),
            Form::Streak(shape, ticks) => {
                self.each(canvas, |one, canvas| self.streak(one, shape, ticks, canvas))
            }
            Form::Trail(ticks) => self.each(canvas, |one, canvas| self.trail(one, ticks, canvas)),
            Form::Ring(width) => self.each(canvas, |one, canvas| self.ring(one, width, canvas)),
            Form::Slash(width, bow) => self.each(canvas, |one, canvas| self.slash(one, width, bow, canvas)),
        }
    }

    /// Each form has a loop of its own, which works out only what that form uses.
    #[inline(never)]
    fn each(&self, canvas: &mut Canvas, draw: impl Fn(&Particle, &mut Canvas)) {
        let emitter = self.emitter;
        let density = if emitter.even { 1.0 } else { canvas.density };
        let mut launches = (0..(emitter.count as f32 * density + 0.999) as u32).peekable();
        // Launching several before drawing any lets the processor overlap their long chains of arithmetic.
        let mut batch = ArrayVec::<Launch, 32>::new();
        while launches.peek().is_some() {
            for index in launches.by_ref().take(batch.capacity()) {
                if let Some(launch) = self.launch(index, canvas) {
                    batch.push(launch);
                }
            }
            for launch in &batch {
                let Some(particle) = self.particle(launch, canvas) else { continue };
                match emitter.landing {
                    Landing::Stains(shape, spread, lasts) if particle.landed => {
                        self.stain(&particle, shape, spread, lasts.0 as f32, canvas);
                    }
                    _ => draw(&particle, canvas),
                }
            }
            batch.clear();
        }
    }

    #[inline(always)]
    pub fn placed(&self, own: Vec2) -> Vec2 {
        self.forward * own.x + self.down * own.y
    }

    /// `None` before it is born and after its life.
    #[inline(always)]
    fn launch(&self, index: u32, canvas: &Canvas) -> Option<Launch> {
        let emitter = self.emitter;
        let mut dice = Dice::new(self.seed, index);
        let (age, life) = (self.play.age - emitter.delay.at(dice.roll()), emitter.life.at(dice.roll()));
        if age < 0.0 || age >= life && !matches!(emitter.landing, Landing::Stains(..)) {
            return None;
        }

        let turn = dice.roll();
        let turn = if emitter.even { (index as f32 + 0.5) / emitter.count as f32 } else { turn };
        let heading = turns(emitter.heading.at(turn));
        let way = self.placed(unit(heading));
        let scattered = self.placed(emitter.scatter * vec2(dice.either_way(), dice.either_way()));
        let quirk = dice.roll();
        let flight = Flight {
            from: self.origin + scattered + way * emitter.out.at(dice.roll()),
            velocity: way * emitter.speed.at(dice.roll()),
            drag: emitter.drag,
            gravity: emitter.gravity,
            sway: emitter.sway.0,
            sway_rate: emitter.sway.1 * (0.7 + 0.6 * quirk),
            sway_phase: dice.roll(),
        };
        let landing =
            if emitter.landing == Landing::Passes { (0.0, 0.0) } else { self.landing(&flight, canvas) };
        Some(Launch { dice, flight, age, life, turn, heading, quirk, landing })
    }

    /// `None` once it has gone.
    #[inline(always)]
    fn particle(&self, launch: &Launch, canvas: &Canvas) -> Option<Particle> {
        let Launch { mut dice, mut flight, age, life, turn, heading, quirk, landing: (landing, floor) } =
            *launch;
        let (emitter, stains) = (self.emitter, matches!(self.emitter.landing, Landing::Stains(..)));
        let (mut flown, mut landed) = (age * TICK, false);
        if emitter.landing != Landing::Passes {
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
            at = at.max(vec2(0.0, f32::MIN)).min(vec2(canvas.arena.width, f32::MAX));
        }

        let share = (if stains { flown * (1.0 / TICK) } else { age } / life).min(1.0);
        let size = emitter.size.at(dice.roll()) * emitter.grow.at(share);
        let angle = turns(emitter.angle.at(dice.roll()) + emitter.spin.at(dice.roll()) * flown)
            + if emitter.radial { heading } else { 0.0 };
        let color = self.color(share, if emitter.even { turn } else { dice.roll() });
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
        let color = if emitter.motley || paints.len() == 1 {
            paints[((pick * paints.len() as i32 as f32) as i32 as usize).min(paints.len() - 1)].of(colors)
        } else {
            let ([before, after], between) = around(paints, share);
            before.of(colors).mix(after.of(colors), between)
        };
        let (gain, shadow) = (self.gain.faded(emitter.opacity.at(share)), self.shadow);
        Rgba::new(
            color.r * gain.r + shadow.r,
            color.g * gain.g + shadow.g,
            color.b * gain.b + shadow.b,
            color.a * gain.a + shadow.a,
        )
    }
}
