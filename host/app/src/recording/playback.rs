//! Reads a recording, and holds a match to it tick by tick.

use crate::live::{Code, Game};
use paperwick_api::boundary::Failure;
use paperwick_api::profile::Profile;
use paperwick_api::setup::Start;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use paperwick_api::boundary::Logic;
use paperwick_api::event::Checksum;
use paperwick_api::input::{Input, MatchInput};
use paperwick_api::output::Output;
use paperwick_api::setup::MatchSetup;
use paperwick_content::folder::read_at_most;
use paperwick_content::text::decode;
use serde_json::Value;

use super::panic::Panic;
use super::{BUILD, FORMAT, Footer, Header, TickLine, VERSION};
use crate::content::Source;
use crate::exit::tell;
use crate::history::Played;

/// Far more than a day of play, so that a wrong file cannot use up the memory.
const MOST_BYTES: u64 = 1 << 30;

pub struct Playback {
    name: String,
    header: Header,
    source: Source,
    ticks: Vec<Played>,
    is_whole: bool,
    panic: Option<Panic>,
    played: usize,
    /// How this build and content differ from the recording's, as the end of a sentence.
    differences: String,
}

pub fn misfit(cause: Failure) -> anyhow::Error {
    anyhow!("the state that the recording begins in no longer fits: {cause}")
}

impl Playback {
    /// A file that is only cut short loads, so that the run which led up to a crash can be seen.
    pub fn open(path: &Path, source: &Source) -> Result<Self> {
        let name = path.display().to_string();
        let text = read(path).with_context(|| format!("cannot replay {name}"))?;
        let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()).peekable();
        let mut header =
            header(lines.next().unwrap_or_default().0).with_context(|| format!("cannot replay {name}"))?;
        let (mut ticks, mut is_whole, mut panic) = (Vec::<Played>::new(), false, None);
        while let Some((line, number)) = lines.next() {
            let damaged =
                |cause: &dyn std::fmt::Display| anyhow!("{name}:{number}: the recording is damaged: {cause}");
            if is_whole {
                return Err(damaged(&"it goes on after its last line"));
            }
            match tick(line, ticks.last().map(|tick| tick.input).unwrap_or_default()) {
                Ok(tick) => ticks.push(tick),
                Err(error) => match serde_json::from_str::<Footer>(line) {
                    Ok(footer) if footer.ticks == ticks.len() => (is_whole, panic) = (true, footer.panic),
                    Ok(footer) => {
                        return Err(damaged(&format!(
                            "it should have {} ticks, but has {}",
                            footer.ticks,
                            ticks.len()
                        )));
                    }
                    // Half a line at the very end is a cut, not damage.
                    Err(_) if lines.peek().is_none() && !text.ends_with('\n') => {}
                    Err(_) => return Err(damaged(&error)),
                },
            }
        }
        let (settings, mut source) = (source.settings().to_vec(), source.with_settings(Vec::new())?);
        let carried = std::mem::take(&mut header.carries).lay_over(&mut source, path)?;
        let source = source.with_settings(settings)?;
        let differences = differences(&header, &source, &carried);
        Ok(Self { name, header, source, ticks, is_whole, panic, played: 0, differences })
    }

    /// The content to play it with: what it was opened with, and what the recording carries.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The game as it stood before the first tick.
    pub fn start(&self, code: Arc<dyn Code>, profile: Profile) -> Result<Game> {
        let start = Start { profile, seed: self.setup().seed, setup: Some(self.setup().clone()) };
        let mut game = Game::start(code, self.source.clone(), start)?;
        self.beginning().map_or(Ok(()), |saved| game.logic().rewind(saved)).map_err(misfit)?;
        Ok(game)
    }

    /// The checksum of each tick that is left, by this build, and with no picture.
    pub fn checksums(mut self, logic: &mut dyn Logic) -> Result<Vec<Checksum>> {
        let (mut output, mut checksums) = (Output::default(), Vec::new());
        while let Some(input) = self.input() {
            logic.step(&input, &mut output)?;
            checksums.push(logic.checksum()?.context("the match has gone")?);
            self.played += 1;
        }
        Ok(checksums)
    }

    pub fn had_mod(&self, name: &str) -> bool {
        self.header.mods.iter().any(|it| it.split(' ').next() == Some(name))
    }

    pub fn setup(&self) -> &MatchSetup {
        &self.header.setup
    }

    /// The saved state that it begins in, if that is not the match's start.
    pub fn beginning(&self) -> Option<&[u8]> {
        self.header.from.as_deref().map(str::as_bytes)
    }

    /// The panic that it ends in, and how this build and content differ from those that had it.
    pub fn panic(&self) -> Option<(Panic, String)> {
        self.panic.clone().map(|panic| (panic, self.differences.clone()))
    }

    /// What drives the next tick, until the recording runs out.
    pub fn input(&self) -> Option<Input> {
        self.ticks.get(self.played).map(|tick| Input { replayed: Some(tick.input), ..Input::default() })
    }

    /// Checks the tick that [`Self::input`] drove, and moves on.
    pub fn verify(&mut self, found: Option<Checksum>) -> Result<()> {
        self.played += 1;
        let (Self { name, differences, .. }, tick) = (&*self, self.played - 1);
        let recorded = self.ticks[tick].checksum.unwrap_or_default();
        if self.can_be_verified() && found != Some(recorded) {
            let found = found.map_or_else(|| "no match".into(), |found| found.to_string());
            bail!(
                "{name} differs at tick {tick}: it has checksum {recorded}, and this run has {found}{differences}"
            );
        }
        Ok(())
    }

    fn can_be_verified(&self) -> bool {
        self.header.version == VERSION
    }

    /// Once every tick is played: fails if the file lacks its end, and says so if it could not be verified.
    pub fn finish(&self) -> Result<()> {
        if !self.can_be_verified() {
            ensure!(self.is_whole, "{} is cut short after {} ticks", self.name, self.played);
            tell(format_args!(
                "{} was played to its last input, tick {}, but cannot be verified: it is of version {}, whose \
                 checksums this build does not have. After its first kill the match may go another way.",
                self.name, self.played, self.header.version
            ));
        }
        ensure!(self.is_whole, "{} is cut short after {} ticks, all of which match", self.name, self.played);
        Ok(())
    }
}

fn read(path: &Path) -> Result<String> {
    let bytes = read_at_most(path, MOST_BYTES)?;
    ensure!(!bytes.is_empty(), "the file is empty");
    let text = decode("", &bytes).map_err(|problem| {
        anyhow!("it is not a Paperwick recording, or line {} is damaged: {}", problem.line, problem.cause)
    })?;
    let first = text.trim_start().lines().next().unwrap_or_default();
    ensure!(first.contains(FORMAT), "it is not a Paperwick recording");
    Ok(text)
}

fn header(line: &str) -> Result<Header> {
    let value: Value = serde_json::from_str(line).context("its first line is damaged")?;
    // Another version may have other fields, so the version is read before the rest.
    let (version, build) = (&value["version"], value["build"].as_str().unwrap_or("unknown"));
    ensure!(
        (1..=VERSION).any(|known| *version == known),
        "it is version {version}, from build {build}; this build reads versions 1 to {VERSION}"
    );
    serde_json::from_value(value).context("its first line is damaged")
}

fn tick(line: &str, before: MatchInput) -> Result<Played> {
    let TickLine { checksum, input } = serde_json::from_str(line)?;
    let checksum =
        u64::from_str_radix(&checksum, 16).map_err(|_| anyhow!("\"{checksum}\" is not a checksum"))?;
    Ok(Played { input: input.map_or(Ok(before), MatchInput::try_from)?, checksum: Some(Checksum(checksum)) })
}

/// The files in `carried` came from the recording, and so are as they were.
fn differences(header: &Header, source: &Source, carried: &[String]) -> String {
    let differing = |part, then: &str, now: &str| {
        (then != now).then(|| format!("\nit was made with {part} {then}, and this is {now}"))
    };
    let files = changed_files(header, source, carried);
    let content = differing("content", &header.content, &source.fingerprint());
    let content = content.filter(|_| carried.is_empty() || !files.is_empty());
    let mods = content
        .as_ref()
        .filter(|_| !header.mods.is_empty())
        .map(|_| format!("\nit had the mods {}", header.mods.join(", ")));
    differing("build", &header.build, BUILD).into_iter().chain(content).chain(mods).chain(files).collect()
}

fn changed_files(header: &Header, source: &Source, carried: &[String]) -> Vec<String> {
    let then = &header.files;
    let now = source.file_fingerprints();
    let changed = now.iter().filter(|(path, hash)| !then.is_empty() && then.get(*path) != Some(hash));
    let changed =
        changed.map(|(path, _)| (path, if then.contains_key(path) { "was edited" } else { "is new" }));
    let gone = then.keys().filter(|path| !now.contains_key(*path)).map(|path| (path, "is gone"));
    let own = changed.chain(gone).filter(|(path, _)| !carried.contains(path));
    own.map(|(path, how)| format!("\n  {path} {how}")).collect()
}
