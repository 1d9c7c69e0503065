//! What the float can carry and learn. `inkroad/kit.ron` says what each value means.
//!
//! Each thing is named by the word that is typed for it.

use paperwick_api::Name;
use paperwick_api::event::Art;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::is_typable;
use crate::interface::Badge;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kit {
    pub onward: Name,
    pub equipment: Vec<Equipment>,
    pub items: Vec<Item>,
    pub trees: Vec<Tree>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Equipment {
    pub word: Name,
    pub title: String,
    pub damage: f32,
    pub cooldown: Ticks,
    /// A stall sells it for this. Without a price it can only be found.
    #[serde(default)]
    pub cost: Option<u32>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub word: Name,
    pub text: String,
    pub badge: Badge,
    pub does: Use,
    pub cooldown: Ticks,
    #[serde(default)]
    pub from_the_start: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Use {
    /// A share of its health.
    Mend(f32),
    Shelter(Ticks),
    Bind(Ticks),
    Cast(Art),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    pub title: String,
    pub badge: Badge,
    pub upgrades: Vec<Upgrade>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub word: Name,
    pub text: String,
    pub cost: u32,
    #[serde(default)]
    pub needs: Option<Name>,
    pub perk: Perk,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Perk {
    LongWords { letters: usize, damage: f32 },
    AttackCooldown(f32),
    Flawless(f32),
    Cleave(f32),
    Parry,
    Riposte,
    Guards(u32),
    Item(Name),
    Sight,
    ItemCooldown(f32),
    Ambush(Ticks),
    Tier(u32),
    QuickCasting { letters: usize, cooldown: f32 },
    Meter(f32),
    Sparks(f32),
    Warmth(f32),
    Embers(f32),
}

impl Kit {
    pub fn equipment(&self, word: Name) -> Option<&Equipment> {
        self.equipment.iter().find(|equipment| equipment.word == word)
    }

    pub fn item(&self, word: Name) -> Option<&Item> {
        self.items.iter().find(|item| item.word == word)
    }

    pub fn upgrades(&self) -> impl Iterator<Item = &Upgrade> + Clone {
        self.trees.iter().flat_map(|tree| &tree.upgrades)
    }

    pub fn upgrade(&self, word: Name) -> Option<&Upgrade> {
        self.upgrades().find(|upgrade| upgrade.word == word)
    }

    /// Whether `later` cannot be bought before `earlier`.
    fn follows(&self, later: Name, earlier: Name) -> bool {
        let chain = std::iter::successors(Some(later), |&word| self.upgrade(word)?.needs);
        chain.skip(1).take(self.upgrades().count()).any(|word| word == earlier)
    }

    pub(super) fn check(&self, checker: &mut Checker) {
        checker.require(
            !self.equipment.is_empty(),
            "equipment",
            "the first of these is what the float sets out with",
        );
        checker.require(self.items.len() <= 6, "items", "there is room for 6 items");
        checker.require(self.trees.len() <= 3, "trees", "there is room for 3 trees");
        for equipment in &self.equipment {
            checker.require(equipment.damage > 0.0, &equipment.word, "its damage must be more than 0");
        }
        let items: Vec<Name> = self.items.iter().map(|item| item.word).collect();
        let wares = self.upgrades().map(|it| it.word).chain(self.equipment.iter().map(|it| it.word));
        for words in [items, wares.chain([self.onward]).collect()] {
            for (index, &word) in words.iter().enumerate() {
                checker.require(is_typable(&word), &word, "a word is all small letters");
                let clashes = |&&other: &&Name| {
                    other.chars().next() == word.chars().next()
                        && !self.follows(word, other)
                        && !self.follows(other, word)
                };
                if let Some(other) = words[..index].iter().find(clashes) {
                    checker.require(
                        false,
                        &word,
                        format_args!("\"{other}\" begins with the same letter, and can be on offer with it"),
                    );
                }
            }
        }
        for upgrade in self.upgrades() {
            let has_root = upgrade.needs.is_none_or(|word| self.upgrade(word).is_some())
                && !self.follows(upgrade.word, upgrade.word);
            checker.require(
                has_root,
                &upgrade.word,
                "what it needs is not an upgrade that can be bought before it",
            );
            let is_sound = match upgrade.perk {
                Perk::Item(word) => self.item(word).is_some(),
                Perk::Tier(tier) => (1..=3).contains(&tier),
                Perk::LongWords { damage: share, letters }
                | Perk::QuickCasting { cooldown: share, letters } => share >= 0.0 && letters <= 16,
                Perk::AttackCooldown(share)
                | Perk::Flawless(share)
                | Perk::Cleave(share)
                | Perk::ItemCooldown(share)
                | Perk::Meter(share)
                | Perk::Sparks(share)
                | Perk::Warmth(share) => share >= 0.0,
                Perk::Embers(share) => (0.0..1.0).contains(&share),
                Perk::Parry | Perk::Riposte | Perk::Guards(_) | Perk::Sight | Perk::Ambush(_) => true,
            };
            checker.require(is_sound, &upgrade.word, "its perk names no item, or has a value out of range");
        }
    }
}
