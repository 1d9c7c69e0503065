//! Markers at the picture's edge for enemies and rockets beyond it.

use paperwick_api::draw::DrawList;
use paperwick_api::{Affine2, Vec2, vec2};
use paperwick_content::effect::{Colors, Pose};
use paperwick_query::scene::Scene;

use crate::vfx::wakes::{fighter_colors, projectile_colors};

/// Beyond the edge by this much, a marker is at its smallest.
const FAR: f32 = 900.0;
/// A marker fades in as its subject goes this far beyond the edge.
const FADE: f32 = 30.0;

struct Threat {
    /// In view units.
    at: Vec2,
    /// How far beyond the picture's edge it is.
    beyond: f32,
    attacking: bool,
    colors: Colors,
}

pub(super) fn draw(scene: &Scene, to_view: Affine2, list: &mut DrawList) {
    let style = &scene.content.effects.staging.markers;
    let (min, max) = scene.viewpoint.corners();
    let mut threats = threats(scene, to_view);
    threats.sort_by(|a, b| b.attacking.cmp(&a.attacking).then(a.beyond.total_cmp(&b.beyond)));
    let mut taken: Vec<Vec2> = Vec::new();
    for threat in threats {
        let edge = threat.at.clamp(min + style.inset, max - style.inset);
        let outwards = if threat.at.x < min.x || threat.at.x > max.x {
            vec2((threat.at.x - edge.x).signum(), 0.0)
        } else {
            vec2(0.0, (threat.at.y - edge.y).signum())
        };
        // Those that share a place queue up along the edge, and every attacker has a place in the queue.
        let along = if outwards.x == 0.0 { Vec2::X } else { Vec2::NEG_Y };
        let room = if threat.attacking { taken.len() + 1 } else { style.most };
        let mut places = (0..room).map(|step| edge + along * style.gap * step as f32);
        let is_free = |place: &Vec2| taken.iter().all(|other| other.distance(*place) > style.gap * 0.9);
        let Some(at) = places.find(is_free).or(threat.attacking.then_some(edge)) else { continue };
        taken.push(at);

        let (prop, scale, opacity) = if threat.attacking {
            (&style.attacking, 1.0, 1.0)
        } else {
            (&style.waiting, 1.0 - 0.4 * (threat.beyond / FAR).min(1.0), (threat.beyond / FADE).min(1.0))
        };
        let place = Affine2::from_scale_angle_translation(Vec2::splat(scale), outwards.to_angle(), at);
        let pose = Pose { place, seconds: super::seconds(scene), opacity, colors: threat.colors };
        prop.sprites(&pose).for_each(|sprite| list.sprite(sprite));
    }
}

fn threats(scene: &Scene, to_view: Affine2) -> Vec<Threat> {
    let (fight, content) = (&scene.run.fight, scene.content);
    let ((min, max), mut threats) = (scene.viewpoint.corners(), Vec::new());
    let Some(hero) = fight.leader(fight.hero().team) else { return threats };
    let beyond = |at: Vec2| {
        let at = to_view.transform_point2(at);
        Some((at, (min - at).max(at - max).max_element())).filter(|&(_, beyond)| beyond > 0.0)
    };
    for enemy in paperwick_query::world::seen_foes(fight, hero.team).map(|(_, foe)| foe) {
        let chest = scene.feet(enemy) - vec2(0.0, content.kinds[enemy.kind].body.height * 0.6);
        if let Some((at, beyond)) = beyond(chest) {
            let attacking = super::is_winding_up(enemy, content);
            threats.push(Threat { at, beyond, attacking, colors: fighter_colors(enemy, content) });
        }
    }
    for shot in &fight.projectiles {
        let is_coming = shot.team != hero.team && shot.velocity.dot(hero.position - shot.position) > 0.0;
        if let Some((at, beyond)) = beyond(scene.between(shot.previous, shot.position)).filter(|_| is_coming)
        {
            threats.push(Threat { at, beyond, attacking: true, colors: projectile_colors(shot, content) });
        }
    }
    threats
}
