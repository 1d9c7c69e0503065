//! How a session and a match begin.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::Name;
use crate::night::NightSetup;
use crate::profile::Profile;
use crate::typing::Typing;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Mode {
    #[default]
    Vigil,
    Duel,
    /// Sun against Moon; or, with a boss for its opponent, the five against the Guttered.
    Procession,
    Tutorial,
    Practice,
    Inkroad,
    /// The Long Night.
    Night,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    #[default]
    Sun,
    Moon,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Sun => Self::Moon,
            Self::Moon => Self::Sun,
        }
    }
}

/// A person who plays beside or against the first player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Guest {
    pub fighter: Name,
    pub side: Side,
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Difficulty {
    Easy,
    #[default]
    Medium,
    Hard,
}

/// A program that plays for the first player, by inputs alone.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum BotKind {
    #[default]
    Idle,
    Masher,
    Novice,
    Expert,
    /// These three are the game's own AI.
    Easy,
    Medium,
    Hard,
    Typist,
}

/// A profile of the AI that plays the five.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    Easy,
    #[default]
    Medium,
    Hard,
    Novice,
    Expert,
}

impl From<Difficulty> for Skill {
    fn from(difficulty: Difficulty) -> Self {
        match difficulty {
            Difficulty::Easy => Self::Easy,
            Difficulty::Medium => Self::Medium,
            Difficulty::Hard => Self::Hard,
        }
    }
}

impl BotKind {
    /// The profile of the game's own AI that it is, if it is that.
    pub fn skill(self) -> Option<Skill> {
        match self {
            Self::Idle | Self::Masher | Self::Typist => None,
            Self::Novice => Some(Skill::Novice),
            Self::Expert => Some(Skill::Expert),
            Self::Easy => Some(Skill::Easy),
            Self::Medium => Some(Skill::Medium),
            Self::Hard => Some(Skill::Hard),
        }
    }
}

/// Everything but the content and the inputs that decides how a match goes.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MatchSetup {
    pub mode: Mode,
    /// One of the content's `games/`, which is played as `mode` with rules of its own.
    pub game: Option<Name>,
    pub fighter: Name,
    /// The first player's.
    pub side: Side,
    /// The other people, from the second player on.
    pub guests: Vec<Guest>,
    /// Whom the first player faces, in a mode that has an opponent.
    pub opponent: Option<Name>,
    /// The one of the five whom the wrong fire has relit. The AI plays it, and never on the player's side.
    pub cold_wick: Option<Name>,
    pub arena: Name,
    pub difficulty: Difficulty,
    /// In the tutorial: the fighter's own trials, in place of First Light.
    pub trials: bool,
    /// The wave, or the trial, to start at, from 1.
    pub wave: u32,
    pub seed: u64,
    pub invincible: bool,
    pub bot: Option<BotKind>,
    pub typing: Typing,
    pub night: NightSetup,
}

impl MatchSetup {
    /// The almanac's night has a seed of its own.
    pub fn seed_in_use(&self) -> u64 {
        self.night.date.map_or(self.seed, |date| date.seed())
    }
}

impl Clone for MatchSetup {
    fn clone(&self) -> Self {
        Self { guests: self.guests.clone(), typing: self.typing.clone(), night: self.night.clone(), ..*self }
    }

    /// It is in each tick's snapshot and seldom changes, so this seldom allocates.
    fn clone_from(&mut self, source: &Self) {
        if self != source {
            *self = source.clone();
        }
    }
}

impl Default for MatchSetup {
    fn default() -> Self {
        let name = |text| Name::from(text).unwrap_or_default();
        Self {
            mode: Mode::Vigil,
            game: None,
            fighter: name("heron"),
            side: Side::Sun,
            guests: Vec::new(),
            opponent: None,
            cold_wick: None,
            arena: name("bridge"),
            difficulty: Difficulty::Medium,
            trials: false,
            wave: 1,
            seed: 1,
            invincible: false,
            bot: None,
            typing: Typing::default(),
            night: NightSetup::default(),
        }
    }
}

/// How the host opens a session.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Start {
    pub profile: Profile,
    /// A match to go straight into, in place of the title screen.
    pub setup: Option<MatchSetup>,
    /// Seeds the matches that are started from menus.
    pub seed: u64,
}
