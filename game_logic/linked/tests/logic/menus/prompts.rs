//! What the pause, the hints and How to play show, for each fighter and each make of controller.

use paperwick_api::controls::PadStyle;
use paperwick_api::draw::Viewpoint;
use paperwick_api::event::Art;
use strum::VariantArray;

use super::*;
use crate::bout::name;

#[test]
fn the_pause_lists_the_arts_by_what_is_printed_on_the_controller_in_use() {
    let mut player = Player::in_a_run(Device::Controller);
    player.pause();
    player.wait(60);
    for (pad_style, wanted) in [
        (PadStyle::Xbox, ["LB Parry", "A Jump", "RT+X Kitestring", "LT Shadowplay"]),
        (PadStyle::Switch, ["L Parry", "B Jump", "ZR+Y Kitestring", "ZL Shadowplay"]),
        // Its face buttons are drawn and not written.
        (PadStyle::PlayStation, ["L1 Parry", "sprint Jump", "R2+ Kitestring", "L2 Shadowplay"]),
    ] {
        let viewpoint = Viewpoint { pad_style, ..player.viewpoint() };
        let text = player.picture(&viewpoint).texts().map(|text| text.words).collect::<Vec<_>>().join(" ");
        assert!(wanted.iter().all(|words| text.contains(words)), "{text}");
    }
}

#[test]
fn each_fighter_is_taught_their_own_trick() {
    let tricks = [
        ("heron", "stance"),
        ("minnow", "Douse"),
        ("cricket", "draw"),
        ("catfish", "Heave"),
        ("magpie", "Hook"),
    ];
    for (fighter, word) in tricks {
        let mut profile = Profile::default();
        profile.progress.learned =
            Action::VARIANTS.iter().copied().filter(|&it| it != Action::Mechanic).collect();
        let setup = MatchSetup { fighter: name(fighter), ..MatchSetup::default() };
        let mut player = Player::start(Device::Keyboard, profile, Some(setup));
        player.wait(30);
        assert_eq!(player.reads().contains("Change stance"), fighter == "heron");
        player.pause();
        player.follow(&[Choice::Guide]);
        player.wait(60);
        let text = player.reads().to_lowercase();
        assert!(
            text.contains(&word.to_lowercase()) && text.contains("stance") == (fighter == "heron"),
            "{text}"
        );
    }
}

#[test]
fn the_host_is_told_which_arts_a_press_would_not_cast() {
    let mut player = Player::in_a_run(Device::Controller);
    player.wait(1);
    let unready = |player: &Player| player.output.unready[0].iter().collect::<Vec<_>>();
    assert_eq!(unready(&player).len(), 5, "each needs Flow");
    player.fight_mut().fighters[0].flow.level = 100.0;
    player.act(&[], &[Action::PowderMoth]);
    assert_eq!(unready(&player), [Action::PowderMoth, Action::Shadowplay]);
    player.fight_mut().fighters[0].timers.cooldowns[Art::PowderMoth as usize].0 = 4;
    player.wait(1);
    assert_eq!(unready(&player), [Action::Shadowplay], "a press now would wait in the buffer, and be cast");
}
