//! Writes what differs between two contents as a mod, which makes the later of the earlier.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use paperwick_app::content::Source;
use paperwick_mods::{CHANGES, MANIFEST, Mod, dotted};
use paperwick_ron::{Document, quote};

use super::changes::Changes;
use crate::workbench::edit::create;
use crate::workbench::exports::unused;

pub fn as_a_mod(earlier: &Source, later: &Source, folder: &Path) -> Result<PathBuf> {
    let Changes { values, mut files } = Changes::between(earlier, later);
    ensure!(!(values.is_empty() && files.is_empty()), "nothing differs from A");
    let mut set = BTreeMap::new();
    for edit in values {
        let (file, mut path) = (edit.place.file, edit.place.path);
        let read =
            |source: &Source| anyhow::Ok(Document::parse(&source.file(&file).context("it is gone")?.bytes)?);
        // A mod cannot take a field out, but it can replace what had it.
        path.truncate(path.len() - usize::from(edit.after.is_none()));
        match read(later)?
            .find(&path)
            .filter(|_| !path.is_empty() && path.iter().all(|key| !key.contains('.')))
        {
            Some(value) => _ = set.insert(dotted(&file, &read(earlier)?, &path), value.source().to_owned()),
            None => files.push(file),
        }
    }
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let (draft, path) = (tempfile::tempdir_in(folder)?, unused(folder, "tuning", ""));
    let name = quote(&path.file_name().unwrap_or_default().to_string_lossy());
    let lines =
        String::from_iter(set.iter().map(|(path, value)| format!("        {}: {value},\n", quote(path))));
    let needs = Vec::from_iter(
        earlier.mods().iter().map(|it| format!("\"{}\": \"{}\"", it.manifest.name, it.manifest.version)),
    )
    .join(", ");
    let inside = draft.path().join("mod");
    create(
        &inside.join(MANIFEST),
        format!("(name: {name}, version: \"0.1.0\", needs: {{{needs}}})\n").as_bytes(),
    )?;
    create(&inside.join(CHANGES), format!("(\n    set: {{\n{lines}    }},\n)\n").as_bytes())?;
    for file in later.files.iter().filter(|file| files.contains(&file.path)) {
        create(&inside.join(&file.path), &file.bytes)?;
    }
    let left =
        Changes::between(&earlier.with_mods([earlier.mods(), &[Mod::read(&inside)?]].concat())?, later);
    let stray = left.values.first().map(|edit| edit.place.to_string()).or(left.files.first().cloned());
    ensure!(left.is_empty(), "a mod cannot take things away, as this would {}", stray.unwrap_or_default());
    std::fs::rename(inside, &path)?;
    Ok(path)
}
