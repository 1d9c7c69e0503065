//! Inkroad's pages: the typing test, putting a run by, word lists and results.

use paperwick_api::draw::Viewpoint;
use paperwick_api::profile::Category;
use paperwick_api::setup::{Difficulty, Mode};
use paperwick_api::time::Ticks;
use paperwick_api::typing::{Journey, Script, Typed};
use paperwick_content::interface::Dial;
use paperwick_query::modes::inkroad;
use paperwick_state::contest::Contest;
use paperwick_state::fighter::Act;
use paperwick_state::inkroad::{Leg, Road};

use super::*;
use crate::inkroad::setup_at;

impl Player {
    fn at_inkroad(profile: Profile) -> Self {
        let mut player = Self::start(Device::Keyboard, profile, None);
        player.enter_lobby("Inkroad");
        player
    }

    /// Each key is followed by `gap` idle ticks. P is also pressed as the key that is bound to pause.
    fn types(&mut self, text: &str, gap: u32) {
        for key in text.chars() {
            let mut input = Input { typed: Typed::from(&key.to_string()).unwrap(), ..Input::default() };
            if key == 'p' {
                input.players[0].press(Action::Pause);
            }
            self.step(input);
            self.wait(gap);
        }
    }

    fn road(&self) -> &Road {
        inkroad::road(self.fight()).unwrap()
    }

    fn journey_mut(&mut self) -> &mut Journey {
        let Contest::Inkroad(road) = &mut self.fight_mut().contest else { panic!("this is not Inkroad") };
        &mut road.journey
    }

    fn test_words(&self) -> String {
        self.session.state.menus.pace_test.words.iter().map(|word| format!("{} ", word.word)).collect()
    }

    fn go_out(&mut self) {
        self.fight_mut().fighters[0].act = Act::Fallen { age: Ticks::ZERO };
        self.wait(CONTENT.rules.fall.0 + 70);
    }
}

fn paced() -> Profile {
    let mut profile = Player::at_title(Device::Keyboard).saved;
    profile.progress.typing.is_paced = true;
    profile
}

/// In the first battle, with some typing behind it.
fn on_the_road() -> Player {
    let mut player = Player::at_inkroad(paced());
    player.follow(&[Choice::SetOut]);
    player.types("\t\t", 60);
    let keys = &mut player.journey_mut().keys;
    (keys.characters, keys.offered, keys.right, keys.wrong) = (600, Ticks(7200), 475, 25);
    keys.letters = [('q', (1, 1)), ('e', (60, 2)), ('b', (20, 9)), ('t', (50, 0))].into();
    keys.trace = vec![(80, Ticks(1200)), (200, Ticks(2400)), (290, Ticks(3600))];
    player
}

#[test]
fn a_first_run_begins_with_the_typing_test_which_sets_the_pace_a_little_under_what_it_measures() {
    let mut player = Player::at_inkroad(Player::at_title(Device::Keyboard).saved);
    assert!(!player.output.wants_text);
    player.follow(&[Choice::SetOut]);
    player.wait(300);
    assert!(player.screen() == Some(Screen::PaceTest) && player.output.wants_text);
    // A key every 24 ticks is 30 words a minute.
    player.types(&player.test_words(), 23);
    assert!(player.reads().contains("30 words a minute. The foes are set for 24."), "{}", player.reads());
    player.types("\n", 1);
    assert_eq!((player.road().journey.pace, player.saved.settings.typing.pace), (24.0, 24));
}

#[test]
fn a_pace_set_by_hand_needs_no_test_and_only_escape_pauses_a_run() {
    let mut player = Player::at_inkroad(Player::at_title(Device::Keyboard).saved);
    player.go_to(Offer::Dial(Dial::Pace));
    player.press(MenuAction::Right);
    player.follow(&[Choice::SetOut]);
    player.types("ppp", 1);
    assert_eq!((player.screen(), player.road().journey.pace, player.output.wants_text), (None, 45.0, true));
    player.press(MenuAction::Back);
    assert_eq!((player.screen(), player.output.wants_text), (Some(Screen::Pause(None)), false));
}

#[test]
fn a_run_that_is_put_by_stays_until_it_is_lost_and_is_taken_up_with_the_hurts_of_its_battle_and_not_the_gains()
 {
    let mut player = on_the_road();
    player.fight_mut().fighters[0].health.now = 40.0;
    player.fight_mut().score = 77;
    player.wait(1);
    player.press(MenuAction::Back);
    let (left, saved) = (Journey { score: 0, ..player.road().journey.clone() }, player.saved.clone());

    let mut later = Player::at_inkroad(saved);
    later.press(MenuAction::Confirm);
    assert_eq!((&later.road().journey, later.fight().hero().health.now.round()), (&left, 40.0));
    later.wait(5);
    assert!(matches!(later.road().leg, Leg::Battle(_)));
    assert_eq!(later.saved.progress.typing, player.saved.progress.typing, "a crash now would lose nothing");
    later.go_out();

    let mut again = Player::at_inkroad(later.saved);
    again.follow(&[Choice::TakeUp]);
    assert_eq!(
        (again.screen(), again.heard.last()),
        (Some(Screen::Inkroad), Some(&CueId::named("menu_refuse")))
    );
}

#[test]
fn putting_a_run_by_again_and_again_mends_nothing_and_a_won_battle_stays_won() {
    let mut profile = on_the_road().saved;
    profile.progress.typing.suspended.as_mut().unwrap().journey.wear = 0.75;
    let mut player = Player::at_inkroad(profile);
    player.press(MenuAction::Confirm);
    player.wait(5);
    player.types("wax", 1);
    player.press(MenuAction::Back);
    let kept = |player: &Player| player.saved.progress.typing.suspended.clone().unwrap().journey;
    assert_eq!((player.fight().hero().health.now, kept(&player).wear, kept(&player).leg), (55.0, 0.75, 1));

    player.press(MenuAction::Back);
    while !matches!(&player.road().leg, Leg::Battle(battle) if battle.won.is_some()) {
        player.fight_mut().fighters.truncate(1);
        player.wait(1);
    }
    player.press(MenuAction::Back);
    assert_eq!((kept(&player).leg, kept(&player).experience), (2, 24));
}

#[test]
fn a_slowed_run_and_one_with_other_words_set_bests_of_their_own() {
    for category in [Category::Assisted, Category::Modded] {
        let mut player = on_the_road();
        player.press(MenuAction::Back);
        if category == Category::Assisted {
            player.follow(&[Choice::Assists]);
            player.press(MenuAction::Left);
        }
        player.pause();
        player.step(Input { has_own_words: category == Category::Modded, ..Input::default() });
        player.press(MenuAction::Back);

        let mut later = Player::at_inkroad(Profile { settings: Default::default(), ..player.saved });
        later.press(MenuAction::Confirm);
        later.journey_mut().keys.characters *= 2;
        later.go_out();
        let speed = |category| later.saved.progress.typing.bests(category).wpm.round();
        assert_eq!((speed(Category::Plain), speed(category)), (60.0, 120.0));
    }
}

#[test]
fn a_run_begun_from_the_command_line_is_put_by_beside_another_and_either_can_be_taken_up() {
    let mut first = on_the_road();
    first.press(MenuAction::Back);
    let setup = MatchSetup { mode: Mode::Inkroad, difficulty: Difficulty::Hard, ..MatchSetup::default() };
    let mut second = Player::start(Device::Keyboard, first.saved.clone(), Some(setup));
    second.wait(1);
    second.journey_mut().keys.right = 1;
    second.press(MenuAction::Back);
    assert_eq!(second.saved.progress.typing.shelf().count(), 2);

    let mut later = Player::at_inkroad(second.saved);
    later.press(MenuAction::Right);
    later.wait(30);
    assert!(later.reads().contains("Run 2 of 2"), "{}", later.reads());
    later.press(MenuAction::Confirm);
    assert_eq!(later.setup().difficulty, Difficulty::Medium);
    later.go_out();
    let left: Vec<_> = later.saved.progress.typing.shelf().map(|run| run.difficulty).collect();
    assert_eq!(left, [Difficulty::Hard]);
}

#[test]
fn a_run_whose_stretch_or_leg_has_been_removed_goes_on_from_the_nearest_leg() {
    let last = CONTENT.inkroad.road[2].legs.len() as u32 - 1;
    for (put_by, goes_on) in [((7, 3), (2, last)), ((2, 99), (2, last)), ((0, 99), (1, 0))] {
        let mut profile = on_the_road().saved;
        let journey = &mut profile.progress.typing.suspended.as_mut().unwrap().journey;
        (journey.stretch, journey.leg) = put_by;
        let mut player = Player::at_inkroad(profile);
        player.press(MenuAction::Confirm);
        player.wait(10);
        assert_eq!((player.road().journey.stretch, player.road().journey.leg), goes_on);
        assert_eq!((player.screen(), player.saved.progress.typing.runs_finished), (None, 0));
    }
}

#[test]
fn a_controller_alone_and_a_layout_of_another_alphabet_are_told_that_they_cannot_type() {
    let mut testing = Player::at_inkroad(paced());
    testing.follow(&[Choice::PaceTest]);
    for mut player in [Player::at_inkroad(paced()), testing, on_the_road()] {
        player.wait(200);
        let says = |viewpoint: &Viewpoint, words| {
            player.picture(viewpoint).texts().any(|it| it.words.contains(words))
        };
        let usual = player.viewpoint();
        assert!(!says(&usual, "needs a keyboard") && !says(&usual, "cannot type"));
        assert!(says(&Viewpoint { device: Device::Controller, ..usual.clone() }, "needs a keyboard"));
        assert!(says(&Viewpoint { script: Script::Cyrillic, ..usual }, "cannot type"));
    }
}

#[test]
fn a_scene_keeps_the_hosts_notices_off_its_words() {
    let mut player = Player::at_inkroad(paced());
    player.follow(&[Choice::SetOut]);
    player.wait(60);
    assert!(player.output.notice_floor.is_some_and(|floor| floor < 560.0));
    assert_eq!(on_the_road().output.notice_floor, None);
}

#[test]
fn a_new_run_replaces_one_that_is_put_by_only_when_it_is_chosen_twice() {
    let mut player = Player::at_inkroad(on_the_road().saved);
    player.follow(&[Choice::SetOut]);
    assert!(player.screen() == Some(Screen::Inkroad) && player.saved.progress.typing.suspended.is_some());
    player.press(MenuAction::Confirm);
    assert_eq!((player.screen(), player.road().journey.leg), (None, 0));
    assert_eq!(player.saved.progress.typing.suspended, None);
}

#[test]
fn death_ends_the_run_for_good_shows_how_it_was_typed_and_keeps_the_bests() {
    let mut player = on_the_road();
    assert!(player.saved.progress.typing.suspended.is_some());
    player.go_out();
    let progress = &player.saved.progress.typing;
    assert_eq!((&progress.suspended, progress.best_wpm.round(), progress.best_accuracy), (&None, 60.0, 0.95));
    for text in ["The ink has run", "60 wpm", "95.0%", "Weakest keys b 31% q 50% e 3%"] {
        assert!(player.reads().contains(text), "{}", player.reads());
    }
    assert_eq!(player.saved.records, Default::default());
}

#[test]
fn the_last_scene_ends_the_run_as_completed() {
    let mut player = on_the_road();
    let last = CONTENT.inkroad.road[2].legs.len() as u32 - 1;
    (player.journey_mut().stretch, player.journey_mut().leg) = (2, last);
    player.types("\t\t\t\t", 20);
    let progress = &player.saved.progress.typing;
    assert_eq!(
        (player.screen(), progress.runs_finished, &progress.suspended),
        (Some(Screen::Results), 1, &None)
    );
    assert!(player.reads().contains("The road is written"));
}

#[test]
fn a_word_list_goes_into_the_settings_only_once_the_host_has_taken_it() {
    let mut player = Player::at_title(Device::Keyboard);
    player.follow(&[Choice::Settings, Choice::Typing, Choice::WordList]);
    player.types("\"My list.txx\u{8}t\"\n", 0);
    assert_eq!(player.output.try_words.as_deref(), Some("My list.txt"));
    for (answer, kept) in [
        (Err("it is too small".into()), None),
        (Ok("/My list.txt".into()), Some("/My list.txt")),
        (Ok(String::new()), None),
    ] {
        let mut input = Input::default();
        input.menu.words_tried = Some(answer.clone());
        player.step(input);
        assert_eq!(player.saved.settings.typing.words.as_deref(), kept);
        assert_eq!(player.reads().contains("it is too small"), answer.is_err());
    }
}

/// Its pages, a scene, a stall, and battles with every word that there can be.
pub fn tour(visit: &mut impl FnMut(&mut Player)) {
    let mut stop = |player: &mut Player, wait| {
        player.wait(wait);
        visit(player);
    };
    let mut player = on_the_road();
    let mut page = Player::at_inkroad(player.saved.clone());
    stop(&mut page, 40);
    for choice in [Choice::PaceTest, Choice::WordList] {
        page.follow(&[choice]);
        page.types(&page.test_words(), 0);
        stop(&mut page, 40);
        page.back();
    }
    player.go_out();
    stop(&mut player, 0);

    let all: Vec<&str> = CONTENT.inkroad.kit.upgrades().map(|upgrade| upgrade.word.as_str()).collect();
    for (title, upgrades) in [("The Vats", &all[..]), ("The Lacquer Effigy", &[]), ("", &all[..2])] {
        let mut player = Player::start(Device::Keyboard, paced(), Some(setup_at(title, upgrades)));
        player.journey_mut().experience = 80;
        stop(&mut player, 470);
    }
    let mut player = Player::at_inkroad(paced());
    player.follow(&[Choice::SetOut]);
    for _ in 0..3 {
        stop(&mut player, 110);
        player.types("\n", 0);
    }
}

#[test]
fn the_stall_says_in_full_what_each_upgrade_does_and_what_a_locked_one_waits_for() {
    let mut player = Player::start(Device::Keyboard, paced(), Some(setup_at("", &["broad"])));
    player.wait(90);
    let read = player.reads();
    for upgrade in CONTENT.inkroad.kit.upgrades() {
        assert!(read.contains(&upgrade.text), "{}: {read}", upgrade.word);
    }
    assert!(read.contains("after brisk") && !read.contains("after broad"), "{read}");
}

#[test]
fn a_battle_says_its_idea_before_its_first_foe_comes_and_keeps_it_in_sight() {
    let mut player = Player::start(Device::Keyboard, paced(), Some(setup_at("The Vats", &[])));
    for (ticks, fighters) in [(150, 1), (120, 2)] {
        player.wait(ticks);
        assert!(player.reads().contains("They soak up pulp.") && player.fight().fighters.len() == fighters);
    }
}
