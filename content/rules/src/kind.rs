//! Kinds of fighter. Friend and enemy are the same type; an enemy is one with a `mind`.

use paperwick_api::event::TokenKind;
use paperwick_api::id::{ClipId, MoveId, RigId};
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{
    Ability, Aim, Boss, Branch, Fact, Holder, Leap, Modifiers, Physics, RuleList, Temper, Tether, When, Who,
    check_rules, one,
};
use crate::Rulebook;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    /// One for each tier; the last serves every tier after it.
    pub looks: Vec<Guise>,
    pub health: f32,
    /// In place of `health` in a match of rounds, so that duels can be balanced apart from the waves.
    #[serde(default)]
    pub health_in_rounds: Option<f32>,
    pub posture: f32,
    /// Per second, at full health.
    pub posture_recovery: f32,
    pub body: Body,
    /// Multiplies the distance from which it delivers a finisher, to suit its weapon.
    #[serde(default = "one")]
    pub finisher_reach: f32,
    pub movement: Movement,
    #[serde(default)]
    pub traits: Vec<Trait>,
    /// The base score for a kill.
    #[serde(default)]
    pub score: u32,
    /// The shares of health at which its later phases begin, from the highest down.
    #[serde(default)]
    pub phases: Vec<f32>,
    /// The moves on a player's buttons. The mechanic button steps through these.
    #[serde(default)]
    pub stances: Vec<Stance>,
    /// Those of every stance, which come after its own.
    #[serde(default)]
    pub branches: Vec<Branch>,
    /// The moves that its mind can ask for.
    #[serde(default)]
    pub techniques: Vec<Technique>,
    #[serde(default)]
    pub mind: Option<Mind>,
    /// How the AI likes to play it, if it is one of the five.
    #[serde(default)]
    pub temper: Option<Temper>,
    /// With this, a boss has its own health, posture and theme, in place of those in `director.ron`.
    #[serde(default)]
    pub boss: Option<Boss>,
    /// Its mind goes for the foe with the most Flow.
    #[serde(default)]
    pub seeks_flow: bool,
    /// How it lies under the surface. With this, what is below the ground is not drawn.
    #[serde(default)]
    pub sunk_clip: Option<ClipId>,
    #[serde(default)]
    pub aim: Option<Aim>,
    #[serde(default)]
    pub line: Option<Tether>,
    #[serde(default)]
    pub modifiers: Modifiers,
    /// Its own. The templates `mechanic`, `lure` and `lurk` write these and the fields around them.
    #[serde(default)]
    pub abilities: Vec<Ability>,
    #[serde(default)]
    pub rules: RuleList,
    /// Its abilities, with the arts that it shares.
    #[serde(skip)]
    pub kit: Vec<Ability>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guise {
    pub title: String,
    pub rig: RigId,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    /// Of its hurt box.
    pub width: f32,
    pub height: f32,
    /// Its height in a slide.
    #[serde(default)]
    pub low: Option<f32>,
    /// Divides knockback.
    #[serde(default = "one")]
    pub weight: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Movement {
    pub run: f32,
    pub sprint: f32,
    pub acceleration: f32,
    pub air_acceleration: f32,
    /// Upward speed.
    pub jump: f32,
    /// How long it takes to turn round.
    #[serde(default)]
    pub turn: Ticks,
}

impl Movement {
    /// A jump that it is sure to make, with a margin for whole ticks.
    pub fn leap(&self, physics: &Physics) -> Leap {
        let rise = self.jump / physics.gravity;
        Leap { height: self.jump * rise * 0.5 * 0.92, distance: self.run * rise * 0.6, speed: self.jump }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Trait {
    /// Blocks whatever comes from the front, except while it strikes, recovers or reels.
    Shield,
    Polearm,
    /// Light hits do not make it flinch.
    Heavy,
    /// It is not `common`, and no finisher kills it outright.
    Boss,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stance {
    pub title: String,
    #[serde(default)]
    pub beats: Option<Advantage>,
    /// The first of the chain.
    pub attack: MoveId,
    /// Struck on switching into this stance in the middle of a chain.
    #[serde(default)]
    pub link: Option<MoveId>,
    pub heavy: MoveId,
    pub air: MoveId,
    pub plunge: MoveId,
    pub slide: MoveId,
    pub dash: MoveId,
    /// What attack and heavy begin in place of those, with a direction or in the air.
    #[serde(default)]
    pub branches: Vec<Branch>,
}

/// What a stance is good against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Advantage {
    Guards,
    Polearms,
    Heavies,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Technique {
    pub perform: MoveId,
    pub purpose: Purpose,
    /// The distances to its foe from which it is used.
    pub range: (f32, f32),
    #[serde(default = "one")]
    pub weight: f32,
    /// The first tier of boss that knows it.
    #[serde(default)]
    pub from_tier: u32,
    /// The first phase in which it is used.
    #[serde(default)]
    pub from_phase: u32,
    #[serde(default)]
    pub elite_only: bool,
    /// The last phase in which it is used.
    #[serde(default)]
    pub to_phase: Option<u32>,
    #[serde(default)]
    pub when: When,
    /// It is used on a foe who is on another surface, with no climb first.
    #[serde(default)]
    pub across: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Purpose {
    /// Needs a token.
    Attack,
    /// A show of attacking, while it waits for a token.
    Feint,
    /// Gets it away from a foe that has come too close.
    Escape,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mind {
    pub token: TokenKind,
    /// The distances that it keeps while it has no token.
    pub circle: (f32, f32),
    /// The least and most time between its attacks.
    pub rest: (Ticks, Ticks),
    /// The chance that it raises its guard at a foe who swings within reach.
    #[serde(default)]
    pub guard: f32,
    /// After this many hits in a row it shakes off the next and guards. 0 is never.
    #[serde(default)]
    pub patience: u8,
    /// Its guard opens with a parry window of this length.
    #[serde(default)]
    pub parry: Ticks,
    /// It waits on a platform near its foe, if there is one that a jump reaches.
    #[serde(default)]
    pub perches: bool,
}

impl Kind {
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    /// In the order that they are tried.
    pub fn branches_in(&self, stance: usize) -> impl Iterator<Item = &Branch> {
        self.stances.get(stance).into_iter().flat_map(|stance| &stance.branches).chain(&self.branches)
    }

    pub fn in_slot(&self, slot: usize) -> Option<&Ability> {
        self.kit.iter().find(|ability| ability.slot == slot)
    }

    pub fn mechanic(&self) -> Option<&Ability> {
        self.in_slot(crate::MECHANIC_SLOT)
    }

    /// Tiers count from 1.
    pub fn look(&self, tier: u32) -> &Guise {
        &self.looks[(tier.max(1) as usize - 1).min(self.looks.len() - 1)]
    }

    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        checker.require(!self.looks.is_empty(), "looks", "a fighter needs at least one look");
        checker.positive("health", self.health);
        checker.positive("health_in_rounds", self.health_in_rounds.unwrap_or(1.0));
        checker.positive("posture", self.posture);
        checker.not_negative("posture_recovery", self.posture_recovery);
        checker.within("body.width", self.body.width, 1.0, 600.0);
        checker.positive("finisher_reach", self.finisher_reach);
        checker.positive("body.height", self.body.height);
        checker.positive("body.weight", self.body.weight);
        checker.positive("movement.run", self.movement.run);
        checker.positive("movement.sprint", self.movement.sprint);
        checker.positive("movement.acceleration", self.movement.acceleration);
        checker.positive("movement.air_acceleration", self.movement.air_acceleration);
        checker.positive("movement.jump", self.movement.jump);
        let falling =
            self.phases.is_sorted_by(|a, b| a > b) && self.phases.iter().all(|&at| at > 0.0 && at < 1.0);
        checker.require(
            falling,
            "phases",
            "phases are shares of health between 0 and 1, from the highest down",
        );
        self.boss.iter().for_each(|boss| boss.check(checker));
        self.aim.iter().for_each(|aim| aim.check(checker));
        self.line.iter().for_each(|line| line.check(self, content, checker));
        self.modifiers.check(checker);
        Branch::check_all("branches", &self.branches, false, checker);
        for (index, stance) in self.stances.iter().enumerate() {
            Branch::check_all(&format!("stances.{index}.branches"), &stance.branches, false, checker);
        }
        checker.require(self.techniques.len() <= 255, "techniques", "a fighter has at most 255 techniques");
        for (index, technique) in self.techniques.iter().enumerate() {
            technique.check(content, &format!("techniques{}", ".perform".repeat(index + 1)), checker);
        }
        check_rules(("rules", &self.rules), Holder::Fighter, None, content, checker);
        let has_buttons = self.abilities.is_empty() || !self.stances.is_empty();
        checker.require(
            has_buttons,
            "abilities",
            "only a fighter with a stance has buttons; give this one a technique",
        );
        let can_switch = self.stances.len() <= 1 || self.mechanic().is_none();
        checker.require(
            can_switch,
            "abilities",
            "a fighter with a mechanic has one stance, as they share a button",
        );
        Ability::check_all(&self.abilities, content, checker);
        if let Some(temper) = &self.temper {
            temper.check(checker);
        }
        let Some(mind) = &self.mind else {
            return checker.require(
                !self.stances.is_empty(),
                "stances",
                "a fighter needs a stance or a mind",
            );
        };
        checker.require(mind.circle.0 <= mind.circle.1, "mind.circle", "the nearer distance comes first");
        checker.require(mind.rest.0 <= mind.rest.1, "mind.rest", "the shorter time comes first");
        checker.within("mind.guard", mind.guard, 0.0, 1.0);
        let can_attack = |phase| {
            let attacks = self.techniques.iter().filter(|t| t.purpose == Purpose::Attack);
            attacks.filter(|t| t.when.condition.is_none()).any(|t| t.is_known(1, phase, false))
        };
        checker.require(
            can_attack(1),
            "mind",
            "a mind needs an Attack technique that it knows from the start",
        );
        let goes_on = !can_attack(1) || (2..=self.phases.len() as u32 + 1).all(can_attack);
        checker.require(goes_on, "mind", "a mind needs an Attack technique for each of its phases");
    }
}

impl Technique {
    pub fn is_known(&self, tier: u32, phase: u32, elite: bool) -> bool {
        let in_phase = phase >= self.from_phase && self.to_phase.is_none_or(|last| phase <= last);
        tier >= self.from_tier && in_phase && (elite || !self.elite_only)
    }

    fn check(&self, content: &Rulebook, field: &str, checker: &mut Checker) {
        checker.require(
            self.range.0 < self.range.1,
            &format!("{field}.range"),
            "the nearer distance comes first",
        );
        checker.require(self.weight > 0.0, &format!("{field}.weight"), "a weight must be more than 0");
        let is_known = |fact| matches!(fact, Fact::Of(Who::Me | Who::Foe, _));
        let asks_fairly = self.when.condition.as_ref().is_none_or(|it| it.facts().all(is_known));
        checker.require(asks_fairly, &format!("{field}.when"), "this can ask only about self and foe");
        let opening = &content.moves[self.perform];
        let tokenless = self.purpose != Purpose::Attack && opening.is_attack();
        checker.require(!tokenless, field, "only an Attack technique, which takes a token, may hurt");
        let (windup, notice) = (opening.windup.0, content.rules.announce.0);
        let cause =
            format_args!("this attack winds up for {windup} ticks, but rules.ron announces for {notice}");
        checker.require(!opening.is_attack() || windup >= notice, field, cause);
    }
}
