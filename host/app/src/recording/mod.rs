//! Recordings of a match: JSON lines that hold its set-up, each tick's input and each tick's checksum.

pub mod almanac;
mod carried;
pub mod panic;
mod playback;
mod recorder;
mod tape;

use std::collections::BTreeMap;

use anyhow::Result;
use carried::Carried;
use paperwick_api::input::{MAX_PLAYERS, MatchInput, PlayerInput};
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::staging::Staging;
use paperwick_api::typing::Typed;
pub use playback::{Playback, misfit};
pub use recorder::Recorder;
use serde::{Deserialize, Serialize};
pub use tape::Tape;

use crate::content::Source;

const FORMAT: &str = "paperwick-replay";
/// Version 1 has the same form. Its checksums counted the bodies on the deck, which also drew on the fight's chance.
const VERSION: u32 = 2;
/// The release, and a hash of the logic's source.
pub const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("LOGIC_HASH"));

/// The first line.
#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    build: String,
    content: String,
    /// The name and version of each, in order. What they changed is carried.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    mods: Vec<String>,
    setup: MatchSetup,
    /// A hash of each content file, by path, so that a mismatch can name the ones that were edited.
    #[serde(default)]
    files: BTreeMap<String, String>,
    /// The saved state to begin in, if that is not the match's start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    from: Option<String>,
    #[serde(default, skip_serializing_if = "Carried::is_empty")]
    carries: Carried,
}

impl Header {
    fn new(setup: &MatchSetup, source: &Source, from: Option<String>) -> Result<Self> {
        // A saved state may be in a menu, and the typing test draws on the words too.
        let needs_words = setup.mode == Mode::Inkroad || from.is_some();
        Ok(Self {
            format: FORMAT.into(),
            version: VERSION,
            build: BUILD.into(),
            content: source.fingerprint(),
            mods: source
                .mods()
                .iter()
                .map(|it| format!("{} {}", it.manifest.name, it.manifest.version))
                .collect(),
            setup: setup.clone(),
            files: source.file_fingerprints(),
            from,
            carries: Carried::of(source, needs_words)?,
        })
    }
}

/// One tick.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct TickLine {
    /// Of the fight after this tick.
    checksum: String,
    /// Left out when it is the same as the tick before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    input: Option<Inputs>,
}

/// The last line, without which a recording was cut short.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Footer {
    ticks: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    panic: Option<panic::Panic>,
}

/// A `MatchInput` without the idle players at its end.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Inputs {
    players: Vec<PlayerInput>,
    #[serde(skip_serializing_if = "str::is_empty")]
    typed: Typed,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    wider_parry: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    invincible: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    staging: Option<Staging>,
}

impl From<MatchInput> for Inputs {
    fn from(MatchInput { players, typed, wider_parry, invincible, staging }: MatchInput) -> Self {
        let active = players.iter().rposition(|player| *player != PlayerInput::default());
        Self {
            players: players[..active.map_or(0, |last| last + 1)].to_vec(),
            typed,
            wider_parry,
            invincible,
            staging,
        }
    }
}

impl TryFrom<Inputs> for MatchInput {
    type Error = anyhow::Error;

    fn try_from(Inputs { players, typed, wider_parry, invincible, staging }: Inputs) -> Result<Self> {
        anyhow::ensure!(players.len() <= MAX_PLAYERS, "there are more than {MAX_PLAYERS} players");
        let players = std::array::from_fn(|index| players.get(index).copied().unwrap_or_default());
        Ok(Self { players, typed, wider_parry, invincible, staging })
    }
}
