//! `--set`, sweeps, baselines, `tune`, `exploit`, and what they share.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::support::game::signal;
use crate::support::{Finished, paperwick, run};

/// A player who stands still soon falls, and the sooner for having less health.
const IDLE: &str = "--bot idle --wave 4";
/// Short, as the logic is not optimised here.
const DUEL: &str = "--mode duel --fighter heron --opponent magpie --ticks 600";

fn run_in(folder: &Path, arguments: &str) -> Finished {
    Finished::of(paperwick().current_dir(folder).args(arguments.split_whitespace()))
}

/// What each part prints is left in a file. Gives the options that merge them.
fn sharded(folder: &Path, command: &str) -> &'static str {
    for part in [1, 2] {
        let printed = run_in(folder, &format!("{command} --shard {part}/2")).succeeded().stdout;
        fs::write(folder.join(format!("{part}.jsonl")), printed).unwrap();
    }
    "--merge 2.jsonl 1.jsonl"
}

#[test]
fn a_value_is_set_over_everything_and_a_bad_one_is_named() {
    let spawn = |options: &str| run(&format!("sim --ticks 1 {options}")).succeeded().events().remove(0);
    assert_eq!(spawn("--set fighters.heron.health=70 --set fighters.heron.health=88")["health"], 88.0);
    let table = run("moves heron --set moves.wading_1.next=wading_3").succeeded().stdout;
    assert!(
        table.lines().any(|line| line.starts_with("wading_1 ") && line.ends_with("chains to wading_3")),
        "{table}"
    );
    run("check --set moves.wading_1.windup=soon").failed_with(1, "--set moves.wading_1.windup");
    run("check --set fighters.heron.health=-1").failed_with(1, "--set fighters.heron.health");
    run("sim --set moves.wadding_1.windup=3").failed_with(1, "did you mean \"wading_1\"");
    run("sim --set windup").failed_with(2, "a path and a value");
}

#[test]
fn a_sweep_plays_each_value_as_set_does_and_plots_it() {
    let folder = TempDir::new().unwrap();
    let options = format!("balance {IDLE} --runs 2 --csv runs.csv");
    let csv = || fs::read_to_string(folder.path().join("runs.csv")).unwrap();
    let swept =
        run_in(folder.path(), &format!("{options} --sweep fighters.heron.health=10,30 --html r.html"))
            .succeeded();
    assert!(
        swept.stdout.lines().any(|line| line.trim().starts_with("30 ") && line.contains('o')),
        "{}",
        swept.stdout
    );
    assert!(fs::read_to_string(folder.path().join("r.html")).unwrap().contains(">30</text>"));
    let last = csv().lines().last().unwrap().replacen("30,", "A,", 1);
    run_in(folder.path(), &format!("{options} --set fighters.heron.health=30")).succeeded();
    assert_eq!(csv().lines().last().unwrap(), last);
    let whole =
        run("balance --bot idle --runs 1 --ticks 5 --sweep moves.wading_1.windup=3..5").succeeded().stdout;
    assert!(whole.contains("\n  4 ") && !whole.contains("3.5"), "{whole}");
}

#[test]
fn a_baseline_is_the_mod_as_git_has_it() {
    let folder = TempDir::new().unwrap();
    let own = folder.path().join("own");
    fs::create_dir(&own).unwrap();
    let write = |health| {
        fs::write(own.join("changes.ron"), format!(r#"(set: {{"fighters.heron.health": {health}}})"#))
            .unwrap()
    };
    fs::write(own.join("mod.ron"), r#"(name: "own", version: "1.0.0")"#).unwrap();
    write(10);
    for git in
        ["init -q", "add .", "-c user.name=a -c user.email=a@a -c commit.gpgsign=false commit -qm first"]
    {
        Finished::of(Command::new("git").current_dir(folder.path()).args(git.split(' '))).succeeded();
    }
    write(40);
    let report = run_in(folder.path(), &format!("balance {IDLE} --runs 4 --mod own --baseline HEAD"))
        .succeeded()
        .stdout;
    let minutes = report.lines().skip_while(|line| !line.starts_with("Minutes")).nth(1).unwrap();
    assert!(report.contains("own, at HEAD") && minutes.contains('+'), "{report}");
    run_in(folder.path(), "balance --mod own --baseline=--output=x").failed_with(1, "cannot read own at");
    run("balance --baseline HEAD").failed_with(1, "--content or --mod");
}

#[test]
fn the_table_of_moves_counts_what_sim_prints() {
    let events = run(&format!("sim {DUEL} --bot hard --difficulty medium")).succeeded().events();
    let report = run(&format!("balance {DUEL} --bot hard --runs 1 --moves")).succeeded().stdout;
    let moves = report.split("Moves of heron").nth(1).unwrap();
    let row = Vec::from_iter(moves.lines().nth(1).unwrap().split_whitespace());
    let count = |event: &str, field: &str| {
        events.iter().filter(|it| it["event"] == event && it[field] == row[0]).count() as f32
    };
    let (uses, hits) = (count("move", "name"), count("damage", "source"));
    assert_eq!(row[1..3], [format!("{uses:.1}"), format!("{:.2}", hits / uses)]);
}

#[test]
fn shards_of_balance_merge_into_the_report_of_one_run_and_strangers_are_refused() {
    let (folder, command) = (TempDir::new().unwrap(), format!("balance {DUEL} --runs 5"));
    let (run, merge) =
        (|more: &str| run_in(folder.path(), &format!("{command} {more}")), sharded(folder.path(), &command));
    assert_eq!(run(merge).succeeded().stdout, run("").succeeded().stdout);
    let half = run("--merge 2.jsonl").succeeded();
    assert!(half.stdout.contains("only 2 of their 5 runs") && half.stderr.contains("1 of 2 shards"));
    run("--merge 1.jsonl 1.jsonl").failed_with(1, "given twice");
    run("--merge 1.jsonl --seed 2").failed_with(1, "other options");
    run("--merge 1.jsonl --csv 1.jsonl").failed_with(2, "is a shard");
    run("--shard 3/2").failed_with(2, "a part from 1");
    let whole = fs::read_to_string(folder.path().join("1.jsonl")).unwrap();
    fs::write(folder.path().join("1.jsonl"), format!("\u{feff}{}", whole.replace('\n', "\r\n"))).unwrap();
    run(merge).succeeded();
    fs::write(folder.path().join("1.jsonl"), whole.lines().next().unwrap()).unwrap();
    run(merge).failed_with(1, "cut short");
}

/// A game that lasts for just as long as a rule says.
fn timed(folder: &Path) -> &'static str {
    fs::create_dir_all(folder.join("timed/games")).unwrap();
    fs::write(folder.join("timed/mod.ron"), r#"(name: "timed", version: "1.0.0")"#).unwrap();
    let game = r#"(title: "", about: "", like: vigil, rules: [(on: Tick(10), do: [EndMatch(0)])])"#;
    fs::write(folder.join("timed/games/timed.ron"), game).unwrap();
    "tune --mod timed --game timed --bot idle --seconds 900 --json --vary games.timed.rules.0.on.0=5..65"
}

#[test]
fn tune_finds_a_whole_number_alone_or_in_shards_and_says_when_none_will_do() {
    let folder = TempDir::new().unwrap();
    let tune = timed(folder.path());
    let command = format!("{tune} --goal seconds=0.74..0.76");
    for more in ["", sharded(folder.path(), &command)] {
        let last = run_in(folder.path(), &format!("{command} {more}")).succeeded().events().pop().unwrap();
        assert_eq!(
            (&last["set"]["games.timed.rules.0.on.0"], &last["met"]),
            (&45.into(), &true.into()),
            "{last}"
        );
    }
    let hopeless = run_in(folder.path(), &format!("{tune} --goal seconds=9"))
        .failed_with(1, "no values in these ranges");
    assert_eq!(hopeless.events().pop().unwrap()["set"]["games.timed.rules.0.on.0"], 65);
    run_in(folder.path(), &format!("{tune} --goal win_rate=0.5")).failed_with(2, "vigil has no win_rate");
    run_in(folder.path(), &format!("{tune} --vary fighters.cricket.health=9..99 --goal seconds=1"))
        .failed_with(1, "no difference");
    run("tune --vary fighters.heron.health=-5..9 --goal seconds=9").failed_with(1, "must be more than 0");
}

/// Only a few buttons, so that an unoptimised build gets through them.
fn exploit() -> String {
    let unused = "jump down dash parry mechanic kitestring powder_moth indigo_tide crease shadowplay";
    let planted =
        "windup=3 recovery=4 cooldown=0 hit.blow.damage=400 hit.blow.unblockable=true hit.area.width=900";
    let without = String::from_iter(unused.split(' ').map(|button| format!(" --without {button}")));
    let set = String::from_iter(planted.split(' ').map(|it| format!(" --set moves.wading_heavy.{it}")));
    format!(
        "exploit --mode duel --difficulty hard --opponent magpie --runs 2 --json --out found{without}{set}"
    )
}

#[test]
fn exploit_names_a_planted_move_from_merged_shards_and_its_recording_replays_by_itself() {
    let (folder, command) = (TempDir::new().unwrap(), format!("{} --seconds 1", exploit()));
    let merge = sharded(folder.path(), &command);
    let best = run_in(folder.path(), &format!("{command} {merge}")).succeeded().events().remove(0);
    assert_eq!((&best["moves"][0], &best["win_rate"]), (&"wading_heavy".into(), &1.0.into()), "{best}");
    let replayed = Finished::of(paperwick().args(["replay", best["replay"].as_str().unwrap()])).succeeded();
    assert_eq!(replayed.events().pop().unwrap()["winner"], 0);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_each_search_with_what_it_has() {
    let folder = TempDir::new().unwrap();
    let tune = format!("tune {DUEL} --vary fighters.heron.health=50..150 --goal win_rate=0.5 --seconds 9000");
    let searches = [
        (format!("balance {IDLE} --runs 100000"), "of their 100000 runs"),
        (tune, "Not tried on fresh seeds"),
        (format!("{} --seconds 9000", exploit()), "replay"),
    ];
    for (command, words) in searches {
        let mut search = paperwick();
        search.current_dir(folder.path()).args(command.split(' ')).args(["--threads", "2"]);
        let child = search.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // Its second thread plays nothing but matches, so when that has worked for a while, some are done.
        let has_worked = |task: fs::DirEntry| {
            let stat = fs::read_to_string(task.path().join("stat")).unwrap_or_default();
            task.file_name() != *child.id().to_string()
                && stat.split(' ').nth(13).and_then(|it| it.parse().ok()) > Some(30)
        };
        while !fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().flatten().any(has_worked) {
            let state = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            assert!(!state.contains(") Z "), "{command} ended by itself");
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        signal(child.id(), "INT");
        let ended = child.wait_with_output().unwrap();
        assert!(
            ended.status.code() == Some(130) && String::from_utf8_lossy(&ended.stdout).contains(words),
            "{ended:?}"
        );
    }
}
