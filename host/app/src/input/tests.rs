use paperwick_api::controls::{Binding, PadControl};
use paperwick_api::input::{Action, MenuAction};
use paperwick_api::{Name, vec2};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::DeviceEvent::*;
use super::*;

fn key(name: &str) -> Control {
    Control::Key(Name::from(name).unwrap())
}

const fn pad(control: PadControl) -> Control {
    Control::Pad(control)
}

const CLICK: Control = Control::Mouse(MouseButton::Left);

fn listening(listening: Listening) -> Translator {
    let mut translator = Translator::new(&Profile::default());
    translator.listen(listening);
    translator
}

impl Translator {
    fn tick(&mut self, events: &[DeviceEvent]) -> Input {
        events.iter().for_each(|&event| self.feed(event));
        self.take()
    }

    fn pressed(&mut self, events: &[DeviceEvent]) -> Vec<Action> {
        self.tick(events).players[0].pressed.iter().collect()
    }

    fn holds(&mut self, events: &[DeviceEvent]) -> Vec<Action> {
        self.tick(events).players[0].held.iter().collect()
    }
}

fn stick_at(degrees_low: f32) -> DeviceEvent {
    Stick(Side::Left, Vec2::from_angle(degrees_low.to_radians()))
}

#[test]
fn a_press_and_release_between_two_ticks_counts_once() {
    let mut keys = listening(Listening::ToPlay);
    let tap = keys.tick(&[Down(key("J")), Up(key("J"))]).players[0];
    assert!(tap.pressed.contains(Action::Attack) && tap.held.contains(Action::Attack));
    assert_eq!(keys.take(), Input::default());
}

#[test]
fn a_repeating_key_presses_once() {
    let mut keys = listening(Listening::ToPlay);
    let first = keys.tick(&[Down(key("Escape"))]);
    assert!(first.players[0].pressed.contains(Action::Pause));
    assert_eq!(first.menu.actions, [MenuAction::Back]);
    keys.listen(Listening::ToMenu);
    for _ in 0..120 {
        let later = keys.tick(&[Down(key("Escape"))]);
        assert!(later.players[0].pressed.is_empty() && later.menu.actions.is_empty());
    }
}

#[test]
fn an_action_is_held_until_its_last_key_comes_up() {
    let mut keys = listening(Listening::ToPlay);
    keys.tick(&[Down(key("A")), Down(key("Left"))]);
    assert_eq!(keys.holds(&[Up(key("A"))]), [Action::Left]);
    assert_eq!(keys.holds(&[Up(key("Left"))]), []);
}

#[test]
fn losing_focus_interrupts_and_leaves_no_key_stuck() {
    let mut keys = listening(Listening::ToPlay);
    keys.tick(&[Down(key("D")), Down(CLICK), stick_at(90.0)]);
    let expected = Input { interruption: Some(Interruption::FocusLost), ..Input::default() };
    assert_eq!(keys.tick(&[Interrupted(Interruption::FocusLost)]), expected);
    assert!((0..60).all(|_| keys.take() == Input::default()));
    assert_eq!(keys.pressed(&[Down(key("D"))]), [Action::Right]);
}

#[test]
fn unplugging_lets_go_of_the_controller_and_not_of_the_keys() {
    let mut both = listening(Listening::ToPlay);
    both.tick(&[Down(key("K")), Down(pad(PadControl::B)), stick_at(0.0)]);
    let unplugged = both.tick(&[PadUnplugged]);
    assert_eq!(unplugged.interruption, Some(Interruption::ControllerUnplugged));
    assert_eq!(both.holds(&[]), [Action::Parry]);
}

#[test]
fn a_stick_resting_at_15_percent_moves_nothing() {
    for mode in [Listening::ToPlay, Listening::ToMenu, Listening::ForBinding] {
        let mut stick = listening(mode);
        for degrees in (0..360).step_by(15) {
            let rest = Stick(Side::Left, Vec2::from_angle((degrees as f32).to_radians()) * 0.15);
            assert_eq!(stick.tick(&[rest]), Input::default());
        }
        assert_eq!(stick.device(), Device::Keyboard);
        stick.tick(&[stick_at(0.0)]);
        assert_eq!(stick.tick(&[Stick(Side::Left, vec2(0.15, 0.0))]), Input::default());
    }
}

#[test]
fn a_stick_gives_a_tilt_and_a_key_does_not() {
    let mut both = listening(Listening::ToPlay);
    let tilts = [0.251, 0.575, 1.0].map(|x| both.tick(&[Stick(Side::Left, vec2(x, 0.0))]).players[0].tilt);
    assert_eq!(tilts, [1, 127, 255]);
    assert_eq!(both.tick(&[Stick(Side::Left, vec2(0.4, 0.0)), Down(key("D"))]).players[0].tilt, 0);
}

#[test]
fn the_dead_zone_follows_the_setting() {
    let mut profile = Profile::default();
    profile.settings.dead_zone = 0.5;
    let mut stick = Translator::new(&profile);
    assert_eq!(stick.holds(&[Stick(Side::Left, vec2(0.45, 0.0))]), []);
    assert_eq!(stick.holds(&[Stick(Side::Left, vec2(0.55, 0.0))]), [Action::Right]);
}

#[test]
fn running_with_the_stick_a_little_low_is_not_down_but_a_diagonal_is() {
    let mut stick = listening(Listening::ToPlay);
    assert_eq!(stick.holds(&[stick_at(35.0)]), [Action::Right]);
    assert_eq!(stick.holds(&[stick_at(45.0)]), [Action::Right, Action::Down]);
    assert_eq!(stick.holds(&[stick_at(85.0)]), [Action::Down]);
}

#[test]
fn a_trigger_or_stick_that_jitters_around_its_threshold_presses_once() {
    let presses = |event: fn(f32) -> DeviceEvent, threshold: f32| {
        let mut analog = listening(Listening::ToPlay);
        let jitter = [-0.03, 0.02, -0.02, 0.03, -0.03, 0.01, 0.3, 0.01, -0.02, 0.02, -0.2];
        jitter.iter().map(|offset| analog.pressed(&[event(threshold + offset)]).len()).sum::<usize>()
    };
    assert_eq!(presses(|pull| Trigger(Side::Left, pull), 0.4), 1);
    assert_eq!(presses(|x| Stick(Side::Left, vec2(x, 0.0)), 0.25), 1);
}

#[test]
fn a_chord_never_delays_a_parry() {
    let mut buttons = listening(Listening::ToPlay);
    assert_eq!(buttons.pressed(&[Down(pad(PadControl::Lb))]), [Action::Parry]);
    assert_eq!(buttons.pressed(&[Down(pad(PadControl::Rb))]), [Action::Shadowplay]);
}

#[test]
fn a_chord_hides_its_plain_binding_in_either_order_within_a_tick() {
    let (trigger, button) = (Trigger(Side::Right, 1.0), Down(pad(PadControl::X)));
    for events in [[trigger, button], [button, trigger]] {
        let mut buttons = listening(Listening::ToPlay);
        assert_eq!(buttons.pressed(&events), [Action::Kitestring]);
        assert_eq!(buttons.pressed(&[Trigger(Side::Right, 0.0)]), []);
        assert_eq!(buttons.pressed(&[Up(pad(PadControl::X)), button]), [Action::Attack]);
    }
}

#[test]
fn two_buttons_that_each_act_are_a_chord_only_within_three_ticks_in_either_order() {
    let (block, trick) = (Down(pad(PadControl::Lb)), Down(pad(PadControl::Rb)));
    let second_press = |first, second, gap| {
        let mut buttons = listening(Listening::ToPlay);
        buttons.feed(first);
        (0..gap).for_each(|_| drop(buttons.take()));
        buttons.pressed(&[second])
    };
    assert_eq!(second_press(block, trick, 3), [Action::Shadowplay]);
    assert_eq!(second_press(block, trick, 4), [Action::Mechanic]);
    assert_eq!(second_press(trick, block, 3), [Action::Parry, Action::Shadowplay]);
    assert_eq!(second_press(trick, block, 4), [Action::Parry]);
    assert_eq!(second_press(Trigger(Side::Right, 1.0), Down(pad(PadControl::X)), 200), [Action::Kitestring]);
}

#[test]
fn with_the_trigger_still_down_a_button_whose_art_is_not_ready_does_what_it_does_alone() {
    let mut buttons = listening(Listening::ToPlay);
    buttons.unready.extend([Action::IndigoTide, Action::Crease]);
    buttons.tick(&[Trigger(Side::Right, 1.0)]);
    let presses =
        [PadControl::B, PadControl::A, PadControl::X].map(|button| buttons.pressed(&[Down(pad(button))]));
    assert_eq!(presses, [[Action::Dash], [Action::Jump], [Action::Kitestring]]);
}

#[test]
fn a_held_direction_repeats_in_menus_until_it_is_let_go() {
    for (push, release) in
        [(Down(key("Down")), Up(key("Down"))), (stick_at(90.0), Stick(Side::Left, Vec2::ZERO))]
    {
        let mut menu = listening(Listening::ToMenu);
        menu.feed(push);
        let steps: Vec<_> = (0..40).filter(|_| menu.take().menu.actions == [MenuAction::Down]).collect();
        assert_eq!(steps, [0, 22, 28, 34]);
        menu.feed(release);
        assert!((0..40).all(|_| menu.take().menu.actions.is_empty()));
    }
}

#[test]
fn a_direction_held_for_running_does_not_scroll_the_pause_menu() {
    let mut keys = listening(Listening::ToPlay);
    keys.tick(&[Down(key("S"))]);
    keys.listen(Listening::ToMenu);
    assert!((0..60).all(|_| keys.take().menu.actions.is_empty()));
}

#[test]
fn a_click_lands_where_it_was_made_though_the_pointer_moves_on() {
    let mut mouse = listening(Listening::ToMenu);
    let (here, there) = (vec2(100.0, 50.0), vec2(400.0, 50.0));
    let click = mouse.tick(&[PointerAt(here), Down(CLICK), Up(CLICK), PointerAt(there)]).menu.pointer;
    assert_eq!((click.at, click.clicked), (here, true));
    assert_eq!(mouse.take().menu.pointer, Pointer { at: there, moved: true, ..Pointer::default() });
}

#[test]
fn a_key_button_or_chord_is_captured_and_does_nothing_else() {
    let (lb, y) = (pad(PadControl::Lb), pad(PadControl::Y));
    let cases = [
        (vec![Down(key("Space")), Up(key("Space"))], key("Space").into()),
        (vec![Down(CLICK), Up(CLICK)], CLICK.into()),
        (vec![Trigger(Side::Left, 1.0), Trigger(Side::Left, 0.0)], pad(PadControl::Lt).into()),
        (vec![Stick(Side::Right, vec2(0.3, -0.9))], pad(PadControl::RightStickUp).into()),
        (vec![Down(lb), Down(y), Up(lb)], Binding { control: y, with: Some(lb) }),
    ];
    for (events, binding) in cases {
        let mut expected = Input::default();
        expected.menu.captured = Some(binding);
        let mut capture = listening(Listening::ForBinding);
        assert_eq!(capture.tick(&events), expected);
        capture.listen(Listening::ToMenu);
        assert_eq!(capture.take(), Input::default());
    }
}

#[test]
fn the_press_that_asked_for_a_capture_is_not_captured() {
    let mut keys = listening(Listening::ToMenu);
    keys.tick(&[Down(key("Return"))]);
    keys.listen(Listening::ForBinding);
    assert_eq!(keys.tick(&[Up(key("Return"))]).menu.captured, None);
}

#[test]
fn prompts_follow_the_device_used_last_but_not_a_nudged_mouse() {
    let mut all = listening(Listening::ToMenu);
    let events =
        [Down(pad(PadControl::A)), PointerAt(vec2(1.0, 1.0)), PointerAt(vec2(90.0, 1.0)), Down(key("W"))];
    let devices = events.map(|event| {
        all.tick(&[event]);
        all.device()
    });
    assert_eq!(devices, [Device::Controller, Device::Controller, Device::Mouse, Device::Keyboard]);
}

fn any_event() -> impl Strategy<Value = DeviceEvent> {
    let buttons = [PadControl::X, PadControl::Lb, PadControl::Rb, PadControl::DpadDown].map(pad);
    let control = prop::sample::select([&buttons[..], &[key("A"), key("J"), CLICK]].concat());
    prop_oneof![
        control.clone().prop_map(Down),
        control.prop_map(Up),
        (-1.0_f32..1.0, -1.0_f32..1.0).prop_map(|(x, y)| Stick(Side::Left, vec2(x, y))),
        (0.0_f32..1.0).prop_map(|pull| Trigger(Side::Right, pull)),
        Just(PadUnplugged),
    ]
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_came_before_nothing_is_held_once_focus_is_lost(
        script in prop::collection::vec((any_event(), 0..6_usize), 0..40),
    ) {
        let mut all = listening(Listening::ToPlay);
        for (event, then) in script {
            all.feed(event);
            if let Some(&mode) = [Listening::ToPlay, Listening::ToMenu, Listening::ForBinding].get(then) {
                all.take();
                all.listen(mode);
            }
        }
        all.tick(&[Interrupted(Interruption::FocusLost)]);
        prop_assert!((0..30).all(|_| all.take() == Input::default()));
    }
}
