//! Random presses, clicks, typing and unplugging, wherever in the game they lead.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use paperwick_api::controls::{Control, PadControl};
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::input::{Action, Input, Interruption, MenuAction, Pointer, Station};
use paperwick_api::output::{Listening, Output};
use paperwick_api::profile::Profile;
use paperwick_api::setup::Start;
use paperwick_api::{VIEW, vec2};
use paperwick_app::content::Source;
use strum::VariantArray;

use super::{DRAWN_EVERY, Dice, Levels, MINUTE, STALL};
use crate::headless::Headless;

const STATIONS: [Station; 4] = [Station::Desk, Station::Pad(0), Station::Pad(1), Station::Pad(2)];

pub fn play(source: &Source, ticks: u32, seed: u64) -> Result<String> {
    let mut game =
        Headless::start(source.open()?, &Start { profile: Profile::default(), setup: None, seed })?;
    let (mut dice, mut levels, mut list) = (Dice(seed), Levels::default(), DrawList::default());
    let (mut seen, mut since, mut before) = (BTreeSet::new(), 0, None);
    for tick in 0..ticks {
        game.step_with(&any_input(&mut dice, &game.output, tick));
        if tick % DRAWN_EVERY == 0 {
            game.session.view(&Viewpoint::default(), &mut list);
        }
        if tick % MINUTE == 0 {
            levels.take();
        }
        let screen = game.session.state.menus.pages.last().map(|page| page.screen);
        if std::mem::replace(&mut before, screen) != screen {
            since = tick;
            seen.extend(screen.and_then(|it| format!("{it:?}").split('(').next().map(str::to_owned)));
        }
        ensure!(tick - since < STALL, "random input has found no way out of {screen:?} since tick {since}");
    }
    let (count, names) = (seen.len(), Vec::from_iter(seen).join(", "));
    Ok(format!("{}, over {count} screens: {names}", levels.verdict()?))
}

fn any_input(dice: &mut Dice, latest: &Output, tick: u32) -> Input {
    use MenuAction::{Back, Clear, Confirm, Down, Left, Right, Up};
    let mut input = Input { pads: STATIONS[1..].to_vec(), clock: tick.into(), ..Input::default() };
    for player in &mut input.players {
        let action = dice.pick(Action::VARIANTS);
        if dice.one_in(if action == Action::Pause { 100 } else { 3 }) {
            player.press(action);
        }
    }
    if dice.one_in(3) {
        let action =
            dice.pick(&[Up, Up, Down, Down, Down, Left, Right, Right, Confirm, Confirm, Back, Clear]);
        let station = if dice.one_in(8) { dice.pick(&STATIONS) } else { Station::Desk };
        (input.menu.actions, input.menu.by_station) = (vec![action], vec![(station, action)]);
    }
    if dice.one_in(20) {
        let at = vec2(dice.below(120) as f32 - 10.0, dice.below(120) as f32 - 10.0) / 100.0 * VIEW;
        let (clicked, wheel) = (dice.one_in(2), dice.below(3) as i32 - 1);
        input.menu.pointer = Pointer { at, moved: true, clicked, held: clicked, wheel };
    }
    if latest.wants_text {
        let letters: Vec<char> = ('a'..='z').chain("Zé字 /\t\n\u{8}".chars()).collect();
        input.typed.push(dice.pick(&letters));
    }
    if latest.listening == Listening::ForBinding && dice.one_in(10) {
        input.menu.captured = Some(Control::Pad(dice.pick(&[PadControl::A, PadControl::X])).into());
    }
    if latest.try_words.is_some() {
        input.menu.words_tried = Some(Err("there is no such file".into()));
    }
    if dice.one_in(3000) {
        input.interruption = Some(dice.pick(&[Interruption::FocusLost, Interruption::ControllerUnplugged]));
        input.pads.pop();
    }
    input
}
