//! Tokens: an enemy attacks only while it holds one, so a crowd takes turns.

use paperwick_api::event::{Event, TokenKind};
use paperwick_content::schema::Phase;
use paperwick_query::boxes::current_move;
use paperwick_query::world::{World, quarry};
use paperwick_state::fighter::{Act, Driver, Fighter, Team};
use paperwick_state::mind::EnemyIntent;

use crate::enemy_ai;

pub fn hand_out(world: &mut World) {
    if world.fight.held {
        return;
    }
    world.fight.waves.token_gap.count_down();
    hand_out_to(world, Team::Cold);
    // Only a rule can summon a mind to the other side.
    if world.fight.fighters.iter().any(|it| it.team == Team::Warm && matches!(it.driver, Driver::Mind(_))) {
        hand_out_to(world, Team::Warm);
    }
}

fn hand_out_to(world: &mut World, team: Team) {
    for kind in [TokenKind::Melee, TokenKind::Ranged] {
        let out =
            world.fight.fighters.iter().filter(|it| it.token() == Some(kind) && it.team == team).count();
        if (out as u32) < world.content.director.tokens(kind)
            && let Some(index) = most_deserving(world, kind, team)
            && let Some(intent) = enemy_ai::plan_attack(world, index)
            && let Fighter { id, driver: Driver::Mind(mind), .. } = &mut world.fight.fighters[index]
        {
            (mind.token, mind.intent, mind.waited) = (Some(kind), intent, Default::default());
            let id = *id;
            world.emit(Event::Token { id, kind, held: true });
        }
    }
}

/// The one that has waited longest, less the time that it would take to walk up.
fn most_deserving(world: &World, kind: TokenKind, team: Team) -> Option<usize> {
    let claim = |(index, fighter): (usize, &Fighter)| {
        let Driver::Mind(mind) = &fighter.driver else { return None };
        let ready = fighter.act == Act::Free
            && fighter.team == team
            && mind.intent == EnemyIntent::Circle
            && mind.token.is_none()
            && mind.rest.is_zero();
        let nature = Some(world.kind(index)).filter(|_| ready)?;
        nature.mind.as_ref().filter(|nature| nature.token == kind)?;
        let walk = quarry(world.fight, fighter)?.position.distance(fighter.position) / nature.movement.run;
        Some((index, mind.waited.seconds() - walk))
    };
    let claims = world.fight.fighters.iter().enumerate().filter_map(claim);
    claims.max_by(|(_, a), (_, b)| a.total_cmp(b)).map(|(index, _)| index)
}

/// A token comes back on recovery, stagger or bind, or when its holder gives up the attack.
pub fn reclaim_tokens(world: &mut World) {
    for index in 0..world.fight.fighters.len() {
        let fighter = &world.fight.fighters[index];
        let Driver::Mind(mind) = &fighter.driver else { continue };
        let still_attacking = || match (mind.intent, current_move(fighter, world.content)) {
            (EnemyIntent::Close { .. }, _) => matches!(fighter.act, Act::Free | Act::Move(_)),
            (EnemyIntent::Strike, Some((action, phase))) => phase < Phase::Recovery || action.then.is_some(),
            _ => false,
        };
        if mind.token.is_some() && !still_attacking() {
            take_token_back(world, index);
        }
    }
}

pub fn take_token_back(world: &mut World, index: usize) {
    let Some(kind) = world.fight.fighters[index].token() else { return };
    let rest = enemy_ai::rest_after_attack(world, index);
    let Fighter { id, driver: Driver::Mind(mind), .. } = &mut world.fight.fighters[index] else { return };
    (mind.token, mind.rest) = (None, rest);
    if !matches!(mind.intent, EnemyIntent::Guard { .. }) {
        mind.intent = EnemyIntent::Circle;
    }
    let id = *id;
    world.emit(Event::Token { id, kind, held: false });
}
