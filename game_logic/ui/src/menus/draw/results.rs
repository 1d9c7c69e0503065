//! How a run went.

use paperwick_api::controls::Device;
use paperwick_api::id::KindId;
use paperwick_api::input::MenuAction;
use paperwick_api::profile::{BEST_RUNS, Category, Date, Measure, RunRecord};
use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::{Choice, SMALLEST_TEXT, Word};
use paperwick_content::schema::Guise;
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use paperwick_state::menus::Doing;

use super::{Shown, category_word};
use crate::menus::layout::Offer;
use crate::menus::records;
use crate::widgets::{Area, Lettering, Pen, ease, grouped, minutes, shape};

impl Shown<'_> {
    pub(super) fn results(&self, pen: &mut Pen) {
        let Some(run) = &self.state.run else { return };
        let (fight, attempt) = (&run.fight, &self.state.menus.attempt);
        let record = records::record_of(fight, attempt, Date::default());
        self.scroll(pen, Area::new(90.0, 40.0, 1100.0, 572.0), |pen, page| {
            if let Contest::Inkroad(road) = &fight.contest {
                return self.typed(pen, page, fight, road);
            }
            if let Contest::Night(night) = &fight.contest {
                return self.story(pen, page, fight, night);
            }
            if matches!(fight.contest, Contest::Rounds(_) | Contest::Siege(_)) {
                return self.standings(pen, page, run);
            }
            self.verdict(pen, page.left(470.0), fight);
            self.score(pen, page.left(470.0).strip(126.0, 130.0), &record);
            self.figures(pen, page.left(450.0).strip(268.0, 200.0), fight, &record);
            self.flow_graph(pen, page.right(470.0).strip(4.0, 250.0), fight);
            self.hurts(pen, page.right(470.0).strip(262.0, 250.0), fight);
            self.earned(pen, page.left(450.0).strip(474.0, 38.0));
        });
        // Nothing is lit until a press would count.
        let is_ready = !matches!(self.page.doing, Doing::Settling { .. });
        self.each_item(pen, vec2(0.0, 30.0), |pen, item, lit| {
            let Offer::Choice(choice) = item.offer else { return };
            let lit = if is_ready { lit } else { 0.0 };
            let (ink, room) = (pen.slip(item.area, lit), item.area.inset(20.0, 6.0));
            let shows_key = lit > 0.4 && pen.viewpoint.device != Device::Mouse;
            let cap = shows_key.then(|| pen.menu_cap(MenuAction::Confirm));
            let title = match (choice, &fight.contest) {
                (Choice::Again, Contest::Rounds(_)) => pen.phrase(Word::Rematch),
                (Choice::CopyResult, _) if attempt.is_copied => pen.phrase(Word::Copied),
                (Choice::Again, Contest::Inkroad(_)) => pen.phrase(Word::GoOn),
                _ => &pen.words.choices[choice].title,
            };
            pen.prompt(room, 0.5, cap.as_slice(), pen.label(ink), title, true);
        });
    }

    /// From 0 to 1, as the score runs up.
    pub(super) fn counted(&self, pen: &Pen) -> f32 {
        (pen.age(self.state.menus.attempt.ended) / pen.style.timing.count_up.0.max(1) as f32).min(1.0)
    }

    /// A boss looks as it did when it was last met.
    fn guise(&self, kind: KindId, fight: &Fight) -> Option<&Guise> {
        let tier = fight.fighters.iter().find(|fighter| fighter.kind == kind).map(|fighter| fighter.tier);
        Some(self.content.kinds.get(kind)?.look(tier.unwrap_or(fight.tally.best_boss_tier)))
    }

    pub(super) fn foe(&self, kind: KindId, fight: &Fight) -> &str {
        self.guise(kind, fight).map_or("", |guise| &guise.title)
    }

    fn verdict(&self, pen: &mut Pen, area: Area, fight: &Fight) {
        let outcome = match fight.called {
            Some(call) if call.winner == Some(0) => Word::Held,
            None if fight.hero().is_standing() => Word::Left,
            _ => Word::Fell,
        };
        self.sheet_heading(pen, area, pen.phrase(outcome));
        let (wave, difficulty) = (fight.waves.wave.max(1), &pen.words.difficulties[fight.difficulty].title);
        let text = match fight.tally.felled_by {
            Some(kind) => pen.words.fill(Word::FelledBy, &[&wave, difficulty, &self.foe(kind, fight)]),
            None => pen.words.fill(Word::Stopped, &[&wave, difficulty]),
        };
        let game = fight.game.and_then(|game| self.content.games.get(game));
        let text = game.map_or(text.clone(), |game| format!("{}. {text}", game.title));
        pen.paragraph(area.strip(70.0, 56.0), pen.body(pen.colors.faint_ink), 0.2, &text);
    }

    fn score(&self, pen: &mut Pen, area: Area, record: &RunRecord) {
        let (attempt, colors, words) = (&self.state.menus.attempt, pen.colors, pen.words);
        let (before, counted) = (&attempt.records_before, self.counted(pen));
        let shown = (record.score as f64 * f64::from(ease(counted, 1.0))) as u64;
        let figure = Lettering::brush(92.0, colors.ink);
        pen.text(area.strip(0.0, 94.0).left(330.0), figure, &grouped(shown));
        let is_record = attempt.counts && record.beats(before, Measure::Score);
        let best = before.bests(record.category()).score;
        let place = 1 + before.runs(record.category()).filter(|run| run.score >= record.score).count();
        let mut remarks = Vec::new();
        if !attempt.counts {
            remarks.push(
                pen.phrase(if attempt.in_earnest { Word::Together } else { Word::NotRecorded }).to_owned(),
            );
        } else if record.category() != Category::Plain {
            remarks.push(pen.phrase(category_word(record.category())).to_owned());
        }
        if attempt.counts && record.score < best {
            if place <= BEST_RUNS && record.score > 0 && record.category() == Category::Plain {
                remarks.push(words.fill(Word::Place, &[&place]));
            }
            remarks.push(words.fill(Word::ShortOfBest, &[&grouped(best - record.score)]));
        }
        let since = pen.age(attempt.ended) - pen.style.timing.count_up.0 as f32;
        pen.layer(ease(since, 6.0), Vec2::ZERO, |pen| {
            pen.text(area.strip(96.0, 32.0), pen.small(colors.red_ink), &remarks.join(" \u{b7} "));
            if is_record {
                let at = area.right(116.0).at(0.5, 0.36);
                pen.stamp(shape::SEAL, at, 1.0 + 0.9 * (1.0 - ease(since, 7.0)), -0.06, colors.red_ink);
                let lettering = Lettering::brush(27.0, colors.cream).centred();
                pen.paragraph(Area::around(at, 80.0, 70.0), lettering, 0.5, pen.phrase(Word::NewRecord));
            }
        });
    }

    fn figures(&self, pen: &mut Pen, area: Area, fight: &Fight, record: &RunRecord) {
        let (attempt, colors, tally) = (&self.state.menus.attempt, pen.colors, &fight.tally);
        let figure = |(name, by)| {
            let is_best = attempt.counts && record.beats(&attempt.records_before, by);
            (name, grouped(record.figures().of(by)), is_best)
        };
        let chances = u64::from(tally.parries) + u64::from(tally.parries_missed);
        let rate = (u64::from(tally.parries) * 100 + chances / 2).checked_div(chances).unwrap_or(0);
        let parries =
            (Word::ParryRate, pen.words.fill(Word::ParryShare, &[&rate, &tally.parries, &chances]), false);
        let rows = [
            (Word::Wave, Measure::Wave),
            (Word::Kills, Measure::Kills),
            (Word::BestCombo, Measure::Combo),
            (Word::BestFlow, Measure::Flow),
        ]
        .map(figure);
        for (index, (name, value, is_best)) in rows.into_iter().chain([parries]).enumerate() {
            let row = area.strip(40.0 * index as f32, 40.0);
            pen.layer(self.arrived(pen, 5 + 2 * index), Vec2::ZERO, |pen| {
                pen.line([row.min, row.at(1.0, 0.0)], 1.0, colors.faint_ink.faded(0.3));
                pen.text(row.left(150.0), pen.body(colors.faint_ink), pen.phrase(name));
                let ink = if is_best { colors.red_ink } else { colors.ink };
                let width = pen.text(row.after(160.0), pen.label(ink).to_right(), &value);
                if is_best {
                    let room = row.after(160.0).left(row.size().x - 176.0 - width);
                    pen.text(room, Lettering::brush(22.0, ink).to_right(), pen.phrase(Word::RecordMark));
                }
            });
        }
    }

    fn flow_graph(&self, pen: &mut Pen, area: Area, fight: &Fight) {
        let (colors, rules) = (pen.colors, &self.content.rules);
        let head = area.strip(0.0, 36.0);
        pen.text(head.left(350.0), Lettering::brush(30.0, colors.ink), pen.phrase(Word::FlowGraph));
        let length = minutes(fight.tick.0 / TICKS_PER_SECOND);
        pen.text(head.right(110.0), pen.small(colors.faint_ink).to_right(), &length);

        let plot = area.strip(52.0, area.size().y - 64.0).after(36.0);
        let height = |flow: f32| 1.0 - (flow / rules.flow.most).min(1.0);
        for rank in &rules.ranks {
            let left = plot.at(0.0, height(rank.from));
            pen.line([left, vec2(plot.max.x, left.y)], 1.0, colors.faint_ink.faded(0.3));
            let lettering = Lettering::plain(SMALLEST_TEXT, colors.faint_ink).to_right();
            pen.text(Area::around(left - vec2(22.0, 0.0), 28.0, 20.0), lettering, &rank.letter);
        }
        let samples = &fight.tally.flow_trace.samples;
        let drawn = (samples.len() as f32 * self.counted(pen)) as usize;
        if drawn >= 2 {
            let last = (samples.len() - 1) as f32;
            let point = |(index, &flow): (usize, &u8)| plot.at(index as f32 / last, height(flow.into()));
            let points = || samples.iter().enumerate().take(drawn).map(point);
            pen.shade_under(points(), plot.max.y, colors.ember.faded(0.36));
            // Stroke by stroke, as one ribbon would fold over itself at the sharp peaks.
            points().zip(points().skip(1)).for_each(|(from, to)| pen.line([from, to], 2.6, colors.red_ink));
        }
    }

    fn hurts(&self, pen: &mut Pen, area: Area, fight: &Fight) {
        let colors = pen.colors;
        pen.text(area.strip(0.0, 36.0), Lettering::brush(30.0, colors.ink), pen.phrase(Word::HurtBy));
        let mut hurts = fight.tally.hurts.clone();
        hurts.sort_by(|a, b| b.damage.total_cmp(&a.damage));
        let Some(worst) = hurts.first().map(|hurt| hurt.damage.max(1.0)) else {
            pen.text(area.strip(42.0, 36.0), pen.body(colors.faint_ink), pen.phrase(Word::Unhurt));
            return;
        };
        for (index, hurt) in hurts.iter().take(3).enumerate() {
            let row = area.strip(42.0 + 43.0 * index as f32, 30.0);
            let word = if hurt.times == 1 { Word::HurtOnce } else { Word::HurtShare };
            let share = pen.words.fill(word, &[&hurt.times, &((hurt.damage + 0.5) as u32)]);
            let bar = row.strip(29.0, 9.0).left(row.size().x * (hurt.damage / worst).max(0.05));
            pen.stroke(bar, self.arrived(pen, 8 + 3 * index), colors.red_ink);
            pen.text(row.left(250.0), pen.body(colors.ink), self.foe(hurt.by, fight));
            pen.text(row.right(210.0), pen.small(colors.faint_ink).to_right(), &share);
        }
        let mut lessons = self.content.interface.guide.chapters.iter().flat_map(|chapter| &chapter.lessons);
        let lesson = lessons.find(|lesson| lesson.foe == Some(hurts[0].by));
        if let (Some(lesson), Some(guise)) = (lesson, self.guise(hurts[0].by, fight)) {
            let advice = area.strip(50.0 + 43.0 * hurts.len().min(3) as f32, 66.0);
            let kind = &self.content.kinds[hurts[0].by];
            pen.layer(self.arrived(pen, 18), Vec2::ZERO, |pen| {
                pen.portrait(
                    self.content,
                    guise.rig,
                    advice.left(70.0).at(0.45, 1.0),
                    70.0 / (kind.body.height + 30.0),
                );
                pen.paragraph(advice.after(92.0), pen.body(colors.faint_ink), 0.5, &lesson.text);
            });
        }
    }

    /// The lanterns of the run's achievements, named if there is room.
    fn earned(&self, pen: &mut Pen, mut row: Area) {
        let all = &self.content.interface.achievements;
        let earned: Vec<_> =
            all.iter().filter(|each| self.state.menus.attempt.earned.contains(&each.key)).collect();
        let (colors, titles): (_, Vec<&str>) =
            (pen.colors, earned.iter().map(|each| each.title.as_str()).collect());
        for (index, achievement) in earned.iter().take(5).enumerate() {
            let (at, arrived) = (row.left(36.0).centre(), self.arrived(pen, 20 + 3 * index));
            pen.layer(arrived, vec2(0.0, 14.0 * (1.0 - arrived)), |pen| {
                pen.stamp(shape::LANTERN, at, 0.58, 0.0, achievement.color);
                pen.stamp(achievement.emblem, at, 0.56, 0.0, colors.ink);
            });
            row = row.after(40.0);
        }
        let named = pen.words.fill(Word::Earned, &[&titles.join(", ")]);
        let fits = pen.width(Lettering::plain(SMALLEST_TEXT, colors.red_ink), &named) <= row.size().x - 6.0;
        let text = if fits { named } else { pen.words.fill(Word::EarnedMany, &[&earned.len()]) };
        if !earned.is_empty() {
            pen.layer(self.arrived(pen, 20), Vec2::ZERO, |pen| {
                pen.text(row.after(6.0), pen.body(colors.red_ink), &text);
            });
        }
    }
}
