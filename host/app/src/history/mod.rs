//! What has been played: a snapshot now and then, and the input of every tick between.
//!
//! A tick's number here stands for the state just after it. Snapshots are the logic's own saves, so
//! they outlive a change to the state's fields as the running fight does.
mod past_session;
mod revision;
mod shelf;

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::sync::Arc;

use paperwick_api::boundary::{Failure, Logic};
use paperwick_api::event::{Checksum, Event, TimedEvent};
use paperwick_api::input::MatchInput;
use paperwick_api::output::Output;
use paperwick_api::time::TICKS_PER_SECOND;
pub use past_session::{Fidelity, PastSession, wind};
pub use revision::Revision;
pub use shelf::{Resumed, Shelf};

/// A seek plays fewer ticks than this.
const CHAPTER_TICKS: usize = 30;
pub const MOST_TICKS: u32 = 10 * 60 * TICKS_PER_SECOND;
const MOST_BYTES: usize = 56_000_000;

#[derive(Clone, Copy)]
pub struct Played {
    pub input: MatchInput,
    pub checksum: Option<Checksum>,
}

/// A snapshot, and the ticks that follow it.
#[derive(Clone)]
pub struct Chapter {
    pub tick: u32,
    pub revision: Arc<Revision>,
    pub played: Vec<Played>,
    /// Deflated.
    snapshot: Box<[u8]>,
    /// Whether playing the chapter before to its end gives this snapshot's fight.
    follows_on: bool,
    events: Vec<TimedEvent>,
    /// Its name on the shelf, once it has been stored as it now is.
    stored: Cell<Option<u64>>,
}

impl Chapter {
    pub fn saved(&self) -> Vec<u8> {
        miniz_oxide::inflate::decompress_to_vec(&self.snapshot).expect("this history deflated it")
    }

    fn last(&self) -> u32 {
        self.tick + self.played.len() as u32
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.snapshot.len()
            + self.played.capacity() * size_of::<Played>()
            + self.events.capacity() * size_of::<TimedEvent>()
    }
}

/// One match, or one take of a span of it.
#[derive(Default)]
pub struct History {
    chapters: VecDeque<Chapter>,
    /// The state was changed by hand since the last tick, so the next cannot be played again.
    is_broken_off: bool,
}

impl History {
    /// Begins with the state that `logic` is in.
    pub fn begin(tick: u32, logic: &mut dyn Logic, revision: &Arc<Revision>) -> Result<Self, Failure> {
        let mut history = Self::default();
        history.open_chapter(tick, logic, revision, false)?;
        Ok(history)
    }

    /// Notes the tick that `logic` has just played, if it played one. A new match starts a new history.
    pub fn record(
        &mut self,
        logic: &mut dyn Logic,
        output: &Output,
        revision: &Arc<Revision>,
    ) -> Result<(), Failure> {
        let Some(input) = output.played else { return Ok(()) };
        let Some(chapter) = self.chapters.back_mut().filter(|_| output.began.is_none()) else {
            // One that is joined or mended halfway begins there.
            let tick = logic
                .look()?
                .filter(|_| output.began.is_none())
                .map_or(0, |look| look.tick.0.saturating_sub(1));
            *self = Self::begin(tick, logic, revision)?;
            return Ok(());
        };
        chapter.stored.set(None);
        chapter.played.push(Played { input, checksum: logic.checksum()? });
        chapter.events.extend(output.events.iter().filter(|timed| is_blow(&timed.event)));
        let follows_on = !std::mem::take(&mut self.is_broken_off) && Arc::ptr_eq(&chapter.revision, revision);
        if chapter.played.len() >= CHAPTER_TICKS || !follows_on {
            chapter.played.shrink_to_fit();
            chapter.events.shrink_to_fit();
            let tick = chapter.last();
            self.open_chapter(tick, logic, revision, follows_on)?;
            self.forget_the_oldest();
        }
        Ok(())
    }

    fn open_chapter(
        &mut self,
        tick: u32,
        logic: &mut dyn Logic,
        revision: &Arc<Revision>,
        follows_on: bool,
    ) -> Result<(), Failure> {
        let snapshot = miniz_oxide::deflate::compress_to_vec(&logic.save()?, 1).into();
        let (revision, played, events) = (revision.clone(), Vec::new(), Vec::new());
        self.chapters.push_back(Chapter {
            tick,
            revision,
            played,
            snapshot,
            follows_on,
            events,
            stored: Cell::new(None),
        });
        Ok(())
    }

    fn forget_the_oldest(&mut self) {
        while self.chapters.len() > 1 && (self.length() > MOST_TICKS || self.bytes() > MOST_BYTES) {
            self.chapters.pop_front();
        }
    }

    /// The ticks that can be shown.
    pub fn ticks(&self) -> Option<RangeInclusive<u32>> {
        Some(self.chapters.front()?.tick..=self.chapters.back()?.last())
    }

    pub fn length(&self) -> u32 {
        self.ticks().map_or(0, |ticks| ticks.end() - ticks.start())
    }

    /// With the edited content files that only it still holds.
    pub fn bytes(&self) -> usize {
        let of_revisions = self.turns().map(|chapter| chapter.revision.own_bytes());
        self.chapters.iter().map(Chapter::bytes).chain(of_revisions).sum()
    }

    /// The ticks at which other code or content came in.
    pub fn reloads(&self) -> impl Iterator<Item = u32> {
        self.turns().map(|chapter| chapter.tick)
    }

    fn turns(&self) -> impl Iterator<Item = &Chapter> {
        let pairs = self.chapters.iter().zip(self.chapters.iter().skip(1));
        pairs.filter(|(before, it)| !Arc::ptr_eq(&before.revision, &it.revision)).map(|(_, it)| it)
    }

    /// The one with the latest snapshot that is not after `tick`.
    pub fn chapter(&self, tick: u32) -> Option<&Chapter> {
        let after = self.chapters.partition_point(|chapter| chapter.tick <= tick);
        self.chapters.get(after.checked_sub(1)?).filter(|chapter| tick <= chapter.last())
    }

    pub fn played(&self, tick: u32) -> Option<Played> {
        let chapter = self.chapter(tick.checked_sub(1)?)?;
        chapter.played.get((tick - chapter.tick - 1) as usize).copied()
    }

    /// The hits, parries, blocks, breaks and deaths, in order.
    pub fn blows(&self, ticks: RangeInclusive<u32>) -> impl Iterator<Item = &TimedEvent> {
        self.events(ticks).filter(|timed| is_blow(&timed.event))
    }

    fn events(&self, ticks: RangeInclusive<u32>) -> impl Iterator<Item = &TimedEvent> {
        let (first, last) = (*ticks.start(), *ticks.end());
        let near =
            self.chapters.iter().filter(move |chapter| chapter.tick <= last && chapter.last() >= first);
        near.flat_map(|chapter| &chapter.events).filter(move |timed| ticks.contains(&timed.tick.0))
    }

    /// Forgets all that came after `tick`.
    pub fn cut_after(&mut self, tick: u32) {
        self.chapters.retain(|chapter| chapter.tick <= tick);
        if let Some(chapter) = self.chapters.back_mut() {
            chapter.stored.set(None);
            chapter.played.truncate((tick - chapter.tick) as usize);
            chapter.events.retain(|timed| timed.tick.0 <= tick);
        }
        self.is_broken_off = true;
    }

    /// Puts `take` in the place of all that came after its start.
    pub fn splice(&mut self, take: &Self) {
        if let Some(ticks) = take.ticks() {
            self.cut_after(*ticks.start());
            self.chapters.extend(take.chapters.iter().cloned());
        }
    }

    /// The latest chapters, up to `most` ticks of them, that `revision` plays straight through to now.
    pub fn lead_up(&self, revision: &Arc<Revision>, most: u32) -> Vec<&Chapter> {
        let mut chapters: Vec<&Chapter> = Vec::new();
        for chapter in self.chapters.iter().rev().filter(|_| !self.is_broken_off) {
            let joins = chapters.last().is_none_or(|next| next.follows_on);
            let is_near = chapters.first().is_none_or(|latest| latest.last() - chapter.tick <= most);
            if !(joins && is_near && Arc::ptr_eq(&chapter.revision, revision)) {
                break;
            }
            chapters.push(chapter);
        }
        chapters.reverse();
        chapters
    }
}

fn is_blow(event: &Event) -> bool {
    use Event::*;
    matches!(
        event,
        Damage { .. } | Parry { .. } | Block { .. } | Break { .. } | Finisher { .. } | Fall { .. }
    )
}
