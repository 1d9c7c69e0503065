//! A fixed set of voices, and who gives way when there are too few.

use paperwick_api::audio::{Layer, Library};

use crate::bus::{Buses, Route};
use crate::delay::Delay;
use crate::dsp::{Dice, Rate, from_db};
use crate::voice::{Stroke, Voice, new_tube};

/// A stolen voice fades for this many ms in a spare seat, so that it does not click.
const STEAL_FADE: f32 = 8.0;

pub struct VoicePool {
    /// Twice `most`: enough for every voice to be stolen at once.
    seats: Vec<Seat>,
    most: usize,
    rate: Rate,
    pub dice: Dice,
}

struct Seat {
    voice: Option<Voice>,
    tube: Delay,
}

impl VoicePool {
    pub fn new(most: usize, rate: Rate, seed: u32) -> Self {
        let seats = (0..2 * most).map(|_| Seat { voice: None, tube: new_tube(rate) }).collect();
        Self { seats, most, rate, dice: Dice::new(seed) }
    }

    pub fn start(&mut self, layers: &[Layer], stroke: &Stroke, library: &Library) {
        for layer in layers {
            let times = if layer.at.is_empty() { &[0.0] } else { layer.at.as_slice() };
            for &at in times {
                if !self.make_room(worth(stroke.route, stroke.gain * from_db(layer.level))) {
                    continue;
                }
                if let Some(seat) = self.seats.iter_mut().find(|seat| seat.voice.is_none()) {
                    let dice = self.dice.fork();
                    seat.voice =
                        Some(Voice::new(layer, at, stroke, library, self.rate, &mut seat.tube, dice));
                }
            }
        }
    }

    /// Steals the voice that is worth least, unless the newcomer is worth less still.
    fn make_room(&mut self, newcomer: f32) -> bool {
        let rate = self.rate;
        let singing = self.seats.iter_mut().filter_map(|seat| {
            let voice = seat.voice.as_ref().filter(|voice| !voice.is_fading_out())?;
            Some((worth(voice.route, voice.loudness()), &mut seat.voice))
        });
        let mut count = 0;
        let least = singing.inspect(|_| count += 1).min_by(|a, b| a.0.total_cmp(&b.0));
        match least.filter(|_| count >= self.most) {
            None => true,
            Some((least, _)) if least >= newcomer => false,
            Some((_, seat)) => {
                match seat {
                    Some(voice) if voice.has_sounded() => voice.fade_out(STEAL_FADE, rate),
                    _ => *seat = None,
                }
                true
            }
        }
    }

    /// Fades, over `ms`, each voice that `picks` says yes to.
    pub fn fade_out(&mut self, ms: f32, mut picks: impl FnMut(&mut Voice) -> bool) {
        for voice in self.seats.iter_mut().filter_map(|seat| seat.voice.as_mut()) {
            if picks(voice) {
                voice.fade_out(ms, self.rate);
            }
        }
    }

    pub fn play(&mut self, buses: &mut Buses) {
        for Seat { voice, tube } in &mut self.seats {
            voice.take_if(|voice| !voice.play(buses, self.rate, tube));
        }
    }
}

fn worth(route: Route, loudness: f32) -> f32 {
    match route {
        Route::Band | Route::Crowd => loudness,
        Route::Stinger | Route::Foreground => 30.0 * loudness,
    }
}
