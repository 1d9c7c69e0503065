//! Holds the finished picture to the flash limit of WCAG 2.3.1, whatever drew it.
//!
//! A flash is a pair of opposing swings, each of a tenth of full luminance or to or from saturated red, however
//! slow. No more than three a second may cover a quarter of any third of the picture: a part that is a third of
//! its width and height. Nothing here needs OpenGL.

mod cells;
mod shade;
mod swings;
#[cfg(test)]
mod tests;
mod watch;

use cells::Cells;
pub use cells::{CELLS, SAMPLED};
use glam::{Vec3, uvec2};
use paperwick_api::draw::FLASHES_PER_SECOND;
pub use shade::Shade;
use swings::{COUNTED, Second};
use watch::{Rule, Tiling, Watch};

/// The least swing in luminance that is counted. It is short of a tenth, as samples are not the whole picture.
const LUMINANCE_STEP: f32 = 0.09;
/// The same for [`red_strength`], whose limit is 20 in 320, and for [`red_hue`].
const RED_STRENGTH_STEP: f32 = 0.055;
const RED_HUE_STEP: f32 = 0.2;

/// A flash may be one bright spot that lifts a whole block, or faint and scattered, so it is looked for at three
/// grains. A block is a quarter of a third by itself.
const BLOCKS: Tiling = Tiling { size: uvec2(6, 4), stride: 1, too_many: 1 };
const PATCHES: Tiling = Tiling { size: uvec2(2, 2), stride: 2, too_many: 6 };
/// More than a quarter, as at this grain a shake of the camera looks like a flash.
const SINGLE_CELLS: Tiling = Tiling { size: uvec2(1, 1), stride: 1, too_many: 44 };
/// Any red that flashes pales the whole picture, so it need not be placed so finely.
const RED_TILINGS: [Tiling; 2] = [Tiling { stride: 2, ..BLOCKS }, PATCHES];

pub struct Limiter {
    /// When the last frame was judged, in seconds.
    clock: Option<f64>,
    /// From the coarsest grain to the finest.
    luminance: [Watch; 3],
    red_strength: [Watch; 2],
    red_hue: [Watch; 2],
    shade: Shade,
    pale_until: f64,
}

/// What must be done to a frame before it is seen.
#[derive(Clone, Copy)]
pub struct Remedy<'a> {
    pub shade: Option<&'a Shade>,
    /// Whether all saturated red is to be greyed, at the same luminance, until it is no longer saturated.
    pub pales_red: bool,
}

impl Default for Limiter {
    fn default() -> Self {
        Self {
            clock: None,
            luminance: [BLOCKS, PATCHES, SINGLE_CELLS].map(|tiling| Watch::new(tiling, LUMINANCE_STEP)),
            red_strength: RED_TILINGS.map(|tiling| Watch::new(tiling, RED_STRENGTH_STEP)),
            red_hue: RED_TILINGS.map(|tiling| Watch::new(tiling, RED_HUE_STEP)),
            shade: Shade::default(),
            pale_until: f64::NEG_INFINITY,
        }
    }
}

impl Limiter {
    /// Judges the frame that is shown at `now`, in seconds, where `most` flashes a second are allowed. With fewer
    /// than three, the areas of small flashes add up even when they are not at once.
    ///
    /// `samples` are its sRGB pixels, [`SAMPLED`] across and down, and are left as the shade will leave them.
    /// A clock that has not moved on makes the frame the first of another scene.
    pub fn judge(&mut self, now: f64, most: u32, samples: &mut [[u8; 4]]) -> Remedy<'_> {
        match self.clock {
            Some(before) if before < now => self.shade.fade((now - before) as f32),
            Some(_) => *self = Self::default(),
            None => {}
        }
        self.clock = Some(now);
        let rules = rules(now, most);
        let mut cells = Cells::of(samples);
        self.limit_luminance(rules, &mut cells, samples);
        self.limit_red(rules, &cells);
        Remedy { shade: self.shade.bounds().map(|_| &self.shade), pales_red: now < self.pale_until }
    }

    /// Whether the frame that follows `unjudged` others is sure to need no remedy, whatever all of them show. It can
    /// then be shown at once, and judged when its samples arrive.
    pub fn is_sure_to_pass(&self, most: u32, unjudged: usize) -> bool {
        let Some(now) = self.clock else { return false };
        let rules = rules(now, most);
        let has_room = |watches: &[Watch], frames| {
            watches.iter().zip(rules).all(|(watch, rule)| !watch.may_be_spent(rule, frames))
        };
        // Luminance is held back by what came before a frame, and red is paled by the frame itself too.
        self.shade.bounds().is_none()
            && now >= self.pale_until
            && has_room(&self.luminance, unjudged)
            && has_room(&self.red_strength, unjudged + 1)
            && has_room(&self.red_hue, unjudged + 1)
    }

    /// Only rises are held back. That is enough, as each fall needs a rise before it.
    fn limit_luminance(&mut self, rules: [Rule; 3], cells: &mut Cells, samples: &mut [[u8; 4]]) {
        let drawn = cells.map(luminance);
        let mut needed = Shade::default();
        for (watch, rule) in self.luminance.iter_mut().zip(rules) {
            watch.measure(&drawn);
            watch.hold_back(rule, |tile, share| needed.cover(tile, share));
        }
        self.shade.deepen(needed);
        if let Some(shaded) = self.shade.bounds() {
            self.shade.lay_over(samples);
            cells.measure(shaded, samples);
            let seen = cells.map(luminance);
            self.luminance.iter_mut().for_each(|watch| watch.measure(&seen));
        }
        self.luminance.iter_mut().zip(rules).for_each(|(watch, rule)| watch.see(rule));
    }

    /// Red that is dimmed is still red, so it is paled, for as long as what is drawn goes on flashing.
    fn limit_red(&mut self, rules: [Rule; 3], cells: &Cells) {
        let measures =
            [(&mut self.red_strength, cells.map(red_strength)), (&mut self.red_hue, cells.map(red_hue))];
        for (watches, drawn) in measures {
            for (watch, rule) in watches.iter_mut().zip(rules) {
                watch.measure(&drawn);
                watch.see(rule);
                if watch.is_nearly_spent(rule) {
                    self.pale_until = rule.second.now + COUNTED;
                }
            }
        }
    }
}

/// What blocks, patches and single cells are held to.
fn rules(now: f64, most: u32) -> [Rule; 3] {
    let rule = |flashes: u32, only_at_once: bool| Rule {
        second: Second { now, most_swings: 2 * flashes as usize },
        only_at_once,
    };
    // With no flash at all, nothing could ever grow brighter.
    let blocks = rule(most.clamp(1, FLASHES_PER_SECOND), false);
    [blocks, rule(FLASHES_PER_SECOND, most >= FLASHES_PER_SECOND), rule(FLASHES_PER_SECOND, true)]
}

fn luminance(light: Vec3) -> f32 {
    light.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

/// Red is saturated from 0.8. What is added leaves black with no hue.
fn red_share(light: Vec3) -> f32 {
    light.x / (light.element_sum() + 0.002)
}

/// WCAG 2.1's measure, `R - G - B`, in colours that are saturated or nearly so.
fn red_strength(light: Vec3) -> f32 {
    (light.x - light.y - light.z) * ((red_share(light) - 0.74) / 0.06).clamp(0.0, 1.0)
}

/// Swings by a quarter or more whenever saturated red moves by 0.2 in CIE 1976 UCS, which is WCAG 2.2's measure.
fn red_hue(light: Vec3) -> f32 {
    red_share(light).max(0.56)
}
