//! Finds room in the one texture that holds every painting and letter.

use etagere::{AtlasAllocator, size2};
use glam::{UVec2, Vec2, uvec2};

use crate::image::Image;
use crate::paint::falloff;

/// A rectangle of texture coordinates, from the middle of its first texel to the middle of its last.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Region {
    pub min: Vec2,
    pub max: Vec2,
}

/// The wedge's last row, and how many texels it has on each side of its middle.
pub const WEDGE_WIDEST: u32 = 160;
pub const WEDGE_HALF: u32 = WEDGE_WIDEST / 2 + 2;

pub struct Atlas {
    packer: AtlasAllocator,
    pub side: u32,
    /// Placed, and not yet in the texture.
    pub pending: Vec<(UVec2, Image)>,
    /// Something has found no room.
    pub overflowed: bool,
    /// Solid white, so that plain triangles batch with everything else.
    pub white: Vec2,
    /// From left to right, the fade across a soft ribbon.
    pub beam: Region,
    /// Row n holds a centred bar, n texels wide. A ribbon that takes the row of its own width in pixels
    /// has smooth edges with only two vertices to a rung.
    pub wedge: Region,
}

impl Atlas {
    pub fn new(side: u32) -> Self {
        const BEAM_TEXELS: u32 = 65;
        let packer = AtlasAllocator::new(size2(side as i32, side as i32));
        let mut atlas = Self {
            packer,
            side,
            pending: Vec::new(),
            overflowed: false,
            white: Vec2::ZERO,
            beam: Region::default(),
            wedge: Region::default(),
        };
        let white = atlas.place(&Image::from_fn(3, 3, |_, _| [255; 4])).unwrap_or_default();
        atlas.white = white.min.midpoint(white.max);
        let beam = Image::from_fn(BEAM_TEXELS, 3, |x, _| {
            [(falloff((x as f32 / (BEAM_TEXELS / 2) as f32 - 1.0).powi(2)).powf(0.75) * 255.0) as u8; 4]
        });
        atlas.beam = atlas.place(&beam).unwrap_or_default();
        let wedge = Image::from_fn(2 * WEDGE_HALF + 1, WEDGE_WIDEST + 1, |x, width| {
            let cover = width as f32 / 2.0 + 0.5 - x.abs_diff(WEDGE_HALF) as f32;
            [(cover.min(width as f32) * 255.0) as u8; 4]
        });
        atlas.wedge = atlas.place(&wedge).unwrap_or_default();
        atlas
    }

    pub fn place(&mut self, image: &Image) -> Option<Region> {
        let Some(place) = self.packer.allocate(size2(image.width as i32, image.height as i32)) else {
            self.overflowed = true;
            return None;
        };
        let corner = uvec2(place.rectangle.min.x as u32, place.rectangle.min.y as u32);
        self.pending.push((corner, image.clone()));
        let (far, side) = (corner + uvec2(image.width, image.height), self.side as f32);
        Some(Region { min: (corner.as_vec2() + 0.5) / side, max: (far.as_vec2() - 0.5) / side })
    }
}
