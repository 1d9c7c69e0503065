//! What an enemy does with a token: picks an attack, gets into range, and strikes.

use paperwick_api::event::TokenKind;
use paperwick_api::input::PlayerInput;
use paperwick_api::time::Ticks;
use paperwick_content::schema::{MoveEffect, Purpose};
use paperwick_query::open;
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Driver};
use paperwick_state::mind::{EnemyIntent, Mind};

use super::Outlook;

pub fn plan_attack(world: &mut World, index: usize) -> Option<EnemyIntent> {
    let mut random = world.fight.random.clone();
    let outlook = Outlook::of(world.fight, world.content, index)?;
    let handy = world.content.rules.minds.in_range_weight;
    let shown = if let Driver::Mind(mind) = &outlook.me.driver { mind.shown } else { 0 };
    let repeats = outlook.kind.boss.as_ref().map_or(1.0, |boss| boss.repeats);
    let weighed = outlook.techniques(Purpose::Attack).map(|(number, technique)| {
        let freshness = if shown & bit(number) == 0 { 1.0 } else { repeats };
        (number, technique.weight * freshness * if outlook.is_in_range(technique) { handy } else { 1.0 })
    });
    let technique = random.pick(weighed)?;
    world.fight.random = random;
    Some(EnemyIntent::Close { technique, patience: world.content.director.token_patience })
}

fn bit(technique: u8) -> u64 {
    1_u64.rotate_left(technique.into())
}

/// Once it has shown every attack that it knows, all but the last are fresh again.
fn note_attack(outlook: &Outlook, mind: &mut Mind, number: u8) {
    mind.shown |= bit(number);
    if outlook.techniques(Purpose::Attack).all(|(known, _)| mind.shown & bit(known) != 0) {
        mind.shown = bit(number);
    }
    mind.last_struck = Some(outlook.foe.id);
}

pub fn rest_after_attack(world: &mut World, index: usize) -> Ticks {
    let Some(nature) = &world.kind(index).mind else { return Ticks::ZERO };
    let by_phase = world.content.director.boss.phase_aggression;
    let aggression = (1..world.fight.fighters[index].phase)
        .fold(world.challenge().aggression, |so_far, _| so_far * by_phase);
    let boldness =
        open::own(world.kind(index).modifiers.rest.as_ref(), &world.fight.fighters[index], world.content)
            .unwrap_or(1.0);
    world.fight.random.ticks(nature.rest).scaled(boldness / aggression)
}

pub fn close_in(outlook: &Outlook, mind: &mut Mind, number: u8, patience: Ticks) -> PlayerInput {
    let technique = &outlook.kind.techniques[usize::from(number)];
    if technique.when.throughout && !outlook.allows(technique) {
        mind.intent = EnemyIntent::Circle;
        return PlayerInput::default();
    }
    let from_anywhere = technique.across
        || match outlook.content.moves[technique.perform].deed {
            Some(MoveEffect::Volley(volley)) => volley.is_aimed(),
            deed => matches!(deed, Some(MoveEffect::Shoot { .. } | MoveEffect::Blink { .. })),
        };
    let too_near = outlook.distance < technique.range.0;
    // A climb takes no patience, or a high platform would be a place to rest.
    if let Some(input) =
        outlook.route().filter(|_| !from_anywhere || outlook.nature.token == TokenKind::Melee && too_near)
    {
        return input;
    }
    mind.intent = if patience.is_zero() {
        EnemyIntent::Circle
    } else {
        EnemyIntent::Close { technique: number, patience: patience - Ticks(1) }
    };

    let on_screen = outlook.camera().shows(outlook.me.position.x, outlook.kind.body.width);
    if outlook.distance > technique.range.1 || !on_screen {
        return outlook.come_on(true);
    }
    // It gives ground for a while to find its range, and then strikes from where it is.
    let has_time = patience > outlook.content.director.token_patience.scaled(0.6);
    if too_near && has_time && !outlook.is_cornered() {
        return super::waiting::escape(outlook, mind).unwrap_or_else(|| outlook.back_away());
    }
    let me = outlook.me;
    let poised = me.act == Act::Free && me.is_grounded() && me.facing == outlook.towards;
    if poised && outlook.fight.waves.token_gap.is_zero() {
        mind.intent = EnemyIntent::Strike;
        note_attack(outlook, mind, number);
        return PlayerInput { technique: Some(number), ..PlayerInput::default() };
    }
    PlayerInput::default()
}
