//! The story of a night: how it ended, what was written, and how the light held from fight to fight.

use paperwick_api::night::{Stop, Voyage};
use paperwick_api::profile::Category;
use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::Word;
use paperwick_query::modes::night::{self, river};
use paperwick_state::fight::Fight;
use paperwick_state::night::Night;

use super::{Shown, category_word};
use crate::hud::night::{badge, chart, title_of, unlocked};
use crate::menus::night::keeping::{self, crew_title};
use crate::widgets::{Area, Lettering, Pen, ease, grouped, minutes, shape};

impl Shown<'_> {
    pub(super) fn story(&self, pen: &mut Pen, page: Area, fight: &Fight, night: &Night) {
        let (voyage, colors) = (&night.voyage, pen.colors);
        let heading = match voyage.dawn {
            Some(_) => Word::Sunrise,
            None if fight.over || !fight.hero().is_standing() => Word::Fell,
            None => Word::Left,
        };
        let left = page.left(560.0);
        self.sheet_heading(pen, left, pen.phrase(heading));
        pen.paragraph(left.strip(72.0, 132.0), pen.body(colors.ink), 0.0, &self.telling(pen, fight, voyage));
        self.night_score(pen, left.strip(204.0, 96.0), fight, voyage);
        self.written(pen, page.right(400.0).strip(0.0, 300.0), fight);
        self.light(pen, page.strip(306.0, 166.0), fight, voyage);
        let footnote = keeping::result(self.state, self.content)
            .or_else(|| unlocked(self.state.menus.attempt.deeds.iter().map(|it| it.0), self.content));
        pen.text(page.strip(480.0, 32.0), pen.small(colors.red_ink).centred(), &footnote.unwrap_or_default());
    }

    fn telling(&self, pen: &Pen, fight: &Fight, voyage: &Voyage) -> String {
        let (content, words, length) = (self.content, pen.words, river(self.content).length());
        let crew = crew_title(voyage, content);
        let mut sentences = vec![match voyage.dawn {
            Some(_) if voyage.leg > length => words.fill(Word::StayedOn, &[&crew, &(voyage.leg - length)]),
            Some(time) => words.fill(Word::SawDawn, &[&crew, &minutes(time.0 / TICKS_PER_SECOND)]),
            None => words.fill(
                Word::NightEnded,
                &[&crew, &content.arenas[fight.arena].title, &voyage.log.len(), &length],
            ),
        }];
        let felled_by = fight.tally.felled_by.filter(|_| !fight.hero().is_standing());
        sentences.extend(felled_by.map(|kind| words.fill(Word::LastBlow, &[&self.foe(kind, fight)])));
        let skipped = voyage.leg.min(length).saturating_sub(voyage.log.len() as u32);
        let closest = (skipped..).zip(&voyage.log).min_by(|a, b| a.1.health.total_cmp(&b.1.health));
        sentences.extend(closest.filter(|(_, it)| it.health < 0.5).map(|(leg, it)| {
            words
                .fill(Word::ClosestCall, &[&title_of(&it.channel, leg, content), &(100.0 * it.health).ceil()])
        }));
        let clean = voyage.log.iter().filter(|it| it.is_clean).count();
        sentences.extend((clean > 0).then(|| words.fill(Word::CleanFights, &[&clean])));
        sentences.join(" ")
    }

    fn night_score(&self, pen: &mut Pen, area: Area, fight: &Fight, voyage: &Voyage) {
        let (attempt, colors, words) = (&self.state.menus.attempt, pen.colors, pen.words);
        let shown = (fight.score as f64 * f64::from(ease(self.counted(pen), 1.0))) as u64;
        pen.text(area.strip(0.0, 68.0).left(330.0), Lettering::brush(68.0, colors.ink), &grouped(shown));
        let chances = u64::from(fight.tally.parries) + u64::from(fight.tally.parries_missed);
        let rate = (u64::from(fight.tally.parries) * 100 + chances / 2).checked_div(chances).unwrap_or(0);
        let worth = (100.0 * night::worth(&voyage.vows, self.content)).round();
        let mut remarks = vec![
            words.difficulties[fight.difficulty].title.clone(),
            format!("{} {}", pen.phrase(Word::ParryRate), words.fill(Word::Percent, &[&rate])),
        ];
        remarks.extend((worth > 0.0).then(|| words.fill(Word::VowsWorth, &[&worth])));
        remarks.extend(
            (attempt.category() != Category::Plain)
                .then(|| words.fill(category_word(attempt.category()), &[])),
        );
        remarks.extend((!attempt.in_earnest).then(|| words.fill(Word::NotRecorded, &[])));
        pen.text(area.strip(68.0, 28.0), pen.small(colors.faint_ink), &remarks.join(" \u{b7} "));
        let is_like = |best: &&paperwick_api::profile::NightRecord| {
            best.fighters.iter().eq(voyage.crew.iter().map(|hand| &hand.fighter))
                && best.vows == voyage.vows.iter().copied().collect()
                && (best.difficulty, best.category) == (fight.difficulty, attempt.category())
        };
        let best = attempt.records_before.nights.bests.iter().find(is_like).map_or(0, |best| best.score);
        let since = pen.age(attempt.ended) - pen.style.timing.count_up.0 as f32;
        pen.layer(
            ease(since, 6.0) * f32::from(attempt.in_earnest && fight.score > best),
            Vec2::ZERO,
            |pen| {
                let at = area.right(116.0).centre() - vec2(0.0, 6.0);
                pen.stamp(shape::SEAL, at, 0.9 + 0.9 * (1.0 - ease(since, 7.0)), -0.06, colors.red_ink);
                let lettering = Lettering::brush(25.0, colors.cream).centred();
                pen.paragraph(Area::around(at, 76.0, 66.0), lettering, 0.5, pen.phrase(Word::NewRecord));
            },
        );
    }

    /// The first player's lines, which read as the night's poem.
    fn written(&self, pen: &mut Pen, area: Area, fight: &Fight) {
        let lines = fight.hero().marks.lines.iter().map(|&line| &self.content.lines[line]);
        let lines = Vec::from_iter(lines.filter(|line| line.vow_worth().is_none()));
        let pitch = (area.size().y / lines.len().max(1) as f32).min(50.0);
        for (place, line) in lines.into_iter().enumerate() {
            let row = area.strip(pitch * place as f32, pitch);
            let ink = if line.is_for_a_rib() { pen.colors.ink } else { pen.colors.red_ink };
            pen.layer(self.arrived(pen, 6 + 3 * place), Vec2::ZERO, |pen| {
                badge(pen, row.left(44.0).centre(), pitch * 0.8, line);
                pen.text(row.after(56.0), Lettering::brush(29.0, ink), &line.title);
            });
        }
    }

    fn light(&self, pen: &mut Pen, area: Area, fight: &Fight, voyage: &Voyage) {
        let (content, colors) = (self.content, pen.colors);
        pen.text(area.strip(0.0, 28.0), pen.small(colors.faint_ink), pen.phrase(Word::RiverChart));
        let (plot, string) = (area.strip(32.0, 84.0), area.strip(118.0, 50.0));
        let length = river(content).length();
        let skipped = voyage.leg.min(length).saturating_sub(voyage.log.len() as u32);
        let last = (voyage.stop == Stop::Fight && voyage.leg < length).then(|| fight.hero().health.share());
        let point =
            |(leg, share): (u32, f32)| vec2(chart::place(plot, leg, content).x, plot.at(0.0, 1.0 - share).y);
        let shares = voyage.log.iter().map(|it| it.health).chain(last);
        let start = vec2(plot.at(skipped as f32 / length as f32, 0.0).x, plot.min.y);
        let mut points = Vec::from_iter([start].into_iter().chain((skipped..).zip(shares).map(point)));
        points.truncate((points.len() as f32 * self.counted(pen)).ceil() as usize);
        pen.line([plot.min, plot.at(1.0, 0.0)], 1.0, colors.faint_ink.faded(0.3));
        if points.len() > 1 {
            pen.shade_under(points.iter().copied(), plot.max.y, colors.ember.faded(0.36));
        }
        points.windows(2).for_each(|pair| pen.line([pair[0], pair[1]], 2.6, colors.red_ink));
        chart::draw(pen, string, voyage, content);
    }
}
