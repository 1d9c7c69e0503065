//! A mod as it lies on disk. Nothing outside it is ever read, and a zip is never unpacked to disk.

use std::fs;
use std::io::{BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use paperwick_api::source::SourceFile;
use paperwick_base::disk::{self, File};
use paperwick_base::folder::{LARGEST_FILE, LARGEST_FOLDER, MOST_FILES, read_at_most, why_skipped};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::manifest::{MANIFEST, Manifest};

/// How many folders down a misplaced file is looked for.
const DEEPEST: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Mod {
    pub path: PathBuf,
    pub manifest: Manifest,
    /// Sorted by path, and with its manifest.
    pub(crate) files: Vec<SourceFile>,
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"))
}

impl Mod {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let mut package = Package::open(path)?;
            let manifest = package.manifest(path)?;
            let listed: Vec<String> = package.entries.iter().map(|entry| entry.name.clone()).collect();
            let names: Vec<&str> = listed.iter().map(String::as_str).collect();
            let mut files = Vec::new();
            for &name in &names {
                match why_skipped(name, &names) {
                    None => files.push(SourceFile { path: name.into(), bytes: package.read(name)? }),
                    Some(why) if why.is_likely_content() => bail!("{name} would be skipped: {why}"),
                    Some(_) => {}
                }
            }
            Ok(Self { path: path.to_owned(), manifest, files })
        };
        read().with_context(|| cannot_read(path))
    }

    /// Much quicker than the whole of it.
    pub fn read_manifest(path: &Path) -> Result<Manifest> {
        Package::open(path).and_then(|mut package| package.manifest(path)).with_context(|| cannot_read(path))
    }

    /// What the game reads of it, with its read-me and its licences. The same files give the same bytes.
    pub fn to_zip(&self) -> Result<Vec<u8>> {
        let mut package = Package::open(&self.path)?;
        let papers = package.entries.iter().map(|entry| entry.name.clone()).filter(|name| is_paper(name));
        let mut files = self.files.clone();
        for path in Vec::from_iter(papers) {
            if files.iter().all(|file| file.path != path) {
                files.push(SourceFile { bytes: package.read(&path)?, path });
            }
        }
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for file in files {
            zip.start_file(&file.path, SimpleFileOptions::default())?;
            zip.write_all(&file.bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// What a message calls one of its files.
    pub(crate) fn path_of(&self, file: &str) -> String {
        self.path.join(file).display().to_string()
    }
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read the mod {}", path.display())
}

fn is_paper(name: &str) -> bool {
    let name = name.rsplit('/').next().unwrap_or(name).to_lowercase();
    ["readme", "licen", "copying", "credits"].iter().any(|start| name.starts_with(start))
        && !name.ends_with('~')
}

struct Package {
    /// Sorted by name.
    entries: Vec<Entry>,
    store: Store,
    /// How many more bytes may be read.
    left: u64,
}

struct Entry {
    name: String,
    /// In its zip.
    index: usize,
    size: u64,
}

enum Store {
    Folder(PathBuf),
    Zip(ZipArchive<BufReader<File>>),
}

impl Package {
    fn open(path: &Path) -> Result<Self> {
        let (mut entries, store) = if path.is_dir() {
            ensure!(path.join(MANIFEST).symlink_metadata().is_ok(), "it has no {MANIFEST}");
            let mut entries = Vec::new();
            list_folder(path, "", &mut entries)?;
            (entries, Store::Folder(path.to_owned()))
        } else {
            // Opening a pipe could wait for ever.
            ensure!(path.is_file() || !path.exists(), "a mod is a folder or a zip");
            let file = File::open(path)?;
            ensure!(disk::size(&file)? <= LARGEST_FOLDER as u64, too_large());
            let mut zip = ZipArchive::new(BufReader::new(file)).context("a mod is a folder or a zip")?;
            (list_zip(&mut zip)?, Store::Zip(zip))
        };
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        if let Some([twin, _]) = entries.array_windows().find(|[a, b]| a.name == b.name) {
            bail!("it has {} twice", twin.name);
        }
        Ok(Self { entries, store, left: LARGEST_FOLDER as u64 })
    }

    fn manifest(&mut self, path: &Path) -> Result<Manifest> {
        Manifest::parse(&path.join(MANIFEST).display().to_string(), &self.read(MANIFEST)?)
    }

    fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let entry = self.entries.iter().find(|entry| entry.name == name);
        let entry = entry.with_context(|| format!("it has no {name}"))?;
        ensure!(entry.size <= LARGEST_FILE, "{name} is larger than {} MB", LARGEST_FILE >> 20);
        self.left = self.left.checked_sub(entry.size).with_context(too_large)?;
        let mut read = || match &mut self.store {
            Store::Folder(folder) => Ok(read_at_most(&folder.join(name), LARGEST_FILE)?),
            Store::Zip(zip) => {
                let mut bytes = Vec::new();
                zip.by_index(entry.index)?.take(entry.size + 1).read_to_end(&mut bytes)?;
                ensure!(bytes.len() as u64 == entry.size, "it is not of the size that the zip gives");
                Ok(bytes)
            }
        };
        read().with_context(|| name.to_owned())
    }
}

fn too_large() -> String {
    format!("a mod may have at most {MOST_FILES} files and {} MB", LARGEST_FOLDER >> 20)
}

fn list_folder(folder: &Path, prefix: &str, entries: &mut Vec<Entry>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let own_name = entry.file_name().to_string_lossy().into_owned();
        // An editor's lock may be a link.
        if own_name.starts_with('.') {
            continue;
        }
        let (name, kind) = (format!("{prefix}{own_name}"), entry.metadata()?);
        ensure!(
            kind.is_dir() || kind.is_file(),
            "{name} is a link or a device, and a mod may hold only its own files"
        );
        ensure!(entries.len() < MOST_FILES, too_large());
        if kind.is_file() {
            entries.push(Entry { name, index: 0, size: kind.len() });
        } else if name.matches('/').count() < DEEPEST {
            list_folder(&entry.path(), &format!("{name}/"), entries)?;
        }
    }
    Ok(())
}

fn list_zip(zip: &mut ZipArchive<BufReader<File>>) -> Result<Vec<Entry>> {
    ensure!(zip.len() <= MOST_FILES, too_large());
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        // Some of Windows' own tools write backslashes.
        let name = entry.name()?.replace('\\', "/");
        let parts = || name.split('/').filter(|&part| part != ".");
        let leaves = entry.is_symlink()
            || name.starts_with('/')
            || parts().any(|part| part == ".." || part.contains(':'));
        ensure!(!leaves, "{name} leads outside it, and a mod may hold only its own files");
        if !parts().any(|part| part.is_empty() || part.starts_with('.') || part == "__MACOSX") {
            entries.push(Entry { name: Vec::from_iter(parts()).join("/"), index, size: entry.size() });
        }
    }
    // A file manager zips the folder itself, and not what is in it.
    let roots = entries.iter().filter_map(|entry| entry.name.strip_suffix(MANIFEST));
    let mut roots: Vec<&str> = roots.filter(|root| root.is_empty() || root.ends_with('/')).collect();
    roots.sort_by_key(|root| root.len());
    let root = match roots[..] {
        [] => bail!("it has no {MANIFEST}"),
        [first, ..] if roots.iter().all(|other| other.starts_with(first)) => first.to_owned(),
        _ => bail!("it holds several mods; zip each alone"),
    };
    let inside = |entry: Entry| Some(Entry { name: entry.name.strip_prefix(&root)?.to_owned(), ..entry });
    Ok(entries.into_iter().filter_map(inside).collect())
}
