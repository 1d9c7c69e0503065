//! Which part of the profile each file holds, and which values that part allows.

use paperwick_api::Name;
use paperwick_api::controls::{Bindings, Control};
use paperwick_api::profile::{Level, Profile, Settings};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use strum::VariantArray;

use super::change::Change;
use super::document::{self, Document};
use super::salvage::salvage;
use super::{merge, migrate};
use crate::input::key_names;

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

    /// Whether it holds what a player earns, and not what they choose.
    pub fn is_earned(self) -> bool {
        matches!(self, Self::Records | Self::Progress)
    }

    /// Takes all that is usable into `profile`, and says what is not. `document` is left saying what was taken.
    pub fn take(self, document: &mut Document, profile: &mut Profile) -> Vec<String> {
        let given = document.fields();
        let mut faults = Vec::new();
        match self {
            Self::Settings => {
                profile.settings = salvage(given, &mut faults);
                keep_in_range(&mut profile.settings, &mut faults);
            }
            Self::Controls => {
                profile.controls = salvage(given, &mut faults);
                name_keys("bindings", &mut profile.controls.bindings, &mut faults);
                for (scheme, bindings) in &mut profile.controls.schemes {
                    let scheme = document::value_of(scheme);
                    name_keys(
                        &format!("schemes.{}", scheme.as_str().unwrap_or_default()),
                        bindings,
                        &mut faults,
                    );
                }
            }
            Self::Records => {
                profile.records = salvage(given, &mut faults);
                migrate::part_assisted_bests(given, &mut profile.records);
            }
            Self::Progress => profile.progress = salvage(given, &mut faults),
        }
        document.apply(&Value::Null, &self.value(profile));
        faults
    }

    /// Writes out the defaults of the fields that it lacks, for a person to see and edit.
    pub fn fill(self, document: &mut Document) {
        self.take(document, &mut Profile::default());
    }

    /// A choice replaces the one before it. What is earned adds to what is there.
    pub fn merge(self, document: &mut Document, Change { before, after, .. }: &Change) {
        let mut profile = Profile::default();
        self.take(document, &mut profile);
        let stored = self.value(&profile);
        match self {
            Self::Settings | Self::Controls => return document.apply(before, after),
            Self::Records => profile.records = merge::records(&typed(before), &typed(after), profile.records),
            Self::Progress => {
                profile.progress = merge::progress(&typed(before), &typed(after), profile.progress)
            }
        }
        document.apply(&stored, &self.value(&profile));
    }
}

fn typed<T: Default + Serialize + DeserializeOwned>(value: &Value) -> T {
    salvage(&mut value.clone(), &mut Vec::new())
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

/// Spells each key in the usual way. A binding to a key that does not exist would be shown and never work.
fn name_keys(place: &str, all: &mut Bindings, faults: &mut Vec<String>) {
    for (&action, bindings) in all {
        let mut is_real = |control: &mut Control| {
            let Control::Key(name) = control else { return true };
            let spelt = key_names::spell(name).and_then(|key| Name::from(key).ok());
            if spelt.is_none() {
                let action: &str = action.into();
                faults.push(format!(
                    "{place}.{action} has \"{name}\", which is not the name of a key; leaving it out"
                ));
            }
            spelt.map(|spelt| *name = spelt).is_some()
        };
        bindings.retain_mut(|binding| {
            is_real(&mut binding.control) && binding.with.as_mut().is_none_or(&mut is_real)
        });
    }
}
