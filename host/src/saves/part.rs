//! Which part of the profile each file holds, and which values that part allows.

use super::document;
use super::salvage::salvage;
use paperwick_api::Name;
use paperwick_api::controls::{Control, Controls};
use paperwick_api::profile::{Level, Profile, Settings};
use sdl2::keyboard::Scancode;
use serde_json::Value;
use strum::VariantArray;

#[derive(Clone, Copy, Debug)]
pub enum Part {
    Settings,
    Controls,
    Records,
    Progress,
}

impl Part {
    pub const ALL: [Self; 4] = [Self::Settings, Self::Controls, Self::Records, Self::Progress];

    pub fn file_name(self) -> &'static str {
        match self {
            Self::Settings => "settings.json",
            Self::Controls => "controls.json",
            Self::Records => "records.json",
            Self::Progress => "progress.json",
        }
    }

    pub fn value(self, profile: &Profile) -> Value {
        match self {
            Self::Settings => document::value_of(&profile.settings),
            Self::Controls => document::value_of(&profile.controls),
            Self::Records => document::value_of(&profile.records),
            Self::Progress => document::value_of(&profile.progress),
        }
    }

    /// Takes all that is usable in `given` into `profile`, and says what is not.
    pub fn take(self, given: &mut Value, profile: &mut Profile) -> Vec<String> {
        let mut faults = Vec::new();
        match self {
            Self::Settings => {
                profile.settings = salvage(given, &mut faults);
                keep_in_range(&mut profile.settings, &mut faults);
            }
            Self::Controls => {
                profile.controls = salvage(given, &mut faults);
                name_keys(&mut profile.controls, &mut faults);
            }
            Self::Records => profile.records = salvage(given, &mut faults),
            Self::Progress => profile.progress = salvage(given, &mut faults),
        }
        faults
    }
}

fn keep_in_range(settings: &mut Settings, faults: &mut Vec<String>) {
    for level in Level::VARIANTS {
        let (value, field) = (level.of(settings), level.field());
        let (low, high) = level.range().into_inner();
        let kept = value.clamp(low, high);
        if kept != *value {
            faults.push(format!("{field} must be from {low} to {high}, but is {value}; using {kept}"));
            *value = kept;
        }
    }
}

/// Spells each key as SDL does. A binding to a key that does not exist would be shown and never work.
fn name_keys(controls: &mut Controls, faults: &mut Vec<String>) {
    for (&action, bindings) in &mut controls.bindings {
        let mut is_real = |control: &mut Control| {
            let Control::Key(name) = control else { return true };
            let spelt = Scancode::from_name(name).and_then(|key| Name::from(key.name()).ok());
            if spelt.is_none() {
                let action: &str = action.into();
                faults.push(format!(
                    "bindings.{action} has \"{name}\", which is not the name of a key; leaving it out"
                ));
            }
            spelt.map(|spelt| *name = spelt).is_some()
        };
        bindings.retain_mut(|binding| {
            is_real(&mut binding.control) && binding.with.as_mut().is_none_or(&mut is_real)
        });
    }
}
