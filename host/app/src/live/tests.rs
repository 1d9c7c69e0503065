//! The rules of swapping, on the real logic with faults put in. tests/e2e rebuilds real libraries.

use std::fs;

use paperwick_api::event::Checksum;
use paperwick_api::input::Action;
use paperwick_api::setup::MatchSetup;
use paperwick_api::source::SourceFile;
use paperwick_api::take::{Excerpt, Ghost};
use paperwick_linked::MODULES;

use super::*;
use crate::recording::Playback;
use crate::recording::panic::{self, Panic};

/// The linked logic, which fails as its switches say. Content that mentions `poison` makes a step panic.
#[derive(Clone, Copy, Default)]
struct Faulty {
    panics_in_step: bool,
    panics_in_view: bool,
    refuses_saves: bool,
    /// A jump in the fight that has this checksum panics.
    trips_in: Option<Checksum>,
}

struct FaultySession(Faulty, Guarded);

impl Code for Faulty {
    fn session(self: Arc<Self>) -> Box<dyn Logic> {
        Box::new(FaultySession(*self, Guarded::new(MODULES)))
    }
}

fn fail_if(fails: bool, failure: fn(String) -> Failure) -> Result<(), Failure> {
    if fails { Err(failure("on purpose".into())) } else { Ok(()) }
}

impl Logic for FaultySession {
    fn load(&mut self, files: &[SourceFile]) -> Result<Media, Failure> {
        self.0.panics_in_step |= files.iter().any(|file| file.bytes.ends_with(b"poison"));
        self.1.load(files)
    }
    fn start(&mut self, start: &Start) -> Result<(), Failure> {
        self.1.start(start)
    }
    fn restore(&mut self, saved: &[u8]) -> Result<(), Failure> {
        fail_if(self.0.refuses_saves, Failure::Refused).and_then(|()| self.1.restore(saved))
    }
    fn rewind(&mut self, saved: &[u8]) -> Result<(), Failure> {
        fail_if(self.0.refuses_saves, Failure::Refused).and_then(|()| self.1.rewind(saved))
    }
    fn dismiss_bot(&mut self) -> Result<(), Failure> {
        self.1.dismiss_bot()
    }
    fn ghosts(&mut self) -> Result<Vec<Ghost>, Failure> {
        self.1.ghosts()
    }
    fn scenario(&mut self, excerpt: &Excerpt) -> Result<String, Failure> {
        self.1.scenario(excerpt)
    }
    fn save(&mut self) -> Result<Vec<u8>, Failure> {
        self.1.save()
    }
    fn step(&mut self, input: &Input, output: &mut Output) -> Result<(), Failure> {
        let trips = input.players[0].pressed.contains(Action::Jump) && self.1.checksum()? == self.0.trips_in;
        fail_if(self.0.panics_in_step || trips, Failure::Panic).and_then(|()| self.1.step(input, output))
    }
    fn view(&mut self, viewpoint: &Viewpoint, list: &mut DrawList) -> Result<(), Failure> {
        fail_if(self.0.panics_in_view, Failure::Panic).and_then(|()| self.1.view(viewpoint, list))
    }
    fn checksum(&mut self) -> Result<Option<Checksum>, Failure> {
        self.1.checksum()
    }
}

const PANICS: Faulty =
    Faulty { panics_in_step: true, panics_in_view: false, refuses_saves: false, trips_in: None };

fn source_ending(text: &str) -> Source {
    let mut source = Source::read(None).unwrap();
    source.files.iter_mut().find(|file| file.path == "rules.ron").unwrap().bytes.extend(text.bytes());
    source
}

struct Bench {
    game: Game,
    notices: Notices,
}

impl Bench {
    fn with(code: Faulty) -> Self {
        let start = Start { setup: Some(MatchSetup::default()), ..Start::default() };
        Self {
            game: Game::start(Arc::new(code), source_ending(""), start).unwrap(),
            notices: Notices::default(),
        }
    }

    fn code(&mut self, code: Faulty) {
        self.game.update(Update::Code(Ok(Arc::new(code))), &mut self.notices);
    }

    fn content(&mut self, ending: &str) {
        self.game.update(Update::Content(Ok(source_ending(ending))), &mut self.notices);
    }

    fn step(&mut self) -> bool {
        self.game.step(&Input::default(), &mut Output::default(), &mut self.notices)
    }

    fn tick(&mut self) -> serde_json::Value {
        let saved: serde_json::Value = serde_json::from_slice(&self.game.logic().save().unwrap()).unwrap();
        saved["run"]["fight"]["tick"].clone()
    }

    /// Those posted since the last call, up to the colon of each.
    fn said(&mut self) -> Vec<String> {
        let posted = self.notices.take_posted();
        posted.iter().map(|notice| notice.text.split(':').next().unwrap().to_owned()).collect()
    }
}

#[test]
fn bad_content_does_not_hold_up_good_code_and_loads_once_it_is_mended() {
    let mut bench = Bench::with(Faulty::default());
    bench.content("oops");
    bench.code(Faulty::default());
    assert_eq!(bench.said(), ["Not reloaded", "Not reloaded", "Reloaded the code"]);
    bench.content("// fine");
    bench.content("// fine");
    assert_eq!(bench.said(), ["Reloaded the content"]);
}

#[test]
fn the_tick_that_panics_is_played_by_the_code_before() {
    let mut bench = Bench::with(Faulty::default());
    bench.step();
    bench.code(PANICS);
    assert!(bench.step());
    assert_eq!(bench.said(), ["Reloaded the code", "Rolled back to the last good code"]);
    assert_eq!(bench.tick(), 2);
}

#[test]
fn a_panic_in_drawing_rolls_back_too() {
    let mut bench = Bench::with(Faulty::default());
    bench.code(Faulty { panics_in_view: true, ..Faulty::default() });
    let mut list = DrawList::default();
    bench.game.view(&Viewpoint::default(), &mut list, &mut bench.notices);
    assert_eq!(bench.said()[1], "Rolled back to the last good code");
    assert!(!list.commands.is_empty());
}

#[test]
fn content_that_makes_the_logic_panic_rolls_back() {
    let mut bench = Bench::with(Faulty::default());
    bench.content("// poison");
    assert!(bench.step());
    assert_eq!(bench.said(), ["Reloaded the content", "Rolled back to the last good content"]);
}

#[test]
fn a_content_edit_survives_the_rollback_of_the_code_it_arrived_under() {
    let mut bench = Bench::with(Faulty::default());
    bench.code(PANICS);
    bench.content("// tuned");
    assert!(bench.step());
    assert!(bench.game.versions.blame().source.files.iter().any(|file| file.bytes.ends_with(b"tuned")));
}

#[test]
fn with_nothing_to_roll_back_to_the_fight_waits_for_a_fix() {
    let mut bench = Bench::with(PANICS);
    assert!(!bench.step() && !bench.step());
    assert_eq!(bench.said(), ["The game has stopped"]);
    bench.code(Faulty::default());
    assert!(bench.step());
}

#[test]
fn a_state_that_no_longer_fits_restarts_the_fight_with_a_notice() {
    let mut bench = Bench::with(Faulty::default());
    (0..5).for_each(|_| assert!(bench.step()));
    bench.code(Faulty { refuses_saves: true, ..Faulty::default() });
    assert_eq!(bench.said(), ["Restarted, because the state no longer fits", "Reloaded the code"]);
    assert_eq!(bench.tick(), 0);
}

#[test]
fn only_the_running_code_and_the_one_before_stay_open() {
    let mut bench = Bench::with(Faulty::default());
    let builds: Vec<Arc<dyn Code>> = (0..4).map(|_| Arc::new(Faulty::default()) as _).collect();
    for build in &builds {
        bench.game.update(Update::Code(Ok(build.clone())), &mut bench.notices);
    }
    let open: Vec<bool> = builds.iter().map(|build| Arc::strong_count(build) > 1).collect();
    assert_eq!(open, [false, false, true, true]);
}

#[test]
fn a_panic_leaves_a_replay_that_leads_up_to_it_and_repeats_it() {
    let play = |code| {
        let mut bench = Bench::with(code);
        (0..40).for_each(|_| assert!(bench.step()));
        bench.content("// tuned");
        (0..50).for_each(|_| assert!(bench.step()));
        bench
    };
    let code =
        Faulty { trips_in: play(Faulty::default()).game.logic().checksum().unwrap(), ..Faulty::default() };
    let (mut bench, folder, mut jump) = (play(code), tempfile::tempdir().unwrap(), Input::default());
    bench.game.keep_panics_in(Some(folder.path().into()));
    jump.players[0].press(Action::Jump);
    bench.game.step(&jump, &mut Output::default(), &mut bench.notices);
    assert_eq!(bench.said()[1], "This repeats the panic");

    let (source, saved) = (source_ending("// tuned"), folder.path().read_dir().unwrap().flatten());
    let mut playback =
        Playback::open(&saved.map(|it| it.path()).min().unwrap().join("replay.jsonl"), &source).unwrap();
    let (mut session, mut ticks) = (source.open().unwrap(), 0);
    session.rewind(playback.beginning().unwrap()).unwrap();
    while let Some(input) = playback.input() {
        session.step(&input, &mut Output::default());
        playback.verify(session.checksum()).unwrap();
        ticks += 1;
    }
    assert_eq!((ticks, session.checksum()), (49, code.trips_in), "it begins after the reload");
    let (panic, _) = playback.panic().unwrap();
    assert!(panic.repeat(Arc::new(code), &source).unwrap_err().to_string().contains("happens again"));
    panic.repeat(Arc::new(Linked), &source).unwrap();
}

#[test]
fn a_panics_replay_carries_the_word_list_and_its_command_survives_a_shell() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("list.csv");
    fs::write(&list, ('a'..='z').map(|first| format!("{first}ix,1,private\n")).collect::<String>()).unwrap();
    let source = Source::read(None).unwrap().with_words(Some(&list)).unwrap();
    let panic = Panic { cause: "here".into(), state: "{}".into(), input: None };
    let panics = folder.path().join("it's $HOME");
    let command = panic::write(&panics, &MatchSetup::default(), &source, None, &[], &panic).unwrap();
    let [_, _, path] = &shlex::split(&command).unwrap()[..] else { panic!("{command}") };
    assert!(!fs::read_to_string(path).unwrap().contains("private"));
    let playback = Playback::open(path.as_ref(), &Source::read(None).unwrap()).unwrap();
    let words = |source: &Source| {
        source.open().unwrap().content.inkroad.dictionary.all().copied().collect::<Vec<_>>()
    };
    assert_eq!(words(playback.source()), words(&source));
}
