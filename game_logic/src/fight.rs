//! One tick of a match.

use crate::report::Report;
use paperwick_api::id::{ArenaId, KindId};
use paperwick_api::input::MatchInput;
use paperwick_api::setup::MatchSetup;
use paperwick_api::vec2;
use paperwick_content::Content;
use paperwick_state::fight::{Camera, Fight};
use paperwick_state::fighter::{Driver, Fighter, Gauge, Team};

pub fn begin(setup: &MatchSetup, content: &Content) -> Result<Fight, String> {
    let arena = ArenaId::named(&setup.arena);
    let position = vec2(content.arenas[arena].width / 2.0, content.arenas[arena].ground);
    let hero = Fighter {
        kind: KindId::named(&setup.fighter),
        team: Team::Warm,
        driver: Driver::Player(0),
        position,
        previous: position,
        health: Gauge { now: 100.0, most: 100.0 },
        ..Fighter::default()
    };
    let centre = vec2(position.x, 360.0);
    Ok(Fight { arena, fighters: vec![hero], camera: Camera { centre, previous: centre }, ..Fight::default() })
}

pub fn step(fight: &mut Fight, _content: &Content, _input: &MatchInput, _report: &mut Report) {
    fight.tick.advance();
}
