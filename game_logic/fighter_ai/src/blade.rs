//! Its attacks: closing in, opening, and going on with a chain.

use paperwick_api::id::MoveId;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::{TICK, Ticks};
use paperwick_api::vec2;
use paperwick_content::schema::{Branch, Lean, Move, Phase, Trait};
use paperwick_query::boxes::{Rect, current_move};
use paperwick_query::open;
use paperwick_state::ai::{Intent, Opener};
use paperwick_state::fighter::Act;

use super::view::{Foe, View};
use super::{Turn, defence, footwork, habits, own_mechanics, plans, threats};

/// It strikes from this far inside its reach, as a foe may have stepped back unseen.
const INSIDE: f32 = 22.0;
/// Ticks from a jump to a cut that meets a leaping foe.
const RISE: f32 = 14.0;
/// The share of broken Guttered that it finishes from a jump, at full craft.
const FROM_THE_AIR: f32 = 0.3;
/// Longer than any chain.
const EXCHANGE: Ticks = Ticks(240);

/// Whether it judges that a move begun now would hit.
pub fn would_hit(turn: &Turn, foe: &Foe, action: &Move) -> bool {
    let (view, windup) = (turn.view, action.windup.0 as f32 + 1.0);
    let Some(hit) = &action.hit else { return false };
    let mut feet = view.me.position;
    if !view.me.is_grounded() {
        feet = vec2(
            feet.x + view.me.velocity.x * windup * TICK,
            view.fallen_to(feet, view.me.velocity.y, windup),
        );
    }
    // Nobody runs on for ever into a slow blow.
    let body = foe.body_in(if foe.seen.grounded { windup.min(8.0) } else { windup }, view);
    let gap = (body.centre().x - feet.x).abs() - foe.kind.body.width / 2.0 + turn.misjudgement();
    gap <= threats::reach(action) - INSIDE && Rect::of_area(&hit.area, feet, foe.way).is_level_with(body)
}

/// What a press would begin with that held, if it is a branch.
pub fn branch<'a>(view: &View<'a>, press: Action, with: Option<Lean>, airborne: bool) -> Option<&'a Branch> {
    view.kind.branches_in(view.me.stance).find(|it| {
        (it.press, it.with) == (press, with)
            && it.airborne.is_none_or(|wanted| wanted == airborne)
            && open::own(it.condition.as_ref(), view.me, view.content) != Some(0.0)
    })
}

/// Strikes with a direction held, if that would hit.
fn strike_with(turn: &mut Turn, foe: &Foe, press: Action, with: Lean) -> Option<PlayerInput> {
    let view = turn.view;
    let action = &view.content.moves[branch(view, press, Some(with), !view.me.is_grounded())?.perform];
    (view.can_strike() && !view.level.keeps_to_basics && would_hit(turn, foe, action))
        .then(|| super::abilities::leaning(strike(turn, foe, press), Some(with), view))
}

fn next_swing(view: &View) -> MoveId {
    if let Some(riposte) = branch(view, Action::Attack, None, !view.me.is_grounded()) {
        return riposte.perform;
    }
    view.content.next_swing(view.stance, view.me.inputs.chain, view.me.is_grounded())
}

pub fn strike(turn: &mut Turn, foe: &Foe, button: Action) -> PlayerInput {
    if let Intent::Press(opener) = turn.ai.intent {
        turn.ai.touch.trying = Some(opener);
    }
    turn.intend(Intent::Strike, EXCHANGE);
    footwork::press(foe.way, button)
}

/// The hardest blow that will arrive while the foe is still open.
pub fn best_punish(turn: &mut Turn, foe: &Foe, open_for: f32) -> Opener {
    let (view, heavy) = (turn.view, &turn.view.content.moves[turn.view.stance.heavy]);
    let has_time = open_for > heavy.windup.0 as f32 + 6.0 && foe.distance < threats::reach(heavy);
    let can_show_off = foe.is_broken() && !foe.is_one_of_the_five() && !view.level.keeps_to_basics;
    let can_launch = !foe.is_broken()
        && !foe.kind.has(Trait::Heavy)
        && !view.level.keeps_to_basics
        && branch(view, Action::Heavy, Some(Lean::Up), false)
            .is_some_and(|it| open_for > view.content.moves[it.perform].windup.0 as f32 + 6.0);
    if own_mechanics::punishes(view, foe) {
        Opener::Mechanic
    } else if !foe.is_broken() && branch(view, Action::Attack, None, false).is_some() {
        Opener::Swing
    } else if can_launch && turn.random.chance(view.level.craft * 0.3) {
        Opener::Launch
    } else if can_show_off && turn.random.chance(view.level.craft * FROM_THE_AIR) {
        if turn.random.chance(0.5) { Opener::Plunge } else { Opener::Leap }
    } else if foe.seen.sunk || has_time && turn.random.chance(if foe.is_broken() { 0.4 } else { 0.2 }) {
        Opener::Heavy
    } else {
        Opener::Swing
    }
}

pub fn press(turn: &mut Turn, foe: &Foe, opener: Opener) -> Option<PlayerInput> {
    let (view, moves) = (turn.view, &turn.view.content.moves);
    let is_punishing = matches!(turn.ai.intent, Intent::Punish(_));
    if opener == Opener::Mechanic {
        return own_mechanics::open(turn, foe);
    }
    let onwards = footwork::close_in(
        view,
        foe,
        is_punishing || own_mechanics::has_bow(foe.kind) || foe.distance > footwork::FAR * 1.4,
    );
    // Whoever stands between it and its target is struck first.
    let is_between =
        |other: &&Foe| other.way == foe.way && other.distance < foe.distance && other.is_level(view);
    let foe = view.foes.iter().filter(|_| opener != Opener::Cross).find(is_between).unwrap_or(foe);
    let (distance, swing) = (foe.distance + turn.misjudgement(), &moves[next_swing(view)]);
    if !view.can_strike() || !view.me.is_grounded() {
        let cuts = view.can_strike() && would_hit(turn, foe, swing);
        return Some(if cuts { strike(turn, foe, Action::Attack) } else { onwards });
    }
    // Only a blow that breaks a guard stops an armoured charge, which would answer any other.
    let is_braced = foe.doing.is_some_and(|(action, _)| action.armoured && action.charge.is_some());
    let opener = if is_braced && view.level.craft > 0.5 { Opener::Heavy } else { opener };
    let leaning = match opener {
        _ if foe.at.y < view.me.position.y - view.kind.body.height / 2.0 => Some((Action::Attack, Lean::Up)),
        Opener::Low => Some((Action::Attack, Lean::Down)),
        Opener::Launch => Some((Action::Heavy, Lean::Up)),
        _ => None,
    };
    if let Some(input) =
        leaning.filter(|_| !foe.is_broken()).and_then(|(press, with)| strike_with(turn, foe, press, with))
    {
        return Some(input);
    }
    let (leap, is_level) = (view.kind.movement.leap(&view.content.rules.physics), foe.is_level(view));
    let is_finishable = foe.is_broken() && is_level && distance < view.content.finishers.reach * 0.9;
    let mut swing_when_near = |action: &Move, button: Action| {
        if !is_finishable && !would_hit(turn, foe, action) {
            onwards
        } else if is_finishable || habits::falls_between_parries(turn, action.windup.0 as f32) {
            strike(turn, foe, button)
        } else {
            footwork::face(view, foe.way)
        }
    };
    Some(match opener {
        Opener::Heavy => swing_when_near(&moves[view.stance.heavy], Action::Heavy),
        Opener::Slide if is_level && view.can_dash() => {
            let is_running = view.me.velocity.x * foe.way.sign() > view.content.rules.input.slide_from;
            if is_running && distance < threats::reach(&moves[view.stance.slide]) + foe.kind.body.width {
                strike(turn, foe, Action::Down)
            } else if distance < foe.reach(view) / 2.0 {
                swing_when_near(swing, Action::Attack)
            } else {
                onwards
            }
        }
        Opener::Leap | Opener::Plunge if is_level => {
            let plunge = opener == Opener::Plunge;
            if distance > leap.distance * if plunge { 2.2 } else { 3.6 } {
                return Some(onwards);
            }
            turn.ai.touch.trying = Some(opener);
            turn.intend(Intent::Leap { plunge }, Ticks(80));
            footwork::press(foe.way, Action::Jump)
        }
        Opener::Cross if is_level && view.can_dash() && view.room(foe.way) > distance + footwork::CORNER => {
            let dash = &moves[view.stance.dash];
            if distance > dash.motion.lunge * dash.active.seconds() - foe.kind.body.width {
                return Some(onwards);
            }
            turn.ai.touch.trying = Some(opener);
            turn.intend(Intent::Punish(Opener::Swing), Ticks(45));
            footwork::press(foe.way, Action::Dash)
        }
        Opener::Low | Opener::Launch if distance > foe.nearest(view) + INSIDE && !is_finishable => onwards,
        Opener::Lure if is_level => {
            if distance > foe.reach(view) - INSIDE {
                return Some(onwards);
            }
            turn.ai.touch.trying = Some(opener);
            turn.intend(Intent::Guard, Ticks(24));
            defence::guard(turn, foe.way)
        }
        _ => swing_when_near(swing, Action::Attack),
    })
}

pub fn leap(turn: &mut Turn, foe: &Foe, plunge: bool) -> Option<PlayerInput> {
    let view = turn.view;
    if view.me.is_grounded() && turn.ai.age.0 > 3 {
        return None;
    }
    let is_late_enough = !foe.seen.grounded || view.me.velocity.y > if plunge { -350.0 } else { -100.0 };
    let is_over =
        foe.distance + turn.misjudgement() < foe.kind.body.width * 1.6 && view.me.position.y < foe.at.y;
    let cuts =
        (!plunge || view.me.velocity.y > 300.0) && would_hit(turn, foe, &view.content.moves[view.stance.air]);
    if is_over
        && !plunge
        && let Some(input) = strike_with(turn, foe, Action::Attack, Lean::Down)
    {
        return Some(input);
    }
    let mut input = match view.can_strike() && is_late_enough && !view.me.is_grounded() {
        true if plunge && is_over => strike(turn, foe, Action::Heavy),
        true if cuts => strike(turn, foe, Action::Attack),
        _ if foe.distance > foe.kind.body.width => footwork::run(foe.way),
        _ => PlayerInput::default(),
    };
    input.hold(Action::Jump);
    Some(input)
}

/// Stands, and swings so that a foe who comes on runs or falls into the blade.
pub fn intercept(turn: &mut Turn, foe: &Foe) -> Option<PlayerInput> {
    let view = turn.view;
    let knows_leap = turn.has_habit(turn.ai.habits.leaps);
    // It does not swing at where a leaper would be if it kept to the ground.
    let will_leap = knows_leap && foe.seen.grounded && foe.closing() > 0.0;
    if view.can_strike() && !will_leap && would_hit(turn, foe, &view.content.moves[next_swing(view)]) {
        return Some(strike(turn, foe, Action::Attack));
    }
    if !foe.seen.grounded
        && let Some(input) = strike_with(turn, foe, Action::Attack, Lean::Up)
    {
        return Some(input);
    }
    // One who always leaps is met in the air, before its own cut is due.
    let is_overhead = foe.place_in(RISE, view).y < view.me.position.y - view.kind.body.height;
    let reach = threats::reach(&view.content.moves[view.stance.air]) + foe.closing() * RISE * TICK;
    if !foe.seen.grounded && is_overhead && foe.distance < reach && knows_leap {
        turn.intend(Intent::Leap { plunge: false }, Ticks(80));
        return Some(footwork::press(foe.way, Action::Jump));
    }
    (foe.closing() > 0.0 || !foe.seen.grounded).then(|| footwork::face(view, foe.way))
}

/// Shows a heavy's wind-up, to draw a parry, and drops it for a guard of its own.
pub fn bluff(turn: &mut Turn, foe: &Foe) -> Option<PlayerInput> {
    let (view, heavy) = (turn.view, &turn.view.content.moves[turn.view.stance.heavy]);
    match view.me.active_move() {
        Some(active_move) if active_move.age + Ticks(5) >= heavy.windup => {
            let input = defence::parry(turn, foe.way, 0.0);
            turn.ai.rest = Ticks::ZERO;
            Some(input)
        }
        Some(_) => {
            turn.ai.length = turn.ai.length.max(turn.ai.age + Ticks(2));
            Some(PlayerInput::default())
        }
        None if !foe.is_level(view) || !view.me.is_grounded() || !view.can_strike() => None,
        None if foe.distance > threats::reach(heavy) + INSIDE => Some(footwork::run(foe.way)),
        None => Some(footwork::press(foe.way, Action::Heavy)),
    }
}

/// Sees its move out, and decides once whether another follows.
pub fn follow_up(turn: &mut Turn, foe: Option<&Foe>) -> Option<PlayerInput> {
    let (view, me) = (turn.view, turn.view.me);
    let way = foe.map_or(me.facing, |foe| foe.way);
    let steering = if me.is_grounded() { footwork::lean(way) } else { footwork::run(way) };
    let is_pressing =
        [Action::Attack, Action::Mechanic].iter().any(|&it| !me.inputs.buffer[it as usize].is_zero());
    let (Some((action, phase)), Act::Move(active_move)) = (current_move(me, view.content), me.act) else {
        return if is_pressing || turn.ai.age.0 < 2 { Some(steering) } else { plans::end_exchange(turn) };
    };
    if phase < Phase::Recovery || is_pressing || action.then.is_some() {
        return Some(steering);
    }
    if !std::mem::replace(&mut turn.ai.touch.followed, true)
        && let Some(foe) =
            foe.filter(|_| me.inputs.chain.is_some() && (me.is_grounded() || active_move.struck > 0))
    {
        let gap = action.active + action.cooldown + view.content.moves[next_swing(view)].windup;
        let is_sure = active_move.struck > 0 && action.hit.as_ref().is_some_and(|hit| hit.blow.stun >= gap);
        let chance = match turn.ai.touch.met {
            _ if is_sure => view.level.follows,
            // A gap in a chain is where armour swings through it.
            true if !turn.has_habit(turn.ai.habits.blocks) && !foe.is_armoured(view) => {
                (view.level.follows + view.level.flails) / 2.0
            }
            _ => view.level.flails,
        };
        if turn.random.chance(chance) {
            let mut input = steering;
            input.press(if me.is_grounded() && own_mechanics::links(turn, foe) {
                Action::Mechanic
            } else {
                Action::Attack
            });
            return Some(input);
        }
    }
    // It lets most of a follow-through be seen, as a person does.
    let is_spent = active_move.age + action.recovery.scaled(view.level.craft * 0.6) >= action.length();
    if is_spent { plans::end_exchange(turn) } else { Some(steering) }
}
