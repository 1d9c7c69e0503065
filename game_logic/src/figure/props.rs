//! What is tied to a fighter for a while: a puppet's rods, a kite's string.

use super::Posed;
use crate::view::Scene;
use paperwick_api::draw::{DrawList, RibbonPoint, RibbonStyle};
use paperwick_api::{VIEW, Vec2, vec2};
use paperwick_content::figure::{Bone, Ease};
use paperwick_state::fighter::{Act, Fighter, Reel};
use std::f32::consts::PI;

/// In a shadow play, rods come up from below the screen to the body and each hand.
pub fn rods(scene: &Scene, posed: &Posed, list: &mut DrawList) {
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

/// Turns of string round whoever a Kitestring has bound. Only their near halves show.
pub fn string(scene: &Scene, fighter: &Fighter, posed: &Posed, list: &mut DrawList) {
    const TURNS: u32 = 6;
    let Act::Reel { why: Reel::Bound, age, .. } = fighter.act else { return };
    let manner = &scene.content.figures.manner;
    let (knee, neck) = (posed.joint(Bone::NearShin), posed.joint(Bone::Neck));
    let half = scene.content.kinds[fighter.kind].body.width * 0.52;
    // It winds on from the knees up, a turn a tick.
    for turn in 0..TURNS.min(age.0 + 1) {
        let middle = knee.lerp(neck, (turn as f32 + 0.3) / TURNS as f32);
        let slant = if turn % 2 == 0 { 5.0 } else { -4.0 };
        let curve: [Vec2; 7] = std::array::from_fn(|step| {
            let (sin, cos) = libm::sincosf(step as f32 / 6.0 * PI);
            middle + vec2(cos * half, sin * 4.0 + cos * slant)
        });
        for (width, color) in [(4.6, manner.tell.rim), (2.2, manner.string)] {
            list.ribbon(RibbonStyle::default(), curve.map(|at| RibbonPoint::Along { at, width, color }));
        }
    }
}
