//! Time on the real logic, with no window. tests/e2e/workbench.rs has the window and the Rust edit.

mod feel;
mod states;

use std::sync::Arc;

use paperwick_api::Name;
use paperwick_api::event::{Checksum, Event};
use paperwick_api::id::FighterId;
use paperwick_api::input::Action;
use paperwick_api::setup::{BotKind, MatchSetup, Start};
use paperwick_api::staging::{Conduct, Recruit};
use paperwick_api::typing::Typed;
use paperwick_app::content::Source;
use paperwick_app::live::{Linked, Update};
use paperwick_linked::MODULES;
use serde_json::Value;

use super::*;

struct Bench {
    time: Time,
    game: Game,
    source: Source,
    output: Output,
}

impl Bench {
    fn of(setup: MatchSetup) -> Self {
        let (source, start) = (Source::read(None).unwrap(), Start { setup: Some(setup), ..Start::default() });
        let game = Game::start(Arc::new(Linked), source.clone(), start).unwrap();
        Self { time: Time::default(), game, source, output: Output::default() }
    }

    /// A Tatter chops again and again at a player who stands still.
    fn with_a_dummy() -> Self {
        let (mut bench, name) = (Self::of(MatchSetup::default()), |name| Name::from(name).unwrap());
        bench.order(Order::Stage(Staging::Dummy(Recruit { kind: name("tatter"), elite: false, tier: 1 })));
        bench.order(Order::Stage(Staging::Conduct(Conduct::Repeat(name("tatter_chop")))));
        bench
    }

    /// As a developer would: takes the blow, goes back, and presses parry `early` ticks before it.
    /// Gives the parry's tick, with a span round it marked.
    fn with_a_parry(early: u32) -> (Self, u32) {
        let mut bench = Self::with_a_dummy();
        let blow = bench.until(|event| matches!(event, Event::Damage { to: FighterId(0), .. }));
        bench.order(Order::Seek(blow - early - 1));
        bench.order(Order::TakeOver);
        bench.step(Some(Action::Parry));
        assert_eq!(bench.until(|event| matches!(event, Event::Parry { .. })), blow);
        bench.play(40);
        bench.order(Order::Mark(Span { from: blow - 25, to: blow + 35 }));
        (bench, blow)
    }

    fn order(&mut self, order: Order) {
        self.time.obey(order, &mut self.game).unwrap();
    }

    fn step(&mut self, pressed: Option<Action>) -> bool {
        let mut input = Input::default();
        pressed.into_iter().for_each(|action| input.players[0].pressed.insert(action));
        self.time.step(input, &mut self.game, &mut self.output, &mut Notices::default()).unwrap()
    }

    /// Gives the checksum of each.
    fn play(&mut self, ticks: u32) -> Vec<Checksum> {
        let step = |_| {
            assert!(self.step(None));
            self.checksum()
        };
        (0..ticks).map(step).collect()
    }

    fn until(&mut self, wanted: impl Fn(&Event) -> bool) -> u32 {
        let came = (0..400).any(|_| self.step(None) && self.output.events.iter().any(|it| wanted(&it.event)));
        assert!(came, "the event never came");
        self.tick()
    }

    fn tick(&self) -> u32 {
        self.time.tick(&self.game).unwrap()
    }

    fn checksum(&mut self) -> Checksum {
        self.game.logic().checksum().unwrap().unwrap()
    }

    fn state(&mut self) -> Value {
        serde_json::from_slice(&self.game.logic().save().unwrap()).unwrap()
    }

    fn edit(&mut self, path: &str, old: &str, new: &str) {
        let file = self.source.files.iter_mut().find(|file| file.path == path).unwrap();
        let text = String::from_utf8(file.bytes.clone()).unwrap();
        assert!(text.contains(old), "{path} has no `{old}`");
        file.bytes = text.replacen(old, new, 1).into();
        self.update(Update::Content(Ok(self.source.clone())));
    }

    fn update(&mut self, update: Update) {
        let mut notices = Notices::default();
        self.game.update(update, &mut notices);
        assert!(notices.take_posted()[0].text.starts_with("Reloaded"));
    }

    fn differences(&mut self) -> Vec<String> {
        (0..2).for_each(|_| self.time.rehearse(&mut self.game, Duration::MAX).unwrap());
        let looping = self.time.looping().unwrap();
        assert!(looping.is_settled(&self.game));
        looping.differences.iter().map(|difference| difference.text.clone()).collect()
    }
}

const NARROW: (&str, &str, &str) = ("rules.ron", "parry_window: 200", "parry_window: 100");

#[test]
fn every_tick_comes_back_as_it_was_played_even_after_the_rules_have_changed() {
    let mut bench = Bench::with_a_dummy();
    let mut played = bench.play(70);
    bench.edit("moves/tatter.ron", "windup: 32", "windup: 45");
    played.extend(bench.play(50));
    bench.edit("moves/tatter.ron", "windup: 45", "windup: 27");
    for tick in (0..119).rev().step_by(7).chain([69, 70, 71, 30, 31]) {
        bench.order(Order::Seek(tick));
        assert_eq!(
            (bench.checksum(), bench.time.fidelity()),
            (played[tick as usize], Fidelity::Exact),
            "{tick}"
        );
        assert_eq!(bench.state()["run"]["fight"]["tick"], tick + 1);
    }
    bench.order(Order::Seek(0));
    bench.order(Order::Pause(false));
    assert_eq!(bench.play(119), played[1..]);
    assert!(!bench.step(None) && bench.time.is_present() && bench.time.is_paused);
}

#[test]
fn the_past_says_so_when_it_cannot_be_shown_as_it_was() {
    let mut bench = Bench::of(MatchSetup::default());
    bench.play(40);
    // A change behind the history's back stands for code that played otherwise and is gone.
    let mut state = bench.state();
    state["run"]["fight"]["score"] = 7.into();
    bench.game.logic().restore(state.to_string().as_bytes()).unwrap();
    bench.play(30);
    let fidelity = [35, 45, 60, 65].map(|tick| {
        bench.order(Order::Seek(tick));
        bench.time.fidelity()
    });
    assert_eq!(
        fidelity,
        [Fidelity::Exact, Fidelity::Rebuilt { since: 30 }, Fidelity::Exact, Fidelity::Exact]
    );
}

#[test]
fn a_visit_to_the_past_leaves_the_present_and_the_bot_as_they_were() {
    let mut bench = Bench::of(MatchSetup { bot: Some(BotKind::Masher), ..MatchSetup::default() });
    bench.play(80);
    let present = bench.state();
    bench.order(Order::Step(-50));
    assert_eq!((bench.tick(), bench.step(None)), (29, false));
    bench.order(Order::Present);
    assert_eq!(bench.state(), present);

    bench.order(Order::Step(2));
    assert_eq!([(); 3].map(|()| bench.step(None)), [true, true, false]);
    assert_eq!(bench.tick(), 81);
}

#[test]
fn taking_over_dismisses_the_bot_waits_for_a_press_and_rewrites_what_follows() {
    let mut bench = Bench::of(MatchSetup { bot: Some(BotKind::Masher), ..MatchSetup::default() });
    bench.play(80);
    bench.order(Order::Seek(44));
    bench.order(Order::TakeOver);
    assert!(!bench.step(None) && bench.step(Some(Action::Jump)));
    let played = bench.play(10);
    assert_eq!((bench.game.history().ticks(), &bench.state()["run"]["bot"]), (Some(0..=55), &Value::Null));
    assert_eq!(bench.state()["menus"]["attempt"]["counts"], false, "a rewound match earns no record");
    bench.order(Order::Seek(50));
    assert_eq!(bench.checksum(), played[4]);
}

#[test]
fn a_narrower_window_makes_the_same_inputs_miss_and_putting_it_back_mends_them() {
    let (mut bench, blow) = Bench::with_a_parry(7);
    bench.order(Order::Loop(true));
    assert_eq!(bench.differences(), [""; 0]);
    bench.order(Order::Seek(blow + 5));
    let (parried, health) = (bench.checksum(), |bench: &mut Bench| {
        bench.state()["run"]["fight"]["fighters"][0]["health"]["now"].as_f64()
    });
    let unhurt = health(&mut bench);

    bench.edit(NARROW.0, NARROW.1, NARROW.2);
    let differences = bench.differences();
    let expected = format!("the parry at tick {blow} now misses by 2: too early, and the blow is a hit");
    assert_eq!(differences[0], expected, "{differences:?}");
    assert!(bench.tick() == blow + 5 && health(&mut bench) < unhurt, "the paused tick shows the new take");
    assert_ne!(bench.time.ghosts(), bench.game.logic().ghosts().unwrap());

    bench.edit(NARROW.0, NARROW.2, NARROW.1);
    assert_eq!((bench.differences().len(), bench.checksum()), (0, parried));
    assert_eq!(bench.time.ghosts(), bench.game.logic().ghosts().unwrap());
}

#[test]
fn a_loop_goes_round_alike_and_names_a_blow_that_moves_or_changes_its_weight() {
    let mut bench = Bench::with_a_dummy();
    let blow = bench.until(|event| matches!(event, Event::Damage { .. }));
    bench.play(20);
    bench.order(Order::Mark(Span { from: 1, to: blow + 20 }));
    bench.order(Order::Loop(true));
    assert_eq!(bench.play(blow + 19), bench.play(blow + 19));
    bench.edit("moves/tatter.ron", "windup: 32", "windup: 35");
    bench.edit("moves/tatter.ron", "damage: 15", "damage: 20");
    let hit = format!("the tatter_chop hit on the player at tick {blow}");
    // A first wave deals 95%.
    let moved = format!("{hit} now comes 3 ticks later and deals 19, not 14.25");
    assert_eq!(bench.differences(), [&moved, "time to act is now 14 ticks, not 17"]);
    bench.order(Order::KeepTake);
    bench.update(Update::Code(Ok(Arc::new(Linked))));
    assert_eq!(bench.differences(), [""; 0]);
}

#[test]
fn taking_over_in_a_loop_keeps_the_new_take_as_the_past() {
    let (mut bench, blow) = Bench::with_a_parry(7);
    bench.order(Order::Loop(true));
    bench.edit(NARROW.0, NARROW.1, NARROW.2);
    bench.order(Order::Seek(blow + 3));
    let missed = bench.checksum();
    bench.order(Order::Seek(blow + 9));
    bench.order(Order::TakeOver);
    bench.step(Some(Action::Jump));
    assert!(bench.game.history().blows(0..=999).all(|it| matches!(it.event, Event::Damage { .. })));
    bench.order(Order::Seek(blow + 3));
    assert_eq!((bench.checksum(), bench.time.fidelity()), (missed, Fidelity::Exact));
}

#[test]
fn a_saved_span_passes_as_a_scenario_until_its_parry_misses_whatever_fields_come_and_go() {
    let (mut bench, blow) = Bench::with_a_parry(7);
    let (_, text) = bench.time.scenario(&mut bench.game).unwrap();
    let failures = |bench: &Bench, text: &str| {
        let content = bench.source.open().unwrap().content;
        paperwick_session::scenario::run("span.ron", text.as_bytes(), &content, &MODULES).unwrap().failures
    };
    assert!(text.contains(&format!("(tick: {}, press: [parry])", blow - 7)), "{text}");
    let older = text.replace("\"score\":0,", "\"long_gone\":[1],");
    assert_ne!(older, text);
    assert_eq!((failures(&bench, &text), failures(&bench, &older)), (vec![], vec![]));
    bench.edit(NARROW.0, NARROW.1, NARROW.2);
    assert!(failures(&bench, &text)[0].cause.contains("expected this \"parry\""));
}

#[test]
fn any_span_of_a_bots_fight_can_be_saved_as_a_scenario() {
    let mut bench = Bench::of(MatchSetup { bot: Some(BotKind::Expert), wave: 4, ..MatchSetup::default() });
    bench.play(420);
    for from in [0, 173, 301] {
        bench.order(Order::Mark(Span { from, to: from + 110 }));
        // It is only given if it passes.
        let (_, text) = bench.time.scenario(&mut bench.game).unwrap();
        assert!(from == 0 || text.contains("during:"), "{text}");
    }
}

#[test]
fn inkroad_is_taken_over_by_typing_and_a_span_with_a_word_in_it_is_saved() {
    let typist = Some(BotKind::Typist);
    let mut bench = Bench::of(MatchSetup { mode: Mode::Inkroad, bot: typist, ..MatchSetup::default() });
    bench.play(5);
    assert!(!bench.output.wants_text);
    bench.order(Order::Seek(2));
    bench.order(Order::TakeOver);
    assert!(!bench.step(None) && bench.output.wants_text);
    let types = |bench: &mut Bench, text: &str| {
        let input = Input { typed: Typed::from(text).unwrap(), ..Input::default() };
        assert!(bench.time.step(input, &mut bench.game, &mut bench.output, &mut Notices::default()).unwrap());
        assert!(bench.output.wants_text);
    };
    types(&mut bench, "\t");
    let word = (0..100).find_map(|_| {
        bench.play(10);
        let offers = bench.state()["run"]["fight"]["contest"]["Inkroad"]["slate"]["offers"].take();
        let attack = offers.as_array()?.iter().find(|it| it["purpose"].to_string().contains("Attack"))?;
        attack["word"].as_str().map(String::from)
    });
    let (word, from) = (word.unwrap(), bench.tick());
    types(&mut bench, "\u{8}");
    types(&mut bench, &word);
    let to = bench.until(|event| matches!(event, Event::Damage { from: FighterId(0), .. }));
    bench.order(Order::Mark(Span { from, to }));
    let (_, text) = bench.time.scenario(&mut bench.game).unwrap();
    assert!(text.contains(&format!("typed: \"{word}\"")) && text.contains("during: ("), "{text}");
    assert!(text.starts_with(&format!("// What followed tick {from} ")));
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let mut bench = Bench::of(MatchSetup::default());
    let refusal = |bench: &mut Bench, order| bench.time.obey(order, &mut bench.game).unwrap_err().to_string();
    assert!(refusal(&mut bench, Order::Loop(true)).contains("no match has been played"));
    bench.play(20);
    assert!(bench.time.scenario(&mut bench.game).unwrap_err().to_string().contains("no span is marked"));
    assert!(refusal(&mut bench, Order::Mark(Span { from: 9, to: 9 })).contains("ends after it begins"));
    assert!(refusal(&mut bench, Order::Mark(Span { from: 0, to: u32::MAX })).contains("at most"));
    bench.order(Order::Mark(Span { from: 50, to: 60 }));
    assert!(refusal(&mut bench, Order::Loop(true)).contains("no tick of the marked span"));
    bench.order(Order::Seek(5));
    assert!(refusal(&mut bench, Order::Stage(Staging::Heal)).contains("take over first"));
}
