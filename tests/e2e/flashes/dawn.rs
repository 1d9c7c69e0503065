//! The sunrise and the turning sky: no flashes, and no more work for a driver than a fight gives it.

use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::input::MatchInput;
use paperwick_api::night::Stop;
use paperwick_api::output::Output;
use paperwick_api::profile::{Quality, Settings};
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_linked::MODULES;
use paperwick_query::modes::night::river;
use paperwick_query::report::Report;
use paperwick_query::scene::Scene;
use paperwick_render::{Mesher, Screen};
use paperwick_session::run;
use paperwick_state::Run;
use paperwick_state::contest::Contest;

use super::film::{Film, unlimited};
use crate::support::shipped;

fn at_fight(wave: u32, content: &Content) -> Run {
    MODULES.begin(&MatchSetup { mode: Mode::Night, wave, ..MatchSetup::default() }, content).unwrap()
}

fn picture(run: &Run, content: &Content, picture_quality: Quality) -> DrawList {
    let (settings, mut list) = (&Settings { picture_quality, ..Settings::default() }, DrawList::default());
    let viewpoint = &Viewpoint::default();
    paperwick_view::draw(&Scene { run, content, modules: &MODULES, settings, viewpoint }, &mut list);
    list
}

/// The whole dawn, with a frame for each so many ticks.
fn dawn(content: &Content, quality: Quality, every: usize) -> Vec<DrawList> {
    let mut run = at_fight(river(content).length(), content);
    let frame = |tick| {
        let Contest::Night(night) = &mut run.fight.contest else { panic!("this is no night") };
        (night.voyage.stop, night.daylight, run.vfx.clock) = (Stop::Dawn, Some(Ticks(tick)), Ticks(tick));
        picture(&run, content, quality)
    };
    (0..river(content).times.dawn.0).step_by(every).map(frame).collect()
}

#[test]
fn the_dawn_keeps_the_limit_with_no_help_from_the_renderer() {
    const EVERY: usize = 6;
    let frames = Film::draw(&unlimited(dawn(&shipped(), Quality::High, EVERY)), "216x120");
    let film = Film::new(&frames, (0..frames.len()).map(|frame| (frame * EVERY) as f32 / 60.0).collect());
    let flashes = film.in_any_block();
    assert!(flashes <= 1.0, "{flashes} flashes a second");
}

#[test]
fn the_night_asks_about_as_much_of_a_driver_as_a_vigil_and_the_dawn_as_a_crowd() {
    let (content, mut mesher) = (shipped(), Mesher::new(u32::MAX));
    mesher.set_shapes(content.media().shapes);
    let setup = MatchSetup { wave: 20, invincible: true, ..MatchSetup::default() };
    let empty = MODULES.begin(&setup, &content).unwrap();
    let (mut crowded, input) = (empty.clone(), MatchInput { invincible: true, ..MatchInput::default() });
    for _ in 0..1500 {
        run::step(&mut crowded, &content, &MODULES, &input, &mut Report::default(), &mut Output::default());
    }
    for quality in [Quality::Low, Quality::High] {
        let mut worst = |lists: &[DrawList]| {
            lists.iter().fold(0.0_f32, |fill, list| {
                mesher.build(list, Screen::new((640, 360)));
                fill.max(mesher.cost())
            })
        };
        let (bridge, crowd) =
            (worst(&[picture(&empty, &content, quality)]), worst(&[picture(&crowded, &content, quality)]));
        let hours =
            (1..=river(&content).length()).map(|wave| picture(&at_fight(wave, &content), &content, quality));
        let night = worst(&Vec::from_iter(hours));
        // From six seconds on, as the veil is one more screenful while it hides the cut.
        let sea = worst(&dawn(&content, quality, 120)[3..]);
        println!("{quality:?}: night {night:?} against {bridge:?}, sea {sea:?} against {crowd:?}");
        assert!(night <= bridge * 1.15, "{quality:?}: {night:?}, {bridge:?}");
        assert!(sea <= crowd * 1.25, "{quality:?}: {sea:?}, {crowd:?}");
    }
}
