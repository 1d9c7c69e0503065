//! `paperwick mod`: makes, packs, installs and lists mods.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use paperwick_app::draft::Draft;
use paperwick_app::exit::tell;
use paperwick_app::{mods, saves, shell};
use paperwick_mods::{MANIFEST, Mod};

use crate::cli::Globals;
use crate::output::Outputs;

const STARTER: [(&str, &str); 2] = [
    ("changes.ron", include_str!("mods/starter/changes.ron")),
    ("moves/mine.ron", include_str!("mods/starter/moves/mine.ron")),
];

#[derive(Debug, clap::Subcommand)]
pub enum Args {
    /// Makes a working mod to start from
    New {
        /// A folder that is new or empty. The mod is named after it
        dir: PathBuf,
    },
    /// Checks a mod, and makes the zip to share. Give the mods that it needs with --mod
    Pack {
        dir: PathBuf,
        #[arg(long, value_name = "F.zip")]
        out: PathBuf,
    },
    /// Installs a zip, as dropping it on the window does, and keeps any earlier zip of that mod
    Install { file: PathBuf },
    /// Lists what is installed, with those that are on first and in their order
    List,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    let folder = || {
        let saves = saves::folder(globals.data_dir.as_deref())
            .context("there is no folder for saves; give --data-dir");
        saves.map(|saves| mods::folder_in(&saves))
    };
    match args {
        Args::New { dir } => new(dir),
        Args::Pack { dir, out } => pack(dir, out, globals),
        Args::Install { file } => {
            let manifest = mods::install(file, &folder()?)?;
            tell(format_args!("Installed {} {}. Turn it on under Mods.", manifest.name, manifest.version));
            Ok(())
        }
        Args::List => list(&folder()?),
    }
}

fn new(dir: &Path) -> Result<()> {
    let is_free = fs::read_dir(dir).map_or_else(|_| !dir.exists(), |mut entries| entries.next().is_none());
    ensure!(is_free, "{} is there already; name a new or an empty folder", dir.display());
    let title = std::path::absolute(dir)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '_' };
    let name: String = title.chars().map(plain).take(32).collect();
    let name = Some(name.trim_matches('_')).filter(|name| !name.is_empty()).unwrap_or("my_mod");
    let manifest = include_str!("mods/starter/mod.ron").replace("NAME", name);
    let manifest = manifest.replace("\"TITLE\"", &paperwick_ron::quote(&title));
    for (file, text) in STARTER.into_iter().chain([(MANIFEST, manifest.as_str())]) {
        let path = dir.join(file);
        fs::create_dir_all(path.parent().unwrap_or(dir))
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    tell(format_args!(
        "Made {name}. Play it, and edit it as you play:\npaperwick play{}",
        shell::option("mod", dir.display())
    ));
    Ok(())
}

fn pack(dir: &Path, out: &Path, globals: &Globals) -> Result<()> {
    let mut globals = globals.clone();
    globals.mods.push(dir.to_owned());
    Outputs::new(&globals).claim("--out", Some(out))?;
    globals.source()?.open()?;
    let bytes = Mod::read(dir)?.to_zip()?;
    Draft::write(out, |path| Ok(fs::write(path, &bytes)?))?;
    tell(format_args!("Wrote {}", out.display()));
    Ok(())
}

fn list(folder: &Path) -> Result<()> {
    let on = folder.parent().map(|saves| saves::peek(saves).0.settings.mods).unwrap_or_default();
    let place = |it: &mods::Installed| on.iter().position(|name| Some(*name) == it.name());
    let mut installed = mods::installed(folder);
    installed.sort_by_key(|it| place(it).unwrap_or(usize::MAX));
    tell(format_args!("{} installed in {}", installed.len(), folder.display()));
    for it in &installed {
        let line = match &it.manifest {
            Ok(manifest) => {
                let state = if place(it).is_some() { "on" } else { "off" };
                format!("{state:<6} {} {}  {}", manifest.name, manifest.version, manifest.title())
            }
            Err(cause) => format!("unused {}: {cause}", it.path.display()),
        };
        // A title is a stranger's text, and must not steer the terminal.
        writeln!(io::stdout(), "{}", line.replace(char::is_control, " "))?;
    }
    Ok(())
}
