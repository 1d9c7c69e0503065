//! The rods that work the puppets of a shadow play.

use paperwick_api::draw::{DrawList, RibbonPoint, RibbonStyle};
use paperwick_api::{VIEW, vec2};
use paperwick_content::figure::{Bone, Ease};
use paperwick_query::scene::Scene;

use super::Posed;

/// They come up from below the screen to the body and each hand.
pub fn draw(scene: &Scene, posed: &Posed, list: &mut DrawList) {
    let puppet = scene.shadowplay();
    if puppet <= 0.0 {
        return;
    }
    let (color, feet) = (scene.content.figures.manner.puppet.faded(puppet), posed.placement.translation);
    for (bone, width) in [(Bone::Chest, 3.6), (Bone::Weapon, 1.8), (Bone::Shield, 1.8)] {
        let top = posed.joint(bone);
        let held = vec2(feet.x + (top.x - feet.x) * 0.2, feet.y + VIEW.y);
        let ends = [held.lerp(top, Ease::Out.of(puppet)), held];
        list.ribbon(RibbonStyle::default(), ends.map(|at| RibbonPoint::Along { at, width, color }));
    }
}
