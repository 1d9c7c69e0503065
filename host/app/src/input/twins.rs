//! Notices one controller that the system reports twice, as Steam Input can, and lets only one of the two through.
//!
//! Nothing in a device says that it is a copy, so this goes by the buttons: a twin presses whatever its original does.

use std::collections::{BTreeMap, BTreeSet};

use paperwick_api::controls::{Control, PadControl};
use paperwick_api::input::Station;

use super::DeviceEvent;

/// The most ticks by which a twin's press may trail.
const LAG: u32 = 6;
/// Two controllers that have been seen to differ must then agree this often in a row to be taken for one.
const PROOF: u8 = 4;

struct Press {
    pad: Station,
    control: Control,
    age: u32,
    /// It was kept back as a twin's, and is played late if it proves to be somebody's own.
    is_withheld: bool,
    is_released: bool,
}

/// Of two that prove to be one, the one with the stronger claim is kept as the original.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    Spare,
    InUse,
    /// Two of these are two people, whatever they press.
    Seated,
}

#[derive(Default)]
pub struct Twins {
    plugged: BTreeSet<Station>,
    /// By twin.
    originals: BTreeMap<Station, Station>,
    /// By pair: how many more times the two must agree.
    doubts: BTreeMap<[Station; 2], u8>,
    recent: Vec<Press>,
}

impl Twins {
    pub fn plug(&mut self, pad: Station) {
        self.plugged.insert(pad);
    }

    pub fn unplug(&mut self, pad: Station) {
        self.plugged.remove(&pad);
        self.originals.retain(|&twin, &mut original| twin != pad && original != pad);
        self.doubts.retain(|pair, _| !pair.contains(&pad));
        self.recent.retain(|press| press.pad != pad);
    }

    pub fn original_of(&self, pad: Station) -> Option<Station> {
        self.originals.get(&pad).copied()
    }

    fn is_twin(&self, pad: Station) -> bool {
        self.originals.contains_key(&pad)
    }

    /// Whether the event should go on to the game.
    pub fn lets_through(
        &mut self,
        pad: Station,
        event: DeviceEvent,
        claim: impl Fn(Station) -> Claim,
    ) -> bool {
        if claim(pad) == Claim::Seated {
            self.originals.remove(&pad);
        }
        match event {
            DeviceEvent::Down(control) => {
                if !self.is_twin(pad) {
                    self.suspect(pad, control, claim);
                }
                self.recent.push(Press {
                    pad,
                    control,
                    age: 0,
                    is_withheld: self.is_twin(pad),
                    is_released: false,
                });
            }
            DeviceEvent::Up(control) => {
                let presses =
                    self.recent.iter_mut().filter(|press| press.pad == pad && press.control == control);
                presses.for_each(|press| press.is_released = true);
            }
            _ => {}
        }
        !self.is_twin(pad)
    }

    fn suspect(&mut self, pad: Station, control: Control, claim: impl Fn(Station) -> Claim) {
        let is_echoed = |press: &&Press| {
            press.pad != pad && press.age <= LAG && !press.is_withheld && are_alike(press.control, control)
        };
        let Some(first) = self.recent.iter().rfind(is_echoed).map(|press| press.pad) else { return };
        let (original, twin) = if claim(pad) > claim(first) { (pad, first) } else { (first, pad) };
        if claim(twin) == Claim::Seated {
            return;
        }
        let doubt = self.doubts.entry(pair(twin, original)).or_default();
        *doubt = doubt.saturating_sub(1);
        if *doubt == 0 && !self.originals.values().any(|&it| it == twin) {
            self.originals.insert(twin, original);
        }
    }

    /// Ends a tick. Gives the presses of any controller that has turned out not to be a twin after all.
    pub fn advance(&mut self) -> Vec<(Station, DeviceEvent)> {
        let mut late = Vec::new();
        for press in self.recent.iter().filter(|press| press.age == LAG) {
            for &other in self.plugged.iter().filter(|&&other| other != press.pad) {
                if self.recent.iter().any(|echo| echo.pad == other && are_alike(echo.control, press.control))
                {
                    continue;
                }
                self.doubts.insert(pair(press.pad, other), PROOF);
                self.originals.retain(|&twin, &mut original| pair(twin, original) != pair(press.pad, other));
            }
            if press.is_withheld && !self.originals.contains_key(&press.pad) {
                late.push((press.pad, DeviceEvent::Down(press.control)));
                late.extend(press.is_released.then_some((press.pad, DeviceEvent::Up(press.control))));
            }
        }
        self.recent.iter_mut().for_each(|press| press.age += 1);
        self.recent.retain(|press| press.age <= 2 * LAG);
        late
    }
}

fn pair(a: Station, b: Station) -> [Station; 2] {
    [a.min(b), a.max(b)]
}

/// Steam swaps a Switch controller's face buttons in its copy.
fn are_alike(a: Control, b: Control) -> bool {
    use PadControl::{A, B, X, Y};
    a == b
        || matches!(
            (a, b),
            (Control::Pad(A | B), Control::Pad(A | B)) | (Control::Pad(X | Y), Control::Pad(X | Y))
        )
}
