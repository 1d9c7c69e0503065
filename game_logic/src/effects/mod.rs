//! Pictures of cues, arts, projectiles and ranks.

use crate::view::Scene;
use paperwick_api::draw::DrawList;
use paperwick_content::loader::Loader;

pub fn require(_loader: &mut Loader) {}

/// What lies behind the fighters, in arena units.
pub fn draw_behind(_scene: &Scene, _list: &mut DrawList) {}

/// What lies over the fighters, in arena units.
pub fn draw_in_front(_scene: &Scene, _list: &mut DrawList) {}
