//! Keeps up the camera's trauma, and how far it leans in and on what.

use paperwick_api::time::TICK;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_query::modes::inkroad;
use paperwick_query::report::Moment;
use paperwick_query::world::foes;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Team;
use paperwick_state::inkroad::Leg;
use paperwick_state::vfx::{Smooth, Source, Vfx};

/// Less zoom than this cannot be seen.
const UPRIGHT: f32 = 0.002;

pub(super) fn step(vfx: &mut Vfx, fight: &Fight, content: &Content, moments: &[Moment]) {
    let felt = moments.iter().filter(|moment| !crate::crowd::is_quiet(moment, fight));
    let added: f32 = felt.map(|moment| moment.shake.unwrap_or(content.cues[moment.cue].trauma)).sum();
    let left = (vfx.trauma.now - content.rules.shake.decay * TICK).max(0.0);
    vfx.trauma.set((left + added).min(1.0));

    let work = &content.effects.staging.camera;
    let (zoom, focus) =
        wanted_lean(vfx, fight, content).filter(|_| may_lean(fight)).unwrap_or((1.0, vfx.focus.now));
    if vfx.lean.now < UPRIGHT {
        vfx.focus = Smooth { previous: focus, now: focus };
    }
    vfx.focus.set(vfx.focus.now.lerp(focus, work.lean_in));
    let gap = zoom - 1.0 - vfx.lean.now;
    let lean = vfx.lean.now + gap * if gap > 0.0 { work.lean_in } else { work.lean_out };
    vfx.lean.set(if gap < 0.0 && lean < UPRIGHT / 10.0 { 0.0 } else { lean });
}

/// Leaning in on one fighter would lose the others, who fight on, or take them from under their words.
fn may_lean(fight: &Fight) -> bool {
    if let Some(Leg::Battle(battle)) = inkroad::road(fight).map(|road| &road.leg) {
        return battle.won.is_some() || !fight.hero().is_standing();
    }
    let is_decided = [Team::Warm, Team::Cold].iter().any(|&team| foes(fight, team).next().is_none());
    is_decided || fight.fighters.len() == 2 || fight.players().nth(1).is_none()
}

/// The closest zoom that anything asks for, and what on.
fn wanted_lean(vfx: &Vfx, fight: &Fight, content: &Content) -> Option<(f32, Vec2)> {
    let of_cues = vfx.bursts.iter().filter_map(|burst| {
        let Source::Cue(cue) = burst.source else { return None };
        let lean = content.effects.of_cues.get(cue)?.lean.filter(|lean| burst.age <= lean.lasts)?;
        Some((lean.zoom, burst.at))
    });
    let of_finishers = fight.fighters.iter().filter_map(|fighter| {
        let active_move = fighter.active_move()?;
        let (_, foe) = active_move.finishing?;
        let action = &content.moves[active_move.of];
        // It is back out by the time that the player can act again.
        let holding = active_move.age < action.windup + action.active + action.recovery.scaled(0.4);
        let middle = fighter.position.midpoint(fight.fighter(foe).unwrap_or(fighter).position);
        let chest = middle - vec2(0.0, content.kinds[fighter.kind].body.height * 0.6);
        holding.then_some((content.effects.staging.camera.finisher_zoom, chest))
    });
    let of_a_scene = inkroad::story::telling(fight).map(|telling| {
        let last = fight.fighters.last().unwrap_or(fight.hero());
        let level = fight.hero().position.midpoint(last.position).y;
        (1.0 + telling.closer, vec2(inkroad::tableau::middle(fight), level - 40.0))
    });
    of_cues.chain(of_finishers).chain(of_a_scene).max_by(|a, b| a.0.total_cmp(&b.0))
}
