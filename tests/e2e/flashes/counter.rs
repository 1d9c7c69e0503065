//! Counts flashes as WCAG 2.3.1 defines them, in the mean colours of patches of the picture.

use paperwick_render::Image;

const COLUMNS: usize = 18;
const ROWS: usize = 12;
/// In patches: a third of the picture's width and height, and a block that is a quarter of that.
const THIRD: (usize, usize) = (6, 4);
const BLOCK: (usize, usize) = (3, 2);

/// Linear red, green and blue.
type Light = [f32; 3];

/// Frames as they were shown.
pub struct Film {
    /// In seconds.
    times: Vec<f32>,
    /// Each patch's light in each frame.
    patches: Vec<Vec<Light>>,
}

impl Film {
    /// The sides of `frames` are whole numbers of patches.
    pub fn new(frames: &[Image], times: Vec<f32>) -> Self {
        assert_eq!(frames.len(), times.len());
        let decode = |byte: u8| match f32::from(byte) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        };
        let linear: Vec<f32> = (0..=255).map(decode).collect();
        let mut patches = vec![vec![[0.0; 3]; frames.len()]; COLUMNS * ROWS];
        for (frame, image) in frames.iter().enumerate() {
            let width = image.width as usize / COLUMNS;
            let height = image.height as usize / ROWS;
            assert_eq!(image.pixels.len(), width * height * patches.len());
            let share = 1.0 / (width * height) as f32;
            for (index, run) in image.pixels.chunks(width).enumerate() {
                let light = &mut patches[index / COLUMNS / height * COLUMNS + index % COLUMNS][frame];
                for &[red, green, blue, _] in run {
                    light[0] += linear[red as usize] * share;
                    light[1] += linear[green as usize] * share;
                    light[2] += linear[blue as usize] * share;
                }
            }
        }
        Self { times, patches }
    }

    /// The most flashes, general or red, that the mean of any block makes in one second.
    pub fn in_any_block(&self) -> f32 {
        let most = |block: Vec<usize>| {
            let mut lights = vec![[0.0; 3]; self.times.len()];
            for &patch in &block {
                for (sum, light) in lights.iter_mut().zip(&self.patches[patch]) {
                    *sum = [0, 1, 2].map(|channel| sum[channel] + light[channel] / block.len() as f32);
                }
            }
            let most_of = |kind: &Kind| {
                let frames = kind(&lights);
                frames.iter().map(|&last| self.in_the_second_to(last, &frames)).max().unwrap_or(0)
            };
            KINDS.iter().map(most_of).max().unwrap()
        };
        areas(BLOCK).map(most).max().unwrap() as f32 / 2.0
    }

    /// The most flashes that a quarter of the patches of any third all make in one second, at once or not.
    pub fn over_any_quarter_of_a_third(&self) -> f32 {
        let thirds: Vec<Vec<usize>> = areas(THIRD).collect();
        let mut most = 0;
        for kind in KINDS {
            let frames: Vec<Vec<usize>> = self.patches.iter().map(|lights| kind(lights)).collect();
            let mut ends = frames.concat();
            ends.sort_unstable();
            ends.dedup();
            for last in ends {
                let counts: Vec<usize> = frames.iter().map(|it| self.in_the_second_to(last, it)).collect();
                let is_passed = |third: &[usize], most: usize| {
                    third.iter().filter(|&&patch| counts[patch] > most).count() * 4 >= third.len()
                };
                while thirds.iter().any(|third| is_passed(third, most)) {
                    most += 1;
                }
            }
        }
        most as f32 / 2.0
    }

    /// How many of `frames` lie in the second that ends with the frame `last`.
    fn in_the_second_to(&self, last: usize, frames: &[usize]) -> usize {
        // The frame a whole second earlier belongs to the second before, however its time was rounded.
        let second = 0.0..0.9999;
        frames.iter().filter(|&&frame| second.contains(&(self.times[last] - self.times[frame]))).count()
    }
}

/// The patches of a rectangle, in each place where it fits.
fn areas((width, height): (usize, usize)) -> impl Iterator<Item = Vec<usize>> {
    let corners = (0..=ROWS - height).flat_map(move |top| (0..=COLUMNS - width).map(move |left| (left, top)));
    corners.map(move |(left, top)| {
        (0..width * height).map(|index| (top + index / width) * COLUMNS + left + index % width).collect()
    })
}

/// Finds the frames in which there is a transition. Two transitions are a flash.
type Kind = fn(&[Light]) -> Vec<usize>;
const KINDS: [Kind; 3] = [general, red_by_wcag_2_1, red_by_wcag_2_2];

fn general(lights: &[Light]) -> Vec<usize> {
    transitions(lights, 0.1, |[red, green, blue]| 0.2126 * red + 0.7152 * green + 0.0722 * blue, |_| true)
}

fn red_by_wcag_2_1(lights: &[Light]) -> Vec<usize> {
    transitions(lights, 20.0, |[red, green, blue]| ((red - green - blue) * 320.0).max(0.0), is_saturated_red)
}

fn red_by_wcag_2_2(lights: &[Light]) -> Vec<usize> {
    // In CIE 1976 UCS. A trace of white gives black a place there.
    let distance_from_red = |light: Light| {
        let [red, green, blue] = [light[0] + 0.001, light[1] + 0.001, light[2] + 0.001];
        let x = 0.4124 * red + 0.3576 * green + 0.1805 * blue;
        let y = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        let z = 0.0193 * red + 0.1192 * green + 0.9505 * blue;
        let sum = x + 15.0 * y + 3.0 * z;
        (4.0 * x / sum - 0.4507).hypot(9.0 * y / sum - 0.5229)
    };
    transitions(lights, 0.2, distance_from_red, is_saturated_red)
}

fn is_saturated_red([red, green, blue]: Light) -> bool {
    red / (red + green + blue) >= 0.8
}

/// The frames in which `measure` has come `least` from its last peak or valley, where either end `matters`.
fn transitions(
    lights: &[Light],
    least: f32,
    measure: fn(Light) -> f32,
    matters: fn(Light) -> bool,
) -> Vec<usize> {
    if !lights.iter().any(|&light| matters(light)) {
        return Vec::new();
    }
    let values: Vec<f32> = lights.iter().map(|&light| measure(light)).collect();
    // Each is the frame that it is found in, the frame that it is from, and whether it is a rise.
    let mut found: Vec<(usize, usize, bool)> = Vec::new();
    let [mut valley, mut peak] = [0; 2];
    for (frame, &value) in values.iter().enumerate() {
        valley = if value < values[valley] { frame } else { valley };
        peak = if value > values[peak] { frame } else { peak };
        let last = found.last().map(|&(_, _, rises)| rises);
        if last != Some(true) && value - values[valley] >= least {
            found.push((frame, valley, true));
            peak = frame;
        } else if last != Some(false) && values[peak] - value >= least {
            found.push((frame, peak, false));
            valley = frame;
        }
    }
    let ends = found.iter().skip(1).map(|&(_, from, _)| from).chain([values.len() - 1]);
    let counted =
        found.iter().zip(ends).filter(|&(&(_, from, _), to)| matters(lights[from]) || matters(lights[to]));
    counted.map(|(&(frame, ..), _)| frame).collect()
}
