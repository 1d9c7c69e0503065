//! The place in a window for the workbench, which plain play does not have.

use anyhow::Result;
use paperwick_api::Media;
use paperwick_api::draw::Viewpoint;
use paperwick_api::input::Input;
use paperwick_api::output::Output;
use paperwick_app::live::Game;
use paperwick_app::notices::Notices;
use sdl2::event::Event;
use serde_json::Value;

use super::screen::Screen;

/// Makes a tool, once there is a screen for it.
pub type Fitting = Box<dyn FnOnce(&Screen) -> Result<Box<dyn Tool>>>;

pub trait Tool {
    fn is_open(&self) -> bool;
    /// A script's next command waits for this to end.
    fn is_busy(&self, game: &Game) -> bool;
    fn note_media(&mut self, media: &Media);
    /// Says whether the event is the tool's alone, and must not reach the game.
    fn takes(&mut self, event: &Event, screen: &Screen) -> bool;
    /// The share of full speed at which ticks are due.
    fn speed(&self) -> f32;
    /// In place of [`Game::step`].
    fn step(&mut self, input: Input, game: &mut Game, output: &mut Output, notices: &mut Notices) -> bool;
    /// Before a frame is drawn. It may take a part of the screen.
    fn lay_out(&mut self, screen: &mut Screen, viewpoint: Viewpoint, game: &mut Game, notices: &mut Notices);
    fn add_to(&self, viewpoint: &mut Viewpoint);
    /// Over the game's picture.
    fn paint(&mut self, screen: &Screen);
    /// A command from `--remote`.
    fn obey(
        &mut self,
        command: &str,
        screen: &Screen,
        game: &mut Game,
        notices: &mut Notices,
    ) -> Result<Value>;
    /// Leaves the game in its present, so that the window's last tick can save it.
    fn put_away(self: Box<Self>, game: &mut Game, notices: &mut Notices);
}
