//! What the floats carry from fight to fight: their lines, their arts, their light and their Flow.

use paperwick_api::event::Art;
use paperwick_api::night::{Hand, Voyage};
use paperwick_content::Content;
use paperwick_query::modes::night::{self, river};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Fighter;
use strum::VariantArray;

/// Even a night that was saved at its last gasp can be taken up.
const LEAST_HEALTH: f32 = 0.01;

/// Writes a hand's lines and the vows on its fighter, and bars the arts that it lacks.
pub fn write_on(fighter: &mut Fighter, hand: &Hand, voyage: &Voyage, content: &Content) {
    let named = |names| night::lines(names, content).map(|(id, _)| id);
    let rhymes = night::rhymes(|line| night::is_painted(hand, line), content);
    let marks = &mut fighter.marks;
    let room = marks.lines.capacity();
    marks.lines = named(&hand.ribs).chain(rhymes).chain(named(&voyage.vows)).take(room).collect();
    let is_sworn_off = |art: &Art| marks.lines.iter().any(|&line| content.lines[line].bars.contains(art));
    let barred = Art::VARIANTS.iter().filter(|art| !hand.arts.contains(art) || is_sworn_off(art));
    marks.barred = Default::default();
    marks.barred.extend(barred.map(|art| art.action()));
}

/// Between fights nothing drains or mends by itself, so waiting gains nothing and costs nothing.
pub fn keep(fight: &mut Fight, voyage: &Voyage) {
    for (fighter, hand) in fight.fighters.iter_mut().zip(&voyage.crew) {
        fighter.health.now = fighter.health.most * hand.health.clamp(LEAST_HEALTH, 1.0);
        (fighter.flow.level, fighter.flow.idle) = (hand.flow, Default::default());
    }
}

/// By a share of full health, less what its lines and the difficulty take off that.
pub fn mend(fight: &Fight, voyage: &mut Voyage, player: usize, share: f32, content: &Content) {
    let written: f32 =
        fight.fighters[player].marks.lines.iter().map(|&line| content.lines[line].mends).product();
    let hand = &mut voyage.crew[player];
    hand.health = (hand.health + share * written * river(content).weather(fight.difficulty).mending).min(1.0);
}
