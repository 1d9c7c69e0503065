//! Where the time of the latest frames went.

use std::collections::VecDeque;
use std::time::Instant;

pub const FRAMES: usize = 240;

#[derive(Clone, Copy)]
pub enum Part {
    Step,
    /// Building the draw list and handing it to OpenGL.
    Draw,
    Workbench,
}

/// In milliseconds.
#[derive(Clone, Copy, Default)]
pub struct Frame {
    /// By [`Part`].
    pub parts: [f32; 3],
    /// With the wait for the display.
    pub whole: f32,
}

pub struct Meter {
    /// The oldest first.
    pub frames: VecDeque<Frame>,
    frame: Frame,
    frame_began: Instant,
    last_added: Instant,
}

impl Default for Meter {
    fn default() -> Self {
        let now = Instant::now();
        Self { frames: VecDeque::new(), frame: Frame::default(), frame_began: now, last_added: now }
    }
}

impl Meter {
    pub fn add(&mut self, part: Part, began: Instant) {
        self.last_added = Instant::now();
        self.frame.parts[part as usize] += (self.last_added - began).as_secs_f32() * 1000.0;
    }

    /// Gives the present instant.
    pub fn add_since_last(&mut self, part: Part) -> Instant {
        self.add(part, self.last_added);
        self.last_added
    }

    pub fn end_frame(&mut self) {
        let began = std::mem::replace(&mut self.frame_began, self.last_added);
        let whole = (self.last_added - began).as_secs_f32() * 1000.0;
        self.frames.push_back(Frame { whole, ..std::mem::take(&mut self.frame) });
        self.frames.drain(..self.frames.len().saturating_sub(FRAMES));
    }
}
