//! What `--bot` names. Each plays for one player, by inputs alone.

use paperwick_api::input::{Action, MatchInput, PlayerInput};
use paperwick_api::setup::BotKind;
use paperwick_content::Content;
use paperwick_query::modes::tutorial;
use paperwick_query::modules::Rules;
use paperwick_query::navigate;
use paperwick_query::world::nearest_foe;
use paperwick_state::bot::Bot;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Facing, Fighter};

use crate::typist;

pub fn play(bot: &mut Bot, fight: &Fight, content: &Content, rules: &Rules, input: &mut MatchInput) {
    let reads = tutorial::lessons(fight).is_some() && !matches!(bot.kind, BotKind::Idle | BotKind::Masher);
    input.players[bot.seat] =
        if reads { crate::pupil::play(fight, content) } else { press(bot, fight, content, rules) };
    input.typed =
        if bot.kind == BotKind::Typist { typist::play(bot, fight, content) } else { Default::default() };
}

fn press(bot: &mut Bot, fight: &Fight, content: &Content, rules: &Rules) -> PlayerInput {
    if let Some(input) = crate::pilot::choose(fight, bot.given_lines, &mut bot.random, content) {
        // What it saw of the last fight is of no use in the next.
        bot.ai = None;
        return input;
    }
    // People come first, in the order of their seats.
    let me = &fight.fighters[bot.seat];
    match bot.kind.skill() {
        Some(skill) => {
            let ai = bot.ai.get_or_insert_with(|| crate::begin(skill));
            crate::play(ai, &mut bot.random, fight, me, content, rules)
        }
        None if bot.kind == BotKind::Masher => mash(me, fight, content),
        None => PlayerInput::default(),
    }
}

fn mash(me: &Fighter, fight: &Fight, content: &Content) -> PlayerInput {
    let mut input =
        nearest_foe(fight, me).map(|foe| walk_at(me, foe.position, fight, content)).unwrap_or_default();
    if fight.tick.0.is_multiple_of(content.bots.mash_every.0) {
        input.press(Action::Attack);
    }
    input
}

fn walk_at(me: &Fighter, goal: paperwick_api::Vec2, fight: &Fight, content: &Content) -> PlayerInput {
    let leap = content.kinds[me.kind].movement.leap(&content.rules.physics);
    navigate::route(me, goal, &content.arenas[fight.arena], leap).unwrap_or_else(|| {
        let mut input = PlayerInput::default();
        input.hold(Facing::of(goal.x - me.position.x).unwrap_or(me.facing).action());
        input
    })
}
