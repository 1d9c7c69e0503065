//! Where a fighter stands with its mechanic and its arts.

use paperwick_api::combat::Lean;
use paperwick_api::event::Art;
use paperwick_api::input::{Action, Actions};
use paperwick_api::time::Ticks;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Ability, Branch, Contact, Move};
use paperwick_state::fighter::{Facing, Fighter};

use crate::open;

pub fn leans(fighter: &Fighter, lean: Lean) -> bool {
    const STEEP: f32 = 0.7;
    let input = fighter.inputs.input;
    let (steering, has_turned) = (input.lean() * fighter.facing.sign(), !fighter.timers.turned.is_zero());
    let holds_jump = input.held.contains(Action::Jump) && !fighter.locomotion.jumping;
    match lean {
        Lean::Up => input.aimed().map_or(holds_jump || is_reaching_up(fighter), |aim| aim.y < -STEEP),
        Lean::Down => input.held.contains(Action::Down),
        Lean::Ahead => steering > 0.0 && !has_turned,
        Lean::Back => steering < 0.0 || steering > 0.0 && has_turned,
    }
}

/// With nothing to point with, it has only just jumped, and may have meant no more than up.
pub fn is_reaching_up(fighter: &Fighter) -> bool {
    let input = fighter.inputs.input;
    input.aimed().is_none() && input.held.contains(Action::Jump) && !fighter.timers.leapt.is_zero()
}

/// Whether a press would take this branch, given what became of the latest blow.
pub fn fits(
    branch: &Branch,
    fighter: &Fighter,
    press: Action,
    contact: Option<Contact>,
    content: &Content,
) -> bool {
    let stands = || fighter.is_grounded() || branch.with == Some(Lean::Up) && is_reaching_up(fighter);
    branch.press == press
        && branch.with.is_none_or(|lean| leans(fighter, lean))
        && branch.airborne.is_none_or(|airborne| airborne != stands())
        && (branch.after.is_none() || branch.after == contact)
        && open::own(branch.condition.as_ref(), fighter, content) != Some(0.0)
}

/// What a press of `button` is for, with what the fighter is holding.
pub fn on<'a>(fighter: &Fighter, button: Action, content: &'a Content) -> Option<&'a Ability> {
    let all = || content.kinds[fighter.kind].kit.iter().filter(move |it| it.button == button);
    all()
        .find(|it| it.with.is_some_and(|lean| leans(fighter, lean)))
        .or_else(|| all().find(|it| it.with.is_none()))
}

/// An art that the night has yet to give it, or that is sworn off.
pub fn is_barred(fighter: &Fighter, ability: &Ability) -> bool {
    fighter.marks.barred.contains(ability.button)
}

/// But for its cooldown.
pub fn can_afford(fighter: &Fighter, ability: &Ability, content: &Content) -> bool {
    fighter.flow.level >= ability.flow_needed()
        && !is_barred(fighter, ability)
        && open::own(ability.needs.as_ref(), fighter, content) != Some(0.0)
}

pub fn is_ready(fighter: &Fighter, ability: &Ability, content: &Content) -> bool {
    fighter.timers.cooldowns[ability.slot].is_zero() && can_afford(fighter, ability, content)
}

pub fn is_art_ready(fighter: &Fighter, art: Art, content: &Content) -> bool {
    content.kinds[fighter.kind].in_slot(art as usize).is_some_and(|it| is_ready(fighter, it, content))
}

/// Whether the button would do anything, once the fighter is free to act.
pub fn is_mechanic_ready(fighter: &Fighter, content: &Content) -> bool {
    content.kinds[fighter.kind].mechanic().is_none_or(|it| is_ready(fighter, it, content))
}

/// How nearly it has cooled down, from 0 to 1.
pub fn rested(fighter: &Fighter, ability: &Ability) -> f32 {
    let left = fighter.timers.cooldowns[ability.slot];
    1.0 - left.0 as f32 / ability.cooldown.max(left).0.max(1) as f32
}

/// The arts' buttons on which a press would cast nothing, even by waiting in the buffer.
pub fn unready(fighter: &Fighter, content: &Content) -> Actions {
    let mut unready = Actions::NONE;
    for ability in content.kinds[fighter.kind].kit.iter().filter(|it| it.button != Action::Mechanic) {
        let is_cooling = fighter.timers.cooldowns[ability.slot] >= content.rules.input.buffer.max(Ticks(1));
        let is_meant = on(fighter, ability.button, content).is_some_and(|it| it.slot == ability.slot);
        if is_meant && (is_cooling || !can_afford(fighter, ability, content)) {
            unready.insert(ability.button);
        }
    }
    unready
}

/// How far a fighter has charged, from 0 to 1, which is full.
pub fn charge(fighter: &Fighter, content: &Content) -> Option<f32> {
    let active_move = fighter.active_move()?;
    let action = Some(&content.moves[active_move.of]).filter(|action| action.charge.is_some())?;
    Some(active_move.age.fraction_of(last_active_tick(action)))
}

pub fn last_active_tick(action: &Move) -> Ticks {
    action.windup + action.active - Ticks(1)
}

/// The point that is at `offset` from the feet of one who faces right.
pub fn ahead(feet: Vec2, facing: Facing, offset: Vec2) -> Vec2 {
    feet + offset * vec2(facing.sign(), 1.0)
}

/// A unit vector.
pub fn aim(fighter: &Fighter) -> Vec2 {
    fighter.aiming.way.normalize_or(vec2(fighter.facing.sign(), 0.0))
}

/// What the HUD shows of a fighter's mechanic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Readout<'a> {
    pub label: &'a str,
    pub hint: &'a str,
    /// From 0 to 1.
    pub gauge: f32,
    pub lit: bool,
}

/// There is none for a fighter whose mechanic is its stances.
pub fn readout<'a>(fighter: &Fighter, content: &'a Content) -> Option<Readout<'a>> {
    let kind = &content.kinds[fighter.kind];
    let ability = kind.mechanic()?;
    let gauge =
        open::own(ability.gauge.as_ref(), fighter, content).unwrap_or_else(|| rested(fighter, ability));
    let is_under_way = || fighter.active_move().is_some_and(|it| it.of == ability.perform);
    let lit = open::own(ability.lit.as_ref(), fighter, content).map_or_else(is_under_way, |lit| lit != 0.0);
    let title = if ability.title.is_empty() { &kind.stances.first()?.title } else { &ability.title };
    let (label, hint) =
        ability.lit_captions.as_ref().filter(|_| lit).map_or((title, &ability.hint), |(a, b)| (a, b));
    Some(Readout { label, hint, gauge: gauge.clamp(0.0, 1.0), lit })
}
