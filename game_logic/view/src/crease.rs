//! Crease: where the picture folds, and how far it has.

use paperwick_api::draw::Fold;
use paperwick_api::{VIEW, Vec2, vec2};
use paperwick_content::look::Pleats;
use paperwick_query::open;
use paperwick_query::scene::Scene;

use super::camera;

pub fn fold(scene: &Scene) -> Option<Fold> {
    let (fight, pleats) = (&scene.run.fight, scene.content.look.picture.crease);
    let (cast, hazard) = open::fold(fight, scene.content)?;
    let (age, folding, unfold) =
        (scene.age(cast.age, false), hazard.folds?.0 as f32, hazard.lasts - hazard.folds?);
    let (closed, parted, ember) = if age < folding {
        // The creases are scored first, so that the eye finds them before the sheet moves.
        let share = age / folding;
        let closing = ((share - 0.15) / 0.8).clamp(0.0, 1.0);
        (closing * closing * (3.0 - 2.0 * closing), 0.0, (share * 5.0).min(1.0) * 0.35)
    } else {
        // It snaps open, hangs cut for a moment, and knits.
        let share = ((age - folding) / (unfold.0 as f32).max(1.0)).min(1.0);
        let apart = (share * 4.0).min(1.0) * (1.0 - share.powi(4));
        ((1.0 - share / 0.4).max(0.0).powi(2), apart * pleats.parted, 1.0 - share.powi(3))
    };
    let to_view = camera::to_view(scene);
    let foes = fight.fighters.iter().filter(|fighter| cast.maker.is_none_or(|by| by.team != fighter.team));
    let chests = foes.map(|foe| foe.position - vec2(0.0, scene.content.kinds[foe.kind].body.height / 2.0));
    // Those that it has just cut, or the creases would jump as it opens.
    let cut = scene.run.vfx.bodies.iter().filter(|remains| remains.age <= unfold && age >= folding - 1.0);
    let chests = chests.chain(cut.map(|remains| remains.origin + remains.cut.through));
    let slant = pleats.slant * cast.facing.sign();
    let crossings = chests
        .map(|chest| to_view.transform_point2(chest))
        .map(|at: Vec2| at.x + (at.y - VIEW.y / 2.0) * slant);
    let (min, max) = scene.viewpoint.corners();
    let lean = slant * VIEW.y / 2.0;
    let creases =
        spread(crossings.collect(), (min.x, max.x), &pleats).into_iter().map(|x| (x + lean, x - lean));
    Some(Fold { creases: creases.collect(), closed, parted, ember: pleats.ember.faded(ember) })
}

/// Creases at `foes`, less those that would make a strip too narrow, and with more where one is too wide.
fn spread(mut foes: Vec<f32>, (left, right): (f32, f32), pleats: &Pleats) -> Vec<f32> {
    let (narrowest, widest) = pleats.width;
    foes.retain(|&x| left < x && x < right - narrowest);
    foes.sort_by(f32::total_cmp);
    let (mut creases, mut last) = (Vec::new(), left);
    for x in foes.into_iter().chain([right]) {
        if x - last >= narrowest {
            let strips = ((x - last) / widest).ceil().min(16.0);
            creases.extend((1..=strips as u32).map(|strip| last + (x - last) * strip as f32 / strips));
            last = x;
        }
    }
    creases.pop();
    creases
}
