//! The mesh of one frame, and how it is divided into draw calls.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use paperwick_api::color::Rgba;
use paperwick_api::draw::{Finish, FlashLimit, Reflection};
use paperwick_api::profile::Quality;

use super::batches::{Runs, Shader};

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
    pub quality: Quality,
    runs: Runs,
    /// The steps that are not stamps, each with how many runs come before it.
    breaks: Vec<(usize, Step)>,
    /// The first index that is in no run or fold yet.
    claimed: usize,
}

impl Mesh {
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
        self.runs.clear();
        self.breaks.clear();
        self.claimed = 0;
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

    /// Notes that the triangles since the last call need `shader`, and cover `area`, in view units.
    #[inline(always)]
    pub fn covered(&mut self, shader: Shader, area: f32) {
        let end = self.indices.len();
        if end > self.claimed {
            self.runs.add(shader, self.claimed..end, area);
            self.claimed = end;
        }
    }

    pub fn step(&mut self, step: Step) {
        self.breaks.push((self.runs.part(), step));
    }

    /// Makes the triangles since the last that were [covered](Self::covered) a fold.
    pub fn end_fold(&mut self) {
        let first = std::mem::replace(&mut self.claimed, self.indices.len());
        self.step(Step::Fold { indices: first..self.claimed });
    }

    /// Divides the whole of it into steps.
    pub fn close(&mut self) {
        self.steps.clear();
        let mut breaks = self.breaks.drain(..).peekable();
        for (place, (indices, shader)) in self.runs.shaded().enumerate() {
            while let Some((_, step)) = breaks.next_if(|&(before, _)| before == place) {
                self.steps.push(step);
            }
            match self.steps.last_mut() {
                Some(Step::Stamp { indices: open, shader: same }) if *same == shader => {
                    open.end = indices.end
                }
                _ => self.steps.push(Step::Stamp { indices, shader }),
            }
        }
        self.steps.extend(breaks.map(|(_, step)| step));
    }
}
