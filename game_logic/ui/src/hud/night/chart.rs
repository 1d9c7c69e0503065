//! The river as a string of lanterns, one for each fight.

use paperwick_api::color::Rgba;
use paperwick_api::id::GameId;
use paperwick_api::id::ShapeId;
use paperwick_api::night::{Channel, Voyage};
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_query::modes::night::{self, river};

use crate::widgets::{Area, Pen, shape};

/// The emblem and colour of what a channel leads to.
pub fn badge_of(channel: &Channel, pen: &Pen, content: &Content) -> (ShapeId, Rgba) {
    match channel.fight.and_then(|name| content.games.get(GameId::named(&name))) {
        Some(game) => (game.emblem.unwrap_or(shape::FLAME), game.color.unwrap_or(pen.colors.gold)),
        None => (shape::BURST, pen.colors.marsh),
    }
}

/// The middle of the lantern of the fight that comes after so many.
pub fn place(area: Area, fights_behind: u32, content: &Content) -> Vec2 {
    area.at((fights_behind as f32 + 0.5) / river(content).length() as f32, 0.5)
}

/// Those that are behind the night are lit, and the sun is at the end.
pub fn draw(pen: &mut Pen, area: Area, voyage: &Voyage, content: &Content) {
    let (length, colors) = (river(content).length(), pen.colors);
    let size = (area.size().x / length as f32 * 0.8).min(area.size().y * 0.75);
    // One that began part of the way along has no lanterns for what it skipped.
    let skipped = voyage.leg.min(length).saturating_sub(voyage.log.len() as u32);
    pen.line([area.at(0.0, 0.5), area.at(1.0, 0.5)], 2.0, colors.cord);
    for leg in 0..length {
        let at = place(area, leg, content) + vec2(0.0, 40.0 * pen.sway(leg as f32));
        let is_a_boss = night::is_a_boss_next(leg, content);
        let size = if is_a_boss { size * 1.3 } else { size };
        match leg.checked_sub(skipped).and_then(|place| voyage.log.get(place as usize)) {
            Some(passage) => {
                let (emblem, color) = badge_of(&passage.channel, pen, content);
                pen.lantern(at, size, 0.0, 0.99, color);
                pen.stamp(emblem, at, size / 66.0, 0.0, colors.cream);
            }
            None => {
                let is_next = leg == voyage.leg;
                pen.lantern(
                    at,
                    if is_a_boss || is_next { size } else { size * 0.5 },
                    0.0,
                    is_next.into(),
                    colors.gold,
                );
                if is_a_boss {
                    pen.stamp(
                        shape::BURST,
                        at,
                        size / 66.0,
                        0.0,
                        if is_next { colors.ink } else { colors.marsh },
                    );
                }
            }
        }
    }
}
