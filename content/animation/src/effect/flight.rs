//! A particle's path, in closed form.
//!
//! Drag divides the way covered by `1 + drag x t`. That slows a particle much as air does, and unlike
//! an exponential it leaves the moment of landing the root of a quadratic.

use paperwick_api::{Vec2, vec2};

use crate::quick;

/// Times are seconds since the particle's birth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flight {
    pub from: Vec2,
    pub velocity: Vec2,
    pub drag: f32,
    pub gravity: f32,
    pub sway: f32,
    /// In turns a second.
    pub sway_rate: f32,
    /// In turns.
    pub sway_phase: f32,
}

impl Flight {
    #[inline(always)]
    pub fn position(&self, t: f32) -> Vec2 {
        let slowed = t / (1.0 + self.drag * t);
        let mut x = self.from.x + self.velocity.x * slowed;
        if self.sway != 0.0 {
            x += self.sway * (t * 3.0).min(1.0) * quick::sin(self.sway_rate * t + self.sway_phase);
        }
        vec2(x, self.from.y + (self.velocity.y + 0.5 * self.gravity * t) * slowed)
    }

    /// Leaves out the sway.
    #[inline(always)]
    pub fn velocity_at(&self, t: f32) -> Vec2 {
        let slowing = 1.0 + self.drag * t;
        let fall = 0.5 * self.gravity * t * (1.0 + slowing);
        vec2(self.velocity.x, self.velocity.y + fall) / (slowing * slowing)
    }

    /// When it comes down to `y`. One that starts lower and never rises that far is there at once.
    #[inline(always)]
    pub fn falls_to(&self, y: f32) -> f32 {
        let drop = y - self.from.y;
        let speed = self.velocity.y - self.drag * drop;
        let discriminant = speed * speed + 2.0 * self.gravity * drop;
        if discriminant < 0.0 { 0.0 } else { ((discriminant.sqrt() - speed) / self.gravity).max(0.0) }
    }

    /// The flight that follows a bounce at `t`.
    #[inline(always)]
    pub fn bounced(&self, t: f32) -> Self {
        let velocity = self.velocity_at(t) * vec2(0.8, -0.45);
        Self { from: self.position(t), velocity, sway: 0.0, ..*self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flights() -> impl Iterator<Item = Flight> {
        let speeds = [-900.0, -50.0, 0.0, 400.0].into_iter();
        speeds.flat_map(|speed| {
            [0.0, 1.5, 9.0].map(|drag| Flight {
                from: vec2(10.0, 300.0),
                velocity: vec2(200.0, speed),
                drag,
                gravity: 1200.0,
                sway: 0.0,
                sway_rate: 0.0,
                sway_phase: 0.0,
            })
        })
    }

    #[test]
    fn a_particle_lands_exactly_on_the_surface_and_on_its_way_down() {
        for flight in flights() {
            let landing = flight.falls_to(570.0);
            assert!((flight.position(landing).y - 570.0).abs() < 0.01, "{flight:?}");
            assert!(flight.velocity_at(landing).y > 0.0, "{flight:?}");
        }
    }

    #[test]
    fn a_streak_points_the_way_that_its_particle_moves() {
        for flight in flights() {
            let measured = (flight.position(0.301) - flight.position(0.299)) / 0.002;
            assert!(measured.distance(flight.velocity_at(0.3)) < 0.5, "{flight:?}");
        }
    }
}
