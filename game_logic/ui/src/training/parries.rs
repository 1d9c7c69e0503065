//! Times each person's parries against the blows that they were meant for, made or missed.

use paperwick_api::input::{Action, MatchInput};
use paperwick_api::staging::{ParryTiming, Verdict};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_query::report::{Arrival, Report};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Fighter};
use paperwick_state::training::{Unanswered, Watch};

pub fn step(
    watches: &mut Vec<Watch>,
    fight: &Fight,
    content: &Content,
    input: &MatchInput,
    report: &Report,
) -> Vec<ParryTiming> {
    // The fight has already counted the tick.
    let (tick, mut timings) = (fight.tick - Ticks(1), Vec::new());
    let assist = if input.wider_parry { content.rules.parry.assisted } else { 1.0 };
    let full_window = content.rules.challenge(fight.difficulty).parry_window.ticks().scaled(assist);
    for person in fight.people() {
        let (id, near_miss) = (person.id, content.practice.near_miss);
        let watch = match watches.iter().position(|watch| watch.id == id) {
            Some(place) => &mut watches[place],
            None => watches.push_mut(Watch { id, ..Watch::default() }),
        };
        let mut arrivals = report.arrivals.iter().filter(|it| it.to == id).peekable();
        follow_press(watch, person, arrivals.peek().map_or(person.act, |first| first.act));

        watch.unanswered.take_if(|blow| tick - blow.tick > near_miss);
        if person.inputs.input.pressed.contains(Action::Parry)
            && let Some(Unanswered { tick: then, from, source, unblockable }) = watch.unanswered.take()
        {
            let verdict = if unblockable { Verdict::Unblockable } else { Verdict::Late(tick - then) };
            timings.push(ParryTiming { tick: then, id, from, source, verdict });
        }
        for arrival in arrivals {
            let &Arrival { by: from, source, unblockable, .. } = arrival;
            let verdict = judge(watch, arrival, full_window, near_miss);
            watch.unanswered = verdict.is_none().then_some(Unanswered { tick, from, source, unblockable });
            watch.pressed = None;
            timings.extend(verdict.map(|verdict| ParryTiming { tick, id, from, source, verdict }));
        }
    }
    timings
}

/// `act` is what it was doing before any blow of this tick.
fn follow_press(watch: &mut Watch, person: &Fighter, act: Act) {
    if !person.held {
        watch.clock.advance();
    }
    if person.inputs.input.pressed.contains(Action::Parry) {
        // A press in hit-stop is as good as one on the tick after it.
        (watch.pressed, watch.window) = (Some(watch.clock + Ticks(person.held.into())), None);
    }
    if let Act::Guard { age: Ticks::ZERO, window } = act
        && !window.is_zero()
        && !person.held
    {
        watch.window = Some(window);
    }
}

/// Nothing if no press was meant for this blow, as yet.
fn judge(watch: &Watch, blow: &Arrival, full_window: Ticks, near_miss: Ticks) -> Option<Verdict> {
    if let Act::Guard { age, window } = blow.act
        && age < window
    {
        return Some(match blow.parried {
            true => Verdict::Parried { early: age, window },
            false if blow.from_behind && !blow.unblockable => Verdict::FacedAway,
            false => Verdict::Unblockable,
        });
    }
    let (since, window) = (watch.clock - watch.pressed?, watch.window.unwrap_or(full_window));
    let over = since + Ticks(1) - window;
    match over {
        _ if over > near_miss => None,
        _ if blow.unblockable => Some(Verdict::Unblockable),
        Ticks::ZERO => Some(Verdict::Busy),
        _ => Some(Verdict::TooEarly(over)),
    }
}
