//! A posed rig as draw commands.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, HalfPlane, RibbonPoint, RibbonStyle, Sprite};
use paperwick_api::id::FighterId;
use paperwick_api::{Affine2, Vec2, vec2};

use super::cloth::{Cloth, Strand, TAIL_KNOTS};
use super::{Bone, Bones, Flame, Manner, Panel, Part, Pose, Rig, Tail, flicker};

/// The state that a rig is drawn in. The default is whole, with its candle out.
#[derive(Clone, Copy, Debug)]
pub struct Dress<'a> {
    pub bones: Bones,
    /// In the space that the placement leads to.
    pub cut: Option<HalfPlane>,
    /// Hides as much of a weapon, or of anything loose, as is driven into the ground.
    pub deck: Option<HalfPlane>,
    /// These six are as for a [`Sprite`].
    pub tint: Rgba,
    pub wash: Rgba,
    pub glow: f32,
    pub lit: f32,
    pub torn: f32,
    pub eaten: f32,
    /// A rim round the whole figure, which parts it from what lies behind.
    pub rim: Rgba,
    /// The rig's `light` if left out.
    pub ember: Option<Rgba>,
    /// How high its candle and flames burn: 0 is out and 1 is steady.
    pub candle: f32,
    /// The time that flames flicker by.
    pub seconds: f32,
    /// Picks among the panels that only some of a kind wear.
    pub wearer: FighterId,
    pub elite: bool,
    pub phase: u32,
    pub rank: usize,
    /// Springs lie at rest without it.
    pub cloth: Option<Cloth<'a>>,
}

impl Default for Dress<'_> {
    fn default() -> Self {
        Self {
            bones: Bones::ALL,
            cut: None,
            deck: None,
            tint: Rgba::WHITE,
            wash: Rgba::CLEAR,
            glow: 0.0,
            lit: 0.0,
            torn: 0.0,
            eaten: 0.0,
            rim: Rgba::CLEAR,
            ember: None,
            candle: 0.0,
            seconds: 0.0,
            wearer: FighterId(0),
            elite: false,
            phase: 1,
            rank: 0,
            cloth: None,
        }
    }
}

impl Dress<'_> {
    pub(super) fn keeps(&self, point: Vec2) -> bool {
        self.cut.is_none_or(|cut| (point - cut.through).dot(cut.normal) >= 0.0)
    }

    /// What a sprite's tint and wash would make of a plain colour.
    pub(super) fn colored(&self, color: Rgba) -> Rgba {
        filtered(color.mix(Rgba { a: color.a, ..self.wash }, self.wash.a), self.tint).faded(1.0 - self.eaten)
    }
}

fn filtered(color: Rgba, by: Rgba) -> Rgba {
    Rgba::new(color.r * by.r, color.g * by.g, color.b * by.b, color.a * by.a)
}

/// Each knot of a tail, and the curve half way to the next.
const RUNGS: usize = TAIL_KNOTS * 2 - 1;
/// A rim would swallow a tail that is thinner than this many rims.
const THINNEST_RIMMED: f32 = 2.0;

/// A part that is worn, where it lies in the picture.
enum Placed<'a> {
    Panel(&'a Panel, Affine2, Option<HalfPlane>),
    Tail(&'a Tail, [Vec2; RUNGS]),
    Flame(&'a Flame, u32),
}

struct Painter<'a> {
    rig: &'a Rig,
    manner: &'a Manner,
    pose: &'a Pose,
    placement: Affine2,
    dress: &'a Dress<'a>,
}

impl super::Figures {
    /// `placement` leads from the pose, which faces right from between its feet, to the list's space.
    pub fn draw(&self, rig: &Rig, pose: &Pose, placement: Affine2, dress: &Dress, list: &mut DrawList) {
        let painter = Painter { rig, manner: &self.manner, pose, placement, dress };
        let parts = painter.place();
        if dress.rim.a > 0.0 {
            painter.rim(&parts, list);
        }
        // The far side is seen through more paper, so it is dimmer and deeper in the candle's colour.
        let far =
            Rgba::WHITE.mix(rig.light, 0.25).brightened(self.manner.far_side).mix(Rgba::WHITE, dress.wash.a);
        for part in &parts {
            match *part {
                Placed::Panel(panel, transform, cut) => list.sprite(Sprite {
                    tint: if Bones::FAR.has(panel.bone) { filtered(dress.tint, far) } else { dress.tint },
                    wash: dress.wash,
                    glow: dress.glow,
                    lit: dress.lit,
                    torn: if panel.bone == Bone::Weapon { 0.0 } else { dress.torn },
                    eaten: dress.eaten,
                    ember: dress.ember.unwrap_or(rig.light),
                    cut,
                    ..Sprite::new(panel.shape, transform)
                }),
                Placed::Tail(tail, ref curve) => {
                    let colors = [tail.colors.0, tail.colors.1].map(|color| dress.colored(color));
                    painter.tail(tail, curve, colors, 0.0, list);
                }
                Placed::Flame(flame, seed) => painter.flame(flame, seed, list),
            }
        }
        rig.cords.iter().for_each(|cord| cord.draw(pose, placement, dress, list));
        painter.candle(list);
    }
}

impl<'a> Painter<'a> {
    fn place(&self) -> Vec<Placed<'a>> {
        let Self { rig, pose, placement, dress, .. } = *self;
        // Knots made for a rig that has since been edited no longer fit it.
        let cloth = dress.cloth.filter(|cloth| cloth.knots.len() == rig.knot_count());
        let (mut placed, mut first_knot) = (Vec::with_capacity(rig.parts.len()), 0);
        for (index, part) in rig.parts.iter().enumerate() {
            let knots = first_knot..first_knot + part.knots();
            first_knot = knots.end;
            let strand = || match cloth {
                Some(cloth) => part.trailing(pose, placement, &cloth.knots[knots], cloth.blend),
                None => part.strand(pose, placement),
            };
            placed.extend(match part {
                Part::Panel(panel) if panel.is_worn(dress) => self.panel(panel, strand()),
                Part::Tail(tail) if dress.bones.has(tail.bone) && dress.rank >= tail.from_rank => {
                    strand().map(|strand| Placed::Tail(tail, rounded(&strand)))
                }
                Part::Flame(flame) if dress.bones.has(flame.bone) && (dress.elite || !flame.elite) => {
                    Some(Placed::Flame(flame, index as u32))
                }
                _ => None,
            });
        }
        placed
    }

    fn panel(&self, panel: &'a Panel, strand: Option<Strand>) -> Option<Placed<'a>> {
        let (dress, bone) = (self.dress, self.placement * self.pose[panel.bone]);
        let mut transform = bone * panel.mount();
        if let (Some(strand), Some(spring)) = (strand, panel.spring) {
            let drawn = bone.transform_vector2(super::heading(spring.angle)).normalize_or(Vec2::Y);
            let swung = (strand.points[1] - strand.points[0]).normalize_or(drawn);
            let turn = vec2(drawn.dot(swung), drawn.perp_dot(swung));
            transform.matrix2 = glam::Mat2::from_cols(turn, turn.perp()) * transform.matrix2;
        }
        let is_loose = Bones::HELD.has(panel.bone) || !panel.is_firm();
        match (dress.cut, dress.deck.filter(|&deck| is_loose && panel.crosses(deck, transform))) {
            // A sprite has one cut, and nothing may show under the deck.
            (Some(cut), Some(deck)) if cut != deck => None,
            (cut, deck) => Some(Placed::Panel(panel, transform, cut.or(deck))),
        }
    }

    /// Every part again, a little larger and in one colour, to go behind them all.
    fn rim(&self, parts: &[Placed], list: &mut DrawList) {
        let (dress, margin) = (self.dress, self.manner.rim_width);
        let tint = dress.rim.faded(dress.tint.a * (1.0 - dress.eaten));
        // A tint alone is cheaper to draw, and is enough for a dark rim.
        let wash = if dress.rim.r > 0.2 { Rgba::WHITE } else { Rgba::CLEAR };
        for part in parts {
            match *part {
                Placed::Panel(panel, transform, cut) => {
                    let swollen = Sprite::new(panel.shape, transform * panel.swollen(margin));
                    list.sprite(Sprite { tint, wash, eaten: dress.eaten, cut, ..swollen });
                }
                Placed::Tail(tail, ref curve) if tail.widths.1 > margin * THINNEST_RIMMED => {
                    self.tail(
                        tail,
                        curve,
                        [tail.colors.0, tail.colors.1].map(|own| tint.faded(own.a)),
                        margin,
                        list,
                    );
                }
                _ => {}
            }
        }
    }

    fn tail(&self, tail: &Tail, curve: &[Vec2; RUNGS], colors: [Rgba; 2], margin: f32, list: &mut DrawList) {
        let ((root, middle, tip), size) = (tail.widths, self.placement.matrix2.y_axis.length());
        let kept = curve.iter().take_while(|&&at| self.dress.keeps(at));
        let rungs = kept.enumerate().map(|(index, &at)| {
            let share = index as f32 / (RUNGS - 1) as f32;
            let (end, outwards) = (if share < 0.5 { root } else { tip }, 2.0 * share - 1.0);
            let width = (middle + (end - middle) * outwards * outwards + margin) * size;
            RibbonPoint::Along { at, width, color: colors[0].mix(colors[1], share) }
        });
        if self.dress.keeps(curve[0]) {
            list.ribbon(RibbonStyle { glow: self.dress.glow, soft: false }, rungs);
        }
    }

    fn flame(&self, flame: &Flame, seed: u32, list: &mut DrawList) {
        let dress = self.dress;
        let at = (self.placement * self.pose[flame.bone]).transform_point2(flame.at);
        if dress.candle <= 0.0 || dress.phase < flame.from_phase || !dress.keeps(at) {
            return;
        }
        let size = flame.height / Manner::SHAPE_SIZE * dress.candle * self.placement.matrix2.y_axis.length();
        let (leap, sway) = (flicker(dress.seconds * 1.3, seed), flicker(dress.seconds * 0.8, seed + 31));
        // A flame stands upright however its wick is turned.
        let upright = Affine2::from_cols(
            vec2((1.0 - leap * 0.1).copysign(flicker(dress.seconds * 0.6, seed + 7)), 0.0) * size,
            vec2(sway * 0.2, 1.0 + leap * 0.2) * size,
            at,
        );
        let light = self.rig.light.faded(dress.tint.a);
        list.sprite(Sprite { tint: light, glow: 0.45, ..Sprite::new(self.manner.flame, upright) });
        // The heart of it licks the other way.
        let core =
            upright * Affine2::from_cols(vec2(-0.55, 0.0), vec2(-sway * 0.25, 0.6 - leap * 0.12), Vec2::ZERO);
        let tint = Rgba::WHITE.faded(0.8 * dress.tint.a);
        list.sprite(Sprite { tint, glow: 0.7, ..Sprite::new(self.manner.flame, core) });
    }

    fn candle(&self, list: &mut DrawList) {
        let (dress, at) = (self.dress, self.placement.transform_point2(self.pose.candle));
        if dress.candle > 0.0 && dress.bones.has(Bone::Chest) && dress.keeps(at) {
            let radius = self.manner.heart.radius * self.placement.matrix2.y_axis.length();
            let color = self.rig.light.faded(self.manner.heart.strength * dress.candle * dress.tint.a);
            list.sprite(self.manner.glow(at, Vec2::splat(radius), color));
        }
    }
}

/// A tail's knots, with a point between each two that lies on the curve through them.
fn rounded(Strand { points, .. }: &Strand) -> [Vec2; RUNGS] {
    std::array::from_fn(|rung| {
        let near = |offset: isize| points[(rung / 2).saturating_add_signed(offset).min(TAIL_KNOTS - 1)];
        if rung % 2 == 0 { near(0) } else { ((near(0) + near(1)) * 9.0 - near(-1) - near(2)) / 16.0 }
    })
}
