//! Over the float: the words of Defence and Magic, with the guard and the meter. On the river: the items.

use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::inkroad::StanceSign;
use paperwick_content::interface::Badge;
use paperwick_query::modes::inkroad::{ideas, kit};
use paperwick_state::inkroad::{Battle, Purpose, Road, Stance};

use super::Display;
use crate::hud::hero::health;
use crate::widgets::{Area, Pen, shape};

const WORD: f32 = 27.0;
/// The emblems that the rows hang from.
const CAST: Vec2 = vec2(50.0, 152.0);
const GATHER: Vec2 = vec2(50.0, 218.0);
const DEFEND: Vec2 = vec2(50.0, 318.0);
const ITEMS: Area = Area::new(450.0, 622.0, 810.0, 88.0);

pub fn sign(stance: Stance, content: &Content) -> &StanceSign {
    let signs = &content.inkroad.signs;
    match stance {
        Stance::Attack => &signs.attack,
        Stance::Defence => &signs.defence,
        Stance::Magic => &signs.magic,
    }
}

impl Display<'_> {
    pub(super) fn stances(&self, pen: &mut Pen, road: &Road, battle: &Battle) {
        let (content, colors) = (self.scene.content, pen.colors);
        let (signs, rules, perks) =
            (&content.inkroad.signs, &content.inkroad.rules, kit::perks(&road.journey, content));
        if battle.sent == 0 || battle.won.is_some() {
            return;
        }
        let label = |pen: &mut Pen, from: Vec2, text: &str, color| {
            pen.text(
                Area::new(from.x + 30.0, from.y + 25.0, 210.0, 26.0),
                pen.small(color).rimmed(colors.night),
                text,
            );
        };
        if ideas::allows_guards(&road.journey, content) || road.guards > 0 {
            self.row(pen, road, DEFEND, Purpose::Defend, &signs.defence.badge, road.guards > 0);
            let is_due = perks.parries
                && battle
                    .foes
                    .iter()
                    .any(|foe| foe.timer <= rules.defence.parry_window + rules.defence.cooldown);
            match (is_due, road.guards) {
                (true, _) => label(pen, DEFEND, &signs.parry_now, colors.gold),
                (false, 0) => label(pen, DEFEND, &signs.guard, colors.faint_cream),
                (false, _) => label(pen, DEFEND, &signs.guarded, colors.cream),
            }
        }
        for guard in 1..road.guards {
            pen.stamp(
                shape::RING,
                DEFEND + vec2(0.0, 14.0 + 22.0 * guard as f32),
                0.45,
                0.0,
                signs.defence.badge.color,
            );
        }

        self.row(pen, road, GATHER, Purpose::Gather, &signs.magic.badge, false);
        let meter = Area::new(GATHER.x + 36.0, GATHER.y + 31.0, 62.0 * perks.tiers as f32, 14.0);
        health(pen, meter, road.meter / perks.tiers as f32, Default::default(), signs.magic.badge.color);
        for tier in 1..perks.tiers {
            let along = tier as f32 / perks.tiers as f32;
            pen.line([meter.at(along, -0.1), meter.at(along, 1.1)], 4.0, colors.night);
        }
        if let Some(&spell) =
            (road.meter as usize).checked_sub(1).and_then(|tier| rules.magic.spells.get(tier))
        {
            self.row(pen, road, CAST, Purpose::Cast, &pen.style.arts[spell], true);
            label(
                pen,
                CAST - vec2(0.0, 76.0),
                content.arts.on(spell).map_or("", |art| &art.title),
                colors.gold,
            );
        }
    }

    /// A lantern that fills as its next word comes, and that word beside it.
    fn row(&self, pen: &mut Pen, road: &Road, at: Vec2, purpose: Purpose, badge: &Badge, is_lit: bool) {
        let waited = road.slate.wait(purpose).map_or(0.99, |wait| 0.99 - wait.left.fraction_of(wait.length));
        pen.lantern(at, 48.0, 0.0, if is_lit { 1.0 } else { waited }, badge.color);
        pen.stamp(badge.emblem, at, 0.72, 0.0, if is_lit { pen.colors.ink } else { pen.colors.cream });
        let paper = sign(
            if purpose == Purpose::Defend { Stance::Defence } else { Stance::Magic },
            self.scene.content,
        )
        .badge
        .color;
        for offer in
            road.slate.finished.iter().chain(&road.slate.offers).filter(|offer| offer.purpose == purpose)
        {
            let area = pen.word_area(offer, at, WORD);
            let area = area.moved(vec2(34.0 + area.size().x / 2.0, 0.0));
            match offer.wanted() {
                Some(_) => self.offer(pen, road, offer, area, paper),
                None => pen.finished_word(offer, area.centre(), WORD),
            }
        }
    }

    pub(super) fn items(&self, pen: &mut Pen, road: &Road) {
        let (content, colors) = (self.scene.content, pen.colors);
        let (mut rest, items) = (ITEMS, kit::items(&road.journey, content));
        for item in items.iter().rev() {
            let (purpose, width) =
                (Purpose::Item(item.word), (ITEMS.size().x / items.len() as f32).min(162.0));
            let place = rest.right(width);
            rest.max.x -= width;
            self.part(pen, place, |pen| {
                let (top, foot) = (place.strip(0.0, 40.0).centre(), place.strip(46.0, 28.0));
                match (road.slate.offer(purpose), road.slate.wait(purpose)) {
                    (Some(offer), _) => self.offer(
                        pen,
                        road,
                        offer,
                        pen.word_area(offer, top, 23.0),
                        colors.paper.mix(item.badge.color, 0.35),
                    ),
                    (None, wait) => {
                        let (back, at) = (
                            wait.map_or(0.99, |it| 0.99 - it.left.fraction_of(it.length)),
                            top - vec2(20.0, 0.0),
                        );
                        pen.lantern(at, 42.0, 0.0, back, item.badge.color);
                        pen.stamp(item.badge.emblem, at, 0.62, 0.0, colors.cream);
                        let seconds = wait.map(|wait| wait.left.0.div_ceil(TICKS_PER_SECOND).to_string());
                        let lettering = pen.body(colors.cream).rimmed(colors.night);
                        pen.text(
                            Area::new(top.x + 8.0, top.y - 16.0, 60.0, 32.0),
                            lettering,
                            &seconds.unwrap_or_default(),
                        );
                    }
                }
                pen.text(foot, pen.small(colors.faint_cream).centred().rimmed(colors.night), &item.text);
            });
        }
    }
}
