//! The files in `show/`, each of which says what its values mean.

use std::collections::BTreeMap;

use paperwick_api::color::Rgba;
use paperwick_api::draw::FLASHES_PER_SECOND;
use paperwick_api::id::ProjectileId;
use paperwick_api::time::{TICKS_PER_SECOND, Ticks};
use paperwick_api::{Name, Vec2};
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{Colors, Prop, Wake};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Staging {
    /// The share of particles that are drawn at low, medium and high quality.
    pub density: [f32; 3],
    /// The least time from one large flash to the next. It cannot be below 21.
    pub flash_gap: Ticks,
    pub dimmed: f32,
    /// Kept clear beside and above an enemy that is winding up. Whatever would be drawn over it, except a
    /// shot, goes behind the fighters, and a damage number there fades to a fifth.
    pub clearing: Vec2,
    /// The share that is drawn of what no person had a part in, in a fight with more than two of the five.
    #[serde(default = "usual_quiet")]
    pub quiet: f32,
    pub colors: Colors,
    pub cut_out: Rgba,
    pub camera: CameraWork,
    pub numbers: Numbers,
    pub markers: Markers,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraWork {
    pub punch_lasts: Ticks,
    pub finisher_zoom: f32,
    pub lean_in: f32,
    pub lean_out: f32,
    pub lean_rim: Rgba,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Numbers {
    pub lasts: Ticks,
    pub merge_within: Ticks,
    pub rise: f32,
    pub room: Vec2,
    pub size: (f32, f32),
    pub large_from: f32,
    pub small: Rgba,
    pub large: Rgba,
    pub hurt: Rgba,
    pub outline: Rgba,
}

/// They turn large and jagged for an attack.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Markers {
    pub inset: Vec2,
    pub gap: f32,
    pub most: usize,
    pub waiting: Prop,
    pub attacking: Prop,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RankSigns {
    pub ease: f32,
    pub above_head: f32,
    pub flame: Prop,
    pub flame_scale: (f32, f32),
    /// By rank. A rank also shows the signs of those below it.
    pub signs: [Sign; 6],
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Sign {
    pub prop: Prop,
    pub fringe: f32,
    /// Bands of colour along the picture's edges, from the outside in.
    pub prism: Vec<Rgba>,
    pub prism_depth: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Props {
    pub sent: Colors,
    pub returned: Colors,
    /// Every projectile needs one.
    pub projectiles: BTreeMap<ProjectileId, Prop>,
    pub kitestring: Kite,
    pub powder_moth: Prop,
    pub indigo_tide: Prop,
    /// For any other hazard that names a `prop`.
    #[serde(default)]
    pub hazards: BTreeMap<Name, Prop>,
    pub shadowplay: Wake,
    pub soaked: Wake,
    /// Over a snared fighter, from its feet.
    #[serde(default)]
    pub snare: Prop,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kite {
    pub kite: Prop,
    pub ahead: Vec2,
    pub string: Rgba,
    pub tails: Vec<Rgba>,
    pub tail_length: f32,
}

fn usual_quiet() -> f32 {
    0.4
}

impl Staging {
    pub(super) fn check(&self, checker: &mut Checker) {
        self.density.iter().for_each(|&share| checker.within("density", share, 0.01, 1.0));
        let least = TICKS_PER_SECOND / FLASHES_PER_SECOND + 1;
        let cause = format_args!("flashes must be at least {least} ticks apart, to keep to three a second");
        checker.require(self.flash_gap.0 >= least, "flash_gap", cause);
        checker.within("quiet", self.quiet, 0.05, 1.0);
        checker.within("dimmed", self.dimmed, 0.0, 1.0);
        checker.not_negative("clearing", self.clearing.min_element());
        checker.positive("camera.punch_lasts", self.camera.punch_lasts.0 as f32);
        checker.within("camera.finisher_zoom", self.camera.finisher_zoom, 1.0, 2.0);
        checker.within("camera.lean_in", self.camera.lean_in, 0.001, 1.0);
        checker.within("camera.lean_out", self.camera.lean_out, 0.001, 1.0);
        checker.within("numbers.lasts", self.numbers.lasts.0 as f32, 1.0, 600.0);
        checker.positive("numbers.room", self.numbers.room.min_element());
        checker.within("numbers.size", self.numbers.size.0, 1.0, 200.0);
        checker.within("numbers.size", self.numbers.size.1, 1.0, 200.0);
        checker.positive("numbers.large_from", self.numbers.large_from);
        checker.within("markers.inset", self.markers.inset.min_element(), 0.0, 300.0);
        checker.within("markers.inset", self.markers.inset.max_element(), 0.0, 300.0);
        checker.positive("markers.gap", self.markers.gap);
        self.markers.waiting.check("markers.waiting", checker);
        self.markers.attacking.check("markers.attacking", checker);
    }
}

impl RankSigns {
    pub(super) fn check(&self, checker: &mut Checker) {
        // A sign that came and went any faster could flash.
        checker.within("ease", self.ease, 0.001, 0.1);
        self.flame.check("flame", checker);
        for (index, sign) in self.signs.iter().enumerate() {
            let field = format!("signs{}", ".prop".repeat(index + 1));
            sign.prop.check(&field, checker);
            let cause = "fringe must be from 0 to 20";
            checker.require((0.0..=20.0).contains(&sign.fringe), &format!("{field}.fringe"), cause);
        }
    }
}

impl Props {
    pub fn of_hazard(&self, name: &str) -> Option<&Prop> {
        match name {
            "powder_moth" => Some(&self.powder_moth),
            "indigo_tide" => Some(&self.indigo_tide),
            _ => self.hazards.get(name),
        }
    }

    pub(super) fn check(&self, projectiles: &[Name], checker: &mut Checker) {
        for name in projectiles {
            match self.projectiles.get(&ProjectileId::named(name)) {
                Some(prop) => prop.check(&format!("projectiles.{name}"), checker),
                None => checker.require(
                    false,
                    "projectiles",
                    format_args!("the projectile \"{name}\" needs a picture here, or it cannot be seen"),
                ),
            }
        }
        self.kitestring.kite.check("kitestring.kite", checker);
        self.powder_moth.check("powder_moth", checker);
        self.indigo_tide.check("indigo_tide", checker);
        self.hazards.iter().for_each(|(name, prop)| prop.check(&format!("hazards.{name}"), checker));
        self.snare.check("snare", checker);
        self.shadowplay.check("shadowplay", checker);
        self.soaked.check("soaked", checker);
    }
}
