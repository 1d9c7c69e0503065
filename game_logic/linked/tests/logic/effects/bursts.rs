use paperwick_api::draw::RibbonPoint;
use paperwick_api::profile::Quality;
use paperwick_query::cues;
use paperwick_state::State;

use super::*;

fn places(sprites: &[Sprite]) -> Vec<Vec2> {
    sprites.iter().map(|sprite| sprite.transform.translation).collect()
}

#[test]
fn every_cue_that_shakes_the_camera_or_ends_a_foe_is_seen_and_then_gone() {
    let bare = Watched::still().effects().commands.len();
    let finishers = CONTENT.finishers.all().map(|(_, ending)| ending.cue);
    let shaking = CONTENT.cues.iter().filter(|(_, cue)| cue.trauma > 0.0).map(|(id, _)| id);
    let quiet = [cues::STEP, cues::JUMP, cues::LAND, cues::DODGE, cues::SPAWN, cues::RANK_UP];
    for cue in finishers.chain(shaking).chain(quiet) {
        let (mut watched, name) = (Watched::still(), CONTENT.cues.name(cue));
        watched.cue(&name);
        watched.wait(3);
        assert!(watched.effects().commands.len() > bare, "{name} shows nothing");
        watched.wait(CONTENT.effects.of_cues[cue].length().0 - 4);
        assert_eq!(watched.effects().commands.len(), bare, "{name} is cut off while it can be seen");
        watched.wait(1);
        assert_eq!(watched.run.vfx.bursts, [], "{name} outlives its picture");
    }
}

#[test]
fn sparks_fly_on_while_hit_stop_holds_the_world() {
    let mut watched = Watched::bot(BotKind::Masher, 1);
    (0..2000).find(|_| watched.play().moments.iter().any(|moment| moment.damage > 0.0)).expect("a hit");
    let (hero, sparks) = (watched.run.fight.hero().position, places(&stamps(&watched.effects(), "spark")));
    watched.play();
    assert!(watched.run.fight.held && watched.run.fight.hero().position == hero);
    let later = places(&stamps(&watched.effects(), "spark"));
    assert!(!later.is_empty() && later.iter().all(|place| !sparks.contains(place)));
}

#[test]
fn a_frame_between_two_ticks_shows_particles_between_their_places() {
    let mut watched = Watched::still();
    watched.cue("parry");
    watched.wait(4);
    let [before, between, after] = [0.0, 0.5, 1.0].map(|blend| {
        watched.viewpoint.blend = blend;
        stamps(&watched.effects(), "leaf")[0].transform.translation
    });
    assert!(between.distance(before.midpoint(after)) < before.distance(after) * 0.1);
}

#[test]
fn scraps_settle_on_the_platform_under_them_or_else_on_the_deck() {
    let mut watched = Watched::still();
    let arena = &CONTENT.arenas[watched.run.fight.arena];
    let platform = arena.surface_below(arena.width / 2.0, arena.ground - 200.0);
    let at = vec2(platform.right - 30.0, platform.y - 40.0);
    watched.show(&[Moment { at, ..watched.moment("finisher_halved") }; 8]);
    let (mut on_platform, mut on_deck, mut before) = (0, 0, Vec::new());
    for _ in 0..24 {
        watched.wait(10);
        let now = places(&stamps(&watched.effects(), "scrap"));
        assert!(now.iter().all(|place| place.y < arena.ground + 0.1), "a scrap sank through the deck");
        for place in now.iter().filter(|place| before.contains(*place)) {
            let is_on_platform = platform.spans(place.x) && (place.y - platform.y).abs() < 0.1;
            assert!(
                is_on_platform || (place.y - arena.ground).abs() < 0.1,
                "a scrap rests in the air at {place}"
            );
            *if is_on_platform { &mut on_platform } else { &mut on_deck } += 1;
        }
        before = now;
    }
    assert!(on_platform > 0 && on_deck > 0);
}

#[test]
fn dye_stains_the_deck_and_fades_unless_gore_is_off() {
    let mut watched = Watched::still();
    let dye =
        |watched: &Watched| ["drop", "splash", "stain"].map(|shape| stamps(&watched.effects(), shape).len());
    let without_gore = |watched: &Watched| Watched {
        settings: Settings { gore: false, ..Settings::default() },
        ..watched.clone()
    };
    watched.cue("finisher_halved");
    watched.wait(5);
    assert!(matches!(dye(&watched), [(1..), (1..), _]));
    assert_eq!(dye(&without_gore(&watched)), [0; 3]);
    watched.wait(120);
    assert!(matches!(dye(&watched), [0, 0, (1..)]));
    assert_eq!(dye(&without_gore(&watched)), [0; 3]);
    watched.wait(350);
    assert!(stamps(&watched.effects(), "stain").iter().all(|stain| stain.tint.a < 0.8));
}

#[test]
fn paper_and_dye_take_the_colours_of_the_victim() {
    for rig in CONTENT.figures.rigs.entries() {
        let mut watched = Watched::still();
        watched.show(&[Moment { rig: Some(rig.id), ..watched.moment("hit_light") }]);
        assert_eq!(stamps(&watched.effects(), "drop")[0].tint, rig.value.dye, "{}", rig.name);
    }
}

#[test]
fn each_particle_quality_draws_more_than_the_one_below() {
    let mut watched = Watched::still();
    watched.cue("finisher_halved");
    let [low, medium, high] = [Quality::Low, Quality::Medium, Quality::High].map(|quality| {
        watched.settings.particle_quality = quality;
        stamps(&watched.effects(), "scrap").len()
    });
    assert!(0 < low && low < medium && medium < high, "{low}, {medium}, {high}");
}

#[test]
fn nothing_but_a_shot_is_drawn_over_an_enemy_that_is_winding_up() {
    let (mut watched, mut moved_behind) = (Watched::bot(BotKind::Novice, 8), 0);
    for tick in 0..3000 {
        watched.play();
        let clearings = effects::clearings(&watched.scene());
        if clearings.is_empty() || tick % 3 != 0 {
            continue;
        }
        // A shot can hurt, so it is the one thing that stays in front.
        let mut watched = watched.clone();
        watched.run.fight.projectiles.clear();
        let in_front = watched.effects_in_front();
        let sprites = in_front.commands.iter().filter_map(|command| match command {
            Command::Sprite(sprite) => Some(sprite.transform.translation),
            _ => None,
        });
        let ribbons = in_front.commands.iter().flat_map(|command| match command {
            Command::Ribbon { points, .. } => &in_front.points[points.clone()],
            _ => &[],
        });
        let rungs = ribbons.map(|point| match *point {
            RibbonPoint::Along { at, .. } | RibbonPoint::Across { edges: [at, _], .. } => at,
        });
        for place in sprites.chain(rungs) {
            assert!(
                !clearings.iter().any(|clearing| clearing.meets(place, Vec2::ZERO)),
                "tick {tick}: {place}"
            );
        }

        // With nobody winding up, the same things are drawn, and some of them in front.
        let mut calm = watched.clone();
        calm.run
            .fight
            .fighters
            .iter_mut()
            .filter(|fighter| effects::is_winding_up(fighter, &CONTENT))
            .for_each(|fighter| {
                fighter.act = Default::default();
            });
        assert_eq!(calm.effects().commands.len(), watched.effects().commands.len());
        moved_behind += calm.effects_in_front().commands.len() - in_front.commands.len();
    }
    assert!(moved_behind > 0, "no effect ever came near a wind-up");
}

#[test]
fn a_restored_snapshot_draws_the_same_particles() {
    let mut watched = Watched::bot(BotKind::Expert, 5);
    (0..600).for_each(|_| drop(watched.play()));
    watched.cue("parry");
    let saved = State { run: Some(watched.run.clone()), ..State::default() }.to_bytes();
    let restored = Watched { run: State::from_bytes(&saved).unwrap().run.unwrap(), ..watched.clone() };
    assert_eq!(restored.effects(), watched.effects());
}

#[test]
fn a_flood_of_cues_cannot_grow_the_state_without_end() {
    let mut watched = Watched::still();
    let flood = [Moment { damage: 5.0, ..watched.moment("finisher_halved") }; 40];
    (0..20).for_each(|_| watched.show(&flood));
    let bursts = watched.run.vfx.bursts.len();
    (0..20).for_each(|_| watched.show(&flood));
    assert!(watched.run.vfx.bursts.len() == bursts && bursts < 800);
}

#[test]
fn the_benchmark_stages_as_many_particles_as_it_says() {
    let mut watched = Watched::still();
    let bare = watched.effects().commands.len();
    let staged = vfx::stage_particles(&mut watched.run.vfx, &watched.run.fight, &CONTENT, 3000);
    assert!((3000..3300).contains(&staged), "{staged}");
    assert_eq!(watched.effects().commands.len(), bare + staged);
}
