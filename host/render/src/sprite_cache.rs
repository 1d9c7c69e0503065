//! The shapes, each painted before it is first needed and kept until it changes.
//!
//! A window does not wait for them. It draws a coarse sketch, or a painting for its earlier size, until the studio is done.

use std::sync::Arc;

use glam::{Vec2, uvec2};
use paperwick_api::id::{ContentId, ShapeId};
use paperwick_api::shape::Shape;

use crate::atlas::{Atlas, Region};
use crate::paint::{Packed, Painting, paint};
use crate::paint_pool::{self, Filled, Label, Order, Studio};
use crate::patches::{Patch, patches};

/// The full painting and its halvings.
const LEVELS: usize = 4;
/// Bilinear filtering skips texels, and sparkles, at much more than two to a pixel.
const MOST_TEXELS: f32 = 2.3;
/// A sketch's share of the density.
const SKETCH: f32 = 0.25;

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
    /// The density that was asked of it, or 0.
    asked: f32,
    /// Some frame has had it, so it is painted before those that none has.
    is_wanted: bool,
    /// The square of the largest scale that the first halving serves.
    halved_below: f32,
    stamps: [Option<Stamp>; LEVELS],
}

impl Entry {
    fn take(&mut self, painting: Packed, asked: f32) {
        (self.asked, self.stamps) = (asked, Default::default());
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
    studio: Option<Box<dyn Studio>>,
    round: u32,
    /// The studio has been given all that there is to do.
    has_ordered: bool,
    /// No entry is without a painting.
    is_sketched: bool,
    /// How many times a shape has been painted, and how many of those were its first while a frame waited.
    pub painted: usize,
    pub painted_late: usize,
}

impl SpriteCache {
    pub fn set_shapes(&mut self, mut shapes: Vec<(ShapeId, Shape)>) {
        shapes.sort_by_key(|(id, _)| *id);
        self.slots = vec![None; (shapes.len() * 8).next_power_of_two()];
        let is_an_edit = !self.entries.is_empty() && self.density > 0.0;
        let mut edited = Vec::new();
        let mut old = std::mem::take(&mut self.entries).into_iter().peekable();
        for (index, (id, shape)) in (0..).zip(shapes) {
            while old.next_if(|entry| entry.id < id).is_some() {}
            let same = old.next_if(|entry| entry.id == id && *entry.shape == shape);
            edited.extend(same.is_none().then_some(id));
            self.entries.push(same.unwrap_or_else(|| Entry {
                id,
                shape: Arc::new(shape),
                painting: None,
                asked: 0.0,
                is_wanted: false,
                halved_below: 0.0,
                stamps: Default::default(),
            }));
            let slot = self.slot(id);
            self.slots[slot] = Some((id, index));
        }
        self.reorder();
        // Whoever has just edited a shape wants to see it sharp.
        if is_an_edit {
            self.paint_now(edited.into_iter());
        }
    }

    pub fn paint_in(&mut self, studio: Box<dyn Studio>) {
        self.studio = Some(studio);
        self.reorder();
    }

    fn reorder(&mut self) {
        (self.round, self.has_ordered, self.is_sketched) = (self.round + 1, false, false);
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

    /// Forgets every place in the atlas. If `density` is new, every painting becomes a stand-in.
    pub fn unplace(&mut self, density: f32) {
        if std::mem::replace(&mut self.density, density) != density {
            self.reorder();
        }
        self.entries.iter_mut().for_each(|entry| entry.stamps = Default::default());
    }

    /// For when the paintings are too large to stand in.
    pub fn discard(&mut self) {
        self.entries.iter_mut().for_each(|entry| (entry.painting, entry.asked) = (None, 0.0));
        self.reorder();
    }

    fn order(&self, entry: usize, density: f32) -> Order {
        Order { label: Label { round: self.round, entry, density }, shape: self.entries[entry].shape.clone() }
    }

    fn take(&mut self, Filled { label: Label { round, entry, density }, painting }: Filled) {
        let Some(entry) = self.entries.get_mut(entry).filter(|_| round == self.round) else { return };
        if entry.painting.is_none() || density == self.density && entry.asked != density {
            entry.take(painting, density);
            self.painted += 1;
        }
    }

    /// Takes in what the studio has done. It paints what is in sight, then sketches the rest, and then paints that.
    pub fn paint_ahead(&mut self) {
        let Some(mut studio) = self.studio.take_if(|_| self.density > 0.0) else { return };
        if !std::mem::replace(&mut self.has_ordered, true) {
            let pass = |density: f32, is_due: fn(&Entry) -> bool| {
                let due = self.entries.iter().enumerate().filter(move |(_, entry)| is_due(entry));
                due.filter(|(_, entry)| entry.asked != self.density).map(move |(entry, _)| (entry, density))
            };
            let all = pass(self.density, |entry| entry.is_wanted)
                .chain(pass(self.density * SKETCH, |entry| entry.painting.is_none()))
                .chain(pass(self.density, |entry| !entry.is_wanted));
            studio.order(all.map(|(entry, density)| self.order(entry, density)).collect());
        }
        while let Some(filled) = studio.collect() {
            self.take(filled);
        }
        self.studio = Some(studio);
    }

    /// How many shapes are not yet painted as finely as they will be.
    pub fn unfinished(&self) -> usize {
        self.entries.iter().filter(|entry| entry.asked != self.density).count()
    }

    /// Paints those of `ids` that are not as fine as they should be.
    pub fn paint_now(&mut self, ids: impl Iterator<Item = ShapeId>) {
        let is_due = |&index: &usize| self.entries[index].asked != self.density;
        self.fill(ids.filter_map(|id| self.index(id)).filter(is_due).collect(), self.density);
    }

    pub fn paint_all(&mut self) {
        self.paint_now(Vec::from_iter(self.entries.iter().map(|entry| entry.id)).into_iter());
    }

    /// Sketches those of `ids` that have no painting at all.
    pub fn sketch_now(&mut self, ids: impl Iterator<Item = ShapeId>) {
        if !self.is_sketched {
            let wanted = Vec::from_iter(ids.filter_map(|id| self.index(id)));
            wanted.iter().for_each(|&index| self.entries[index].is_wanted = true);
            self.painted_late += self.sketch(wanted);
        }
    }

    /// After this, no frame can find a shape that has no painting.
    pub fn sketch_all(&mut self) {
        if !self.is_sketched && self.density > 0.0 {
            self.sketch((0..self.entries.len()).collect());
            self.is_sketched = true;
        }
    }

    fn sketch(&mut self, mut indices: Vec<usize>) -> usize {
        indices.retain(|&index| self.entries[index].painting.is_none());
        // With no studio to finish it, a sketch would stay.
        self.fill(indices, self.density * if self.studio.is_some() { SKETCH } else { 1.0 })
    }

    /// Gives how many it painted.
    fn fill(&mut self, mut indices: Vec<usize>, density: f32) -> usize {
        if indices.is_empty() || density == 0.0 {
            return 0;
        }
        indices.sort_unstable();
        indices.dedup();
        let orders = Vec::from_iter(indices.iter().map(|&index| self.order(index, density)));
        paint_pool::fill_all(&orders).into_iter().for_each(|filled| self.take(filled));
        orders.len()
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
            entry.take(Packed::of(paint(&entry.shape, self.density)), self.density);
            self.painted += 1;
            self.painted_late += 1;
        }
        let level = entry.level(scale_squared);
        let painting = (0..level).fold(entry.painting.as_ref()?.unpack(), |larger, _| larger.halved());
        entry.stamps[level] = Some(Stamp::new(&painting, atlas.place(&painting.image)?));
        Some(level)
    }
}
