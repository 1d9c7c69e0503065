//! The five arts. `arts.ron` says what each value means.

use paperwick_api::Vec2;
use paperwick_api::event::Art;
use paperwick_api::id::MoveId;
use paperwick_api::time::{Millis, Ticks};
use paperwick_base::loader::Checker;
use serde::Deserialize;
use strum::VariantArray;

use super::{Blow, MoveEffect};
use crate::Rulebook;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arts {
    pub kitestring: Kitestring,
    pub powder_moth: PowderMoth,
    pub indigo_tide: IndigoTide,
    pub crease: Crease,
    pub shadowplay: Shadowplay,
}

/// What every art has.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Casting {
    pub title: String,
    pub perform: MoveId,
    pub cooldown: Millis,
    #[serde(default)]
    pub needs_flow: f32,
    #[serde(default)]
    pub spends_flow: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kitestring {
    pub casting: Casting,
    pub speed: f32,
    pub blow: Blow,
    pub later_damage: Vec<f32>,
    pub bind: Millis,
    pub trail: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PowderMoth {
    pub casting: Casting,
    pub from: Vec2,
    pub speed: f32,
    pub flutter: f32,
    pub flutter_rate: f32,
    pub fuse: Millis,
    pub size: f32,
    pub radius: f32,
    pub falloff: f32,
    pub blow: Blow,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IndigoTide {
    pub casting: Casting,
    pub life: Millis,
    pub speed: f32,
    pub width: f32,
    pub height: f32,
    pub first_share: f32,
    pub growth: f32,
    pub blow: Blow,
    pub hits: u8,
    pub apart: Millis,
    pub soak_damage: f32,
    pub soak_every: Millis,
    pub soak_lasts: Millis,
}

impl IndigoTide {
    /// The wave's height at an age in ticks.
    pub fn height_at(&self, age: f32) -> f32 {
        self.height * (self.first_share + self.growth * age / self.life.ticks().0 as f32)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crease {
    pub casting: Casting,
    pub fold: Ticks,
    pub unfold: Ticks,
    pub blow: Blow,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shadowplay {
    pub casting: Casting,
    pub lasts: Millis,
}

impl Arts {
    pub fn casting(&self, art: Art) -> &Casting {
        match art {
            Art::Kitestring => &self.kitestring.casting,
            Art::PowderMoth => &self.powder_moth.casting,
            Art::IndigoTide => &self.indigo_tide.casting,
            Art::Crease => &self.crease.casting,
            Art::Shadowplay => &self.shadowplay.casting,
        }
    }

    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        for &art in Art::VARIANTS {
            let (name, deed): (&str, _) = (art.into(), content.moves[self.casting(art).perform].deed);
            let cause = format_args!("this move needs `deed: Cast({name})`");
            checker.require(deed == Some(MoveEffect::Cast(art)), &format!("{name}.perform"), cause);
        }
        let (kite, moth, tide) = (&self.kitestring, &self.powder_moth, &self.indigo_tide);
        checker.positive("kitestring.speed", kite.speed);
        checker.not_negative("kitestring.damage", kite.blow.damage);
        let all_hurt = kite.later_damage.iter().all(|&damage| damage >= 0.0);
        checker.require(all_hurt, "kitestring.later_damage", "damage cannot be negative");
        checker.positive("powder_moth.radius", moth.radius);
        checker.positive("powder_moth.falloff", moth.falloff);
        checker.not_negative("powder_moth.damage", moth.blow.damage);
        checker.positive("indigo_tide.life", tide.life.0 as f32);
        checker.positive("indigo_tide.width", tide.width);
        checker.not_negative("indigo_tide.damage", tide.blow.damage);
        checker.not_negative("indigo_tide.soak_damage", tide.soak_damage);
        checker.positive("indigo_tide.soak_every", tide.soak_every.0 as f32);
        checker.positive("crease.fold", self.crease.fold.0 as f32);
        checker.not_negative("crease.damage", self.crease.blow.damage);
    }
}
