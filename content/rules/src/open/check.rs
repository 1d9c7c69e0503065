//! Finds a rule that can never fire, or that asks for what its trigger does not give.

use paperwick_api::event::Art;
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;

use super::{Effect, Expression, Fact, Holder, Rule, Target, Trigger, Who};
use crate::{Rulebook, Trait};

const MOST_RULES: usize = 32;
const MOST_EFFECTS: usize = 16;
const FURTHEST: f32 = 10_000.0;

/// `life` is the age that their holder never passes.
pub fn check_rules(
    (field, rules): (&str, &[Rule]),
    holder: Holder,
    life: Option<Ticks>,
    content: &Rulebook,
    checker: &mut Checker,
) {
    checker.require(rules.len() <= MOST_RULES, field, format_args!("a list has at most {MOST_RULES} rules"));
    for (index, rule) in rules.iter().enumerate().take(MOST_RULES) {
        let mut report =
            |inner: &str, cause: &str| checker.report_at(&format!("{field}.{index}{inner}"), cause);
        if let Some(why) = why_never(rule, holder, life) {
            report(".on", &format!("this rule can never fire: {why}"));
        }
        if rule.chance > 1.0 {
            report(".chance", "a chance is from 0 to 1");
        }
        if !(1..=MOST_EFFECTS).contains(&rule.effects.len()) {
            report(".do", &format!("a rule has from 1 to {MOST_EFFECTS} effects"));
        }
        let lacked = |expression: Option<&Expression>| {
            expression?.facts().find_map(|fact| why_unknown(fact, rule.on, holder))
        };
        if let Some(cause) = lacked(rule.condition.as_ref()) {
            report(".if", cause);
        }
        for (place, effect) in rule.effects.iter().enumerate() {
            let target = effect.target().and_then(|target| why_nobody(target, rule.on, holder));
            if let Some(cause) =
                target.or(lacked(effect.amount())).or(why_unfit(effect, rule.on, holder, content))
            {
                report(&format!(".do.{place}"), cause);
            }
        }
    }
}

fn why_never(rule: &Rule, holder: Holder, life: Option<Ticks>) -> Option<String> {
    use Trigger::*;
    let is_a_thing = matches!(holder, Holder::Projectile | Holder::Hazard);
    let why = match rule.on {
        _ if rule.chance <= 0.0 => "its chance is not above 0",
        _ if rule.condition.as_ref().and_then(Expression::constant) == Some(0.0) => {
            "its condition is always false"
        }
        Tick(age) | Every(age) if age.is_zero() => "ticks count from 1; use Start",
        Tick(age) | Every(age) if life.is_some_and(|life| age > life) => {
            return life.map(|life| format!("what has it is over after {} ticks", life.0));
        }
        Press(Action::Pause) => "the pause button never reaches the fight",
        Active if holder != Holder::Move => "only a move is Active",
        End if holder == Holder::Fighter => "a fighter has no End; use Fall",
        Press(_) | BeforeHurt | Hurt | Parry | Block | Dodge | Land | Fall | Phase if is_a_thing => {
            "that happens only to a fighter"
        }
        BeforeHit | Hit | Parried | Blocked | Kill if holder == Holder::Hazard => {
            "a hazard strikes no blow of its own"
        }
        _ => return None,
    };
    Some(why.into())
}

fn has_a_blow(trigger: Trigger) -> bool {
    use Trigger::*;
    matches!(
        trigger,
        BeforeHit | BeforeHurt | Hit | Hurt | Parry | Parried | Block | Blocked | Dodge | Kill | Fall
    )
}

fn why_unknown(fact: Fact, trigger: Trigger, holder: Holder) -> Option<&'static str> {
    match fact {
        Fact::Of(Who::Other, _) | Fact::Distance => why_nobody(Target::Other, trigger, holder),
        Fact::Of(Who::Owner, _) => why_nobody(Target::Owner, trigger, holder),
        Fact::Damage | Fact::Heavy if !has_a_blow(trigger) => Some("this trigger has no blow"),
        Fact::Stacks if holder != Holder::Status => Some("only a status has stacks; write self.has(NAME)"),
        _ => None,
    }
}

fn why_nobody(target: Target, trigger: Trigger, holder: Holder) -> Option<&'static str> {
    match target {
        Target::Other if !has_a_blow(trigger) && trigger != Trigger::Touch => {
            Some("this trigger has no other fighter")
        }
        Target::Owner if holder != Holder::Status => {
            Some("only a status has an owner; the maker of anything else is Self")
        }
        Target::Inside if holder != Holder::Hazard => Some("only a hazard has an Inside"),
        Target::FoesWithin(reach) | Target::FriendsWithin(reach) if reach <= 0.0 => {
            Some("a distance must be more than 0")
        }
        Target::FoesIn(area) if area.width.min(area.height) <= 0.0 => {
            Some("a box's sides must be more than 0")
        }
        _ => None,
    }
}

fn why_unfit(effect: &Effect, trigger: Trigger, holder: Holder, content: &Rulebook) -> Option<&'static str> {
    let is_common = |kind: &crate::Kind| kind.mind.is_some() && kind.boss.is_none() && !kind.has(Trait::Boss);
    Some(match *effect {
        Effect::Damage(_) | Effect::Cancel if !trigger.comes_before_a_blow() => {
            "Damage and Cancel are for BeforeHit and BeforeHurt"
        }
        Effect::Ready(_, button) if button != Action::Mechanic && Art::on(button).is_none() => {
            "only an art or the mechanic has a cooldown to end"
        }
        Effect::Steer(_) if holder != Holder::Projectile => "only a projectile can Steer",
        Effect::End if holder == Holder::Fighter => "a fighter cannot End; use Sap",
        Effect::Strike(_, blow, _) if blow.damage.min(blow.posture) < 0.0 => {
            "a blow's damage and posture cannot be negative"
        }
        Effect::Summon(kind, ..) if !is_common(&content.kinds[kind]) => {
            "only a fighter with a mind, and no boss, can be summoned"
        }
        Effect::HitStop(length) if length > Ticks(60) => "hit-stop lasts at most 60 ticks",
        Effect::Push(_, by)
        | Effect::Bring(_, by)
        | Effect::Shoot(_, by)
        | Effect::Place(_, by)
        | Effect::Summon(_, by, _)
            if by.abs().max_element() > FURTHEST =>
        {
            "a place or a speed stays within 10000"
        }
        _ => return None,
    })
}
