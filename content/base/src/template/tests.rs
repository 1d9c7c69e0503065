use paperwick_api::id::{KindId, StatusId};
use paperwick_api::source::SourceFile;
use serde::Deserialize;

use crate::loader::Loader;
use crate::table::Table;

const THORNS: &str = r#"{"thorns": (
    at: "fighters.*.coat", named: "Thorns",
    takes: {"prick": Positive, "lasts.ms": Whole(0), "more": Amounts}, defaults: {"more": []},
    adds: (notes: ["$owner pricks for $prick and $more"], body: (weight: "$prick")),
    gives: {"statuses": {"$owner_stung": (lasts: "=ticks($lasts.ms)")}},
)}"#;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, default)]
struct Thing {
    notes: Vec<String>,
    body: Option<Box<Thing>>,
    weight: u8,
    lasts: u32,
}

fn load(fighter: &str, statuses: &str) -> Result<(Thing, Thing), String> {
    let files = [("templates/a.ron", THORNS), ("fighters/burr.ron", fighter), ("statuses/a.ron", statuses)];
    let mut loader =
        Loader::new(&files.map(|(path, text)| SourceFile { path: path.into(), bytes: text.into() }));
    let fighters: Table<KindId, Thing> = loader.one_per_file("fighters");
    let statuses: Table<StatusId, Thing> = loader.many_per_file("statuses");
    let both = fighters
        .get(KindId::named("burr"))
        .cloned()
        .zip(statuses.get(StatusId::named("burr_stung")).cloned());
    loader.finish(both).map_err(|problems| problems[0].to_string())
}

#[test]
fn a_use_adds_to_its_owner_and_gives_entries_however_it_is_written() {
    for coat in [
        "Thorns(prick: 3, lasts: (ms: 850), more: [1, 2])",
        "Some(Thorns((more: [1, 2.0,], prick: 3, lasts: (ms: 850))))",
    ] {
        for fighter in [
            format!(r#"(coat: {coat}, notes: ["own"], body: (lasts: 1))"#),
            format!(r#"(body: (weight: 9, lasts: 1,), notes: ["own",], coat: {coat})"#),
        ] {
            let (burr, stung) = load(&fighter, "{}").unwrap();
            assert_eq!(burr.notes, ["own", "burr pricks for 3 and 1, 2"]);
            assert_eq!((burr.body.map(|body| (body.weight, body.lasts)), stung.lasts), (Some((3, 1)), 51));
        }
    }
}

#[test]
fn an_entry_of_the_contents_own_takes_a_gifts_place() {
    assert_eq!(
        load("(coat: Thorns(prick: 3, lasts: (ms: 1)))", r#"{"burr_stung": (lasts: 7)}"#).unwrap().1.lasts,
        7
    );
}

#[test]
fn a_fault_is_placed_where_it_was_written() {
    for (fighter, at, cause) in [
        ("(coat: Thorns(prick: 0, lasts: (ms: 1)))", "prick", "prick must be more than 0, but is 0"),
        ("(coat: Thorns(prik: 1, lasts: (ms: 1)))", "prik", "did you mean `prick`"),
        ("(coat: Thorns(prick: 1, lasts: (ms: 1, s: 2)))", "s: 2", "no field named `s`"),
        ("(coat: Thorns(prick: 1))", "coat", "needs a field named `lasts.ms`"),
        ("(coat: Thorn(prick: 1))", "Thorn", "did you mean Thorns"),
        ("(coat: Thorns(prick: 300, lasts: (ms: 1)))", "300", "out of bounds"),
        ("(coat: Thorns(prick: 3, lasts: (ms: 1)), wieght: 2)", "wieght", "wieght"),
        ("(coat: Thorns(prick: 3, lasts: (ms: 1)) weight: 2)", "weight", "comma"),
    ] {
        let (refusal, column) = (load(fighter, "{}").unwrap_err(), fighter.find(at).unwrap() + 1);
        assert!(
            refusal.starts_with(&format!("fighters/burr.ron:1:{column}: ")) && refusal.contains(cause),
            "{fighter}: {refusal}"
        );
    }
}
