//! The command line's grammar. Outside scripts rely on these names.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Once;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use paperwick_api::Name;
use paperwick_api::night::{Day, NightSetup};
use paperwick_api::profile::Profile;
use paperwick_api::setup::{BotKind, Difficulty, MatchSetup, Mode};
use paperwick_api::typing::Typing;
use paperwick_app::content::Source;
use paperwick_app::exit::tell;
use paperwick_app::saves;
use paperwick_mods::{Mod, Setting};
use strum::VariantArray;

use crate::commands::{
    balance, bench, check, exploit, listen, mods, moves, online, play, replay, shot, sim, soak, tune,
};

/// Paperwick, a sword game of paper lanterns. With no command, opens the title screen.
#[derive(Debug, Parser)]
#[command(name = "paperwick", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub globals: Globals,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Goes straight into a match
    Play(play::Args),
    /// Opens an online room for a match, prints its code as a JSON line, and then the events that are confirmed
    Host(online::HostArgs),
    /// Joins an online room, and prints the events that are confirmed
    Join(online::JoinArgs),
    /// Runs a match with no window or sound, and prints its events as JSON lines
    Sim(sim::Args),
    /// Plays a recording again and prints its events; fails at the first tick that differs
    Replay(replay::Args),
    /// Writes the real renderer's picture of a match as a PNG; needs no display
    Shot(shot::Args),
    /// Writes a sheet of rigs and clips, with hit boxes, as a PNG; needs no display
    Poses(crate::commands::poses::Args),
    /// Writes the real mixer's sound of a match, a theme or a cue as a WAV file; needs no device
    Listen(listen::Args),
    /// Validates content, and reports every problem with its file, line and column
    Check(check::Args),
    /// Prints a fighter's frame data as a table
    Moves(moves::Args),
    /// Plays many seeded matches with bots, and sums them up with confidence intervals
    Balance(balance::Args),
    /// Opens a match, a recording or a scenario in the workbench, to tune a mod or a content folder
    Workbench(crate::commands::workbench::Args),
    /// Searches for the values that bring matches to a goal, and confirms them on fresh seeds
    Tune(tune::Args),
    /// Searches for simple ways to win, endless combos, safe spots and endless score
    Exploit(exploit::Args),
    /// Makes, packs, installs and lists mods
    #[command(subcommand)]
    Mod(mods::Args),
    /// Says where the saves are, prints what the game reads in them, and fails at any fault. It also exports and imports them
    Saves(crate::commands::saves::Args),
    /// Measures this machine
    Bench(bench::Args),
    /// Plays for hours with bots and with random input; fails at a panic, a stall or growing memory
    Soak(soak::Args),
    /// Plays, and swaps in each edit to the logic or the content as it is saved
    #[cfg(feature = "reload")]
    Dev(crate::commands::dev::Args),
}

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Everywhere")]
pub struct Globals {
    /// Uses this content folder in place of the built-in content; a window reloads it as it changes
    #[arg(long, global = true, value_name = "DIR")]
    pub content: Option<PathBuf>,
    /// Lays this mod, a folder or a zip, over the content. Repeat it for more; a later one wins
    #[arg(long = "mod", global = true, value_name = "PATH")]
    pub mods: Vec<PathBuf>,
    /// Changes one value for this run, over the content and the mods: moves.wading_1.windup=7. Repeat it for more
    #[arg(long = "set", global = true, value_name = "PATH=VALUE")]
    pub settings: Vec<Setting>,
    /// Inkroad draws on this word list: lines, columns or JSON
    #[arg(long, global = true, value_name = "FILE")]
    pub words: Option<PathBuf>,
    /// Keeps the saves in this folder. Only `play`, `dev` and the title screen write saves
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    #[command(flatten)]
    pub window: WindowArgs,
}

impl Globals {
    /// The content, with any word list in it. What is skipped of either is said on standard error, once.
    pub fn source(&self) -> anyhow::Result<Source> {
        static TOLD: Once = Once::new();
        let source = self.read_source()?;
        TOLD.call_once(|| source.warnings().iter().for_each(tell));
        Ok(source)
    }

    /// The same, for a command that has its own way to say so.
    pub fn read_source(&self) -> anyhow::Result<Source> {
        let mods = self.mods.iter().map(|path| Mod::read(path)).collect::<Result<_, _>>()?;
        self.plain_source()?.with_layers(mods, self.settings.clone())
    }

    /// For a window that writes no saves.
    pub fn saved_profile(&self) -> Profile {
        saves::folder(self.data_dir.as_deref()).map(|folder| saves::peek(&folder).0).unwrap_or_default()
    }

    pub fn plain_source(&self) -> anyhow::Result<Source> {
        let source = Source::read(self.content.as_deref())?;
        if self.words.is_some() { source.with_words(self.words.as_deref()) } else { Ok(source) }
    }
}

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "In a window")]
pub struct WindowArgs {
    /// Opens the window at this size, such as 1280x720, and neither uses nor changes its saved place
    #[arg(long, global = true, value_name = "WxH", value_parser = window_size)]
    pub window: Option<(u32, u32)>,
    /// Takes a script's commands on standard input, and reports as JSON lines on standard output
    #[arg(long, global = true)]
    pub remote: bool,
    /// Starts with the clock held, so that ticks pass only by the script's `step`
    #[arg(long, global = true, requires = "remote")]
    pub held: bool,
    /// Plays online through this relay, in place of those in the settings, and contacts no other service
    #[arg(long, global = true, value_name = "URL", env = "PAPERWICK_RELAY")]
    pub relay: Option<String>,
}

/// The arguments that choose a match.
#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "Match")]
pub struct MatchArgs {
    /// [default: vigil]
    #[arg(long, value_parser = one_of::<Mode>())]
    pub mode: Option<Mode>,
    /// Plays a fighting mode that the content or a mod has under `games/`
    #[arg(long, value_parser = name, conflicts_with = "mode")]
    pub game: Option<Name>,
    /// Whom the player is: heron, minnow, cricket, catfish or magpie [default: heron]
    #[arg(long, value_parser = name)]
    pub fighter: Option<Name>,
    /// Whom the player faces: one of the five, effigy, snuffer or moth_regent, or in Practice any kind. In a
    /// procession, a boss brings the Guttered against the five [default: in a duel, by the seed]
    #[arg(long, value_parser = name)]
    pub opponent: Option<Name>,
    /// One of bridge, lofts and delta. Inkroad and the Long Night go through all three [default: bridge]
    #[arg(long, value_parser = name)]
    pub arena: Option<Name>,
    /// [default: medium; in a window, the saved setting]
    #[arg(long, value_parser = one_of::<Difficulty>())]
    pub difficulty: Option<Difficulty>,
    /// The wave to start at, or in Inkroad the stretch, or in the Long Night the fight [default: 1]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub wave: Option<u32>,
    /// Decides all that is random [default: 1; in a window, a new one each time]
    #[arg(long)]
    pub seed: Option<u64>,
    /// With --mode tutorial, plays the fighter's trials, from the one that --wave counts to
    #[arg(long)]
    pub trials: bool,
    /// The player cannot be put out
    #[arg(long)]
    pub invincible: bool,
    /// Swears to this vow in the Long Night. Repeat it for more
    #[arg(long = "vow", value_name = "NAME", value_parser = name)]
    pub vows: Vec<Name>,
    /// Sets out on the Long Night with this line painted. Repeat it for more
    #[arg(long = "line", value_name = "NAME", value_parser = name)]
    pub lines: Vec<Name>,
    /// Plays the almanac's night for this date, which has a seed of its own
    #[arg(long, value_name = "YYYY-MM-DD")]
    pub date: Option<Day>,
    /// Plays for the player
    #[arg(long, value_parser = one_of::<BotKind>())]
    pub bot: Option<BotKind>,
    /// How fast the typist bot is, in words a minute [default: 60]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=300))]
    pub wpm: Option<u32>,
    /// The typing speed that Inkroad's foes are set for [default: 40; with no bot in a window, the saved
    /// setting]
    #[arg(long, value_parser = clap::value_parser!(u32).range(5..=200))]
    pub pace: Option<u32>,
}

impl MatchArgs {
    /// What the arguments say, and `defaults` for what they leave open.
    pub fn setup(&self, defaults: MatchSetup) -> MatchSetup {
        let is_night = !self.vows.is_empty() || !self.lines.is_empty() || self.date.is_some();
        MatchSetup {
            mode: self.mode.unwrap_or(if is_night { Mode::Night } else { defaults.mode }),
            night: NightSetup {
                vows: self.vows.clone(),
                lines: self.lines.clone(),
                date: self.date,
                ..NightSetup::default()
            },
            game: self.game.or(defaults.game),
            fighter: self.fighter.unwrap_or(defaults.fighter),
            arena: self.arena.unwrap_or(defaults.arena),
            difficulty: self
                .difficulty
                .or(self.date.map(|_| Difficulty::Medium))
                .unwrap_or(defaults.difficulty),
            wave: self.wave.unwrap_or(defaults.wave),
            seed: self.seed.unwrap_or(defaults.seed),
            trials: self.trials,
            invincible: self.invincible,
            bot: self.bot,
            typing: Typing {
                bot_wpm: self.wpm.unwrap_or(defaults.typing.bot_wpm),
                pace: self.pace.unwrap_or(defaults.typing.pace),
                ..defaults.typing.clone()
            },
            opponent: self.opponent.or(defaults.opponent),
            ..defaults
        }
    }
}

/// Parses one of an enum's snake_case names. A wrong one gets a list of the right ones.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Copy + Into<&'static str> + FromStr<Err = strum::ParseError> + Send + Sync,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(|&variant| variant.into()))
        .try_map(|name| name.parse::<T>())
}

fn window_size(text: &str) -> Result<(u32, u32), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (16..=16384).contains(side));
    let size = text.split_once('x').and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or("give a width and a height from 16 to 16384, such as 1280x720")
}

pub fn name(text: &str) -> Result<Name, &'static str> {
    Name::from(text).map_err(|_| "no name is that long")
}
