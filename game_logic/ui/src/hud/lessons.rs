//! In First Light: the lesson on its scroll, and a string with a lantern for each.

use paperwick_api::event::Art;
use paperwick_api::input::Action;
use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::Choice;
use paperwick_content::tutorial::{Goal, Lesson, Task};
use paperwick_query::modes::tutorial;
use paperwick_query::modes::tutorial::MOST_DEEDS;
use paperwick_state::lessons::{Headway, Lessons};
use strum::VariantArray;

use super::hero::{ARTS, VITALS};
use super::standing::RANK;
use super::{Display, wash};
use crate::widgets::{Area, Lettering, Pen, come_and_go, ease, shape};

const CORNER: Area = Area::new(24.0, 14.0, 290.0, 130.0);
/// Without its tasks.
const SCROLL: Area = Area::new(350.0, 28.0, 560.0, 126.0);
const TASK: f32 = 38.0;
const PIP: f32 = 27.0;

impl Display<'_> {
    pub(super) fn first_light(&self, pen: &mut Pen, lessons: &Lessons) {
        let (content, age) = (self.scene.content, pen.age(lessons.age));
        self.part(pen, CORNER, |pen| self.string_of_lessons(pen, lessons));
        let Some(lesson) = tutorial::lesson(lessons, content) else {
            let (farewell, length) =
                (tutorial::farewell(lessons, content), content.tutorial.farewell_lasts.0 as f32);
            return self.scroll(
                pen,
                SCROLL,
                come_and_go(age, length, 18.0),
                &farewell.title,
                &farewell.text,
                |_| {},
            );
        };
        let left =
            lessons.done.map_or(f32::MAX, |since| content.tutorial.praise_lasts.0 as f32 - pen.age(since));
        let line = match lessons.done {
            Some(_) => &lesson.praise,
            None if tutorial::is_struggling(lessons, content) => &lesson.nudge,
            None => &lesson.line,
        };
        let mut undone = lesson.tasks.iter().zip(&lessons.tasks).filter(|(task, it)| it.count < task.times);
        if let Some((task, _)) = undone.next() {
            pen.layer(ease(age, 30.0), Vec2::ZERO, |pen| point_out(pen, task.goal));
        }
        let area = SCROLL.strip(0.0, SCROLL.size().y + TASK * lesson.tasks.len() as f32);
        self.scroll(pen, area, ease(age.min(left), 18.0), &lesson.title, line, |pen| {
            for (place, (task, headway)) in lesson.tasks.iter().zip(&lessons.tasks).enumerate() {
                self.task(
                    pen,
                    area.inset(34.0, 0.0).strip(SCROLL.size().y - 12.0 + TASK * place as f32, TASK),
                    task,
                    *headway,
                );
            }
            seal(pen, lesson, lessons);
        });
    }

    fn scroll(
        &self,
        pen: &mut Pen,
        area: Area,
        open: f32,
        title: &str,
        line: &str,
        more: impl FnOnce(&mut Pen),
    ) {
        let colors = pen.colors;
        // It fades less than the rest of the HUD, as the first thing that it asks for is a jump.
        let clear = (1.0 + self.bodies[0].gap(area) / 24.0).clamp(0.0, 1.0);
        pen.layer((open * 4.0).min(1.0) * (0.6 + 0.4 * clear), vec2(0.0, -pen.viewpoint.margin.y), |pen| {
            pen.sheet(area, open);
            pen.layer((open - 0.9) * 10.0, Vec2::ZERO, |pen| {
                let inside = area.inset(34.0, 10.0);
                pen.text(inside.strip(0.0, 42.0).left(400.0), Lettering::brush(36.0, colors.red_ink), title);
                pen.paragraph(inside.strip(44.0, 58.0), pen.body(colors.ink), 0.0, line);
                more(pen);
            });
        });
    }

    fn task(&self, pen: &mut Pen, row: Area, task: &Task, headway: Headway) {
        let (colors, is_done) = (pen.colors, headway.count >= task.times);
        let pips = if task.times > MOST_DEEDS { 1 } else { task.times };
        let caps = pen.move_caps(&task.actions, task.with);
        let room = row.left(row.size().x - PIP * pips as f32 - 8.0);
        let ink = if is_done { colors.faint_ink } else { colors.ink };
        let width = pen.prompt(room, 0.0, &caps, pen.label(ink), &task.text, true);
        let fresh = if headway.count > 0 { 1.0 - ease(pen.age(headway.age), 16.0) } else { 0.0 };
        if is_done {
            pen.stroke(room.left(width + 16.0).strip(TASK - 6.0, 7.0), 1.0 - fresh, colors.ember);
        }
        let share = (headway.count * pips) as f32 / task.times as f32;
        for pip in 0..pips {
            let (at, lit) = (
                row.right(PIP * (pips - pip) as f32).left(PIP).centre(),
                (share - pip as f32).clamp(0.0, 1.0),
            );
            let jolt = if share == (pip + 1) as f32 { fresh } else { 0.0 };
            pen.lantern(
                at,
                27.0 * (1.0 + 0.6 * jolt),
                pen.sway(pip as f32),
                lit,
                colors.ember.mix(colors.gold, 0.25),
            );
        }
    }

    fn string_of_lessons(&self, pen: &mut Pen, lessons: &Lessons) {
        let (content, colors) = (self.scene.content, pen.colors);
        let all = tutorial::all(lessons, content).iter().enumerate();
        let given: Vec<_> = all.filter(|(_, lesson)| tutorial::suits(lesson, self.fight, content)).collect();
        let string = |along: f32| CORNER.at(along, 0.0) + vec2(0.0, 40.0 * along * (1.0 - along));
        pen.layer(self.scene.shadowplay(), Vec2::ZERO, |pen| wash(pen, CORNER.strip(40.0, 96.0)));
        pen.line((0..=12).map(|step| string(step as f32 / 12.0)), 2.5, colors.cord);
        for (place, &(index, lesson)) in given.iter().enumerate() {
            let passed = pen.profile.progress.trials.get(&self.scene.run.setup.fighter);
            let was_done = match lessons.course {
                Some(_) => passed.is_some_and(|passed| passed.contains(&lesson.name)),
                None => index < lessons.at && !lessons.skipped.contains(&index),
            };
            let is_done = was_done || index == lessons.at && lessons.done.is_some();
            let lit = if is_done { 1.0 } else { 0.5 * f32::from(index == lessons.at) };
            let jolt = lessons
                .done
                .filter(|_| index == lessons.at)
                .map_or(0.0, |since| 1.0 - ease(pen.age(since), 24.0));
            let (height, angle) = (27.0 * (1.0 + 0.6 * jolt), pen.sway(place as f32) * 1.5);
            let at = string((place as f32 + 0.5) / given.len() as f32)
                + Vec2::from_angle(angle).rotate(vec2(0.0, height * 0.55));
            pen.lantern(at, height, angle, lit, pen.style.ranks[place * 5 / given.len()]);
        }
        pen.text(
            CORNER.strip(46.0, 44.0).after(4.0),
            Lettering::brush(36.0, colors.cream).rimmed(colors.night),
            if lessons.course.is_some() {
                &pen.words.choices[Choice::Trials].title
            } else {
                &content.tutorial.title
            },
        );
        if tutorial::lesson(lessons, content).is_some() {
            let color =
                if tutorial::is_struggling(lessons, content) { colors.gold } else { colors.faint_cream };
            let (caps, lettering) = ([pen.action_cap(Action::Pause)], pen.small(color).rimmed(colors.night));
            pen.prompt(
                CORNER.strip(94.0, 36.0).after(4.0),
                0.0,
                &caps,
                lettering,
                &content.tutorial.skip,
                false,
            );
        }
    }
}

/// An arrow at the part of the HUD that tells of this goal, if one does.
fn point_out(pen: &mut Pen, goal: Goal) {
    let (tip, way) = match goal {
        Goal::Flow => (RANK.at(0.85, 1.0), Vec2::NEG_Y),
        Goal::Stance | Goal::StrikeIn(_) | Goal::Link => (VITALS.at(0.97, 0.82), Vec2::NEG_X),
        Goal::Cast(art) => (ARTS.at((art as usize as f32 + 0.5) / Art::VARIANTS.len() as f32, 0.0), Vec2::Y),
        _ => return,
    };
    let edge = vec2(0.0, pen.viewpoint.margin.y * if tip.y < 360.0 { -1.0 } else { 1.0 });
    let at = tip + edge - way * (22.0 + 5.0 * libm::sinf(pen.seconds * 6.0));
    pen.glow(Area::around(at, 90.0, 90.0), pen.colors.gold.faded(0.5));
    pen.stamp(shape::ARROW, at, 2.1, way.to_angle(), pen.colors.night);
    pen.stamp(shape::ARROW, at, 1.6, way.to_angle(), pen.colors.gold);
}

/// The lesson's emblem in faint ink, and the builder's seal that comes down on it.
fn seal(pen: &mut Pen, lesson: &Lesson, lessons: &Lessons) {
    let (colors, at) = (pen.colors, SCROLL.at(1.0, 0.0) + vec2(-62.0, 26.0));
    let Some(since) = lessons.done else {
        return pen.stamp(lesson.emblem, at + vec2(0.0, 4.0), 0.9, 0.0, colors.faint_ink);
    };
    let down = (pen.age(since) / 8.0).min(1.0);
    let scale = 1.0 + 1.6 * (1.0 - down * down);
    pen.layer(down, Vec2::ZERO, |pen| {
        pen.stamp(shape::SEAL, at, 0.46 * scale, -0.14, colors.ember);
        pen.stamp(lesson.emblem, at, 1.0 * scale, -0.14, colors.cream);
    });
}
