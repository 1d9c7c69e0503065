//! Draws a [`DrawList`] with OpenGL 3.3.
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

use anyhow::{Context, Result};
pub use gpu::DriverError;
use gpu::{Drawn, Gpu};
pub use image::Image;
pub use mesh::{Cost, Mesher, Screen};
use paperwick_api::Vec2;
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::id::ShapeId;
use paperwick_api::shape::Shape;
use sharpness::Sharpness;

/// What one frame cost.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    pub draw_calls: u32,
    pub triangles: usize,
    /// The share of the screen's resolution that a world of low quality is drawn at.
    pub sharpness: f32,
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
    pub fn new(gl: Arc<glow::Context>) -> Result<Self> {
        let gpu = Gpu::new(gl)?;
        let mesher = Mesher::new(gpu.largest_texture());
        let mut renderer = Self { mesher, gpu, errors: Vec::new(), errors_taken: 0, limited_frames: 0 };
        renderer.mesher.sharpness = Sharpness::new(renderer.is_software());
        Ok(renderer)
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
        let drawn = self.draw_to(list, Screen::new(pixels), None);
        let (mesh, _) = self.mesher.built();
        let (triangles, is_low) = (mesh.indices.len() / 3, mesh.is_low);
        if let Some(time) = drawn.took.filter(|_| is_low) {
            self.mesher.sharpness.took(time);
        }
        self.errors.extend(drawn.error.filter(|error| !self.errors.contains(error)));
        Stats { draw_calls: drawn.calls, triangles, sharpness }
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
        let drawn = self.draw_to(list, screen, Some(plate));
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

    /// Has the shapes that no frame has needed yet painted in the background, so that none will stall a fight.
    /// Call it after each frame.
    pub fn paint_ahead(&mut self) {
        self.mesher.paint_ahead(false);
    }

    /// Blocks until every shape is painted.
    pub fn paint_all(&mut self) {
        self.mesher.paint_ahead(true);
    }

    /// Blocks until all that was drawn is on the screen's buffer, for timing.
    pub fn wait(&self) {
        self.gpu.wait();
    }

    /// The driver's name for the graphics device.
    pub fn device(&self) -> String {
        self.gpu.device()
    }

    /// Whether OpenGL runs on the processor, for want of a graphics card or its driver.
    pub fn is_software(&self) -> bool {
        let device = self.device().to_lowercase();
        ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"]
            .iter()
            .any(|name| device.contains(name))
    }

    fn draw_to(&mut self, list: &DrawList, screen: Screen, target: Option<glow::Framebuffer>) -> Drawn {
        self.mesher.build(list, screen);
        let (mesh, atlas) = self.mesher.built();
        let drawn = self.gpu.draw(mesh, atlas, screen, target);
        self.limited_frames += u64::from(drawn.is_limited);
        drawn
    }
}

/// The top left and bottom right corners of all that a shape covers.
pub fn bounds(shape: &Shape) -> (Vec2, Vec2) {
    paint::bounds(shape)
}
