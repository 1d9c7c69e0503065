//! Goes from one leg of the road to the next.

use paperwick_api::event::Event;
use paperwick_api::time::Ticks;
use paperwick_api::typing::Journey;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::inkroad::LegPlan;
pub use paperwick_query::modes::inkroad::legs::{battles, has_cut, keep_on_the_road, plan, to_keep};
use paperwick_query::modules::Rules;
use paperwick_query::world::World;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Facing};
use paperwick_state::inkroad::{Battle, Leg, Road};
use paperwick_state::story::Telling;

use super::{cue, ideas, name, tableau};

/// The furthest that the float can stand and still have room for the foes.
pub(super) fn furthest(fight: &Fight, content: &Content) -> f32 {
    let field = &content.inkroad.rules.field;
    let last = field.stations.iter().fold(0.0, |last: f32, &station| last.max(station));
    (content.arenas[fight.arena].width - last - field.start / 2.0).max(field.start)
}

/// Stands the float at the near end of its stretch's arena, which is cleared. The picture hides the cut.
pub(super) fn set_out(fight: &mut Fight, combat: &Rules, road: &mut Road, content: &Content) {
    if let Some(stretch) = content.inkroad.road.get(road.journey.stretch as usize) {
        fight.arena = stretch.arena;
    }
    road.home = content.inkroad.rules.field.start;
    let (at, hero) = (vec2(road.home, content.arenas[fight.arena].ground), &mut fight.fighters[0]);
    (hero.position, hero.previous, hero.velocity, hero.facing, hero.act) =
        (at, at, Vec2::ZERO, Facing::Right, Act::Free);
    fight.fighters.truncate(1);

    fight.clear_the_air();
    tableau::clear(road, content);
    (combat.cut_camera)(fight, content);
}

pub(super) fn go_on(world: &mut World, road: &mut Road) {
    let journey = &mut road.journey;
    journey.leg = journey.leg.saturating_add(1);
    if plan(journey, world.content).is_none() {
        (journey.stretch, journey.leg) = (journey.stretch + 1, 0);
    }
    (road.leg, road.age, road.slate, road.shelter) =
        (Leg::Setting, Ticks::ZERO, Default::default(), Ticks::ZERO);
    (road.orders, road.is_doing) = Default::default();
    if has_cut(road, world.content) || road.journey.leg == 0 && plan(&road.journey, world.content).is_some() {
        world.report.deck_cleared = true;
        set_out(world.fight, world.rules, road, world.content);
    }
}

pub(super) fn open(world: &mut World, road: &mut Road) {
    let (content, journey) = (world.content, &road.journey);
    let (leg, kind) = match plan(journey, content) {
        Some(&LegPlan::Scene(scene)) => (Leg::Scene(Telling { scene, ..Telling::default() }), "scene"),
        Some(LegPlan::Battle { foes, .. }) => {
            let field = &content.inkroad.rules.field;
            let next_in =
                field.opening + ideas::briefing(journey, content).map_or(Ticks::ZERO, |_| field.briefing);
            let from = (journey.keys.characters, journey.keys.offered);
            let has_boss = content.inkroad.foes[&foes[0]].is_boss(content);
            world.cue(paperwick_query::cues::WAVE_BEGIN, 0);
            (
                Leg::Battle(Battle { next_in, from, ..Battle::default() }),
                if has_boss { "boss" } else { "battle" },
            )
        }
        Some(LegPlan::Stall) => {
            let health = &mut world.fight.fighters[0].health;
            health.now = health.most;
            world.cue(cue::STALL, 0);
            (Leg::Stall, "stall")
        }
        // A suspended run may name a leg that an edit has since taken away.
        None if (journey.stretch as usize) < content.inkroad.road.len() => return go_on(world, road),
        None => return road.leg = Leg::Done,
    };
    world.emit(Event::Leg { stretch: journey.stretch + 1, leg: journey.leg + 1, kind: name(kind) });
    (road.leg, road.age) = (leg, Ticks::ZERO);
    if !matches!(road.leg, Leg::Scene(_)) {
        tableau::make_room(&mut road.tableau);
    }
    road.opened = Journey { keys: Default::default(), ..road.journey.clone() };
    road.home = world.fight.hero().position.x.min(furthest(world.fight, content));
}
