//! The Long Night, on the shipped content.

mod fights;
mod river;
mod writing;

use paperwick_api::event::{Art, Event};
use paperwick_api::input::Action;
use paperwick_api::night::{Channel, NightSetup, Prize, Stop, Voyage};
use paperwick_api::setup::{BotKind, MatchSetup, Mode};
use paperwick_content::schema::{Line, LineSort, River};
use paperwick_query::modes::night;
use paperwick_state::fighter::Team;
use paperwick_state::night::{Card, Night};

use crate::bout::{Bout, name};
use crate::shipped::SHIPPED;

fn river() -> &'static River {
    night::river(&SHIPPED)
}

pub fn a_night(seed: u64) -> MatchSetup {
    MatchSetup { mode: Mode::Night, seed, ..MatchSetup::default() }
}

/// With these lines painted.
pub fn written(fighter: &str, lines: &[&str]) -> MatchSetup {
    let night = NightSetup { lines: lines.iter().map(|line| name(line)).collect(), ..NightSetup::default() };
    MatchSetup { fighter: name(fighter), night, ..a_night(1) }
}

fn names_of(is_wanted: impl Fn(&Line) -> bool) -> Vec<&'static str> {
    SHIPPED.lines.entries().iter().filter(|it| is_wanted(&it.value)).map(|it| it.name.as_str()).collect()
}

/// A night that is taken up as `change` leaves its voyage.
fn from(setup: &MatchSetup, change: impl FnOnce(&mut Voyage)) -> Bout<'static> {
    let mut voyage = Bout::with_waves(&SHIPPED, setup).night().voyage.clone();
    change(&mut voyage);
    let night = NightSetup { resume: Some(Box::new(voyage)), ..NightSetup::default() };
    Bout::with_waves(&SHIPPED, &MatchSetup { night, ..setup.clone() })
}

/// At the start of a fight of this kind, for a line, with every art.
pub fn in_a_fight(setup: &MatchSetup, kind: &str) -> Bout<'static> {
    from(setup, |voyage| {
        (voyage.leg, voyage.stop) = (4, Stop::Fight);
        voyage.channel =
            Channel { fight: Some(name(kind)), prize: Some(Prize::Line), danger: 1, peril: None };
        voyage.crew.iter_mut().for_each(|hand| hand.arts = <Art as strum::VariantArray>::VARIANTS.into());
    })
}

impl Bout<'_> {
    pub fn night(&self) -> &Night {
        night::of(&self.fight).unwrap()
    }

    fn stop(&self) -> Stop {
        self.night().voyage.stop
    }

    /// Once they are dealt, and can be taken.
    fn cards(&mut self) -> Vec<Card> {
        self.until(|bout| !bout.night().cards.is_empty() && bout.night().age >= river().times.deaf);
        self.night().cards.to_vec()
    }

    fn take_as(&mut self, player: usize, place: usize) -> &mut Self {
        self.cards();
        self.input.players[player].pick = Some(place as u8);
        self.input.players[player].pressed.insert(Action::Jump);
        self.wait(1)
    }

    fn take(&mut self, place: usize) -> &mut Self {
        self.take_as(0, place)
    }

    /// Ends the fight that is on as a rule would, with no blow struck.
    fn be_spared(&mut self) -> &mut Self {
        self.wait(2);
        self.fight.called = Some(paperwick_state::open::Call { winner: Some(0), ends_match: false });
        self.until(|bout| !matches!(bout.stop(), Stop::Fight | Stop::Won));
        self
    }

    /// Takes the first card of every hand, and is spared every fight.
    fn drift(&mut self, until: impl Fn(&Night) -> bool) -> Vec<Vec<Card>> {
        let mut dealt = Vec::new();
        while !until(self.night()) {
            if self.stop() == Stop::Fight {
                self.be_spared();
            } else {
                dealt.push(self.cards());
                self.take(0);
            }
        }
        dealt
    }
}
