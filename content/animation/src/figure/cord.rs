//! A bowstring: straight between its ends, until the near hand draws it.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, RibbonPoint, RibbonStyle};
use paperwick_api::{Affine2, Vec2};
use serde::Deserialize;

use super::{Bone, Dress, Pose};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cord {
    pub bone: Bone,
    pub ends: (Vec2, Vec2),
    pub width: f32,
    pub color: Rgba,
}

impl Cord {
    pub(super) fn draw(&self, pose: &Pose, placement: Affine2, dress: &Dress, list: &mut DrawList) {
        let ends = [self.ends.0, self.ends.1].map(|end| pose[self.bone].transform_point2(end));
        let nock = ends[0].midpoint(ends[1]).lerp(pose[Bone::Weapon].translation, pose.pluck);
        let (width, color) = (self.width * placement.matrix2.y_axis.length(), dress.colored(self.color));
        for half in ends.map(|end| [end, nock].map(|at| placement.transform_point2(at))) {
            if dress.bones.has(self.bone) && half.iter().all(|&at| dress.keeps(at)) {
                list.ribbon(RibbonStyle::default(), half.map(|at| RibbonPoint::Along { at, width, color }));
            }
        }
    }
}
