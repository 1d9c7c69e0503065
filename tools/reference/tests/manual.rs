//! The checked-in manual is up to date and holds together, and the reference says what serde would read.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use paperwick_reference::markdown::anchor;
use paperwick_reference::{FOLDER, REMAKE, files_under, pages, repository};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

#[test]
fn the_reference_is_what_the_source_makes() {
    let made = pages(&repository()).unwrap();
    let folder = repository().join(FOLDER);
    let names: BTreeSet<String> = files_under(&folder, "").into_iter().chain(made.keys().cloned()).collect();
    let written = |name: &str| fs::read_to_string(folder.join(name)).ok().map(|it| it.replace("\r\n", "\n"));
    let stale: Vec<&String> = names.iter().filter(|name| written(name).as_ref() != made.get(*name)).collect();
    assert!(stale.is_empty(), "{stale:?} in {FOLDER} are stale. Remake them with: {REMAKE}");
}

#[test]
fn every_relative_link_leads_to_a_file_and_a_heading_that_exist() {
    let root = repository();
    let mut files = [files_under(&root, "docs"), files_under(&root, "examples")].concat();
    files.extend(["README.md", "CHANGELOG.md"].map(String::from));
    let mut broken = Vec::new();
    for file in files.iter().filter(|file| file.ends_with(".md")) {
        let page = root.join(file);
        for link in read(&page).links.into_iter().filter(|link| !link.contains(':')) {
            let (path, heading) = link.split_once('#').unwrap_or((&link, ""));
            let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            if !target.exists() || !heading.is_empty() && !read(&target).anchors.contains(heading) {
                broken.push(format!("{file}: {link}"));
            }
        }
    }
    assert!(broken.is_empty(), "these lead nowhere:\n{}", broken.join("\n"));
}

#[test]
fn a_field_is_listed_as_serde_reads_it_with_its_doc_comment_or_else_the_one_in_the_ron() {
    let rust = r#"
        #[derive(Deserialize)]
        struct Rules {
            /// From the source.
            #[serde(rename = "if")] when: Option<Ticks>,
            #[serde(default = "half")] share: f32,
            #[serde(skip)] cache: u32,
            #[serde(flatten)] more: More,
        }
        #[derive(Deserialize)]
        struct More { sides: Vec<Side> }
        #[derive(Deserialize)]
        #[serde(rename_all = "snake_case")]
        enum Side { FarLeft, Right }
        fn half() -> f32 { 0.5 }
    "#;
    let ron = "(\n    if: 3, // unseen\n    share: 1, // from the file\n    sides: [],\n)";
    let page =
        &made_of(&[("content/src/lib.rs", rust), ("content/data/rules.ron", ron)]).unwrap()["match.md"];
    assert!(page.contains("| `if` | ticks | none | From the source. |"), "{page}");
    assert!(page.contains("| `share` | number | `0.5` | From the file. |"), "{page}");
    assert!(page.contains("| `sides` | list of [Side](#side) | required |"), "{page}");
    assert!(page.contains("One of `far_left`, `right`.") && !page.contains("cache"), "{page}");
}

#[test]
fn a_folder_is_described_once_its_type_exists_and_is_an_error_until_then() {
    let load = ("content/src/lib.rs", r#"fn load() { loader.one_per_file("games"); }"#);
    let error = made_of(&[load]).unwrap_err().to_string();
    assert!(error.contains("roots.rs") && error.contains("games/"), "{error}");
    let game = ("content/rules/src/game.rs", "#[derive(Deserialize)] struct Game { title: String }");
    assert!(made_of(&[load, game]).unwrap()["fighters.md"].contains("## `games/NAME.ron`"));
}

fn made_of(files: &[(&str, &str)]) -> anyhow::Result<BTreeMap<String, String>> {
    let folder = tempfile::tempdir()?;
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap())?;
        fs::write(path, text)?;
    }
    pages(folder.path())
}

#[derive(Default)]
struct Page {
    links: BTreeSet<String>,
    anchors: BTreeSet<String>,
}

fn read(path: &Path) -> Page {
    let text = fs::read_to_string(path).unwrap_or_default();
    let mut page = Page::default();
    let mut heading = String::new();
    for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                page.links.insert(dest_url.to_string());
            }
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(words) | Event::Code(words) => heading += &words,
            Event::End(TagEnd::Heading(_)) => {
                page.anchors.insert(anchor(&heading));
            }
            _ => {}
        }
    }
    page
}
