//! Two games share a folder, and are killed, and meet passing errors, in any order.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;

use paperwick_api::Name;
use paperwick_api::profile::{BEST_RUNS, Category, Date, Profile, RunRecord};
use paperwick_api::typing::{Journey, Suspended};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::disk::Disk;
use super::file::SaveFile;
use super::part::Part;

/// A folder in memory. Each bit of `faults`, from the lowest, makes one operation fail.
#[derive(Default)]
struct FlakyDisk {
    files: RefCell<BTreeMap<String, Vec<u8>>>,
    faults: Cell<u64>,
}

impl FlakyDisk {
    fn attempt(&self) -> io::Result<()> {
        let faults = self.faults.replace(self.faults.get() >> 1);
        if faults & 1 == 0 { Ok(()) } else { Err(io::Error::other("a scanner has the file")) }
    }
}

impl Disk for FlakyDisk {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.attempt().map(|()| self.files.borrow().get(name).cloned())
    }

    fn replace_after(
        &self,
        name: &str,
        bytes: &[u8],
        last_look: impl FnOnce() -> io::Result<()>,
    ) -> io::Result<()> {
        last_look()?;
        self.attempt().map(|()| drop(self.files.borrow_mut().insert(name.into(), bytes.into())))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.attempt().map(|()| drop(self.files.borrow_mut().remove(name)))
    }

    fn path(&self, name: &str) -> PathBuf {
        name.into()
    }
}

struct Game {
    files: [SaveFile; 2],
    profile: Profile,
    /// The Inkroad run that it has under way, by its number.
    road: Option<u32>,
}

impl Game {
    fn launch(disk: &FlakyDisk) -> Self {
        let mut profile = Profile::default();
        let files = [Part::Records, Part::Progress].map(|part| SaveFile::open(disk, part, &mut profile));
        Self { files, profile, road: None }
    }

    /// Plays a whole Vigil, earns an achievement and walks a leg of Inkroad. All three carry `number`.
    fn play(&mut self, number: u32, score: u64, assisted: bool) -> RunRecord {
        let before = self.profile.clone();
        let run =
            RunRecord { score, assisted, kills: number, date: Date(number.into()), ..RunRecord::default() };
        let Profile { records, progress, .. } = &mut self.profile;
        records.raise(run.category(), run.figures());
        records.runs_played += 1;
        records.best_runs.push(run);
        records.rank_runs();
        progress.achievements.insert(Name::from(&number.to_string()).unwrap(), run.date);
        let earlier = usize::from(self.road.is_some());
        let journey =
            Journey { experience: *self.road.get_or_insert(number), leg: number, ..Journey::default() };
        let kept = Suspended { journey, ..Suspended::default() };
        progress.typing.change_shelf(|runs| drop(runs.splice(..earlier, [kept])));
        self.files.iter_mut().for_each(|file| file.note(&before, &self.profile));
        run
    }

    fn sync(&mut self, disk: &FlakyDisk) {
        self.files.iter_mut().for_each(|file| drop(file.sync(disk)));
    }
}

#[derive(Clone, Debug)]
enum MoveEffect {
    Play {
        score: u64,
        assisted: bool,
    },
    /// Stops after this many operations on the disk, and launches again.
    Kill {
        after: u32,
    },
    /// Goes back to the title, and takes up what others have saved.
    Rest,
}

fn any_deed() -> impl Strategy<Value = MoveEffect> {
    prop_oneof![
        5 => (1..1000_u64, prop::bool::weighted(0.2)).prop_map(|(score, assisted)| MoveEffect::Play { score, assisted }),
        2 => (0..16_u32).prop_map(|after| MoveEffect::Kill { after }),
        1 => Just(MoveEffect::Rest),
    ]
}

/// None, or one operation in four.
fn any_faults() -> impl Strategy<Value = u64> {
    prop_oneof![Just(0), any::<[u64; 2]>().prop_map(|[a, b]| a & b)]
}

fn seen(disk: &FlakyDisk) -> Profile {
    disk.faults.set(0);
    Game::launch(disk).profile
}

fn roads(profile: &Profile) -> Vec<(u32, u32)> {
    profile.progress.typing.shelf().map(|run| (run.journey.experience, run.journey.leg)).collect()
}

fn check_nothing_fell(before: &Profile, now: &Profile) -> Result<(), TestCaseError> {
    for category in [Category::Plain, Category::Assisted] {
        prop_assert!(now.records.bests(category).score >= before.records.bests(category).score);
        let scores =
            |profile: &Profile| profile.records.runs(category).map(|run| run.score).collect::<Vec<_>>();
        prop_assert!(scores(now).len() >= scores(before).len());
        prop_assert!(scores(now).iter().zip(scores(before)).all(|(&now, before)| now >= before));
    }
    prop_assert!(now.records.runs_played >= before.records.runs_played);
    prop_assert!(before.progress.achievements.keys().all(|key| now.progress.achievements.contains_key(key)));
    for (road, leg) in roads(before) {
        prop_assert!(roads(now).iter().any(|now| now.0 == road && now.1 >= leg), "road {road} is gone");
    }
    Ok(())
}

#[test]
fn a_file_that_another_program_puts_back_during_a_save_is_merged_and_not_written_over() {
    struct Overtaken(FlakyDisk, Cell<Option<&'static str>>);
    impl Disk for Overtaken {
        fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
            self.0.read(name)
        }
        fn replace_after(
            &self,
            name: &str,
            bytes: &[u8],
            last_look: impl FnOnce() -> io::Result<()>,
        ) -> io::Result<()> {
            self.1.take().into_iter().try_for_each(|text| self.0.replace(name, text.as_bytes()))?;
            self.0.replace_after(name, bytes, last_look)
        }
        fn remove(&self, name: &str) -> io::Result<()> {
            self.0.remove(name)
        }
        fn path(&self, name: &str) -> PathBuf {
            name.into()
        }
    }
    let disk = Overtaken(FlakyDisk::default(), Some(r#"{"best_score": 41250, "runs_played": 12}"#).into());
    let mut game = Game::launch(&disk.0);
    game.play(1, 700, false);
    game.files[0].sync(&disk).unwrap();
    let records = seen(&disk.0).records;
    assert_eq!((records.best_score, records.runs_played), (41_250, 13));
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_order_of_games_kills_and_errors_lowers_a_best_or_drops_or_doubles_a_run(
        script in prop::collection::vec((0..2_usize, any_deed(), any_faults()), 1..24),
    ) {
        let disk = FlakyDisk::default();
        let mut games = [Game::launch(&disk), Game::launch(&disk)];
        // Only a run that its game was killed before it could write anywhere may be missing.
        let (mut sure, mut unsure) = (Vec::new(), [Vec::new(), Vec::new()]);
        let mut played = 0;
        let mut before = Profile::default();
        for ((which, deed, faults), number) in script.into_iter().zip(1..) {
            let game = &mut games[which];
            disk.faults.set(faults);
            match deed {
                MoveEffect::Play { score, assisted } => {
                    unsure[which].push(game.play(number, score, assisted));
                    played += 1;
                    game.sync(&disk);
                    if faults == 0 {
                        sure.append(&mut unsure[which]);
                    }
                }
                MoveEffect::Kill { after } => {
                    disk.faults.set(u64::MAX << after);
                    game.sync(&disk);
                    disk.faults.set(faults);
                    *game = Game::launch(&disk);
                    unsure[which].clear();
                }
                MoveEffect::Rest => {
                    game.sync(&disk);
                    game.files.iter().for_each(|file| file.recall(&mut game.profile));
                    game.road = None;
                }
            }
            let now = seen(&disk);
            check_nothing_fell(&before, &now)?;
            before = now;
        }
        games.iter_mut().for_each(|game| game.sync(&disk));
        sure.extend(unsure.concat());
        let end = seen(&disk);
        check_nothing_fell(&before, &end)?;
        prop_assert!((sure.len()..=played).contains(&(end.records.runs_played as usize)));
        for run in sure {
            let ahead = end.records.runs(run.category()).filter(|it| it.score >= run.score).count();
            prop_assert!(end.records.best_runs.contains(&run) || ahead == BEST_RUNS, "{run:?} is gone");
            prop_assert!(end.records.bests(run.category()).score >= run.score);
            prop_assert!(end.progress.achievements.contains_key(run.kills.to_string().as_str()));
        }
        let numbers: BTreeSet<_> = end.records.best_runs.iter().map(|run| run.kills).collect();
        prop_assert_eq!(numbers.len(), end.records.best_runs.len(), "a run is listed twice");
        let numbers: BTreeSet<_> = roads(&end).into_iter().map(|(road, _)| road).collect();
        prop_assert_eq!(numbers.len(), roads(&end).len(), "a road is on the shelf twice");
        prop_assert!(disk.files.borrow().keys().all(|name| !name.ends_with(".waiting")));
    }
}
