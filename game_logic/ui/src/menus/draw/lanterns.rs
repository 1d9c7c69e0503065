//! The pages that are strings of lanterns: the choice of mode, and the achievements.

use paperwick_api::input::MenuAction;
use paperwick_api::setup::Mode;
use paperwick_api::{VIEW, Vec2, vec2};
use paperwick_content::interface::{Choice, Word};

use super::Shown;
use super::sheets::day;
use crate::menus::layout::{Item, NEXT_STRING, Offer};
use crate::widgets::{Area, Lettering, Pen, grouped};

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
        let (colors, bills) = (pen.colors, &self.content.interface.company.bills);
        self.heading(pen, pen.phrase(Word::Modes));
        pen.layer(self.arrived(pen, 0), Vec2::ZERO, |pen| string(pen, 140.0, 46.0));
        self.each_item(pen, vec2(0.0, -50.0), |pen, item, lit| {
            let Offer::Bill(index) = item.offer else { return };
            let (bill, x, size) = (&bills[index], item.area.centre().x, item.area.size().x / 174.0);
            let (hook, angle) = (vec2(x, 140.0 + sag(x, 46.0)), pen.sway(index as f32) * 0.6);
            let (at, height) = (hanging(hook, 120.0, angle), (146.0 + 34.0 * lit) * size);
            pen.line([hook, at], 2.5, colors.cord);
            pen.lantern(at, height, angle, 0.0, colors.paper);
            pen.layer(lit, Vec2::ZERO, |pen| pen.lantern(at, height, angle, 1.0, bill.badge.color));
            let ink = if lit > 0.4 { colors.red_ink } else { bill.badge.color };
            pen.stamp(bill.badge.emblem, at, (1.7 + 0.4 * lit) * size, angle, ink);
            let title =
                Lettering::brush((32.0 + 4.0 * lit) * size.sqrt(), colors.cream.mix(colors.gold, lit))
                    .centred();
            let under = Area::around(vec2(x, hook.y + 172.0 + 90.0 * size), 166.0 * size, 48.0);
            if pen.width(title, &bill.title) > under.size().x * 1.3 {
                pen.paragraph(under.strip(8.0, 68.0), title.rimmed(colors.night), 0.0, &bill.title);
            } else {
                pen.text(under, title.rimmed(colors.night), &bill.title);
            }
        });
        let Some(Offer::Bill(index)) = self.focus.map(|item| item.offer) else { return };
        let (profile, bill, lines) =
            (&self.state.profile, &bills[index], Area::new(140.0, 498.0, 1000.0, 40.0));
        let mut facts = bill.people.clone();
        if bill.mode == Mode::Vigil && bill.game.is_none() && profile.records.best_score > 0 {
            facts += &format!(
                "   \u{b7}   {}",
                pen.words.fill(Word::BestHere, &[&grouped(profile.records.best_score)])
            );
        }
        pen.layer(self.arrived(pen, 3) * self.focus_moved(pen), Vec2::ZERO, |pen| {
            pen.text(lines, pen.label(colors.cream).centred().rimmed(colors.night), &bill.text);
            pen.text(lines.strip(42.0, 36.0), pen.body(colors.gold).centred().rimmed(colors.night), &facts);
            if bill.mode == Mode::Vigil && profile.settings.assists.change_the_rules() {
                let lettering = pen.body(colors.faint_cream).centred().rimmed(colors.night);
                pen.text(lines.strip(84.0, 36.0), lettering, pen.phrase(Word::AssistsOn));
            }
        });
    }

    /// Names the lanterns that hang out of sight.
    pub(super) fn next_string(&self, pen: &mut Pen) {
        let (bills, next) = (&self.content.interface.company.bills, (self.page.top + 1) % self.layout.rows);
        let mut titles = Vec::from_iter(self.layout.items.iter().filter_map(|item| match item.offer {
            Offer::Bill(index) if item.place.row == next => Some(bills[index].title.as_str()),
            _ => None,
        }));
        if titles.len() > 3 {
            titles.splice(3.., ["..."]);
        }
        let cap = pen.menu_cap(if next == 0 { MenuAction::Up } else { MenuAction::Down });
        let lettering = pen.body(pen.colors.gold).rimmed(pen.colors.night);
        pen.prompt(NEXT_STRING, 0.5, &[cap], lettering, &titles.join(", "), false);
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
