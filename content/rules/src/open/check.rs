//! Finds a rule that can never fire, or that asks for what its trigger does not give.

use paperwick_api::event::Art;
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;

use super::{Effect, Expression, Fact, Holder, Moment, Rule, Target, Trigger, Who};
use crate::{Rulebook, Trait};

const MOST_RULES: usize = 64;
const MOST_EFFECTS: usize = 16;
const DEEPEST: usize = 4;
const FURTHEST: f32 = 10_000.0;

/// Where in a rule something stands.
#[derive(Clone, Copy)]
struct Scope {
    trigger: Trigger,
    holder: Holder,
    /// Inside a `For`.
    is_for_each: bool,
    depth: usize,
}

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
            |inner: &str, cause: &str| checker.report_at(&format!("{field}.{index}.{inner}"), cause);
        let scope = Scope { trigger: rule.on, holder, is_for_each: false, depth: 0 };
        if let Some(why) = why_never(rule, holder, life, content) {
            report("on", &format!("this rule can never fire: {why}"));
        }
        if rule.chance > 1.0 {
            report("chance", "a chance is from 0 to 1");
        }
        if rule.effects.is_empty() {
            report("do", "a rule has at least one effect");
        }
        if let Some(cause) = scope.why_lacking(rule.condition.as_ref()) {
            report("if", cause);
        }
        scope.check_effects("do", &rule.effects, content, &mut report);
    }
}

fn why_never(rule: &Rule, holder: Holder, life: Option<Ticks>, content: &Rulebook) -> Option<String> {
    use Trigger::*;
    let is_sent = |name| {
        content.all_rules().any(|rule| rule.has(|it| matches!(it, Effect::Signal(sent, _) if *sent == name)))
    };
    let why = match (rule.on, holder) {
        _ if rule.chance <= 0.0 => "its chance is not above 0",
        _ if rule.condition.as_ref().and_then(Expression::constant) == Some(0.0) => {
            "its condition is always false"
        }
        (Tick(age) | Every(age), _) if age.is_zero() => "ticks count from 1; use Start",
        (Tick(age) | Every(age), _) if life.is_some_and(|life| age > life) => {
            return life.map(|life| format!("what has it is over after {} ticks", life.0));
        }
        (Press(Action::Pause) | Release(Action::Pause), _) => "the pause button never reaches the fight",
        (Start | Tick(_) | Every(_), _) | (Kill | WaveCleared | SideOut, Holder::Game) => return None,
        (_, Holder::Game) => "a game does not hear of that; write it under `everyone`",
        (WaveCleared | SideOut, _) => "only a game hears of that",
        (End, Holder::Fighter) => "a fighter has no End; use Fall",
        (End | Touch | Reach | BeforeHit | Hit | Parried | Blocked | Kill, _) => return None,
        (_, Holder::Projectile | Holder::Hazard) => "that happens only to a fighter",
        (Signal(name), _) if !is_sent(name) => return Some(format!("nothing sends the signal \"{name}\"")),
        _ => return None,
    };
    Some(why.into())
}

impl Scope {
    fn check_effects(
        self,
        field: &str,
        effects: &[Effect],
        content: &Rulebook,
        report: &mut dyn FnMut(&str, &str),
    ) {
        if effects.len() > MOST_EFFECTS || self.depth > DEEPEST {
            return report(
                field,
                &format!("a list has at most {MOST_EFFECTS} effects, nested at most {DEEPEST} deep"),
            );
        }
        for (place, effect) in effects.iter().enumerate() {
            let target = effect.target().and_then(|target| self.why_nobody(target));
            if let Some(cause) =
                target.or(self.why_lacking(effect.amount())).or(self.why_unfit(effect, content))
            {
                report(&format!("{field}.{place}"), cause);
            }
            let is_for_each = self.is_for_each || matches!(effect, Effect::For(..));
            for (list, inner) in (1..).zip(effect.inner()).filter(|(_, inner)| !inner.is_empty()) {
                let scope = Self { is_for_each, depth: self.depth + 1, ..self };
                scope.check_effects(&format!("{field}.{place}.{list}"), inner, content, report);
            }
        }
    }

    fn has_a_blow(self) -> bool {
        use Trigger::*;
        self.trigger.comes_before_a_blow()
            || matches!(self.trigger, Hit | Hurt | Parry | Parried | Block | Blocked | Dodge | Kill | Fall)
    }

    fn why_lacking(self, expression: Option<&Expression>) -> Option<&'static str> {
        use Moment::*;
        expression?.facts().find_map(|fact| match fact {
            Fact::Of(Who::Other, _) | Fact::Now(Distance | Gap) => self.why_nobody(Target::Other),
            Fact::Of(Who::Owner, _) => self.why_nobody(Target::Owner),
            Fact::Of(Who::Me | Who::Foe, _) => self.why_nobody(Target::Me),
            Fact::Now(Damage | Pressure | Heavy | Swung | Art | Sure | Bats | Snares) | Fact::Style(_)
                if !self.has_a_blow() =>
            {
                Some("this trigger has no blow")
            }
            Fact::Now(Stacks) if self.holder != Holder::Status => {
                Some("only a status has stacks; write self.has(NAME)")
            }
            Fact::Now(Times | Since) if self.holder != Holder::Hazard => {
                Some("only a hazard remembers whom it has struck")
            }
            Fact::Now(Times | Since) => self.why_nobody(Target::Other),
            Fact::Now(Amount) if !matches!(self.trigger, Trigger::Signal(_) | Trigger::SideOut) => {
                Some("only Signal and SideOut have an amount")
            }
            Fact::Now(Ledge) if !matches!(self.trigger, Trigger::Catch | Trigger::Arrive) => {
                Some("only Catch and Arrive know of a ledge")
            }
            Fact::Seen(_) => Some("only a hint for the AI can ask what is seen"),
            _ => None,
        })
    }

    fn why_nobody(self, target: Target) -> Option<&'static str> {
        let has_other = self.is_for_each
            || self.has_a_blow()
            || matches!(self.trigger, Trigger::Touch | Trigger::Catch | Trigger::Arrive);
        Some(match target {
            Target::Other if !has_other => "this trigger has no other fighter",
            Target::Me if self.holder == Holder::Game => {
                "a game has no self; use For(Players, [..]) and other"
            }
            Target::Owner if self.holder != Holder::Status => {
                "only a status has an owner; the maker of anything else is Self"
            }
            Target::Inside if self.holder != Holder::Hazard => "only a hazard has an Inside",
            Target::FoePassed(_) if self.holder != Holder::Move => {
                "only a move carries its fighter past foes"
            }
            Target::FoesWithin(reach) | Target::FriendsWithin(reach) if reach < 0.0 => {
                "a distance cannot be negative"
            }
            Target::FoesIn(area) if area.width.min(area.height) <= 0.0 => "a box's sides must be more than 0",
            _ => return None,
        })
    }

    fn why_unfit(self, effect: &Effect, content: &Rulebook) -> Option<&'static str> {
        let is_common =
            |kind: &crate::Kind| kind.mind.is_some() && kind.boss.is_none() && !kind.has(Trait::Boss);
        let has_a_cooldown = |button| button == Action::Mechanic || Art::on(button).is_some();
        Some(match *effect {
            _ if self.holder == Holder::Game && effect.needs_a_maker() => "a game has no self to do this",
            Effect::Damage(_) | Effect::Alter { .. } | Effect::Cancel
                if !self.trigger.comes_before_a_blow() =>
            {
                "Damage, Alter and Cancel are for BeforeHit, BeforeHurt, Reach and Reached"
            }
            Effect::Ready(_, Action::Dash) => return None,
            Effect::Ready(_, button) | Effect::Cool(_, button) if !has_a_cooldown(button) => {
                "only an art or the mechanic has a cooldown"
            }
            Effect::Steer(_) if self.holder != Holder::Projectile => "only a projectile can Steer",
            Effect::End if self.holder == Holder::Fighter => "a fighter cannot End; use Sap",
            Effect::Strike(_, blow, _) | Effect::PutOut(_, blow) => return blow.why_unfit(),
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
}
