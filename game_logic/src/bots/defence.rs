//! A bot's answer to blows that it has seen coming.

use super::sight::Picture;
use crate::combat::boxes::{Rect, hurt_box};
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::time::{TICKS_PER_SECOND, Ticks};
use paperwick_content::schema::Phase;
use paperwick_state::bot::{Bot, Read, Sighting};
use paperwick_state::fight::{BlowId, Projectile};
use paperwick_state::fighter::{Act, Facing};

/// With a blow due within this many ticks of its answer, it starts nothing new.
const BRACE: f32 = 13.0;
/// What it allows for its guess at where a foe will be.
const MARGIN: f32 = 30.0;
/// It holds the button a little past the blow, so that an early parry is at least a block.
const HOLD_PAST: Ticks = Ticks(4);

struct Threat {
    blow: BlowId,
    /// Ticks until it arrives.
    due: f32,
    from: Facing,
    unblockable: bool,
}

/// `None` when nothing is near enough to matter.
pub fn answer(bot: &mut Bot, picture: &Picture) -> Option<PlayerInput> {
    let swings = picture.seen.foes.iter().filter_map(|foe| swing_threat(foe, picture));
    let shots = picture.seen.shots.iter().filter_map(|shot| shot_threat(shot, picture));
    let pressing = swings.chain(shots).filter_map(|threat| {
        let read = *read_of(bot, threat.blow, picture);
        let wait = threat.due - ideal_lead(&threat, picture) + read.error;
        (!read.answered && wait < BRACE).then_some((threat, wait))
    });
    let mut input = PlayerInput::default();
    let Some((threat, wait)) = pressing.min_by(|(_, a), (_, b)| a.total_cmp(b)) else {
        return (!bot.holding_guard.is_zero() && picture.me.timers.parried.is_zero()).then_some(input);
    };
    if wait < 0.5 {
        read_of(bot, threat.blow, picture).answered = true;
        input.hold(threat.from.action());
        input.press(if threat.unblockable { Action::Dash } else { Action::Parry });
        bot.holding_guard =
            if threat.unblockable { Ticks::ZERO } else { Ticks(threat.due as u32) + HOLD_PAST };
    }
    Some(input)
}

/// It aims for the middle of the parry window, or of the dash's safe ticks.
fn ideal_lead(threat: &Threat, picture: &Picture) -> f32 {
    let content = picture.content;
    let window = if threat.unblockable {
        content.kinds[picture.me.kind]
            .stances
            .get(picture.me.stance)
            .map_or(Ticks::ZERO, |s| content.moves[s.dash].invulnerable)
    } else {
        content.rules.challenge(picture.fight.difficulty).parry_window.ticks()
    };
    (window.0 as f32 - 1.0) / 2.0
}

/// Its error for a blow is drawn once, when it first sees it.
fn read_of<'a>(bot: &'a mut Bot, blow: BlowId, picture: &Picture) -> &'a mut Read {
    let place = bot.reads.iter().position(|read| read.blow == blow).unwrap_or_else(|| {
        if bot.reads.is_full() {
            bot.reads.remove(0);
        }
        let spread = picture.skill.mistimes.0 as f32 * TICKS_PER_SECOND as f32 / 1000.0;
        bot.reads.push(Read { blow, error: bot.random.bell() * spread, answered: false });
        bot.reads.len() - 1
    });
    &mut bot.reads[place]
}

fn swing_threat(foe: &Sighting, picture: &Picture) -> Option<Threat> {
    let Act::Move(performance) = foe.act else { return None };
    let action = &picture.content.moves[performance.of];
    let (hit, age) = (action.hit.as_ref()?, performance.age + picture.stale);
    if action.phase(age) == Phase::Recovery {
        return None;
    }
    let carried = (action.motion.drift + performance.seek) * (action.windup - performance.age).seconds();
    let mut feet = foe.position;
    feet.x += foe.facing.sign() * carried;
    feet.y = picture.content.arenas[picture.fight.arena].surface_below(feet.x, feet.y).y;
    let (swing, me) = (Rect::of_area(&hit.area, feet, foe.facing), hurt_box(picture.me, picture.content));
    let (ahead, behind) = match foe.facing {
        Facing::Right => (me.min.x - swing.max.x, swing.min.x - me.max.x),
        Facing::Left => (swing.min.x - me.max.x, me.min.x - swing.max.x),
    };
    let lunge = action.motion.lunge.max(0.0) * action.active.seconds();
    // A foe that stops short against the bot is not carried past it.
    let passed = behind > MARGIN && (picture.me.position.x - foe.position.x) * foe.facing.sign() < 0.0;
    if ahead > lunge + MARGIN || passed || !swing.is_level_with(me) {
        return None;
    }
    let travel =
        if lunge > 0.0 { (ahead / lunge).clamp(0.0, 1.0) * (action.active.0 as f32 - 1.0) } else { 0.0 };
    Some(Threat {
        blow: performance.blow,
        due: action.windup.0 as f32 + travel - age.0 as f32 - 1.0,
        from: Facing::of(foe.position.x - picture.me.position.x).unwrap_or(foe.facing.opposite()),
        unblockable: hit.blow.unblockable,
    })
}

fn shot_threat(shot: &Projectile, picture: &Picture) -> Option<Threat> {
    let (kind, me) = (&picture.content.projectiles[shot.kind], hurt_box(picture.me, picture.content));
    let step = shot.velocity / TICKS_PER_SECOND as f32;
    let due = (0..=BRACE as u32 * 3)
        .find(|&ticks| me.distance_to(shot.position + step * (ticks + 1) as f32) <= kind.radius)?;
    let from = Facing::of(-shot.velocity.x)?;
    Some(Threat { blow: shot.blow, due: due as f32, from, unblockable: kind.blow.unblockable })
}
