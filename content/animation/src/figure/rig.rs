//! What a figure is made of: a skeleton, and paper, cloth and fire on its bones.

use kurbo::{ParamCurve, Point};
use paperwick_api::color::Rgba;
use paperwick_api::draw::HalfPlane;
use paperwick_api::id::{ClipId, RigId, ShapeId};
use paperwick_api::shape::{Coat, Shape};
use paperwick_api::{Affine2, Vec2, vec2};
use paperwick_base::loader::Checker;
use paperwick_base::table::Table;
use serde::Deserialize;

use super::{Bone, Cord, Dress, Pose, heading};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rig {
    /// The colour of its candle. Its smears and effects use this and `dye`.
    pub light: Rgba,
    /// The colour that it bleeds.
    pub dye: Rgba,
    /// How it stands in each stance; the last serves every stance after it.
    pub rests: Vec<ClipId>,
    /// Its own clips in place of shared ones: (shared, own).
    #[serde(default)]
    pub instead: Vec<(ClipId, ClipId)>,
    pub skeleton: Skeleton,
    /// On the chest.
    pub candle: Vec2,
    pub weapon: Weapon,
    /// What else it strikes with, such as a second fan or a foot. A clip names these by their bones.
    #[serde(default)]
    pub edges: Vec<Weapon>,
    /// From the back to the front.
    pub parts: Vec<Part>,
    /// Bowstrings.
    #[serde(default)]
    pub cords: Vec<Cord>,
    /// The rig that it becomes under the cold wick.
    #[serde(skip)]
    pub cold: Option<RigId>,
    #[serde(skip)]
    pub liveries: Vec<RigId>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skeleton {
    /// Thigh and shin.
    pub leg: (f32, f32),
    /// Upper arm, and forearm to the middle of the hand.
    pub arm: (f32, f32),
    /// Above the sole.
    pub ankle: f32,
    pub hip_width: f32,
    /// On the hips.
    pub waist: Vec2,
    /// These three are on the chest.
    pub near_shoulder: Vec2,
    pub far_shoulder: Vec2,
    pub neck: Vec2,
    /// On the neck.
    pub head: Vec2,
    /// Its knees bend the other way.
    #[serde(default)]
    pub knees_back: bool,
}

/// Smears and tells follow the line from `hilt` to `tip`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// The bone that strikes, which `hilt` and `tip` are on.
    pub bone: Bone,
    pub hilt: Vec2,
    pub tip: Vec2,
    /// How far along from the first hand the second one grips.
    #[serde(default)]
    pub second_hand: f32,
}

#[derive(Clone, Debug, Deserialize)]
pub enum Part {
    Panel(Panel),
    Tail(Tail),
    Flame(Flame),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Panel {
    pub bone: Bone,
    pub shape: ShapeId,
    /// Where on the bone the shape's origin is.
    #[serde(default)]
    pub at: Vec2,
    /// Degrees clockwise.
    #[serde(default)]
    pub turn: f32,
    #[serde(default = "one")]
    pub size: f32,
    /// Lets it swing about its origin.
    #[serde(default)]
    pub spring: Option<Spring>,
    /// Only an elite wears it.
    #[serde(default)]
    pub elite: bool,
    /// Only one in so many wears it, so that a crowd varies: (which one from 0, of how many).
    #[serde(default)]
    pub one_in: Option<(u32, u32)>,
    /// Its outermost points, on the bone.
    #[serde(skip)]
    pub outline: Vec<Vec2>,
    /// The corners of the box round its shape.
    #[serde(skip)]
    bounds: [Vec2; 2],
}

/// Something that trails, and comes back to rest.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spring {
    /// The way that it points at rest: degrees clockwise from forwards.
    pub angle: f32,
    pub length: f32,
    /// The share of the way back to rest that it is pulled each tick: 0.05 streams, and 0.25 nods.
    pub stiffness: f32,
    /// At 0 its rest turns with the bone; at 1 it keeps its angle, as a hanging thing does.
    #[serde(default)]
    pub hang: f32,
}

/// A ribbon: a crest, a sash, a tassel, a strand of weed.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tail {
    pub bone: Bone,
    pub at: Vec2,
    pub spring: Spring,
    /// How far it bends from root to tip at rest, in degrees.
    #[serde(default)]
    pub curl: f32,
    /// At the root, the middle and the tip.
    pub widths: (f32, f32, f32),
    /// At the root and the tip.
    pub colors: (Rgba, Rgba),
    /// Only a player of this rank index or above wears it.
    #[serde(default)]
    pub from_rank: usize,
}

/// A naked flame in the rig's `light`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flame {
    pub bone: Bone,
    pub at: Vec2,
    pub height: f32,
    /// One of the five is in phase 2 at full draw or heave, or with stolen damage.
    #[serde(default)]
    pub from_phase: u32,
    /// Only an elite wears it.
    #[serde(default)]
    pub elite: bool,
}

fn one() -> f32 {
    1.0
}

impl Panel {
    /// From the shape to the bone.
    pub fn mount(&self) -> Affine2 {
        let turn = if self.turn == 0.0 { Vec2::X } else { heading(self.turn) } * self.size;
        Affine2::from_cols(turn, turn.perp(), self.at)
    }

    /// Enlarges the shape about its middle by `margin` on every side.
    pub(super) fn swollen(&self, margin: f32) -> Affine2 {
        let [min, max] = self.bounds;
        let (middle, scale) = (min.midpoint(max), 1.0 + 2.0 * margin / (max - min).max(Vec2::ONE));
        Affine2::from_translation(middle - middle * scale) * Affine2::from_scale(scale)
    }

    /// Whether any of the shape's box lies on the side that `plane` cuts away.
    pub(super) fn crosses(&self, plane: HalfPlane, transform: Affine2) -> bool {
        let [min, max] = self.bounds;
        let corners = [min, min.with_x(max.x), max, max.with_x(min.x)];
        corners
            .iter()
            .any(|&corner| (transform.transform_point2(corner) - plane.through).dot(plane.normal) < 0.0)
    }

    /// Whether it is a fixed part of every body of its kind, which a fallen one rests on.
    pub fn is_firm(&self) -> bool {
        self.spring.is_none() && !self.elite && self.one_in.is_none()
    }

    pub(crate) fn is_worn(&self, dress: &Dress) -> bool {
        let is_picked = self.one_in.is_none_or(|(which, of)| dress.wearer.0 % of == which);
        dress.bones.has(self.bone) && (dress.elite || !self.elite) && is_picked
    }
}

impl Rig {
    pub fn panels(&self) -> impl Iterator<Item = &Panel> {
        self.parts.iter().filter_map(|part| if let Part::Panel(panel) = part { Some(panel) } else { None })
    }

    pub fn rest(&self, stance: usize) -> ClipId {
        self.rests[stance.min(self.rests.len() - 1)]
    }

    /// The clip that it plays for a shared one.
    pub fn own(&self, clip: ClipId) -> ClipId {
        self.instead.iter().find(|(shared, _)| *shared == clip).map_or(clip, |&(_, own)| own)
    }

    pub fn edge(&self, bone: Bone) -> Option<&Weapon> {
        self.edges.iter().find(|edge| edge.bone == bone)
    }

    /// The pose with its `hilt` and `tip` on the edge that this bone has, if it has one.
    pub fn striking(&self, mut pose: Pose, bone: Option<&Bone>) -> Pose {
        if let Some(edge) = bone.and_then(|&bone| self.edge(bone)) {
            [pose.hilt, pose.tip] = [edge.hilt, edge.tip].map(|end| pose[edge.bone].transform_point2(end));
        }
        pose
    }

    pub(super) fn measure(&mut self, shapes: &Table<ShapeId, Shape>) {
        for part in &mut self.parts {
            if let Part::Panel(panel) = part
                && let Some(shape) = shapes.get(panel.shape)
            {
                let (mount, points) = (panel.mount(), Vec::from_iter(outermost(shape)));
                panel.bounds = [Vec2::min, Vec2::max]
                    .map(|bound| points.iter().copied().reduce(bound).unwrap_or_default());
                panel.outline = points.iter().map(|&point| mount.transform_point2(point)).collect();
                panel.outline.dedup();
            }
        }
    }

    pub(super) fn check(&self, checker: &mut Checker) {
        checker.require(!self.rests.is_empty(), "rests", "a rig needs at least one rest");
        for (field, (upper, lower)) in
            [("skeleton.leg", self.skeleton.leg), ("skeleton.arm", self.skeleton.arm)]
        {
            checker.within(field, upper, 1.0, 500.0);
            checker.within(field, lower, 1.0, 500.0);
        }
        let has_body = self.panels().any(|panel| panel.is_firm() && !panel.outline.is_empty());
        checker.require(has_body, "parts", "a rig needs a panel with an outline and no spring");
        Part::check_all(&self.parts, checker);
        checker.once_each("instead", self.instead.iter().map(|(shared, _)| shared), "clip");
        checker.once_each("edges", self.edges.iter().map(|edge| edge.bone), "bone");
        for cord in &self.cords {
            checker.within("cords.width", cord.width, 0.1, 20.0);
        }
    }
}

impl Part {
    pub(super) fn check_all(parts: &[Self], checker: &mut Checker) {
        for (index, part) in parts.iter().enumerate() {
            let field = format!("parts{}", ".bone".repeat(index + 1));
            let size = match part {
                Part::Panel(panel) => panel.size,
                Part::Tail(Tail { widths, .. }) => widths.0.max(widths.1).max(widths.2),
                Part::Flame(flame) => flame.height,
            };
            checker.require(size > 0.0 && size <= 500.0, &field, "its size must be above 0 and at most 500");
            let picks = !matches!(part, Part::Panel(Panel { one_in: Some((which, of)), .. }) if which >= of);
            checker.require(picks, &field, "the first number of one_in must be less than the second");
            let sound = part.spring().is_none_or(|spring| {
                (1.0..=1000.0).contains(&spring.length)
                    && [spring.stiffness, spring.hang].iter().all(|share| (0.0..=1.0).contains(share))
            });
            let cause = "a spring's length must be from 1 to 1000, and its stiffness and hang from 0 to 1";
            checker.require(sound, &field, cause);
        }
    }

    pub(super) fn spring(&self) -> Option<&Spring> {
        match self {
            Self::Panel(panel) => panel.spring.as_ref(),
            Self::Tail(tail) => Some(&tail.spring),
            Self::Flame(_) => None,
        }
    }
}

/// The furthest point of a shape's solid coats in each of eight directions.
fn outermost(shape: &Shape) -> impl Iterator<Item = Vec2> {
    let mut points = Vec::new();
    for coat in &shape.coats {
        if let Coat::Paper { path, .. }
        | Coat::Fill { path, blur: 0.0, .. }
        | Coat::Line { path, blur: 0.0, .. } = coat
        {
            for segment in path.curves().segments() {
                let along = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| segment.eval(share));
                points.extend(along.map(|Point { x, y }| vec2(x as f32, y as f32)));
            }
        } else if let Coat::Picture { at, size, .. } = *coat {
            points.extend([Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| at + size * corner));
        }
    }
    (0..8).filter_map(move |eighth| {
        let way = heading(eighth as f32 * 45.0);
        points.iter().copied().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))
    })
}
