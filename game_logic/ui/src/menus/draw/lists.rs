//! The pages that are slips on a cord: the title, the pause and the settings.

use std::f32::consts::PI;

use paperwick_api::color::Rgba;
use paperwick_api::event::Art;
use paperwick_api::input::{Action, Interruption};
use paperwick_api::setup::Mode;
use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::{Choice, Dial, Word};
use paperwick_content::practice::Term;
use paperwick_query::modes::tutorial;
use paperwick_state::contest::Contest;
use paperwick_state::fighter::Team;
use paperwick_state::menus::Screen;
use strum::VariantArray;

use super::Shown;
use crate::menus::dials::Field;
use crate::menus::layout;
use crate::menus::layout::{Item, Offer};
use crate::widgets::{Area, Lettering, Pen, ease, grouped, shape};

impl Shown<'_> {
    pub(super) fn title(&self, pen: &mut Pen) {
        let (colors, arrived, (min, max)) = (pen.colors, ease(self.age - 4.0, 34.0), pen.viewpoint.corners());
        // Night gathers on this side, so that the scenery does not compete with the lettering.
        pen.layer(self.arrived(pen, 0), Vec2::ZERO, |pen| {
            pen.fill(Area { min, max: vec2(160.0, max.y) }, colors.veil, colors.veil);
            pen.fade_right(Area { min: vec2(160.0, min.y), max: vec2(820.0, max.y) }, colors.veil);
        });
        pen.layer(arrived, vec2(0.0, 12.0 * (1.0 - arrived)), |pen| {
            pen.glow(
                Area::new(-40.0, -30.0, 860.0, 300.0),
                colors.ember.faded(0.2 + 0.04 * pen.flicker(1.0)),
            );
            pen.stroke(Area::new(240.0, 172.0, 480.0, 22.0), arrived, colors.ember);
            let (name, area) = (pen.phrase(Word::GameTitle), Area::new(70.0, 42.0, 660.0, 140.0));
            let lettering = Lettering::brush(136.0, colors.cream).rimmed(colors.night);
            pen.text(area, lettering, name);
            // The last i is the wick.
            if let Some(wick) = name.rfind('i').filter(|_| pen.width(lettering, name) <= area.size().x) {
                let foot = area.min + vec2(pen.width(lettering, &name[..wick]) + 43.0, 51.0);
                let (size, lean) = (arrived * (1.0 + 0.1 * pen.flicker(2.0)), 0.16 + 2.0 * pen.sway(1.0));
                let flame = |scale: f32| foot + Vec2::from_angle(lean).rotate(vec2(0.0, -17.0 * scale));
                pen.glow(Area::around(flame(1.4), 190.0 * size, 190.0 * size), colors.gold.faded(0.6));
                for (scale, color) in [(1.9, colors.ember), (1.5, colors.gold), (0.9, colors.cream)] {
                    pen.stamp(shape::TONGUE, flame(scale * size), scale * size, lean, color);
                }
            }
            let tagline = Lettering::brush(30.0, colors.gold).rimmed(colors.night).to_right();
            pen.text(Area::new(330.0, 198.0, 340.0, 36.0), tagline, pen.phrase(Word::Tagline));
            let records = &self.state.profile.records;
            if records.best_score > 0 {
                let best =
                    pen.words.fill(Word::BestSoFar, &[&grouped(records.best_score), &records.best_wave]);
                pen.text(
                    Area::new(110.0, 656.0, 560.0, 40.0),
                    pen.body(colors.gold).rimmed(colors.night),
                    &best,
                );
            }
        });
        self.slips(pen);
    }

    pub(super) fn pause(&self, pen: &mut Pen, why: Option<Interruption>) {
        self.heading(pen, pen.phrase(if self.state.netplay.is_some() { Word::GoesOn } else { Word::Paused }));
        self.slips(pen);
        if self.page.mode != Mode::Inkroad {
            self.reminder(pen);
        }
        let Some(run) = self.state.run.as_ref().filter(|_| self.page.focus.row == 0) else {
            return self.note_on_focus(pen);
        };
        let (title, so_far) = match &run.fight.contest {
            Contest::Inkroad(road) => {
                let stretch = self.content.inkroad.road.get(road.journey.stretch as usize);
                (stretch.map(|it| it.title.clone()).unwrap_or_default(), self.way_gone(&road.journey))
            }
            Contest::Night(night) => (
                crate::hud::night::whereabouts(night.scene, self.content),
                pen.words.fill(Word::SoFar, &[&grouped(run.fight.score), &run.fight.tally.kills]),
            ),
            Contest::Rounds(rounds) => {
                let side = |team| crate::hud::side_title(run, team, self.content, pen.words);
                let [ours, theirs] = rounds.wins;
                let so_far = format!("{} {ours}, {} {theirs}.", side(Team::Warm), side(Team::Cold));
                (pen.words.fill(Word::RoundNumber, &[&rounds.round]), so_far)
            }
            Contest::Practice { .. } => {
                let look = &self.content.practice;
                (look.say(Term::Title, &[]), look.say(Term::Reassurance, &[]))
            }
            Contest::Tutorial(lessons) => match tutorial::lesson(lessons, self.content) {
                Some(lesson) => (lesson.title.clone(), lesson.line.clone()),
                None => (
                    tutorial::farewell(lessons, self.content).title.clone(),
                    tutorial::farewell(lessons, self.content).text.clone(),
                ),
            },
            _ => (
                pen.words.fill(Word::WaveNumber, &[&run.fight.waves.wave.max(1)]),
                pen.words.fill(Word::SoFar, &[&grouped(run.fight.score), &run.fight.tally.kills]),
            ),
        };
        let text = match why {
            Some(Interruption::FocusLost) => pen.phrase(Word::FocusLost).into(),
            Some(Interruption::ControllerUnplugged) => pen.phrase(Word::ControllerUnplugged).into(),
            Some(Interruption::WindowHeld) => pen.phrase(Word::WindowHeld).into(),
            None => so_far,
        };
        self.side_note(pen, &title, &text);
    }

    /// Most pauses in a first run are to look for a control.
    fn reminder(&self, pen: &mut Pen) {
        use Action::*;
        if !pen.seating.is_empty() {
            pen.layer(self.arrived(pen, 3), Vec2::ZERO, |pen| {
                pen.player_tag(vec2(992.0, 116.0), pen.player, 1.0)
            });
        }
        let player = pen.player;
        let fighter =
            self.state.run.iter().flat_map(|run| run.fight.people()).find(|it| it.player() == Some(player));
        let own = |action| {
            self.content.kinds[fighter?.kind]
                .abilities
                .iter()
                .find(|it| it.keys() == (action, None) && !it.title.is_empty())
        };
        let arts = Art::VARIANTS.iter().map(|art| art.action());
        for (index, action) in
            [Attack, Heavy, Parry, Dash, Jump, Down, Mechanic].into_iter().chain(arts).enumerate()
        {
            let row = Area::new(900.0, 144.0 + 41.0 * index as f32, 330.0, 38.0);
            pen.layer(self.arrived(pen, 3 + index), Vec2::ZERO, |pen| {
                pen.keycap(row.left(110.0), 1.0, &pen.action_cap(action), false);
                pen.text(
                    row.after(124.0),
                    pen.body(pen.colors.cream).rimmed(pen.colors.night),
                    own(action).map_or(&pen.words.actions[action], |ability| &ability.title),
                );
            });
        }
    }

    pub(super) fn settings(&self, pen: &mut Pen) {
        let choice = match self.page.screen {
            Screen::Sound => Choice::Sound,
            Screen::Picture => Choice::Picture,
            Screen::Play => Choice::Play,
            Screen::Assists => Choice::Assists,
            Screen::Typing => Choice::Typing,
            _ => Choice::Settings,
        };
        self.heading(pen, &pen.words.choices[choice].title);
        self.slips(pen);
        self.note_on_focus(pen);
    }

    pub(super) fn note_on_focus(&self, pen: &mut Pen) {
        let label = match self.focus.map(|item| item.offer) {
            Some(Offer::Choice(Choice::PutBy)) if !self.state.menus.attempt.is_shelved => {
                return self.side_note(
                    pen,
                    &pen.words.choices[Choice::EndRun].title,
                    &self.content.inkroad.signs.no_room,
                );
            }
            Some(Offer::Choice(choice)) => &pen.words.choices[choice],
            Some(Offer::Dial(dial)) => &pen.words.dials[dial],
            _ => return,
        };
        self.side_note(pen, &label.title, &label.text);
    }

    /// Hangs beside the slips, to say more of the one in focus.
    pub(super) fn side_note(&self, pen: &mut Pen, title: &str, text: &str) {
        let left = self.layout.items.first().map_or(0.0, |item| item.area.max.x) + 62.0;
        let (note, colors, arrived) =
            (Area::new(left, 170.0, 360.0, 260.0), pen.colors, self.arrived(pen, 3));
        pen.layer(arrived, vec2(0.0, -30.0 * (1.0 - arrived)), |pen| {
            let top = pen.viewpoint.corners().0.y;
            pen.note(note);
            pen.line([vec2(note.centre().x, top), note.at(0.5, 0.055)], 2.0, colors.cord);
            pen.layer(self.focus_moved(pen), Vec2::ZERO, |pen| {
                let inside = note.inset(28.0, 30.0);
                pen.text(inside.strip(0.0, 40.0), Lettering::brush(34.0, colors.red_ink), title);
                pen.paragraph(inside.strip(52.0, 158.0), pen.label(colors.ink), 0.0, text);
            });
        });
    }

    pub(super) fn slips(&self, pen: &mut Pen) {
        let (Some(first), Some(last), Some(focus)) =
            (self.layout.items.first(), self.layout.items.last(), self.focus)
        else {
            return;
        };
        let (x, colors) = (first.area.min.x - 30.0, pen.colors);
        pen.layer(self.arrived(pen, 0), Vec2::ZERO, |pen| {
            let ends = [vec2(x, first.area.min.y - 14.0), vec2(x, last.area.max.y + 6.0)];
            pen.line(ends, 2.5, colors.cord);
            ends.into_iter().for_each(|end| pen.stamp(shape::DISC, end, 0.3, 0.0, colors.ember));
        });
        self.each_item(pen, vec2(-50.0, 0.0), |pen, item, lit| {
            let middle = item.area.centre().y;
            let ink = pen.slip(item.area, lit);
            pen.line(
                [vec2(x, middle - 5.0), vec2(x + 20.0, middle + 1.0), vec2(x + 44.0, middle)],
                1.8,
                colors.cord,
            );
            pen.stamp(shape::DISC, vec2(x + 44.0, middle), 0.22, 0.0, colors.night);
            let room = item.area.inset(32.0, 6.0).moved(vec2(6.0 * lit, 0.0));
            match item.offer {
                Offer::Dial(dial) => {
                    pen.text(room.left(300.0), pen.label(ink), &pen.words.dials[dial].title);
                    self.dial(pen, item, dial, ink, lit);
                }
                Offer::Choice(Choice::Invite) if self.state.menus.online.is_copied => {
                    pen.text(room, pen.label(ink), pen.phrase(Word::Copied));
                }
                Offer::Choice(choice) => {
                    pen.text(room, pen.label(ink), &pen.words.choices[choice].title);
                }
                Offer::Term(term) => self.term(pen, room, term, ink),
                _ => {}
            }
        });
        // The lantern that lights the slip in focus runs up and down the cord, and swings as it stops.
        let from = self.layout.nearest(self.page.was).unwrap_or(focus).area.centre().y;
        let y = from + (focus.area.centre().y - from) * self.focus_moved(pen);
        let since = pen.age(self.page.focus_age);
        let swing = pen.sway(0.0) + 0.4 * libm::sinf(since * 0.35) * libm::expf(-since * 0.09);
        pen.layer(self.arrived(pen, 2), Vec2::ZERO, |pen| {
            pen.lantern(vec2(x, y), 40.0, swing, 1.0, pen.style.ranks[0])
        });
    }

    fn dial(&self, pen: &mut Pen, item: &Item, dial: Dial, ink: Rgba, lit: f32) {
        let mut settings = self.state.profile.settings.clone();
        let field = Field::of(dial, &mut settings);
        let ((notch, last), reading) = (field.notches(), field.reading(pen.words));
        let control = layout::control(item.area).inset(0.0, 6.0);
        let accent = if lit > 0.4 { pen.colors.red_ink } else { pen.colors.gold };
        match field {
            Field::Slider(..) | Field::Pace(_) => {
                let (track, share) = (layout::track(item.area), notch as f32 / last as f32);
                pen.line([track.at(0.0, 0.5), track.at(1.0, 0.5)], 2.5, ink.faded(0.45));
                pen.line([track.at(0.0, 0.5), track.at(share.max(0.001), 0.5)], 7.0, accent);
                pen.stamp(shape::DISC, track.at(share, 0.5), 0.7, 0.0, ink);
                pen.stamp(shape::DISC, track.at(share, 0.5), 0.42, 0.0, accent);
                pen.text(control.right(90.0), pen.body(ink).to_right(), &reading);
            }
            Field::Switch(_) => {
                // A candle, burning or not.
                let foot = control.left(190.0).at(0.94, 1.0);
                pen.line([foot, foot - vec2(0.0, 15.0)], 9.0, ink);
                pen.line([foot, foot - vec2(0.0, 20.0)], 2.0, ink);
                if notch == 1 {
                    let flame = if lit > 0.4 { pen.colors.ember } else { accent };
                    pen.stamp(
                        shape::FLAME,
                        foot - vec2(0.0, 29.0),
                        0.56,
                        pen.sway(item.place.row as f32) * 2.0,
                        flame,
                    );
                }
                pen.text(control.right(82.0), pen.body(ink).to_right(), &reading);
            }
            Field::Quality(_) | Field::Difficulty(_) | Field::Delay(_) => {
                let arrow = |can_go: bool| if can_go { accent } else { ink.faded(0.25) };
                pen.stamp(shape::ARROW, control.left(20.0).centre(), 1.0, PI, arrow(notch > 0));
                pen.stamp(shape::ARROW, control.right(20.0).centre(), 1.0, 0.0, arrow(notch < last));
                pen.text(control.inset(30.0, 0.0), pen.body(ink).centred(), &reading);
            }
        }
    }
}
