//! A match with no window, devices or saves, for the commands that print, picture or record one.

use anyhow::{Result, anyhow};
use paperwick_api::Name;
use paperwick_api::event::{Event, TimedEvent};
use paperwick_api::input::Input;
use paperwick_api::output::Output;
use paperwick_api::profile::Profile;
use paperwick_api::setup::{MatchSetup, Start};
use paperwick_app::exit::Usage;
use paperwick_content::Content;
use paperwick_session::Session;

use crate::cli::{Globals, MatchArgs};

pub struct Headless {
    pub session: Session,
    /// Of the latest tick.
    pub output: Output,
    over: bool,
}

impl Headless {
    /// Starts the match that the arguments name, with the default settings.
    pub fn open(globals: &Globals, game: &MatchArgs) -> Result<Self> {
        Self::open_with(globals, game, Profile::default())
    }

    pub fn open_with(globals: &Globals, game: &MatchArgs, profile: Profile) -> Result<Self> {
        let session = globals.source()?.open()?;
        let setup = checked_setup(game, MatchSetup::default(), &session.content)?;
        Self::start(session, &Start { profile, seed: setup.seed, setup: Some(setup) })
    }

    pub fn start(mut session: Session, start: &Start) -> Result<Self> {
        session.start(start).map_err(|cause| anyhow!("cannot start the match: {cause}"))?;
        Ok(Self { session, output: Output::default(), over: false })
    }

    /// One tick with nobody at the controls but the match's bot.
    pub fn step(&mut self) -> &Output {
        self.step_with(&Input::default())
    }

    pub fn step_with(&mut self, input: &Input) -> &Output {
        self.session.step(input, &mut self.output);
        self.over |= self.output.events.iter().any(|timed| matches!(timed.event, Event::End { .. }));
        &self.output
    }

    /// Whether the match has given its `end` event.
    pub fn is_over(&self) -> bool {
        self.over
    }

    /// The `end` event of a match that is cut short here.
    pub fn end_event(&self) -> TimedEvent {
        let fight = &self.session.state.run.as_ref().expect("a match was started").fight;
        TimedEvent { tick: fight.tick, event: paperwick_query::modes::end_event(fight) }
    }
}

/// The set-up that `game` asks for, if `content` has all that it names.
pub fn checked_setup(game: &MatchArgs, defaults: MatchSetup, content: &Content) -> Result<MatchSetup, Usage> {
    let mut setup = game.setup(defaults);
    if let Some(name) = setup.game {
        among("game", name, content.games.entries().iter().map(|game| game.name).collect())?;
        setup.mode = content.games[paperwick_api::id::GameId::named(&name)].mode();
    }
    let playable = content.kinds.entries().iter().filter(|kind| !kind.value.stances.is_empty());
    among("fighter", setup.fighter, playable.map(|kind| kind.name).collect())?;
    among("arena", setup.arena, content.arenas.entries().iter().map(|arena| arena.name).collect())?;
    paperwick_modes::check_night(&setup, content).map_err(Usage)?;
    paperwick_modes::check(&setup, content).map_err(|cause| Usage(format!("--opponent: {cause}")))?;
    Ok(setup)
}

pub fn among(kind: &str, name: Name, known: Vec<Name>) -> Result<(), Usage> {
    if known.contains(&name) {
        return Ok(());
    }
    let known: Vec<&str> = known.iter().map(Name::as_str).collect();
    Err(Usage(format!(
        "--{kind}: there is no {kind} \"{name}\" to choose; the game has: {}",
        if known.is_empty() { "none".into() } else { known.join(", ") }
    )))
}
