//! The cold wick's guise: each playable rig again, faded, frayed and lit with marsh fire.
//!
//! It is worked out from the warm rig, so that an edit to a fighter shows in both.

use paperwick_api::Name;
use paperwick_api::color::Rgba;
use paperwick_api::id::{RigId, ShapeId};
use paperwick_api::shape::{Coat, Shape};
use paperwick_base::table::Table;
use serde::Deserialize;

use super::{Part, Rig};

/// Each playable rig gets a twin with these changes, `cold_NAME`, when the content loads. A rig or a shape
/// that already has that name is used in its place.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ColdLook {
    pub light: Rgba,
    pub dye: Rgba,
    /// What dark, middling and pale colours become.
    pub paper: (Rgba, Rgba, Rgba),
    /// What the reds become, so that a fighter keeps its markings.
    pub reds: Rgba,
    /// How deeply its paper is frayed.
    pub ragged: f32,
    /// Worn behind its own parts.
    pub parts: Vec<Part>,
}

impl ColdLook {
    fn chill(&self, color: &mut Rgba) {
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

    fn shape(&self, warm: &Shape) -> Shape {
        let mut shape = warm.clone();
        for coat in &mut shape.coats {
            match coat {
                Coat::Paper { color, shade, ragged, .. } => {
                    *ragged = ragged.max(self.ragged);
                    self.chill(color);
                    self.chill(shade);
                }
                Coat::Fill { color, fade: Some(fade), .. } => {
                    self.chill(color);
                    self.chill(&mut fade.color);
                }
                Coat::Print { color, .. }
                | Coat::Fill { color, .. }
                | Coat::Line { color, .. }
                | Coat::Picture { color, .. }
                | Coat::Glow { color, .. } => self.chill(color),
            }
        }
        shape
    }

    fn rig(&self, warm: &Rig, shapes: &mut Table<ShapeId, Shape>) -> Rig {
        let mut rig = Rig { light: self.light, dye: self.dye, ..warm.clone() };
        for part in &mut rig.parts {
            match part {
                Part::Panel(panel) => {
                    let (name, shape) =
                        (cold_name(shapes.name(panel.shape)), self.shape(&shapes[panel.shape]));
                    // A shape that is worn twice, or that a designer has drawn under this name, is there already.
                    panel.shape = shapes.insert(name, "figures.ron", shape).unwrap_or_else(|drawn| drawn.id);
                }
                Part::Tail(tail) => {
                    self.chill(&mut tail.colors.0);
                    self.chill(&mut tail.colors.1);
                }
                Part::Flame(_) => {}
            }
        }
        rig.cords.iter_mut().for_each(|cord| self.chill(&mut cord.color));
        rig.parts.splice(..0, self.parts.iter().cloned());
        rig.measure(shapes);
        rig
    }
}

/// A name that is too long for the prefix loses its own beginning.
fn cold_name(warm: Name) -> Name {
    let tails = warm.char_indices().map(|(start, _)| &warm[start..]);
    tails.filter_map(|tail| Name::from(&format!("cold_{tail}")).ok()).next().unwrap_or_default()
}

impl super::Figures {
    /// Adds a rig named `cold_NAME` for each of `warm`.
    pub fn add_cold_rigs(&mut self, warm: &[RigId], shapes: &mut Table<ShapeId, Shape>) {
        let Some(look) = &self.manner.cold else { return };
        for &warm in warm {
            let name = cold_name(self.rigs.name(warm));
            let rig = look.rig(&self.rigs[warm], shapes);
            let cold = self.rigs.insert(name, "figures.ron", rig).unwrap_or_else(|drawn| drawn.id);
            self.rigs[warm].cold = Some(cold);
        }
    }

    /// The rig that is worn in place of `rig` by a fighter that is, or is not, lit by the cold wick.
    pub fn lit(&self, rig: RigId, cold: bool) -> RigId {
        if cold { self.rigs[rig].cold.unwrap_or(rig) } else { rig }
    }
}
