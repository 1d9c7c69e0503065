use std::f64::consts::TAU;

use paperwick_api::VIEW;
use paperwick_api::draw::Glare;
use paperwick_view::camera::framing;

use super::*;

fn offset(watched: &Watched) -> Vec2 {
    framing(&watched.scene()).centre - watched.run.fight.camera.centre
}

#[test]
fn shake_is_trauma_squared_times_the_offset_times_a_sine_and_dies_away() {
    let (mut watched, rules) = (Watched::still(), &CONTENT.rules.shake);
    watched.cue("hurt");
    for tick in 0..40 {
        let trauma = (CONTENT.cues[CueId::named("hurt")].trauma - rules.decay * tick as f32 / 60.0).max(0.0);
        let sine = |frequency: f32| (TAU * f64::from(frequency) * f64::from(tick + 1) / 60.0).sin() as f32;
        let expected =
            trauma * trauma * rules.max_offset * vec2(sine(rules.frequency.x), sine(rules.frequency.y));
        assert!(
            offset(&watched).distance(expected) < 0.01,
            "tick {tick}: {} for {expected}",
            offset(&watched)
        );
        watched.wait(1);
    }
    assert_eq!(offset(&watched), Vec2::ZERO);
}

#[test]
fn no_number_of_blows_shakes_further_than_the_most() {
    let mut watched = Watched::still();
    for _ in 0..30 {
        watched.show(&[watched.moment("hurt"); 5]);
        assert!(offset(&watched).abs().cmple(CONTENT.rules.shake.max_offset + 0.001).all());
    }
}

#[test]
fn a_parry_punches_in_and_lets_go_unless_screen_shake_is_off() {
    let mut watched = Watched::still();
    watched.cue("parry");
    watched.wait(1);
    assert!((1.02..1.1).contains(&framing(&watched.scene()).zoom));
    watched.settings.screen_shake = false;
    assert_eq!((framing(&watched.scene()).zoom, offset(&watched)), (1.0, Vec2::ZERO));
    watched.settings.screen_shake = true;
    watched.wait(30);
    assert_eq!(framing(&watched.scene()).zoom, 1.0);
}

#[test]
fn the_camera_leans_in_on_a_fall_and_shows_nothing_that_it_did_not_before() {
    for cue in ["boss_fall", "player_fall"] {
        let mut watched = Watched::still();
        watched.settings.screen_shake = false;
        let at = watched.run.fight.camera.centre + vec2(560.0, 210.0);
        watched.show(&[Moment { at, ..watched.moment(cue) }]);
        watched.wait(30);
        let zoom = framing(&watched.scene()).zoom;
        assert!(zoom > 1.2 && offset(&watched).x > 0.0, "{cue}: {zoom}");
        assert!((offset(&watched).abs() + VIEW / 2.0 / zoom).cmple(VIEW / 2.0 + 0.01).all());
        watched.wait(300);
        assert_eq!(framing(&watched.scene()).zoom, 1.0);
    }
}

#[test]
fn the_camera_leans_in_on_a_performed_finisher() {
    let mut watched = Watched::bot(BotKind::Expert, 5);
    watched.settings.screen_shake = false;
    let begins =
        |report: Report| report.moments.iter().any(|moment| moment.cue == CueId::named("finisher_begin"));
    (0..6000).find(|_| begins(watched.play())).expect("a performed finisher");
    (0..10).for_each(|_| drop(watched.play()));
    assert!(framing(&watched.scene()).zoom > 1.15);
}

#[test]
fn a_parry_flashes_the_picture_unless_flashes_are_reduced() {
    let mut watched = Watched::still();
    watched.show(&["parry", "hit_heavy"].map(|cue| watched.moment(cue)));
    let glare = effects::glare(&watched.scene());
    assert!(glare.flash.a > 0.0 && glare.fringe > 0.0 && !watched.effects().lights.is_empty());
    watched.settings.assists.reduced_flashes = true;
    assert_eq!(effects::glare(&watched.scene()).flash, Glare::default().flash);
    assert_eq!(watched.effects().lights, []);
    assert!(!stamps(&watched.effects(), "glint").is_empty(), "a parry must still be seen");
}

#[test]
fn reduced_flashes_softens_the_shake_and_the_punch_of_a_blow() {
    let mut watched = Watched::still();
    watched.cue("hurt");
    let shake = offset(&watched);
    watched.settings.assists.reduced_flashes = true;
    let dimmed = CONTENT.effects.staging.dimmed;
    assert!(shake.length() > 1.0 && offset(&watched).distance(shake * dimmed) < 0.01);

    watched.cue("hit_heavy");
    let softened = framing(&watched.scene()).zoom - 1.0;
    watched.settings.assists.reduced_flashes = false;
    let punch = framing(&watched.scene()).zoom - 1.0;
    assert!(punch > 0.001 && (softened - punch * dimmed).abs() < 1e-5, "{softened} of {punch}");
}

#[test]
fn a_boss_that_falls_just_after_a_parry_flashes_as_soon_as_the_limit_allows() {
    let (mut watched, mut rises, mut before) = (Watched::still(), Vec::new(), 0.0);
    for tick in 0..90 {
        match tick {
            0 | 12 => watched.cue("parry"),
            6 => watched.cue("boss_fall"),
            _ => watched.wait(1),
        }
        let flash = effects::glare(&watched.scene()).flash.a;
        rises.extend((flash > before).then_some(tick));
        before = flash;
    }
    assert_eq!(rises, [0, CONTENT.effects.staging.flash_gap.0]);
}
