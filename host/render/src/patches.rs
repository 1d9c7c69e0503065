//! Covers what is painted of an image with a few rectangles, so that its empty parts need not be drawn.

use glam::{UVec2, Vec2, uvec2};

use crate::image::Image;

/// Rectangles meet on multiples of this many texels.
const CELL: u32 = 6;
/// An alpha that cannot be seen.
const FAINT: u8 = 1;
const MOST_CUTS: u32 = 6;
/// A block that costs less than this is not worth cutting.
const SMALL: u32 = 2000;

/// In shares of the way from an image's first texel to its last.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    pub from: Vec2,
    pub to: Vec2,
}

impl Patch {
    pub const WHOLE: Self = Self { from: Vec2::ZERO, to: Vec2::ONE };
}

/// From `min` up to `end`, in cells.
#[derive(Clone, Copy)]
struct Block {
    min: UVec2,
    end: UVec2,
}

impl Block {
    const NONE: Self = Self { min: UVec2::MAX, end: UVec2::ZERO };

    fn with(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), end: self.end.max(other.end) }
    }

    /// In texels. A software driver shades squares of 4x4 pixels, so each edge and the diagonal cost a strip
    /// of them, and the triangles cost something however small they are.
    fn cost(self) -> u32 {
        let size = self.end.saturating_sub(self.min) * CELL;
        if size.x == 0 { 0 } else { size.element_product() + 10 * size.element_sum() + 400 }
    }
}

/// They do not overlap.
pub fn patches(image: &Image) -> Vec<Patch> {
    let last = uvec2(image.width, image.height).max(UVec2::splat(2)) - 1;
    let cells = last.map(|texels| texels.div_ceil(CELL));
    // A cell takes in the texels on both its edges, as filtering does.
    let is_used = |index: u32| {
        let first = uvec2(index % cells.x, index / cells.x) * CELL;
        (0..=CELL).any(|y| (0..=CELL).any(|x| image.at(first.x + x, first.y + y)[3] > FAINT))
    };
    let used: Vec<bool> = (0..cells.element_product()).map(is_used).collect();
    let is_used = |cell: UVec2| used[(cell.y * cells.x + cell.x) as usize];
    let blocks = divide(Block { min: UVec2::ZERO, end: cells }, &is_used, MOST_CUTS);
    let share = |cell: UVec2| (cell * CELL).min(last).as_vec2() / last.as_vec2();
    blocks.iter().map(|block| Patch { from: share(block.min), to: share(block.end) }).collect()
}

/// Trims `block` to what is used of it, and cuts it in two for as long as that pays.
fn divide(block: Block, is_used: &impl Fn(UVec2) -> bool, cuts: u32) -> Vec<Block> {
    let size = block.end - block.min;
    let [mut columns, mut rows] = [size.x, size.y].map(|count| vec![Block::NONE; count as usize]);
    for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
        let cell = block.min + uvec2(x, y);
        if is_used(cell) {
            for line in [&mut columns[x as usize], &mut rows[y as usize]] {
                *line = line.with(Block { min: cell, end: cell + 1 });
            }
        }
    }
    let around = |lines: &[Block]| lines.iter().copied().fold(Block::NONE, Block::with);
    let halves = |lines: &[Block], cut: usize| [around(&lines[..cut]), around(&lines[cut..])];
    let cost = |blocks: &[Block]| blocks.iter().map(|block| block.cost()).sum::<u32>();
    let (whole, longer) = (around(&rows), if size.x > size.y { &columns } else { &rows });
    if cuts == 0 || whole.cost() < SMALL {
        return Vec::from_iter((whole.cost() > 0).then_some(whole));
    }
    let each = [&columns, &rows].into_iter().flat_map(|lines| (1..lines.len()).map(|cut| halves(lines, cut)));
    let best = each.min_by_key(|halves| cost(halves)).filter(|halves| cost(halves) < whole.cost());
    // An arch gains nothing from its first cut, only from the next.
    let halves = best.unwrap_or_else(|| halves(longer, longer.len() / 2));
    let used = halves.into_iter().filter(|half| half.cost() > 0);
    let parts: Vec<Block> = used.flat_map(|half| divide(half, is_used, cuts - 1)).collect();
    if cost(&parts) < whole.cost() { parts } else { vec![whole] }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gallows_is_covered_once_over_by_patches_that_leave_out_most_of_its_box() {
        let image = Image::from_fn(301, 201, |x, y| [if x < 20 || y < 15 || x == 250 { 255 } else { 0 }; 4]);
        let patches = patches(&image);
        for (x, y) in (0..200).flat_map(|y| (0..300).map(move |x| (x, y))) {
            let between = (uvec2(x, y).as_vec2() + 0.5) / Vec2::new(300.0, 200.0);
            let holds = |patch: &&Patch| patch.from.cmplt(between).all() && patch.to.cmpgt(between).all();
            let is_seen = image.at(x, y)[3] > 0 || image.at(x + 1, y + 1)[3] > 0;
            let covers = patches.iter().filter(holds).count();
            assert!(covers <= 1 && (covers == 1 || !is_seen), "{covers} patches at {x}, {y}");
        }
        let area: f32 = patches.iter().map(|patch| (patch.to - patch.from).element_product()).sum();
        assert!(area < 0.25 && patches.len() <= 6, "{patches:?}");
    }
}
