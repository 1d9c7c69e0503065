//! Draws a [`DrawList`] with OpenGL 3.3.
//!
//! Shapes and letters are painted once, on the CPU, into one atlas. A frame is then a single mesh of
//! textured triangles, drawn in a few calls. [`Mesher`] does all of that without OpenGL.

mod atlas;
mod glyphs;
mod gpu;
mod image;
mod mesh;
mod noise;
mod paint;
mod stock;

pub use image::Image;
pub use mesh::{Mesher, Screen};

use anyhow::Result;
use gpu::Gpu;
use paperwick_api::Vec2;
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::id::ShapeId;
use paperwick_api::shape::Shape;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// What one frame cost.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stats {
    pub draw_calls: u32,
    pub triangles: usize,
}

pub struct Renderer {
    mesher: Mesher,
    gpu: Gpu,
}

impl Renderer {
    /// `gl` must be current on this thread for as long as the renderer lives.
    pub fn new(gl: Arc<glow::Context>) -> Result<Self> {
        let gpu = Gpu::new(gl)?;
        Ok(Self { mesher: Mesher::new(gpu.largest_texture()), gpu })
    }

    /// Takes new content. Only the shapes that differ are painted again.
    pub fn set_shapes(&mut self, shapes: Vec<(ShapeId, Shape)>) {
        self.mesher.set_shapes(shapes);
    }

    /// A viewpoint with the margin of a picture of `pixels`, and the fonts' advances.
    pub fn viewpoint(&self, pixels: (u32, u32)) -> Viewpoint {
        self.mesher.viewpoint(Screen::new(pixels))
    }

    /// Draws to the window, whose drawable size is `pixels`.
    pub fn draw(&mut self, list: &DrawList, pixels: (u32, u32)) -> Stats {
        self.draw_to(list, Screen::new(pixels), None)
    }

    /// Draws away from the window, and reads the picture back.
    pub fn picture(&mut self, list: &DrawList, pixels: (u32, u32)) -> Result<Image> {
        let screen = Screen::new(pixels);
        let plate = self.gpu.plate(screen.size())?;
        self.draw_to(list, screen, Some(plate));
        Ok(self.gpu.read(Some(plate), screen.size()))
    }

    /// Reads back what was last drawn to the window. Call it before the buffers are swapped.
    pub fn read_window(&self, pixels: (u32, u32)) -> Image {
        self.gpu.read(None, Screen::new(pixels).size())
    }

    /// Paints shapes that no frame has needed yet, for about `budget`, so that none will stall a fight.
    pub fn paint_ahead(&mut self, budget: Duration) {
        let began = Instant::now();
        while began.elapsed() < budget && self.mesher.paint_one_ahead() {}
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

    fn draw_to(&mut self, list: &DrawList, screen: Screen, target: Option<glow::Framebuffer>) -> Stats {
        self.mesher.build(list, screen);
        let (mesh, atlas) = self.mesher.built();
        let draw_calls = self.gpu.draw(mesh, atlas, screen, target);
        Stats { draw_calls, triangles: mesh.indices.len() / 3 }
    }
}

/// The top left and bottom right corners of all that a shape covers.
pub fn bounds(shape: &Shape) -> (Vec2, Vec2) {
    paint::bounds(shape)
}
