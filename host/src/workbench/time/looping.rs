//! A span that is played again and again with its recorded inputs, and what each edit makes of it.
//!
//! After an edit a second session plays the whole span, a little in each frame. So the differences
//! are known at once, and a paused loop shows the same tick as the edit would have it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use paperwick_api::boundary::{Failure, Logic};
use paperwick_api::input::Input;
use paperwick_api::output::Output;
use paperwick_api::take::{Excerpt, Ghost};
use paperwick_app::history::{History, Revision};
use paperwick_app::live::{Game, carry};
use paperwick_app::notices::Notices;

use super::differences::{self, Difference, Take};
use super::feel::{self, Gauge};
use super::presses::{self, Finger, Press};
use super::{Span, excerpt};

pub struct Loop {
    pub span: Span,
    excerpt: Excerpt,
    pub presses: Vec<Press>,
    /// These two are of the latest take that was played to its end.
    pub differences: Vec<Difference>,
    pub gauges: Vec<Gauge>,
    earlier: Take,
    /// What played that.
    earlier_revision: Arc<Revision>,
    /// What the running revision is, as far as this loop has noticed.
    revision: Arc<Revision>,
    rehearsal: Option<Rehearsal>,
    /// Whether the game's state is one of the rehearsal's.
    is_in_step: bool,
}

struct Rehearsal {
    /// Gone once the take is whole.
    logic: Option<Box<dyn Logic>>,
    history: History,
    take: Take,
    tick: u32,
    finger: Finger,
}

impl Loop {
    pub fn begin(span: Span, game: &mut Game) -> Result<Self, Failure> {
        let excerpt = excerpt(span, game)?;
        let blows = game.history().blows(span.from + 1..=span.to).copied().collect();
        let mut earlier = Take { blows, ..Take::default() };
        for tick in span.from..=span.to {
            let then = game.recall(tick)?;
            earlier.ghosts.push(then.ghosts()?);
            earlier.feels.extend(Some(then.feel()?).filter(|_| tick > span.from));
        }
        let revision = game.revision().clone();
        Ok(Self {
            span,
            presses: presses::of(&excerpt.inputs),
            excerpt,
            differences: Vec::new(),
            gauges: Vec::new(),
            earlier,
            earlier_revision: game.history().chapter(span.to).map_or(&revision, |it| &it.revision).clone(),
            revision,
            rehearsal: None,
            is_in_step: true,
        })
    }

    /// With its eager presses where the latest take had them.
    pub fn excerpt(&mut self, game: &Game) -> Result<Excerpt, Failure> {
        self.notice_an_edit(game);
        let mut excerpt = self.excerpt.clone();
        let played = &self.play_on(game, |_| true)?.take.inputs;
        excerpt.inputs[..played.len()].copy_from_slice(played);
        Ok(excerpt)
    }

    /// With no `press`, all but the first. The earlier take is played again so, or every press would differ.
    pub fn make_eager(&mut self, press: Option<usize>, is_eager: bool, game: &Game) -> Result<(), Failure> {
        let is_meant = |index| press.map_or(index > 0 || !is_eager, |press| press == index);
        self.presses
            .iter_mut()
            .enumerate()
            .filter(|&(index, _)| is_meant(index))
            .for_each(|(_, it)| it.is_eager = is_eager);
        let mut earlier =
            Rehearsal::begin(self.span.from, &self.excerpt.start, &self.earlier_revision, game)?;
        while earlier.tick < self.span.to
            && earlier.step(&self.excerpt, &self.presses, &self.earlier_revision)?
        {}
        (self.earlier, self.rehearsal, self.is_in_step) = (earlier.take, None, false);
        Ok(())
    }

    pub fn ghosts(&self, tick: u32) -> &[Ghost] {
        self.earlier.ghosts.get(tick.saturating_sub(self.span.from) as usize).map_or(&[], Vec::as_slice)
    }

    /// The latest take, as far as it has been played.
    pub fn history(&self) -> Option<&History> {
        self.rehearsal.as_ref().map(|rehearsal| &rehearsal.history)
    }

    /// Whether the differences are those of the running code and content.
    pub fn is_settled(&self, game: &Game) -> bool {
        Arc::ptr_eq(&self.revision, game.revision())
            && self.rehearsal.as_ref().is_some_and(|it| it.logic.is_none())
    }

    /// Plays the tick after `tick`, or goes round.
    pub fn step(
        &mut self,
        tick: &mut u32,
        game: &mut Game,
        output: &mut Output,
        notices: &mut Notices,
    ) -> Result<bool, Failure> {
        let whole = self.rehearsal.as_ref().filter(|it| it.logic.is_none() && it.take.panic.is_none());
        if *tick >= whole.map_or(self.span.to, |rehearsal| rehearsal.tick) {
            carry::fit(&self.excerpt.start, |saved| game.logic().rewind(saved))?;
            *tick = self.span.from;
        }
        let at = (*tick - self.span.from) as usize;
        let rehearsed = self.rehearsal.as_ref().and_then(|it| it.take.inputs.get(at));
        let advanced = game.replay(*rehearsed.unwrap_or(&self.excerpt.inputs[at]), output, notices);
        *tick += u32::from(advanced);
        Ok(advanced)
    }

    /// Shows the latest take's tick that is nearest to `tick`, and gives its number.
    pub fn seek(&mut self, tick: u32, game: &mut Game) -> Result<u32, Failure> {
        self.notice_an_edit(game);
        let rehearsal = self.play_on(game, |rehearsed| rehearsed < tick)?;
        let tick = tick.clamp(*rehearsal.history.ticks().unwrap_or(0..=0).start(), rehearsal.tick);
        game.seek_in(&rehearsal.history, tick)?;
        self.is_in_step = true;
        Ok(tick)
    }

    pub fn rehearse(&mut self, tick: u32, game: &mut Game, budget: Duration) -> Result<(), Failure> {
        // A drag edits in every frame, and each of those takes would be thrown away.
        if self.notice_an_edit(game) {
            return Ok(());
        }
        let (began, was_in_step) = (Instant::now(), self.is_in_step);
        let rehearsal = self.play_on(game, |_| began.elapsed() < budget)?;
        if !was_in_step && rehearsal.tick >= tick {
            game.seek_in(&rehearsal.history, tick)?;
            self.is_in_step = true;
        }
        Ok(())
    }

    pub fn keep_take(&mut self, game: &Game) -> anyhow::Result<()> {
        self.notice_an_edit(game);
        self.earlier = self.play_on(game, |_| true)?.take.clone();
        (self.earlier_revision, self.differences) = (self.revision.clone(), Vec::new());
        self.gauges = feel::gauges(&self.earlier.feels, &self.earlier.feels);
        Ok(())
    }

    fn notice_an_edit(&mut self, game: &Game) -> bool {
        let is_edited = !Arc::ptr_eq(&self.revision, game.revision());
        if is_edited {
            (self.revision, self.rehearsal, self.is_in_step) = (game.revision().clone(), None, false);
        }
        is_edited
    }

    /// Rehearses for as long as `goes_on` says of the tick reached.
    fn play_on(&mut self, game: &Game, goes_on: impl Fn(u32) -> bool) -> Result<&Rehearsal, Failure> {
        let rehearsal = match self.rehearsal.take() {
            Some(rehearsal) => rehearsal,
            None => Rehearsal::begin(self.span.from, &self.excerpt.start, game.revision(), game)?,
        };
        let rehearsal = self.rehearsal.insert(rehearsal);
        while rehearsal.logic.is_some() && goes_on(rehearsal.tick) {
            let played = rehearsal.step(&self.excerpt, &self.presses, &self.revision);
            if played != Ok(true) || rehearsal.tick == self.span.to {
                rehearsal.take.panic = played.err().map(|failure| failure.to_string());
                rehearsal.logic = None;
                self.gauges = feel::gauges(&self.earlier.feels, &rehearsal.take.feels);
                self.differences =
                    differences::between(&self.earlier, &rehearsal.take, &self.gauges, self.span.from);
            }
        }
        Ok(rehearsal)
    }
}

impl Rehearsal {
    fn begin(tick: u32, start: &[u8], revision: &Arc<Revision>, game: &Game) -> Result<Self, Failure> {
        let mut logic = revision.open(game.revision())?;
        carry::fit(start, |saved| logic.rewind(saved))?;
        let take = Take { ghosts: vec![logic.ghosts()?], ..Take::default() };
        Ok(Self {
            history: History::begin(tick, &mut *logic, revision)?,
            logic: Some(logic),
            take,
            tick,
            finger: Finger::default(),
        })
    }

    /// Says whether there was a match left to play.
    fn step(
        &mut self,
        excerpt: &Excerpt,
        presses: &[Press],
        revision: &Arc<Revision>,
    ) -> Result<bool, Failure> {
        let (Some(logic), mut output) = (&mut self.logic, Output::default()) else { return Ok(false) };
        let at = self.take.inputs.len();
        let input = self.finger.input(presses, at, excerpt.inputs[at]);
        logic.step(&Input { replayed: Some(input), ..Input::default() }, &mut output)?;
        if output.played.is_none() {
            return Ok(false);
        }
        self.history.record(&mut **logic, &output, revision)?;
        self.tick += 1;
        self.finger.follow(presses, at, &output.events);
        self.take.inputs.push(input);
        self.take.feels.push(logic.feel()?);
        self.take.ghosts.push(logic.ghosts()?);
        self.take.blows.extend(self.history.blows(self.tick..=self.tick));
        self.take.timings.append(&mut output.timings);
        Ok(true)
    }
}
