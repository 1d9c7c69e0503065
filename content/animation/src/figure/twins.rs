//! Each playable rig again in other dyes: the cold wick's guise, and the liveries of teams and mirrors.
//!
//! They are worked out from the fighter's own rig, so that an edit to that shows in all.

use paperwick_api::Name;
use paperwick_api::color::Rgba;
use paperwick_api::id::{RigId, ShapeId};
use paperwick_api::shape::{Coat, Shape};
use paperwick_base::table::Table;
use serde::Deserialize;

use super::{Bones, Part, Rig};

/// Each playable rig gets a twin with these changes when the content loads: `cold_NAME`, or for a livery `dyed1_NAME`
/// and so on. A rig or a shape that already has that name is used in its place.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dyeing {
    pub light: Rgba,
    pub dye: Rgba,
    /// What dark, middling and pale colours become.
    pub paper: (Rgba, Rgba, Rgba),
    /// What the reds become, so that a fighter keeps its markings.
    pub reds: Rgba,
    /// How deeply its paper is frayed.
    #[serde(default)]
    pub ragged: f32,
    /// Worn behind its own parts.
    #[serde(default)]
    pub parts: Vec<Part>,
    /// A `Print` over its body and limbs, in place of their own patterns.
    #[serde(default)]
    pub pattern: Option<Coat>,
}

impl Dyeing {
    fn redye(&self, color: &mut Rgba) {
        let Rgba { r, g, b, a } = *color;
        let (lightness, (dark, middling, pale)) = (0.3 * r + 0.55 * g + 0.15 * b, self.paper);
        let faded = if lightness < 0.7 {
            dark.mix(middling, lightness / 0.7)
        } else {
            middling.mix(pale, (lightness - 0.7) / 0.3)
        };
        let redness = ((r - g.max(b)) * 2.5 - 0.8).clamp(0.0, 1.0);
        *color = Rgba { a, ..faded.mix(self.reds, redness) };
    }

    fn shape(&self, warm: &Shape, is_patterned: bool) -> Shape {
        let mut shape = warm.clone();
        for coat in &mut shape.coats {
            match coat {
                Coat::Paper { color, shade, ragged, .. } => {
                    *ragged = ragged.max(self.ragged);
                    self.redye(color);
                    self.redye(shade);
                }
                Coat::Fill { color, fade: Some(fade), .. } => {
                    self.redye(color);
                    self.redye(&mut fade.color);
                }
                Coat::Print { color, .. }
                | Coat::Fill { color, .. }
                | Coat::Line { color, .. }
                | Coat::Picture { color, .. }
                | Coat::Glow { color, .. } => self.redye(color),
            }
        }
        if let Some(pattern) = self.pattern.as_ref().filter(|_| is_patterned) {
            shape.coats.retain(|coat| !matches!(coat, Coat::Print { pattern: Some(_), .. }));
            // A print goes on the paper before it.
            let first = shape.coats.iter().position(|coat| matches!(coat, Coat::Paper { .. }));
            first.into_iter().for_each(|paper| shape.coats.insert(paper + 1, pattern.clone()));
        }
        shape
    }

    fn rig(&self, prefix: &str, warm: &Rig, shapes: &mut Table<ShapeId, Shape>) -> Rig {
        let mut rig = Rig { light: self.light, dye: self.dye, ..warm.clone() };
        // A change of colour leaves the outlines as they were measured, and a reload waits on this.
        let mut is_reshaped = !self.parts.is_empty() || self.ragged > 0.0;
        for part in &mut rig.parts {
            match part {
                Part::Panel(panel) => {
                    let is_patterned = !(Bones::HEAD | Bones::HELD).has(panel.bone);
                    let (name, shape) = (
                        twin_name(prefix, shapes.name(panel.shape)),
                        self.shape(&shapes[panel.shape], is_patterned),
                    );
                    // A shape that is worn twice, or that a designer has drawn under this name, is there already.
                    panel.shape = shapes.insert(name, "figures.ron", shape).unwrap_or_else(|drawn| {
                        is_reshaped |= drawn.file != "figures.ron";
                        drawn.id
                    });
                }
                Part::Tail(tail) => {
                    self.redye(&mut tail.colors.0);
                    self.redye(&mut tail.colors.1);
                }
                Part::Flame(_) => {}
            }
        }
        rig.cords.iter_mut().for_each(|cord| self.redye(&mut cord.color));
        rig.parts.splice(..0, self.parts.iter().cloned());
        if is_reshaped {
            rig.measure(shapes);
        }
        rig
    }
}

/// A name that is too long for the prefix loses its own beginning.
fn twin_name(prefix: &str, warm: Name) -> Name {
    let tails = warm.char_indices().map(|(start, _)| &warm[start..]);
    tails.filter_map(|tail| Name::from(&format!("{prefix}_{tail}")).ok()).next().unwrap_or_default()
}

impl super::Figures {
    pub fn add_twins(&mut self, warm: &[RigId], shapes: &mut Table<ShapeId, Shape>) {
        let Self { rigs, manner, .. } = self;
        for &warm in warm {
            let mut add = |prefix: &str, look: &Dyeing| {
                let (name, rig) = (twin_name(prefix, rigs.name(warm)), look.rig(prefix, &rigs[warm], shapes));
                rigs.insert(name, "figures.ron", rig).unwrap_or_else(|drawn| drawn.id)
            };
            let cold = manner.cold.as_ref().map(|look| add("cold", look));
            let liveries = (1..)
                .zip(&manner.liveries)
                .map(|(number, look)| add(&format!("dyed{number}"), look))
                .collect();
            (rigs[warm].cold, rigs[warm].liveries) = (cold, liveries);
        }
    }

    /// The rig that a fighter wears in place of `rig`. Liveries count from 1.
    pub fn worn(&self, rig: RigId, is_cold: bool, livery: u8) -> RigId {
        let twin = match usize::from(livery).checked_sub(1) {
            _ if is_cold => self.rigs[rig].cold,
            Some(place) => self.rigs[rig].liveries.get(place).copied(),
            None => None,
        };
        twin.unwrap_or(rig)
    }
}
