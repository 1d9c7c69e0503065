//! The trail of a strike, traced by posing the rig again at the moments just past.

use super::{Attitude, Clip, Ease, Figures, Manner, Pose, Rig, Smear};
use crate::schema::Move;
use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, RibbonPoint, RibbonStyle};
use paperwick_api::{Affine2, Vec2};
use std::f32::consts::PI;

const RUNGS: usize = 32;

/// A move in progress.
#[derive(Clone, Copy, Debug)]
pub struct Stroke<'a> {
    pub rig: &'a Rig,
    pub rest: &'a Attitude,
    pub action: &'a Move,
    /// In ticks.
    pub age: f32,
    pub placement: Affine2,
    /// How far the trail has turned from light to shadow, from 0 to 1.
    pub puppet: f32,
}

struct Trail<'a> {
    stroke: &'a Stroke<'a>,
    clip: &'a Clip,
    /// How far it has drained towards the blade, from 0 to 1.
    spent: f32,
    color: Rgba,
    edge: Rgba,
}

impl Figures {
    pub fn draw_smear(&self, stroke: &Stroke, list: &mut DrawList) {
        let (Stroke { rig, action, age, puppet, .. }, manner) = (*stroke, &self.manner);
        let (clip, time) = (&self.clips[rig.own(action.clip)], action.clip_time(age));
        let draining = age - (action.windup + action.active).0 as f32 + 2.0;
        let spent = (draining / (manner.smear.linger.0 as f32 + 2.0)).max(0.0);
        let [color, edge] = [rig.light, manner.smear.edge].map(|color| color.mix(manner.puppet, puppet));
        let trail = Trail { stroke, clip, spent, color, edge };
        match clip.smear {
            _ if spent >= 1.0 => {}
            Some(Smear::Sweep(from, to)) if time > from => trail.sweep(from, time.min(to), manner, list),
            Some(Smear::Thrust(from, to)) if time > from => trail.thrust(time.min(to), manner, list),
            _ => {}
        }
    }
}

impl Trail<'_> {
    fn style(&self, glow: f32) -> RibbonStyle {
        RibbonStyle { glow: glow * (1.0 - self.stroke.puppet), soft: false }
    }

    fn pose(&self, time: f32) -> Pose {
        self.stroke.rig.pose(&self.clip.sample(self.stroke.rest, time))
    }

    /// A crescent that is fattest just behind the blade and thins to nothing where the swing began.
    fn sweep(&self, from: f32, to: f32, manner: &Manner, list: &mut DrawList) {
        let blades = self.even_blades(from, to);
        let left = 1.0 - self.spent;
        let mut band = |outer: f32, depth: f32, colors: [Rgba; 2], glow: f32| {
            let rungs = blades.iter().enumerate().map(|(index, &(hilt, tip))| {
                let share = index as f32 / (RUNGS - 1) as f32;
                let fullness = share * libm::sqrtf(share) * (1.0 - 0.3 * Ease::In.of(share * 6.0 - 5.0));
                let edges = [outer, outer - depth * fullness * left].map(|along| hilt.lerp(tip, along));
                let opacity = Ease::Out.of(share * 1.2) * Ease::Out.of(left);
                RibbonPoint::Across { edges, colors: colors.map(|color| color.faded(opacity)) }
            });
            list.ribbon(self.style(glow), rungs);
        };
        let outer = manner.smear.overreach;
        band(outer, 1.25, [self.color.faded(0.75), self.color.faded(0.0)], 0.7);
        band(outer, 0.5, [self.edge, self.color.faded(0.85)], 0.25);
        band(outer + 0.07, 0.035, [self.color, self.color], 0.6);
        band(outer * 0.55, 0.04, [self.edge.faded(0.6), self.edge.faded(0.6)], 0.6);
    }

    /// Hilts and tips at equal steps along the tip's path, less the part that has drained.
    fn even_blades(&self, from: f32, to: f32) -> [(Vec2, Vec2); RUNGS] {
        let time = |step: f32| from + (to - from) * step / (RUNGS - 1) as f32;
        let (mut travelled, mut before) = ([0.0; RUNGS], self.pose(from).tip);
        for index in 1..RUNGS {
            let tip = self.pose(time(index as f32)).tip;
            (travelled[index], before) = (travelled[index - 1] + tip.distance(before), tip);
        }
        let drained = Ease::In.of(self.spent) * 0.85;
        std::array::from_fn(|index| {
            let wanted =
                travelled[RUNGS - 1] * (drained + (1.0 - drained) * index as f32 / (RUNGS - 1) as f32);
            let after = travelled.partition_point(|&length| length < wanted).clamp(1, RUNGS - 1);
            let span = (travelled[after] - travelled[after - 1]).max(1e-3);
            let pose = self.pose(time(after as f32 - 1.0 + (wanted - travelled[after - 1]) / span));
            (
                self.stroke.placement.transform_point2(pose.hilt),
                self.stroke.placement.transform_point2(pose.tip),
            )
        })
    }

    /// A spindle of light along the blade, with speed lines beside it.
    fn thrust(&self, time: f32, manner: &Manner, list: &mut DrawList) {
        let pose = self.pose(time);
        let along = (pose.tip - pose.hilt).normalize_or(Vec2::X);
        // The streak goes on to where the blow reaches.
        let reach = self.stroke.action.hit.as_ref().map_or(0.0, |hit| hit.area.reach());
        let beyond = if time < 1.0 { 0.0 } else { (reach - pose.tip.x).clamp(12.0, 45.0) };
        let (point, left) = (pose.tip + along * beyond, 1.0 - self.spent);
        let mut spindle = |aside: f32, back: f32, length: f32, width: f32, color: Rgba, glow: f32| {
            let head = point + along.perp() * aside - along * back;
            let rungs = (0..=12).map(|step| {
                let share = step as f32 / 12.0;
                let at = head - along * length * (1.0 - share) * (0.4 + 0.6 * left);
                RibbonPoint::Along {
                    at: self.stroke.placement.transform_point2(at),
                    width: width * left * libm::sinf(share * share * PI).max(0.0),
                    color: color.faded(Ease::Out.of(share) * Ease::Out.of(left)),
                }
            });
            list.ribbon(self.style(glow), rungs);
        };
        let (length, width) = (manner.smear.thrust_length, manner.smear.thrust_width);
        spindle(0.0, 0.0, length, width, self.color.faded(0.55), 0.7);
        spindle(0.0, 0.0, length * 0.85, width * 0.38, self.edge, 0.3);
        spindle(-width * 0.75, 45.0, length * 0.6, 2.5, self.color, 0.6);
        spindle(width * 0.7, 70.0, length * 0.7, 2.5, self.color, 0.6);
    }
}
