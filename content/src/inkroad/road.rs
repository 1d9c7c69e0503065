//! The road's stretches, their legs, and the foes met on them.

use paperwick_api::id::{ArenaId, KindId, MoveId};
use paperwick_api::time::Ticks;
use paperwick_api::{Name, Vec2};
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::rules::check_letters;
use super::{Idea, Letters, is_typable};
use crate::Content;
use crate::schema::Trait;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stretch {
    pub title: String,
    pub arena: ArenaId,
    pub legs: Vec<LegPlan>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum LegPlan {
    Scene(Name),
    Battle {
        title: String,
        foes: Vec<Name>,
        at_once: usize,
        gap: Ticks,
        #[serde(default)]
        secret: Option<Secret>,
        /// What makes it play unlike the others.
        #[serde(default)]
        idea: Option<Idea>,
    },
    Stall,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Secret {
    pub word: Name,
    /// From where the float stands.
    pub at: Vec2,
    #[serde(default)]
    pub needs_sight: bool,
    pub text: String,
    pub gives: Reward,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Reward {
    Equipment(Name),
    Experience(u32),
    /// A share of its health.
    Mending(f32),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoePlan {
    pub kind: KindId,
    #[serde(default)]
    pub tier: u32,
    #[serde(default)]
    pub elite: bool,
    pub health: f32,
    pub timer: Ticks,
    pub damage: f32,
    pub attacks: Vec<MoveId>,
    pub letters: Letters,
    pub experience: u32,
    #[serde(default)]
    pub twist: Option<Twist>,
}

/// What a boss does to words. Each has a value for each of its phases.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Twist {
    pub hint: String,
    pub timer: [f32; 3],
    pub does: Mischief,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Mischief {
    /// The chance that a word of its own is written backwards. In a line, that is any word but the first.
    Mirror([f32; 3]),
    /// How many letters show ahead, in every word.
    Dark([usize; 3]),
    /// The share of the letters of every word that are eaten.
    Moths([f32; 3]),
}

impl FoePlan {
    pub fn is_boss(&self, content: &Content) -> bool {
        content.kinds[self.kind].has(Trait::Boss)
    }

    pub(super) fn check(&self, name: &str, content: &Content, checker: &mut Checker) {
        let field = |field: &str| format!("{name}.{field}");
        checker.require(
            content.kinds[self.kind].mind.is_some(),
            &field("kind"),
            "this is not one of the Guttered",
        );
        checker.positive(&field("health"), self.health);
        checker.not_negative(&field("damage"), self.damage);
        checker.within(&field("timer"), self.timer.0 as f32, 60.0, 36_000.0);
        check_letters(&field("letters"), self.letters, checker);
        let strikes =
            !self.attacks.is_empty() && self.attacks.iter().all(|&attack| lead_of(attack, content).is_some());
        checker.require(
            strikes,
            &field("attacks"),
            "it needs attacks, and each must come to a hit or a shot",
        );
        if let Some(twist) = &self.twist {
            checker.require(
                twist.timer.iter().all(|&share| share > 0.0),
                &field("twist.timer"),
                "these must be more than 0",
            );
            let shows = !matches!(twist.does, Mischief::Dark(ahead) if ahead.contains(&0));
            checker.require(shows, &field("twist.does"), "at least one letter must show");
        }
    }
}

/// From the start of a move to its first blow or shot, through any that follow by themselves.
pub fn lead_of(mut attack: MoveId, content: &Content) -> Option<Ticks> {
    let mut lead = Ticks::ZERO;
    for _ in 0..4 {
        let action = &content.moves[attack];
        if action.hit.is_some() || matches!(action.deed, Some(crate::schema::MoveEffect::Shoot { .. })) {
            return Some(lead + action.windup);
        }
        (lead, attack) = (lead + action.length(), action.then?);
    }
    None
}

impl Stretch {
    pub(super) fn check(&self, content: &Content, checker: &mut Checker) {
        let (inkroad, place) = (&content.inkroad, self.title.replace('.', ""));
        checker.require(!self.legs.is_empty(), &place, "a stretch needs a leg");
        let needs =
            inkroad.rules.field.start + inkroad.rules.field.stations.iter().fold(0.0, |a: f32, &b| a.max(b));
        checker.require(
            content.arenas[self.arena].width > needs,
            &place,
            "its arena is too narrow for the stations",
        );
        for leg in &self.legs {
            if let LegPlan::Scene(scene) = leg {
                let cause = format_args!("the story has no scene named \"{scene}\"");
                checker.require(inkroad.story.scenes.contains_key(scene), scene, cause);
            }
            let LegPlan::Battle { title, foes, at_once, secret, idea, .. } = leg else { continue };
            let place = title.replace('.', "");
            checker.require(
                *at_once > 0 && !foes.is_empty(),
                &place,
                "a battle needs foes, and at least one at once",
            );
            for foe in foes.iter().filter(|foe| !inkroad.foes.contains_key(*foe)) {
                checker.require(false, foe, format_args!("there is no foe named \"{foe}\" in foes.ron"));
            }
            idea.iter().for_each(|idea| idea.check(&place, checker));
            let Some(secret) = secret else { continue };
            let is_clear =
                inkroad.kit.items.iter().all(|item| item.word.chars().next() != secret.word.chars().next());
            checker.require(is_typable(&secret.word), &secret.word, "a word is all small letters");
            checker.require(is_clear, &secret.word, "an item's word begins with the same letter");
            if let Reward::Equipment(name) = secret.gives {
                let cause = format_args!("there is no equipment named \"{name}\" in kit.ron");
                checker.require(inkroad.kit.equipment(name).is_some(), &name, cause);
            }
        }
    }
}
