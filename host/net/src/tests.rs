//! What a peer that is no honest game can do. `host/src/simulated/tests.rs` has honest ones, with the real logic.

use paperwick_api::input::{Action, MatchInput};
use paperwick_api::online::{MemberId, Pick};
use paperwick_api::source::SourceFile;
use proptest::prelude::*;

use super::*;
use crate::packed::Packed;
use crate::simulated::{Network, Plug, Weather};
use crate::wire::{Datagram, Down, Inputs, PROTOCOL, Round, Up};

const HOST: Peer = [0; 32];

/// A game that only notes what it is told.
#[derive(Default)]
struct Notebook {
    is_playing: bool,
    confirmed: Vec<MatchInput>,
    news: Vec<News>,
}

impl Game for Notebook {
    fn beat(&mut self, beat: Beat) -> Result<OnlineOutput, String> {
        match beat {
            Beat::Begin { .. } => self.is_playing = true,
            Beat::Confirm(input) => self.confirmed.push(input),
            Beat::Finish => self.is_playing = false,
            _ => {}
        }
        Ok(OnlineOutput { checksum: Some(1), fight: Some(String::new()), ..OnlineOutput::default() })
    }

    fn is_playing(&self) -> bool {
        self.is_playing
    }

    fn edition(&self) -> Edition {
        Edition::default()
    }

    fn own_content(&self) -> Patch {
        Patch::default()
    }

    fn tuning(&mut self) -> Option<Patch> {
        None
    }

    fn take_content(&mut self, patch: &Patch, _: bool) -> Result<(), String> {
        patch.apply(&mut Vec::new(), |_| true)
    }

    fn take_tuning(&mut self, patch: &Patch) -> Result<(), String> {
        self.take_content(patch, false)
    }

    fn note(&mut self, news: News) {
        self.news.push(news);
    }
}

/// A real host and a real guest in a match of three, and the third's bare line.
struct Scene {
    network: Network,
    games: [(Session, Notebook); 2],
    stranger: Plug,
}

impl Scene {
    fn new(name: &str) -> Self {
        let (network, player) = (Network::new(Weather::default(), 1), Player { name: Name::new(), delay: 2 });
        let host = Session::host(Box::new(network.plug()), player);
        let guest = Session::guest(Box::new(network.plug()), Code::default(), player);
        let stranger = network.plug();
        let mut scene = Self { network, games: [host, guest].map(|it| (it, Notebook::default())), stranger };
        scene.pass(5);
        let hello = Up::Hello {
            protocol: PROTOCOL,
            name: Name::from(name).unwrap(),
            edition: Edition::default(),
            watches: false,
        };
        scene.stranger.send(HOST, wire::message(&hello));
        scene.pass(5);
        let (host, game) = &mut scene.games[0];
        host.wish(Wish::Begin(Box::default(), [0, 1, 2].map(MemberId).into()), game);
        scene.pass(5);
        scene
    }

    fn pass(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.network.pass(16.0);
            self.games.iter_mut().for_each(|(session, game)| session.tick(&Default::default(), game));
            while self.stranger.poll().is_some() {}
        }
    }

    fn members(&self) -> Vec<Name> {
        let Status::In { room, .. } = self.games[1].0.status() else { panic!("the honest guest is out") };
        room.members.iter().map(|member| member.name).collect()
    }

    /// Whatever the stranger has done, the other two play on, and agree.
    fn check_that_it_goes_on(&mut self) {
        self.pass(limits::HOLD_UP + 60);
        let [host, guest] = self.games.each_ref().map(|(_, game)| &game.confirmed);
        assert!(guest.len() > 30 && host.starts_with(guest), "{} and {} ticks", host.len(), guest.len());
        assert!(
            host.iter().all(|input| input.players[..2] == [PlayerInput::default(); 2]),
            "only its own seat is its own"
        );
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Some of them are a true run of seven-byte inputs, in GGRS's code.
fn runs() -> impl Strategy<Value = Vec<u8>> {
    let records = prop::collection::vec(any::<[u8; 7]>(), 0..14).prop_map(|inputs| {
        Vec::from_iter(inputs.iter().flat_map(|input| [&[18, 7, 0], &input[..]].concat()))
    });
    prop_oneof![3 => records, 1 => prop::collection::vec(any::<u8>(), 0..40)]
}

fn inputs() -> impl Strategy<Value = Inputs> {
    let frame = || prop_oneof![8 => -2..14, 2 => 14..200, 1 => any::<i32>()];
    (
        frame(),
        any::<i8>(),
        frame(),
        prop::option::weighted(0.9, (frame(), prop::collection::vec(runs(), 0..4))),
    )
        .prop_map(|(frame, lead, ack, unacked)| Inputs { round: 1, frame, lead, ack, unacked })
}

/// Each way that a host begins a message, with anything after it.
fn from_a_host() -> impl Strategy<Value = Vec<u8>> {
    let round = (0..3_u32, prop::collection::vec(0..4_u8, 0..7)).prop_map(|(start, holders)| {
        wire::message(&Down::Round(Round {
            number: 1,
            start,
            holders: holders.into_iter().map(MemberId).collect(),
            peers: vec![],
        }))
    });
    let state = any::<u32>()
        .prop_map(|ticks| wire::message(&Down::State { ticks: ticks >> (ticks % 32), fight: String::new() }));
    let ticks = (0..200_usize)
        .prop_map(|count| wire::message(&Down::Ticks { rows: vec![Default::default(); count], checksum: 2 }));
    let begin = Just(wire::message(&Down::Begin { setup: Box::default(), seat: Some(9), is_tuned: true }));
    let noise = (0..2_u8, 1..12_u8, prop::collection::vec(0..4_u8, 0..40))
        .prop_map(|(form, kind, rest)| [vec![form, kind], rest].concat());
    prop_oneof![4 => round, 2 => state, 4 => ticks, 2 => begin, 1 => noise]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn no_datagrams_from_a_guest_stop_or_split_the_others(sent in prop::collection::vec((inputs(), 0..3_u8), 1..60)) {
        let mut scene = Scene::new("");
        for (inputs, way) in sent {
            let datagram = if way == 0 { Datagram::Passed(MemberId(1), inputs) } else { Datagram::Inputs(inputs) };
            scene.stranger.send_datagram([way / 2; 32], wire::datagram(&datagram));
            scene.pass(1);
        }
        scene.check_that_it_goes_on();
    }

    #[test]
    fn no_bytes_from_a_guest_stop_the_others(sent in prop::collection::vec(prop::collection::vec(prop_oneof![0..5_u8, any::<u8>()], 0..30), 1..8)) {
        let mut scene = Scene::new("");
        for bytes in sent {
            scene.stranger.send_datagram(HOST, bytes.clone());
            scene.stranger.send(HOST, bytes);
        }
        scene.check_that_it_goes_on();
    }

    #[test]
    fn no_messages_from_a_host_panic_a_guest(sent in prop::collection::vec((from_a_host(), inputs()), 1..30)) {
        let network = Network::new(Weather::default(), 1);
        let (mut host, mut game) = (network.plug(), Notebook::default());
        let mut guest = Session::guest(Box::new(network.plug()), Code::default(), Player { name: Name::new(), delay: 2 });
        let opening = [Down::Welcome(MemberId(1)), Down::Begin { setup: Box::default(), seat: Some(1), is_tuned: false }];
        while host.poll().is_some() {}
        opening.iter().for_each(|down| host.send([1; 32], wire::message(down)));
        for (message, inputs) in sent {
            host.send([1; 32], message);
            host.send_datagram([1; 32], wire::datagram(&Datagram::Inputs(inputs)));
            (0..3).for_each(|_| guest.tick(&Default::default(), &mut game));
        }
        prop_assert!(guest.tally().deepest_rollback <= 8);
    }

    #[test]
    fn a_patch_brings_a_guest_to_the_hosts_text_whatever_its_line_ends(old in "[ab\n]{0,12}", new in "[ab\n]{0,12}") {
        let files = |text: &str| vec![SourceFile { path: "rules.ron".into(), bytes: text.into() }];
        let mut guests = files(&old.replace('\n', "\r\n"));
        Patch::small(&files(&old), &files(&new)).apply(&mut guests, |_| true).unwrap();
        prop_assert_eq!(String::from_utf8_lossy(&guests[0].bytes).replace('\r', ""), new);
    }
}

#[test]
fn a_guest_that_floods_the_host_is_removed() {
    let mut scene = Scene::new("Eager");
    (0..200).for_each(|_| scene.stranger.send(HOST, wire::message(&Up::Pick(Pick::default()))));
    scene.pass(5);
    assert_eq!(scene.games[0].1.news[0], News::Removed("Eager".into(), "sent too much, too fast"));
    assert_eq!(scene.members().len(), 2);
}

#[test]
fn a_guest_that_is_there_but_never_plays_is_dropped() {
    let mut scene = Scene::new("Idle");
    for _ in 0..limits::HOLD_UP / 10 + 2 {
        scene.stranger.send_datagram(HOST, wire::datagram(&Datagram::Alive));
        scene.pass(10);
    }
    assert_eq!(scene.games[0].1.news, [News::Dropped("Idle".into())]);
}

/// A host's bare line, and a real guest that has been told to watch a match and has one tick of it.
fn spectator() -> (Network, Plug, Session, Notebook) {
    let network = Network::new(Weather::default(), 1);
    let (mut host, mut game) = (network.plug(), Notebook::default());
    let player = Player { name: Name::new(), delay: 2 };
    let mut guest = Session::guest(Box::new(network.plug()), Code::default(), player);
    while host.poll().is_some() {}
    for down in [
        Down::Welcome(MemberId(1)),
        Down::Begin { setup: Box::default(), seat: None, is_tuned: false },
        Down::Ticks { rows: vec![Default::default()], checksum: 1 },
    ] {
        host.send([1; 32], wire::message(&down));
        guest.tick(&Default::default(), &mut game);
    }
    assert!(game.is_playing && game.confirmed.is_empty(), "it waits for more");
    (network, host, guest, game)
}

#[test]
fn a_spectator_that_is_waiting_for_ticks_notices_that_the_host_has_gone() {
    let (network, _host, mut guest, mut game) = spectator();
    network.cut(0, f64::INFINITY);
    (0..=limits::PATIENCE).for_each(|_| guest.tick(&Default::default(), &mut game));
    assert_eq!(guest.status(), Status::Out("The host can no longer be reached.".into()));
}

#[test]
fn a_host_cannot_fill_a_spectators_memory() {
    let (_network, mut host, mut guest, mut game) = spectator();
    let large = [&[0][..], &postcard::to_stdvec(&Down::Offer("a".repeat(limits::HOST_MESSAGE - 9))).unwrap()]
        .concat();
    (0..8).for_each(|_| host.send([1; 32], large.clone()));
    guest.tick(&Default::default(), &mut game);
    assert_eq!(guest.status(), Status::Out("The host has sent what no game would.".into()));
}

#[test]
fn a_name_stays_one_line_of_text() {
    assert_eq!(&Scene::new("\u{1b}[2Ja\nb\u{202e}<i>").members()[2], "[2Jab<i>");
}

#[test]
fn a_message_that_inflates_too_far_and_a_path_that_leads_outside_are_refused() {
    let bomb = wire::message(&Down::Bye("a".repeat(2000)));
    assert!(
        wire::read_message::<Down>(&bomb, 3000).is_some()
            && wire::read_message::<Down>(&bomb, 1000).is_none()
    );
    for path in ["../saves/records.json", "/etc/x.ron", "C:x.ron", "a\\b.ron", "a\n.ron"] {
        let patch = Patch::whole(&[], &[SourceFile { path: path.into(), bytes: Vec::new() }]);
        assert!(patch.apply(&mut Vec::new(), |_| true).is_err(), "{path}");
    }
}

#[test]
fn packing_keeps_buttons_and_straight_aims_and_never_guesses_a_press() {
    let mut input = PlayerInput { aim: Some([0, -127]), pick: Some(0), ..PlayerInput::default() };
    input.press(Action::Shadowplay);
    assert_eq!(PlayerInput::from(Packed::from(input)), input);
    let guess = PlayerInput::from(Packed::from(input).continued());
    assert_eq!(guess, PlayerInput { pressed: Default::default(), pick: None, ..input });
    let tilts =
        [0, 1, 100, 250].map(|tilt| PlayerInput::from(Packed::from(PlayerInput { tilt, ..input })).tilt);
    assert_eq!(tilts, [0, 63, 127, 0]);
}

#[test]
fn the_handshake_says_what_differs() {
    let edition = |rules: &str, built_in: &str, played: &str| {
        let [built_in, files] =
            [built_in, played].map(|hash| [("rules.ron".to_owned(), hash.to_owned())].into());
        Edition { rules: rules.into(), built_in, files, mods: Vec::new() }
    };
    let fit = |guest| match edition("1", "a", "a").fit_of(&guest) {
        edition::Fit::Same => String::new(),
        edition::Fit::Mendable(text) | edition::Fit::Hopeless(text) => text,
    };
    assert!(fit(edition("2", "a", "a")).starts_with("The host's rules are 1, and yours are 2."));
    assert!(fit(edition("1", "b", "b")).starts_with("The host's game has another rules.ron."));
    assert_eq!([fit(edition("1", "a", "b")), fit(edition("1", "a", "a"))], ["What differs: rules.ron.", ""]);
}
