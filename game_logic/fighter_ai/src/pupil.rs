//! A bot that does as it is told in First Light, by inputs alone.

use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::tutorial::Goal;
use paperwick_query::boxes::current_move;
use paperwick_query::modes::tutorial::{lesson, lessons};
use paperwick_query::navigate;
use paperwick_query::world::nearest_foe;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Facing, Fighter};

/// From one press of attack to the next, and from one of anything else.
const QUICK: u32 = 9;
const SLOW: u32 = 45;
/// It parries or dashes this long before a blow.
const LEAD: Ticks = Ticks(2);

pub fn play(fight: &Fight, content: &Content) -> PlayerInput {
    goal(fight, content).map(|goal| pursue(goal, fight, content)).unwrap_or_default()
}

fn goal(fight: &Fight, content: &Content) -> Option<Goal> {
    let lessons = lessons(fight).filter(|lessons| lessons.age >= content.tutorial.reading)?;
    let mut tasks = lesson(lessons, content)?.tasks.iter().zip(&lessons.tasks);
    tasks.find(|(task, headway)| headway.count < task.times).map(|(task, _)| task.goal)
}

fn pursue(goal: Goal, fight: &Fight, content: &Content) -> PlayerInput {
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
            let is_due = |foe: &Fighter| {
                let windup = current_move(foe, content).map(|(action, _)| action.windup);
                !foe.held && foe.active_move().is_some_and(|swing| Some(swing.age + LEAD) == windup)
            };
            if let Some(foe) = foe.filter(|foe| is_due(foe)) {
                input.hold(towards(me, foe).action());
                input.press(if goal == Goal::Parry { Action::Parry } else { Action::Dash });
            }
            return input;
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
