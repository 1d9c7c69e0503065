//! Rooms through a real relay on this machine.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use paperwick_api::online::Code;
use serde_json::Value;

use crate::support::game::{Game, plugged_in};
use crate::support::{Finished, paperwick};

/// It is killed when the test ends.
struct Running(Child, BufReader<ChildStdout>);

impl Running {
    /// With its first line.
    fn start(command: &mut Command) -> (Self, String) {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut line).unwrap();
        (Self(child, output), line.trim().into())
    }

    fn rest(&mut self) -> String {
        let mut rest = String::new();
        self.1.read_to_string(&mut rest).unwrap();
        rest
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Relay {
    url: String,
    _running: Running,
}

impl Relay {
    /// `cargo test --workspace` builds it beside the game.
    fn start() -> Self {
        let program = Path::new(env!("CARGO_BIN_EXE_paperwick")).with_file_name("relay");
        let (running, url) = Running::start(Command::new(program).arg("127.0.0.1:0"));
        Self { url, _running: running }
    }

    fn paperwick(&self, arguments: &str) -> Command {
        let mut command = paperwick();
        command.args(arguments.split_whitespace()).args(["--relay", &self.url]);
        command
    }

    /// With its code.
    fn host(&self, arguments: &str) -> (Running, String) {
        let (host, line) = Running::start(&mut self.paperwick(&format!("host --headless {arguments}")));
        (host, serde_json::from_str::<Value>(&line).unwrap()["code"].as_str().unwrap().into())
    }
}

#[test]
fn a_host_and_a_guest_with_a_sloppy_code_print_the_same_match() {
    let relay = Relay::start();
    let (mut host, code) = relay.host("--mode vigil --bot expert --ticks 400");
    let sloppy = code.to_lowercase().replace('0', "o").replace('1', "l").replace('-', " ");
    let guest = Finished::of(relay.paperwick("join --headless --bot novice --fighter cricket").arg(sloppy))
        .succeeded();
    assert_eq!(guest.stdout, host.rest());
    let events = guest.events();
    assert!(events.iter().any(|it| it["event"] == "damage"));
    assert_eq!(events.last().unwrap()["tick"], 400);
}

#[test]
fn a_wrong_code_a_closed_room_and_an_unreachable_relay_are_each_named() {
    let relay = Relay::start();
    let (host, code) = relay.host("");
    drop(host);
    let other = if code.starts_with('7') { "8" } else { "7" };
    let join = |command: &mut Command, code: &str| Finished::of(command.args(["join", "--headless", code]));
    join(&mut relay.paperwick(""), &format!("{other}{}", &code[1..]))
        .failed_with(2, "a wrong letter or digit");
    join(&mut relay.paperwick(""), &code).failed_with(1, &format!("No room has the code {code}"));
    join(&mut paperwick(), &code).failed_with(1, "The relay at http://127.0.0.1:9/ cannot be reached");
}

#[test]
fn a_guest_is_told_how_the_hosts_content_differs_and_takes_it_only_by_agreeing() {
    let relay = Relay::start();
    let (mut host, code) = relay.host("--bot expert --ticks 120 --set fighters.heron.health=77");
    let join = |more: &str| Finished::of(&mut relay.paperwick(&format!("join {code} --headless {more}")));
    join("").failed_with(1, "fighters/heron.ron");
    assert_eq!(join("--agree").succeeded().stdout, host.rest());
}

impl Game {
    /// A menu may take no press while its page turns.
    fn choose(&mut self, buttons: &str) {
        for button in buttons.split(' ') {
            self.tap(button);
            self.pass_ticks(20);
        }
    }

    /// On the page's grid, which is 11 wide.
    fn pick_out(&mut self, code: &str) {
        let mut at = 0;
        for symbol in code.chars().filter_map(|symbol| Code::SYMBOLS.find(symbol)) {
            let (rows, columns) = (symbol as i32 / 11 - at / 11, symbol as i32 % 11 - at % 11);
            for (count, on, back) in [(rows, "dpdown", "dpup"), (columns, "dpright", "dpleft")] {
                for _ in 0..count.abs() {
                    self.tap(if count > 0 { on } else { back });
                    self.pass_ticks(1);
                }
            }
            self.tap("a");
            self.pass_ticks(1);
            at = symbol as i32;
        }
    }

    fn events(&self) -> Vec<&Value> {
        self.log.iter().filter(|line| line["event"].is_string()).collect()
    }
}

#[test]
fn two_windows_go_by_controller_from_the_title_to_the_same_results_and_a_rematch() {
    let relay = Relay::start();
    let [mut host, mut guest] = [(); 2].map(|()| plugged_in(Game::of(&mut relay.paperwick(""))));
    for game in [&mut host, &mut guest] {
        game.pass_ticks(60);
        game.choose("dpright a");
        game.until_shown("may learn", true);
        assert_eq!(game.status()["online"], "Offline");
    }
    host.choose("a");
    host.until_shown("Code: ", true);
    let text = host.status()["text"].take();
    let code = &text.as_str().unwrap().split("Code: ").nth(1).unwrap()[..=Code::LENGTH];
    guest.choose("dpdown a");
    guest.pick_out(code);
    guest.choose("a");
    for game in [&mut host, &mut guest] {
        game.until_shown("Player 2", true);
        game.choose("a");
    }
    guest.until_playing(true);
    guest.ask("pad dpleft 1");
    guest.until("a hit", |guest| {
        guest.choose("x");
        guest.log.iter().any(|it| it["event"] == "damage" && it["from"] == 1)
    });
    guest.ask("pad dpleft 0");

    // A pause stops nobody.
    host.choose("start");
    host.until_playing(false);
    let tick = guest.fight()["tick"].as_u64().unwrap();
    guest.until("a second more", |guest| guest.fight()["tick"].as_u64().unwrap() > tick + 60);
    host.choose("dpup dpup a a");
    for game in [&mut host, &mut guest] {
        game.until_shown("Parries", true);
    }
    assert_eq!(host.events(), guest.events());
    assert_eq!(host.events().last().unwrap()["event"], "end");
    for game in [&mut host, &mut guest] {
        game.pass_ticks(120);
        game.choose("a");
    }
    host.until_playing(true);
    guest.until_playing(true);
}
