//! `paperwick shot`: the real renderer's pictures, with no display.

mod camera;
mod press;
mod shapes;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use camera::Camera;
use paperwick_api::draw::DrawList;
use paperwick_api::input::Input;
use paperwick_api::profile::{Profile, Quality};
use paperwick_api::setup::Start;
use paperwick_api::{Vec2, vec2};
use paperwick_app::draft::Draft;
use paperwick_content::folder::{LARGEST_FILE, read_at_most};
use paperwick_content::scenario::Scenario;
use paperwick_linked::MODULES;
use paperwick_session::{Session, scenario};

use crate::cli::{Globals, MatchArgs, one_of};
use crate::gl::Surface;
use crate::headless::Headless;
use crate::output::Outputs;

/// A program writes these, and a second of a crowd takes some 15 MB.
const LARGEST_LISTS: u64 = 1 << 30;

#[derive(Clone, Debug, clap::Args)]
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
    /// In place of a match: a scenario, as `sim` takes it
    #[arg(long, group = "subject", value_name = "FILE")]
    scenario: Option<PathBuf>,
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
    let scenario = args.scenario.as_deref().map(|path| stage(path, &mut game)).transpose()?;
    let given = match (&args.lists, &args.shapes) {
        (Some(path), _) => {
            let lists = DrawList::unpack(&read(path, LARGEST_LISTS)?).filter(|lists| !lists.is_empty());
            Some(lists.with_context(|| format!("{} holds no draw lists of this build", path.display()))?)
        }
        (_, Some(text)) => Some(vec![shapes::sheet(&game.session.content, text)?]),
        _ => None,
    };
    let frames = given.as_ref().map_or(args.frames, |lists| lists.len() as u32);
    let outputs = Outputs::new(globals)
        .reading(args.scenario.as_deref(), "the scenario")
        .reading(args.state.as_deref(), "the saved state")
        .reading(args.lists.as_deref(), "the file of draw lists");
    let mut shoot_to = |out: &Path| {
        let args = Args { out: out.to_owned(), ..args.clone() };
        shoot(&args, Camera::new(&args, frames)?, &mut game, scenario.as_ref(), given.as_deref())
    };
    if !args.numbered {
        outputs.claim("--out", Some(&args.out))?;
        let draft = Draft::begin(&args.out)?;
        shoot_to(draft.path())?;
        return draft.commit();
    }
    (0..frames).try_for_each(|frame| outputs.refuse_if_taken("--out", &numbered(&args.out, frame)))?;
    outputs.claim("--out", Some(&numbered(&args.out, 0)))?;
    // No old frame is replaced until every new one is made.
    let beside = std::path::absolute(&args.out)?.with_file_name("");
    let scratch = tempfile::Builder::new().prefix(".frames").tempdir_in(beside)?;
    let made = scratch.path().join("frame.png");
    shoot_to(&made)?;
    (0..frames).try_for_each(|frame| {
        let made = numbered(&made, frame);
        Draft::write(&numbered(&args.out, frame), |path| Ok(fs::write(path, fs::read(&made)?)?))?;
        Ok(fs::remove_file(made)?)
    })
}

/// As the camera names each frame of `--numbered`.
fn numbered(out: &Path, frame: u32) -> PathBuf {
    let mut name = out.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{frame:04}.png"));
    out.with_file_name(name)
}

fn shoot(
    args: &Args,
    mut camera: Camera,
    game: &mut Headless,
    scenario: Option<&Scenario>,
    given: Option<&[DrawList]>,
) -> Result<()> {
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
                step(game, scenario);
            }
            press::play(if frame == 0 { &args.press } else { &[] }, args.frames > 1, game);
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
        let mut game = Headless::start(globals.source()?.open()?, &start)?;
        if let Some(path) = &self.state {
            let restored = game.session.restore(&read(path, LARGEST_FILE)?);
            restored.map_err(|cause| anyhow!("cannot go on from {}: {cause}", path.display()))?;
        }
        Ok(game)
    }
}

/// Puts a scenario's fight in the place of the match.
fn stage(path: &Path, game: &mut Headless) -> Result<Scenario> {
    let Session { content, state, .. } = &mut game.session;
    let scenario = Scenario::parse(&path.display().to_string(), &read(path, LARGEST_FILE)?, content)
        .map_err(paperwick_mods::listed)?;
    state.run = Some(
        scenario::stage(&scenario, content, &MODULES)
            .map_err(|cause| anyhow!("{}: {cause}", path.display()))?,
    );
    Ok(scenario)
}

fn step(game: &mut Headless, scenario: Option<&Scenario>) {
    let Session { content, state, .. } = &mut game.session;
    let replayed = scenario.zip(state.run.as_mut()).map(|(scenario, run)| {
        let mut input = scenario::input_at(scenario, run.fight.tick, content);
        paperwick_session::run::let_bot_play(run, content, &MODULES, &mut input);
        input
    });
    game.step_with(&Input { replayed, ..Input::default() });
}

fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    read_at_most(path, most_bytes).with_context(|| format!("cannot read {}", path.display()))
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
