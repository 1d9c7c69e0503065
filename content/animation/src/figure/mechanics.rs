//! How the five's mechanics are shown. `knacks` in figures.ron says what each value means.

use paperwick_api::color::Rgba;
use paperwick_api::id::ShapeId;
use paperwick_base::loader::Checker;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MechanicLook {
    pub doused: Rgba,
    pub doused_rim: Rgba,
    pub lost: f32,
    pub mote: ShapeId,
    pub sight: (f32, f32),
    pub sight_gap: f32,
    pub mark: ShapeId,
    pub line: Rgba,
    pub line_width: f32,
    pub coin: ShapeId,
    pub coin_color: Rgba,
    pub coin_worth: f32,
}

impl MechanicLook {
    pub(super) fn check(&self, checker: &mut Checker) {
        checker.within("knacks.lost", self.lost, 0.0, 1.0);
        checker.within("knacks.sight", self.sight.0.max(self.sight.1), 0.0, 2000.0);
        checker.within("knacks.sight_gap", self.sight_gap, 4.0, 200.0);
        checker.positive("knacks.line_width", self.line_width);
        checker.positive("knacks.coin_worth", self.coin_worth);
    }
}
