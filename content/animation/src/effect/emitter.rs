//! One kind of particle in an effect.

use paperwick_api::Vec2;
use paperwick_api::id::ShapeId;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{Curve, Paint, Span};

/// Times are ticks and angles are degrees clockwise, written for a subject that faces right.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Emitter {
    pub form: Form,
    /// At high particle quality.
    pub count: u32,
    /// Drawn over the fighters, except where it would cover one that is winding up.
    pub in_front: bool,
    /// Spilt dye, which the gore setting turns off.
    pub gore: bool,
    /// Large and soft, and so left out at low picture quality.
    pub haze: bool,

    pub anchor: Anchor,
    /// Turns with the blow, where otherwise it is only mirrored.
    pub aimed: bool,
    pub at: Vec2,
    /// How far to either side of `at` each may start.
    pub scatter: Vec2,
    pub delay: Span,
    pub life: Span,

    /// The way that it flies.
    pub heading: Span,
    /// Spaces the headings evenly. Lower quality does not thin such a pattern.
    pub even: bool,
    /// How far along its heading it starts.
    pub out: Span,
    pub speed: Span,
    /// It flies no further than speed / drag, and falls no faster than gravity / (2 x drag).
    pub drag: f32,
    pub gravity: f32,
    /// How far it wanders, and how many times a second.
    pub sway: (f32, f32),
    pub landing: Landing,

    /// Its length, or a trail's width.
    pub size: Span,
    /// Height over length.
    pub aspect: f32,
    /// Multiplies the size.
    pub grow: Curve,
    /// Multiplies the thickness alone.
    pub thin: Curve,
    pub angle: Span,
    /// Adds the heading to the angle.
    pub radial: bool,
    /// Degrees a second.
    pub spin: Span,
    /// How many times a second it turns over, as a scrap of paper does.
    pub tumble: f32,

    /// Over its life.
    pub colors: Vec<Paint>,
    /// Each keeps one of the colours instead.
    pub motley: bool,
    pub opacity: Curve,
    /// What has not yet burnt or dissolved, in ragged patches.
    pub whole: Curve,
    /// Multiplies the colour.
    pub bright: f32,
    /// From 0, which covers what lies behind, to 1, which only adds light.
    pub glow: f32,
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            form: Form::Ring(2.0),
            count: 1,
            in_front: false,
            gore: false,
            haze: false,
            anchor: Anchor::Point,
            aimed: false,
            at: Vec2::ZERO,
            scatter: Vec2::ZERO,
            delay: Span::default(),
            life: Span(20.0, 20.0),
            heading: Span(0.0, 360.0),
            even: false,
            out: Span::default(),
            speed: Span::default(),
            drag: 0.0,
            gravity: 0.0,
            sway: (0.0, 0.0),
            landing: Landing::Passes,
            size: Span(10.0, 10.0),
            aspect: 1.0,
            grow: Curve::default(),
            thin: Curve::default(),
            angle: Span::default(),
            radial: false,
            spin: Span::default(),
            tumble: 0.0,
            colors: vec![Paint::default()],
            motley: false,
            opacity: Curve::default(),
            whole: Curve::default(),
            bright: 1.0,
            glow: 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Form {
    /// A shape that was drawn 64 units long.
    Stamp(ShapeId),
    /// A shape that points where it flies, longer by the way that it covers in this many ticks.
    Streak(ShapeId, f32),
    /// A line through where it has been for this many ticks.
    Trail(f32),
    /// A brushed circle with a line this wide.
    Ring(f32),
    /// A pointed stroke this wide, bowed by this share of its length.
    Slash(f32, f32),
}

/// What `at` is measured from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Anchor {
    /// Where the cue happened.
    Point,
    /// The deck or platform under that.
    Surface,
    /// The subject's feet, wherever they are now.
    Subject,
    /// The middle of the picture, at the height where the cue happened.
    Picture,
    /// The wall ahead, at that height.
    Wall,
}

/// What a particle does on meeting the surface under its burst, or past that surface's edge the ground. It
/// passes through any other platform.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Landing {
    Passes,
    Vanishes,
    Bounces,
    /// Lies flat for the rest of its life.
    Settles,
    /// Becomes this shape, this many times its size, and fades over this long.
    Stains(ShapeId, f32, Ticks),
}

impl Emitter {
    /// The longest that anything lasts, which bounds how many bursts are alive.
    const LONGEST: f32 = 1800.0;

    /// Until its last particle has gone.
    #[inline]
    pub fn length(&self) -> Ticks {
        let flight = Ticks((self.delay.most() + self.life.most()) as u32).max(Ticks(1)) + Ticks(1);
        if let Landing::Stains(_, _, lasts) = self.landing { flight + lasts } else { flight }
    }

    /// `list` is the path to the list in its file.
    pub(super) fn check_all(emitters: &[Self], list: &str, checker: &mut Checker) {
        for (index, emitter) in emitters.iter().enumerate() {
            let place = format!("{list}{}", ".form".repeat(index + 1));
            for (holds, field, cause) in emitter.conditions() {
                checker.require(holds, &format!("{place}.{field}"), format_args!("{field} {cause}"));
            }
        }
    }

    fn conditions(&self) -> [(bool, &'static str, &'static str); 13] {
        const A_SHARE: &str = "must stay from 0 to 1";
        const NOT_NEGATIVE: &str = "cannot be negative";
        [
            ((1..=500).contains(&self.count), "count", "must be from 1 to 500"),
            (
                self.life.least() >= 1.0 && self.life.most() <= Self::LONGEST,
                "life",
                "must be 1 to 1800 ticks",
            ),
            (
                self.delay.least() >= 0.0 && self.delay.most() <= Self::LONGEST,
                "delay",
                "must be 0 to 1800 ticks",
            ),
            (self.drag >= 0.0, "drag", NOT_NEGATIVE),
            (
                self.landing == Landing::Passes || self.gravity > 0.0,
                "landing",
                "needs a gravity of more than 0",
            ),
            (
                self.size.least() > 0.0 && self.size.most() <= 4000.0,
                "size",
                "must be above 0 and at most 4000",
            ),
            (self.aspect > 0.0 && self.aspect <= 100.0, "aspect", "must be above 0 and at most 100"),
            (self.grow.stays_within(0.0, 20.0), "grow", "must stay from 0 to 20"),
            (self.thin.stays_within(0.0, 20.0), "thin", "must stay from 0 to 20"),
            (!self.colors.is_empty(), "colors", "needs at least one colour"),
            (self.opacity.stays_within(0.0, 1.0), "opacity", A_SHARE),
            (self.whole.stays_within(0.0, 1.0), "whole", A_SHARE),
            ((0.0..=1.0).contains(&self.glow), "glow", A_SHARE),
        ]
    }
}
