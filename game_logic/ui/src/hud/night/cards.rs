//! Between the night's fights: the cards to choose from, and beneath them what the choice bears on.

use paperwick_api::color::Rgba;
use paperwick_api::controls::Device;
use paperwick_api::event::Art;
use paperwick_api::id::{GameId, LineId, ShapeId};
use paperwick_api::input::MenuAction;
use paperwick_api::night::{Channel, Hand, Stop};
use paperwick_api::{VIEW, Vec2, vec2};
use paperwick_content::interface::Word;
use paperwick_content::schema::LineSort;
use paperwick_query::modes::night::{self, river};
use paperwick_state::night::{Card, Night};

use super::{Display, badge, chart, title_of, whereabouts};
use crate::widgets::{Area, Lettering, Pen, ease, shape};

const HEADING: Area = Area::new(240.0, 22.0, 800.0, 60.0);
const ROW: Area = Area::new(40.0, 132.0, 1200.0, 310.0);
const PASS: Area = Area::new(410.0, 456.0, 460.0, 46.0);
const BENEATH: Area = Area::new(90.0, 516.0, 1100.0, 96.0);
const PROMPTS: Area = Area::new(412.0, 650.0, 416.0, 46.0);
/// Where the arts are in a fight.
const NEWS: Area = Area::new(840.0, 622.0, 410.0, 80.0);

/// Where each is. The step and the picture both read this, so a click lands on what is seen.
pub fn areas(cards: &[Card]) -> impl Iterator<Item = Area> {
    let count = cards.iter().filter(|card| **card != Card::Pass).count() as f32;
    let pitch = (ROW.size().x / count.max(1.0)).min(440.0);
    cards.iter().enumerate().map(move |(place, card)| {
        let middle = vec2(VIEW.x / 2.0 + pitch * (place as f32 - (count - 1.0) / 2.0), ROW.centre().y);
        if *card == Card::Pass { PASS } else { Area::around(middle, pitch * 0.93, ROW.size().y) }
    })
}

/// What a card says.
struct Face<'a> {
    badge: (ShapeId, Rgba),
    title: &'a str,
    text: &'a str,
    /// In red, at its foot.
    remark: String,
}

impl Display<'_> {
    pub(in crate::hud) fn between_fights(&self, pen: &mut Pen, night: &Night) {
        let (content, colors) = (self.scene.content, pen.colors);
        let age = self.scene.age(night.age, false);
        let lettering = pen.body(colors.cream).rimmed(colors.night);
        if night.voyage.stop == Stop::Dawn {
            let since = age - river(content).times.dawn_least.0 as f32;
            let (cap, skip) = ([pen.menu_cap(MenuAction::Confirm)], pen.phrase(Word::Skip));
            let shown = crate::widgets::come_and_go(since, 240.0, 30.0);
            return pen.layer(shown * 0.8, Vec2::ZERO, |pen| {
                _ = pen.prompt(PROMPTS.moved(vec2(420.0, 0.0)), 1.0, &cap, lettering, skip, false)
            });
        } else if night.voyage.stop == Stop::Over {
            return;
        }
        // Nothing is laid across the fleet.
        let is_at_the_sea = night.voyage.stop == Stop::Ebb;
        let (min, max) = pen.viewpoint.corners();
        let veil = colors.veil.faded(if is_at_the_sea { 0.3 * ease(age, 30.0) } else { 0.8 });
        pen.fill(Area { min, max }, veil, veil);
        match self.fight.people().nth(1) {
            _ if is_at_the_sea => {}
            None => self.vitals(pen),
            Some(_) => self.plaques(pen),
        }
        let Some(&first) = night.cards.first() else { return };
        let heading = match first {
            Card::Channel(_) if night.cards.len() == 1 => Word::OneWayOn,
            Card::Channel(_) => Word::RiverParts,
            Card::Line(_) | Card::Pass => Word::PaintALine,
            Card::Rib(_) => Word::CoverARib,
            Card::Art(_) => Word::FindAnArt,
            Card::Sea | Card::Onward => Word::TideTurns,
        };
        let brush = Lettering::brush(50.0, colors.cream).centred().rimmed(colors.night);
        let width = pen.text(HEADING, brush, pen.phrase(heading));
        pen.stroke(Area::around(HEADING.at(0.5, 1.0), width + 70.0, 14.0), ease(age, 16.0), colors.ember);
        let chooser = night::chooser(night);
        if let Some(player) = chooser.filter(|_| night.voyage.crew.len() > 1) {
            pen.player_tag(HEADING.centre() - vec2(width / 2.0 + 44.0, 0.0), player, 1.3);
        }
        let Some(hand) = night.voyage.crew.get(chooser.unwrap_or(0)) else { return };
        for (place, (&card, area)) in night.cards.iter().zip(areas(&night.cards)).enumerate() {
            let arrived = ease(age - 2.0 * place as f32, pen.style.timing.enter.0 as f32);
            let is_lit = place == usize::from(night.cursor);
            let lift = if is_lit && card != Card::Pass { -10.0 } else { 0.0 };
            pen.layer(arrived, vec2(0.0, lift - 40.0 * (1.0 - arrived)), |pen| {
                self.card(pen, area, card, is_lit, night, hand)
            });
        }
        match (first, night.covering) {
            (_, Some(line)) => self.new_line(pen, line),
            (Card::Line(_), _) => self.ribs(pen, hand, night),
            (Card::Art(_), _) if night.voyage.log.is_empty() => {}
            _ if is_at_the_sea => {}
            _ => {
                let here = whereabouts(night.voyage.leg, content);
                chart::draw(pen, BENEATH.strip(20.0, 60.0), &night.voyage, content);
                if night.voyage.stop == Stop::Fork {
                    pen.text(
                        PASS.moved(vec2(0.0, 26.0)),
                        pen.label(colors.gold).centred().rimmed(colors.night),
                        &here,
                    );
                }
            }
        }
        let latest = self.attempt.deeds.iter().filter(|it| it.1 == night.voyage.leg).map(|it| it.0);
        if let Some(news) =
            super::unlocked(latest, content).filter(|_| night.voyage.crew.len() == 1 && !is_at_the_sea)
        {
            pen.paragraph(NEWS, pen.small(colors.gold).to_right().rimmed(colors.night), 1.0, &news);
        }
        if pen.viewpoint.device != Device::Mouse {
            let cap = [pen.menu_cap(MenuAction::Confirm)];
            pen.prompt(PROMPTS, 0.5, &cap, lettering, pen.phrase(Word::Choose), false);
        }
    }

    fn card(&self, pen: &mut Pen, area: Area, card: Card, is_lit: bool, night: &Night, hand: &Hand) {
        let colors = pen.colors;
        let Some(face) = self.face(pen, card, night, hand) else {
            let ink = pen.slip(area, is_lit.into());
            let word = if night.covering.is_some() { Word::KeepRibs } else { Word::LeaveRibs };
            pen.text(area.inset(24.0, 4.0), pen.body(ink).centred(), pen.phrase(word));
            return;
        };
        if is_lit {
            pen.glow(area.inset(-110.0, -100.0), colors.gold.faded(0.3 + 0.06 * pen.flicker(0.0)));
        }
        pen.tinted_note(area, if is_lit { colors.paper } else { colors.dusk });
        let (ink, accent) = if is_lit { (colors.ink, colors.red_ink) } else { (colors.cream, colors.gold) };
        let (at, angle) =
            (area.at(0.5, 0.0) + vec2(0.0, 14.0), pen.sway(area.min.x) * if is_lit { 2.0 } else { 1.0 });
        pen.lantern(at, 76.0, angle, 1.0, face.badge.1);
        pen.stamp(face.badge.0, at, 1.15, angle, colors.ink);
        let inside = area.inset(area.size().x * 0.075, 0.0);
        pen.paragraph(inside.strip(56.0, 70.0), Lettering::brush(31.0, accent).centred(), 0.5, face.title);
        match card {
            Card::Channel(channel) => {
                pen.paragraph(inside.strip(122.0, 80.0), pen.body(ink).centred(), 0.0, face.text);
                self.stakes(pen, inside.strip(208.0, 76.0), &channel, night, ink, accent);
            }
            _ => {
                // The ribs to cover are many, and so narrow.
                let lettering = if matches!(card, Card::Rib(_)) { pen.body(ink) } else { pen.label(ink) };
                let height = if face.remark.is_empty() { 160.0 } else { 124.0 };
                pen.paragraph(inside.strip(126.0, height), lettering.centred(), 0.1, face.text);
                pen.paragraph(inside.strip(252.0, 44.0), pen.small(accent).centred(), 0.7, &face.remark);
            }
        }
    }

    /// A pass has none.
    fn face<'a>(&'a self, pen: &Pen<'a>, card: Card, night: &Night, hand: &Hand) -> Option<Face<'a>> {
        let (content, leg) = (self.scene.content, night.voyage.leg);
        let plain = |badge, title, text| Some(Face { badge, title, text, remark: String::new() });
        match card {
            Card::Channel(channel) => {
                let game = channel.fight.and_then(|name| content.games.get(GameId::named(&name)));
                let text = game.map_or(&night::reach(leg, content).boss.text, |game| &game.about);
                plain(chart::badge_of(&channel, pen, content), title_of(&channel, leg, content), text)
            }
            Card::Line(line) => self.line_face(pen, line, hand),
            Card::Rib(rib) => self.line_face(pen, LineId::named(hand.ribs.get(usize::from(rib))?), hand),
            Card::Art(art) => self.art_face(pen, art, hand),
            Card::Sea => {
                plain((shape::RING, pen.colors.gold), pen.phrase(Word::ToSea), pen.phrase(Word::ToSeaText))
            }
            Card::Onward => plain(
                (shape::FLAME, pen.colors.ember),
                pen.phrase(Word::StayOn),
                pen.phrase(Word::StayOnText),
            ),
            Card::Pass => None,
        }
    }

    fn line_face(&self, pen: &Pen, id: LineId, hand: &Hand) -> Option<Face<'_>> {
        let (content, words) = (self.scene.content, pen.words);
        let line = content.lines.get(id)?;
        let remark =
            match (night::rhyme_with(hand, id, content), night::partners(id, content).next(), line.sort) {
                // A rib's card is narrow, and its rhyme is already made.
                (Some(rhyme), ..) if night::is_painted(hand, id) => content.lines[rhyme].title.clone(),
                (Some(rhyme), ..) => words.fill(Word::RhymesInto, &[&content.lines[rhyme].title]),
                (_, Some((other, _)), _) => words.fill(Word::RhymesWith, &[&content.lines[other].title]),
                (.., LineSort::Own(kind)) => words.fill(Word::OwnLine, &[&content.kinds[kind].look(1).title]),
                _ => String::new(),
            };
        Some(Face { badge: (line.emblem, line.color), title: &line.title, text: &line.text, remark })
    }

    fn art_face(&self, pen: &Pen, art: Art, hand: &Hand) -> Option<Face<'_>> {
        let content = self.scene.content;
        let ability =
            content.kinds.get(paperwick_api::id::KindId::named(&hand.fighter))?.in_slot(art as usize)?;
        let text = river(content).arts.get(&art).filter(|_| ability.is_shared).unwrap_or(&ability.hint);
        let remark = pen.words.fill(Word::ArtCost, &[&ability.costs]);
        Some(Face { badge: crate::hud::hero::badge(pen, ability), title: &ability.title, text, remark })
    }

    /// A channel's danger, with a flame for each degree, and its prize.
    fn stakes(&self, pen: &mut Pen, area: Area, channel: &Channel, night: &Night, ink: Rgba, accent: Rgba) {
        let (content, river) = (self.scene.content, river(self.scene.content));
        pen.line([area.min, area.at(1.0, 0.0)], 1.0, ink.faded(0.3));
        let (upper, lower) = (area.strip(4.0, 34.0), area.strip(40.0, 34.0));
        let flames =
            if channel.fight.is_some() { usize::from(channel.danger) + 1 } else { river.dangers.len() };
        for flame in 0..flames {
            pen.stamp(
                shape::FLAME,
                upper.after(16.0 * flame as f32).left(22.0).centre(),
                0.6,
                pen.sway(flame as f32) * 2.0,
                accent,
            );
        }
        let perils = &night::reach(night.voyage.leg, content).perils;
        let peril = channel.peril.and_then(|it| perils.get(usize::from(it))).map(|it| it.title.as_str());
        let danger = channel.fight.map(|_| river.danger(channel.danger).title.as_str());
        pen.text(
            upper.after(64.0),
            pen.body(ink),
            &Vec::from_iter(danger.into_iter().chain(peril)).join(", "),
        );
        if let Some(offering) = channel.prize.and_then(|prize| river.offering(prize)) {
            let at = lower.left(40.0).centre();
            pen.lantern(at, 34.0, 0.0, 1.0, offering.color);
            pen.stamp(offering.emblem, at, 0.52, 0.0, pen.colors.ink);
            let is_the_last = night.voyage.leg + 1 == river.length();
            let title = if is_the_last { pen.phrase(Word::Sunrise) } else { &offering.title };
            pen.text(lower.after(64.0), pen.body(accent), &pen.words.fill(Word::ForPrize, &[&title]));
        }
    }

    fn ribs(&self, pen: &mut Pen, hand: &Hand, night: &Night) {
        let (content, colors) = (self.scene.content, pen.colors);
        let count = night::ribs(&night.voyage.vows, content);
        let mut lines = night::lines(&hand.ribs, content);
        for rib in 0..count {
            let x = VIEW.x / 2.0 + 220.0 * (rib as f32 - (count - 1) as f32 / 2.0);
            let (at, line) = (vec2(x, BENEATH.min.y + 24.0), lines.next().map(|it| it.1));
            match line {
                Some(line) => badge(pen, at, 44.0, line),
                None => pen.lantern(at, 36.0, 0.0, 0.0, colors.paper),
            }
            let lettering =
                pen.small(line.map_or(colors.faint_cream, |_| colors.cream)).centred().rimmed(colors.night);
            let title = line.map_or(pen.phrase(Word::BareRib), |line| &line.title);
            pen.paragraph(Area::around(at + vec2(0.0, 52.0), 208.0, 48.0), lettering, 0.0, title);
        }
    }

    fn new_line(&self, pen: &mut Pen, line: LineId) {
        let (line, colors) = (&self.scene.content.lines[line], pen.colors);
        let area = BENEATH.inset(130.0, 0.0);
        badge(pen, area.left(70.0).centre(), 64.0, line);
        pen.text(
            area.after(90.0).strip(4.0, 40.0),
            Lettering::brush(31.0, colors.gold).rimmed(colors.night),
            &line.title,
        );
        pen.paragraph(
            area.after(90.0).strip(44.0, 52.0),
            pen.body(colors.cream).rimmed(colors.night),
            0.0,
            &line.text,
        );
    }
}
