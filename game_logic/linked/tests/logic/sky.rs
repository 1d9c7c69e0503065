//! The sky and the band through the Long Night, and the dawn at its end.

use paperwick_api::audio::{Arrangement, Music};
use paperwick_api::color::Rgba;
use paperwick_api::draw::{Command, DrawList, Sprite, Viewpoint};
use paperwick_api::id::{CueId, InstrumentId, RigId, ShapeId, ThemeId};
use paperwick_api::input::MatchInput;
use paperwick_api::night::{NightSetup, Stop};
use paperwick_api::output::Output;
use paperwick_api::profile::{Quality, Settings};
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::time::Ticks;
use paperwick_content::look::Dawn;
use paperwick_linked::MODULES;
use paperwick_query::modes::night;
use paperwick_query::report::Report;
use paperwick_query::scene::Scene;
use paperwick_session::run;
use paperwick_state::Run;
use paperwick_state::contest::Contest;
use paperwick_state::night::Night;

use crate::bout::name;
use crate::shipped::SHIPPED;

fn dawn() -> &'static Dawn {
    SHIPPED.look.dawn.as_ref().unwrap()
}

fn night_of(run: &mut Run) -> &mut Night {
    let Contest::Night(night) = &mut run.fight.contest else { panic!("this is no night") };
    night
}

/// A night that is taken up at a stop, with so many fights behind it.
fn taken_up(leg: u32, stop: Stop, has_dawned: bool) -> Run {
    let setup = MatchSetup { mode: Mode::Night, ..MatchSetup::default() };
    let mut voyage = night_of(&mut MODULES.begin(&setup, &SHIPPED).unwrap()).voyage.clone();
    (voyage.leg, voyage.stop, voyage.dawn) = (leg, stop, has_dawned.then_some(Ticks(1)));
    let night = NightSetup { resume: Some(Box::new(voyage)), ..NightSetup::default() };
    MODULES.begin(&MatchSetup { night, ..setup }, &SHIPPED).unwrap()
}

fn length() -> u32 {
    night::river(&SHIPPED).length()
}

fn sunrise(seconds: f32) -> Run {
    let mut run = taken_up(length(), Stop::Dawn, true);
    night_of(&mut run).daylight = Some(Ticks((seconds * 60.0) as u32));
    run
}

fn picture_at(run: &Run, picture_quality: Quality) -> DrawList {
    let (settings, mut list) = (&Settings { picture_quality, ..Settings::default() }, DrawList::default());
    let scene =
        Scene { run, content: &SHIPPED, modules: &MODULES, settings, viewpoint: &Viewpoint::default() };
    paperwick_view::draw(&scene, &mut list);
    list
}

fn picture(run: &Run) -> DrawList {
    picture_at(run, Quality::High)
}

fn stamps(list: &DrawList, shape: ShapeId) -> Vec<Sprite> {
    let of_shape = |command: &Command| match *command {
        Command::Sprite(sprite) if sprite.shape == shape => Some(sprite),
        _ => None,
    };
    list.commands.iter().filter_map(of_shape).collect()
}

/// The upright and solid stamps of a panel that every float of this rig wears.
fn figures(list: &DrawList, rig: RigId) -> Vec<Sprite> {
    let panel = SHIPPED.figures.rigs[rig].panels().find(|panel| panel.is_firm()).unwrap();
    stamps(list, panel.shape).into_iter().filter(|stamp| stamp.tint.a == 1.0).collect()
}

/// The colours of the first few bands that are shaded, which are the sky's.
fn sky(run: &Run) -> Vec<Rgba> {
    let lower =
        |command: &Command| if let Command::Quad { colors, .. } = command { Some(colors[2]) } else { None };
    picture(run).commands.iter().filter_map(lower).take(5).collect()
}

fn music(run: &Run) -> Music {
    paperwick_ui::menus::music(&run.fight, &SHIPPED)
}

#[test]
fn the_sky_of_each_fight_differs_from_that_of_two_fights_before() {
    let skies = Vec::from_iter((0..length()).map(|leg| sky(&taken_up(leg, Stop::Fight, false))));
    for (leg, three) in skies.windows(3).enumerate() {
        let apart = |(a, b): (&Rgba, &Rgba)| (a.r - b.r).abs() + (a.g - b.g).abs() + (a.b - b.b).abs();
        let most = three[0].iter().zip(&three[2]).map(apart).fold(0.0, f32::max);
        assert!(most > 0.1, "fights {} and {} are only {most} apart", leg + 1, leg + 3);
    }
}

#[test]
fn a_vigil_has_one_sky_whatever_its_wave_and_nothing_of_the_night_in_it() {
    for arena in ["bridge", "lofts", "delta"] {
        let at = |wave| {
            MODULES
                .begin(&MatchSetup { arena: name(arena), wave, ..MatchSetup::default() }, &SHIPPED)
                .unwrap()
        };
        assert_eq!(sky(&at(1)), sky(&at(20)));
        let list = picture(&at(1));
        let mut of_the_night =
            SHIPPED.shapes.entries().iter().filter(|it| it.file == "shapes/sky.ron").peekable();
        assert!(of_the_night.peek().is_some() && of_the_night.all(|it| stamps(&list, it.id).is_empty()));
    }
}

#[test]
fn every_arena_is_lighter_by_day_than_at_its_darkest_but_darker_than_a_tell() {
    let lightness = |color: &Rgba| 0.3 * color.r + 0.6 * color.g + 0.1 * color.b;
    let lightest = |run: &Run| sky(run).iter().map(lightness).fold(0.0, f32::max);
    for leg in [6, 12, 14] {
        let day = lightest(&taken_up(length() + leg, Stop::Fight, true));
        assert!(day > 1.5 * lightest(&taken_up(leg, Stop::Fight, false)), "fight {leg}");
        assert!(day < 0.8 * lightness(&SHIPPED.figures.manner.tell.parry), "fight {leg}");
    }
}

#[test]
fn the_band_is_slow_and_low_in_the_small_hours_and_has_no_drum_between_fights() {
    let (flute, drum) = (InstrumentId::named("flute"), InstrumentId::named("big_drum"));
    let at = |leg, stop| music(&taken_up(leg, stop, false)).arrangement;
    let (evening, late, cards) = (at(4, Stop::Fight), at(12, Stop::Fight), at(4, Stop::Fork));
    assert!(late.quicker < evening.quicker && cards.quicker < evening.quicker);
    assert_eq!(
        [evening, late].map(|it| it.instrument(flute)),
        [flute, InstrumentId::named("low_flute")].map(Some)
    );
    assert_eq!([evening, cards].map(|it| it.instrument(drum)), [Some(drum), None]);
    let vigil = MODULES.begin(&MatchSetup::default(), &SHIPPED).unwrap();
    assert_eq!(music(&vigil).arrangement, Arrangement::default());
}

#[test]
fn the_dawn_has_its_theme_after_a_silence_and_gives_it_up_for_one_who_stays_on() {
    let theme = |stop, has_dawned| music(&taken_up(length(), stop, has_dawned)).theme;
    assert_eq!(theme(Stop::Won, false), None);
    for stop in [Stop::Dawn, Stop::Ebb, Stop::Over] {
        assert_eq!(theme(stop, true), Some(ThemeId::named("dawn")), "{stop:?}");
    }
    assert_eq!(theme(Stop::Fork, true), Some(ThemeId::named("bridge")));
}

#[test]
fn the_whole_fleet_is_on_the_water_at_any_quality_and_goes_out_to_sea() {
    let tableau = dawn().tide.tableau;
    for quality in [Quality::Low, Quality::High] {
        let (now, later) =
            (picture_at(&sunrise(tableau), quality), picture_at(&sunrise(tableau + 15.0), quality));
        for rig in
            ["minnow", "cricket", "catfish", "magpie", "effigy_lacquer", "snuffer", "moth_regent", "netter"]
        {
            let size = |list| {
                figures(list, RigId::named(rig)).first().map(|it| it.transform.matrix2.determinant().abs())
            };
            assert!(size(&later).is_some() && size(&later) < size(&now), "{rig} at {quality:?}");
        }
        assert!(stamps(&now, ShapeId::named("night_candle_boat")).len() > 40);
    }
}

#[test]
fn the_sun_warms_the_guttered() {
    let warmth = |seconds| {
        let stamps = figures(&picture(&sunrise(seconds)), RigId::named("netter"));
        stamps.iter().map(|it| it.tint.r - it.tint.b).sum::<f32>()
    };
    assert!(warmth(dawn().sweep.begins) < 0.0 && warmth(dawn().sweep.begins + 10.0) > 0.0);
}

#[test]
fn the_player_steps_onto_the_raft_which_casts_off_only_when_the_sea_is_chosen() {
    let heron = |run: &Run| {
        let stamps = figures(&picture(run), RigId::named("heron"));
        assert!(
            stamps
                .iter()
                .all(|it| it.transform.translation.distance(stamps[0].transform.translation) < 100.0)
        );
        stamps[0].transform.translation
    };
    let (ashore, aboard) = dawn().shore.places[0];
    assert!((heron(&sunrise(30.0)).x - ashore.x).abs() < 60.0);
    let [mut waiting, mut gone] = [Stop::Ebb, Stop::Over].map(|stop| taken_up(length(), stop, true));
    for run in [&mut waiting, &mut gone] {
        let fight = run.fight.clone();
        (0..1200).for_each(|_| (MODULES.view.idle)(run, &SHIPPED, &mut Report::default()));
        assert!(run.fight == fight);
    }
    assert!((heron(&waiting).x - aboard.x).abs() < 60.0);
    assert!(heron(&gone).y < heron(&waiting).y - 50.0);
}

#[test]
fn each_line_and_cue_of_the_dawn_comes_in_its_turn_before_the_cards() {
    let (mut run, mut output, mut read) = (sunrise(0.0), Output::default(), Vec::new());
    while night_of(&mut run).voyage.stop == Stop::Dawn {
        if run.fight.tick.0.is_multiple_of(60) {
            read.push(picture(&run).letters);
        }
        run::step(&mut run, &SHIPPED, &MODULES, &MatchInput::default(), &mut Report::default(), &mut output);
    }
    read.retain(|text| !text.is_empty());
    read.dedup();
    assert_eq!(read, Vec::from_iter(dawn().lines.iter().map(|line| line.text.as_str())));
    let written: Vec<CueId> = dawn().cues.iter().map(|it| it.1).collect();
    let heard = output.sounds.iter().map(|sound| sound.cue).filter(|cue| written.contains(cue));
    assert_eq!(Vec::from_iter(heard), written);
}

#[test]
fn a_fault_in_the_sky_the_dawn_or_the_bands_hours_is_reported_with_its_cause() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../content/data");
    let shipped = paperwick_content::folder::read(folder.as_ref()).unwrap();
    for (path, good, bad, cause) in [
        ("scenery/bridge.ron", "Sky(down: [-120, ", "Sky(down: [-130, -120, ", "9 colours for 10 heights"),
        ("scenery/lofts.ron", "(hour: 0.35, far", "(hour: 0.95, far", "from the earliest on"),
        ("dawn.ron", "towards: (120, 380)", "towards: (120, 410)", "below the horizon at 410"),
        ("band_hours.ron", "quicker: 6", "quicker: 60", "quicker must be from -40 to 40"),
    ] {
        let mut files = shipped.clone();
        let file = files.iter_mut().find(|file| file.path == path).unwrap();
        file.bytes = String::from_utf8_lossy(&file.bytes).replacen(good, bad, 1).into_bytes();
        let problems = paperwick_linked::load_content(&files).unwrap_err();
        assert!(problems.iter().all(|it| it.file == path && it.cause.contains(cause)), "{problems:?}");
    }
}
