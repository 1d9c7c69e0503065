//! In Practice, where the score would be: what the dummy is doing, and how to work it while it records.

use std::f32::consts::FRAC_PI_2;

use paperwick_api::id::KindId;
use paperwick_api::input::Action;
use paperwick_api::staging::Conduct;
use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::Word;
use paperwick_content::practice::Term;
use paperwick_query::sandbox;
use paperwick_state::staged::Dummy;

use super::{Display, wash};
use crate::menus::knobs::attack_in_words;
use crate::widgets::{Area, Lettering, Pen, shape};

const CORNER: Area = Area::new(28.0, 14.0, 350.0, 92.0);
const RECORDER: Area = Area::new(412.0, 636.0, 416.0, 70.0);
const BUTTONS: Area = Area::new(240.0, 280.0, 220.0, 0.0);

impl Display<'_> {
    pub(super) fn practice(&self, pen: &mut Pen) {
        let (look, colors) = (&self.scene.content.practice, pen.colors);
        self.part(pen, CORNER, |pen| {
            pen.layer(self.scene.shadowplay(), Vec2::ZERO, |pen| wash(pen, CORNER));
            let (row, title) =
                (CORNER.strip(0.0, 52.0), Lettering::brush(42.0, colors.cream).rimmed(colors.night));
            let rest = row.after(pen.text(row.left(170.0), title, &look.phrases[Term::Title]) + 20.0);
            let (caps, lettering) =
                ([pen.action_cap(Action::Pause)], pen.small(colors.faint_cream).rimmed(colors.night));
            if self.recording().is_none() {
                pen.prompt(rest, 0.0, &caps, lettering, &look.phrases[Term::Options], false);
            }
            let mut row = CORNER.strip(58.0, 34.0);
            if let Some(speed) = self.attempt.slow_motion {
                let speed = pen.words.fill(Word::Percent, &[&(speed * 100.0).round()]);
                row = row.after(
                    pen.text(row.left(70.0), pen.body(colors.gold).rimmed(colors.night), &speed) + 14.0,
                );
            }
            let Some(dummy) = &self.fight.staged.dummy else { return };
            pen.stamp(shape::FLAME, row.left(18.0).centre(), 0.6, pen.sway(0.0) * 3.0, colors.marsh);
            pen.text(row.after(24.0), pen.body(colors.marsh).rimmed(colors.night), &self.conduct(dummy));
        });
    }

    fn conduct(&self, dummy: &Dummy) -> String {
        let look = &self.scene.content.practice;
        let term = match dummy.conduct {
            Conduct::Repeat(name) => {
                return look.say(Term::RepeatsThis, &[&attack_in_words(&name, &dummy.recruit.kind)]);
            }
            Conduct::Stand => Term::Stands,
            Conduct::Block => Term::Blocks,
            Conduct::Parry => Term::Parries,
            Conduct::Record => Term::Recording,
            Conduct::Playback => Term::PlaysBack,
            Conduct::Fight => Term::Fights,
        };
        look.say(term, &[])
    }

    pub(super) fn recording(&self) -> Option<&Dummy> {
        self.fight.staged.dummy.as_ref().filter(|dummy| dummy.conduct == Conduct::Record)
    }

    /// The tape as a fuse that burns along, and which button does what.
    pub(super) fn recorder(&self, pen: &mut Pen, dummy: &Dummy) {
        let (content, colors) = (self.scene.content, pen.colors);
        let (look, length) = (&content.practice, dummy.tape.length());
        self.part(pen, RECORDER, |pen| {
            pen.wash(RECORDER.inset(16.0, 0.0));
            let row = RECORDER.strip(4.0, 36.0).inset(30.0, 0.0);
            let state = &look.phrases[if length.is_zero() { Term::Ready } else { Term::Recording }];
            pen.stamp(shape::DISC, row.left(16.0).centre(), 0.45 + 0.1 * pen.flicker(0.0), 0.0, colors.ember);
            pen.text(
                row.left(200.0).after(24.0),
                Lettering::brush(28.0, colors.cream).rimmed(colors.night),
                state,
            );
            let (caps, lettering) =
                ([pen.action_cap(Action::Pause)], pen.small(colors.cream).rimmed(colors.night));
            pen.prompt(row.right(150.0), 1.0, &caps, lettering, &look.phrases[Term::StopRecording], false);
            let (fuse, burnt) =
                (RECORDER.strip(48.0, 12.0).inset(30.0, 0.0), length.fraction_of(look.dummy.longest_tape));
            pen.stroke(fuse, 1.0, colors.dusk.brightened(1.4));
            pen.stroke(fuse, burnt, colors.ember);
        });
        if let Some(index) = self.fight.index_of(dummy.id) {
            let at = self.bodies[index].at(0.5, 0.0) - vec2(0.0, 58.0 + 4.0 * libm::sinf(pen.seconds * 6.0));
            pen.stamp(shape::ARROW, at, 1.9, FRAC_PI_2, colors.night);
            pen.stamp(shape::ARROW, at, 1.4, FRAC_PI_2, colors.ember);
        }
        let Some(kind) = content.kinds.get(KindId::named(&dummy.recruit.kind)) else { return };
        for (place, (action, _, id)) in sandbox::buttons(kind).enumerate() {
            let row = BUTTONS.strip(34.0 * place as f32, 34.0);
            let (caps, lettering) = ([pen.action_cap(action)], pen.small(colors.cream).rimmed(colors.night));
            pen.prompt(
                row,
                0.0,
                &caps,
                lettering,
                &attack_in_words(&content.moves.name(id), &dummy.recruit.kind),
                false,
            );
        }
    }
}
