//! Sounds, instruments, stingers and themes.

mod band;
mod hours;
mod notation;
mod ranges;
mod samples;
mod stinger;
mod theme;

use band::{Names, WrittenBand};
pub use hours::{BandHours, Playing};
use paperwick_api::audio::{Band, Instrument, Library, Material, Mix, Sound, Stinger, Theme};
use paperwick_api::decoded::Sample;
use paperwick_api::id::{ContentId, CueId, InstrumentId, MaterialId, SampleId, ThemeId};
use paperwick_base::loader::Loader;
use paperwick_base::memo::Made;
use paperwick_base::table::Table;
use stinger::WrittenStinger;
use theme::WrittenTheme;

const MIX_FILE: &str = "mix.ron";
const BAND_FILE: &str = "band.ron";

#[derive(Clone, Debug)]
pub struct Audio {
    pub mix: Mix,
    pub band: Band,
    pub hours: Option<BandHours>,
    pub materials: Table<MaterialId, Material>,
    pub samples: Vec<(SampleId, Sample)>,
    pub instruments: Table<InstrumentId, Instrument>,
    pub sounds: Table<CueId, Sound>,
    pub stingers: Table<CueId, Stinger>,
    pub themes: Table<ThemeId, Theme>,
}

impl Audio {
    pub fn load(loader: &mut Loader) -> Option<Self> {
        let mix = loader.file(MIX_FILE);
        let band: Option<WrittenBand> = loader.file(BAND_FILE);
        let hours = loader.optional_file(BandHours::FILE);
        let materials = loader.many_per_file("materials");
        let instruments: Table<_, Instrument> = loader.many_per_file("instruments");
        let sounds: Table<_, Sound> = loader.many_per_file("sounds");
        let layers = instruments
            .iter()
            .flat_map(|(_, it)| &it.layers)
            .chain(sounds.iter().flat_map(|(_, it)| &it.layers));
        let samples = samples::used_by(layers, loader);
        let stingers = loader.many_per_file("stingers");
        let themes = loader.one_per_file("music");
        let written_band = band?;
        let (band, names) = written_band.read(&mut loader.checker(BAND_FILE));
        Some(Self {
            stingers: read_each(&stingers, &names, loader, WrittenStinger::read),
            themes: read_each(&themes, &names, loader, WrittenTheme::read),
            mix: mix?,
            band,
            hours: hours?,
            materials,
            samples,
            instruments,
            sounds,
        })
    }

    pub fn check(&self, cues: &Table<CueId, impl Sized>, loader: &mut Loader) {
        ranges::mix(&self.mix, &mut loader.checker(MIX_FILE));
        if let Some(hours) = &self.hours {
            hours.check(&mut loader.checker(BandHours::FILE));
        }
        loader.check_each(&self.materials, |modes, checker| ranges::material(modes, checker));
        loader.check_each(&self.instruments, ranges::instrument);
        loader.check_each_once(&self.sounds, ranges::sound);
        for cue in cues.entries().iter().filter(|cue| !self.sounds.contains(cue.id)) {
            let cause = format!(
                "the cue \"{0}\" has no sound: add one in the sounds folder, or `\"{0}\": ()` for silence",
                cue.name
            );
            loader.report(&cue.file, &[&cue.name], cause);
        }
        report_those_with_no_cue(&self.sounds, cues, loader);
        report_those_with_no_cue(&self.stingers, cues, loader);
    }

    pub fn library(&self) -> Library {
        Library {
            mix: self.mix,
            band: self.band.clone(),
            materials: list(&self.materials),
            samples: self.samples.clone(),
            instruments: list(&self.instruments),
            sounds: list(&self.sounds),
            stingers: list(&self.stingers),
            themes: list(&self.themes),
        }
    }
}

/// Reads the notation in each entry of a table. `read` is given the entry's file and name.
fn read_each<I: ContentId, W, T: Made>(
    written: &Table<I, W>,
    names: &Names,
    loader: &mut Loader,
    read: impl Fn(&W, &Names, &mut Place) -> T,
) -> Table<I, T> {
    let mut table = Table::default();
    for entry in written.entries() {
        let (file, name) = (entry.file.as_str(), entry.name.as_str());
        let value = loader.once(name, &[file, BAND_FILE], |loader| {
            read(&entry.value, names, &mut Place { loader, file, name })
        });
        // The written table has already refused any name that is there twice.
        let _ = table.insert(entry.name, &entry.file, value);
    }
    table
}

/// The entry being read, for reporting its faults.
struct Place<'a> {
    loader: &'a mut Loader,
    file: &'a str,
    name: &'a str,
}

impl Place<'_> {
    fn report(&mut self, keys: &[&str], cause: impl Into<String>) {
        self.loader.report(self.file, keys, cause);
    }

    /// Checks the value at the last of `keys`.
    fn within(&mut self, keys: &[&str], value: f32, (low, high): (f32, f32)) {
        if !(low..=high).contains(&value) {
            let field = keys.last().unwrap_or(&"this");
            self.report(keys, format!("{field} must be from {low} to {high}, but is {value}"));
        }
    }
}

fn report_those_with_no_cue<T>(
    table: &Table<CueId, T>,
    cues: &Table<CueId, impl Sized>,
    loader: &mut Loader,
) {
    for entry in table.entries().iter().filter(|entry| !cues.contains(entry.id)) {
        let cause = format!("there is no cue named \"{}\", so this would never play", entry.name);
        loader.report(&entry.file, &[&entry.name], cause);
    }
}

fn list<I: ContentId, T: Clone>(table: &Table<I, T>) -> Vec<(I, T)> {
    table.iter().map(|(id, value)| (id, value.clone())).collect()
}
