//! Hanging sheets: they stir in the draught, swing as fighters pass, and take their shadows.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, HalfPlane, Sprite};
use paperwick_api::id::{ContentId, ShapeId};
use paperwick_api::{Affine2, Vec2, vec2};
use serde::Deserialize;

use super::{Company, Guest, LayerFrame, Outline, Place, between, chance};
use crate::figure::{Dress, Part};
use crate::quick;

/// About how far a fighter's light throws another's shadow, across and up.
const THROW: Vec2 = vec2(240.0, 200.0);
/// The share of a sheet's size by which a shadow may overhang it.
const MOST_SPILT: f32 = 0.12;

/// Hanging sheets, which swing as a fighter passes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheets {
    /// Taken in turn. Each hangs from its origin, in the middle of its top edge.
    pub shapes: Vec<ShapeId>,
    /// The width and length that the shapes are drawn to.
    pub size: Vec2,
    pub place: Place,
    /// Each is stretched downwards by its own amount in this range.
    pub length: (f32, f32),
    /// Multiplies both width and length.
    pub scale: f32,
    pub tint: Rgba,
    #[serde(default)]
    pub lit: f32,
    /// How far a hem swings each way, and in how many seconds.
    pub sway: f32,
    pub period: f32,
    /// How far a fighter pushes a hem in passing.
    #[serde(default)]
    pub draught: f32,
    #[serde(default)]
    pub shadows: Option<Shadows>,
}

/// Each fighter's posed panels, thrown on the sheets. A shadow fades where it would cross two edges of a
/// sheet, as a sprite has only one cut. Players and bosses always throw one; of the other enemies five do,
/// and none on low quality.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shadows {
    /// From 0 to 1: how much light one thickness of a fighter's paper stops.
    pub depth: f32,
    /// How much larger than its fighter a shadow is.
    pub scale: f32,
    /// How far it is thrown to one side, away from the other fighters' light.
    pub thrown: f32,
}

impl Sheets {
    pub fn draw(&self, stage: &LayerFrame, company: &Company, list: &mut DrawList) {
        let tint = stage.solid(self.tint);
        let Some(first) = self.shapes.first().filter(|_| tint.a > 0.0) else { return };
        let (salt, lit, mut hung) = (first.bits(), stage.lit(self.lit), Vec::new());
        self.place.draw_cord(Vec2::ZERO, self.scale, stage, list);
        self.place.each(stage, salt, &mut |spot| {
            let own = |what: u32| chance(spot.index, salt.wrapping_add(what));
            let size = self.size * self.scale * vec2(1.0, between(self.length, own(0)));
            let reach = vec2(size.x, size.y / 2.0);
            let middle = spot.at + vec2(0.0, reach.y);
            if (middle + reach).cmplt(stage.min).any() || (middle - reach).cmpgt(stage.max).any() {
                return;
            }
            // One gust runs down the whole row, and each sheet has a slower stir of its own.
            let turns = stage.seconds / self.period;
            let gust = quick::sin(turns - spot.at.x / 900.0);
            let stir = quick::sin(turns * (0.4 + 0.3 * own(1)) + own(2));
            let swing = (0.6 * gust + 0.4 * stir) * self.sway + self.pushed(middle, size, company);
            let down = vec2(swing, size.y - swing * swing / (2.0 * size.y)) / self.size.y;
            let transform = Affine2::from_cols(vec2(self.scale, 0.0), down, spot.at);
            let shape = self.shapes[spot.index.rem_euclid(self.shapes.len() as i32) as usize];
            // It catches more or less of the light as it bellies.
            let tint = tint.brightened(1.0 + 0.06 * gust);
            list.sprite(Sprite { tint, lit, ..Sprite::new(shape, transform) });
            hung.push(transform);
        });
        let Some(shadows) = self.shadows else { return };
        let dark = Rgba::BLACK.faded(shadows.depth * (1.0 - stage.lighting.shadowplay));
        let screens: Vec<_> = hung.into_iter().map(|hung| Screen::new(hung, self.size)).collect();
        for guest in company.guests.iter().filter(|_| dark.a > 0.0) {
            if let Some(outline) = &guest.outline {
                let throw = company.to_layer * shadows.throw(guest, company, stage);
                cast(guest, outline, throw, dark, &screens, list);
            }
        }
    }

    /// It goes by where fighters are and not by their speed, which changes too abruptly.
    fn pushed(&self, middle: Vec2, size: Vec2, company: &Company) -> f32 {
        if self.draught == 0.0 {
            return 0.0;
        }
        let hem = middle + vec2(0.0, size.y / 2.0);
        let by = |guest: &Guest| away((hem - company.to_layer.transform_point2(guest.feet)) / (size * 0.5));
        company.guests.iter().map(by).sum::<f32>().clamp(-1.0, 1.0) * self.draught
    }
}

impl Shadows {
    /// From a fighter to its shadow, both in the arena.
    fn throw(&self, guest: &Guest, company: &Company, stage: &LayerFrame) -> Affine2 {
        let from_the_lamps = guest.feet.x / stage.arena.width * 2.0 - 1.0;
        let from_others: f32 =
            company.guests.iter().map(|other| away((guest.feet - other.feet) / THROW)).sum();
        let side = (from_the_lamps + from_others).clamp(-1.0, 1.0);
        let stretch = Affine2::from_cols(Vec2::X * self.scale, vec2(-0.2 * side, self.scale), Vec2::ZERO);
        Affine2::from_translation(guest.feet + vec2(side * self.thrown, 0.0))
            * stretch
            * Affine2::from_translation(-guest.feet)
    }
}

/// A push along x, from -1 to 1, on something at this offset: none on the spot, and none from afar.
fn away(offset: Vec2) -> f32 {
    3.08 * offset.x / (1.0 + offset.length_squared()).powi(2)
}

/// A sheet as it hangs just now.
struct Screen {
    /// From the layer to a square from 0 to 1.
    to_square: Affine2,
    /// Left, top, right and bottom.
    edges: [HalfPlane; 4],
}

impl Screen {
    fn new(hung: Affine2, size: Vec2) -> Self {
        let square = hung * Affine2::from_scale_angle_translation(size, 0.0, vec2(-size.x / 2.0, 0.0));
        let (across, down, corner) = (square.x_axis, square.y_axis, square.translation);
        let edges = [
            (corner, -down.perp()),
            (corner, across.perp()),
            (corner + across, down.perp()),
            (corner + down, -across.perp()),
        ];
        Self {
            to_square: square.inverse(),
            edges: edges.map(|(through, normal)| HalfPlane { through, normal }),
        }
    }

    /// How much of a shadow in this box is drawn, and the edge that cuts it.
    fn catches(&self, min: Vec2, max: Vec2) -> (f32, Option<HalfPlane>) {
        let [min, max] = [min, max].map(|corner| self.to_square.transform_point2(corner));
        if max.min_element() < 0.0 || min.max_element() > 1.0 {
            return (0.0, None);
        }
        let overhangs = [-min.x, -min.y, max.x - 1.0, max.y - 1.0];
        let mut edges = [0, 1, 2, 3];
        edges.sort_by(|&a, &b| overhangs[b].total_cmp(&overhangs[a]));
        // A sprite has one cut, so one that would spill over a second edge fades away.
        let share = (1.0 - overhangs[edges[1]] / MOST_SPILT).clamp(0.0, 1.0);
        (share, (overhangs[edges[0]] > 0.0).then_some(self.edges[edges[0]]))
    }
}

fn cast(guest: &Guest, outline: &Outline, throw: Affine2, dark: Rgba, on: &[Screen], list: &mut DrawList) {
    let dress = Dress { wearer: guest.id, ..Dress::default() };
    for part in &outline.rig.parts {
        let Part::Panel(panel) = part else { continue };
        if !panel.is_worn(&dress) {
            continue;
        }
        let bone = throw * outline.placement * outline.pose[panel.bone];
        let points = panel.outline.iter().map(|&point| bone.transform_point2(point));
        let (min, max) =
            points.fold((Vec2::MAX, Vec2::MIN), |(min, max), point| (min.min(point), max.max(point)));
        for (share, cut) in on.iter().map(|screen| screen.catches(min, max)).filter(|caught| caught.0 > 0.0) {
            list.sprite(Sprite {
                tint: dark.faded(share),
                cut,
                ..Sprite::new(panel.shape, bone * panel.mount())
            });
        }
    }
}
