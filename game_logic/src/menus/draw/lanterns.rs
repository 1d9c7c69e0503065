//! The pages that are strings of lanterns: the choice of difficulty, and the achievements.

use super::Shown;
use super::sheets::day;
use crate::menus::layout::{Item, Offer};
use crate::ui::{Area, Lettering, Pen, grouped, shape};
use paperwick_api::{VIEW, Vec2, vec2};
use paperwick_content::interface::{Choice, Word};

/// How far below its ends a string across the view hangs at `x`.
fn sag(x: f32, depth: f32) -> f32 {
    let across = (x / VIEW.x * 2.0 - 1.0).clamp(-2.0, 2.0);
    depth * (1.0 - across * across)
}

fn string(pen: &mut Pen, y: f32, depth: f32) {
    let (min, max) = pen.viewpoint.corners();
    let xs = (0..=32).map(|step| min.x + (max.x - min.x) * step as f32 / 32.0);
    pen.line(xs.map(|x| vec2(x, y + sag(x, depth))), 2.5, pen.colors.cord);
}

/// The middle of something that hangs `drop` below `hook`, swung by `angle`.
fn hanging(hook: Vec2, drop: f32, angle: f32) -> Vec2 {
    hook + Vec2::from_angle(angle).rotate(vec2(0.0, drop))
}

impl Shown<'_> {
    pub(super) fn modes(&self, pen: &mut Pen) {
        let colors = pen.colors;
        self.heading(pen, pen.phrase(Word::Vigil));
        pen.layer(self.arrived(pen, 0), Vec2::ZERO, |pen| {
            let lettering = pen.body(colors.faint_cream).rimmed(colors.night);
            pen.paragraph(Area::new(330.0, 40.0, 880.0, 70.0), lettering, 0.5, pen.phrase(Word::VigilHelp));
            string(pen, 140.0, 46.0);
        });
        self.each_item(pen, vec2(0.0, -50.0), |pen, item, lit| {
            let Offer::Difficulty(difficulty) = item.offer else { return };
            let x = item.area.centre().x;
            let (hook, angle) = (vec2(x, 140.0 + sag(x, 46.0)), pen.sway(item.place.column as f32) * 0.6);
            let (at, height) = (hanging(hook, 150.0, angle), 206.0 + 34.0 * lit);
            pen.line([hook, at], 2.5, colors.cord);
            pen.lantern(at, height, angle, 0.0, colors.paper);
            let color = colors.paper.mix(pen.style.ranks[4 - 2 * item.place.column.min(2)], 0.45);
            pen.layer(lit, Vec2::ZERO, |pen| pen.lantern(at, height, angle, 1.0, color));
            let (ink, fire) =
                if lit > 0.4 { (colors.ink, colors.red_ink) } else { (colors.cream, colors.faint_cream) };
            let title = &pen.words.difficulties[difficulty].title;
            pen.text(
                Area::around(at + vec2(0.0, 18.0), 164.0, 56.0),
                Lettering::brush(46.0, ink).centred(),
                title,
            );
            for flame in 0..=item.place.column {
                let offset = vec2((flame as f32 - item.place.column as f32 / 2.0) * 32.0, -36.0);
                pen.stamp(shape::FLAME, at + offset, 0.95, pen.sway(flame as f32 * 2.0) * 2.0 * lit, fire);
            }
        });
        let Some(Offer::Difficulty(difficulty)) = self.focus.map(|item| item.offer) else { return };
        let (profile, words) = (&self.state.profile, pen.words);
        let window = self.content.rules.challenge(difficulty).parry_window.0;
        let mut facts = words.fill(Word::ParryWindow, &[&window]);
        if let Some(best) = profile.records.best_runs.iter().find(|run| run.difficulty == difficulty) {
            facts += &format!("   \u{b7}   {}", words.fill(Word::BestHere, &[&grouped(best.score)]));
        }
        let lines = Area::new(190.0, 498.0, 900.0, 40.0);
        pen.layer(self.arrived(pen, 3) * self.focus_moved(pen), Vec2::ZERO, |pen| {
            let text = &words.difficulties[difficulty].text;
            pen.text(lines, pen.label(colors.cream).centred().rimmed(colors.night), text);
            pen.text(lines.strip(42.0, 36.0), pen.body(colors.gold).centred().rimmed(colors.night), &facts);
            if profile.settings.assists.change_the_rules() {
                let lettering = pen.body(colors.faint_cream).centred().rimmed(colors.night);
                pen.text(lines.strip(84.0, 36.0), lettering, pen.phrase(Word::AssistsOn));
            }
        });
    }

    pub(super) fn achievements(&self, pen: &mut Pen) {
        let (all, progress) = (&self.content.interface.achievements, &self.state.profile.progress);
        let (colors, words) = (pen.colors, pen.words);
        self.heading(pen, &words.choices[Choice::Achievements].title);
        self.each_item(pen, vec2(0.0, -24.0), |pen, item, lit| self.achievement(pen, item, lit));
        pen.layer(self.arrived(pen, 3), Vec2::ZERO, |pen| {
            let earned = all.iter().filter(|each| progress.achievements.contains_key(&each.key)).count();
            let count = Lettering::brush(36.0, colors.gold).to_right().rimmed(colors.night);
            pen.text(
                Area::new(900.0, 44.0, 300.0, 50.0),
                count,
                &words.fill(Word::Share, &[&earned, &all.len()]),
            );
            let Some(Offer::Achievement(index)) = self.focus.map(|item| item.offer) else { return };
            let (achievement, slip) = (&all[index], Area::new(240.0, 544.0, 800.0, 90.0));
            let state = progress.achievements.get(&achievement.key).map_or_else(
                || {
                    let nearest = progress.nearest.get(&achievement.key).copied().unwrap_or(0);
                    words.fill(Word::Nearest, &[&nearest, &achievement.goal])
                },
                |&date| words.fill(Word::EarnedOn, &[&day(date)]),
            );
            pen.slip(slip, 1.0);
            pen.layer(self.focus_moved(pen), Vec2::ZERO, |pen| {
                let inside = slip.inset(40.0, 10.0);
                pen.text(inside.strip(0.0, 38.0), pen.label(colors.ink).centred(), &achievement.text);
                pen.text(inside.strip(38.0, 30.0), pen.small(colors.red_ink).centred(), &state);
            });
        });
    }

    fn achievement(&self, pen: &mut Pen, item: &Item, lit: f32) {
        let Offer::Achievement(index) = item.offer else { return };
        let (achievement, colors) = (&self.content.interface.achievements[index], pen.colors);
        let is_earned = self.state.profile.progress.achievements.contains_key(&achievement.key);
        let (x, top) = (item.area.centre().x, item.area.min.y - 14.0);
        if item.place.column == 0 {
            string(pen, top, 22.0);
        }
        let (hook, angle) = (vec2(x, top + sag(x, 22.0)), pen.sway(index as f32) * (1.0 + 1.5 * lit));
        let at = hanging(hook, 52.0, angle);
        pen.line([hook, at], 2.0, colors.cord);
        pen.lantern(at, 76.0 + 16.0 * lit, angle, f32::from(is_earned), achievement.color);
        let ink = if is_earned { colors.ink } else { colors.faint_cream.faded(0.55 + 0.45 * lit) };
        pen.stamp(achievement.emblem, at, 1.1 + 0.25 * lit, angle, ink);
        let name = Area::around(vec2(x, hook.y + 130.0), 132.0, 62.0);
        pen.layer(lit, Vec2::ZERO, |pen| pen.key(name.inset(-5.0, 0.0), colors.paper));
        let lettering = match (lit > 0.4, is_earned) {
            (true, _) => pen.small(colors.ink),
            (false, true) => pen.small(colors.cream).rimmed(colors.night),
            (false, false) => pen.small(colors.faint_cream).rimmed(colors.night),
        };
        pen.paragraph(name.inset(4.0, 3.0), lettering.centred(), 0.5, &achievement.title);
    }
}
