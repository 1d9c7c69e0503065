//! The soft black that is laid over a rise which is held back.

use glam::{UVec2, uvec2};

use super::cells::{Area, CELLS, SAMPLED, SIDE};

const CORNERS: UVec2 = uvec2(CELLS.x + 1, CELLS.y + 1);
/// Seconds for full black to lift. It lingers so that it does not itself flicker.
const LIFTS_IN: f32 = 0.3;
/// Its edge is softened this many times, by a cell each.
const FEATHERINGS: u32 = 3;

#[derive(Clone)]
pub struct Shade {
    /// From 0 to 1, at each corner of the cells, row by row.
    black: [f32; (CORNERS.x * CORNERS.y) as usize],
}

impl Default for Shade {
    fn default() -> Self {
        Self { black: [0.0; _] }
    }
}

impl Shade {
    /// The alpha of black at each corner of the cells, row by row.
    pub fn alphas(&self) -> impl Iterator<Item = u8> {
        self.black.iter().map(|&black| alpha(black))
    }

    /// The cells that it touches, if any.
    pub fn bounds(&self) -> Option<Area> {
        let shaded = (0..).zip(&self.black).filter(|&(_, &black)| black > 0.0);
        let corners = shaded.map(|(index, _)| uvec2(index % CORNERS.x, index / CORNERS.x));
        corners
            .map(|corner| Area { min: corner.saturating_sub(UVec2::ONE), end: (corner + 1).min(CELLS) })
            .reduce(|a, b| Area { min: a.min.min(b.min), end: a.end.max(b.end) })
    }

    /// Leaves no more than `share` of the luminance of `area`.
    pub(super) fn cover(&mut self, area: Area, share: f32) {
        // Black is blended in sRGB, whose curve is at least a square where there is light enough to matter.
        let black = 1.0 - share.sqrt();
        for corner in (Area { end: area.end + 1, ..area }).places() {
            let there = &mut self.black[index(corner)];
            *there = there.max(black);
        }
    }

    pub(super) fn fade(&mut self, seconds: f32) {
        self.black.iter_mut().for_each(|black| *black = (*black - seconds / LIFTS_IN).max(0.0));
    }

    /// Makes it at least as dark as `needed`, with a soft edge round that.
    pub(super) fn deepen(&mut self, mut needed: Self) {
        if needed.bounds().is_some() {
            (0..FEATHERINGS).for_each(|_| needed.feather());
            self.black.iter_mut().zip(needed.black).for_each(|(black, needed)| *black = black.max(needed));
        }
    }

    fn feather(&mut self) {
        let sharp = self.clone();
        for corner in (Area { min: UVec2::ZERO, end: CORNERS }).places() {
            let low = corner.saturating_sub(UVec2::ONE);
            let high = (corner + 1).min(CELLS);
            let rows = [low.y, corner.y, high.y];
            let column = |x: u32| rows.iter().map(|&y| sharp.black[index(uvec2(x, y))]).sum::<f32>();
            let there = &mut self.black[index(corner)];
            *there = there.max((column(low.x) + column(corner.x) + column(high.x)) / 9.0);
        }
    }

    /// Does to the samples what OpenGL will do to the picture, which saves waiting to read that back again.
    pub(super) fn lay_over(&self, samples: &mut [[u8; 4]]) {
        let mix = |from: f32, to: f32, step: u32| from + (to - from) * (step as f32 + 0.5) / SIDE as f32;
        for cell in self.bounds().into_iter().flat_map(Area::places) {
            let [a, b, c, d] = [uvec2(0, 0), uvec2(1, 0), uvec2(0, 1), uvec2(1, 1)]
                .map(|corner| 1.0 - f32::from(alpha(self.black[index(cell + corner)])) / 255.0);
            for down in 0..SIDE {
                let first = ((cell.y * SIDE + down) * SAMPLED.x + cell.x * SIDE) as usize;
                for (across, pixel) in (0..SIDE).zip(&mut samples[first..]) {
                    let kept = mix(mix(a, c, down), mix(b, d, down), across);
                    *pixel = pixel.map(|channel| (f32::from(channel) * kept + 0.5) as u8);
                }
            }
        }
    }
}

fn index(corner: UVec2) -> usize {
    (corner.y * CORNERS.x + corner.x) as usize
}

fn alpha(black: f32) -> u8 {
    (black * 255.0).ceil() as u8
}
