//! The shapes, each painted before it is first needed and kept until it changes.

use std::sync::Arc;

use glam::{Vec2, uvec2};
use paperwick_api::id::{ContentId, ShapeId};
use paperwick_api::shape::Shape;

use crate::atlas::{Atlas, Region};
use crate::paint::{Packed, Painting, paint};
use crate::paint_pool::{self, Apprentice};
use crate::patches::{Patch, patches};

/// The full painting and its halvings.
const LEVELS: usize = 4;
/// Bilinear filtering skips texels, and sparkles, at much more than two to a pixel.
const MOST_TEXELS: f32 = 2.3;

/// A painting's place in the atlas.
#[derive(Clone, Debug)]
pub struct Stamp {
    pub region: Region,
    /// The first corner of `region`, and its size, in the shape's units.
    pub min: Vec2,
    pub size: Vec2,
    /// What is worth drawing of it, if that is much less than all.
    pub patches: Box<[Patch]>,
}

impl Stamp {
    fn new(Painting { image, origin, density }: &Painting, region: Region) -> Self {
        let mut patches = patches(image);
        if patches.len() == 1 && (patches[0].to - patches[0].from).element_product() > 0.8 {
            patches.clear();
        }
        let size = (uvec2(image.width, image.height).as_vec2() - 1.0) / *density;
        Self { region, min: *origin + 0.5 / density, size, patches: patches.into() }
    }
}

struct Entry {
    id: ShapeId,
    shape: Arc<Shape>,
    /// Kept, so that the atlas can be packed afresh without painting again.
    painting: Option<Packed>,
    /// The square of the largest scale that the first halving serves.
    halved_below: f32,
    stamps: [Option<Stamp>; LEVELS],
}

impl Entry {
    fn take(&mut self, painting: Packed) {
        self.halved_below = (painting.density() / MOST_TEXELS).powi(2);
        self.painting = Some(painting);
    }

    #[inline(always)]
    fn level(&self, scale_squared: f32) -> usize {
        // The bits of a positive number grow as its logarithm does, by `1 << 24` for each factor of four.
        let fourfolds = (self.halved_below.to_bits() as i32 - scale_squared.to_bits() as i32) >> 24;
        (fourfolds + 1).clamp(0, LEVELS as i32 - 1) as usize
    }
}

#[derive(Default)]
pub struct SpriteCache {
    /// In order of id.
    entries: Vec<Entry>,
    /// Each id with its entry's index, in the slot of the id's lowest bits or the next free one. An id is
    /// already a hash, and most slots are free, so thousands of look-ups a frame cost next to nothing.
    slots: Vec<Option<(ShapeId, u32)>>,
    /// Texels in a unit.
    density: f32,
    apprentice: Option<Apprentice>,
    /// How many times a shape has been painted.
    pub painted: usize,
}

impl SpriteCache {
    pub fn set_shapes(&mut self, mut shapes: Vec<(ShapeId, Shape)>) {
        shapes.sort_by_key(|(id, _)| *id);
        self.slots = vec![None; (shapes.len() * 8).next_power_of_two()];
        let mut old = std::mem::take(&mut self.entries).into_iter().peekable();
        for (index, (id, shape)) in (0..).zip(shapes) {
            while old.next_if(|entry| entry.id < id).is_some() {}
            let same = old.next_if(|entry| entry.id == id && *entry.shape == shape);
            self.entries.push(same.unwrap_or_else(|| Entry {
                id,
                shape: Arc::new(shape),
                painting: None,
                halved_below: 0.0,
                stamps: Default::default(),
            }));
            let slot = self.slot(id);
            self.slots[slot] = Some((id, index));
        }
        self.apprentice = None;
    }

    /// The slot that has `id`, or the free one where it would go.
    #[inline(always)]
    fn slot(&self, id: ShapeId) -> usize {
        let last = self.slots.len().wrapping_sub(1);
        let mut slot = id.bits() as usize & last;
        while matches!(self.slots.get(slot), Some(Some((other, _))) if *other != id) {
            slot = (slot + 1) & last;
        }
        slot
    }

    #[inline(always)]
    fn index(&self, id: ShapeId) -> Option<usize> {
        self.slots.get(self.slot(id))?.map(|(_, index)| index as usize)
    }

    /// Forgets every place in the atlas, and every painting too if `density` is new.
    pub fn unplace(&mut self, density: f32) {
        if density != self.density {
            self.entries.iter_mut().for_each(|entry| entry.painting = None);
            (self.density, self.apprentice) = (density, None);
        }
        self.entries.iter_mut().for_each(|entry| entry.stamps = Default::default());
    }

    /// Has the unpainted shapes painted on another thread, and takes in what is ready. With `wait`, that is all.
    pub fn paint_ahead(&mut self, wait: bool) {
        if self.density == 0.0 {
            return;
        }
        let apprentice = self.apprentice.get_or_insert_with(|| {
            let unpainted = self.entries.iter().enumerate().filter(|(_, entry)| entry.painting.is_none());
            Apprentice::new(
                unpainted.map(|(index, entry)| (index, entry.shape.clone())).collect(),
                self.density,
            )
        });
        while let Some((index, painting)) = apprentice.next(wait) {
            if self.entries[index].painting.is_none() {
                self.entries[index].take(painting);
                self.painted += 1;
            }
        }
    }

    /// Paints those of `ids` that are unpainted, on every core.
    pub fn paint_now(&mut self, ids: impl Iterator<Item = ShapeId>) {
        let mut wanted: Vec<usize> = ids.filter_map(|id| self.index(id)).collect();
        wanted.retain(|&index| self.entries[index].painting.is_none());
        wanted.sort_unstable();
        wanted.dedup();
        let shapes: Vec<&Shape> = wanted.iter().map(|&index| &*self.entries[index].shape).collect();
        for (order, painting) in paint_pool::paint_all(&shapes, self.density) {
            self.entries[wanted[order]].take(painting);
            self.painted += 1;
        }
    }

    /// The stamp that suits a shape drawn at a scale, in pixels to the unit.
    #[inline(always)]
    pub fn stamp(&mut self, id: ShapeId, scale_squared: f32, atlas: &mut Atlas) -> Option<&Stamp> {
        let index = self.index(id)?;
        let mut level = self.entries[index].level(scale_squared);
        if self.entries[index].stamps[level].is_none() {
            level = self.place(index, scale_squared, atlas)?;
        }
        self.entries[index].stamps[level].as_ref()
    }

    /// Gives the level that it placed.
    #[cold]
    fn place(&mut self, index: usize, scale_squared: f32, atlas: &mut Atlas) -> Option<usize> {
        let entry = &mut self.entries[index];
        if entry.painting.is_none() {
            entry.take(Packed::of(paint(&entry.shape, self.density)));
            self.painted += 1;
        }
        let level = entry.level(scale_squared);
        let painting = (0..level).fold(entry.painting.as_ref()?.unpack(), |larger, _| larger.halved());
        entry.stamps[level] = Some(Stamp::new(&painting, atlas.place(&painting.image)?));
        Some(level)
    }
}
