//! The Mods page.

use paperwick_api::mods::{ModCard, ModShelf};

use super::*;

/// With `count` mods installed, named m0, m1 and so on.
fn at_the_page(device: Device, count: usize, on: &[&str]) -> Player {
    let mut profile = Profile::default();
    profile.settings.mods = on.iter().map(|on| crate::bout::name(on)).collect();
    let mut player = Player::start(device, profile, None);
    player.follow(&[Choice::Mods]);
    let card = |index| ModCard {
        name: Some(crate::bout::name(&format!("m{index}"))),
        title: format!("The lantern menders, part {index}"),
        byline: "1.0.0, The Menders' Guild, CC0-1.0".into(),
        about: "A sixth fighter, who sews her foes together and pulls the thread.".into(),
        fault: (index == 1).then(|| "moves/mine.ron:12:9: there is no cue named \"swung\"".into()),
        ..ModCard::default()
    };
    let mods = Some(ModShelf { cards: (0..count).map(card).collect(), folder: "saves/mods".into() });
    player.step(Input { mods, ..Input::default() });
    player.wait(40);
    player
}

fn on(player: &Player) -> String {
    Vec::from_iter(player.session.state.profile.settings.mods.iter().map(|name| name.as_str())).join(" ")
}

pub fn tour(visit: &mut impl FnMut(&mut Player)) {
    visit(&mut at_the_page(Device::Keyboard, 0, &[]));
    visit(&mut at_the_page(Device::Controller, 9, &["m1", "m0"]));
}

#[test]
fn mods_go_on_and_off_and_into_order_and_one_that_is_not_installed_keeps_its_place() {
    let mut player = at_the_page(Device::Controller, 9, &["gone", "m3"]);
    player.choose(Offer::Mod(8));
    assert_eq!((on(&player).as_str(), player.page().focus.row), ("gone m3 m8", 1));
    assert!(player.layout().in_sight().any(|item| item.place.row == 1));
    player.press(MenuAction::Left);
    assert_eq!((on(&player).as_str(), player.page().focus.row), ("gone m8 m3", 0));
    player.press(MenuAction::Left);
    assert_eq!(on(&player), "gone m8 m3");
    player.press(MenuAction::Confirm);
    assert_eq!(on(&player), "gone m3");
}

#[test]
fn a_click_on_an_arrow_moves_a_mod_and_does_not_switch_it() {
    let mut player = at_the_page(Device::Mouse, 2, &["m0", "m1"]);
    player.click(paperwick_ui::menus::layout::arrows(player.item(Offer::Mod(0)).area)[1].centre());
    assert_eq!(on(&player), "m1 m0");
}
