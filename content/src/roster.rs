//! Every kind of fighter and its attacks, for whoever stages a fight.

use crate::Content;
use crate::schema::{Kind, Mechanic, Purpose, Stance, Trait};
use paperwick_api::id::MoveId;
use paperwick_api::staging::Billing;

/// More than any chain has, so that one that loops still ends.
const LONGEST_CHAIN: usize = 12;

impl Content {
    /// The Guttered, then the bosses, then the five.
    pub fn roster(&self) -> Vec<Billing> {
        let billings = self.kinds.entries().iter().map(|entry| Billing {
            kind: entry.name,
            titles: entry.value.looks.iter().map(|look| look.title.clone()).collect(),
            is_boss: entry.value.has(Trait::Boss),
            is_playable: !entry.value.stances.is_empty(),
            attacks: self.attacks_of(&entry.value).into_iter().map(|id| self.moves.name(id)).collect(),
        });
        let mut roster: Vec<_> = billings.collect();
        roster.sort_by_key(|billing| (billing.is_playable, billing.is_boss));
        roster
    }

    /// Each once, in the order of its file.
    pub fn attacks_of(&self, kind: &Kind) -> Vec<MoveId> {
        let techniques = kind.techniques.iter().filter(|technique| technique.purpose == Purpose::Attack);
        let on_buttons = kind.stances.iter().flat_map(|stance| self.attacks_in(stance));
        let mechanic =
            kind.mechanic.iter().filter(|it| !matches!(it, Mechanic::Douse(_))).map(Mechanic::perform);
        let mut attacks = Vec::new();
        for id in techniques.map(|technique| technique.perform).chain(on_buttons).chain(mechanic) {
            if !attacks.contains(&id) {
                attacks.push(id);
            }
        }
        attacks
    }

    pub fn attacks_in(&self, stance: &Stance) -> impl Iterator<Item = MoveId> {
        self.chain_of(stance).chain([stance.heavy, stance.air, stance.plunge, stance.slide])
    }

    pub fn chain_of(&self, stance: &Stance) -> impl Iterator<Item = MoveId> {
        std::iter::successors(Some(stance.attack), |&id| self.moves[id].next).take(LONGEST_CHAIN)
    }
}
