//! Puts fighters where a scenario or a test wants them.

use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::scenario::Placing;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Driver, Facing, Fighter, Footing};

use crate::modules::Rules;

pub fn place_hero(fight: &mut Fight, content: &Content, rules: &Rules, placing: &Placing) {
    let position = spot(fight, content, placing);
    let hero = &mut fight.fighters[0];
    (hero.position, hero.previous) = (position, position);
    if position.y < content.arenas[fight.arena].surface_below(position.x, position.y).y {
        hero.footing = Footing::Air;
    }
    hero.flow.level = placing.flow.clamp(0.0, content.rules.flow.most);
    wound(hero, placing);
    (rules.cut_camera)(fight, content);
}

/// One that does not think takes its input from the player slot that has the number of its id.
pub fn add_enemy(fight: &mut Fight, content: &Content, rules: &Rules, placing: &Placing) {
    let Some(kind) = placing.kind else { return };
    let (position, hero) = (spot(fight, content, placing), fight.hero().position);
    let enemy = (rules.enlist)(fight, content, kind, position);
    (enemy.elite, enemy.facing) = (placing.elite, Facing::of(hero.x - position.x).unwrap_or_default());
    if !placing.thinks {
        enemy.driver = Driver::Player(enemy.id.0 as usize);
    }
    (rules.restore)(enemy, content);
    wound(enemy, placing);
}

fn spot(fight: &Fight, content: &Content, placing: &Placing) -> Vec2 {
    let arena = &content.arenas[fight.arena];
    let wanted = vec2(placing.x.unwrap_or(arena.width / 2.0), placing.y.unwrap_or(arena.ground));
    wanted.clamp(vec2(0.0, arena.ceiling), vec2(arena.width, arena.ground))
}

fn wound(fighter: &mut Fighter, placing: &Placing) {
    if let Some(health) = placing.health {
        fighter.health.now = health.max(1.0);
        fighter.health.most = fighter.health.most.max(health);
    }
}
