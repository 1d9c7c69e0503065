//! The shipped clips, held to the moves that they show.

use paperwick_api::id::MoveId;
use paperwick_api::{Vec2, vec2};
use paperwick_content::figure::{Bone, Bones, Pose, Rig};
use paperwick_content::schema::{Area, Kind, Move, MoveEffect};
use paperwick_view::figure::clips;

use super::CONTENT;
use crate::shipped::SHIPPED_FILES;

/// Every move that a kind can come to by its buttons or its mind.
fn moves_of(kind: &Kind) -> Vec<MoveId> {
    let mut moves: Vec<MoveId> = kind.techniques.iter().map(|technique| technique.perform).collect();
    moves.extend(kind.stances.iter().flat_map(|s| [s.attack, s.heavy, s.air, s.plunge, s.slide, s.dash]));
    moves.extend(kind.stances.iter().filter_map(|stance| stance.link));
    moves.extend((0..kind.stances.len()).flat_map(|stance| kind.branches_in(stance)).map(|it| it.perform));
    moves.extend(kind.abilities.iter().map(|ability| ability.perform).chain(kind.rules.moves_begun()));
    let mut index = 0;
    while let Some(&id) = moves.get(index) {
        let action = &CONTENT.moves[id];
        let unseen: Vec<MoveId> =
            action.sequels().chain(action.next).filter(|id| !moves.contains(id)).collect();
        moves.extend(unseen);
        index += 1;
    }
    moves
}

/// Runs `fault` on each move of each look of each kind, and fails with everything that it says.
fn assert_of_every_move(fault: impl Fn(&Kind, &Rig, &Move) -> Option<String>) {
    let mut faults = Vec::new();
    for (_, kind) in CONTENT.kinds.iter() {
        for (look, id) in
            kind.looks.iter().flat_map(|look| moves_of(kind).into_iter().map(move |id| (look, id)))
        {
            let found = fault(kind, &CONTENT.figures.rigs[look.rig], &CONTENT.moves[id]);
            faults.extend(found.map(|fault| format!("{}, {}: {fault}", look.title, CONTENT.moves.name(id))));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn pose(rig: &Rig, action: &Move, time: f32) -> Pose {
    CONTENT.figures.pose(rig, rig.own(action.clip), time)
}

fn share_of_blade_inside(pose: &Pose, area: &Area) -> f32 {
    let (min, max) = (vec2(area.x, area.y), vec2(area.reach(), area.y + area.height));
    let points = (0..20).map(|step| pose.hilt.lerp(pose.tip, step as f32 / 19.0));
    points.filter(|&point| point.clamp(min, max) == point).count() as f32 / 20.0
}

/// How far apart two poses look: the furthest that the weapon, a hand, the head or a foot lies from itself.
fn difference(a: &Pose, b: &Pose) -> f32 {
    let joints = [Bone::Head, Bone::Weapon, Bone::Shield, Bone::NearFoot, Bone::FarFoot];
    let gaps = joints.map(|bone| a[bone].translation.distance(b[bone].translation));
    gaps.into_iter().fold(a.tip.distance(b.tip), f32::max)
}

#[test]
fn the_blade_is_in_the_box_on_the_tick_that_a_blow_can_first_land() {
    assert_of_every_move(|_, rig, action| {
        let inside = share_of_blade_inside(&pose(rig, action, 1.0), &action.hit.as_ref()?.area);
        (inside < 0.5).then(|| format!("only {inside} of the blade is in the box"))
    });
}

#[test]
fn a_blade_reaches_as_far_as_its_box_and_no_further() {
    assert_of_every_move(|_, rig, action| {
        let area = action.hit.as_ref()?.area;
        let tips = (0..=10).map(|step| pose(rig, action, 1.0 + step as f32 / 10.0).tip);
        let furthest = tips.map(|tip| tip.x).fold(f32::MIN, f32::max);
        // A box that is centred on its fighter is a shock through the deck or the air.
        let is_shock = (area.x + area.reach()).abs() <= 10.0;
        let least = if is_shock { f32::MIN } else { -25.0 };
        let over = furthest - area.reach();
        (!(least..=20.0).contains(&over)).then(|| format!("the tip goes {over} past the box"))
    });
}

#[test]
fn a_rocket_leaves_from_the_mouth_of_the_tube_or_from_the_hand() {
    assert_of_every_move(|_, rig, action| {
        let Some(MoveEffect::Shoot { from, .. }) = action.deed else { return None };
        let pose = pose(rig, action, 1.0);
        let gap = from.distance(pose.tip).min(from.distance(pose[Bone::Shield].translation));
        (gap > 30.0).then(|| format!("it appears {gap} away"))
    });
}

#[test]
fn an_enemy_holds_a_wind_up_that_is_unlike_its_rest_and_its_other_wind_ups() {
    assert_of_every_move(|kind, rig, action| {
        kind.mind.as_ref().filter(|_| action.is_attack())?;
        let held = pose(rig, action, 0.7);
        let others = moves_of(kind).into_iter().map(|id| &CONTENT.moves[id]);
        // A leap is known by its height.
        let others =
            others.filter(|other| other.clip != action.clip && other.motion.hop == action.motion.hop);
        let poses =
            others.map(|other| pose(rig, other, 0.7)).chain([CONTENT.figures.pose(rig, rig.rest(0), 0.0)]);
        let nearest = poses.map(|other| difference(&held, &other)).fold(f32::MAX, f32::min);
        (nearest < 28.0).then(|| format!("its wind-up is within {nearest} of another pose"))
    });
}

#[test]
fn every_look_stands_on_the_deck_and_fills_its_body() {
    for (_, kind) in CONTENT.kinds.iter() {
        for look in &kind.looks {
            let rig = &CONTENT.figures.rigs[look.rig];
            let pose = CONTENT.figures.pose(rig, rig.rest(0), 0.0);
            let head = -pose[Bone::Head].translation.y / kind.body.height;
            assert!((0.6..=1.08).contains(&head), "{}'s head is at {head} of its height", look.title);
            assert!(lowest(rig, &pose, Bones::ALL) < 2.0, "{} stands in the deck", look.title);
        }
    }
}

fn lowest(rig: &Rig, pose: &Pose, bones: Bones) -> f32 {
    let panels = rig.panels().filter(|panel| panel.is_firm() && bones.has(panel.bone));
    let points =
        panels.flat_map(|panel| panel.outline.iter().map(|&at| pose[panel.bone].transform_point2(at)));
    points.map(|point: Vec2| point.y).fold(f32::MIN, f32::max)
}

#[test]
fn a_body_of_any_build_ends_up_lying_on_the_deck_and_not_in_it() {
    for entry in CONTENT.figures.rigs.entries() {
        for clip in [clips::COLLAPSE, clips::STAKED] {
            let pose = CONTENT.figures.pose(&entry.value, clip, 1.0);
            let depth = lowest(&entry.value, &pose, Bones::TRUNK);
            assert!(depth.abs() < 0.01, "{} lies {depth} deep", entry.name);
        }
    }
}

#[test]
fn a_fault_in_a_rig_or_a_clip_is_reported_on_its_own_line() {
    for (path, good, bad, cause) in [
        ("rigs/heron.ron", "leg: (38, 40)", "leg: (0, 40)", "skeleton.leg must be from 1 to 500"),
        ("rigs/wisp.ron", "stiffness: 0.06", "stiffness: 6", "stiffness and hang from 0 to 1"),
        ("rigs/drum.ron", "rests: [\"drum_rest\"]", "rests: []", "at least one rest"),
        ("clips/effigy.ron", "stretch: 1.06", "stretch: 0", "stretch must be from 0.2 to 3"),
        ("clips/bearing.ron", "stride: 138", "stride: 0", "gait.stride must be from 1"),
        ("clips/arts.ron", "Sweep(0.75, 1.9)", "Sweep(1.9, 0.75)", "the earlier time comes first"),
        ("figures.ron", "breath: 150", "breath: 0", "motion.breath must be from 1"),
    ] {
        let mut files = SHIPPED_FILES.clone();
        let file = files.iter_mut().find(|file| file.path == path).unwrap();
        let text = String::from_utf8(file.bytes.clone()).unwrap();
        let line = text.lines().position(|line| line.contains(good)).expect(good) + 1;
        file.bytes = text.replacen(good, bad, 1).into_bytes();
        let problems = paperwick_linked::load_content(&files).expect_err(bad);
        assert_eq!((problems[0].file.as_str(), problems[0].line), (path, line), "{problems:?}");
        assert!(problems[0].cause.contains(cause), "{problems:?}");
    }
}
