//! How a [`Vertex`] is described to OpenGL.

use std::mem::offset_of;

use glow::{Context, HasContext};

use crate::mesh::Vertex;

/// The count, type and offset of each, in the order of `stamp.vert`'s locations.
const ATTRIBUTES: [(i32, u32, usize); 6] = [
    (4, glow::FLOAT, offset_of!(Vertex, place)),
    (4, glow::FLOAT, offset_of!(Vertex, color)),
    (4, glow::UNSIGNED_BYTE, offset_of!(Vertex, wash)),
    (4, glow::UNSIGNED_BYTE, offset_of!(Vertex, ember)),
    (2, glow::SHORT, offset_of!(Vertex, grain)),
    (2, glow::SHORT, offset_of!(Vertex, harm)),
];
const STRIDE: usize = size_of::<Vertex>();

const _: () = {
    assert!(STRIDE.is_multiple_of(4), "Metal and AMD's drivers want a stride that is a multiple of 4");
    let mut location = 0;
    while location < ATTRIBUTES.len() {
        let (_, _, offset) = ATTRIBUTES[location];
        assert!(offset.is_multiple_of(4), "Metal and AMD's drivers want offsets that are multiples of 4");
        location += 1;
    }
};

/// Gives the vertex array with its buffers: vertices, then indices.
pub fn create(gl: &Context) -> Result<(glow::VertexArray, [glow::Buffer; 2]), String> {
    // SAFETY: the context is current, and each attribute lies within a `Vertex`.
    unsafe {
        let layout = gl.create_vertex_array()?;
        let buffers = [gl.create_buffer()?, gl.create_buffer()?];
        gl.bind_vertex_array(Some(layout));
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffers[0]));
        gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(buffers[1]));
        for (location, (count, kind, offset)) in (0..).zip(ATTRIBUTES) {
            let is_share = kind == glow::UNSIGNED_BYTE;
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_pointer_f32(location, count, kind, is_share, STRIDE as i32, offset as i32);
        }
        Ok((layout, buffers))
    }
}
