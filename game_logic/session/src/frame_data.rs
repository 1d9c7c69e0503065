//! A fighter's moves in numbers. Advantage is measured, by playing each blow out under the real rules.

use paperwick_api::event::{Event, Role};
use paperwick_api::id::{KindId, MoveId};
use paperwick_api::input::MatchInput;
use paperwick_api::setup::MatchSetup;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::scenario::Placing;
use paperwick_query::boxes::hit_box;
use paperwick_query::modules::Modules;
use paperwick_query::placing::add_enemy;
use paperwick_query::report::Report;
use paperwick_query::world::World;
use paperwick_state::fight::{Fight, WaveStage};
use paperwick_state::fighter::{Act, Facing, Gauge};

use crate::Match;

/// Longer than any stun or recovery that a game could be played with.
const PATIENCE: u32 = 3600;

/// What the defender does about a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Nothing,
    Block,
    Parry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advantage {
    /// How many ticks sooner than the defender the attacker is free, if it cancels nothing.
    Ticks(i32),
    /// The blow lands through the guard.
    Pierces,
    /// It has no hit box, or lasts for as long as a fall or a button decides.
    Varies,
}

/// The moves on a kind's buttons or in its mind, each with those that it leads to, and then the rest of its file.
pub fn moves_of(kind: KindId, content: &Content) -> Vec<MoveId> {
    fn add(id: MoveId, content: &Content, moves: &mut Vec<MoveId>) {
        if !moves.contains(&id) {
            moves.push(id);
            let action = &content.moves[id];
            action
                .next
                .into_iter()
                .chain(action.sequels())
                .chain(action.offshoots())
                .for_each(|next| add(next, content, moves));
        }
    }
    let (stances, file) = (&content.kinds[kind].stances, format!("moves/{}.ron", content.kinds.name(kind)));
    let openings =
        (stances.iter().flat_map(|stance| [stance.attack, stance.heavy].into_iter().chain(stance.link)))
            .chain(stances.iter().flat_map(|stance| [stance.air, stance.plunge, stance.slide, stance.dash]))
            .chain(stances.iter().flat_map(|stance| &stance.branches).map(|branch| branch.perform))
            .chain(content.kinds[kind].abilities.iter().map(|ability| ability.perform))
            .chain(content.kinds[kind].rules.moves_begun())
            .chain(content.kinds[kind].techniques.iter().map(|technique| technique.perform))
            .chain(content.moves.entries().iter().filter(|entry| entry.file == file).map(|entry| entry.id));
    let mut moves = Vec::new();
    openings.for_each(|id| add(id, content, &mut moves));
    moves
}

/// Of a blow that connects on its first active tick. Fails unless one of the two kinds is playable.
pub fn advantage(
    content: &Content,
    modules: &Modules,
    [attacker, defender]: [KindId; 2],
    action: MoveId,
    answer: Answer,
) -> Result<Advantage, String> {
    let (mut fight, [attacker, defender]) = stage(content, modules, [attacker, defender], action)?;
    let (input, mut report) = (MatchInput::default(), Report::default());
    let world = &mut World {
        fight: &mut fight,
        content,
        input: &input,
        report: &mut report,
        rules: &modules.rules,
        modes: &modules.modes,
        ai: &modules.ai,
    };
    (modules.rules.begin_move)(world, attacker, action);
    if let Act::Move(active_move) = &mut world.fight.fighters[attacker].act {
        active_move.age = content.moves[action].windup;
    }
    let area = hit_box(&world.fight.fighters[attacker], content);
    let Some(area) = area.filter(|_| content.moves[action].landing.is_none()) else {
        return Ok(Advantage::Varies);
    };
    let height = world.kind(defender).body.height;
    let target = &mut world.fight.fighters[defender];
    let away = target.position;
    (target.position.x, target.position.y) =
        (area.centre().x.max(area.max.x - 1.0), area.centre().y + height / 2.0);
    // From behind, so that not even a shield is in the way.
    target.facing = if answer == Answer::Nothing { Facing::Right } else { Facing::Left };
    if answer != Answer::Nothing {
        target.act = Act::Guard { age: Ticks::ZERO, window: Ticks((answer == Answer::Parry).into()) };
    }
    (modules.rules.strike)(world);
    // Out of the way of whatever follows the blow.
    world.fight.fighters[defender].position = away;
    if answer != Answer::Nothing && report.events.iter().any(|event| matches!(event, Event::Damage { .. })) {
        return Ok(Advantage::Pierces);
    }

    // Hit-stop holds both alike, so each counts only the ticks in which it moves.
    let (mut waited, mut is_free) = ([0; 2], [false; 2]);
    for _ in 0..PATIENCE {
        Match { fight: &mut fight, content, modules }.advance(&input, &mut report);
        for (side, fighter) in
            [attacker, defender].map(|index| &fight.fighters[index]).into_iter().enumerate()
        {
            if !is_free[side] && !fighter.held {
                waited[side] += 1;
                is_free[side] = !matches!(fighter.act, Act::Move(_) | Act::Stun { .. });
            }
        }
        if is_free == [true; 2] {
            return Ok(Advantage::Ticks(waited[1] - waited[0]));
        }
    }
    Ok(Advantage::Varies)
}

/// The two stand far apart, and nothing can break or kill them. Gives their indices.
fn stage(
    content: &Content,
    modules: &Modules,
    kinds: [KindId; 2],
    action: MoveId,
) -> Result<(Fight, [usize; 2]), String> {
    let is_playable = |kind: KindId| !content.kinds[kind].stances.is_empty();
    let indices = if is_playable(kinds[0]) { [0, 1] } else { [1, 0] };
    let [hero, other] = indices.map(|index| kinds[index]);
    let mut fight = (modules.modes.begin)(
        &MatchSetup { fighter: content.kinds.name(hero), ..MatchSetup::default() },
        content,
        &modules.rules,
    )?;
    fight.waves.stage = WaveStage::Staged;
    add_enemy(&mut fight, content, &modules.rules, &Placing { kind: Some(other), ..Placing::default() });
    if is_playable(other) {
        fight.fighters[1].role = Role::Player;
    }
    let width = content.arenas[fight.arena].width;
    for (index, share) in indices.into_iter().zip([0.6, 0.1]) {
        let fighter = &mut fight.fighters[index];
        (fighter.position.x, fighter.facing) = (width * share, Facing::Right);
        (fighter.health, fighter.posture) = (Gauge { now: 1e12, most: 1e12 }, Gauge { now: 0.0, most: 1e12 });
    }
    // A stance's own moves are struck in that stance, which may beat the defender.
    let leads_to = |opening| {
        std::iter::successors(Some(opening), |&id| content.moves[id].next).take(16).any(|id| id == action)
    };
    let stances = &content.kinds[kinds[0]].stances;
    fight.fighters[indices[0]].stance = stances
        .iter()
        .position(|it| [it.attack, it.heavy, it.air].into_iter().chain(it.link).any(leads_to))
        .unwrap_or(0);
    (modules.rules.cut_camera)(&mut fight, content);
    Ok((fight, indices))
}
