//! `paperwick poses`: rigs and clips in a grid, with hit boxes, for whoever is editing them.

use std::path::PathBuf;

use anyhow::Result;
use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, Face, TextStyle};
use paperwick_api::id::{ClipId, ContentId, RigId};
use paperwick_api::{Affine2, Vec2, vec2};
use paperwick_app::draft::Draft;
use paperwick_app::exit::Usage;
use paperwick_content::Content;
use paperwick_content::figure::{Dress, Rig};
use paperwick_content::schema::Move;
use paperwick_content::table::Table;
use paperwick_render::Screen;

use crate::cli::Globals;
use crate::gl::Surface;
use crate::output::Outputs;

const LONGEST_SIDE: f32 = 8192.0;
const REST_CELL: Vec2 = vec2(230.0, 290.0);
const CLIP_CELL: Vec2 = vec2(330.0, 280.0);
const MOVE_TIMES: [f32; 6] = [0.4, 0.8, 1.0, 1.4, 2.0, 2.5];
const OTHER_TIMES: [f32; 6] = [0.0, 0.17, 0.33, 0.5, 0.67, 0.9];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The rigs to show [default: all]
    #[arg(value_name = "RIG")]
    rigs: Vec<String>,
    /// The PNG to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Shows these clips, or moves with their smear and hit box, a row each, in place of the rigs at rest
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    clips: Vec<String>,
    /// The clip times to show [default: six through the clip]
    #[arg(long, value_name = "TIME,...", value_delimiter = ',')]
    times: Vec<f32>,
    /// Cells in a row
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = clap::value_parser!(u16).range(1..))]
    columns: u16,
    /// Pixels for each unit of the view
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    zoom: f32,
    /// Enlarges each cell but not its figure, to make room for a boss
    #[arg(long, value_name = "FACTOR", default_value_t = 1.0)]
    room: f32,
    /// Adds what elites, last phases and high ranks wear
    #[arg(long)]
    finery: bool,
}

struct Cell<'a> {
    label: String,
    rig: &'a Rig,
    clip: ClipId,
    action: Option<&'a Move>,
    time: f32,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    Outputs::new(globals).claim("--out", Some(&args.out))?;
    let session = globals.source()?.open()?;
    let cells = args.cells(&session.content)?;
    let size = if args.clips.is_empty() { REST_CELL } else { CLIP_CELL } * args.room;
    let columns = usize::from(args.columns).min(cells.len());
    let whole = size * vec2(columns as f32, cells.len().div_ceil(columns) as f32);
    let pixels = (whole * args.zoom).round();
    if !(pixels.is_finite() && pixels.min_element() >= 1.0 && pixels.max_element() <= LONGEST_SIDE) {
        return Err(Usage(format!("that sheet would not be from 1 to {LONGEST_SIDE} pixels a side")).into());
    }
    let pixels = pixels.as_uvec2().into();

    let mut list = DrawList::default();
    list.camera(Screen::new(pixels).to_pixels().inverse() * Affine2::from_scale(Vec2::splat(args.zoom)));
    let night = Rgba::new(0.06, 0.08, 0.2, 1.0);
    list.rectangle(Vec2::ZERO, whole, night, night);
    for (index, cell) in cells.iter().enumerate() {
        let corner = size * vec2((index % columns) as f32, (index / columns) as f32);
        cell.draw(&session.content, corner, size, args.finery, &mut list);
    }
    let mut surface = Surface::hidden((16, 16))?;
    surface.renderer.set_shapes(session.media().shapes);
    let picture = surface.renderer.picture(&list, pixels)?;
    Draft::write(&args.out, |path| picture.save(path))
}

impl Args {
    fn cells<'a>(&self, content: &'a Content) -> Result<Vec<Cell<'a>>, Usage> {
        if !self.times.iter().all(|time| (0.0..=3.0).contains(time)) {
            return Err(Usage("--times must each be from 0 to 3".into()));
        }
        let figures = &content.figures;
        let mut rigs: Vec<RigId> =
            self.rigs.iter().map(|name| find(&figures.rigs, name)).collect::<Result<_, _>>()?;
        if rigs.is_empty() {
            rigs.extend(figures.rigs.iter().map(|(id, _)| id));
        }
        let mut cells = Vec::new();
        for id in rigs {
            let rig = &figures.rigs[id];
            if self.clips.is_empty() {
                let label = figures.rigs.name(id).to_string();
                cells.extend(rig.rests.iter().map(|&clip| Cell {
                    label: label.clone(),
                    rig,
                    clip,
                    action: None,
                    time: 0.0,
                }));
            }
            for name in &self.clips {
                let action = content.moves.get(ContentId::of(name));
                let clip =
                    rig.own(action.map_or_else(|| find(&figures.clips, name), |action| Ok(action.clip))?);
                let usual = if action.is_some() { &MOVE_TIMES } else { &OTHER_TIMES };
                let times = if self.times.is_empty() { usual.as_slice() } else { &self.times };
                cells.extend(times.iter().map(|&time| Cell {
                    label: format!("{name} {time}"),
                    rig,
                    clip,
                    action,
                    time,
                }));
            }
        }
        Ok(cells)
    }
}

fn find<I: ContentId, T>(table: &Table<I, T>, name: &str) -> Result<I, Usage> {
    Some(I::of(name)).filter(|&id| table.contains(id)).ok_or_else(|| {
        let names: Vec<&str> = table.entries().iter().map(|entry| entry.name.as_str()).collect();
        Usage(format!("there is no {} named \"{name}\"; there are: {}", I::KIND, names.join(", ")))
    })
}

impl Cell<'_> {
    fn draw(&self, content: &Content, corner: Vec2, size: Vec2, finery: bool, list: &mut DrawList) {
        let (figures, rig, feet) = (&content.figures, self.rig, corner + vec2(size.x * 0.38, size.y - 22.0));
        let (deck, placement) = (Rgba::new(0.2, 0.16, 0.22, 1.0), Affine2::from_translation(feet));
        list.rectangle(corner.with_y(feet.y), corner + size - vec2(4.0, 0.0), deck, deck);
        list.text(
            corner + vec2(6.0, size.y - 6.0),
            TextStyle::new(Face::Body, 14.0, Rgba::WHITE),
            &self.label,
        );
        // A stance's own strikes and breathing start from that stance.
        let stance = rig.rests.iter().position(|&rest| rest == self.clip).unwrap_or(0);
        let rest = &figures.rest(rig, stance, 0.0);
        if let Some(action) = self.action {
            if let Some(hit) = action.hit.as_ref().filter(|_| (1.0..2.0).contains(&self.time)) {
                let (min, red) = (feet + vec2(hit.area.x, hit.area.y), Rgba::new(1.0, 0.2, 0.2, 0.14));
                list.rectangle(min, min + vec2(hit.area.width, hit.area.height), red, red);
            }
            let phases = [action.windup, action.active, action.recovery].into_iter().enumerate();
            let age = phases
                .map(|(phase, length)| (self.time - phase as f32).clamp(0.0, 1.0) * length.0 as f32)
                .sum();
            figures.draw_smear(rig, rest, content.stroke(rig, action, age), placement, 0.0, list);
        }
        let (phase, rank) = if finery { (u32::MAX, usize::MAX) } else { (1, 0) };
        let dress = Dress { candle: 1.0, elite: finery, phase, rank, ..Dress::default() };
        figures.draw(
            rig,
            &rig.pose(&figures.clips[self.clip].sample(rest, self.time)),
            placement,
            &dress,
            list,
        );
    }
}
