//! What a bot does when nothing is about to hit it.

use super::sight::Picture;
use crate::ninjutsu;
use paperwick_api::event::Art;
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::Ticks;
use paperwick_content::schema::{Advantage, Kind, Trait};
use paperwick_state::bot::{Bot, Sighting};
use paperwick_state::fighter::{Act, Facing, Reel};
use strum::VariantArray;

/// About seven presses a second.
const BETWEEN_PRESSES: Ticks = Ticks(8);

/// The foe that the bot is after.
struct Quarry<'a> {
    seen: &'a Sighting,
    kind: &'a Kind,
    distance: f32,
    way: Facing,
    is_broken: bool,
}

pub fn press_on(bot: &mut Bot, picture: &Picture) -> PlayerInput {
    let me = picture.me;
    let Some(quarry) = quarry(picture) else { return PlayerInput::default() };
    let mut input = super::walk_at(me, quarry.seen.position, picture.fight, picture.content);
    if let Some(plan) = bot.air_plan {
        return leap_at(bot, picture, &quarry, plan);
    }
    let on_its_level = (quarry.seen.position.y - me.position.y).abs() < quarry.kind.body.height / 2.0;
    let in_reach = on_its_level && quarry.distance <= reach(picture, &quarry);
    if in_reach && me.facing == quarry.way && !quarry.is_broken {
        input = PlayerInput::default();
    }
    if !bot.pause.is_zero() || picture.fight.held {
        return input;
    }
    let wanted = art(bot, picture, &quarry)
        .or_else(|| flourish(bot, picture, &quarry).filter(|_| on_its_level))
        .or_else(|| in_reach.then(|| blow(bot, picture, &quarry)));
    if let Some(action) = wanted {
        bot.holding_guard = Ticks::ZERO;
        bot.pause = BETWEEN_PRESSES;
        input.hold(quarry.way.action());
        input.press(action);
    }
    input
}

fn quarry<'a>(picture: &'a Picture) -> Option<Quarry<'a>> {
    let me = picture.me.position;
    let is_broken = |foe: &Sighting| matches!(foe.act, Act::Reel { why: Reel::Broken, .. });
    let is_open =
        |foe: &&Sighting| is_broken(foe) && foe.position.distance(me) < picture.content.finishers.reach * 1.5;
    let seen = picture.seen.foes.iter().find(is_open).or(picture.seen.foes.first())?;
    let offset = seen.position.x - me.x;
    let way = Facing::of(offset).unwrap_or(picture.me.facing);
    Some(Quarry {
        seen,
        kind: &picture.content.kinds[seen.kind],
        distance: offset.abs(),
        way,
        is_broken: is_broken(seen),
    })
}

fn reach(picture: &Picture, quarry: &Quarry) -> f32 {
    let content = picture.content;
    let stance = content.kinds[picture.me.kind].stances.get(picture.me.stance);
    let sword = stance
        .and_then(|stance| content.moves[stance.attack].hit.as_ref())
        .map_or(0.0, |hit| hit.area.reach());
    if quarry.is_broken { content.finishers.reach * 0.9 } else { sword + quarry.kind.body.width / 2.0 }
}

/// A heavy against a guard, and now and then for its own sake.
fn blow(bot: &mut Bot, picture: &Picture, quarry: &Quarry) -> Action {
    let guards = quarry.seen.sunk
        || matches!(quarry.seen.act, Act::Guard { .. } | Act::Reel { why: Reel::Blocked, .. })
        || quarry.kind.has(Trait::Shield)
            && quarry.seen.facing != quarry.way
            && !matches!(quarry.seen.act, Act::Reel { .. });
    let for_variety = bot.random.chance(if quarry.is_broken { 0.35 } else { 0.06 });
    if picture.me.is_grounded() && (guards || for_variety) { Action::Heavy } else { Action::Attack }
}

/// Stances, slides and attacks from the air, for a bot that uses everything.
fn flourish(bot: &mut Bot, picture: &Picture, quarry: &Quarry) -> Option<Action> {
    let me = picture.me;
    if !picture.skill.uses_everything || !me.is_grounded() {
        return None;
    }
    let best = match quarry.kind {
        kind if kind.has(Trait::Polearm) => Advantage::Polearms,
        kind if kind.has(Trait::Heavy) => Advantage::Heavies,
        _ => Advantage::Guards,
    };
    let stances = &picture.content.kinds[me.kind].stances;
    if !quarry.is_broken
        && stances.get(me.stance)?.beats != Some(best)
        && stances.iter().any(|stance| stance.beats == Some(best))
    {
        return Some(Action::Mechanic);
    }
    let closing = me.act == Act::Free && (150.0..260.0).contains(&quarry.distance);
    if closing
        && (quarry.kind.has(Trait::Polearm) || quarry.kind.has(Trait::Shield))
        && bot.random.chance(0.1)
    {
        return Some(Action::Down);
    }
    let leaps = if quarry.is_broken {
        quarry.distance < 200.0 && bot.random.chance(0.2)
    } else {
        closing && bot.random.chance(0.015)
    };
    bot.air_plan = leaps
        .then(|| if quarry.is_broken && bot.random.chance(0.5) { Action::Attack } else { Action::Heavy });
    leaps.then_some(Action::Jump)
}

fn leap_at(bot: &mut Bot, picture: &Picture, quarry: &Quarry, plan: Action) -> PlayerInput {
    let (me, mut input) = (picture.me, PlayerInput::default());
    input.hold(Action::Jump);
    if quarry.distance > quarry.kind.body.width / 2.0 {
        input.hold(quarry.way.action());
    }
    if me.is_grounded() && bot.pause.is_zero() {
        bot.air_plan = None;
    } else if !me.is_grounded() && (me.velocity.y > -200.0 || quarry.is_broken && bot.pause.is_zero()) {
        (bot.air_plan, bot.pause) = (None, BETWEEN_PRESSES);
        input.press(plan);
    }
    input
}

fn art(bot: &mut Bot, picture: &Picture, quarry: &Quarry) -> Option<Action> {
    if !bot.random.chance(1.0 / picture.skill.art_every.ticks().0.max(1) as f32) || quarry.is_broken {
        return None;
    }
    let me = picture.me;
    let in_line = |within: f32| {
        let lined_up = |foe: &&Sighting| {
            let offset = foe.position - me.position;
            offset.y.abs() < 60.0 && (0.0..within).contains(&(offset.x * quarry.way.sign()))
        };
        picture.seen.foes.iter().filter(lined_up).count()
    };
    // One who uses everything also saves the big arts for a crowd or a boss.
    let (picky, crowd) = (picture.skill.uses_everything, picture.seen.foes.len());
    let worth =
        |foes: usize, wanted: usize| foes >= if picky && !quarry.kind.has(Trait::Boss) { wanted } else { 1 };
    let is_worthwhile = |art: Art| match art {
        Art::Kitestring => worth(in_line(480.0), 2),
        Art::PowderMoth => worth(in_line(600.0), 1),
        Art::IndigoTide => worth(in_line(900.0), 3),
        Art::Crease => picky && worth(crowd, 4),
        Art::Shadowplay => picky && crowd >= 4,
    };
    let is_ready = |art: Art| ninjutsu::is_ready(me, art, picture.content);
    let choices = Art::VARIANTS.iter().filter(|&&art| is_ready(art) && is_worthwhile(art));
    bot.random.pick(choices.map(|art| (art.action(), 1.0)))
}
