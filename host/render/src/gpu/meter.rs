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

use super::objects::{Program, Target, Texture, bind, read};
use super::passes::{BAND, UPRIGHT, cover};
use super::readback::Readback;
use crate::flashes::{CELLS, Limiter, SAMPLED, Shade};

/// So many frames may be shown before the first of them is judged.
const MOST_UNJUDGED: usize = 3;

/// What holding one frame to the limit came to.
pub struct Metered {
    /// Those of its remedies.
    pub calls: u32,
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
    pub samples: Target,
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

    /// `whole` has been drawn on the samples, and on `picture`, which is the window if `None`.
    pub fn hold(&mut self, limit: FlashLimit, whole: &Texture, picture: Option<Framebuffer>) -> Metered {
        let (samples, size) = (Some(self.samples.framebuffer), whole.size);
        // Some browsers coarsen their clocks, and to the limiter one that stands still begins another scene.
        let now = self.opened.elapsed().as_secs_f64().max(self.last_shown + 1e-4);
        self.last_shown = now;
        self.catch_up(false);
        if picture.is_none()
            && self.unjudged.iter().all(|&(.., most)| most == limit.most)
            && self.of_window.is_sure_to_pass(limit.most, self.unjudged.len())
            && let Some(mut readback) = self.spare.pop()
        {
            readback.begin(&self.samples);
            self.unjudged.push_back((readback, now, limit.most));
            bind(&self.gl, picture, size);
            return Metered { calls: 0, has_waited: false };
        }
        self.catch_up(true);
        read(&self.gl, samples, SAMPLED, &mut self.pixels);
        bind(&self.gl, picture, size);
        let (limiter, now) = match picture {
            None => (&mut self.of_window, now),
            Some(_) => (&mut self.of_pictures, limit.seconds.into()),
        };
        let remedy = limiter.judge(now, limit.most, &mut self.pixels);
        let paled = if remedy.pales_red { self.remedies.pale(whole) } else { 0 };
        Metered { calls: paled + remedy.shade.map_or(0, |shade| self.remedies.dim(shade)), has_waited: true }
    }
}

/// Each gives its number of draw calls.
struct Remedies {
    gl: Arc<Context>,
    dim: Program,
    shade: Texture,
    pale: Program,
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

    fn pale(&self, picture: &Texture) -> u32 {
        self.pale.bind(&[picture], &[UPRIGHT]);
        cover(&self.gl, false);
        1
    }
}
