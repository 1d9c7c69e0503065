//! Along the river: the player's health, posture and stance, and the five arts.

use libm::sinf;
use paperwick_api::color::Rgba;
use paperwick_api::event::Art;
use paperwick_api::id::ShapeId;
use paperwick_api::input::Action;
use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::Word;
use paperwick_content::schema::{Ability, Advantage, Lean, MECHANIC_SLOT};
use paperwick_query::abilities;
use paperwick_state::fighter::{Facing, Fighter};
use paperwick_state::menus::Trail;
use strum::VariantArray;

use super::{Display, jolt, wash};
use crate::widgets::{Area, Lettering, Pen, shape};

pub(super) const VITALS: Area = Area::new(24.0, 618.0, 364.0, 92.0);
pub(super) const ARTS: Area = Area::new(846.0, 618.0, 410.0, 92.0);
/// The first of the abilities that are pressed with a direction. The rest go leftwards.
const CHORD: Area = Area::new(1128.0, 574.0, 128.0, 40.0);

/// Health as a long lantern that goes dark from its far end.
pub fn health(pen: &mut Pen, area: Area, share: f32, trail: Trail, color: Rgba) {
    pen.tube(area, 1.0, pen.colors.dusk.brightened(0.7));
    if trail.share > share {
        pen.tube(area, trail.share, pen.colors.ember);
    }
    if share > 0.0 {
        pen.glow(
            area.left(area.size().x * share).inset(-30.0, -26.0),
            color.faded(0.2 + 0.06 * pen.flicker(3.0)),
        );
        pen.tube(area, share, color);
    }
    for side in [0.0, 1.0] {
        pen.stamp(shape::TUBE_END, area.at(side, 0.5), area.size().y / 28.0, 0.0, Rgba::WHITE);
    }
}

/// Posture as a bamboo rib that bows, and scorches joint by joint, as it nears breaking.
pub fn posture(pen: &mut Pen, from: Vec2, length: f32, share: f32) {
    const JOINTS: usize = 8;
    let (colors, strain) = (pen.colors, ((share - 0.55) / 0.35).clamp(0.0, 1.0));
    let bow = 13.0 * share * (1.0 + 0.12 * strain * sinf(pen.seconds * 50.0));
    let at = |along: f32| from + vec2(length * along, bow * 4.0 * along * (1.0 - along));
    let rib = |reach: f32| (0..=JOINTS).map(move |step| at(reach * step as f32 / JOINTS as f32));
    pen.line(rib(1.0), 9.0, colors.night);
    pen.line(rib(1.0), 5.0, colors.cord.brightened(0.7));
    if share > 0.01 {
        pen.line(rib(share), 6.0, colors.gold.mix(colors.ember, strain));
    }
    for joint in rib(1.0) {
        pen.line([joint - vec2(0.0, 5.0), joint + vec2(0.0, 5.0)], 2.5, colors.night);
    }
}

impl<'a> Display<'a> {
    pub(super) fn vitals(&self, pen: &mut Pen) {
        let (hero, hud, colors) = (self.fight.hero(), &self.attempt.hud, pen.colors);
        self.part(pen, VITALS, |pen| {
            wash(pen, VITALS.strip(52.0, 42.0).inset(10.0, 0.0));
            let tube = VITALS.strip(4.0, 28.0).inset(10.0, 0.0);
            if self.is_duel() {
                // Its health is in the sky, where rank would be.
                self.flow_row(pen, VITALS.strip(14.0, 36.0).inset(6.0, 0.0));
            } else {
                health(pen, tube, hero.health.share(), hud.health, self.light_of(pen, hero, colors.paper));
                posture(pen, tube.at(0.0, 1.0) + vec2(0.0, 9.0), tube.size().x, hero.posture.share());
            }

            let (row, jolt) = (VITALS.strip(58.0, 34.0).after(6.0), jolt(pen, hud.stance, 14.0));
            let is_waiting = !abilities::is_mechanic_ready(hero, self.scene.content);
            let cap = pen.keycap(row.left(84.0), 0.0, &pen.action_cap(Action::Mechanic), is_waiting);
            let row = row.after(cap + 10.0);
            pen.layer(1.0 - 0.6 * jolt, vec2(0.0, -8.0 * jolt), |pen| {
                let (width, hint) = self.mechanic_state(pen, row.left(row.size().x - 160.0), hero, 27.0);
                pen.text(row.after(width + 12.0), pen.small(colors.faint_cream).rimmed(colors.night), hint);
            });
        });
    }

    /// Names a fighter's stance or mechanic, over a stroke that is its gauge. Gives the width, and a hint.
    pub(super) fn mechanic_state(
        &self,
        pen: &mut Pen,
        area: Area,
        fighter: &Fighter,
        size: f32,
    ) -> (f32, &'a str) {
        let (content, colors) = (self.scene.content, pen.colors);
        let lettering = |color| Lettering::brush(size, color).rimmed(colors.night);
        if let Some(readout) = abilities::readout(fighter, content) {
            let color = if readout.lit { colors.cream } else { colors.gold };
            let width = pen.width(lettering(color), readout.label).min(area.size().x);
            let track = Area::new(area.min.x - 2.0, area.centre().y + size * 0.44, width + 10.0, 9.0);
            if readout.lit {
                pen.glow(
                    area.left(width).inset(-30.0, -16.0),
                    colors.ember.faded(0.5 + 0.2 * pen.flicker(0.0)),
                );
            }
            pen.stroke(track, 1.0, colors.dusk);
            pen.stroke(track, readout.gauge, if readout.lit { colors.cream } else { colors.ember });
            return (pen.text(area, lettering(color), readout.label), readout.hint);
        }
        let Some(stance) = content.kinds[fighter.kind].stances.get(fighter.stance) else { return (0.0, "") };
        let beats = stance.beats.map(|beats| match beats {
            Advantage::Guards => Word::BeatsGuards,
            Advantage::Polearms => Word::BeatsPolearms,
            Advantage::Heavies => Word::BeatsHeavies,
        });
        (
            pen.text(area, lettering(colors.gold), &stance.title),
            beats.map_or("", |word| &content.interface.words.phrases[word]),
        )
    }

    fn flow_row(&self, pen: &mut Pen, row: Area) {
        let (rules, level) = (&self.scene.content.rules, self.attempt.hud.flow);
        let (rank, color) = (&rules.ranks[rules.rank(level)], pen.style.ranks[rules.rank(level)]);
        pen.text(
            row.left(52.0),
            Lettering::brush(32.0, color).rimmed(pen.colors.night).centred(),
            &rank.letter,
        );
        health(
            pen,
            row.after(66.0).strip(9.0, 18.0).left(240.0),
            level / rules.flow.most,
            Trail::default(),
            color,
        );
    }

    pub(super) fn arts(&self, pen: &mut Pen) {
        let width = ARTS.size().x / Art::VARIANTS.len() as f32;
        let kit = &self.scene.content.kinds[self.fight.hero().kind].kit;
        self.part(pen, ARTS, |pen| {
            let is_had = |it: &&Ability| !abilities::is_barred(self.fight.hero(), it);
            for ability in kit.iter().filter(|it| it.slot != MECHANIC_SLOT).filter(is_had) {
                match ability.slot.checked_sub(MECHANIC_SLOT + 1) {
                    None => self.art(pen, ARTS.after(width * ability.slot as f32).left(width), ability),
                    Some(place) => {
                        self.chord(pen, CHORD.moved(vec2(-CHORD.size().x * place as f32, 0.0)), ability)
                    }
                }
            }
        });
    }

    /// A lantern afloat, which fills with light as its art comes back.
    fn art(&self, pen: &mut Pen, area: Area, ability: &Ability) {
        let (hero, colors, (emblem, color)) = (self.fight.hero(), pen.colors, badge(pen, ability));
        let (whole, needs_flow, ready) =
            (ability.cooldown, ability.flow_needed(), self.attempt.hud.ready[ability.slot]);
        let (cooldown, is_ready) = (hero.timers.cooldowns[ability.slot], ready.value == 1);
        let is_playing = super::memory::is_playing(ability, self.fight, self.scene.content);
        let (lit, waiting) = if is_ready {
            (1.0, None)
        } else if is_playing {
            (0.99, None)
        } else if !cooldown.is_zero() {
            let seconds = cooldown.0.div_ceil(TICKS_PER_SECOND).to_string();
            (0.99 - cooldown.fraction_of(whole), Some(seconds))
        } else if hero.flow.level < needs_flow {
            (0.99 * hero.flow.level / needs_flow, None)
        } else {
            (0.0, None)
        };
        let (angle, jolt) = (pen.sway(ability.slot as f32 * 1.7), jolt(pen, ready, 20.0));
        let at = area.at(0.5, 0.0) + vec2(0.0, 29.0 + 30.0 * angle);
        let scale = 1.0 + jolt * if is_ready { 0.3 } else { -0.2 };
        pen.lantern(at, 58.0 * scale, angle, lit, color);
        let ink = if is_ready {
            colors.ink
        } else {
            colors.faint_cream.faded(if waiting.is_some() { 0.25 } else { 0.7 })
        };
        pen.stamp(emblem, at, 0.88 * scale, angle, ink);
        let foot = area.strip(60.0, 32.0).inset(2.0, 0.0);
        if let Some(seconds) = waiting {
            pen.text(
                Area::around(at, 50.0, 40.0),
                pen.label(colors.cream).centred().rimmed(colors.night),
                &seconds,
            );
        }
        if cooldown.is_zero() && hero.flow.level < needs_flow {
            let need = format!("{} {}", pen.phrase(Word::Flow), needs_flow);
            pen.text(foot, pen.small(colors.faint_cream).centred().rimmed(colors.night), &need);
        } else {
            pen.keycap(foot, 0.5, &pen.action_cap(ability.button), !is_ready);
        }
    }

    /// Read from the left, as it is pressed: the direction, the button, and what comes of them.
    fn chord(&self, pen: &mut Pen, area: Area, ability: &Ability) {
        let (hero, colors, (emblem, color)) = (self.fight.hero(), pen.colors, badge(pen, ability));
        let is_ready = self.attempt.hud.ready[ability.slot].value == 1;
        let tip = ability.with.map_or(Vec2::ZERO, |lean| lean_towards(lean, hero.facing));
        let (centre, wing) = (area.left(26.0).centre(), tip.perp() * 9.0);
        for (width, color) in
            [(9.0, colors.night), (4.5, if is_ready { colors.cream } else { colors.faint_cream })]
        {
            pen.line(
                [centre + wing - tip * 5.0, centre + tip * 5.0, centre - wing - tip * 5.0],
                width,
                color,
            );
        }
        let cap = pen.keycap(area.after(26.0).left(56.0), 0.0, &pen.action_cap(ability.button), !is_ready);
        let (at, angle) = (area.after(28.0 + cap).left(40.0).centre(), pen.sway(ability.slot as f32 * 1.7));
        pen.lantern(
            at,
            40.0,
            angle,
            if is_ready { 1.0 } else { 0.9 * abilities::rested(hero, ability) },
            color,
        );
        pen.stamp(emblem, at, 0.6, angle, if is_ready { colors.ink } else { colors.faint_cream });
    }
}

fn lean_towards(lean: Lean, facing: Facing) -> Vec2 {
    match lean {
        Lean::Up => Vec2::NEG_Y,
        Lean::Down => Vec2::Y,
        Lean::Ahead => Vec2::X * facing.sign(),
        Lean::Back => Vec2::X * -facing.sign(),
    }
}

/// Its lantern's emblem and colour.
pub(super) fn badge(pen: &Pen, ability: &Ability) -> (ShapeId, Rgba) {
    let usual = &pen.style.arts[Art::on(ability.button).unwrap_or_default()];
    (
        ability.emblem.unwrap_or(ability.art().map_or(shape::FLAME, |_| usual.emblem)),
        ability.color.unwrap_or(usual.color),
    )
}
