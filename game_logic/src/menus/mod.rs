//! The screens around a match.

use crate::report::Report;
use crate::{run, view};
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::input::{Input, MatchInput};
use paperwick_api::output::{Listening, Output};
use paperwick_api::setup::Start;
use paperwick_content::Content;
use paperwick_content::loader::Loader;
use paperwick_state::State;

pub fn require(_loader: &mut Loader) {}

pub fn start(start: &Start, content: &Content) -> Result<State, String> {
    let run = run::begin(&start.setup.clone().unwrap_or_default(), content)?;
    Ok(State { profile: start.profile.clone(), run: Some(run), ..State::default() })
}

pub fn step(state: &mut State, content: &Content, input: &Input, report: &mut Report, output: &mut Output) {
    let Some(run) = state.run.as_mut().filter(|run| !run.fight.over) else { return };
    let played = input.replayed.unwrap_or_else(|| {
        let mut played =
            MatchInput { players: input.players, wider_parry: false, invincible: run.setup.invincible };
        run::let_bot_play(run, content, &mut played);
        played
    });
    run::step(run, content, &played, report, output);
    output.music = run::music(&run.fight, content);
    output.listening = Listening::ToPlay;
}

pub fn draw(state: &State, content: &Content, viewpoint: &Viewpoint, list: &mut DrawList) {
    if let Some(run) = &state.run {
        view::draw(&view::Scene { run, content, settings: &state.profile.settings, viewpoint }, list);
    }
}
