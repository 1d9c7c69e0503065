//! Keeps each person's controls apart, and deals them out to the players that the logic has seated.

use super::{DeviceEvent, Translator};
use paperwick_api::controls::Device;
use paperwick_api::input::{Actions, Input, Interruption, Station};
use paperwick_api::output::Output;
use paperwick_api::profile::Profile;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Stations {
    /// The desk and the controller in use, as one. It works the menus, and the only player of a match for one.
    shared: Translator,
    each: BTreeMap<Station, Translator>,
    /// The controller used last, or else the first to be plugged in.
    in_use: Option<Station>,
    seating: Vec<Station>,
    has_lost_a_seat: bool,
    profile: Profile,
}

impl Stations {
    pub fn new(profile: &Profile) -> Self {
        let mut stations = Self { each: [(Station::Desk, Translator::default())].into(), ..Self::default() };
        stations.configure(profile);
        stations
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Translator> {
        self.each.values_mut().chain([&mut self.shared])
    }

    pub fn configure(&mut self, profile: &Profile) {
        self.profile = profile.clone();
        self.all().for_each(|translator| translator.configure(profile));
    }

    /// Takes note of what the logic asked for in its latest tick.
    pub fn listen(&mut self, output: &Output) {
        self.seating.clone_from(&output.seating);
        self.all().for_each(|translator| translator.listen(output.listening));
    }

    pub fn device(&self) -> Device {
        self.shared.device()
    }

    pub fn held(&self) -> Actions {
        self.shared.held()
    }

    pub fn seating(&self) -> &[Station] {
        &self.seating
    }

    /// Whose motors a player's rumble runs. One that lies on the desk while the keyboard is played stays still.
    pub fn motors_of(&self, player: usize, is_playing: bool) -> Option<Station> {
        if self.seating.is_empty() {
            self.in_use.filter(|_| player == 0 && (!is_playing || self.device() == Device::Controller))
        } else {
            self.seating.get(player).copied()
        }
    }

    /// Of the keyboard, the mouse or the window.
    pub fn feed(&mut self, event: DeviceEvent) {
        if event == DeviceEvent::FocusLost {
            self.all().for_each(|translator| translator.feed(event));
        } else {
            self.each.entry(Station::Desk).or_default().feed(event);
            self.shared.feed(event);
        }
    }

    pub fn feed_pad(&mut self, pad: Station, event: DeviceEvent) {
        /// How far a stick or trigger of a spare controller must move to show that it has been picked up.
        const PICKED_UP: f32 = 0.7;
        let is_picked_up = match event {
            DeviceEvent::Down(_) => true,
            DeviceEvent::Stick(_, tilt) => tilt.abs().max_element() > PICKED_UP,
            DeviceEvent::Trigger(_, pull) => pull > PICKED_UP,
            _ => false,
        };
        if is_picked_up {
            self.take_up(pad);
        }
        self.each.get_mut(&pad).into_iter().for_each(|translator| translator.feed(event));
        if self.in_use == Some(pad) {
            self.shared.feed(event);
        }
    }

    pub fn plug(&mut self, pad: Station) {
        self.each.insert(pad, Translator::new(&self.profile));
        if self.in_use.is_none() {
            self.take_up(pad);
        }
    }

    pub fn unplug(&mut self, pad: Station) {
        self.each.remove(&pad);
        self.has_lost_a_seat |= self.seating.contains(&pad);
        if self.in_use.take_if(|in_use| *in_use == pad).is_some() {
            self.shared.feed(DeviceEvent::PadUnplugged);
        }
    }

    fn take_up(&mut self, pad: Station) {
        if self.in_use.replace(pad) != Some(pad) {
            self.shared.feed(DeviceEvent::PadTaken);
        }
    }

    /// All that has happened since the last call, for one tick.
    pub fn take(&mut self) -> Input {
        let mut input = self.shared.take();
        if !self.seating.is_empty() {
            input.players = Default::default();
            input.interruption.take_if(|why| *why == Interruption::ControllerUnplugged);
        }
        if std::mem::take(&mut self.has_lost_a_seat) {
            input.interruption = Some(Interruption::ControllerUnplugged);
        }
        for (&station, translator) in &mut self.each {
            let own = translator.take();
            input.menu.by_station.extend(own.menu.actions.into_iter().map(|action| (station, action)));
            input.pads.extend((station != Station::Desk).then_some(station));
            if let Some((player, _)) =
                input.players.iter_mut().zip(&self.seating).find(|(_, seat)| **seat == station)
            {
                *player = own.players[0];
            }
        }
        input
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Side;
    use paperwick_api::controls::{Control, PadControl};
    use paperwick_api::input::{Action, MenuAction};
    use paperwick_api::output::Listening;
    use paperwick_api::{Vec2, vec2};

    const PADS: [Station; 3] = [Station::Pad(0), Station::Pad(1), Station::Pad(2)];
    const ATTACK: DeviceEvent = DeviceEvent::Down(Control::Pad(PadControl::X));

    fn seated(seating: &[Station]) -> Stations {
        let mut stations = Stations::new(&Profile::default());
        PADS.into_iter().for_each(|pad| stations.plug(pad));
        stations.listen(&Output {
            seating: seating.into(),
            listening: Listening::ToPlay,
            ..Output::default()
        });
        stations
    }

    #[test]
    fn each_seated_controller_drives_its_own_player_and_a_spare_one_drives_nobody() {
        let mut stations = seated(&[PADS[1], PADS[0]]);
        stations.feed_pad(PADS[0], ATTACK);
        stations.feed_pad(PADS[1], DeviceEvent::Stick(Side::Left, Vec2::X));
        stations.feed_pad(PADS[2], DeviceEvent::Down(Control::Pad(PadControl::A)));
        let input = stations.take();
        let held = input.players.map(|player| player.held.iter().collect::<Vec<_>>());
        assert_eq!(held, [vec![Action::Right], vec![Action::Attack], vec![], vec![]]);
        assert!(input.menu.by_station.contains(&(PADS[2], MenuAction::Confirm)));
    }

    #[test]
    fn with_nobody_seated_any_controller_drives_the_first_player_but_a_drifting_spare_does_not() {
        let mut stations = seated(&[]);
        stations.feed_pad(PADS[1], DeviceEvent::Stick(Side::Left, vec2(0.5, 0.0)));
        assert!(stations.take().players[0].held.is_empty());
        stations.feed_pad(PADS[2], ATTACK);
        assert!(stations.take().players[0].pressed.contains(Action::Attack));
        assert_eq!(stations.motors_of(0, true), Some(PADS[2]));
    }

    #[test]
    fn only_a_seated_controller_interrupts_a_match_by_leaving() {
        let mut stations = seated(&PADS[..2]);
        stations.feed_pad(PADS[2], ATTACK);
        stations.unplug(PADS[2]);
        assert_eq!(stations.take().interruption, None);
        stations.unplug(PADS[1]);
        let input = stations.take();
        assert_eq!(
            (input.interruption, input.pads),
            (Some(Interruption::ControllerUnplugged), vec![PADS[0]])
        );
    }

    #[test]
    fn the_right_stick_aims_before_the_left_and_a_resting_one_does_not() {
        let mut stations = seated(&[]);
        let mut aim_after = |side, tilt| {
            stations.feed_pad(PADS[0], DeviceEvent::Stick(side, tilt));
            stations.take().players[0].aim
        };
        assert_eq!(aim_after(Side::Right, vec2(0.15, 0.0)), None);
        assert_eq!(aim_after(Side::Left, Vec2::NEG_X), Some([-127, 0]));
        assert_eq!(aim_after(Side::Right, Vec2::Y), Some([0, 127]));
    }
}
