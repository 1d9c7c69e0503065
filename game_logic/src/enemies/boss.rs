//! A boss: its phases, and the dark that it brings.

use paperwick_content::schema::Boss;
use paperwick_query::world::World;
use paperwick_state::fighter::{Act, Fighter};

/// Several friends may begin a finisher on one break. The first to land ends it, and the rest do less.
pub fn finisher_share(fighter: &Fighter, boss: &Boss) -> f32 {
    const LATECOMER: f32 = 0.25;
    boss.finisher_share * if fighter.is_broken() { 1.0 } else { LATECOMER }
}

/// A long fight gives a breath between its phases.
pub fn mend_foes(world: &mut World, index: usize) {
    let (Some(boss), team) = (&world.kind(index).boss, world.fight.fighters[index].team) else { return };
    for foe in world.fight.fighters.iter_mut().filter(|other| other.team != team && other.is_standing()) {
        foe.health.add(boss.mend);
    }
}

/// The lamps go out from halfway through an entrance or a flare, and come back when their snuffer falls.
pub fn ease_gloom(world: &mut World) {
    let content = world.content;
    let wanted = world.fight.fighters.iter().filter_map(|fighter| {
        let boss = content.kinds[fighter.kind].boss.as_ref()?;
        match fighter.act {
            Act::Arrive { age, length } if age < length.scaled(0.5) => None,
            Act::Stun { age, length, .. } if !fighter.is_in_play() && age < length.scaled(0.5) => {
                Some(boss.gloom_in(fighter.phase - 1))
            }
            _ => Some(boss.gloom_in(fighter.phase)),
        }
    });
    let staged =
        paperwick_query::modes::inkroad::story::telling(world.fight).map_or(0.0, |telling| telling.dimmed);
    let meeting = paperwick_query::modes::night::meeting(world.fight, content);
    let staged = meeting.map_or(staged, |meeting| meeting.gloom);
    let (wanted, most) = (wanted.fold(staged, f32::max), 1.0 / content.rules.guttered.gloom.0.max(1) as f32);
    let gloom = &mut world.fight.gloom;
    *gloom = wanted.clamp(*gloom - most, *gloom + most);
}
