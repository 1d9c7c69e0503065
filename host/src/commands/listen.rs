//! `paperwick listen`: the real mixer's output as a WAV file, for a match or for one piece of content.

use std::path::PathBuf;

use anyhow::Result;
use paperwick_api::Name;
use paperwick_api::audio::{Library, Music, SoundCue};
use paperwick_api::id::ContentId;
use paperwick_api::output::Output;
use paperwick_app::draft::Draft;
use paperwick_app::exit::Usage;
use paperwick_audio::{Offline, RATE, Volumes, WavFile};
use paperwick_content::table::Table;

use crate::cli::{Globals, MatchArgs};
use crate::headless::{Headless, among};
use crate::output::Outputs;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How long to record, at 60 ticks a second. If the match ends sooner, the recording goes on
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(WavFile::MOST_TICKS)))]
    ticks: u32,
    /// The file to write: 16-bit stereo at 48 kHz, the same on every run
    #[arg(long, value_name = "F.wav")]
    out: PathBuf,
    /// [default: as in the default settings]
    #[arg(long, value_name = "0..1", value_parser = volume)]
    master_volume: Option<f32>,
    #[arg(long, value_name = "0..1", value_parser = volume)]
    music_volume: Option<f32>,
    #[arg(long, value_name = "0..1", value_parser = volume)]
    sfx_volume: Option<f32>,
    #[command(flatten)]
    audition: Audition,
    #[command(flatten)]
    game: MatchArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "In place of a match")]
struct Audition {
    /// Plays this theme
    #[arg(long, value_name = "NAME", value_parser = crate::cli::name, conflicts_with = "MatchArgs")]
    theme: Option<Name>,
    /// Sets the theme's tempo and rank [default: 0]
    #[arg(long, requires = "theme", value_parser = clap::value_parser!(u8).range(..=100))]
    flow: Option<u8>,
    /// Plays the theme as in Shadowplay
    #[arg(long, requires = "theme")]
    shadowplay: bool,
    /// Plays these cues in turn, over and over
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', value_parser = crate::cli::name, conflicts_with = "MatchArgs")]
    cue: Vec<Name>,
    /// The ticks from one cue to the next
    #[arg(long, value_name = "N", default_value = "60", requires = "cue", value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
}

pub fn run(args: &Args, globals: &Globals) -> Result<()> {
    Outputs::new(globals).claim("--out", Some(&args.out))?;
    let audition = &args.audition;
    if audition.theme.is_none() && audition.cue.is_empty() {
        let mut game = Headless::open(globals, &args.game)?;
        let library = game.session.media().audio;
        return record(args, library, |_, output| output.clone_from(game.step()));
    }
    let session = globals.source()?.open()?;
    let content = &session.content;
    let flow = f32::from(audition.flow.unwrap_or(0));
    let music = Music {
        theme: audition.theme.map(|name| id_of(name, &content.audio.themes)).transpose()?,
        flow,
        rank: content.rules.rank(flow) as u8,
        shadowplay: audition.shadowplay,
        ..Music::default()
    };
    let cues: Vec<_> =
        audition.cue.iter().map(|&name| id_of(name, &content.cues)).collect::<Result<_, _>>()?;
    let mut cues = cues.into_iter().cycle().map(|cue| SoundCue { cue, pan: 0.0, gain: 1.0 });
    record(args, session.media().audio, |tick, output| {
        output.clear();
        output.music = music;
        output.sounds.extend(cues.by_ref().take(usize::from(tick.is_multiple_of(audition.every))));
    })
}

fn record(args: &Args, library: Library, mut step: impl FnMut(u32, &mut Output)) -> Result<()> {
    let draft = Draft::begin(&args.out)?;
    let mut file = WavFile::create(draft.path())?;
    let mut mixer = Offline::new(library, RATE);
    let usual = Volumes::default();
    mixer.remote.set_volumes(Volumes {
        master: args.master_volume.unwrap_or(usual.master),
        music: args.music_volume.unwrap_or(usual.music),
        effects: args.sfx_volume.unwrap_or(usual.effects),
    });
    let mut output = Output::default();
    for tick in 0..args.ticks {
        step(tick, &mut output);
        file.write(mixer.tick(&output.sounds, output.music))?;
    }
    file.finish()?;
    draft.commit()
}

fn id_of<I: ContentId, T>(name: Name, table: &Table<I, T>) -> Result<I, Usage> {
    among(I::KIND, name, table.entries().iter().map(|entry| entry.name).collect())?;
    Ok(I::of(&name))
}

fn volume(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|volume| (0.0..=1.0).contains(volume)).ok_or("a volume is from 0 to 1")
}
