//! Opens OpenGL on an SDL window, for play and for pictures taken with no display.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::{Context, Error, Result};
use paperwick_render::{Mesher, Renderer};
use sdl2::VideoSubsystem;
use sdl2::video::{GLContext, GLProfile, Window};

/// A window and what draws on it.
pub struct Surface {
    // Dropped in this order: the renderer frees its objects while its context is still there.
    pub renderer: Renderer,
    pub gl: Arc<glow::Context>,
    _context: GLContext,
    pub window: Window,
}

/// Call it before a window is built, and build that with `opengl()`.
pub fn set_attributes(video: &VideoSubsystem) {
    let attributes = video.gl_attr();
    attributes.set_context_profile(GLProfile::Core);
    attributes.set_context_version(3, 3);
    attributes.set_context_flags().forward_compatible().set();
    attributes.set_red_size(8);
    attributes.set_green_size(8);
    attributes.set_blue_size(8);
    attributes.set_depth_size(0);
}

impl Surface {
    pub fn new(window: Window, mesher: impl FnOnce() -> Mesher) -> Result<Self> {
        let context = window.gl_create_context().map_err(Error::msg);
        let context =
            context.context("Paperwick needs OpenGL 3.3, which the graphics driver did not give")?;
        let address = |name: &str| window.subsystem().gl_get_proc_address(name).cast();
        #[expect(unsafe_code, reason = "loads OpenGL's functions")]
        // SAFETY: SDL has just made the context current, and gives that context's functions.
        let gl = Arc::new(unsafe { glow::Context::from_loader_function(address) });
        let mut surface =
            Self { renderer: Renderer::new(gl.clone(), mesher)?, gl, _context: context, window };
        surface.follow_display();
        Ok(surface)
    }

    /// Tells the renderer how fast the window's display is. Call it again when that may have changed.
    pub fn follow_display(&mut self) {
        let video = self.window.subsystem();
        let mode = self.window.display_index().and_then(|display| video.current_display_mode(display));
        let hertz = mode.ok().and_then(|mode| u32::try_from(mode.refresh_rate).ok());
        self.renderer.set_refresh_rate(hertz.and_then(NonZeroU32::new));
    }

    pub fn hidden(size: (u32, u32)) -> Result<Self> {
        hidden_window(size, |window| Self::new(window, paperwick_render::prepare))
    }
}

/// Fits out a window that is never shown, and that needs no display where SDL can do without one.
pub fn hidden_window<T>(size: (u32, u32), fit_out: impl Fn(Window) -> Result<T>) -> Result<T> {
    let open = |driver: &str| {
        // SDL_VIDEODRIVER in the environment overrides this. An empty name is SDL's own choice.
        sdl2::hint::set("SDL_VIDEODRIVER", driver);
        // So that Ctrl-C ends the command, and is not kept as an event that nobody reads.
        sdl2::hint::set("SDL_NO_SIGNAL_HANDLERS", "1");
        let video = sdl2::init().and_then(|sdl| sdl.video()).map_err(Error::msg)?;
        set_attributes(&video);
        fit_out(video.window("Paperwick", size.0, size.1).opengl().hidden().build()?)
    };
    open("offscreen").or_else(|first| open("").map_err(|_| first)).context("cannot start OpenGL")
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use glow::HasContext;
    use paperwick_api::draw::DrawList;

    use super::*;

    #[test]
    fn a_drivers_error_fails_a_picture_and_is_told_once_for_a_window() {
        const PIXELS: (u32, u32) = (16, 16);
        let Surface { renderer, gl, .. } = &mut Surface::hidden(PIXELS).unwrap();
        #[expect(unsafe_code, reason = "calls OpenGL")]
        // SAFETY: the context is current, and a call that is refused does nothing else.
        let blunder = || unsafe { gl.enable(glow::TRIANGLES) };
        let list = DrawList::default();

        blunder();
        let error = format!("{:#}", renderer.picture(&list, PIXELS).err().unwrap());
        assert!(error.contains("GL_INVALID_ENUM") && error.contains(&renderer.device()), "{error}");
        assert!(renderer.picture(&list, PIXELS).is_ok());

        renderer.draw(&list, PIXELS);
        assert_eq!(renderer.take_error(), None);
        for is_told in [true, false] {
            blunder();
            renderer.draw(&list, PIXELS);
            assert_eq!(renderer.take_error().is_some(), is_told);
        }
    }
}
