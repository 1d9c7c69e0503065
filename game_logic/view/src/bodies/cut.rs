//! Where the blade really went through a body.

use paperwick_api::draw::HalfPlane;
use paperwick_api::id::RigId;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_query::report::{Blade, Kill};
use paperwick_query::strike::Means;

use crate::figure::clips;

/// The blade is posed at this many moments of its strike.
const SAMPLES: u32 = 12;
/// The strike in clip time: the end of the wind-up, and the active phase.
const STRIKE: (f32, f32) = (0.9, 2.0);

/// The line of the cut, from the victim's feet, with its normal pointing to the upper side.
pub fn line(kill: &Kill, rig: RigId, content: &Content) -> HalfPlane {
    let (feet, body) = (kill.feet, &content.kinds[kill.kind].body);
    let figures = &content.figures;
    let rig = &figures.rigs[rig];
    // The blow turns the body to face it, and arches it back.
    let heart = figures.pose(rig, clips::STRICKEN, 1.0).candle * vec2(-kill.way.sign(), 1.0);
    let (through, along) = kill
        .blade
        .and_then(|blade| blade_path(&blade, content, feet + heart))
        .map(|(at, along)| (at - feet, along))
        .unwrap_or((
            heart,
            // A fold in the picture stands upright; a kite's string and the rest go level.
            if matches!(kill.means, Means::Art { sure: true, .. }) {
                vec2(0.2 * kill.way.sign(), 1.0)
            } else {
                Vec2::X
            },
        ));
    // A blade that only grazed the outline still has to leave two halves.
    let core = vec2(body.width * 0.1, body.height * 0.1);
    let normal = along.normalize_or(Vec2::X).perp();
    HalfPlane {
        through: through.clamp(heart - core, heart + core),
        normal: if normal.y > 0.0 { -normal } else { normal },
    }
}

/// The place where the attacker's blade came nearest to `heart`, and the way that its tip was travelling.
fn blade_path(swung: &Blade, content: &Content, heart: Vec2) -> Option<(Vec2, Vec2)> {
    let figures = &content.figures;
    let rig = &figures.rigs[swung.rig];
    let blade = |sample: u32| {
        let time = STRIKE.0 + (STRIKE.1 - STRIKE.0) * sample as f32 / SAMPLES as f32;
        let pose = figures.pose(rig, rig.own(content.moves[swung.action].clip), time);
        [pose.hilt, pose.tip].map(|point| swung.feet + point * vec2(swung.facing.sign(), 1.0))
    };
    let blades: [[Vec2; 2]; SAMPLES as usize + 1] = std::array::from_fn(|sample| blade(sample as u32));
    let nearest_point = |[hilt, tip]: [Vec2; 2]| {
        hilt.lerp(tip, ((heart - hilt).dot(tip - hilt) / hilt.distance_squared(tip).max(1.0)).clamp(0.0, 1.0))
    };
    let passes = blades
        .windows(2)
        .map(|pair| (nearest_point(pair[0]).midpoint(nearest_point(pair[1])), pair[1][1] - pair[0][1]));
    let moving = passes.filter(|(_, travel)| travel.length_squared() > 1.0);
    moving.min_by(|(a, _), (b, _)| a.distance_squared(heart).total_cmp(&b.distance_squared(heart)))
}
