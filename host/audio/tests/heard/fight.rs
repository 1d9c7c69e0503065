//! A real fight with 22 enemies, as the mixer hears it.

use std::sync::LazyLock;

use paperwick_api::audio::Library;
use paperwick_api::id::CueId;
use paperwick_api::input::Input;
use paperwick_api::output::Output;
use paperwick_api::setup::{BotKind, MatchSetup, Start};
use paperwick_audio::Volumes;
use paperwick_session::Session;

use crate::measure::Take;
use crate::studio::*;

/// Each tick's output. The player waits until the whole wave is on the bridge, and then a bot fights it.
pub static FIGHT: LazyLock<Vec<Output>> = LazyLock::new(|| {
    let mut session = paperwick_linked::session(SHIPPED.clone());
    let setup = MatchSetup { wave: 20, invincible: true, ..MatchSetup::default() };
    session.start(&Start { setup: Some(setup), ..Start::default() }).unwrap();
    let step = |session: &mut Session| {
        let mut output = Output::default();
        session.step(&Input::default(), &mut output);
        output
    };
    let is_crowded = |session: &Session| session.state.run.as_ref().unwrap().fight.fighters.len() > 22;
    let mut outputs = Vec::new();
    while !is_crowded(&session) {
        assert!(outputs.len() < 3600, "22 enemies never came");
        outputs.push(step(&mut session));
    }
    session.state.run.as_mut().unwrap().setup.bot = Some(BotKind::Expert);
    outputs.extend((0..1800).map(|_| step(&mut session)));
    outputs
});

fn record(library: Library, volumes: Volumes) -> Take {
    let mut studio = Studio::new(library, volumes);
    for output in FIGHT.iter() {
        studio.music = output.music;
        studio.play(&output.sounds, 1.0 / 60.0);
    }
    studio.take
}

#[test]
fn a_fight_with_22_enemies_does_not_clip_at_full_volume() {
    let take = record(shipped(), FULL);
    assert!((0.7..=0.8913).contains(&take.peak()), "{}", take.peak());
    let mono = take.mono();
    assert_near(mono.iter().sum::<f64>() / mono.len() as f64, 0.0, 1e-4, "the offset");
}

#[test]
fn a_fight_with_22_enemies_does_not_click() {
    let mut take = record(smoothed(shipped()), Volumes::default());
    assert!(take.peak() > 0.3 && take.roughness() < CLICK, "{} {}", take.peak(), take.roughness());
    // The measure does find one.
    take.samples[100_000..].iter_mut().for_each(|sample| *sample += 0.002);
    assert!(take.roughness() > CLICK);
}

#[test]
fn stealing_voices_does_not_click() {
    let every_cue: Vec<_> = SHIPPED.cues.entries().iter().map(|entry| cue(&entry.name)).collect();
    let mut studio = Studio::new(smoothed(shipped()), Volumes { master: 0.4, ..FULL });
    studio.music = theme("bridge", 100.0, 5);
    for cues in every_cue.chunks(9).cycle().take(200) {
        studio.play(cues, 2.0 / 60.0);
    }
    assert!(studio.take.peak() > 0.3 && studio.take.roughness() < CLICK, "{}", studio.take.roughness());
}

#[test]
fn a_tell_gets_a_voice_however_many_louder_sounds_want_one() {
    let roar = "(level: -26, vary: 0, copies: 8, layers: [(hz: 100, at: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], envelope: (5, 9000, 9))])";
    let tell = "(level: -40, vary: 0, foreground: true, layers: [(hz: 3000, envelope: (5, 9000, 9))])";
    let mut studio =
        Studio::new(small(&[("roar", roar), ("tell", tell)], &[]), Volumes { master: 0.3, ..FULL });
    let mut roar = |sounds: &[_]| (0..10).map(|_| studio.play(sounds, 0.1)).last().unwrap();
    roar(&[cue("roar")]);
    roar(&[cue("tell")]);
    assert!(roar(&[cue("roar")]).level_at(3000.0) > -70.0);
}

#[test]
fn the_tells_cut_through_the_crowd() {
    for (name, hz) in [("tell_parry", 3400.0), ("tell_unblockable", 900.0)] {
        let id = CueId::named(name);
        // The same fight twice: with every other sound's voices muted, and with the tell's. Ducking stays.
        let with = |is_kept: &dyn Fn(CueId) -> bool, volumes| {
            let mut library = shipped();
            library
                .sounds
                .iter_mut()
                .filter(|(cue, _)| !is_kept(*cue))
                .for_each(|(_, sound)| sound.layers.clear());
            library.stingers.retain(|(cue, _)| is_kept(*cue));
            record(library, volumes)
        };
        let (tell, rest) = (with(&|cue| cue == id, EFFECTS_ONLY), with(&|cue| cue != id, Volumes::default()));
        let ticks =
            (0..FIGHT.len() - 20).filter(|&tick| FIGHT[tick].sounds.iter().any(|sound| sound.cue == id));
        let margin = |tick: usize| {
            let moment = tick as f64 / 60.0..tick as f64 / 60.0 + 0.2;
            tell.during(moment.clone()).band_level(hz) - rest.during(moment).band_level(hz)
        };
        let mut margins: Vec<f64> = ticks.map(margin).collect();
        margins.sort_by(f64::total_cmp);
        assert!(
            margins[margins.len() / 2] > 6.0 && margins[margins.len() / 5] > 0.0,
            "{name}: {margins:.0?}"
        );
    }
}
