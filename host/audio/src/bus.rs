//! The four buses, and the desk that sets their levels: volumes, ducking and the muffle of a pause.

use std::f32::consts::FRAC_1_SQRT_2;

use paperwick_api::audio::{Duck, Mix};

use crate::dsp::{self, BLOCK, Block, Pass, Rate, Svf, from_db};
use crate::remote::Volumes;

/// The ms that a volume takes over its whole range, that a duck takes to bite, and that a pause takes.
const VOLUME_TRAVEL: f32 = 80.0;
const DUCK_ATTACK: f32 = 15.0;
const MUFFLE_TRAVEL: f32 = 250.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// The theme: ducked, and muffled by a pause.
    Band,
    /// Music that plays over the theme.
    Stinger,
    /// Most effects: ducked.
    Crowd,
    /// The effects that must be heard.
    Foreground,
}

/// Left, right, and what goes to the room.
pub type Bus = [Block; 3];

#[derive(Default)]
pub struct Buses([Bus; 4]);

impl Buses {
    pub fn of(&mut self, route: Route) -> &mut Bus {
        &mut self.0[route as usize]
    }
}

pub struct Console {
    rate: Rate,
    /// Where the sliders are set, and where they have got to.
    wanted: Volumes,
    volumes: Option<Volumes>,
    band_duck: Ducker,
    crowd_duck: Ducker,
    /// From 0, playing, to 1, paused.
    muffle: f32,
    mufflers: [Svf; 3],
    /// By route, as the last block ended.
    gains: [f32; 4],
    master: f32,
}

impl Console {
    pub fn new(rate: Rate) -> Self {
        Self {
            rate,
            wanted: Volumes::default(),
            volumes: None,
            band_duck: Ducker::default(),
            crowd_duck: Ducker::default(),
            muffle: 0.0,
            mufflers: [Svf::default(); 3],
            gains: [0.0; 4],
            master: 0.0,
        }
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.wanted = volumes;
    }

    /// `strength` is from 0 to 1.
    pub fn duck(&mut self, duck: Duck, strength: f32) {
        self.band_duck.press(duck.music * strength, duck.hold);
        self.crowd_duck.press(duck.crowd * strength, duck.hold);
    }

    /// Sums the buses at their levels.
    pub fn mix(&mut self, buses: &mut Buses, mix: &Mix, paused: bool) -> Bus {
        let volumes = self.move_sliders();
        self.muffle(buses.of(Route::Band), mix, paused);
        let music = taper(volumes.music) * from_db(mix.music);
        let effects = taper(volumes.effects) * from_db(mix.effects);
        let band_db = self.muffle * mix.paused_level - self.band_duck.next(mix, self.rate);
        let crowd_db = -self.crowd_duck.next(mix, self.rate);
        let gains = [music * from_db(band_db), music, effects * from_db(crowd_db), effects];
        let mut sum = [[0.0; BLOCK]; 3];
        for ((bus, from), to) in buses.0.iter_mut().zip(self.gains).zip(gains) {
            for (sum, block) in sum.iter_mut().zip(bus) {
                dsp::ramp(block, from, to);
                dsp::add(sum, block, 1.0);
            }
        }
        self.gains = gains;
        sum
    }

    /// Comes after the room, so that its echoes too are silent at volume 0.
    pub fn apply_master(&mut self, sides: &mut [Block; 2]) {
        let master = self.volumes.map_or(0.0, |volumes| taper(volumes.master));
        sides.iter_mut().for_each(|side| dsp::ramp(side, self.master, master));
        self.master = master;
    }

    fn move_sliders(&mut self) -> Volumes {
        let (wanted, step) = (self.wanted, self.rate.block_ms / VOLUME_TRAVEL);
        // They start where they are first set, so that a muted game never makes a sound.
        let volumes = self.volumes.get_or_insert(wanted);
        towards(&mut volumes.master, wanted.master, step);
        towards(&mut volumes.music, wanted.music, step);
        towards(&mut volumes.effects, wanted.effects, step);
        *volumes
    }

    fn muffle(&mut self, band: &mut Bus, mix: &Mix, paused: bool) {
        let before = self.muffle;
        towards(&mut self.muffle, if paused { 1.0 } else { 0.0 }, self.rate.block_ms / MUFFLE_TRAVEL);
        if before == 0.0 && self.muffle == 0.0 {
            return;
        }
        let cutoff = 12_000.0 * (mix.paused_cutoff.max(20.0) / 12_000.0).powf(self.muffle);
        // The filter is faded in over the first of its travel, so that it can be left out in play.
        let wet = |muffle: f32| (8.0 * muffle).min(1.0);
        for (block, svf) in band.iter_mut().zip(&mut self.mufflers) {
            let mut muffled = *block;
            svf.run(&mut muffled, Pass::Low, (cutoff / self.rate.hz).min(0.45), FRAC_1_SQRT_2);
            dsp::ramp(&mut muffled, wet(before), wet(self.muffle));
            dsp::ramp(block, 1.0 - wet(before), 1.0 - wet(self.muffle));
            dsp::add(block, &muffled, 1.0);
        }
    }
}

/// Half way along a slider sounds about half as loud.
fn taper(volume: f32) -> f32 {
    volume * volume
}

pub fn towards(value: &mut f32, goal: f32, step: f32) {
    *value = goal.clamp(*value - step, *value + step);
}

/// All in dB, but `hold` in ms.
#[derive(Default)]
struct Ducker {
    /// The deepest two that are held, so that a short deep duck does not cut a long shallow one short.
    presses: [(f32, f32); 2],
    depth: f32,
}

impl Ducker {
    fn press(&mut self, depth: f32, hold: f32) {
        let weight = |&(depth, hold): &(f32, f32)| depth * hold.max(0.0);
        let lesser = usize::from(weight(&self.presses[1]) < weight(&self.presses[0]));
        let press = (depth, hold + DUCK_ATTACK);
        if weight(&press) > weight(&self.presses[lesser]) {
            self.presses[lesser] = press;
        }
    }

    fn next(&mut self, mix: &Mix, rate: Rate) -> f32 {
        let mut goal = 0.0_f32;
        for (depth, hold) in self.presses.iter_mut().filter(|(_, hold)| *hold > 0.0) {
            goal = goal.max(*depth);
            *hold -= rate.block_ms;
        }
        let ms = if goal > self.depth { DUCK_ATTACK } else { mix.duck_recovery.max(1.0) };
        self.depth = dsp::flushed(self.depth + (goal - self.depth) * rate.easing(ms));
        self.depth
    }
}
