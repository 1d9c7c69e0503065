//! All that a picture is made from, read at the instant between two ticks that the frame shows.

use paperwick_api::color::Rgba;
use paperwick_api::draw::Viewpoint;
use paperwick_api::profile::Settings;
use paperwick_api::time::Ticks;
use paperwick_api::{Affine2, Vec2};
use paperwick_content::Content;
use paperwick_state::Run;
use paperwick_state::fighter::Fighter;

use crate::modules::Modules;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub run: &'a Run,
    pub content: &'a Content,
    pub modules: &'a Modules,
    pub settings: &'a Settings,
    pub viewpoint: &'a Viewpoint,
}

impl Scene<'_> {
    /// From arena units to the picture's.
    pub fn to_view(&self) -> Affine2 {
        (self.modules.view.to_view)(self)
    }

    pub fn between(&self, previous: Vec2, latest: Vec2) -> Vec2 {
        previous.lerp(latest, self.viewpoint.blend)
    }

    pub fn feet(&self, fighter: &Fighter) -> Vec2 {
        self.between(fighter.previous, fighter.position)
    }

    /// An age in ticks and parts of a tick. What was `held` by hit-stop did not age in the latest tick.
    pub fn age(&self, age: Ticks, held: bool) -> f32 {
        let behind = if held { 0.0 } else { 1.0 - self.viewpoint.blend };
        (age.0 as f32 - behind).max(0.0)
    }

    /// The wash of a fighter on the tick that it is hit.
    pub fn hit_flash(&self) -> Rgba {
        self.content.figures.manner.flash.faded(self.dimmed().unwrap_or(1.0))
    }

    /// Under reduced flashes, the share that is left of whatever flashes or jolts.
    pub fn dimmed(&self) -> Option<f32> {
        self.settings.assists.reduced_flashes.then_some(self.content.effects.staging.dimmed)
    }

    /// How far the scene has turned into a shadow play, from 0 to 1.
    pub fn shadowplay(&self) -> f32 {
        const FADE_TICKS: f32 = 14.0;
        crate::open::shadow_play(&self.run.fight, self.content).map_or(0.0, |(placed, hazard)| {
            let (age, length) = (self.age(placed.age, false), hazard.lasts.0 as f32);
            (age.min(length - age) / FADE_TICKS).clamp(0.0, 1.0)
        })
    }
}
