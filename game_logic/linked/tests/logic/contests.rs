//! Duel, Procession and two-player Vigil: who is in them, rounds, relighting, and how they end.

use std::sync::LazyLock;

use paperwick_api::event::{Event, Role};
use paperwick_api::id::{FighterId, KindId};
use paperwick_api::input::Action;
use paperwick_api::setup::{Difficulty, Guest, MatchSetup, Mode, Side, Skill};
use paperwick_api::time::Ticks;
use paperwick_api::vec2;
use paperwick_content::Content;
use paperwick_query::modes;
use paperwick_state::contest::{Contest, RoundStage, Rounds};
use paperwick_state::fight::WaveStage;
use paperwick_state::fighter::{Act, Driver, Fighter, Team};
use paperwick_state::random::{Random, Stream};

use crate::bout::{Bout, load, name};

static CONTENT: LazyLock<Content> = LazyLock::new(|| load(&crate::bout::released_files()));

fn setup(mode: Mode, guests: &[Side]) -> MatchSetup {
    let guests = guests.iter().map(|&side| Guest { fighter: name("heron"), side }).collect();
    MatchSetup { mode, guests, ..MatchSetup::default() }
}

fn rounds(bout: &Bout) -> Rounds {
    let Contest::Rounds(rounds) = bout.fight.contest else { panic!("this match has no rounds") };
    rounds
}

fn until_fighting(bout: &mut Bout) {
    bout.until(|bout| rounds(bout).stage == RoundStage::Fighting);
}

/// Two people, with the bow over.
fn duel() -> Bout<'static> {
    let mut bout = Bout::with_waves(&CONTENT, &setup(Mode::Duel, &[Side::Moon]));
    until_fighting(&mut bout);
    bout
}

/// Stands `by` next to `victim`, who has almost nothing left, and has it swing.
fn cut_down(bout: &mut Bout, by: usize, victim: usize) {
    let at = bout.fight.fighters[victim].position - vec2(bout.fight.fighters[by].facing.sign() * 90.0, 0.0);
    (bout.fight.fighters[by].position, bout.fight.fighters[victim].health.now) = (at, 1.0);
    bout.input.players[by].pressed.insert(Action::Attack);
    bout.until(|bout| !bout.fight.fighters[victim].is_standing());
}

fn put_out(fighter: &mut Fighter) {
    (fighter.act, fighter.health.now) = (Act::Fallen { age: Ticks::ZERO }, 0.0);
}

/// The AI's fighters stand still, as nobody holds their controls.
fn without_ai(mut bout: Bout) -> Bout {
    let rivals = bout.fight.fighters.iter_mut().filter(|fighter| fighter.player().is_none());
    rivals.for_each(|fighter| fighter.driver = Driver::Dummy);
    bout
}

fn ending(bout: &Bout) -> (Option<u8>, Option<bool>) {
    let ends = bout.find(|_, event| match event {
        Event::End { winner, completed, .. } => Some((winner, completed)),
        _ => None,
    });
    assert_eq!(ends.len(), 1);
    ends[0]
}

#[test]
fn a_duel_is_the_best_of_three_and_each_round_starts_afresh() {
    let mut bout = duel();
    let start: Vec<_> =
        bout.fight.fighters.iter().map(|fighter| (fighter.position, fighter.health)).collect();
    for (winner, loser) in [(1, 0), (0, 1), (1, 0)] {
        assert!(!bout.fight.over);
        until_fighting(&mut bout);
        for (fighter, &(position, health)) in bout.fight.fighters.iter().zip(&start) {
            assert_eq!((fighter.position, fighter.health, fighter.flow.level), (position, health, 0.0));
        }
        cut_down(&mut bout, winner, loser);
    }
    bout.until(|bout| bout.fight.over);
    let results = bout.find(|_, event| match event {
        Event::RoundEnd { round, winner } => Some((round, winner)),
        _ => None,
    });
    assert_eq!(results, [(1, Some(1)), (2, Some(0)), (3, Some(1))]);
    assert_eq!(ending(&bout), (Some(1), Some(true)));
}

#[test]
fn nobody_moves_or_strikes_during_the_bow() {
    let mut bout = Bout::with_waves(&CONTENT, &setup(Mode::Duel, &[Side::Moon]));
    let from = bout.hero().position;
    bout.hold(Action::Right).tap(Action::Attack).wait(CONTENT.modes.duel.bow.0 - 2);
    assert_eq!((bout.hero().position, bout.hero_moves().len()), (from, 0));
    bout.wait(10);
    assert!(bout.hero().position.x > from.x);
}

#[test]
fn a_round_that_runs_long_burns_down_in_favour_of_whoever_has_more_left() {
    let mut bout = duel();
    bout.fight.fighters[0].health.now *= 0.1;
    bout.wait(CONTENT.modes.duel.length.0 - 2);
    assert_eq!(bout.fight.fighters[1].health.share(), 1.0);
    bout.until(|bout| rounds(bout).stage != RoundStage::Fighting);
    assert_eq!(rounds(&bout).stage, RoundStage::Decided(Some(1)));
}

#[test]
fn drawn_rounds_cannot_go_on_for_ever() {
    let mut bout = duel();
    for _ in 0..CONTENT.modes.duel.most_rounds {
        until_fighting(&mut bout);
        bout.fight.fighters.iter_mut().for_each(put_out);
        bout.wait(1);
        assert_eq!(rounds(&bout).stage, RoundStage::Decided(None));
    }
    bout.until(|bout| bout.fight.over);
    assert_eq!(ending(&bout), (None, Some(true)));
}

#[test]
fn a_procession_is_four_a_side_with_the_people_first_and_the_ai_for_the_rest() {
    let sides = [Side::Sun, Side::Moon, Side::Moon];
    let setup = MatchSetup { side: Side::Moon, ..setup(Mode::Procession, &sides) };
    let fight = crate::bout::begin(&setup, &CONTENT).unwrap();
    let people: Vec<_> = fight.people().map(|person| (person.id.0, person.player(), person.team)).collect();
    let teams = [Team::Warm, Team::Cold, Team::Warm, Team::Warm];
    assert_eq!(people, (0..4).map(|id| (id, Some(id as usize), teams[id as usize])).collect::<Vec<_>>());
    assert_eq!(teams.map(|team| fight.players().filter(|it| it.team == team).count()), [4; 4]);
    assert!(fight.fighters[4..].iter().all(|fighter| matches!(fighter.driver, Driver::Ai(_))));
}

#[test]
fn hit_stop_holds_the_world_in_a_duel_with_the_ai_and_only_those_involved_with_more_people() {
    let is_local =
        |mode, guests| modes::is_hit_stop_local(&crate::bout::begin(&setup(mode, guests), &CONTENT).unwrap());
    assert!(!is_local(Mode::Duel, &[]) && !is_local(Mode::Vigil, &[]));
    assert!(is_local(Mode::Duel, &[Side::Moon]) && is_local(Mode::Procession, &[]));
    let mut bout = duel();
    cut_down(&mut bout, 0, 1);
    assert!(bout.hero().freeze > Ticks::ZERO);
}

/// Two people on one side of a procession, the second lying at the first one's feet.
fn with_a_fallen_friend() -> Bout<'static> {
    let mut bout = without_ai(Bout::with_waves(&CONTENT, &setup(Mode::Procession, &[Side::Sun])));
    until_fighting(&mut bout);
    bout.fight.fighters[1].position = bout.hero().position - vec2(60.0, 0.0);
    put_out(&mut bout.fight.fighters[1]);
    bout
}

#[test]
fn holding_down_by_a_fallen_friend_relights_it_once_a_round() {
    let (mut bout, rules) = (with_a_fallen_friend(), &CONTENT.modes.relight);
    bout.wait(200);
    assert!(!bout.fight.fighters[1].is_standing(), "standing by is not enough");
    let took = bout.hold(Action::Down).until(|bout| bout.fight.fighters[1].is_standing());
    assert_eq!(took, rules.takes.0);
    assert!((bout.fight.fighters[1].health.share() - rules.health).abs() < 0.001);
    assert_eq!(bout.count(|event| *event == Event::Relight { id: FighterId(1), by: FighterId(0) }), 1);
    put_out(&mut bout.fight.fighters[1]);
    assert!(!bout.wait(400).fight.fighters[1].is_standing());
}

#[test]
fn the_work_of_relighting_is_lost_by_leaving_it() {
    let mut bout = with_a_fallen_friend();
    bout.hold(Action::Down).wait(60).release(Action::Down).wait(40);
    let took = bout.hold(Action::Down).until(|bout| bout.fight.fighters[1].is_standing());
    assert_eq!(took, CONTENT.modes.relight.takes.0);
}

#[test]
fn a_vigil_for_two_goes_on_until_both_are_out_and_a_cleared_wave_relights_the_fallen() {
    let mut bout = Bout::with_waves(&CONTENT, &setup(Mode::Vigil, &[Side::Sun]));
    bout.input.invincible = true;
    put_out(&mut bout.fight.fighters[0]);
    bout.wait(CONTENT.rules.fall.0 + 60);
    assert!(!bout.fight.over && bout.fight.fighters.len() > 2, "the waves still come");
    bout.fight.fighters.truncate(2);
    bout.fight.waves.stage = WaveStage::Fighting { spawned: 99, next_spawn: Ticks::ZERO };
    bout.until(|bout| bout.fight.waves.stage == WaveStage::Lull);
    assert!(bout.hero().is_standing());
    bout.fight.fighters.iter_mut().for_each(put_out);
    bout.until(|bout| bout.fight.over);
    assert_eq!(ending(&bout), (None, None));
}

#[test]
fn the_five_hold_through_the_waves_and_win_when_the_boss_falls() {
    let setup = MatchSetup { opponent: Some(name("effigy")), ..setup(Mode::Procession, &[]) };
    let mut bout = without_ai(Bout::with_waves(&CONTENT, &setup));
    assert_eq!(bout.fight.players().filter(|player| player.team == Team::Warm).count(), 5);
    while !bout.fight.over {
        bout.fight.fighters.truncate(5);
        assert!(bout.wait(1).fight.tick < Ticks(4000));
    }
    let waves = bout.find(|_, event| match event {
        Event::Wave { wave, boss } => Some((wave, boss)),
        _ => None,
    });
    assert_eq!(waves, [(1, false), (2, false), (3, false), (4, true)]);
    let common = bout.count(|event| matches!(event, Event::Spawn { role: Role::Wave, .. }));
    assert_eq!(common as u32, CONTENT.modes.siege.waves.iter().map(|wave| wave.count).sum::<u32>());
    assert_eq!(ending(&bout), (Some(0), Some(true)));
}

#[test]
fn hard_gives_better_teammates_in_a_procession_but_not_against_the_guttered() {
    use Difficulty::{Easy, Hard, Medium};
    let teammates = |difficulty, opponent: Option<&str>| {
        let setup = MatchSetup { difficulty, opponent: opponent.map(name), ..setup(Mode::Procession, &[]) };
        let fight = crate::bout::begin(&setup, &CONTENT).unwrap();
        let level = |fighter: &Fighter| match &fighter.driver {
            Driver::Ai(ai) if fighter.team == Team::Warm => Some(ai.level),
            _ => None,
        };
        fight.players().filter_map(level).collect::<Vec<_>>()
    };
    for (difficulty, beside) in [(Easy, Medium), (Medium, Medium), (Hard, Hard)] {
        assert_eq!(teammates(difficulty, None), [beside.into(); 3]);
        assert_eq!(teammates(difficulty, Some("snuffer")), [Skill::Medium; 4]);
    }
}

#[test]
fn the_camera_holds_everyone_however_they_scatter_in_every_arena() {
    for arena in CONTENT.arenas.entries() {
        let setup =
            MatchSetup { arena: arena.name, ..setup(Mode::Procession, &[Side::Sun, Side::Moon, Side::Moon]) };
        let (mut bout, mut random) =
            (without_ai(Bout::with_waves(&CONTENT, &setup)), Random::new(3, Stream::Bot));
        let mut widest = 0.0_f32;
        for tick in 0..900 {
            for (player, input) in bout.input.players.iter_mut().enumerate() {
                let outwards = (player % 2 == 0) == (tick < 520);
                *input = Default::default();
                input.hold(if outwards { Action::Left } else { Action::Right });
                input.hold(Action::Jump);
                if player < 3 && random.chance(0.08) {
                    input.press(Action::Jump);
                }
            }
            let camera = bout.wait(1).fight.camera;
            widest = widest.max(camera.wide);
            for fighter in &bout.fight.fighters {
                let head = fighter.position - vec2(0.0, 140.0);
                let inside = |at: paperwick_api::Vec2| (at - camera.centre).abs().cmple(camera.reach()).all();
                assert!(
                    inside(fighter.position) && inside(head),
                    "{} at tick {tick}: {camera:?}",
                    arena.name
                );
            }
        }
        assert!(widest > 0.2, "{} was never drawn back", arena.name);
    }
}

#[test]
fn a_set_up_that_cannot_be_played_is_refused_with_the_cause() {
    let against = |mode, opponent| MatchSetup { opponent: Some(name(opponent)), ..setup(mode, &[]) };
    for (setup, cause) in [
        (against(Mode::Vigil, "heron"), "vigil has no single opponent"),
        (against(Mode::Duel, "tatter"), "there is no opponent named \"tatter\"; the content has: "),
        (setup(Mode::Duel, &[Side::Moon; 2]), "this duel has room for 2, but 3 want to play"),
    ] {
        let refusal = crate::bout::begin(&setup, &CONTENT).unwrap_err();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}

#[test]
fn no_side_of_a_procession_has_the_same_fighter_twice_and_the_cold_wick_is_always_against_you() {
    let lost = *modes::playable(&CONTENT).last().unwrap();
    for seed in 0..12 {
        let setup = MatchSetup { seed, cold_wick: Some(lost), ..setup(Mode::Procession, &[]) };
        let fight = crate::bout::begin(&setup, &CONTENT).unwrap();
        for fighter in &fight.fighters {
            assert_eq!(
                fight.players().filter(|it| (it.kind, it.team) == (fighter.kind, fighter.team)).count(),
                1
            );
            let is_lost = fighter.kind == KindId::named(&lost);
            assert_eq!((fighter.cold_lit, is_lost && fighter.team == Team::Warm), (is_lost, false));
        }
        assert!(fight.players().any(|player| player.cold_lit));
    }
}
