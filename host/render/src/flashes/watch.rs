//! Follows one measure over tiles of one size, and finds where too much of the picture flashes too often.

use glam::{UVec2, uvec2};

use super::cells::{Area, CELLS, Grid};
use super::swings::{COUNTED, Second, Swings};

const THIRD: UVec2 = uvec2(CELLS.x / 3, CELLS.y / 3);
/// Rises this many seconds apart are at once.
const AT_ONCE: f64 = 0.012;

#[derive(Clone, Copy)]
pub struct Tiling {
    /// Of a tile, and from one to the next, in cells.
    pub size: UVec2,
    pub stride: u32,
    /// So many tiles in one third of the picture may not flash too often.
    pub too_many: usize,
}

impl Tiling {
    /// How many tiles fit across and down so many cells.
    fn within(self, cells: UVec2) -> UVec2 {
        (cells - self.size) / self.stride + 1
    }

    fn area(self, tile: usize) -> Area {
        let columns = self.within(CELLS).x;
        let min = uvec2(tile as u32 % columns, tile as u32 / columns) * self.stride;
        Area { min, end: min + self.size }
    }

    /// The tiles of each third of the picture, wherever it lies, that has too many `marked` ones.
    fn crowded(self, marked: impl Iterator<Item = bool>) -> Vec<usize> {
        let count = |marked: &[bool]| marked.iter().filter(|&&is_marked| is_marked).count();
        let marked: Vec<bool> = marked.collect();
        if count(&marked) < self.too_many {
            return Vec::new();
        }
        let tiles = self.within(CELLS);
        let third = self.within(THIRD);
        let mut crowded = vec![false; marked.len()];
        for corner in (Area { min: UVec2::ZERO, end: tiles - third + 1 }).places() {
            let rows = (corner.y..corner.y + third.y).map(|row| {
                let first = (row * tiles.x + corner.x) as usize;
                first..first + third.x as usize
            });
            if rows.clone().map(|row| count(&marked[row])).sum::<usize>() >= self.too_many {
                rows.for_each(|row| crowded[row].fill(true));
            }
        }
        (0..crowded.len()).filter(|&tile| crowded[tile]).collect()
    }
}

/// What the tiles of one [`Watch`] are held to.
#[derive(Clone, Copy)]
pub struct Rule {
    pub second: Second,
    /// Whether the areas of tiles add up only if they rise at once, as in a strobe and unlike in motion.
    pub only_at_once: bool,
}

#[derive(Clone, Copy)]
struct Tile {
    swings: Swings,
    /// When it last rose, and the last two times that too many rose at once with it, the newest first.
    rose: f64,
    rose_in_a_crowd: [f64; 2],
}

impl Tile {
    fn counts(&self, rule: Rule) -> bool {
        !rule.only_at_once || rule.second.now - self.rose_in_a_crowd[1] < COUNTED
    }
}

pub struct Watch {
    tiling: Tiling,
    /// The least change that is a swing.
    step: f32,
    /// Of each tile, in the latest frame.
    means: Vec<f32>,
    tiles: Vec<Tile>,
}

impl Watch {
    pub fn new(tiling: Tiling, step: f32) -> Self {
        const NEVER: f64 = f64::NEG_INFINITY;
        let tile = Tile { swings: Swings::NONE, rose: NEVER, rose_in_a_crowd: [NEVER; 2] };
        let count = tiling.within(CELLS).element_product() as usize;
        Self { tiling, step, means: vec![0.0; count], tiles: vec![tile; count] }
    }

    /// Takes in a frame, which is not counted until it is [seen](Self::see).
    pub fn measure(&mut self, cells: &Grid<f32>) {
        const COLUMNS: usize = CELLS.x as usize;
        let Tiling { size, stride, .. } = self.tiling;
        let share = 1.0 / size.element_product() as f32;
        let rows = self.means.chunks_mut(self.tiling.within(CELLS).x as usize);
        for (top, means) in (0..).step_by(stride as usize).zip(rows) {
            // Of all the cells in these rows that lie to the left of each column.
            let mut sums = [0.0; COLUMNS + 1];
            for row in &cells.as_chunks::<COLUMNS>().0[top..][..size.y as usize] {
                sums[1..].iter_mut().zip(row).for_each(|(sum, cell)| *sum += cell);
            }
            (1..sums.len()).for_each(|column| sums[column] += sums[column - 1]);
            for (tile, mean) in means.iter_mut().enumerate() {
                let left = tile * stride as usize;
                *mean = (sums[left + size.x as usize] - sums[left]) * share;
            }
        }
    }

    pub fn see(&mut self, rule: Rule) {
        let now = rule.second.now;
        for (tile, &mean) in self.tiles.iter_mut().zip(&self.means) {
            if tile.swings.see(now, mean, self.step) {
                tile.rose = now;
            }
        }
        if rule.only_at_once {
            let has_just_risen = |tile: &Tile| now - tile.rose < AT_ONCE;
            for index in self.tiling.crowded(self.tiles.iter().map(has_just_risen)) {
                let tile = &mut self.tiles[index];
                if has_just_risen(tile) && tile.rose_in_a_crowd[0] != tile.rose {
                    tile.rose_in_a_crowd = [tile.rose, tile.rose_in_a_crowd[0]];
                }
            }
        }
    }

    /// Gives `hold` each tile that may not rise as it is about to, with the share of its value that it may keep.
    pub fn hold_back(&self, rule: Rule, mut hold: impl FnMut(Area, f32)) {
        let share = |index: usize| {
            let tile = &self.tiles[index];
            let mean = self.means[index];
            let ceiling = tile.swings.ceiling(rule.second, self.step);
            ceiling.filter(|&ceiling| mean > ceiling && tile.counts(rule)).map(|ceiling| ceiling / mean)
        };
        let is_flashing = |(index, tile): (usize, &Tile)| {
            tile.counts(rule) && (share(index).is_some() || tile.swings.is_overspent(rule.second))
        };
        for index in self.tiling.crowded(self.tiles.iter().enumerate().map(is_flashing)) {
            share(index).inspect(|&share| hold(self.tiling.area(index), share));
        }
    }

    /// Whether too much of any third could be out of room after `frames` more, whatever they show.
    pub fn may_be_spent(&self, rule: Rule, frames: usize) -> bool {
        // A tile rises in every other frame at most.
        let may_count = |tile: &Tile| match frames {
            0 => tile.counts(rule),
            1 | 2 => !rule.only_at_once || rule.second.now - tile.rose_in_a_crowd[0] < COUNTED,
            _ => true,
        };
        let may_flash = |tile: &Tile| may_count(tile) && tile.swings.may_be_spent(rule.second, frames);
        !self.tiling.crowded(self.tiles.iter().map(may_flash)).is_empty()
    }

    /// Whether too much of any third has no room for two more swings.
    pub fn is_nearly_spent(&self, rule: Rule) -> bool {
        let is_flashing = |tile: &Tile| tile.counts(rule) && tile.swings.is_nearly_spent(rule.second);
        !self.tiling.crowded(self.tiles.iter().map(is_flashing)).is_empty()
    }
}
