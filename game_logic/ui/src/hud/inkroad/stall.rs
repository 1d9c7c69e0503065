//! The tea stall's board: the three trees, the equipment, and the word that leaves.

use paperwick_api::{Name, Vec2, vec2};
use paperwick_content::inkroad::{Tree, Upgrade};
use paperwick_content::interface::SMALLEST_TEXT;
use paperwick_query::modes::inkroad::kit;
use paperwick_state::inkroad::{Purpose, Road};

use super::Display;
use crate::widgets::{Area, Lettering, Pen, ease, shape};

const SHEET: Area = Area::new(40.0, 36.0, 1200.0, 650.0);
const WORD: f32 = 22.0;
/// The heights of an upgrade's word, on a slip and bare, and of a line of what it does.
const SLIP: f32 = 41.0;
const BARE: f32 = 26.0;
const TEXT: f32 = 22.0;
/// From a tree's edge to its writing.
const INDENT: f32 = 30.0;

impl Display<'_> {
    pub(super) fn stall(&self, pen: &mut Pen, road: &Road) {
        let (inkroad, colors, age) = (&self.scene.content.inkroad, pen.colors, pen.age(road.age));
        let length = pen.style.timing.enter.0 as f32;
        pen.layer(ease(age, length * 0.4), Vec2::ZERO, |pen| pen.sheet(SHEET, ease(age, length)));
        pen.layer(ease(age - length * 0.6, length), Vec2::ZERO, |pen| {
            let (page, top) = (SHEET.inset(50.0, 26.0), SHEET.inset(50.0, 26.0).strip(0.0, 52.0));
            pen.stamp(shape::TEAPOT, top.left(60.0).centre(), 1.3, pen.sway(0.0), colors.red_ink);
            pen.text(top.after(72.0).left(200.0), Lettering::brush(48.0, colors.ink), &inkroad.signs.stall);
            let purse = inkroad.signs.experience.replace("{}", &road.journey.experience.to_string());
            pen.text(top.inset(300.0, 0.0), Lettering::brush(38.0, colors.red_ink).centred(), &purse);
            self.ware(pen, road, Purpose::Onward, inkroad.kit.onward, top.right(150.0));
            for (index, tree) in inkroad.kit.trees.iter().enumerate() {
                self.tree(pen, road, tree, page.after(372.0 * index as f32).left(356.0).strip(52.0, 442.0));
            }
            self.rack(pen, road, page.strip(506.0, 92.0));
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
                pen.text(area.after(8.0), Lettering::plain(WORD, pen.colors.faint_ink), &word);
            }
        }
    }

    fn tree(&self, pen: &mut Pen, road: &Road, tree: &Tree, area: Area) {
        let (colors, bought) = (pen.colors, &road.journey.upgrades);
        pen.stamp(tree.badge.emblem, area.strip(0.0, 36.0).left(36.0).centre(), 0.8, 0.0, colors.red_ink);
        pen.text(area.strip(0.0, 36.0).after(44.0), Lettering::brush(30.0, colors.red_ink), &tree.title);
        pen.stroke(area.strip(36.0, 8.0), 1.0, colors.faint_ink.faded(0.6));
        let locked_by =
            |it: &Upgrade| it.needs.filter(|word| !bought.contains(word) && !bought.contains(&it.word));
        let is_next = |it: &Upgrade| !bought.contains(&it.word) && locked_by(it).is_none();
        let is_offered = |it: &Upgrade| road.slate.offer(Purpose::Upgrade(it.word)).is_some();
        let least = Lettering::plain(SMALLEST_TEXT, colors.ink);
        let rows: Vec<(f32, f32)> = (tree.upgrades.iter())
            .map(|it| {
                // There is room for a second line only for what can be bought.
                let wraps = is_next(it) && pen.width(least, &it.text) > area.size().x - INDENT;
                (if is_offered(it) { SLIP } else { BARE }, if wraps { 2.0 * TEXT } else { TEXT })
            })
            .collect();
        let spare = area.size().y - 46.0 - rows.iter().map(|(word, text)| word + text).sum::<f32>();
        let gap = (spare / rows.len() as f32).min(12.0);
        let mut top = 46.0;
        for (upgrade, (word, text)) in tree.upgrades.iter().zip(rows) {
            let (row, height) = (area.strip(top, word), word + text + gap);
            // A bud on the stem that runs from what it needs.
            let bud = row.at(0.0, 0.5) + vec2(11.0, 0.0);
            if tree.upgrades.iter().any(|it| it.needs == Some(upgrade.word)) {
                pen.line([bud, bud + vec2(0.0, height)], 2.5, colors.faint_ink.faded(0.6));
            }
            let is_bought = bought.contains(&upgrade.word);
            pen.lantern(bud, 24.0, 0.0, f32::from(is_bought), tree.badge.color);
            if is_bought {
                pen.text(row.after(INDENT), Lettering::brush(24.0, colors.red_ink), &upgrade.word);
            } else {
                let place = row.after(INDENT - if is_offered(upgrade) { -3.0 } else { 8.0 });
                self.ware(pen, road, Purpose::Upgrade(upgrade.word), upgrade.word, place.left(140.0));
                let ink = if upgrade.cost <= road.journey.experience { colors.ink } else { colors.faint_ink };
                pen.text(row.right(50.0), Lettering::plain(WORD, ink).to_right(), &upgrade.cost.to_string());
            }
            if let Some(needed) = locked_by(upgrade) {
                let needs = self.scene.content.inkroad.signs.needs.replace("{}", &needed);
                pen.text(
                    row.right(190.0).left(136.0),
                    Lettering::plain(SMALLEST_TEXT, colors.red_ink).to_right(),
                    &needs,
                );
            }
            let lettering =
                Lettering::plain(SMALLEST_TEXT, if is_next(upgrade) { colors.ink } else { colors.faint_ink });
            let under = area.strip(top + word, text).after(INDENT);
            if text > TEXT {
                pen.paragraph(under, lettering, 0.0, &upgrade.text);
            } else {
                pen.text(under, lettering, &upgrade.text);
            }
            top += height;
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
