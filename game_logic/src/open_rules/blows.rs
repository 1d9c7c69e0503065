//! The blows that rules strike.

use paperwick_content::schema::{Blow, Heading, Manner, Sort};
use paperwick_query::boxes::hurt_box;
use paperwick_query::open::{self, Host, Occasion, maker};
use paperwick_query::strike::{Means, Outcome, Strike};
use paperwick_query::world::World;
use paperwick_state::fighter::Act;
use paperwick_state::open::{Maker, Visit};

use super::places;
use super::raise::with_source;
use crate::combat::{harm, meet};
use crate::director;

/// Who answers for it: a status's harm is its owner's doing, and not its bearer's.
pub fn doer(on: &Occasion) -> Option<Maker> {
    if matches!(on.host, Host::Status(_)) { on.owner } else { on.me }
}

fn aimed(world: &World, on: &Occasion, index: usize, blow: Blow, manner: &Manner) -> Strike {
    let victim = &world.fight.fighters[index];
    let (by, body, outline) =
        (doer(on).unwrap_or(maker(victim)), hurt_box(victim, world.content), places::outline(world, on));
    let is_a_thing = matches!(on.host, Host::Status(_) | Host::Hazard(..));
    Strike {
        by: by.id,
        by_kind: by.kind,
        source: manner.name.unwrap_or_else(|| on.host.name(world.content)),
        means: match manner.sort {
            Sort::Shot => Means::Shot,
            Sort::Art | Sort::ArtInHand => {
                Means::Art { in_hand: manner.sort == Sort::ArtInHand, sure: manner.sure }
            }
            Sort::Sap => Means::Sap,
        },
        blow,
        id: Some(on.blow).filter(|blow| manner.once && blow.0 != 0),
        way: match manner.way {
            Heading::Away => places::way(on, victim.position),
            Heading::Ahead => on.facing,
            Heading::Back => on.facing.opposite(),
        },
        at: if is_a_thing && outline.overlaps(body) { outline.intersection(body) } else { body }.centre(),
        holds_victim: manner.holds_victim,
    }
}

pub fn strike(world: &mut World, on: &Occasion, index: usize, mut blow: Blow, manner: &Manner) -> Outcome {
    // Or a blow that answers blows would answer itself.
    let is_an_echo = world.report.agenda.echoes > 1 && manner.sort != Sort::Sap;
    if is_an_echo || !open::can_harm(world.fight) {
        return Outcome::Missed;
    }
    if let (Sort::Shot, Some(by)) = (manner.sort, doer(on)) {
        blow.damage *= director::damage_scale(world, by.team);
    }
    let strike = aimed(world, on, index, blow, manner);
    let outcome = with_source(world, *on, |world| match manner.sure || manner.sort == Sort::Sap {
        true if harm::try_land(world, index, &strike) => Outcome::Landed,
        true => Outcome::Blocked,
        false => meet(world, index, &strike),
    });
    if outcome == Outcome::Landed {
        count(world, on, index);
    }
    outcome
}

fn count(world: &mut World, on: &Occasion, index: usize) {
    let (who, number) = (world.fight.fighters[index].id, on.blow.0);
    if let Host::Move(_) = on.host
        && let Some(me) = on.me.and_then(|me| world.fight.index_of(me.id))
        && let Act::Move(doing) = &mut world.fight.fighters[me].act
    {
        doing.struck += u32::from(doing.blow == on.blow);
    } else if matches!(on.host, Host::Hazard(_, true)) && super::is_there(world, on) {
        match world.fight.visits.iter_mut().find(|it| (it.number, it.who) == (number, who)) {
            Some(visit) => (visit.hits, visit.latest) = (visit.hits.saturating_add(1), on.age),
            None => world.fight.visits.push(Visit { number, who, hits: 1, latest: on.age }),
        }
    }
}

pub fn put_out(world: &mut World, on: &Occasion, index: usize, blow: Blow) {
    let strike = aimed(world, on, index, blow, &Manner::default());
    with_source(world, *on, |world| harm::kill(world, index, &strike));
}
