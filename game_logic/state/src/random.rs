//! A seeded stream of random numbers that is the same on every platform.

use paperwick_api::time::Ticks;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Random(Pcg32);

/// Each user of a seed draws from a stream of its own, so that none can disturb another.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Fight,
    Bot,
    Vfx,
    Menus,
    River,
}

impl Default for Random {
    fn default() -> Self {
        Self::new(0, Stream::Fight)
    }
}

impl Random {
    pub fn new(seed: u64, stream: Stream) -> Self {
        // Seeds 1, 2, 3 would otherwise open with related numbers.
        Self(Pcg32::new(xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes()), stream as u64))
    }

    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// From 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// Either end included.
    pub fn ticks(&mut self, (low, high): (Ticks, Ticks)) -> Ticks {
        low + Ticks((self.unit() * ((high - low).0 as f32 + 1.0)) as u32)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// Close to normally distributed, with a standard deviation of 1.
    pub fn bell(&mut self) -> f32 {
        (0..12).map(|_| self.unit()).sum::<f32>() - 6.0
    }

    /// One of `choices`, each as likely as its weight.
    pub fn pick<T>(&mut self, choices: impl Iterator<Item = (T, f32)>) -> Option<T> {
        let (mut picked, mut total) = (None, 0.0);
        for (choice, weight) in choices.filter(|&(_, weight)| weight > 0.0) {
            total += weight;
            if self.unit() * total < weight {
                picked = Some(choice);
            }
        }
        picked
    }
}
