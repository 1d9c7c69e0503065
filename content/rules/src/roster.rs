//! Every kind of fighter and its attacks, for whoever stages a fight.

use paperwick_api::id::MoveId;
use paperwick_api::staging::Billing;

use crate::{Kind, Purpose, Rulebook, Stance, Trait};

/// More than any chain has, so that one that loops still ends.
const LONGEST_CHAIN: usize = 12;

impl Rulebook {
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
        let on_buttons = kind
            .stances
            .iter()
            .flat_map(|stance| self.attacks_in(stance))
            .chain(kind.branches.iter().map(|it| it.perform));
        let is_an_attack =
            |action: &crate::Move| action.is_attack() || action.charge.is_some() || action.throws();
        let mechanic = kind.mechanic().map(|it| it.perform).filter(|&id| is_an_attack(&self.moves[id]));
        let mut attacks = Vec::new();
        for id in techniques.map(|technique| technique.perform).chain(on_buttons).chain(mechanic) {
            if !attacks.contains(&id) {
                attacks.push(id);
            }
        }
        attacks
    }

    pub fn attacks_in<'a>(&'a self, stance: &'a Stance) -> impl Iterator<Item = MoveId> + 'a {
        let in_the_air = self.chain_from(stance.air);
        self.chain_of(stance)
            .chain([stance.heavy])
            .chain(in_the_air)
            .chain([stance.plunge, stance.slide])
            .chain(stance.branches.iter().map(|it| it.perform))
    }

    pub fn chain_of(&self, stance: &Stance) -> impl Iterator<Item = MoveId> {
        self.chain_from(stance.attack)
    }

    /// What a press of attack begins, when the last move has left `chain` to follow it.
    pub fn next_swing(&self, stance: &Stance, chain: Option<MoveId>, is_grounded: bool) -> MoveId {
        if is_grounded {
            return chain.unwrap_or(stance.attack);
        }
        // A chain that began on the ground does not go on in the air.
        chain.filter(|&next| self.leads_to(stance.air, next, LONGEST_CHAIN)).unwrap_or(stance.air)
    }

    /// Whether `wanted` is the `next` of `from`, or of a move that follows it within `steps`.
    fn leads_to(&self, from: MoveId, wanted: MoveId, steps: usize) -> bool {
        let action = &self.moves[from];
        let mut followers = action.next.into_iter().chain(action.then);
        action.next == Some(wanted) || steps > 0 && followers.any(|id| self.leads_to(id, wanted, steps - 1))
    }

    fn chain_from(&self, opening: MoveId) -> impl Iterator<Item = MoveId> {
        std::iter::successors(Some(opening), |&id| self.moves[id].next).take(LONGEST_CHAIN)
    }
}
