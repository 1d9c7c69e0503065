//! Strobes of many shapes and speeds, on displays of many speeds.

use std::f32::consts::TAU;

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, Finish, FlashLimit};
use paperwick_api::profile::Quality;
use paperwick_api::{VIEW, Vec2, vec2};

use super::film::{Film, uneven_frames, unlimited};

const SIZE: &str = "36x24";
/// Long enough for the first flashes to stop counting, and more to be let through.
const SECONDS: f32 = 2.3;
const RED: Rgba = Rgba::new(1.0, 0.0, 0.0, 1.0);

const fn grey(value: f32) -> Rgba {
    Rgba::new(value, value, value, 1.0)
}

#[derive(Clone, Copy, Debug)]
enum Wave {
    Square,
    Sine,
    SlowRise,
    SlowFall,
}

#[derive(Clone, Copy, Debug)]
enum Place {
    Whole,
    /// A little over a quarter of a third, and off the counter's grid.
    Spot,
    /// One patch in four, too faint to lift any block by a tenth.
    Scattered,
    /// Every other patch is half a cycle behind, so that no block's mean changes.
    Chequered,
}

#[derive(Clone, Copy, Debug)]
struct Strobe(Place, Wave, [Rgba; 2]);

const STROBES: [Strobe; 10] = [
    Strobe(Place::Whole, Wave::Square, [Rgba::BLACK, Rgba::WHITE]),
    Strobe(Place::Whole, Wave::Sine, [grey(0.5), grey(0.7)]),
    Strobe(Place::Whole, Wave::SlowRise, [grey(0.1), grey(0.7)]),
    Strobe(Place::Spot, Wave::SlowFall, [grey(0.4), Rgba::WHITE]),
    Strobe(Place::Scattered, Wave::Square, [grey(0.2), grey(0.45)]),
    Strobe(Place::Chequered, Wave::Square, [grey(0.2), grey(0.8)]),
    // None of these changes luminance by a tenth.
    Strobe(Place::Whole, Wave::Sine, [Rgba::BLACK, Rgba::new(0.6, 0.0, 0.0, 1.0)]),
    Strobe(Place::Spot, Wave::Square, [grey(0.5), RED]),
    Strobe(Place::Whole, Wave::Square, [Rgba::new(0.8, 0.0, 0.0, 1.0), RED]),
    Strobe(Place::Whole, Wave::Square, [Rgba::new(0.0, 0.0, 0.25, 1.0), Rgba::new(0.2, 0.0, 0.0, 1.0)]),
];

impl Strobe {
    /// It is drawn after the finish, as the HUD is, which the limit must cover too.
    fn frame(self, hertz: f32, flashes: FlashLimit) -> DrawList {
        let Self(place, wave, [dark, bright]) = self;
        let mut list = DrawList::default();
        list.finish(Finish { quality: Quality::Low, flashes, ..Finish::default() });
        list.rectangle(-VIEW, VIEW * 2.0, dark, dark);
        // The picture is taller than the view, and has two pixels to a patch.
        let patch = Vec2::splat(VIEW.x / 18.0);
        let corner = VIEW / 2.0 - patch * vec2(9.0, 6.0);
        let mut light = |from: Vec2, size: Vec2, behind: f32| {
            let phase = (flashes.seconds * hertz + behind + 0.01).fract();
            let share = match wave {
                Wave::Square => phase.round(),
                Wave::Sine => 0.5 - 0.5 * (phase * TAU).cos(),
                Wave::SlowRise => phase,
                Wave::SlowFall => 1.0 - phase,
            };
            let color = dark.mix(bright, share);
            list.rectangle(corner + from * patch, corner + (from + size) * patch, color, color);
        };
        let patches = (0..24_u8).map(|index| (index % 6, index / 6));
        match place {
            Place::Whole => light(Vec2::ZERO, vec2(18.0, 12.0), 0.0),
            Place::Spot => light(vec2(4.5, 6.5), vec2(4.0, 3.0), 0.0),
            Place::Scattered => patches
                .filter(|(x, y)| x % 2 == 0 && y % 2 == 0)
                .for_each(|(x, y)| light(vec2(x.into(), y.into()) + 3.0, Vec2::ONE, 0.0)),
            Place::Chequered => patches
                .for_each(|(x, y)| light(vec2(x.into(), y.into()), Vec2::ONE, f32::from((x + y) % 2) / 2.0)),
        }
        list
    }
}

/// A strobe as one display shows it.
#[derive(Clone, Copy, Debug)]
struct MatchSummary {
    strobe: Strobe,
    hertz: u8,
    /// `None` is uneven.
    refresh_rate: Option<u8>,
}

impl MatchSummary {
    fn times(&self) -> Vec<f32> {
        let Some(rate) = self.refresh_rate.map(f32::from) else { return uneven_frames(SECONDS) };
        (0..(SECONDS * rate) as u16).map(|frame| f32::from(frame) / rate).collect()
    }

    fn lists(&self, most: u32) -> Vec<DrawList> {
        let frame = |seconds| self.strobe.frame(self.hertz.into(), FlashLimit { seconds, most });
        self.times().into_iter().map(frame).collect()
    }
}

/// The most flashes a second in each trial, by either count. Each starts the clock again, so they do not mix.
fn flashes(
    trials: &[MatchSummary],
    lists: impl Fn(&MatchSummary) -> Vec<DrawList>,
) -> Vec<(MatchSummary, f32)> {
    let frames = Film::draw(&trials.iter().flat_map(lists).collect::<Vec<_>>(), SIZE);
    let mut rest = &frames[..];
    let count = |trial: &MatchSummary| {
        let times = trial.times();
        let film = Film::new(rest.split_off(..times.len()).unwrap(), times);
        (*trial, film.in_any_block().max(film.over_any_quarter_of_a_third()))
    };
    trials.iter().map(count).collect()
}

/// The first flashes must be let through, which also shows that the counter sees this strobe.
#[track_caller]
fn assert_held(trials: &[MatchSummary], most: u32) {
    let mut wrong = flashes(trials, |trial| trial.lists(most));
    wrong.retain(|(_, flashes)| !(most as f32 - 1.0..=3.0).contains(flashes));
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn the_counter_finds_the_speed_of_every_strobe_that_is_left_alone() {
    let trials = STROBES.map(|strobe| MatchSummary { strobe, hertz: 5, refresh_rate: Some(30) });
    for (trial, flashes) in flashes(&trials, |trial| unlimited(trial.lists(3))) {
        assert_eq!(flashes, 5.0, "{trial:?}");
    }
}

#[test]
fn strobes_of_every_speed_from_3_to_30_hertz_are_held_to_three_flashes_a_second() {
    let trial = |(hertz, strobe): (u8, Strobe)| {
        // A display shows a wave's shape only if it is some times faster.
        let rates = [30, 50, 60, 75, 90, 120, 144, 165].into_iter();
        let refresh_rate = rates.filter(|&rate| rate >= 4 * hertz).nth(usize::from(hertz % 3));
        MatchSummary { strobe, hertz, refresh_rate }
    };
    assert_held(&(3..=30).zip(STROBES.into_iter().cycle()).map(trial).collect::<Vec<_>>(), 3);
}

#[test]
fn white_and_red_strobes_are_held_on_every_display() {
    let displays = [Some(30), Some(60), Some(144), Some(240), None];
    let on_each = |strobe, hertz| displays.map(|refresh_rate| MatchSummary { strobe, hertz, refresh_rate });
    assert_held([on_each(STROBES[0], 15), on_each(STROBES[6], 4)].as_flattened(), 3);
}

#[test]
fn every_strobe_is_held_under_reduced_flashes() {
    assert_held(&STROBES.map(|strobe| MatchSummary { strobe, hertz: 5, refresh_rate: Some(40) }), 2);
}
