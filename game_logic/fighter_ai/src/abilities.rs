//! Abilities that it has never met: it uses its own by their hints, and reads a foe's from their rules.

use paperwick_api::Vec2;
use paperwick_api::id::MoveId;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::Ticks;
use paperwick_content::schema::{Ability, Effect, Expression, Fact, Lean, Move, Rule, Target, Trigger, Who};
use paperwick_query::boxes::Rect;
use paperwick_query::{abilities, open};
use paperwick_state::ai::{Intent, Peril};
use paperwick_state::fight::BlowId;

use super::threats::Threat;
use super::view::{Foe, View};
use super::{Turn, blade, footwork, hints};

/// Those that are neither the arts that all share, nor its knack.
fn usable<'a>(view: &View<'a>, foe: &Foe) -> impl Iterator<Item = &'a Ability> {
    let others = view.kind.kit.iter().filter(|it| it.art().is_none() && it.ai.knack.is_none());
    let suits = move |it: &&Ability| it.ai.when.is_none() || hints::holds(it.ai.when.as_ref(), view, foe);
    others.filter(|ability| abilities::is_ready(view.me, ability, view.content)).filter(suits)
}

/// With their weights.
pub fn choices(view: &View, foe: &Foe) -> impl Iterator<Item = (Intent, f32)> {
    let has_room = |ability: &&Ability| foe.distance >= ability.ai.range.0;
    usable(view, foe)
        .filter(has_room)
        .map(|it| (Intent::Use(it.slot), hints::value(&it.ai.weight, view, foe)))
}

/// Adds the direction that a button is pressed with.
pub fn leaning(mut input: PlayerInput, with: Option<Lean>, view: &View) -> PlayerInput {
    match with {
        Some(Lean::Up) => input.aim_along(Vec2::NEG_Y),
        Some(Lean::Down) => input.hold(Action::Down),
        Some(lean) => {
            let way = if lean == Lean::Ahead { view.me.facing } else { view.me.facing.opposite() };
            input.held.remove(way.opposite().action());
            input.hold(way.action());
        }
        None => {}
    }
    input
}

/// Multiplies the weight of a move: it is keener on one whose rules would strike more than usual just now.
pub fn promise(view: &View, action: MoveId) -> f32 {
    const KEEN: f32 = 6.0;
    let is_primed = |rule: &Rule| {
        let is_own =
            |condition: &Expression| condition.facts().all(|fact| matches!(fact, Fact::Of(Who::Me, _)));
        rule.condition.as_ref().is_some_and(is_own)
            && open::own(rule.condition.as_ref(), view.me, view.content) != Some(0.0)
            && rule.has(|effect| matches!(effect, Effect::Strike(..) | Effect::Shoot(..)))
    };
    if view.content.moves[action].rules.iter().any(is_primed) { KEEN } else { 1.0 }
}

pub fn pursue(turn: &mut Turn, foe: &Foe, slot: usize) -> Option<PlayerInput> {
    let view = turn.view;
    let ability = view.kind.in_slot(slot).filter(|it| abilities::is_ready(view.me, it, view.content))?;
    let (nearest, furthest) = ability.ai.range;
    let is_placed = foe.distance <= furthest && foe.is_level(view) && view.can_act();
    (foe.distance >= nearest).then(|| {
        if is_placed {
            leaning(blade::strike(turn, foe, ability.button), ability.with, view)
        } else {
            footwork::close_in(view, foe, false)
        }
    })
}

/// Meets a blow with an ability that would be active when it arrives. It decides as it would have parried.
pub fn answer(turn: &mut Turn, threat: &Threat) -> Option<PlayerInput> {
    let view = turn.view;
    let is_in_time = |ability: &&Ability| {
        let action = &view.content.moves[ability.perform];
        ability.ai.answers > 0.0
            && (action.windup.0 as f32..=(action.windup + action.active).0 as f32).contains(&threat.due)
    };
    let ability = usable(view, view.target()?).find(is_in_time).filter(|_| view.can_act())?;
    turn.random.chance(ability.ai.answers).then(|| {
        turn.intend(Intent::Watch, Ticks(threat.due as u32 + 2));
        leaning(footwork::press(threat.from, ability.button), ability.with, view)
    })
}

/// The first blow that a foe's move will strike by a rule, if that would reach it. Conditions it cannot see.
pub fn threat(action: &Move, age: f32, foe: &Foe, view: &View) -> Option<Threat> {
    action.rules.iter().find_map(|rule| {
        let when = rule.due(action.windup, action.length())?;
        let due = Some(when.0 as f32 - age - 1.0).filter(|&due| due >= 0.0)?;
        let blow = rule.find(&|effect| match effect {
            Effect::Strike(target, blow, _) => reaches(target, foe, view).then_some(blow),
            _ => None,
        })?;
        let peril = if blow.unblockable { Peril::Unblockable } else { Peril::Parryable };
        Some(Threat { blow: BlowId::default(), due, from: foe.way, peril, is_light: false })
    })
}

fn reaches(target: &Target, foe: &Foe, view: &View) -> bool {
    match target {
        Target::FoesWithin(reach) => view.body.distance_to(foe.at) <= *reach,
        Target::FoesIn(area) => Rect::of_area(area, foe.at, foe.seen.facing).overlaps(view.body),
        Target::NearestFoe | Target::FoesOnScreen => true,
        _ => false,
    }
}

/// Whether a foe is in a move that would turn a blow aside, so that to strike now is to walk into it.
pub fn is_lying_in_wait(foe: &Foe, view: &View) -> bool {
    foe.doing.is_some_and(|(action, seen)| {
        let cancels = |effect: &Effect| matches!(effect, Effect::Cancel);
        let counters = action.rules.iter().any(|rule| rule.on == Trigger::BeforeHurt && rule.has(cancels));
        counters && seen.age.0 as f32 + view.stale < (action.windup + action.active).0 as f32
    })
}
