//! First Light, by inputs alone.

use paperwick_api::setup::{BotKind, Difficulty};
use paperwick_query::modes::tutorial;
use paperwick_state::random::{Random, Stream};
use strum::VariantArray;

use super::*;
use crate::bout::bot;
use crate::shipped::SHIPPED_FILES;

const FIVE_MINUTES: u32 = 5 * 60 * 60;

fn first_light(fighter: &str, arena: &str) -> Drill {
    let (fighter, arena, difficulty) = (name(fighter), name(arena), Difficulty::Hard);
    Drill::new(MatchSetup { mode: Mode::Tutorial, fighter, arena, difficulty, ..MatchSetup::default() })
}

impl Drill {
    fn lesson(&self) -> &str {
        tutorial::lesson(tutorial::lessons(&self.fight).unwrap(), &CONTENT).map_or("", |lesson| &lesson.name)
    }

    fn skip_to(&mut self, wanted: &str) -> &mut Self {
        while self.wait(1).lesson() != wanted {
            self.stage(Staging::SkipLesson);
        }
        self
    }

    fn do_as_told_until(&mut self, done: impl Fn(&Self) -> bool) {
        while !done(self) {
            assert!(self.fight.tick.0 < FIVE_MINUTES, "stuck at {}: {:?}", self.lesson(), self.fight.contest);
            self.input.players[0] = crate::bout::presses(&mut bot(BotKind::Expert, 1), &self.fight, &CONTENT);
            self.wait(1);
        }
    }

    fn lessons(&self, are_done: bool) -> Vec<&str> {
        let events = self.events.iter().filter_map(|(_, event)| match event {
            Event::Lesson { name, done } if *done == are_done => Some(name.as_str()),
            _ => None,
        });
        events.collect()
    }

    fn completed(&self) -> Option<bool> {
        let Some((_, Event::End { completed, .. })) = self.events.last() else { panic!("it has not ended") };
        *completed
    }
}

#[test]
fn one_who_does_as_told_does_each_thing_and_completes_it_within_five_minutes() {
    let mut drill = first_light("heron", "bridge");
    drill.do_as_told_until(|drill| drill.fight.over);
    let taught =
        ["movement", "chain", "parry", "dodge", "posture", "flow", "stances", "arts", "crease", "shadowplay"];
    assert_eq!((drill.lessons(false), drill.lessons(true)), (taught.into(), taught.into()));
    assert_eq!(drill.completed(), Some(true));
    let tally = &drill.fight.tally;
    assert!(tally.parries >= 3 && tally.best_flow >= 60.0 && tally.arts.iter().all(|&casts| casts > 0));
}

#[test]
fn the_other_four_complete_it_in_the_other_arenas_and_are_spared_the_stances() {
    for (fighter, arena) in
        [("minnow", "lofts"), ("cricket", "delta"), ("catfish", "lofts"), ("magpie", "delta")]
    {
        let mut drill = first_light(fighter, arena);
        drill.do_as_told_until(|drill| drill.fight.over);
        assert_eq!((drill.completed(), drill.lessons(true).len()), (Some(true), 9), "{fighter}");
    }
}

#[test]
fn no_lesson_is_passed_or_failed_by_doing_nothing() {
    let mut drill = first_light("heron", "bridge");
    for lesson in &CONTENT.tutorial.lessons {
        drill.skip_to(&lesson.name).wait(if lesson.name.as_str() == "dodge" { 1500 } else { 250 });
    }
    assert!(drill.hurts() > 6 && drill.count(|event| matches!(event, Event::Fall { .. })) == 0);
    drill.skip_to("").until(|drill| drill.fight.over);
    assert_eq!((drill.lessons(true), drill.completed()), (Vec::new(), Some(false)));
}

#[test]
fn no_amount_of_fooling_about_leaves_a_lesson_that_cannot_be_done() {
    let mut random = Random::new(5, Stream::Bot);
    for lesson in &CONTENT.tutorial.lessons {
        let mut drill = first_light("heron", "bridge");
        drill.skip_to(&lesson.name).stage(Staging::Clear);
        for _ in 0..30 {
            drill.hold(Action::VARIANTS[random.bits() as usize % Action::Pause as usize], 14);
        }
        drill.hold(if random.chance(0.5) { Action::Left } else { Action::Right }, 200);
        drill.do_as_told_until(|drill| drill.lessons(true).contains(&lesson.name.as_str()));
    }
}

#[test]
fn time_slows_before_a_blow_only_for_one_who_keeps_being_hit() {
    let is_slow = |drill: &Drill| tutorial::slow_motion(&drill.fight, &CONTENT).is_some();
    let mut drill = first_light("heron", "bridge");
    drill.skip_to("parry").until(|drill| is_slow(drill) && drill.dummy().active_move().unwrap().age.0 < 30);
    assert_eq!(drill.hurts() as u32, CONTENT.tutorial.help.after_slips);
    drill.do_as_told_until(|drill| drill.parries() == 1);
    drill.until(|drill| {
        assert!(!is_slow(drill));
        drill.hurts() == 3
    });
}

#[test]
fn a_lesson_that_could_not_be_done_is_refused_with_its_cause() {
    let mut files = SHIPPED_FILES.clone();
    let file = files.iter_mut().find(|file| file.path == "tutorial.ron").unwrap();
    let text = String::from_utf8_lossy(&file.bytes).replace("repeat(\"tatter_chop\")", "stand");
    file.bytes = text.replace("Held(80)", "Held(10)").replace("block, breaks: true", "block").into();
    let problems = paperwick_linked::load_content(&files).unwrap_err();
    for cause in ["must repeat a parryable attack", "needs its Flow held", "one that `breaks`"] {
        assert!(
            problems.iter().any(|problem| problem.cause.contains(cause) && problem.line > 1),
            "{problems:?}"
        );
    }
}
