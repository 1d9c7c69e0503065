//! Chooses a shader for each stretch of a mesh: the cheapest in all, within a few draw calls.

use std::ops::Range;

/// From the cheapest to the dearest. Each can draw all that those before it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shader {
    /// Colour alone.
    Flat,
    /// Textured from the atlas.
    Plain,
    Washed,
    /// Washed or cut.
    Dyed,
    /// Torn or eaten too.
    Marked,
}

/// Each with what a view unit of it costs a software driver, as a share of what a plain one does.
const SHADERS: [(Shader, f32); 5] = [
    (Shader::Flat, 0.25),
    (Shader::Plain, 1.0),
    (Shader::Washed, 1.1),
    (Shader::Dyed, 1.35),
    (Shader::Marked, 1.9),
];
/// What a change of shader costs, in plain view units.
pub const CHANGE: f32 = 1500.0;
/// If there would be more, a change is counted dearer until there are not.
const MOST_CHANGES: usize = 13;

impl Shader {
    pub fn price(self) -> f32 {
        SHADERS[self as usize].1
    }
}

#[derive(Debug)]
struct Run {
    needs: Shader,
    indices: Range<usize>,
    area: f32,
    /// Another kind of step comes before it, so it begins a draw call whatever its shader.
    is_parted: bool,
    /// For each shader that it might have: that of the run before it, on the cheapest way here.
    after: [u8; SHADERS.len()],
    given: Shader,
}

#[derive(Debug, Default)]
pub struct Runs {
    runs: Vec<Run>,
    is_joined: bool,
}

impl Runs {
    pub fn clear(&mut self) {
        self.runs.clear();
        self.is_joined = false;
    }

    #[inline(always)]
    pub fn add(&mut self, needs: Shader, indices: Range<usize>, area: f32) {
        // Little of anything larger is seen, and `min` also does away with a NaN.
        let area = area.min(2e6);
        match self.runs.last_mut() {
            Some(last) if self.is_joined && last.needs == needs => {
                last.indices.end = indices.end;
                last.area += area;
            }
            _ => {
                let is_parted = !std::mem::replace(&mut self.is_joined, true);
                self.runs.push(Run { needs, indices, area, is_parted, after: [0; _], given: needs });
            }
        }
    }

    /// Keeps what follows apart from what has been added. Gives how many runs that is.
    pub fn part(&mut self) -> usize {
        self.is_joined = false;
        self.runs.len()
    }

    /// Each run's indices, and the shader to draw them with.
    pub fn shaded(&mut self) -> impl Iterator<Item = (Range<usize>, Shader)> {
        let mut change = CHANGE;
        while self.choose(change) > MOST_CHANGES {
            change *= 2.0;
        }
        self.runs.iter().map(|run| (run.indices.clone(), run.given))
    }

    /// Finds the cheapest way through the runs, and gives how often it changes shader.
    fn choose(&mut self, change: f32) -> usize {
        let cheapest = |costs: &[f32; SHADERS.len()]| {
            (1..costs.len()).fold(0, |best, other| if costs[other] < costs[best] { other } else { best })
        };
        let mut costs = [0.0; SHADERS.len()];
        for run in &mut self.runs {
            let best = cheapest(&costs);
            let changed = costs[best] + if run.is_parted { 0.0 } else { change };
            for (place, cost) in costs.iter_mut().enumerate() {
                run.after[place] = if *cost < changed { place } else { best } as u8;
                let can_draw = place >= run.needs as usize;
                *cost =
                    if can_draw { cost.min(changed) + run.area * SHADERS[place].1 } else { f32::INFINITY };
            }
        }
        let (mut place, mut changes) = (cheapest(&costs), 0);
        for run in self.runs.iter_mut().rev() {
            run.given = SHADERS[place].0;
            let before = usize::from(run.after[place]);
            changes += usize::from(before != place && !run.is_parted);
            place = before;
        }
        changes
    }
}
