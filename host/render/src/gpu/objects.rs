//! OpenGL's programs, textures and render targets, which free themselves.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::{Error, Result, bail, ensure};
use glam::UVec2;
use glow::{Context, HasContext, PixelPackData, PixelUnpackData};

/// WebGL has no `noperspective`, and a flat picture looks the same without it.
const PREAMBLE: &str = if cfg!(target_family = "wasm") {
    "#version 300 es\nprecision highp float;\nprecision highp int;\n#define noperspective"
} else {
    "#version 330 core"
};
/// BGRA is what windows are, and what software drivers copy quickly. WebGL does not have it.
const LAYOUT: u32 = if cfg!(target_family = "wasm") { glow::RGBA } else { glow::BGRA };

pub struct Program {
    gl: Arc<Context>,
    id: glow::Program,
    /// Those that have been set. A browser is slow to look one up.
    uniforms: RefCell<Vec<(&'static str, Option<glow::UniformLocation>)>>,
}

impl Program {
    pub fn new(gl: &Arc<Context>, vertex: &str, fragment: &str) -> Result<Self> {
        // SAFETY: the context is current, and the shaders are deleted only after they are linked.
        unsafe {
            let id = gl.create_program().map_err(Error::msg)?;
            let program = Self { gl: gl.clone(), id, uniforms: RefCell::default() };
            for (kind, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
                let shader = gl.create_shader(kind).map_err(Error::msg)?;
                gl.shader_source(shader, &format!("{PREAMBLE}\n{source}"));
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    bail!("the graphics driver refused a shader: {}", gl.get_shader_info_log(shader));
                }
                gl.attach_shader(program.id, shader);
                gl.delete_shader(shader);
            }
            gl.link_program(program.id);
            if !gl.get_program_link_status(program.id) {
                bail!("the graphics driver refused a shader: {}", gl.get_program_info_log(program.id));
            }
            gl.use_program(Some(program.id));
            gl.uniform_1_i32(gl.get_uniform_location(program.id, "second").as_ref(), 1);
            Ok(program)
        }
    }

    /// Makes it current, with `textures` as its samplers `first` and `second`.
    pub fn bind(&self, textures: &[&Texture], uniforms: &[(&'static str, [f32; 4])]) {
        let gl = &self.gl;
        // SAFETY: the context is current, and every object is alive as long as its owner is borrowed.
        unsafe {
            gl.use_program(Some(self.id));
            for (unit, texture) in textures.iter().enumerate().rev() {
                gl.active_texture(glow::TEXTURE0 + unit as u32);
                gl.bind_texture(glow::TEXTURE_2D, Some(texture.id));
            }
            let mut known = self.uniforms.borrow_mut();
            for (name, value) in uniforms {
                let place = known.iter().position(|(other, _)| other == name).unwrap_or_else(|| {
                    known.push((name, gl.get_uniform_location(self.id, name)));
                    known.len() - 1
                });
                gl.uniform_4_f32_slice(known[place].1.as_ref(), value);
            }
        }
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // SAFETY: the context outlives the renderer, and nothing else holds this id.
        unsafe { self.gl.delete_program(self.id) }
    }
}

pub struct Texture {
    gl: Arc<Context>,
    id: glow::Texture,
    pub size: UVec2,
}

impl Texture {
    /// Empty until it is sized. `wrap` is what lies beyond its edge.
    pub fn new(gl: &Arc<Context>, wrap: u32) -> Result<Self> {
        // SAFETY: the context is current.
        unsafe {
            let id = gl.create_texture().map_err(Error::msg)?;
            gl.bind_texture(glow::TEXTURE_2D, Some(id));
            for (name, value) in [
                (glow::TEXTURE_MIN_FILTER, glow::LINEAR),
                (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
                (glow::TEXTURE_WRAP_S, wrap),
                (glow::TEXTURE_WRAP_T, wrap),
            ] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, name, value as i32);
            }
            Ok(Self { gl: gl.clone(), id, size: UVec2::ZERO })
        }
    }

    pub fn filter(&self, filter: u32) {
        // SAFETY: the context is current.
        unsafe {
            self.gl.bind_texture(glow::TEXTURE_2D, Some(self.id));
            self.gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, filter as i32);
            self.gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAG_FILTER, filter as i32);
        }
    }

    /// What it held is lost if the size is new.
    pub fn resize(&mut self, size: UVec2) {
        if size != self.size {
            self.size = size;
            let (width, height, none) = (size.x as i32, size.y as i32, PixelUnpackData::Slice(None));
            // SAFETY: the context is current, and no pixels are read.
            unsafe {
                self.gl.bind_texture(glow::TEXTURE_2D, Some(self.id));
                self.gl.tex_image_2d(
                    glow::TEXTURE_2D,
                    0,
                    glow::RGBA as i32,
                    width,
                    height,
                    0,
                    LAYOUT,
                    glow::UNSIGNED_BYTE,
                    none,
                );
            }
        }
    }

    pub fn write(&self, corner: UVec2, width: u32, pixels: &[[u8; 4]]) {
        let (x, y, height) = (corner.x as i32, corner.y as i32, pixels.len() as i32 / width as i32);
        let bytes = PixelUnpackData::Slice(Some(pixels.as_flattened()));
        // SAFETY: the context is current, and `height` is as many whole rows as `pixels` holds.
        unsafe {
            self.gl.bind_texture(glow::TEXTURE_2D, Some(self.id));
            self.gl.tex_sub_image_2d(
                glow::TEXTURE_2D,
                0,
                x,
                y,
                width as i32,
                height,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                bytes,
            );
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: the context outlives the renderer, and nothing else holds this id.
        unsafe { self.gl.delete_texture(self.id) }
    }
}

/// A texture that can be drawn on.
pub struct Target {
    pub texture: Texture,
    pub framebuffer: glow::Framebuffer,
}

impl Target {
    pub fn new(gl: &Arc<Context>) -> Result<Self> {
        let mut texture = Texture::new(gl, glow::CLAMP_TO_EDGE)?;
        texture.resize(UVec2::ONE);
        // SAFETY: the context is current, and the texture lives as long as the framebuffer.
        unsafe {
            let target = Self { framebuffer: gl.create_framebuffer().map_err(Error::msg)?, texture };
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(target.framebuffer));
            let id = Some(target.texture.id);
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::TEXTURE_2D, id, 0);
            let is_complete = gl.check_framebuffer_status(glow::FRAMEBUFFER) == glow::FRAMEBUFFER_COMPLETE;
            ensure!(is_complete, "the graphics driver cannot draw to a texture");
            Ok(target)
        }
    }

    pub fn bind(&self) {
        bind(&self.texture.gl, Some(self.framebuffer), self.texture.size);
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: the context outlives the renderer, and nothing else holds this id.
        unsafe { self.texture.gl.delete_framebuffer(self.framebuffer) }
    }
}

/// Draws on all of a framebuffer from now on. `None` is the window.
pub fn bind(gl: &Context, framebuffer: Option<glow::Framebuffer>, size: UVec2) {
    // SAFETY: the context is current, and a framebuffer is named only while its target lives.
    unsafe {
        gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
        gl.viewport(0, 0, size.x as i32, size.y as i32);
    }
}

/// Waits for a framebuffer's picture and reads it, from the bottom row up.
pub fn read(gl: &Context, from: Option<glow::Framebuffer>, size: UVec2, pixels: &mut Vec<[u8; 4]>) {
    pixels.resize(size.x as usize * size.y as usize, [0; 4]);
    bind(gl, from, size);
    let into = PixelPackData::Slice(Some(pixels.as_flattened_mut()));
    // SAFETY: the context is current, and `pixels` has room for the rectangle, whose rows need no padding.
    unsafe { gl.read_pixels(0, 0, size.x as i32, size.y as i32, glow::RGBA, glow::UNSIGNED_BYTE, into) };
}
