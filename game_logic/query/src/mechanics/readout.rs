//! What the HUD shows of a fighter's mechanic.

use paperwick_api::input::Action;
use paperwick_content::Content;
use paperwick_content::schema::Mechanic;
use paperwick_state::fighter::Fighter;

use crate::open;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Readout<'a> {
    pub label: &'a str,
    pub hint: &'a str,
    /// From 0 to 1: the dark that is left, the draw or the heave so far, or how nearly it is ready again.
    pub gauge: f32,
    /// It is doused, at full draw or heave, or holds stolen damage.
    pub lit: bool,
}

/// There is none for a fighter whose mechanic is its stances.
pub fn readout<'a>(fighter: &Fighter, content: &'a Content) -> Option<Readout<'a>> {
    let (kind, mechanic_state) = (&content.kinds[fighter.kind], &fighter.mechanic_state);
    if let Some(ability) = open::ability(fighter, Action::Mechanic, content) {
        let gauge = 1.0
            - mechanic_state.cooldown.0 as f32
                / ability.cooldown.max(mechanic_state.cooldown).0.max(1) as f32;
        let lit = fighter.active_move().is_some_and(|it| it.of == ability.perform);
        return Some(Readout { label: &ability.title, hint: &ability.hint, gauge, lit });
    }
    let mechanic = kind.mechanic.as_ref()?;
    let rested = 1.0
        - mechanic_state.cooldown.0 as f32 / mechanic.cooldown().max(mechanic_state.cooldown).0.max(1) as f32;
    let charge = super::charge(fighter, content);
    let (gauge, lit) = match mechanic {
        Mechanic::Douse(douse) if fighter.is_hidden() => {
            (mechanic_state.doused.fraction_of(douse.lasts), true)
        }
        Mechanic::Douse(_) => (rested, false),
        Mechanic::Bow(_) | Mechanic::Heave(_) => (charge.unwrap_or(0.0), charge == Some(1.0)),
        Mechanic::Hook(_) => (rested, mechanic_state.stolen > 0.0),
    };
    let captions = mechanic.captions();
    let (label, hint) =
        if lit { (&captions.lit.0, &captions.lit.1) } else { (&kind.stances.first()?.title, &captions.hint) };
    Some(Readout { label, hint, gauge, lit })
}
