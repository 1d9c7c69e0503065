//! What a mesh asks of a driver, counted and not timed.

use glam::Vec2;

use super::{Mesher, Shader, Step};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    /// Each is one draw call, but for the finish, which is several.
    pub steps: usize,
    /// How many times over textured triangles cover the screen's pixels. What is drawn coarsely counts for less.
    pub fill: f32,
}

impl Mesher {
    /// Of the list that was last built.
    pub fn cost(&self) -> Cost {
        let (mesh, picture) = (&self.mesh, self.screen.size().as_vec2());
        let covered = |corners: &[u32]| {
            let [a, b, c] = [0, 1, 2].map(|at| mesh.vertices[corners[at] as usize].at() / picture);
            let (min, max) = (a.min(b).min(c), a.max(b).max(c));
            let shown = (max.min(Vec2::ONE) - min.max(Vec2::ZERO)).max(Vec2::ZERO).element_product();
            (b - a).perp_dot(c - a).abs() / 2.0 * shown / (max - min).element_product().max(f32::MIN_POSITIVE)
        };
        let (mut coarse, mut since) = (0.0, 0.0);
        for step in &mesh.steps {
            match step {
                Step::Stamp { indices, shader, .. } if *shader != Shader::Flat => {
                    since += mesh.indices[indices.clone()].chunks(3).map(covered).sum::<f32>();
                }
                Step::Enlarge(share) | Step::Present(share) => {
                    coarse += std::mem::take(&mut since) * share * share
                }
                _ => {}
            }
        }
        Cost { steps: mesh.steps.len(), fill: coarse + since }
    }
}
