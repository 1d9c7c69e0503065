//! The pages that are read from a scroll: the records, how to play, and the credits.

use paperwick_api::id::KindId;
use paperwick_api::profile::{BEST_RUNS, Category, Date, Measure};
use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::{Choice, Lesson, Trick, Word};
use strum::VariantArray;

use super::{Shown, category_word};
use crate::menus::layout::{Item, Offer};
use crate::widgets::{Area, Lettering, Pen, ease, grouped};

pub(super) const SHEET: Area = Area::new(90.0, 48.0, 1100.0, 570.0);

/// The date alone, in UTC.
pub fn day(date: Date) -> String {
    date.to_string().chars().take(10).collect()
}

fn name_of(measure: Measure) -> Word {
    match measure {
        Measure::Score => Word::Score,
        Measure::Wave => Word::Wave,
        Measure::Kills => Word::Kills,
        Measure::Combo => Word::Combo,
        Measure::Flow => Word::Flow,
    }
}

impl Shown<'_> {
    /// Unrolls a scroll, and then has `write` fill the room inside its margins.
    pub(super) fn scroll(&self, pen: &mut Pen, sheet: Area, write: impl FnOnce(&mut Pen, Area)) {
        let length = pen.style.timing.enter.0 as f32;
        pen.layer(ease(self.age, length * 0.4), Vec2::ZERO, |pen| pen.sheet(sheet, ease(self.age, length)));
        pen.layer(ease(self.age - length * 0.6, length), Vec2::ZERO, |pen| {
            write(pen, sheet.inset(56.0, 30.0))
        });
    }

    pub(super) fn sheet_heading(&self, pen: &mut Pen, area: Area, text: &str) {
        let width = pen.text(area.strip(0.0, 54.0), Lettering::brush(48.0, pen.colors.ink), text);
        pen.stroke(area.strip(54.0, 12.0).left(width + 50.0), self.arrived(pen, 6), pen.colors.red_ink);
    }

    pub(super) fn records(&self, pen: &mut Pen) {
        let (records, colors, words) = (&self.state.profile.records, pen.colors, pen.words);
        self.each_item(pen, vec2(0.0, 20.0), |pen, item, lit| {
            let title = match item.offer {
                Offer::Category(category) => pen.phrase(category_word(category)),
                _ => &words.choices[Choice::Ledger].title,
            };
            let ink = pen.slip(item.area, lit);
            pen.text(item.area.inset(16.0, 6.0), pen.label(ink).centred(), title);
        });
        let Some(Item { offer: Offer::Category(category), .. }) = self.focus else { return self.feats(pen) };
        let bests = records.bests(category);
        self.scroll(pen, SHEET, |pen, page| {
            self.sheet_heading(pen, page.left(240.0), &words.choices[Choice::Records].title);
            let Some(last_played) = records.last_played.filter(|_| bests != Default::default()) else {
                pen.paragraph(page, pen.label(colors.faint_ink).centred(), 0.5, pen.phrase(Word::NoRuns));
                return;
            };
            let mut rest = page.after(270.0);
            for &measure in Measure::VARIANTS {
                let cell = rest.left(if measure == Measure::Score { 238.0 } else { 120.0 });
                let best = grouped(bests.of(measure));
                pen.text(
                    cell.strip(0.0, 28.0),
                    pen.small(colors.faint_ink).centred(),
                    pen.phrase(name_of(measure)),
                );
                pen.text(
                    cell.strip(28.0, 50.0).inset(6.0, 0.0),
                    Lettering::brush(44.0, colors.red_ink).centred(),
                    &best,
                );
                rest = rest.after(cell.size().x);
            }
            let heads = [Word::Score, Word::Wave, Word::Kills, Word::Combo, Word::Difficulty, Word::Date];
            let heads = heads.map(|word| pen.phrase(word).to_owned());
            table_row(pen, page.strip(104.0, 34.0), pen.small(colors.faint_ink), "", &heads);
            pen.line([page.strip(140.0, 0.0).min, page.strip(140.0, 0.0).max], 1.5, colors.faint_ink);
            for (index, run) in records.runs(category).take(BEST_RUNS).enumerate() {
                let row = page.strip(146.0 + 40.0 * index as f32, 40.0);
                let difficulty = words.difficulties[run.difficulty].title.clone();
                let [score, wave, kills, combo] =
                    [run.score, run.wave.into(), run.kills.into(), run.combo.into()].map(grouped);
                let ink = if run.date == last_played { colors.red_ink } else { colors.ink };
                let cells = [score, wave, kills, combo, difficulty, day(run.date)];
                pen.layer(self.arrived(pen, 4 + index), Vec2::ZERO, |pen| {
                    table_row(pen, row, pen.body(ink), &format!("{}.", index + 1), &cells);
                    pen.line([row.at(0.0, 1.0), row.max], 1.0, colors.faint_ink.faded(0.25));
                });
            }
            let (foot, lettering) = (page.strip(476.0, 32.0), pen.small(colors.faint_ink));
            pen.text(
                foot.left(680.0),
                lettering,
                &words.fill(Word::RunsPlayed, &[&records.runs_played, &day(last_played)]),
            );
            if category != Category::Plain {
                pen.text(foot.right(290.0), lettering.to_right(), pen.phrase(Word::AssistedKey));
            }
        });
    }

    pub(super) fn guide(&self, pen: &mut Pen) {
        let chapters = &self.content.interface.guide.chapters;
        self.each_item(pen, vec2(0.0, -20.0), |pen, item, lit| {
            let (Offer::Chapter(index), ink) = (item.offer, pen.slip(item.area, lit)) else { return };
            pen.text(item.area.inset(16.0, 6.0), pen.label(ink).centred(), &chapters[index].title);
        });
        let Some(Item { offer: Offer::Chapter(index), .. }) = self.focus else { return };
        self.scroll(pen, Area::new(90.0, 104.0, 1100.0, 516.0), |pen, page| {
            let lessons = &chapters[index].lessons;
            let pitch = page.size() / lessons.len().max(1) as f32;
            let is_parade = lessons.iter().all(|lesson| lesson.foe.is_some());
            if is_parade {
                pen.swash(
                    page.strip(4.0, 250.0).inset(-44.0, 0.0),
                    1.0,
                    pen.colors.night.mix(pen.colors.dusk, 0.35),
                );
            }
            for (row, lesson) in lessons.iter().enumerate() {
                let written = ease(pen.age(self.page.focus_age) - row as f32, 8.0);
                pen.layer(written, vec2(12.0 * (1.0 - written), 0.0), |pen| {
                    if is_parade {
                        return self.show_foe(pen, page.after(pitch.x * row as f32).left(pitch.x), lesson);
                    }
                    let area = page.strip(pitch.y * row as f32, pitch.y);
                    let company = &self.content.interface.company;
                    write_lesson(
                        pen,
                        area,
                        lesson,
                        self.pupil().and_then(|it| company.trick(it, &lesson.actions)),
                    );
                    if row > 0 {
                        pen.line([area.min, area.at(1.0, 0.0)], 1.0, pen.colors.faint_ink.faded(0.25));
                    }
                });
            }
        });
    }

    /// The fighter of whoever has opened How to play.
    fn pupil(&self) -> Option<KindId> {
        let player = Some(self.state.menus.attempt.paused_by);
        Some(self.state.run.as_ref()?.fight.people().find(|person| person.player() == player)?.kind)
    }

    fn show_foe(&self, pen: &mut Pen, column: Area, lesson: &Lesson) {
        let (colors, Some(foe)) = (pen.colors, lesson.foe) else { return };
        pen.portrait(
            self.content,
            self.content.kinds[foe].look(1).rig,
            column.at(0.42, 0.0) + vec2(0.0, 222.0),
            (160.0 / self.content.kinds[foe].body.height).min(0.8),
        );
        pen.text(column.strip(258.0, 40.0), Lettering::brush(32.0, colors.red_ink).centred(), &lesson.title);
        pen.paragraph(
            column.strip(300.0, 160.0).inset(6.0, 0.0),
            pen.small(colors.ink).centred(),
            0.0,
            &lesson.text,
        );
    }

    pub(super) fn credits(&self, pen: &mut Pen) {
        let (colors, words) = (pen.colors, pen.words);
        self.scroll(pen, SHEET, |pen, page| {
            self.sheet_heading(pen, page, &words.choices[Choice::Credits].title);
            let pitch = (page.size().y - 84.0) / words.credits.len().max(1) as f32;
            for (row, credit) in words.credits.iter().enumerate() {
                let area = page.strip(84.0 + pitch * row as f32, pitch);
                pen.text(area.left(250.0), Lettering::brush(34.0, colors.red_ink), &credit.title);
                pen.paragraph(area.after(280.0), pen.body(colors.ink), 0.5, &credit.text);
            }
        });
    }
}

fn table_row(pen: &mut Pen, row: Area, lettering: Lettering, number: &str, cells: &[String; 6]) {
    pen.text(row.left(40.0), lettering, number);
    let mut rest = row.after(40.0);
    for (text, width) in cells.iter().zip([190.0, 120.0, 120.0, 130.0, 185.0, 203.0]) {
        pen.text(rest.left(width).after(14.0), lettering.to_right(), text);
        rest = rest.after(width);
    }
}

fn write_lesson(pen: &mut Pen, area: Area, lesson: &Lesson, trick: Option<&Trick>) {
    let colors = pen.colors;
    let (title, text) = trick.map_or((&lesson.title, &lesson.text), |trick| (&trick.title, &trick.text));
    if let Some(emblem) = lesson.emblem {
        pen.stamp(emblem, area.left(40.0).centre(), 1.05, 0.0, colors.ink);
    }
    let after_emblem = area.after(if lesson.emblem.is_some() { 58.0 } else { 0.0 });
    pen.text(after_emblem.left(176.0), Lettering::brush(32.0, colors.red_ink), title);
    let mut keys = area.after(256.0).left(128.0);
    let most = keys.size().x / lesson.actions.len().max(1) as f32 - 4.0;
    for &action in &lesson.actions {
        keys = keys.after(pen.keycap(keys.left(most), 0.0, &pen.action_cap(action), true) + 4.0);
    }
    pen.paragraph(area.after(390.0).inset(0.0, 3.0), pen.body(colors.ink), 0.5, text);
}
