//! The Snuffer and the Moth Regent.

use std::collections::BTreeSet;

use paperwick_api::event::Event;
use paperwick_api::id::{KindId, MoveId, ThemeId};
use paperwick_api::input::Action;
use paperwick_api::setup::{BotKind, MatchSetup, Mode};
use paperwick_api::time::Ticks;
use paperwick_content::schema::{Move, MoveEffect};
use paperwick_linked::headless;
use paperwick_linked::headless::Ending;
use paperwick_state::fighter::Stun;

use super::alone_in;
use crate::bout::{Bout, CONTENT, assert_near, name};

const BOSSES: [(&str, &str); 2] = [("snuffer", "lofts"), ("moth_regent", "delta")];

fn duel(boss: &str, arena: &str) -> MatchSetup {
    MatchSetup { mode: Mode::Duel, opponent: Some(name(boss)), arena: name(arena), ..MatchSetup::default() }
}

fn chain(first: MoveId) -> impl Iterator<Item = &'static Move> {
    std::iter::successors(Some(&CONTENT.moves[first]), |link| link.then.map(|next| &CONTENT.moves[next]))
}

#[test]
fn the_expert_beats_each_boss_alone_and_the_masher_does_not() {
    for (boss, arena) in BOSSES {
        for (bot, ending) in [(BotKind::Expert, Ending::Won), (BotKind::Masher, Ending::Lost)] {
            let play = |seed| {
                headless::play(
                    &MatchSetup { bot: Some(bot), seed, ..duel(boss, arena) },
                    &CONTENT,
                    Ticks(15_000),
                )
            };
            let endings = [1, 2, 3].map(|seed| play(seed).unwrap().ending);
            let needed = if ending == Ending::Won { 2 } else { 3 };
            assert!(
                endings.iter().filter(|&&it| it == ending).count() >= needed,
                "{boss}, {bot:?}: {endings:?}"
            );
        }
    }
}

#[test]
fn every_blow_of_every_pattern_is_announced_and_none_takes_a_third_of_any_fighters_health() {
    let five = CONTENT.kinds.iter().filter(|(_, kind)| !kind.stances.is_empty());
    let frailest = five.map(|(_, kind)| kind.health).fold(f32::MAX, f32::min);
    for (boss, _) in BOSSES {
        let techniques = &CONTENT.kinds[KindId::named(boss)].techniques;
        let attacks: Vec<&Move> =
            techniques.iter().flat_map(|it| chain(it.perform)).filter(|it| it.is_attack()).collect();
        for attack in &attacks {
            let shot = match attack.deed {
                Some(MoveEffect::Volley(volley)) => CONTENT.projectiles[volley.projectile].blow.damage,
                _ => 0.0,
            };
            let damage = attack.hit.as_ref().map_or(shot, |hit| hit.blow.damage.max(shot));
            assert!(attack.windup >= Ticks(24) && damage < frailest / 3.0, "{boss}: {attack:?}");
        }
        assert!(attacks.iter().map(|attack| attack.clip).collect::<BTreeSet<_>>().len() >= 6, "{boss}");
    }
}

#[test]
fn each_of_three_phases_shows_patterns_that_the_one_before_did_not() {
    for (boss, arena) in BOSSES {
        let (mut bout, mut seen) = (alone_in(arena).hunted_by(boss, 300.0), BTreeSet::new());
        for (phase, health) in [(1, 1.0), (2, 0.5), (3, 0.1)] {
            let most = bout.enemy(1).health.most;
            (bout.fight.fighters[1].health.now, bout.events) = (most * health, Vec::new());
            let begun = bout.wait(1800).find(|_, event| match event {
                Event::Move { name, .. } => Some(MoveId::named(&name)),
                _ => None,
            });
            let techniques = &CONTENT.kinds[KindId::named(boss)].techniques;
            let new =
                techniques.iter().filter(|it| it.from_phase.max(1) == phase && begun.contains(&it.perform));
            assert!(new.filter(|it| seen.insert(it.perform)).count() >= 3, "{boss}, phase {phase}");
            assert!(techniques.iter().all(|it| it.from_phase <= phase || !begun.contains(&it.perform)));
            assert_eq!(bout.enemy(1).phase, phase);
        }
    }
}

#[test]
fn a_boss_brings_its_own_health_and_theme_and_a_team_adds_to_health_and_posture_alike() {
    for (boss, arena) in BOSSES {
        let (mut bout, kind) =
            (Bout::with_waves(&CONTENT, &duel(boss, arena)), &CONTENT.kinds[KindId::named(boss)]);
        assert_eq!(paperwick_ui::menus::music(&bout.fight, &CONTENT).theme, Some(ThemeId::named(arena)));
        bout.until(|bout| bout.fight.boss().is_some());
        assert_eq!(paperwick_ui::menus::music(&bout.fight, &CONTENT).theme, Some(ThemeId::named(boss)));
        let mut fighter = bout.enemy(1).clone();
        assert_eq!((fighter.health.most, fighter.posture.most), (kind.health, kind.posture));
        fighter.extra_health = 3.0;
        assert_eq!((crate::RULES.full_strength)(&fighter, &CONTENT), (kind.health * 4.0, kind.posture * 4.0));
    }
}

#[test]
fn neither_shadowplay_nor_crease_nor_a_finisher_ends_a_boss() {
    for (boss, _) in BOSSES {
        let mut bout = Bout::heron().with_flow(100.0).against(boss, 130.0);
        bout.tap(Action::Shadowplay).wait(40).tap(Action::Attack).wait(40).tap(Action::Crease).wait(90);
        bout.fight.fighters[1].posture.now = bout.enemy(1).posture.most;
        bout.tap(Action::Attack).until(|bout| bout.enemy(1).is_broken());
        bout.wait(30).tap(Action::Attack).wait(60);
        assert!(!bout.fight.hazards.is_empty() && bout.hero_moves().last().unwrap().starts_with("finish"));
        assert!(
            bout.damage_to(1).len() == 4 && bout.enemy(1).health.share() > 0.8,
            "{:?}",
            bout.damage_to(1)
        );
    }
}

#[test]
fn a_break_opens_a_boss_to_one_finisher_of_any_kind_and_no_more() {
    for (boss, _) in BOSSES {
        let mut bout = Bout::heron().against(boss, 130.0);
        for _ in 0..8 {
            bout.fight.fighters[0].position.x = bout.enemy(1).position.x - 130.0;
            bout.fight.fighters[0].facing = paperwick_state::fighter::Facing::Right;
            (bout.fight.fighters[1].posture.now, bout.fight.fighters[1].health.now) = (9999.0, 3000.0);
            bout.tap(Action::Attack).until(|bout| bout.enemy(1).is_broken());
            let hits = bout.wait(30).damage_to(1).len();
            bout.tap(Action::Attack).until(|bout| bout.damage_to(1).len() > hits);
            assert!(!bout.enemy(1).is_broken(), "{boss}: {:?}", bout.hero_moves());
            bout.wait(90);
        }
    }
}

#[test]
fn the_snuffer_puts_out_the_lamps_phase_by_phase_and_they_come_back_when_it_falls() {
    let mut bout = Bout::heron().against("snuffer", 130.0);
    bout.fight.fighters[0].health.now = 10.0;
    for (health, gloom) in [(1.0, 0.3), (0.5, 0.66), (0.0001, 1.0)] {
        bout.fight.fighters[1].health.now = bout.enemy(1).health.most * health;
        for _ in 0..200 {
            let before = bout.fight.gloom;
            assert!((0.0..0.01).contains(&(bout.wait(1).fight.gloom - before)), "it is eased");
        }
        assert_eq!(bout.fight.gloom, gloom);
    }
    assert_eq!(bout.hero().health.now, 60.0, "each new phase mends a little");
    bout.tap(Action::Attack).wait(260);
    assert!(bout.fight.boss().is_none() && bout.fight.gloom == 0.0);
    assert_eq!(bout.fight.tally.best_boss_tier, 0, "it is no tier of the Effigy");
}

#[test]
fn the_regent_passes_over_a_near_dim_flame_for_a_far_bright_one() {
    let mut bout = alone_in("delta").with_friend(-500.0).hunted_by("moth_regent", 200.0);
    bout.fight.fighters[1].flow.level = 100.0;
    bout.wait(60);
    assert_eq!(paperwick_query::world::target_of(bout.enemy(2)), Some(bout.fight.fighters[1].id));
    assert_eq!(bout.mechanics_used("drawn"), 1);
}

#[test]
fn high_flow_makes_the_regent_bolder_and_more_open() {
    let [(calm, no_embraces), (bold, embraces)] = [0.0, 100.0].map(|flow| {
        let (mut bout, mut resting) = (alone_in("delta").hunted_by("moth_regent", 300.0), 0);
        for _ in 0..3000 {
            bout.fight.fighters[0].flow.level = flow;
            resting += u32::from(bout.wait(1).enemy(1).active_move().is_none());
        }
        (resting, bout.times_begun("regent_embrace"))
    });
    assert!(bold * 3 < calm * 2 && no_embraces == 0 && embraces > 0, "{calm} {bold} {embraces}");

    let [cold, ardent] = [0.0, 100.0].map(|flow| {
        Bout::heron()
            .with_flow(flow)
            .against("moth_regent", 130.0)
            .wait(90)
            .tap(Action::Attack)
            .wait(20)
            .damage_to(1)[0]
    });
    assert_near(ardent / cold, 1.5, 0.01);
}

#[test]
fn a_boss_that_has_just_flinched_or_been_bound_shrugs_off_the_next() {
    for (action, why) in [(Action::Attack, Stun::Hurt), (Action::Kitestring, Stun::Bound)] {
        let mut bout = Bout::heron().against("moth_regent", 130.0);
        let reels = [0, 0, 300].map(|pause| {
            bout.wait(pause + 80).fight.fighters[0].timers.cooldowns.fill(Ticks::ZERO);
            (bout.fight.fighters[0].position.x, bout.events) = (bout.enemy(1).position.x - 130.0, Vec::new());
            bout.tap(action).until(|bout| !bout.damage_to(1).is_empty());
            bout.enemy(1).is_stunned(why)
        });
        assert_eq!(reels, [true, false, true], "{action:?}");
    }
}

#[test]
fn a_flock_hangs_harmless_and_then_comes_one_at_a_time_on_a_beat() {
    let mut bout = Bout::heron().against("moth_regent", 200.0);
    bout.input.invincible = true;
    bout.enemy_begins("regent_levee").until(|bout| !bout.fight.projectiles.is_empty());
    let flying = |bout: &Bout| bout.fight.projectiles.iter().filter(|shot| shot.waits.is_zero()).count();
    assert_eq!((bout.fight.projectiles.len(), flying(&bout)), (5, 0));
    assert!(bout.until(|bout| flying(bout) == 1) >= 23);
    assert_eq!(bout.until(|bout| flying(bout) == 2), 21);
}
