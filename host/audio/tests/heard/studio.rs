//! Libraries to play, and a way to record them.

use std::sync::LazyLock;

use paperwick_api::audio::{Layer, Library, Music, SoundCue, Source};
use paperwick_api::id::{CueId, ThemeId};
use paperwick_api::source::{Problem, SourceFile};
use paperwick_audio::{Offline, RATE, Volumes};
use paperwick_content::Content;

use crate::measure::Take;

pub const BAND_ONLY: Volumes = Volumes { master: 0.8, music: 0.65, effects: 0.0 };
pub const EFFECTS_ONLY: Volumes = Volumes { master: 0.8, music: 0.0, effects: 0.9 };
pub const FULL: Volumes = Volumes { master: 1.0, music: 1.0, effects: 1.0 };
/// A jump of a thousandth of full scale, which is 60 dB down, is this rough.
pub const CLICK: f32 = 0.003;

static FILES: LazyLock<Vec<SourceFile>> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../content/data");
    paperwick_content::folder::read(folder.as_ref()).unwrap()
});
pub static SHIPPED: LazyLock<Content> = LazyLock::new(|| load_with(&[]).unwrap());

pub fn shipped() -> Library {
    SHIPPED.media().audio
}

/// The name of every shipped theme.
pub fn themes() -> impl Iterator<Item = &'static str> {
    SHIPPED.audio.themes.entries().iter().map(|theme| theme.name.as_str())
}

/// Those that play under a fight, and so answer Flow, rank, parries and Shadowplay.
pub fn fight_themes() -> impl Iterator<Item = &'static str> {
    themes().filter(|&name| name != "title" && name != "dawn")
}

/// The shipped content with these files added or replaced.
pub fn load_with(changes: &[(&str, &str)]) -> Result<Content, Vec<Problem>> {
    let mut files = FILES.clone();
    for &(path, text) in changes {
        files.retain(|file| file.path != path);
        files.push(SourceFile { path: path.to_owned(), bytes: text.into() });
    }
    paperwick_linked::load_content(&files)
}

pub fn shipped_text(path: &str) -> String {
    String::from_utf8(FILES.iter().find(|file| file.path == path).unwrap().bytes.clone()).unwrap()
}

/// Has a plain instrument "tone", the cues and sounds in `sounds`, and `themes`. It plays exactly as
/// written, at 120 beats a minute, with no room.
pub fn small(sounds: &[(&str, &str)], themes: &[(&str, &str)]) -> Library {
    let map = |value: fn(&str) -> &str| {
        let entries: String =
            sounds.iter().map(|(name, text)| format!("\"{name}\": {},", value(text))).collect();
        format!("{{{entries}}}")
    };
    let (cues, sounds) = (map(|_| "()"), map(|text| text));
    let tone = r#"{"tone": (level: -20, layers: [(envelope: (8, 20000, 100), release: 30)])}"#;
    let paths: Vec<String> = themes.iter().map(|(name, _)| format!("music/{name}.ron")).collect();
    let mut files = vec![("cues/t.ron", &*cues), ("sounds/t.ron", &sounds), ("instruments/t.ron", tone)];
    files.extend(paths.iter().zip(themes).map(|(path, &(_, text))| (path.as_str(), text)));
    let mut library = load_with(&files).unwrap().media().audio;
    (library.band.tempo.base, library.band.feel.late, library.band.feel.uneven) = (120.0, 0.0, 0.0);
    (library.mix.music, library.mix.effects, library.mix.room.level) = (0.0, 0.0, -80.0);
    library
}

/// A theme in which "tone" plays one line of sections in the order given. The first may be an intro.
pub fn solo(intro: usize, sections: &[&str]) -> String {
    let names: Vec<String> = (0..sections.len()).map(|index| index.to_string()).collect();
    let section = |(name, notes): (&String, &&str)| {
        let chords = vec!["Gm"; notes.split('|').count()].join("|");
        format!(r#""{name}": {{"chords": "{chords}", "a": "{notes}"}},"#)
    };
    let sections: String = names.iter().zip(sections).map(section).collect();
    let (intro, order) = names.split_at(intro);
    let players = r#"[(line: "a", instrument: "tone")]"#;
    format!("(steps: 16, players: {players}, intro: {intro:?}, order: {order:?}, sections: {{{sections}}})")
}

/// The same voices, starting and stopping at the same times, but all low sines. In these a click shows.
pub fn smoothed(mut library: Library) -> Library {
    let sounds = library.sounds.iter_mut().flat_map(|(_, sound)| &mut sound.layers);
    let instruments = library.instruments.iter_mut().flat_map(|(_, instrument)| &mut instrument.layers);
    for (count, layer) in (0_u8..100).cycle().zip(sounds.chain(instruments)) {
        let (attack, hold, decay) = layer.envelope;
        *layer = Layer {
            source: Source::Sine,
            hz: Some(100.0 + f32::from(count)),
            envelope: (attack.max(15.0), hold, decay.max(100.0)),
            level: layer.level,
            at: layer.at.clone(),
            release: layer.release,
            pan: layer.pan,
            ..Layer::default()
        };
    }
    library
}

pub fn theme(name: &str, flow: f32, rank: u8) -> Music {
    Music { theme: Some(ThemeId::named(name)), flow, rank, ..Music::default() }
}

pub fn cue(name: &str) -> SoundCue {
    SoundCue { cue: CueId::named(name), pan: 0.0, gain: 1.0 }
}

/// A mixer whose output is kept.
pub struct Studio {
    pub mixer: Offline,
    pub music: Music,
    pub take: Take,
}

impl Studio {
    pub fn new(library: Library, volumes: Volumes) -> Self {
        Self::at_rate(library, volumes, RATE)
    }

    pub fn at_rate(library: Library, volumes: Volumes, rate: u32) -> Self {
        let mut mixer = Offline::new(library, rate);
        mixer.remote.set_volumes(volumes);
        Self { mixer, music: Music::default(), take: Take { rate, samples: Vec::new() } }
    }

    /// Plays `sounds`, and gives what is heard in the next `seconds`.
    pub fn play(&mut self, sounds: &[SoundCue], seconds: f64) -> Take {
        let start = self.take.samples.len();
        for tick in 0..(seconds * 60.0).round() as u32 {
            self.take.samples.extend(self.mixer.tick(if tick == 0 { sounds } else { &[] }, self.music));
        }
        Take { rate: self.take.rate, samples: self.take.samples[start..].to_vec() }
    }

    /// Asks for `music`, and gives what is heard in the next `seconds`.
    pub fn band(&mut self, music: Music, seconds: f64) -> Take {
        self.music = music;
        self.play(&[], seconds)
    }
}

#[track_caller]
pub fn assert_near(value: f64, expected: f64, within: f64, what: &str) {
    assert!((value - expected).abs() <= within, "{what}: {value:.2}, not within {within} of {expected}");
}
