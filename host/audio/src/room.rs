//! The open air over the river: a small feedback delay network.

use paperwick_api::audio;

use crate::delay::BlockDelay;
use crate::dsp::{self, BLOCK, Block, Rate, decayed, flushed};

/// In ms, and far from any simple ratio, so that their echoes do not bunch up.
const DIFFUSERS: [f32; 3] = [4.7, 7.9, 12.7];
const LOOPS: [f32; 8] = [29.7, 37.1, 41.9, 49.3, 57.7, 67.3, 79.1, 91.7];
/// Drums in an echo are only mud, so what is below this many Hz stays out.
const LOW_CUT: f32 = 220.0;
const DIFFUSION: f32 = 0.6;
/// How much of each loop the left and the right hear. They share none, so the echo is wide.
const OUTPUTS: [[f32; 8]; 2] =
    [[0.35, 0.0, 0.0, -0.35, 0.35, 0.0, 0.0, -0.35], [0.0, 0.35, -0.35, 0.0, 0.0, 0.35, -0.35, 0.0]];

pub struct Room {
    rate: Rate,
    lows: f32,
    diffusers: [BlockDelay; 3],
    loops: [BlockDelay; 8],
    damped: [f32; 8],
    settings: audio::Room,
    feedback: [f32; 8],
}

impl Room {
    pub fn new(rate: Rate) -> Self {
        let delay = |ms: f32| BlockDelay::new(ms * rate.hz / 1000.0);
        Self {
            rate,
            lows: 0.0,
            diffusers: DIFFUSERS.map(delay),
            loops: LOOPS.map(delay),
            damped: [0.0; 8],
            settings: audio::Room::default(),
            feedback: [0.0; 8],
        }
    }

    /// Gives the echoes of `send`, left and right.
    pub fn echo(&mut self, send: &Block, settings: audio::Room) -> [Block; 2] {
        if settings != self.settings {
            self.settings = settings;
            self.feedback = LOOPS.map(|ms| decayed(ms, settings.decay) / 8.0_f32.sqrt());
        }
        let input = self.diffuse(send);
        let mut echoes = self.loops.each_ref().map(BlockDelay::peek);
        let damping = self.rate.smoothing(settings.damping);
        for frame in 0..BLOCK {
            for (damped, echo) in self.damped.iter_mut().zip(&mut echoes) {
                *damped += (echo[frame] - *damped) * damping;
                echo[frame] = *damped;
            }
        }
        self.damped = self.damped.map(flushed);
        let mut sides = [[0.0; BLOCK]; 2];
        for (side, gains) in sides.iter_mut().zip(OUTPUTS) {
            echoes.iter().zip(gains).for_each(|(echo, gain)| dsp::add(side, echo, gain));
        }
        echoes.iter_mut().zip(self.feedback).for_each(|(echo, feedback)| dsp::ramp(echo, feedback, feedback));
        hadamard(&mut echoes);
        for (delay, echo) in self.loops.iter_mut().zip(&mut echoes) {
            dsp::add(echo, &input, 1.0);
            delay.push(&echo.map(flushed));
        }
        sides
    }

    /// Smears each moment over a few ms, so that a click comes back as a wash and not as a row of clicks.
    fn diffuse(&mut self, send: &Block) -> Block {
        let low_cut = self.rate.smoothing(LOW_CUT);
        let mut block = send.map(|sample| {
            self.lows += (sample - self.lows) * low_cut;
            sample - self.lows
        });
        self.lows = flushed(self.lows);
        for delay in &mut self.diffusers {
            let mut echo = delay.peek();
            dsp::add(&mut block, &echo, DIFFUSION);
            delay.push(&block.map(flushed));
            dsp::add(&mut echo, &block, -DIFFUSION);
            block = echo;
        }
        block
    }
}

/// Feeds every loop from every other, which multiplies their power by eight.
fn hadamard(blocks: &mut [Block; 8]) {
    for span in [1, 2, 4] {
        for low in (0..8).filter(|index| index & span == 0) {
            let (mut difference, high) = (blocks[low], blocks[low + span]);
            dsp::add(&mut blocks[low], &high, 1.0);
            dsp::add(&mut difference, &high, -1.0);
            blocks[low + span] = difference;
        }
    }
}
