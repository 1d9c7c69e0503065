//! The finishers: when each fits, and how the body goes. `finishers.ron` says what each value means.

use paperwick_api::Name;
use paperwick_api::color::Rgba;
use paperwick_api::combat::BareName;
use paperwick_api::id::{CueId, FinisherId, MoveId};
use paperwick_api::time::Ticks;
use paperwick_base::loader::{Checker, Entries};
use serde::Deserialize;

use super::{Expression, Fact, MOST_PIECES, PieceRule, Stain, Style, Who, one};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finishers {
    pub memory: usize,
    pub repeat_weight: f32,
    pub wall_reach: f32,
    pub reach: f32,
    pub boss_share: f32,
    pub heal: f32,
    pub surface_slack: f32,
    pub remains: RemainsRules,
    /// By name, as many as you like.
    kinds: Entries<BareName, Ending>,
    /// The one for a kill that none fits. If there is none of this name, the first.
    #[serde(default = "halved")]
    otherwise: Name,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemainsRules {
    pub gravity: f32,
    pub bounce: f32,
    pub friction: f32,
    pub topple: f32,
    pub spread: f32,
    pub dims: Ticks,
    pub lasts: Ticks,
    pub fades: Ticks,
    pub lit: f32,
    pub pin: Rgba,
    pub whole: PieceRule,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub title: String,
    pub when: Vec<Occasion>,
    /// The fighter's own move, against a foe whose posture is broken.
    #[serde(default)]
    pub perform: Option<MoveId>,
    pub cue: CueId,
    pub pieces: Vec<PieceRule>,
    #[serde(default)]
    pub stain: Option<Stain>,
}

/// A kind of killing blow. What is left out does not matter.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Occasion {
    pub styles: Vec<Style>,
    #[serde(default)]
    pub heavy: Option<bool>,
    #[serde(default)]
    pub airborne: Option<bool>,
    #[serde(default)]
    pub near_wall: Option<bool>,
    /// A condition on `self`, the killer, and `other`.
    #[serde(default, rename = "if")]
    pub condition: Option<Expression>,
    #[serde(default = "one")]
    pub weight: f32,
}

fn halved() -> Name {
    Name::from("halved").unwrap_or_default()
}

impl Finishers {
    /// In the order written.
    pub fn all(&self) -> impl Iterator<Item = (&Name, &Ending)> {
        self.kinds.0.iter().map(|(BareName(name), ending)| (name, ending))
    }

    /// For one that has been edited away, gives what a kill that none fits gets.
    pub fn get(&self, id: FinisherId) -> (&Name, &Ending) {
        let by = |id| self.kinds.0.iter().position(|(BareName(name), _)| FinisherId::named(name) == id);
        let (BareName(name), ending) =
            &self.kinds.0[by(id).or_else(|| by(FinisherId::named(&self.otherwise))).unwrap_or(0)];
        (name, ending)
    }

    pub(crate) fn check(&self, checker: &mut Checker) {
        checker.within("memory", self.memory as f32, 0.0, 8.0);
        checker.within("repeat_weight", self.repeat_weight, 0.001, 1.0);
        checker.within("boss_share", self.boss_share, 0.0, 1.0);
        checker.not_negative("heal", self.heal);
        checker.not_negative("surface_slack", self.surface_slack);
        checker.positive("remains.gravity", self.remains.gravity);
        checker.within("remains.bounce", self.remains.bounce, 0.0, 0.9);
        checker.positive("remains.friction", self.remains.friction);
        checker.within("remains.topple", self.remains.topple, 1.0, 30.0);
        checker.within("remains.spread", self.remains.spread, 0.0, 1.0);
        self.remains.whole.check("remains.whole", checker);
        checker.require(self.all().next().is_some(), "kinds", "there must be at least one finisher");
        self.all().for_each(|(name, ending)| ending.check(&format!("kinds.{name}"), checker));
    }
}

impl Ending {
    fn check(&self, field: &str, checker: &mut Checker) {
        checker.require(
            self.when.iter().all(|occasion| occasion.weight > 0.0),
            field,
            "weights must be more than 0",
        );
        let mut facts = self.when.iter().flat_map(|it| &it.condition).flat_map(Expression::facts);
        let asks_fairly = facts.all(|fact| matches!(fact, Fact::Of(Who::Me | Who::Other, _)));
        checker.require(asks_fairly, &format!("{field}.if"), "this can ask only about self and other");
        let cause = format_args!("a body parts into 1 to {MOST_PIECES} pieces");
        checker.require((1..=MOST_PIECES).contains(&self.pieces.len()), &format!("{field}.pieces"), cause);
        for (index, piece) in self.pieces.iter().enumerate() {
            piece.check(&format!("{field}{}", ".steps".repeat(index + 1)), checker);
        }
    }
}
