//! What the workbench keeps between two runs, and when.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use paperwick_api::staging::Overlays;
use paperwick_app::live::Game;
use paperwick_app::notices::{Notices, Topic};
use serde::{Deserialize, Serialize};

use super::Workbench;
use super::edit::Edits;
use super::time::{Order, Span};

/// The most that a crash or a kill can cost.
const KEEP_EVERY: Duration = Duration::from_secs(2);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Memory {
    is_open: bool,
    is_paused: bool,
    speed: Option<f32>,
    span: Option<Span>,
    is_looping: bool,
    /// The tick on show, if that is not the present.
    visiting: Option<u32>,
    overlays: Overlays,
    edits: Edits,
}

impl Workbench {
    pub(super) fn resume(&mut self, game: &mut Game, notices: &mut Notices) -> Result<()> {
        let cannot = "the last session cannot be resumed, so this is a new one";
        let opened = self.shelf.as_mut().map(|shelf| shelf.open::<Memory>(game.revision()));
        let Some((left, memory)) = opened.transpose().context(cannot)?.flatten() else {
            return Ok(());
        };
        // These are about the files, and hold even if the fight does not.
        self.panels.edit.recall(memory.edits);
        game.resume(left, notices).context(cannot)?;
        notices.brief(Topic::Workbench, "Resumed the last session. --fresh starts a new one.");
        self.is_open = memory.is_open;
        self.panels.see.overlays = memory.overlays;
        let orders = [
            memory.speed.map(Order::Speed),
            memory.span.map(Order::Mark),
            memory.is_looping.then_some(Order::Loop(true)),
            memory.visiting.map(Order::Seek),
            memory.is_paused.then_some(Order::Pause(true)),
        ];
        orders.into_iter().flatten().try_for_each(|order| self.time.obey(order, game))?;
        self.time.is_paused = memory.is_paused;
        Ok(())
    }

    pub(super) fn keep_if_due(&mut self, game: &mut Game) -> Result<()> {
        if self.kept_at.elapsed() < KEEP_EVERY { Ok(()) } else { self.keep(game) }
    }

    pub(super) fn keep(&mut self, game: &mut Game) -> Result<()> {
        self.kept_at = Instant::now();
        let (Some(shelf), time) = (&mut self.shelf, &self.time) else { return Ok(()) };
        let memory = Memory {
            is_open: self.is_open,
            is_paused: time.is_paused,
            speed: Some(time.speed),
            span: time.span,
            is_looping: time.looping().is_some(),
            visiting: time.tick(game).filter(|_| !time.is_present()),
            overlays: self.panels.see.overlays,
            edits: self.panels.edit.edits(),
        };
        let state = time.present(game)?;
        shelf.keep(game, state, serde_json::to_value(memory)?)
    }
}
