//! What an expression can ask about.

use paperwick_api::id::{KindId, MoveId, StatusId, VariableId};
use paperwick_api::input::Action;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Of(Who, Quality),
    /// Of the blow that set the rule off.
    Damage,
    Heavy,
    /// Of whatever has the rule, in ticks.
    Age,
    Stacks,
    /// From whatever has the rule to the other fighter.
    Distance,
    Tick,
    Wave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    Me,
    Other,
    Owner,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quality {
    Id,
    Side,
    Health,
    FullHealth,
    /// The share of it that is filled.
    Posture,
    Flow,
    Combo,
    X,
    Y,
    Facing,
    Grounded,
    Guarding,
    Stunned,
    Broken,
    Boss,
    Player,
    Phase,
    /// Its stacks of this.
    Status(StatusId),
    Variable(VariableId),
    Is(KindId),
    Doing(MoveId),
    Holds(Action),
}

pub(super) const FACTS: [(&str, Fact); 7] = [
    ("damage", Fact::Damage),
    ("heavy", Fact::Heavy),
    ("age", Fact::Age),
    ("stacks", Fact::Stacks),
    ("distance", Fact::Distance),
    ("tick", Fact::Tick),
    ("wave", Fact::Wave),
];

pub(super) const FIGHTERS: [(&str, Who); 3] =
    [("self", Who::Me), ("other", Who::Other), ("owner", Who::Owner)];

pub(super) const QUALITIES: [(&str, Quality); 17] = [
    ("id", Quality::Id),
    ("side", Quality::Side),
    ("health", Quality::Health),
    ("full_health", Quality::FullHealth),
    ("posture", Quality::Posture),
    ("flow", Quality::Flow),
    ("combo", Quality::Combo),
    ("x", Quality::X),
    ("y", Quality::Y),
    ("facing", Quality::Facing),
    ("grounded", Quality::Grounded),
    ("guarding", Quality::Guarding),
    ("stunned", Quality::Stunned),
    ("broken", Quality::Broken),
    ("boss", Quality::Boss),
    ("player", Quality::Player),
    ("phase", Quality::Phase),
];

impl Quality {
    /// Whether `self.NAME` means something of the game's own.
    pub fn is_taken(name: &str) -> bool {
        QUALITIES.iter().any(|(own, _)| *own == name) || ["has", "is", "doing", "holds"].contains(&name)
    }
}
