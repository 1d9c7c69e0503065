//! Pixels in memory: paintings, letters and pictures that were read back.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Rows from the top, of RGBA with premultiplied alpha.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    pub fn from_fn(width: u32, height: u32, mut pixel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Self { width, height, pixels }
    }

    /// Clear outside the image.
    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        if x < self.width && y < self.height {
            self.pixels[y as usize * self.width as usize + x as usize]
        } else {
            [0; 4]
        }
    }

    pub fn crop(&self, (left, top): (u32, u32), (width, height): (u32, u32)) -> Self {
        Self::from_fn(width, height, |x, y| self.at(left + x, top + y))
    }

    /// Each square of `factor` pixels a side, averaged into one.
    pub fn shrunk(&self, factor: u32) -> Self {
        Self::from_fn(self.width.div_ceil(factor), self.height.div_ceil(factor), |x, y| {
            let count = factor * factor;
            let mut sums = [count / 2; 4];
            for index in 0..count {
                let pixel = self.at(x * factor + index % factor, y * factor + index / factor);
                sums = std::array::from_fn(|channel| sums[channel] + u32::from(pixel[channel]));
            }
            sums.map(|sum| (sum / count) as u8)
        })
    }

    /// With a clear border.
    pub fn padded(&self, by: u32) -> Self {
        let (width, height) = (self.width + 2 * by, self.height + 2 * by);
        Self::from_fn(width, height, |x, y| self.at(x.wrapping_sub(by), y.wrapping_sub(by)))
    }

    /// `frames`, all of one size, in rows of `columns` with a line between them.
    pub fn sheet(frames: &[Self], columns: u32) -> Self {
        const GAP: u32 = 2;
        let Some(first) = frames.first() else { return Self::default() };
        let (across, down) = (first.width + GAP, first.height + GAP);
        let rows = (frames.len() as u32).div_ceil(columns);
        Self::from_fn(across * columns - GAP, down * rows - GAP, |x, y| {
            let frame = frames.get((y / down * columns + x / across) as usize);
            frame.map_or([0; 4], |frame| frame.at(x % across, y % down))
        })
    }

    /// Writes a PNG with no alpha.
    pub fn save(&self, path: &Path) -> Result<()> {
        self.write(path, png::Compression::Balanced)
    }

    /// Makes a larger file in a fraction of the time, for one frame of many.
    pub fn save_quickly(&self, path: &Path) -> Result<()> {
        self.write(path, png::Compression::Fast)
    }

    fn write(&self, path: &Path, compression: png::Compression) -> Result<()> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_compression(compression);
        encoder.set_color(png::ColorType::Rgb);
        let colors: Vec<u8> = self.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&colors)?;
        writer.finish()?;
        fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
    }

    /// Reads what [`Self::save`] wrote.
    pub fn load(path: &Path) -> Result<Self> {
        let file = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().context("the picture is too large")?];
        let info = reader.next_frame(&mut bytes)?;
        let is_plain = (info.color_type, info.bit_depth) == (png::ColorType::Rgb, png::BitDepth::Eight);
        ensure!(is_plain, "{} is not 8-bit RGB", path.display());
        let pixels = bytes.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
        Ok(Self { width: info.width, height: info.height, pixels })
    }
}
