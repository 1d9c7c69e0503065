//! Measures the finished picture for the flash limit, and dims it where that says so.

use super::objects::{Program, Target, Texture, bind, copy, read};
use super::passes::{BAND, WHOLE, cover};
use crate::flashes::{self, COLUMNS, Dimming, Governor, Patches, ROWS, SAMPLES};
use anyhow::Result;
use glam::{UVec2, uvec2};
use glow::{Context, Framebuffer};
use paperwick_api::draw::FlashLimit;
use std::sync::Arc;

const PATCHES: UVec2 = uvec2(COLUMNS as u32, ROWS as u32);

pub struct Meter {
    gl: Arc<Context>,
    governor: Governor,
    samples: Target,
    pixels: Vec<[u8; 4]>,
    dim: Program,
    /// The latest dimming, and whether the latest frame needed it.
    shade: Texture,
    is_dimming: bool,
}

impl Meter {
    pub fn new(gl: &Arc<Context>) -> Result<Self> {
        let (mut samples, mut shade) = (Target::new(gl)?, Texture::new(gl, glow::CLAMP_TO_EDGE)?);
        samples.texture.resize(PATCHES * SAMPLES as u32);
        shade.resize(PATCHES + 1);
        Ok(Self {
            gl: gl.clone(),
            governor: Governor::default(),
            samples,
            pixels: Vec::new(),
            dim: Program::new(gl, BAND, include_str!("../../../../assets/shaders/dim.frag"))?,
            shade,
            is_dimming: false,
        })
    }

    /// Whether [`Self::hold`] will wait for the picture and measure it. A paused one stays as it was.
    pub fn measures(&self, limit: FlashLimit) -> bool {
        self.governor.is_new(limit)
    }

    /// Gives the number of draw calls.
    pub fn hold(&mut self, limit: FlashLimit, picture: Option<Framebuffer>, size: UVec2) -> u32 {
        if !self.measures(limit) {
            return if self.is_dimming { self.dim() } else { 0 };
        }
        let (mut patches, mut calls) = (self.measure(picture, size), 1);
        let dimming = self.governor.judge(limit, &patches);
        self.is_dimming = dimming.is_some();
        if let Some(dimming) = dimming {
            self.load(&dimming);
            calls += self.dim() + 1;
            patches = self.measure(picture, size);
        }
        self.governor.see(limit, patches);
        calls
    }

    fn measure(&mut self, picture: Option<Framebuffer>, size: UVec2) -> Patches {
        let Target { framebuffer, ref texture } = self.samples;
        copy(&self.gl, picture, (UVec2::ZERO, size), Some(framebuffer), texture.size);
        read(&self.gl, Some(framebuffer), texture.size, &mut self.pixels);
        bind(&self.gl, picture, size);
        flashes::patches(&self.pixels)
    }

    fn load(&self, dimming: &Dimming) {
        self.shade.write(UVec2::ZERO, self.shade.size.x, &dimming.map(|black| [0, 0, 0, black]));
    }

    fn dim(&self) -> u32 {
        let corners = self.shade.size.as_vec2();
        let [scale, offset] = [PATCHES.as_vec2() / corners, 0.5 / corners];
        self.dim.bind(&[&self.shade], &[WHOLE, ("inset", [scale.x, scale.y, offset.x, offset.y])]);
        cover(&self.gl, true);
        1
    }
}
