//! Boxes: hatched where a blow hits, plain where a body is hurt, and a bar at the feet where it pushes.

use std::f32::consts::TAU;

use paperwick_api::color::Rgba;
use paperwick_api::{Vec2, vec2};
use paperwick_content::practice::Key;
use paperwick_content::schema::{Effect, Phase, Target, Trigger};
use paperwick_query::boxes::{Rect, hit_boxes, hurt_box};
use paperwick_query::open;
use paperwick_query::strike::{Defence, is_untouchable};
use paperwick_state::fighter::{Facing, Fighter};

use super::Lens;
use crate::widgets::{Area, Pen};

const LINE: f32 = 2.0;
const HATCH: f32 = 14.0;
const DASH: f32 = 7.0;

impl Lens<'_> {
    pub(super) fn boxes(&self, pen: &mut Pen) {
        let (scene, content) = (self.scene, self.scene.content);
        let standing = || self.fight.fighters.iter().filter(|fighter| fighter.is_standing());
        standing().for_each(|fighter| self.body_boxes(pen, fighter));
        let mut hits: Vec<Area> = self.training.spent.iter().map(|&(min, max)| self.seen(min, max)).collect();
        for fighter in standing() {
            let swing = hit_boxes(fighter, content).map(|(.., swing)| swing).chain(self.swept(fighter));
            let is_new = |swing: &Rect| !self.training.spent.contains(&(swing.min, swing.max));
            hits.extend(swing.filter(is_new).map(|swing| self.carried(swing, fighter)));
        }
        for (placed, _) in open::hazards(self.fight, content) {
            let (hazard, at) = (&content.hazards[placed.hazard], scene.between(placed.previous, placed.at));
            let area = open::area_of(&paperwick_state::open::Placed { at, ..placed }, hazard);
            hits.extend((hazard.area.width > 0.0).then(|| self.seen(area.min, area.max)));
            // How far it would reach if it burst now.
            let reach = |it: &Effect| {
                if let Some(Target::FoesWithin(reach)) = it.target() { Some(reach) } else { None }
            };
            if let Some(reach) =
                hazard.rules.iter().filter(|it| it.on == Trigger::End).find_map(|it| it.find(&reach))
            {
                let rim: Vec<_> = self.circle(at, reach).collect();
                rim.chunks_exact(2)
                    .for_each(|dash| pen.line([dash[0], dash[1]], LINE, self.color(Key::HitBox)));
            }
        }
        hits.into_iter().for_each(|area| hatched(pen, area, self.color(Key::HitBox)));
        // One that still hangs over its shooter is harmless.
        for shot in self.fight.projectiles.iter().filter(|shot| shot.waits.is_zero()) {
            self.ball(
                pen,
                scene.between(shot.previous, shot.position),
                content.projectiles[shot.kind].radius,
            );
        }
    }

    /// A box that goes with a fighter, who is drawn between two ticks.
    fn carried(&self, rect: Rect, fighter: &Fighter) -> Area {
        let behind = self.scene.feet(fighter) - fighter.position;
        self.seen(rect.min + behind, rect.max + behind)
    }

    fn body_boxes(&self, pen: &mut Pen, fighter: &Fighter) {
        let (content, body) = (self.scene.content, hurt_box(fighter, self.scene.content));
        let area = self.carried(body, fighter);
        if !fighter.is_in_play() || is_untouchable(fighter, content) || !fighter.timers.mercy.is_zero() {
            dashed(pen, area, self.color(Key::Invulnerable));
        } else {
            plain(pen, area, self.color(Key::HurtBox), 0.13);
        }
        if (self.scene.modules.rules.is_solid)(fighter, content) {
            let (room, color) = (content.rules.physics.elbow_room / 2.0, self.color(Key::PushBox));
            let push = self
                .carried(Rect { min: body.min - vec2(room, 0.0), max: body.max + vec2(room, 0.0) }, fighter);
            let foot = push.strip(push.size().y + 3.0, 5.0);
            pen.fill(foot, color, color);
            for side in [push.left(LINE), push.right(LINE)] {
                pen.fill(side.inset(0.0, -3.0), color.faded(0.0), color);
            }
        }
        // A guard is a plate on the side that it covers: doubled for a parry.
        let Some(defence) = (self.scene.modules.rules.defence)(fighter, content) else { return };
        let (key, plates) =
            if matches!(defence, Defence::Parry(_)) { (Key::Parry, 2) } else { (Key::Block, 1) };
        let edge = if fighter.facing == Facing::Right { area.right(5.0) } else { area.left(5.0) };
        for plate in 0..plates {
            let out = vec2(fighter.facing.sign() * (4.0 + 8.0 * plate as f32), 0.0);
            pen.fill(edge.moved(out).inset(0.0, 12.0 * plate as f32), self.color(key), self.color(key));
        }
    }

    /// The body of one who is carried through its foes, and the stretch behind it that still catches them.
    fn swept(&self, fighter: &Fighter) -> Option<Rect> {
        let (content, flight) = (self.scene.content, fighter.active_move()?);
        let action = &content.moves[flight.of];
        let trail =
            |it: &Effect| if let Some(Target::FoePassed(trail)) = it.target() { Some(trail) } else { None };
        let (body, trail) =
            (hurt_box(fighter, content), action.rules.iter().find_map(|rule| rule.find(&trail))?.abs());
        let is_flying = action.phase(flight.age) == Phase::Active;
        let tail = flight.from.x.clamp(fighter.position.x - trail, fighter.position.x + trail);
        is_flying.then(|| Rect {
            min: vec2(body.min.x.min(tail), body.min.y),
            max: vec2(body.max.x.max(tail), body.max.y),
        })
    }

    fn circle(&self, at: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
        const SIDES: usize = 32;
        let point = move |side: usize| at + Vec2::from_angle(TAU * side as f32 / SIDES as f32) * radius;
        (0..=SIDES).map(move |side| self.to_view.transform_point2(point(side)))
    }

    fn ball(&self, pen: &mut Pen, at: Vec2, radius: f32) {
        let (rim, color): (Vec<_>, _) = (self.circle(at, radius).collect(), self.color(Key::HitBox));
        pen.line(rim.iter().copied(), LINE + 3.0, pen.colors.night);
        pen.line(rim.iter().copied(), LINE + 0.5, color);
        [(12, 28), (16, 24), (8, 0)]
            .into_iter()
            .for_each(|(from, to)| pen.line([rim[from], rim[to]], 1.5, color));
    }
}

fn edges(area: Area, width: f32) -> [Area; 4] {
    [area.left(width), area.right(width), area.strip(0.0, width), area.strip(area.size().y - width, width)]
}

fn plain(pen: &mut Pen, area: Area, color: Rgba, wash: f32) {
    let rim = pen.colors.night.faded(0.7);
    pen.fill(area, color.faded(wash), color.faded(wash));
    edges(area.inset(-1.0, -1.0), LINE + 2.0).into_iter().for_each(|edge| pen.fill(edge, rim, rim));
    edges(area, LINE).into_iter().for_each(|edge| pen.fill(edge, color, color));
}

fn hatched(pen: &mut Pen, area: Area, color: Rgba) {
    let size = area.size();
    for along in (1..((size.x + size.y) / HATCH) as usize + 1).map(|line| line as f32 * HATCH) {
        let ends = [
            vec2(along.min(size.x), (along - size.x).max(0.0)),
            vec2((along - size.y).max(0.0), along.min(size.y)),
        ];
        pen.line(ends.map(|end| area.min + end), 1.5, color.faded(0.6));
    }
    plain(pen, area, color, 0.14);
}

fn dashed(pen: &mut Pen, area: Area, color: Rgba) {
    for edge in edges(area, LINE) {
        let (size, is_level) = (edge.size(), edge.size().x > edge.size().y);
        for from in
            (0..(size.max_element() / (2.0 * DASH) + 0.5) as usize).map(|dash| dash as f32 * 2.0 * DASH)
        {
            pen.fill(
                if is_level { edge.after(from).left(DASH) } else { edge.strip(from, DASH) },
                color,
                color,
            );
        }
    }
}
