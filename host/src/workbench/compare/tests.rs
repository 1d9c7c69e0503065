use std::fs;

use paperwick_api::Name;
use paperwick_api::setup::{MatchSetup, Mode, Start};
use paperwick_app::live::{Game, Linked, Update};
use paperwick_app::notices::Notices;
use paperwick_mods::{Mod, Setting, value_at};
use tempfile::TempDir;

use super::*;

const HEALTH: &str = "fighters.heron.health";

/// The built-in content as if its files had been edited so.
fn edited(settings: &[&str]) -> Source {
    let source =
        Source::read(None).unwrap().setting(settings.iter().map(|it| it.parse::<Setting>().unwrap()));
    Source { mods: None, ..source.unwrap() }
}

struct Bench(Compare, Game, Notices);

impl Bench {
    /// Heron's health was 100, and is 50.
    fn new() -> Self {
        let start = Start { setup: Some(MatchSetup::default()), ..Start::default() };
        let game = Game::start(Arc::new(Linked), edited(&[]), start).unwrap();
        let mut bench = Self(
            Compare::new(Home::Content(PathBuf::new()), game.newest_source().clone()),
            game,
            Notices::default(),
        );
        bench.edit(50);
        bench
    }

    fn edit(&mut self, health: u32) {
        self.1.update(Update::Content(Ok(edited(&[&format!("{HEALTH}={health}")]))), &mut self.2);
    }

    /// Gives the health that the fight itself then has.
    fn ask(&mut self, request: Request) -> Result<u32> {
        self.0.obey(request, &mut Live { game: &mut self.1, notices: &mut self.2 })?;
        Ok(self.health())
    }

    fn health(&mut self) -> u32 {
        let state: serde_json::Value = serde_json::from_slice(&self.1.logic().save().unwrap()).unwrap();
        state["run"]["fight"]["fighters"][0]["health"]["most"].as_f64().unwrap() as u32
    }
}

#[test]
fn a_swap_changes_the_running_fight_and_not_the_files_and_an_edit_comes_back_to_them() {
    let mut bench = Bench::new();
    assert_eq!([(); 3].map(|()| bench.ask(Request::Swap).unwrap()), [100, 50, 100]);
    assert_eq!(value_at(&bench.1.newest_source().files, HEALTH).unwrap().unwrap(), "50");
    bench.ask(Request::Fill(0, Filling::Copy)).unwrap();
    bench.edit(70);
    assert_eq!(
        [bench.health(), bench.ask(Request::Swap).unwrap(), bench.ask(Request::Swap).unwrap()],
        [70, 50, 70]
    );
}

#[test]
fn a_blind_trial_finds_out_a_real_preference_whichever_way_it_shuffles() {
    let mut bench = Bench::new();
    bench.ask(Request::Blind(true)).unwrap();
    assert!(bench.ask(Request::Prefer).is_err() && bench.ask(Request::Play(0)).is_err());
    while bench.0.is_blind() {
        if bench.ask(Request::Swap).unwrap() == 100 {
            bench.ask(Request::Prefer).unwrap();
        }
    }
    let verdict = bench.0.verdict.clone().unwrap();
    assert!(
        verdict.starts_with("You preferred A in 9 of 9") && verdict.contains("you can tell"),
        "{verdict}"
    );
    assert_eq!(bench.health(), 50);
    bench.edit(100);
    assert!(bench.ask(Request::Blind(true)).unwrap_err().to_string().contains("the same"));
}

#[test]
fn a_tuning_that_lacks_a_duellist_is_refused_and_an_export_needs_the_mods_that_it_was_made_over() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/snail");
    let source = edited(&[]).with_mods(vec![Mod::read(&path).unwrap()]).unwrap();
    let setup =
        MatchSetup { mode: Mode::Duel, fighter: Name::from("snail").unwrap(), ..MatchSetup::default() };
    let game =
        Game::start(Arc::new(Linked), source.clone(), Start { setup: Some(setup), ..Start::default() })
            .unwrap();
    let mut bench =
        Bench(Compare::new(Home::Mod(path), game.newest_source().clone()), game, Notices::default());
    let health = bench.ask(Request::Fill(0, Filling::WithoutTheMod)).unwrap();
    assert!(bench.ask(Request::Swap).is_err() && bench.health() == health);

    let (later, folder) =
        (source.setting([Setting::new("fighters.snail.health", 9)]).unwrap(), TempDir::new().unwrap());
    let exported = Mod::read(&export::as_a_mod(&source, &later, folder.path()).unwrap()).unwrap();
    assert!(edited(&[]).with_mods(vec![exported]).unwrap_err().to_string().contains("needs"));
}

#[test]
fn always_preferring_the_second_proves_nothing() {
    let mut trial = Trial::new(fastrand::Rng::with_seed(1));
    while trial.slot().is_some() {
        trial.swap();
        trial.prefer().unwrap();
    }
    assert!(trial.verdict().contains("proves nothing"), "{}", trial.verdict());
}

#[test]
fn only_values_differ_and_they_make_a_mod_that_gives_the_same_content() {
    let mut later = edited(&[
        "fighters.heron.health=88",
        "fighters.minnow.movement.run=1234",
        "moves.wading_1.armoured=true",
        "moves.wading_2.motion=(lunge: 1)",
        "arenas.bridge.platforms=[]",
    ]);
    let rules = later.files.iter_mut().find(|file| file.path == "rules.ron").unwrap();
    rules.bytes =
        format!("// New.\r\n{}", String::from_utf8_lossy(&rules.bytes).replace("(26, 18)", "(26.0,18)"))
            .into();
    let (earlier, folder) = (edited(&[]), TempDir::new().unwrap());
    let changes = Changes::between(&earlier, &later);
    let paths = Vec::from_iter(changes.values.iter().map(|edit| edit.place.path.join(".")));
    assert_eq!(
        paths,
        [
            "platforms",
            "health",
            "movement.run",
            "wading_1.armoured",
            "wading_2.motion.lunge",
            "wading_2.motion.seek"
        ]
    );

    let [first, second] = [(); 2].map(|()| export::as_a_mod(&earlier, &later, folder.path()).unwrap());
    assert_ne!(first, second);
    assert!(
        fs::read_to_string(first.join("changes.ron")).unwrap().contains(r#""moves.wading_1.armoured": true"#)
    );
    let modded = earlier.with_mods(vec![Mod::read(&first).unwrap()]).unwrap();
    assert!(modded.open().is_ok() && Changes::between(&modded, &later).is_empty());

    later.files.retain(|file| file.path != "arenas/delta.ron");
    assert!(
        export::as_a_mod(&earlier, &later, folder.path())
            .unwrap_err()
            .to_string()
            .contains("arenas/delta.ron")
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}
