//! The flash limit, measured on the real renderer's pictures.
//!
//! A flash is large, after the web's accessibility guidelines, when a quarter of any part of the picture
//! that is a third of its width and height brightens by a tenth of full luminance. Luminance is averaged
//! over patches, so that an edge which only moves with the camera's shake is not taken for a flash.

use crate::support::{Finished, paperwick, repository};
use game_logic::report::{Moment, Report};
use game_logic::view::Scene;
use game_logic::{cues, run, show, view};
use paperwick_api::draw::{Command, DrawList, Viewpoint};
use paperwick_api::id::CueId;
use paperwick_api::input::MatchInput;
use paperwick_api::output::Output;
use paperwick_api::profile::{Quality, Settings};
use paperwick_api::setup::MatchSetup;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_state::Run;
use std::io::Cursor;
use strum::VariantArray;

const PATCHES: (usize, usize) = (18, 12);
const SIZE: (usize, usize) = (192, 108);
const FRAMES: usize = 76;
const TEN_A_SECOND: usize = 6;

fn content() -> Content {
    let files = paperwick_content::folder::read(&repository().join("content/data")).unwrap();
    game_logic::session::load_content(&files).unwrap()
}

fn settings(quality: Quality) -> Settings {
    Settings { picture_quality: quality, particle_quality: quality, ..Settings::default() }
}

/// The frames of a fighter at the highest rank who meets `played` in turn, ten a second. That is faster
/// than hit-stop lets a fight go, so the cues are handed straight to the show.
fn barrage(played: &[CueId], content: &Content, settings: &Settings) -> Vec<DrawList> {
    let mut run = run::begin(&MatchSetup::default(), content).unwrap();
    run.fight.fighters[0].flow.level = content.rules.flow.most;
    (0..120).for_each(|_| show::step(&mut run.show, &run.fight, content, &Report::default()));
    let hero = run.fight.hero();
    let (at, subject, rig) =
        (hero.position + vec2(40.0, -90.0), hero.id, content.kinds[hero.kind].look(1).rig);
    let frame = |tick: usize| {
        let mut report = Report::default();
        if tick % TEN_A_SECOND == 3 {
            let cue = played[tick / TEN_A_SECOND % played.len()];
            let (subject, rig) = (Some(subject), Some(rig));
            report.moments.push(Moment {
                cue,
                at,
                direction: Vec2::NEG_X,
                subject,
                rig,
                by: None,
                damage: 0.0,
            });
        }
        show::step(&mut run.show, &run.fight, content, &report);
        picture(&run, content, settings)
    };
    (0..FRAMES).map(frame).collect()
}

fn picture(run: &Run, content: &Content, settings: &Settings) -> DrawList {
    let mut list = DrawList::default();
    view::draw(&Scene { run, content, settings, viewpoint: &Viewpoint::default() }, &mut list);
    list
}

/// A real wave, closed in round a player who does not fight back.
fn crowd(content: &Content) -> Run {
    let mut run =
        run::begin(&MatchSetup { wave: 10, invincible: true, ..MatchSetup::default() }, content).unwrap();
    let input = MatchInput { invincible: true, ..MatchInput::default() };
    while beside_the_hero(&run).len() < 7 {
        assert!(run.fight.tick.0 < 5000, "no crowd gathered");
        run::step(&mut run, content, &input, &mut Report::default(), &mut Output::default());
    }
    run
}

fn beside_the_hero(run: &Run) -> Vec<usize> {
    let (fighters, hero) = (&run.fight.fighters, run.fight.hero().position);
    (1..fighters.len()).filter(|&index| fighters[index].position.distance(hero) < 340.0).collect()
}

/// The frames of that crowd as every one in it takes a heavy blow, ten times a second. No such blow has a `flash`.
fn rout(mut run: Run, content: &Content, settings: &Settings) -> Vec<DrawList> {
    let struck = beside_the_hero(&run);
    let frame = |tick: usize| {
        let mut report = Report::default();
        for &index in &struck {
            let foe = &mut run.fight.fighters[index];
            foe.flash = tick % TEN_A_SECOND == 3;
            report.moments.extend(foe.flash.then(|| Moment {
                cue: CueId::named("hit_heavy"),
                at: foe.position - vec2(0.0, 80.0),
                direction: Vec2::X,
                subject: Some(foe.id),
                rig: Some(content.kinds[foe.kind].look(1).rig),
                by: None,
                damage: 0.0,
            }));
        }
        show::step(&mut run.show, &run.fight, content, &report);
        picture(&run, content, settings)
    };
    (0..FRAMES).map(frame).collect()
}

/// The relative luminance of each patch of each frame.
fn render(lists: &[DrawList]) -> Vec<Vec<f32>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lists"), DrawList::pack(lists)).unwrap();
    let mut shot = paperwick();
    shot.current_dir(folder.path()).args(["shot", "--lists", "lists", "--numbered", "--out", "frame.png"]);
    shot.arg("--size")
        .arg(format!("{}x{}", SIZE.0, SIZE.1))
        .arg("--content")
        .arg(repository().join("content/data"));
    Finished::of(&mut shot).succeeded();
    let linear: Vec<f32> = (0..=255u8).map(|byte| (f32::from(byte) / 255.0).powf(2.2)).collect();
    let luminance = |pixel: &[u8]| {
        0.2126 * linear[pixel[0] as usize]
            + 0.7152 * linear[pixel[1] as usize]
            + 0.0722 * linear[pixel[2] as usize]
    };
    let read = |frame: usize| {
        let file = std::fs::read(folder.path().join(format!("frame-{frame:04}.png"))).unwrap();
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let channels = reader.next_frame(&mut pixels).unwrap().color_type.samples();
        let mut patches = vec![0.0; PATCHES.0 * PATCHES.1];
        let share = patches.len() as f32 / (SIZE.0 * SIZE.1) as f32;
        for (index, pixel) in pixels.chunks(channels).enumerate() {
            let (column, row) = (index % SIZE.0 * PATCHES.0 / SIZE.0, index / SIZE.0 * PATCHES.1 / SIZE.1);
            patches[row * PATCHES.0 + column] += luminance(pixel) * share;
        }
        patches
    };
    (0..lists.len()).map(read).collect()
}

/// The largest share of any third of the picture that is clearly brighter than it was.
fn brightened_share(before: &[f32], after: &[f32]) -> f32 {
    let (width, height) = (PATCHES.0 / 3, PATCHES.1 / 3);
    let brightened = |left: usize, top: usize| {
        let patches = (0..width * height).map(|at| (top + at / width) * PATCHES.0 + left + at % width);
        patches.filter(|&patch| after[patch] - before[patch] >= 0.1).count()
    };
    let thirds = (0..=2 * width).flat_map(|left| (0..=2 * height).map(move |top| brightened(left, top)));
    thirds.max().unwrap() as f32 / (width * height) as f32
}

/// The most large flashes that begin in any one second.
fn flashes_a_second(lists: &[DrawList]) -> usize {
    // A rise is measured over three frames, so that one which is spread over them still counts.
    let shares: Vec<f32> =
        render(lists).windows(4).map(|frames| brightened_share(&frames[0], &frames[3])).collect();
    let large = std::iter::once(false).chain(shares.iter().map(|&share| share >= 0.25)).collect::<Vec<_>>();
    let begins: Vec<bool> = large.windows(2).map(|pair| pair[1] && !pair[0]).collect();
    begins.windows(60).map(|second| second.iter().filter(|&&begins| begins).count()).max().unwrap()
}

#[test]
fn ten_parries_a_second_make_at_most_three_large_flashes_at_every_quality() {
    let content = content();
    for &quality in Quality::VARIANTS {
        let flashes = flashes_a_second(&barrage(&[cues::PARRY], &content, &settings(quality)));
        assert!((1..=3).contains(&flashes), "{flashes} large flashes a second at {quality:?}");
    }
}

#[test]
fn different_flashes_share_the_one_limit() {
    let played = [cues::PARRY, cues::POWDER_MOTH_BURST, cues::CREASE_CUT];
    let flashes = flashes_a_second(&barrage(&played, &content(), &settings(Quality::High)));
    assert!((1..=3).contains(&flashes), "{flashes} large flashes a second");
}

#[test]
fn reduced_flashes_leaves_no_large_flash() {
    let (content, mut settings) = (content(), settings(Quality::High));
    settings.assists.reduced_flashes = true;
    assert_eq!(flashes_a_second(&barrage(&[cues::PARRY], &content, &settings)), 0);
}

#[test]
fn plain_blows_on_a_crowd_are_held_to_the_limit_at_every_quality_and_would_break_it_otherwise() {
    let content = content();
    let crowd = crowd(&content);
    for &quality in Quality::VARIANTS {
        let mut lists = rout(crowd.clone(), &content, &settings(quality));
        let flashes = flashes_a_second(&lists);
        assert!((1..=3).contains(&flashes), "{flashes} large flashes a second at {quality:?}");
        if quality == Quality::Low {
            // The renderer takes a picture whose clock stands still for a paused one, and leaves it alone.
            for command in lists.iter_mut().flat_map(|list| &mut list.commands) {
                if let Command::Finish(finish) = command {
                    finish.flashes.seconds = 0.0;
                }
            }
            let flashes = flashes_a_second(&lists);
            assert!(flashes > 3, "only {flashes} large flashes a second without the limit");
        }
    }
}
