//! What a bot sees: the screen as it was a moment ago, carried forward by eye.

use crate::rival;
use crate::world::seen_foes;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::schema::Skill;
use paperwick_state::bot::{Bot, Glimpse, Sighting};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Fighter};

/// The bot's belief about the present.
pub struct Picture<'a> {
    pub content: &'a Content,
    pub skill: &'a Skill,
    /// For the arena and the difficulty only.
    pub fight: &'a Fight,
    pub me: &'a Fighter,
    pub seen: Glimpse,
    /// How far the world has moved on since `seen`.
    pub stale: Ticks,
}

/// `None` until the first glimpse is old enough to have been taken in.
pub fn look<'a>(
    bot: &mut Bot,
    skill: &'a Skill,
    fight: &'a Fight,
    content: &'a Content,
) -> Option<Picture<'a>> {
    if !fight.held {
        bot.clock.advance();
    }
    bot.glimpses.push_back(glimpse(bot.clock, fight, content));
    let waiting = bot.glimpses.len().checked_sub(skill.sees_late.ticks().0 as usize)?;
    let mut seen = bot.glimpses.drain(..waiting).next_back()?;
    let stale = bot.clock - seen.clock;
    // Content may have been edited since.
    seen.shots.retain(|shot| content.projectiles.contains(shot.kind));
    seen.foes.retain(|foe| {
        content.kinds.contains(foe.kind)
            && !matches!(foe.act, Act::Move(move_) if !content.moves.contains(move_.of))
    });
    for foe in seen.foes.iter_mut().filter(|foe| foe.act == Act::Free) {
        foe.position.x += foe.velocity.x * stale.seconds();
    }
    for shot in &mut seen.shots {
        shot.position += shot.velocity * stale.seconds();
    }
    Some(Picture { content, skill, fight, me: fight.hero(), seen, stale })
}

fn glimpse(clock: Ticks, fight: &Fight, content: &Content) -> Glimpse {
    let me = fight.hero();
    let foes = seen_foes(fight, me.team).map(|(_, foe)| (foe.position.distance_squared(me.position), foe));
    let shots = fight.projectiles.iter().filter(|shot| shot.team != me.team);
    let shots =
        shots.map(|&shot| (shot.position.distance_squared(me.position), rival::as_if_flying(shot, content)));
    let fallen = rival::nearest_fallen(fight, me, content)
        .filter(|fallen| rival::is_mine_to_relight(fallen, fight, me, content));
    Glimpse {
        clock,
        foes: rival::least::<_, 8>(foes).map(Sighting::of).collect(),
        shots: rival::least::<_, 4>(shots).collect(),
        fallen: fallen.map(|fallen| fallen.position),
    }
}
