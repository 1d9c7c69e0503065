//! Samples the finished picture for the flash limit, and does to it what that asks.
//!
//! A window waits for its samples only when the frame could need a remedy. Every frame is judged, in order.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;
use glam::UVec2;
use glow::{Context, Framebuffer};
use paperwick_api::draw::FlashLimit;
use web_time::Instant;

use super::objects::{Program, Target, Texture, bind, copy, read};
use super::passes::{BAND, WHOLE, cover};
use super::readback::Readback;
use crate::flashes::{CELLS, Limiter, SAMPLED, Shade};

/// So many frames may be shown before the first of them is judged.
const MOST_UNJUDGED: usize = 3;

/// What holding one frame to the limit came to.
pub struct Metered {
    pub calls: u32,
    pub is_altered: bool,
    pub has_waited: bool,
}

pub struct Meter {
    gl: Arc<Context>,
    /// The window is watched in real time, through pauses, restarts and changes of speed.
    of_window: Limiter,
    opened: Instant,
    /// In seconds from then.
    last_shown: f64,
    /// Pictures that are read back go by their own clock, so that they do not depend on the machine.
    of_pictures: Limiter,
    samples: Target,
    pixels: Vec<[u8; 4]>,
    remedies: Remedies,
    /// Oldest first, each with when it was shown and its limit.
    unjudged: VecDeque<(Readback, f64, u32)>,
    spare: Vec<Readback>,
}

impl Meter {
    pub fn new(gl: &Arc<Context>) -> Result<Self> {
        let mut samples = Target::new(gl)?;
        samples.texture.resize(SAMPLED);
        Ok(Self {
            gl: gl.clone(),
            of_window: Limiter::default(),
            opened: Instant::now(),
            last_shown: 0.0,
            of_pictures: Limiter::default(),
            samples,
            pixels: Vec::new(),
            remedies: Remedies::new(gl)?,
            unjudged: VecDeque::new(),
            spare: (0..MOST_UNJUDGED).map(|_| Readback::new(gl, SAMPLED)).collect::<Result<_>>()?,
        })
    }

    /// Judges the window's frames whose samples have arrived, or with `wait`, all of them.
    fn catch_up(&mut self, wait: bool) {
        while let Some((mut readback, shown, most)) = self.unjudged.pop_front_if(|it| wait || it.0.is_ready())
        {
            readback.end(&mut self.pixels);
            self.of_window.judge(shown, most, &mut self.pixels);
            self.spare.push(readback);
        }
    }

    /// `picture` is the window if `None`.
    pub fn hold(&mut self, limit: FlashLimit, picture: Option<Framebuffer>, size: UVec2) -> Metered {
        let samples = Some(self.samples.framebuffer);
        // Some browsers coarsen their clocks, and to the limiter one that stands still begins another scene.
        let now = self.opened.elapsed().as_secs_f64().max(self.last_shown + 1e-4);
        self.last_shown = now;
        self.catch_up(false);
        // Unfiltered, as a mean taken in sRGB would understate small bright things.
        copy(&self.gl, picture, (UVec2::ZERO, size), samples, SAMPLED, glow::NEAREST);
        if picture.is_none()
            && self.unjudged.iter().all(|&(.., most)| most == limit.most)
            && self.of_window.is_sure_to_pass(limit.most, self.unjudged.len())
            && let Some(mut readback) = self.spare.pop()
        {
            readback.begin(&self.samples);
            self.unjudged.push_back((readback, now, limit.most));
            bind(&self.gl, picture, size);
            return Metered { calls: 1, is_altered: false, has_waited: false };
        }
        self.catch_up(true);
        read(&self.gl, samples, SAMPLED, &mut self.pixels);
        bind(&self.gl, picture, size);
        let (limiter, now) = match picture {
            None => (&mut self.of_window, now),
            Some(_) => (&mut self.of_pictures, limit.seconds.into()),
        };
        let remedy = limiter.judge(now, limit.most, &mut self.pixels);
        let mut calls = remedy.shade.map_or(0, |shade| self.remedies.dim(shade));
        if remedy.pales_red {
            calls += self.remedies.pale(picture, size);
        }
        Metered { calls: calls + 1, is_altered: calls > 0, has_waited: true }
    }
}

/// Each gives its number of draw calls.
struct Remedies {
    gl: Arc<Context>,
    dim: Program,
    shade: Texture,
    pale: Program,
    /// A copy of the picture, which takes no room until red is first paled.
    unpaled: Target,
}

impl Remedies {
    fn new(gl: &Arc<Context>) -> Result<Self> {
        let mut shade = Texture::new(gl, glow::CLAMP_TO_EDGE)?;
        shade.resize(CELLS + 1);
        let patch = include_str!("../../../../assets/shaders/patch.vert");
        Ok(Self {
            gl: gl.clone(),
            dim: Program::new(gl, patch, include_str!("../../../../assets/shaders/dim.frag"))?,
            shade,
            pale: Program::new(gl, BAND, include_str!("../../../../assets/shaders/pale.frag"))?,
            unpaled: Target::new(gl)?,
        })
    }

    fn dim(&self, shade: &Shade) -> u32 {
        let Some(area) = shade.bounds() else { return 0 };
        let texels: Vec<[u8; 4]> = shade.alphas().map(|alpha| [0, 0, 0, alpha]).collect();
        self.shade.write(UVec2::ZERO, self.shade.size.x, &texels);
        let [min, end] = [area.min, area.end].map(|corner| corner.as_vec2() / CELLS.as_vec2());
        let corners = self.shade.size.as_vec2();
        let scale = CELLS.as_vec2() / corners;
        let offset = 0.5 / corners;
        let uniforms =
            [("bounds", [min.x, min.y, end.x, end.y]), ("inset", [scale.x, scale.y, offset.x, offset.y])];
        self.dim.bind(&[&self.shade], &uniforms);
        cover(&self.gl, true);
        1
    }

    fn pale(&mut self, picture: Option<Framebuffer>, size: UVec2) -> u32 {
        self.unpaled.texture.resize(size);
        copy(&self.gl, picture, (UVec2::ZERO, size), Some(self.unpaled.framebuffer), size, glow::NEAREST);
        bind(&self.gl, picture, size);
        self.pale.bind(&[&self.unpaled.texture], &[WHOLE]);
        cover(&self.gl, false);
        2
    }
}
