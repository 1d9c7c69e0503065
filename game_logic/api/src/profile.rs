//! What the player keeps between sessions. Each field of [`Profile`] is one save file.

use crate::Name;
use crate::controls::Controls;
use crate::input::Action;
use crate::setup::Difficulty;
use crate::typing::{TypingProgress, TypingSettings};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::RangeInclusive;
use std::time::{Duration, UNIX_EPOCH};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    pub settings: Settings,
    pub controls: Controls,
    pub records: Records,
    pub progress: Progress,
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
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Quality {
    Low,
    Medium,
    #[default]
    High,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub master_volume: f32,
    pub music_volume: f32,
    pub sfx_volume: f32,
    pub screen_shake: bool,
    pub particle_quality: Quality,
    /// Bloom, reflections and the layers of scenery.
    pub picture_quality: Quality,
    pub damage_numbers: bool,
    pub gore: bool,
    pub difficulty: Difficulty,
    pub fullscreen: bool,
    pub vsync: bool,
    /// Strength, from 0 to 1.
    pub rumble: f32,
    /// The share of a stick's travel that does nothing.
    pub dead_zone: f32,
    pub assists: Assists,
    pub typing: TypingSettings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            master_volume: 0.8,
            music_volume: 0.65,
            sfx_volume: 0.9,
            screen_shake: true,
            particle_quality: Quality::High,
            picture_quality: Quality::High,
            damage_numbers: true,
            gore: true,
            difficulty: Difficulty::Medium,
            fullscreen: false,
            vsync: true,
            rumble: 1.0,
            dead_zone: 0.25,
            assists: Assists::default(),
            typing: TypingSettings::default(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assists {
    pub game_speed: f32,
    pub wider_parry: bool,
    pub invincible: bool,
    /// A press starts a block or a sprint and another ends it, in place of holding the button.
    pub toggle_holds: bool,
    /// Multiplies the size of small text.
    pub text_size: f32,
    pub high_contrast: bool,
    pub reduced_flashes: bool,
}

impl Default for Assists {
    fn default() -> Self {
        Self {
            game_speed: 1.0,
            wider_parry: false,
            invincible: false,
            toggle_holds: false,
            text_size: 1.0,
            high_contrast: false,
            reduced_flashes: false,
        }
    }
}

impl Assists {
    /// Whether these make a run easier to win, and not only easier to see or to press.
    pub fn change_the_rules(&self) -> bool {
        self.wider_parry || self.invincible || self.game_speed < 1.0
    }
}

/// A setting that is a number within a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Level {
    MasterVolume,
    MusicVolume,
    SfxVolume,
    Rumble,
    DeadZone,
    GameSpeed,
    TextSize,
}

impl Level {
    /// Its place in `settings.json`.
    pub fn field(self) -> &'static str {
        match self {
            Self::MasterVolume => "master_volume",
            Self::MusicVolume => "music_volume",
            Self::SfxVolume => "sfx_volume",
            Self::Rumble => "rumble",
            Self::DeadZone => "dead_zone",
            Self::GameSpeed => "assists.game_speed",
            Self::TextSize => "assists.text_size",
        }
    }

    pub fn range(self) -> RangeInclusive<f32> {
        match self {
            Self::MasterVolume | Self::MusicVolume | Self::SfxVolume | Self::Rumble => 0.0..=1.0,
            Self::DeadZone => 0.05..=0.6,
            Self::GameSpeed => 0.5..=1.0,
            Self::TextSize => 1.0..=1.4,
        }
    }

    pub fn of(self, settings: &mut Settings) -> &mut f32 {
        match self {
            Self::MasterVolume => &mut settings.master_volume,
            Self::MusicVolume => &mut settings.music_volume,
            Self::SfxVolume => &mut settings.sfx_volume,
            Self::Rumble => &mut settings.rumble,
            Self::DeadZone => &mut settings.dead_zone,
            Self::GameSpeed => &mut settings.assists.game_speed,
            Self::TextSize => &mut settings.assists.text_size,
        }
    }
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Records {
    pub best_score: u64,
    pub best_kills: u32,
    pub best_combo: u32,
    pub best_flow: u32,
    pub best_wave: u32,
    /// Which of those five were set by an assisted run.
    pub assisted: BTreeSet<Measure>,
    pub last_played: Option<Date>,
    pub runs_played: u32,
    /// The highest score first.
    pub best_runs: Vec<RunRecord>,
}

impl Clone for Records {
    fn clone(&self) -> Self {
        Self { assisted: self.assisted.clone(), best_runs: self.best_runs.clone(), ..*self }
    }

    /// It is in each tick's snapshot and seldom changes, so this seldom allocates.
    fn clone_from(&mut self, source: &Self) {
        if self != source {
            *self = source.clone();
        }
    }
}

/// Something that a run can set a record in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Score,
    Wave,
    Kills,
    Combo,
    Flow,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunRecord {
    pub score: u64,
    pub wave: u32,
    pub kills: u32,
    pub combo: u32,
    pub flow: u32,
    pub difficulty: Difficulty,
    pub assisted: bool,
    pub date: Date,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// When each was earned.
    pub achievements: BTreeMap<Name, Date>,
    /// For each that is still to earn, the nearest that a run has come.
    pub nearest: BTreeMap<Name, u64>,
    /// By the boss's kind: the highest tier beaten.
    pub bosses_beaten: BTreeMap<Name, u32>,
    /// The controls whose hint the player no longer needs.
    pub learned: BTreeSet<Action>,
    pub tutorial: Tuition,
    pub cold_wick: ColdWick,
    pub typing: TypingProgress,
}

/// How far the player is with First Light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tuition {
    #[default]
    NotOffered,
    Offered,
    Completed,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ColdWick {
    /// By fighter: how often it has fallen at the player's side.
    pub falls: BTreeMap<Name, u32>,
    /// Whom the wrong fire relit. It happens once in a save.
    pub turned: Option<Name>,
    pub returned: bool,
}

impl ColdWick {
    /// Who burns cold now.
    pub fn lost(&self) -> Option<Name> {
        self.turned.filter(|_| !self.returned)
    }
}

/// Seconds since 1970. A save writes it in UTC, like `"2026-07-14T21:05:00Z"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(pub u64);

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const END_OF_YEAR_9999: u64 = 253_402_300_799;
        let time = UNIX_EPOCH + Duration::from_secs(self.0.min(END_OF_YEAR_9999));
        write!(formatter, "{}", humantime::format_rfc3339_seconds(time))
    }
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for Date {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return u64::deserialize(deserializer).map(Self);
        }
        let text = String::deserialize(deserializer)?;
        let since =
            humantime::parse_rfc3339_weak(&text).ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        since.map(|since| Self(since.as_secs())).ok_or_else(|| {
            D::Error::custom(format!("\"{text}\" is not a time like \"2026-07-14T21:05:00Z\""))
        })
    }
}
