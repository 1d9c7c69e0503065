//! Lets the ground have its say in what happens on it: a step in the shallows is a splash.

use paperwick_content::Content;
use paperwick_query::report::{Moment, Report};
use paperwick_state::fight::Fight;

/// A jump is reported from a little way up, and a piece from its middle.
const NEAR_THE_GROUND: f32 = 30.0;

pub fn answer(fight: &Fight, content: &Content, report: &mut Report) {
    let arena = &content.arenas[fight.arena];
    let footing = &content.look.sceneries[arena.scenery].footing;
    for index in 0..report.moments.len() {
        let moment = report.moments[index];
        if moment.at.y < arena.ground - NEAR_THE_GROUND {
            continue;
        }
        let at = moment.at.with_y(arena.ground);
        if let Some(&cue) = footing.instead.get(&moment.cue) {
            report.moments[index] = Moment { cue, at, ..moment };
        }
        if let Some(&cue) = footing.also.get(&moment.cue) {
            report.moments.push(Moment { cue, at, damage: 0.0, ..moment });
        }
    }
}
