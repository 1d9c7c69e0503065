//! One tick of one seat's input in seven bytes, with its analogue parts coarsened so that a guess is seldom wrong.

use paperwick_api::input::{Action, Actions, MAX_PLAYERS, MatchInput, PlayerInput};
use serde::{Deserialize, Serialize};

/// The steps of a stick's tilt, and of each half of an axis of its aim.
const TILTS: u16 = 4;
const AIMS: i16 = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Packed {
    held: u16,
    pressed: u16,
    tilt: u8,
    /// Each axis in four bits, from 1. With no aim it is 0.
    aim: u8,
    /// From 1.
    pick: u8,
}

/// Every seat's.
pub type Row = [Packed; MAX_PLAYERS];

impl Packed {
    pub const BYTES: usize = 7;

    /// With the presses of an earlier input that could not be sent.
    pub fn after(self, unsent: Self) -> Self {
        let pick = if self.pick == 0 { unsent.pick } else { self.pick };
        Self { pressed: self.pressed | unsent.pressed, pick, ..self }
    }

    /// What is held stays held, and nothing is pressed again.
    pub fn continued(self) -> Self {
        Self { pressed: 0, pick: 0, ..self }
    }
}

impl From<PlayerInput> for Packed {
    fn from(PlayerInput { mut held, mut pressed, tilt, aim, pick, technique: _ }: PlayerInput) -> Self {
        [&mut held, &mut pressed].into_iter().for_each(|actions| actions.remove(Action::Pause));
        let step = |axis: i8| ((i16::from(axis.max(-127)) + 127) * AIMS + 63) / 127 + 1;
        Self {
            held: held.bits(),
            pressed: pressed.bits(),
            tilt: ((u16::from(tilt) * TILTS).div_ceil(255) % TILTS) as u8,
            aim: aim.map_or(0, |[x, y]| (step(x) << 4 | step(y)) as u8),
            pick: pick.map_or(0, |pick| pick.saturating_add(1)),
        }
    }
}

/// Whatever the bytes, it gives only what a controller could.
impl From<Packed> for PlayerInput {
    fn from(Packed { held, pressed, tilt, aim, pick }: Packed) -> Self {
        let axis = |step: u8| ((i16::from(step.max(1)) - 1 - AIMS) * 127 / AIMS) as i8;
        Self {
            held: Actions::from_bits(held),
            pressed: Actions::from_bits(pressed),
            tilt: (u16::from(tilt) % TILTS * 255 / TILTS) as u8,
            technique: None,
            aim: (aim > 0).then(|| [axis(aim >> 4), axis(aim & 15)]),
            pick: pick.checked_sub(1),
        }
    }
}

pub fn unpack(row: &Row) -> MatchInput {
    MatchInput { players: row.map(PlayerInput::from), ..MatchInput::default() }
}
