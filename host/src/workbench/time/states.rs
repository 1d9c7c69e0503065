//! States that are set aside and taken up again, and those that are changed by hand.

use anyhow::{Context, Result};
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::input::{Input, MatchInput};
use paperwick_api::output::Output;
use paperwick_app::live::Game;
use serde_json::Value;

use super::Time;

pub struct SavedState {
    pub tick: u32,
    saved: Vec<u8>,
}

impl Time {
    pub(super) fn save_state(&mut self, slot: usize, tick: u32, game: &mut Game) -> Result<()> {
        *self.states.get_mut(slot).context("there is no such slot")? =
            Some(SavedState { tick, saved: game.logic().save()? });
        self.slot = slot;
        Ok(())
    }

    /// What came before it may have been another match, so the history begins anew.
    pub(super) fn load_state(&mut self, slot: usize, game: &mut Game) -> Result<()> {
        let state = self.states.get(slot).and_then(Option::as_ref).context("that slot is empty")?;
        game.begin_in(&state.saved)?;
        (self.visit, self.span, self.slot) = (None, None, slot);
        (self.is_paused, self.awaits_a_press) = (true, game.setup().is_none_or(|setup| setup.bot.is_none()));
        Ok(())
    }

    /// Puts `value` at a JSON pointer in the state on show, which becomes the present.
    pub fn change_state(&mut self, pointer: &str, value: Value, game: &mut Game) -> Result<()> {
        let tick = self.tick(game).context("no match has been played yet")?;
        let mut state: Value = serde_json::from_slice(&game.logic().save()?)?;
        *state.pointer_mut(pointer).with_context(|| format!("the state has no {pointer}"))? = value;
        let saved = serde_json::to_vec(&state)?;
        // In the game itself, a panic would be blamed on the code or the content.
        let mut trial = game.revision().open(game.revision())?;
        let idle = Input { replayed: Some(MatchInput::default()), ..Input::default() };
        let tried =
            trial.rewind(&saved).and_then(|()| trial.view(&Viewpoint::default(), &mut DrawList::default()));
        tried
            .and_then(|()| trial.step(&idle, &mut Output::default()))
            .context("the state cannot have that value")?;
        if !self.is_present() {
            self.take_over(tick, game)?;
        }
        Ok(game.go_on_in(&saved)?)
    }
}
