//! What differs between two takes of a span, in words.

use std::mem::discriminant;

use paperwick_api::event::{Event, TimedEvent};
use paperwick_api::id::FighterId;
use paperwick_api::input::MatchInput;
use paperwick_api::staging::{ParryTiming, Verdict};
use paperwick_api::take::{Feel, Ghost};

use super::feel::Gauge;

/// Two blows further apart than this are not the same blow, moved.
const NEAR: u32 = 40;

/// One playing of a span.
#[derive(Clone, Default)]
pub struct Take {
    pub blows: Vec<TimedEvent>,
    pub timings: Vec<ParryTiming>,
    /// By tick, from the span's start.
    pub ghosts: Vec<Vec<Ghost>>,
    /// These two, from the tick after that.
    pub feels: Vec<Feel>,
    pub inputs: Vec<MatchInput>,
    /// What cut it short.
    pub panic: Option<String>,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Difference {
    /// Where to look.
    pub tick: u32,
    pub text: String,
}

/// The blows in order of time, so the first is the likeliest cause of the rest, and then the feel.
/// `from` is the span's first tick.
pub fn between(earlier: &Take, latest: &Take, gauges: &[Gauge], from: u32) -> Vec<Difference> {
    let (mut gone, mut new) = (earlier.blows.clone(), latest.blows.clone());
    gone.retain(|blow| new.iter().position(|it| it == blow).map(|same| new.remove(same)).is_none());
    let mut found = Vec::new();
    for old in &gone {
        let text = match take_nearest(&mut new, old, |event| is_alike(event, &old.event)) {
            Some(now) => changed(old, &now),
            None => Some(missed(old, latest, &mut new).unwrap_or_else(|| "no longer happens".into())),
        };
        let tick = old.tick.0;
        found.extend(text.map(|text| Difference { tick, text: format!("{} {text}", headline(old)) }));
    }
    let fresh =
        |blow: &TimedEvent| Difference { tick: blow.tick.0, text: format!("{} is new", headline(blow)) };
    found.extend(new.iter().map(fresh));
    let end = from + latest.ghosts.len() as u32;
    if let Some(cause) = &latest.panic {
        found.push(Difference { tick: end, text: format!("at tick {end} {cause}") });
    }
    let parting = earlier.ghosts.iter().zip(&latest.ghosts).position(|(then, now)| then != now);
    if let Some(tick) = parting.map(|index| from + index as u32).filter(|_| found.is_empty()) {
        found.push(Difference {
            tick,
            text: format!("the blows are the same, but the motion differs from tick {tick}"),
        });
    }
    found.sort_by_key(|difference| difference.tick);
    let felt = |Gauge { name, unit, earlier, latest, parting }: &Gauge| {
        let text = format!("{name} is now {latest} {unit}, not {earlier}");
        (earlier != latest).then_some(Difference { tick: from + 1 + *parting as u32, text })
    };
    found.into_iter().chain(gauges.iter().filter_map(felt)).collect()
}

fn take_nearest(
    blows: &mut Vec<TimedEvent>,
    to: &TimedEvent,
    fits: impl Fn(&Event) -> bool,
) -> Option<TimedEvent> {
    let apart = |index: &usize| blows[*index].tick.0.abs_diff(to.tick.0);
    let near = (0..blows.len()).filter(|index| apart(index) <= NEAR && fits(&blows[*index].event));
    near.min_by_key(apart).map(|index| blows.remove(index))
}

/// `None` if it is the same but for a detail that is not worth a line.
fn changed(old: &TimedEvent, now: &TimedEvent) -> Option<String> {
    let (by, way) = (old.tick.0.abs_diff(now.tick.0), if now.tick > old.tick { "later" } else { "sooner" });
    let moved = (by > 0).then(|| format!("comes {by} tick{} {way}", if by == 1 { "" } else { "s" }));
    let weighed = match (old.event, now.event) {
        (Event::Damage { amount: then, .. }, Event::Damage { amount, .. }) if amount != then => {
            let round = |amount: f32| (amount * 100.0).round() / 100.0;
            Some(format!("deals {}, not {}", round(amount), round(then)))
        }
        _ => None,
    };
    let parts: Vec<String> = moved.into_iter().chain(weighed).collect();
    (!parts.is_empty()).then(|| format!("now {}", parts.join(" and ")))
}

/// What became of a blow that met its target in another way. That meeting is taken out of `new`.
fn missed(old: &TimedEvent, latest: &Take, new: &mut Vec<TimedEvent>) -> Option<String> {
    let blow = meeting(&old.event)?;
    let now = take_nearest(new, old, |event| meeting(event) == Some(blow))?;
    let outcome = match now.event {
        Event::Parry { .. } => "parried",
        Event::Block { .. } => "blocked",
        _ => "a hit",
    };
    let timing = latest.timings.iter().find(|it| it.tick == now.tick && (it.from, it.id) == (blow.0, blow.1));
    Some(match timing.map(|timing| timing.verdict).filter(|_| matches!(old.event, Event::Parry { .. })) {
        Some(Verdict::TooEarly(by)) => {
            format!("now misses by {}: too early, and the blow is {outcome}", by.0)
        }
        Some(Verdict::Late(by)) => format!("now misses by {}: too late, and the blow is {outcome}", by.0),
        Some(verdict) => format!("is now {outcome} ({verdict})"),
        None => format!("is now {outcome}"),
    })
}

/// Who struck whom with what.
fn meeting(event: &Event) -> Option<(FighterId, FighterId, paperwick_api::Name)> {
    match *event {
        Event::Damage { from, to: id, source, .. }
        | Event::Parry { id, from, source, .. }
        | Event::Block { id, from, source } => Some((from, id, source)),
        _ => None,
    }
}

/// Whether one is the other, moved or reweighed.
fn is_alike(one: &Event, other: &Event) -> bool {
    discriminant(one) == discriminant(other) && (meeting(one), name(one)) == (meeting(other), name(other))
}

pub fn headline(blow: &TimedEvent) -> String {
    format!("{} at tick {}", name(&blow.event), blow.tick.0)
}

fn name(event: &Event) -> String {
    let whom = |id: FighterId| if id.0 == 0 { "the player".into() } else { format!("fighter {}", id.0) };
    match *event {
        Event::Damage { to, source, .. } => format!("the {source} hit on {}", whom(to)),
        Event::Parry { id: FighterId(0), .. } => "the parry".into(),
        Event::Block { id: FighterId(0), .. } => "the block".into(),
        Event::Parry { id, .. } => format!("the parry by {}", whom(id)),
        Event::Block { id, .. } => format!("the block by {}", whom(id)),
        Event::Break { id } => format!("the posture break of {}", whom(id)),
        Event::Finisher { id, .. } | Event::Fall { id, .. } => format!("the death of {}", whom(id)),
        _ => "the event".into(),
    }
}
