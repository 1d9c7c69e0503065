//! What a room does, with the real logic at every end.

use std::sync::LazyLock;

use paperwick_api::online::{MemberId, Status, Terms, Wish};
use paperwick_api::setup::Mode;
use paperwick_app::live::Update;
use paperwick_content::memo::{self, Memo};
use paperwick_mods::Mod;

use super::*;

const FAR: Weather =
    Weather { round_trip: 120.0, jitter: 20.0, loss: 0.05, outages_every: None, parts_guests: false };

fn source() -> Source {
    static PARSED: LazyLock<std::sync::Arc<Memo>> = LazyLock::new(memo::keep);
    LazyLock::force(&PARSED);
    Source::read(None).unwrap()
}

fn setup(mode: Mode) -> MatchSetup {
    MatchSetup { mode, ..MatchSetup::default() }
}

impl Company {
    fn at_tick(mut self, tick: u32) -> Self {
        self.play_until(600, |it| it.seats[0].confirmed() >= tick).unwrap();
        self
    }

    fn pass(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick().unwrap());
    }

    fn end(&mut self) {
        self.seats[0].app.online.wishes.push(Wish::End);
        self.play_until(600, |it| it.have_all_ended()).unwrap();
    }

    fn notices(&mut self, seat: usize) -> String {
        self.seats[seat].app.notices.take_posted().into_iter().map(|notice| notice.text + "\n").collect()
    }

    fn state(&mut self, seat: usize) -> serde_json::Value {
        serde_json::from_slice(&self.seats[seat].app.game.logic().save().unwrap()).unwrap()
    }

    fn why_out(&self, seat: usize) -> &str {
        if let Status::Out(cause) = self.seats[seat].app.online.status() { cause } else { "" }
    }
}

fn duel() -> Company {
    Company::of(2, &setup(Mode::Duel), &source(), FAR).unwrap()
}

/// The third comes a little later, since seats go in the order of arrival.
fn watched_duel() -> Company {
    let mut company = Company::new(FAR, 1);
    for _ in 0..3 {
        company.add(&source(), Company::errand(&setup(Mode::Duel), 3)).unwrap();
        company.pass(60);
    }
    company
}

#[test]
fn spectators_see_the_same_match_whether_they_are_there_first_or_come_late() {
    let mut company = watched_duel().at_tick(300);
    company.add(&source(), Company::errand(&setup(Mode::Duel), 0)).unwrap();
    let mut company = company.at_tick(700);
    company.end();
    company.check_events(|seat| seat == 3).unwrap();
    assert!(company.seats[3].platform.events.len() > 20);
    assert_eq!(company.seats[2].app.online.tally().ticks, 0, "a spectator holds nobody up");
}

#[test]
fn a_host_can_watch_four_guests_who_cannot_reach_one_another() {
    let mut company = Company::new(Weather { parts_guests: true, ..FAR }, 1);
    for seat in 0..5 {
        company
            .add(&source(), Errand { watches: seat == 0, ..Company::errand(&setup(Mode::Procession), 5) })
            .unwrap();
    }
    let mut company = company.at_tick(240);
    assert_eq!(company.state(0)["run"]["setup"]["guests"].as_array().unwrap().len(), 3);
    company.end();
    company.check_events(|_| false).unwrap();
}

#[test]
fn rollbacks_play_no_cue_twice() {
    let mut company = watched_duel().at_tick(1500);
    company.end();
    assert!(company.seats[1].app.online.tally().rollbacks > 30);
    // The spectator hears only what is confirmed. A wrong guess may add a cue, but a rollback of a right one must not.
    let [player, spectator] = [1, 2].map(|seat| company.seats[seat].platform.sounds.len() as f32);
    assert!(spectator > 60.0 && (0.95..1.2).contains(&(player / spectator)), "{player} against {spectator}");
}

#[test]
fn the_ai_stands_in_for_a_guest_who_drops_until_they_are_back() {
    let mut company = duel().at_tick(100);
    company.network.cut(1, 8000.0);
    company.seats[0].platform.events.clear();
    let mut company = company.at_tick(330);
    assert!(company.notices(0).contains("Player 2 has dropped out"));
    let has_moved =
        |timed: &TimedEvent| timed.tick.0 > 130 && matches!(timed.event, Event::Move { id, .. } if id.0 == 1);
    assert!(company.seats[0].platform.events.iter().any(has_moved));
    let mut company = company.at_tick(700);
    assert!(company.notices(0).contains("Player 2 takes over"));
    company.end();
    assert_eq!(company.state(0)["run"]["fight"], company.state(1)["run"]["fight"]);
}

#[test]
fn a_seat_is_lent_only_to_someone_who_would_play_and_its_owner_gets_it_back() {
    let seats = |company: &Company| {
        let Status::In { room, .. } = company.seats[0].app.online.status() else { panic!("it is shut") };
        Vec::from_iter(room.members.iter().map(|member| (member.id.0, member.seat)))
    };
    let mut company = duel().at_tick(100);
    company.network.cut(1, 9000.0);
    company.pass(240);
    for watches in [true, false] {
        company.add(&source(), Errand { watches, ..Company::errand(&setup(Mode::Duel), 0) }).unwrap();
        company.pass(90);
    }
    assert_eq!(seats(&company), [(0, Some(0)), (2, None), (3, Some(1))]);
    company.pass(300);
    assert_eq!(seats(&company), [(0, Some(0)), (2, None), (3, None), (1, Some(1))]);
    company.end();
    company.check_events(|seat| seat > 0).unwrap();
}

#[test]
fn a_guest_who_was_away_for_an_edit_comes_back_with_it_and_keeps_its_own_sound() {
    let quieter = source().setting(["mix.music=-30".parse().unwrap()]).unwrap();
    let mut company = Company::new(FAR, 1);
    for source in [&source(), &quieter] {
        company.add(source, Company::errand(&setup(Mode::Duel), 2)).unwrap();
    }
    let mut company = company.at_tick(100);
    company.network.cut(1, 6000.0);
    company.pass(240);
    let (app, edit) = (&mut company.seats[0].app, || ["fighters.heron.movement.run=520".parse().unwrap()]);
    app.game.update(Update::Amended(source().setting(edit()).unwrap()), &mut app.notices);
    company.pass(400);
    assert!(company.notices(0).contains("Player 2 takes over"));
    let running = company.seats[1].app.game.running_source().fingerprint();
    assert_eq!(running, quieter.setting(edit()).unwrap().fingerprint());
    company.end();
    company.check_events(|seat| seat == 1).unwrap();
}

#[test]
fn a_saved_state_cannot_be_loaded_over_an_online_match() {
    let mut company = duel().at_tick(50);
    let game = &mut company.seats[0].app.game;
    let saved = game.logic().save().unwrap();
    assert!(game.begin_in(&saved).is_err());
    company.at_tick(100);
}

#[test]
fn when_the_host_drops_a_guest_is_told_and_has_its_results() {
    let mut company = duel().at_tick(200);
    company.seats[0].is_dead = true;
    company.network.cut(0, f64::INFINITY);
    company.pass(800);
    assert!(company.notices(1).contains("The host can no longer be reached."));
    assert!(company.seats[1].has_ended());
    assert_eq!(company.state(1)["menus"]["pages"][0]["screen"], "Results");
}

#[test]
fn a_desync_is_noticed_and_healed() {
    let mut company = duel().at_tick(200);
    let mut fight = company.state(1)["run"]["fight"].take();
    fight["score"] = 999.into();
    let beat = Some(Box::new(paperwick_api::online::Beat::Adopt(fight.to_string())));
    let app = &mut company.seats[1].app;
    assert!(app.game.step(
        &paperwick_api::input::Input { beat, ..Default::default() },
        &mut app.output,
        &mut app.notices
    ));
    let mut company = company.at_tick(400);
    company.end();
    assert_eq!(company.seats[1].app.online.tally().desyncs, 1);
    assert!(company.notices(1).contains("had parted from the host's"));
    assert_eq!(company.state(0)["run"]["fight"], company.state(1)["run"]["fight"]);
}

#[test]
fn the_hosts_edit_takes_effect_for_all_on_one_tick_and_the_match_sets_no_records() {
    let mut company = Company::of(3, &setup(Mode::Duel), &source(), FAR).unwrap().at_tick(150);
    for run in ["fighters.heron.movement.run=520", "fighters.heron.movement.run=150"] {
        let app = &mut company.seats[0].app;
        app.game.update(Update::Amended(source().setting([run.parse().unwrap()]).unwrap()), &mut app.notices);
        company.pass(120);
    }
    company.end();
    company.check_events(|_| false).unwrap();
    assert_eq!(company.notices(1).matches("The host has tuned fighters/heron.ron").count(), 2);
    assert_eq!(
        company.seats[1].app.game.running_source().fingerprint(),
        company.seats[0].app.game.running_source().fingerprint()
    );
    assert_eq!(company.state(1)["menus"]["attempt"]["modded"], true);
}

#[test]
fn a_guest_gets_the_hosts_mods_only_by_agreeing_and_may_keep_a_look_of_its_own() {
    let snail =
        Mod::read(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/snail")).unwrap();
    let as_snail = MatchSetup { fighter: "snail".try_into().unwrap(), ..setup(Mode::Duel) };
    let mut company = Company::new(FAR, 1);
    company.add(&source().with_mods(vec![snail]).unwrap(), Company::errand(&as_snail, 2)).unwrap();
    company.add(&source(), Company::errand(&setup(Mode::Duel), 0)).unwrap();
    company.pass(120);
    let Status::Offered(offer) = company.seats[1].app.online.status() else { panic!("there is no offer") };
    assert!(offer.contains("mods: snail") && offer.contains("fighters/snail.ron"), "{offer}");
    assert_eq!(company.seats[1].app.game.running_source().fingerprint(), source().fingerprint());
    company.seats[1].app.online.wishes.push(Wish::Agree);
    let mut company = company.at_tick(200);
    company.end();
    company.check_events(|_| false).unwrap();

    let mut company = Company::new(FAR, 1);
    company.add(&source(), Company::errand(&setup(Mode::Duel), 2)).unwrap();
    let quieter = source().setting(["mix.music=-30".parse().unwrap()]).unwrap();
    company.add(&quieter, Company::errand(&setup(Mode::Duel), 0)).unwrap();
    company.at_tick(10);
}

#[test]
fn the_host_can_remove_someone_and_shut_the_door() {
    let mut company = Company::new(FAR, 1);
    for _ in 0..2 {
        company.add(&source(), Company::errand(&setup(Mode::Duel), 8)).unwrap();
    }
    company.pass(90);
    let shut = Wish::Terms(Terms { is_shut: true, ..Terms::default() });
    company.seats[0].app.online.wishes.extend([shut, Wish::Remove(MemberId(1))]);
    company.add(&source(), Company::errand(&setup(Mode::Duel), 0)).unwrap();
    company.pass(90);
    assert_eq!(
        [1, 2].map(|seat| company.why_out(seat)),
        ["The host has removed you from the room.", "The host has shut the door."]
    );
}
