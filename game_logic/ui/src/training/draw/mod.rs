//! The overlays, in the HUD's own ink. Each tells its things apart by shape as well as by colour.

mod boxes;
mod inputs;
mod intents;
mod meter;
mod timing;

use paperwick_api::color::Rgba;
use paperwick_api::staging::Overlays;
use paperwick_api::{Affine2, Vec2, vec2};
use paperwick_content::practice::{Key, Practice};
use paperwick_query::scene::Scene;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Fighter;
use paperwick_state::training::Training;
pub use timing::verdict_in_words;

use crate::widgets::{Area, Pen};

pub fn draw(pen: &mut Pen, scene: &Scene, overlays: Overlays) {
    if overlays == Overlays::default() {
        return;
    }
    let (fight, training, look) = (&scene.run.fight, &scene.run.training, &scene.content.practice);
    let lens = Lens { scene, fight, training, look, to_view: scene.to_view() };
    if overlays.boxes {
        lens.boxes(pen);
    }
    if overlays.intents {
        lens.intents(pen);
    }
    if overlays.frame_meter {
        lens.meter(pen);
    }
    if overlays.inputs {
        lens.inputs(pen);
    }
    if overlays.parry_timing {
        lens.timings(pen);
    }
}

/// The overlays as they are being drawn.
struct Lens<'a> {
    scene: &'a Scene<'a>,
    fight: &'a Fight,
    training: &'a Training,
    look: &'a Practice,
    to_view: Affine2,
}

impl Lens<'_> {
    fn color(&self, key: Key) -> Rgba {
        self.look.keys[key].color
    }

    /// A box of the arena, as it is seen.
    fn seen(&self, min: Vec2, max: Vec2) -> Area {
        Area { min: self.to_view.transform_point2(min), max: self.to_view.transform_point2(max) }
    }

    fn body(&self, fighter: &Fighter) -> Area {
        let (feet, body) = (self.scene.feet(fighter), self.scene.content.kinds[fighter.kind].body);
        self.seen(feet - vec2(body.width / 2.0, body.height), feet + vec2(body.width / 2.0, 0.0))
    }

    /// Draws a panel on a wash of ink, which thins while a fighter or its raised weapon is behind it.
    fn panel(&self, pen: &mut Pen, area: Area, draw: impl FnOnce(&mut Pen)) {
        let gap = |fighter: &Fighter| {
            let body = self.body(fighter);
            Area { min: body.min - vec2(0.0, body.size().y * 0.4), ..body }.gap(area)
        };
        let clear = (self.fight.fighters.iter().map(gap).fold(f32::MAX, f32::min) / 30.0).clamp(0.0, 1.0);
        let least = if pen.profile.settings.assists.high_contrast { 0.7 } else { 0.3 };
        pen.layer(least + (1.0 - least) * clear, Vec2::ZERO, |pen| pen.wash(area));
        draw(pen);
    }
}
