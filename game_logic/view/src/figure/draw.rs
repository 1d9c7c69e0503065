//! The picture of the fighters, and the light that they give.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{DrawList, HalfPlane, Light, Sprite};
use paperwick_api::event::Role;
use paperwick_api::profile::Quality;
use paperwick_api::time::Ticks;
use paperwick_api::{Affine2, Vec2, vec2};
use paperwick_content::figure::{Attitude, Cloth, Dress, Ease, Stroke, flicker};
use paperwick_content::schema::MoveEffect;
use paperwick_query::open;
use paperwick_query::scene::Scene;
use paperwick_state::fighter::{Act, Fighter, Stun};

use super::playing::Actor;
use super::{Posed, Tell, blend, clips, own_mechanics, placement, posed, rods, seconds};
use crate::camera;
use crate::crowd::{self, Depth};
use crate::effects::is_winding_up;

/// No weapon, smear or light reaches further than this from its fighter's feet.
const REACH: f32 = 390.0;

/// The share of a hit's flash that shows on one who must be watched.
const WATCHED_FLASH: f32 = 0.3;

struct Figure<'a> {
    fighter: &'a Fighter,
    posed: Posed<'a>,
    /// How high its candle burns; 1 is steady.
    candle: f32,
    /// From 0 to 1: how far it has stepped back.
    lane: f32,
}

/// Draws every fighter, in arena units. `finished` draws the bodies that go over the crowd.
pub fn draw_fighters(scene: &Scene, list: &mut DrawList, finished: impl FnOnce(&mut DrawList)) {
    if crate::tableau::has_fleet(scene) {
        return finished(list);
    }
    let to_view = camera::to_view(scene);
    let (left, right) = scene.viewpoint.corners();
    let shown = left.x - REACH * to_view.x_axis.length()..right.x + REACH * to_view.x_axis.length();
    let fighters = scene.run.fight.fighters.iter();
    let mut figures: Vec<Figure> = fighters
        .filter(|fighter| shown.contains(&to_view.transform_point2(fighter.position).x))
        .map(|fighter| Figure {
            fighter,
            posed: posed(scene, fighter),
            candle: candle(scene, fighter),
            lane: super::lane(scene, fighter),
        })
        .collect();
    let depth = |figure: &Figure| crowd::depth(figure.fighter, figure.lane, scene.content);
    // At one depth, the small go before the large.
    figures
        .sort_by_key(|figure| (depth(figure), -scene.content.kinds[figure.fighter.kind].body.height as i32));
    // Lights add up, and a crowd at full strength would bleach the deck.
    let share = (scene.content.figures.manner.crowd / figures.len() as f32).min(1.0);
    for figure in &figures {
        figure.shine(scene, to_view, if figure.fighter.role == Role::Wave { share } else { 1.0 }, list);
    }
    let (behind, in_front) =
        figures.split_at(figures.partition_point(|figure| depth(figure) < Depth::WindingUp));
    behind.iter().for_each(|figure| figure.draw(scene, list));
    finished(list);
    in_front.iter().for_each(|figure| figure.draw(scene, list));
}

/// Whether an enemy is one that the player must watch just now.
fn threatens(fighter: &Fighter) -> bool {
    fighter.token().is_some() || fighter.role == Role::Boss || matches!(fighter.act, Act::Stun { .. })
}

fn candle(scene: &Scene, fighter: &Fighter) -> f32 {
    let (content, now) = (scene.content, seconds(scene));
    let manner = &content.figures.manner;
    let share = |age, length: Ticks| scene.age(age, fighter.held) / length.0.max(1) as f32;
    let fuel = match fighter.act {
        Act::Fallen { age } => 1.0 - Ease::In.of(share(age, manner.motion.collapse)),
        Act::Arrive { age, length } => Ease::Smooth.of(share(age, length) * 1.4),
        Act::Stun { why: Stun::Broken, .. } => 0.7 + 0.2 * flicker(now * 0.9, fighter.id.0),
        Act::Stun { why: Stun::Rekindle, age, length } => {
            let share = share(age, length);
            if share < 0.4 { 1.0 - share * 1.5 } else { 1.0 + (1.0 - share) * 1.6 }
        }
        _ => 1.0 - guttering(scene, fighter).max(own_mechanics::darkness(fighter)),
    };
    let flow = fighter.flow.level / content.rules.flow.most
        + open::own(content.kinds[fighter.kind].modifiers.glow.as_ref(), fighter, content).unwrap_or(0.0);
    let height = 1.0 + flow * manner.flow_gain + fighter.phase.saturating_sub(1) as f32 * manner.phase_gain;
    fuel * height * (1.0 + flicker(now, fighter.id.0) * manner.flicker)
}

/// How far it has gone out, from 0 to 1, on its way to a blink.
fn guttering(scene: &Scene, fighter: &Fighter) -> f32 {
    let Some(active_move) = fighter.active_move() else { return 0.0 };
    let action = &scene.content.moves[active_move.of];
    if !matches!(action.deed, Some(MoveEffect::Blink { .. })) {
        return 0.0;
    }
    let time = action.clip_time(scene.age(active_move.age, fighter.held));
    if time < 1.0 { time * (0.85 + 0.15 * flicker(time * 2.0, 0)) } else { (3.0 - time) / 2.0 }
}

impl Figure<'_> {
    fn draw(&self, scene: &Scene, list: &mut DrawList) {
        let is_company = crowd::is_company(&scene.run.fight, self.fighter.id);
        if !is_company {
            self.echoes(scene, list);
        }
        rods::draw(scene, &self.posed, list);
        let (first_point, first_command) = (list.points.len(), list.commands.len());
        self.smear(scene, list);
        if is_company {
            list.fade_from(first_command, first_point, scene.content.effects.staging.quiet);
        }
        let Posed { rig, pose, placement } = &self.posed;
        let dress = own_mechanics::dressed(scene, self.fighter, self.dress(scene));
        scene.content.figures.draw(rig, pose, *placement, &dress, list);
        super::writing::draw(scene, self.fighter, &self.posed, &dress, list);
        own_mechanics::draw(scene, self.fighter, &self.posed, &dress, list);
    }

    /// An attacker is outlined in its tell's colour, so that each tell can be matched to its owner.
    fn rim(&self, scene: &Scene) -> Rgba {
        let manner = &scene.content.figures.manner;
        match super::tell(scene.content, self.fighter, 0.0) {
            Some((Tell::Ring, share)) => manner.rim.mix(manner.tell.parry, (share * 5.0).min(1.0)),
            Some((Tell::Burst, share)) => manner.rim.mix(manner.tell.unblockable, (share * 5.0).min(1.0)),
            _ => manner.rim,
        }
    }

    /// Its shadow, its halo, and its light on the scenery.
    fn shine(&self, scene: &Scene, to_view: Affine2, share: f32, list: &mut DrawList) {
        let (fighter, manner, rig) = (self.fighter, &scene.content.figures.manner, self.posed.rig);
        let (feet, heart) = (scene.feet(fighter), self.posed.place(self.posed.pose.candle));
        let body = scene.content.kinds[fighter.kind].body;
        let strength = self.candle * share * (1.0 - scene.shadowplay()) * (1.0 - 0.6 * self.lane);
        let size = (body.height / 140.0).sqrt() * (0.7 + 0.3 * self.candle);
        list.lights.push(Light {
            at: to_view.transform_point2(heart),
            radius: manner.light.radius * size * to_view.x_axis.length(),
            color: rig.light.faded(manner.light.strength * strength),
        });

        let floor = scene.content.arenas[scene.run.fight.arena].surface_below(feet.x, feet.y).y;
        let nearness = (1.0 - (floor - feet.y) / 260.0).clamp(0.0, 1.0) * self.candle.min(1.0).sqrt();
        let radius = (manner.shadow.radius + body.width / 2.0) * (0.5 + 0.5 * nearness);
        let dark = Rgba::BLACK.faded(manner.shadow.strength * nearness);
        list.sprite(Sprite { glow: 0.0, ..manner.glow(vec2(feet.x, floor + 2.0), vec2(radius, 9.0), dark) });

        if fighter.role != Role::Wave || scene.settings.picture_quality > Quality::Low {
            let color = rig.light.faded(manner.halo.strength * strength.min(1.0));
            list.sprite(manner.glow(heart, Vec2::splat(manner.halo.radius * size), color));
        }
    }

    fn dress<'a>(&self, scene: &Scene<'a>) -> Dress<'a> {
        let (fighter, manner) = (self.fighter, &scene.content.figures.manner);
        let (is_player, puppet) = (fighter.role == Role::Player, scene.shadowplay());
        let (stands_out, settings) = (is_player || threatens(fighter), scene.settings);
        let mut lit = manner.dark.mix(Rgba::WHITE, self.candle.min(1.0));
        if fighter.role == Role::Wave {
            // No two floats have faded alike.
            let stray = |seed: u32| 1.0 + flicker(0.0, fighter.id.0.wrapping_mul(seed)) * manner.variety;
            (lit.r, lit.b) = (lit.r * stray(7), lit.b * stray(13));
        }
        let lit = lit.brightened(match (is_player, stands_out) {
            (true, _) => 1.0,
            (_, true) => manner.threatening,
            _ => manner.waiting,
        });
        let is_rimmed =
            stands_out || settings.assists.high_contrast || settings.picture_quality > Quality::Low;
        let (flashes, animation) = (fighter.flash && puppet < 0.5, scene.run.animations.of(fighter.id));
        let deck = HalfPlane { through: scene.feet(fighter), normal: -Vec2::Y };
        let ground = vec2(0.0, scene.content.arenas[scene.run.fight.arena].ground);
        let surface =
            scene.content.kinds[fighter.kind].sunk_clip.map(|_| HalfPlane { through: ground, ..deck });
        Dress {
            tint: if flashes { Rgba::WHITE } else { lit.mix(Rgba::WHITE, puppet) },
            wash: self.wash(scene),
            // Gone out, it is seen by the light of those who stand round it.
            lit: if matches!(fighter.act, Act::Fallen { .. }) {
                (1.0 - self.candle).max(0.0) * (1.0 - puppet)
            } else {
                0.0
            },
            torn: (1.0 - fighter.health.share()).max(0.0).sqrt() * manner.most_torn,
            eaten: guttering(scene, fighter) * 0.8,
            rim: if is_rimmed { self.rim(scene).mix(manner.puppet_rim, puppet) } else { Rgba::CLEAR },
            ember: Some(self.posed.rig.light.faded(self.candle.min(1.0))),
            // The deck hides whoever is still climbing onto it, or lurks under it.
            cut: matches!(fighter.act, Act::Arrive { .. }).then_some(deck).or(surface),
            deck: fighter.is_grounded().then_some(deck),
            candle: self.candle * (1.0 - puppet),
            seconds: seconds(scene),
            wearer: fighter.id,
            elite: fighter.elite,
            phase: fighter.phase,
            rank: if is_player { scene.content.rules.rank(fighter.flow.level) } else { 0 },
            cloth: animation.map(|animation| Cloth { knots: &animation.knots, blend: blend(scene, fighter) }),
            ..Dress::default()
        }
    }

    fn wash(&self, scene: &Scene) -> Rgba {
        let (fighter, manner, puppet) = (self.fighter, &scene.content.figures.manner, scene.shadowplay());
        let marked =
            fighter.marks.statuses.iter().rev().find_map(|mark| scene.content.statuses[mark.status].wash);
        if fighter.flash {
            // A team's blows come on nearly every tick, and would blank a boss, or any wind-up.
            let is_watched = fighter.role == Role::Boss || is_winding_up(fighter, scene.content);
            scene.hit_flash().faded(if is_watched { WATCHED_FLASH } else { 1.0 })
        } else if puppet > 0.0 {
            if fighter.role == Role::Player { manner.hero_puppet } else { manner.puppet }.faded(puppet)
        } else if let Some(soak) = open::dripping(fighter, scene.content) {
            manner.soak.faded(soak.time.map_or(1.0, |(left, _)| left.fraction_of(manner.motion.collapse)))
        } else if !fighter.timers.mercy.is_zero() && fighter.is_standing() {
            let left = fighter.timers.mercy.fraction_of(scene.content.rules.mercy);
            manner.mercy.faded(left.sqrt() * (0.7 + 0.3 * flicker(seconds(scene) * 2.0, 0)))
        } else if let Some(lane) = manner.lane.filter(|_| self.lane > 0.0) {
            marked.unwrap_or(lane.mist.faded(0.0)).mix(lane.mist, self.lane)
        } else {
            marked.unwrap_or(Rgba::CLEAR)
        }
    }

    fn smear(&self, scene: &Scene, list: &mut DrawList) {
        let (fighter, figures) = (self.fighter, &scene.content.figures);
        let Posed { rig, placement, .. } = self.posed;
        let actor = Actor::new(scene.content, fighter);
        let stroke = if let Some(active_move) = fighter.active_move() {
            scene.content.stroke(
                rig,
                &scene.content.moves[active_move.of],
                scene.age(active_move.age, fighter.held),
            )
        } else if let Some(share) = actor.flourish(blend(scene, fighter)) {
            let clip = &figures.clips[rig.own(clips::PARRY)];
            Stroke { clip, time: 1.0 + share, spent: share * 1.6, reach: 0.0 }
        } else {
            return;
        };
        figures.draw_smear(rig, &actor.rest(), stroke, placement, scene.shadowplay(), list);
    }

    fn echoes(&self, scene: &Scene, list: &mut DrawList) {
        let (figures, rig) = (&scene.content.figures, self.posed.rig);
        let Some(animation) = scene.run.animations.of(self.fighter.id) else { return };
        let (echoes, puppet) = (&figures.manner.echoes, scene.shadowplay());
        let width = scene.content.kinds[self.fighter.kind].body.width;
        for echo in &animation.echoes {
            // One that lies on the figure itself would only blur it.
            let clear = Ease::Smooth.of(echo.at.distance(scene.feet(self.fighter)) / width - 0.25);
            let Some(attitude) = Attitude::read(&echo.attitude).filter(|_| clear > 0.0) else { continue };
            let faded = (scene.age(echo.age, self.fighter.held) / echoes.last.0 as f32).min(1.0);
            let dress = Dress {
                tint: Rgba::WHITE.faded(echoes.opacity * (1.0 - faded) * clear),
                wash: rig.light.mix(rig.dye, faded).mix(figures.manner.puppet, puppet),
                glow: 0.7 * (1.0 - puppet),
                wearer: self.fighter.id,
                ..Dress::default()
            };
            figures.draw(rig, &rig.pose(&attitude), placement(echo.at, echo.side), &dress, list);
        }
    }
}
