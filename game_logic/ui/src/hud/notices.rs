//! What comes and goes: wave banners, finishers' names, Shadowplay's time, toasts and hints.

use paperwick_api::event::Art;
use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::{Achievement, Word};
use paperwick_state::contest::{Contest, Siege};
use paperwick_state::fight::WaveStage;

use super::memory::hint;
use super::{Display, wash};
use crate::widgets::{Area, Lettering, Pen, come_and_go, ease};

pub(super) const BANNER: Area = Area::new(400.0, 108.0, 480.0, 84.0);
/// On the river, between the vitals and the arts. One thing shows here at a time.
const MESSAGE: Area = Area::new(412.0, 640.0, 416.0, 66.0);

impl Display<'_> {
    pub(super) fn banner(&self, pen: &mut Pen) {
        let (waves, colors, length) = (&self.fight.waves, pen.colors, pen.style.timing.banner.0 as f32);
        let age = self.scene.age(waves.age, self.fight.held);
        let (text, age, is_a_call) = match (&self.fight.contest, waves.stage) {
            (Contest::Rounds(rounds), _) => self.round_call(pen, rounds),
            (Contest::Siege(Siege { won: Some(since), .. }), _) => {
                (pen.phrase(Word::Held).to_owned(), self.scene.age(*since, false) / 2.0, false)
            }
            (Contest::Night(night), _) => self.night_call(pen, night),
            // A boss's own bar announces it.
            (Contest::Siege(siege), _)
                if waves.wave >= paperwick_query::modes::last_wave(siege, self.scene.content) =>
            {
                return;
            }
            (_, WaveStage::Opening | WaveStage::Staged) => return,
            (_, WaveStage::Fighting { .. }) => (pen.words.fill(Word::WaveNumber, &[&waves.wave]), age, true),
            (_, WaveStage::Lull) => (pen.phrase(Word::WaveClear).to_owned(), age, false),
        };
        if !(0.0..length).contains(&age) {
            return;
        }
        let paint = if is_a_call { colors.red_ink } else { colors.night };
        pen.layer(come_and_go(age + 6.0, length + 6.0, 14.0), vec2(age * 0.12 - 6.0, 0.0), |pen| {
            self.part(pen, BANNER, |pen| {
                pen.swash(BANNER, ease(age, 16.0), paint);
                let lettering = Lettering::brush(50.0, colors.cream).centred().rimmed(paint);
                pen.layer(ease(age - 4.0, 10.0), Vec2::ZERO, |pen| {
                    pen.text(BANNER.inset(70.0, 12.0), lettering, &text);
                });
            });
        });
    }

    /// Written on the water below the one that fell, where it hides nobody.
    pub(super) fn caption(&self, pen: &mut Pen) {
        let Some(caption) = self.attempt.hud.caption else { return };
        let (content, colors, age) = (self.scene.content, pen.colors, pen.age(caption.age));
        let below = self.to_view.transform_point2(vec2(caption.x, content.arenas[self.fight.arena].ground));
        let at = vec2(below.x.clamp(500.0, 740.0), (below.y + 34.0).min(604.0));
        let (title, lettering) =
            (&content.finishers.get(caption.finisher).1.title, Lettering::brush(30.0, colors.cream));
        let width = pen.width(lettering, title).min(200.0);
        pen.layer(come_and_go(age + 6.0, pen.style.timing.caption.0 as f32 + 6.0, 10.0), Vec2::ZERO, |pen| {
            pen.stroke(Area::around(at + vec2(6.0, 19.0), width + 44.0, 10.0), ease(age, 10.0), colors.ember);
            pen.text(Area::around(at, 200.0, 36.0), lettering.centred().rimmed(colors.night), title);
        });
    }

    pub(super) fn message(&self, pen: &mut Pen) {
        let (hud, content) = (&self.attempt.hud, self.scene.content);
        let toast = self.attempt.earned.get(hud.toasted);
        let toast = toast.and_then(|key| content.interface.achievements.iter().find(|each| each.key == *key));
        // Three plaques or more leave no room on the river.
        if self.fight.people().nth(2).is_some() {
            return;
        }
        if let Some((cast, hazard)) = paperwick_query::open::shadow_play(self.fight, content) {
            let left = 1.0 - self.scene.age(cast.age, self.fight.held) / hazard.lasts.0 as f32;
            self.shadowplay(pen, hazard.shadows.as_deref().unwrap_or_default(), left);
        } else if let Some(achievement) = toast {
            self.toast(pen, achievement);
        } else if self.attempt.teaches() {
            self.hint(pen);
        }
    }

    fn shadowplay(&self, pen: &mut Pen, title: &str, left: f32) {
        let (colors, color) = (pen.colors, pen.style.arts[Art::Shadowplay].color);
        pen.layer(self.scene.shadowplay(), Vec2::ZERO, |pen| {
            self.part(pen, MESSAGE, |pen| {
                wash(pen, MESSAGE.inset(16.0, 0.0));
                pen.text(
                    MESSAGE.strip(0.0, 36.0),
                    Lettering::brush(28.0, colors.cream).centred().rimmed(colors.night),
                    title,
                );
                super::hero::health(
                    pen,
                    MESSAGE.strip(42.0, 18.0).inset(30.0, 0.0),
                    left,
                    Default::default(),
                    color,
                );
            });
        });
    }

    fn toast(&self, pen: &mut Pen, achievement: &Achievement) {
        let (colors, age) = (pen.colors, pen.age(self.attempt.hud.toast_age));
        let shown = come_and_go(age, pen.style.timing.toast.0 as f32, 16.0);
        pen.layer(shown, vec2(0.0, 40.0 * (1.0 - shown)), |pen| {
            self.part(pen, MESSAGE, |pen| {
                let slip = MESSAGE.inset(20.0, 0.0).after(30.0);
                pen.tinted_slip(slip, colors.dusk);
                let (at, angle) = (slip.at(0.0, 0.5), pen.sway(0.0) * 3.0);
                pen.lantern(at, 66.0, angle, 1.0, achievement.color);
                pen.stamp(achievement.emblem, at, 1.0, angle, colors.ink);
                let room = slip.inset(24.0, 5.0).after(22.0);
                pen.text(room.strip(0.0, 24.0), pen.small(colors.faint_cream), pen.phrase(Word::Achievement));
                pen.text(room.strip(24.0, 30.0), Lettering::brush(28.0, colors.gold), &achievement.title);
            });
        });
    }

    fn hint(&self, pen: &mut Pen) {
        let (hud, colors) = (&self.attempt.hud, pen.colors);
        let Some(hint) = hint(&pen.profile.progress, self.fight, self.scene.content) else { return };
        let left =
            hud.hint_done.map_or(f32::MAX, |since| pen.style.timing.hint_done.0 as f32 - pen.age(since));
        let shown = ease(pen.age(hud.hint_age).min(left), 12.0);
        let caps: Vec<_> = hint.actions.iter().map(|&action| pen.action_cap(action)).collect();
        let trick = self.scene.content.interface.company.trick(self.fight.hero().kind, &hint.actions);
        let color = if hud.hint_done.is_some() { colors.gold } else { colors.cream };
        pen.layer(shown, vec2(0.0, 10.0 * (1.0 - shown)), |pen| {
            self.part(pen, MESSAGE, |pen| {
                wash(pen, MESSAGE.inset(16.0, 8.0));
                pen.prompt(
                    MESSAGE.inset(22.0, 8.0),
                    0.5,
                    &caps,
                    pen.label(color).rimmed(colors.night),
                    trick.map_or(&hint.text, |trick| &trick.hint),
                    false,
                );
            });
        });
    }
}
