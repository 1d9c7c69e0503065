//! Reads a framebuffer without waiting for it to be drawn.

use std::sync::Arc;

use anyhow::{Error, Result};
use glam::UVec2;
use glow::{Context, HasContext, PixelPackData};

use super::objects::Target;

pub struct Readback {
    gl: Arc<Context>,
    buffer: glow::Buffer,
    size: UVec2,
    fence: Option<glow::Fence>,
}

impl Readback {
    pub fn new(gl: &Arc<Context>, size: UVec2) -> Result<Self> {
        // SAFETY: the context is current.
        let buffer = unsafe { gl.create_buffer().map_err(Error::msg)? };
        Ok(Self { gl: gl.clone(), buffer, size, fence: None })
    }

    /// `from` is of the size that this was made for.
    pub fn begin(&mut self, from: &Target) {
        let (gl, [width, height]) = (&self.gl, self.size.as_ivec2().to_array());
        from.bind();
        // SAFETY: the context is current, and the buffer is given room for the rectangle.
        unsafe {
            gl.bind_buffer(glow::PIXEL_PACK_BUFFER, Some(self.buffer));
            gl.buffer_data_size(glow::PIXEL_PACK_BUFFER, 4 * width * height, glow::STREAM_READ);
            gl.read_pixels(
                0,
                0,
                width,
                height,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                PixelPackData::BufferOffset(0),
            );
            gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            self.fence = gl.fence_sync(glow::SYNC_GPU_COMMANDS_COMPLETE, 0).ok();
        }
    }

    pub fn is_ready(&self) -> bool {
        // SAFETY: the context is current, and the fence lives until `end`.
        self.fence.is_none_or(|fence| unsafe { self.gl.get_sync_status(fence) } == glow::SIGNALED)
    }

    /// Waits, unless it is ready.
    pub fn end(&mut self, pixels: &mut Vec<[u8; 4]>) {
        pixels.resize(self.size.element_product() as usize, [0; 4]);
        // SAFETY: the context is current, and `pixels` is as large as the buffer.
        unsafe {
            self.gl.bind_buffer(glow::PIXEL_PACK_BUFFER, Some(self.buffer));
            self.gl.get_buffer_sub_data(glow::PIXEL_PACK_BUFFER, 0, pixels.as_flattened_mut());
            self.gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            self.fence.take().into_iter().for_each(|fence| self.gl.delete_sync(fence));
        }
    }
}

impl Drop for Readback {
    fn drop(&mut self) {
        // SAFETY: the context outlives the renderer, and nothing else holds these ids.
        unsafe {
            self.fence.take().into_iter().for_each(|fence| self.gl.delete_sync(fence));
            self.gl.delete_buffer(self.buffer);
        }
    }
}
