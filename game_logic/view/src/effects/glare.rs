//! What effects do to the whole picture.

use paperwick_api::draw::{FLASHES_PER_SECOND, FlashLimit, Glare};
use paperwick_content::effect::dying;
use paperwick_query::scene::Scene;
use paperwick_state::vfx::Source;

use super::bursts::flash_age;
use super::{ranks, seconds, smooth};

/// What the renderer may let through.
pub fn flash_limit(scene: &Scene) -> FlashLimit {
    let most = FLASHES_PER_SECOND - u32::from(scene.settings.assists.reduced_flashes);
    FlashLimit { seconds: seconds(scene), most }
}

/// Only a burst that the flash limit let through adds to it, and none does under reduced flashes.
pub fn glare(scene: &Scene) -> Glare {
    let (vfx, effects) = (&scene.run.vfx, &scene.content.effects);
    let work = &effects.staging.camera;
    let leaning = (smooth(scene, vfx.lean) / (work.finisher_zoom - 1.0).max(0.01)).min(1.0);
    let mut glare = Glare {
        vignette: work.lean_rim.faded(leaning),
        fringe: ranks::signs(scene).map(|(sign, share)| sign.fringe * share).sum(),
        ..Glare::default()
    };
    for burst in &vfx.bursts {
        let (Source::Cue(cue), Some(age)) = (burst.source, flash_age(scene, burst)) else { continue };
        let Some(flash) = effects.of_cues.get(cue).and_then(|effect| effect.flash.as_ref()) else { continue };
        let left = dying(age, flash.lasts);
        glare.fringe = glare.fringe.max(flash.fringe * left);
        for (strongest, color) in [(&mut glare.flash, flash.color), (&mut glare.vignette, flash.rim)] {
            if color.a * left > strongest.a {
                *strongest = color.faded(left);
            }
        }
    }
    glare
}
