//! The people of the story. They have no candle, and are seen by the light of the floats.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, Sprite};
use paperwick_api::id::ShapeId;
use paperwick_api::time::Ticks;
use paperwick_api::{Affine2, Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::figure::{Attitude, Bone, Bones, Cloth, Dress, channel, flicker};
use paperwick_content::inkroad::{AfterGesture, Gesture, PersonPlan};
use paperwick_query::modes::inkroad::{self, tableau};
use paperwick_query::scene::Scene;
use paperwick_state::animation::{Animation, Animations};
use paperwick_state::fight::Fight;
use paperwick_state::inkroad::Road;
use paperwick_state::tableau::{Errand, Person};

use crate::effects;

/// The share of the way to its pose that a body moves each tick, so that one gesture runs into the next.
const EASE: f32 = 0.32;
/// In seconds: from one blink to the next, and how long each takes.
const BLINKS: (f32, f32) = (3.7, 0.12);
/// It is drawn over the face.
const NEAR_ARM: Bones = Bones::of(&[Bone::NearArm, Bone::NearForearm, Bone::Weapon]);

fn is_talking(road: &Road, plan: &PersonPlan, content: &Content) -> bool {
    tableau::speech(road, content).is_some_and(|speech| speech.speaker == plan.speaker && speech.is_under_way)
}

/// The gesture that they have begun.
fn gesture<'a>(person: &Person, content: &'a Content) -> Option<&'a Gesture> {
    content.inkroad.cast.gestures.get(&person.gesture.filter(|_| !person.age.is_zero())?)
}

fn placement(feet: Vec2, side: f32) -> Affine2 {
    Affine2::from_cols(vec2(side.abs().max(0.35).copysign(side), 0.0), Vec2::Y, feet)
}

pub fn step(animations: &mut Animations, fight: &Fight, content: &Content) {
    let Some(road) = inkroad::road(fight) else { return };
    animations.people.resize_with(road.tableau.people.len(), Animation::default);
    for (person, animation) in road.tableau.people.iter().zip(&mut animations.people) {
        let Some(plan) = content.inkroad.cast.people.get(&person.name) else { continue };
        let rig = &content.figures.rigs[plan.rig];
        animation.age.advance();
        let wanted = attitude(person, plan, is_talking(road, plan, content), animation, content);
        let before = Attitude::read(&animation.shown);
        let shown = before.map_or(wanted, |before| before.blend(&wanted, EASE));
        for (kept, attitude) in
            [(&mut animation.from, before.unwrap_or(shown)), (&mut animation.shown, shown)]
        {
            kept.clear();
            kept.extend_from_slice(&attitude.0);
        }
        let side = if before.is_some() { animation.side[1] } else { person.facing.sign() };
        let rate = 2.0 / content.figures.manner.motion.turn.0 as f32;
        animation.side = [side, side + (person.facing.sign() - side).clamp(-rate, rate)];
        let feet = vec2(person.x, content.arenas[fight.arena].ground);
        let placement = placement(feet, animation.side[1]);
        rig.sway(&rig.pose(&shown), placement, feet.y, animation.age.seconds(), &mut animation.knots);
    }
}

fn attitude(
    person: &Person,
    plan: &PersonPlan,
    is_talking: bool,
    animation: &mut Animation,
    content: &Content,
) -> Attitude {
    let (figures, clock) = (&content.figures, animation.age);
    let (rig, walk) = (&figures.rigs[plan.rig], &figures.clips[plan.walk]);
    let round = |age: Ticks, length: Ticks| (age.0 % length.0) as f32 / length.0 as f32;
    let rest = figures.rest(rig, 0, round(clock, figures.manner.motion.breath));
    let talk = content.inkroad.cast.gestures.get(&plan.talks).filter(|_| is_talking);
    let playing = gesture(person, content).map(|it| (it, person.age)).or(talk.map(|it| (it, clock)));
    let mut attitude = playing.map_or(rest, |(gesture, age)| {
        let repeats = gesture.then == AfterGesture::Repeat;
        let time = if repeats { round(age, gesture.lasts) } else { age.fraction_of(gesture.lasts) };
        figures.clips[rig.own(gesture.clip)].sample(&rest, time)
    });
    let travelled = (person.x - person.previous) * person.facing.sign();
    if let Some(gait) = walk.gait.filter(|_| travelled.abs() > 0.1) {
        let cycle = (animation.stride[1] + travelled / rig.scale() / gait.stride).rem_euclid(1.0);
        animation.stride = [cycle; 2];
        match playing {
            Some(_) => gait.walk(&mut attitude, cycle),
            None => attitude = walk.sample(&rest, cycle),
        }
    }
    if is_talking {
        attitude.0[channel::HEAD] += 5.0 * flicker(clock.seconds() * 0.9, 0);
    }
    attitude
}

/// In arena units.
pub(super) fn draw(scene: &Scene, list: &mut DrawList) {
    let (content, fight, blend) = (scene.content, &scene.run.fight, scene.viewpoint.blend);
    let (figures, Some(road)) = (&content.figures, inkroad::road(fight)) else { return };
    for (index, (person, animation)) in
        road.tableau.people.iter().zip(&scene.run.animations.people).enumerate()
    {
        let plan = content.inkroad.cast.people.get(&person.name).filter(|_| person.errand != Errand::Gone);
        let (Some(plan), Some(before), Some(latest)) =
            (plan, Attitude::read(&animation.from), Attitude::read(&animation.shown))
        else {
            continue;
        };
        let rig = &figures.rigs[plan.rig];
        let pose = rig.pose(&before.blend(&latest, blend));
        let feet =
            vec2(person.previous + (person.x - person.previous) * blend, content.arenas[fight.arena].ground);
        let placement = placement(feet, animation.side[0] + (animation.side[1] - animation.side[0]) * blend);
        let shadow = figures.manner.glow(
            feet + vec2(0.0, 2.0),
            vec2(40.0, 8.0),
            Rgba::BLACK.faded(figures.manner.shadow.strength),
        );
        list.sprite(Sprite { glow: 0.0, ..shadow });

        let dress =
            Dress { cloth: Some(Cloth { knots: &animation.knots, blend }), ..dress(scene, road, plan) };
        let stamp = |shape: ShapeId, bone: Bone| Sprite {
            tint: dress.tint,
            wash: dress.wash,
            lit: dress.lit,
            ..Sprite::new(shape, placement * pose[bone])
        };
        figures.draw(rig, &pose, placement, &Dress { bones: !NEAR_ARM, ..dress }, list);
        let seconds = effects::seconds(scene) + index as f32 * 1.3;
        face(person, plan, is_talking(road, plan, content), seconds, content)
            .into_iter()
            .for_each(|shape| list.sprite(stamp(shape, Bone::Head)));
        let held = gesture(person, content).and_then(|gesture| gesture.holds);
        held.into_iter().for_each(|shape| list.sprite(stamp(shape, Bone::Weapon)));
        let bones = if held.is_some() { !(!NEAR_ARM | Bones::HELD) } else { NEAR_ARM };
        figures.draw(rig, &pose, placement, &Dress { bones, rim: Rgba::CLEAR, ..dress }, list);
    }
}

fn dress<'a>(scene: &Scene, road: &Road, plan: &PersonPlan) -> Dress<'a> {
    let (manner, puppet, gloom) = (&scene.content.figures.manner, scene.shadowplay(), scene.run.fight.gloom);
    let morning = road.tableau.fleet.and(scene.content.inkroad.cast.fleet.as_ref());
    let shade = plan.shade.brightened(1.0 - 0.25 * gloom);
    Dress {
        tint: morning.map_or(shade, |fleet| fleet.daylight.mix(shade, gloom)).mix(Rgba::WHITE, puppet),
        wash: manner.puppet.faded(puppet),
        lit: plan.lit * (1.0 - puppet) * if morning.is_some() { gloom.max(0.3) } else { 1.0 },
        rim: manner.rim,
        ..Dress::default()
    }
}

/// The eyes and the mouth.
fn face(
    person: &Person,
    plan: &PersonPlan,
    is_talking: bool,
    seconds: f32,
    content: &Content,
) -> [ShapeId; 2] {
    let asked = gesture(person, content).and_then(|gesture| plan.faces.get(&gesture.face?));
    let face = asked.unwrap_or(&plan.face);
    let blinks = seconds % BLINKS.0 < BLINKS.1;
    let is_open = is_talking && flicker(seconds * 3.2, 0) > -0.05;
    [if blinks { plan.blink } else { face.eyes }, if is_open { plan.open_mouth } else { face.mouth }]
}
