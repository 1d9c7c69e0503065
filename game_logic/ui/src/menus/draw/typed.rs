//! How a run of Inkroad went: speed, accuracy, a graph, and the weakest keys.

use paperwick_api::profile::Category;
use paperwick_api::typing::{Keystrokes, words_a_minute};
use paperwick_api::vec2;
use paperwick_content::interface::{SMALLEST_TEXT, Word, fill};
use paperwick_state::fight::Fight;
use paperwick_state::inkroad::{Leg, Road};

use super::{Shown, category_word};
use crate::menus::inkroad::figures;
use crate::widgets::{Area, Lettering, Pen, grouped};

const WEAKEST: usize = 5;

/// The letters that were missed, the most often missed first, each with the share of tries that missed it.
pub fn weakest_keys(keys: &Keystrokes) -> Vec<(char, f32)> {
    let mut missed: Vec<_> = keys.letters.iter().filter(|(_, (_, missed))| *missed > 0).collect();
    // A few tries more in the reckoning keep one slip on a rare letter from topping the list.
    let share = |&(hit, missed): &(u32, u32), more: f32| missed as f32 / (hit as f32 + missed as f32 + more);
    missed.sort_by(|a, b| share(b.1, 10.0).total_cmp(&share(a.1, 10.0)));
    missed.into_iter().take(WEAKEST).map(|(&letter, counts)| (letter, share(counts, 0.0))).collect()
}

impl Shown<'_> {
    pub(super) fn typed(&self, pen: &mut Pen, page: Area, fight: &Fight, road: &Road) {
        let (signs, colors, journey, left) =
            (&self.content.inkroad.signs, pen.colors, &road.journey, page.left(450.0));
        let heading = match road.leg {
            Leg::Done => &signs.finished,
            _ if fight.hero().is_standing() && self.state.menus.attempt.is_shelved => &signs.resting,
            _ if fight.hero().is_standing() => &pen.words.phrases[Word::Left],
            _ => &signs.fell,
        };
        self.sheet_heading(pen, left, heading);
        pen.text(left.strip(74.0, 36.0), pen.body(colors.faint_ink), &self.way_gone(journey));
        let (wpm, accuracy, attempt) =
            (journey.keys.words_a_minute(), journey.keys.accuracy(), &self.state.menus.attempt);
        pen.text(
            left.strip(126.0, 110.0),
            Lettering::brush(92.0, colors.ink),
            &fill(&signs.speed, &[&wpm.round()]),
        );
        let is_best = |now, before| attempt.in_earnest && figures(journey).is_some() && now > before;
        let before = attempt.bests_before[attempt.category() as usize];
        let mut best = if is_best(wpm, before.wpm) {
            pen.phrase(Word::NewRecord).to_owned()
        } else {
            fill(&signs.best, &[&fill(&signs.speed, &[&before.wpm.round()])])
        };
        if attempt.category() != Category::Plain {
            best = pen.words.fill(Word::KeptApart, &[&pen.phrase(category_word(attempt.category())), &best]);
        }
        if is_best(wpm, before.wpm) || before.wpm > 0.0 {
            pen.text(left.strip(240.0, 34.0), pen.body(colors.red_ink), &best);
        }
        let rows = [
            (
                signs.accuracy.as_str(),
                format!("{:.1}%", accuracy * 100.0),
                is_best(accuracy, before.accuracy),
            ),
            (pen.phrase(Word::Score), grouped(fight.score), false),
            (
                pen.words.dials[paperwick_content::interface::Dial::Pace].title.as_str(),
                fill(&signs.speed, &[&journey.pace.round()]),
                false,
            ),
        ];
        for (index, (name, value, is_best)) in rows.into_iter().enumerate() {
            let row = left.strip(310.0 + 52.0 * index as f32, 52.0);
            pen.line([row.min, row.at(1.0, 0.0)], 1.0, colors.faint_ink.faded(0.3));
            pen.text(row.left(200.0), pen.body(colors.faint_ink), name);
            pen.text(
                row.after(210.0),
                pen.label(if is_best { colors.red_ink } else { colors.ink }).to_right(),
                &value,
            );
        }
        self.speed_graph(pen, page.right(470.0).strip(4.0, 280.0), &journey.keys);
        self.weakest(pen, page.right(470.0).strip(310.0, 180.0), &journey.keys);
    }

    fn speed_graph(&self, pen: &mut Pen, area: Area, keys: &Keystrokes) {
        let colors = pen.colors;
        pen.text(
            area.strip(0.0, 36.0),
            Lettering::brush(30.0, colors.ink),
            &self.content.inkroad.signs.graph,
        );
        let marks: Vec<_> = [Default::default()].into_iter().chain(keys.trace.iter().copied()).collect();
        let mut speeds: Vec<f32> = marks
            .windows(2)
            .map(|pair| words_a_minute(pair[1].0.saturating_sub(pair[0].0), pair[1].1 - pair[0].1))
            .collect();
        // Too short a run for a line of its own is level.
        if speeds.len() < 2 {
            speeds = vec![keys.words_a_minute(); 2];
        }
        let (plot, top) = (
            area.strip(54.0, area.size().y - 66.0).after(46.0),
            (speeds.iter().fold(1.0, |a: f32, &b| a.max(b)) / 20.0).ceil() * 20.0,
        );
        for quarter in 0..=4 {
            let left = plot.at(0.0, 1.0 - quarter as f32 / 4.0);
            pen.line([left, vec2(plot.max.x, left.y)], 1.0, colors.faint_ink.faded(0.3));
            let lettering = Lettering::plain(SMALLEST_TEXT, colors.faint_ink).to_right();
            pen.text(
                Area::around(left - vec2(28.0, 0.0), 42.0, 20.0),
                lettering,
                &(top * quarter as f32 / 4.0).to_string(),
            );
        }
        let points = || {
            speeds
                .iter()
                .enumerate()
                .map(|(index, speed)| plot.at(index as f32 / (speeds.len() - 1) as f32, 1.0 - speed / top))
        };
        pen.shade_under(points(), plot.max.y, colors.ember.faded(0.36));
        points().zip(points().skip(1)).for_each(|(from, to)| pen.line([from, to], 2.6, colors.red_ink));
    }

    fn weakest(&self, pen: &mut Pen, area: Area, keys: &Keystrokes) {
        let (colors, signs, weakest) = (pen.colors, &self.content.inkroad.signs, weakest_keys(keys));
        pen.text(area.strip(0.0, 36.0), Lettering::brush(30.0, colors.ink), &signs.weakest);
        if weakest.is_empty() {
            pen.text(area.strip(56.0, 40.0), pen.body(colors.faint_ink), &signs.no_slips);
        }
        for (index, (letter, share)) in weakest.into_iter().enumerate() {
            let place = area.after(92.0 * index as f32).left(76.0);
            pen.key(place.strip(54.0, 64.0), colors.dusk);
            pen.text(
                place.strip(54.0, 60.0),
                Lettering::plain(38.0, colors.cream).centred(),
                &letter.to_string(),
            );
            let missed = pen.words.fill(Word::Percent, &[&(share * 100.0).round()]);
            pen.text(place.strip(126.0, 30.0), pen.body(colors.red_ink).centred(), &missed);
        }
    }
}
