//! What tells the player something: numbers, markers, rank signs and things in flight.

use paperwick_api::VIEW;
use paperwick_api::id::{FighterId, HazardId, KindId, MoveId, ProjectileId};
use paperwick_api::time::Ticks;
use paperwick_content::scenario::Placing;
use paperwick_linked::MODULES;
use paperwick_query::placing;
use paperwick_state::fight::Projectile;
use paperwick_state::fighter::{Act, ActiveMove};
use paperwick_state::open::Placed;

use super::*;

fn blow(watched: &Watched, on: u32, damage: f32) -> Moment {
    Moment { subject: Some(FighterId(on)), damage, ..watched.moment("hit_light") }
}

#[test]
fn quick_blows_on_one_foe_add_up_and_the_setting_hides_them() {
    let mut watched = Watched::still();
    watched.show(&[blow(&watched, 7, 18.0)]);
    assert_eq!(watched.overlay().letters, "18");
    watched.wait(12);
    watched.show(&[blow(&watched, 7, 23.6)]);
    assert_eq!(watched.overlay().letters, "42");
    watched.settings.damage_numbers = false;
    assert_eq!(watched.overlay().letters, "");
    watched.settings.damage_numbers = true;
    watched.wait(90);
    assert_eq!(watched.overlay().letters, "");
}

#[test]
fn the_numbers_of_a_crowd_struck_at_once_do_not_cover_each_other() {
    for crowd in [6, 22] {
        let mut watched = Watched::still();
        watched.show(&(1..=crowd).map(|id| blow(&watched, id, 110.0)).collect::<Vec<_>>());
        let (numbers, room) = (&watched.run.vfx.numbers, CONTENT.effects.staging.numbers.room);
        assert!(numbers.len() >= 6);
        for (index, number) in numbers.iter().enumerate() {
            assert!(
                numbers[..index].iter().all(|other| (other.at - number.at).abs().cmpge(room - 0.1).any())
            );
        }
    }
}

#[test]
fn an_enemy_off_screen_is_marked_at_the_edge_and_urgently_once_it_attacks() {
    let mut watched = Watched::still();
    let marks =
        |watched: &Watched| ["marker", "marker_urgent"].map(|shape| stamps(&watched.overlay(), shape));
    let centre = watched.run.fight.camera.centre.x;
    for x in [centre + 300.0, centre - 900.0] {
        let placing = Placing { kind: Some(KindId::named("sparkler")), x: Some(x), ..Placing::default() };
        placing::add_enemy(&mut watched.run.fight, &CONTENT, &MODULES.rules, &placing);
    }
    let [waiting, attacking] = marks(&watched);
    assert!(waiting.len() == 1 && attacking.is_empty());
    assert!((0.0..80.0).contains(&waiting[0].transform.translation.x));

    let firing = ActiveMove { of: MoveId::named("sparkler_fire"), ..ActiveMove::default() };
    watched.run.fight.fighters[2].act = Act::Move(firing);
    assert_eq!(marks(&watched).map(|marks| marks.len()), [0, 1]);
}

#[test]
fn a_rocket_is_marked_while_it_comes_from_off_screen_and_turns_warm_when_returned() {
    let mut watched = Watched::still();
    let hero = watched.run.fight.hero().position;
    let mut fly = |ahead: f32, speed: f32, returned_to: Option<FighterId>| {
        let (kind, position) = (ProjectileId::named("rocket"), hero + vec2(ahead, -90.0));
        let rocket =
            Projectile { kind, position, velocity: vec2(speed, 0.0), returned_to, ..Projectile::default() };
        watched.run.fight.projectiles = vec![rocket];
        (stamps(&watched.overlay(), "marker_urgent"), stamps(&watched.effects(), "rocket"))
    };
    assert!(fly(900.0, -500.0, None).0[0].transform.translation.x > VIEW.x - 80.0);
    assert_eq!(fly(900.0, 500.0, None).0, []);
    let (cold, warm) = (fly(300.0, -500.0, None).1[0].tint, fly(300.0, 500.0, Some(FighterId(1))).1[0].tint);
    assert!(cold.b > cold.r && warm.r > warm.b);
}

#[test]
fn the_tide_is_drawn_as_high_as_the_rules_say() {
    // The top of a sheet, as its shape is drawn.
    const CREST: Vec2 = vec2(0.0, -120.0);
    let mut watched = Watched::still();
    let position = watched.run.fight.hero().position;
    for age in [10, 48, 85] {
        let hazard = HazardId::named("indigo_tide");
        watched.run.fight.hazards =
            vec![Placed { hazard, at: position, previous: position, age: Ticks(age), ..Placed::default() }];
        let heights = stamps(&watched.effects(), "tide_sheet")
            .into_iter()
            .map(|sheet| position.y - sheet.transform.transform_point2(CREST).y);
        assert!((heights.fold(0.0, f32::max) - 120.0 * (0.85 + 0.5 * age as f32 / 96.0)).abs() < 0.1);
    }
}

#[test]
fn each_rank_sign_comes_with_its_rank_and_goes_with_it() {
    let mut watched = Watched::still();
    let mut signs_at = |rank: usize| {
        watched.run.fight.fighters[0].flow.level = CONTENT.rules.ranks[rank].from;
        watched.wait(150);
        let list = watched.effects();
        let lights_the_arena = list.lights.iter().any(|light| light.radius > VIEW.x / 2.0);
        let shows = |shape: &str| !stamps(&list, shape).is_empty();
        [
            shows("candle_flame"),
            shows("spark"),
            shows("halo_rays") && lights_the_arena,
            effects::glare(&watched.scene()).fringe > 0.0,
        ]
    };
    assert_eq!(signs_at(0), [true, false, false, false]);
    assert_eq!(signs_at(1), [true, true, false, false]);
    assert_eq!(signs_at(3), [true, true, true, false]);
    assert_eq!(signs_at(5), [true; 4]);
    assert_eq!(signs_at(0), [true, false, false, false]);
}
