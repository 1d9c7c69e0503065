//! What the graphics driver says went wrong.

use std::fmt::{self, Display};

use glow::{Context, HasContext};

/// A driver keeps one error of each kind. One whose context is lost may never run out of them.
const MOST_KEPT: usize = 8;

/// An OpenGL error code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DriverError(u32);

impl DriverError {
    /// The first error since this was last called. It may wait for the driver, so call it once a frame.
    pub(super) fn take(gl: &Context) -> Option<Self> {
        // SAFETY: the context is current.
        let codes = (0..MOST_KEPT).map(|_| unsafe { gl.get_error() });
        codes.take_while(|&code| code != glow::NO_ERROR).reduce(|first, _| first).map(Self)
    }
}

impl Display for DriverError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let cause = match self.0 {
            glow::OUT_OF_MEMORY => "ran out of memory (GL_OUT_OF_MEMORY); a smaller picture needs less",
            glow::CONTEXT_LOST => "was reset (GL_CONTEXT_LOST); start the game again",
            glow::INVALID_ENUM => "refused a call (GL_INVALID_ENUM)",
            glow::INVALID_VALUE => "refused a call (GL_INVALID_VALUE)",
            glow::INVALID_OPERATION => "refused a call (GL_INVALID_OPERATION)",
            glow::INVALID_FRAMEBUFFER_OPERATION => "refused to draw (GL_INVALID_FRAMEBUFFER_OPERATION)",
            code => return write!(formatter, "the graphics driver gave the OpenGL error {code:#06x}"),
        };
        write!(formatter, "the graphics driver {cause}")
    }
}

impl std::error::Error for DriverError {}
