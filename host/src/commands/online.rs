//! `paperwick host` and `paperwick join`: an online match without the menus.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use paperwick_api::Name;
use paperwick_api::event::{Event, TimedEvent};
use paperwick_api::input::Opening;
use paperwick_api::online::{self, Code, MOST_DELAY, MOST_MEMBERS, MemberId, Status, Wish};
use paperwick_api::profile::Profile;
use paperwick_api::setup::{BotKind, Guest, MatchSetup, Mode, Start};
use paperwick_app::exit::{Usage, tell};
use paperwick_app::live::{Linked, watch};
use paperwick_app::mods::Mods;
use paperwick_app::notices::Notices;
use paperwick_app::{App, Plan, events};
use paperwick_net::{Call, Link};

use super::play;
use crate::cli::{self, Globals, MatchArgs, one_of};
use crate::headless::checked_setup;
use crate::unseen::{self, Unseen};
use crate::window;
use crate::workbench::{self, Folders, Home};

/// How often a game with no window looks for ticks that are due.
const FRAME: Duration = Duration::from_millis(4);

#[derive(Debug, clap::Args)]
pub struct HostArgs {
    /// Begins as soon as this many are in the room, the host among them. Any that the mode has no place for watch
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(2..=MOST_MEMBERS as i64))]
    players: u8,
    /// Has the workbench, whose edits go to everyone. They are saved in the last --mod that is a folder, or in --content
    #[arg(long, conflicts_with = "headless")]
    workbench: bool,
    #[command(flatten)]
    own: OwnArgs,
    #[command(flatten)]
    game: MatchArgs,
}

#[derive(Debug, clap::Args)]
pub struct JoinArgs {
    /// The host's code, or a link that has it
    code: Code,
    /// Whom the player is [default: heron]
    #[arg(long, value_parser = cli::name)]
    fighter: Option<Name>,
    /// Plays for the player
    #[arg(long, value_parser = one_of::<BotKind>())]
    bot: Option<BotKind>,
    /// Agrees to play by the host's mods and settings, without being asked
    #[arg(long)]
    agree: bool,
    #[command(flatten)]
    own: OwnArgs,
}

#[derive(Debug, clap::Args)]
struct OwnArgs {
    /// Has no window or sound, keeps no saves, and ends with the match
    #[arg(long)]
    headless: bool,
    /// Stops after this many ticks, of 60 a second, if the match has not ended
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Takes no seat
    #[arg(long)]
    watch: bool,
    /// Holds this player's input back by so many ticks [default: the saved setting, at first 2]
    #[arg(long, value_name = "TICKS", value_parser = clap::value_parser!(u8).range(..=i64::from(MOST_DELAY)))]
    delay: Option<u8>,
}

#[cfg(feature = "online")]
pub fn call(call: Call) -> Result<Box<dyn Link>, String> {
    Ok(Box::new(paperwick_link::Iroh::open(call)))
}

#[cfg(not(feature = "online"))]
pub fn call(_: Call) -> Result<Box<dyn Link>, String> {
    Err("This build has no online play. Start it with PAPERWICK_ONLINE=1 scripts/dev.".into())
}

pub fn host(args: &HostArgs, globals: &Globals) -> Result<()> {
    let _parsed = paperwick_content::memo::keep();
    let content = globals.source()?.open()?.content;
    let seed = fastrand::u64(..1_000_000_000);
    let setup =
        checked_setup(&args.game, MatchSetup { seed, mode: Mode::Duel, ..MatchSetup::default() }, &content)?;
    let guests = vec![Guest { fighter: setup.fighter, ..Guest::default() }];
    paperwick_modes::check(&MatchSetup { guests, ..setup.clone() }, &content).map_err(Usage)?;
    if setup.invincible || setup.night.date.is_some() {
        return Err(Usage("neither --invincible nor the almanac's --date can be played online".into()).into());
    }
    let errand =
        online::Errand { join: None, bot: setup.bot, setup, players: args.players, watches: args.own.watch };
    run(Errand::new(errand, &args.own, false), args.workbench, globals)
}

pub fn join(args: &JoinArgs, globals: &Globals) -> Result<()> {
    let usual = MatchSetup::default();
    let setup = MatchSetup { fighter: args.fighter.unwrap_or(usual.fighter), ..usual };
    let errand =
        online::Errand { join: Some(args.code), setup, bot: args.bot, players: 0, watches: args.own.watch };
    run(Errand::new(errand, &args.own, args.agree), false, globals)
}

fn run(errand: Errand, has_workbench: bool, globals: &Globals) -> Result<()> {
    let (mut plan, updates) = if errand.is_headless {
        let (send, updates) = channel();
        let profile = Profile { settings: globals.saved_profile().settings, ..Profile::default() };
        let plan = unseen::plan(globals.source()?, Start { profile, ..Start::default() })?;
        (Plan { updates, mods: Mods::new(None, globals.mods.clone()), ..plan }, send)
    } else {
        play::plan(None, None, Arc::new(Linked), globals)?
    };
    plan.pause_unfocused = false;
    let _watches = play::watch_mods(&mut plan, &updates);
    let _watch = globals.content.as_deref().map(|folder| watch::content(folder, updates)).transpose()?;
    if errand.is_headless {
        return run_unseen(plan, errand, globals);
    }
    let fit = || {
        let home = super::workbench::home(globals).or(globals.content.clone().map(Home::Content));
        let home =
            home.context(Usage("--workbench needs a --mod folder or --content to save its edits in".into()))?;
        let exports = super::workbench::own_folder(globals, "exports");
        let folders = Folders { home, is_scratch: false, scenarios: exports.clone(), exports, session: None };
        anyhow::Ok(workbench::fitting(folders, workbench::Opening::Closed, &plan.game))
    };
    let tool = has_workbench.then(fit).transpose()?;
    let empty = window::Empty::open(&plan.profile, &globals.window, paperwick_render::prepare)?;
    window::run_in(empty, plan, tool, Some(errand), &globals.window)
}

fn run_unseen(plan: Plan, mut errand: Errand, globals: &Globals) -> Result<()> {
    let mut platform = Unseen::new(call);
    let mut app = App::open(plan, Notices::default(), &mut platform);
    app.online.relay.clone_from(&globals.window.relay);
    errand.begin(&mut app);
    let mut previous = Instant::now();
    while !app.is_closing {
        app.reload(&mut platform);
        let now = Instant::now();
        app.advance(now - std::mem::replace(&mut previous, now), 1.0, &mut platform)?;
        errand.print(&std::mem::take(&mut platform.events));
        platform.sounds.clear();
        errand.follow(&mut app)?;
        app.wait(FRAME);
    }
    let tally = app.online.tally();
    tell(format_args!("{} rollbacks and {} stalls in {} ticks", tally.rollbacks, tally.stalls, tally.ticks));
    app.wind_up(&mut platform)
}

/// What a command has asked of an app, and how far that has come.
pub struct Errand {
    asked: online::Errand,
    is_headless: bool,
    ticks: Option<u32>,
    delay: Option<u8>,
    agrees: bool,
    has_invited: bool,
    /// The tick of the `end` that has been printed.
    ended: Option<u32>,
}

impl Errand {
    fn new(asked: online::Errand, own: &OwnArgs, agrees: bool) -> Self {
        let OwnArgs { headless: is_headless, ticks, delay, .. } = *own;
        Self { asked, is_headless, ticks, delay, agrees, has_invited: false, ended: None }
    }

    pub fn begin(&self, app: &mut App) {
        app.opening = Some(Opening::Errand(Box::new(self.asked.clone())));
        (app.online.most_ticks, app.online.delay) = (self.ticks, self.delay);
    }

    /// A script that has stopped reading does not stop the others' match.
    pub fn print(&mut self, events: &[TimedEvent]) {
        for timed in events {
            let _ = writeln!(io::stdout(), "{}", events::line(timed));
            self.ended = self.ended.or(matches!(timed.event, Event::End { .. }).then_some(timed.tick.0));
        }
    }

    pub fn follow(&mut self, app: &mut App) -> Result<()> {
        match app.online.status() {
            Status::In { code, own: MemberId::HOST, .. }
                if !std::mem::replace(&mut self.has_invited, true) =>
            {
                writeln!(io::stdout(), r#"{{"host":"invite","code":"{code}"}}"#)?;
            }
            Status::Offered(_) if self.agrees => app.online.wishes.push(Wish::Agree),
            Status::Offered(differences) if self.is_headless => {
                bail!("the host plays by other content. {differences} To play by it, add --agree")
            }
            // The host's goodbye may come in the same breath as its last tick.
            Status::Out(_) if app.online.was_played_out() => {}
            // A window says so itself, once it has been of any use.
            Status::Out(cause) if self.is_headless || self.ended.is_none() && app.output.is_at_the_title => {
                bail!("{cause}")
            }
            _ => {}
        }
        app.is_closing |= self.ended.is_some() && (self.is_headless || self.ticks.is_some());
        Ok(())
    }
}
