//! Over each foe's station: its word, its timer and its health. Also the secret, and what is announced.

use paperwick_api::event::Role;
use paperwick_api::id::{FighterId, ShapeId};
use paperwick_api::{VIEW, Vec2, vec2};
use paperwick_content::inkroad::{LegPlan, Secret};
use paperwick_query::modes::inkroad::{ideas, kit, legs};
use paperwick_state::inkroad::{Battle, Foe, Offer, Purpose, Road, Veil};

use super::Display;
use crate::hud::wash;
use crate::widgets::{Area, Lettering, Pen, come_and_go, ease, shape};

const WORD: f32 = 29.0;
/// Neighbours take turns between these heights, so that long words do not meet.
const ROWS: [f32; 2] = [318.0, 224.0];
/// Where a boss's line may lie: under its health, and over the words of its company.
const LINE: Area = Area::new(296.0, 128.0, 708.0, 44.0);
const TITLE: Area = Area::new(380.0, 108.0, 520.0, 76.0);
const NOTICE: Area = Area::new(300.0, 574.0, 680.0, 40.0);

impl Display<'_> {
    /// By the battle's own camera, and not the picture's, which shakes and leans.
    fn over(&self, station: usize) -> Vec2 {
        let field = &self.scene.content.inkroad.rules.field;
        let from_home = field.stations.get(station).copied().unwrap_or_default();
        vec2(VIEW.x / 2.0 - field.camera + from_home, ROWS[station % 2])
    }

    pub(super) fn over_the_stations(&self, pen: &mut Pen, road: &Road, battle: &Battle) {
        let signs = &self.scene.content.inkroad.signs;
        let favoured = ideas::favoured(ideas::variation(&road.journey, self.scene.content), battle);
        for foe in &battle.foes {
            self.gauges(pen, road, foe);
            if favoured == Some(foe.id) {
                let at = self.over(foe.station);
                pen.glow(Area::around(at, 260.0, 130.0), signs.riposte.faded(0.45));
                pen.lantern(at - vec2(0.0, 50.0), 36.0, pen.sway(0.0), 1.0, signs.riposte);
            }
        }
        for offer in road.slate.finished.iter().chain(&road.slate.offers) {
            let (Purpose::Attack(id) | Purpose::Riposte(id)) = offer.purpose else { continue };
            let is_riposte = matches!(offer.purpose, Purpose::Riposte(_));
            // Where there is a line, a riposte has the place that the word would have had.
            let is_over_a_word = is_riposte && !self.has_lines(battle, id);
            let at = self.over(offer.station) - vec2(0.0, if is_over_a_word { 50.0 } else { 0.0 });
            if offer.is_line() {
                self.boss_line(pen, road, offer);
                continue;
            }
            if offer.wanted().is_none() {
                pen.finished_word(offer, at, WORD);
                continue;
            }
            let area = pen.word_area(offer, at, WORD);
            let area = area.moved(vec2((VIEW.x - 14.0 - area.max.x).min(0.0), 0.0));
            if let Some(body) =
                self.fight.index_of(id).map(|index| self.bodies[index]).filter(|_| offer.written > 0)
            {
                pen.stamp(
                    shape::ARROW,
                    body.at(0.5, 0.0) - vec2(0.0, 22.0),
                    1.1,
                    std::f32::consts::FRAC_PI_2,
                    pen.colors.gold,
                );
            }
            self.offer(
                pen,
                road,
                offer,
                area,
                if is_riposte || favoured == Some(id) { signs.riposte } else { signs.attack.badge.color },
            );
            if offer.veil == Veil::Backwards {
                let lettering = pen.small(pen.colors.marsh).centred().rimmed(pen.colors.night);
                pen.text(area.strip(-30.0, 26.0).inset(-50.0, 0.0), lettering, &signs.backwards);
            }
        }
    }

    fn has_lines(&self, battle: &Battle, id: FighterId) -> bool {
        let inkroad = &self.scene.content.inkroad;
        let plan = battle.foes.iter().find(|foe| foe.id == id).and_then(|foe| inkroad.foes.get(&foe.name));
        plan.is_some_and(|plan| inkroad.themes.lines.contains_key(&plan.kind))
    }

    fn boss_line(&self, pen: &mut Pen, road: &Road, offer: &Offer) {
        let (signs, colors) = (&self.scene.content.inkroad.signs, pen.colors);
        let size = WORD * (LINE.size().x / pen.word_area(offer, LINE.centre(), WORD).size().x).min(1.0);
        if offer.wanted().is_none() {
            return pen.finished_word(offer, LINE.centre() + vec2(0.0, 30.0), size);
        }
        self.offer(pen, road, offer, pen.word_area(offer, LINE.centre(), size), signs.attack.badge.color);
        if offer.written > 0 {
            let (key, text) =
                if offer.is_in_hand() { ("Backspace", &signs.set_down) } else { ("Space", &signs.take_up) };
            let (cap, lettering) = (pen.key_cap(key), pen.small(colors.faint_cream).rimmed(colors.night));
            pen.prompt(
                LINE.strip(LINE.size().y + 8.0, 30.0).left(320.0),
                0.0,
                &[cap],
                lettering,
                text,
                false,
            );
        }
    }

    /// Its timer is a fuse that burns towards the blow, which is a ring if it can be guarded and a burst if not.
    fn gauges(&self, pen: &mut Pen, road: &Road, foe: &Foe) {
        let (content, colors) = (self.scene.content, pen.colors);
        let (Some(fighter), Some(plan)) = (self.fight.fighter(foe.id), content.inkroad.foes.get(&foe.name))
        else {
            return;
        };
        let fuse = Area::around(self.over(foe.station) + vec2(8.0, 36.0), 116.0, 8.0);
        let is_near = foe.timer <= content.inkroad.rules.defence.parry_window;
        let fire = if is_near { colors.ember } else { colors.gold };
        let burning = fuse.left(fuse.size().x * foe.timer.fraction_of(foe.timer_length));
        pen.fill(fuse.inset(-2.0, -2.0), colors.night.faded(0.85), colors.night.faded(0.85));
        pen.fill(burning, fire, fire);
        pen.glow(Area::around(burning.at(1.0, 0.5), 34.0, 34.0), fire.faded(0.6 + 0.3 * pen.flicker(0.0)));
        let is_unblockable = content.moves[plan.attacks[foe.attack % plan.attacks.len()]].is_unblockable();
        let emblem: ShapeId = if is_unblockable { shape::BURST } else { shape::RING };
        let (at, throb) = (
            fuse.at(0.0, 0.5) - vec2(17.0, 0.0),
            f32::from(is_near) * 0.14 * (1.0 + libm::sinf(pen.seconds * 16.0)),
        );
        pen.disc(at, 27.0 + 30.0 * throb, colors.night);
        pen.stamp(
            emblem,
            at,
            0.56 + throb,
            0.0,
            if is_near && road.guards > 0 && !is_unblockable { colors.cream } else { fire },
        );
        if fighter.role != Role::Boss {
            let bar = fuse.strip(14.0, 5.0);
            pen.fill(bar.inset(-2.0, -1.5), colors.night.faded(0.85), colors.night.faded(0.85));
            pen.fill(bar.left(bar.size().x * fighter.health.share()), colors.marsh, colors.marsh);
        }
    }

    fn its_secret(&self, road: &Road) -> Option<&Secret> {
        match legs::plan(&road.journey, self.scene.content)? {
            LegPlan::Battle { secret, .. } => secret.as_ref(),
            LegPlan::Scene(_) | LegPlan::Stall => None,
        }
    }

    /// Faint, as if written on the scenery, until it is begun. One that needs sight is only a glint without it.
    pub(super) fn secret(&self, pen: &mut Pen, road: &Road) {
        let (content, Some(secret)) = (self.scene.content, self.its_secret(road)) else { return };
        let at =
            vec2(VIEW.x / 2.0 - content.inkroad.rules.field.camera, content.arenas[self.fight.arena].ground)
                + secret.at;
        let color = content.inkroad.signs.secret;
        match road.slate.offer(Purpose::Secret(secret.word)) {
            Some(offer) if offer.written > 0 => {
                pen.word(offer, pen.word_area(offer, at, 24.0), color, content)
            }
            Some(offer) => {
                pen.glow(Area::around(at, 170.0, 80.0), color.faded(0.1 + 0.12 * pen.flicker(0.0)));
                let lettering =
                    Lettering::brush(25.0, color.brightened(0.8)).centred().rimmed(pen.colors.night);
                pen.text(Area::around(at, 220.0, 34.0), lettering, &offer.word);
            }
            None if !road.journey.secrets.contains(&secret.word)
                && !kit::perks(&road.journey, content).sees =>
            {
                pen.stamp(
                    shape::BURST,
                    at,
                    0.2 + 0.15 * pen.flicker(1.0),
                    pen.seconds * 0.6,
                    color.faded(0.6),
                );
            }
            None => {}
        }
    }

    pub(super) fn battle_notices(&self, pen: &mut Pen, road: &Road, battle: &Battle) {
        let (content, colors, length) = (self.scene.content, pen.colors, pen.style.timing.banner.0 as f32);
        let Some(LegPlan::Battle { title, .. }) = legs::plan(&road.journey, content) else { return };
        let (text, age, paint) = match battle.won {
            Some(since) => (&content.inkroad.signs.won, pen.age(since), colors.night),
            None => (title, pen.age(road.age) * 1.3, colors.red_ink),
        };
        pen.layer(come_and_go(age + 6.0, length + 6.0, 14.0), Vec2::ZERO, |pen| {
            pen.swash(TITLE, ease(age, 16.0), paint);
            pen.text(
                TITLE.inset(70.0, 10.0),
                Lettering::brush(46.0, colors.cream).centred().rimmed(paint),
                text,
            );
        });
        let found =
            self.its_secret(road).zip(battle.found).map(|(secret, age)| (&secret.text, pen.age(age), 260.0));
        let field = &content.inkroad.rules.field;
        let twist = battle.foes.iter().find_map(|foe| content.inkroad.foes.get(&foe.name)?.twist.as_ref());
        let Some((text, age, length)) = found.or(twist.map(|twist| {
            (&twist.hint, pen.age(road.age) - (field.opening + field.briefing).0 as f32, 600.0)
        })) else {
            return;
        };
        pen.layer(come_and_go(age, length, 16.0), Vec2::ZERO, |pen| {
            wash(pen, NOTICE);
            pen.text(NOTICE, pen.body(colors.cream).centred().rimmed(colors.night), text);
        });
    }
}
