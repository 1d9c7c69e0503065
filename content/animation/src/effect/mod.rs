//! The pictures of cues, arts and ranks.
//!
//! No particle is ever stored. Each is worked out from its burst's seed and age when it is drawn.

mod canvas;
mod emitter;
mod flight;
mod forms;
mod particle;
mod prop;
mod staging;
mod value;

use std::collections::BTreeMap;

pub use canvas::{Canvas, InFront, Play, Region};
pub use emitter::{Anchor, Emitter, Form, Landing};
use paperwick_api::color::Rgba;
use paperwick_api::id::CueId;
use paperwick_api::time::Ticks;
use paperwick_api::{Name, Vec2};
use paperwick_base::loader::{Checker, Loader};
use paperwick_base::table::Table;
pub use prop::{Part, Pose, Prop};
use serde::Deserialize;
pub use staging::*;
pub use value::{Colors, Curve, Paint, Span};

pub const STOCK: &str = "show/stock.ron";
pub const STAGING: &str = "show/staging.ron";
pub const RANKS: &str = "show/ranks.ron";
pub const PROPS: &str = "show/props.ron";

/// A light that reaches further than this is a flash, and must answer to the flash limit.
const WIDEST_SMALL_LIGHT: f32 = 280.0;

#[derive(Clone, Debug)]
pub struct Effects {
    pub of_cues: Table<CueId, Effect>,
    /// Emitters that several effects share, by name.
    pub stock: BTreeMap<String, Vec<Emitter>>,
    pub staging: Staging,
    pub ranks: RankSigns,
    pub props: Props,
}

/// All that is seen of one cue. A killing blow shows its finisher's effect in place of its own.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Effect {
    pub place: Place,
    /// From that place.
    pub at: Vec2,
    /// Names in the stock, drawn under its own emitters.
    pub with: Vec<String>,
    pub emitters: Vec<Emitter>,
    pub light: Option<Glimmer>,
    pub flash: Option<Flash>,
    /// A quick zoom in and out, as a share of the picture.
    pub punch: f32,
    pub lean: Option<Lean>,
    /// Shed at its subject's feet, alive or dead, for this long.
    pub wake: Option<(Ticks, Wake)>,
    /// `with`, looked up.
    #[serde(skip)]
    stock: Vec<Emitter>,
    #[serde(skip)]
    length: Ticks,
}

/// Where an effect plays. All but the first are on a body that was just finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Place {
    /// Where a blow met, or the feet of whoever did it.
    #[default]
    Cue,
    Feet,
    Neck,
    /// On the blade's path, and aimed along it.
    Cut,
}

/// A light that dies away.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Glimmer {
    pub color: Paint,
    /// At most 280, unless it is in a `flash`.
    pub radius: f32,
    pub strength: f32,
    pub lasts: Ticks,
}

/// The large, bright part of an effect, which is left out when the flash limit says so.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Flash {
    /// Added to the whole picture. Alpha is the strength.
    pub color: Rgba,
    /// Closes in from the picture's edges.
    pub rim: Rgba,
    /// How far red and blue part at the corners.
    pub fringe: f32,
    /// Of those three.
    pub lasts: Ticks,
    pub light: Option<Glimmer>,
    pub emitters: Vec<Emitter>,
    /// How long it will wait for the limit to let it through. Then it is left out with the effect's `punch`,
    /// and the rest of the effect still plays.
    pub waits: Ticks,
}

/// The camera closes in on something.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lean {
    pub zoom: f32,
    pub lasts: Ticks,
}

/// What a moving thing sheds.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wake {
    pub every: Ticks,
    pub emitters: Vec<Emitter>,
}

/// What is left at `age` of something that dies away over `lasts`: fast at first, then slowly.
pub fn dying(age: f32, lasts: Ticks) -> f32 {
    let left = (1.0 - age / lasts.0.max(1) as f32).max(0.0);
    left * left
}

impl Effects {
    /// Gives each effect the emitters that it names in the stock.
    pub fn assembled(mut self) -> Self {
        for cue in self.of_cues.iter().map(|(cue, _)| cue).collect::<Vec<_>>() {
            self.of_cues[cue].assemble(&self.stock);
        }
        self
    }

    pub fn check(&self, cues: &[CueId], projectiles: &[Name], loader: &mut Loader) {
        for entry in self.of_cues.entries().iter().filter(|entry| !cues.contains(&entry.id)) {
            let cause = format!("there is no cue named \"{}\", so this effect would never play", entry.name);
            loader.report(&entry.file, &[&entry.name], cause);
        }
        loader.check_each(&self.of_cues, |effect, checker| effect.check(self, checker));
        for (name, emitters) in &self.stock {
            Emitter::check_all(emitters, name, &mut loader.checker(STOCK));
        }
        self.staging.check(&mut loader.checker(STAGING));
        self.ranks.check(&mut loader.checker(RANKS));
        self.props.check(projectiles, &mut loader.checker(PROPS));
    }
}

impl Effect {
    /// Until nothing is left of it.
    pub fn length(&self) -> Ticks {
        self.length
    }

    /// `flash_age` is the age of its flash, if that has been let through and has begun.
    pub fn draw(&self, play: &Play, flash_age: Option<f32>, canvas: &mut Canvas) {
        if let (Some(flash), Some(age)) = (&self.flash, flash_age) {
            let play = &Play { age, ..play.reseeded(1) };
            canvas.emit(&flash.emitters, play);
            canvas.glimmer(flash.light.as_ref(), play);
        }
        canvas.emit(&self.stock, &play.reseeded(2));
        canvas.emit(&self.emitters, play);
        canvas.glimmer(self.light.as_ref(), play);
    }

    fn assemble(&mut self, stock: &BTreeMap<String, Vec<Emitter>>) {
        self.stock = self.with.iter().filter_map(|name| stock.get(name)).flatten().cloned().collect();
        let flash = self.flash.iter();
        let emitters = self.stock.iter().chain(&self.emitters).chain(flash.clone().flat_map(|f| &f.emitters));
        let lights = self.light.iter().chain(flash.clone().flat_map(|flash| &flash.light));
        self.length = (emitters.map(Emitter::length))
            .chain(lights.map(|light| light.lasts))
            .chain(flash.map(|flash| flash.lasts))
            .chain(self.lean.map(|lean| lean.lasts))
            .chain(self.wake.as_ref().map(|(lasts, _)| *lasts))
            .max()
            .unwrap_or_default()
            + self.flash.as_ref().map_or(Ticks::ZERO, |flash| flash.waits);
    }

    fn check(&self, effects: &Effects, checker: &mut Checker) {
        for name in &self.with {
            let cause = format_args!("there is nothing named \"{name}\" in {STOCK}");
            checker.require(effects.stock.contains_key(name), &format!("with.{name}"), cause);
        }
        Emitter::check_all(&self.emitters, "emitters", checker);
        checker.within("punch", self.punch, 0.0, 0.2);
        if let Some(light) = &self.light {
            light.check("light", checker);
            let cause = format_args!("a light wider than {WIDEST_SMALL_LIGHT} belongs in `flash`");
            checker.require(light.radius <= WIDEST_SMALL_LIGHT, "light.radius", cause);
        }
        if let Some(flash) = &self.flash {
            checker.within("flash.waits", flash.waits.0 as f32, 0.0, 60.0);
            checker.within("flash.fringe", flash.fringe, 0.0, 20.0);
            Emitter::check_all(&flash.emitters, "flash.emitters", checker);
            flash.light.inspect(|light| light.check("flash.light", checker));
        }
        self.lean.inspect(|lean| checker.within("lean.zoom", lean.zoom, 1.0, 2.0));
        self.wake.as_ref().inspect(|(_, wake)| wake.check("wake", checker));
    }
}

impl Glimmer {
    fn check(&self, field: &str, checker: &mut Checker) {
        checker.positive(&format!("{field}.radius"), self.radius);
        checker.within(&format!("{field}.strength"), self.strength, 0.0, 4.0);
    }
}

impl Wake {
    /// Until nothing is left of one shedding.
    pub fn length(&self) -> Ticks {
        self.emitters.iter().map(Emitter::length).max().unwrap_or_default()
    }

    pub fn is_due(&self, clock: Ticks) -> bool {
        clock.0.is_multiple_of(self.every.0)
    }

    fn check(&self, field: &str, checker: &mut Checker) {
        checker.positive(&format!("{field}.every"), self.every.0 as f32);
        Emitter::check_all(&self.emitters, &format!("{field}.emitters"), checker);
    }
}
