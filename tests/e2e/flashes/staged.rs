//! Fights that are made to flash more than any real one, and a real one on a display that stutters.

use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::id::CueId;
use paperwick_api::input::MatchInput;
use paperwick_api::output::Output;
use paperwick_api::profile::{Quality, Settings};
use paperwick_api::setup::{BotKind, MatchSetup};
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_linked::MODULES;
use paperwick_query::cues;
use paperwick_query::report::{Moment, Report};
use paperwick_query::scene::Scene;
use paperwick_session::run;
use paperwick_state::Run;
use paperwick_view as view;
use paperwick_view::vfx;
use strum::VariantArray;

use super::film::{Film, uneven_frames, unlimited};
use crate::support::shipped;

const SIZE: &str = "216x120";
const FRAMES: usize = 76;
const TEN_A_SECOND: usize = 6;

fn settings(quality: Quality) -> Settings {
    Settings { picture_quality: quality, particle_quality: quality, ..Settings::default() }
}

/// The frames of a fighter at the highest rank who meets `played` in turn, ten a second. That is faster
/// than hit-stop lets a fight go, so the cues are handed straight to the show.
fn barrage(played: &[CueId], content: &Content, settings: &Settings) -> Vec<DrawList> {
    let mut run = MODULES.begin(&MatchSetup::default(), content).unwrap();
    run.fight.fighters[0].flow.level = content.rules.flow.most;
    (0..120).for_each(|_| vfx::step(&mut run.vfx, &run.fight, content, &Report::default()));
    let hero = run.fight.hero();
    let at = hero.position + vec2(40.0, -90.0);
    let subject = Some(hero.id);
    let rig = Some(content.kinds[hero.kind].look(1).rig);
    let frame = |tick: usize| {
        let mut report = Report::default();
        if tick % TEN_A_SECOND == 3 {
            let cue = played[tick / TEN_A_SECOND % played.len()];
            report.moments.push(Moment {
                cue,
                shake: None,
                at,
                direction: Vec2::NEG_X,
                subject,
                rig,
                by: None,
                damage: 0.0,
            });
        }
        vfx::step(&mut run.vfx, &run.fight, content, &report);
        picture(&run, content, settings, 1.0)
    };
    (0..FRAMES).map(frame).collect()
}

fn picture(run: &Run, content: &Content, settings: &Settings, blend: f32) -> DrawList {
    let mut list = DrawList::default();
    let viewpoint = &Viewpoint { blend, ..Viewpoint::default() };
    view::draw(&Scene { run, content, modules: &MODULES, settings, viewpoint }, &mut list);
    list
}

/// A real wave, closed in round a player who does not fight back.
fn crowd(content: &Content) -> Run {
    let mut run =
        MODULES.begin(&MatchSetup { wave: 10, invincible: true, ..MatchSetup::default() }, content).unwrap();
    let input = MatchInput { invincible: true, ..MatchInput::default() };
    while beside_the_hero(&run).len() < 7 {
        assert!(run.fight.tick.0 < 5000, "no crowd gathered");
        run::step(&mut run, content, &MODULES, &input, &mut Report::default(), &mut Output::default());
    }
    run
}

fn beside_the_hero(run: &Run) -> Vec<usize> {
    let fighters = &run.fight.fighters;
    let hero = run.fight.hero().position;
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
                shake: None,
                at: foe.position - vec2(0.0, 80.0),
                direction: Vec2::X,
                subject: Some(foe.id),
                rig: Some(content.kinds[foe.kind].look(1).rig),
                by: None,
                damage: 0.0,
            }));
        }
        vfx::step(&mut run.vfx, &run.fight, content, &report);
        picture(&run, content, settings, 1.0)
    };
    (0..FRAMES).map(frame).collect()
}

fn film(lists: &[DrawList]) -> Film {
    Film::at_60_hertz(&Film::draw(lists, SIZE))
}

#[test]
fn ten_parries_and_arts_a_second_still_flash_but_within_the_limit() {
    let played = [cues::PARRY, CueId::named("powder_moth_burst"), cues::PARRY, CueId::named("crease_cut")];
    let content = shipped();
    for quality in [Quality::Low, Quality::High] {
        let flashes = film(&barrage(&played, &content, &settings(quality))).in_any_block();
        assert!((1.0..=3.0).contains(&flashes), "{flashes} flashes a second at {quality:?}");
    }
}

#[test]
fn under_reduced_flashes_parries_make_no_flash() {
    let mut settings = settings(Quality::High);
    settings.assists.reduced_flashes = true;
    assert_eq!(film(&barrage(&[cues::PARRY], &shipped(), &settings)).in_any_block(), 0.0);
}

#[test]
fn plain_blows_on_a_crowd_are_held_to_the_limit_at_every_quality_and_would_break_it_otherwise() {
    let content = shipped();
    let crowd = crowd(&content);
    for &quality in Quality::VARIANTS {
        let lists = rout(crowd.clone(), &content, &settings(quality));
        let flashes = film(&lists).in_any_block();
        assert!((1.0..=3.0).contains(&flashes), "{flashes} flashes a second at {quality:?}");
        if quality == Quality::Low {
            let flashes = film(&unlimited(lists)).in_any_block();
            assert!(flashes > 3.0, "only {flashes} flashes a second without the limit");
        }
    }
}

#[test]
fn a_late_wave_keeps_the_limit_on_frames_that_fall_unevenly_between_ticks() {
    const FIRST_TICK: f32 = 440.0;
    let content = &shipped();
    let setup =
        MatchSetup { wave: 10, invincible: true, bot: Some(BotKind::Expert), ..MatchSetup::default() };
    let mut run = MODULES.begin(&setup, content).unwrap();
    let times = uneven_frames(2.5);
    let frame = |seconds: &f32| {
        let ticks = FIRST_TICK + seconds * 60.0;
        while (run.vfx.clock.0 as f32) < ticks.floor() {
            let mut input = MatchInput { invincible: true, ..MatchInput::default() };
            run::let_bot_play(&mut run, content, &MODULES, &mut input);
            run::step(&mut run, content, &MODULES, &input, &mut Report::default(), &mut Output::default());
        }
        picture(&run, content, &settings(Quality::Low), ticks.fract())
    };
    let lists: Vec<DrawList> = times.iter().map(frame).collect();
    let flashes = Film::new(&Film::draw(&lists, SIZE), times).in_any_block();
    assert!((1.0..=3.0).contains(&flashes), "{flashes} flashes a second");
}
