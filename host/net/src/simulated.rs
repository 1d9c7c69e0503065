//! A network in one process, with seeded delay, loss, reordering and outages, for tests and benchmarks.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fastrand::Rng;
use paperwick_api::online::{Code, Path};

use crate::{Event, Link, Peer};

/// What IPv4, UDP and QUIC add to a packet.
const OVERHEAD: usize = 28 + 32;
const OUTAGE: f64 = 2000.0;

/// Times are in milliseconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Weather {
    pub round_trip: f64,
    /// Each packet is late by up to this much more, so they pass one another.
    pub jitter: f64,
    pub loss: f64,
    /// The mean time between two-second outages of one game's line, if there are any.
    pub outages_every: Option<f64>,
    /// Guests cannot reach one another.
    pub parts_guests: bool,
}

#[derive(Default)]
struct Line {
    /// By when they arrive, and in the order that they were sent.
    inbox: BTreeMap<(u64, u64), Event>,
    connected: BTreeSet<usize>,
    /// When the last message to each other line arrives, which no later one may pass.
    stream_ends: BTreeMap<usize, f64>,
    is_out_until: f64,
    sent: BTreeMap<usize, usize>,
}

struct Shared {
    weather: Weather,
    random: Rng,
    now: f64,
    count: u64,
    lines: Vec<Line>,
}

#[derive(Clone)]
pub struct Network(Rc<RefCell<Shared>>);

/// The first is the host's.
pub struct Plug {
    network: Network,
    line: usize,
}

fn peer(line: usize) -> Peer {
    [line as u8; 32]
}

impl Network {
    pub fn new(weather: Weather, seed: u64) -> Self {
        Self(Rc::new(RefCell::new(Shared {
            weather,
            random: Rng::with_seed(seed),
            now: 0.0,
            count: 0,
            lines: Vec::new(),
        })))
    }

    pub fn plug(&self) -> Plug {
        let line = self.0.borrow().lines.len();
        self.0.borrow_mut().lines.push(Line::default());
        let mut plug = Plug { network: self.clone(), line };
        match line {
            0 => self.0.borrow_mut().deliver(0, 0.0, Event::Open(Code::new(1, 0))),
            _ => plug.dial(peer(0)),
        }
        plug
    }

    pub fn pass(&self, millis: f64) {
        let shared = &mut *self.0.borrow_mut();
        shared.now += millis;
        let is_calm = shared.lines.iter().all(|line| line.is_out_until + OUTAGE < shared.now);
        if is_calm && shared.weather.outages_every.is_some_and(|every| shared.random.f64() < millis / every) {
            let line = shared.random.usize(..shared.lines.len());
            shared.lines[line].is_out_until = shared.now + OUTAGE;
        }
    }

    /// Cuts a line for this long.
    pub fn cut(&self, line: usize, millis: f64) {
        let shared = &mut *self.0.borrow_mut();
        shared.lines[line].is_out_until = shared.now + millis;
    }

    /// The most bytes that any one line has sent to any other, with their packets' headers.
    pub fn most_sent(&self) -> usize {
        self.0.borrow().lines.iter().flat_map(|line| line.sent.values().copied()).max().unwrap_or(0)
    }
}

impl Shared {
    fn deliver(&mut self, to: usize, at: f64, event: Event) {
        self.count += 1;
        self.lines[to].inbox.insert(((at * 1000.0) as u64, self.count), event);
    }

    fn one_way(&mut self) -> f64 {
        self.weather.round_trip / 2.0 + self.weather.jitter * self.random.f64()
    }

    fn is_out_until(&self, from: usize, to: usize) -> f64 {
        self.lines[from].is_out_until.max(self.lines[to].is_out_until)
    }

    /// What is lost is sent again, and holds up all behind it.
    fn stream(&mut self, from: usize, to: usize, event: Event) {
        let mut at = self.now.max(self.is_out_until(from, to)) + self.one_way();
        while self.random.f64() < self.weather.loss {
            at += 1.25 * self.weather.round_trip + 30.0;
        }
        let end = self.lines[from].stream_ends.entry(to).or_default();
        *end = end.max(at);
        let at = *end;
        self.deliver(to, at, event);
    }

    /// Says whether the two are connected.
    fn charge(&mut self, from: usize, to: usize, bytes: usize) -> bool {
        let line = &mut self.lines[from];
        line.connected.contains(&to).then(|| *line.sent.entry(to).or_default() += bytes + OVERHEAD).is_some()
    }
}

impl Link for Plug {
    fn poll(&mut self) -> Option<Event> {
        let shared = &mut *self.network.0.borrow_mut();
        let (now, line) = ((shared.now * 1000.0) as u64, &mut shared.lines[self.line]);
        let event = line.inbox.first_entry().filter(|entry| entry.key().0 <= now)?.remove();
        match &event {
            Event::Joined(peer) => _ = line.connected.insert(peer[0].into()),
            Event::Left(peer) => _ = line.connected.remove(&peer[0].into()),
            _ => {}
        }
        Some(event)
    }

    fn send(&mut self, to: Peer, message: Vec<u8>) {
        let shared = &mut *self.network.0.borrow_mut();
        if shared.charge(self.line, to[0].into(), message.len()) {
            shared.stream(self.line, to[0].into(), Event::Message(peer(self.line), message));
        }
    }

    fn send_datagram(&mut self, to: Peer, datagram: Vec<u8>) {
        let (shared, to) = (&mut *self.network.0.borrow_mut(), to[0].into());
        if shared.charge(self.line, to, datagram.len())
            && shared.is_out_until(self.line, to) <= shared.now
            && shared.random.f64() >= shared.weather.loss
        {
            let at = shared.now + shared.one_way();
            shared.deliver(to, at, Event::Datagram(peer(self.line), datagram));
        }
    }

    fn dial(&mut self, to: Peer) {
        let (shared, to) = (&mut *self.network.0.borrow_mut(), usize::from(to[0]));
        let is_there = to < shared.lines.len() && (to == 0 || !shared.weather.parts_guests);
        // As a real one, a call waits out a short outage, and no second is made while it does.
        let is_calling = shared.lines[self.line]
            .inbox
            .values()
            .any(|it| matches!(it, Event::Joined(other) if *other == peer(to)));
        if is_there && !is_calling && shared.is_out_until(self.line, to) <= shared.now + OUTAGE {
            shared.stream(self.line, to, Event::Joined(peer(self.line)));
            let answered = shared.lines[self.line].stream_ends[&to];
            let end = shared.lines[to].stream_ends.entry(self.line).or_default();
            *end = end.max(answered);
            shared.stream(to, self.line, Event::Joined(peer(to)));
        }
    }

    fn hang_up(&mut self, on: Peer) {
        let shared = &mut *self.network.0.borrow_mut();
        if shared.lines[self.line].connected.remove(&on[0].into()) {
            shared.stream(self.line, on[0].into(), Event::Left(peer(self.line)));
        }
    }

    fn path(&self, to: Peer) -> Option<Path> {
        let shared = self.network.0.borrow();
        let millis = (shared.weather.round_trip + shared.weather.jitter) as u16;
        shared.lines[self.line].connected.contains(&to[0].into()).then_some(Path { millis, is_direct: true })
    }
}
