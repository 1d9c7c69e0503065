//! The Netter and the Eel.

use paperwick_api::event::Event;
use paperwick_api::input::Action;
use paperwick_api::setup::MatchSetup;
use paperwick_state::fighter::Stun;

use super::alone_in;
use crate::bout::{Bout, CONTENT, name};

#[test]
fn netters_and_eels_come_only_to_the_delta_and_its_waves_are_no_larger() {
    for arena in ["bridge", "lofts", "delta"] {
        let setup = MatchSetup { arena: name(arena), wave: 10, invincible: true, ..MatchSetup::default() };
        let kinds = Bout::with_waves(&CONTENT, &setup).wait(1150).find(|_, event| match event {
            Event::Spawn { id, kind, .. } if id.0 > 0 => Some(kind),
            _ => None,
        });
        let came = ["netter", "eel"].map(|kind| kinds.contains(&name(kind)));
        assert_eq!((kinds.len(), came), (22, [arena == "delta"; 2]), "{arena}");
    }
}

#[test]
fn a_snare_holds_a_fighter_still_and_presses_tear_it_off_sooner() {
    let [lying_still, struggling] = [false, true].map(|struggles| {
        let mut bout = Bout::heron().against("netter", 300.0);
        bout.enemy_begins("netter_cast").until(|bout| bout.hero().is_stunned(Stun::Snared));
        let (caught, x) = (bout.fight.tick.0, bout.wait(10).hold(Action::Left).hero().position.x);
        while bout.hero().is_stunned(Stun::Snared) {
            assert!((bout.hero().position.x - x).abs() < 2.0);
            if struggles && bout.fight.tick.0.is_multiple_of(10) {
                bout.tap(Action::Attack)
            } else {
                bout.wait(1)
            };
        }
        let held = bout.fight.tick.0 - caught;
        assert_eq!((bout.mechanics_used("snare"), bout.mechanics_used("escape")), (1, 1));
        assert!(bout.wait(10).hero_moves().is_empty(), "a press that tore the net is used up");
        held
    });
    assert!(lying_still > 140 && struggling < 70, "{lying_still} {struggling}");
}

#[test]
fn a_netter_gaffs_a_catch_that_lies_still_and_nobody_else() {
    let mut bout = alone_in("delta").hunted_by("netter", 360.0);
    bout.until(|bout| bout.hero().is_stunned(Stun::Snared));
    assert_eq!(bout.times_begun("netter_gaff"), 0);
    let held = bout.until(|bout| !bout.hero().is_stunned(Stun::Snared));
    assert!(held > 70, "there must be time to tear free, but there were {held} ticks");
    assert_eq!(
        bout.count(|event| matches!(event, Event::Damage { source, .. } if *source == *"netter_gaff")),
        1
    );
}

#[test]
fn a_light_cut_passes_over_a_sunk_eel_and_a_heavy_or_an_art_strands_it_in_any_arena() {
    for arena in ["delta", "lofts"] {
        for (action, reaches) in [(Action::Attack, false), (Action::Heavy, true), (Action::Kitestring, true)]
        {
            let mut bout = alone_in(arena).against("eel", 110.0).weakened(1000.0);
            assert!(bout.wait(5).enemy(1).is_sunk());
            bout.tap(action).wait(45);
            assert_eq!(
                (bout.damage_to(1).len(), bout.mechanics_used("flushed")),
                (reaches.into(), reaches.into())
            );
            assert_eq!(bout.enemy(1).is_sunk(), !reaches, "{arena}, {action:?}");
            assert!(bout.wait(90).enemy(1).is_sunk(), "it goes back under");
        }
    }
}

#[test]
fn a_sunk_eel_always_shows_a_wake_and_on_a_platform_it_has_nowhere_to_hide() {
    let mut bout = alone_in("delta").against("eel", 200.0);
    let wake = paperwick_content::schema::Sign {
        cue: paperwick_api::id::CueId::named("eel_wake"),
        every: paperwick_api::time::Ticks(48),
    };
    let (lasts, _) = CONTENT.effects.of_cues[wake.cue].wake.as_ref().unwrap();
    let shown = bout.wait(480).moments.iter().filter(|moment| moment.cue == wake.cue).count() as u32;
    assert!(shown * lasts.0 >= 450, "{shown}");

    let wreck = CONTENT.arenas[bout.fight.arena].platforms[0];
    bout.fight.fighters[1].position = paperwick_api::vec2(wreck.left + 50.0, wreck.y);
    assert!(!bout.wait(5).enemy(1).is_sunk());
}
