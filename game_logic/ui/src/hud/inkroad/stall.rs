//! The tea stall's board: the three trees, the equipment, and the word that leaves.

use paperwick_api::{Name, Vec2, vec2};
use paperwick_content::inkroad::{Tree, Upgrade};
use paperwick_query::modes::inkroad::kit;
use paperwick_state::inkroad::{Purpose, Road};

use super::Display;
use crate::widgets::{Area, Lettering, Pen, ease, shape};

const SHEET: Area = Area::new(40.0, 36.0, 1200.0, 650.0);
const WORD: f32 = 24.0;

impl Display<'_> {
    pub(super) fn stall(&self, pen: &mut Pen, road: &Road) {
        let (inkroad, colors, age) = (&self.scene.content.inkroad, pen.colors, pen.age(road.age));
        let length = pen.style.timing.enter.0 as f32;
        pen.layer(ease(age, length * 0.4), Vec2::ZERO, |pen| pen.sheet(SHEET, ease(age, length)));
        pen.layer(ease(age - length * 0.6, length), Vec2::ZERO, |pen| {
            let (page, top) = (SHEET.inset(50.0, 34.0), SHEET.inset(50.0, 34.0).strip(0.0, 56.0));
            pen.stamp(shape::TEAPOT, top.left(60.0).centre(), 1.3, pen.sway(0.0), colors.red_ink);
            pen.text(top.after(72.0).left(200.0), Lettering::brush(48.0, colors.ink), &inkroad.signs.stall);
            let purse = inkroad.signs.experience.replace("{}", &road.journey.experience.to_string());
            pen.text(top.inset(300.0, 0.0), Lettering::brush(38.0, colors.red_ink).centred(), &purse);
            self.ware(pen, road, Purpose::Onward, inkroad.kit.onward, top.right(150.0));
            for (index, tree) in inkroad.kit.trees.iter().enumerate() {
                self.tree(pen, road, tree, page.after(372.0 * index as f32).left(356.0).strip(64.0, 420.0));
            }
            self.rack(pen, road, page.strip(492.0, 92.0));
        });
    }

    /// A thing's word, at the left of `area`: on a slip if it can be typed, and bare if not.
    fn ware(&self, pen: &mut Pen, road: &Road, purpose: Purpose, word: Name, area: Area) {
        match road.slate.offer(purpose) {
            Some(offer) => {
                let slip = pen.word_area(offer, area.at(0.0, 0.5), WORD);
                self.offer(
                    pen,
                    road,
                    offer,
                    slip.moved(vec2(slip.size().x / 2.0, 0.0)),
                    paperwick_api::color::Rgba::WHITE,
                );
            }
            None => {
                pen.text(area.after(8.0), Lettering::plain(22.0, pen.colors.faint_ink), &word);
            }
        }
    }

    fn tree(&self, pen: &mut Pen, road: &Road, tree: &Tree, area: Area) {
        let (colors, bought) = (pen.colors, &road.journey.upgrades);
        pen.stamp(tree.badge.emblem, area.strip(0.0, 40.0).left(36.0).centre(), 0.8, 0.0, colors.red_ink);
        pen.text(area.strip(0.0, 40.0).after(44.0), Lettering::brush(32.0, colors.red_ink), &tree.title);
        pen.stroke(area.strip(40.0, 8.0), 1.0, colors.faint_ink.faded(0.6));
        let is_next =
            |it: &Upgrade| !bought.contains(&it.word) && it.needs.is_none_or(|word| bought.contains(&word));
        let heights = |it: &Upgrade| if is_next(it) { 94.0 } else { 32.0 };
        let squeeze = ((area.size().y - 56.0) / tree.upgrades.iter().map(heights).sum::<f32>()).min(1.15);
        let mut top = 56.0;
        for upgrade in &tree.upgrades {
            let place = area.strip(top, heights(upgrade) * squeeze);
            let row = place.strip(0.0, if is_next(upgrade) { 40.0 } else { 30.0 });
            // A bud on the stem that runs from what it needs.
            let bud = row.at(0.0, 0.5) + vec2(14.0, 0.0);
            if tree.upgrades.iter().any(|it| it.needs == Some(upgrade.word)) {
                pen.line([bud, bud + vec2(0.0, place.size().y)], 2.5, colors.faint_ink.faded(0.6));
            }
            let is_bought = bought.contains(&upgrade.word);
            pen.lantern(bud, 24.0, 0.0, f32::from(is_bought), tree.badge.color);
            if is_bought {
                pen.text(row.after(44.0), Lettering::brush(25.0, colors.red_ink), &upgrade.word);
            } else {
                self.ware(
                    pen,
                    road,
                    Purpose::Upgrade(upgrade.word),
                    upgrade.word,
                    row.after(38.0).left(200.0),
                );
                let ink = if upgrade.cost <= road.journey.experience { colors.ink } else { colors.faint_ink };
                pen.text(row.right(70.0), Lettering::plain(22.0, ink).to_right(), &upgrade.cost.to_string());
            }
            if is_next(upgrade) {
                pen.paragraph(
                    place.after(42.0).strip(43.0, place.size().y - 45.0),
                    pen.small(colors.ink),
                    0.0,
                    &upgrade.text,
                );
            }
            top += place.size().y;
        }
    }

    fn rack(&self, pen: &mut Pen, road: &Road, area: Area) {
        let (content, colors, journey) = (self.scene.content, pen.colors, &road.journey);
        let (signs, held) = (&content.inkroad.signs, kit::in_hand(journey, content).word);
        let shown = content
            .inkroad
            .kit
            .equipment
            .iter()
            .filter(|it| it.cost.is_some() || kit::owns(journey, it.word, content));
        let width = (area.size().x / shown.clone().count() as f32).min(300.0);
        pen.stroke(area.strip(-10.0, 8.0), 1.0, colors.faint_ink.faded(0.6));
        for (index, equipment) in shown.enumerate() {
            let place = area.after(width * index as f32).left(width - 14.0);
            let row = place.strip(2.0, 38.0);
            if equipment.word == held {
                pen.text(row, Lettering::brush(25.0, colors.red_ink), &signs.in_hand);
            } else {
                self.ware(pen, road, Purpose::Equip(equipment.word), equipment.word, row.left(150.0));
            }
            if let Some(cost) = equipment.cost.filter(|_| !kit::owns(journey, equipment.word, content)) {
                pen.text(
                    row.left(200.0).right(50.0),
                    Lettering::plain(22.0, colors.ink).to_right(),
                    &cost.to_string(),
                );
            }
            let seconds = format!("{:.1}", equipment.cooldown.seconds());
            let figures =
                signs.blade.replacen("{}", &equipment.damage.to_string(), 1).replacen("{}", &seconds, 1);
            pen.text(place.strip(44.0, 24.0), pen.small(colors.ink), &equipment.title);
            pen.text(place.strip(68.0, 24.0), pen.small(colors.faint_ink), &figures);
        }
    }
}
