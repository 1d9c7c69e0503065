//! Old Catfish's mechanic: a charged blow that bats a body into its fellows, or into a wall.

use paperwick_api::{Name, Vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Blow, Heave, Mechanic};
use paperwick_query::boxes::hurt_box;
use paperwick_query::strike::{Means, Outcome, Strike};
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Facing, Fighter};
use paperwick_state::mechanic_state::Batted;

use crate::combat::{harm, meet};
use crate::director;

pub fn rules<'a>(fighter: &Fighter, content: &'a Content) -> Option<&'a Heave> {
    if let Some(Mechanic::Heave(heave)) = super::of(fighter, content) { Some(heave) } else { None }
}

/// Sends the victim of a blow that bats on its way, if the blow has set it reeling. Says whether it did.
pub fn bat(world: &mut World, index: usize, strike: &Strike) -> bool {
    let batter = world
        .fight
        .index_of(strike.by)
        .filter(|&batter| strike.blow.bats && rules(&world.fight.fighters[batter], world.content).is_some());
    let victim = &world.fight.fighters[index];
    let is_loose = matches!(victim.act, Act::Stun { .. }) && victim.batted.is_none();
    let Some(batter) = batter.filter(|_| is_loose) else { return false };
    let batted = Batted { by: strike.by, blow: world.next_blow(), way: strike.way };
    world.fight.fighters[index].batted = Some(batted);
    super::announce(world, batter, "bat");
    true
}

/// One tick of a batted body's flight.
pub(super) fn carry(world: &mut World, index: usize) {
    let body = &world.fight.fighters[index];
    let Some(batted) = body.batted else { return };
    let batter = world.fight.index_of(batted.by);
    let heave = batter.and_then(|batter| rules(&world.fight.fighters[batter], world.content));
    let (Some(batter), Some(heave), true) = (batter, heave, body.is_standing()) else {
        world.fight.fighters[index].batted = None;
        return;
    };
    let (outline, speed) = (hurt_box(body, world.content), body.velocity.x * batted.way.sign());
    let room = if batted.way == Facing::Left { outline.min.x } else { world.arena().width - outline.max.x };
    let is_stunned = matches!(body.act, Act::Stun { .. });
    let carom = strike(world, batter, heave, batted, outline.centre());
    if is_stunned && room > 0.5 && speed >= heave.slowest {
        return bowl(world, index, batter, heave, &carom);
    }
    if is_stunned && room <= 0.5 {
        super::announce(world, batter, "carom");
        harm::land(world, index, &Strike { way: batted.way.opposite(), ..carom });
    }
    let body = &mut world.fight.fighters[index];
    body.batted = None;
    // One that the blow itself finished has flown first, so that a kill is not a waste of it.
    if body.is_standing() && body.health.now <= 0.0 {
        harm::kill(world, index, &carom);
    }
}

fn bowl(world: &mut World, index: usize, batter: usize, heave: &Heave, carom: &Strike) {
    let body = &world.fight.fighters[index];
    let (team, outline) = (body.team, hurt_box(body, world.content));
    for other in (0..world.fight.fighters.len()).filter(|&other| other != index) {
        let fellow = &world.fight.fighters[other];
        let met = hurt_box(fellow, world.content);
        if fellow.team == team
            && fellow.batted.is_none()
            && outline.overlaps(met)
            && meet(world, other, &Strike { at: outline.intersection(met).centre(), ..*carom })
                != Outcome::Missed
        {
            super::announce(world, batter, "carom");
            world.fight.fighters[index].velocity.x *= heave.carry;
        }
    }
}

fn strike(world: &World, batter: usize, heave: &Heave, batted: Batted, at: Vec2) -> Strike {
    let batter = &world.fight.fighters[batter];
    Strike {
        by: batter.id,
        by_kind: batter.kind,
        source: Name::from("carom").unwrap_or_default(),
        means: Means::Shot,
        blow: Blow { damage: heave.carom.damage * director::damage_scale(world, batter.team), ..heave.carom },
        id: Some(batted.blow),
        way: batted.way,
        at,
    }
}
