//! The Practice page, and the ways into and out of First Light.

use paperwick_api::Name;
use paperwick_api::profile::Tuition;
use paperwick_api::setup::{BotKind, Mode};
use paperwick_api::staging::{Conduct, Staging};
use paperwick_content::practice::Knob;
use paperwick_query::modes::tutorial;
use strum::VariantArray;

use super::*;
use crate::bout::bot;

impl Player {
    fn in_mode(device: Device, mode: Mode) -> Self {
        Self::start(device, Profile::default(), Some(MatchSetup { mode, ..MatchSetup::default() }))
    }

    fn open_practice_page(&mut self) {
        self.pause();
        self.follow(&[Choice::Practice]);
    }

    /// Sets a row to the notch that reads so, going backwards.
    fn set(&mut self, knob: Knob, reading: &str) {
        self.go_to(Offer::Knob(knob));
        for _ in 0..30 {
            if paperwick_ui::menus::knobs::notches(knob, &self.session.state, &CONTENT).reading()
                == Some(reading)
            {
                return;
            }
            match self.device {
                Device::Mouse => {
                    self.click(layout::control(self.item(Offer::Knob(knob)).area).left(20.0).centre())
                }
                _ => self.press(MenuAction::Left),
            }
        }
        panic!("{knob:?} cannot be set to {reading}");
    }

    fn stage(&mut self, staging: Staging) {
        self.step(Input { staging: vec![staging], ..Input::default() });
    }

    fn lesson(&self) -> usize {
        tutorial::lessons(self.fight()).unwrap().at
    }

    fn do_as_told_until(&mut self, done: impl Fn(&Self) -> bool) {
        while !done(self) {
            assert!(self.fight().tick.0 < 18_000);
            let mut input = Input::default();
            input.players[0] = crate::bout::presses(&mut bot(BotKind::Expert, 1), self.fight(), &CONTENT);
            self.step(input);
        }
    }
}

#[test]
fn every_device_sets_the_dummy_the_overlays_and_the_speed_from_the_practice_page() {
    for device in DEVICES {
        let mut player = Player::in_mode(device, Mode::Practice);
        player.open_practice_page();
        let paused = player.session.checksum();
        player.set(Knob::Dummy, "Effigy");
        player.set(Knob::Strength, "Tier 4");
        player.set(Knob::Attack, "Wheel");
        player.set(Knob::Speed, "25%");
        player.set(Knob::Flow, "Held at 80");
        player.set(Knob::FrameMeter, "Off");
        assert_eq!((player.session.checksum(), player.output.slow_motion), (paused, None));
        player.pause();
        player.wait(20);

        let (dummy, foe) = (player.output.dummy.unwrap(), &player.fight().fighters[1]);
        assert_eq!(dummy.conduct, Conduct::Repeat(Name::from("effigy_wheel").unwrap()));
        assert_eq!(
            (CONTENT.kinds.name(foe.kind).as_str(), foe.tier, foe.id.0),
            ("effigy", 4, 2),
            "and none between"
        );
        assert_eq!((player.output.slow_motion, player.fight().hero().flow.level), (Some(0.25), 80.0));
        assert!(player.reads().contains("Repeats Wheel") && !player.reads().contains("Advantage"));
        assert_eq!(player.saved, Profile::default(), "nothing in Practice is kept");
    }
}

#[test]
fn the_pause_button_ends_a_recording_and_the_dummy_plays_it_back() {
    let mut player = Player::in_mode(Device::Controller, Mode::Practice);
    player.open_practice_page();
    player.choose(Offer::Knob(Knob::Record));
    player.wait(30);
    assert!(player.output.dummy.unwrap().recorded.is_zero(), "the press that chose it is not on the tape");
    player.act(&[], &[Action::Attack]);
    player.wait(9);
    player.pause();
    let dummy = player.output.dummy.unwrap();
    assert_eq!((player.screen(), dummy.conduct, dummy.recorded.0), (None, Conduct::Playback, 10));
    player.wait(60);
    assert!(player.fight().fighters[1].active_move().is_some());
}

#[test]
fn first_light_is_offered_once_and_not_to_someone_who_has_played() {
    for device in DEVICES {
        let mut player = Player::start(device, Profile::default(), None);
        player.follow(&[Choice::Begin]);
        assert_eq!(
            (player.screen(), player.saved.progress.tutorial),
            (Some(Screen::Offer), Tuition::Offered)
        );
        let mut keen = player.clone();
        keen.follow(&[Choice::Learn]);
        assert!(keen.screen().is_none() && tutorial::lessons(keen.fight()).is_some());

        player.follow(&[Choice::NotNow]);
        player.back();
        assert_eq!(player.screen(), Some(Screen::Title));
        player.follow(&[Choice::Begin]);
        assert_eq!(player.screen(), Some(Screen::Modes));
    }
    let mut profile = Profile::default();
    profile.records.runs_played = 3;
    let mut player = Player::start(Device::Keyboard, profile, None);
    player.follow(&[Choice::Begin]);
    assert_eq!(player.screen(), Some(Screen::Modes));
}

#[test]
fn a_lesson_or_all_of_them_can_be_skipped_from_the_pause() {
    let mut player = Player::in_mode(Device::Controller, Mode::Tutorial);
    player.wait(5);
    player.pause();
    player.follow(&[Choice::SkipLesson]);
    player.wait(1);
    assert_eq!(player.lesson(), 1);
    player.pause();
    player.follow(&[Choice::SkipLessons]);
    assert_eq!((player.screen(), player.saved.progress.tutorial), (Some(Screen::Modes), Tuition::Offered));
}

#[test]
fn a_lesson_shows_the_players_own_bindings_on_the_device_in_use() {
    let mut profile = Profile::default();
    let own = [
        super::rebinding::key("Z"),
        paperwick_api::controls::Control::Pad(paperwick_api::controls::PadControl::Rb),
    ];
    profile.controls.bindings.insert(Action::Jump, own.map(Binding::from).into());
    for (device, prompt) in [(Device::Keyboard, "Z Jump"), (Device::Controller, "RB Jump")] {
        let setup = MatchSetup { mode: Mode::Tutorial, ..MatchSetup::default() };
        let mut player = Player::start(device, profile.clone(), Some(setup));
        player.wait(40);
        assert!(player.reads().contains(prompt), "{}", player.reads());
    }
}

#[test]
fn a_person_who_does_every_lesson_hears_each_done_and_has_it_in_the_save() {
    let mut player = Player::in_mode(Device::Keyboard, Mode::Tutorial);
    player.do_as_told_until(|player| player.screen().is_some());
    let seals = player.heard.iter().filter(|&&cue| cue == paperwick_query::cues::LESSON_DONE).count();
    assert_eq!((player.screen(), seals), (Some(Screen::Afterword), CONTENT.tutorial.lessons.len()));
    assert_eq!(
        (player.saved.progress.tutorial, &player.saved.records),
        (Tuition::Completed, &Default::default())
    );
    player.follow(&[Choice::Onward]);
    assert_eq!(player.screen(), Some(Screen::Modes));

    let watched = MatchSetup { mode: Mode::Tutorial, bot: Some(BotKind::Expert), ..MatchSetup::default() };
    let mut player = Player::start(Device::Keyboard, Profile::default(), Some(watched));
    player.wait(10);
    assert_eq!(player.saved, Profile::default());
}

pub fn tour(visit: &mut impl FnMut(&mut Player)) {
    let mut each_focus = |player: &mut Player| {
        player.wait(40);
        for item in player.layout().items {
            player.go_to(item.offer);
            player.wait(16);
            visit(player);
        }
    };
    let mut player = Player::start(Device::Keyboard, Profile::default(), None);
    player.follow(&[Choice::Begin]);
    each_focus(&mut player);
    for mode in [Mode::Tutorial, Mode::Practice] {
        player = Player::in_mode(Device::Keyboard, mode);
        player.pause();
        each_focus(&mut player);
    }
    player.follow(&[Choice::Practice]);
    each_focus(&mut player);

    player.set(Knob::Speed, "10%");
    player.set(Knob::Dummy, "Heron");
    player.set(Knob::Attack, "Wingspread heavy");
    Knob::VARIANTS[Knob::Boxes as usize..].iter().for_each(|&knob| player.set(knob, "On"));
    player.pause();
    player.stage(Staging::Spawn(paperwick_api::staging::Recruit {
        kind: Name::from("tatter").unwrap(),
        ..Default::default()
    }));
    for tick in 1..=480 {
        player.act(&[], if tick % 37 == 0 { &[Action::Parry] } else { &[] });
        if tick % 120 == 0 {
            visit(&mut player);
        }
    }
    player.open_practice_page();
    player.set(Knob::Dummy, "Effigy");
    player.choose(Offer::Knob(Knob::Record));
    player.wait(60);
    visit(&mut player);

    let mut player = Player::in_mode(Device::Keyboard, Mode::Tutorial);
    while player.lesson() < CONTENT.tutorial.lessons.len() {
        player.wait(30);
        for (stalled, done) in [(0, None), (9999, None), (0, Some(paperwick_api::time::Ticks(40)))] {
            let paperwick_state::contest::Contest::Tutorial(lessons) = &mut player.fight_mut().contest else {
                unreachable!()
            };
            (lessons.stalled.0, lessons.done) = (stalled, done);
            visit(&mut player);
        }
        player.stage(Staging::SkipLesson);
    }
    player.wait(40);
    visit(&mut player);
    player.wait(CONTENT.tutorial.farewell_lasts.0 + 40);
    visit(&mut player);
}
