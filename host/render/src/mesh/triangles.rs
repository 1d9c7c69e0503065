//! The mesh of one frame, and how it is divided into draw calls.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use paperwick_api::color::Rgba;
use paperwick_api::draw::{Finish, FlashLimit, Reflection};

/// A cheaper shader repays a draw call once it has this many view units to cover.
const WORTH_A_CALL: f32 = 50_000.0;
/// Beyond this many steps, no batch ends for speed alone.
const MOST_STEPS: usize = 10;

/// As many numbers as the processor works on at once.
pub type Four = [f32; 4];

/// `from + step x share`.
#[inline(always)]
pub fn moved(from: Four, step: Four, share: f32) -> Four {
    [
        from[0] + step[0] * share,
        from[1] + step[1] * share,
        from[2] + step[2] * share,
        from[3] + step[3] * share,
    ]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// Its x and y, in pixels from the top left, then its place in the texture.
    pub place: Four,
    /// Premultiplied. With less alpha than colour it adds light, which lets both kinds of blending batch.
    pub color: Four,
    pub wash: [u8; 4],
    pub ember: [u8; 4],
    /// The place on the sheet of paper that tears are taken from, in eighths of a unit.
    pub grain: [i16; 2],
    pub harm: Harm,
}

/// One attribute of four bytes, as some drivers cannot read one that starts between multiples of four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Harm {
    /// The distance to the kept side of a cut, in sixteenths of a unit.
    pub kept: i16,
    /// How torn it is in the low byte, and how eaten in the high one.
    pub damage: i16,
}

impl Vertex {
    #[inline(always)]
    pub fn new(place: Four, color: Four) -> Self {
        Self { place, color, harm: Harm { kept: i16::MAX, damage: 0 }, ..Self::zeroed() }
    }

    pub fn plain(at: Vec2, uv: Vec2, color: Four) -> Self {
        Self::new([at.x, at.y, uv.x, uv.y], color)
    }

    #[inline(always)]
    pub fn at(&self) -> Vec2 {
        Vec2::new(self.place[0], self.place[1])
    }
}

/// A vertex's colour.
#[inline(always)]
pub fn blended(color: Rgba, glow: f32) -> Four {
    let alpha = color.a.clamp(0.0, 1.0);
    [color.r * alpha, color.g * alpha, color.b * alpha, alpha * (1.0 - glow.clamp(0.0, 1.0))]
}

/// From the cheapest to the dearest. Each can draw all that those before it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shader {
    /// Colour alone.
    Flat,
    /// Textured from the atlas.
    Plain,
    /// Washed, torn, eaten or cut.
    Marked,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Stamp {
        indices: Range<usize>,
        shader: Shader,
    },
    /// The picture so far was the distance, drawn at this share of full size.
    Enlarge(f32),
    /// The picture so far was the world, drawn at this share of full size.
    Present(f32),
    Reflect(Reflection),
    /// Triangles textured from the picture so far, which they replace.
    Fold {
        indices: Range<usize>,
    },
    /// Blooms and grades the picture so far.
    Develop(Finish),
    /// Holds the finished picture to the flash limit.
    Meter(FlashLimit),
}

#[derive(Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub steps: Vec<Step>,
    /// Whether it has a world of low quality.
    pub is_low: bool,
    /// The first index that no step draws yet.
    batch_start: usize,
    /// If the open batch has marked sprites: where the last one ends, and the area drawn since.
    since_marked: Option<(usize, f32)>,
}

impl Mesh {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
        self.steps.clear();
        (self.batch_start, self.since_marked) = (0, None);
    }

    /// Corners go round the edge.
    #[inline(always)]
    pub fn quad(&mut self, corners: [Vertex; 4]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(&corners);
        self.indices.extend_from_slice(&[first, first + 1, first + 2, first, first + 2, first + 3]);
    }

    /// Joins the vertices from `first` on, which lie in rows of `columns`, with triangles.
    #[inline(always)]
    pub fn weave(&mut self, first: usize, columns: usize) {
        let (mut corner, columns) = (first as u32, columns as u32);
        let rows = (self.vertices.len() as u32 - corner) / columns;
        for _ in 1..rows {
            for _ in 1..columns {
                let below = corner + columns;
                self.indices.extend_from_slice(&[corner, corner + 1, below + 1, corner, below + 1, below]);
                corner += 1;
            }
            corner += 1;
        }
    }

    #[inline]
    pub fn begin_marked(&mut self) {
        if self.since_marked.is_none() {
            self.end_batch();
        }
    }

    #[inline]
    pub fn end_marked(&mut self) {
        self.since_marked = Some((self.indices.len(), 0.0));
    }

    /// Notes that something plain has covered `area`, in view units.
    #[inline(always)]
    pub fn covered(&mut self, area: f32) {
        if let Some((_, since)) = &mut self.since_marked {
            *since += area;
            if *since > WORTH_A_CALL && self.steps.len() < MOST_STEPS {
                self.end_marked_batch();
            }
        }
    }

    fn end_marked_batch(&mut self) {
        if let Some((end, _)) = self.since_marked.take() {
            self.batch(end, Shader::Marked);
        }
    }

    pub fn end_batch(&mut self) {
        self.end_marked_batch();
        self.batch(self.indices.len(), Shader::Plain);
    }

    fn batch(&mut self, end: usize, with: Shader) {
        if end > self.batch_start {
            match self.steps.last_mut() {
                Some(Step::Stamp { indices, shader }) if *shader == with => indices.end = end,
                _ => self.steps.push(Step::Stamp { indices: self.batch_start..end, shader: with }),
            }
            self.batch_start = end;
        }
    }

    /// Lets `add` put untextured triangles that cover `area` in a flat batch, if that is worth it.
    pub fn flat(&mut self, area: f32, add: impl FnOnce(&mut Self)) {
        let follows_flat = self.batch_start == self.indices.len()
            && matches!(self.steps.last(), Some(Step::Stamp { shader: Shader::Flat, .. }));
        if follows_flat || (area > 2.0 * WORTH_A_CALL && self.steps.len() < MOST_STEPS) {
            self.end_batch();
            add(self);
            self.batch(self.indices.len(), Shader::Flat);
        } else {
            add(self);
            self.covered(area);
        }
    }

    pub fn step(&mut self, step: Step) {
        self.end_batch();
        self.steps.push(step);
    }

    /// Makes the triangles since the last batch ended a fold.
    pub fn end_fold(&mut self) {
        self.steps.push(Step::Fold { indices: self.batch_start..self.indices.len() });
        self.batch_start = self.indices.len();
    }
}
