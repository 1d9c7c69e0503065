//! What all figures have in common. `figures.ron` says what each value means.

use paperwick_api::color::Rgba;
use paperwick_api::draw::Sprite;
use paperwick_api::id::ShapeId;
use paperwick_api::shape::Coat;
use paperwick_api::time::Ticks;
use paperwick_api::{Affine2, Vec2};
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{Dyeing, MechanicLook, Part};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manner {
    /// Without this, the Long Night's lines do not show on the paper.
    #[serde(default)]
    pub writing: Option<Writing>,
    pub glow: ShapeId,
    pub flame: ShapeId,
    pub far_side: f32,
    pub waiting: f32,
    pub threatening: f32,
    pub variety: f32,
    pub heart: Shine,
    pub halo: Shine,
    pub light: Shine,
    pub shadow: Shine,
    pub crowd: f32,
    pub flicker: f32,
    pub flow_gain: f32,
    pub phase_gain: f32,
    pub most_torn: f32,
    pub rim: Rgba,
    pub rim_width: f32,
    pub dark: Rgba,
    pub flash: Rgba,
    pub soak: Rgba,
    pub mercy: Rgba,
    pub shiver: f32,
    pub puppet: Rgba,
    pub hero_puppet: Rgba,
    pub puppet_rim: Rgba,
    pub motion: Motion,
    pub smear: SmearLook,
    pub tell: TellLook,
    pub echoes: Echoes,
    #[serde(default)]
    pub knacks: Option<MechanicLook>,
    #[serde(default)]
    pub cold: Option<Dyeing>,
    /// The first is the Moon's, and a mirror's. At most 4.
    #[serde(default)]
    pub liveries: Vec<Dyeing>,
    #[serde(default)]
    pub lane: Option<Lane>,
}

/// Where the Guttered wait their turn: further back, and so higher, smaller and dimmer.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lane {
    pub rise: f32,
    pub scale: f32,
    /// Over their paper. Alpha is how far it replaces the paper's own colour.
    pub mist: Rgba,
    /// One who is this near a foe stays forward, where it can be hit.
    pub near: f32,
    /// To step back. It comes forward in a third of this.
    pub takes: Ticks,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shine {
    pub radius: f32,
    pub strength: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motion {
    pub breath: Ticks,
    pub blend: Ticks,
    pub sharp_blend: Ticks,
    pub turn: Ticks,
    pub land: Ticks,
    pub collapse: Ticks,
    pub walk_from: f32,
    pub run_from: f32,
    pub jump_stretch: f32,
    pub land_squash: f32,
    pub hit_squash: f32,
    pub foothold: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SmearLook {
    pub edge: Rgba,
    pub overreach: f32,
    pub linger: Ticks,
    pub thrust_length: f32,
    pub thrust_width: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TellLook {
    pub parry: Rgba,
    pub unblockable: Rgba,
    pub rim: Rgba,
    pub widest: f32,
    pub closed: f32,
    pub burst: f32,
    pub width: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Echoes {
    pub from_rank: usize,
    pub every: Ticks,
    pub last: Ticks,
    pub opacity: f32,
}

impl Manner {
    /// The radius of the `glow` shape and the height of the `flame`.
    pub(super) const SHAPE_SIZE: f32 = 32.0;

    /// A soft oval of light.
    pub fn glow(&self, at: Vec2, radii: Vec2, color: Rgba) -> Sprite {
        let transform = Affine2::from_translation(at) * Affine2::from_scale(radii / Self::SHAPE_SIZE);
        Sprite { tint: color, glow: 1.0, ..Sprite::new(self.glow, transform) }
    }

    pub(super) fn check(&self, checker: &mut Checker) {
        let Self { motion, echoes, .. } = self;
        for (field, share) in [
            ("far_side", self.far_side),
            ("variety", self.variety),
            ("flicker", self.flicker),
            ("most_torn", self.most_torn),
            ("echoes.opacity", echoes.opacity),
        ] {
            checker.within(field, share, 0.0, 1.0);
        }
        for (name, shine) in
            [("heart", self.heart), ("halo", self.halo), ("light", self.light), ("shadow", self.shadow)]
        {
            checker.positive(&format!("{name}.radius"), shine.radius);
            checker.not_negative(&format!("{name}.strength"), shine.strength);
        }
        for (field, Ticks(length)) in [
            ("motion.breath", motion.breath),
            ("motion.blend", motion.blend),
            ("motion.sharp_blend", motion.sharp_blend),
            ("motion.turn", motion.turn),
            ("motion.land", motion.land),
            ("motion.collapse", motion.collapse),
            ("echoes.every", echoes.every),
            ("echoes.last", echoes.last),
        ] {
            checker.within(field, length as f32, 1.0, 600.0);
        }
        checker.within("motion.jump_stretch", motion.jump_stretch, 0.0, 0.5);
        checker.within("motion.land_squash", motion.land_squash, 0.0, 0.5);
        checker.within("motion.hit_squash", motion.hit_squash, 0.0, 0.5);
        checker.within("motion.foothold", motion.foothold, 0.0, 72.0);
        checker.within("rim_width", self.rim_width, 0.0, 20.0);
        checker.within("waiting", self.waiting, 0.0, 2.0);
        checker.within("threatening", self.threatening, 0.0, 2.0);
        if let Some(knacks) = &self.knacks {
            knacks.check(checker);
        }
        for (name, look) in
            self.cold.iter().map(|it| ("cold", it)).chain(self.liveries.iter().map(|it| ("liveries", it)))
        {
            checker.within(&format!("{name}.ragged"), look.ragged, 0.0, 20.0);
            let is_a_print = look.pattern.as_ref().is_none_or(|it| matches!(it, Coat::Print { .. }));
            checker.require(is_a_print, &format!("{name}.pattern"), "a pattern is a Print");
            Part::check_all(&look.parts, checker);
        }
        checker.require(self.liveries.len() <= 4, "liveries", "there is room for 4 liveries");
        if let Some(lane) = self.lane {
            checker.within("lane.rise", lane.rise, 0.0, 100.0);
            checker.within("lane.scale", lane.scale, 0.2, 1.0);
            checker.positive("lane.takes", lane.takes.0 as f32);
        }
        checker.positive("crowd", self.crowd);
        checker.not_negative("flow_gain", self.flow_gain);
        checker.not_negative("phase_gain", self.phase_gain);
        checker.positive("tell.closed", self.tell.closed);
        checker.require(
            self.tell.widest > self.tell.closed,
            "tell.widest",
            "a ring starts wider than it ends",
        );
    }
}

/// How lines are painted on a float.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Writing {
    /// Under each emblem, in its line's colour: white, and about 40 across.
    pub patch: ShapeId,
    /// Of the emblems.
    pub ink: Rgba,
    /// For each rib: its bone, its place on that, and its width.
    pub ribs: Vec<(super::Bone, paperwick_api::Vec2, f32)>,
}
