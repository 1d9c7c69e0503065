//! Remakes docs/reference, and removes any page there that is no longer made.

use std::fs;

use paperwick_reference::{FOLDER, pages, repository};

fn main() -> anyhow::Result<()> {
    let pages = pages(&repository())?;
    let folder = repository().join(FOLDER);
    fs::create_dir_all(&folder)?;
    for entry in fs::read_dir(&folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.ends_with(".md") && !pages.contains_key(&name) {
            fs::remove_file(entry.path())?;
        }
    }
    for (name, text) in pages {
        fs::write(folder.join(name), text)?;
    }
    Ok(())
}
