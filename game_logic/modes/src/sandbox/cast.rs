//! Bringing fighters on, clearing them off, and putting them right.

use paperwick_api::event::Role;
use paperwick_api::id::KindId;
use paperwick_api::staging::Recruit;
use paperwick_api::time::Ticks;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::Trait;
use paperwick_query::modules::Rules;
use paperwick_query::world::World;
use paperwick_state::fight::{Fight, WaveStage};
use paperwick_state::fighter::{Act, Driver, Facing, Fighter, Footing, Team};

/// Beyond this a button held down would only slow the game.
const MOST_FIGHTERS: usize = 64;
const HIGHEST_TIER: u32 = 99;
const CLEAR_OF_WALL: f32 = 70.0;
/// From one who is brought on to the next.
const SPACING: f32 = 90.0;

/// Adds a foe that fights as itself, with no arrival. Gives its index, unless it cannot be had.
pub fn enlist(fight: &mut Fight, combat: &Rules, content: &Content, recruit: Recruit) -> Option<usize> {
    let id = KindId::named(&recruit.kind);
    let kind = content.kinds.get(id).filter(|_| fight.fighters.len() < MOST_FIGHTERS)?;
    let (position, hero, level) = (free_spot(fight, content), fight.hero().position, fight.difficulty);
    let is_a_mirror = fight.hero().kind == id;
    let foe = (combat.enlist)(fight, content, id, position);
    foe.livery = is_a_mirror.into();
    foe.facing = Facing::of(hero.x - position.x).unwrap_or_default();
    if kind.has(Trait::Boss) {
        (foe.role, foe.tier) = (Role::Boss, recruit.tier.clamp(1, HIGHEST_TIER));
    } else if kind.stances.is_empty() {
        foe.elite = recruit.elite;
    } else {
        (foe.role, foe.driver) = (Role::Player, Driver::ai(level));
    }
    (combat.restore)(foe, content);
    begin_phase(foe, recruit, content);
    let visitor = (foe.role == Role::Player).then_some(foe.id);
    fight.staged.visitors.extend(visitor);
    Some(fight.fighters.len() - 1)
}

/// For a boss with no tiers, its recruit's tier is the phase to begin at.
fn begin_phase(fighter: &mut Fighter, recruit: Recruit, content: &Content) {
    let kind = &content.kinds[fighter.kind];
    if fighter.role == Role::Boss && content.boss(fighter.kind).tiers.is_none() {
        (fighter.tier, fighter.phase) = (1, recruit.tier.clamp(1, kind.phases.len() as u32 + 1));
        let share = (fighter.phase as usize).checked_sub(2).map_or(1.0, |passed| kind.phases[passed]);
        fighter.health.now = fighter.health.most * share;
    }
}

/// The same, climbing out of the river.
pub fn bring_on(world: &mut World, recruit: Recruit) -> Option<usize> {
    let index = enlist(world.fight, world.rules, world.content, recruit)?;
    (world.rules.enter)(world, index);
    Some(index)
}

/// The nearest place with room that is ahead of the player, or else behind.
fn free_spot(fight: &Fight, content: &Content) -> Vec2 {
    let (arena, hero, mark) = (&content.arenas[fight.arena], fight.hero(), content.practice.dummy.mark);
    let deck = CLEAR_OF_WALL..=arena.width - CLEAR_OF_WALL;
    let row = |way: f32| (0..4).map(move |place| hero.position.x + way * (mark + SPACING * place as f32));
    let ahead = hero.facing.sign();
    let spots = || row(ahead).chain(row(-ahead)).filter(|x| deck.contains(x));
    let crowding = |x: &f32| {
        fight
            .fighters
            .iter()
            .filter(|it| it.is_standing() && (it.position.x - x).abs() < SPACING * 0.7)
            .count()
    };
    vec2(spots().min_by_key(crowding).unwrap_or(arena.width / 2.0), arena.ground)
}

/// Those of the five whom the mode seated stay, as it could not go on without them.
pub fn clear(world: &mut World) {
    (0..world.fight.fighters.len()).for_each(|index| (world.rules.take_token_back)(world, index));
    super::dummy::release(world);
    let fight = &mut *world.fight;
    let visitors = std::mem::take(&mut fight.staged.visitors);
    fight.fighters.retain(|fighter| fighter.role == Role::Player && !visitors.contains(&fighter.id));
    fight.projectiles.retain(|shot| shot.team == Team::Warm);
    (fight.waves.stage, fight.waves.age) = (WaveStage::Staged, Ticks::ZERO);
}

pub fn heal(fighter: &mut Fighter) {
    // One of the Guttered that has fallen is already a body on the deck.
    if fighter.is_standing() || fighter.role == Role::Player {
        (fighter.health.now, fighter.posture.now) = (fighter.health.most, 0.0);
        fighter.marks.statuses.retain(|mark| mark.owner.is_some_and(|by| by.team == fighter.team));
        if !fighter.is_standing() || fighter.is_broken() {
            (fighter.act, fighter.inputs) = (Act::Free, Default::default());
        }
    }
}

/// Clears the air and the deck, and stands the player and the dummy as they began.
pub fn reset(world: &mut World) {
    let (content, arena) = (world.content, world.arena());
    let fight = &mut *world.fight;
    fight.clear_the_air();
    world.report.deck_cleared = true;
    stand(&mut fight.fighters[0], vec2(arena.width / 2.0, arena.ground), Facing::Right);
    if let Some(index) = super::dummy::bring_back(world) {
        (world.rules.take_token_back)(world, index);
        let mark = vec2(arena.width / 2.0 + content.practice.dummy.mark, arena.ground);
        let recruit = world.fight.staged.dummy.as_ref().map(|dummy| dummy.recruit).unwrap_or_default();
        stand(&mut world.fight.fighters[index], mark, Facing::Left);
        begin_phase(&mut world.fight.fighters[index], recruit, content);
    }
    (world.rules.cut_camera)(world.fight, content);
}

/// Keeps only who it is.
fn stand(fighter: &mut Fighter, position: Vec2, facing: Facing) {
    let Fighter {
        id,
        kind,
        role,
        team,
        tier,
        elite,
        cold_lit,
        livery,
        extra_health,
        stance,
        flow,
        deeds,
        ..
    } = *fighter;
    *fighter = Fighter {
        driver: std::mem::take(&mut fighter.driver),
        phase: 1,
        position,
        previous: position,
        facing,
        footing: Footing::Ground,
        health: fighter.health,
        posture: fighter.posture,
        ..Fighter {
            id,
            kind,
            role,
            team,
            tier,
            elite,
            cold_lit,
            livery,
            extra_health,
            stance,
            flow,
            deeds,
            ..Fighter::default()
        }
    };
    heal(fighter);
}

/// No mode will relight them or count them out.
pub fn see_off_fallen_visitors(world: &mut World) {
    let (fight, fall) = (&mut *world.fight, world.content.rules.fall);
    if fight.staged.visitors.is_empty() {
        return;
    }
    let visitors = &mut fight.staged.visitors;
    fight.fighters.retain(|fighter| {
        !(visitors.contains(&fighter.id) && matches!(fighter.act, Act::Fallen { age } if age >= fall))
    });
    visitors.retain(|&id| fight.fighters.iter().any(|fighter| fighter.id == id));
}

/// What drives a fighter that nobody is telling what to do.
pub fn own_driver(fighter: &Fighter, fight: &Fight) -> Driver {
    if fighter.role == Role::Player { Driver::ai(fight.difficulty) } else { Driver::default() }
}
