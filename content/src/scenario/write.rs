//! Writes a span that was played as the text of a scenario.

use paperwick_api::event::{Event, TimedEvent};
use paperwick_api::id::FighterId;
use paperwick_api::input::{Action, MAX_PLAYERS, MatchInput, PlayerInput};
use paperwick_api::time::Ticks;
use serde::Serialize;
use serde_json::Map;
use strum::VariantArray;

use super::{Expectation, name_and_fields};
use crate::Content;

/// The events that tell a fight's story. Of each only who and what is expected, and not how much, so
/// that retuning a blow's damage does not fail a scenario about its timing.
const TELLING: [&str; 9] =
    ["parry", "block", "damage", "break", "finisher", "fall", "relight", "art", "phase"];
const WHO_AND_WHAT: [&str; 4] = ["id", "from", "to", "source"];

/// `from` is the run as JSON at tick `first`, and `events` are what `inputs` made of it.
pub fn write(
    from: &str,
    first: Ticks,
    inputs: &[MatchInput],
    events: &[TimedEvent],
    content: &Content,
) -> String {
    let end = first.0 as usize + inputs.len();
    let assists = inputs.first().copied().unwrap_or_default();
    let after = first.0.saturating_sub(1);
    let mut lines = vec![format!("// What followed tick {after} of a match, saved from the workbench.\n(")];
    let switches = [("invincible", assists.invincible), ("wider_parry", assists.wider_parry)];
    lines.extend(switches.iter().filter(|(_, on)| *on).map(|(name, _)| format!("    {name}: true,")));
    lines.push(list("inputs", timed_inputs(first, inputs)));
    lines.push(format!("    ticks: {end},"));
    lines.push(list("expect", expectations(events, content)));
    lines.push(
        "    // The fight as it stood. A field that the state has gained since takes its default.".into(),
    );
    lines.push(format!("    from: r##\"{}\"##,\n)\n", from.replace("{\"id\":", "\n{\"id\":")));
    lines.join("\n")
}

fn list(name: &str, entries: Vec<String>) -> String {
    let entries: String = entries.iter().map(|entry| format!("        ({entry}),\n")).collect();
    format!("    {name}: [\n{entries}    ],")
}

fn timed_inputs(first: Ticks, inputs: &[MatchInput]) -> Vec<String> {
    let mut entries = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        let tick = format!("tick: {}", first.0 as usize + index);
        entries.extend(input.staging.map(|staging| format!("{tick}, stage: {}", ron(&staging))));
        if !input.typed.is_empty() {
            entries.push(format!("{tick}, typed: {}", ron(&input.typed)));
        }
        for who in 0..MAX_PLAYERS {
            let before = index.checked_sub(1).map(|before| inputs[before].players[who]).unwrap_or_default();
            let later = inputs[index + 1..].iter().map(|input| input.players[who]);
            let who_field = if who == 0 { String::new() } else { format!(", who: {who}") };
            let begun = begun(before, input.players[who], &later);
            entries.extend(begun.iter().map(|what| format!("{tick}{who_field}, {what}")));
        }
    }
    entries
}

/// Each press, hold or lean that begins with `now`, and how long it lasts.
fn begun(
    before: PlayerInput,
    now: PlayerInput,
    later: &(impl Iterator<Item = PlayerInput> + Clone),
) -> Vec<String> {
    let hold = |goes_on: &dyn Fn(&PlayerInput) -> bool| {
        format!(", hold: {}", 1 + later.clone().take_while(goes_on).count())
    };
    let mut begun = Vec::new();
    for &action in Action::VARIANTS {
        let (is_pressed, is_held) = (now.pressed.contains(action), now.held.contains(action));
        if is_pressed || is_held && !before.held.contains(action) {
            let stays = |next: &PlayerInput| next.held.contains(action) && !next.pressed.contains(action);
            let hold = if is_held { hold(&stays) } else { String::new() };
            let verb = if is_pressed { "press" } else { "keep" };
            begun.push(format!("{verb}: [{}]{hold}", <&str>::from(action)));
        }
    }
    if now.tilt != 0 && now.tilt != before.tilt {
        begun.push(format!("tilt: {}{}", now.tilt, hold(&|next| next.tilt == now.tilt)));
    }
    if let Some([x, y]) = now.aim.filter(|_| now.aim != before.aim) {
        begun.push(format!("aim: ({x}, {y}){}", hold(&|next| next.aim == now.aim)));
    }
    begun
}

fn expectations(events: &[TimedEvent], content: &Content) -> Vec<String> {
    let mut lines = Vec::new();
    for TimedEvent { tick: Ticks(tick), event } in events {
        let (event, fields) = name_and_fields(event);
        let with: Map<_, _> =
            fields.into_iter().filter(|(key, _)| WHO_AND_WHAT.contains(&key.as_str())).collect();
        let mut expected = Expectation { event, with, during: None, times: None };
        if !TELLING.contains(&expected.event.as_str()) {
            continue;
        }
        if expected.unknown_name(content).is_some() {
            expected.with.remove("source");
        }
        let with: Vec<_> = expected.with.iter().map(|(key, value)| format!("\"{key}\": {value}")).collect();
        let line =
            format!("event: \"{}\", with: {{{}}}, during: ({tick}, {tick})", expected.event, with.join(", "));
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    let hurts = events.iter().filter(|timed| matches!(timed.event, Event::Damage { to: FighterId(0), .. }));
    lines.push(format!("event: \"damage\", with: {{\"to\": 0}}, times: {}", hurts.count()));
    lines
}

fn ron(value: &impl Serialize) -> String {
    ron::to_string(value).expect("an input is plain data")
}
