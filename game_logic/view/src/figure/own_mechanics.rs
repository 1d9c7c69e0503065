//! The signs of the five's mechanics: a bow's line of sight, a hook on its line, stolen coins, and the dark.

use std::f32::consts::{PI, TAU};

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, RibbonPoint, RibbonStyle, Sprite};
use paperwick_api::id::ShapeId;
use paperwick_api::{Affine2, Vec2, vec2};
use paperwick_content::figure::{Bone, Bones, Dress, MechanicLook};
use paperwick_query::boxes::hurt_box;
use paperwick_query::scene::Scene;
use paperwick_query::{abilities, open};
use paperwick_state::aiming::{Anchor, Line};
use paperwick_state::fighter::{Act, Fighter};

use super::{Posed, blend, seconds};

/// The length that the shapes of these signs are drawn at.
const AS_DRAWN: f32 = 64.0;
const MOST_COINS: f32 = 8.0;
/// A candle gutters out over this many ticks, and begins to catch again this long before its time is up.
const GUTTERS: f32 = 5.0;
const CATCHES: f32 = 24.0;

/// How far it has gone into the dark, from 0 to 1.
pub(super) fn darkness(fighter: &Fighter) -> f32 {
    let mark = fighter.marks.statuses.iter().find(|mark| mark.flags.hidden);
    mark.map_or(0.0, |mark| {
        let (spent, left) = (mark.age, mark.time.map_or(CATCHES, |(left, _)| left.0 as f32));
        ((spent.0 as f32 + 1.0) / GUTTERS).min(0.55 + 0.45 * left / CATCHES).min(1.0)
    })
}

/// What a fighter's mechanic does to its own paper.
pub(super) fn dressed<'a>(scene: &Scene, fighter: &Fighter, mut dress: Dress<'a>) -> Dress<'a> {
    let Some(look) = &scene.content.figures.manner.knacks else { return dress };
    if abilities::readout(fighter, scene.content).is_some_and(|readout| readout.lit) {
        dress.phase = 2;
    }
    if fighter.aiming.line.is_some() {
        dress.bones = !Bones::of(&[Bone::Shield]);
    }
    let dark = darkness(fighter) * (1.0 - scene.shadowplay());
    if dark > 0.0 {
        // Her own side must still find her. From the other, only a careful eye can follow her.
        let opacity = if open::is_lost(&scene.run.fight, fighter) { look.lost } else { 1.0 };
        (dress.tint, dress.wash) = (Rgba::WHITE, look.doused.faded(dark));
        dress.rim = dress.rim.mix(look.doused_rim.faded(opacity), dark);
        dress.tint.a = 1.0 - (1.0 - opacity) * dark;
    }
    dress
}

pub(super) fn draw(scene: &Scene, fighter: &Fighter, posed: &Posed, dress: &Dress, list: &mut DrawList) {
    let Some(look) = &scene.content.figures.manner.knacks else { return };
    if !fighter.is_standing() {
        return;
    }
    let mut signs = Signs { scene, fighter, posed, look, list };
    signs.sight();
    signs.coins();
    match fighter.aiming.line {
        Some(line) => signs.line(line, dress),
        None => signs.mark(),
    }
}

struct Signs<'a> {
    scene: &'a Scene<'a>,
    fighter: &'a Fighter,
    posed: &'a Posed<'a>,
    look: &'a MechanicLook,
    list: &'a mut DrawList,
}

impl Signs<'_> {
    fn stamp(&mut self, shape: ShapeId, at: Vec2, size: Vec2, angle: f32, tint: Rgba, glow: f32) {
        let transform = Affine2::from_scale_angle_translation(size / AS_DRAWN, angle, at);
        self.list.sprite(Sprite { tint, glow, ..Sprite::new(shape, transform) });
    }

    /// A row of sparks along the aim, which lengthens with the draw. It warns the mark as much as it guides.
    fn sight(&mut self) {
        let Self { scene, fighter, look, .. } = *self;
        let Some(bow) = &scene.content.kinds[fighter.kind].aim else { return };
        let Some(draw) = abilities::charge(fighter, scene.content) else { return };
        let (from, aim) =
            (abilities::ahead(scene.feet(fighter), fighter.facing, bow.from), fighter.aiming.way);
        let (length, is_full) = (look.sight.0 + (look.sight.1 - look.sight.0) * draw * draw, draw >= 1.0);
        let color = if is_full { self.posed.rig.light.mix(Rgba::WHITE, 0.5) } else { self.posed.rig.light };
        let (ground, drift) =
            (scene.content.arenas[scene.run.fight.arena].ground, (seconds(scene) * 3.0).fract());
        for mote in 0..(length / look.sight_gap) as u32 {
            let along = (mote as f32 + drift) * look.sight_gap;
            let (at, left) = (from + aim * (bow.arm * 1.7 + along), 1.0 - along / length);
            let size = if is_full { vec2(30.0, 8.0) } else { vec2(13.0, 6.0) };
            if at.y < ground {
                self.stamp(look.mote, at, size, aim.to_angle(), color.faded((left * 1.6).min(0.95)), 0.4);
            }
        }
    }

    /// One for each so much stolen damage, circling the thief.
    fn coins(&mut self) {
        let content = self.scene.content;
        let Some(hoard) =
            open::own(content.kinds[self.fighter.kind].modifiers.hoard.as_ref(), self.fighter, content)
        else {
            return;
        };
        let (count, now) = ((hoard / self.look.coin_worth).ceil().min(MOST_COINS), seconds(self.scene));
        let heart = self.posed.place(self.posed.pose.candle);
        for coin in 0..count as u32 {
            let (sin, cos) = libm::sincosf((now * 0.8 + coin as f32 / count) * TAU);
            let (at, size) = (heart + vec2(cos * 50.0, sin * 13.0 - cos * 12.0), 18.0 + 3.0 * sin);
            let tint = self.look.coin_color.brightened(1.1 + 0.25 * sin);
            self.stamp(self.look.coin, at, vec2(size * (0.3 + 0.7 * sin.abs()), size), 0.0, tint, 0.15);
        }
    }

    /// Shows a person what a throw would catch, unless that is a foe already at hand.
    fn mark(&mut self) {
        let Self { scene, fighter, .. } = *self;
        let (fight, content) = (&scene.run.fight, scene.content);
        if fighter.player().is_none()
            || fighter.act != Act::Free
            || !abilities::is_mechanic_ready(fighter, content)
        {
            return;
        }
        let at = match (self.scene.modules.rules.line_target)(fight, content, fighter) {
            Some(Anchor::Ledge(at)) => Some(at),
            Some(Anchor::Foe(id)) => {
                let foe = fight.fighter(id).filter(|foe| foe.position.distance(fighter.position) > 170.0);
                foe.map(|foe| hurt_box(foe, content).centre() + scene.feet(foe) - foe.position)
            }
            Some(Anchor::Air(_)) | None => None,
        };
        if let Some(at) = at {
            let size = Vec2::splat(26.0 + 2.0 * libm::sinf(seconds(scene) * 6.0));
            self.stamp(self.look.mark, at, size, 0.0, self.look.coin_color.faded(0.85), 0.0);
        }
    }

    /// It snakes out behind the hook, and is taut once that has caught.
    fn line(&mut self, line: Line, dress: &Dress) {
        const RUNGS: u32 = 24;
        let Self { scene, fighter, posed, look, .. } = *self;
        let (hand, at) = (posed.joint(Bone::Shield), line.previous.lerp(line.hook, blend(scene, fighter)));
        let rules = scene.content.kinds[fighter.kind].line;
        let is_flying = rules.zip(fighter.active_move()).is_some_and(|(hook, it)| it.of != hook.pull);
        let way = (at - hand).normalize_or(fighter.aiming.way);
        let Some(crook) = posed.rig.edge(Bone::Shield) else { return };
        let eye = at - way * crook.tip.x.min(hand.distance(at));
        let slack = if is_flying { hand.distance(eye).min(300.0) * 0.04 } else { 0.0 };
        for (width, color) in [(look.line_width + 2.5, dress.rim), (look.line_width, look.line)] {
            let rungs = (0..=RUNGS).map(|rung| {
                let share = rung as f32 / RUNGS as f32;
                let wave = libm::sinf(share * 11.0 - seconds(scene) * 40.0) * libm::sinf(share * PI);
                RibbonPoint::Along { at: hand.lerp(eye, share) + way.perp() * wave * slack, width, color }
            });
            self.list.ribbon(RibbonStyle::default(), rungs);
        }
        let thrown = Affine2::from_cols(way, way.perp() * fighter.facing.sign(), eye);
        let alone = Dress { bones: Bones::of(&[Bone::Shield]), cloth: None, deck: None, ..*dress };
        let placement = thrown * posed.pose[Bone::Shield].inverse();
        scene.content.figures.draw(posed.rig, &posed.pose, placement, &alone, self.list);
    }
}
