//! The passes that read the picture back in: the river's reflection, bloom, and the last grade.

use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, uvec2, vec2};
use glow::{Context, HasContext};
use paperwick_api::color::Rgba;
use paperwick_api::draw::{Finish, Reflection};
use paperwick_api::profile::Quality;

use super::objects::{Program, Target, Texture};
use crate::mesh::Screen;

pub const BAND: &str = include_str!("../../../../assets/shaders/band.vert");
pub const WHOLE: (&str, [f32; 4]) = ("band", [-1.0, 1.0, 0.0, 1.0]);
/// Turns a stage, whose top row comes first, the way up that a window is.
pub const UPRIGHT: (&str, [f32; 4]) = ("band", [-1.0, 1.0, 1.0, 0.0]);
/// The height of the sharpest level of bloom for each 720 units, so that it spreads alike at any size.
const BLOOM_ROWS: f32 = 180.0;

pub struct Passes {
    gl: Arc<Context>,
    enlarge: Program,
    water: Program,
    bright: Program,
    blur: Program,
    develop: Program,
    glean: Program,
    veil: Program,
    mirror: Target,
    /// These two are soft, and are drawn small and then stretched.
    ripples: Target,
    veiling: Target,
    /// Each half the size of the one before.
    blooms: Vec<Target>,
}

impl Passes {
    pub fn new(gl: &Arc<Context>) -> Result<Self> {
        let program = |fragment| Program::new(gl, BAND, fragment);
        Ok(Self {
            gl: gl.clone(),
            enlarge: program(include_str!("../../../../assets/shaders/copy.frag"))?,
            water: program(include_str!("../../../../assets/shaders/water.frag"))?,
            bright: program(include_str!("../../../../assets/shaders/bright.frag"))?,
            blur: program(include_str!("../../../../assets/shaders/blur.frag"))?,
            develop: program(include_str!("../../../../assets/shaders/develop.frag"))?,
            glean: program(include_str!("../../../../assets/shaders/glean.frag"))?,
            veil: program(include_str!("../../../../assets/shaders/veil.frag"))?,
            mirror: Target::new(gl)?,
            ripples: Target::new(gl)?,
            veiling: Target::new(gl)?,
            blooms: (0..4).map(|_| Target::new(gl)).collect::<Result<_>>()?,
        })
    }

    /// Stretches `picture` over the current target. Gives the number of draw calls, as the others do.
    pub fn enlarge(&self, picture: &Texture) -> u32 {
        self.stretch(picture, WHOLE, false)
    }

    /// The same, upright and unfiltered. Mesa's software driver would compile the shaders of a blit afresh at every launch.
    pub fn sample(&self, picture: &Texture) -> u32 {
        picture.filter(glow::NEAREST);
        self.stretch(picture, UPRIGHT, false);
        picture.filter(glow::LINEAR);
        1
    }

    fn stretch(&self, picture: &Texture, band: (&'static str, [f32; 4]), blend: bool) -> u32 {
        self.enlarge.bind(&[picture], &[band]);
        cover(&self.gl, blend);
        // Mesa's software driver has a much quicker way with a copy that is alone in its batch.
        // SAFETY: the context is current.
        unsafe { self.gl.flush() };
        1
    }

    pub fn reflect(
        &mut self,
        reflection: &Reflection,
        quality: Quality,
        screen: Screen,
        picture: &Target,
    ) -> u32 {
        let Reflection { water, mirrored, tint, ripple, scroll, seconds } = *reflection;
        let (size, height) = (screen.size(), screen.size().y as f32);
        // From the bottom, as the mirror and the ripples are upright.
        let row = |y: f32| height - screen.to_pixels().transform_point2(vec2(0.0, y)).y;
        let [lowest, highest] = [mirrored.0, mirrored.1].map(|y| row(y).clamp(0.0, height).round());
        if !(row(water.0) > 0.0 && water.0 < water.1 && lowest < highest) {
            return 0;
        }
        self.mirror.texture.resize(uvec2(size.x.div_ceil(2), size.y.div_ceil(5)));
        self.mirror.bind();
        let down = |row: f32| 1.0 - row / height;
        self.stretch(&picture.texture, ("band", [-1.0, 1.0, down(lowest), down(highest)]), false);
        let (width, copied) = (size.x as f32 / screen.scale(), |y| (row(y) - lowest) / (highest - lowest));
        let band = ("band", [down(row(water.1)) * 2.0 - 1.0, down(row(water.0)) * 2.0 - 1.0, 0.0, 1.0]);
        let uniforms = [
            if quality == Quality::High { band } else { WHOLE },
            ("span", [copied(mirrored.0), copied(mirrored.1), width, water.1 - water.0]),
            ("flow", [ripple / width, scroll, seconds, 0.0]),
            ("tint", premultiplied(tint)),
        ];
        if quality == Quality::High {
            picture.bind();
            self.water.bind(&[&self.mirror.texture], &uniforms);
            cover(&self.gl, true);
            return 2;
        }
        // Ripples are long and level, so they bear less detail across than down.
        let (columns, rows) = if quality == Quality::Low { (size.x / 4, 0.1) } else { (size.x / 3, 0.16) };
        self.ripples.texture.resize(uvec2(columns, (height * rows) as u32).max(UVec2::ONE));
        self.ripples.bind();
        self.water.bind(&[&self.mirror.texture], &uniforms);
        cover(&self.gl, false);
        picture.bind();
        2 + self.stretch(&self.ripples.texture, band, true)
    }

    /// Whether a finish can be laid over the scene where it is.
    pub fn is_a_veil(finish: &Finish) -> bool {
        // The cloth's threads are a pixel wide, so only a pass over every pixel can draw them.
        finish.quality == Quality::Medium && finish.weave == 0.0
    }

    /// Draws `scene` on `picture` with its bloom and glare. For a veil the two are one.
    pub fn develop(&mut self, finish: &Finish, scene: &Texture, screen: Screen, picture: &Target) -> u32 {
        let levels = if finish.quality == Quality::High { self.blooms.len() } else { 2 };
        let view = screen.size().as_vec2() / screen.scale();
        let sharpest = (view * BLOOM_ROWS / paperwick_api::VIEW.y).as_uvec2().min(screen.size());
        for (level, bloom) in self.blooms.iter_mut().enumerate() {
            bloom.texture.resize((sharpest >> level as u32).max(UVec2::ONE));
        }
        let blooms = &self.blooms[..levels];
        let pass = |program: &Program, from: &Texture, to: &Target, spread: f32, share: Option<f32>| {
            let step = spread / to.texture.size.as_vec2();
            to.bind();
            program.bind(&[from], &[WHOLE, ("taps", [step.x, step.y, share.unwrap_or(1.0), 0.0])]);
            cover(&self.gl, share.is_some());
        };
        let glare = finish.glare;
        let [flash, vignette] =
            [("flash", premultiplied(glare.flash)), ("vignette", premultiplied(glare.vignette))];
        if Self::is_a_veil(finish) {
            pass(&self.glean, scene, &blooms[0], 0.25, None);
            pass(&self.blur, &blooms[0].texture, &blooms[1], 0.75, None);
            let step = 1.3 / blooms[0].texture.size.as_vec2();
            self.veiling.texture.resize(blooms[0].texture.size);
            self.veiling.bind();
            let uniforms = [WHOLE, ("amounts", [glare.bloom, finish.dusk, step.x, step.y]), flash, vignette];
            self.veil.bind(&[&blooms[0].texture, &blooms[1].texture], &uniforms);
            cover(&self.gl, false);
            picture.bind();
            return 3 + self.stretch(&self.veiling.texture, WHOLE, true);
        }
        pass(&self.bright, scene, &blooms[0], 0.27, None);
        for pair in blooms.windows(2) {
            pass(&self.blur, &pair[0].texture, &pair[1], 0.75, None);
        }
        for pair in blooms.windows(2).rev() {
            pass(&self.blur, &pair[1].texture, &pair[0], 1.4, Some(0.72));
        }
        picture.bind();
        let uniforms = [
            WHOLE,
            ("amounts", [glare.bloom, glare.fringe, finish.dusk, finish.weave]),
            ("view", [view.x, view.y, screen.scale(), 0.0]),
            flash,
            vignette,
        ];
        self.develop.bind(&[scene, &blooms[0].texture], &uniforms);
        cover(&self.gl, false);
        2 * levels as u32
    }
}

/// Draws the current program's band, either blended or in place of what is there.
pub fn cover(gl: &Context, blend: bool) {
    // SAFETY: the context is current, and the program reads no vertex buffer.
    unsafe {
        if !blend {
            gl.disable(glow::BLEND);
        }
        gl.draw_arrays(glow::TRIANGLES, 0, 6);
        gl.enable(glow::BLEND);
    }
}

fn premultiplied(color: Rgba) -> [f32; 4] {
    [color.r * color.a, color.g * color.a, color.b * color.a, color.a]
}
