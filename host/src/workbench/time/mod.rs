//! Where in time the game is, and how it moves: paused, slowed, in the past, or round a loop.

mod differences;
mod feel;
mod looping;
mod orders;
mod presses;
mod states;
#[cfg(test)]
mod tests;

use std::time::Duration;

use anyhow::{Context, Result};
pub use differences::headline;
pub use looping::Loop;
pub use orders::Order;
use paperwick_api::boundary::Failure;
use paperwick_api::input::{Actions, Input};
use paperwick_api::output::Output;
use paperwick_api::setup::Mode;
use paperwick_api::staging::Staging;
use paperwick_api::take::{Excerpt, Ghost};
use paperwick_app::history::Fidelity;
use paperwick_app::live::Game;
use paperwick_app::notices::Notices;
pub use states::SavedState;

pub const SPEEDS: [f32; 4] = [1.0, 0.5, 0.25, 0.1];

/// It begins in the state after tick `from`, and plays up to and with tick `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Span {
    pub from: u32,
    pub to: u32,
}

/// A visit to an earlier tick.
struct Visit {
    tick: u32,
    fidelity: Fidelity,
    /// The saved state to come back to.
    present: Vec<u8>,
    looping: Option<Loop>,
}

pub struct Time {
    pub is_paused: bool,
    /// It is paused only until the player presses something.
    pub awaits_a_press: bool,
    pub speed: f32,
    pub span: Option<Span>,
    pub states: [Option<SavedState>; 4],
    /// The slot that was last used, which the keys mean.
    pub slot: usize,
    visit: Option<Visit>,
    /// Ticks to play in the present although it is paused.
    steps_owed: u32,
    staging: Vec<Staging>,
    /// Pressed during a pause and still down, so that a fight can be played a step at a time.
    unspent: Actions,
    restarts: u32,
}

impl Default for Time {
    fn default() -> Self {
        Self {
            is_paused: false,
            awaits_a_press: false,
            speed: 1.0,
            span: None,
            states: Default::default(),
            slot: 0,
            visit: None,
            steps_owed: 0,
            staging: Vec::new(),
            unspent: Actions::NONE,
            restarts: 0,
        }
    }
}

impl Time {
    /// The tick on show, once one has been played.
    pub fn tick(&self, game: &Game) -> Option<u32> {
        self.visit.as_ref().map(|visit| visit.tick).or_else(|| Some(*game.history().ticks()?.end()))
    }

    /// The saved state that the fight goes on from.
    pub fn present(&self, game: &mut Game) -> Result<Vec<u8>, Failure> {
        self.visit.as_ref().map_or_else(|| game.logic().save(), |visit| Ok(visit.present.clone()))
    }

    pub fn is_present(&self) -> bool {
        self.visit.is_none()
    }

    /// Whether it is still working on an order or an edit.
    pub fn is_busy(&self, game: &Game) -> bool {
        self.steps_owed > 0 || self.looping().is_some_and(|looping| !looping.is_settled(game))
    }

    pub fn fidelity(&self) -> Fidelity {
        self.visit.as_ref().map_or(Fidelity::Exact, |visit| visit.fidelity)
    }

    pub fn looping(&self) -> Option<&Loop> {
        self.visit.as_ref()?.looping.as_ref()
    }

    fn loop_mut(&mut self) -> Option<&mut Loop> {
        self.visit.as_mut()?.looping.as_mut()
    }

    pub fn ghosts(&self) -> &[Ghost] {
        self.visit.as_ref().and_then(|visit| Some(visit.looping.as_ref()?.ghosts(visit.tick))).unwrap_or(&[])
    }

    /// One tick that is due. Says whether the game advanced.
    pub fn step(
        &mut self,
        mut input: Input,
        game: &mut Game,
        output: &mut Output,
        notices: &mut Notices,
    ) -> Result<bool> {
        self.notice_a_restart(game);
        let player = &mut input.players[0];
        if self.awaits_a_press && !(player.pressed.is_empty() && input.typed.is_empty()) {
            (self.is_paused, self.awaits_a_press) = (false, false);
        } else if self.awaits_a_press {
            // The latest tick may have been a bot's or a replay's, which asked for no text.
            output.wants_text |= game.setup().is_some_and(|setup| setup.mode == Mode::Inkroad);
        }
        let waiting = std::mem::take(&mut self.unspent);
        waiting
            .iter()
            .filter(|&action| player.held.contains(action))
            .for_each(|it| player.pressed.insert(it));
        if self.is_paused && self.steps_owed == 0 {
            self.unspent = player.pressed;
            return Ok(false);
        }
        self.steps_owed = self.steps_owed.saturating_sub(1);
        let Some(visit) = &mut self.visit else {
            input.staging.append(&mut self.staging);
            let advanced = game.step(&input, output, notices);
            // Its ticks were those of another match.
            self.span.take_if(|_| advanced && output.began.is_some());
            return Ok(advanced);
        };
        if let Some(looping) = &mut visit.looping {
            return match looping.step(&mut visit.tick, game, output, notices) {
                Ok(advanced) => Ok(advanced),
                Err(failure) => Err(self.give_up(&failure, game)),
            };
        }
        let Some(played) = game.history().played(visit.tick + 1) else {
            // Nobody is ready for the fight to go on at the instant that a replay of it ends.
            self.is_paused = true;
            return self.come_back(game).map(|()| false);
        };
        if !game.replay(played.input, output, notices) {
            return Ok(false);
        }
        (visit.tick, visit.fidelity) = (visit.tick + 1, Fidelity::Exact);
        if game.logic().checksum() != Ok(played.checksum) {
            let tick = visit.tick;
            self.show(tick, game)?;
        }
        Ok(true)
    }

    /// Gives a loop up to `budget` in which to play its span by the newest code and content.
    pub fn rehearse(&mut self, game: &mut Game, budget: Duration) -> Result<()> {
        self.notice_a_restart(game);
        let Some(Visit { tick, looping: Some(looping), .. }) = &mut self.visit else { return Ok(()) };
        looping.rehearse(*tick, game, budget).map_err(|failure| self.give_up(&failure, game))
    }

    fn seek(&mut self, tick: u32, game: &mut Game) -> Result<()> {
        if let Some(Visit { tick: shown, fidelity, looping: Some(looping), .. }) = &mut self.visit {
            *fidelity = Fidelity::Exact;
            return looping.seek(tick, game).map(|tick| *shown = tick).map_err(|it| self.give_up(&it, game));
        }
        match game.history().ticks() {
            Some(ticks) if tick < *ticks.end() => self.show(tick.max(*ticks.start()), game),
            _ => self.come_back(game),
        }
    }

    fn show(&mut self, tick: u32, game: &mut Game) -> Result<()> {
        let visit = self.leave(game)?;
        match game.seek(tick) {
            Ok(fidelity) => (visit.tick, visit.fidelity) = (tick, fidelity),
            Err(failure) => return Err(self.give_up(&failure, game)),
        }
        Ok(())
    }

    fn leave(&mut self, game: &mut Game) -> Result<&mut Visit> {
        let visit = match self.visit.take() {
            Some(visit) => visit,
            None => {
                let (tick, present) = (self.tick(game).unwrap_or(0), game.logic().save()?);
                Visit { tick, fidelity: Fidelity::Exact, present, looping: None }
            }
        };
        self.steps_owed = 0;
        Ok(self.visit.insert(visit))
    }

    fn come_back(&mut self, game: &mut Game) -> Result<()> {
        let Some(visit) = self.visit.take() else { return Ok(()) };
        self.is_paused = true;
        game.return_to(&visit.present).context("the present no longer fits, so the match starts over")
    }

    fn give_up(&mut self, failure: &Failure, game: &mut Game) -> anyhow::Error {
        let cause = anyhow::Error::from(failure.clone())
            .context("that moment cannot be shown, so this is the present");
        self.come_back(game).err().unwrap_or(cause)
    }

    /// A match that had to start over has no past.
    fn notice_a_restart(&mut self, game: &Game) {
        if std::mem::replace(&mut self.restarts, game.restarts()) != game.restarts() {
            (self.visit, self.span) = (None, None);
        }
    }
}

fn excerpt(span: Span, game: &mut Game) -> Result<Excerpt, Failure> {
    let played = (span.from + 1..=span.to).map_while(|tick| game.history().played(tick));
    Ok(Excerpt {
        inputs: played.map(|played| played.input).collect(),
        start: game.recall(span.from)?.save()?,
    })
}
