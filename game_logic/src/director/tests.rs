//! Holds the waves and bosses to their fixed numbers, and the enemies to their manners.

use std::collections::BTreeSet;

use paperwick_api::Name;
use paperwick_api::event::{Event, Role};
use paperwick_api::id::{FighterId, KindId, MoveId};
use paperwick_api::input::Action;
use paperwick_api::setup::{Difficulty, MatchSetup};
use paperwick_content::scenario::Placing;
use paperwick_content::schema::Purpose;
use paperwick_query::placing;
use paperwick_state::fight::WaveStage;

use crate::RULES;
use crate::bout::{Bout, CONTENT};

const COMMON: [&str; 6] = ["tatter", "shutter", "skewer", "sparkler", "drum", "wisp"];

struct Arrival {
    tick: u32,
    kind: Name,
    role: Role,
    strength: (f32, f32),
    elite: bool,
}

fn begin(wave: u32, seed: u64) -> Bout<'static> {
    Bout::with_waves(&CONTENT, &MatchSetup { wave, seed, invincible: true, ..MatchSetup::default() })
}

fn arrivals(bout: &Bout) -> Vec<Arrival> {
    bout.find(|tick, event| match event {
        Event::Spawn { role: Role::Player, .. } => None,
        Event::Spawn { kind, role, health, posture, elite, .. } => {
            Some(Arrival { tick, kind, role, strength: (health, posture), elite })
        }
        _ => None,
    })
}

fn moves_begun(bout: &Bout) -> BTreeSet<String> {
    let names = bout
        .find(|_, event| if let Event::Move { name, .. } = event { Some(name.to_string()) } else { None });
    names.into_iter().collect()
}

/// Heron on Barge Bridge, unable to die, with one enemy that thinks for itself.
fn hunted(kind: &str, hero: (f32, f32), from_x: f32, elite: bool) -> Bout<'static> {
    let mut bout = begin(1, 1).at(hero.0, hero.1);
    bout.fight.waves.stage = WaveStage::Staged;
    let placing = Placing {
        kind: Some(KindId::named(kind)),
        x: Some(from_x),
        thinks: true,
        elite,
        ..Placing::default()
    };
    placing::add_enemy(&mut bout.fight, &CONTENT, &RULES, &placing);
    bout
}

#[test]
fn waves_have_their_counts_and_their_spacing() {
    // The wave, min(22, 5 + floor(1.8 w)), and max(700, 1400 - 60 w) ms in ticks.
    for (wave, count, ticks) in [
        (1, 6, 81),
        (2, 8, 77),
        (4, 12, 70),
        (5, 14, 66),
        (8, 19, 56),
        (10, 22, 48),
        (11, 22, 45),
        (13, 22, 42),
        (1000, 22, 42),
    ] {
        let mut bout = begin(wave, 1);
        let came = arrivals(bout.wait(1400));
        assert_eq!(came.len(), count, "wave {wave}");
        assert!(came.windows(2).all(|pair| pair[1].tick - pair[0].tick == ticks), "wave {wave}");
        assert_eq!(bout.count(|event| *event == Event::Wave { wave, boss: false }), 1);
    }
}

#[test]
fn every_third_wave_brings_the_effigy_of_its_tier_and_its_bodyguards() {
    let tiers = [
        (1, 400.0, 250.0, 0),
        (2, 580.0, 295.0, 2),
        (3, 760.0, 340.0, 4),
        (4, 940.0, 385.0, 6),
        (6, 1300.0, 450.0, 6),
        (333, 60160.0, 450.0, 6),
    ];
    for (tier, health, posture, guards) in tiers {
        let mut bout = begin(tier * 3, 1);
        let came = arrivals(bout.wait(600));
        assert_eq!(bout.count(|event| *event == Event::Wave { wave: tier * 3, boss: true }), 1);
        assert_eq!(
            (came[0].kind.as_str(), came[0].role, came[0].strength),
            ("effigy", Role::Boss, (health, posture))
        );
        assert!(
            came.len() == guards + 1
                && came[1..].iter().all(|guard| guard.role == Role::Guard && guard.elite == (tier > 3))
        );
        let mut kinds: Vec<&str> = came[1..].iter().map(|guard| guard.kind.as_str()).collect();
        kinds.sort_unstable();
        match tier {
            1 => {}
            2 => assert_eq!(kinds, ["wisp", "wisp"]),
            3 => assert_eq!(kinds, ["drum", "drum", "sparkler", "sparkler"]),
            _ => assert_ne!(kinds.first(), kinds.last(), "they are mixed"),
        }
    }
}

#[test]
fn a_crowd_holds_3_melee_and_2_ranged_tokens_at_most() {
    let mut bout = begin(13, 1);
    let (mut out, mut most) = ([0, 0], [0, 0]);
    for &(_, event) in &bout.wait(4000).events {
        if let Event::Token { kind, held, .. } = event {
            out[kind as usize] += if held { 1 } else { -1 };
            most[kind as usize] = out[kind as usize].max(most[kind as usize]);
        }
    }
    assert_eq!(most, [3, 2]);
}

#[test]
fn a_token_comes_back_on_a_stagger_a_bind_or_a_death() {
    for (action, health) in [(Action::Attack, 1000.0), (Action::Kitestring, 1000.0), (Action::Attack, 1.0)] {
        let mut bout = hunted("dummy", (1000.0, 570.0), 1120.0, false).weakened(health);
        bout.until(|bout| bout.enemy(1).active_move().is_some());
        assert!(bout.enemy(1).token().is_some());
        bout.tap(action).until(|bout| !bout.damage_to(1).is_empty());
        assert_eq!(bout.count(|event| matches!(event, Event::Token { held: false, .. })), 1, "{action:?}");
    }
}

#[test]
fn the_mix_is_harder_for_a_thriving_player_and_the_count_is_the_same() {
    let tatters_and_elites = |health: f32, flow: f32| {
        let came = (1..=4).flat_map(|seed| {
            let mut bout = begin(10, seed);
            for _ in 0..1150 {
                (bout.fight.fighters[0].health.now, bout.fight.fighters[0].flow.level) = (health, flow);
                bout.wait(1);
            }
            arrivals(&bout)
        });
        let came: Vec<Arrival> = came.collect();
        assert_eq!(came.len(), 4 * 22);
        (came.iter().filter(|it| it.kind == *"tatter").count(), came.iter().filter(|it| it.elite).count())
    };
    let (struggling, thriving) = (tatters_and_elites(5.0, 0.0), tatters_and_elites(100.0, 100.0));
    assert!(thriving.0 < struggling.0 && thriving.1 > struggling.1, "{struggling:?} {thriving:?}");
}

#[test]
fn no_spot_on_barge_bridge_is_safe_from_any_enemy() {
    let arena = &CONTENT.arenas[begin(1, 1).fight.arena];
    let surfaces = arena.platforms.iter().copied().chain([arena.floor()]);
    for spot in
        surfaces.flat_map(|on| [on.left + 1.0, on.left.midpoint(on.right), on.right - 1.0].map(|x| (x, on.y)))
    {
        for (kind, from_x) in
            COMMON.iter().chain(&["effigy"]).flat_map(|kind| [(kind, 100.0), (kind, 1500.0)])
        {
            let mut bout = hunted(kind, spot, from_x, false);
            let hurt = (0..1800).any(|_| bout.wait(1).hero().flash);
            assert!(
                hurt,
                "a {kind} from {from_x} never reached {spot:?}, and is at {}",
                bout.enemy(1).position
            );
        }
    }
}

#[test]
fn those_without_a_token_keep_their_distance_and_feint() {
    let mut content = CONTENT.clone();
    content.director.melee_tokens = 0;
    let mut bout = hunted("tatter", (1100.0, 570.0), 1160.0, false);
    bout.content = &content;
    let places: BTreeSet<i32> = (0..30).map(|_| bout.wait(60).enemy(1).position.x as i32).collect();
    assert!(places.len() > 5 && places.iter().all(|x| (1200..1500).contains(x)), "{places:?}");
    assert_eq!((moves_begun(&bout), bout.damage_to(0)), (["tatter_feint".into()].into(), vec![]));
}

#[test]
fn an_elite_has_one_more_move_and_more_posture() {
    for kind in COMMON.into_iter().chain(["netter", "eel"]) {
        let techniques = &CONTENT.kinds[KindId::named(kind)].techniques;
        let [extra] = techniques.iter().filter(|it| it.elite_only).collect::<Vec<_>>()[..] else {
            panic!("{kind}")
        };
        let extra = CONTENT.moves.name(extra.perform).to_string();
        let [mut plain, mut elite] = [false, true].map(|elite| hunted(kind, (1100.0, 570.0), 1400.0, elite));
        assert!(elite.enemy(1).posture.most > plain.enemy(1).posture.most);
        assert!(
            moves_begun(elite.wait(3000)).contains(&extra) && !moves_begun(plain.wait(3000)).contains(&extra),
            "{kind}"
        );
    }
}

#[test]
fn each_tier_of_the_effigy_has_a_new_look_and_one_more_move_and_each_phase_a_new_pattern() {
    let effigy = &CONTENT.kinds[KindId::named("effigy")];
    let known = |tier, phase| {
        effigy
            .techniques
            .iter()
            .filter(|it| it.purpose == Purpose::Attack && it.is_known(tier, phase, false))
            .count()
    };
    for tier in 2..=5 {
        assert!(
            known(tier, 1) == known(tier - 1, 1) + 1 && effigy.look(tier).rig != effigy.look(tier - 1).rig
        );
    }
    assert_eq!(effigy.look(99).title, "The Everburning Effigy");
    assert!(known(1, 1) < known(1, 2) && known(1, 2) < known(1, 3));

    let mut bout = begin(3, 1);
    let late_move = CONTENT.moves.name(MoveId::named("effigy_flurry")).to_string();
    assert!(!moves_begun(bout.wait(2000)).contains(&late_move));
    bout.fight.fighters[1].health.now = 50.0;
    assert!(moves_begun(bout.wait(2000)).contains(&late_move));
    let phases =
        bout.find(
            |_, event| if let Event::Phase { id: FighterId(1), phase } = event { Some(phase) } else { None },
        );
    assert_eq!(phases, [2, 3]);
}

#[test]
fn a_harder_difficulty_attacks_more_often() {
    let attacks = |difficulty| {
        let mut bout = begin(1, 1);
        bout.fight.difficulty = difficulty;
        bout.wait(3000).count(|event| matches!(event, Event::Move { name, .. } if CONTENT.moves[MoveId::named(name)].is_attack()))
    };
    let counts = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard].map(attacks);
    assert!(counts.is_sorted_by(|a, b| a < b), "{counts:?}");
}
