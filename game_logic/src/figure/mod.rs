//! Fighters as posed lantern rigs.

pub mod clips;

use crate::report::Report;
use crate::view::Scene;
use paperwick_api::draw::DrawList;
use paperwick_content::Content;
use paperwick_content::loader::Loader;
use paperwick_state::carriage::Carriages;
use paperwick_state::fight::Fight;

pub fn require(loader: &mut Loader) {
    loader.require::<paperwick_api::id::ClipId>(clips::NAMES);
}

/// May add moments of its own to `report`, such as footfalls.
pub fn step(_carriages: &mut Carriages, _fight: &Fight, _content: &Content, _report: &mut Report) {}

/// Draws every fighter, in arena units.
pub fn draw_fighters(_scene: &Scene, _list: &mut DrawList) {}
