//! What a mesh asks of a driver, counted and not timed.

use super::batches::CHANGE;
use glam::Vec2;
use paperwick_api::VIEW;

use super::{Mesher, Step};

impl Mesher {
    /// Of the list that was last built, in screenfuls of plain texture: each shader's pixels at its price, and each
    /// step at that of a change of shader. What is drawn coarsely counts for less.
    pub fn cost(&self) -> f32 {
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
                Step::Stamp { indices, shader, .. } => {
                    since +=
                        shader.price() * mesh.indices[indices.clone()].chunks(3).map(covered).sum::<f32>();
                }
                Step::Enlarge(share) | Step::Present(share) => {
                    coarse += std::mem::take(&mut since) * share * share
                }
                _ => {}
            }
        }
        coarse + since + mesh.steps.len() as f32 * CHANGE / VIEW.element_product()
    }
}
