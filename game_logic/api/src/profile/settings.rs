//! What `settings.json` holds.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::online::OnlineSettings;
use crate::setup::Difficulty;
use crate::typing::TypingSettings;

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

/// Every change applies at once, except `difficulty`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The three volumes run from 0 to 1. The gain is the square of that.
    pub master_volume: f32,
    pub music_volume: f32,
    pub sfx_volume: f32,
    /// Also zoom punches.
    pub screen_shake: bool,
    /// The number of particles.
    pub particle_quality: Quality,
    /// Bloom, reflections and the layers of scenery. A first launch that finds only software OpenGL sets it
    /// to low.
    pub picture_quality: Quality,
    pub damage_numbers: bool,
    /// Dye and dismemberment.
    pub gore: bool,
    /// For the next run.
    pub difficulty: Difficulty,
    pub fullscreen: bool,
    /// Where the window was last left.
    pub window: Option<Placement>,
    pub vsync: bool,
    /// Strength, from 0 to 1.
    pub rumble: f32,
    /// The share of a stick's travel that does nothing, from 0.05 to 0.6.
    pub dead_zone: f32,
    pub assists: Assists,
    pub typing: TypingSettings,
    pub online: OnlineSettings,
    /// Those that are on, in their order. One that is not installed keeps its place.
    pub mods: Vec<crate::Name>,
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
            window: None,
            vsync: true,
            rumble: 1.0,
            dead_zone: 0.25,
            assists: Assists::default(),
            typing: TypingSettings::default(),
            online: OnlineSettings::default(),
            mods: Vec::new(),
        }
    }
}

/// A window's place on the desktop, in points. For one that is maximised, the place that it goes back to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Placement {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub maximised: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assists {
    /// From 0.5 to 1. Below 1 the run is assisted.
    pub game_speed: f32,
    /// Widens the parry window. The run is assisted.
    pub wider_parry: bool,
    /// The player cannot be put out. The run is assisted.
    pub invincible: bool,
    /// A press keeps a block up until the next button, or a sprint going until the next dash or a stop.
    pub toggle_holds: bool,
    /// From 1 to 1.4: enlarges small text, as far as its place allows.
    pub text_size: f32,
    /// Darkens the scenery, and puts white lettering on solid black.
    pub high_contrast: bool,
    /// Tightens the flash limit, leaves out every effect's flash and light, and dims glowing particles.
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
