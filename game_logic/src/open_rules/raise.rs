//! Finds the rules that answer a trigger: everyone's, the game's, the fighter's, its move's, its statuses' from the
//! oldest, and its lines'.

use paperwick_api::Vec2;
use paperwick_api::id::{FighterId, StatusId};
use paperwick_api::time::Ticks;
use paperwick_content::schema::Trigger;
use paperwick_query::open::{self, Host, Occasion, maker};
use paperwick_query::strike::{Means, Strike};
use paperwick_query::world::World;
use paperwick_state::aiming::{Anchor, Line};
use paperwick_state::fight::{BlowId, Projectile};
use paperwick_state::fighter::{Facing, Fighter};
use paperwick_state::open::{Maker, Mark};
use smallvec::SmallVec;

use super::{Cause, play};

pub(super) fn plain(host: Host, me: Option<Maker>, at: Vec2, facing: Facing, age: Ticks) -> Occasion {
    Occasion { host, blow: BlowId::default(), me, other: None, owner: None, at, facing, age, stacks: 0 }
}

pub(super) fn own(fighter: &Fighter, host: Host) -> Occasion {
    plain(host, Some(maker(fighter)), fighter.position, fighter.facing, fighter.marks.age)
}

pub(super) fn of_mark(fighter: &Fighter, mark: &Mark) -> Occasion {
    let facing = if mark.flags.flung { mark.way } else { fighter.facing };
    let Mark { owner, stacks, age, blow, .. } = *mark;
    Occasion { owner, stacks, age, blow, facing, ..own(fighter, Host::Status(mark.status)) }
}

pub(super) fn of_projectile(shot: &Projectile) -> Occasion {
    let me = Maker { id: shot.owner, kind: shot.owner_kind, team: shot.team };
    let facing = Facing::of(shot.velocity.x).unwrap_or_default();
    Occasion {
        blow: shot.blow,
        ..plain(Host::Projectile(shot.kind), Some(me), shot.position, facing, shot.age)
    }
}

fn doing(fighter: &Fighter) -> Option<Occasion> {
    fighter.active_move().map(|it| Occasion { age: it.age, blow: it.blow, ..own(fighter, Host::Move(it.of)) })
}

/// Which move or thing stands among a fighter's hosts.
#[derive(Clone, Copy)]
pub(super) enum Weapon<'a> {
    ItsMove,
    /// What struck its blow, if anything did.
    This(Option<&'a Occasion>),
}

/// Calls `each` for those of a fighter's hosts that may answer `trigger`, as they are when their turn comes.
#[inline(always)]
pub(super) fn hosts(
    world: &mut World,
    index: usize,
    trigger: Trigger,
    weapon: Weapon,
    each: &mut dyn FnMut(&mut World, Occasion),
) {
    let (content, kind) = (world.content, world.fight.fighters[index].kind);
    let game = world.fight.game.filter(|&game| content.games[game].everyone.may_have(trigger));
    if content.rules.everyone.may_have(trigger) {
        each(world, own(&world.fight.fighters[index], Host::Everyone));
    }
    if let Some(game) = game {
        each(world, own(&world.fight.fighters[index], Host::Entrant(game)));
    }
    if content.kinds[kind].rules.may_have(trigger) {
        each(world, own(&world.fight.fighters[index], Host::Kind(kind)));
    }
    let fighter = &world.fight.fighters[index];
    let armed = match weapon {
        Weapon::ItsMove => fighter
            .active_move()
            .filter(|it| content.moves[it.of].rules.may_have(trigger))
            .and_then(|_| doing(fighter)),
        Weapon::This(weapon) => weapon.filter(|it| it.host.rules(content).may_have(trigger)).copied(),
    };
    if let Some(occasion) = armed {
        each(world, occasion);
    }
    if !world.fight.fighters[index].marks.statuses.is_empty() {
        statuses(world, index, trigger, each);
    }
    if !world.fight.fighters[index].marks.lines.is_empty() {
        lines(world, index, trigger, each);
    }
}

/// No rule changes them, so they can be gone through by place.
pub(super) fn lines(
    world: &mut World,
    index: usize,
    trigger: Trigger,
    each: &mut dyn FnMut(&mut World, Occasion),
) {
    for place in 0..world.fight.fighters[index].marks.lines.len() {
        let fighter = &world.fight.fighters[index];
        let line = fighter.marks.lines[place];
        if world.content.lines[line].rules.may_have(trigger) && open::can_harm(world.fight) {
            each(world, own(fighter, Host::Line(line)));
        }
    }
}

fn statuses(world: &mut World, index: usize, trigger: Trigger, each: &mut dyn FnMut(&mut World, Occasion)) {
    let borne = world.fight.fighters[index].marks.statuses.iter().map(|mark| mark.status);
    let heard: SmallVec<[StatusId; 12]> =
        borne.filter(|&it| world.content.statuses[it].rules.may_have(trigger)).collect();
    for status in heard {
        let fighter = &world.fight.fighters[index];
        if let Some(occasion) = fighter.marks.status(status).map(|mark| of_mark(fighter, mark)) {
            each(world, occasion);
        }
    }
}

/// Something has happened to a fighter.
pub fn of_fighter(world: &mut World, index: usize, trigger: Trigger) {
    with_amount(world, index, trigger, 0.0);
}

pub(super) fn with_amount(world: &mut World, index: usize, trigger: Trigger, amount: f32) {
    hosts(world, index, trigger, Weapon::ItsMove, &mut |world, on| {
        play(world, on, trigger, &mut Cause { amount, ..Cause::default() });
    });
}

/// For all who stand and are not held by hit-stop.
pub fn of_each(world: &mut World, trigger: Trigger) {
    for index in 0..world.fight.fighters.len() {
        let fighter = &world.fight.fighters[index];
        if !fighter.held && fighter.is_standing() {
            of_fighter(world, index, trigger);
        }
    }
}

/// The rules are played where the line ends.
pub fn of_line(world: &mut World, index: usize, trigger: Trigger, line: Line) {
    let other = if let Anchor::Foe(id) = line.anchor { Some(id) } else { None };
    let cause = &mut Cause { amount: other.is_none().into(), ..Cause::default() };
    hosts(world, index, trigger, Weapon::ItsMove, &mut |world, on| {
        play(world, Occasion { other, at: line.hook, ..on }, trigger, cause);
    });
}

pub(super) fn of_host(world: &mut World, on: Occasion, trigger: Trigger) {
    if on.host.rules(world.content).may_have(trigger) {
        play(world, on, trigger, &mut Cause::default());
    }
}

/// The move that a fighter is in has come to some point.
pub fn of_move(world: &mut World, index: usize, trigger: Trigger) {
    let fighter = &world.fight.fighters[index];
    if fighter.active_move().is_some_and(|it| world.content.moves[it.of].rules.may_have(trigger))
        && let Some(occasion) = doing(fighter)
    {
        of_host(world, occasion, trigger);
    }
}

pub fn of_shot(world: &mut World, shot: &Projectile, trigger: Trigger) {
    of_host(world, of_projectile(shot), trigger);
}

fn call_referee(world: &mut World, trigger: Trigger, other: Option<FighterId>, cause: &mut Cause) {
    if let Some(game) = world.fight.game {
        let middle = Vec2::new(world.arena().width / 2.0, world.arena().ground);
        let on = plain(Host::Referee(game), None, middle, Facing::Right, world.fight.game_clock);
        play(world, Occasion { other, ..on }, trigger, cause);
    }
}

pub fn referee(world: &mut World, trigger: Trigger, amount: f32) {
    call_referee(world, trigger, None, &mut Cause { amount, ..Cause::default() });
}

pub fn referee_kill(world: &mut World, victim: usize, strike: &Strike) {
    let other = Some(world.fight.fighters[victim].id);
    call_referee(world, Trigger::Kill, other, &mut Cause { strike: Some(*strike), ..Cause::default() });
}

/// Lets the rules know which shot is behind the blow that `strike` deals.
pub fn with_shot<T>(world: &mut World, shot: &Projectile, strike: impl FnOnce(&mut World) -> T) -> T {
    with_source(world, of_projectile(shot), strike)
}

pub(super) fn with_source<T>(world: &mut World, source: Occasion, strike: impl FnOnce(&mut World) -> T) -> T {
    let outer = world.report.agenda.striking.replace(source);
    let outcome = strike(world);
    world.report.agenda.striking = outer;
    outcome
}

/// `triggers` are the striker's and the victim's. Of the striker's moves and things, only the one that struck is asked.
fn between(
    world: &mut World,
    victim: usize,
    strike: &Strike,
    triggers: (Option<Trigger>, Option<Trigger>),
) -> Cause {
    let mut cause = Cause { strike: Some(*strike), ..Cause::default() };
    let to = Some(world.fight.fighters[victim].id);
    world.report.agenda.echoes += 1;
    if let Some(trigger) = triggers.0 {
        // What an arena does to a fighter is put down to that fighter, who has struck nobody.
        let striker = world.fight.index_of(strike.by).filter(|&it| it != victim);
        let weapon = match strike.means {
            Means::Move { of, .. } | Means::Finisher(_, of) => {
                striker.map(|it| &world.fight.fighters[it]).map(|it| {
                    doing(it).filter(|doing| doing.host == Host::Move(of)).unwrap_or(own(it, Host::Move(of)))
                })
            }
            _ => world
                .report
                .agenda
                .striking
                .filter(|it| matches!(it.host, Host::Move(_) | Host::Projectile(_) | Host::Hazard(..))),
        };
        let each =
            &mut |world: &mut World, on| play(world, Occasion { other: to, ..on }, trigger, &mut cause);
        match striker {
            Some(striker) => hosts(world, striker, trigger, Weapon::This(weapon.as_ref()), each),
            None => weapon.into_iter().for_each(|on| each(world, on)),
        }
    }
    if let Some(trigger) = triggers.1 {
        hosts(world, victim, trigger, Weapon::ItsMove, &mut |world, on| {
            play(world, Occasion { other: Some(strike.by), ..on }, trigger, &mut cause);
        });
    }
    world.report.agenda.echoes -= 1;
    cause
}

/// A blow has had its outcome.
pub fn after_blow(world: &mut World, victim: usize, strike: &Strike, triggers: (Option<Trigger>, Trigger)) {
    between(world, victim, strike, (triggers.0, Some(triggers.1)));
}

/// Lets the rules change a blow that is on its way, and says whether it is still to come.
pub fn lets_through(
    world: &mut World,
    victim: usize,
    strike: &mut Strike,
    triggers: (Option<Trigger>, Option<Trigger>),
) -> bool {
    let was_standing = world.fight.fighters[victim].is_standing();
    let cause = between(world, victim, strike, triggers);
    *strike = cause.strike.unwrap_or(*strike);
    !cause.is_cancelled && world.fight.fighters[victim].is_standing() == was_standing
}
