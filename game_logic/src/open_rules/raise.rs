//! Finds the rules that answer a trigger: everyone's, the fighter's, its move's, and its statuses' from the oldest.

use paperwick_api::Vec2;
use paperwick_api::time::Ticks;
use paperwick_content::schema::{Effect, Trigger};
use paperwick_query::open::{self, Firing, Host, Occasion, maker};
use paperwick_query::strike::{Means, Strike};
use paperwick_query::world::World;
use paperwick_state::fight::Projectile;
use paperwick_state::fighter::{Facing, Fighter};
use paperwick_state::open::{Maker, Mark};
use smallvec::SmallVec;

use super::{fact, judge};

/// Far more than can fire, as most may have a condition that fails.
const MOST_WAITING: usize = 16_384;

type Occasions = SmallVec<[Occasion; 12]>;

#[inline(always)]
fn is_heard(world: &World, trigger: Trigger) -> bool {
    world.content.triggers.may_have(trigger) && open::are_on(world.fight, world.content)
}

pub(super) fn queue(world: &mut World, occasion: Occasion, trigger: Trigger) {
    for (place, rule) in occasion.host.rules(world.content).iter().enumerate() {
        if rule.on.answers(trigger) && world.report.agenda.waiting.len() < MOST_WAITING {
            world.report.agenda.waiting.push_back(Firing { occasion, rule: place });
        }
    }
}

/// With no other fighter, and no blow.
pub(super) fn plain(host: Host, me: Option<Maker>, at: Vec2, facing: Facing, age: Ticks) -> Occasion {
    Occasion {
        host,
        me,
        other: None,
        owner: None,
        at,
        facing,
        age,
        stacks: 0,
        damage: 0.0,
        heavy: false,
        echo: 0,
    }
}

pub(super) fn own(fighter: &Fighter, host: Host, age: Ticks) -> Occasion {
    plain(host, Some(maker(fighter)), fighter.position, fighter.facing, age)
}

pub(super) fn of_mark(fighter: &Fighter, mark: &Mark) -> Occasion {
    Occasion { owner: mark.owner, stacks: mark.stacks, ..own(fighter, Host::Status(mark.status), mark.age) }
}

pub(super) fn of_projectile(shot: &Projectile) -> Occasion {
    let me = Maker { id: shot.owner, kind: shot.owner_kind, team: shot.team };
    let facing = Facing::of(shot.velocity.x).unwrap_or_default();
    plain(Host::Projectile(shot.kind, shot.blow), Some(me), shot.position, facing, shot.age)
}

/// Each of a fighter's hosts, with `doing` in its move's place.
fn hosts(fighter: &Fighter, doing: Option<Occasion>) -> Occasions {
    let lasting =
        [Host::Everyone, Host::Kind(fighter.kind)].map(|host| own(fighter, host, fighter.marks.age));
    lasting
        .into_iter()
        .chain(doing)
        .chain(fighter.marks.statuses.iter().map(|mark| of_mark(fighter, mark)))
        .collect()
}

fn doing(fighter: &Fighter) -> Option<Occasion> {
    fighter.active_move().map(|it| own(fighter, Host::Move(it.of), it.age))
}

/// Something has happened to a fighter.
#[inline(always)]
pub fn of_fighter(world: &mut World, index: usize, trigger: Trigger) {
    if is_heard(world, trigger) {
        let fighter = &world.fight.fighters[index];
        hosts(fighter, doing(fighter)).into_iter().for_each(|it| queue(world, it, trigger));
    }
}

/// The move that a fighter is in has come to some point.
#[inline(always)]
pub fn of_move(world: &mut World, index: usize, trigger: Trigger) {
    if is_heard(world, trigger)
        && let Some(occasion) = doing(&world.fight.fighters[index])
    {
        queue(world, occasion, trigger);
    }
}

#[inline(always)]
pub fn of_shot(world: &mut World, shot: &Projectile, trigger: Trigger) {
    if is_heard(world, trigger) {
        queue(world, of_projectile(shot), trigger);
    }
}

/// Lets the rules know which shot is behind the blow that `strike` deals.
pub fn with_shot<T>(world: &mut World, shot: &Projectile, strike: impl FnOnce(&mut World) -> T) -> T {
    with_source(world, of_projectile(shot), strike)
}

pub(super) fn with_source<T>(world: &mut World, source: Occasion, strike: impl FnOnce(&mut World) -> T) -> T {
    world.report.agenda.striking = Some(source);
    let outcome = strike(world);
    world.report.agenda.striking = None;
    outcome
}

/// The striker's hosts and the victim's. Of the striker's moves and shots, only the one that struck is asked.
fn sides(world: &World, victim: usize, strike: &Strike, damage: f32) -> [Occasions; 2] {
    let (victim, striker) = (&world.fight.fighters[victim], world.fight.fighter(strike.by));
    let source = world.report.agenda.striking.filter(|it| it.host.name(world.content) == strike.source);
    let weapon = match (source, strike.means) {
        (Some(source), _) => matches!(source.host, Host::Move(_) | Host::Projectile(..)).then_some(source),
        (None, Means::Move { of, .. } | Means::Finisher(_, of)) => {
            striker.map(|it| own(it, Host::Move(of), it.active_move().map_or(Ticks::ZERO, |it| it.age)))
        }
        _ => None,
    };
    let echo = source.map_or(1, |source| source.echo + 1);
    // What an arena does to a fighter is put down to that fighter, who has struck nobody.
    let striking =
        striker.filter(|it| it.id != victim.id).map_or(weapon.into_iter().collect(), |it| hosts(it, weapon));
    [(striking, victim.id), (hosts(victim, doing(victim)), strike.by)].map(|(mut hosts, other)| {
        hosts.iter_mut().for_each(|it| {
            (it.other, it.damage, it.heavy, it.echo) = (Some(other), damage, strike.blow.heavy, echo)
        });
        hosts
    })
}

/// A blow has had its outcome. `triggers` are the striker's, if it has one, and the victim's.
#[inline(always)]
pub fn between(
    world: &mut World,
    victim: usize,
    strike: &Strike,
    damage: f32,
    triggers: (Option<Trigger>, Trigger),
) {
    if is_heard(world, triggers.1) {
        for (hosts, trigger) in
            sides(world, victim, strike, damage).into_iter().zip([triggers.0, Some(triggers.1)])
        {
            trigger.into_iter().for_each(|trigger| hosts.iter().for_each(|&it| queue(world, it, trigger)));
        }
    }
}

/// Lets both sides' rules change the damage that a blow is about to do. `None` if one has cancelled it.
pub fn before_blow(world: &mut World, victim: usize, strike: &Strike, mut damage: f32) -> Option<f32> {
    if !is_heard(world, Trigger::BeforeHit) {
        return Some(damage);
    }
    for (hosts, trigger) in
        sides(world, victim, strike, damage).into_iter().zip([Trigger::BeforeHit, Trigger::BeforeHurt])
    {
        for host in hosts {
            for (place, rule) in host.host.rules(world.content).iter().enumerate() {
                let occasion = Occasion { damage, ..host };
                if rule.on != trigger || !judge(world, &occasion, rule, place) {
                    continue;
                }
                world.report.agenda.waiting.push_back(Firing { occasion, rule: place });
                for effect in &rule.effects {
                    match effect {
                        Effect::Cancel => return None,
                        Effect::Damage(amount) => {
                            damage = amount
                                .value(&|wanted| fact(world.fight, &Occasion { damage, ..occasion }, wanted))
                                .max(0.0);
                        }
                        _ => {}
                    }
                }
            }
        }
    }
    Some(damage)
}
