//! Chooses what to do next, when nothing forces its hand. It waits, opens an exchange, and waits again.

use paperwick_api::input::PlayerInput;
use paperwick_api::time::Ticks;
use paperwick_api::vec2;
use paperwick_content::schema::Trait;
use paperwick_state::ai::{Intent, Opener};

use super::view::Foe;
use super::{Turn, abilities, arts, footwork, habits, own_mechanics};

/// It gives up on an opener that it has not managed in this long.
const PURSUIT: Ticks = Ticks(100);

/// The chance, at each choice, that it presses a foe whom blows glance off.
const SODDEN_KEENNESS: f32 = 0.25;

pub fn choose(turn: &mut Turn) {
    let view = turn.view;
    let pause = turn.random.ticks(view.level.pause).max(Ticks(1));
    let Some(foe) = view.target() else { return turn.intend(Intent::Search, pause) };
    if let Some(intent) = own_mechanics::urge(turn, foe) {
        return turn.intend(intent, PURSUIT);
    }
    if foe.is_one_of_the_five()
        && let Some(intent) = make_room(turn, foe)
    {
        return turn.intend(intent, pause + Ticks(14));
    }
    // Its blows would only glance, so it mostly stands ready for the blow that it can parry.
    if foe.seen.shielded && !turn.random.chance(SODDEN_KEENNESS) {
        return turn.intend(Intent::Space(view.temper.keeps.0 * 0.7), pause);
    }
    // Each way of waiting may be the last, and more likely so the longer it has been quiet.
    let quiet = (turn.ai.clock - turn.ai.touch.contact).0 as f32 / view.content.rivals.impatience.0 as f32;
    let is_winded = view.me.posture.share() > 0.65 && quiet < 1.0;
    // To wait out of reach of an archer is only to be shot at.
    let is_outranged = own_mechanics::has_bow(foe.kind)
        && !own_mechanics::has_bow(view.kind)
        && foe.at.distance(view.me.position) > foe.reach(view);
    if is_outranged && turn.random.chance(view.level.meets) {
        turn.ai.rest = Ticks::ZERO;
    }
    let keenness = if !foe.is_one_of_the_five() || is_outranged {
        1.0
    } else if is_winded {
        0.3
    } else {
        0.7 + quiet * 0.15
    };
    if turn.ai.rest.is_zero() && turn.random.chance(keenness) {
        let intent = open(turn, foe);
        turn.intend(intent, PURSUIT);
    } else if foe.is_one_of_the_five() {
        let (intent, length) = wait(turn, foe, pause);
        turn.intend(intent, length);
    } else {
        turn.intend(Intent::Watch, turn.ai.rest.max(Ticks(1)));
    }
}

/// Leaves a scrum, and waits its turn at a foe whom a friend is already fighting.
fn make_room(turn: &mut Turn, foe: &Foe) -> Option<Intent> {
    let view = turn.view;
    let intent = match view.way_clear {
        Some(way) if view.can_dash() => Intent::Dodge(way),
        Some(way) => Intent::Retreat(way),
        None if view.crowded && foe.distance > foe.reach(view) && !own_mechanics::has_bow(view.kind) => {
            Intent::Space(view.temper.keeps.1 + footwork::CORNER)
        }
        None => return None,
    };
    turn.random.chance(view.content.rivals.team.makes_room).then_some(intent)
}

/// Puts off its next opener, by this share of a full rest.
pub fn rest(turn: &mut Turn, share: f32) {
    let view = turn.view;
    let is_duel = view.target().is_some_and(Foe::is_one_of_the_five);
    let share =
        share * view.temper.patience * if is_duel { 1.0 } else { view.content.rivals.rest_against_guttered };
    turn.ai.rest = turn.random.ticks(view.level.rest).scaled(share);
}

/// Always `None`: its attack is over.
pub fn end_exchange(turn: &mut Turn) -> Option<PlayerInput> {
    habits::tell_luck(turn, -0.3);
    rest(turn, 1.0);
    None
}

fn wait(turn: &mut Turn, foe: &Foe, pause: Ticks) -> (Intent, Ticks) {
    let (view, weights) = (turn.view, &turn.view.temper.waits);
    let (keeps, reach) = (view.temper.keeps, foe.reach(view));
    let station = turn.random.between(keeps.0, keeps.1);
    let share = |holds: bool| f32::from(u8::from(holds));
    let (is_level, is_far) = (foe.is_level(view), foe.distance > keeps.1 + footwork::FAR / 2.0);
    let is_within_reach = is_level && foe.distance < reach;
    let is_circling = share(is_level && !is_within_reach && !is_far);
    let is_cornered = view.room(foe.way.opposite()) < footwork::CORNER * 1.5;
    let blocks = turn.has_habit(turn.ai.habits.blocks);
    let can_leave = share(is_within_reach && !is_cornered);
    // To walk off is to show its back.
    let safe_to_turn = if foe.opening(view).0 > 12.0 { 1.5 } else { 1.0 - view.level.craft };
    let ledge = ledge(turn, foe, station).filter(|_| !is_within_reach || is_cornered);
    let choices = [
        (Intent::Watch, weights.watch * share(!is_within_reach && !is_far)),
        (
            Intent::Space(station),
            weights.space * if is_within_reach { can_leave * safe_to_turn } else { 1.0 },
        ),
        (Intent::Dodge(foe.way.opposite()), weights.space * 0.5 * can_leave * share(view.can_dash())),
        (Intent::Feint, weights.feint * is_circling),
        (Intent::Bluff, weights.bluff * is_circling * view.level.craft),
        (Intent::Guard, weights.guard * (share(is_within_reach) * 2.5 + is_circling * 0.3)),
        (Intent::Press(Opener::Swing), share(is_within_reach && !blocks) * 2.5 * view.level.meets),
        (Intent::Press(Opener::Cross), share(is_within_reach && is_cornered) * weights.space),
        (
            ledge.unwrap_or_default(),
            weights.climb * share(ledge.is_some()) * if is_cornered { 3.0 } else { 1.0 },
        ),
        own_mechanics::bide(turn, foe),
    ];
    match turn.random.pick(choices.into_iter()).unwrap_or_default() {
        intent @ (Intent::Watch | Intent::Space(_)) => (intent, pause),
        intent @ Intent::Dodge(_) => (intent, view.content.moves[view.stance.dash].active),
        Intent::Guard => (Intent::Guard, pause.min(Ticks(26))),
        intent => (intent, PURSUIT),
    }
}

/// A platform that one jump would take it to, about as far from its foe as it likes to be.
fn ledge(turn: &Turn, foe: &Foe, station: f32) -> Option<Intent> {
    let (view, me) = (turn.view, turn.view.me.position);
    let leap = view.kind.movement.leap(&view.content.rules.physics);
    let wanted = foe.at.x - foe.way.sign() * station;
    let above = view.arena.platforms.iter().filter(|it| it.y < me.y && me.y - it.y <= leap.height);
    let mut spots = above.map(|it| vec2(wanted.clamp(it.left, it.right), it.y));
    spots
        .find(|spot| (spot.x - me.x).abs() < footwork::FAR && (spot.x - wanted).abs() < 200.0)
        .map(Intent::Climb)
}

fn open(turn: &mut Turn, foe: &Foe) -> Intent {
    let (view, habits) = (turn.view, turn.ai.habits);
    let (weights, counter) = (&view.temper.opens, view.content.rivals.counter_weight);
    let is_duel = foe.is_one_of_the_five();
    let is_shielded = foe.kind.has(Trait::Shield) && foe.seen.facing != foe.way;
    let blocks =
        is_shielded || foe.seen.sunk || turn.has_habit(habits.blocks) || !is_duel && foe.is_guarding();
    let mashes = turn.has_habit(habits.mashes);
    let when = |holds: bool, factor: f32| if holds { factor } else { 1.0 };
    // Tricks are for a foe that can be tricked, and a slow opener is for one who is not already upon it.
    let tricks = if is_duel { 1.0 } else { 0.25 };
    // Only a blow from a standstill can be timed between parries.
    let untimed = tricks * when(mashes || blocks, 0.2);
    let is_close = foe.distance < foe.reach(view) && !blocks;
    let is_below = foe.at.y > view.me.position.y + 100.0;
    let weight = |opener: Opener| match opener {
        Opener::Slide | Opener::Plunge | Opener::Low | Opener::Launch if view.level.keeps_to_basics => 0.0,
        Opener::Swing => weights.swing * when(blocks, 0.2) * abilities::promise(view, view.stance.attack),
        Opener::Heavy => {
            weights.heavy
                * if blocks { counter } else { tricks }
                * when(is_close, 0.4)
                * abilities::promise(view, view.stance.heavy)
        }
        Opener::Slide => {
            weights.slide * untimed * when(is_close, 0.2) * when(foe.kind.has(Trait::Polearm), 4.0)
        }
        Opener::Leap => weights.leap * untimed * when(is_close, 0.3),
        Opener::Plunge => weights.plunge * tricks * when(blocks || is_below, 3.0),
        Opener::Cross => weights.cross * tricks * when(blocks || mashes || view.crowded, counter / 2.0),
        Opener::Lure if is_duel && !blocks && !mashes => {
            weights.lure * (1.0 - view.me.posture.share()) * when(foe.is_armoured(view), 3.0)
        }
        Opener::Lure => 0.0,
        Opener::Low => {
            weights.low
                * when(blocks && !foe.seen.sunk, 0.2)
                * when(foe.seen.sunk || foe.kind.has(Trait::Polearm), 3.0)
        }
        Opener::Launch => {
            weights.launch * tricks * when(is_close, 0.4) * when(foe.kind.has(Trait::Heavy), 0.0)
        }
        Opener::Mechanic => weights.knack * own_mechanics::worth(view, foe, blocks),
    };
    let luck = |opener: Opener| if is_duel { 1.0 + 0.8 * habits.fortunes[opener as usize] } else { 1.0 };
    let openers = Opener::ALL.map(|opener| (Intent::Press(opener), weight(opener) * luck(opener)));
    let arts = arts::choices(view, foe, when(blocks || mashes, counter / 2.0));
    let forgets = std::mem::replace(&mut turn.ai.forgets_arts, view.level.art_every.0 > 0);
    let arts = arts.filter(|_| !forgets && !foe.seen.shielded);
    turn.random
        .pick(openers.into_iter().chain(arts).chain(abilities::choices(view, foe)))
        .unwrap_or(Intent::Press(Opener::Swing))
}
