//! Counts the swings of one value, from each trough to the next peak and back, however slow they are.

use paperwick_api::draw::FLASHES_PER_SECOND;

/// A swing counts for a little more than a second, as a display may show one frame later than another.
pub const COUNTED: f64 = 1.05;
/// A swing of this many steps is one by any count.
const BEYOND_DOUBT: f32 = 1.5;
/// A rise that is held back stops at this share of a step, which leaves room for rounding.
const HELD: f32 = 0.92;

/// The second that ends `now`.
#[derive(Clone, Copy)]
pub struct Second {
    pub now: f64,
    /// Twice the flashes that it may hold.
    pub most_swings: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Unknown,
    Up,
    Down,
}

#[derive(Clone, Copy)]
pub struct Swings {
    way: Way,
    /// The ends of the latest swing.
    trough: f32,
    peak: f32,
    /// When the latest swings were made, the newest first.
    times: [f64; 2 * FLASHES_PER_SECOND as usize + 1],
}

impl Swings {
    pub const NONE: Self = Self {
        way: Way::Unknown,
        trough: f32::INFINITY,
        peak: f32::NEG_INFINITY,
        times: [f64::NEG_INFINITY; _],
    };

    /// `step` is the least change that is a swing. Gives whether this value completes a rise of one.
    #[inline]
    pub fn see(&mut self, now: f64, value: f32, step: f32) -> bool {
        let rises = self.way != Way::Up && value - self.trough >= step;
        if rises {
            self.peak = value;
            self.turn(Way::Up, now);
        } else if self.way != Way::Down && self.peak - value >= step {
            self.trough = value;
            self.turn(Way::Down, now);
        } else if value < self.trough && self.way != Way::Up {
            self.lengthen(now, step);
            self.trough = value;
        }
        if value > self.peak && self.way != Way::Down {
            self.lengthen(now, step);
            self.peak = value;
        }
        rises
    }

    fn turn(&mut self, way: Way, now: f64) {
        self.way = way;
        self.times.rotate_right(1);
        self.times[0] = now;
    }

    /// A count with a larger step would find a slow swing later, so it is dated as late as any might.
    fn lengthen(&mut self, now: f64, step: f32) {
        if self.way != Way::Unknown && self.peak - self.trough < step * BEYOND_DOUBT {
            self.times[0] = now;
        }
    }

    /// Whether the second has at least `count` swings, which is at least 1.
    fn has(&self, count: usize, second: Second) -> bool {
        second.now - self.times[count - 1] < COUNTED
    }

    /// Whether there is no room for both a rise and a fall.
    pub fn is_nearly_spent(&self, second: Second) -> bool {
        self.has(second.most_swings - 1, second)
    }

    /// Whether it could be [nearly spent](Self::is_nearly_spent) after `frames` more, each of which adds one swing at most.
    pub fn may_be_spent(&self, second: Second, frames: usize) -> bool {
        second.most_swings <= frames + 1 || self.has(second.most_swings - 1 - frames, second)
    }

    /// Whether there are too many already, or will be at the next fall, which nothing can stop.
    pub fn is_overspent(&self, second: Second) -> bool {
        self.has(second.most_swings + usize::from(self.way != Way::Up), second)
    }

    /// How high the value may go, if another rise would be one too many.
    pub fn ceiling(&self, second: Second, step: f32) -> Option<f32> {
        (self.way == Way::Down && self.is_nearly_spent(second)).then_some(self.trough + step * HELD)
    }
}
