//! Turns a span of a match into a scenario.

use crate::report::Report;
use crate::{run, scenario};
use paperwick_api::output::Output;
use paperwick_api::take::Excerpt;
use paperwick_content::Content;
use paperwick_state::{Run, State};

/// Fails rather than give a scenario that does not pass.
pub fn scenario(excerpt: &Excerpt, content: &Content) -> Result<String, String> {
    let mut run = State::from_bytes(&excerpt.start)?.run.ok_or("no match is on")?;
    crate::reconcile::reconcile(&mut run.fight, content)?;
    // The inputs hold all that a bot did, and the show decides nothing.
    run.setup.bot = None;
    let (first, from) = (
        run.fight.tick,
        Run { setup: run.setup.clone(), fight: run.fight.clone(), ..Run::default() }.to_json(),
    );
    let (mut report, mut output, mut played) = (Report::default(), Output::default(), 0);
    while played < excerpt.inputs.len() && !run.fight.over {
        run::step(&mut run, content, &excerpt.inputs[played], &mut report, &mut output);
        played += 1;
    }
    let text =
        paperwick_content::scenario::write(&from, first, &excerpt.inputs[..played], &output.events, content);
    let problems = scenario::run("it", text.as_bytes(), content).map_or_else(|bad| bad, |it| it.failures);
    match problems.first() {
        None => Ok(text),
        Some(problem) => Err(format!("a scenario cannot repeat this span: {}", problem.cause)),
    }
}
