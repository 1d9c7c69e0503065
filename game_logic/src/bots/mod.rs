//! Bots that play for the player, by inputs alone and with a person's limits.
//!
//! A bot knows its own fighter at once, as hands do. All else it knows only from a late glimpse.

mod defence;
mod knack;
mod offence;
mod sight;
pub mod typist;

use crate::ai::navigate;
use crate::rival;
use crate::world::nearest_foe;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::setup::BotKind;
use paperwick_content::Content;
use paperwick_content::schema::Skill;
use paperwick_state::bot::Bot;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Facing, Fighter, Reel};
use paperwick_state::random::{Random, Stream};

pub fn begin(kind: BotKind, seed: u64) -> Bot {
    Bot { kind, random: Random::new(seed, Stream::Bot), ..Bot::default() }
}

pub fn play(bot: &mut Bot, fight: &Fight, content: &Content) -> PlayerInput {
    match bot.kind {
        BotKind::Idle | BotKind::Typist => PlayerInput::default(),
        BotKind::Masher => mash(fight, content),
        BotKind::Novice => fence(bot, &content.bots.novice, fight, content),
        BotKind::Expert => fence(bot, &content.bots.expert, fight, content),
        BotKind::Easy | BotKind::Medium | BotKind::Hard => {
            let rival = bot.rival.get_or_insert_with(|| rival::begin(bot.kind.level().unwrap_or_default()));
            rival::play(rival, &mut bot.random, fight, fight.hero(), content)
        }
    }
}

fn mash(fight: &Fight, content: &Content) -> PlayerInput {
    let me = fight.hero();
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

fn fence(bot: &mut Bot, skill: &Skill, fight: &Fight, content: &Content) -> PlayerInput {
    let Some(picture) = sight::look(bot, skill, fight, content) else { return PlayerInput::default() };
    if !fight.held {
        bot.pause.count_down();
        bot.holding_guard.count_down();
        bot.holding_mechanic.count_down();
    }
    if picture.me.is_reeling(Reel::Snared) {
        return rival::struggle(bot.clock, content);
    }
    let mut input = defence::answer(bot, &picture)
        .or_else(|| relight(&picture))
        .or_else(|| knack::work(bot, &picture))
        .unwrap_or_else(|| offence::press_on(bot, &picture));
    if !bot.holding_guard.is_zero() {
        input.hold(Action::Parry);
    }
    input
}

fn relight(picture: &sight::Picture) -> Option<PlayerInput> {
    let (me, fallen) = (picture.me, picture.seen.fallen?);
    if me.position.distance(fallen) > picture.content.modes.relight.reach * 0.8 {
        return Some(walk_at(me, fallen, picture.fight, picture.content));
    }
    let mut input = PlayerInput::default();
    input.hold(Action::Down);
    Some(input)
}
