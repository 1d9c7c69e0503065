//! The frame meter: what the player and one foe did on each tick, and who is free first after a blow.

use paperwick_api::event::Role;
use paperwick_api::id::FighterId;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::schema::{Move, Phase};
use paperwick_query::boxes::current_move;
use paperwick_query::report::Report;
use paperwick_query::strike::is_untouchable;
use paperwick_query::world::{foes, nearest};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Fighter};
use paperwick_state::training::{Beat, Meter, Row, Span};

/// Ticks of one beat of one act, which hit-stop may have cut into pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub beat: Beat,
    /// Not counting the hit-stop, but counting what has scrolled off.
    pub ticks: u32,
    /// Its first cell, and the one after its last.
    pub cells: (u32, u32),
}

/// A row as it is counted: all but its hit-stop and the time spent free.
pub fn stretches(row: &[Span]) -> Vec<Stretch> {
    let (mut stretches, mut cell) = (Vec::<Stretch>::new(), 0);
    for span in row {
        let (beat, ticks, end) = (span.beat, (span.gone + span.ticks).0, cell + span.ticks.0);
        match stretches.last_mut() {
            _ if beat == Beat::HitStop => {}
            Some(last) if last.beat == beat && !span.opens => {
                (last.ticks, last.cells.1) = (last.ticks + ticks, end)
            }
            _ => stretches.push(Stretch { beat, ticks, cells: (cell, end) }),
        }
        cell = end;
    }
    stretches.retain(|stretch| stretch.beat != Beat::Free);
    stretches
}

pub fn length(row: &[Span]) -> Ticks {
    row.iter().fold(Ticks::ZERO, |sum, span| sum + span.ticks)
}

pub(super) fn step(meter: &mut Meter, fight: &Fight, content: &Content, report: &Report) {
    let (hero, rules) = (fight.hero(), &content.practice.meter);
    let met = report.arrivals.iter().find_map(|it| {
        [(it.to, it.by), (it.by, it.to)].into_iter().find(|&(one, _)| one == hero.id).map(|(_, other)| other)
    });
    let foe = met.and_then(|id| fight.fighter(id)).or_else(|| foe_to_watch(meter.foe, fight, content));
    let spans = [Some(hero), foe].map(|it| it.map(|it| span(it, content, report)).unwrap_or(FREE));

    let is_dull = |span: &Span| match span.beat {
        Beat::Free | Beat::Block => true,
        Beat::HitStop => !meter.lull.is_zero() || meter.rows[0].is_empty(),
        _ => false,
    };
    if met.is_none() && spans.iter().all(is_dull) {
        // Nothing is trimmed, so it stands still to be read. What runs off its end shows if more follows.
        meter.lull.advance();
        if meter.lull < rules.afresh_after && !meter.rows[0].is_empty() {
            add_tick(meter, spans, fight, content, report);
        }
        return;
    }
    if std::mem::take(&mut meter.lull) >= rules.afresh_after {
        (meter.rows, meter.advantage) = Default::default();
        meter.others.clear();
    }
    if let Some(foe) = foe.filter(|foe| Some(foe.id) != meter.foe) {
        turn_to(meter, foe.id);
    }
    add_tick(meter, spans, fight, content, report);
    let others = meter.others.iter_mut().map(|(_, row)| row);
    meter.rows.iter_mut().chain(others).for_each(|row| trim(row, rules.ticks));
    if let Some(id) = met {
        let wait = |fighter: &Fighter| until_free(fighter, content).map(|ticks| ticks.0 as i32);
        meter.advantage = fight.fighter(id).and_then(|foe| Some(wait(foe)? - wait(hero)?));
    }
}

fn add_tick(meter: &mut Meter, spans: [Span; 2], fight: &Fight, content: &Content, report: &Report) {
    for (_, foe) in foes(fight, fight.hero().team) {
        let is_known = Some(foe.id) == meter.foe || meter.others.iter().any(|&(id, _)| id == foe.id);
        if !is_known && foe.active_move().is_some() && (foe.token().is_some() || foe.role == Role::Player) {
            meter.others.push((foe.id, unwatched(meter)));
        }
    }
    meter.others.retain_mut(|(id, row)| {
        fight.fighter(*id).is_some_and(|foe| {
            extend(row, span(foe, content, report));
            row.iter().any(|span| !matches!(span.beat, Beat::Free | Beat::HitStop))
        })
    });
    meter.rows.iter_mut().zip(spans).for_each(|(row, span)| extend(row, span));
}

fn turn_to(meter: &mut Meter, id: FighterId) {
    let place = meter.others.iter().position(|&(other, _)| other == id);
    let row = place.map(|place| meter.others.remove(place).1).unwrap_or_else(|| unwatched(meter));
    let old_row = std::mem::replace(&mut meter.rows[1], row);
    meter.others.extend(meter.foe.replace(id).map(|old| (old, old_row)));
    meter.advantage = None;
}

/// A row for one who has done nothing that was seen.
fn unwatched(meter: &Meter) -> Row {
    Row::from_iter(Some(Span { ticks: length(&meter.rows[0]), ..FREE }).filter(|span| !span.ticks.is_zero()))
}

const FREE: Span =
    Span { beat: Beat::Free, invulnerable: false, ticks: Ticks(1), opens: false, gone: Ticks::ZERO };

/// The same foe for as long as it is busy, then the nearest that attacks, and then the dummy.
fn foe_to_watch<'a>(watched: Option<FighterId>, fight: &'a Fight, content: &Content) -> Option<&'a Fighter> {
    let (hero, standing) = (fight.hero(), |id| fight.fighter(id).filter(|it| it.is_standing()));
    let (watched, others) = (watched.and_then(standing), || foes(fight, hero.team).map(|(_, foe)| foe));
    let is_attacking =
        |foe: &&Fighter| current_move(foe, content).is_some_and(|(action, _)| action.is_attack());
    (watched.filter(|foe| matches!(foe.act, Act::Move(_) | Act::Stun { .. })))
        .or_else(|| nearest(others().filter(is_attacking), hero.position))
        .or_else(|| standing(fight.staged.dummy.as_ref()?.id))
        .or(watched)
        .or_else(|| nearest(others(), hero.position))
}

fn span(fighter: &Fighter, content: &Content, report: &Report) -> Span {
    let was_struck = report.arrivals.iter().any(|it| it.to == fighter.id);
    // A blow that is turned aside was still active on this tick, though its owner is already reeling.
    let struck = report.arrivals.iter().any(|it| it.by == fighter.id && it.swing.is_some());
    let (beat, opens) = match fighter.act {
        _ if fighter.held && !was_struck => (Beat::HitStop, false),
        Act::Stun { .. } if struck => (Beat::Active, false),
        Act::Free | Act::Arrive { .. } | Act::Fallen { .. } => (Beat::Free, false),
        Act::Move(active_move) => {
            let action = &content.moves[active_move.of];
            let beat = match action.phase(active_move.age) {
                // A draw or a heave is held in its active phase, but strikes nothing yet.
                Phase::Active if action.charge.is_some() => Beat::Windup,
                Phase::Windup => Beat::Windup,
                Phase::Active => Beat::Active,
                Phase::Recovery => Beat::Recovery,
            };
            (beat, active_move.age.is_zero())
        }
        Act::Guard { age, window } if age < window => (Beat::Parry, age.is_zero()),
        Act::Guard { .. } => (Beat::Block, false),
        Act::Stun { age, .. } => (Beat::Stun, age.is_zero()),
    };
    let is_spared = !fighter.timers.mercy.is_zero() && !was_struck;
    let invulnerable =
        is_untouchable(fighter, content) || is_spared || fighter.is_standing() && !fighter.is_in_play();
    Span { beat, invulnerable, opens, ..FREE }
}

fn extend(row: &mut Row, span: Span) {
    match row.last_mut() {
        Some(last) if (last.beat, last.invulnerable) == (span.beat, span.invulnerable) && !span.opens => {
            last.ticks += span.ticks;
        }
        _ => row.push(span),
    }
}

fn trim(row: &mut Row, most: Ticks) {
    let mut excess = length(row) - most;
    let mut dropped: Option<Span> = None;
    row.retain_mut(|span| {
        let cut = excess.min(span.ticks);
        (excess, span.ticks) = (excess - cut, span.ticks - cut);
        if span.beat != Beat::HitStop {
            let earlier = dropped.filter(|it| it.beat == span.beat && !span.opens);
            span.gone += cut + earlier.map_or(Ticks::ZERO, |it| it.gone);
            dropped = Some(*span).filter(|it| it.ticks.is_zero());
        }
        !span.ticks.is_zero()
    });
}

/// If it cancels nothing, and through any move that follows by itself. One that is out never is.
fn until_free(fighter: &Fighter, content: &Content) -> Option<Ticks> {
    let left = match fighter.act {
        // Even one who is free now does nothing more until the next tick.
        Act::Free | Act::Guard { .. } => Ticks(1),
        Act::Stun { age, length, .. } | Act::Arrive { age, length } => length - age,
        Act::Move(active_move) => {
            let sequel = |action: &&Move| action.sequels().next().map(|id| &content.moves[id]);
            let moves = std::iter::successors(Some(&content.moves[active_move.of]), sequel);
            moves.fold(Ticks::ZERO, |sum, action| sum + action.length()) - active_move.age
        }
        Act::Fallen { .. } => return None,
    };
    Some(left + fighter.freeze)
}
