//! Pictures of cues, arts, projectiles and ranks.

use crate::view::Scene;
use paperwick_api::color::Rgba;
use paperwick_api::draw::DrawList;
use paperwick_content::loader::Loader;

pub fn require(_loader: &mut Loader) {}

/// What lies behind the fighters, in arena units.
pub fn draw_behind(_scene: &Scene, _list: &mut DrawList) {}

/// What lies over the fighters, in arena units.
pub fn draw_in_front(_scene: &Scene, _list: &mut DrawList) {}

/// What is done to the whole picture. The flash limit has already been applied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wash {
    /// Light added everywhere. Alpha is the strength.
    pub flash: Rgba,
    /// How far red and blue part at the picture's corners, in view units.
    pub fringe: f32,
    /// A colour that closes in from the edges. Alpha is its cover at the corners.
    pub rim: Rgba,
}

pub fn wash(_scene: &Scene) -> Wash {
    Wash::default()
}

/// What lies over the finished picture and under the HUD, in view units.
pub fn draw_overlay(_scene: &Scene, _list: &mut DrawList) {}
