//! Draws a [`DrawList`] with OpenGL 3.3 or WebGL 2.
//!
//! Shapes and letters are painted once, on the CPU, into one atlas. A frame is then a single mesh of
//! textured triangles, drawn in a few calls. [`Mesher`] does all of that without OpenGL.

mod atlas;
mod flashes;
mod glyphs;
mod gpu;
mod image;
mod mesh;
mod noise;
mod paint;
mod paint_pool;
mod patches;
mod sharpness;
mod sprite_cache;

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
pub use gpu::DriverError;
use gpu::{Drawn, Gpu};
pub use image::Image;
pub use mesh::{Mesher, Screen};
pub use paint_pool::{Apprentice, Filled, Order, Studio};
use paperwick_api::Vec2;
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::id::ShapeId;
use paperwick_api::profile::Quality;
use paperwick_api::shape::Shape;
use sharpness::Sharpness;

/// What one frame cost.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    pub draw_calls: u32,
    pub triangles: usize,
    /// The share of the screen's resolution that a world of low quality is drawn at.
    pub sharpness: f32,
    /// Whether the flash limit waited for the driver to finish it.
    pub has_waited: bool,
}

/// How far the painting of shapes has come.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Paintwork {
    pub unfinished: usize,
    /// How many were first painted while a frame waited.
    pub late: usize,
}

pub struct Renderer {
    mesher: Mesher,
    gpu: Gpu,
    /// Each kind of error that drawing to the window has met, and how many of them have been taken.
    errors: Vec<DriverError>,
    errors_taken: usize,
    limited_frames: u64,
}

impl Renderer {
    /// `gl` must be current on this thread for as long as the renderer lives.
    ///
    /// The mesher may be one that was [prepared](prepare) meanwhile, or one that has outlived its context.
    pub fn new(gl: Arc<glow::Context>, mesher: impl FnOnce() -> Mesher) -> Result<Self> {
        let gpu = Gpu::new(gl)?;
        let mut mesher = mesher();
        mesher.start_over(gpu.largest_texture());
        let mut renderer = Self { mesher, gpu, errors: Vec::new(), errors_taken: 0, limited_frames: 0 };
        renderer.mesher.sharpness = Sharpness::new(renderer.is_software());
        Ok(renderer)
    }

    pub fn into_mesher(self) -> Mesher {
        self.mesher
    }

    /// Takes new content. Only the shapes that differ are painted again.
    pub fn set_shapes(&mut self, shapes: Vec<(ShapeId, Shape)>) {
        self.mesher.set_shapes(shapes);
    }

    /// A viewpoint with the margin of a picture of `pixels`, and the fonts' advances.
    pub fn viewpoint(&self, pixels: (u32, u32)) -> Viewpoint {
        self.mesher.viewpoint(Screen::new(pixels))
    }

    /// Says how many times a second the window's display is refreshed, if that is known.
    pub fn set_refresh_rate(&mut self, hertz: Option<NonZeroU32>) {
        self.mesher.sharpness.set_refresh_rate(hertz);
    }

    /// Draws to the window, whose drawable size is `pixels`. See [`Self::take_error`].
    pub fn draw(&mut self, list: &DrawList, pixels: (u32, u32)) -> Stats {
        let sharpness = self.mesher.sharpness.resolution().world;
        self.mesher.build_live(list, Screen::new(pixels));
        let Drawn { calls, has_waited, error, .. } = self.draw_to(Screen::new(pixels), None);
        let triangles = self.mesher.built().0.indices.len() / 3;
        self.errors.extend(error.filter(|error| !self.errors.contains(error)));
        Stats { draw_calls: calls, triangles, sharpness, has_waited }
    }

    /// Says how long the latest frame took to draw and to show, so that low quality can keep its rate.
    pub fn took(&mut self, time: Duration) {
        if self.mesher.built().0.quality == Quality::Low {
            self.mesher.sharpness.took(time);
        }
    }

    /// An error that the driver gave while drawing to the window. Each kind is given once, however often it recurs.
    pub fn take_error(&mut self) -> Option<DriverError> {
        self.errors.get(self.errors_taken).copied().inspect(|_| self.errors_taken += 1)
    }

    /// How many frames the flash limit has dimmed or paled.
    pub fn limited_frames(&self) -> u64 {
        self.limited_frames
    }

    /// Draws away from the window, and reads the picture back. Fails at any error of the driver's.
    pub fn picture(&mut self, list: &DrawList, pixels: (u32, u32)) -> Result<Image> {
        let screen = Screen::new(pixels);
        let plate = self.gpu.plate(screen.size())?;
        self.mesher.build(list, screen);
        let drawn = self.draw_to(screen, Some(plate));
        let image = self.gpu.read(Some(plate), screen.size());
        match drawn.error.or(self.gpu.error()) {
            Some(error) => {
                Err(error).with_context(|| format!("cannot draw the picture on {}", self.device()))
            }
            None => Ok(image),
        }
    }

    /// Reads back what was last drawn to the window. Call it before the buffers are swapped.
    pub fn read_window(&self, pixels: (u32, u32)) -> Image {
        self.gpu.read(None, Screen::new(pixels).size())
    }

    /// See [`Mesher::paint_in`].
    pub fn paint_in(&mut self, studio: Box<dyn Studio>) {
        self.mesher.paint_in(studio);
    }

    /// Keeps the studio at work, and takes in what it has done. Call it after each frame.
    ///
    /// In a fight, whatever has not even a sketch yet gets one now, so that no later frame waits for it.
    pub fn paint_ahead(&mut self, is_in_a_fight: bool) {
        self.mesher.sprite_cache.paint_ahead();
        if is_in_a_fight {
            self.mesher.sprite_cache.sketch_all();
        }
    }

    /// Blocks until every shape is painted.
    pub fn paint_all(&mut self) {
        self.mesher.sprite_cache.paint_all();
    }

    pub fn paintwork(&self) -> Paintwork {
        let cache = &self.mesher.sprite_cache;
        Paintwork { unfinished: cache.unfinished(), late: cache.painted_late }
    }

    /// Blocks until all that was drawn is on the screen's buffer, for timing.
    pub fn wait(&self) {
        self.gpu.wait();
    }

    /// The driver's name for the graphics device.
    pub fn device(&self) -> String {
        self.gpu.device.clone()
    }

    /// Whether OpenGL runs on the processor, for want of a graphics card or its driver.
    pub fn is_software(&self) -> bool {
        self.gpu.is_software
    }

    fn draw_to(&mut self, screen: Screen, target: Option<glow::Framebuffer>) -> Drawn {
        let (mesh, atlas) = self.mesher.built();
        let drawn = self.gpu.draw(mesh, atlas, screen, target);
        self.limited_frames += u64::from(drawn.is_limited);
        drawn
    }
}

/// Does all that a first frame needs and that needs no OpenGL, for a thread to do while a window opens.
pub fn prepare() -> Mesher {
    noise::prepare();
    Mesher::new(u32::MAX)
}

/// The top left and bottom right corners of all that a shape covers.
pub fn bounds(shape: &Shape) -> (Vec2, Vec2) {
    paint::bounds(shape)
}
