//! Which lesson of First Light is on, and how it is going.

use paperwick_api::input::Action;
use paperwick_content::Content;
use paperwick_content::interface::Label;
use paperwick_content::schema::Phase;
use paperwick_content::tutorial::{Goal, Lesson};
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use paperwick_state::lessons::Lessons;

use crate::boxes::current_move;

/// A task that takes more than this is a length of time or a level, and not a count of deeds.
pub const MOST_DEEDS: u32 = 5;

pub fn lessons(fight: &Fight) -> Option<&Lessons> {
    if let Contest::Tutorial(lessons) = &fight.contest { Some(lessons) } else { None }
}

/// First Light's lessons, or a fighter's trials.
pub fn all<'a>(lessons: &Lessons, content: &'a Content) -> &'a [Lesson] {
    match lessons.course {
        Some(id) => content.courses.get(id).map_or(&[], |course| &course.trials),
        None => &content.tutorial.lessons,
    }
}

pub fn farewell<'a>(lessons: &Lessons, content: &'a Content) -> &'a Label {
    lessons
        .course
        .and_then(|id| content.courses.get(id))
        .map_or(&content.tutorial.farewell, |course| &course.farewell)
}

/// The lesson that is on. There is none during the farewell.
pub fn lesson<'a>(lessons: &Lessons, content: &'a Content) -> Option<&'a Lesson> {
    all(lessons, content).get(lessons.at)
}

/// Whether the player's fighter is made for it.
pub fn suits(lesson: &Lesson, fight: &Fight, content: &Content) -> bool {
    lesson.tasks.iter().all(|task| task.goal.stances() <= content.kinds[fight.hero().kind].stances.len())
}

pub fn has_ended(lessons: &Lessons, content: &Content) -> bool {
    lesson(lessons, content).is_none() && lessons.age >= content.tutorial.farewell_lasts
}

/// Every lesson of First Light was done, and none skipped.
pub fn is_completed(lessons: &Lessons, content: &Content) -> bool {
    lessons.course.is_none() && lesson(lessons, content).is_none() && lessons.skipped.is_empty()
}

pub fn is_struggling(lessons: &Lessons, content: &Content) -> bool {
    lessons.stalled >= content.tutorial.nudge_after || lessons.slips >= content.tutorial.help.after_slips
}

/// For one who keeps being hit, the last moments before each blow go slowly.
pub fn slow_motion(fight: &Fight, content: &Content) -> Option<f32> {
    let (help, foe) = (&content.tutorial.help, fight.fighter(fight.staged.dummy.as_ref()?.id)?);
    let (action, phase) = current_move(foe, content)?;
    let is_near = foe.active_move()?.age + help.lead >= action.windup && phase < Phase::Recovery;
    (lessons(fight)?.slips >= help.after_slips && is_near && !fight.held).then_some(help.speed)
}

/// Whether the lesson is one in which it helps to be told how each parry was timed.
pub fn times_parries(fight: &Fight, content: &Content) -> bool {
    let lesson = lessons(fight).and_then(|lessons| lesson(lessons, content));
    lesson.is_some_and(|lesson| {
        lesson.tasks.iter().any(|task| {
            task.goal == Goal::Parry
                || task.goal != Goal::Block && task.actions.first() == Some(&Action::Parry)
        })
    })
}
