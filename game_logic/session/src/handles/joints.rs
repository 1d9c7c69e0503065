//! Handles on the joints of one key of a clip, and on the points of the rig that it poses.

use paperwick_api::handles::Layer;
use paperwick_api::id::{ClipId, RigId};
use paperwick_api::{Vec2, vec2};
use paperwick_content::figure::{Attitude, Bone, Clip, Pose, Rig, channel};
use paperwick_state::fighter::Fighter;

use super::{Place, Sheet, whole};

/// A field of a key, and the point of the figure that it is dragged by.
struct Joint {
    field: &'static str,
    channel: usize,
    form: Form,
    point: fn(&Rig, &Pose) -> Vec2,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Angle,
    Place,
    /// An angle, and a share of the arm.
    Reach,
}

const fn joint(field: &'static str, channel: usize, form: Form, point: fn(&Rig, &Pose) -> Vec2) -> Joint {
    Joint { field, channel, form, point }
}

const JOINTS: [Joint; 10] = [
    joint("hip", channel::HIP, Form::Place, |_, pose| pose[Bone::Hips].translation),
    joint("front", channel::FRONT, Form::Place, |_, pose| pose[Bone::NearFoot].translation),
    joint("back", channel::BACK, Form::Place, |_, pose| pose[Bone::FarFoot].translation),
    joint("hand", channel::HAND, Form::Reach, hand),
    joint("off", channel::OFF, Form::Reach, |_, pose| pose[Bone::Shield].translation),
    joint("lean", channel::LEAN, Form::Angle, |_, pose| pose[Bone::Neck].translation),
    joint("neck", channel::NECK, Form::Angle, |_, pose| pose[Bone::Head].translation),
    joint("head", channel::HEAD, Form::Angle, |_, pose| face(pose)),
    joint("blade", channel::BLADE, Form::Angle, |rig, pose| held(rig, pose, Bone::Weapon)),
    joint("shield", channel::SHIELD, Form::Angle, |rig, pose| held(rig, pose, Bone::Shield)),
];

fn hand(rig: &Rig, pose: &Pose) -> Vec2 {
    pose[Bone::NearForearm].transform_point2(vec2(0.0, rig.skeleton.arm.1))
}

fn face(pose: &Pose) -> Vec2 {
    pose[Bone::Head].transform_point2(vec2(30.0, 0.0))
}

fn held(rig: &Rig, pose: &Pose, bone: Bone) -> Vec2 {
    if rig.weapon.bone == bone { pose.tip } else { pose[bone].transform_point2(vec2(40.0, 0.0)) }
}

/// Shows the key that is `wanted`, or else the one nearest to `time`.
pub(super) fn show(sheet: &mut Sheet, fighter: &Fighter, id: ClipId, time: f32, wanted: Option<usize>) {
    let figures = &sheet.content.figures;
    let rig_id = sheet.content.kinds[fighter.kind].look(fighter.tier).rig;
    let (rig, clip) = (&figures.rigs[rig_id], &figures.clips[id]);
    let keys: Vec<f32> = clip.keys.iter().map(|key| key.at).collect();
    let nearest = (0..keys.len()).min_by(|&a, &b| (keys[a] - time).abs().total_cmp(&(keys[b] - time).abs()));
    let Some(key) = wanted.filter(|&key| key < keys.len()).or(nearest) else { return };
    let still = Clip { gait: None, ..clip.clone() };
    let attitude = still.sample(&figures.rest(rig, fighter.stance, 0.0), keys[key]);
    let pose = rig.pose(&attitude);
    (sheet.shown.clip, sheet.shown.keys, sheet.shown.key) = (Some(figures.clips.name(id)), keys, Some(key));

    skeleton(sheet, rig, &pose);
    let has_effect = |joint: &&Joint| match joint.channel {
        channel::FRONT | channel::BACK => clip.gait.is_none(),
        channel::OFF => attitude.0[channel::GRIP] < 0.9,
        channel::SHIELD => rig.weapon.bone == Bone::Shield || rig.panels().any(|it| it.bone == Bone::Shield),
        _ => true,
    };
    for joint in JOINTS.iter().filter(has_effect) {
        let Some(to) = sheet.handle(Layer::Pose, joint.field, (joint.point)(rig, &pose)) else { continue };
        let values = &joint.bring(rig, attitude, to).0[joint.channel..];
        let value = match joint.form {
            Form::Angle => values[0].to_string(),
            Form::Place | Form::Reach => format!("({}, {})", values[0], values[1]),
        };
        sheet.change(&Place::of_entry(&figures.clips, id), &["keys", &key.to_string(), joint.field], value);
    }
    rig_points(sheet, rig_id, &pose);
}

impl Joint {
    /// The attitude that has this joint nearest to `to`, in whole pixels and degrees, and hundredths of an arm.
    ///
    /// It feels its way, so that it need not undo all that a rig does: stretching, turning, settling.
    fn bring(&self, rig: &Rig, mut attitude: Attitude, to: Vec2) -> Attitude {
        const MOST_STEPS: usize = 24;
        let miss = |attitude: &Attitude| (self.point)(rig, &rig.pose(attitude)).distance(to);
        let stepped = |mut attitude: Attitude, by: Vec2| {
            let values = &mut attitude.0[self.channel..];
            values[0] = whole(values[0] + by.x);
            match self.form {
                Form::Angle => {}
                Form::Place => values[1] = whole(values[1] + by.y),
                Form::Reach => values[1] = whole(values[1] * 100.0 + by.y).clamp(10.0, 120.0) / 100.0,
            }
            attitude
        };
        let mut missed = miss(&attitude);
        for size in [32.0, 16.0, 8.0, 4.0, 2.0, 1.0] {
            for _ in 0..MOST_STEPS {
                let ways = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];
                let tries = ways.map(|(x, y)| stepped(attitude, vec2(x as f32, y as f32) * size));
                let best = tries.into_iter().map(|it| (miss(&it), it)).min_by(|a, b| a.0.total_cmp(&b.0));
                // A gain too small to see would send a foot that cannot reach off to nowhere.
                let Some(better) = best.filter(|&(miss, _)| miss < missed - 0.02 * size) else { break };
                (missed, attitude) = better;
            }
        }
        attitude
    }
}

fn skeleton(sheet: &mut Sheet, rig: &Rig, pose: &Pose) {
    use Bone::*;
    let at = |bone: Bone| pose[bone].translation;
    sheet.line(Layer::Pose, &[NearFoot, NearShin, Hips, FarShin, FarFoot].map(at));
    sheet.line(Layer::Pose, &[at(Hips), at(Chest), at(Neck), at(Head), face(pose)]);
    sheet.line(Layer::Pose, &[FarArm, FarForearm, Shield].map(at));
    sheet.line(Layer::Pose, &[at(NearArm), at(NearForearm), hand(rig, pose), held(rig, pose, Weapon)]);
}

fn rig_points(sheet: &mut Sheet, id: RigId, pose: &Pose) {
    let rigs = &sheet.content.figures.rigs;
    let Rig { skeleton, weapon, candle, .. } = &rigs[id];
    let points: [(&[&str], Bone, Vec2); 8] = [
        (&["skeleton", "waist"], Bone::Hips, skeleton.waist),
        (&["skeleton", "near_shoulder"], Bone::Chest, skeleton.near_shoulder),
        (&["skeleton", "far_shoulder"], Bone::Chest, skeleton.far_shoulder),
        (&["skeleton", "neck"], Bone::Chest, skeleton.neck),
        (&["skeleton", "head"], Bone::Neck, skeleton.head),
        (&["candle"], Bone::Chest, *candle),
        (&["weapon", "hilt"], weapon.bone, weapon.hilt),
        (&["weapon", "tip"], weapon.bone, weapon.tip),
    ];
    for (path, bone, point) in points {
        if let Some(to) = sheet.handle(Layer::Rig, &path.join(" "), pose[bone].transform_point2(point)) {
            let to = pose[bone].inverse().transform_point2(to);
            sheet.change(&Place::of_file(rigs, id), path, format_args!("({}, {})", whole(to.x), whole(to.y)));
        }
    }
}
