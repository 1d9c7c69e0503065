//! The fleet, from the shallows out to the horizon, with the player's float at its head.
//!
//! No float of it is stored. Each is worked out from its place in its rank and the age of each direction.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, HalfPlane, Light, Sprite};
use paperwick_api::id::{FighterId, RigId, ShapeId};
use paperwick_api::profile::Quality;
use paperwick_api::time::Ticks;
use paperwick_api::{Affine2, VIEW, Vec2, vec2};
use paperwick_content::figure::{Attitude, Dress, Ease, flicker};
use paperwick_content::inkroad::{FleetMembers, FleetPlan};
use paperwick_query::modes::inkroad::camera_aim;
use paperwick_query::scene::Scene;
use paperwick_query::world::rig_of;
use paperwick_state::tableau::Fleet;

use crate::camera::{self, Framing};
use crate::effects;

/// However long they sail they keep this share of their nearness, so that the picture never empties.
const LINGER: f32 = 0.16;
/// How much brighter paper is once kindled, so that it outshines the morning.
const GILDED: f32 = 1.35;
/// How deep a rig stands in the water.
const DRAUGHT: f32 = 12.0;
/// How high above the water a float's light is.
const HEART: f32 = 70.0;

#[derive(Clone, Copy)]
enum Body {
    Leader(RigId),
    Rig(RigId),
    Shape(ShapeId),
}

#[derive(Clone, Copy)]
struct Member {
    body: Body,
    seed: u32,
    /// From the middle of the picture.
    across: f32,
    nearness: f32,
    /// How long a direction takes to reach it, in ticks.
    delay: f32,
    /// From -1, facing left, to 1.
    side: f32,
}

struct Painter<'a> {
    scene: &'a Scene<'a>,
    fleet: &'a Fleet,
    plan: &'a FleetPlan,
    framing: Framing,
    /// The x of the arena that is in the middle of the picture, but for the camera's leaning in.
    middle: f32,
    seconds: f32,
}

pub(super) fn draw(scene: &Scene, fleet: &Fleet, plan: &FleetPlan, list: &mut DrawList) {
    let (fight, hero) = (&scene.run.fight, scene.run.fight.hero());
    let middle = camera_aim(fight, scene.content).unwrap_or(hero.position.x);
    let painter = Painter {
        scene,
        fleet,
        plan,
        framing: camera::framing(scene),
        middle,
        seconds: effects::seconds(scene),
    };
    let body = Body::Leader(rig_of(hero, scene.content));
    let leader =
        Member { body, seed: 0, across: scene.feet(hero).x - middle, nearness: 1.0, delay: 0.0, side: 1.0 };
    let mut members = painter.ranks(leader.across);
    members.push(leader);
    members.iter_mut().for_each(|member| painter.sail(member));
    members.sort_by(|a, b| a.nearness.total_cmp(&b.nearness));
    list.camera(Affine2::IDENTITY);
    members.iter().for_each(|member| painter.draw(member, list));
}

impl Painter<'_> {
    /// As they gather, each looking at the float that stands at `leader`.
    fn ranks(&self, leader: f32) -> Vec<Member> {
        let every = if self.scene.settings.picture_quality == Quality::Low { 2 } else { 1 };
        let mut members = Vec::new();
        for (rank, salt) in self.plan.ranks.iter().zip(0..) {
            for index in (0..rank.count).filter(|index| index / 5 % every == 0) {
                let body = match &rank.of {
                    FleetMembers::Rigs(rigs) => Body::Rig(rigs[index as usize % rigs.len()]),
                    FleetMembers::Shapes(shapes) => Body::Shape(shapes[index as usize % shapes.len()]),
                };
                let seed = 1 + index + salt * 37;
                // The golden ratio spreads them evenly, and the flicker keeps them out of rows.
                let along = (seed as f32 * 0.618_034 + flicker(0.0, seed * 7) * 0.03).rem_euclid(1.0);
                let across = rank.across.0 + (rank.across.1 - rank.across.0) * along;
                let nearness = rank.nearness.0
                    + (rank.nearness.1 - rank.nearness.0) * (index as f32 + 0.5) / rank.count as f32;
                let distance = vec2((across - leader) / VIEW.x, 1.0 - nearness).length().min(1.0);
                let delay = self.plan.spreads.0 as f32 * distance;
                members.push(Member {
                    body,
                    seed,
                    across,
                    nearness,
                    delay,
                    side: (leader - across).signum(),
                });
            }
        }
        members
    }

    /// The ticks since a direction reached it.
    fn since(&self, order: Option<Ticks>, member: &Member) -> f32 {
        order.map_or(0.0, |age| (self.scene.age(age, false) - member.delay).max(0.0))
    }

    /// From 0 to 1: how far it has carried a direction out.
    fn done(&self, order: Option<Ticks>, member: &Member) -> f32 {
        (self.since(order, member) / self.plan.takes.0 as f32).min(1.0)
    }

    fn sail(&self, member: &mut Member) {
        let since = self.since(self.fleet.sailed, member);
        let is_leader = matches!(member.body, Body::Leader(_));
        let halving = self.plan.sails.0 as f32 * if is_leader { 0.5 } else { 1.0 };
        let under_way = since * since / (since + self.plan.takes.0 as f32);
        let left = LINGER + (1.0 - LINGER) / (1.0 + under_way / halving);
        let seaward = (self.plan.bound_for - member.across).signum();
        member.side += (seaward - member.side) * Ease::Smooth.of(since / 14.0);
        // Only the leader makes straight for the sun, or they would all close up into one heap.
        let spread = if is_leader { left } else { left.sqrt() };
        member.across = self.plan.bound_for + (member.across - self.plan.bound_for) * spread;
        member.nearness *= left;
    }

    /// Where it meets the water and how large it is, in view units. It moves as scenery of its parallax does.
    fn place(&self, member: &Member) -> (Vec2, f32) {
        let (near, ground) = (member.nearness, self.scene.content.arenas[self.scene.run.fight.arena].ground);
        let at = vec2(member.across, self.plan.horizon + (ground - self.plan.horizon) * near - VIEW.y / 2.0);
        let moved = self.framing.centre - vec2(self.middle, VIEW.y / 2.0);
        let zoom = 1.0 + (self.framing.zoom - 1.0) * near;
        (VIEW / 2.0 + (at - moved * near) * zoom, near * zoom)
    }

    fn draw(&self, member: &Member, list: &mut DrawList) {
        let (figures, plan) = (&self.scene.content.figures, self.plan);
        let (feet, size) = self.place(member);
        let is_leader = matches!(member.body, Body::Leader(_));
        let shown =
            if is_leader { 1.0 } else { Ease::Smooth.of(self.done(Some(self.fleet.gathered), member)) };
        let kindled = if is_leader { 1.0 } else { Ease::Smooth.of(self.done(self.fleet.kindled, member)) };
        let asleep = self.done(self.fleet.slept, member);
        let burning = (1.0 - Ease::In.of(asleep)) * (1.0 + flicker(self.seconds * 0.5, member.seed) * 0.1);
        let light = plan.cold.mix(plan.gold, kindled);
        let glow = |at: Vec2, radii: Vec2, strength: f32| {
            figures.manner.glow(at, radii, light.faded(strength * burning * shown))
        };
        let heart = feet - vec2(0.0, HEART * size);
        // Even the furthest is a spark.
        list.sprite(glow(heart, Vec2::splat(6.0 + 105.0 * size), 0.2));
        list.sprite(glow(
            feet + vec2(0.0, 4.0 + 40.0 * size),
            vec2(2.0 + 34.0 * size, 8.0 + 70.0 * size),
            0.3,
        ));
        let width = member.side.abs().max(0.35).copysign(member.side);
        let water = HalfPlane { through: feet, normal: -Vec2::Y };
        match member.body {
            Body::Shape(shape) => {
                let bow = (self.done(self.fleet.bowed, member) * std::f32::consts::PI).sin();
                let rock =
                    0.05 * flicker(self.seconds * 0.2, member.seed) + (0.45 * bow + 0.3 * asleep) * width;
                let at = feet + vec2(0.0, 26.0 * size * Ease::Smooth.of(asleep));
                let transform = Affine2::from_scale_angle_translation(vec2(width, 1.0) * size, rock, at);
                let tint = plan
                    .dark
                    .mix(light.brightened(1.0 + (GILDED - 1.0) * kindled), burning.min(1.0))
                    .faded(shown);
                list.sprite(Sprite { tint, cut: Some(water), ..Sprite::new(shape, transform) });
            }
            Body::Rig(rig) | Body::Leader(rig) => {
                let pose = figures.rigs[rig].pose(&self.attitude(member, rig));
                let draught = DRAUGHT * if is_leader { self.done(self.fleet.sailed, member) } else { 1.0 };
                let placement = Affine2::from_scale_angle_translation(
                    vec2(width, 1.0) * size,
                    0.0,
                    feet + vec2(0.0, draught * size),
                );
                let gilt = if is_leader { 0.0 } else { kindled };
                let dress = Dress {
                    tint: plan
                        .dark
                        .mix(Rgba::WHITE.mix(plan.gold.brightened(GILDED), 0.7 * gilt), burning.min(1.0))
                        .faded(shown),
                    wash: plan.gold.faded(0.4 * gilt),
                    rim: figures.manner.rim,
                    cut: (draught > 0.0).then_some(water),
                    ember: Some(light.faded(burning.min(1.0) * shown)),
                    candle: burning * (1.0 - gilt),
                    seconds: self.seconds,
                    wearer: FighterId(member.seed),
                    ..Dress::default()
                };
                figures.draw(&figures.rigs[rig], &pose, placement, &dress, list);
                list.sprite(glow(
                    placement.transform_point2(pose.candle),
                    Vec2::splat(46.0 * size),
                    0.3 * gilt,
                ));
            }
        }
        if is_leader {
            let lamp = &figures.manner.light;
            list.lights.push(Light {
                at: heart,
                radius: lamp.radius * size,
                color: light.faded(lamp.strength * burning),
            });
        }
    }

    fn attitude(&self, member: &Member, rig: RigId) -> Attitude {
        let (figures, plan) = (&self.scene.content.figures, self.plan);
        let rig = &figures.rigs[rig];
        let own = member.seed as f32 * 0.37;
        let mut attitude =
            figures.rest(rig, 0, (self.seconds / figures.manner.motion.breath.seconds() + own).fract());
        let sailing = self.since(self.fleet.sailed, member);
        if sailing > 0.0 {
            let walking = figures.clips[rig.own(plan.walk)].sample(&attitude, (sailing / 90.0 + own).fract());
            attitude = attitude.blend(&walking, Ease::Smooth.of(sailing / 20.0));
        }
        for (order, clip) in [(self.fleet.bowed, plan.bow), (self.fleet.slept, plan.sleep)] {
            let time = self.done(order, member);
            if time > 0.0 {
                attitude = figures.clips[rig.own(clip)].sample(&attitude, time);
            }
        }
        attitude
    }
}
