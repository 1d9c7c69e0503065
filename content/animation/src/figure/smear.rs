//! The trail of a strike, traced by posing the rig again at the moments just past.

use std::f32::consts::PI;

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, RibbonPoint, RibbonStyle};
use paperwick_api::{Affine2, Vec2};

use super::{Attitude, Bone, Clip, Ease, Figures, Manner, Pose, Rig, Smear};

const RUNGS: usize = 56;

/// A clip with a smear, part of the way through.
#[derive(Clone, Copy, Debug)]
pub struct Stroke<'a> {
    pub clip: &'a Clip,
    pub time: f32,
    /// How far the trail has drained towards the blade, from 0 to 1.
    pub spent: f32,
    /// How far forwards the blow reaches. A thrust's streak goes on that far.
    pub reach: f32,
}

struct Trail<'a> {
    rig: &'a Rig,
    rest: &'a Attitude,
    edge: Option<&'a Bone>,
    stroke: Stroke<'a>,
    placement: Affine2,
    /// From the rim inwards.
    colors: [Rgba; 3],
    /// 1 as light, and 0 as shadow.
    shine: f32,
}

impl Figures {
    /// `puppet` is how far the trail has turned from light to shadow, from 0 to 1.
    pub fn draw_smear(
        &self,
        rig: &Rig,
        rest: &Attitude,
        stroke: Stroke,
        placement: Affine2,
        puppet: f32,
        list: &mut DrawList,
    ) {
        let (Stroke { clip, time, spent, .. }, manner) = (stroke, &self.manner);
        let colors = [manner.smear.edge, rig.light, rig.dye].map(|color| color.mix(manner.puppet, puppet));
        for edge in (0..clip.strikes_with.len().max(1)).map(|index| clip.strikes_with.get(index)) {
            let trail = Trail { rig, rest, edge, stroke, placement, colors, shine: 1.0 - puppet };
            match clip.smear {
                _ if spent >= 1.0 => {}
                Some(Smear::Sweep(from, to)) if time > from => trail.sweep(from, time.min(to), manner, list),
                Some(Smear::Thrust(from, to)) if time > from => trail.thrust(time.min(to), manner, list),
                _ => {}
            }
        }
    }
}

impl Trail<'_> {
    fn style(&self, glow: f32, soft: bool) -> RibbonStyle {
        RibbonStyle { glow: glow * self.shine, soft }
    }

    fn pose(&self, time: f32) -> Pose {
        self.rig.striking(self.rig.pose(&self.stroke.clip.sample(self.rest, time)), self.edge)
    }

    /// A brush stroke that is fattest just behind the blade and thins to nothing where the swing began.
    fn sweep(&self, from: f32, to: f32, manner: &Manner, list: &mut DrawList) {
        let (blades, left) = (self.even_blades(from, to), 1.0 - self.stroke.spent);
        // Both `outer` and `depth` are shares of the blade.
        let mut band = |outer: f32, depth: f32, colors: [Rgba; 2], glow: f32| {
            let rungs = blades.iter().enumerate().map(|(index, &(hilt, tip))| {
                let share = index as f32 / (RUNGS - 1) as f32;
                let fullness = share * libm::sqrtf(share) * (1.0 - 0.45 * Ease::In.of(share * 7.0 - 6.0));
                let edges = [outer, outer - depth * fullness * left].map(|along| hilt.lerp(tip, along));
                let opacity = Ease::Out.of(share * 1.2) * Ease::Out.of(left);
                RibbonPoint::Across { edges, colors: colors.map(|color| color.faded(opacity)) }
            });
            list.ribbon(self.style(glow, false), rungs);
        };
        let ([edge, light, dye], rim) = (self.colors, manner.smear.overreach);
        band(rim, 1.2, [dye, dye.faded(0.0)], 0.45);
        band(rim, 0.55, [light, light.mix(dye, 0.55)], 0.1);
        band(rim, 0.26, [edge, edge.mix(light, 0.5)], 0.1);
        band(rim * 0.56, 0.05, [light.faded(0.7); 2], 0.5);
        band(rim * 0.36, 0.035, [dye.faded(0.7); 2], 0.5);
    }

    /// Hilts and tips at equal steps along the tip's path, less the part that has drained.
    fn even_blades(&self, from: f32, to: f32) -> [(Vec2, Vec2); RUNGS] {
        const PROBES: usize = 20;
        let time = |probe: f32| from + (to - from) * probe / PROBES as f32;
        let (mut travelled, mut before) = ([0.0; PROBES + 1], self.pose(from).tip);
        for probe in 1..=PROBES {
            let tip = self.pose(time(probe as f32)).tip;
            (travelled[probe], before) = (travelled[probe - 1] + tip.distance(before), tip);
        }
        let drained = self.stroke.spent * 0.85;
        std::array::from_fn(|index| {
            let wanted = travelled[PROBES] * (drained + (1.0 - drained) * index as f32 / (RUNGS - 1) as f32);
            let after = travelled.partition_point(|&length| length < wanted).clamp(1, PROBES);
            let span = (travelled[after] - travelled[after - 1]).max(1e-3);
            let pose = self.pose(time(after as f32 - 1.0 + (wanted - travelled[after - 1]) / span));
            (self.placement.transform_point2(pose.hilt), self.placement.transform_point2(pose.tip))
        })
    }

    /// A dart of light along the blade, with a wake that peels back from its point.
    fn thrust(&self, time: f32, manner: &Manner, list: &mut DrawList) {
        let pose = self.pose(time);
        let along = (pose.tip - pose.hilt).normalize_or(Vec2::X);
        let beyond = if time < 1.0 { 0.0 } else { (self.stroke.reach - pose.tip.x).clamp(8.0, 45.0) };
        let (point, spent) = (pose.tip + along * beyond, self.stroke.spent);
        let mut spindle = |flare: f32, length: f32, width: f32, [head, tail]: [Rgba; 2], soft: bool| {
            let rungs = (0..=16).map(|step| {
                let back = step as f32 / 16.0;
                let aside = along.perp() * flare * back * (1.0 + spent);
                let at = point + aside - along * length * back * (1.0 - 0.5 * spent);
                RibbonPoint::Along {
                    at: self.placement.transform_point2(at),
                    width: width * (1.0 - spent) * libm::sinf(libm::powf(back, 0.75) * PI).max(0.0),
                    color: head.mix(tail, back).faded(Ease::Out.of(1.0 - back) * Ease::Out.of(1.0 - spent)),
                }
            });
            list.ribbon(self.style(if soft { 0.7 } else { 0.15 }, soft), rungs);
        };
        let ([edge, light, dye], look) = (self.colors, manner.smear);
        let (length, width) = (look.thrust_length, look.thrust_width);
        spindle(0.0, length, width * 3.2, [dye; 2], true);
        spindle(0.0, length, width, [light, dye], false);
        spindle(0.0, length * 0.8, width * 0.5, [edge, light], false);
        for side in [-1.0, 1.0] {
            spindle(side * width * 2.4, length * 0.7, width * 0.28, [edge, dye], false);
        }
    }
}
