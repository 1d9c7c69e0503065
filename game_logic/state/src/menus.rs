//! Which screen is up, and what is going on in it.

use educe::Educe;
use paperwick_api::controls::Scheme;
use paperwick_api::input::{Actions, Interruption, MAX_PLAYERS, Station};
use paperwick_api::mods::{ModNames, ModShelf};
use paperwick_api::profile::{Category, Records, RunRecord};
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::staging::{Overlays, Staging};
use paperwick_api::time::Ticks;
use paperwick_api::typing::TypingBests;
use paperwick_api::{Name, Vec2};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::lobby::Lobby;
use crate::online::Online;
use crate::random::Random;
use crate::typed_pages::{ListEntry, PaceTest};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Menus {
    /// The last is the one in use. There are none while a run is played.
    pub pages: Vec<Page>,
    /// The page that is fading out.
    pub leaving: Option<Page>,
    /// Since the page in use last changed.
    pub turned: Ticks,
    /// How far the scene is dimmed, from 0 to 1.
    pub veil: f32,
    /// Runs down while ink clears from a change of scene.
    pub wipe: Ticks,
    pub clock: Ticks,
    pub pointer: Vec2,
    /// Seeds each new run.
    pub random: Random,
    /// What a retry plays.
    pub next: MatchSetup,
    pub lobby: Lobby,
    pub pace_test: PaceTest,
    pub list_entry: ListEntry,
    pub mods: ModShelf,
    pub online: Online,
    pub is_in_a_page: bool,
    /// By player, in a run that has more than one.
    pub seating: Vec<Station>,
    pub attempt: Attempt,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Page {
    pub screen: Screen,
    /// Of the run that it was opened over.
    pub mode: Mode,
    pub focus: Place,
    /// Where the focus came from, and how long ago.
    pub was: Place,
    pub focus_age: Ticks,
    /// The first row in sight, and the same as it glides there.
    pub top: usize,
    pub scroll: f32,
    pub doing: Doing,
    /// What that run is a part of.
    pub series: Option<Series>,
    /// Whose bindings it shows.
    pub scheme: Option<Scheme>,
    /// Which of the runs that are put by it offers.
    pub shelf: usize,
    /// Whose moves, trials or ladder it shows.
    pub fighter: Name,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Screen {
    #[default]
    Title,
    Modes,
    Lobby,
    Online,
    Entry(Entry),
    Room,
    /// The Long Night's own page, and the three that it leads to.
    Night,
    Vows,
    Lines,
    Nights,
    /// From the pause: what is written on the floats.
    Ribs,
    Inkroad,
    Typing,
    PaceTest,
    WordList,
    /// A short scene, and the line that it has come to.
    Tale(Tale, usize),
    /// With the reason, if the player did not ask for it.
    Pause(Option<Interruption>),
    Practice,
    /// These two come before and after First Light.
    Offer,
    Afterword,
    Results,
    Records,
    /// The records by fighter and arena.
    Ledger,
    Ladder,
    Trials,
    Moves,
    Achievements,
    Guide,
    Credits,
    Mods,
    Settings,
    Sound,
    Picture,
    Play,
    Assists,
    Bindings(Board),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Series {
    Trials,
    Almanac,
    Online,
    /// With whether it was won, and has more above it.
    Ladder {
        goes_on: bool,
    },
}

/// What is typed for playing online.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entry {
    Code,
    Name,
    Relays,
}

/// The scenes of the cold wick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tale {
    Turning,
    Return,
}

/// The devices whose bindings share a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Board {
    KeysAndMouse,
    Controller,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doing {
    #[default]
    Browsing,
    /// The pointer holds the slider in focus.
    Dragging,
    /// The pointer holds the scroll bar.
    Scrolling,
    /// Waiting for a binding for the slot in focus.
    Capturing { left: Ticks },
    /// The entry in focus was chosen once, and needs choosing again.
    Confirming,
    /// Deaf until the player has stopped pressing things.
    Settling { quiet: Ticks },
}

/// What the menus keep about the run that is on.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Attempt {
    /// A person is playing it: it is not a bot's, a replay or the title's scene.
    pub in_earnest: bool,
    /// It is also a Vigil kept alone, which is what the records and achievements are of.
    pub counts: bool,
    /// It shows a newcomer the controls, as any that `counts` does.
    pub has_hints: bool,
    /// It was set up by hand at some point.
    pub staged: bool,
    /// The rung of the ladder that it is, from 0.
    pub rung: Option<usize>,
    pub is_online: bool,
    pub assisted: bool,
    pub modded: bool,
    pub mods: ModNames,
    /// The records that it began with, and is measured against.
    pub records_before: Records,
    /// Its latest entry in the records, which the next replaces.
    pub entered: Option<RunRecord>,
    /// The first of its mode's runs that are put by is this one.
    pub is_shelved: bool,
    /// The player whose controls the pause shows.
    pub paused_by: usize,
    /// The scene that it has earned, which comes before its results.
    pub tale: Option<Tale>,
    /// By [`Category`]: the typing bests that it began with.
    pub bests_before: [TypingBests; Category::VARIANTS.len()],
    /// The keys of the achievements that it has earned.
    pub earned: Vec<Name>,
    /// The deeds of the Long Night that it has done, each with how many fights were behind it.
    pub deeds: Vec<(Name, u32)>,
    /// Its result has been copied.
    pub is_copied: bool,
    /// Down since a menu was left, and so not meant for the fight.
    pub stale: [Actions; MAX_PLAYERS],
    /// Kept down by the toggle assist.
    pub latched: [Actions; MAX_PLAYERS],
    /// How much longer the mouse aims, since it was last used.
    pub pointing: Ticks,
    pub hud: Hud,
    /// Since the results first came up.
    pub ended: Ticks,
    /// The oldest first. One is carried out in each tick that is played.
    pub waiting: Vec<Staging>,
    /// These two are set from the Practice page.
    pub overlays: Overlays,
    pub slow_motion: Option<f32>,
}

impl Attempt {
    pub fn teaches(&self) -> bool {
        self.counts || self.has_hints && self.in_earnest
    }

    pub fn category(&self) -> Category {
        Category::of(self.assisted, self.modded)
    }
}

/// What the HUD remembers in order to move.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Hud {
    /// These lag behind the real values.
    pub health: Trail,
    pub boss_health: Trail,
    /// In the order of `Fight::players`.
    pub healths: Vec<Trail>,
    pub flow: f32,
    pub score: u64,
    pub rank: Watched,
    pub combo: Watched,
    pub stance: Watched,
    pub boss: Watched,
    /// By `Art`: 1 while it can be cast.
    pub ready: [Watched; paperwick_api::SLOTS],
    pub caption: Option<Caption>,
    /// How many of the attempt's achievements have had their toast, and the age of the next one's.
    pub toasted: usize,
    pub toast_age: Ticks,
    pub hint_age: Ticks,
    /// Since the hint on show was followed.
    pub hint_done: Option<Ticks>,
}

/// A share that waits a moment before it follows a fall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Trail {
    pub share: f32,
    pub waited: Ticks,
}

/// A value, and how long it has been so.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Watched {
    pub value: u32,
    pub age: Ticks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Caption {
    pub finisher: paperwick_api::id::FinisherId,
    /// In the arena.
    pub x: f32,
    pub age: Ticks,
}
