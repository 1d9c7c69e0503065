//! Whether the player has just done what a task asks, judged by what the rules reported.

use paperwick_api::event::Event;
use paperwick_api::id::{CueId, MoveId};
use paperwick_api::input::Action;
use paperwick_content::schema::Stance;
use paperwick_content::tutorial::Goal;
use paperwick_query::boxes::current_move;
use paperwick_query::world::{World, foes};
use paperwick_query::{cues, open};
use paperwick_state::fighter::{Act, Fighter};

/// The task's count after this tick.
pub fn count(goal: Goal, so_far: u32, world: &World) -> u32 {
    let (content, hero) = (world.content, world.fight.hero());
    let events =
        |wanted: &dyn Fn(Event) -> bool| world.report.events.iter().filter(|&&it| wanted(it)).count() as u32;
    let cued =
        |cue: CueId| world.report.moments.iter().any(|it| it.cue == cue && it.subject == Some(hero.id));
    let in_a_stance = |name: &str, is_it: &dyn Fn(&Stance, MoveId) -> bool| {
        content.kinds[hero.kind].stances.iter().any(|stance| is_it(stance, MoveId::named(name)))
    };
    let began = |is_it: &dyn Fn(&Stance, MoveId) -> bool| {
        events(
            &|event| matches!(event, Event::Move { id, name } if id == hero.id && in_a_stance(&name, is_it)),
        )
    };
    // One swing is one deed, however many it meets.
    let landed = |is_it: &dyn Fn(&Stance, MoveId) -> bool| {
        let is_hit = |event| matches!(event, Event::Damage { from, source, .. } if from == hero.id && in_a_stance(&source, is_it));
        events(&is_hit).min(1)
    };
    let own = |button| content.kinds[hero.kind].abilities.iter().find(|it| it.keys() == (button, None));
    let kills = || events(&|event| matches!(event, Event::Finisher { .. }));
    so_far
        + match goal {
            Goal::Flow => return hero.flow.level as u32,
            Goal::Run => u32::from(hero.act == Act::Free && !hero.held && hero.inputs.input.lean() != 0.0),
            Goal::Jump => cued(cues::JUMP).into(),
            Goal::WallJump => cued(cues::WALL_JUMP).into(),
            Goal::Slide => began(&|stance, id| id == stance.slide),
            Goal::Plunge => landed(&|stance, id| id == stance.plunge || content.moves[stance.plunge].sequels().any(|it| it == id)),
            Goal::Block => events(&|event| matches!(event, Event::Block { id, .. } if id == hero.id)),
            Goal::Land(wanted) => events(&|event| matches!(event, Event::Damage { from, source, .. } if from == hero.id && source == wanted)).min(1),
            Goal::Mechanic(wanted) => events(&|event| matches!(event, Event::Mechanic { name, .. } if name == wanted)).min(1),
            Goal::Dash => began(&|stance, id| id == stance.dash),
            Goal::Chain => landed(&|stance, id| content.chain_of(stance).last() == Some(id)),
            Goal::Heavy => landed(&|stance, id| id == stance.heavy),
            Goal::Parry => events(&|event| matches!(event, Event::Parry { id, .. } if id == hero.id)),
            Goal::Dodge => foes(world.fight, hero.team).any(|(_, foe)| was_escaped(foe, world)).into(),
            Goal::Break => events(&|event| matches!(event, Event::Break { id } if id != hero.id)),
            Goal::Finish => kills() * u32::from(hero.active_move().is_some_and(|it| it.finishing.is_some())),
            Goal::Stance => events(
                &|event| matches!(event, Event::Mechanic { id, name } if id == hero.id && &name == "stance"),
            ),
            Goal::StrikeIn(stance) => {
                landed(&|it, id| content.attacks_in(it).any(|it| it == id) || is_link(it, id))
                    * u32::from(hero.stance == stance)
            }
            Goal::Link => began(&is_link),
            Goal::Cast(art) if let Some(own) = own(art.action()) => events(
                &|event| matches!(event, Event::Move { id, name } if id == hero.id && MoveId::named(&name) == own.perform),
            ),
            Goal::ShadowKill if own(Action::Shadowplay).is_some() => kills(),
            Goal::Cast(art) => {
                events(&|event| matches!(event, Event::Art { id, kind, .. } if id == hero.id && kind == art))
            }
            Goal::ShadowKill => kills() * u32::from(open::shadow_play(world.fight, world.content).is_some()),
        }
}

fn is_link(stance: &Stance, id: MoveId) -> bool {
    stance.link == Some(id)
}

/// Its blow has just ended, and the player has just dashed and is unhurt. A dash clean past it counts too.
fn was_escaped(foe: &Fighter, world: &World) -> bool {
    let (timers, age) = (world.fight.hero().timers, foe.active_move().map(|active_move| active_move.age));
    let has_ended = current_move(foe, world.content)
        .is_some_and(|(action, _)| action.is_attack() && age == Some(action.windup + action.active));
    has_ended && !foe.held && !timers.dodge_cooldown.is_zero() && timers.mercy.is_zero()
}
