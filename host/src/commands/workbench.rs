//! `paperwick workbench`: the workbench with no compiler, on a match, a recording or a scenario.

use std::fmt::Debug;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::channel;

use anyhow::{Context, Result, anyhow};
use paperwick_api::input::MatchInput;
use paperwick_api::output::Output;
use paperwick_api::profile::Profile;
use paperwick_api::setup::Start;
use paperwick_app::content::Source;
use paperwick_app::history::MOST_TICKS;
use paperwick_app::live::{Game, Linked, watch};
use paperwick_app::mods::Mods;
use paperwick_app::notices::Notices;
use paperwick_app::recording::{Playback, Tape};
use paperwick_app::{Plan, saves};
use paperwick_content::folder::{LARGEST_FILE, read_at_most};
use paperwick_content::scenario::Scenario;
use paperwick_mods::{MANIFEST, listed};
use paperwick_session::scenario;

use super::play;
use crate::cli::{Globals, MatchArgs};
use crate::window;
use crate::workbench::{self, Folders, Home, Opening};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Edits are saved in the last --mod that is a folder, or else in --content. With neither, they \
    go to a mod of the workbench's own, beside the saves."
)]
pub struct Args {
    /// A recording, or a scenario (.ron), in place of a match
    #[arg(conflicts_with = "MatchArgs")]
    file: Option<PathBuf>,
    /// Starts anew, in place of resuming the last session that had these arguments
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    game: MatchArgs,
}

pub fn run(args: &Args, given: &Globals) -> Result<()> {
    let (mut globals, _parsed) = (given.clone(), paperwick_content::memo::keep());
    let profile = given.saved_profile();
    let past = args.file.as_deref().map(|file| of_file(file, given.source()?, &profile)).transpose()?;
    let chosen = home(given).or(given.content.clone().map(Home::Content));
    let is_scratch = chosen.is_none();
    let home = match chosen {
        Some(home) => home,
        None => {
            let played = past.as_ref().map(|(game, _)| &**game.newest_source());
            Home::Mod(globals.mods.push_mut(own_mod(given, played, &profile)?).clone())
        }
    };
    let ((mut plan, updates), opening, session) = match past {
        Some((game, warnings)) => {
            let ((send, updates), mods) = (channel(), Mods::new(None, globals.mods.clone()));
            let plan = Plan {
                game,
                profile,
                saves: None,
                tape: Tape::None,
                mods,
                updates,
                pause_unfocused: false,
                warnings,
            };
            ((plan, send), Opening::Replaying, None)
        }
        None => {
            let session = session_folder(&args.game, args.fresh, &globals)?;
            (play::plan(Some(&args.game), None, Arc::new(Linked), &globals)?, Opening::Open, Some(session))
        }
    };
    plan.pause_unfocused &= args.game.bot.is_none();
    let exports = own_folder(given, "exports");
    let folders = Folders { home, is_scratch, scenarios: exports.clone(), exports, session };
    let fitting = workbench::fitting(folders, opening, &plan.game);
    let _watches = play::watch_mods(&mut plan, &updates);
    let _watch = globals.content.as_deref().map(|folder| watch::content(folder, updates)).transpose()?;
    window::run(plan, Some(fitting), &globals.window)
}

/// The last mod that can be written to.
pub fn home(globals: &Globals) -> Option<Home> {
    globals.mods.iter().rfind(|path| path.is_dir()).cloned().map(Home::Mod)
}

/// Beside the saves.
pub fn own_folder(globals: &Globals, name: &str) -> PathBuf {
    saves::folder(globals.data_dir.as_deref()).unwrap_or_else(std::env::temp_dir).join(name)
}

/// One for each content that it is laid over, as an edit to one may be a fault in another.
fn own_mod(globals: &Globals, played: Option<&Source>, profile: &Profile) -> Result<PathBuf> {
    let under = match played {
        Some(source) => {
            let built_in = Source::read(None)?.fingerprint();
            Vec::from_iter(Some(source.with_settings(Vec::new())?.fingerprint()).filter(|it| *it != built_in))
        }
        None => {
            let zips =
                globals.mods.iter().map(|path| path.file_name().unwrap_or_default().display().to_string());
            profile.settings.mods.iter().map(ToString::to_string).chain(zips).collect()
        }
    };
    let hash = xxhash_rust::xxh3::xxh3_64(under.join("\n").as_bytes()) as u32;
    let folder = own_folder(
        globals,
        &if under.is_empty() { "workbench".into() } else { format!("workbench_{hash:08x}") },
    );
    if !folder.join(MANIFEST).exists() {
        workbench::create(&folder.join(MANIFEST), b"(name: \"workbench\", version: \"0.1.0\")\n")?;
    }
    Ok(folder)
}

/// Each match in each content has a session of its own, and the latest few are kept.
pub fn session_folder(game: &dyn Debug, is_fresh: bool, globals: &Globals) -> Result<PathBuf> {
    const KEPT: usize = 4;
    let (all, mut name) = (own_folder(globals, "sessions"), DefaultHasher::new());
    let content = globals.content.as_deref().map(Path::canonicalize).and_then(Result::ok);
    (content, &globals.mods, format!("{game:?}")).hash(&mut name);
    let folder = all.join(format!("{:016x}", name.finish()));
    if is_fresh && folder.exists() {
        fs::remove_dir_all(&folder).with_context(|| format!("cannot remove {}", folder.display()))?;
    }
    let mut others: Vec<_> =
        fs::read_dir(&all).into_iter().flatten().flatten().filter(|it| it.path() != folder).collect();
    others.sort_by_key(|other| std::cmp::Reverse(other.metadata().and_then(|it| it.modified()).ok()));
    others.iter().skip(KEPT - 1).for_each(|old| _ = fs::remove_dir_all(old.path()));
    Ok(folder)
}

/// A game whose history is the file's match, as that was played, and any warnings. Mods are laid over it later.
fn of_file(file: &Path, source: Source, profile: &Profile) -> Result<(Game, Vec<String>)> {
    let is_a_scenario = file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
    let mut warnings = Vec::new();
    let game = if is_a_scenario {
        of_scenario(file, source, profile)?
    } else {
        of_recording(file, &source, profile, &mut warnings)?
    };
    if game.history().ticks().is_some_and(|ticks| *ticks.start() > 0 && *ticks.end() > MOST_TICKS) {
        warnings.push("The history holds only the last ten minutes of it.".into());
    }
    Ok((game, warnings))
}

fn of_recording(file: &Path, source: &Source, profile: &Profile, warnings: &mut Vec<String>) -> Result<Game> {
    let mut playback = Playback::open(file, &source.with_mods(Vec::new())?)?;
    // What it carries has its own mods in it already, and they must not be laid twice.
    if source.mods().iter().any(|it| playback.had_mod(&it.manifest.name)) {
        playback = Playback::open(file, source)?;
    }
    let start = Start {
        profile: profile.clone(),
        seed: playback.setup().seed,
        setup: Some(playback.setup().clone()),
    };
    let mut game = Game::start(Arc::new(Linked), playback.source().clone(), start)?;
    let beginning = playback.beginning().map_or_else(|| game.logic().save(), |saved| Ok(saved.to_vec()))?;
    game.begin_in(&beginning).context("the state that the recording begins in no longer fits")?;
    while let Some(input) = playback.input().and_then(|input| input.replayed) {
        replay(&mut game, input)?;
        // With other values the same presses are still worth seeing.
        if let Some(error) = playback.verify(game.logic().checksum()?).err().filter(|_| warnings.is_empty()) {
            warnings.push(format!("{error:#}"));
        }
    }
    Ok(game)
}

fn of_scenario(file: &Path, source: Source, profile: &Profile) -> Result<Game> {
    let (name, mut session) = (file.display().to_string(), source.open()?);
    let bytes = read_at_most(file, LARGEST_FILE).with_context(|| format!("cannot read {name}"))?;
    let script = Scenario::parse(&name, &bytes, &session.content).map_err(listed)?;
    let mut staged = scenario::stage(&script, &session.content, &session.modules)
        .map_err(|cause| anyhow!("{name}: {cause}"))?;
    let start =
        Start { profile: profile.clone(), seed: staged.setup.seed, setup: Some(staged.setup.clone()) };
    session.start(&start).map_err(anyhow::Error::msg)?;
    session.state.run = Some(staged.clone());
    let mut game = Game::start(Arc::new(Linked), source, start)?;
    game.begin_in(&session.save())?;
    let mut inputs = Vec::new();
    scenario::play(&script, &mut staged, &session.content, &session.modules, |input| inputs.push(input));
    inputs.into_iter().try_for_each(|input| replay(&mut game, input))?;
    Ok(game)
}

fn replay(game: &mut Game, input: MatchInput) -> Result<()> {
    let has_advanced = game.replay(input, &mut Output::default(), &mut Notices::default());
    has_advanced
        .then_some(())
        .context("the game stopped before the end of the file; `replay` or `sim` says where")
}
