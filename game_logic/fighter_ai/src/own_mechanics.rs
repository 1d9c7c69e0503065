//! How it uses a mechanic that a fighter's style is built on: its stances, or an ability with a `knack`.

use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::Ticks;
use paperwick_api::{Vec2, vec2};
use paperwick_content::schema::{Ability, Advantage, Aim, Kind, Knack, Tactic, Trait};
use paperwick_query::abilities;
use paperwick_state::ai::{Intent, Opener};
use paperwick_state::fighter::{Act, Facing};

use super::hints::POINT_BLANK;
use super::view::{Foe, View};
use super::{Turn, blade, footwork, hints};

/// Between two presses that step through the stances.
const BETWEEN_SHIFTS: u32 = 9;
/// It aims at where a foe will be in this many ticks.
const LEAD: f32 = 8.0;
const NOTHING: (Intent, f32) = (Intent::Watch, 0.0);

fn knack<'a>(view: &View<'a>) -> Option<(&'a Ability, &'a Knack)> {
    let ability = view.kind.mechanic()?;
    Some((ability, ability.ai.knack.as_ref()?))
}

fn ready<'a>(view: &View<'a>) -> Option<(&'a Ability, &'a Knack)> {
    knack(view).filter(|(ability, _)| abilities::is_ready(view.me, ability, view.content))
}

pub fn has_bow(kind: &Kind) -> bool {
    kind.aim.is_some()
}

/// The stance that beats this foe, if one does.
fn best_stance(turn: &Turn, foe: &Foe) -> Option<usize> {
    let wanted = match foe.kind {
        _ if turn.view.level.keeps_to_basics => return None,
        _ if turn.has_habit(turn.ai.habits.blocks) => Advantage::Guards,
        kind if kind.has(Trait::Polearm) => Advantage::Polearms,
        kind if kind.has(Trait::Heavy) => Advantage::Heavies,
        _ if foe.is_one_of_the_five() => return None,
        _ => Advantage::Guards,
    };
    turn.view.kind.stances.iter().position(|stance| stance.beats == Some(wanted))
}

/// What its mechanic asks of it before it thinks of anything else.
pub fn urge(turn: &mut Turn, foe: &Foe) -> Option<Intent> {
    let (view, me) = (turn.view, turn.view.me);
    let knack = knack(view).map(|(_, knack)| knack);
    if me.is_hidden() || hints::holds(knack.and_then(|it| it.eager.as_ref()), view, foe) {
        turn.ai.rest = Ticks::ZERO;
    }
    if me.is_hidden() {
        let is_behind = foe.seen.facing == foe.way;
        let slips_past = !is_behind && foe.is_one_of_the_five() && turn.random.chance(view.level.craft * 0.6);
        let opener = if turn.random.chance(0.5) { Opener::Heavy } else { Opener::Swing };
        return Some(Intent::Press(if slips_past { Opener::Cross } else { opener }));
    }
    if !turn.random.chance(view.level.craft) {
        return None;
    }
    match knack {
        None => best_stance(turn, foe)
            .filter(|&stance| {
                stance != me.stance && (foe.distance > foe.reach(view) || !foe.is_one_of_the_five())
            })
            .map(Intent::Shift),
        Some(Knack { recoils: Some(_), .. })
            if foe.distance < POINT_BLANK && foe.is_level(view) && me.is_grounded() =>
        {
            turn.random.chance(0.45).then(|| Intent::Recoil(way_out(view, foe)))
        }
        Some(_) => None,
    }
}

/// Away from a foe, or over it if a wall is behind.
fn way_out(view: &View, foe: &Foe) -> Facing {
    if view.room(foe.way.opposite()) > footwork::FAR { foe.way.opposite() } else { foe.way }
}

/// A way of waiting that is its own, with its weight.
pub fn bide(turn: &mut Turn, foe: &Foe) -> (Intent, f32) {
    let (view, stances) = (turn.view, turn.view.kind.stances.len());
    if stances < 2
        || view.level.keeps_to_basics
        || foe.distance < foe.reach(view)
        || best_stance(turn, foe).is_some()
    {
        return NOTHING;
    }
    (Intent::Shift((view.me.stance + 1) % stances), view.level.craft * 1.5)
}

/// An answer of its own to a foe who runs in, with its weight.
pub fn answer_rush(turn: &Turn, foe: &Foe) -> (Intent, f32) {
    let (view, craft) = (turn.view, turn.view.level.craft);
    let tactics = knack(view).into_iter().flat_map(|(_, knack)| &knack.meets_rush);
    let possible = tactics.filter(|(tactic, _)| *tactic == Tactic::Guard || ready(view).is_some());
    let mut weighed = possible.map(|(tactic, weight)| (tactic, hints::value(weight, view, foe)));
    weighed.find(|&(_, weight)| weight > 0.0).map_or(NOTHING, |(tactic, weight)| {
        let intent = match tactic {
            Tactic::Charge => Intent::Charge { full: false },
            Tactic::Recoil => Intent::Recoil(way_out(view, foe)),
            Tactic::Guard => Intent::Guard,
        };
        (intent, weight * craft)
    })
}

/// Multiplies the weight of opening with its mechanic. `blocks` is whether it expects a guard.
pub fn worth(view: &View, foe: &Foe, blocks: bool) -> f32 {
    ready(view).map_or(0.0, |(_, knack)| hints::against_guard(&knack.worth, view, foe, blocks))
}

/// Whether its mechanic is the way to reach a foe who is open.
pub fn punishes(view: &View, foe: &Foe) -> bool {
    foe.distance > POINT_BLANK * 1.4
        && ready(view).is_some_and(|(_, it)| hints::holds(it.punishes.as_ref(), view, foe))
}

/// Whether it goes on with a chain by switching stance.
pub fn links(turn: &mut Turn, foe: &Foe) -> bool {
    let (me, stances) = (turn.view.me, &turn.view.kind.stances);
    let is_at_its_best = best_stance(turn, foe) == Some(me.stance);
    !turn.view.level.keeps_to_basics
        && me.inputs.links + 1 < stances.len()
        && turn.random.chance(turn.view.level.craft * if is_at_its_best { 0.15 } else { 0.45 })
}

pub fn shift(turn: &mut Turn, foe: &Foe, stance: usize) -> PlayerInput {
    let (view, mut input) = (turn.view, footwork::face(turn.view, foe.way));
    if view.me.stance == stance {
        turn.intend(Intent::Watch, Ticks(BETWEEN_SHIFTS));
    } else if view.can_act() && turn.ai.age.0.is_multiple_of(BETWEEN_SHIFTS) {
        input.press(Action::Mechanic);
    }
    input
}

/// Closes to where its mechanic is of use, and begins it.
pub fn open(turn: &mut Turn, foe: &Foe) -> Option<PlayerInput> {
    let view = turn.view;
    let ((mechanic, knack), is_punishing) = (ready(view)?, matches!(turn.ai.intent, Intent::Punish(_)));
    let range = hints::value(&knack.from, view, foe);
    if foe.at.distance(view.me.position) + turn.misjudgement() > range || !view.can_act() {
        return Some(footwork::close_in(view, foe, foe.distance > range + footwork::FAR));
    }
    if view.content.moves[mechanic.perform].charge.is_some() {
        let full = !is_punishing && turn.random.chance(view.level.craft * 0.8);
        turn.ai.touch.trying = Some(Opener::Mechanic);
        turn.intend(Intent::Charge { full }, Ticks(200));
        return charge(turn, foe, full);
    }
    let mut input = blade::strike(turn, foe, Action::Mechanic);
    input.aim_along(foe.at - view.me.position);
    Some(input)
}

fn aim(turn: &Turn, foe: &Foe, bow: &Aim) -> Vec2 {
    let me = turn.view.me;
    let way = foe.body_in(LEAD, turn.view).centre() - abilities::ahead(me.position, me.facing, bow.from);
    way + way.perp() * turn.ai.slip * turn.view.level.misaims
}

/// Holds a draw or a heave for as long as it wants it, and is safe to.
pub fn charge(turn: &mut Turn, foe: &Foe, full: bool) -> Option<PlayerInput> {
    let (view, me) = (turn.view, turn.view.me);
    let mechanic = view.kind.mechanic()?;
    let holding = &view.content.moves[mechanic.perform];
    let mut input = footwork::lean(foe.way);
    if let Some(bow) = &view.kind.aim {
        input.aim_along(aim(turn, foe, bow));
    }
    let (Some(share), Some(active_move)) = (abilities::charge(me, view.content), me.active_move()) else {
        input.press(Action::Mechanic);
        return (turn.ai.age.0 < 3).then_some(input);
    };
    // It waits a varying time at full, or the moment could be learnt by heart.
    let has_waited = active_move.held.0 as f32 >= turn.ai.slip.abs() * 9.0;
    let is_ripe =
        if full { share >= 1.0 && has_waited } else { active_move.age >= holding.windup + Ticks(5) };
    let lets_go = if has_bow(view.kind) {
        if foe.distance < view.temper.keeps.0 && view.room(foe.way.opposite()) > footwork::CORNER {
            input = PlayerInput { aim: input.aim, ..footwork::run(foe.way.opposite()) };
        }
        is_ripe || foe.distance < POINT_BLANK && foe.closing() > 0.0
    } else {
        let charge = holding.charge?;
        let blow = &view.content.moves[if share >= 1.0 { charge.full } else { charge.early }];
        let is_in_reach = blade::would_hit(turn, foe, blow);
        if !is_in_reach {
            input = footwork::run(foe.way);
        }
        is_in_reach && is_ripe
    };
    if lets_go && active_move.age >= holding.windup {
        turn.intend(Intent::Strike, Ticks(120));
    } else {
        input.hold(Action::Mechanic);
    }
    Some(input)
}

/// Jumps, shoots down from the top, and rides the recoil clear.
pub fn recoil(turn: &mut Turn, way: Facing) -> Option<PlayerInput> {
    let (view, me) = (turn.view, turn.view.me);
    let ((ability, knack), bow) = knack(view).zip(view.kind.aim.as_ref())?;
    let may_shoot = || paperwick_query::open::own(knack.recoils.as_ref(), me, view.content) != Some(0.0);
    let mut input = footwork::run(way);
    if me.is_grounded() {
        input.press(Action::Jump);
        return (turn.ai.age.0 < 6).then_some(input);
    }
    turn.ai.length = turn.ai.length.max(turn.ai.age + Ticks(2));
    input.hold(Action::Jump);
    let below = view.target().map(|foe| aim(turn, foe, bow)).filter(|aim| aim.y > aim.x.abs() * 0.4);
    input.aim_along(below.unwrap_or(vec2(-way.sign() * 0.6, 1.0)));
    match me.active_move().filter(|it| it.of == ability.perform) {
        Some(draw) if draw.age < view.content.moves[ability.perform].windup + Ticks(3) => {
            input.hold(Action::Mechanic)
        }
        None if me.act == Act::Free && may_shoot() && me.velocity.y > -450.0 => {
            input.press(Action::Mechanic);
        }
        _ => {}
    }
    Some(input)
}
