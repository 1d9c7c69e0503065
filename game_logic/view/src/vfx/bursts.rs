//! Starts a burst for each cue, ages them, and holds the flash limit.

use paperwick_api::draw::DrawList;
use paperwick_api::id::{CueId, RigId};
use paperwick_api::time::Ticks;
use paperwick_api::{VIEW, Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::effect::{Colors, Place};
use paperwick_content::figure::Bone;
use paperwick_query::cues;
use paperwick_query::report::Moment;
use paperwick_state::fight::Fight;
use paperwick_state::remains::Body;
use paperwick_state::vfx::{Burst, Source, Vfx};

use crate::effects;
use crate::figure::clips;

/// Bounds the size of a snapshot and the cost of a frame. The oldest, which are stains, go first.
const MOST_BURSTS: usize = 320;

pub(super) fn step(vfx: &mut Vfx, fight: &Fight, content: &Content, moments: &[Moment]) {
    vfx.flash_rest.count_down();
    vfx.bursts.retain_mut(|burst| {
        burst.age.advance();
        burst.age <= burst.length
    });
    // A parry that breaks a posture is still a parry, whichever the rules told first.
    let (parries, others) = (moments.iter(), moments.iter());
    for moment in parries.filter(|m| m.cue == cues::PARRY).chain(others.filter(|m| m.cue != cues::PARRY)) {
        let Some(effect) = content.effects.of_cues.get(moment.cue) else { continue };
        let body = vfx.bodies.iter().find(|remains| Some(remains.id) == moment.subject);
        // The killing blow's own sparks would only blur its finisher's picture.
        if body.is_some() && moment.damage > 0.0 {
            continue;
        }
        let quiet = crate::crowd::is_quiet(moment, fight);
        let flash_from = effect
            .flash
            .as_ref()
            .filter(|flash| vfx.flash_rest <= flash.waits && !quiet)
            .map(|_| vfx.flash_rest);
        if flash_from.is_some() {
            vfx.flash_rest += content.effects.staging.flash_gap;
        }
        let on_body = body.and_then(|body| place_on(body, effect.place, content));
        let (place, direction) = on_body.unwrap_or((moment.at, moment.direction));
        let place = place + effect.at * vec2(if direction.x < 0.0 { -1.0 } else { 1.0 }, 1.0);
        let burst = at(Source::Cue(moment.cue), place, direction, colors_of(moment.rig, content));
        start(vfx, Burst { subject: moment.subject, flash_from, quiet, length: effect.length(), ..burst });
    }
}

/// A point and a direction.
fn place_on(body: &Body, place: Place, content: &Content) -> Option<(Vec2, Vec2)> {
    let way = vec2(body.way.sign(), 0.0);
    let (point, direction) = match place {
        Place::Cue => return None,
        Place::Feet => (Vec2::ZERO, way),
        Place::Neck => {
            let pose = content.figures.pose(content.figures.rigs.get(body.rig)?, clips::STRICKEN, 0.0);
            (pose[Bone::Neck].translation * vec2(-way.x, 1.0), way)
        }
        Place::Cut => (body.cut.through, body.cut.normal.perp() * way.x),
    };
    Some((body.origin + point, direction))
}

pub(super) fn colors_of(rig: Option<RigId>, content: &Content) -> Colors {
    let rig = rig.and_then(|rig| content.figures.rigs.get(rig));
    rig.map_or(content.effects.staging.colors, |rig| Colors { light: rig.light, dye: rig.dye })
}

/// A frame shows a time between the last two ticks, so an age of 1 is what makes it show at once.
pub(super) fn at(source: Source, at: Vec2, direction: Vec2, Colors { light, dye }: Colors) -> Burst {
    Burst { source, at, direction, light, dye, age: Ticks(1), ..Burst::default() }
}

pub(super) fn start(vfx: &mut Vfx, burst: Burst) {
    if vfx.bursts.len() >= MOST_BURSTS {
        vfx.bursts.remove(0);
    }
    vfx.bursts.reserve(MOST_BURSTS.saturating_sub(vfx.bursts.len()));
    vfx.bursts.push(Burst { seed: vfx.random.bits(), ..burst });
}

/// For benchmarks: starts real bursts across the picture until `wanted` particles are on screen at the
/// highest quality, and gives the number that are. They age like any others, so stage before each frame.
pub fn stage_particles(vfx: &mut Vfx, fight: &Fight, content: &Content, wanted: usize) -> usize {
    const STAGED: [CueId; 4] =
        [cues::PARRY, cues::POSTURE_BREAK, CueId::named("powder_moth_burst"), cues::SPAWN];
    let mut scratch = DrawList::default();
    let mut count = |bursts: &[Burst]| effects::count_particles(bursts, fight, content, &mut scratch);
    let mut staged = count(&vfx.bursts);
    for &cue in STAGED.iter().cycle().take(MOST_BURSTS.saturating_sub(vfx.bursts.len())) {
        let Some(effect) = content.effects.of_cues.get(cue).filter(|_| staged < wanted) else { continue };
        let x = fight.camera.centre.x + vfx.random.between(-0.4, 0.4) * VIEW.x;
        let place = vec2(x, content.arenas[fight.arena].ground - vfx.random.between(60.0, 240.0));
        let burst = at(Source::Cue(cue), place, Vec2::X, content.effects.props.sent);
        let age = vfx.random.ticks((Ticks(4), Ticks(24)));
        start(vfx, Burst { age, length: effect.length(), ..burst });
        staged += count(&vfx.bursts[vfx.bursts.len() - 1..]);
    }
    staged
}
