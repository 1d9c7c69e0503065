//! The shapes, each painted when it is first needed and kept until it changes.

use crate::atlas::{Atlas, Region};
use crate::paint::{Painting, paint};
use glam::{UVec2, Vec2, uvec2};
use paperwick_api::id::ShapeId;
use paperwick_api::shape::Shape;

/// The full painting and its halvings.
const LEVELS: usize = 4;
/// The side, in units, of the tiles by which a painting's empty parts are left undrawn.
const TILE: f32 = 20.0;

/// A painting's place in the atlas.
#[derive(Clone, Debug)]
pub struct Stamp {
    pub region: Region,
    /// The corners of `region` in the shape's units.
    pub min: Vec2,
    pub max: Vec2,
    /// How many tiles it has across and down.
    pub tiles: UVec2,
    /// The first tile and the count of each level run of tiles with something in them.
    pub runs: Vec<(UVec2, u32)>,
    /// Whether so many tiles are empty that drawing by runs pays.
    pub is_sparse: bool,
}

impl Stamp {
    fn new(painting: &Painting, region: Region) -> Self {
        let Painting { image, origin, density } = painting;
        let texels = uvec2(image.width, image.height).as_vec2();
        let tiles = (texels / (TILE * density).max(12.0)).ceil().as_uvec2();
        let step = (texels - 1.0) / tiles.as_vec2();
        let is_used = |tile: UVec2| {
            let (first, last) =
                ((tile.as_vec2() * step).as_uvec2(), ((tile + 1).as_vec2() * step).ceil().as_uvec2());
            (first.y..=last.y).any(|y| (first.x..=last.x).any(|x| image.at(x, y)[3] > 0))
        };
        let mut runs: Vec<(UVec2, u32)> = Vec::new();
        for tile in
            (0..tiles.y).flat_map(|y| (0..tiles.x).map(move |x| uvec2(x, y))).filter(|&tile| is_used(tile))
        {
            match runs.last_mut() {
                Some((first, count)) if *first + uvec2(*count, 0) == tile => *count += 1,
                _ => runs.push((tile, 1)),
            }
        }
        let empty = tiles.element_product() - runs.iter().map(|run| run.1).sum::<u32>();
        let (min, max) = (*origin + 0.5 / density, *origin + (texels - 0.5) / *density);
        Self { region, min, max, tiles, is_sparse: empty as usize > runs.len() + 2, runs }
    }
}

struct Entry {
    id: ShapeId,
    shape: Shape,
    /// By level. Kept, so that the atlas can be packed afresh without painting again.
    paintings: Vec<Painting>,
    stamps: [Option<Stamp>; LEVELS],
}

#[derive(Default)]
pub struct Stock {
    /// In order of id.
    entries: Vec<Entry>,
    /// The entries' ids, close together so that the search for one stays in the cache.
    ids: Vec<ShapeId>,
    /// Texels in a unit.
    density: f32,
    /// How many times a shape has been painted.
    pub painted: usize,
}

impl Stock {
    pub fn set_shapes(&mut self, mut shapes: Vec<(ShapeId, Shape)>) {
        shapes.sort_by_key(|(id, _)| *id);
        self.ids = shapes.iter().map(|(id, _)| *id).collect();
        let mut old = std::mem::take(&mut self.entries).into_iter().peekable();
        for (id, shape) in shapes {
            while old.next_if(|entry| entry.id < id).is_some() {}
            let same = old.next_if(|entry| entry.id == id && entry.shape == shape);
            self.entries.push(same.unwrap_or(Entry {
                id,
                shape,
                paintings: Vec::new(),
                stamps: Default::default(),
            }));
        }
    }

    /// Forgets every place in the atlas, and every painting too if `density` is new.
    pub fn unplace(&mut self, density: f32) {
        for entry in &mut self.entries {
            entry.stamps = Default::default();
            if density != self.density {
                entry.paintings.clear();
            }
        }
        self.density = density;
    }

    /// Paints one shape that has not been painted, if there is one.
    pub fn paint_one_ahead(&mut self) -> bool {
        let unpainted = self.entries.iter_mut().find(|entry| entry.paintings.is_empty());
        let Some(entry) = unpainted.filter(|_| self.density > 0.0) else { return false };
        entry.paintings.push(paint(&entry.shape, self.density));
        self.painted += 1;
        true
    }

    /// The stamp that suits a shape drawn at `scale` pixels to the unit.
    pub fn stamp(&mut self, id: ShapeId, scale: f32, atlas: &mut Atlas) -> Option<&Stamp> {
        let index = self.ids.binary_search(&id).ok()?;
        let Entry { shape, paintings, stamps, .. } = &mut self.entries[index];
        if paintings.is_empty() {
            paintings.push(paint(shape, self.density));
            self.painted += 1;
        }
        // Bilinear filtering skips texels, and sparkles, at more than two to a pixel.
        let level = ((paintings[0].density / scale) as u32 | 1).ilog2().min(LEVELS as u32 - 1) as usize;
        if stamps[level].is_none() {
            while paintings.len() <= level {
                paintings.push(paintings[paintings.len() - 1].halved());
            }
            stamps[level] = Some(Stamp::new(&paintings[level], atlas.place(&paintings[level].image)?));
        }
        stamps[level].as_ref()
    }
}
