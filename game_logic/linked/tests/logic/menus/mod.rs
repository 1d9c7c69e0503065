//! The menus and the HUD, driven as a player drives them.

mod cold_wick;
mod journeys;
mod legibility;
mod lobby;
mod mods;
mod night;
mod online;
mod practice;
mod prompts;
mod rebinding;
mod records;
mod series;
mod settings;
mod sharing;
mod tour;
mod typing;

use std::sync::LazyLock;

use paperwick_api::Vec2;
use paperwick_api::controls::{Binding, Device};
use paperwick_api::id::CueId;
use paperwick_api::input::{Action, Input, MenuAction, Pointer, Station};
use paperwick_api::output::Output;
use paperwick_api::profile::Profile;
use paperwick_api::setup::{MatchSetup, Start};
use paperwick_content::Content;
use paperwick_content::interface::Choice;
use paperwick_session::Session;
use paperwick_state::fight::Fight;
use paperwick_state::menus::{Page, Screen};
use paperwick_ui::menus::layout;
use paperwick_ui::menus::layout::{Item, Layout, Offer};

const DEVICES: [Device; 3] = [Device::Keyboard, Device::Controller, Device::Mouse];
const NOW: u64 = 1_784_063_100;

static CONTENT: LazyLock<Content> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../content/data");
    paperwick_linked::load_content(&paperwick_content::folder::read(folder.as_ref()).unwrap()).unwrap()
});

/// Someone with one device, on which a button of the menus is also an action, as it is by default.
#[derive(Clone)]
struct Player {
    session: Session,
    device: Device,
    output: Output,
    /// The profile as the host would last have saved it.
    saved: Profile,
    heard: Vec<CueId>,
    pads: Vec<Station>,
    /// What the host says of the content and the code.
    is_modded: bool,
}

impl Player {
    fn start(device: Device, profile: Profile, setup: Option<MatchSetup>) -> Self {
        let mut session = paperwick_linked::session(CONTENT.clone());
        session.start(&Start { profile: profile.clone(), setup, seed: 7 }).unwrap();
        Self {
            session,
            device,
            output: Output::default(),
            saved: profile,
            heard: Vec::new(),
            pads: (0..4).map(Station::Pad).collect(),
            is_modded: false,
        }
    }

    fn at_title(device: Device) -> Self {
        let mut profile = Profile::default();
        profile.progress.tutorial = paperwick_api::profile::Tuition::Offered;
        Self::start(device, profile, None)
    }

    fn in_a_run(device: Device) -> Self {
        Self::start(device, Profile::default(), Some(MatchSetup::default()))
    }

    fn step(&mut self, input: Input) {
        self.session.step(
            &Input { clock: NOW, pads: self.pads.clone(), is_modded: self.is_modded, ..input },
            &mut self.output,
        );
        self.heard.extend(self.output.sounds.iter().map(|sound| sound.cue));
        if let Some(profile) = &self.output.profile {
            self.saved = (**profile).clone();
        }
        assert_eq!(self.saved, self.session.state.profile, "every change to the profile is handed out");
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.step(Input::default()));
    }

    fn act(&mut self, held: &[Action], pressed: &[Action]) {
        let mut input = Input::default();
        held.iter().for_each(|&action| input.players[0].hold(action));
        pressed.iter().for_each(|&action| input.players[0].press(action));
        self.step(input);
    }

    fn press(&mut self, step: MenuAction) {
        let mut input = Input::default();
        input.menu.actions.push(step);
        input
            .menu
            .by_station
            .push((if self.device == Device::Controller { Station::Pad(0) } else { Station::Desk }, step));
        match (step, self.device) {
            (MenuAction::Confirm, _) => input.players[0].press(Action::Jump),
            (MenuAction::Back, Device::Keyboard) => input.players[0].press(Action::Pause),
            (MenuAction::Back, Device::Controller) => input.players[0].press(Action::Dash),
            (MenuAction::Back, Device::Mouse) => input.players[0].press(Action::Parry),
            _ => {}
        }
        self.step(input);
    }

    fn point(&mut self, pointer: Pointer) {
        let mut input = Input::default();
        input.menu.pointer = pointer;
        if pointer.clicked {
            input.players[0].press(Action::Attack);
        }
        self.step(input);
    }

    fn click(&mut self, at: Vec2) {
        self.point(Pointer { at, moved: true, clicked: true, held: true, wheel: 0 });
    }

    fn give(&mut self, binding: impl Into<Binding>) {
        let mut input = Input::default();
        input.menu.captured = Some(binding.into());
        self.step(input);
    }

    fn page(&self) -> Page {
        *self.session.state.menus.pages.last().expect("a menu is open")
    }

    fn screen(&self) -> Option<Screen> {
        self.session.state.menus.pages.last().map(|page| page.screen)
    }

    fn fight(&self) -> &Fight {
        &self.session.state.run.as_ref().unwrap().fight
    }

    /// For staging what would take minutes to come about.
    fn fight_mut(&mut self) -> &mut Fight {
        &mut self.session.state.run.as_mut().unwrap().fight
    }

    fn layout(&self) -> Layout {
        Layout::of(&self.page(), &self.session.state.menus, &CONTENT)
    }

    fn item(&self, offer: Offer) -> Item {
        let found = self.layout().items.into_iter().find(|item| item.offer == offer);
        found.unwrap_or_else(|| panic!("{:?} has no {offer:?}", self.screen()))
    }

    fn go_to(&mut self, offer: Offer) {
        for _ in 0..40 {
            let (item, focus) = (self.item(offer), self.page().focus);
            if self.device == Device::Mouse {
                let is_in_sight = self.layout().in_sight().any(|each| each.offer == offer);
                let wheel = if is_in_sight {
                    0
                } else if item.place.row > focus.row {
                    1
                } else {
                    -1
                };
                let at = if is_in_sight { item.area.centre() } else { Vec2::ZERO };
                self.point(Pointer { at, moved: true, wheel, ..Pointer::default() });
                self.wait(if is_in_sight { 0 } else { 12 });
            } else if focus != item.place {
                self.press(if focus.row == item.place.row { MenuAction::Right } else { MenuAction::Down });
            }
            if self.page().focus == item.place {
                return;
            }
        }
        panic!("{:?} cannot reach {offer:?}", self.device);
    }

    fn choose(&mut self, offer: Offer) {
        self.go_to(offer);
        if self.device == Device::Mouse {
            self.click(self.item(offer).area.centre());
        } else {
            self.press(MenuAction::Confirm);
        }
    }

    fn follow(&mut self, path: &[Choice]) {
        path.iter().for_each(|&choice| self.choose(Offer::Choice(choice)));
    }

    fn back(&mut self) {
        if self.device == Device::Mouse {
            self.click(layout::BACK.centre())
        } else {
            self.press(MenuAction::Back)
        }
    }

    fn pause(&mut self) {
        self.act(&[], &[Action::Pause]);
    }

    /// Plays a tick, ends the run from the pause at this score, and waits for the results to listen.
    fn end_run_at(&mut self, score: u64) {
        self.wait(1);
        self.fight_mut().score = score;
        self.pause();
        self.follow(&[Choice::EndRun]);
        self.wait(50);
    }

    /// Stands still on one point of health until the results come up.
    fn lose(&mut self) {
        self.fight_mut().fighters[0].health.now = 1.0;
        for _ in 0..3000 {
            self.wait(1);
            if self.screen() == Some(Screen::Results) {
                return;
            }
        }
        panic!("nothing put the player out");
    }
}
