//! What the float's upgrades and equipment add up to.

use paperwick_api::Name;
use paperwick_api::time::Ticks;
use paperwick_api::typing::Journey;
use paperwick_content::Content;
use paperwick_content::inkroad::{Equipment, Item, Perk};

#[derive(Clone, Debug, PartialEq)]
pub struct Perks {
    pub longer: usize,
    pub damage: f32,
    pub attack_cooldown: f32,
    pub flawless: f32,
    pub cleave: f32,
    pub parries: bool,
    pub ripostes: bool,
    pub guards: u32,
    pub sees: bool,
    pub item_cooldown: f32,
    pub ambush: Ticks,
    pub tiers: u32,
    pub shorter: usize,
    pub magic_cooldown: f32,
    pub meter: f32,
    pub sparks: f32,
    pub warmth: f32,
    pub embers: f32,
}

const NONE: Perks = Perks {
    longer: 0,
    damage: 1.0,
    attack_cooldown: 1.0,
    flawless: 1.0,
    cleave: 0.0,
    parries: false,
    ripostes: false,
    guards: 1,
    sees: false,
    item_cooldown: 1.0,
    ambush: Ticks::ZERO,
    tiers: 1,
    shorter: 0,
    magic_cooldown: 1.0,
    meter: 1.0,
    sparks: 0.0,
    warmth: 0.0,
    embers: 0.0,
};

fn bought(journey: &Journey, content: &Content) -> impl Iterator<Item = Perk> {
    content.inkroad.kit.upgrades().filter(|it| journey.upgrades.contains(&it.word)).map(|it| it.perk)
}

pub fn perks(journey: &Journey, content: &Content) -> Perks {
    let mut all = NONE;
    for perk in bought(journey, content) {
        match perk {
            Perk::LongWords { letters, damage } => {
                (all.longer, all.damage) = (all.longer + letters, all.damage * damage)
            }
            Perk::AttackCooldown(share) => all.attack_cooldown *= share,
            Perk::Flawless(gain) => all.flawless *= gain,
            Perk::Cleave(share) => all.cleave += share,
            Perk::Parry => all.parries = true,
            Perk::Riposte => all.ripostes = true,
            Perk::Guards(more) => all.guards = all.guards.saturating_add(more),
            Perk::Sight => all.sees = true,
            Perk::ItemCooldown(share) => all.item_cooldown *= share,
            Perk::Ambush(length) => all.ambush += length,
            Perk::Tier(tier) => all.tiers = all.tiers.max(tier),
            Perk::QuickCasting { letters, cooldown } => {
                (all.shorter, all.magic_cooldown) = (all.shorter + letters, all.magic_cooldown * cooldown);
            }
            Perk::Meter(gain) => all.meter *= gain,
            Perk::Sparks(share) => all.sparks += share,
            Perk::Warmth(share) => all.warmth += share,
            Perk::Embers(share) => all.embers = all.embers.max(share),
            Perk::Item(_) => {}
        }
    }
    all
}

pub fn items<'a>(journey: &Journey, content: &'a Content) -> Vec<&'a Item> {
    let is_owned = |item: &&Item| {
        item.from_the_start || bought(journey, content).any(|perk| perk == Perk::Item(item.word))
    };
    content.inkroad.kit.items.iter().filter(is_owned).collect()
}

pub fn in_hand<'a>(journey: &Journey, content: &'a Content) -> &'a Equipment {
    let kit = &content.inkroad.kit;
    journey.equipment.iter().rev().find_map(|&word| kit.equipment(word)).unwrap_or(&kit.equipment[0])
}

pub fn owns(journey: &Journey, equipment: Name, content: &Content) -> bool {
    journey.equipment.contains(&equipment) || content.inkroad.kit.equipment[0].word == equipment
}

pub fn take_up(journey: &mut Journey, equipment: Name) {
    journey.equipment.retain(|&owned| owned != equipment);
    journey.equipment.push(equipment);
}
