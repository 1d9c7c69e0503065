//! What an expression can ask about. The names here are the names that it writes, in lower case.

use paperwick_api::combat::{Stun, Style};
use paperwick_api::id::{HazardId, KindId, MoveId, StatusId, VariableId};
use paperwick_api::input::Action;
use strum::{EnumString, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    /// `self.health`, `other.boss`.
    Of(Who, Quality),
    Now(Moment),
    /// `seen.near`, in a hint for the AI.
    Seen(Sense),
    /// `style(Sweep)`: whether the blow is of it.
    Style(Style),
    /// `ours(HAZARD)`, `theirs(HAZARD)`: how many this side has placed, and how many the other has.
    Placed(HazardId, bool),
    /// `standing(0)`: how many of the five stand on that side.
    Standing(u8),
}

/// What is known of the moment that set a rule off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Moment {
    /// Of the blow.
    Damage,
    /// The blow's posture.
    Pressure,
    Heavy,
    /// The blow is from a move's hit box.
    Swung,
    /// The blow is an art's.
    Art,
    /// Nothing stops the blow: it is a finisher, or an art such as Crease.
    Sure,
    /// The blow's field of this name.
    Bats,
    /// The blow's field of this name.
    Snares,
    /// This rule's latest `Strike` landed.
    Landed,
    /// It was blocked.
    Blocked,
    /// It was parried.
    Parried,
    /// Of whatever has the rule, in ticks.
    Age,
    /// The same in seconds.
    Seconds,
    /// Of the status that has the rule.
    Stacks,
    /// From whatever has the rule to the other fighter's feet.
    Distance,
    /// The same to the nearest part of its body.
    Gap,
    /// From the front of whatever has the rule to the wall ahead.
    Room,
    /// The speed of `self` the way that whatever has the rule is going.
    Onward,
    /// How often the hazard that has the rule has landed a blow on the other fighter.
    Times,
    /// The ticks since it last did.
    Since,
    /// What came with a `Signal`, or the side that is out.
    Amount,
    /// A line has caught a ledge, and not a foe.
    Ledge,
    /// Of the match.
    Tick,
    Wave,
    Round,
    /// The bow is over, and the round is not yet won.
    Fighting,
    /// The fight is Inkroad's, in which a finished word must not miss.
    Typed,
}

/// What the AI makes of its foe and the crowd.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Sense {
    /// Its foe is on its level.
    Level,
    /// Its foe is on its level, and nearly within a sword's reach.
    Near,
    /// It expects a guard.
    Guards,
    Broken,
    Sunk,
    /// Blows would glance off its foe just now.
    Shielded,
    /// Its foe is one of the five, or a boss.
    Great,
    /// How far its foe's quickest blow reaches.
    Reach,
    /// The furthest that it likes to stand.
    Keeps,
    /// How many foes it is watching, up to 4.
    Crowd,
    /// How many of those are common enemies.
    Commons,
    /// How many stand in a line ahead.
    InLine,
    /// What that line is worth: the square of its length, or 1 against the five.
    LinedUp,
    /// It plays at a level that keeps to the basics.
    Basics,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Who {
    #[strum(serialize = "self")]
    Me,
    Other,
    /// Who applied the status.
    Owner,
    /// Whom `self` is after.
    Foe,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quality {
    Plain(Attribute),
    /// `has(STATUS)`: its stacks.
    Status(StatusId),
    /// `since(STATUS)`: the ticks since it came.
    Since(StatusId),
    /// `left(STATUS)`: the share of its time that is left.
    Left(StatusId),
    /// Its name alone.
    Variable(VariableId),
    /// `is(FIGHTER)`.
    Is(KindId),
    /// `doing(MOVE)`.
    Doing(MoveId),
    /// `holds(BUTTON)`.
    Holds(Action),
    /// `in(Snared)`.
    In(Stun),
}

/// What follows `self.`, `other.`, `owner.` or `foe.`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Attribute {
    Id,
    /// 0 for the first player's, or 1.
    Side,
    Health,
    FullHealth,
    /// The share of it that is filled.
    Posture,
    Flow,
    /// Its Flow, from 0 to 1.
    FlowShare,
    /// From 0 to 5.
    Rank,
    Combo,
    Phase,
    /// From 0.
    Stance,
    X,
    Y,
    SpeedX,
    SpeedY,
    /// -1 or 1.
    Facing,
    /// Of the unit vector along its aim.
    AimX,
    AimY,
    Boss,
    /// It is one of the five.
    Player,
    /// It is an enemy that can be killed outright.
    Common,
    Grounded,
    /// It stands on the arena's ground, and not on a platform.
    OnFloor,
    /// It is in no move, guard or stun.
    Free,
    Guarding,
    Stunned,
    Broken,
    /// Of its stun, in ticks.
    StunLength,
    StunLeft,
    /// Its move is in this phase.
    Winding,
    Active,
    /// Its move hurts, at once or by what it fires.
    Attacking,
    /// Its move has a hit box.
    Swinging,
    /// Its move casts an art.
    Casting,
    /// It is one of the five, in a dash.
    Dashing,
    /// It is in the recovery of a move that has `exposed` above 1 and has struck nobody.
    Exposed,
    /// Its move has `motion.sunk`.
    StaysUnder,
    /// How many its move has struck.
    Struck,
    Charging,
    /// How far it has charged, from 0 to 1.
    Charge,
    /// How nearly its mechanic has cooled down, from 0 to 1.
    Rested,
    /// A status with this flag is on it.
    Hidden,
    Sunk,
    Flung,
    /// Some button went down on this tick.
    Pressing,
}

impl Quality {
    pub(super) const CALLS: [&str; 7] = ["has", "since", "left", "is", "doing", "holds", "in"];

    /// Whether `self.NAME` means something of the game's own.
    pub fn is_taken(name: &str) -> bool {
        Attribute::VARIANTS.contains(&name) || Self::CALLS.contains(&name)
    }
}
