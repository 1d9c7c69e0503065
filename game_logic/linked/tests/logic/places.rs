//! The shipped arenas: their layouts, and scenery that answers the fight.

use paperwick_api::draw::{Command, DrawList, Sprite, Viewpoint};
use paperwick_api::id::{ArenaId, CueId, KindId, ShapeId};
use paperwick_api::input::{Action, MatchInput};
use paperwick_api::output::Output;
use paperwick_api::profile::Settings;
use paperwick_api::setup::{BotKind, MatchSetup};
use paperwick_api::{Affine2, VIEW, Vec2, vec2};
use paperwick_content::scenario::Placing;
use paperwick_content::schema::{Arena, Surface};
use paperwick_linked::MODULES;
use paperwick_query::placing;
use paperwick_query::report::Report;
use paperwick_query::scene::Scene;
use paperwick_session::run;
use paperwick_state::Run;
use paperwick_state::fight::WaveStage;
use paperwick_view::{Painter, camera};

use crate::bout::{Bout, CONTENT, bot, name};

const ARENAS: [&str; 3] = ["bridge", "lofts", "delta"];

fn layout(arena: &str) -> &'static Arena {
    &CONTENT.arenas[ArenaId::named(arena)]
}

fn setup(arena: &str) -> MatchSetup {
    MatchSetup { arena: name(arena), invincible: true, ..MatchSetup::default() }
}

/// Heron alone, with no waves to come.
fn alone(arena: &str, x: f32, y: f32) -> Run {
    let mut run = MODULES.begin(&setup(arena), &CONTENT).unwrap();
    run.fight.waves.stage = WaveStage::Staged;
    placing::place_hero(
        &mut run.fight,
        &CONTENT,
        &MODULES.rules,
        &Placing { x: Some(x), y: Some(y), ..Placing::default() },
    );
    run
}

/// The scenery alone, and each of its stamps with a transform that leads to the arena.
fn scenery(run: &Run) -> (DrawList, Vec<Sprite>) {
    let (settings, viewpoint) = (&Settings::default(), &Viewpoint::default());
    let (scene, mut list) =
        (Scene { run, content: &CONTENT, modules: &MODULES, settings, viewpoint }, DrawList::default());
    let painter = Painter::new(&scene);
    painter.draw_behind(&mut list);
    painter.draw_in_front(&mut list);
    let (to_arena, mut layer, mut stamps) =
        (camera::to_view(&scene).inverse(), Affine2::IDENTITY, Vec::new());
    for command in &list.commands {
        match *command {
            Command::Camera(to_view) => layer = to_arena * to_view,
            Command::Sprite(sprite) => stamps.push(Sprite { transform: layer * sprite.transform, ..sprite }),
            _ => {}
        }
    }
    (list, stamps)
}

fn stamps(run: &Run, wanted: impl Fn(&str) -> bool) -> Vec<Sprite> {
    scenery(run).1.into_iter().filter(|stamp| wanted(&CONTENT.shapes.name(stamp.shape))).collect()
}

#[test]
fn every_arena_is_wider_than_the_screen_and_the_same_from_both_sides() {
    for arena in ARENAS.map(layout) {
        assert!(arena.width > VIEW.x && !arena.platforms.is_empty());
        for &Surface { left, right, y } in &arena.platforms {
            let twin = Surface { left: arena.width - right, right: arena.width - left, y };
            assert!(arena.platforms.contains(&twin), "{} lacks {twin:?}", arena.title);
        }
    }
}

#[test]
fn every_arena_has_four_layers_that_lag_and_one_that_outruns_the_camera() {
    for arena in ARENAS.map(layout) {
        let scenery = &CONTENT.look.sceneries[arena.scenery];
        let mut depths: Vec<f32> = scenery.behind.iter().map(|layer| layer.parallax).collect();
        depths.retain(|&parallax| 0.0 < parallax && parallax < 1.0);
        depths.sort_by(f32::total_cmp);
        depths.dedup();
        assert!(depths.len() >= 4, "{}: {depths:?}", arena.title);
        assert!(scenery.in_front.iter().any(|layer| layer.parallax > 1.0), "{}", arena.title);
    }
}

#[test]
fn no_wave_stalls_in_the_lofts_or_the_delta() {
    for (arena, wave, seed) in
        [("lofts", 2, 1), ("lofts", 6, 2), ("lofts", 7, 3), ("delta", 2, 4), ("delta", 6, 5), ("delta", 7, 6)]
    {
        let mut bout = Bout::with_waves(&CONTENT, &MatchSetup { wave, seed, ..setup(arena) });
        let mut bot = bot(BotKind::Expert, seed);
        while bout.fight.waves.wave == wave {
            assert!(bout.fight.tick.0 < 3 * 60 * 60, "{arena}, wave {wave}: {:?}", bout.fight.fighters);
            bout.let_play(&mut bot);
        }
    }
}

#[test]
fn no_platform_in_the_lofts_or_the_delta_is_safe_from_the_slowest_blades() {
    for arena in ["lofts", "delta"] {
        let (width, platforms) = (layout(arena).width, &layout(arena).platforms);
        // The right half is the left's twin.
        for perch in platforms.iter().filter(|perch| perch.left < width / 2.0) {
            for (kind, x) in [("drum", width / 2.0), ("shutter", 60.0), ("tatter", width - 60.0)] {
                let mut bout = Bout::with_waves(&CONTENT, &setup(arena));
                bout.fight.waves.stage = WaveStage::Staged;
                let mut bout = bout.at(perch.left.midpoint(perch.right), perch.y);
                let (kind_id, x) = (Some(KindId::named(kind)), Some(x));
                let hunter = Placing { kind: kind_id, x, thinks: true, ..Placing::default() };
                placing::add_enemy(&mut bout.fight, &CONTENT, &MODULES.rules, &hunter);
                let is_hit = (0..2400).any(|_| bout.wait(1).hero().flash);
                assert!(is_hit, "{arena}: a {kind} at {} never reached {perch:?}", bout.enemy(1).position);
            }
        }
    }
}

#[test]
fn the_sheets_take_a_fighters_shadow_and_the_air_between_them_does_not() {
    let shadow_at = |x: f32, y: f32| stamps(&alone("lofts", x, y), |shape| shape.starts_with("heron"));
    let middle = |stamps: &[Sprite]| {
        stamps.iter().map(|stamp| stamp.transform.translation).sum::<Vec2>() / stamps.len() as f32
    };
    let (centre, left) = (shadow_at(820.0, 570.0), shadow_at(560.0, 570.0));
    assert!(centre.len() > 8 && centre.iter().all(|stamp| stamp.tint.r == 0.0 && stamp.tint.a < 1.0));
    assert!((middle(&centre).x - 820.0).abs() < 30.0 && middle(&left).x < 560.0);
    assert!(left.iter().any(|stamp| stamp.cut.is_some()), "a shadow stops at a sheet's edge");
    assert_eq!(shadow_at(820.0, 280.0).iter().filter(|it| it.transform.translation.y < 200.0).count(), 0);
    assert!(stamps(&alone("bridge", 820.0, 570.0), |shape| shape.starts_with("heron")).is_empty());
}

#[test]
fn a_sheet_swings_away_from_whoever_stands_by_it() {
    let hem_with_hero_at = |x: f32| {
        let mut run = alone("lofts", x, 570.0);
        run.fight.camera = alone("lofts", 820.0, 570.0).fight.camera;
        let sheets = stamps(&run, |shape| shape == "sheet_madder");
        let near = sheets.iter().filter(|sheet| sheet.transform.x_axis.x > 0.9);
        let hems = near.map(|sheet| sheet.transform.transform_point2(vec2(0.0, 250.0)));
        hems.min_by_key(|hem| hem.distance(vec2(820.0, 570.0)) as u32).unwrap().x
    };
    assert!(hem_with_hero_at(770.0) > hem_with_hero_at(870.0) + 10.0);
}

#[test]
fn gloom_puts_the_lamps_out_a_few_at_a_time_in_every_arena() {
    for arena in ARENAS {
        let mut run = alone(arena, 800.0, 570.0);
        let burning = [0.0, 0.3, 0.66, 1.0].map(|gloom| {
            run.fight.gloom = gloom;
            scenery(&run).0.lights.iter().filter(|light| light.color.a > 0.0).count()
        });
        assert!(burning.is_sorted_by(|a, b| a > b) && burning[3] == 0, "{arena}: {burning:?}");
        let brightest = |stamp: &Sprite| stamp.tint.r.max(stamp.tint.g).max(stamp.tint.b) * stamp.tint.a;
        let stamps = scenery(&run).1;
        assert!(stamps.iter().all(|stamp| brightest(stamp) < 0.3), "{arena}: something still shines");
        assert!(stamps.iter().any(|stamp| stamp.lit > 0.5), "{arena}: the fighters light nothing");
    }
}

#[test]
fn feet_splash_in_the_shallows_but_not_on_a_wreck_or_a_deck() {
    let heard = |arena: &str, x: f32, y: f32| {
        let (mut run, mut output) = (alone(arena, x, y), Output::default());
        for tick in 0..100 {
            let mut input = MatchInput::default();
            match tick {
                0 => input.players[0].press(Action::Jump),
                70.. => input.players[0].hold(Action::Right),
                _ => {}
            }
            run::step(&mut run, &CONTENT, &MODULES, &input, &mut Report::default(), &mut output);
        }
        let mut cues: Vec<CueId> = output.sounds.iter().map(|sound| sound.cue).collect();
        cues.dedup();
        cues.into_iter().map(|cue| CONTENT.cues.name(cue).to_string()).collect::<Vec<_>>()
    };
    assert_eq!(heard("delta", 1300.0, 570.0), ["splash_up", "splash", "wade"]);
    assert_eq!(heard("delta", 220.0, 470.0), ["jump", "land", "step"]);
    assert_eq!(heard("bridge", 700.0, 570.0), ["jump", "land", "step"]);
}

#[test]
fn rings_spread_only_from_feet_that_are_in_the_water() {
    let rings = |x: f32, y: f32| {
        let stamps = scenery(&alone("delta", x, y)).1;
        let rings = stamps.iter().filter(|stamp| stamp.shape == ShapeId::named("marsh_ring"));
        rings.map(|ring| ring.transform.translation.round()).collect::<Vec<_>>()
    };
    assert_eq!(rings(1300.0, 570.0), [vec2(1300.0, 570.0); 3]);
    assert!(rings(300.0, 470.0).is_empty());
}
