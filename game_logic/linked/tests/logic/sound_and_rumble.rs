//! What a tick asks of the host.

use paperwick_api::id::{CueId, KindId};
use paperwick_api::input::Action::*;
use paperwick_api::input::MatchInput;
use paperwick_api::output::Output;
use paperwick_api::setup::MatchSetup;
use paperwick_content::scenario::Placing;
use paperwick_linked::MODULES;
use paperwick_query::placing;
use paperwick_query::report::Report;
use paperwick_session::run;

use crate::bout::{CONTENT, name};

#[test]
fn a_hit_is_heard_felt_and_shown_with_its_number() {
    let setup = MatchSetup { fighter: name("fencer"), arena: name("yard"), ..MatchSetup::default() };
    let mut run = MODULES.begin(&setup, &CONTENT).unwrap();
    let dummy = Placing { kind: Some(KindId::named("dummy")), x: Some(2100.0), ..Placing::default() };
    placing::add_enemy(&mut run.fight, &CONTENT, &MODULES.rules, &dummy);
    let (mut input, mut report, mut output) = (MatchInput::default(), Report::default(), Output::default());
    input.players[0].press(Attack);
    for _ in 0..5 {
        run::step(&mut run, &CONTENT, &MODULES, &std::mem::take(&mut input), &mut report, &mut output);
    }
    let hit = CueId::named("hit_light");
    assert!(output.sounds.iter().any(|sound| sound.cue == hit && sound.pan > 0.0));
    assert_eq!(output.rumbles, [(0, CONTENT.cues[hit].rumble.unwrap())]);
    assert!(report.moments.iter().any(|moment| moment.cue == hit && moment.damage == 10.0));
}
