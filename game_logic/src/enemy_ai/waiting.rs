//! What an enemy does without a token: keeps its distance, feints, and guards.

use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::Ticks;
use paperwick_content::schema::Purpose;
use paperwick_query::boxes::current_move;
use paperwick_query::{navigate, open};
use paperwick_state::fighter::{Act, Fighter, Stun};
use paperwick_state::mind::{EnemyIntent, Mind};
use paperwick_state::random::Random;

use super::{Outlook, targets};

pub fn circle(outlook: &Outlook, mind: &mut Mind, random: &mut Random) -> PlayerInput {
    let rules = &outlook.content.rules.minds;
    if mind.rest.is_zero() {
        mind.waited.advance();
    }
    if outlook.nature.perches
        && let Some(input) = perch(outlook)
    {
        return input;
    }
    // Only those with a token climb, so that a small platform is not swamped, but all come down.
    let is_above = outlook.me.position.y < outlook.foes_surface().y;
    if let Some(input) = outlook.route().filter(|_| is_above) {
        return input;
    }
    if let Some(input) = escape(outlook, mind) {
        return input;
    }
    let Outlook { fight, content, me, foe, .. } = outlook;
    mind.restless.count_down();
    // It neither feints nor changes its mind while it is stepping over the fallen.
    if mind.restless.is_zero() && !targets::is_over_the_fallen(fight, content, me) {
        mind.restless = random.ticks(rules.restless);
        let (near, far) = outlook.nature.circle;
        mind.station = random.between(near, far) + allies_ahead(outlook) as f32 * rules.queue_spacing;
        if let Some(input) = perform(outlook, Purpose::Feint).filter(|_| random.chance(rules.feint)) {
            return input;
        }
    }
    match outlook.distance - targets::clear_station(fight, content, me, foe, mind.station) {
        off if off > rules.station_slack => outlook.come_on(off > rules.sprint_beyond),
        off if off < -rules.station_slack => outlook.back_away(),
        _ => PlayerInput::default(),
    }
}

/// Makes for a platform from which it has a shot, and stays there while it has.
fn perch(outlook: &Outlook) -> Option<PlayerInput> {
    let Outlook { me, foe, arena, .. } = outlook;
    let (leap, (near, far)) =
        (outlook.kind.movement.leap(&outlook.content.rules.physics), outlook.nature.circle);
    let suits = |x: f32| (near / 2.0..=far).contains(&(x - foe.position.x).abs());
    if me.is_grounded() && me.locomotion.on_platform {
        return suits(me.position.x).then(PlayerInput::default);
    }
    let ledges =
        arena.platforms.iter().filter(|it| it.spans(me.position.x) && arena.ground - it.y <= leap.height);
    let ledge = ledges.filter(|_| suits(me.position.x)).min_by(|a, b| b.y.total_cmp(&a.y))?;
    navigate::route(me, me.position.with_y(ledge.y), arena, leap)
}

fn allies_ahead(outlook: &Outlook) -> usize {
    let is_between = |ally: &&Fighter| {
        let ahead = (ally.position.x - outlook.me.position.x) * outlook.towards.sign();
        ally.team == outlook.me.team && ahead > 0.0 && ahead < outlook.distance
    };
    outlook.fight.fighters.iter().filter(is_between).count()
}

fn perform(outlook: &Outlook, purpose: Purpose) -> Option<PlayerInput> {
    let me = outlook.me;
    let poised =
        me.act == Act::Free && me.position.y == outlook.foes_surface().y && me.facing == outlook.towards;
    let (number, _) =
        outlook.techniques(purpose).find(|(_, technique)| poised && outlook.is_in_range(technique))?;
    Some(PlayerInput { technique: Some(number), ..PlayerInput::default() })
}

pub fn escape(outlook: &Outlook, mind: &mut Mind) -> Option<PlayerInput> {
    let input = perform(outlook, Purpose::Escape)
        .filter(|_| mind.escape_cooldown.is_zero() && !outlook.is_cornered())?;
    mind.escape_cooldown = outlook.content.rules.minds.escape_cooldown;
    Some(input)
}

/// Sees a swing begin, and may raise its guard once its reaction time has passed. It never reads input.
pub fn watch_for_swings(outlook: &Outlook, mind: &mut Mind, random: &mut Random) {
    let rules = &outlook.content.rules;
    if mind.reaction.count_down() && mind.intent == EnemyIntent::Circle {
        mind.intent = EnemyIntent::Guard { left: random.ticks(rules.minds.guard_for) };
    }
    let just_began = outlook.foe.active_move().is_some_and(|active_move| active_move.age.is_zero());
    let threatens = just_began
        && outlook.foe.faces(outlook.me.position.x)
        && current_move(outlook.foe, outlook.content)
            .and_then(|(action, _)| action.hit.as_ref())
            .is_some_and(|hit| outlook.distance < hit.area.reach() + rules.minds.wary_within);
    let wary = || {
        outlook.nature.guard
            * open::own(outlook.kind.modifiers.guard.as_ref(), outlook.me, outlook.content).unwrap_or(1.0)
    };
    if threatens && mind.reaction.is_zero() && random.chance(wary()) {
        mind.reaction = rules.challenge(outlook.fight.difficulty).reaction.max(Ticks(1));
    }
}

pub fn keep_guard(outlook: &Outlook, mind: &mut Mind, left: Ticks) -> PlayerInput {
    // Having turned a blow aside, it takes its own turn at once.
    let has_answered = !outlook.me.timers.parried.is_zero();
    if left.is_zero() || has_answered {
        mind.intent = EnemyIntent::Circle;
        mind.rest = if has_answered { Ticks::ZERO } else { mind.rest };
        return PlayerInput::default();
    }
    mind.intent = EnemyIntent::Guard { left: left - Ticks(1) };
    raise_guard(outlook)
}

pub fn raise_guard(outlook: &Outlook) -> PlayerInput {
    let mut input = PlayerInput::default();
    match outlook.me.act {
        Act::Guard { .. } | Act::Stun { why: Stun::Blocked, .. } => input.hold(Action::Parry),
        _ => input.press(Action::Parry),
    }
    input
}
