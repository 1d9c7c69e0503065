//! Changing the controls, and the prompts that follow them.

use paperwick_api::Name;
use paperwick_api::controls::{Control, Controls, MouseButton, PadControl};
use paperwick_api::output::Listening;

use super::*;

pub fn key(name: &str) -> Control {
    Control::Key(Name::from(name).unwrap())
}

fn on_page(device: Device) -> Player {
    let mut player = Player::at_title(device);
    player.follow(&[
        Choice::Settings,
        if device == Device::Controller { Choice::Buttons } else { Choice::Keys },
    ]);
    player
}

impl Player {
    fn clear(&mut self, slot: Offer) {
        self.go_to(slot);
        match self.device {
            Device::Mouse => self.click(layout::cross(self.item(slot).area).centre()),
            _ => self.press(MenuAction::Clear),
        }
    }
}

#[test]
fn each_device_alone_replaces_adds_clears_and_resets_its_bindings() {
    let chord = |with, control| Binding { control, with: Some(with) };
    let (mouse, pad) = (Control::Mouse, Control::Pad);
    for (device, plain, both) in [
        (Device::Keyboard, key("Z"), chord(key("Tab"), key("X"))),
        (
            Device::Mouse,
            mouse(MouseButton::Back),
            chord(mouse(MouseButton::Forward), mouse(MouseButton::Left)),
        ),
        (Device::Controller, pad(PadControl::RightStickUp), chord(pad(PadControl::Lt), pad(PadControl::A))),
    ] {
        let mut player = on_page(device);
        let other_page = if device == Device::Controller {
            key("L").into()
        } else {
            chord(pad(PadControl::Rt), pad(PadControl::A))
        };
        let crease = |player: &Player| {
            let all = player.saved.controls.of(Action::Crease);
            assert!(all.contains(&other_page));
            all.iter().copied().filter(|&binding| binding != other_page).collect::<Vec<_>>()
        };
        for (slot, binding) in [(0, plain.into()), (3, both)] {
            player.choose(Offer::Slot(Action::Crease, slot));
            assert_eq!(player.output.listening, Listening::ForBinding);
            player.give(binding);
            assert_eq!(player.output.listening, Listening::ToMenu);
        }
        assert_eq!(crease(&player), [plain.into(), both]);
        player.clear(Offer::Slot(Action::Crease, 0));
        assert_eq!(crease(&player), [both]);
        player.follow(&[Choice::Reset]);
        assert_eq!(crease(&player), [both], "a reset asks first");
        player.follow(&[Choice::Reset]);
        assert_eq!(player.saved.controls, Controls::default());
    }
}

#[test]
fn a_reset_leaves_the_other_devices_bindings_alone() {
    let mut player = on_page(Device::Controller);
    player.clear(Offer::Slot(Action::Jump, 0));
    let changed = player.saved.controls.clone();
    assert_ne!(changed, Controls::default());
    player.back();
    player.follow(&[Choice::Keys, Choice::Reset, Choice::Reset]);
    assert_eq!(player.saved.controls, changed);
}

#[test]
fn any_device_can_cancel_a_capture_and_so_does_waiting() {
    let click_cancel = |player: &mut Player| {
        player.point(Pointer { at: layout::CANCEL.centre(), moved: true, ..Pointer::default() });
        player.give(Control::Mouse(MouseButton::Left));
    };
    let ways: [&dyn Fn(&mut Player); 4] = [
        &|player| player.give(key("Escape")),
        &|player| player.give(Control::Pad(PadControl::Menu)),
        &click_cancel,
        &|player| player.wait(300),
    ];
    for (device, cancel) in DEVICES.into_iter().flat_map(|device| ways.map(|way| (device, way))) {
        let mut player = on_page(device);
        let screen = player.screen();
        player.choose(Offer::Slot(Action::Jump, 0));
        cancel(&mut player);
        assert_eq!((player.output.listening, player.screen()), (Listening::ToMenu, screen));
        assert_eq!(player.saved.controls, Controls::default());
    }
}

#[test]
fn a_conflict_and_an_unbound_action_are_named_until_they_are_mended() {
    let mut player = on_page(Device::Keyboard);
    player.choose(Offer::Slot(Action::Heavy, 0));
    player.give(key("F"));
    player.go_to(Offer::Slot(Action::Mechanic, 0));
    (0..2).for_each(|_| player.press(MenuAction::Up));
    player.wait(30);
    assert!(player.reads().contains("Heavy and Own trick share a binding"));
    assert_eq!(player.reads().matches('!').count(), 2);
    player.clear(Offer::Slot(Action::Mechanic, 0));
    assert!(player.reads().contains("Nothing is bound to Own trick") && !player.reads().contains('!'));
}

#[test]
fn pause_cannot_lose_escape_or_menu() {
    for device in DEVICES {
        let mut player = on_page(device);
        player.clear(Offer::Slot(Action::Pause, 0));
        player.choose(Offer::Slot(Action::Pause, 0));
        assert_eq!(
            (player.output.listening, &player.saved.controls),
            (Listening::ToMenu, &Controls::default())
        );
    }
}

#[test]
fn prompts_show_the_players_own_binding_by_its_label_on_the_device_in_use() {
    let mut profile = Profile::default();
    profile.controls.bindings.get_mut(&Action::Kitestring).unwrap()[0] = key("W").into();
    let mut in_guide = Player::start(Device::Keyboard, profile.clone(), None);
    in_guide.follow(&[Choice::Guide]);
    in_guide.go_to(Offer::Chapter(2));
    for mut player in [in_guide, Player::start(Device::Keyboard, profile, Some(MatchSetup::default()))] {
        // An art shows its price until there is Flow for it.
        if let Some(run) = &mut player.session.state.run {
            run.fight.fighters[0].flow.level = 100.0;
        }
        player.wait(40);
        let mut azerty = player.viewpoint();
        azerty.key_labels.insert(Name::from("W").unwrap(), Name::from("Z").unwrap());
        let shows =
            |viewpoint: &_, wanted: &str| player.picture(viewpoint).texts().any(|text| text.words == wanted);
        assert!(shows(&azerty, "Z") && !shows(&azerty, "W") && !shows(&azerty, "RT+X"));
        azerty.device = Device::Controller;
        assert!(shows(&azerty, "RT+X") && !shows(&azerty, "Z"));
    }
}

#[test]
fn dragging_the_scroll_bar_reaches_the_last_row() {
    let mut player = on_page(Device::Mouse);
    player.click(layout::SCROLL_BAR.at(0.5, 0.1));
    player.point(Pointer {
        at: layout::SCROLL_BAR.at(-3.0, 1.2),
        moved: true,
        held: true,
        ..Pointer::default()
    });
    assert!(player.layout().in_sight().any(|item| item.offer == Offer::Choice(Choice::Reset)));
}
