//! Inkroad's own page, the typing test, and the page that takes a word list.

use paperwick_api::input::MenuAction;
use paperwick_api::profile::Category;
use paperwick_api::setup::Mode;
use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_api::typing::Journey;
use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::{Choice, Word, fill};
use paperwick_query::modes::inkroad::legs;
use paperwick_state::menus::Doing;
use strum::VariantArray;

use super::{Shown, category_word};
use crate::menus::layout::{BACK, Offer};
use crate::menus::lobby::layout::START;
use crate::menus::typed_pages::speed;
use crate::widgets::{Area, Lettering, Pen, grouped};

const HELP: Area = Area::new(140.0, 140.0, 1000.0, 84.0);
const WARNING: Area = Area::new(280.0, 652.0, 690.0, 46.0);
const PATH: Area = Area::new(140.0, 250.0, 1000.0, 60.0);

impl Shown<'_> {
    pub(super) fn way_gone(&self, journey: &Journey) -> String {
        let ((won, all), seconds) = (legs::battles(journey, self.content), journey.time.0 / TICKS_PER_SECOND);
        fill(&self.content.inkroad.signs.battles, &[&won, &all, &crate::widgets::minutes(seconds)])
    }

    pub(super) fn inkroad(&self, pen: &mut Pen) {
        let (inkroad, progress) = (&self.content.inkroad, &self.state.profile.progress.typing);
        self.heading(
            pen,
            self.content.interface.company.bill(Mode::Inkroad, false, None).map_or("", |bill| &bill.title),
        );
        self.slips(pen);
        let title = |choice| pen.words.choices[choice].title.as_str();
        match (self.focus.map(|item| item.offer), progress.shelf().nth(self.page.shelf)) {
            _ if self.page.doing == Doing::Confirming => {
                self.side_note(pen, title(Choice::SetOut), &inkroad.signs.replaces)
            }
            (Some(Offer::Choice(Choice::TakeUp)), Some(suspended)) => {
                let mut journey = suspended.journey.clone();
                legs::keep_on_the_road(&mut journey, self.content);
                let stretch = inkroad.road.get(journey.stretch as usize).map_or("", |it| &it.title);
                let (won, all) = legs::battles(&journey, self.content);
                let mut text = fill(&inkroad.signs.put_by, &[&stretch, &won, &all]);
                if !progress.also_suspended.is_empty() {
                    text += " ";
                    text += &pen
                        .words
                        .fill(Word::OtherRuns, &[&(self.page.shelf + 1), &progress.shelf().count()]);
                }
                self.side_note(pen, title(Choice::TakeUp), &text);
            }
            (Some(Offer::Choice(Choice::TakeUp)), None) => {
                self.side_note(pen, title(Choice::TakeUp), &inkroad.signs.nothing_put_by)
            }
            _ => self.note_on_focus(pen),
        }
        let apart = Category::VARIANTS[1..].iter().filter(|&&category| progress.bests(category).wpm > 0.0);
        for (row, &category) in apart.enumerate() {
            let bests = progress.bests(category);
            let speed = fill(&inkroad.signs.speed, &[&bests.wpm.round()]);
            let figures = format!("{speed}, {:.1}%, {}", bests.accuracy * 100.0, grouped(bests.score));
            pen.text(
                Area::new(830.0, 452.0 + 36.0 * row as f32, 400.0, 34.0),
                pen.small(pen.colors.gold).centred().rimmed(pen.colors.night),
                &pen.words.fill(Word::KeptApart, &[&pen.phrase(category_word(category)), &figures]),
            );
        }
        pen.typing_warning(WARNING, inkroad.dictionary.all().next().map(|word| word.as_str()));
        if progress.best_wpm > 0.0 {
            let (accuracy, score) =
                (format!("{:.1}", progress.best_accuracy * 100.0), grouped(progress.best_score));
            let bests = fill(
                &inkroad.signs.bests,
                &[
                    &progress.best_wpm.round(),
                    &accuracy,
                    &score,
                    &progress.best_battles,
                    &progress.runs_finished,
                ],
            );
            let lettering = pen.body(pen.colors.gold).to_right().rimmed(pen.colors.night);
            pen.paragraph(Area::new(400.0, 40.0, 810.0, 64.0), lettering, 0.5, &bests);
        }
    }

    pub(super) fn pace_test(&self, pen: &mut Pen) {
        let (test, signs, colors) = (&self.state.menus.pace_test, &self.content.inkroad.signs, pen.colors);
        self.heading(pen, &pen.words.choices[Choice::PaceTest].title);
        pen.layer(self.arrived(pen, 2), Vec2::ZERO, |pen| {
            pen.paragraph(
                HELP,
                pen.label(colors.cream).centred().rimmed(colors.night),
                0.3,
                &signs.test_help,
            );
            let next = test.words.iter().position(|word| word.wanted().is_some());
            for (index, word) in test.words.iter().enumerate() {
                let at = vec2(220.0 + 280.0 * (index % 4) as f32, 270.0 + 84.0 * (index / 4) as f32);
                let paper = colors.paper.brightened(if Some(index) == next { 1.0 } else { 0.72 });
                pen.word(
                    word,
                    pen.word_area(word, at, if Some(index) == next { 33.0 } else { 28.0 }),
                    paper,
                    self.content,
                );
            }
            if test.is_done() {
                let text =
                    fill(&signs.test_done, &[&speed(test).round(), &self.state.profile.settings.typing.pace]);
                pen.text(
                    HELP.moved(vec2(0.0, 380.0)),
                    Lettering::brush(40.0, colors.gold).centred().rimmed(colors.night),
                    &text,
                );
                self.button(pen, START, MenuAction::Confirm, Word::GoOn);
            }
            pen.typing_warning(WARNING, next.map(|index| test.words[index].word.as_str()));
            self.button(pen, BACK, MenuAction::Back, Word::Back);
        });
    }

    pub(super) fn word_list(&self, pen: &mut Pen) {
        let (entry, inkroad, colors) = (&self.state.menus.list_entry, &self.content.inkroad, pen.colors);
        self.heading(pen, &pen.words.choices[Choice::WordList].title);
        pen.layer(self.arrived(pen, 2), Vec2::ZERO, |pen| {
            pen.paragraph(HELP, pen.body(colors.cream).rimmed(colors.night), 0.3, &inkroad.signs.list_help);
            let (ink, room) = (pen.slip(PATH, 1.0), PATH.inset(44.0, 8.0));
            // Its end is the part that is being typed.
            let mut tails = entry.path.char_indices().map(|(start, _)| &entry.path[start..]);
            let shown =
                tails.find(|tail| pen.width(pen.label(ink), tail) <= room.size().x).unwrap_or_default();
            let caret = room.after(pen.text(room, pen.label(ink), shown) + 3.0).inset(0.0, 6.0);
            pen.line([caret.min, caret.at(0.0, 1.0)], 2.5, colors.red_ink.faded(pen.flicker(0.0).round()));
            let is_own = self.state.profile.settings.typing.words.is_some();
            let in_use = if is_own { &inkroad.signs.list_taken } else { &inkroad.signs.list_built_in };
            let in_use = fill(in_use, &[&grouped(inkroad.dictionary.all().count() as u64)]);
            pen.text(PATH.moved(vec2(0.0, 70.0)), pen.label(colors.gold).rimmed(colors.night), &in_use);
            for (index, line) in entry.refusal.iter().flat_map(|refusal| refusal.lines()).take(3).enumerate()
            {
                let area = Area::new(PATH.min.x, 390.0 + 82.0 * index as f32, PATH.size().x, 78.0);
                pen.paragraph(area, pen.body(colors.cream).rimmed(colors.night), 0.0, line);
            }
            self.button(pen, BACK, MenuAction::Back, Word::Back);
            self.button(pen, START, MenuAction::Confirm, Word::Choose);
            pen.typing_warning(WARNING, None);
        });
    }
}
