//! The game's side of the mixer, and the wait-free queues between the two.

use paperwick_api::audio::{Library, Music, SoundCue};
use paperwick_api::profile::Settings;
use rtrb::{Consumer, Producer, RingBuffer};

/// Many ticks' worth, so that only a stalled device ever fills it.
const QUEUED_COMMANDS: usize = 512;

/// The player's sliders, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub master: f32,
    pub music: f32,
    pub effects: f32,
}

impl From<&Settings> for Volumes {
    fn from(settings: &Settings) -> Self {
        Self { master: settings.master_volume, music: settings.music_volume, effects: settings.sfx_volume }
    }
}

impl Default for Volumes {
    fn default() -> Self {
        Self::from(&Settings::default())
    }
}

#[derive(Clone, Copy)]
pub enum Command {
    Volumes(Volumes),
    Music(Music),
    Sound(SoundCue),
}

/// Tells a [`crate::Mixer`] what to play. No call waits for the audio thread.
pub struct Remote {
    commands: Producer<Command>,
    libraries: Producer<Box<Library>>,
    /// Libraries come back to be freed here.
    spent: Consumer<Box<Library>>,
    /// What has yet to fit in a queue. Unlike a sound, these may be late but must not be lost.
    library: Option<Box<Library>>,
    volumes: Option<Volumes>,
    music_sent: Music,
}

pub struct Inbox {
    commands: Consumer<Command>,
    libraries: Consumer<Box<Library>>,
    spent: Producer<Box<Library>>,
}

pub fn channel() -> (Remote, Inbox) {
    let (commands, commands_in) = RingBuffer::new(QUEUED_COMMANDS);
    let (libraries, libraries_in) = RingBuffer::new(2);
    let (spent_out, spent) = RingBuffer::new(2);
    let remote =
        Remote { commands, libraries, spent, library: None, volumes: None, music_sent: Music::default() };
    (remote, Inbox { commands: commands_in, libraries: libraries_in, spent: spent_out })
}

impl Remote {
    /// Sounds that have begun play out, and the band keeps its place.
    pub fn set_library(&mut self, library: Library) {
        self.library = Some(Box::new(library));
        self.catch_up();
    }

    pub fn set_volumes(&mut self, Volumes { master, music, effects }: Volumes) {
        let [master, music, effects] = [master, music, effects].map(|volume| within(volume, 0.0, 1.0));
        self.volumes = Some(Volumes { master, music, effects });
        self.catch_up();
    }

    /// Plays what one tick asked for. Of several copies of a cue, only the loudest is heard.
    pub fn play(&mut self, sounds: &[SoundCue], music: Music) {
        self.catch_up();
        let music = Music { flow: within(music.flow, 0.0, 100.0), ..music };
        if music != self.music_sent && self.commands.push(Command::Music(music)).is_ok() {
            self.music_sent = music;
        }
        for (index, first) in sounds.iter().enumerate() {
            let is_same = |other: &&SoundCue| other.cue == first.cue;
            if sounds[..index].iter().any(|other| is_same(&other)) {
                continue;
            }
            let copies = sounds[index..].iter().filter(is_same);
            let SoundCue { cue, pan, gain } = *copies.fold(first, |a, b| if b.gain > a.gain { b } else { a });
            let sound = SoundCue { cue, pan: within(pan, -1.0, 1.0), gain: within(gain, 0.0, 1.0) };
            // A sound that finds the queue full would be too late to be worth hearing.
            let _ = self.commands.push(Command::Sound(sound));
        }
    }

    fn catch_up(&mut self) {
        while self.spent.pop().is_ok() {}
        if let Some(Err(rtrb::PushError::Full(library))) = self.library.take().map(|l| self.libraries.push(l))
        {
            self.library = Some(library);
        }
        self.volumes.take_if(|volumes| self.commands.push(Command::Volumes(*volumes)).is_ok());
    }
}

/// Takes NaN for 0, as one would otherwise stay in the filters for good.
fn within(value: f32, low: f32, high: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(low, high) }
}

impl Inbox {
    pub fn next_command(&mut self) -> Option<Command> {
        self.commands.pop().ok()
    }

    /// Swaps in the newest library, if one has come and the old one can be handed back.
    pub fn update(&mut self, library: &mut Box<Library>) -> bool {
        let mut updated = false;
        while !self.spent.is_full()
            && let Ok(new) = self.libraries.pop()
        {
            // There is room, so the old one is not dropped here.
            let _ = self.spent.push(std::mem::replace(library, new));
            updated = true;
        }
        updated
    }
}
