//! Draws a mesh with OpenGL.
#![expect(unsafe_code, reason = "every OpenGL call is unsafe")]

mod errors;
mod layout;
mod meter;
mod objects;
mod passes;
mod readback;

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Error, Result, ensure};
pub use errors::DriverError;
use glam::UVec2;
use glow::{Context, Framebuffer, HasContext};
use meter::Meter;
use objects::{Program, Target, Texture, bind, read};
use paperwick_api::profile::Quality;
use passes::Passes;

use crate::atlas::Atlas;
use crate::image::Image;
use crate::mesh::{Mesh, Screen, Shader, Step};
use crate::noise;

const STAMP: &str = include_str!("../../../../assets/shaders/stamp.vert");

/// What drawing a mesh came to.
#[derive(Default)]
pub struct Drawn {
    pub calls: u32,
    /// Whether the flash limit waited for the driver to finish it.
    pub has_waited: bool,
    /// Whether the flash limit dimmed or paled it.
    pub is_limited: bool,
    pub error: Option<DriverError>,
}

pub struct Gpu {
    gl: Arc<Context>,
    layout: glow::VertexArray,
    /// Vertices, then indices.
    buffers: [glow::Buffer; 2],
    /// By [`Shader`].
    programs: [Program; 5],
    atlas: Texture,
    damage: Texture,
    /// The picture before it is folded or developed, and between the two.
    stages: [Target; 2],
    /// The finished picture. A window cannot be read as a texture, so it is only given a copy.
    whole: Target,
    /// What is far off, drawn small.
    distance: Target,
    /// Takes the window's place for a picture that is read back.
    plate: Target,
    passes: Passes,
    meter: Meter,
    pub device: String,
    pub is_software: bool,
}

impl Gpu {
    pub fn new(gl: Arc<Context>) -> Result<Self> {
        // Whatever opened the context may have left errors, which are not the renderer's.
        DriverError::take(&gl);
        let mut damage = Texture::new(&gl, glow::REPEAT)?;
        damage.resize(UVec2::splat(noise::TILE as u32));
        damage.write(UVec2::ZERO, noise::TILE as u32, &noise::DAMAGE);
        let (layout, buffers) = layout::create(&gl).map_err(Error::msg)?;
        let device = device(&gl);
        let software = ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"];
        Ok(Self {
            is_software: software.iter().any(|name| device.to_lowercase().contains(name)),
            device,
            layout,
            buffers,
            programs: [
                Program::new(&gl, STAMP, include_str!("../../../../assets/shaders/flat.frag"))?,
                Program::new(&gl, STAMP, include_str!("../../../../assets/shaders/plain.frag"))?,
                Program::new(&gl, STAMP, include_str!("../../../../assets/shaders/washed.frag"))?,
                Program::new(&gl, STAMP, include_str!("../../../../assets/shaders/dyed.frag"))?,
                Program::new(&gl, STAMP, include_str!("../../../../assets/shaders/marked.frag"))?,
            ],
            // Nothing is read beyond its edge, and this is the rule that costs a software driver least.
            atlas: Texture::new(&gl, glow::REPEAT)?,
            damage,
            stages: [Target::new(&gl)?, Target::new(&gl)?],
            whole: Target::new(&gl)?,
            distance: Target::new(&gl)?,
            plate: Target::new(&gl)?,
            passes: Passes::new(&gl)?,
            meter: Meter::new(&gl)?,
            gl,
        })
    }

    pub fn largest_texture(&self) -> u32 {
        // SAFETY: the context is current.
        unsafe { self.gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) as u32 }
    }

    pub fn error(&self) -> Option<DriverError> {
        DriverError::take(&self.gl)
    }

    pub fn wait(&self) {
        // SAFETY: the context is current.
        unsafe { self.gl.finish() }
    }

    pub fn plate(&mut self, size: UVec2) -> Result<Framebuffer> {
        let largest = self.largest_texture();
        ensure!(size.max_element() <= largest, "this graphics driver draws at most {largest} pixels a side");
        self.plate.texture.resize(size);
        Ok(self.plate.framebuffer)
    }

    /// `output` is the window if `None`.
    pub fn draw(
        &mut self,
        mesh: &Mesh,
        atlas: &mut Atlas,
        screen: Screen,
        output: Option<Framebuffer>,
    ) -> Drawn {
        self.upload(mesh, atlas);
        let size = screen.size();
        // Top row first. See `show`.
        let to_clip = [("to_clip", [2.0 / size.x as f32, 2.0 / size.y as f32, -1.0, -1.0])];
        // Each step that reads the whole picture needs what came before it on a stage of its own.
        let reads = |step: &&Step| match step {
            Step::Develop(finish) => !Passes::is_a_veil(finish),
            _ => matches!(step, Step::Fold { .. } | Step::Present(_)),
        };
        let staged = mesh.steps.iter().filter(reads).count();
        let scaled = |share: f32| Screen::new((size.as_vec2() * share).round().as_uvec2().into());
        let (mut world, mut distance) = (screen, None);
        for step in &mesh.steps {
            match *step {
                Step::Present(share) => world = scaled(share),
                Step::Enlarge(share) => distance = Some(scaled(share)),
                _ => {}
            }
        }
        self.stages.iter_mut().take(staged).for_each(|stage| stage.texture.resize(world.size()));
        // On low quality the tile is finer than the pixels, and filtering it would buy little.
        self.damage.filter(if mesh.quality == Quality::Low { glow::NEAREST } else { glow::LINEAR });
        let screen_at = |stage: usize| if stage < staged { world } else { screen };
        self.whole.texture.resize(size);
        let target = |stage: usize| if stage < staged { &self.stages[stage] } else { &self.whole };
        let (mut stage, mut drawn, mut limit) = (0, Drawn::default(), None);
        if let Some(distance) = distance {
            self.distance.texture.resize(distance.size());
            self.begin(&self.distance);
        } else {
            self.begin(target(0));
        }
        for step in &mesh.steps {
            let scene = &target(stage).texture;
            stage += usize::from(reads(&step));
            drawn.calls += match step {
                Step::Stamp { indices, shader } => {
                    self.programs[*shader as usize].bind(&[&self.atlas, &self.damage], &to_clip);
                    self.triangles(indices)
                }
                Step::Enlarge(_) => {
                    distance = None;
                    target(stage).bind();
                    self.passes.enlarge(&self.distance.texture)
                }
                Step::Present(_) => {
                    target(stage).bind();
                    self.passes.enlarge(scene)
                }
                Step::Reflect(reflection) => {
                    let (screen, picture) =
                        distance.map_or((screen_at(stage), target(stage)), |screen| (screen, &self.distance));
                    self.passes.reflect(reflection, mesh.quality, screen, picture)
                }
                Step::Fold { indices } => {
                    self.begin(target(stage));
                    self.programs[Shader::Plain as usize].bind(&[scene], &to_clip);
                    self.triangles(indices)
                }
                Step::Develop(finish) => self.passes.develop(finish, scene, screen, target(stage)),
                Step::Meter(flashes) => {
                    limit = Some(*flashes);
                    self.meter.samples.bind();
                    // Unfiltered, as a mean taken in sRGB would understate small bright things.
                    self.passes.sample(scene)
                }
            };
        }
        drawn.calls += self.show(output);
        if let Some(limit) = limit {
            let metered = self.meter.hold(limit, &self.whole.texture, output);
            (drawn.has_waited, drawn.is_limited) = (metered.has_waited, metered.calls > 0);
            drawn.calls += metered.calls;
        }
        // A browser waits for its driver to answer this, and keeps an error until it is asked.
        if drawn.has_waited || !cfg!(target_family = "wasm") {
            drawn.error = self.error();
        }
        drawn
    }

    /// Copies the finished picture.
    fn show(&self, output: Option<Framebuffer>) -> u32 {
        let (gl, size) = (&self.gl, self.whole.texture.size);
        bind(gl, output, size);
        // A card may have been made to antialias every window, and then refuses a blit.
        if !self.is_software || output.is_some() || cfg!(target_family = "wasm") {
            return self.passes.sample(&self.whole.texture);
        }
        // Mesa keeps a window top row first too, so this is a plain copy of memory.
        let [width, height] = size.as_ivec2().to_array();
        // SAFETY: the context is current, and the target is alive.
        unsafe {
            gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.whole.framebuffer));
            gl.blit_framebuffer(
                0,
                0,
                width,
                height,
                0,
                height,
                width,
                0,
                glow::COLOR_BUFFER_BIT,
                glow::NEAREST,
            );
        }
        1
    }

    fn upload(&mut self, mesh: &Mesh, atlas: &mut Atlas) {
        let gl = &self.gl;
        // SAFETY: the context is current, and the slices are plain data that is copied before the calls return.
        unsafe {
            gl.active_texture(glow::TEXTURE0);
            gl.bind_vertex_array(Some(self.layout));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffers[0]));
            gl.buffer_data_u8_slice(
                glow::ARRAY_BUFFER,
                bytemuck::cast_slice(&mesh.vertices),
                glow::STREAM_DRAW,
            );
            gl.buffer_data_u8_slice(
                glow::ELEMENT_ARRAY_BUFFER,
                bytemuck::cast_slice(&mesh.indices),
                glow::STREAM_DRAW,
            );
            gl.disable(glow::DITHER);
            gl.enable(glow::BLEND);
            gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        }
        self.atlas.resize(UVec2::splat(atlas.side));
        for (corner, image) in atlas.pending.drain(..) {
            self.atlas.write(corner, image.width, &image.pixels);
        }
    }

    fn begin(&self, target: &Target) {
        target.bind();
        // SAFETY: the context is current.
        unsafe {
            self.gl.clear_color(0.016, 0.012, 0.03, 1.0);
            self.gl.clear(glow::COLOR_BUFFER_BIT);
        }
    }

    fn triangles(&self, indices: &Range<usize>) -> u32 {
        let offset = (indices.start * size_of::<u32>()) as i32;
        // SAFETY: the context is current, and a mesh's steps and indices lie within what was uploaded.
        unsafe { self.gl.draw_elements(glow::TRIANGLES, indices.len() as i32, glow::UNSIGNED_INT, offset) };
        1
    }

    pub fn read(&self, from: Option<Framebuffer>, size: UVec2) -> Image {
        let mut pixels = Vec::new();
        read(&self.gl, from, size, &mut pixels);
        let from_top = pixels.chunks(size.x as usize).rev().flatten();
        Image {
            width: size.x,
            height: size.y,
            pixels: from_top.map(|&[r, g, b, _]| [r, g, b, 255]).collect(),
        }
    }
}

fn device(gl: &Context) -> String {
    /// A browser's plain answer is only its own name.
    const UNMASKED_RENDERER: u32 = 0x9246;
    let is_masked = gl.supported_extensions().contains("WEBGL_debug_renderer_info");
    // SAFETY: the context is current.
    unsafe { gl.get_parameter_string(if is_masked { UNMASKED_RENDERER } else { glow::RENDERER }) }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: the context outlives the renderer, and nothing else holds these ids.
        unsafe {
            self.gl.delete_vertex_array(self.layout);
            self.buffers.iter().for_each(|buffer| self.gl.delete_buffer(*buffer));
        }
    }
}
