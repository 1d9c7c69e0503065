//! Online rooms, and their matches with rollback. It has no socket and no clock: it is given a [`Link`], and is
//! called once a tick.
//!
//! Players send their inputs to one another with GGRS, and each shows its own guess of the latest ticks. A tick is
//! confirmed when the host has every input for it and says so, on the one ordered stream that also carries each change
//! of seats, content and state. So all of those happen on the same tick for everyone, spectators included.

pub mod edition;
mod guest;
mod host;
pub mod limits;
mod packed;
mod rollback;
pub mod simulated;
#[cfg(test)]
mod tests;
mod wire;

use edition::{Edition, Patch};
use guest::Guest;
use host::Host;
use paperwick_api::Name;
use paperwick_api::input::{MAX_PLAYERS, PlayerInput};
use paperwick_api::online::{Beat, OnlineOutput, Status, Wish};
pub use paperwick_api::online::{Code, Path};

/// The public key of the other end of a connection.
pub type Peer = [u8; 32];

/// What a link is opened for.
pub struct Call {
    /// `None` opens a room.
    pub code: Option<Code>,
    /// As in the settings.
    pub relays: Vec<String>,
}

#[derive(Debug)]
pub enum Event {
    /// The host's room can be found.
    Open(Code),
    /// It has the code. A guest's first is its host.
    Joined(Peer),
    Left(Peer),
    /// These come in order, and none is lost.
    Message(Peer, Vec<u8>),
    Datagram(Peer, Vec<u8>),
    /// The room could not be opened or reached.
    Failed(String),
}

/// No call waits. What is sent to a peer that is not connected is dropped.
pub trait Link {
    fn poll(&mut self) -> Option<Event>;
    fn send(&mut self, to: Peer, message: Vec<u8>);
    fn send_datagram(&mut self, to: Peer, datagram: Vec<u8>);
    fn dial(&mut self, to: Peer);
    /// After what has been sent.
    fn hang_up(&mut self, on: Peer);
    fn path(&self, to: Peer) -> Option<Path>;
}

/// The game, as a room needs it.
pub trait Game {
    fn beat(&mut self, beat: Beat) -> Result<OnlineOutput, String>;
    /// Whether the logic has a match that is not over.
    fn is_playing(&self) -> bool;
    fn edition(&self) -> Edition;
    /// The host's content, as changes to the built-in.
    fn own_content(&self) -> Patch;
    /// What has changed in it since the last call.
    fn tuning(&mut self) -> Option<Patch>;
    /// Takes what decides a fight, and perhaps the art and sound too.
    fn take_content(&mut self, patch: &Patch, with_its_look: bool) -> Result<(), String>;
    /// Takes what decides a fight, and the rest too if the host's content was taken.
    fn take_tuning(&mut self, patch: &Patch) -> Result<(), String>;
    fn note(&mut self, news: News);
}

/// What the player should be told.
#[derive(Clone, Debug, PartialEq)]
pub enum News {
    Dropped(String),
    Returned(String),
    /// A guest has broken a limit.
    Removed(String, &'static str),
    /// The confirmed fight here is not the host's, which is on its way.
    Desync,
    Tuned(Vec<String>),
    Refused(String),
}

/// Of all the matches in a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Tally {
    /// Calls in which a player could have moved on a tick, and those in which it had to wait.
    pub ticks: u64,
    pub stalls: u64,
    pub rollbacks: u64,
    pub deepest_rollback: u32,
    pub desyncs: u32,
}

#[derive(Clone, Copy)]
pub struct Player {
    pub name: Name,
    pub delay: u8,
}

enum Part {
    Host(Box<Host>),
    Guest(Box<Guest>),
}

pub struct Session {
    link: Box<dyn Link>,
    part: Part,
    tally: Tally,
}

impl Session {
    pub fn host(link: Box<dyn Link>, player: Player) -> Self {
        Self { link, part: Part::Host(Box::new(Host::new(player))), tally: Tally::default() }
    }

    pub fn guest(link: Box<dyn Link>, code: Code, player: Player) -> Self {
        Self { link, part: Part::Guest(Box::new(Guest::new(code, player))), tally: Tally::default() }
    }

    pub fn is_host(&self) -> bool {
        matches!(self.part, Part::Host(_))
    }

    pub fn wish(&mut self, wish: Wish, game: &mut dyn Game) {
        match &mut self.part {
            Part::Host(host) => host.wish(wish, &mut *self.link, game),
            Part::Guest(guest) => guest.wish(wish, &mut *self.link),
        }
    }

    /// `intents` are by seat, and only those of the seats that are played from here are used.
    pub fn tick(&mut self, intents: &[PlayerInput; MAX_PLAYERS], game: &mut dyn Game) {
        match &mut self.part {
            Part::Host(host) => host.tick(intents, &mut *self.link, game, &mut self.tally),
            Part::Guest(guest) => guest.tick(intents, &mut *self.link, game, &mut self.tally),
        }
    }

    pub fn status(&self) -> Status {
        match &self.part {
            Part::Host(host) => host.status(),
            Part::Guest(guest) => guest.status(),
        }
    }

    /// The share of 60 ticks a second at which to play, so as to keep level with the others.
    pub fn speed(&self) -> f32 {
        let rollback = match &self.part {
            Part::Host(host) => host.rollback(),
            Part::Guest(guest) => guest.rollback(),
        };
        rollback.map_or(1.0, rollback::Rollback::speed)
    }

    pub fn tally(&self) -> Tally {
        self.tally
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        match &mut self.part {
            Part::Host(host) => host.close(&mut *self.link),
            Part::Guest(guest) => guest.close(&mut *self.link),
        }
    }
}
