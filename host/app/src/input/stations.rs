//! Keeps each person's controls apart, and deals them out to the players that the logic has seated.

use std::collections::BTreeMap;

use paperwick_api::controls::{Control, Device, PadControl, Scheme};
use paperwick_api::input::{Actions, Half, Input, Interruption, MenuAction, SHARING_KEY, Station};
use paperwick_api::output::{Listening, Output};
use paperwick_api::profile::Profile;

use super::twins::{Claim, Twins};
use super::{DeviceEvent, Translator};

/// All three hear every key. Whether the keyboard is shared decides which of them are listened to.
const KEYBOARD: [Station; 3] = [Station::Desk, Station::Keys(Half::Left), Station::Keys(Half::Right)];

#[derive(Default)]
pub struct Stations {
    /// The desk and the controller in use, as one. It works the menus, and the only player of a match for one.
    shared: Translator,
    each: BTreeMap<Station, Translator>,
    twins: Twins,
    /// The controller used last, or else the first to be plugged in.
    in_use: Option<Station>,
    seating: Vec<Station>,
    shares_keyboard: bool,
    /// The key at which a second person joins the keyboard has gone down since the last tick.
    asks_to_share: bool,
    has_lost_a_seat: bool,
    profile: Profile,
}

impl Stations {
    pub fn new(profile: &Profile) -> Self {
        let each = KEYBOARD.map(|station| (station, Translator::default())).into();
        let mut stations = Self { each, ..Self::default() };
        stations.configure(profile);
        stations
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Translator> {
        self.each.values_mut().chain([&mut self.shared])
    }

    pub fn configure(&mut self, profile: &Profile) {
        self.profile = profile.clone();
        self.deal_bindings();
    }

    fn deal_bindings(&mut self) {
        self.shared.configure(&self.profile, None);
        for (&station, translator) in &mut self.each {
            translator.configure(&self.profile, Scheme::at(station, &self.seating));
        }
    }

    /// Takes note of what the logic asked for in its latest tick.
    pub fn listen(&mut self, output: &Output) {
        if self.seating != output.seating {
            self.seating.clone_from(&output.seating);
            self.deal_bindings();
        }
        self.shares_keyboard = output.shares_keyboard;
        self.all().for_each(|translator| translator.listen(output.listening));
        self.shared.unready = output.unready[0];
        for (seat, unready) in self.seating.iter().zip(output.unready) {
            self.each.get_mut(seat).into_iter().for_each(|translator| translator.unready = unready);
        }
    }

    /// For a key that is typed, which is no control.
    pub fn note_typing(&mut self) {
        self.shared.device = Device::Keyboard;
    }

    pub fn in_use(&self) -> Option<Station> {
        self.in_use
    }

    /// Whether the player has given this control something to do.
    pub fn is_bound(&self, control: Control) -> bool {
        let mut bindings = self.each.values().flat_map(|translator| translator.bindings.values().flatten());
        bindings.any(|binding| binding.control == control || binding.with == Some(control))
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
        self.asks_to_share |=
            matches!(event, DeviceEvent::Down(Control::Key(key)) if key.as_str() == SHARING_KEY);
        let is_for_all = matches!(event, DeviceEvent::Interrupted(_));
        for (station, translator) in &mut self.each {
            if is_for_all || KEYBOARD.contains(station) {
                translator.feed(event);
            }
        }
        self.shared.feed(event);
    }

    pub fn feed_pad(&mut self, pad: Station, event: DeviceEvent) {
        let claim = |pad| match self.seating.contains(&pad) {
            true => Claim::Seated,
            false if self.in_use == Some(pad) => Claim::InUse,
            false => Claim::Spare,
        };
        let is_let_through = self.twins.lets_through(pad, event, claim);
        // A twin will report no releases.
        for (_, translator) in self.each.iter_mut().filter(|(pad, _)| self.twins.original_of(**pad).is_some())
        {
            translator.let_go(|_| true);
        }
        if let Some(original) = self.in_use.and_then(|pad| self.twins.original_of(pad)) {
            self.take_up(original);
        }
        if is_let_through {
            self.deliver(pad, event);
        }
    }

    fn deliver(&mut self, pad: Station, event: DeviceEvent) {
        /// How far a stick or trigger of a spare controller must move to show that it has been picked up.
        const PICKED_UP: f32 = 0.7;
        // A knock on a spare one must not take the fighter from someone who is holding a direction or a block.
        let is_free = self.in_use.and_then(|pad| self.each.get(&pad)).is_none_or(Translator::is_at_rest);
        let is_picked_up = match event {
            DeviceEvent::Down(control) => {
                is_free
                    || self.shared.listening != Listening::ToPlay
                    || control == Control::Pad(PadControl::Menu)
            }
            DeviceEvent::Stick(_, tilt) => is_free && tilt.abs().max_element() > PICKED_UP,
            DeviceEvent::Trigger(_, pull) => is_free && pull > PICKED_UP,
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
        self.each.insert(pad, Translator::default());
        self.deal_bindings();
        self.twins.plug(pad);
        if self.in_use.is_none() {
            self.take_up(pad);
        }
    }

    pub fn unplug(&mut self, pad: Station) {
        self.each.remove(&pad);
        self.twins.unplug(pad);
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
        self.twins.advance().into_iter().for_each(|(pad, event)| self.deliver(pad, event));
        let mut input = self.shared.take();
        if !self.seating.is_empty() {
            input.players = Default::default();
            input.interruption.take_if(|why| *why == Interruption::ControllerUnplugged);
        }
        if std::mem::take(&mut self.has_lost_a_seat) {
            input.interruption = Some(Interruption::ControllerUnplugged);
        }
        if std::mem::take(&mut self.asks_to_share) && !self.shares_keyboard {
            input.menu.by_station.push((Station::Keys(Half::Right), MenuAction::Confirm));
        }
        for (&station, translator) in &mut self.each {
            let own = translator.take();
            let is_heard = match station {
                Station::Desk => !self.shares_keyboard,
                Station::Keys(_) => self.shares_keyboard,
                Station::Pad(_) => true,
            };
            if is_heard {
                input.menu.by_station.extend(own.menu.actions.into_iter().map(|action| (station, action)));
            }
            input.pads.extend(matches!(station, Station::Pad(_)).then_some(station));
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
mod tests;
