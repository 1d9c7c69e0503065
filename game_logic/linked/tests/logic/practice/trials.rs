//! The shipped lessons and trials, by a bot that presses only what the prompts show.

use paperwick_api::id::CourseId;
use paperwick_api::setup::BotKind;

use super::*;
use crate::bout::{Bout, played};
use crate::shipped::{FIVE, SHIPPED};

fn passed(bout: &Bout) -> Vec<String> {
    bout.find(|_, event| match event {
        Event::Lesson { name, done: true } => Some(name.to_string()),
        _ => None,
    })
}

fn lessons(fighter: &str, trials: bool, wave: u32) -> MatchSetup {
    MatchSetup { mode: Mode::Tutorial, fighter: name(fighter), trials, wave, ..MatchSetup::default() }
}

#[test]
fn every_trial_is_passed_by_doing_as_it_says_and_none_by_doing_nothing() {
    let mut faults = Vec::new();
    for fighter in FIVE {
        let trials = &SHIPPED.courses[CourseId::named(fighter)].trials;
        assert_eq!(trials.len(), 8, "{fighter}");
        for (trial, wave) in trials.iter().zip(1..) {
            let setup = lessons(fighter, true, wave);
            let [told, idle] = [(BotKind::Expert, 3000), (BotKind::Idle, 900)].map(|(bot, ticks)| {
                passed(&played(&SHIPPED, bot, &setup, ticks)).contains(&trial.name.to_string())
            });
            if !told || idle {
                faults.push(format!("{fighter}'s {}: as told {told}, idle {idle}", trial.name));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_of_the_five_completes_first_light_with_its_footwork_and_its_block() {
    for fighter in FIVE {
        let bout = played(&SHIPPED, BotKind::Expert, &lessons(fighter, false, 1), 5 * 60 * 60);
        let passed = passed(&bout);
        assert!(bout.fight.over && passed.len() >= 11, "{fighter}: {passed:?}");
        assert_eq!(passed[2..4], ["footwork", "block"]);
    }
}

#[test]
fn the_dummy_repeats_any_of_the_fives_branches() {
    for fighter in FIVE {
        for branch in ["up", "down", "launch", "bounce", "riposte"].map(|it| name(&format!("{fighter}_{it}")))
        {
            let setup =
                MatchSetup { mode: Mode::Practice, opponent: Some(name(fighter)), ..MatchSetup::default() };
            let mut bout = Bout::with_waves(&SHIPPED, &setup);
            bout.input.staging = Some(Staging::Conduct(Conduct::Repeat(branch)));
            bout.wait(1).input.staging = None;
            let begun =
                bout.wait(600).count(|event| matches!(event, Event::Move { name, .. } if *name == branch));
            assert!(begun >= 2, "{branch}");
        }
    }
}
