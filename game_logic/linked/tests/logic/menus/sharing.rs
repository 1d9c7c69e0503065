//! Two people at one keyboard, and bindings for each player.

use MenuAction::{Back, Confirm, Right};
use paperwick_api::controls::{Control, Controls, PadControl, Scheme};
use paperwick_api::input::Half;
use strum::VariantArray;

use super::rebinding::key;
use super::*;

const LEFT: Station = Station::Keys(Half::Left);
const RIGHT: Station = Station::Keys(Half::Right);

pub fn two_at_the_keyboard(title: &str) -> Player {
    let mut player = Player::at_title(Device::Keyboard);
    player.enter_lobby(title);
    player.press_at(RIGHT, &[Confirm]);
    player
}

fn stations(player: &Player) -> Vec<Station> {
    player.lobby().seats.iter().map(|seat| seat.station).collect()
}

#[test]
fn a_second_person_splits_the_keyboard_and_each_sees_their_own_keys() {
    let mut alone = Player::at_title(Device::Keyboard);
    alone.enter_lobby("Duel");
    alone.wait(40);
    assert!(alone.reads().contains("R Shift Join"), "{}", alone.reads());

    let mut pair = two_at_the_keyboard("Duel");
    pair.wait(40);
    assert!(pair.output.shares_keyboard && pair.heard.contains(&CueId::named("menu_join")));
    assert!(pair.reads().contains("F Attack G Parry") && pair.reads().contains("K Attack L Parry"));
    pair.press_at(LEFT, &[Confirm]);
    pair.press_at(RIGHT, &[Right, Confirm]);
    assert_eq!((pair.screen(), &pair.output.seating[..]), (None, &[LEFT, RIGHT][..]));

    let mut input = Input::default();
    input.players[1].press(Action::Pause);
    pair.step(input);
    pair.wait(60);
    assert!(pair.reads().contains("K Attack I Heavy"), "{}", pair.reads());
}

#[test]
fn whoever_is_left_at_the_keyboard_gets_all_of_it_back() {
    for leaver in [LEFT, RIGHT] {
        let mut pair = two_at_the_keyboard("Vigil");
        pair.press_at(leaver, &[Back]);
        assert!(stations(&pair) == [Station::Desk] && !pair.output.shares_keyboard);
    }
    let mut pair = two_at_the_keyboard("Vigil");
    pair.click(layout::BACK.centre());
    let practice = CONTENT.interface.company.bills.iter().position(|bill| bill.title == "Practice");
    pair.choose(Offer::Bill(practice.unwrap()));
    assert_eq!(stations(&pair), [Station::Desk]);
    pair.press_at(RIGHT, &[Confirm]);
    assert_eq!(stations(&pair), [Station::Desk], "there is no room for a second");
}

#[test]
fn the_two_halves_have_a_key_for_every_action_and_none_in_common() {
    let controls = Controls::default();
    let [left, right] = [Scheme::LeftKeys, Scheme::RightKeys].map(|scheme| &controls.schemes[&scheme]);
    assert!(Action::VARIANTS.iter().all(|action| !left[action].is_empty() && !right[action].is_empty()));
    assert!(left.values().flatten().all(|binding| right.values().flatten().all(|other| other != binding)));
}

#[test]
fn each_device_alone_gives_the_second_player_bindings_that_part_from_the_firsts() {
    let button = |control| Binding::from(Control::Pad(control));
    for device in DEVICES {
        let mut player = Player::at_title(device);
        player.follow(&[Choice::Settings, Choice::Buttons]);
        for (turns, action, control) in
            [(1, Action::Jump, PadControl::View), (3, Action::Dash, PadControl::LeftStickClick)]
        {
            (0..turns).for_each(|_| player.choose(Offer::Scheme));
            player.choose(Offer::Slot(action, 0));
            player.give(button(control));
        }
        let has = |scheme, action, control| {
            player.saved.controls.in_scheme(scheme, action).contains(&button(control))
        };
        let second = Some(Scheme::Player2);
        assert!(has(second, Action::Jump, PadControl::View) && has(None, Action::Jump, PadControl::A));
        assert!(
            has(second, Action::Dash, PadControl::B) && has(None, Action::Dash, PadControl::LeftStickClick)
        );
        assert!(
            has(Some(Scheme::Player3), Action::Dash, PadControl::LeftStickClick),
            "the third has none of their own"
        );
    }
}

#[test]
fn a_key_that_both_halves_use_is_pointed_out() {
    let mut player = Player::at_title(Device::Keyboard);
    player.follow(&[Choice::Settings, Choice::Keys]);
    player.press(Right);
    player.choose(Offer::Slot(Action::Heavy, 0));
    player.give(key("K"));
    player.wait(30);
    assert!(player.reads().contains("Heavy is also Attack on the other side"), "{}", player.reads());
    assert_eq!(player.saved.controls.bindings, Controls::default().bindings);
}
