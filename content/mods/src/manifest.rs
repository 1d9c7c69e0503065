//! `mod.ron`: what a mod is called, and what it needs.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use paperwick_api::Name;
use paperwick_base::text;
use semver::{Version, VersionReq};
use serde::Deserialize;

pub const MANIFEST: &str = "mod.ron";

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// Small letters, digits, `-` and `_`.
    pub name: Name,
    pub version: Version,
    #[serde(default)]
    title: Option<String>,
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub author: String,
    #[serde(default, alias = "license")]
    pub licence: String,
    /// Other mods, which must be on and come before it.
    #[serde(default)]
    needs: BTreeMap<Name, VersionReq>,
    /// The versions of the game that it works with.
    #[serde(default)]
    game: VersionReq,
}

impl Manifest {
    /// `file` is what a message calls it.
    pub(crate) fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        let text = text::decode(file, bytes)?;
        let (manifest, _) = text::parse_ron::<Self>(file, &text).map_err(crate::listed)?;
        let at_the_name = |cause| text::problem_at(file, &text, text::locate(&text, &["name"]), cause);
        check_name(&manifest.name).map_err(at_the_name)?;
        Ok(manifest)
    }

    pub fn title(&self) -> &str {
        self.title.as_deref().unwrap_or(&self.name)
    }

    pub(crate) fn check_place(&self, earlier: &[&Self]) -> Result<()> {
        let (name, own) = (self.name, Version::parse(env!("CARGO_PKG_VERSION"))?);
        ensure!(self.game.matches(&own), "{name} needs Paperwick {}, and this is {own}", self.game);
        ensure!(earlier.iter().all(|other| other.name != name), "two mods are named {name}");
        for (needed, versions) in &self.needs {
            let Some(found) = earlier.iter().find(|other| other.name == *needed) else {
                bail!("{name} needs the mod {needed} to be on, and to come before it");
            };
            ensure!(
                versions.matches(&found.version),
                "{name} needs {needed} {versions}, and not {}",
                found.version
            );
        }
        Ok(())
    }
}

/// A name becomes that of a file, on any system.
fn check_name(name: &str) -> Result<(), &'static str> {
    let is_plain = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '_' | '-');
    let fits = (1..=32).contains(&name.len()) && name.chars().all(is_plain);
    fits.then_some(()).ok_or("a mod's name has 1 to 32 small letters, digits, - or _; its title may have any")
}
