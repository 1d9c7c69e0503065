//! Turns a span of a match into a scenario.

use paperwick_api::output::Output;
use paperwick_api::take::Excerpt;
use paperwick_content::Content;
use paperwick_query::modules::Modules;
use paperwick_query::report::Report;
use paperwick_state::{Run, State};

use crate::{run, scenario};

/// Fails rather than give a scenario that does not pass.
pub fn scenario(excerpt: &Excerpt, content: &Content, modules: &Modules) -> Result<String, String> {
    let mut run = State::from_bytes(&excerpt.start)
        .map_err(|misfit| misfit.to_string())?
        .run
        .ok_or("no match is on")?;
    run::reconcile(&mut run, content, modules)?;
    // The inputs hold all that a bot did, and the show decides nothing.
    run.setup.bot = None;
    let (first, from) = (
        run.fight.tick,
        Run { setup: run.setup.clone(), fight: run.fight.clone(), ..Run::default() }.to_json(),
    );
    let (mut report, mut output, mut played) = (Report::default(), Output::default(), 0);
    while played < excerpt.inputs.len() && !run.fight.over {
        run::step(&mut run, content, modules, &excerpt.inputs[played], &mut report, &mut output);
        played += 1;
    }
    let text =
        paperwick_content::scenario::write(&from, first, &excerpt.inputs[..played], &output.events, content);
    let problems =
        scenario::run("it", text.as_bytes(), content, modules).map_or_else(|bad| bad, |it| it.failures);
    match problems.first() {
        None => Ok(text),
        Some(problem) => Err(format!("a scenario cannot repeat this span: {}", problem.cause)),
    }
}
