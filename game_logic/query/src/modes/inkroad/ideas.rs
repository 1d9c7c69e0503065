//! The idea of the battle in hand, and how it stands.

use paperwick_api::id::FighterId;
use paperwick_api::time::Ticks;
use paperwick_api::typing::Journey;
use paperwick_content::Content;
use paperwick_content::inkroad::{Idea, LegPlan, Variation};
use paperwick_state::inkroad::{Battle, Road};

use super::legs;

pub fn idea<'a>(journey: &Journey, content: &'a Content) -> Option<&'a Idea> {
    match legs::plan(journey, content)? {
        LegPlan::Battle { idea, .. } => idea.as_ref(),
        LegPlan::Scene(_) | LegPlan::Stall => None,
    }
}

pub fn variation(journey: &Journey, content: &Content) -> Option<Variation> {
    idea(journey, content).map(|idea| idea.does)
}

/// What is said as the battle begins: its idea, or else its boss's twist.
pub fn briefing<'a>(journey: &Journey, content: &'a Content) -> Option<&'a str> {
    let LegPlan::Battle { foes, idea, .. } = legs::plan(journey, content)? else { return None };
    let twist = || Some(&content.inkroad.foes.get(foes.first()?)?.twist.as_ref()?.hint);
    idea.as_ref().map(|idea| &idea.text).or_else(twist).map(String::as_str)
}

/// The foe that takes a deeper cut than the others.
pub fn favoured(variation: Option<Variation>, battle: &Battle) -> Option<FighterId> {
    match variation? {
        Variation::Queue(_) => battle.foes.first().map(|foe| foe.id),
        Variation::Mark(_) => battle.marked,
        _ => None,
    }
}

pub fn allows_guards(journey: &Journey, content: &Content) -> bool {
    !matches!(variation(journey, content), Some(Variation::Rewind(_)))
}

/// Whether something that comes and goes every `length` has come. It begins by being away.
pub fn has_come(age: Ticks, length: Ticks) -> bool {
    !(age.0 / length.0).is_multiple_of(2)
}

/// From 0 to 1: how much has been written of a battle that is won by writing.
pub fn progress(road: &Road, battle: &Battle, content: &Content) -> Option<f32> {
    let Some(Variation::Through(characters)) = variation(&road.journey, content) else { return None };
    let written = road.journey.keys.characters.saturating_sub(battle.from.0);
    Some((written as f32 / characters as f32).min(1.0))
}
