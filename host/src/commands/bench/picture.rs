//! The cost of building a frame, and the frame rate at each quality.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use paperwick_api::draw::DrawList;
use paperwick_api::profile::Quality;
use paperwick_api::setup::BotKind;
use paperwick_render::{Mesher, Screen};
use paperwick_view::vfx;

use super::{Table, Target, crowd, median_millis};
use crate::cli::{Globals, MatchArgs};
use crate::gl::Surface;
use crate::headless::Headless;

const PIXELS: (u32, u32) = (1280, 720);
/// A frame rate is taken over this many frames, or as many as fit in this time.
const MOST_FRAMES: usize = 600;
const LONGEST: Duration = Duration::from_secs(5);
const PARTICLES: usize = 3000;

pub fn measure(globals: &Globals, table: &mut Table) -> Result<()> {
    let mut surface = Surface::hidden(PIXELS)?;
    table.note(&format!("Picture, at 1280x720 on {}", surface.renderer.device()))?;
    build_a_frame(globals, &mut surface, table)?;
    let fight =
        MatchArgs { bot: Some(BotKind::Expert), wave: Some(4), invincible: true, ..MatchArgs::default() };
    for quality in [Quality::Low, Quality::Medium, Quality::High] {
        let target = if quality == Quality::Low { Target::AtLeast(30.0) } else { Target::None };
        let mut fighting = Headless::open(globals, &fight)?;
        (0..600).for_each(|_| _ = fighting.step());
        for (scene, game) in [("the expert bot in wave 4", fighting), ("22 enemies", crowd(globals)?)] {
            let (rate, sharpness, waited) = frame_rate(game, quality, &mut surface);
            table.row(&format!("Quality {}: {scene}", <&str>::from(quality)), rate, "fps", target)?;
            if quality == Quality::Low {
                table.row(
                    "  with the world at a resolution of",
                    f64::from(sharpness * 100.0),
                    "%",
                    Target::None,
                )?;
                table.row(
                    "  frames in which the flash limit waits for the driver",
                    waited * 100.0,
                    "%",
                    Target::None,
                )?;
            }
        }
    }
    Ok(())
}

/// All that the game does on the CPU for one frame, from the state to the vertices, at high quality.
fn build_a_frame(globals: &Globals, surface: &mut Surface, table: &mut Table) -> Result<()> {
    let mut session = crowd(globals)?.session;
    let run = session.state.run.as_mut().context("the crowd has no match")?;
    let particles = vfx::stage_particles(&mut run.vfx, &run.fight, &session.content, PARTICLES);
    ensure!(particles >= PARTICLES, "only {particles} particles could be staged");
    let (mut mesher, mut list, screen) = (Mesher::new(u32::MAX), DrawList::default(), Screen::new(PIXELS));
    let viewpoint = mesher.viewpoint(screen);
    mesher.set_shapes(session.media().shapes);
    session.view(&viewpoint, &mut list);
    let first = median_millis(1, || mesher.build(&list, screen));
    table.row("Paint the shapes of a first frame", first, "ms", Target::None)?;

    let scene = format!("22 enemies, {particles} particles");
    let listing = median_millis(200, || session.view(&viewpoint, &mut list));
    table.row(&format!("{scene}: draw list"), listing, "ms", Target::None)?;
    let both = median_millis(200, || {
        session.view(&viewpoint, &mut list);
        mesher.build(&list, screen);
    });
    let target = Target::AtMost(1.0).in_release();
    table.row(&format!("{scene}: draw list and mesh"), both, "ms", target)?;

    surface.renderer.set_shapes(session.media().shapes);
    let stats = surface.renderer.draw(&list, PIXELS);
    table.row(&format!("{scene}: draw calls"), stats.draw_calls.into(), "", Target::AtMost(30.0))?;
    table.row(&format!("{scene}: triangles"), stats.triangles as f64, "", Target::None)
}

/// Whole frames of live play, each finished before the next is begun, the sharpness that low ends on, and
/// the share of frames in which the flash limit would have waited anyway.
fn frame_rate(mut game: Headless, quality: Quality, surface: &mut Surface) -> (f64, f32, f64) {
    let settings = &mut game.session.state.profile.settings;
    (settings.picture_quality, settings.particle_quality) = (quality, quality);
    let Surface { renderer, window, .. } = surface;
    let (viewpoint, mut list) = (renderer.viewpoint(PIXELS), DrawList::default());
    // A window has done this by the end of its title screen.
    game.session.view(&viewpoint, &mut list);
    renderer.draw(&list, PIXELS);
    renderer.paint_all();
    let (mut sharpness, mut waits) = (1.0, 0);
    let mut frame = || {
        game.step();
        game.session.view(&viewpoint, &mut list);
        let began = Instant::now();
        let stats = renderer.draw(&list, PIXELS);
        window.gl_swap_window();
        renderer.wait();
        renderer.took(began.elapsed());
        sharpness = stats.sharpness;
        waits += u32::from(stats.has_waited);
    };
    // The driver compiles each shader when it is first used.
    (0..5).for_each(|_| frame());
    let began = Instant::now();
    let frames = (0..MOST_FRAMES).take_while(|_| began.elapsed() < LONGEST).inspect(|_| frame()).count();
    (frames as f64 / began.elapsed().as_secs_f64(), sharpness, f64::from(waits) / (frames + 5) as f64)
}
