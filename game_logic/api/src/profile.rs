//! What the player keeps between sessions. Each field of [`Profile`] is one save file.

use crate::controls::Controls;
use crate::setup::Difficulty;
use serde::{Deserialize, Serialize};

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
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assists {
    /// From 0.5 to 1.
    pub game_speed: f32,
    pub wider_parry: bool,
    pub invincible: bool,
    /// A press starts a block or a sprint and another ends it, in place of holding the button.
    pub toggle_holds: bool,
    /// From 1 upwards.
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Records {}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {}
