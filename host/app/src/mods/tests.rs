use std::fs;
use std::path::{Path, PathBuf};

use paperwick_api::Name;
use paperwick_api::id::KindId;
use tempfile::TempDir;

use super::{Mods, install, installed};
use crate::content::Source;

fn write(folder: &Path, name: &str, version: &str, health: &str) -> PathBuf {
    let folder = folder.join(name);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("mod.ron"), format!("(name: \"{name}\", version: \"{version}\")")).unwrap();
    fs::write(folder.join("changes.ron"), format!("(set: {{\"fighters.heron.health\": {health}}})")).unwrap();
    folder
}

fn health(source: &Source) -> f32 {
    source.open().unwrap().content.kinds[KindId::named("heron")].health
}

fn names<const N: usize>(names: [&str; N]) -> [Name; N] {
    names.map(|name| Name::from(name).unwrap())
}

#[test]
fn a_broken_mod_is_named_once_and_left_out_and_the_rest_apply_in_their_order() {
    let _parsed = paperwick_content::memo::keep();
    let folder = TempDir::new().unwrap();
    for (name, health) in [("low", "11"), ("bad", "-1"), ("high", "222"), ("off", "3")] {
        write(folder.path(), name, "1.0.0", health);
    }
    let (mut mods, plain) = (Mods::new(Some(folder.path().into()), Vec::new()), Source::read(None).unwrap());
    let (source, warnings) = mods.lay(&names(["high", "gone", "low", "bad"]), &plain, false);
    let source = source.unwrap();
    assert_eq!(health(&source), 11.0);
    assert_eq!(warnings, ["The mod bad is left out. The Mods page says why."]);
    assert!(mods.cards[1].clash.as_ref().unwrap().contains("low comes later, and wins"));
    assert_eq!(
        mods.cards[0].fault.as_deref(),
        Some("changes.ron:1:33: health must be more than 0, but is -1")
    );
    assert_eq!(mods.lay(&names(["high", "low", "bad"]), &source, false).1, [""; 0]);
    assert_eq!(health(&mods.lay(&names(["low", "high"]), &source, false).0.unwrap()), 222.0);
    assert!(mods.lay(&[], &source, false).0.unwrap() == plain);
}

#[test]
fn a_slip_in_a_running_mod_is_refused_and_does_not_take_the_mod_away() {
    let _parsed = paperwick_content::memo::keep();
    let folder = TempDir::new().unwrap();
    let path = write(folder.path(), "low", "1.0.0", "11");
    let (mut mods, on) = (Mods::new(Some(folder.path().into()), Vec::new()), names(["low"]));
    let running = mods.lay(&on, &Source::read(None).unwrap(), false).0.unwrap();
    for file in ["changes.ron", "mod.ron"] {
        fs::write(path.join(file), "(").unwrap();
        assert!(format!("{:#}", mods.lay(&on, &running, true).0.unwrap_err()).contains(file));
    }
}

#[test]
fn installing_again_keeps_the_earlier_zip_and_never_touches_a_folder() {
    let (from, into) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    for version in ["2.0.0", "2.0.0", "1.0.0"] {
        install(&write(from.path(), "low", version, "11"), into.path()).unwrap();
    }
    let [only] = &installed(into.path())[..] else { panic!() };
    assert_eq!(only.manifest.as_ref().unwrap().version.to_string(), "1.0.0");
    assert_eq!(fs::read_dir(into.path()).unwrap().count(), 2);
    write(into.path(), "low", "3.0.0", "12");
    assert!(installed(into.path())[1].manifest.as_ref().unwrap_err().contains("low is the same mod"));
    assert!(install(&from.path().join("low"), into.path()).unwrap_err().to_string().contains("as a folder"));
}
