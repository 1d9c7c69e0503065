//! A match with its bot and its picture, and what it asks of the host.

use paperwick_api::audio::SoundCue;
use paperwick_api::event::{Role, TimedEvent};
use paperwick_api::input::MatchInput;
use paperwick_api::output::Output;
use paperwick_content::Content;
use paperwick_query::modules::Modules;
use paperwick_query::report::Report;
use paperwick_state::Run;
use paperwick_state::fight::Fight;
use paperwick_state::open::Fired;

use crate::Match;

/// Lets the run's bot, if it has one, take the first player's place in `input`.
pub fn let_bot_play(run: &mut Run, content: &Content, modules: &Modules, input: &mut MatchInput) {
    if let Some(bot) = &mut run.bot {
        (modules.ai.play_bot)(bot, &run.fight, content, &modules.rules, input);
    }
}

/// Fits a run to content that may have been edited since. Fails if it cannot go on.
pub fn reconcile(run: &mut Run, content: &Content, modules: &Modules) -> Result<(), String> {
    (modules.view.reconcile)(run, content);
    (modules.rules.reconcile)(&mut run.fight, content)
}

/// Plays one tick. `report` is left holding what happened in it.
pub fn step(
    run: &mut Run,
    content: &Content,
    modules: &Modules,
    input: &MatchInput,
    report: &mut Report,
    output: &mut Output,
) {
    let tick = run.fight.tick;
    if tick.is_zero() {
        output.began = Some(run.setup.clone());
    }
    Match { fight: &mut run.fight, content, modules }.advance(input, report);
    remember_rules(&mut run.training.fired, report);
    (modules.view.follow)(run, content, report);
    output.played = Some(*input);
    output.events.extend(report.events.iter().map(|&event| TimedEvent { tick, event }));
    sound_and_rumble(&run.fight, content, report, output);
}

/// Only the latest of each, or one that fires on every tick would hide the rest.
fn remember_rules(latest: &mut Vec<Fired>, report: &Report) {
    const MOST: usize = 12;
    for fired in &report.fired {
        latest.retain(|it| (it.of, it.rule, it.id) != (fired.of, fired.rule, fired.id));
        latest.drain(..(latest.len() + 1).saturating_sub(MOST));
        latest.push(*fired);
    }
}

pub(crate) fn sound_and_rumble(fight: &Fight, content: &Content, report: &Report, output: &mut Output) {
    for moment in &report.moments {
        let across = (moment.at.x - fight.camera.centre.x) / fight.camera.reach().x;
        let gain = 1.0 / across.abs().max(1.0);
        output.sounds.push(SoundCue { cue: moment.cue, pan: across.clamp(-1.0, 1.0), gain });
        if let Some(rumble) = content.cues[moment.cue].rumble {
            let involved = moment.subject.into_iter().chain(moment.by);
            let players =
                involved.filter_map(|id| fight.fighter(id).filter(|it| it.role == Role::Player)?.player());
            output.rumbles.extend(players.map(|player| (player, rumble)));
        }
    }
}
