//! The real renderer's pictures: against references, and on displays of other sizes and shapes.
//!
//! `just pictures` remakes the references.

use crate::support::game::Game;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use paperwick_api::color::Rgba;
use paperwick_api::draw::*;
use paperwick_api::id::{ArenaId, ShapeId};
use paperwick_api::profile::{Quality, Settings};
use paperwick_api::setup::MatchSetup;
use paperwick_api::time::Ticks;
use paperwick_api::{Affine2, Name, VIEW, Vec2, vec2};
use paperwick_content::Content;
use paperwick_linked::MODULES;
use paperwick_query::scene::Scene;
use paperwick_render::{Image, Mesher, Screen};
use paperwick_state::Run;
use paperwick_state::open::Placed;
use paperwick_view::Painter;

use crate::support::{Finished, paperwick, repository, run};

const SMALL: (u32, u32) = (384, 216);
const EMBER: Rgba = Rgba::new(1.0, 0.55, 0.15, 1.0);

static CONTENT: LazyLock<Content> = LazyLock::new(crate::support::shipped);

/// `lists` as the binary draws them, with the shipped shapes and the tests' own.
fn draw<const N: usize>(lists: [DrawList; N], (width, height): (u32, u32)) -> [Image; N] {
    let folder = tempfile::tempdir().unwrap();
    let content = folder.path().join("content");
    for file in paperwick_content::folder::read(&repository().join("content/data")).unwrap() {
        fs::create_dir_all(content.join(&file.path).parent().unwrap()).unwrap();
        fs::write(content.join(&file.path), file.bytes).unwrap();
    }
    fs::copy(repository().join("tests/pictures/shapes.ron"), content.join("shapes/test.ron")).unwrap();
    fs::write(folder.path().join("lists"), DrawList::pack(&lists)).unwrap();
    let arguments =
        format!("shot --content content --lists lists --numbered --out f.png --size {width}x{height}");
    Finished::of(paperwick().current_dir(&folder).args(arguments.split(' '))).succeeded();
    std::array::from_fn(|index| Image::load(&folder.path().join(format!("f-{index:04}.png"))).unwrap())
}

/// Drivers round and rasterise a little differently, so a few pixels may be far off, and all a little.
fn are_alike(a: &Image, b: &Image) -> bool {
    let gap =
        |(a, b): (&[u8; 4], &[u8; 4])| (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap();
    let gaps: Vec<u8> = a.pixels.iter().zip(&b.pixels).map(gap).collect();
    let (far_off, total) = (
        gaps.iter().filter(|&&gap| gap > 32).count(),
        gaps.iter().map(|&gap| usize::from(gap)).sum::<usize>(),
    );
    (a.width, a.height) == (b.width, b.height) && far_off * 500 < gaps.len() && total < gaps.len() * 3
}

/// With the variable `remake` set, as `command` sets it, the picture becomes the reference.
#[track_caller]
pub fn assert_matches(picture: &Image, reference: &Path, remake: &str, command: &str) {
    if std::env::var_os(remake).is_some() {
        picture.save(reference).unwrap();
    }
    if !are_alike(picture, &Image::load(reference).unwrap()) {
        let found = Path::new(env!("CARGO_TARGET_TMPDIR")).join(reference.file_name().unwrap());
        picture.save(&found).unwrap();
        panic!("{} differs from {}; `{command}` accepts it", found.display(), reference.display());
    }
}

#[track_caller]
fn assert_matches_reference(picture: &Image, name: &str) {
    let reference = repository().join(format!("tests/pictures/{name}.png"));
    assert_matches(picture, &reference, "PAPERWICK_REMAKE_PICTURES", "just pictures");
}

fn sprite(shape: &str, x: f32, y: f32) -> Sprite {
    Sprite { ember: EMBER, ..Sprite::new(ShapeId::named(shape), Affine2::from_translation(vec2(x, y))) }
}

/// One of everything that a list can ask for.
fn sampler() -> DrawList {
    let mut list = DrawList::default();
    list.rectangle(-VIEW, VIEW * 2.0, Rgba::new(0.0, 0.0, 0.1, 1.0), Rgba::new(0.1, 0.1, 0.3, 1.0));
    let panel = |column: f32| sprite("test_panel", 100.0 + column * 154.0, 420.0);
    let cut = HalfPlane { through: panel(5.0).transform.translation, normal: vec2(0.5, 1.0) };
    for sprite in [
        Sprite { tint: Rgba::new(0.15, 0.15, 0.25, 1.0), lit: 1.0, ..sprite("test_plank", 640.0, 520.0) },
        panel(0.0),
        Sprite { torn: 0.4, ..panel(1.0) },
        Sprite { torn: 1.0, ..panel(2.0) },
        Sprite { eaten: 0.45, ..panel(3.0) },
        Sprite { wash: Rgba::new(0.2, 0.2, 0.9, 0.7), ..panel(4.0) },
        Sprite { cut: Some(cut), ..panel(5.0) },
        Sprite { glow: 1.0, tint: EMBER, ..panel(6.0) },
        sprite("test_rag", 1170.0, 420.0),
    ] {
        list.sprite(sprite);
    }
    list.lights.push(Light { at: vec2(300.0, 460.0), radius: 260.0, color: EMBER });
    for (x, soft) in [(160.0, false), (420.0, true)] {
        let at = |step: u8| vec2(x, 170.0) + Vec2::from_angle(f32::from(step) / 6.0) * 100.0;
        let points =
            (0..32).map(|step| RibbonPoint::Along { at: at(step), width: step.into(), color: EMBER });
        list.ribbon(RibbonStyle { glow: 1.0, soft }, points);
    }
    let body = TextStyle {
        wrap: Some(560.0),
        align: Align::Centre,
        ..TextStyle::new(Face::Body, 56.0, Rgba::WHITE)
    };
    list.text(vec2(920.0, 100.0), body, "Hold the bridge until sunrise");
    list.text(
        vec2(700.0, 290.0),
        TextStyle { outline: EMBER, ..TextStyle::new(Face::Brush, 90.0, Rgba::BLACK) },
        "Daybreak",
    );
    list
}

/// The arena with nobody in it, so that no change to a fighter or to the rules alters it.
fn empty(arena: &str, quality: Quality, pixels: (u32, u32), stage: impl FnOnce(&mut Run)) -> DrawList {
    let (content, arena) = (&*CONTENT, Name::from(arena).unwrap());
    let mut run = MODULES.begin(&MatchSetup { arena, ..MatchSetup::default() }, content).unwrap();
    // Out of reach of the sheets and the water.
    run.fight.fighters[0].position.x = -1e4;
    run.vfx.clock = Ticks(400);
    run.fight.camera.centre = vec2(1000.0, 360.0);
    stage(&mut run);
    let settings = &Settings { picture_quality: quality, ..Settings::default() };
    let viewpoint = &Viewpoint { margin: Screen::new(pixels).margin(), ..Viewpoint::default() };
    let mut list = DrawList::default();
    let scene = Scene { run: &run, content, modules: &MODULES, settings, viewpoint };
    let painter = Painter::new(&scene);
    painter.draw_behind(&mut list);
    painter.draw_in_front(&mut list);
    painter.finish(Glare::default(), &mut list);
    list
}

#[test]
fn paper_ribbons_text_and_the_finish_look_like_their_references() {
    let finished = |finish| {
        let (mut list, water, mirrored) = (sampler(), (550.0, 720.0), (500.0, 300.0));
        let reflection =
            Reflection { water, mirrored, tint: Rgba::WHITE, ripple: 8.0, scroll: 0.0, seconds: 1.0 };
        list.commands.push(Command::Reflection(reflection));
        list.finish(finish);
        list
    };
    let glare =
        Glare { flash: EMBER.faded(0.08), fringe: 8.0, vignette: Rgba::new(0.7, 0.0, 0.1, 0.6), bloom: 2.0 };
    let fold = Fold {
        creases: vec![(340.0, 260.0), (660.0, 580.0), (980.0, 900.0)],
        closed: 0.5,
        parted: 8.0,
        ember: EMBER,
    };
    let glaring = finished(Finish { glare, ..Finish::default() });
    let folded = finished(Finish { quality: Quality::Low, fold: Some(fold), ..Finish::default() });
    let [plain, glaring, folded] = draw([sampler(), glaring, folded], SMALL);
    assert_matches_reference(&plain, "sampler");
    assert_matches_reference(&glaring, "glare");
    assert_matches_reference(&folded, "fold");
}

#[test]
fn barge_bridge_looks_like_its_references() {
    let [high, low] = [Quality::High, Quality::Low].map(|quality| empty("bridge", quality, SMALL, |_| {}));
    let cast = Placed {
        hazard: paperwick_api::id::HazardId::named("shadowplay"),
        age: Ticks(60),
        ..Placed::default()
    };
    let shadowplay = empty("bridge", Quality::High, SMALL, |run| run.fight.hazards.push(cast));
    let [high, low, shadowplay] = draw([high, low, shadowplay], SMALL);
    assert_matches_reference(&high, "bridge");
    assert_matches_reference(&low, "bridge_low");
    assert_matches_reference(&shadowplay, "shadowplay");
}

/// Points the camera this share of the way from wall to wall, raised by `climb` and drawn back to `zoom`.
fn aim(run: &mut Run, across: f32, climb: f32, zoom: f32) {
    let (width, half) = (CONTENT.arenas[run.fight.arena].width, VIEW / 2.0 / zoom);
    let inset = (half.x - CONTENT.rules.camera.past_walls).min(width / 2.0);
    let camera = &mut run.fight.camera;
    camera.centre = vec2(inset + (width - 2.0 * inset) * across, 570.0 + (150.0 - 360.0) / zoom - climb);
    (camera.previous, camera.wide, camera.previous_wide) =
        (camera.centre, 1.0 / zoom - 1.0, 1.0 / zoom - 1.0);
}

#[test]
fn the_lofts_and_the_delta_look_like_their_references() {
    let near = |arena| empty(arena, Quality::High, SMALL, |run| aim(run, 0.45, 0.0, 1.0));
    let wide = |arena| empty(arena, Quality::Low, SMALL, |run| aim(run, 0.0, 0.0, 0.55));
    let pictures = draw([near("lofts"), wide("lofts"), near("delta"), wide("delta")], SMALL);
    for (picture, name) in pictures.iter().zip(["lofts", "lofts_wide", "delta", "delta_wide"]) {
        assert_matches_reference(picture, name);
    }
}

#[test]
fn no_arena_asks_more_of_a_driver_than_barge_bridge() {
    let (mut mesher, pixels) = (Mesher::new(u32::MAX), (640, 360));
    mesher.set_shapes(CONTENT.media().shapes);
    for quality in [Quality::Low, Quality::High] {
        let mut worst = |arena| {
            let costs = [0.0, 0.25, 0.5, 1.0].map(|across| {
                let list = empty(arena, quality, pixels, |run| {
                    aim(run, across, 0.0, 1.0);
                    // For its shadow and its ripples.
                    let (x, hero) = (run.fight.camera.centre.x, &mut run.fight.fighters[0]);
                    (hero.position.x, hero.previous.x) = (x, x);
                });
                mesher.build(&list, Screen::new(pixels));
                mesher.cost()
            });
            costs.into_iter().fold(0.0, f32::max)
        };
        let bridge = worst("bridge");
        for (arena, fill) in ["lofts", "delta"].map(|arena| (arena, worst(arena))) {
            assert!(fill <= bridge, "{arena}, {quality:?}: {fill} against {bridge}");
        }
    }
}

#[test]
fn the_tolerance_does_not_pass_a_picture_with_one_small_thing_more() {
    let mut more = sampler();
    more.rectangle(vec2(600.0, 620.0), vec2(650.0, 670.0), EMBER, EMBER);
    let [plain, more] = draw([sampler(), more], SMALL);
    assert!(!are_alike(&plain, &more));
}

#[test]
fn a_disc_is_round_sharp_and_smooth_on_every_display() {
    for (pixels, scale) in [
        ((1280, 720), 1.0),
        ((2560, 1440), 2.0),
        ((2520, 1080), 1.5),
        ((1920, 1200), 1.5),
        ((960, 720), 0.75),
    ] {
        let mut list = DrawList::default();
        list.sprite(sprite("test_disc", 640.0, 360.0));
        let [picture] = draw([list], pixels);
        let (centre, radius) = (vec2(pixels.0 as f32, pixels.1 as f32) / 2.0, 100.0 * scale);
        let mut greys = 0.0;
        for (index, &[red, ..]) in (0..).zip(&picture.pixels) {
            let outside =
                (vec2((index % pixels.0) as f32, (index / pixels.0) as f32) + 0.5).distance(centre) - radius;
            assert!(outside > -1.25 || red > 245, "{pixels:?}: {red} at {outside} pixels from the edge");
            assert!(outside < 1.25 || red < 12, "{pixels:?}: {red} at {outside} pixels from the edge");
            greys += f32::from((30..225).contains(&red));
        }
        assert!(greys > radius * 3.0, "{pixels:?}: the edge is stepped");
    }
}

#[test]
fn the_scenery_fills_wide_and_tall_displays_wherever_the_camera_goes() {
    for pixels in [(420, 180), (640, 180), (288, 180), (240, 180)] {
        let lists: [_; 9] = std::array::from_fn(|index| {
            let arena = ["bridge", "lofts", "delta"][index / 3];
            let highest = CONTENT.rules.camera.headroom - CONTENT.arenas[ArenaId::named(arena)].ceiling;
            let (across, climb, zoom) = [(0.0, -20.0, 1.0), (1.0, highest, 1.0), (0.0, 0.0, 0.45)][index % 3];
            let mut list = empty(arena, Quality::Low, pixels, |run| aim(run, across, climb, zoom));
            let (corners, colors) =
                ([-VIEW, vec2(9e3, -9e3), VIEW * 2.0, vec2(-9e3, 9e3)], [Rgba::new(0.0, 1.0, 0.0, 1.0); 4]);
            list.commands.insert(0, Command::Quad { corners, colors, glow: 0.0 });
            list
        });
        for picture in draw(lists, pixels) {
            let bare =
                picture.pixels.iter().position(|&[red, green, blue, _]| green / 2 > red.max(blue).max(20));
            assert_eq!(bare, None, "{pixels:?}");
        }
    }
}

#[test]
fn shot_makes_a_sheet_of_a_match_that_moves() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "shot --bot masher --ticks 200 --frames 3 --every 20 --size 160x90 --out sheet.png";
    Finished::of(paperwick().current_dir(&folder).args(arguments.split(' '))).succeeded();
    let sheet = Image::load(&folder.path().join("sheet.png")).unwrap();
    assert_eq!((sheet.width, sheet.height), (322, 182));
    assert!(!are_alike(&sheet.crop((0, 0), (160, 90)), &sheet.crop((0, 92), (160, 90))));
}

#[test]
fn shot_says_what_is_wrong_with_its_arguments() {
    run("shot --out f.png --size 1280").failed_with(2, "like 1920x1080");
    run("shot --out f.png --size 0x720").failed_with(2, "from 1 to 8192 pixels");
    run("shot --out f.png --zoom NaN").failed_with(2, "from 1 to 8192 pixels");
    run("shot --out f.png --crop 2000,0,10,10").failed_with(2, "keeps nothing");
    run("shot --out f.png --frames 9000").failed_with(2, "too large");
    run("shot --out f.png --shapes nonesuch").failed_with(2, "no shape has");
    run("shot --out f.png --lists Cargo.toml").failed_with(1, "holds no draw lists");
    run("shot --size 32x18 --out no/such/folder/f.png").failed_with(1, "cannot write no/such/folder/f.png");
}

#[test]
fn no_shape_is_first_painted_in_the_middle_of_a_fight() {
    for fight in ["--wave 10 --arena lofts", "--mode night", "--mode procession --opponent moth_regent"] {
        let mut game = Game::start(&format!("play --bot expert --held {fight}"));
        let late_after = |game: &mut Game, ticks| {
            game.pass_ticks(ticks);
            let frames = game.status()["totals"]["frames"].take();
            // It draws when no command is waiting.
            game.until("a frame", |game| {
                std::thread::sleep(std::time::Duration::from_millis(40));
                game.status()["totals"]["frames"] != frames
            });
            game.status()["paintwork"]["late"].as_u64().unwrap()
        };
        // The night opens on its cards.
        game.until_playing(true);
        let at_first = late_after(&mut game, 1);
        assert_eq!((0..12).map(|_| late_after(&mut game, 97)).max(), Some(at_first), "{fight}");
    }
}
