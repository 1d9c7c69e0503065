//! What is on the mechanic's button, and on the arts'.

pub use combat::Lean;
use paperwick_api::color::Rgba;
use paperwick_api::event::Art;
use paperwick_api::id::{MoveId, ShapeId};
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_api::{SLOTS, combat};
use paperwick_base::loader::Checker;
use serde::Deserialize;
use strum::VariantArray;

use super::{Expression, Hints, check_own};
use crate::Rulebook;

/// A fighter's cooldowns go by slot: the arts' buttons, the mechanic's, and then those that are pressed `with` a lean.
pub const MECHANIC_SLOT: usize = Art::VARIANTS.len();

/// The abilities that all of the five have. The game's own arts are templates, which add themselves.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Arts {
    pub abilities: Vec<Ability>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    /// `mechanic`, or an art's. A fighter's own takes the place of the art that is there.
    pub button: Action,
    /// It is pressed with this held, and leaves the plain button as it was.
    #[serde(default)]
    pub with: Option<Lean>,
    /// Without this, it goes by its stance's.
    #[serde(default)]
    pub title: String,
    /// A few words, for the HUD.
    #[serde(default)]
    pub hint: String,
    pub perform: MoveId,
    /// That move must have this tag, or `charge`.
    #[serde(default)]
    pub expects: Option<String>,
    pub cooldown: Ticks,
    /// Its rules begin the cooldown and announce it. Otherwise the press does both.
    #[serde(default)]
    pub by_rules: bool,
    /// The Flow that it spends.
    #[serde(default)]
    pub costs: f32,
    /// The Flow that it needs, if that is not what it costs.
    #[serde(default)]
    pub needs_flow: Option<f32>,
    /// A condition on `self`.
    #[serde(default)]
    pub needs: Option<Expression>,
    /// Its lantern's, on an art's button.
    #[serde(default)]
    pub emblem: Option<ShapeId>,
    /// The same.
    #[serde(default)]
    pub color: Option<Rgba>,
    /// A mechanic's bar on the HUD, from 0 to 1, in place of its cooldown.
    #[serde(default)]
    pub gauge: Option<Expression>,
    /// While this holds, the bar and the fighter light up. Without it, they do during its move.
    #[serde(default)]
    pub lit: Option<Expression>,
    /// Its title and its hint meanwhile.
    #[serde(default)]
    pub lit_captions: Option<(String, String)>,
    #[serde(default)]
    pub ai: Hints,
    #[serde(skip)]
    pub slot: usize,
    /// It is from `arts.ron`, and not the fighter's own.
    #[serde(skip)]
    pub is_shared: bool,
}

impl Arts {
    /// What is on an art's button for a fighter that has nothing of its own there.
    pub fn on(&self, art: Art) -> Option<&Ability> {
        self.abilities.iter().find(|ability| ability.keys() == (art.action(), None))
    }

    /// All that a fighter with these of its own can use: the shared ones by slot, and then those.
    pub(crate) fn beside(&self, own: &[Ability]) -> Vec<Ability> {
        let shared = self.abilities.iter().filter(|art| own.iter().all(|it| it.keys() != art.keys()));
        let mut all = Vec::from_iter(
            shared.map(|art| Ability { is_shared: true, ..art.clone() }).chain(own.iter().cloned()),
        );
        let mut spare = MECHANIC_SLOT + 1..;
        for ability in &mut all {
            let plain = Art::on(ability.button).map_or(MECHANIC_SLOT, |art| art as usize);
            ability.slot = ability.with.and_then(|_| spare.next()).unwrap_or(plain);
        }
        all.sort_by_key(|ability| if ability.is_shared { ability.slot } else { usize::MAX });
        all
    }
}

impl Ability {
    pub fn keys(&self) -> (Action, Option<Lean>) {
        (self.button, self.with)
    }

    /// The art that it counts as in events, records and lessons.
    pub fn art(&self) -> Option<Art> {
        Art::on(self.button).filter(|_| self.is_shared && self.with.is_none())
    }

    pub fn flow_needed(&self) -> f32 {
        self.needs_flow.unwrap_or(self.costs)
    }

    pub(crate) fn check_all(abilities: &[Self], content: &Rulebook, checker: &mut Checker) {
        checker.once_each("abilities", abilities.iter().map(Self::keys), "button");
        let fit = |own| content.arts.beside(own).iter().all(|ability| ability.slot < SLOTS);
        // If the arts alone are too many, that is said once, of them.
        let fits = fit(abilities) || !fit(&[]) && !std::ptr::eq(abilities, &*content.arts.abilities);
        let most = SLOTS - MECHANIC_SLOT - 1;
        checker.require(
            fits,
            "abilities",
            format_args!("a fighter has at most {most} abilities that have a `with`"),
        );
        for (index, ability) in abilities.iter().enumerate() {
            ability.check(&format!("abilities.{index}"), content, checker);
        }
    }

    fn check(&self, field: &str, content: &Rulebook, checker: &mut Checker) {
        if self.button != Action::Mechanic && Art::on(self.button).is_none() {
            checker.report_at(field, "an ability takes the button of the mechanic, or of an art");
        }
        if self.costs < 0.0 {
            checker.report_at(&format!("{field}.costs"), "a cost cannot be negative");
        }
        let action = &content.moves[self.perform];
        let has = |tag: &String| action.tags.contains(tag) || tag == "charge" && action.charge.is_some();
        if let Some(tag) = self.expects.as_ref().filter(|tag| !has(tag)) {
            checker.report_at(&format!("{field}.perform"), format!("this move needs `{tag}`"));
        }
        for (inner, expression) in [("needs", &self.needs), ("gauge", &self.gauge), ("lit", &self.lit)] {
            check_own(&format!("{field}.{inner}"), expression.as_ref(), checker);
        }
        self.ai.check(&format!("{field}.ai"), checker);
    }
}
