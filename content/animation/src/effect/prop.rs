//! Things that last as long as the fight says: a rocket, a moth, a wave, a halo.

use std::f32::consts::TAU;

use paperwick_api::draw::Sprite;
use paperwick_api::id::ShapeId;
use paperwick_api::{Affine2, Vec2};
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{Canvas, Colors, Paint, Wake};

/// A few shapes that move in loops, drawn facing right. It lasts as long as the fight says.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Prop {
    /// From the back forwards.
    pub parts: Vec<Part>,
    /// Its colour, radius and strength.
    pub light: Option<(Paint, f32, f32)>,
    /// What it sheds as it moves.
    pub wake: Option<Wake>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub shape: ShapeId,
    #[serde(default)]
    pub at: Vec2,
    #[serde(default = "unscaled")]
    pub scale: Vec2,
    /// Degrees clockwise.
    #[serde(default)]
    pub angle: f32,
    /// Degrees a second.
    #[serde(default)]
    pub spin: f32,
    /// Loops a second, and how far into the loop it starts, from 0 to 1.
    #[serde(default)]
    pub beat: (f32, f32),
    /// How far the loop moves it, round an ellipse.
    #[serde(default)]
    pub bob: Vec2,
    /// How far the loop turns it, in degrees.
    #[serde(default)]
    pub rock: f32,
    /// How much the loop adds to its scale and takes from it.
    #[serde(default)]
    pub flap: Vec2,
    #[serde(default)]
    pub color: Paint,
    #[serde(default = "opaque")]
    pub opacity: f32,
    #[serde(default)]
    pub glow: f32,
    #[serde(default)]
    pub in_front: bool,
    /// Large and soft, and so left out at low picture quality.
    #[serde(default)]
    pub haze: bool,
    /// How far its shape stretches from its origin, which decides when it is off screen or in the way.
    #[serde(default = "usual_reach")]
    pub reach: f32,
}

fn unscaled() -> Vec2 {
    Vec2::ONE
}

fn usual_reach() -> f32 {
    64.0
}

fn opaque() -> f32 {
    1.0
}

/// A prop at one instant.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub place: Affine2,
    pub seconds: f32,
    pub opacity: f32,
    pub colors: Colors,
}

impl Prop {
    pub fn draw(&self, pose: &Pose, canvas: &mut Canvas) {
        if pose.opacity <= 0.0 {
            return;
        }
        for part in &self.parts {
            let sprite = part.posed(pose);
            let matrix2 = sprite.transform.matrix2;
            let reach = (matrix2.x_axis.abs() + matrix2.y_axis.abs()) * part.reach;
            if canvas.haze || !part.haze {
                canvas.sprite(part.in_front, reach, sprite);
            }
        }
        if let Some((paint, radius, strength)) = self.light {
            canvas.light(
                pose.place.translation,
                radius,
                paint.of(&pose.colors).faded(strength * pose.opacity),
            );
        }
    }

    /// Its parts, for a caller that draws them outside the arena.
    pub fn sprites(&self, pose: &Pose) -> impl Iterator<Item = Sprite> {
        self.parts.iter().map(|part| part.posed(pose))
    }

    pub(super) fn check(&self, field: &str, checker: &mut Checker) {
        for (index, part) in self.parts.iter().enumerate() {
            let place = format!("{field}{}", ".shape".repeat(index + 1));
            for (name, share) in [("opacity", part.opacity), ("glow", part.glow)] {
                let cause = format_args!("{name} must be from 0 to 1, but is {share}");
                checker.require((0.0..=1.0).contains(&share), &format!("{place}.{name}"), cause);
            }
        }
        if let Some((_, radius, strength)) = self.light {
            let cause = "a light needs a radius above 0 and a strength from 0 to 4";
            checker.require(
                radius > 0.0 && (0.0..=4.0).contains(&strength),
                &format!("{field}.light"),
                cause,
            );
        }
        self.wake.as_ref().inspect(|wake| wake.check(&format!("{field}.wake"), checker));
    }
}

impl Part {
    fn posed(&self, pose: &Pose) -> Sprite {
        let (sin, cos) = (TAU * (self.beat.0 * pose.seconds + self.beat.1)).sin_cos();
        let angle = (self.angle + self.spin * pose.seconds + self.rock * sin).to_radians();
        let at = self.at + self.bob * Vec2::new(cos, sin);
        let own = Affine2::from_scale_angle_translation(self.scale + self.flap * sin, angle, at);
        let tint = self.color.of(&pose.colors).faded(self.opacity * pose.opacity);
        Sprite { tint, glow: self.glow, ..Sprite::new(self.shape, pose.place * own) }
    }
}
