//! The state of the Guttered: small bars over those that are hurt, and a boss's own.

use std::f32::consts::FRAC_PI_2;

use paperwick_api::event::Role;
use paperwick_api::input::Action;
use paperwick_api::{Vec2, vec2};
use paperwick_state::fighter::{Act, Fighter, Stun};

use super::Display;
use super::hero::{health, posture};
use crate::widgets::{Area, Cap, Lettering, Pen, ease, shape};

const BOSS: Area = Area::new(390.0, 12.0, 500.0, 86.0);

impl Display<'_> {
    pub(super) fn over_foes(&self, pen: &mut Pen) {
        let (colors, (min, max)) = (pen.colors, pen.viewpoint.corners());
        let targets = self.fight.people().filter_map(|person| {
            (self.scene.modules.rules.finisher_target)(self.fight, self.scene.content, person)
        });
        let targets: Vec<_> = targets.map(|foe| foe.id).collect();
        for (fighter, body) in self.fight.fighters.iter().zip(&self.bodies) {
            let over = body.at(0.5, 0.0) - vec2(0.0, 38.0);
            let is_foe =
                fighter.is_standing() && self.fight.people().any(|person| person.team != fighter.team);
            if !is_foe || !(Area { min, max }).inset(40.0, 40.0).contains(over) {
                continue;
            }
            if let Act::Stun { why: Stun::Broken, age, length } = fighter.act {
                // It sags when broken, so the prompt goes by its head and not by its full height.
                let head = self.to_view.transform_point2((self.scene.modules.view.head)(self.scene, fighter));
                let at = vec2(over.x, (head.y - 64.0).max(over.y));
                let left = 1.0 - self.scene.age(age, fighter.held) / length.0.max(1) as f32;
                let distance = |person: &&Fighter| person.position.distance(fighter.position) as u32;
                let nearest = self.fight.people().filter(|it| it.team != fighter.team).min_by_key(distance);
                self.finisher_prompt(
                    pen,
                    &pen.player_cap(nearest.and_then(Fighter::player).unwrap_or(0), Action::Attack),
                    at,
                    ease(pen.age(age) + 2.0, 8.0),
                    left,
                    targets.contains(&fighter.id),
                );
                continue;
            }
            let (life, strain) = (fighter.health.share(), fighter.posture.share());
            // A raised weapon and its tell are where the bars would be, and matter more.
            let is_striking = fighter.token().is_some() && fighter.active_move().is_some();
            if matches!(fighter.role, Role::Boss | Role::Player)
                || is_striking
                || life >= 1.0 && strain <= 0.0
            {
                continue;
            }
            let bar = Area::around(over, 46.0, 4.0);
            pen.fill(bar.inset(-1.5, -1.5), colors.night.faded(0.8), colors.night.faded(0.8));
            pen.fill(bar.left(46.0 * life), colors.marsh, colors.marsh);
            if strain > 0.0 {
                let (cane, color) =
                    (bar.strip(7.0, 3.0).left(46.0 * strain), colors.gold.mix(colors.ember, strain));
                pen.fill(cane.inset(-1.5, -1.5), colors.night.faded(0.8), colors.night.faded(0.8));
                pen.fill(cane, color, color);
            }
        }
    }

    /// The attack button, over a foe that is open, with the share of its time that is `left`. It lights in reach.
    fn finisher_prompt(&self, pen: &mut Pen, cap: &Cap, over: Vec2, arrived: f32, left: f32, in_reach: bool) {
        let colors = pen.colors;
        let at = over - vec2(0.0, 14.0 + if in_reach { 2.5 * libm::sinf(pen.seconds * 9.0) } else { 0.0 });
        pen.layer(arrived, vec2(0.0, 12.0 * (1.0 - arrived)), |pen| {
            if in_reach {
                pen.glow(Area::around(at, 110.0, 100.0), colors.ember.faded(0.7));
            }
            pen.stamp(shape::ARROW, at + vec2(0.0, 23.0), 0.9, FRAC_PI_2, colors.ember);
            let width = pen.keycap(Area::around(at, 80.0, 32.0), 0.5, cap, !in_reach);
            pen.fill(Area::around(at - vec2(0.0, 21.0), width * left, 3.0), colors.gold, colors.gold);
        });
    }

    pub(super) fn boss(&self, pen: &mut Pen) {
        let Some(boss) = self.fight.boss() else { return };
        let (hud, kind, colors) = (&self.attempt.hud, &self.scene.content.kinds[boss.kind], pen.colors);
        let (arrived, kindled) = (ease(pen.age(hud.boss.age), 16.0), ease(pen.age(hud.boss.age), 70.0));
        pen.layer(arrived, vec2(0.0, -20.0 * (1.0 - arrived)), |pen| {
            self.part(pen, BOSS, |pen| {
                let name = Lettering::brush(30.0, colors.marsh).rimmed(colors.night).centred();
                pen.text(BOSS.strip(0.0, 36.0), name, &kind.look(boss.tier).title);
                let (tube, share) = (BOSS.strip(40.0, 22.0).inset(10.0, 0.0), boss.health.share());
                let trail = if kindled < 1.0 { Default::default() } else { hud.boss_health };
                health(pen, tube, share * kindled, trail, colors.marsh);
                for &phase in &kind.phases {
                    pen.line([tube.at(phase, 0.0), tube.at(phase, 1.0)], 4.0, colors.night);
                    let color = if share > phase { colors.gold } else { colors.dusk };
                    pen.stamp(shape::ARROW, tube.at(phase, 0.0), 0.6, FRAC_PI_2, color);
                }
                posture(pen, tube.at(0.0, 1.0) + vec2(0.0, 9.0), tube.size().x, boss.posture.share());
            });
        });
    }
}
