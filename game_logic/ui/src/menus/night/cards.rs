//! The night's cards take the menus' own keys, and the mouse. This turns those into what the match is played by.

use paperwick_api::input::{Action, Input, MAX_PLAYERS, MenuAction, PlayerInput, Station};
use paperwick_query::modes::night;
use paperwick_state::night::{Card, Night};

use crate::hud;

/// A choice that is anyone's is made as the player `own`.
pub fn presses(night: &Night, input: &Input, seating: &[Station], own: usize) -> [PlayerInput; MAX_PLAYERS] {
    let chooser = night::chooser(night);
    let is_heard =
        |station: &Station| chooser.and_then(|it| seating.get(it)).is_none_or(|seat| seat == station);
    let pass = night.cards.iter().position(|card| *card == Card::Pass);
    let in_a_row = pass.unwrap_or(night.cards.len()).max(1);
    let (mut cursor, mut takes) = (usize::from(night.cursor), false);
    let pointer = input.menu.pointer;
    if let Some(under) = hud::night::areas(&night.cards).position(|area| area.contains(pointer.at)) {
        cursor = if pointer.moved || pointer.clicked { under } else { cursor };
        takes = pointer.clicked;
    }
    takes |= night.cards.is_empty() && pointer.clicked;
    for &(_, action) in input.menu.by_station.iter().filter(|(station, _)| is_heard(station)) {
        match action {
            _ if takes => break,
            MenuAction::Left => cursor = (cursor + in_a_row - 1) % in_a_row,
            MenuAction::Right => cursor = (cursor + 1) % in_a_row,
            MenuAction::Up | MenuAction::Down if Some(cursor) == pass => cursor = in_a_row / 2,
            MenuAction::Up | MenuAction::Down => cursor = pass.unwrap_or(cursor),
            // It is the dash button too, so it gives nothing up by itself.
            MenuAction::Back => (cursor, takes) = (pass.unwrap_or(cursor), night.covering.is_some()),
            MenuAction::Confirm => takes = true,
            MenuAction::Clear => {}
        }
    }
    let mut players = [PlayerInput::default(); MAX_PLAYERS];
    let player = &mut players[chooser.unwrap_or(own).min(MAX_PLAYERS - 1)];
    player.pick = Some(cursor as u8).filter(|&it| it != night.cursor);
    if takes {
        player.press(Action::Jump);
    }
    players
}
