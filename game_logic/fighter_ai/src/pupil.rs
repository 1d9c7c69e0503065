//! A bot that does as it is told in First Light and the trials, by inputs alone.

use paperwick_api::Vec2;
use paperwick_api::combat::Lean;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::tutorial::{Goal, Task};
use paperwick_query::boxes::current_move;
use paperwick_query::modes::tutorial::{lesson, lessons};
use paperwick_query::navigate;
use paperwick_query::world::nearest_foe;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Facing, Fighter};

use crate::footwork;

/// From one press of attack to the next, and from one of anything else.
const QUICK: u32 = 9;
const SLOW: u32 = 45;
/// It parries or dashes this long before a blow.
const LEAD: Ticks = Ticks(2);

/// A foe in the air is struck at from this far.
const NEAR: f32 = 190.0;
/// A plunge begins with a hop, which would put it back on a platform that it had only just dropped through.
const HOP: f32 = 40.0;

pub fn play(fight: &Fight, content: &Content) -> PlayerInput {
    let mut input = task(fight, content).map(|task| pursue(task, fight, content)).unwrap_or_default();
    footwork::point_ahead(&mut input, fight.hero());
    input
}

fn task<'a>(fight: &Fight, content: &'a Content) -> Option<&'a Task> {
    let lessons = lessons(fight).filter(|lessons| lessons.age >= content.tutorial.reading)?;
    let mut tasks = lesson(lessons, content)?.tasks.iter().zip(&lessons.tasks);
    tasks.find(|(task, headway)| headway.count < task.times).map(|(task, _)| task)
}

fn pursue(task: &Task, fight: &Fight, content: &Content) -> PlayerInput {
    let goal = task.goal;
    let (me, mut input) = (fight.hero(), PlayerInput::default());
    let foe = nearest_foe(fight, me).filter(|foe| foe.is_in_play());
    let (action, every) = match goal {
        Goal::Run => {
            input.hold(if (fight.tick.0 / SLOW).is_multiple_of(2) { Action::Right } else { Action::Left });
            return input;
        }
        Goal::Jump => (Action::Jump, SLOW),
        Goal::Dash => (Action::Dash, SLOW),
        Goal::Stance => (Action::Mechanic, SLOW),
        Goal::StrikeIn(stance) if me.stance != stance => (Action::Mechanic, SLOW),
        Goal::Link if me.inputs.chain.is_some() => (Action::Mechanic, 1),
        Goal::Link => (Action::Attack, SLOW),
        Goal::Cast(art) => (art.action(), SLOW),
        Goal::ShadowKill if paperwick_query::open::shadow_play(fight, content).is_none() => {
            (Action::Shadowplay, SLOW)
        }
        Goal::Parry | Goal::Dodge => {
            let action = if goal == Goal::Parry { Action::Parry } else { Action::Dash };
            return foe.map(|foe| meet(me, foe, action, content)).unwrap_or_default();
        }
        Goal::Block => {
            input.hold(Action::Parry);
            input.held.extend(foe.map(|foe| towards(me, foe).action()));
            return input;
        }
        Goal::Slide => {
            input.hold(if (fight.tick.0 / SLOW).is_multiple_of(2) { Action::Right } else { Action::Left });
            input.pressed.extend((fight.tick.0 % SLOW == SLOW / 2).then_some(Action::Down));
            return input;
        }
        Goal::WallJump => {
            input.held.extend([Action::Left, Action::Jump]);
            input.pressed.extend(fight.tick.0.is_multiple_of(QUICK * 2).then_some(Action::Jump));
            return input;
        }
        Goal::Plunge | Goal::Land(_) | Goal::Mechanic(_) => {
            return foe.map(|foe| follow_the_prompt(task, foe, fight, content)).unwrap_or_default();
        }
        Goal::Heavy => (Action::Heavy, SLOW),
        Goal::Chain | Goal::Break | Goal::Finish | Goal::Flow | Goal::StrikeIn(_) | Goal::ShadowKill => {
            (Action::Attack, QUICK)
        }
    };
    if matches!(action, Action::Attack | Action::Heavy) {
        let Some(foe) = foe else { return input };
        if let Some(step) = approach(me, foe, fight, content) {
            return step;
        }
    }
    if fight.tick.0.is_multiple_of(every) {
        input.press(action);
    }
    input
}

/// Presses just before the foe's blow.
fn meet(me: &Fighter, foe: &Fighter, action: Action, content: &Content) -> PlayerInput {
    let windup = current_move(foe, content).map(|(action, _)| action.windup);
    let is_due = !foe.held && foe.active_move().is_some_and(|swing| Some(swing.age + LEAD) == windup);
    if is_due { footwork::press(towards(me, foe), action) } else { PlayerInput::default() }
}

/// Presses what the task shows, and knows no more of it: the first once in a while, and then the second over and over.
fn follow_the_prompt(task: &Task, foe: &Fighter, fight: &Fight, content: &Content) -> PlayerInput {
    let (me, beat) = (fight.hero(), fight.tick.0 % (SLOW * 3));
    let (Some(&first), Some(&last)) = (task.actions.first(), task.actions.last()) else {
        return PlayerInput::default();
    };
    let gap = foe.position - me.position;
    let is_coming_down = current_move(foe, content).is_some_and(|(it, _)| it.motion.pursues > 0.0);
    let mut input = footwork::lean(towards(me, foe));
    let action = match first {
        Action::Parry if me.timers.parried.is_zero() => return meet(me, foe, first, content),
        Action::Parry => Some(last),
        _ if is_coming_down => Some(last).filter(|_| !foe.is_grounded() && gap.x.abs() < NEAR),
        Action::Jump if !me.is_grounded() => {
            input = footwork::run(towards(me, foe));
            input.hold(Action::Jump);
            let floor = content.arenas[fight.arena].surface_below(me.position.x, me.position.y - HOP).y;
            let is_over = gap.x.abs() < NEAR / 4.0 && gap.y > 0.0 && floor >= foe.position.y;
            Some(last)
                .filter(|_| if task.with.is_some() || last == Action::Heavy { is_over } else { gap.y < NEAR })
        }
        _ if me.act == Act::Free
            && me.is_grounded()
            && foe.is_grounded()
            && !me.is_hidden()
            && first != Action::Mechanic
            && let Some(step) = approach(me, foe, fight, content) =>
        {
            return step;
        }
        _ if beat == 0 => Some(first),
        Action::Mechanic if first == last => {
            input.held.extend((beat < SLOW * 2).then_some(first));
            None
        }
        _ if me.is_hidden()
            && let Some(step) = approach(me, foe, fight, content) =>
        {
            return step;
        }
        _ => {
            Some(last).filter(|_| first != last && first != Action::Jump && (QUICK..SLOW * 2).contains(&beat))
        }
    };
    if let Some(action) = action {
        input.press(action);
        // The direction goes with the last, unless that follows a launcher.
        match task.with.filter(|_| if first == Action::Heavy { action == first } else { action == last }) {
            Some(Lean::Up) => input.aim_along(Vec2::NEG_Y),
            Some(_) => input.hold(Action::Down),
            None => {}
        }
    }
    input
}

fn towards(me: &Fighter, foe: &Fighter) -> Facing {
    Facing::of(foe.position.x - me.position.x).unwrap_or(me.facing)
}

/// Nothing once it faces the foe from within reach.
fn approach(me: &Fighter, foe: &Fighter, fight: &Fight, content: &Content) -> Option<PlayerInput> {
    let kind = &content.kinds[me.kind];
    let opening = kind.stances.get(me.stance).and_then(|stance| content.moves[stance.attack].hit.as_ref());
    let reach =
        opening.map_or(0.0, |hit| hit.area.reach()).max(kind.body.width + content.kinds[foe.kind].body.width);
    let leap = kind.movement.leap(&content.rules.physics);
    navigate::route(me, foe.position, &content.arenas[fight.arena], leap).or_else(|| {
        let mut input = PlayerInput::default();
        input.hold(towards(me, foe).action());
        ((foe.position.x - me.position.x).abs() > reach || me.facing != towards(me, foe)).then_some(input)
    })
}
