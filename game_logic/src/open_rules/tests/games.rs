//! Fighting modes that are written in RON alone.

use paperwick_api::event::Event;
use paperwick_api::input::Action;
use paperwick_api::setup::{BotKind, MatchSetup};
use paperwick_content::Content;

use super::{content, try_content};
use crate::bout::{Bout, name, played};

fn game(fields: &str) -> (Content, MatchSetup) {
    let content = content("", "", &[("games", &format!(r#"(title: "Test", about: "", {fields})"#))]);
    let mode = content.games.entries()[0].value.mode();
    (content, MatchSetup { mode, game: Some(name("test")), ..MatchSetup::default() })
}

fn end(bout: &Bout) -> Vec<(u32, Option<u8>)> {
    bout.find(|tick, event| if let Event::End { winner, .. } = event { Some((tick, winner)) } else { None })
}

#[test]
fn first_blood_gives_each_round_to_whoever_lands_a_blow_and_leaves_a_plain_duel_alone() {
    let (content, setup) = game(r#"like: duel, everyone: [(on: Hit, do: [EndRound("self.side")])]"#);
    let blows = |bout: &Bout| bout.count(|event| matches!(event, Event::Damage { .. }));
    let bout = played(&content, BotKind::Idle, &setup, 9000);
    assert_eq!((blows(&bout), end(&bout)[0].1), (2, Some(1)));
    assert!(blows(&played(&content, BotKind::Idle, &MatchSetup { game: None, ..setup }, 9000)) > 10);
}

#[test]
fn a_timer_ends_the_match_against_the_score() {
    let (content, setup) = game(
        r#"like: duel, rules: [(on: Tick(30), if: "round == 2", do: [EndRound(1), EndMatch(0)]), (on: Tick(40), do: [EndRound(1)])]"#,
    );
    assert_eq!(end(&played(&content, BotKind::Idle, &setup, 9000))[0].1, Some(0));
}

#[test]
fn a_vigil_can_be_won_and_a_fallen_side_relit() {
    let (content, setup) = game(
        r#"like: vigil, rules: [
            (on: Tick(10), do: [For(Players, [Sap(Other, 999, "soak")])]), (on: SideOut, do: [Relight(Players)]),
            (on: WaveCleared, if: "wave == 1", do: [Wave(7)]), (on: Kill, if: "wave == 7", do: [EndMatch(0)]),
        ]"#,
    );
    let bout = played(&content, BotKind::Expert, &setup, 9000);
    let waves = bout.find(|_, event| if let Event::Wave { wave, .. } = event { Some(wave) } else { None });
    assert_eq!(
        (bout.count(|event| matches!(event, Event::Relight { .. })), waves, end(&bout)[0].1),
        (1, vec![1, 7], Some(0))
    );
}

#[test]
fn a_release_a_wall_and_a_rank_are_heard_once_each() {
    let own = "(on: Release(parry), do: [Flow(Self, 30)]), (on: Rank, do: [Heal(Self, 1)]), (on: Wall, do: [Heal(Self, 1)])";
    let content = content(own, "", &[]);
    let mut bout = super::fencer(&content).at(100.0, 600.0);
    bout.hold(Action::Parry).wait(20).release(Action::Parry).hold(Action::Left).wait(90);
    assert_eq!([1, 2, 3].map(|rule| bout.firings("fencer", rule)), [1; 3]);
}

#[test]
fn a_referee_has_no_self() {
    let game = r#"(title: "", about: "", like: duel, rules: [(on: Start, do: [Heal(Self, 1)])])"#;
    assert!(try_content("", "", &[("games", game)]).unwrap_err().contains("a game has no self"));
}
