//! Slips, sheets, strokes and lanterns. The sizes here are those that `shapes/interface.ron` draws them at.

use libm::sinf;
use paperwick_api::color::Rgba;
use paperwick_api::draw::{HalfPlane, Sprite};
use paperwick_api::id::ShapeId;
use paperwick_api::profile::Quality;
use paperwick_api::{Affine2, Vec2, vec2};

use super::{Area, Lettering, Pen, shape};

/// A shape drawn at `size`, stretched over `area`.
fn stretched(shape: ShapeId, size: Vec2, area: Area, tint: Rgba) -> Sprite {
    let transform = Affine2::from_scale_angle_translation(area.size() / size, 0.0, area.centre());
    Sprite { tint, ..Sprite::new(shape, transform) }
}

fn left_of(x: f32) -> Option<HalfPlane> {
    Some(HalfPlane { through: vec2(x, 0.0), normal: Vec2::NEG_X })
}

impl Pen<'_> {
    /// From 0 to 1, and never quite the same for two candles.
    pub fn flicker(&self, candle: f32) -> f32 {
        0.5 + 0.3 * sinf(self.seconds * 5.3 + candle * 2.1) + 0.2 * sinf(self.seconds * 11.7 + candle * 4.7)
    }

    pub fn glow(&mut self, area: Area, color: Rgba) {
        if self.profile.settings.picture_quality > Quality::Low {
            self.sprite(Sprite { glow: 1.0, ..stretched(shape::GLOW, Vec2::splat(64.0), area, color) });
        }
    }

    /// A slip of paper, from unlit at 0 to lit at 1. Gives the colour to write on it in.
    pub fn slip(&mut self, area: Area, lit: f32) -> Rgba {
        if lit > 0.0 {
            self.glow(
                area.inset(-area.size().x * 0.2, -44.0),
                self.colors.gold.faded(lit * (0.3 + 0.06 * self.flicker(0.0))),
            );
        }
        self.tinted_slip(area, self.colors.dusk.mix(self.colors.paper, lit));
        if lit > 0.4 { self.colors.ink } else { self.colors.cream }
    }

    pub fn tinted_slip(&mut self, area: Area, tint: Rgba) {
        let (shape, size) = match area.size().x {
            ..270.0 => (shape::TAG, vec2(200.0, 46.0)),
            ..480.0 => (shape::SLIP, vec2(330.0, 50.0)),
            _ => (shape::LONG_SLIP, vec2(680.0, 54.0)),
        };
        self.sprite(stretched(shape, size, area, tint));
    }

    pub fn note(&mut self, area: Area) {
        self.tinted_note(area, self.colors.paper);
    }

    pub fn tinted_note(&mut self, area: Area, tint: Rgba) {
        self.sprite(stretched(shape::NOTE, vec2(360.0, 260.0), area, tint));
    }

    /// A hand scroll, `open` of the way unrolled from its middle.
    pub fn sheet(&mut self, area: Area, open: f32) {
        let shown = area.inset(area.size().x * 0.5 * (1.0 - open).min(0.97), 0.0);
        self.sprite(stretched(shape::SHEET, vec2(1100.0, 560.0), shown, self.colors.paper));
        for side in [0.0, 1.0] {
            let rod = Area::around(shown.at(side, 0.5), 26.0, area.size().y + 44.0);
            self.sprite(stretched(shape::ROD, vec2(26.0, 604.0), rod, Rgba::WHITE));
        }
    }

    pub fn key(&mut self, area: Area, tint: Rgba) {
        self.sprite(stretched(shape::KEY, vec2(48.0, 32.0), area, tint));
    }

    pub fn disc(&mut self, at: Vec2, width: f32, tint: Rgba) {
        self.sprite(stretched(shape::DISC, Vec2::splat(32.0), Area::around(at, width, width), tint));
    }

    /// A thin brush stroke, `share` of the way drawn.
    pub fn stroke(&mut self, area: Area, share: f32, color: Rgba) {
        let cut = left_of(area.at(share, 0.0).x).filter(|_| share < 1.0);
        self.sprite(Sprite { cut, ..stretched(shape::STROKE, vec2(300.0, 16.0), area, color) });
    }

    /// A broad, dry sweep of the brush. It is solid but for its ends.
    pub fn swash(&mut self, area: Area, share: f32, color: Rgba) {
        let cut = left_of(area.at(share, 0.0).x).filter(|_| share < 1.0);
        self.sprite(Sprite { cut, ..stretched(shape::SWASH, vec2(480.0, 90.0), area, color) });
    }

    /// Ink that parts a panel from the lanterns and sparks of the scene.
    pub fn wash(&mut self, area: Area) {
        let ink = self.colors.backing;
        if self.profile.settings.assists.high_contrast {
            return self.fill(area.inset(-6.0, -2.0), ink, ink);
        }
        self.sprite(stretched(shape::WASH, vec2(360.0, 160.0), area.inset(-10.0, -6.0), ink.faded(1.25)));
    }

    /// A long lantern that is lit from its left end, as far as `share`.
    pub fn tube(&mut self, area: Area, share: f32, color: Rgba) {
        let cut = left_of(area.at(share, 0.0).x);
        self.sprite(Sprite { cut, ..stretched(shape::TUBE, vec2(340.0, 28.0), area, color) });
    }

    /// A round lantern of this height, lit from its foot as far as `lit`.
    pub fn lantern(&mut self, at: Vec2, height: f32, angle: f32, lit: f32, color: Rgba) {
        let (shape, size) =
            if height > 100.0 { (shape::GREAT_LANTERN, 220.0) } else { (shape::LANTERN, 64.0) };
        let transform = Affine2::from_scale_angle_translation(Vec2::splat(height / size), angle, at);
        let sprite = Sprite::new(shape, transform);
        if lit >= 1.0 {
            let halo = color.faded(0.34 + 0.12 * self.flicker(at.x * 0.01));
            self.glow(Area::around(at, height * 2.3, height * 2.3), halo);
            return self.sprite(Sprite { tint: color, ..sprite });
        }
        self.sprite(Sprite { tint: self.colors.dusk, ..sprite });
        if lit > 0.0 {
            let cut =
                Some(HalfPlane { through: at + vec2(0.0, height * (0.5 - lit) * 0.86), normal: Vec2::Y });
            self.sprite(Sprite { tint: color.mix(self.colors.dusk, 0.45), cut, ..sprite });
        }
    }

    /// A person's number, by which they find their seat, their fighter and their part of the HUD.
    pub fn player_tag(&mut self, at: Vec2, player: usize, scale: f32) {
        let (colors, area) = (self.colors, Area::around(at, 34.0 * scale, 32.0 * scale));
        self.key(area.inset(-2.5, -2.5), colors.night);
        self.key(area, self.style.players[player % self.style.players.len()]);
        self.text(area, Lettering::plain(26.0 * scale, colors.ink).centred(), &(player + 1).to_string());
    }

    /// How far something that hangs has swung, in radians.
    pub fn sway(&self, which: f32) -> f32 {
        0.05 * sinf(self.seconds * 1.4 + which * 1.3)
    }
}
