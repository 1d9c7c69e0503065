//! Sprites as quads: one if it can be, a grid if it is lit, and patches if much of it is empty.

use glam::{Vec2, vec2};
use paperwick_api::color::Rgba;
use paperwick_api::draw::Sprite;
use paperwick_api::id::ContentId;

use super::lights::LightMap;
use super::triangles::{Four, Mesh, Vertex, blended, moved};
use super::{Mesher, Shader};
use crate::noise::hash;
use crate::patches::Patch;
use crate::sprite_cache::Stamp;

/// The most cells along a side of a lit patch.
const MOST_CELLS: u32 = 64;

/// A stamp where it lies: the place of its first corner's vertex, and how that changes across and down.
#[derive(Clone, Copy)]
struct Laid {
    corner: Four,
    across: Four,
    down: Four,
    color: Four,
}

impl Laid {
    #[inline(always)]
    fn is_seen(&self, Patch { from, to }: Patch, screen: Vec2) -> bool {
        let (Self { corner, across, down, .. }, middle, half) = (*self, from.midpoint(to), (to - from) / 2.0);
        let middle = moved(moved(corner, across, middle.x), down, middle.y);
        let is_within = |axis: usize, half_screen: f32| {
            (middle[axis] - half_screen).abs()
                < half_screen + across[axis].abs() * half.x + down[axis].abs() * half.y
        };
        is_within(0, screen.x / 2.0) & is_within(1, screen.y / 2.0)
    }

    #[inline(always)]
    fn corners(&self) -> [Vertex; 4] {
        let Self { corner, across, down, color } = *self;
        let (second, fourth) = (moved(corner, across, 1.0), moved(corner, down, 1.0));
        let vertex = |place| Vertex::new(place, color);
        [vertex(corner), vertex(second), vertex(moved(second, down, 1.0)), vertex(fourth)]
    }

    /// A patch in cells of at most `cell` pixels, each vertex finished by `finish` from its place in the stamp.
    #[inline(always)]
    fn grid(
        &self,
        Patch { from, to }: Patch,
        cell: f32,
        mesh: &mut Mesh,
        finish: impl Fn(&mut Vertex, Vec2),
    ) {
        let Self { corner, across, down, color } = *self;
        let cells = |[x, y, ..]: Four, share: f32| {
            (((x * x + y * y).sqrt() * share / cell) as u32).min(MOST_CELLS) + 1
        };
        let (columns, rows) = (cells(across, to.x - from.x), cells(down, to.y - from.y));
        let (first, step) = (mesh.vertices.len(), (to - from) / vec2(columns as f32, rows as f32));
        for row in 0..rows + 1 {
            // The last is exact, so that patches meet.
            let y = if row == rows { to.y } else { from.y + step.y * row as f32 };
            mesh.vertices.extend((0..columns + 1).map(|column| {
                let share = vec2(if column == columns { to.x } else { from.x + step.x * column as f32 }, y);
                let mut vertex = Vertex::new(moved(moved(corner, down, y), across, share.x), color);
                finish(&mut vertex, share);
                vertex
            }));
        }
        mesh.weave(first, columns as usize + 1);
    }
}

impl Mesher {
    #[inline(always)]
    pub(super) fn sprite(&mut self, sprite: &Sprite) {
        let to_pixels = self.camera * sprite.transform;
        let (x_axis, y_axis) = (to_pixels.matrix2.x_axis, to_pixels.matrix2.y_axis);
        let (wide, tall) = (x_axis.dot(x_axis), y_axis.dot(y_axis));
        let scale_squared = if wide > tall { wide } else { tall };
        if !((sprite.tint.a > 0.002)
            & (sprite.eaten < 1.0)
            & (scale_squared > 0.0)
            & (wide + tall < f32::MAX))
        {
            return;
        }
        let drawn = scale_squared * self.resolution * self.resolution;
        let Some(stamp) = self.sprite_cache.stamp(sprite.shape, drawn, &mut self.atlas) else { return };
        let (corner, across, down) =
            (to_pixels.transform_point2(stamp.min), x_axis * stamp.size.x, y_axis * stamp.size.y);
        let (uv, span) = (stamp.region.min, stamp.region.max - stamp.region.min);
        let laid = Laid {
            corner: [corner.x, corner.y, uv.x, uv.y],
            across: [across.x, across.y, span.x, 0.0],
            down: [down.x, down.y, 0.0, span.y],
            color: blended(sprite.tint, sprite.glow),
        };
        if !laid.is_seen(Patch::WHOLE, self.pixels) {
            return;
        }
        let shader = shader_for(sprite);
        let is_marked = shader != Shader::Plain;
        // Patches meet part way along each other's edges, which can show cracks unless they are level.
        let is_patched = !stamp.patches.is_empty() & (x_axis.y == 0.0) & (y_axis.x == 0.0);
        if is_patched | (sprite.lit > 0.0) {
            let patches = if is_patched { &stamp.patches[..] } else { &[Patch::WHOLE] };
            let marks = is_marked.then(|| Marks::of(sprite, stamp));
            for &patch in patches.iter().filter(|&&patch| laid.is_seen(patch, self.pixels)) {
                piece(laid, patch, sprite, marks.as_ref(), &self.lights, &mut self.mesh);
            }
        } else if is_marked {
            let (mut corners, marks) = (laid.corners(), Marks::of(sprite, stamp));
            for (corner, share) in corners.iter_mut().zip([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]) {
                marks.put(corner, share);
            }
            self.mesh.quad(corners);
        } else {
            self.mesh.quad(laid.corners());
        }
        self.mesh.covered(shader, across.perp_dot(down).abs() * self.pixel_area);
    }
}

#[inline(always)]
fn shader_for(sprite: &Sprite) -> Shader {
    if (sprite.torn > 0.0) | (sprite.eaten > 0.0) {
        Shader::Marked
    } else if sprite.cut.is_some() {
        Shader::Dyed
    } else if sprite.wash.a > 0.0 {
        Shader::Washed
    } else {
        Shader::Plain
    }
}

#[inline(never)]
fn piece(
    laid: Laid,
    patch: Patch,
    sprite: &Sprite,
    marks: Option<&Marks>,
    lights: &LightMap,
    mesh: &mut Mesh,
) {
    let lit = sprite.lit * sprite.tint.a.min(1.0);
    laid.grid(patch, if lit > 0.0 { lights.mesh_cell } else { f32::MAX }, mesh, |vertex, share| {
        if lit > 0.0 {
            vertex.color = moved(vertex.color, lights.at(vertex.at()), lit);
        }
        if let Some(marks) = marks {
            marks.put(vertex, share);
        }
    });
}

/// What the plain shader cannot draw, in the units of a [`Vertex`].
struct Marks {
    wash: [u8; 4],
    ember: [u8; 4],
    damage: i16,
    /// These two are each a value at the stamp's first corner, and its change across and down.
    grain: (Vec2, Vec2),
    kept: (f32, Vec2),
}

impl Marks {
    #[inline(always)]
    fn of(sprite: &Sprite, stamp: &Stamp) -> Self {
        let Sprite { shape, transform, wash, torn, eaten, ember, cut, .. } = *sprite;
        let byte = |share: f32| (share * 255.0 + 0.5) as u8;
        let bytes = |color: Rgba| [byte(color.r), byte(color.g), byte(color.b), byte(color.a)];
        // Where on the sheet this shape was cut from, so that no two tear alike.
        let offcut = vec2(hash(shape.bits(), 0), hash(shape.bits(), 1)) * 128.0;
        let kept = cut.map_or((i16::MAX.into(), Vec2::ZERO), |cut| {
            let normal = cut.normal.normalize_or_zero() * 16.0;
            let change = transform.matrix2.transpose() * normal * stamp.size;
            ((transform.transform_point2(stamp.min) - cut.through).dot(normal), change)
        });
        let grain = ((stamp.min + offcut) * 8.0, stamp.size * 8.0);
        let damage = i16::from_le_bytes([byte(torn), byte(eaten)]);
        Self { wash: bytes(wash), ember: bytes(ember), damage, grain, kept }
    }

    /// `share` runs from 0 to 1 across and down the stamp.
    #[inline(always)]
    fn put(&self, vertex: &mut Vertex, share: Vec2) {
        let grain = self.grain.0 + self.grain.1 * share;
        vertex.wash = self.wash;
        vertex.ember = self.ember;
        vertex.harm.damage = self.damage;
        vertex.grain = [grain.x as i16, grain.y as i16];
        vertex.harm.kept = (self.kept.0 + self.kept.1.dot(share)) as i16;
    }
}
