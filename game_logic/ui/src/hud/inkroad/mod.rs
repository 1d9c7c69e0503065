//! Inkroad's HUD. Every word of a battle lies in one band over the fighters, and none moves while it is read.

mod battle;
mod ideas;
mod scene;
mod stall;
mod stances;

use paperwick_content::inkroad::LegPlan;
use paperwick_content::interface::Word;
use paperwick_query::modes::inkroad::ideas::progress;
use paperwick_query::modes::inkroad::{kit, legs, road};
use paperwick_state::fight::Fight;
use paperwick_state::inkroad::{Battle, Leg, Offer, Road};

use super::hero::health;
use super::{Display, wash};
use crate::widgets::{Area, Lettering, Pen, grouped, shape};

const STANDING: Area = Area::new(28.0, 14.0, 340.0, 92.0);
const VITALS: Area = Area::new(24.0, 618.0, 400.0, 92.0);

/// Between the fighters' feet and whatever is written below them.
const WARNING: Area = Area::new(240.0, 512.0, 800.0, 44.0);
const UNDER_THE_STALL: Area = Area::new(240.0, 672.0, 800.0, 40.0);

/// In a scene: the top of its line, with the speaker's name.
pub fn dialogue_top(fight: &Fight) -> Option<f32> {
    matches!(road(fight)?.leg, Leg::Scene(_)).then_some(scene::LINE.min.y - 36.0)
}

impl Display<'_> {
    pub(super) fn inkroad(&self, pen: &mut Pen, road: &Road) {
        match &road.leg {
            Leg::Battle(battle) => {
                self.tide(pen, road, battle);
                self.typing_vitals(pen, road);
                self.on_the_road(pen, road, battle);
                self.rank(pen);
                self.boss(pen);
                self.caption(pen);
                self.battle_notices(pen, road, battle);
                self.idea(pen, road, battle);
                if self.fight.hero().is_standing() {
                    self.secret(pen, road);
                    self.items(pen, road);
                    self.stances(pen, road, battle);
                    self.over_the_stations(pen, road, battle);
                }
            }
            Leg::Stall => self.stall(pen, road),
            Leg::Scene(telling) => self.scene(pen, road, telling),
            Leg::Setting | Leg::Done => {}
        }
        if self.attempt.in_earnest {
            let area = if road.leg == Leg::Stall { UNDER_THE_STALL } else { WARNING };
            pen.typing_warning(area, self.word_to_try(pen, road));
        }
    }

    /// A word on offer that stands for those which must be typed to go on.
    fn word_to_try<'a>(&self, pen: &Pen, road: &'a Road) -> Option<&'a str> {
        let mut words = road.slate.offers.iter().map(|offer| offer.word.as_str());
        let is_typable = |word: &str| pen.viewpoint.script.types(word);
        // With a list in another alphabet, a battle has words of both, and the list's are the ones that strike.
        let types_the_list =
            self.scene.content.inkroad.dictionary.all().next().is_some_and(|it| is_typable(it));
        if matches!(road.leg, Leg::Battle(_)) && types_the_list {
            return None;
        }
        words.find(|word| !is_typable(word))
    }

    fn on_the_road(&self, pen: &mut Pen, road: &Road, battle: &Battle) {
        let (content, colors) = (self.scene.content, pen.colors);
        let Some(LegPlan::Battle { foes, .. }) = legs::plan(&road.journey, content) else { return };
        self.part(pen, STANDING, |pen| {
            let score = Lettering::brush(46.0, colors.cream).rimmed(colors.night);
            pen.text(STANDING.strip(0.0, 52.0).left(220.0), score, &grouped(self.attempt.hud.score));
            let (row, speed) = (STANDING.strip(58.0, 34.0), road.journey.keys.words_a_minute().round());
            let speed = content.inkroad.signs.speed.replace("{}", &speed.to_string());
            let row = row
                .after(pen.text(row.left(150.0), pen.body(colors.cream).rimmed(colors.night), &speed) + 14.0);
            let left = foes.len().saturating_sub(battle.sent) + battle.foes.len();
            let is_endless = progress(road, battle, content).is_some();
            if left > 0 && self.fight.boss().is_none() && !is_endless {
                pen.stamp(shape::FLAME, row.left(18.0).centre(), 0.6, pen.sway(0.0) * 3.0, colors.marsh);
                pen.text(
                    row.after(24.0),
                    pen.body(colors.marsh).rimmed(colors.night),
                    &pen.words.fill(Word::EnemiesLeft, &[&left]),
                );
            }
        });
    }

    fn typing_vitals(&self, pen: &mut Pen, road: &Road) {
        let (content, colors, hero) = (self.scene.content, pen.colors, self.fight.hero());
        let sign = stances::sign(road.stance, content);
        self.part(pen, VITALS, |pen| {
            wash(pen, VITALS.strip(38.0, 56.0).inset(10.0, 0.0));
            let color =
                if road.shelter.is_zero() { self.light_of(pen, hero, colors.paper) } else { colors.gold };
            health(
                pen,
                VITALS.strip(4.0, 28.0).inset(10.0, 0.0).left(344.0),
                hero.health.share(),
                self.attempt.hud.health,
                color,
            );
            let row = VITALS.strip(38.0, 32.0).after(8.0);
            let width = pen.text(
                row.left(110.0),
                Lettering::brush(27.0, sign.badge.color).rimmed(colors.night),
                &sign.title,
            );
            pen.text(row.after(width + 12.0), pen.small(colors.faint_cream).rimmed(colors.night), &sign.text);
            let blade = &kit::in_hand(&road.journey, content).title;
            pen.text(VITALS.strip(70.0, 24.0).after(8.0), pen.small(colors.gold).rimmed(colors.night), blade);
        });
    }

    /// While one word is in hand, the others stand back.
    fn offer(
        &self,
        pen: &mut Pen,
        road: &Road,
        offer: &Offer,
        area: Area,
        paper: paperwick_api::color::Rgba,
    ) {
        let is_passed_over = !offer.is_in_hand() && road.slate.in_hand().is_some();
        let stray = road.slate.stray.map_or(0.0, |age| 1.0 - crate::widgets::ease(pen.age(age), 14.0));
        let paper =
            paper.mix(pen.colors.ember, 0.35 * stray).brightened(if is_passed_over { 0.72 } else { 1.0 });
        pen.word(offer, area, paper, self.scene.content);
    }
}
