//! Listens for the key, button or chord that a player gives to be bound.

use paperwick_api::controls::{Binding, Control, Device};

use super::Side;

/// A control is captured when it comes up alone; a second one pressed while it is down makes a chord.
#[derive(Default)]
pub struct Capture {
    first: Option<Control>,
    captured: Option<Binding>,
}

impl Capture {
    pub fn press(&mut self, control: Control) {
        let is_pad = |control: Control| control.device() == Device::Controller;
        let with = self.first.take().filter(|&first| is_pad(first) == is_pad(control));
        // A stick that rolls from one direction to the next is not making a chord.
        if with.is_some() || Side::of(control).is_some() {
            self.captured.get_or_insert(Binding { control, with });
        } else {
            self.first = Some(control);
        }
    }

    pub fn release(&mut self, control: Control) {
        if self.first.take_if(|first| *first == control).is_some() {
            self.captured.get_or_insert(control.into());
        }
    }

    pub fn take(&mut self) -> Option<Binding> {
        self.captured.take()
    }
}
