//! The audio thread's side: takes commands, and makes the samples.

use std::f32::consts::FRAC_1_SQRT_2;

use paperwick_api::audio::{Library, SoundCue, find};

use crate::band::Band;
use crate::bus::{Buses, Console};
use crate::dsp::{self, BLOCK, Block, Pass, Rate, Svf, from_db};
use crate::effects::{self, Effects};
use crate::limiter::Limiter;
use crate::remote::{Command, Inbox};
use crate::room::Room;
use crate::stinger::Stingers;
use crate::voice_pool::VoicePool;

/// Each has its own, so that a crowd cannot silence the band.
const MUSIC_VOICES: usize = 56;
const EFFECT_VOICES: usize = 56;
/// What is below this many Hz is not heard, and would only use up the limiter's room.
const RUMBLE: f32 = 28.0;

/// Makes all of the game's sound. See [`crate::connect`].
pub struct Mixer {
    rate: Rate,
    inbox: Inbox,
    library: Box<Library>,
    /// The ms made so far.
    now: f64,
    band: Band,
    stingers: Stingers,
    effects: Effects,
    music_voices: VoicePool,
    effect_voices: VoicePool,
    console: Console,
    room: Room,
    room_gain: f32,
    rumble_filters: [Svf; 2],
    limiter: Limiter,
    /// The latest block, left and right in turn, and how many of its samples have been given out.
    ready: [f32; 2 * BLOCK],
    given: usize,
}

impl Mixer {
    pub(crate) fn new(rate: u32, inbox: Inbox) -> Self {
        let rate = Rate::new(rate);
        Self {
            rate,
            inbox,
            library: Box::default(),
            now: 0.0,
            band: Band::new(rate),
            stingers: Stingers::new(rate),
            effects: Effects::default(),
            music_voices: VoicePool::new(MUSIC_VOICES, rate, 1),
            effect_voices: VoicePool::new(EFFECT_VOICES, rate, 2),
            console: Console::new(rate),
            room: Room::new(rate),
            room_gain: 0.0,
            rumble_filters: [Svf::default(); 2],
            limiter: Limiter::new(rate),
            ready: [0.0; 2 * BLOCK],
            given: 2 * BLOCK,
        }
    }

    /// Fills a buffer of any length with the next samples, left and right in turn.
    pub fn fill(&mut self, mut samples: &mut [f32]) {
        while !samples.is_empty() {
            if self.given == self.ready.len() {
                self.take_commands();
                let sides = self.next_block();
                self.ready = std::array::from_fn(|index| sides[index % 2][index / 2].clamp(-1.0, 1.0));
                self.given = 0;
            }
            let count = samples.len().min(self.ready.len() - self.given);
            let (now, later) = samples.split_at_mut(count);
            now.copy_from_slice(&self.ready[self.given..self.given + count]);
            (samples, self.given) = (later, self.given + count);
        }
    }

    fn take_commands(&mut self) {
        if self.inbox.update(&mut self.library) {
            self.band.reread(&self.library);
        }
        while let Some(command) = self.inbox.next_command() {
            match command {
                Command::Volumes(volumes) => self.console.set_volumes(volumes),
                Command::Music(music) => self.band.request(music, &mut self.music_voices),
                Command::Sound(request) => self.start(request),
            }
        }
    }

    fn start(&mut self, request: SoundCue) {
        let library = &*self.library;
        let Some(sound) = find(&library.sounds, request.cue) else { return };
        if !self.effects.admit(request.cue, sound, self.now) {
            return;
        }
        if let Some(note) = self.effects.note(sound.note, &self.band, library, self.now) {
            effects::start(request, sound, note, library, &mut self.effect_voices);
        }
        self.console.duck(sound.duck, request.gain);
        self.stingers.start(request.cue, library, &self.band);
    }

    fn next_block(&mut self) -> [Block; 2] {
        let (library, mix) = (&*self.library, &self.library.mix);
        self.now += f64::from(self.rate.block_ms);
        self.band.play(library, &mut self.music_voices);
        self.stingers.play(library, &self.band, &mut self.music_voices);
        let mut buses = Buses::default();
        self.music_voices.play(&mut buses);
        self.effect_voices.play(&mut buses);

        let [left, right, mut send] = self.console.mix(&mut buses, mix, self.band.wanted.paused);
        let room_gain = from_db(mix.room.level);
        dsp::ramp(&mut send, std::mem::replace(&mut self.room_gain, room_gain), room_gain);
        let mut sides = self.room.echo(&send, mix.room);
        for ((side, dry), filter) in sides.iter_mut().zip([left, right]).zip(&mut self.rumble_filters) {
            dsp::add(side, &dry, 1.0);
            filter.run(side, Pass::High, RUMBLE / self.rate.hz, FRAC_1_SQRT_2);
        }
        self.console.apply_master(&mut sides);
        self.limiter.limit(sides, from_db(mix.ceiling))
    }
}
