//! Rectangles of the view.

use paperwick_api::{Vec2, vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub min: Vec2,
    pub max: Vec2,
}

impl Area {
    pub const fn new(left: f32, top: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(left, top), max: vec2(left + width, top + height) }
    }

    pub fn around(centre: Vec2, width: f32, height: f32) -> Self {
        Self::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        self.at(0.5, 0.5)
    }

    /// The point at these shares of its width and height.
    pub fn at(self, across: f32, down: f32) -> Vec2 {
        vec2(self.min.x + (self.max.x - self.min.x) * across, self.min.y + (self.max.y - self.min.y) * down)
    }

    pub fn contains(self, point: Vec2) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The distance between the two, which is less than 0 if they overlap.
    pub fn gap(self, other: Self) -> f32 {
        let across = (self.min.x - other.max.x).max(other.min.x - self.max.x);
        across.max(self.min.y - other.max.y).max(other.min.y - self.max.y)
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn inset(self, x: f32, y: f32) -> Self {
        Self { min: self.min + vec2(x, y), max: self.max - vec2(x, y) }
    }

    pub fn left(self, width: f32) -> Self {
        Self { max: vec2(self.min.x + width, self.max.y), ..self }
    }

    pub fn right(self, width: f32) -> Self {
        Self { min: vec2(self.max.x - width, self.min.y), ..self }
    }

    /// What remains right of its first `width`.
    pub fn after(self, width: f32) -> Self {
        Self { min: vec2(self.min.x + width, self.min.y), ..self }
    }

    /// A strip across it, `from` below its top.
    pub fn strip(self, from: f32, height: f32) -> Self {
        Self::new(self.min.x, self.min.y + from, self.size().x, height)
    }
}
