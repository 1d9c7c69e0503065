//! Reaches a screen as a player would, by pressing things.

use paperwick_api::controls::Device;
use paperwick_api::input::{Action, Input, MenuAction};
use paperwick_api::time::TICKS_PER_SECOND;

use crate::headless::Headless;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Press {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    Clear,
    Pause,
}

/// The device that prompts are shown for.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Prompts {
    Keyboard,
    Mouse,
    Controller,
}

impl From<Prompts> for Device {
    fn from(prompts: Prompts) -> Self {
        match prompts {
            Prompts::Keyboard => Self::Keyboard,
            Prompts::Mouse => Self::Mouse,
            Prompts::Controller => Self::Controller,
        }
    }
}

/// Gives each press a second to take effect, but for the last of a sheet, which shows it doing so.
pub fn play(presses: &[Press], is_sheet: bool, game: &mut Headless) {
    for (index, press) in presses.iter().enumerate() {
        let mut input = Input::default();
        match press {
            Press::Up => input.menu.actions.push(MenuAction::Up),
            Press::Down => input.menu.actions.push(MenuAction::Down),
            Press::Left => input.menu.actions.push(MenuAction::Left),
            Press::Right => input.menu.actions.push(MenuAction::Right),
            Press::Confirm => input.menu.actions.push(MenuAction::Confirm),
            Press::Back => input.menu.actions.push(MenuAction::Back),
            Press::Clear => input.menu.actions.push(MenuAction::Clear),
            Press::Pause => input.players[0].press(Action::Pause),
        }
        game.step_with(&input);
        for _ in 0..if is_sheet && index + 1 == presses.len() { 0 } else { TICKS_PER_SECOND } {
            game.step();
        }
    }
}
