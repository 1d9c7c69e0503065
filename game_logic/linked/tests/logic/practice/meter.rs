//! The frame meter and the input history, against what really happens.

use std::cell::Cell;

use paperwick_api::id::KindId;
use paperwick_linked::MODULES;
use paperwick_session::frame_data::{Advantage, Answer, advantage};
use paperwick_state::training::Beat;
use paperwick_state::training::Beat::*;
use paperwick_ui::training::meter::{length, stretches};

use super::*;

fn row(drill: &Drill, row: usize) -> Vec<(Beat, u32)> {
    stretches(&drill.training.meter.rows[row]).iter().map(|stretch| (stretch.beat, stretch.ticks)).collect()
}

fn cells(drill: &Drill, row: usize, wanted: impl Fn(Beat, bool) -> bool) -> u32 {
    let spans = drill.training.meter.rows[row].iter().filter(|span| wanted(span.beat, span.invulnerable));
    spans.map(|span| span.ticks.0).sum()
}

/// Gives the advantage shown at the first blow, and the one that then comes about.
fn advantages(drill: &mut Drill) -> (i32, i32) {
    drill.until(|drill| drill.training.meter.advantage.is_some());
    let (shown, freed) = (drill.training.meter.advantage.unwrap(), [const { Cell::new(None) }; 2]);
    drill.wait(1).until(|drill| {
        for (fighter, freed) in [drill.fight.hero(), drill.dummy()].into_iter().zip(&freed) {
            if matches!(fighter.act, Act::Free | Act::Guard { .. }) && !fighter.held {
                freed.set(freed.get().or(Some(drill.fight.tick.0 as i32)));
            }
        }
        freed.iter().all(|freed| freed.get().is_some())
    });
    (shown, freed[1].get().unwrap() - freed[0].get().unwrap())
}

#[test]
fn a_hit_shows_each_phase_at_its_length_with_the_hit_stop_apart() {
    let mut drill = Drill::fencer();
    drill.tap(Action::Attack).wait(200);
    assert_eq!(row(&drill, 0), [(Windup, 4), (Active, 2), (Recovery, 30)]);
    assert_eq!(row(&drill, 1), [(Stun, 20)]);
    let stop = CONTENT.rules.hit_stop.light.0;
    assert_eq!([0, 1].map(|row| cells(&drill, row, |beat, _| beat == HitStop)), [stop; 2]);
    assert_eq!(
        stretches(&drill.training.meter.rows[0])[2].cells,
        (6 + stop, 36 + stop),
        "it waits to be read"
    );

    drill.tap(Action::Dash).wait(60);
    assert_eq!(row(&drill, 0), [(Active, 12), (Recovery, 4)], "and then starts afresh");
    assert_eq!(cells(&drill, 0, |_, invulnerable| invulnerable), 8);
}

#[test]
fn a_parry_shows_its_window_over_the_blow_that_it_met() {
    let mut drill = Drill::fencer().winding_up("jab");
    drill.wait(25).tap(Action::Parry).wait(60);
    let recoil = CONTENT.rules.parry.recoil.0;
    assert_eq!(row(&drill, 0), [(Parry, 12)]);
    assert_eq!(row(&drill, 1), [(Windup, 30), (Active, 1), (Stun, recoil - 1)]);
    let first_cells = [0, 1].map(|row| stretches(&drill.training.meter.rows[row])[row].cells.0);
    assert_eq!(first_cells, [26, 30]);
}

#[test]
fn the_advantage_shown_at_a_blow_is_the_one_that_comes_about() {
    let mut seen = Vec::new();
    for (fighter, foe) in
        [("fencer", "dummy"), ("heron", "tatter"), ("heron", "shutter"), ("minnow", "heron")]
    {
        for conduct in [Conduct::Stand, Conduct::Block, Conduct::Parry] {
            let mut drill = Drill::practice(fighter, foe);
            drill.tell(conduct).hold(Action::Right, 60).wait(10).tap(Action::Attack);
            seen.push(advantages(&mut drill));
        }
    }
    for (foe, attack) in [("tatter", "tatter_chop"), ("sparkler", "sparkler_fire"), ("drum", "drum_slam")] {
        for blocks in [false, true] {
            let mut drill = Drill::practice("heron", foe).winding_up(attack);
            blocks.then(|| drill.input.players[0].hold(Action::Parry));
            seen.push(advantages(&mut drill));
        }
    }
    assert!(seen.iter().all(|(shown, real)| shown == real), "{seen:?}");
    assert_eq!(seen[0].0, 20 - 32);
    assert!(seen.iter().any(|&(shown, _)| shown > 0));
}

#[test]
fn the_meter_shows_the_advantage_that_the_table_of_moves_lists() {
    let answers =
        [(Conduct::Stand, Answer::Nothing), (Conduct::Block, Answer::Block), (Conduct::Parry, Answer::Parry)];
    for pair in [["heron", "tatter"], ["minnow", "heron"], ["catfish", "magpie"]] {
        for (conduct, answer) in answers {
            let mut drill = Drill::practice(pair[0], pair[1]);
            drill.tell(conduct).hold(Action::Right, 60).wait(10).tap(Action::Attack);
            let action = drill.fight.hero().active_move().unwrap().of;
            let listed = advantage(&CONTENT, &MODULES, pair.map(KindId::named), action, answer);
            assert_eq!(listed, Ok(Advantage::Ticks(advantages(&mut drill).0)), "{pair:?} {answer:?}");
        }
    }
}

#[test]
fn in_a_crowd_the_rows_stay_level_and_within_their_length() {
    let mut drill = Drill::new(MatchSetup { wave: 4, ..MatchSetup::default() });
    (drill.input.invincible, drill.fight.waves.age) = (true, CONTENT.director.first_lull);
    let mut foes = std::collections::BTreeSet::new();
    for tick in 0..900 {
        drill.tap(if tick % 50 == 0 { Action::Attack } else { Action::Pause });
        let [ours, theirs] = drill.training.meter.rows.each_ref().map(|row| length(row));
        assert!(ours == theirs && ours <= CONTENT.practice.meter.ticks + drill.training.meter.lull);
        foes.extend(drill.training.meter.foe);
    }
    assert!(foes.len() > 2, "it follows whoever is fighting the player");
}

#[test]
fn a_foe_that_strikes_while_another_is_being_watched_brings_its_wind_up_with_it() {
    let mut drill = Drill::fencer();
    drill.input.invincible = true;
    drill.stage(Staging::Clear);
    (0..3).for_each(|_| _ = drill.stage(Staging::Spawn(recruit("dummy"))));
    let mut turns = 0;
    while drill.hurts() < 8 {
        let (watched, hurts) = (drill.training.meter.foe, drill.hurts());
        if drill.wait(1).hurts() > hurts {
            assert!(row(&drill, 1).ends_with(&[(Windup, 30), (Active, 1)]), "{:?}", row(&drill, 1));
            turns += u32::from(drill.training.meter.foe != watched);
        }
        assert!(drill.fight.tick.0 < 3000);
    }
    assert!(turns > 0);
}

#[test]
fn the_input_history_gives_each_press_and_how_long_it_lasted() {
    let mut drill = Drill::fencer();
    drill.wait(5).hold(Action::Left, 7).wait(3).tap(Action::Jump).wait(1);
    let history = drill.training.inputs.iter().map(|touch| (touch.pressed.iter().next(), touch.ticks.0));
    assert_eq!(
        history.collect::<Vec<_>>(),
        [(None, 5), (Some(Action::Left), 7), (None, 3), (Some(Action::Jump), 2)]
    );
}

#[test]
fn a_phase_that_has_partly_scrolled_off_keeps_its_whole_length() {
    let mut drill = Drill::fencer().winding_up("jab");
    drill.input.invincible = true;
    let mut cut_short = 0;
    for tick in 0..400 {
        // Dashes on the spot keep the meter from starting afresh.
        drill.fight.fighters[0].position.x = drill.dummy().position.x - 110.0;
        drill.tap(if tick % 10 == 0 { Action::Dash } else { Action::Pause });
        if let [first, _, ..] = stretches(&drill.training.meter.rows[1])[..]
            && first.beat == Windup
        {
            assert_eq!(first.ticks, 30, "at tick {tick}");
            cut_short += u32::from(first.cells.1 < 30);
        }
    }
    assert!(cut_short > 0);
}
