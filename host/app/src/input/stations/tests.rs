use paperwick_api::controls::{Control, PadControl};
use paperwick_api::input::{Action, MenuAction};
use paperwick_api::output::Listening;
use paperwick_api::{Vec2, vec2};

use super::*;
use crate::input::Side;

const PADS: [Station; 3] = [Station::Pad(0), Station::Pad(1), Station::Pad(2)];
const ATTACK: DeviceEvent = DeviceEvent::Down(Control::Pad(PadControl::X));

fn seated(seating: &[Station]) -> Stations {
    let mut stations = Stations::new(&Profile::default());
    PADS.into_iter().for_each(|pad| stations.plug(pad));
    stations.listen(&Output { seating: seating.into(), listening: Listening::ToPlay, ..Output::default() });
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
    assert_eq!((input.interruption, input.pads), (Some(Interruption::ControllerUnplugged), vec![PADS[0]]));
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

const fn button(control: PadControl) -> Control {
    Control::Pad(control)
}

/// Plays presses of four ticks each, given as their tick, pad and button. Gives each menu step, and whose it was.
fn steps(stations: &mut Stations, presses: &[(u32, usize, PadControl)]) -> (usize, Vec<Station>) {
    let (mut count, mut whose) = (0, Vec::new());
    for tick in 0..presses.iter().map(|press| press.0 + 20).max().unwrap() {
        for &(at, pad, control) in presses {
            if tick == at {
                stations.feed_pad(PADS[pad], DeviceEvent::Down(button(control)));
            } else if tick == at + 4 {
                stations.feed_pad(PADS[pad], DeviceEvent::Up(button(control)));
            }
        }
        let menu = stations.take().menu;
        count += menu.actions.len();
        whose.extend(menu.by_station.iter().map(|step| step.0));
    }
    (count, whose)
}

#[test]
fn a_controller_that_is_reported_twice_presses_once_whichever_report_comes_first() {
    use PadControl::{A, B, DpadDown};
    for lag in 0..=6 {
        // The last press has its face buttons swapped in the copy.
        let presses = [
            (0, 1, DpadDown),
            (lag, 0, DpadDown),
            (30, 0, A),
            (30 + lag, 1, A),
            (60, 1, A),
            (60 + lag, 0, B),
        ];
        assert_eq!(steps(&mut seated(&[]), &presses), (3, vec![PADS[1]; 3]), "{lag} ticks apart");
    }
}

#[test]
fn two_people_who_happen_to_press_together_are_told_apart_at_the_next_press() {
    use PadControl::A;
    let presses = [(0, 0, A), (2, 1, A), (30, 1, A), (60, 0, A), (60, 1, A)];
    assert_eq!(steps(&mut seated(&[]), &presses).1, [PADS[0], PADS[1], PADS[0], PADS[1]]);
    let together = [(0, 0, A), (0, 1, A), (30, 0, A), (30, 1, A)];
    assert_eq!(steps(&mut seated(&PADS[..2]), &together).1.len(), 4, "two seats are two people");
}

#[test]
fn a_copy_that_runs_ahead_of_the_controller_in_use_or_in_a_seat_is_the_twin() {
    let mut stations = seated(&[]);
    let mut both = |event| {
        [1, 0].into_iter().for_each(|pad| stations.feed_pad(PADS[pad], event));
        stations.take().players[0].held.iter().collect::<Vec<_>>()
    };
    assert_eq!(both(DeviceEvent::Stick(Side::Left, vec2(0.5, 0.0))), [Action::Right]);
    assert_eq!(both(ATTACK), [Action::Right, Action::Attack]);
    assert_eq!(both(DeviceEvent::Stick(Side::Left, Vec2::ZERO)), [Action::Attack]);

    let mut stations = seated(&PADS[..2]);
    let press = [(0, 2, PadControl::A), (1, 0, PadControl::A)];
    steps(&mut stations, &press);
    assert_eq!(steps(&mut stations, &press), (1, vec![PADS[0]]));
}

#[test]
fn a_twin_takes_over_when_its_original_is_unplugged() {
    let mut stations = seated(&[]);
    steps(&mut stations, &[(0, 0, PadControl::A), (0, 1, PadControl::A)]);
    stations.unplug(PADS[0]);
    assert_eq!(steps(&mut stations, &[(0, 1, PadControl::A)]), (1, vec![PADS[1]]));
}

#[test]
fn a_press_on_a_spare_controller_does_nothing_to_a_held_direction() {
    let mut stations = seated(&[]);
    stations.feed_pad(PADS[0], DeviceEvent::Stick(Side::Left, Vec2::X));
    stations.take();
    stations.feed_pad(PADS[1], ATTACK);
    assert_eq!(stations.take().players[0].held.iter().collect::<Vec<_>>(), [Action::Right]);
}

#[test]
fn each_half_of_a_shared_keyboard_drives_its_own_player_and_its_own_focus() {
    let halves = [Station::Keys(Half::Left), Station::Keys(Half::Right)];
    let mut stations = seated(&[]);
    let press = |stations: &mut Stations, keys: &[&str]| {
        let keys = keys.iter().map(|&key| Control::Key(key.try_into().unwrap()));
        keys.for_each(|key| {
            [DeviceEvent::Down(key), DeviceEvent::Up(key)].into_iter().for_each(|it| stations.feed(it))
        });
        stations.take()
    };
    let joining = press(&mut stations, &[SHARING_KEY, "Return"]).menu.by_station;
    assert_eq!(joining, [(halves[1], MenuAction::Confirm), (Station::Desk, MenuAction::Confirm)]);
    stations.listen(&Output { seating: halves.into(), shares_keyboard: true, ..Output::default() });
    let input = press(&mut stations, &["D", "G", "Left", "K"]);
    let pressed = input.players.map(|player| player.pressed.iter().collect::<Vec<_>>());
    assert_eq!(pressed[..2], [[Action::Right, Action::Parry], [Action::Left, Action::Attack]]);
    assert_eq!(input.menu.by_station, [(halves[0], MenuAction::Right), (halves[1], MenuAction::Left)]);
}

#[test]
fn a_controller_plays_by_the_bindings_of_the_seat_that_it_is_in() {
    let mut profile = Profile::default();
    let own = [(Action::Attack, vec![]), (Action::Parry, vec![button(PadControl::X).into()])];
    profile.controls.schemes.insert(Scheme::Player2, own.into());
    let mut stations = seated(&[PADS[1], PADS[0]]);
    stations.configure(&profile);
    PADS.into_iter().take(2).for_each(|pad| stations.feed_pad(pad, ATTACK));
    let pressed = stations.take().players.map(|player| player.pressed.iter().collect::<Vec<_>>());
    assert_eq!(pressed[..2], [[Action::Attack], [Action::Parry]]);
}
