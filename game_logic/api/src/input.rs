//! What the players did during one tick.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::Vec2;
use crate::controls::Binding;
use crate::mods::{ModNames, ModShelf};
use crate::night::Day;
use crate::online::{Beat, Code, Errand, Status};
use crate::profile::{Placement, Profile};
use crate::staging::Staging;
use crate::typing::Typed;

pub const MAX_PLAYERS: usize = 4;

/// Something that a key or button can be bound to.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    Left,
    Right,
    Jump,
    Down,
    Dash,
    Attack,
    Heavy,
    Parry,
    Mechanic,
    Kitestring,
    PowderMoth,
    IndigoTide,
    Crease,
    Shadowplay,
    Pause,
}

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Actions(u32);

impl Actions {
    pub const NONE: Self = Self(0);

    pub fn bits(self) -> u16 {
        self.0 as u16
    }

    /// Bits that are no action's are left out.
    pub fn from_bits(bits: u16) -> Self {
        Self(u32::from(bits) % (1 << Action::VARIANTS.len()))
    }

    pub fn contains(self, action: Action) -> bool {
        self.0 & 1 << action as u32 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn insert(&mut self, action: Action) {
        self.0 |= 1 << action as u32;
    }

    pub fn remove(&mut self, action: Action) {
        self.0 &= !(1 << action as u32);
    }

    pub fn iter(self) -> impl Iterator<Item = Action> {
        Action::VARIANTS.iter().copied().filter(move |&action| self.contains(action))
    }
}

impl Extend<Action> for Actions {
    fn extend<I: IntoIterator<Item = Action>>(&mut self, actions: I) {
        actions.into_iter().for_each(|action| self.insert(action));
    }
}

/// What drives one fighter for one tick, whether a person, an enemy's mind or a bot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerInput {
    pub held: Actions,
    /// Went down since the last tick, even if it has come up again.
    pub pressed: Actions,
    /// How hard a held `Left` or `Right` leans, out of 255, for a stick. 0 is a key: all the way.
    pub tilt: u8,
    /// Asks for one of the fighter's `techniques`, which are buttons that only its mind has.
    pub technique: Option<u8>,
    /// The way that a stick or the mouse points, each axis out of 127, with y downwards.
    pub aim: Option<[i8; 2]>,
    /// Between the night's fights: the card to point at, from 0. A press of jump takes it.
    pub pick: Option<u8>,
}

impl PlayerInput {
    pub fn hold(&mut self, action: Action) {
        self.held.insert(action);
    }

    pub fn press(&mut self, action: Action) {
        self.held.insert(action);
        self.pressed.insert(action);
    }

    /// Points along `way`, of any length.
    pub fn aim_along(&mut self, way: Vec2) {
        self.aim = way.try_normalize().map(|unit| (unit * 127.0).to_array().map(|axis| axis as i8));
    }

    /// A unit vector.
    pub fn aimed(self) -> Option<Vec2> {
        Vec2::from_array(self.aim?.map(f32::from)).try_normalize()
    }

    /// From -1, all the way left, to 1.
    pub fn lean(self) -> f32 {
        let direction =
            i8::from(self.held.contains(Action::Right)) - i8::from(self.held.contains(Action::Left));
        f32::from(direction) * if self.tilt == 0 { 1.0 } else { f32::from(self.tilt) / 255.0 }
    }
}

/// All that a match takes from outside in one tick. A replay is a list of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct MatchInput {
    pub players: [PlayerInput; MAX_PLAYERS],
    pub typed: Typed,
    // The assists that change the rules can be switched during a pause, so they are input too.
    pub wider_parry: bool,
    pub invincible: bool,
    /// Done before anything else in the tick.
    pub staging: Option<Staging>,
}

/// The controls in one person's hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Station {
    /// The keyboard and the mouse.
    #[default]
    Desk,
    /// A controller, by a number from 0 that it gets back when it is plugged in again.
    Pad(u8),
    /// One side of a keyboard that two people share. The mouse goes with the right.
    Keys(Half),
}

impl Station {
    /// `pads` are the controllers that are plugged in.
    pub fn is_present(self, pads: &[Self]) -> bool {
        !matches!(self, Self::Pad(_)) || pads.contains(&self)
    }

    pub fn has_the_mouse(self) -> bool {
        matches!(self, Self::Desk | Self::Keys(Half::Right))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Half {
    Left,
    Right,
}

/// Where a second person joins a keyboard. It is no step of the menus for the first.
pub const SHARING_KEY: &str = "Right Shift";

/// A menu step. These have fixed keys and buttons, so that no rebinding can lock a player out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MenuAction {
    Up,
    Down,
    Left,
    Right,
    /// Enter, Space or A.
    Confirm,
    /// Escape, right click or B.
    Back,
    /// Delete, Backspace or X.
    Clear,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pointer {
    /// In view units.
    pub at: Vec2,
    pub moved: bool,
    pub clicked: bool,
    pub held: bool,
    /// Notches rolled towards the player.
    pub wheel: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MenuInput {
    /// In order. A held direction repeats.
    pub actions: Vec<MenuAction>,
    /// The same, with who did each. On a keyboard that is not yet shared, [`SHARING_KEY`] is the right half's confirm.
    pub by_station: Vec<(Station, MenuAction)>,
    pub pointer: Pointer,
    /// The key, button or chord just given while the logic is `Listening::ForBinding`.
    pub captured: Option<Binding>,
    /// The host's answer to `Output::try_words`, or of a file dropped on the window: its whole path, or why it
    /// cannot be used.
    pub words_tried: Option<Result<String, String>>,
}

/// Why the player can no longer play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interruption {
    FocusLost,
    ControllerUnplugged,
    /// Windows stops a program for as long as its title bar or its edge is held.
    WindowHeld,
}

/// The host's whole report for one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub players: [PlayerInput; MAX_PLAYERS],
    pub menu: MenuInput,
    /// Only while the logic `wants_text`.
    pub typed: Typed,
    pub interruption: Option<Interruption>,
    /// The controllers that are plugged in.
    pub pads: Vec<Station>,
    /// Drives the match in place of the players, the bot and the assists.
    pub replayed: Option<MatchInput>,
    /// These wait their turn, even through a pause, and go into `MatchInput` one a tick.
    pub staging: Vec<Staging>,
    /// Seconds since 1970, for the records.
    pub clock: u64,
    /// The content or the code is not the game's own.
    pub is_modded: bool,
    pub mod_names: ModNames,
    /// Only while the logic `lists_mods`.
    pub mods: Option<ModShelf>,
    pub has_own_words: bool,
    /// The profile with what has turned up in the saves since, such as another game's runs. It is offered
    /// until `Output::took_stored`.
    pub stored: Option<Box<Profile>>,
    pub toggles_fullscreen: bool,
    /// Where the window has been moved to.
    pub placement: Option<Placement>,
    /// There is no window to close, and no folder to put things in.
    pub is_in_a_page: bool,
    pub opening: Option<Opening>,
    /// Set when it has changed.
    pub online: Option<Box<Status>>,
    /// With one, all else here is left out but what the host says of the content and the clock.
    pub beat: Option<Box<Beat>>,
}

/// Where a link or a command leads, from the title.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Opening {
    Almanac(Day),
    /// The page for joining, with the code in it. Nothing is contacted yet.
    Invitation(Code),
    Errand(Box<Errand>),
}
