//! `paperwick` and `paperwick play`: the game in a window.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use anyhow::Result;
use paperwick_api::profile::Profile;
use paperwick_api::setup::{MatchSetup, Start};
use paperwick_app::Plan;
use paperwick_app::exit::tell;
use paperwick_app::live::watch::Watch;
use paperwick_app::live::{Code, Game, Linked, Update, watch};
use paperwick_app::mods::{self, Mods};
use paperwick_app::recording::{Recorder, Tape};
use paperwick_app::saves::{self, Saves};
use paperwick_content::Content;

use crate::cli::{Globals, MatchArgs};
use crate::headless::checked_setup;
use crate::output::Outputs;
use crate::window;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Records the first match to this file, for `replay`, up to its end or the first reload
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    game: MatchArgs,
}

/// With no arguments, opens the title screen.
pub fn run(args: Option<&Args>, globals: &Globals) -> Result<()> {
    let record = args.and_then(|args| args.record.as_deref());
    let (saved, parsed) = (Saves::open(globals.data_dir.as_deref()), paperwick_content::memo::keep());
    // A plain launch has no mistake to be told of first, so its window opens while its content is parsed.
    let is_plain = args.is_none()
        && (globals.content.is_none() && globals.words.is_none())
        && (globals.mods.is_empty() && globals.settings.is_empty());
    let early = is_plain.then(|| {
        let source = globals.plain_source()?;
        std::thread::scope(|scope| {
            let prepared = scope.spawn(paperwick_render::prepare);
            scope.spawn(|| Content::parse_ahead(&source.files));
            let mesher = || prepared.join().expect("preparing does not fail");
            window::Empty::open(&saved.1, &globals.window, mesher)
                .inspect(|_| Content::meet_half_way(&source.files))
        })
    });
    let early = early.transpose()?;
    let (mut plan, updates) =
        plan_with(saved, args.map(|args| &args.game), record, Arc::new(Linked), globals)?;
    drop(parsed);
    let _watches = watch_mods(&mut plan, &updates);
    let _watch = globals.content.as_deref().map(|folder| watch::content(folder, updates)).transpose()?;
    let empty = early
        .map_or_else(|| window::Empty::open(&plan.profile, &globals.window, paperwick_render::prepare), Ok)?;
    window::run_in(empty, plan, None, None, &globals.window)
}

pub fn watch_mods(plan: &mut Plan, updates: &Sender<Update>) -> Vec<Watch> {
    // So that the player can find it, and so that it can be watched.
    plan.mods.folder.iter().for_each(|folder| _ = std::fs::create_dir_all(folder));
    let watches = watch::mods(plan.mods.folder.as_deref(), &plan.mods.given, updates).into_iter();
    let mut warn = |error| plan.warnings.push(format!("A mod will not reload: {error:#}"));
    watches.filter_map(|watch| watch.map_err(&mut warn).ok()).collect()
}

/// A game that keeps its saves, and the way to send it new code or content.
pub fn plan(
    game: Option<&MatchArgs>,
    record: Option<&Path>,
    code: Arc<dyn Code>,
    globals: &Globals,
) -> Result<(Plan, Sender<Update>)> {
    plan_with(Saves::open(globals.data_dir.as_deref()), game, record, code, globals)
}

fn plan_with(
    (saves, profile): (Saves, Profile),
    game: Option<&MatchArgs>,
    record: Option<&Path>,
    code: Arc<dyn Code>,
    globals: &Globals,
) -> Result<(Plan, Sender<Update>)> {
    // The content may be opened three times below, and need be parsed only once.
    let _parsed = paperwick_content::memo::keep();
    let mut mods = Mods::new(saves.folder().map(mods::folder_in), globals.mods.clone());
    let (source, mut warnings) = mods.lay(&profile.settings.mods, &globals.plain_source()?, false);
    let mut source = source?.with_settings(globals.settings.clone())?;
    // Short enough to read off a recording and type again.
    let seed = RandomState::new().hash_one(()) % 1_000_000_000;
    let defaults = MatchSetup { seed, ..MatchSetup::default() };
    let checked = |game| anyhow::Ok(checked_setup(game, defaults, &source.open()?.content)?);
    // A fighter may be missing because its mod was left out.
    let mut setup = game.map(checked).transpose().inspect_err(|_| warnings.iter().for_each(tell))?;
    if record.is_some() {
        let saved_list = profile.settings.typing.words.as_deref().map(Path::new);
        Outputs::new(globals).reading(saved_list, "the word list").printing().claim("--record", record)?;
    }
    if globals.words.is_none() {
        source = source.with_saved_words(&profile, &mut warnings);
    }
    // The folder's watch tells of its stray files.
    warnings.extend(source.warning_of_words());
    if let Some((setup, game)) = setup.as_mut().zip(game) {
        if game.bot.is_none() {
            let typing = &profile.settings.typing;
            (setup.typing.pace, setup.typing.adapts) = (game.pace.unwrap_or(typing.pace), typing.adapts);
        }
        setup.difficulty = game.difficulty.unwrap_or(profile.settings.difficulty);
        setup.cold_wick = profile.progress.cold_wick.lost().filter(|_| game.bot.is_none());
    }
    let recorder = record.zip(setup.as_ref()).map(|(path, setup)| Recorder::create(path, setup, &source));
    let tape = recorder.transpose()?.map_or(Tape::None, Tape::recording);
    let seed = setup.as_ref().map_or(seed, |setup| setup.seed);
    let mut game = Game::start(code, source, Start { profile: profile.clone(), setup, seed })?;
    game.keep_panics_in(saves::folder(globals.data_dir.as_deref()).map(|folder| folder.join("panics")));
    let (send, updates) = channel();
    Ok((
        Plan { game, profile, saves: Some(saves), tape, mods, updates, pause_unfocused: true, warnings },
        send,
    ))
}
