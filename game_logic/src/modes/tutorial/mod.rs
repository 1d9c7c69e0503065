//! First Light: one lesson after another, each passed by doing it. It cannot be failed.

mod goals;
mod props;
pub mod pupil;

use super::practice;
use crate::combat::boxes::current_move;
use crate::cues;
use crate::world::World;
use paperwick_api::event::Event;
use paperwick_api::setup::MatchSetup;
use paperwick_api::staging::Staging;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::schema::Phase;
use paperwick_content::tutorial::{Goal, Lesson};
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use paperwick_state::lessons::{Headway, Lessons};

/// A task that takes more than this is a length of time or a level, and not a count of deeds.
pub const MOST_DEEDS: u32 = 5;

pub fn begin(fight: &mut Fight, setup: &MatchSetup, content: &Content) {
    practice::seat_alone(fight, setup, content);
    fight.waves.wave = 1;
    let at = next_lesson(0, fight, content);
    fight.contest = Contest::Tutorial(Lessons { at, ..Lessons::default() });
}

pub fn lessons(fight: &Fight) -> Option<&Lessons> {
    if let Contest::Tutorial(lessons) = &fight.contest { Some(lessons) } else { None }
}

/// The lesson that is on. There is none during the farewell.
pub fn lesson<'a>(lessons: &Lessons, content: &'a Content) -> Option<&'a Lesson> {
    content.tutorial.lessons.get(lessons.at)
}

/// Whether the player's fighter is made for it.
pub fn suits(lesson: &Lesson, fight: &Fight, content: &Content) -> bool {
    lesson.tasks.iter().all(|task| task.goal.stances() <= content.kinds[fight.hero().kind].stances.len())
}

fn next_lesson(from: usize, fight: &Fight, content: &Content) -> usize {
    let all = &content.tutorial.lessons;
    (from..all.len()).find(|&at| suits(&all[at], fight, content)).unwrap_or(all.len())
}

pub fn has_ended(lessons: &Lessons, content: &Content) -> bool {
    lesson(lessons, content).is_none() && lessons.age >= content.tutorial.farewell_lasts
}

/// Every lesson was done, and none skipped.
pub fn is_completed(lessons: &Lessons, content: &Content) -> bool {
    lesson(lessons, content).is_none() && lessons.skipped.is_empty()
}

pub fn is_struggling(lessons: &Lessons, content: &Content) -> bool {
    lessons.stalled >= content.tutorial.nudge_after || lessons.slips >= content.tutorial.help.after_slips
}

/// For one who keeps being hit, the last moments before each blow go slowly.
pub fn slow_motion(fight: &Fight, content: &Content) -> Option<f32> {
    let (help, foe) = (&content.tutorial.help, fight.fighter(fight.staged.dummy.as_ref()?.id)?);
    let (action, phase) = current_move(foe, content)?;
    let is_near = foe.performance()?.age + help.lead >= action.windup && phase < Phase::Recovery;
    (lessons(fight)?.slips >= help.after_slips && is_near && !fight.held).then_some(help.speed)
}

/// Whether the lesson is one in which it helps to be told how each parry was timed.
pub fn times_parries(fight: &Fight, content: &Content) -> bool {
    let lesson = lessons(fight).and_then(|lessons| lesson(lessons, content));
    lesson.is_some_and(|lesson| lesson.tasks.iter().any(|task| task.goal == Goal::Parry))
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
            let at = next_lesson(lessons.at + 1, world.fight, content);
            *lessons = Lessons { at, skipped, unhurt: lessons.unhurt, ..Lessons::default() };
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
