//! The sound device. The game plays on in silence without one, and takes the default when it can.

use std::time::{Duration, Instant};

use paperwick_api::audio::Library;
use paperwick_api::output::Output;
use paperwick_api::profile::Settings;
use paperwick_audio::{Mixer, RATE, Remote};
use sdl2::AudioSubsystem;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired, AudioStatus};

/// About 11 ms. SDL converts if the hardware wants another size, rate or format.
const BUFFER_FRAMES: u16 = 512;
/// The wait between tries at opening a device doubles from the first of these to the second.
const FIRST_WAIT: Duration = Duration::from_millis(250);
const LONGEST_WAIT: Duration = Duration::from_secs(8);

pub struct Audio {
    /// `None` if SDL has no audio driver that works.
    subsystem: Option<AudioSubsystem>,
    remote: Remote,
    device: Option<AudioDevice<Callback>>,
    /// Held here while there is no device, so that the band goes on from where it was.
    idle: Option<Callback>,
    last_try: Instant,
    wait: Duration,
}

struct Callback(Mixer);

impl AudioCallback for Callback {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.0.fill(samples);
    }
}

impl Audio {
    /// Never fails: with no device it says so once, and is silent.
    pub fn open(sdl: &sdl2::Sdl) -> Self {
        let (remote, mixer) = paperwick_audio::connect(RATE);
        let subsystem = sdl.audio();
        let mut audio = Self {
            subsystem: subsystem.clone().ok(),
            remote,
            device: None,
            idle: Some(Callback(mixer)),
            last_try: Instant::now(),
            wait: FIRST_WAIT,
        };
        if let Err(cause) = subsystem.and_then(|subsystem| audio.open_default(&subsystem)) {
            paperwick_app::exit::tell(format!("playing without sound: {cause}"));
        }
        audio
    }

    /// The band keeps its place.
    pub fn set_library(&mut self, library: Library) {
        self.remote.set_library(library);
    }

    pub fn set_volumes(&mut self, settings: &Settings) {
        self.remote.set_volumes(settings.into());
    }

    /// Plays what one tick asked for. Call it after every step.
    pub fn play(&mut self, output: &Output) {
        self.replace_lost_device();
        // With no device nothing is queued, or it would all sound at once when one came.
        if let Some(device) = &self.device {
            self.remote.play(&output.sounds, output.music);
            // It starts only now, so that its first sample is at the player's own volume.
            if device.status() == AudioStatus::Paused {
                device.resume();
            }
        }
    }

    /// The frames in the device's buffer, if a device is open.
    pub fn buffer_frames(&self) -> Option<u16> {
        self.device.as_ref().map(|device| device.spec().samples)
    }

    fn replace_lost_device(&mut self) {
        if let Some(lost) = self.device.take_if(|device| device.status() == AudioStatus::Stopped) {
            self.idle = Some(lost.close_and_get_callback());
            // One that fails as soon as it is opened is tried less and less often.
            if self.last_try.elapsed() > LONGEST_WAIT {
                self.wait = FIRST_WAIT;
            }
        }
        if self.device.is_some() || self.last_try.elapsed() < self.wait {
            return;
        }
        // Asking a system that lists no device for one only fills the terminal with its complaints.
        if let Some(subsystem) = self.subsystem.clone().filter(|s| s.num_audio_playback_devices() != Some(0))
        {
            (self.last_try, self.wait) = (Instant::now(), LONGEST_WAIT.min(2 * self.wait));
            // It has already been said, or heard, that there is no sound.
            let _ = self.open_default(&subsystem);
        }
    }

    fn open_default(&mut self, subsystem: &AudioSubsystem) -> Result<(), String> {
        let spec =
            AudioSpecDesired { freq: Some(RATE as i32), channels: Some(2), samples: Some(BUFFER_FRAMES) };
        let mixer = |_| self.idle.take().expect("the mixer is idle while no device is open");
        self.device = Some(subsystem.open_playback(None, &spec, mixer)?);
        Ok(())
    }
}
