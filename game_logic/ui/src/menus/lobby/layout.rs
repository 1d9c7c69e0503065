//! Where everything in the lobby is. The step and the picture both read this.

use paperwick_api::VIEW;
use paperwick_api::setup::Mode;
use paperwick_state::lobby::{Lobby, Row};

use super::picks;
use crate::widgets::Area;

pub const START: Area = Area::new(990.0, 652.0, 220.0, 46.0);
const CARD: Area = Area::new(0.0, 122.0, 270.0, 372.0);
const SHARED: Area = Area::new(370.0, 510.0, 540.0, 42.0);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A shared row has no seat.
    Pick {
        seat: Option<usize>,
        row: Row,
    },
    Join,
    Start,
}

/// One for each seat, taken or not. Practice has one more, for its dummy.
pub fn cards(lobby: &Lobby) -> usize {
    picks::room(lobby) + usize::from(lobby.mode == Mode::Practice)
}

pub fn card(lobby: &Lobby, place: usize) -> Area {
    let (count, pitch) = (cards(lobby) as f32, if cards(lobby) > 2 { 292.0 } else { 400.0 });
    let middle = VIEW.x / 2.0 + (place as f32 - (count - 1.0) / 2.0) * pitch;
    CARD.moved(paperwick_api::vec2(middle - CARD.size().x / 2.0, 0.0))
}

pub fn targets(lobby: &Lobby) -> Vec<(Target, Area)> {
    let (mut targets, mut shared) = (vec![(Target::Start, START)], SHARED);
    for row in picks::rows(lobby) {
        let top = match row {
            Row::Fighter => 268.0,
            Row::Side | Row::Dye => 322.0,
            Row::Opponent | Row::Arena | Row::Difficulty => {
                targets.push((Target::Pick { seat: None, row }, shared));
                shared = shared.strip(46.0, SHARED.size().y);
                continue;
            }
        };
        let own = |seat| (Target::Pick { seat: Some(seat), row }, card(lobby, seat).strip(top, 46.0));
        targets.extend((0..lobby.seats.len()).map(own));
    }
    targets.extend((lobby.seats.len()..picks::room(lobby)).map(|place| (Target::Join, card(lobby, place))));
    targets
}
