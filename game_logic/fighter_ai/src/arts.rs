//! When an art is worth casting.

use paperwick_api::event::Art;
use paperwick_api::input::PlayerInput;
use paperwick_content::schema::Ability;
use paperwick_query::abilities;
use paperwick_state::ai::Intent;

use super::view::{Foe, View};
use super::{Turn, blade, footwork, hints};

/// How near a foe must be for an art that travels. One of the five would see it coming from further.
fn range(view: &View, foe: &Foe, art: &Ability) -> Option<f32> {
    let action = &view.content.moves[art.perform];
    let furthest =
        art.ai.travels.or(action.carries().then(|| action.motion.lunge * action.active.seconds()))?;
    Some(furthest * if foe.is_one_of_the_five() { 0.6 } else { 0.9 })
}

/// Now and then it remembers that it has arts.
pub fn recall(turn: &mut Turn) {
    if turn.ai.forgets_arts {
        turn.ai.forgets_arts = !turn.random.chance(1.0 / turn.view.level.art_every.ticks().0.max(1) as f32);
    }
}

/// With their weights. `against_guard` multiplies those that no guard stops.
pub fn choices(view: &View, foe: &Foe, against_guard: f32) -> impl Iterator<Item = (Intent, f32)> {
    // The Guttered do not dodge, so against them an art that is ready is an art wasted.
    let eagerness = view.level.arts * if foe.is_one_of_the_five() { against_guard } else { 6.0 };
    view.kind.kit.iter().filter_map(move |ability| {
        let art = ability.art().filter(|_| abilities::is_ready(view.me, ability, view.content))?;
        Some((Intent::Cast(art), hints::value(&ability.ai.weight, view, foe) * eagerness))
    })
}

pub fn cast(turn: &mut Turn, foe: &Foe, art: Art) -> Option<PlayerInput> {
    let view = turn.view;
    let ability =
        view.kind.in_slot(art as usize).filter(|it| abilities::is_ready(view.me, it, view.content))?;
    let is_placed = range(view, foe, ability).is_none_or(|range| foe.distance < range && foe.is_level(view));
    let is_ready = is_placed && view.can_act() && view.me.is_grounded();
    Some(if is_ready { blade::strike(turn, foe, art.action()) } else { footwork::close_in(view, foe, false) })
}
