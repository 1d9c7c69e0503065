//! The scene at the end of the Long Night: the sea, the fleet that goes out on it, and what is said.

use paperwick_api::Vec2;
use paperwick_api::color::Rgba;
use paperwick_api::id::{ClipId, CueId, RigId, SceneryId, ShapeId};
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::sky::{Cast, around};
use crate::figure::Ease;

/// Times are seconds since the sunrise began. Places are as for a layer of scenery.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dawn {
    /// What takes the arena's place. The fleet sails between its `behind` and its `in_front`.
    pub scenery: SceneryId,
    /// When it does.
    pub cut: f32,
    /// Times, each with a colour that lies over the whole picture. It hides the cut.
    pub veil: Vec<(f32, Rgba)>,
    /// Times, each with how far the camera has moved and its zoom. It eases from one to the next.
    pub camera: Vec<(f32, Vec2, f32)>,
    pub tide: Tide,
    pub sweep: Sweep,
    /// The floats. One of the five who is being played is left out.
    pub fleet: Vec<Float>,
    /// The small lights that go with them.
    pub lanterns: Vec<Shoal>,
    pub shore: Shore,
    /// Read one after another.
    pub lines: Vec<Verse>,
    pub lettering: VerseStyle,
    /// Times, each with a cue that is played then.
    pub cues: Vec<(f32, CueId)>,
}

/// It carries everything in a straight line to one point of the horizon.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tide {
    /// That point.
    pub towards: Vec2,
    /// A float has its own size at this far below the horizon.
    pub full_size: f32,
    /// Seconds in which a float goes from its own size to half of it.
    pub halves_in: f32,
    /// The time at which each float is at its `at`.
    pub tableau: f32,
    /// What a float fades into at the horizon. Alpha is how far.
    pub haze: Rgba,
    /// The tint of a reflection.
    pub mirror: Rgba,
    /// A ring of radius 32 that spreads from each raft, and its tint.
    pub wake: (ShapeId, Rgba),
}

/// The sun's first light, which crosses the fleet.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    /// The x that it spreads from.
    pub from: f32,
    /// When it begins.
    pub begins: f32,
    /// Units a second.
    pub speed: f32,
    /// Seconds that one float takes to light.
    pub takes: f32,
    /// The paper of this year's floats, before it and after.
    pub warm: (Paper, Paper),
    /// And that of the Guttered.
    pub guttered: (Paper, Paper),
}

/// How a float is lit.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Paper {
    pub cast: Cast,
    /// Replaces its colours, as far as its alpha says.
    pub wash: Rgba,
    /// Its outline.
    pub rim: Rgba,
    /// How high its own fire burns: 0 is out and 1 is steady.
    pub candle: f32,
    /// A light round its heart.
    pub halo: Rgba,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Float {
    pub rig: RigId,
    /// Where it is at the tide's `tableau`.
    pub at: Vec2,
    /// What it stands on, with the origin under its feet, and that shape's size.
    pub raft: (ShapeId, f32),
    /// Whether it is lit as one of the Guttered.
    #[serde(default)]
    pub guttered: bool,
    /// A clip whose times are seconds, and when it begins. Without one it only breathes.
    #[serde(default)]
    pub acts: Option<(ClipId, f32)>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shoal {
    /// Taken in turn. Each has its origin on the water.
    pub shapes: Vec<ShapeId>,
    pub count: u32,
    /// The rectangle that they are scattered over at the tide's `tableau`.
    pub across: (f32, f32),
    pub down: (f32, f32),
    /// Their size at the tide's `full_size`.
    pub scale: f32,
}

/// Where the players stand, and how they leave.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shore {
    /// Each player's feet, on the shore and on the raft. Players beyond these are not shown.
    pub places: Vec<(Vec2, Vec2)>,
    /// A clip whose times are seconds since the sunrise began.
    pub watches: ClipId,
    /// Seconds by which each player follows the one before.
    pub lag: f32,
    /// The raft that is kept for them, its size and its place.
    pub raft: (ShapeId, f32, Vec2),
    /// The step onto it: a clip whose times are seconds, and when it begins. They cast off if they choose the sea.
    pub boards: (ClipId, f32),
    /// The times of that clip between which they are in the air, and how high they go.
    pub leap: (f32, f32, f32),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Verse {
    /// When it comes, and when it has gone.
    pub during: (f32, f32),
    pub text: String,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VerseStyle {
    /// The middle of the baseline, in the picture.
    pub at: Vec2,
    pub size: f32,
    pub color: Rgba,
    pub outline: Rgba,
    /// Seconds that a line takes to come, and to go.
    pub fade: f32,
}

/// Something on the water, as the tide has carried it.
#[derive(Clone, Copy, Debug)]
pub struct Carried {
    pub at: Vec2,
    pub scale: f32,
}

impl Tide {
    /// Where something is `seconds` after it was at `at`, unless it has yet to pass the eye.
    pub fn carry(&self, at: Vec2, seconds: f32) -> Option<Carried> {
        const NEAREST: f32 = 0.3;
        let was = self.full_size / (at.y - self.towards.y);
        let distance = was + seconds / self.halves_in;
        (distance > NEAREST)
            .then(|| Carried { at: self.towards.lerp(at, was / distance), scale: 1.0 / distance })
    }
}

impl Sweep {
    /// The paper of a float at `x`.
    pub fn paper(&self, is_guttered: bool, x: f32, seconds: f32) -> Paper {
        let (dark, lit) = if is_guttered { self.guttered } else { self.warm };
        let share =
            Ease::Smooth.of((seconds - self.begins - (x - self.from).abs() / self.speed) / self.takes);
        Paper {
            cast: dark.cast.mix(lit.cast, share),
            wash: dark.wash.mix(lit.wash, share),
            rim: dark.rim.mix(lit.rim, share),
            candle: super::between((dark.candle, lit.candle), share),
            halo: dark.halo.mix(lit.halo, share),
        }
    }
}

impl Shoal {
    /// Each lantern's shape, and its place at the tableau.
    pub fn each(&self) -> impl Iterator<Item = (ShapeId, Vec2)> {
        (0..self.count as i32).zip(self.shapes.iter().cycle()).map(|(index, &shape)| {
            let within = |span, what| super::between(span, super::chance(index, self.count + what));
            (shape, Vec2::new(within(self.across, 0), within(self.down, 1)))
        })
    }
}

impl Dawn {
    pub const FILE: &str = "dawn.ron";

    pub fn veil_at(&self, seconds: f32) -> Rgba {
        around(&self.veil, seconds, |key| key.0)
            .map_or(Rgba::CLEAR, |(from, to, share)| from.1.mix(to.1, share))
    }

    /// How far it has moved, and its zoom.
    pub fn camera_at(&self, seconds: f32) -> (Vec2, f32) {
        around(&self.camera, seconds, |key| key.0).map_or((Vec2::ZERO, 1.0), |(from, to, share)| {
            let share = Ease::Smooth.of(share);
            (from.1.lerp(to.1, share), super::between((from.2, to.2), share))
        })
    }

    pub(super) fn check(&self, checker: &mut Checker) {
        const IN_ORDER: &str = "its times go from the earliest on";
        checker.not_negative("cut", self.cut);
        checker.require(self.veil.is_sorted_by(|a, b| a.0 < b.0), "veil", IN_ORDER);
        checker.require(self.camera.is_sorted_by(|a, b| a.0 < b.0), "camera", IN_ORDER);
        let is_near = self.camera.iter().all(|key| (0.5..=4.0).contains(&key.2));
        checker.require(is_near, "camera", "a zoom must be from 0.5 to 4");
        checker.positive("tide.full_size", self.tide.full_size);
        checker.positive("tide.halves_in", self.tide.halves_in);
        checker.positive("sweep.speed", self.sweep.speed);
        checker.positive("sweep.takes", self.sweep.takes);
        let mut papers = [self.sweep.warm, self.sweep.guttered].into_iter().flat_map(<[Paper; 2]>::from);
        let is_sound = papers.all(|paper| paper.cast.is_sound() && (0.0..=3.0).contains(&paper.candle));
        checker.require(is_sound, "sweep", "a cast must be from 0 to 8, and a candle from 0 to 3");
        checker.within("lettering.size", self.lettering.size, 8.0, 200.0);
        checker.positive("lettering.fade", self.lettering.fade);
        checker.require(self.shore.leap.0 < self.shore.leap.1, "shore.leap", IN_ORDER);

        let horizon = self.tide.towards.y;
        let mut afloat = |path: String, y: f32| {
            if y < horizon + 1.0 {
                checker
                    .report_at(&path, format!("this must be on the water, below the horizon at {horizon}"));
            }
        };
        afloat("shore.raft".into(), self.shore.raft.2.y);
        self.fleet.iter().enumerate().for_each(|(nth, it)| afloat(format!("fleet.{nth}.at"), it.at.y));
        for (nth, shoal) in self.lanterns.iter().enumerate() {
            afloat(format!("lanterns.{nth}.down"), shoal.down.0.min(shoal.down.1));
        }
        for (nth, shoal) in self.lanterns.iter().enumerate() {
            if shoal.count > 500 || shoal.shapes.is_empty() {
                checker.report_at(&format!("lanterns.{nth}"), "a shoal needs a shape, and has at most 500");
            }
        }
        for (nth, _) in self.lines.iter().enumerate().filter(|(_, it)| it.during.0 >= it.during.1) {
            checker.report_at(&format!("lines.{nth}.during"), IN_ORDER);
        }
    }
}
