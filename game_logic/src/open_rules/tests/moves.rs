//! What a move's own fields can say, and the lists that content can add to.

use paperwick_api::event::Event;
use paperwick_api::input::Action::*;
use paperwick_api::vec2;
use paperwick_content::Content;

use super::{fencer, try_edited};
use crate::bout::{Bout, assert_near};

const MOVES: &str = "moves/fixture.ron";

fn edited(edits: &[(&str, &str, &str)]) -> Content {
    try_edited("", "", &[], edits).unwrap()
}

/// The fencer's heavy is this move instead.
fn with_heavy(fields: &str) -> Content {
    let action =
        format!(r#""own": (clip: "wading_1", windup: 2, active: 20, recovery: 10, {fields}), "crush":"#);
    edited(&[
        (MOVES, r#""crush":"#, &action),
        ("fighters/fencer.ron", r#"heavy: "crush""#, r#"heavy: "own""#),
    ])
}

fn hit(x: u32, damage: u32, blow: &str, more: &str) -> String {
    let blow = format!(
        r#"(damage: {damage}, posture: 0, stun: 30, style: Cut, cue: "hit_light", knockback: {blow})"#
    );
    format!("(area: (x: {x}, y: -150, width: 150, height: 150), blow: {blow}, {more})")
}

#[test]
fn of_several_boxes_the_first_that_reaches_strikes_and_only_one_marked_again_strikes_twice() {
    let [tip, hilt, late] = [(150, 9, ""), (0, 4, ""), (0, 2, "during: (15, 16), again: true")]
        .map(|(x, damage, more)| hit(x, damage, "(0, 0)", more));
    let content = with_heavy(&format!("hit: {tip}, more_hits: [{hilt}, {late}]"));
    let dealt = [80.0, 150.0, 250.0]
        .map(|offset| fencer(&content).against("dummy", offset).tap(Heavy).wait(60).damage_to(1));
    assert_eq!(dealt, [vec![4.0, 2.0], vec![9.0, 2.0], vec![9.0]]);
}

#[test]
fn a_blow_has_its_own_hit_stop_and_shake() {
    let content = with_heavy(&format!("hit: {}", hit(0, 1, "(0, 0), hit_stop: 17, shake: 0.9", "")));
    let mut bout = fencer(&content).against("dummy", 100.0);
    bout.tap(Heavy).until(|bout| !bout.damage_to(1).is_empty());
    assert_eq!((bout.fight.freeze.0, bout.moments.iter().find_map(|it| it.shake)), (17, Some(0.9)));
}

#[test]
fn curves_shape_a_lunge_and_a_knockback() {
    let content = with_heavy("motion: (lunge: 600, lunge_curve: [2, 0])");
    let mut bout = fencer(&content);
    let speeds = [2, 10, 9]
        .map(|ticks| if ticks == 2 { bout.tap(Heavy) } else { &mut bout }.wait(ticks).hero().velocity.x);
    speeds
        .into_iter()
        .zip([1200.0, 1200.0 * 9.0 / 19.0, 0.0])
        .for_each(|(speed, wanted)| assert_near(speed, wanted, 0.1));

    let content = with_heavy(&format!("hit: {}", hit(0, 1, "(600, 0), knockback_curve: [0, 0, 1]", "")));
    let mut bout = fencer(&content).against("dummy", 100.0);
    assert_eq!(bout.tap(Heavy).wait(20).enemy(1).position.x, 2100.0);
    assert!(bout.wait(15).enemy(1).velocity.x > 400.0);
}

#[test]
fn a_branch_follows_only_what_it_is_written_for_and_cuts_the_move_short() {
    let branch = |after, to| format!(r#"(press: attack, after: {after}, perform: "{to}")"#);
    let branches = [("Hit", "second"), ("Blocked", "third"), ("Parried", "link")]
        .map(|(after, to)| branch(after, to))
        .join(", ");
    let content = with_heavy(&format!("hit: {}, branches: [{branches}]", hit(0, 1, "(0, 0)", "")));
    let follows = |offset, prepare: fn(&mut Bout)| {
        let mut bout = fencer(&content).against("fencer", offset);
        bout.fight.fighters[1].role = paperwick_api::event::Role::Player;
        prepare(&mut bout);
        bout.tap(Heavy).wait(3).tap(Attack).wait(10).hero_moves().last().cloned().unwrap()
    };
    assert_eq!(follows(100.0, |_| {}), "second");
    assert_eq!(follows(100.0, |bout| bout.input.players[1].hold(Parry)), "third");
    assert_eq!(follows(100.0, |bout| bout.input.players[1].press(Parry)), "link");
    assert_eq!(follows(900.0, |_| {}), "own");
}

#[test]
fn a_direction_or_the_air_picks_another_attack_and_another_chain() {
    let content = edited(&[
        (
            "fighters/fencer.ron",
            "beats: Guards,",
            r#"branches: [(press: attack, with: up, perform: "third"), (press: heavy, with: down, airborne: false, perform: "skid")],"#,
        ),
        (MOVES, r#""swoop": ("#, r#""swoop": (branches: [(press: heavy, airborne: true, perform: "link")],"#),
    ]);
    let mut up = fencer(&content);
    up.input.players[0].aim_along(vec2(0.1, -1.0));
    assert_eq!(up.tap(Attack).hero_moves(), ["third"]);
    assert_eq!(fencer(&content).hold(Down).wait(12).tap(Heavy).hero_moves(), ["skid"]);
    assert_eq!(fencer(&content).tap(Attack).wait(60).tap(Heavy).hero_moves(), ["first", "crush"]);
    assert_eq!(
        fencer(&content).hold(Jump).wait(8).tap(Attack).wait(5).tap(Heavy).hero_moves(),
        ["swoop", "link"]
    );
}

#[test]
fn keys_that_go_down_a_few_ticks_apart_count_as_pressed_together() {
    let branches = r#"branches: [(press: attack, with: up, airborne: false, perform: "third"),
        (press: attack, with: ahead, perform: "link"), (press: attack, with: back, perform: "second")],"#;
    let content = edited(&[("fighters/fencer.ron", "beats: Guards,", branches)]);
    let after = |key, ticks| {
        let mut bout = fencer(&content);
        bout.hold(key).wait(ticks).tap(Attack).wait(2);
        (bout.hero_moves().remove(0), bout.hero().is_grounded())
    };
    for ticks in 0..4 {
        assert_eq!(
            [after(Jump, ticks), after(Left, ticks)],
            [("third".into(), true), ("second".into(), true)]
        );
    }
    assert_eq!([after(Jump, 8), after(Left, 8)], [("swoop".into(), false), ("link".into(), true)]);
}

#[test]
fn a_sixth_art_shares_a_button_and_keeps_its_own_cooldown() {
    let sixth = r#"abilities: [(button: kitestring, with: down, title: "Sixth", perform: "crush", cooldown: 600)], kitestring:"#;
    let content = edited(&[("arts.ron", "kitestring:", sixth)]);
    let mut bout = fencer(&content);
    bout.hold(Down).tap(Kitestring).wait(60).tap(Kitestring).wait(20).release(Down).tap(Kitestring);
    assert_eq!(bout.hero_moves(), ["crush", "cast_kitestring"]);
}

#[test]
fn an_eleventh_finisher_is_chosen_on_its_own_condition() {
    let boiled = r#"kinds: { boiled: (title: "Boiled", cue: "finisher_pulped", when: [(styles: [Cut], if: "other.is(drum)", weight: 9999)],
        pieces: [(part: Body, steps: [(clip: "stricken", ticks: 9)])]),"#;
    let content = edited(&[("finishers.ron", "kinds: {", boiled)]);
    let is_boiled = |kind| {
        let mut bout = fencer(&content).against(kind, 150.0).weakened(1.0);
        bout.tap(Attack)
            .wait(20)
            .count(|event| matches!(event, Event::Finisher { kind, .. } if kind == "boiled"))
    };
    assert_eq!(["drum", "tatter"].map(is_boiled), [1, 0]);
}

#[test]
fn two_mechanics_that_were_never_meant_to_meet_work_on_one_fighter() {
    let lurk = r#"lurk: (stranded: 80, clip: "eel_sunk", wake: (cue: "eel_wake", every: 48), splash: "eel_splash"), looks:"#;
    let content = edited(&[("fighters/minnow.ron", "looks:", lurk)]);
    let mut bout = Bout::staged(&content, "minnow");
    bout.tap(Mechanic).wait(30);
    assert!(bout.hero().is_hidden() && bout.hero().is_sunk());
}

#[test]
fn a_fault_in_a_mechanics_argument_is_placed_in_the_fighters_file() {
    for (file, old, new, cause) in [
        ("fighters/minnow.ron", "lasts: 180", "lasts: 0", "at least 1"),
        (
            "fighters/minnow.ron",
            r#"perform: "minnow_douse""#,
            r#"perform: "minnow_1""#,
            "needs `deed: Douse`",
        ),
        ("fighters/magpie.ron", "range: 520", "range: 5200", "flies only"),
        ("fighters/catfish.ron", r#"cue: "carom""#, r#"cue: "carrom""#, "did you mean \"carom\""),
        (
            "arts.ron",
            r#"perform: "cast_crease""#,
            r#"perform: "cast_shadowplay""#,
            "needs `deed: Cast(crease)`",
        ),
        ("arts.ron", "radius: 110", "radius: -1", "more than 0"),
        (
            "moves/cricket.ron",
            "deed: Loose(projectile: \"comet\"",
            "deed: Lose(projectile: \"comet\"",
            "did you mean Loose",
        ),
    ] {
        let refusal = try_edited("", "", &[], &[(file, old, new)]).unwrap_err();
        let text = &super::FILES.1.iter().find(|it| it.path == file).unwrap().bytes;
        let line = String::from_utf8_lossy(text).lines().position(|line| line.contains(old)).unwrap() + 1;
        assert!(refusal.starts_with(&format!("{file}:{line}:")) && refusal.contains(cause), "{refusal}");
    }
}
