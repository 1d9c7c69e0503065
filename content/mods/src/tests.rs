use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use paperwick_api::source::{Problem, SourceFile};
use paperwick_ron::Document;
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Layered, Mod, lay};

const CONTENT: [(&str, &str); 3] = [
    ("director.ron", "(\n    mix: [(kind: \"tatter\")], // Who comes.\n    none: [],\n)"),
    ("fighters/heron.ron", "(\n    health: 100,\n    mechanic: Douse((lasts: 90)),\n)"),
    ("moves/heron.ron", "{\n    \"cut\": (windup: 5),\n    \"stab\": (windup: 6)\n}"),
];

fn manifest(name: &str) -> String {
    format!("(name: \"{name}\", version: \"1.0.0\")")
}

fn folder(root: &TempDir, name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = root.path().join(name);
    for (path, text) in [("mod.ron", manifest(name).as_str())].iter().chain(files) {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
    folder
}

fn zip(root: &TempDir, files: &[(&str, &[u8])]) -> PathBuf {
    let path = root.path().join("some.zip");
    let mut zip = ZipWriter::new(fs::File::create(&path).unwrap());
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
    path
}

struct Laid(Vec<SourceFile>, Layered);

/// The mods are named a, b and so on.
fn try_laying(mods: &[&[(&str, &str)]]) -> Result<Laid, String> {
    let root = TempDir::new().unwrap();
    let read = |(files, name): (&&[(&str, &str)], char)| Mod::read(&folder(&root, &name.to_string(), files));
    let content = CONTENT.map(|(path, text)| SourceFile { path: path.into(), bytes: text.into() });
    let mods = mods.iter().zip('a'..).map(read).collect::<anyhow::Result<Vec<_>>>();
    let laid = mods.and_then(|mods| lay(&content, &mods, &[]));
    laid.map(|(files, layered)| Laid(files, layered)).map_err(|error| format!("{error:#}").replace('\\', "/"))
}

fn laid(mods: &[&[(&str, &str)]]) -> Laid {
    try_laying(mods).unwrap()
}

fn refusal(files: &[(&str, &str)]) -> String {
    try_laying(&[files]).err().unwrap()
}

fn unread(path: &Path) -> String {
    format!("{:#}", Mod::read(path).unwrap_err())
}

impl Laid {
    fn clashes(&self) -> Vec<String> {
        self.1.clashes.iter().map(ToString::to_string).collect()
    }

    fn document(&self, file: &str) -> Document {
        Document::parse(&self.0.iter().find(|it| it.path == file).unwrap().bytes).unwrap()
    }

    fn at(&self, file: &str, path: &str) -> String {
        self.document(file).find(&Vec::from_iter(path.split('.'))).unwrap().source().to_owned()
    }

    /// Where a fault at `word` in the whole is said to be.
    fn blame(&self, file: &str, word: &str) -> String {
        let text = self.document(file).text().to_owned();
        let problem: Problem = paperwick_base::text::problem_at(file, &text, text.find(word).unwrap(), "");
        self.1.trace(&problem).0.to_string().replace('\\', "/")
    }
}

#[test]
fn an_old_name_replaces_its_entry_in_any_file_and_a_new_one_is_added() {
    let laid =
        laid(&[&[("moves/mine.ron", r#"{"stab": (windup: 1), "sew": (windup: 2), "hem": (windup: 3)}"#)]]);
    assert_eq!(laid.at("moves/heron.ron", "stab.windup"), "1");
    assert_eq!(laid.at("moves/heron.ron", "cut.windup"), "5");
    assert_eq!(
        Vec::from_iter(laid.document("moves/mine.ron").root().children().map(|it| it.key())),
        ["sew", "hem"]
    );
}

#[test]
fn two_mods_that_touch_one_file_both_apply() {
    let changes = |kind: &str, set: &str| {
        format!(
            r#"(set: {{{set}}}, append: {{"director.mix": [(kind: "{kind}")], "director.none": [1, 2]}})"#
        )
    };
    let first = changes("eel", r#""fighters.heron.health": 88, "moves.cut.armoured": true"#);
    let second = changes("wisp", r#""fighters.heron.mechanic.lasts": 7, "moves.sew.windup": 9"#);
    let laid = laid(&[
        &[("changes.ron", &first), ("moves/heron.ron", r#"{"sew": (windup: 2)}"#)],
        &[("changes.ron", &second), ("moves/heron.ron", r#"{"hem": (windup: 3)}"#)],
    ]);
    assert_eq!(laid.at("fighters/heron.ron", "health"), "88");
    assert_eq!(laid.at("fighters/heron.ron", "mechanic.0.lasts"), "7");
    assert_eq!(
        ["cut.armoured", "sew.windup", "hem.windup"].map(|path| laid.at("moves/heron.ron", path)),
        ["true", "9", "3"]
    );
    assert_eq!(
        [0, 1, 2].map(|index| laid.at("director.ron", &format!("mix.{index}.kind"))),
        ["\"tatter\"", "\"eel\"", "\"wisp\""]
    );
    assert_eq!(laid.document("director.ron").find(&["none"]).unwrap().children().count(), 4);
    assert_eq!(laid.clashes(), [""; 0]);
}

#[test]
fn a_clash_names_both_mods_and_the_winner() {
    let laid = laid(&[
        &[("changes.ron", r#"(set: {"moves.cut.windup": 1}, append: {"director.mix": [1]})"#)],
        &[("moves/b.ron", r#"{"cut": (windup: 2)}"#), ("changes.ron", r#"(set: {"director.mix": []})"#)],
    ]);
    assert_eq!(laid.at("moves/heron.ron", "cut.windup"), "2");
    let clash = |what| format!("a and b both change {what}. b comes later, and wins.");
    assert_eq!(laid.clashes(), [clash("moves.cut.windup"), clash("director.mix")]);
}

#[test]
fn a_fault_is_traced_to_the_line_that_somebody_wrote() {
    let laid = laid(&[&[
        ("moves/mine.ron", "{\r\n\r\n  \"cut\": (\r\n    é: 1, wrong: 1,\r\n  ),\r\n}"),
        ("changes.ron", "(set: {\n  \"fighters.heron.health\": -1,\n})"),
    ]]);
    assert!(laid.blame("moves/heron.ron", "wrong").ends_with("a/moves/mine.ron:4:11: "));
    assert_eq!(laid.blame("moves/heron.ron", "windup: 6"), "moves/heron.ron:3:14: ");
    assert!(laid.blame("fighters/heron.ron", "health").ends_with("a/changes.ron:2:28: "));
}

#[test]
fn a_change_that_leads_nowhere_is_refused_at_its_line() {
    for (change, cause) in [
        (r#"set: {"fighter.heron.health": 1}"#, r#"the content has no "fighter"; did you mean "fighters"?"#),
        (r#"set: {"moves.stub.windup": 1}"#, r#"moves has no "stub"; did you mean "stab"?"#),
        (
            r#"set: {"fighters.heron.mecanic.lasts": 1}"#,
            r#"fighters.heron has no "mecanic"; did you mean "mechanic"?"#,
        ),
        (r#"set: {"director.mix.1": 1}"#, r#"director.mix has no "1""#),
        (r#"set: {"moves": 1}"#, "moves is a folder"),
        (r#"append: {"fighters.heron.health": [1]}"#, "fighters.heron.health is not a list"),
        (r#"sett: {}"#, "sett"),
    ] {
        let refusal = refusal(&[("changes.ron", &format!("(\n{change})"))]);
        assert!(refusal.contains("a/changes.ron:2:") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_mod_that_would_not_be_read_as_written_is_refused() {
    assert!(refusal(&[("moves/x.RON", "{}")]).contains("moves/x.RON would be skipped"));
    assert!(
        refusal(&[("moves/x.ron", "{\"a\": 1}"), ("moves/y.ron", "{\"a\": 1}")])
            .contains("in moves/x.ron too")
    );
    assert!(refusal(&[("moves/x.ron", "{\"a\": 1, \"a\": 2}")]).contains("a/moves/x.ron:1:"));
    assert!(refusal(&[("mod.ron", &manifest("../a"))]).contains("mod.ron:1:2: a mod's name"));
}

#[test]
fn what_a_mod_needs_must_come_before_it() {
    let needing = |needs: &str| format!("(name: \"b\", version: \"1.0.0\", {needs})");
    let after_a = |needs: &str| try_laying(&[&[], &[("mod.ron", &needing(needs))]]).err();
    assert_eq!(after_a(r#"needs: {"a": "1"}, game: ">=0.1""#), None);
    assert_eq!(after_a(r#"needs: {"a": "2"}"#).unwrap(), "b needs a ^2, and not 1.0.0");
    assert!(after_a(r#"needs: {"c": "1"}"#).unwrap().contains("needs the mod c"));
    assert!(after_a(r#"game: ">=99""#).unwrap().contains("needs Paperwick >=99"));
}

#[test]
fn a_zip_as_any_system_makes_it_is_the_same_mod() {
    let root = TempDir::new().unwrap();
    let plain =
        Mod::read(&folder(&root, "a", &[("moves/x.ron", "{}"), ("LICENSE.txt", "Free"), ("notes.txt", "")]))
            .unwrap();
    let own = manifest("a");
    for names in [
        ["mod.ron", "moves/x.ron"],
        ["a/mod.ron", "a/moves/x.ron"],
        ["a\\mod.ron", "a\\moves\\x.ron"],
        ["./mod.ron", "./moves/x.ron"],
    ] {
        let files = [
            (names[0], own.as_bytes()),
            (names[1], b"{}"),
            ("__MACOSX/a/._mod.ron", b"\0"),
            ("a/.DS_Store", b"\0"),
        ];
        assert_eq!(Mod::read(&zip(&root, &files)).unwrap().files, plain.files, "{names:?}");
    }
    let packed = root.path().join("packed.zip");
    fs::write(&packed, plain.to_zip().unwrap()).unwrap();
    assert_eq!(Mod::read(&packed).unwrap().files, plain.files);
    let archive = zip::ZipArchive::new(fs::File::open(&packed).unwrap()).unwrap();
    assert_eq!(
        Vec::from_iter(archive.file_names().map(Result::unwrap)),
        ["mod.ron", "moves/x.ron", "LICENSE.txt"]
    );
}

#[test]
fn a_mod_reads_nothing_outside_itself_and_nothing_vast() {
    let (root, own) = (TempDir::new().unwrap(), manifest("a"));
    let with = |name: &str, bytes: &[u8]| unread(&zip(&root, &[("mod.ron", own.as_bytes()), (name, bytes)]));
    for name in ["../x.ron", "/x.ron", "moves/../../x.ron", "C:\\x.ron"] {
        assert!(with(name, b"{}").contains("leads outside it"), "{name}");
    }
    assert!(with("moves/x.ron", &vec![b' '; (16 << 20) + 1]).contains("larger than 16 MB"));
    assert!(unread(&zip(&root, &[("a/mod.ron", b""), ("b/mod.ron", b"")])).contains("several mods"));
    assert!(unread(&zip(&root, &[("x.txt", b"")])).contains("no mod.ron"));
    #[cfg(unix)]
    {
        let linked = folder(&root, "a", &[]);
        std::os::unix::fs::symlink(root.path().join("some.zip"), linked.join("rules.ron")).unwrap();
        assert!(unread(&linked).contains("rules.ron is a link"));
    }
}
