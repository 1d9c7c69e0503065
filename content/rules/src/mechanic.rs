//! What the mechanic button does for a fighter that has no stances to step through.

use paperwick_api::Vec2;
use paperwick_api::id::MoveId;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{Blow, MoveEffect};
use crate::Rulebook;

#[derive(Clone, Debug, Deserialize)]
pub enum Mechanic {
    Douse(Douse),
    Bow(Bow),
    Heave(Heave),
    Hook(Hook),
}

/// What the HUD says beside the stance's title.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Captions {
    pub hint: String,
    /// In place of the title and the hint, while the mechanic is at its height.
    pub lit: (String, String),
}

/// The candle goes out, and enemies lose sight of its bearer.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Douse {
    pub perform: MoveId,
    pub captions: Captions,
    pub lasts: Ticks,
    /// From the relighting.
    pub cooldown: Ticks,
    /// Multiplies running in the dark.
    pub pace: f32,
    /// Multiply the damage and the posture of the strike that relights.
    pub critical: f32,
    pub critical_posture: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bow {
    /// The draw: a move with a `charge`.
    pub perform: MoveId,
    pub captions: Captions,
    /// From one shot to the next draw.
    pub cooldown: Ticks,
    /// The point that the aim turns about, from the feet, and how far along the aim a shot begins.
    pub from: Vec2,
    pub arm: f32,
    /// How far away a foe draws the aim.
    pub range: f32,
    /// An aim within this many degrees of a foe settles on it.
    pub assist: f32,
    /// The level and the upright speed of the recoil, for a `Loose` with a `recoil` of 1.
    pub recoil: Vec2,
    /// Upward speed added to every recoil.
    pub lift: f32,
    /// How long a recoil cannot be steered against.
    pub recoil_lock: Ticks,
    /// How many recoils lift the archer before it must land.
    pub recoils: u8,
    /// The fastest fall during a draw, while a recoil is left.
    pub glide: f32,
}

/// A blow that is held back, and sends its victim into others.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heave {
    /// A move with a `charge`.
    pub perform: MoveId,
    pub captions: Captions,
    pub cooldown: Ticks,
    /// Dealt to each fellow that a batted body meets, and to the body by a wall.
    pub carom: Blow,
    /// The share of its speed that the body keeps through each fellow.
    pub carry: f32,
    /// The flight is over below this speed.
    pub slowest: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hook {
    /// The throw. The hook flies for as long as it is active.
    pub perform: MoveId,
    /// The haul along the line, which gives up when its active phase ends.
    pub pull: MoveId,
    /// Begun on reaching a foe.
    pub arrive: MoveId,
    pub captions: Captions,
    /// From the throw.
    pub cooldown: Ticks,
    /// Where the line leaves, from the feet.
    pub from: Vec2,
    pub range: f32,
    /// It looks this many degrees to either side of an aim.
    pub cone: f32,
    pub speed: f32,
    pub pull_speed: f32,
    /// The gap left between the two bodies.
    pub stand_off: f32,
    /// The speed, onwards and down, with which it comes over a ledge.
    pub vault: Vec2,
    /// What the hook does to the foe that it catches.
    pub blow: Blow,
    /// The most damage that parries can store up for the next strike.
    pub most_stolen: f32,
}

impl Mechanic {
    /// The move that the button begins.
    pub fn perform(&self) -> MoveId {
        self.common().0
    }

    pub fn cooldown(&self) -> Ticks {
        self.common().1
    }

    pub fn captions(&self) -> &Captions {
        self.common().2
    }

    fn common(&self) -> (MoveId, Ticks, &Captions) {
        match self {
            Self::Douse(Douse { perform, cooldown, captions, .. })
            | Self::Bow(Bow { perform, cooldown, captions, .. })
            | Self::Heave(Heave { perform, cooldown, captions, .. })
            | Self::Hook(Hook { perform, cooldown, captions, .. }) => (*perform, *cooldown, captions),
        }
    }

    /// The moves that it begins, apart from their sequels.
    pub fn moves(&self) -> Vec<MoveId> {
        match self {
            Self::Hook(hook) => vec![hook.perform, hook.pull, hook.arrive],
            _ => vec![self.perform()],
        }
    }

    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        let opening = &content.moves[self.perform()];
        let (fits, needs) = match self {
            Self::Douse(douse) => {
                checker.require(!douse.lasts.is_zero(), "mechanic.lasts", "it must last at least 1 tick");
                checker.positive("mechanic.pace", douse.pace);
                checker.positive("mechanic.critical", douse.critical);
                checker.positive("mechanic.critical_posture", douse.critical_posture);
                (opening.deed == Some(MoveEffect::Douse), "the deed Douse")
            }
            Self::Bow(bow) => {
                checker.positive("mechanic.range", bow.range);
                checker.within("mechanic.assist", bow.assist, 0.0, 180.0);
                checker.positive("mechanic.glide", bow.glide);
                (opening.charge.is_some(), "a charge")
            }
            Self::Heave(heave) => {
                heave.carom.check(checker);
                checker.within("mechanic.carry", heave.carry, 0.0, 1.0);
                checker.positive("mechanic.slowest", heave.slowest);
                (opening.charge.is_some(), "a charge")
            }
            Self::Hook(hook) => {
                checker.positive("mechanic.range", hook.range);
                checker.within("mechanic.cone", hook.cone, 0.0, 180.0);
                checker.positive("mechanic.speed", hook.speed);
                checker.positive("mechanic.pull_speed", hook.pull_speed);
                checker.positive("mechanic.most_stolen", hook.most_stolen);
                hook.blow.check(checker);
                let flight = hook.speed * opening.active.seconds();
                let cause = format_args!("the hook flies only {flight} while its move is active");
                checker.require(flight >= hook.range, "mechanic.range", cause);
                (opening.deed == Some(MoveEffect::Hook), "the deed Hook")
            }
        };
        checker.require(fits, "mechanic.perform", format_args!("this mechanic's move needs {needs}"));
    }
}
