//! What each effect does. Those with a target are in `targeted`.

mod targeted;

use paperwick_api::event::Role;
use paperwick_api::id::{KindId, StatusId};
use paperwick_api::{Vec2, vec2};
use paperwick_content::schema::{Effect, Trigger};
use paperwick_query::abilities::ahead;
use paperwick_query::open::{self, Host, Occasion};
use paperwick_query::world::World;
use paperwick_state::contest::Contest;
use paperwick_state::fighter::Act;
use paperwick_state::open::Call;

use super::marks::Dose;
use super::raise::{of_move, with_amount};
use super::{MOST_EFFECTS, Play, hazards, marks, places, targets};
use crate::combat::{aim, line, moves, projectiles};
use crate::director;

/// With this many in the fight, an effect makes no more.
const MOST_FIGHTERS: usize = 48;
const MOST_SHOTS: usize = 128;

pub(super) fn perform_all(world: &mut World, play: &mut Play, effects: &[Effect]) {
    for effect in effects {
        if !has_budget(world) {
            return;
        }
        // One amount for all, whatever the first does to what it is made of.
        let amount = effect.amount().map(|it| play.value(world, it));
        match effect.target() {
            Some(target) => {
                for index in targets::find(world, &play.on, target) {
                    if has_budget(world) {
                        targeted::affect(world, play, effect, index.into(), amount);
                    }
                }
            }
            None => perform(world, play, effect, amount.unwrap_or(0.0)),
        }
    }
}

fn has_budget(world: &mut World) -> bool {
    world.report.agenda.effects += 1;
    world.report.agenda.effects <= MOST_EFFECTS
}

fn perform(world: &mut World, play: &mut Play, effect: &Effect, amount: f32) {
    let on = &{ play.on };
    let me = on.me.and_then(|me| world.fight.index_of(me.id));
    let (standing, has_room) =
        (me.filter(|&me| world.fight.fighters[me].is_standing()), world.fight.projectiles.len() < MOST_SHOTS);
    let forwards = vec2(on.facing.sign(), 0.0);
    match *effect {
        Effect::If(ref condition, ref first, ref second) => {
            play.explain(world, condition);
            perform_all(world, play, if amount != 0.0 { first } else { second });
        }
        Effect::Shoot(kind, from) if let Some(by) = on.me.filter(|_| has_room) => {
            projectiles::launch_for(world, by, kind, ahead(on.at, on.facing, from), forwards);
        }
        Effect::ShootAimed(kind) if let Some(me) = standing.filter(|_| has_room) => {
            aim::fire(world, me, kind)
        }
        Effect::Throw if let Some(me) = standing => line::throw(world, me),
        Effect::Place(hazard, at) => hazards::place(world, on, hazard, ahead(on.at, on.facing, at)),
        Effect::Dispel(hazard) => hazards::dispel(world, hazard),
        Effect::Summon(kind, at, status) => summon(world, on, kind, ahead(on.at, on.facing, at), status),
        Effect::HitStop(length) => {
            let other = on.other.and_then(|id| world.fight.index_of(id));
            world.hit_stop(length, me.into_iter().chain(other));
        }
        Effect::Cue(Some(cue), _) => match (on.host, me) {
            (Host::Projectile(_) | Host::Hazard(..), _) | (_, None) => {
                world.cue_at(cue, on.at, forwards).by = on.me.map(|me| me.id);
            }
            (_, Some(me)) => world.cue(cue, me).at = on.at,
        },
        Effect::Signal(name, _) if let Some(me) = me => with_amount(world, me, Trigger::Signal(name), amount),
        Effect::Damage(_) if let Some(strike) = &mut play.cause.strike => {
            strike.blow.damage = amount.max(0.0)
        }
        Effect::Alter { ref posture, heavy, unblockable, cue }
            if let Some(strike) = &mut play.cause.strike =>
        {
            let blow = &mut strike.blow;
            blow.posture = posture.as_ref().map_or(blow.posture, |_| amount.max(0.0));
            blow.heavy = heavy.unwrap_or(blow.heavy);
            blow.unblockable = unblockable.unwrap_or(blow.unblockable);
            blow.cue = cue.unwrap_or(blow.cue);
        }
        Effect::Cancel => play.cause.is_cancelled = true,
        Effect::End => end(world, on, me),
        Effect::Wave(_) | Effect::EndRound(_) | Effect::EndMatch(_) if !can_be_refereed(world) => {}
        Effect::Wave(_) => {
            world.fight.waves.wave = amount.max(1.0) as u32;
            director::begin_wave(world);
        }
        Effect::EndRound(_) | Effect::EndMatch(_) => {
            let winner = [0, 1].into_iter().find(|&side| f32::from(side) == amount);
            // The first call stands, but the end of the match outranks that of a round.
            let ends_match = matches!(effect, Effect::EndMatch(_));
            if world.fight.called.is_none_or(|earlier| ends_match && !earlier.ends_match) {
                world.fight.called = Some(Call { winner, ends_match });
            }
        }
        _ => {}
    }
}

/// The other modes keep their own story.
fn can_be_refereed(world: &World) -> bool {
    matches!(world.fight.contest, Contest::Vigil | Contest::Rounds(_) | Contest::Night(_))
        && !world.fight.is_typed
        && open::can_harm(world.fight)
}

/// Inkroad has no words for a foe that it did not bring.
fn summon(world: &mut World, on: &Occasion, kind: KindId, at: Vec2, status: Option<StatusId>) {
    if world.fight.fighters.len() >= MOST_FIGHTERS || world.fight.is_typed {
        return;
    }
    let at = places::on_a_surface(world, at, world.content.kinds[kind].body.width);
    let helper = director::enlist(world.fight, world.content, kind, at);
    (helper.role, helper.facing) = (Role::Guard, on.facing);
    helper.team = on.me.map_or(helper.team, |me| me.team);
    let index = world.fight.fighters.len() - 1;
    director::enter(world, index);
    if let Some(status) = status {
        marks::apply(world, index, status, Dose { owner: on.me, ..Dose::default() });
    }
}

fn end(world: &mut World, on: &Occasion, me: Option<usize>) {
    match (on.host, me) {
        (Host::Status(status), Some(me)) => marks::remove(world, me, status),
        (Host::Move(_), Some(me)) if moves::is_still_in(world, me, on.blow) => {
            of_move(world, me, Trigger::End);
            if moves::is_still_in(world, me, on.blow) {
                world.fight.fighters[me].act = Act::Free;
            }
        }
        (Host::Projectile(_), _) => {
            if let Some(place) = world.fight.projectiles.iter().position(|shot| shot.blow == on.blow) {
                projectiles::end(world, place);
            }
        }
        (Host::Hazard(_, true), _) => hazards::end(world, on.blow.0),
        _ => {}
    }
}
