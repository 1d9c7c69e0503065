//! What can be asked of time, and what each order does.

use anyhow::{Context, Result, ensure};
use paperwick_api::staging::Staging;
use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_app::live::Game;

use super::{Loop, Span, Time, excerpt};

/// A take keeps every fighter's pose at every tick.
const LONGEST_SPAN: u32 = 60 * TICKS_PER_SECOND;
/// How far a span reaches from its one marked end.
const USUAL_SPAN: u32 = 2 * TICKS_PER_SECOND;

/// What a key, a button or a script asks of time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Pause(bool),
    Step(i32),
    Speed(f32),
    Seek(u32),
    Present,
    Mark(Span),
    MarkStart,
    MarkEnd,
    Unmark,
    Loop(bool),
    /// Makes the loop's latest take the one that later ones are compared with.
    KeepTake,
    /// Whether one of the loop's presses, or else all after the first, come at the first chance.
    Eager(Option<usize>, bool),
    TakeOver,
    SaveState(usize),
    LoadState(usize),
    Stage(Staging),
}

impl Time {
    pub fn obey(&mut self, order: Order, game: &mut Game) -> Result<()> {
        self.notice_a_restart(game);
        let now = self.tick(game).context("no match has been played yet");
        match order {
            Order::Pause(on) => (self.is_paused, self.awaits_a_press, self.steps_owed) = (on, false, 0),
            Order::Speed(speed) => self.speed = speed,
            Order::Step(ticks) if ticks > 0 && self.is_present() => {
                (self.is_paused, self.steps_owed) =
                    (true, self.steps_owed.saturating_add(ticks.unsigned_abs()));
            }
            Order::Step(ticks) => return self.obey(Order::Seek(now?.saturating_add_signed(ticks)), game),
            Order::Seek(tick) => {
                now?;
                (self.is_paused, self.awaits_a_press, self.steps_owed) = (true, false, 0);
                self.seek(tick, game)?;
            }
            Order::Present => self.come_back(game)?,
            Order::Mark(span) => self.mark(span, game)?,
            Order::MarkStart => {
                let from = now?;
                let to = self.span.map(|span| span.to).filter(|&to| to > from);
                self.mark(Span { from, to: to.unwrap_or(from + USUAL_SPAN) }, game)?;
            }
            Order::MarkEnd => {
                let to = now?;
                let from = self.span.map(|span| span.from).filter(|&from| from < to);
                self.mark(Span { from: from.unwrap_or(to.saturating_sub(USUAL_SPAN)), to }, game)?;
            }
            Order::Unmark => {
                self.span = None;
                self.obey(Order::Loop(false), game)?;
            }
            Order::Loop(true) => {
                if self.span.is_none() {
                    self.obey(Order::MarkEnd, game)?;
                }
                self.begin_loop(game)?;
                (self.is_paused, self.awaits_a_press) = (false, false);
            }
            Order::Loop(false) => {
                if self.visit.as_mut().and_then(|visit| visit.looping.take()).is_some() {
                    self.obey(Order::Seek(now?), game)?;
                }
            }
            Order::KeepTake => self.loop_mut().context("no loop is on")?.keep_take(game)?,
            Order::Eager(press, is_eager) => {
                self.loop_mut().context("no loop is on")?.make_eager(press, is_eager, game)?
            }
            Order::SaveState(slot) => self.save_state(slot, now?, game)?,
            Order::LoadState(slot) => self.load_state(slot, game)?,
            Order::TakeOver => self.take_over(now?, game)?,
            Order::Stage(staging) => {
                ensure!(self.is_present(), "the past cannot be staged: take over first");
                self.staging.push(staging);
                self.steps_owed += u32::from(self.is_paused);
            }
        }
        Ok(())
    }

    /// The marked span as the text of a scenario, which expects what the running code and content make of it.
    pub fn scenario(&mut self, game: &mut Game) -> Result<(Span, String)> {
        let span = self.played_span(game)?;
        let excerpt = match self.loop_mut() {
            Some(looping) => looping.excerpt(game)?,
            None => excerpt(span, game)?,
        };
        Ok((span, game.logic().scenario(&excerpt)?))
    }

    /// What there is in the history of the marked span.
    pub fn played_span(&self, game: &Game) -> Result<Span> {
        let (span, ticks) =
            self.span.zip(game.history().ticks()).context("no span is marked: use [ and ]")?;
        let span = Span { from: span.from.max(*ticks.start()), to: span.to.min(*ticks.end()) };
        ensure!(span.from < span.to, "the history has no tick of the marked span");
        Ok(span)
    }

    fn mark(&mut self, span: Span, game: &mut Game) -> Result<()> {
        ensure!(span.from < span.to, "a span ends after it begins");
        ensure!(
            span.to - span.from <= LONGEST_SPAN,
            "a span is at most {LONGEST_SPAN} ticks, which is a minute"
        );
        self.span = Some(span);
        if self.looping().is_some() { self.begin_loop(game) } else { Ok(()) }
    }

    fn begin_loop(&mut self, game: &mut Game) -> Result<()> {
        let span = self.played_span(game)?;
        let looping = Loop::begin(span, game)?;
        self.leave(game)?.looping = Some(looping);
        self.span = Some(span);
        self.seek(span.from, game)
    }

    pub(super) fn take_over(&mut self, tick: u32, game: &mut Game) -> Result<()> {
        // A loop may not yet show what the latest edit makes of this tick.
        if self.looping().is_some() {
            self.seek(tick, game)?;
        }
        if let Some(visit) = self.visit.take() {
            game.go_on_from(visit.tick, visit.looping.as_ref().and_then(Loop::history));
            self.span.take_if(|span| span.from >= visit.tick);
        }
        (self.is_paused, self.awaits_a_press) = (true, true);
        game.logic().dismiss_bot().map_err(Into::into)
    }
}
