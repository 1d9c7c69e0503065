//! Turns a draw list into one mesh, and the few steps that draw it. Nothing here needs OpenGL.

mod batches;
mod cost;
mod finish;
mod lights;
mod ribbon;
mod sprite;
#[cfg(test)]
mod tests;
mod text;
mod triangles;

pub use batches::Shader;
use glam::{Affine2, UVec2, Vec2, uvec2};
use lights::LightMap;
use paperwick_api::VIEW;
use paperwick_api::draw::{Command, DrawList, Viewpoint};
use paperwick_api::id::ShapeId;
use paperwick_api::profile::Quality;
use paperwick_api::shape::Shape;
pub use triangles::{Mesh, Step, Vertex};

use crate::atlas::Atlas;
use crate::glyphs::Glyphs;
use crate::paint_pool::Studio;
use crate::sharpness::{Resolution, Sharpness};
use crate::sprite_cache::SpriteCache;

/// Texels to a pixel, so that a shape is still sharp when it turns and when the camera leans in.
/// By quality, as a software driver spends much of its time waiting for texels to come from memory.
const OVERSAMPLING: [f32; 3] = [1.0, 1.2, 1.5];
/// An atlas that overflows again within this many frames of being packed afresh is too small.
const SETTLING_FRAMES: u32 = 600;
/// Between the vertices of a lit sprite, in view units: on low quality, where small triangles are dear, and above.
const LIT_SPACING: [f32; 2] = [90.0, 40.0];

/// How view units lie on a picture of some size: as large as shows all of [`VIEW`], and never stretched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen(UVec2);

impl Screen {
    pub fn new((width, height): (u32, u32)) -> Self {
        Self(uvec2(width, height).max(UVec2::ONE))
    }

    pub fn size(self) -> UVec2 {
        self.0
    }

    /// Pixels in a view unit.
    pub fn scale(self) -> f32 {
        (self.0.as_vec2() / VIEW).min_element()
    }

    /// As in [`Viewpoint::margin`].
    pub fn margin(self) -> Vec2 {
        ((self.0.as_vec2() / self.scale() - VIEW) / 2.0).max(Vec2::ZERO)
    }

    pub fn to_pixels(self) -> Affine2 {
        Affine2::from_scale(Vec2::splat(self.scale())) * Affine2::from_translation(self.margin())
    }

    /// Where a pixel lies in view units, for the pointer.
    pub fn to_view(self, pixel: Vec2) -> Vec2 {
        pixel / self.scale() - self.margin()
    }
}

pub struct Mesher {
    pub(crate) sprite_cache: SpriteCache,
    glyphs: Glyphs,
    atlas: Atlas,
    lights: LightMap,
    mesh: Mesh,
    spine: ribbon::Spine,
    pub(crate) sharpness: Sharpness,
    screen: Screen,
    /// The screen's size, and a pixel's area in view units.
    pixels: Vec2,
    pixel_area: f32,
    /// From the units of the commands being read to pixels.
    camera: Affine2,
    /// Pixels drawn for each of the screen's: fewer for the distance, and for a world of low quality.
    resolution: f32,
    largest_atlas: u32,
    /// What the screen asks of the paintings, and the share of it that the largest atlas has room for.
    density: f32,
    thrift: f32,
    painted_for: Quality,
    frames_since_packed: u32,
}

impl Mesher {
    pub fn new(largest_texture: u32) -> Self {
        let largest_atlas = largest_texture.clamp(512, 8192);
        Self {
            sprite_cache: SpriteCache::default(),
            glyphs: Glyphs::new(),
            atlas: Atlas::new(largest_atlas.min(2048)),
            lights: LightMap::default(),
            mesh: Mesh::default(),
            spine: ribbon::Spine::default(),
            sharpness: Sharpness::new(true),
            screen: Screen::new((1, 1)),
            pixels: Vec2::ONE,
            pixel_area: 1.0,
            camera: Affine2::IDENTITY,
            resolution: 1.0,
            largest_atlas,
            density: 0.0,
            thrift: 1.0,
            painted_for: Quality::High,
            frames_since_packed: 0,
        }
    }

    pub fn set_shapes(&mut self, shapes: Vec<(ShapeId, Shape)>) {
        self.sprite_cache.set_shapes(shapes);
    }

    pub fn viewpoint(&self, screen: Screen) -> Viewpoint {
        Viewpoint { margin: screen.margin(), advances: self.glyphs.advances.clone(), ..Viewpoint::default() }
    }

    /// Shapes are painted there from now on, and a frame makes do with sketches until they are ready.
    pub fn paint_in(&mut self, studio: Box<dyn Studio>) {
        self.sprite_cache.paint_in(studio);
    }

    /// Builds a frame that is to be looked at closely, with no sketch in it.
    pub fn build(&mut self, list: &DrawList, screen: Screen) {
        self.fit(list, screen);
        self.sprite_cache.paint_now(shapes_in(list));
        self.mesh_all(list);
    }

    /// Builds one of a window's frames, which never waits for a painting.
    pub fn build_live(&mut self, list: &DrawList, screen: Screen) {
        self.fit(list, screen);
        self.sprite_cache.sketch_now(shapes_in(list));
        self.mesh_all(list);
    }

    fn fit(&mut self, list: &DrawList, screen: Screen) {
        // From the end, where the finish is. A list with none is drawn as finely as the one before it.
        let quality = list.commands.iter().rev().find_map(|command| match command {
            Command::Finish(finish) => Some(finish.quality),
            _ => None,
        });
        self.mesh.quality = quality.unwrap_or(Quality::High);
        self.painted_for = quality.unwrap_or(self.painted_for);
        // In steps, so that dragging a window's corner does not repaint on every frame.
        let density =
            OVERSAMPLING[self.painted_for as usize] * ((screen.scale().log2() * 3.0).round() / 3.0).exp2();
        if density != self.density {
            (self.density, self.thrift) = (density, 1.0);
            let side = ((density * 1700.0) as u32).next_power_of_two();
            self.repack(side.max(2048).min(self.largest_atlas));
            // So that a look through the arenas, however soon, drops the old ones and does not grow the atlas.
            self.frames_since_packed = SETTLING_FRAMES;
        }
        (self.screen, self.pixels, self.pixel_area) =
            (screen, screen.size().as_vec2(), screen.scale().powi(-2));
    }

    fn mesh_all(&mut self, list: &DrawList) {
        self.frames_since_packed = self.frames_since_packed.saturating_add(1);
        self.read(list);
        while self.atlas.overflowed && self.make_room() {
            self.read(list);
        }
        self.atlas.overflowed = false;
    }

    pub(crate) fn built(&mut self) -> (&Mesh, &mut Atlas) {
        (&self.mesh, &mut self.atlas)
    }

    /// Drops what is no longer drawn; failing that, grows the atlas; failing that, paints more coarsely.
    fn make_room(&mut self) -> bool {
        let mut side = self.atlas.side;
        if self.frames_since_packed < SETTLING_FRAMES && side < self.largest_atlas {
            side = (side * 2).min(self.largest_atlas);
        } else if self.frames_since_packed == 0 {
            if self.thrift < 0.1 {
                return false;
            }
            self.thrift *= 0.7;
            self.sprite_cache.discard();
        }
        self.repack(side);
        true
    }

    /// For a driver whose largest texture is this wide, and that has none of the atlas yet.
    pub(crate) fn start_over(&mut self, largest_texture: u32) {
        self.largest_atlas = largest_texture.clamp(512, 8192);
        let side = self.atlas.side.min(self.largest_atlas);
        self.repack(side);
        self.frames_since_packed = SETTLING_FRAMES;
    }

    fn repack(&mut self, side: u32) {
        self.atlas = Atlas::new(side);
        self.sprite_cache.unplace(self.density * self.thrift);
        self.glyphs.unplace();
        self.frames_since_packed = 0;
    }

    fn read(&mut self, list: &DrawList) {
        self.mesh.clear();
        self.camera = self.screen.to_pixels();
        let reads_picture = |command: &&Command| matches!(command, Command::Distance | Command::Finish(_));
        let is_low = self.mesh.quality == Quality::Low;
        self.lights.gather(&list.lights, self.screen, LIT_SPACING[usize::from(!is_low)]);
        let Resolution { world, distance } = match self.mesh.quality {
            Quality::Low => self.sharpness.resolution(),
            Quality::Medium => Resolution { distance: 0.7, ..Resolution::FULL },
            Quality::High => Resolution::FULL,
        };
        let has_distance =
            distance < world && list.commands.iter().find(reads_picture) == Some(&Command::Distance);
        self.resolution = if has_distance { distance } else { world };
        let mut flash_limit = None;
        for command in &list.commands {
            match command {
                Command::Camera(to_view) => self.camera = self.screen.to_pixels() * *to_view,
                Command::Sprite(sprite) => self.sprite(sprite),
                Command::Quad { corners, colors, glow } => self.quad(corners, colors, *glow),
                Command::Ribbon { points, style } => {
                    self.ribbon(list.points.get(points.clone()).unwrap_or_default(), *style);
                }
                Command::Text { letters, at, style } => {
                    self.text(list.letters.get(letters.clone()).unwrap_or_default(), *at, style);
                }
                Command::Distance if self.resolution < world => {
                    self.resolution = world;
                    self.mesh.step(Step::Enlarge(distance));
                }
                Command::Distance => {}
                Command::Reflection(reflection) => self.mesh.step(Step::Reflect(*reflection)),
                Command::Finish(_) if flash_limit.is_some() => {}
                Command::Finish(finish) => {
                    flash_limit = Some(finish.flashes);
                    self.camera = self.screen.to_pixels();
                    self.finish(finish);
                    self.resolution = 1.0;
                }
            }
        }
        self.mesh.close();
        // Last of all, as the HUD and the menus are part of what is seen.
        self.mesh.steps.extend(flash_limit.map(Step::Meter));
    }
}

fn shapes_in(list: &DrawList) -> impl Iterator<Item = ShapeId> {
    list.commands.iter().filter_map(|command| match command {
        Command::Sprite(sprite) => Some(sprite.shape),
        _ => None,
    })
}
