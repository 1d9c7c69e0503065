//! The picture as a coarse grid of mean colours.

use std::sync::LazyLock;

use glam::{UVec2, Vec3, uvec2};

/// Across and down the picture.
pub const CELLS: UVec2 = uvec2(36, 24);
/// Samples along each side of a cell.
pub const SIDE: u32 = 6;
pub const SAMPLED: UVec2 = uvec2(CELLS.x * SIDE, CELLS.y * SIDE);

/// One value for each cell, row by row.
pub type Grid<T> = [T; (CELLS.x * CELLS.y) as usize];

/// The cells from `min` up to `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: UVec2,
    pub end: UVec2,
}

impl Area {
    pub const WHOLE: Self = Self { min: UVec2::ZERO, end: CELLS };

    pub fn places(self) -> impl Iterator<Item = UVec2> {
        (self.min.y..self.end.y).flat_map(move |y| (self.min.x..self.end.x).map(move |x| uvec2(x, y)))
    }
}

/// The mean light of each cell: linear red, green and blue.
pub struct Cells(Grid<Vec3>);

impl Cells {
    pub fn of(samples: &[[u8; 4]]) -> Self {
        let mut cells = Self([Vec3::ZERO; _]);
        cells.measure(Area::WHOLE, samples);
        cells
    }

    pub fn measure(&mut self, area: Area, samples: &[[u8; 4]]) {
        const FULL: f32 = 65535.0;
        static LINEAR: LazyLock<[u16; 256]> =
            LazyLock::new(|| std::array::from_fn(|byte| (linear(byte as f32 / 255.0) * FULL).round() as u16));
        let linear = &*LINEAR;
        let runs = samples.as_chunks::<{ SIDE as usize }>().0;
        for cell in area.places() {
            let first = (cell.y * SIDE * CELLS.x + cell.x) as usize;
            let mut sum = [0_u32; 3];
            for row in 0..SIDE as usize {
                for &[red, green, blue, _] in &runs[first + row * CELLS.x as usize] {
                    sum[0] += u32::from(linear[usize::from(red)]);
                    sum[1] += u32::from(linear[usize::from(green)]);
                    sum[2] += u32::from(linear[usize::from(blue)]);
                }
            }
            self.0[(cell.y * CELLS.x + cell.x) as usize] =
                Vec3::from(sum.map(|sum| sum as f32)) / (FULL * (SIDE * SIDE) as f32);
        }
    }

    pub fn map(&self, measure: impl Fn(Vec3) -> f32) -> Grid<f32> {
        std::array::from_fn(|cell| measure(self.0[cell]))
    }
}

/// Undoes sRGB's curve.
fn linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}
