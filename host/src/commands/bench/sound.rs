//! What the mixer costs.

use std::hint::black_box;

use anyhow::Result;
use paperwick_api::audio::{Music, SoundCue};
use paperwick_api::setup::BotKind;
use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_audio::{Offline, RATE};

use super::{Table, Target, crowd, median_millis};
use crate::cli::Globals;

const SECONDS: usize = 15;

pub fn measure(globals: &Globals, table: &mut Table) -> Result<()> {
    let mut game = crowd(globals)?;
    game.session.state.run.iter_mut().for_each(|run| run.setup.bot = Some(BotKind::Expert));
    let library = game.session.media().audio;
    let ticks = SECONDS * TICKS_PER_SECOND as usize;
    let fight: Vec<_> =
        (0..ticks).map(|_| game.step().clone()).map(|tick| (tick.sounds, tick.music)).collect();
    let whole_band = Music { flow: 100.0, rank: 5, ..fight[0].1 };
    let every_cue: Vec<_> =
        library.sounds.iter().map(|&(cue, _)| SoundCue { cue, pan: 0.0, gain: 1.0 }).collect();
    let din = every_cue.chunks(4).cycle().take(ticks).map(|cues| (cues.to_vec(), whole_band)).collect();

    table.note("Sound, mixed at 48 kHz")?;
    for (name, script, target) in [
        ("the whole band", vec![(Vec::new(), whole_band); ticks], Target::None),
        ("a fight with 22 enemies", fight, Target::AtMost(3.0)),
        ("every voice busy and being stolen", din, Target::AtMost(10.0)),
    ] {
        let mut mixer = Offline::new(library.clone(), RATE);
        let mut seconds = script.chunks(TICKS_PER_SECOND as usize);
        let millis = median_millis(SECONDS, || {
            for (sounds, music) in seconds.next().into_iter().flatten() {
                black_box(mixer.tick(sounds, *music));
            }
        });
        table.row(name, millis / 10.0, "% core", target)?;
    }
    Ok(())
}
