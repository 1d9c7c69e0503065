//! Setting a fight up by hand, in every mode.

use paperwick_api::draw::Viewpoint;
use paperwick_api::event::Role;
use paperwick_api::input::Input;
use paperwick_api::output::Output;
use paperwick_api::setup::Start;
use paperwick_api::staging::Overlays;
use paperwick_state::random::{Random, Stream};
use strum::VariantArray;

use super::*;

#[test]
fn anything_can_be_spawned_at_the_strength_that_a_wave_would_give_it() {
    let mut drill = Drill::new(MatchSetup::default());
    drill.stage(Staging::Clear);
    drill.stage(Staging::Spawn(Recruit { elite: true, ..recruit("dummy") }));
    drill.stage(Staging::Spawn(Recruit { tier: 3, ..recruit("effigy") }));
    drill.stage(Staging::Spawn(recruit("fencer"))).stage(Staging::Spawn(recruit("nobody")));
    let spawned = drill.events.iter().filter_map(|&(_, event)| match event {
        Event::Spawn { role, health, posture, .. } => Some((role, health, posture)),
        _ => None,
    });
    let elite = 1000.0 * CONTENT.director.elite.posture;
    let expected = [(Role::Wave, 1000.0, elite), (Role::Boss, 760.0, 340.0), (Role::Player, 100.0, 100.0)];
    assert_eq!(spawned.skip(1).collect::<Vec<_>>(), expected);
    drill.until(|drill| drill.hurts() > 0);
    assert_eq!(drill.stage(Staging::Clear).wait(300).fight.fighters.len(), 1, "and no wave comes");
}

#[test]
fn a_boss_with_no_tiers_is_staged_at_a_phase_and_goes_back_to_it() {
    let mut drill = Drill::fencer();
    drill.stage(Staging::Dummy(Recruit { tier: 2, ..recruit("snuffer") })).stage(Staging::Mend(false));
    drill.fight.fighters[1].phase = 3;
    let boss = drill.stage(Staging::Reset).wait(5).dummy();
    assert_eq!((boss.tier, boss.phase), (1, 2));
    crate::bout::assert_near(boss.health.share(), CONTENT.kinds[boss.kind].phases[0], 0.001);
}

#[test]
fn a_jump_to_a_wave_begins_that_wave_on_a_clear_deck() {
    let mut drill = Drill::new(MatchSetup::default());
    drill.wait(200).stage(Staging::Wave(6));
    assert_eq!(drill.count(|event| *event == Event::Wave { wave: 6, boss: true }), 1);
    assert_eq!(drill.fight.fighters.iter().map(|it| it.role).collect::<Vec<_>>(), [Role::Player, Role::Boss]);
    assert_eq!(drill.fight.fighters[1].tier, 2);
}

#[test]
fn flow_that_is_set_drains_and_flow_that_is_held_pays_for_art_after_art() {
    let mut drill = Drill::fencer();
    assert_eq!(drill.stage(Staging::Flow(200)).fight.hero().flow.level, 100.0);
    assert!(drill.wait(300).fight.hero().flow.level < 100.0);
    drill.stage(Staging::HoldFlow(Some(60)));
    (0..3).for_each(|_| _ = drill.tap(Action::Crease).wait(90));
    assert_eq!(drill.count(|event| matches!(event, Event::Art { .. })), 3);
    assert_eq!(drill.fight.hero().flow.level, 60.0);
}

#[test]
fn healing_stands_a_fallen_player_up() {
    let mut drill = Drill::new(MatchSetup::default());
    drill.fight.fighters[0].health.now = 1.0;
    drill.until(|drill| !drill.fight.hero().is_standing());
    let hero = drill.stage(Staging::Heal).fight.hero();
    assert!(hero.is_standing() && hero.health.is_full());
}

#[test]
fn in_a_duel_the_rival_can_be_made_a_dummy_and_cannot_be_cleared_away() {
    let mut drill = Drill::new(MatchSetup { mode: Mode::Duel, ..MatchSetup::default() });
    drill.tell(Conduct::Stand).wait(400);
    assert_eq!((drill.dummy().id, drill.foes_moves()), (FighterId(1), Vec::new()));
    drill.stage(Staging::Clear);
    assert!(matches!(drill.fight.fighters[1].driver, paperwick_state::fighter::Driver::Ai(_)));
}

#[test]
fn staging_that_a_mode_cannot_take_changes_nothing() {
    let (dummy, spawn) = (Staging::Dummy(recruit("tatter")), Staging::Spawn(recruit("tatter")));
    for (mode, ignored) in [
        (Mode::Inkroad, &[Staging::Wave(2), dummy, spawn, Staging::Reset][..]),
        (Mode::Duel, &[Staging::Wave(2), dummy]),
    ] {
        let [mut staged, mut plain] =
            [(); 2].map(|()| Drill::new(MatchSetup { mode, ..MatchSetup::default() }));
        ignored.iter().for_each(|&staging| _ = staged.stage(staging));
        plain.wait(staged.fight.tick.0);
        assert_eq!(staged.fight.checksum(), plain.fight.checksum(), "{mode:?}");
    }
}

fn any_staging(random: &mut Random) -> Staging {
    let roster = CONTENT.roster();
    let mut below = |count: usize| random.bits() as usize % count;
    let billing = &roster[below(roster.len())];
    let recruit = Recruit { kind: billing.kind, elite: below(2) == 0, tier: [0, 1, 5, u32::MAX][below(4)] };
    let repeat = Conduct::Repeat(billing.attacks[below(billing.attacks.len())]);
    let conducts =
        [Conduct::Block, Conduct::Parry, repeat, Conduct::Record, Conduct::Playback, Conduct::Fight];
    let all = [
        Staging::Spawn(recruit),
        Staging::Dummy(recruit),
        Staging::Conduct(conducts[below(6)]),
        Staging::Conduct(conducts[below(6)]),
        Staging::Clear,
        Staging::Wave([0, 3, 7, u32::MAX][below(4)]),
        Staging::Flow(255),
        Staging::HoldFlow([None, Some(70)][below(2)]),
        Staging::Mend(false),
        Staging::Heal,
        Staging::Reset,
        Staging::SkipLesson,
    ];
    all[below(all.len())]
}

#[test]
fn any_staging_in_any_mode_is_repeated_by_what_was_played_and_survives_a_restore() {
    for (&mode, seed) in Mode::VARIANTS.iter().zip(1..) {
        let start = Start { setup: Some(MatchSetup { mode, ..MatchSetup::default() }), ..Start::default() };
        let content = if mode == Mode::Night { &*crate::shipped::SHIPPED } else { &*CONTENT };
        let [mut live, mut replay] = [(); 2].map(|()| paperwick_linked::session(content.clone()));
        live.start(&start).and(replay.start(&start)).unwrap();
        let (mut random, mut output) = (Random::new(seed, Stream::Bot), Output::default());
        for tick in 0..500 {
            let mut input = Input::default();
            if tick % 25 == 0 {
                input.staging = vec![any_staging(&mut random), any_staging(&mut random)];
                live.view(
                    &Viewpoint { overlays: Overlays::ALL, ..Viewpoint::default() },
                    &mut Default::default(),
                );
            }
            if tick % 6 == 0 {
                input.players[0].press(Action::VARIANTS[random.bits() as usize % Action::Pause as usize]);
            }
            live.step(&input, &mut output);
            let Some(replayed) = output.played else { break };
            if tick % 100 == 99 {
                replay.restore(&replay.save()).unwrap();
                replay.state.run.as_mut().unwrap().training = Training::default();
            }
            replay.step(&Input { replayed: Some(replayed), ..Input::default() }, &mut output);
            assert_eq!(live.checksum(), replay.checksum(), "{mode:?} at tick {tick}");
        }
        assert_eq!(live.state.profile.records, Default::default(), "a staged run sets no record");
    }
}
