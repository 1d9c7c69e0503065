//! First Light and the trials: one lesson after another, each passed by doing it. It cannot be failed.

mod goals;
mod props;

use paperwick_api::event::Event;
use paperwick_api::id::CourseId;
use paperwick_api::setup::MatchSetup;
use paperwick_api::staging::Staging;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::tutorial::Lesson;
use paperwick_query::cues;
pub use paperwick_query::modes::tutorial::{
    MOST_DEEDS, has_ended, is_completed, is_struggling, lesson, lessons, slow_motion, suits, times_parries,
};
use paperwick_query::modules::Rules;
use paperwick_query::world::World;
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use paperwick_state::lessons::{Headway, Lessons};

use super::practice;

pub fn begin(fight: &mut Fight, combat: &Rules, setup: &MatchSetup, content: &Content) {
    practice::seat_alone(fight, combat, setup, content);
    fight.waves.wave = 1;
    let mut lessons =
        Lessons { course: setup.trials.then(|| CourseId::named(&setup.fighter)), ..Lessons::default() };
    let first = if setup.trials { setup.wave.saturating_sub(1) as usize } else { 0 };
    lessons.at = next_lesson(first, &lessons, fight, content);
    fight.contest = Contest::Tutorial(lessons);
}

fn next_lesson(from: usize, lessons: &Lessons, fight: &Fight, content: &Content) -> usize {
    let all = paperwick_query::modes::tutorial::all(lessons, content);
    (from..all.len()).find(|&at| suits(&all[at], fight, content)).unwrap_or(all.len())
}

pub fn step(world: &mut World) {
    let Contest::Tutorial(lessons) = &mut world.fight.contest else { return };
    let mut lessons = std::mem::take(lessons);
    practice::forgive(world, &mut lessons.unhurt);
    // A lesson is no place to fall.
    let hero = &mut world.fight.fighters[0];
    hero.health.now = hero.health.now.max(hero.health.most * world.content.tutorial.least_health);
    teach(world, &mut lessons);
    world.fight.contest = Contest::Tutorial(lessons);
}

fn teach(world: &mut World, lessons: &mut Lessons) {
    let (content, is_new) = (world.content, lessons.age.is_zero());
    lessons.age.advance();
    let Some(lesson) = lesson(lessons, content) else {
        if is_new {
            props::put_away(world);
            world.cue(cues::FIRST_LIGHT, 0);
        }
        return;
    };
    lessons.tasks.resize(lesson.tasks.len(), Headway::default());
    lessons.tasks.iter_mut().for_each(|task| task.age.advance());
    if is_new {
        world.emit(Event::Lesson { name: lesson.name, done: false });
        world.cue(cues::LESSON_BEGIN, 0);
        props::set_out(world, lesson);
    }
    let is_skipped = world.input.staging == Some(Staging::SkipLesson);
    match &mut lessons.done {
        Some(since) if *since < content.tutorial.praise_lasts && !is_skipped => since.advance(),
        None if !is_skipped => {
            props::keep_up(world, lesson, lessons.age, &mut lessons.next_foe);
            mark(world, lesson, lessons);
        }
        done => {
            let (was_done, mut skipped) = (done.is_some(), std::mem::take(&mut lessons.skipped));
            skipped.extend((!was_done).then_some(lessons.at));
            let at = next_lesson(lessons.at + 1, lessons, world.fight, content);
            *lessons =
                Lessons { course: lessons.course, at, skipped, unhurt: lessons.unhurt, ..Lessons::default() };
        }
    }
}

/// Counts what the player did in this tick towards each task.
fn mark(world: &mut World, lesson: &Lesson, lessons: &mut Lessons) {
    lessons.stalled.advance();
    lessons.slips += u32::from(practice::was_hurt(world));
    let mut is_nearer = false;
    for (task, headway) in
        lesson.tasks.iter().zip(&mut lessons.tasks).filter(|(task, it)| it.count < task.times)
    {
        let count = goals::count(task.goal, headway.count, world).min(task.times);
        if count > headway.count {
            (lessons.stalled, lessons.slips) = (Ticks::ZERO, 0);
            if task.times <= MOST_DEEDS || count == task.times {
                (headway.age, is_nearer) = (Ticks::ZERO, true);
            }
        }
        headway.count = count;
    }
    if lesson.tasks.iter().zip(&lessons.tasks).all(|(task, headway)| headway.count >= task.times) {
        lessons.done = Some(Ticks::ZERO);
        props::stand_down(world);
        world.emit(Event::Lesson { name: lesson.name, done: true });
        world.cue(cues::LESSON_DONE, 0);
    } else if is_nearer {
        world.cue(cues::TASK_STEP, 0);
    }
}
