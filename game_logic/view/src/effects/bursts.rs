//! Draws the show's bursts.

use paperwick_api::draw::DrawList;
use paperwick_api::{Affine2, VIEW};
use paperwick_content::Content;
use paperwick_content::effect::{Canvas, Colors, InFront, Play, Region};
use paperwick_query::scene::Scene;
use paperwick_state::fight::Fight;
use paperwick_state::vfx::{Burst, Source};

use crate::vfx::wakes::wake_of;

pub(super) fn draw(scene: &Scene, canvas: &mut Canvas) {
    for burst in &scene.run.vfx.bursts {
        let mut play = Play { age: scene.age(burst.age, false), ..play_of(burst) };
        if let Some(subject) = burst.subject.and_then(|id| scene.run.fight.fighter(id)) {
            play.subject = scene.feet(subject);
        }
        let draw = |canvas: &mut Canvas| {
            draw_one(burst.source, &play, flash_age(scene, burst), scene.content, canvas)
        };
        if burst.quiet { canvas.quietly(scene.content.effects.staging.quiet, draw) } else { draw(canvas) }
    }
}

/// The age of a burst's flash, if the flash limit and the settings let it show now.
pub(super) fn flash_age(scene: &Scene, burst: &Burst) -> Option<f32> {
    burst.flash_from.filter(|_| !scene.settings.assists.reduced_flashes)?;
    burst.flash_age(scene.age(burst.age, false))
}

/// How many particles of `bursts` are on screen at the highest quality.
pub fn count_particles(bursts: &[Burst], fight: &Fight, content: &Content, scratch: &mut DrawList) -> usize {
    scratch.clear();
    let centre = fight.camera.centre;
    let canvas = &mut Canvas {
        list: scratch,
        in_front: InFront::default(),
        arena: &content.arenas[fight.arena],
        to_view: Affine2::IDENTITY,
        picture: Region { min: centre - VIEW / 2.0, max: centre + VIEW / 2.0 },
        clearings: &[],
        density: 1.0,
        gore: true,
        dimmed: None,
        cut_out: Default::default(),
        haze: true,
    };
    for burst in bursts {
        draw_one(burst.source, &play_of(burst), burst.flash_age(burst.age.0 as f32), content, canvas);
    }
    std::mem::take(&mut canvas.in_front).draw(scratch);
    scratch.commands.len()
}

fn play_of(&Burst { at, direction, light, dye, seed, age, .. }: &Burst) -> Play {
    Play { at, direction, subject: at, colors: Colors { light, dye }, seed, age: age.0 as f32 }
}

/// Content may have been swapped since the burst began, so its effect may be gone.
fn draw_one(source: Source, play: &Play, flash_age: Option<f32>, content: &Content, canvas: &mut Canvas) {
    match source {
        Source::Cue(cue) => {
            if let Some(effect) = content.effects.of_cues.get(cue) {
                effect.draw(play, flash_age, canvas);
            }
        }
        Source::Wake(shedder) => {
            if let Some(wake) = wake_of(shedder, content) {
                canvas.emit(&wake.emitters, play);
            }
        }
    }
}
