//! The triggers that come of time passing, of buttons, and of things coming to touch.

use paperwick_api::Vec2;
use paperwick_api::input::Action;
use paperwick_content::schema::{Blow, Trigger};
use paperwick_query::boxes::{Rect, hurt_box};
use paperwick_query::open::{self, Host, Occasion};
use paperwick_query::world::World;
use paperwick_state::fighter::Act;

use super::raise::{Weapon, hosts, lines, of_fighter, of_host, of_projectile, own, referee};
use super::{blows, hazards, is_there, marks, places};

/// Bodies are kept apart, so they touch when they are within this of their elbow room.
const NEAR: f32 = 4.0;

/// What hit-stop does not hold.
pub fn by_the_clock(world: &mut World) {
    for index in 0..world.fight.fighters.len() {
        if !world.fight.fighters[index].marks.statuses.is_empty() {
            marks::age(world, index, true);
        }
    }
    hazards::age_placed(world, true);
}

pub fn begin_turn(world: &mut World, index: usize) {
    let fighter = &world.fight.fighters[index];
    if !fighter.is_standing() {
        return;
    }
    if fighter.health.now <= 0.0 && !fighter.is_flung() {
        return blows::put_out(world, &own(fighter, Host::Everyone), index, Blow::default());
    }
    // One that is still climbing in could not be touched by its own Start.
    if !matches!(fighter.act, Act::Arrive { .. }) {
        let is_new = fighter.marks.age.is_zero();
        let lasting =
            [Some(Host::Everyone), world.fight.game.map(Host::Entrant), Some(Host::Kind(fighter.kind))];
        world.fight.fighters[index].marks.age.advance();
        let tick = Trigger::Tick(world.fight.fighters[index].marks.age);
        for host in lasting.into_iter().flatten() {
            if is_new {
                of_host(world, own(&world.fight.fighters[index], host), Trigger::Start);
            }
            if host.rules(world.content).may_have(tick) {
                of_host(world, own(&world.fight.fighters[index], host), tick);
            }
        }
        if !world.fight.fighters[index].marks.lines.is_empty() {
            for trigger in is_new.then_some(Trigger::Start).into_iter().chain([tick]) {
                lines(world, index, trigger, &mut |world, on| of_host(world, on, trigger));
            }
        }
    }
    if !world.fight.fighters[index].marks.statuses.is_empty() {
        marks::drop_stale_marks(world, index);
        marks::age(world, index, false);
    }
}

pub fn after_moving(world: &mut World) {
    for index in 0..world.fight.fighters.len() {
        let fighter = &world.fight.fighters[index];
        if !fighter.held && fighter.is_in_play() {
            hosts(world, index, Trigger::Touch, Weapon::ItsMove, &mut |world, on| {
                touch_from_body(world, index, on)
            });
        }
    }
    age_shots(world);
    hazards::age_fixtures(world);
    hazards::age_placed(world, false);
    if world.fight.game.is_some() && open::can_harm(world.fight) {
        if world.fight.game_clock.is_zero() {
            referee(world, Trigger::Start, 0.0);
        }
        world.fight.game_clock.advance();
        referee(world, Trigger::Tick(world.fight.game_clock), 0.0);
    }
}

/// A press counts in hit-stop too, as it would be gone afterwards.
pub fn of_buttons(world: &mut World) {
    for index in 0..world.fight.fighters.len() {
        let fighter = &mut world.fight.fighters[index];
        let input = fighter.inputs.input;
        let before = std::mem::replace(&mut fighter.marks.held, input.held);
        if !fighter.is_standing() || input.pressed.is_empty() && before == input.held {
            continue;
        }
        let pressed = input.pressed.iter().map(|it| (it, Trigger::Press(it)));
        let were_down = before.iter().chain(input.pressed.iter().filter(|&it| !before.contains(it)));
        let released = were_down.filter(|&it| !input.held.contains(it)).map(|it| (it, Trigger::Release(it)));
        for (_, trigger) in pressed.chain(released).filter(|&(button, _)| button != Action::Pause) {
            of_fighter(world, index, trigger);
        }
    }
}

fn touch_from_body(world: &mut World, index: usize, on: Occasion) {
    let me = &world.fight.fighters[index];
    let (body, gap) =
        (hurt_box(me, world.content), Vec2::X * (world.content.rules.physics.elbow_room + NEAR));
    touch(
        world,
        on,
        Rect { min: body.min - gap, max: body.max + gap },
        me.position - me.previous,
        Some(index),
    );
}

/// Raises `Touch` for each fighter that `area` has come to overlap, by its own `step` or by theirs.
pub(super) fn touch(world: &mut World, on: Occasion, area: Rect, step: Vec2, bearer: Option<usize>) {
    // A move is first looked at on the tick that it begins, and anything else once it has aged.
    let is_new = on.age.0 == u32::from(!matches!(on.host, Host::Move(_)));
    for index in (0..world.fight.fighters.len()).filter(|&index| Some(index) != bearer) {
        let other = &world.fight.fighters[index];
        let (body, closed) = (hurt_box(other, world.content), step - (other.position - other.previous));
        let was_touching = !is_new && Rect { min: area.min - closed, max: area.max - closed }.overlaps(body);
        let has_aged = is_new || !on.age.is_zero();
        if has_aged && other.is_in_play() && area.overlaps(body) && !was_touching && is_there(world, &on) {
            of_host(world, Occasion { other: Some(other.id), ..on }, Trigger::Touch);
        }
    }
}

fn age_shots(world: &mut World) {
    // From the last, as a shot's rules may take it out.
    for place in (0..world.fight.projectiles.len()).rev() {
        let shot = world.fight.projectiles[place];
        let rules = &world.content.projectiles[shot.kind].rules;
        if rules.is_empty() || !shot.waits.is_zero() || shot.age.is_zero() {
            continue;
        }
        let on = of_projectile(&shot);
        if rules.may_have(Trigger::Touch) {
            touch(world, on, places::outline(world, &on), shot.position - shot.previous, None);
        }
        if is_there(world, &on) {
            of_host(world, on, Trigger::Tick(shot.age));
        }
    }
}
