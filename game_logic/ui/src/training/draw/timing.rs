//! How early or late each parry was: beside the fighter, and in a list of the latest.

use std::f32::consts::FRAC_PI_2;

use paperwick_api::color::Rgba;
use paperwick_api::staging::Verdict;
use paperwick_api::vec2;
use paperwick_content::practice::{Key, Practice, Term};

use super::Lens;
use crate::widgets::{Area, Lettering, Pen, come_and_go, ease, shape};

const PANEL: Area = Area::new(1064.0, 280.0, 196.0, 0.0);
const ROW: f32 = 52.0;

pub fn verdict_in_words(verdict: Verdict, look: &Practice) -> String {
    match verdict {
        Verdict::Parried { early, .. } => look.say(Term::Parried, &[&early.0]),
        Verdict::TooEarly(by) => look.say(Term::TooEarly, &[&by.0]),
        Verdict::Late(by) => look.say(Term::Late, &[&by.0]),
        Verdict::FacedAway => look.say(Term::FacedAway, &[]),
        Verdict::Unblockable => look.say(Term::Unblockable, &[]),
        Verdict::Busy => look.say(Term::Busy, &[]),
    }
}

impl Lens<'_> {
    pub(super) fn timings(&self, pen: &mut Pen) {
        let (colors, timings) = (pen.colors, &self.training.timings);
        if timings.is_empty() {
            return;
        }
        self.panel(pen, PANEL.strip(0.0, ROW * timings.len() as f32), |pen| {
            for (place, timing) in timings.iter().rev().enumerate() {
                let row = PANEL.strip(ROW * place as f32, ROW).inset(8.0, 0.0);
                let lettering = pen.small(self.ink(pen, timing.verdict)).rimmed(colors.night);
                pen.text(row.strip(2.0, 24.0), lettering, &verdict_in_words(timing.verdict, self.look));
                self.gauge(pen, row.strip(36.0, 8.0), timing.verdict);
            }
        });
        self.latest_timing(pen);
    }

    fn latest_timing(&self, pen: &mut Pen) {
        let Some(latest) = self.training.timings.last() else { return };
        let Some(fighter) = self.fight.fighter(latest.id) else { return };
        let (age, length) = (pen.age(self.training.timing_age), self.look.timing_shown.0 as f32);
        // At its back, where the eye already is and nothing else is going on.
        let is_from_right =
            self.fight.fighter(latest.from).is_none_or(|foe| foe.position.x >= fighter.position.x);
        let back = self.body(fighter).at(0.5, 0.2) + vec2(if is_from_right { -200.0 } else { 200.0 }, 0.0);
        let at = vec2(back.x.clamp(330.0, 910.0), back.y.clamp(310.0, 540.0) - 10.0 * ease(age, 14.0));
        pen.layer(come_and_go(age + 8.0, length + 8.0, 10.0), Default::default(), |pen| {
            let lettering = Lettering::brush(32.0, self.ink(pen, latest.verdict)).rimmed(pen.colors.night);
            let text = verdict_in_words(latest.verdict, self.look);
            pen.swash(Area::around(at, pen.width(lettering, &text) + 70.0, 46.0), 1.0, pen.colors.backing);
            pen.text(Area::around(at, 280.0, 38.0), lettering.centred(), &text);
        });
    }

    fn ink(&self, pen: &Pen, verdict: Verdict) -> Rgba {
        if matches!(verdict, Verdict::Parried { .. }) { pen.colors.gold } else { pen.colors.cream }
    }

    /// Time runs to the right. The lit band is where a press parries, and it ends at the blow.
    fn gauge(&self, pen: &mut Pen, area: Area, verdict: Verdict) {
        let usual = self.scene.content.rules.challenge(self.fight.difficulty).parry_window.ticks().0 as f32;
        let (window, pressed) = match verdict {
            Verdict::Parried { early, window } => (window.0 as f32, Some(-(early.0 as f32))),
            Verdict::TooEarly(by) => (usual, Some(1.0 - usual - by.0 as f32)),
            Verdict::Late(by) => (usual, Some(by.0 as f32)),
            Verdict::FacedAway | Verdict::Unblockable | Verdict::Busy => (usual, None),
        };
        let reach = self.look.near_miss.0 as f32 * 0.75;
        let x = |tick: f32| area.at(((tick + usual + reach) / (usual + 2.0 * reach)).clamp(0.0, 1.0), 0.0).x;
        let (unlit, lit) = (pen.colors.dusk.brightened(1.4), self.color(Key::Parry));
        pen.fill(area.inset(0.0, 2.5), unlit, unlit);
        let Some(pressed) = pressed else { return };
        pen.fill(Area { min: vec2(x(0.5 - window), area.min.y), max: vec2(x(0.5), area.max.y) }, lit, lit);
        let hit = self.color(Key::Active);
        pen.fill(Area::around(vec2(x(0.5) + 1.5, area.centre().y), 3.0, 14.0), hit, hit);
        pen.stamp(shape::ARROW, vec2(x(pressed), area.min.y - 3.0), 0.62, FRAC_PI_2, pen.colors.cream);
    }
}
