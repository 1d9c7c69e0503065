//! How a session and a match begin.

use crate::Name;
use crate::profile::Profile;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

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
}

/// Everything but the content and the inputs that decides how a match goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MatchSetup {
    pub mode: Mode,
    pub fighter: Name,
    pub arena: Name,
    pub difficulty: Difficulty,
    /// The wave to start at, from 1.
    pub wave: u32,
    pub seed: u64,
    pub invincible: bool,
    pub bot: Option<BotKind>,
}

impl Default for MatchSetup {
    fn default() -> Self {
        let name = |text| Name::from(text).unwrap_or_default();
        Self {
            mode: Mode::Vigil,
            fighter: name("heron"),
            arena: name("bridge"),
            difficulty: Difficulty::Medium,
            wave: 1,
            seed: 1,
            invincible: false,
            bot: None,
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
