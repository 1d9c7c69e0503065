//! The colours, type sizes and timings of menus and the HUD.

use paperwick_api::Vec2;
use paperwick_api::color::Rgba;
use paperwick_api::event::Art;
use paperwick_api::id::{ShapeId, ThemeId};
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::Complete;

/// 26 pixels at 1080p, rounded up to whole view units.
pub const SMALLEST_TEXT: f32 = 18.0;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Style {
    pub palette: Palette,
    pub high_contrast: Palette,
    pub ranks: [Rgba; 6],
    pub players: [Rgba; 4],
    pub arts: Complete<Art, Badge>,
    pub text: TextSizes,
    pub timing: Timing,
    pub title: TitleScene,
    pub behind_fighters: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    pub paper: Rgba,
    pub ink: Rgba,
    pub faint_ink: Rgba,
    pub red_ink: Rgba,
    pub dusk: Rgba,
    pub night: Rgba,
    pub cream: Rgba,
    pub faint_cream: Rgba,
    pub gold: Rgba,
    pub ember: Rgba,
    pub marsh: Rgba,
    pub cord: Rgba,
    pub veil: Rgba,
    pub backing: Rgba,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Badge {
    pub emblem: ShapeId,
    pub color: Rgba,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TextSizes {
    pub small: f32,
    pub body: f32,
    pub label: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timing {
    pub enter: Ticks,
    pub stagger: Ticks,
    pub leave: Ticks,
    pub focus: Ticks,
    pub wipe: Ticks,
    pub count_up: Ticks,
    pub results_least: Ticks,
    pub results_quiet: Ticks,
    pub results_most: Ticks,
    pub results_hush: Ticks,
    pub capture: Ticks,
    pub toast: Ticks,
    pub banner: Ticks,
    pub caption: Ticks,
    pub hint: Ticks,
    pub hint_done: Ticks,
    pub checkpoint: Ticks,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TitleScene {
    pub theme: ThemeId,
    pub hero: Vec2,
    pub camera: Vec2,
    pub zoom: f32,
    pub flow: f32,
}

impl Style {
    pub(super) fn check(&self, checker: &mut Checker) {
        let TextSizes { small, body, label } = self.text;
        for (field, size) in [("text.small", small), ("text.body", body), ("text.label", label)] {
            checker.within(field, size, SMALLEST_TEXT, 28.0);
        }
        checker.within("behind_fighters", self.behind_fighters, 0.0, 1.0);
        for (field, place) in [("title.hero", self.title.hero), ("title.camera", self.title.camera)] {
            checker.within(field, place.abs().max_element(), 0.0, 10_000.0);
        }
        checker.within("title.zoom", self.title.zoom, 1.0, 2.0);
        checker.within("title.flow", self.title.flow, 0.0, 100.0);
        checker.within("timing.capture", self.timing.capture.0 as f32, 60.0, 3600.0);
        checker.within("timing.results_most", self.timing.results_most.0 as f32, 0.0, 600.0);
        checker.positive("timing.checkpoint", self.timing.checkpoint.0 as f32);
    }
}
