//! Whole apps with bots, playing online over a simulated network: for the soak, the benchmark and the tests.

#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use paperwick_api::event::{Event, TimedEvent};
use paperwick_api::input::Opening;
use paperwick_api::online::{Code, Errand};
use paperwick_api::setup::{BotKind, MatchSetup, Start};
use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_app::App;
use paperwick_app::content::Source;
use paperwick_app::notices::Notices;
use paperwick_net::simulated::{Network, Weather};
use paperwick_net::{Call, Link};

use crate::unseen::{self, Unseen};

/// The network and each game's clock are looked at this many times a tick.
const LOOKS: u32 = 4;
const LOOK_MILLIS: f64 = 1000.0 / (LOOKS * TICKS_PER_SECOND) as f64;

type Dial = Box<dyn FnMut(Call) -> Result<Box<dyn Link>, String>>;

pub struct Seat {
    pub app: App,
    pub platform: Unseen<Dial>,
    /// Its clock runs this much faster than the true one.
    drift: f64,
    owed: f64,
    /// It has been killed, and is no longer run.
    pub is_dead: bool,
}

impl Seat {
    pub fn has_ended(&self) -> bool {
        self.platform.events.last().is_some_and(|timed| matches!(timed.event, Event::End { .. }))
    }

    pub fn confirmed(&mut self) -> u32 {
        let look = self.app.online.is_in_a_match().then(|| self.app.game.logic().look().ok().flatten());
        look.flatten().map_or(0, |look| look.tick.0)
    }
}

/// The first seat is the host's.
pub struct Company {
    pub network: Network,
    pub seats: Vec<Seat>,
    /// In ticks.
    pub age: u32,
    random: fastrand::Rng,
}

impl Company {
    pub fn new(weather: Weather, seed: u64) -> Self {
        Self {
            network: Network::new(weather, seed),
            seats: Vec::new(),
            age: 0,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// `count` expert bots, each with `source`, of which the first hosts `setup`.
    pub fn of(count: u8, setup: &MatchSetup, source: &Source, weather: Weather) -> Result<Self> {
        let mut company = Self::new(weather, setup.seed);
        for _ in 0..count {
            company.add(source, Self::errand(setup, count))?;
        }
        Ok(company)
    }

    pub fn errand(setup: &MatchSetup, players: u8) -> Errand {
        Errand { join: None, setup: setup.clone(), bot: Some(BotKind::Expert), players, watches: false }
    }

    pub fn add(&mut self, source: &Source, errand: Errand) -> Result<&mut Seat> {
        let mut plug = Some(self.network.plug());
        let dial: Dial = Box::new(move |_| Ok(Box::new(plug.take().ok_or("this seat has had its line")?)));
        let mut platform = Unseen::new(dial);
        let mut app =
            App::open(unseen::plan(source.clone(), Start::default())?, Notices::quiet(), &mut platform);
        let join = (!self.seats.is_empty()).then(Code::default);
        app.opening = Some(Opening::Errand(Box::new(Errand { join, ..errand })));
        let (drift, owed) = (1.0 + 0.004 * (self.random.f64() - 0.5), self.random.f64());
        Ok(self.seats.push_mut(Seat { app, platform, drift, owed, is_dead: false }))
    }

    /// Lets a tick's time pass.
    pub fn tick(&mut self) -> Result<()> {
        self.age += 1;
        for _ in 0..LOOKS {
            self.network.pass(LOOK_MILLIS);
            for seat in self.seats.iter_mut().filter(|seat| !seat.is_dead) {
                seat.owed +=
                    seat.drift * f64::from(seat.app.online.speed().unwrap_or(1.0)) / f64::from(LOOKS);
                if seat.owed >= 1.0 {
                    seat.owed -= 1.0;
                    seat.app.reload(&mut seat.platform);
                    seat.app.tick(&mut seat.platform)?;
                }
            }
        }
        Ok(())
    }

    /// Fails if the host confirms no tick for `patience` ticks.
    pub fn play_until(&mut self, patience: u32, mut is_done: impl FnMut(&mut Self) -> bool) -> Result<()> {
        let mut latest = (0, self.age);
        while !is_done(self) {
            self.tick()?;
            let confirmed = self.seats[0].confirmed();
            latest = if confirmed == latest.0 { latest } else { (confirmed, self.age) };
            ensure!(self.age - latest.1 <= patience, "it has stalled on tick {confirmed}");
        }
        Ok(())
    }

    pub fn have_all_ended(&self) -> bool {
        self.seats.iter().all(|seat| seat.is_dead || seat.has_ended())
    }

    /// Fails unless each has the host's events, but for those of ticks that it was away for.
    pub fn check_events(&self, was_away: impl Fn(usize) -> bool) -> Result<()> {
        let hosts: &[TimedEvent] = &self.seats[0].platform.events;
        for (place, seat) in self.seats.iter().enumerate() {
            let (own, mut rest) = (&seat.platform.events, hosts.iter());
            let agrees = if was_away(place) {
                own.iter().all(|event| rest.any(|it| it == event))
            } else {
                own == hosts
            };
            let parting = own.iter().zip(hosts).take_while(|(own, hosts)| own == hosts).count();
            let [own, hosts] = [own, hosts].map(|events| events.get(parting));
            ensure!(agrees, "seat {place} has {own:?} where the host has {hosts:?}");
            let tally = seat.app.online.tally();
            ensure!(tally.desyncs == 0, "seat {place} desynced");
            ensure!(tally.deepest_rollback <= 8, "seat {place} rolled back {} ticks", tally.deepest_rollback);
        }
        Ok(())
    }
}
