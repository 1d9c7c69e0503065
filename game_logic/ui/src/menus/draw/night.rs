//! The Long Night's pages: its own, the vows, the book of lines, its records, and the lines that the floats bear.

use std::cmp::Reverse;

use paperwick_api::profile::{Category, NightRecord};
use paperwick_api::setup::Mode;
use paperwick_api::{Name, Vec2, vec2};
use paperwick_content::interface::{Choice, Word};
use paperwick_content::schema::{Line, LineSort};
use paperwick_query::modes::night;

use super::sheets::SHEET;
use super::{Shown, category_word};
use crate::hud::night::{badge, chart};
use crate::menus::layout::Offer;
use crate::menus::night::keeping::crew_title;
use crate::widgets::{Area, Lettering, Pen, grouped, minutes, shape};

const ASIDE: Area = Area::new(700.0, 44.0, 510.0, 50.0);

impl Shown<'_> {
    pub(super) fn night(&self, pen: &mut Pen) {
        let (content, progress) = (self.content, &self.state.profile.progress.night);
        self.heading(
            pen,
            content.interface.company.bill(Mode::Night, false, None).map_or("", |bill| &bill.title),
        );
        self.slips(pen);
        self.sworn(pen);
        let is_on_the_shelf = self.focus.is_some_and(|item| item.offer == Offer::Choice(Choice::OldNight));
        let shelved = progress.shelf.get(self.page.shelf).filter(|_| is_on_the_shelf);
        let Some((put_by, river)) = shelved.zip(content.river.as_ref()) else {
            return self.note_on_focus(pen);
        };
        let (voyage, words) = (&put_by.voyage, pen.words);
        let mut text = match night::lacking(voyage, content) {
            Some(name) => words.fill(Word::NightNeeds, &[&name]),
            None => words.fill(Word::PutByAt, &[&crew_title(voyage, content), &voyage.leg, &river.length()]),
        };
        if progress.shelf.len() > 1 {
            text =
                text + " " + &words.fill(Word::OtherRuns, &[&(self.page.shelf + 1), &progress.shelf.len()]);
        }
        let title =
            voyage.date.map_or(words.choices[Choice::OldNight].title.clone(), |date| date.to_string());
        self.side_note(pen, &title, &text);
        pen.layer(self.arrived(pen, 4), Vec2::ZERO, |pen| {
            chart::draw(pen, Area::new(90.0, 550.0, 1100.0, 60.0), voyage, content);
        });
    }

    fn sworn(&self, pen: &mut Pen) {
        let vows = Vec::from_iter(self.state.profile.progress.night.vows.iter().copied());
        let worth = (100.0 * night::worth(&vows, self.content)).round();
        if worth > 0.0 {
            let text = format!(
                "{}: {}",
                pen.words.choices[Choice::Vows].title,
                pen.words.fill(Word::VowsWorth, &[&worth])
            );
            pen.text(
                ASIDE,
                Lettering::brush(34.0, pen.colors.gold).to_right().rimmed(pen.colors.night),
                &text,
            );
        }
    }

    pub(super) fn vows(&self, pen: &mut Pen) {
        let (lines, sworn) = (self.content.lines.entries(), &self.state.profile.progress.night.vows);
        self.heading(pen, &pen.words.choices[Choice::Vows].title);
        self.sworn(pen);
        self.each_item(pen, vec2(-50.0, 0.0), |pen, item, lit| {
            let Offer::Vow(index) = item.offer else { return };
            let (vow, is_sworn) = (&lines[index].value, sworn.contains(&lines[index].name));
            let (ink, room) = (pen.slip(item.area, lit), item.area.inset(26.0, 6.0));
            let at = room.left(44.0).centre();
            pen.lantern(at, 44.0, 0.0, is_sworn.into(), vow.color);
            pen.stamp(
                vow.emblem,
                at,
                0.66,
                0.0,
                if is_sworn { pen.colors.ink } else { pen.colors.faint_cream },
            );
            pen.text(room.after(60.0).left(270.0), pen.label(ink), &vow.title);
            let worth = (100.0 * vow.vow_worth().unwrap_or(0.0)).round();
            pen.text(
                room.right(130.0),
                pen.small(ink).to_right(),
                &pen.words.fill(Word::VowsWorth, &[&worth]),
            );
            if is_sworn {
                pen.text(room.right(230.0).left(90.0), Lettering::brush(27.0, ink), pen.phrase(Word::Sworn));
            }
        });
        if let Some(Offer::Vow(index)) = self.focus.map(|item| item.offer) {
            self.side_note(pen, &lines[index].value.title, &lines[index].value.text);
        }
    }

    /// What is yet to be done for it.
    fn lock(&self, line: &Line) -> Option<&str> {
        let name = line.deed.filter(|deed| !self.state.profile.progress.night.deeds.contains(deed))?;
        self.content
            .river
            .iter()
            .flat_map(|it| &it.deeds)
            .find(|deed| deed.name == name)
            .map(|it| it.text.as_str())
    }

    pub(super) fn book_of_lines(&self, pen: &mut Pen) {
        let (lines, known) = (self.content.lines.entries(), &self.state.profile.progress.night.known);
        let (colors, words) = (pen.colors, pen.words);
        self.heading(pen, &words.choices[Choice::Lines].title);
        self.each_item(pen, vec2(0.0, -24.0), |pen, item, lit| {
            let Offer::Line(index) = item.offer else { return };
            let (line, at) = (&lines[index].value, item.area.centre());
            pen.layer(lit, Vec2::ZERO, |pen| pen.key(item.area.inset(2.0, 2.0), colors.paper));
            if known.contains(&lines[index].name) {
                return badge(pen, at, 62.0, line);
            }
            pen.lantern(at, 62.0, 0.0, 0.0, line.color);
            let (emblem, size) =
                if self.lock(line).is_some() { (shape::CROSS, 1.0) } else { (line.emblem, 0.95) };
            pen.stamp(emblem, at, size, 0.0, colors.faint_cream.faded(0.8));
        });
        pen.layer(self.arrived(pen, 3), Vec2::ZERO, |pen| {
            let all = lines.iter().filter(|it| it.value.vow_worth().is_none());
            let share = words.fill(
                Word::Share,
                &[&all.clone().filter(|it| known.contains(&it.name)).count(), &all.count()],
            );
            pen.text(ASIDE, Lettering::brush(36.0, colors.gold).to_right().rimmed(colors.night), &share);
            let Some(Offer::Line(index)) = self.focus.map(|item| item.offer) else { return };
            let (line, slip) = (&lines[index].value, Area::new(140.0, 496.0, 1000.0, 140.0));
            let title = |id| &self.content.lines[id].title;
            let remark = match (self.lock(line), line.sort) {
                (Some(deed), _) => words.fill(Word::ToUnlock, &[&deed]),
                (_, LineSort::Own(kind)) => {
                    words.fill(Word::OwnLine, &[&self.content.kinds[kind].look(1).title])
                }
                (_, LineSort::Rhyme(first, second)) => {
                    words.fill(Word::MadeOf, &[title(first), title(second)])
                }
                _ => night::partners(lines[index].id, self.content)
                    .next()
                    .map_or(String::new(), |(other, _)| words.fill(Word::RhymesWith, &[title(other)])),
            };
            pen.slip(slip, 1.0);
            let inside = slip.inset(56.0, 14.0);
            pen.text(inside.strip(0.0, 42.0), Lettering::brush(34.0, colors.red_ink).centred(), &line.title);
            pen.text(inside.strip(44.0, 34.0), pen.label(colors.ink).centred(), &line.text);
            pen.text(inside.strip(80.0, 30.0), pen.small(colors.red_ink).centred(), &remark);
        });
    }

    pub(super) fn nights(&self, pen: &mut Pen) {
        let (records, colors) = (&self.state.profile.records.nights, pen.colors);
        let mut bests =
            Vec::from_iter(records.bests.iter().filter(|it| it.fighters.contains(&self.page.fighter)));
        bests.sort_by_key(|it| (it.category, Reverse(it.score)));
        self.scroll(pen, SHEET, |pen, page| {
            self.sheet_heading(pen, page, self.title_of(self.page.fighter));
            if bests.is_empty() {
                pen.text(page.strip(80.0, 40.0), pen.body(colors.faint_ink), pen.phrase(Word::NoNights));
            }
            for (index, best) in bests.iter().take(7).enumerate() {
                self.best(pen, page.strip(74.0 + 38.0 * index as f32, 38.0), best);
            }
            let almanac = page.strip(352.0, 40.0);
            pen.text(
                almanac,
                Lettering::brush(30.0, colors.red_ink),
                &pen.words.choices[Choice::Almanac].title,
            );
            for (index, entry) in records.almanac.values().rev().take(3).enumerate() {
                pen.text(
                    almanac.strip(42.0 + 32.0 * index as f32, 30.0),
                    pen.small(colors.ink),
                    &entry.result,
                );
            }
        });
        self.each_item(pen, Vec2::ZERO, |pen, item, lit| self.fighter_slip(pen, item.area, lit));
    }

    fn best(&self, pen: &mut Pen, row: Area, best: &NightRecord) {
        let (colors, words) = (pen.colors, pen.words);
        pen.line([row.min, row.at(1.0, 0.0)], 1.0, colors.faint_ink.faded(0.3));
        pen.text(row.left(130.0), pen.label(colors.ink).to_right(), &grouped(best.score));
        let length = self.content.river.as_ref().map_or(0, |river| river.length());
        let reached = match best.dawn {
            Some(seconds) => words.fill(Word::DawnIn, &[&minutes(seconds)]),
            None => words.fill(Word::FightsWon, &[&best.fights, &length]),
        };
        pen.text(row.after(156.0).left(170.0), pen.body(colors.red_ink), &reached);
        let vows = Vec::from_iter(best.vows.iter().copied());
        let partner =
            best.fighters.iter().filter(|_| best.fighters.len() > 1).find(|&&it| it != self.page.fighter);
        let mut terms = vec![words.difficulties[best.difficulty].title.as_str()];
        terms.extend((best.category != Category::Plain).then(|| pen.phrase(category_word(best.category))));
        terms.extend(partner.or(best.fighters.get(1)).map(|&name: &Name| self.title_of(name)));
        terms.extend(night::lines(&vows, self.content).map(|(_, vow)| vow.title.as_str()));
        terms.extend(vows.is_empty().then(|| pen.phrase(Word::NoVows)));
        pen.text(row.after(340.0), pen.small(colors.faint_ink), &terms.join(", "));
    }

    pub(super) fn ribs(&self, pen: &mut Pen) {
        let Some(run) = &self.state.run else { return };
        let person =
            run.fight.people().find(|it| it.player() == Some(pen.player)).unwrap_or(run.fight.hero());
        let (lines, colors) = (&person.marks.lines, pen.colors);
        self.scroll(pen, SHEET, |pen, page| {
            if lines.is_empty() {
                pen.text(page, pen.label(colors.faint_ink).centred(), pen.phrase(Word::NothingWritten));
            }
            let pitch = (page.size().y / lines.len().max(1) as f32).min(72.0);
            for (place, &line) in lines.iter().enumerate() {
                let (line, row) = (&self.content.lines[line], page.strip(pitch * place as f32, pitch));
                badge(pen, row.left(56.0).centre(), (pitch * 0.8).min(52.0), line);
                pen.text(row.after(70.0).left(300.0), Lettering::brush(28.0, colors.red_ink), &line.title);
                pen.paragraph(row.after(386.0), pen.body(colors.ink), 0.5, &line.text);
            }
        });
    }
}
