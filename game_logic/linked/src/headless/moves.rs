//! What came of each move in a match.

use std::collections::BTreeMap;

use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::id::{FighterId, KindId};
use paperwick_content::Content;
use paperwick_query::report::Report;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Stun};
use serde::{Deserialize, Serialize};

/// By whose it is, and then by the name of the move, or of the shot or art that did the harm.
pub type Moves = BTreeMap<Name, BTreeMap<Name, MoveTally>>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoveTally {
    pub uses: u32,
    pub hits: u32,
    pub parried: u32,
    /// Blows that its maker took in its recovery, or in the recoil from its being parried.
    pub punished: u32,
    pub damage: f32,
}

impl std::ops::AddAssign for MoveTally {
    fn add_assign(&mut self, other: Self) {
        self.uses += other.uses;
        self.hits += other.hits;
        self.parried += other.parried;
        self.punished += other.punished;
        self.damage += other.damage;
    }
}

#[derive(Default)]
pub(super) struct Counter {
    tallies: BTreeMap<(KindId, Name), MoveTally>,
    /// Whose move was last parried, and which.
    deflected: Option<(FighterId, Name)>,
}

impl Counter {
    pub fn follow(&mut self, fight: &Fight, report: &Report, content: &Content) {
        for event in &report.events {
            match *event {
                Event::Move { id, name } => self.count(fight, id, name, |it| it.uses += 1),
                Event::Parry { from, source, .. } => {
                    self.deflected = Some((from, source));
                    self.count(fight, from, source, |it| it.parried += 1);
                }
                Event::Damage { from, to, source, amount } if from != to => {
                    self.count(fight, from, source, |it| {
                        (it.hits, it.damage) = (it.hits + 1, it.damage + amount)
                    });
                    let arrival = report.arrivals.iter().find(|it| (it.to, it.source) == (to, source));
                    if let Some(name) = arrival.and_then(|it| self.left_open_by(to, it.act, content)) {
                        self.count(fight, to, name, |it| it.punished += 1);
                    }
                }
                _ => {}
            }
        }
    }

    fn left_open_by(&self, id: FighterId, act: Act, content: &Content) -> Option<Name> {
        match act {
            Act::Move(it) if it.age >= content.moves[it.of].windup + content.moves[it.of].active => {
                Some(content.moves.name(it.of))
            }
            Act::Stun { why: Stun::Deflected, .. } => self.deflected.filter(|it| it.0 == id).map(|it| it.1),
            _ => None,
        }
    }

    fn count(&mut self, fight: &Fight, id: FighterId, name: Name, change: impl FnOnce(&mut MoveTally)) {
        if let Some(fighter) = fight.fighter(id) {
            change(self.tallies.entry((fighter.kind, name)).or_default());
        }
    }

    pub fn named(self, content: &Content) -> Moves {
        let mut moves = Moves::new();
        for ((kind, name), tally) in self.tallies {
            moves.entry(content.kinds.name(kind)).or_default().insert(name, tally);
        }
        moves
    }
}
