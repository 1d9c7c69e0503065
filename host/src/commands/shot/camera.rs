//! Takes frames, crops them, and writes them out.

use anyhow::Result;
use paperwick_api::draw::DrawList;
use paperwick_api::{Vec2, vec2};
use paperwick_app::exit::{Usage, tell};
use paperwick_render::{Image, Renderer, Screen};

use super::Args;

const LONGEST_SIDE: u32 = 8192;
const MOST_SHEET_PIXELS: u64 = 1 << 27;

pub struct Camera<'a> {
    args: &'a Args,
    pub pixels: (u32, u32),
    /// The corner and the size of the part to keep.
    kept: ((u32, u32), (u32, u32)),
    columns: u32,
    taken: u32,
    /// How many of those the flash limit altered.
    limited: u64,
    sheet: Vec<Image>,
}

impl<'a> Camera<'a> {
    pub fn new(args: &'a Args, frames: u32) -> Result<Self, Usage> {
        let is_sheet = frames > 1 && !args.numbered;
        let (width, height) =
            args.size.unwrap_or(if is_sheet && args.crop.is_none() { (640, 360) } else { (1280, 720) });
        let size = (vec2(width as f32, height as f32) * args.zoom).round();
        if !(size.is_finite() && size.min_element() >= 1.0 && size.max_element() <= LONGEST_SIDE as f32) {
            return Err(Usage(format!(
                "--size times --zoom must give from 1 to {LONGEST_SIDE} pixels a side"
            )));
        }
        let pixels = size.as_uvec2().into();
        let to_pixels =
            |at| Screen::new(pixels).to_pixels().transform_point2(at).round().clamp(Vec2::ZERO, size);
        let (min, max) =
            args.crop.map_or((Vec2::ZERO, size), |(at, size)| (to_pixels(at), to_pixels(at + size)));
        let kept = (max - min).as_uvec2();
        if kept.min_element() == 0 {
            return Err(Usage("--crop keeps nothing of the picture".into()));
        }
        if is_sheet && u64::from(kept.element_product()) * u64::from(frames) > MOST_SHEET_PIXELS {
            return Err(Usage(
                "that sheet would be too large: use fewer --frames, a smaller --size, or --numbered".into(),
            ));
        }
        let columns = args.columns.unwrap_or((frames as f32).sqrt().ceil() as u32).min(frames);
        Ok(Self {
            args,
            pixels,
            kept: (min.as_uvec2().into(), kept.into()),
            columns,
            taken: 0,
            limited: 0,
            sheet: Vec::new(),
        })
    }

    pub fn take(&mut self, renderer: &mut Renderer, list: &DrawList) -> Result<()> {
        let (frame, out) =
            (renderer.picture(list, self.pixels)?.crop(self.kept.0, self.kept.1), &self.args.out);
        if self.args.numbered {
            let mut name = out.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{:04}.png", self.taken));
            frame.save_quickly(&out.with_file_name(name))?;
        } else {
            self.sheet.push(frame);
        }
        self.taken += 1;
        self.limited = renderer.limited_frames();
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        if self.limited > 0 {
            tell(format_args!("The flash limit altered {} of {} frames.", self.limited, self.taken));
        }
        if self.args.numbered { Ok(()) } else { Image::sheet(&self.sheet, self.columns).save(&self.args.out) }
    }
}
