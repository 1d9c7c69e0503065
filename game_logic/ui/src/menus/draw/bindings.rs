//! The pages for rebinding.

use paperwick_api::controls::{Control, Device, PadControl, Scheme};
use paperwick_api::input::{Action, MenuAction};
use paperwick_api::time::{TICKS_PER_SECOND, Ticks};
use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::{Choice, Word, Words};
use paperwick_state::menus::{Board, Doing};
use strum::VariantArray;

use super::Shown;
use crate::menus::layout;
use crate::menus::layout::{CANCEL, Item, Offer};
use crate::menus::rebind::{BindingSet, is_locked};
use crate::widgets::{Area, Lettering, Pen, ease, shape};

fn owner(set: BindingSet, words: &Words) -> String {
    let player = |number: u8| words.fill(Word::PlayerNumber, &[&number]);
    match set.scheme {
        None if set.board == Board::KeysAndMouse => words.phrases[Word::WholeKeyboard].clone(),
        None => player(1),
        Some(Scheme::Player2) => player(2),
        Some(Scheme::Player3) => player(3),
        Some(Scheme::Player4) => player(4),
        Some(Scheme::LeftKeys) => words.phrases[Word::LeftKeys].clone(),
        Some(Scheme::RightKeys) => words.phrases[Word::RightKeys].clone(),
    }
}

impl Shown<'_> {
    pub(super) fn bindings(&self, pen: &mut Pen, set: BindingSet) {
        let (colors, words) = (pen.colors, pen.words);
        let choice = if set.board == Board::Controller { Choice::Buttons } else { Choice::Keys };
        self.heading(pen, &words.choices[choice].title);
        let owner = owner(set, words);
        self.each_item(pen, vec2(30.0, 0.0), |pen, item, lit| match item.offer {
            Offer::Slot(action, slot) => self.slot(pen, item, lit, set, action, slot),
            Offer::Scheme => {
                let label = Area::new(90.0, item.area.min.y, 240.0, item.area.size().y);
                pen.text(
                    label,
                    pen.label(colors.cream).rimmed(colors.night).to_right(),
                    pen.phrase(Word::BindingsFor),
                );
                let ink = pen.slip(item.area, lit);
                let room = item.area.inset(24.0, 4.0);
                pen.stamp(shape::ARROW, room.left(20.0).centre(), 0.8, std::f32::consts::PI, ink);
                pen.stamp(shape::ARROW, room.right(20.0).centre(), 0.8, 0.0, ink);
                pen.text(room.inset(26.0, 0.0), pen.label(ink).centred(), &owner);
            }
            _ => {
                let (ink, asks) = (pen.slip(item.area, lit), self.page.doing == Doing::Confirming);
                let text =
                    if asks { pen.phrase(Word::ResetAgain) } else { &words.choices[Choice::Reset].title };
                pen.text(item.area.inset(24.0, 4.0), pen.body(ink).centred(), text);
            }
        });
        pen.layer(self.arrived(pen, 4), Vec2::ZERO, |pen| {
            let lettering = pen.body(colors.gold).rimmed(colors.night);
            pen.text(Area::new(90.0, 594.0, 1100.0, 40.0), lettering.centred(), &self.remark(pen, set));
            // Its own row has scrolled away.
            if self.page.top > 0 {
                pen.text(Area::new(800.0, 56.0, 374.0, 40.0), lettering.to_right(), &owner);
            }
        });
    }

    /// What is worth saying of the slot in focus, or else of any on the page.
    fn remark(&self, pen: &Pen, set: BindingSet) -> String {
        let (controls, words) = (&self.state.profile.controls, pen.words);
        let clash = |action, binding| {
            let (word, other) = match set.ai(controls, action, binding) {
                Some(other) => (Word::Conflict, other),
                None => (Word::SharedKey, set.neighbour(controls, binding)?),
            };
            Some(words.fill(word, &[&words.actions[action], &words.actions[other]]))
        };
        let of_focus = match self.focus.map(|item| item.offer) {
            Some(Offer::Slot(action, slot)) => set.of(controls, action).nth(slot).and_then(|binding| {
                clash(action, binding)
                    .or_else(|| is_locked(action, binding).then(|| pen.phrase(Word::Locked).into()))
            }),
            Some(Offer::Scheme) => {
                let follows = set.scheme.is_some_and(|scheme| !controls.schemes.contains_key(&scheme));
                follows.then(|| pen.phrase(Word::AsFirstPlayer).into())
            }
            _ => Some(words.choices[Choice::Reset].text.clone()),
        };
        let of_action = |&action: &Action| match set.of(controls, action).next() {
            None => Some(words.fill(Word::NothingBound, &[&words.actions[action]])),
            Some(_) => set.of(controls, action).find_map(|binding| clash(action, binding)),
        };
        of_focus.or_else(|| Action::VARIANTS.iter().find_map(of_action)).unwrap_or_default()
    }

    fn slot(&self, pen: &mut Pen, item: &Item, lit: f32, set: BindingSet, action: Action, slot: usize) {
        let (controls, colors) = (&self.state.profile.controls, pen.colors);
        if slot == 0 {
            let color = if item.place.row == self.page.focus.row { colors.gold } else { colors.cream };
            let name = Area::new(90.0, item.area.min.y, 240.0, item.area.size().y);
            pen.text(name, pen.label(color).rimmed(colors.night).to_right(), &pen.words.actions[action]);
        }
        let Some(binding) = set.of(controls, action).nth(slot) else {
            let faint = if set.of(controls, action).count() == slot { 0.4 } else { 0.1 };
            return pen.layer(faint + (1.0 - faint) * lit, Vec2::ZERO, |pen| {
                let ink = pen.slip(item.area, lit);
                pen.stamp(shape::CROSS, item.area.centre(), 0.8, std::f32::consts::FRAC_PI_4, ink);
            });
        };
        let mut ink = pen.slip(item.area, lit);
        if set.clashes(controls, action, binding) {
            if lit > 0.4 {
                ink = colors.red_ink;
            } else {
                pen.tinted_slip(item.area, colors.red_ink);
            }
            pen.text(item.area.left(34.0), Lettering::brush(30.0, ink).centred(), "!");
        }
        pen.marks(item.area.inset(32.0, 4.0), &pen.cap(binding), pen.body(ink), ink);
        if lit > 0.4 && pen.viewpoint.device == Device::Mouse && !is_locked(action, binding) {
            pen.stamp(shape::CROSS, layout::cross(item.area).centre(), 0.8, 0.0, colors.red_ink);
        }
    }

    pub(super) fn capture(&self, pen: &mut Pen, board: Board, left: Ticks) {
        let Some(Offer::Slot(action, _)) = self.focus.map(|item| item.offer) else { return };
        let (colors, length) = (pen.colors, pen.style.timing.capture);
        let sheet = Area::new(290.0, 170.0, 700.0, 360.0);
        pen.sheet(sheet, 0.9 + 0.1 * ease(pen.age(length - left), 8.0));
        let page = sheet.inset(56.0, 30.0);
        let ask = if board == Board::Controller { Word::PressButton } else { Word::PressKey };
        pen.text(page.strip(0.0, 40.0), pen.label(colors.ink).centred(), pen.phrase(ask));
        pen.text(
            page.strip(42.0, 70.0),
            Lettering::brush(60.0, colors.red_ink).centred(),
            &pen.words.actions[action],
        );
        pen.text(page.strip(124.0, 34.0), pen.body(colors.faint_ink).centred(), pen.phrase(Word::ChordHelp));
        pen.stroke(page.strip(176.0, 12.0).inset(90.0, 0.0), left.fraction_of(length), colors.red_ink);
        let countdown = pen.words.fill(Word::CancelsIn, &[&left.0.div_ceil(TICKS_PER_SECOND)]);
        pen.text(page.strip(198.0, 34.0), pen.small(colors.faint_ink).centred(), &countdown);
        let is_hovered = CANCEL.contains(self.state.menus.pointer);
        let ink = pen.slip(CANCEL, f32::from(is_hovered));
        let cap = match pen.viewpoint.device {
            Device::Controller => pen.cap(Control::Pad(PadControl::Menu).into()),
            Device::Keyboard => pen.menu_cap(MenuAction::Back),
            Device::Mouse => pen.menu_cap(MenuAction::Confirm),
        };
        pen.prompt(CANCEL.inset(16.0, 0.0), 0.5, &[cap], pen.body(ink), pen.phrase(Word::Cancel), is_hovered);
    }
}
