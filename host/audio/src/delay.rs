//! Delay lines: of any length for strings and bores, and of whole blocks for the room.

use crate::dsp::{BLOCK, Block};

/// A delay whose length can change smoothly.
pub struct Delay {
    /// A power of two long.
    samples: Box<[f32]>,
    head: usize,
}

impl Delay {
    /// `longest` is in frames.
    pub fn new(longest: f32) -> Self {
        Self { samples: vec![0.0; (longest as usize + 8).next_power_of_two()].into(), head: 0 }
    }

    pub fn clear(&mut self) {
        self.samples.fill(0.0);
    }

    pub fn push(&mut self, sample: f32) {
        self.samples[self.head] = sample;
        self.head = (self.head + 1) & (self.samples.len() - 1);
    }

    /// Closes a loop of `frames` for one block. `feed` is given each sample of the block and what comes
    /// out of the delay, and gives what goes in.
    pub fn circulate(&mut self, block: &mut Block, frames: f32, mut feed: impl FnMut(&mut f32, f32) -> f32) {
        let frames = frames.max(2.0);
        let (nearest, x) = (frames as usize - 1, frames - (frames as u32) as f32);
        // Cubic Lagrange interpolation, which never adds energy to a loop.
        let weights = [
            -x * (x - 1.0) * (x - 2.0) / 6.0,
            (x + 1.0) * (x - 1.0) * (x - 2.0) / 2.0,
            -(x + 1.0) * x * (x - 2.0) / 2.0,
            (x + 1.0) * x * (x - 1.0) / 6.0,
        ];
        let (samples, mut head) = (&mut *self.samples, self.head);
        let mask = samples.len() - 1;
        let [mut b, mut c, mut d] = [1, 2, 3].map(|more| samples[head.wrapping_sub(nearest + more) & mask]);
        for sample in block {
            let a = samples[head.wrapping_sub(nearest) & mask];
            let out = (weights[0] * a + weights[1] * b) + (weights[2] * c + weights[3] * d);
            samples[head & mask] = feed(sample, out);
            (head, b, c, d) = (head.wrapping_add(1), a, b, c);
        }
        self.head = head & mask;
    }
}

/// A fixed delay of a block or more, which is read and written a block at a time.
pub struct BlockDelay {
    samples: Box<[f32]>,
    head: usize,
}

impl BlockDelay {
    pub fn new(frames: f32) -> Self {
        Self { samples: vec![0.0; (frames as usize).max(BLOCK)].into(), head: 0 }
    }

    /// The oldest block, which the next `push` replaces.
    pub fn peek(&self) -> Block {
        let mut block = [0.0; BLOCK];
        let (before_wrap, after) = block.split_at_mut(self.before_wrap());
        before_wrap.copy_from_slice(&self.samples[self.head..][..before_wrap.len()]);
        after.copy_from_slice(&self.samples[..after.len()]);
        block
    }

    pub fn push(&mut self, block: &Block) {
        let (before_wrap, after) = block.split_at(self.before_wrap());
        self.samples[self.head..][..before_wrap.len()].copy_from_slice(before_wrap);
        self.samples[..after.len()].copy_from_slice(after);
        self.head = (self.head + BLOCK) % self.samples.len();
    }

    fn before_wrap(&self) -> usize {
        BLOCK.min(self.samples.len() - self.head)
    }
}
