//! `paperwick shot`: the real renderer's pictures, with no display.

mod press;
mod shapes;

use crate::cli::{Globals, MatchArgs, one_of};
use crate::content::Source;
use crate::exit::Usage;
use crate::gl::Surface;
use crate::headless::Headless;
use anyhow::{Context, Result, anyhow};
use paperwick_api::draw::DrawList;
use paperwick_api::profile::{Profile, Quality};
use paperwick_api::setup::Start;
use paperwick_api::{Vec2, vec2};
use paperwick_render::{Image, Renderer, Screen};
use std::path::{Path, PathBuf};

const LONGEST_SIDE: u32 = 8192;
const MOST_SHEET_PIXELS: u64 = 1 << 27;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The PNG to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How many ticks to play first, of 60 a second
    #[arg(long, value_name = "N", default_value_t = 0)]
    ticks: u32,
    /// Then makes these presses, a second apart, to reach a menu: `--title --press down,confirm`
    #[arg(long, value_name = "STEPS", value_delimiter = ',')]
    press: Vec<press::Press>,
    /// Shows the prompts for this device
    #[arg(long, default_value = "keyboard")]
    device: press::Prompts,
    /// Makes a sheet of this many frames
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: u32,
    /// Ticks from one frame to the next
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
    /// Frames in a row of the sheet [default: as many as make it square]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    columns: Option<u32>,
    /// Writes each frame to a file of its own: F.png becomes F-0000.png, F-0001.png and so on
    #[arg(long, conflicts_with = "columns")]
    numbered: bool,
    /// The picture's size in pixels [default: 1280x720; 640x360 for each whole frame of a sheet]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// Keeps only this rectangle, in the units of the 1280x720 view
    #[arg(long, value_name = "X,Y,W,H", value_parser = rectangle, allow_hyphen_values = true)]
    crop: Option<(Vec2, Vec2)>,
    /// Multiplies the size, to look closely at a crop or at shapes
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    zoom: f32,
    /// Of the picture and of particles
    #[arg(long, default_value = "high", value_parser = one_of::<Quality>())]
    quality: Quality,
    /// Turns that assist on
    #[arg(long)]
    high_contrast: bool,
    /// Turns that assist on
    #[arg(long)]
    reduced_flashes: bool,
    /// In place of a match: the title screen
    #[arg(long, group = "subject")]
    title: bool,
    /// In place of a match: goes on from a saved state, with the settings in it
    #[arg(long, group = "subject", value_name = "FILE")]
    state: Option<PathBuf>,
    /// In place of a match: draw lists as `DrawList::pack` gives them, a frame for each
    #[arg(long, group = "subject", value_name = "FILE")]
    lists: Option<PathBuf>,
    /// In place of a match: every shape whose name has this in it
    #[arg(long, group = "subject", value_name = "TEXT")]
    shapes: Option<String>,
    #[command(flatten)]
    game: MatchArgs,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let mut game = args.open(globals)?;
    let given = match (&args.lists, &args.shapes) {
        (Some(path), _) => {
            let lists = DrawList::unpack(&read(path)?).filter(|lists| !lists.is_empty());
            Some(lists.with_context(|| format!("{} holds no draw lists of this build", path.display()))?)
        }
        (_, Some(text)) => Some(vec![shapes::sheet(&game.session.content, text)?]),
        _ => None,
    };
    let mut camera = Camera::new(args, given.as_ref().map_or(args.frames, |lists| lists.len() as u32))?;
    let mut surface = Surface::hidden((16, 16))?;
    let renderer = &mut surface.renderer;
    renderer.set_shapes(game.session.media().shapes);
    if let Some(lists) = given {
        lists.iter().try_for_each(|list| camera.take(renderer, list))?;
    } else {
        let (mut viewpoint, mut list) = (renderer.viewpoint(camera.pixels), DrawList::default());
        viewpoint.device = args.device.into();
        for frame in 0..args.frames {
            for _ in 0..if frame == 0 { args.ticks } else { args.every } {
                game.step();
            }
            press::play(if frame == 0 { &args.press } else { &[] }, &mut game);
            game.session.view(&viewpoint, &mut list);
            camera.take(renderer, &list)?;
        }
    }
    camera.finish()
}

impl Args {
    fn open(&self, globals: &Globals) -> Result<Headless> {
        let mut profile = Profile::default();
        let settings = &mut profile.settings;
        (settings.picture_quality, settings.particle_quality) = (self.quality, self.quality);
        settings.assists.high_contrast = self.high_contrast;
        settings.assists.reduced_flashes = self.reduced_flashes;
        if !self.title && self.state.is_none() {
            return Headless::open_with(globals, &self.game, profile);
        }
        let start = Start { profile, setup: None, seed: self.game.seed.unwrap_or(1) };
        let mut game = Headless::start(Source::read(globals.content.as_deref())?.open()?, &start)?;
        if let Some(path) = &self.state {
            let restored = game.session.restore(&read(path)?);
            restored.map_err(|cause| anyhow!("cannot go on from {}: {cause}", path.display()))?;
        }
        Ok(game)
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Takes frames, crops them, and writes them out.
struct Camera<'a> {
    args: &'a Args,
    pixels: (u32, u32),
    /// The corner and the size of the part to keep.
    kept: ((u32, u32), (u32, u32)),
    columns: u32,
    taken: u32,
    sheet: Vec<Image>,
}

impl<'a> Camera<'a> {
    fn new(args: &'a Args, frames: u32) -> Result<Self, Usage> {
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
            sheet: Vec::new(),
        })
    }

    fn take(&mut self, renderer: &mut Renderer, list: &DrawList) -> Result<()> {
        let (frame, out) =
            (renderer.picture(list, self.pixels)?.crop(self.kept.0, self.kept.1), &self.args.out);
        if self.args.numbered {
            let mut name = out.file_stem().unwrap_or_default().to_owned();
            name.push(format!("-{:04}.png", self.taken));
            frame.save(&out.with_file_name(name))?;
        } else {
            self.sheet.push(frame);
        }
        self.taken += 1;
        Ok(())
    }

    fn finish(self) -> Result<()> {
        if self.args.numbered { Ok(()) } else { Image::sheet(&self.sheet, self.columns).save(&self.args.out) }
    }
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let sides = text.split_once('x').and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    sides.ok_or("give a width and a height in pixels, like 1920x1080")
}

fn rectangle(text: &str) -> Result<(Vec2, Vec2), &'static str> {
    let numbers: Option<Vec<f32>> = text
        .split(',')
        .map(|number| number.trim().parse().ok().filter(|number: &f32| number.is_finite()))
        .collect();
    match numbers.as_deref() {
        Some(&[x, y, width, height]) if width > 0.0 && height > 0.0 => Ok((vec2(x, y), vec2(width, height))),
        _ => Err("give the left, top, width and height, like 480,360,320,240"),
    }
}
