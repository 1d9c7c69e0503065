//! Hit and hurt boxes, in arena units.

use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Area, Hit, Move, Phase};
use paperwick_state::fighter::{Facing, Fighter};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn standing(feet: Vec2, width: f32, height: f32) -> Self {
        Self { min: vec2(feet.x - width / 2.0, feet.y - height), max: vec2(feet.x + width / 2.0, feet.y) }
    }

    pub fn of_area(area: &Area, feet: Vec2, facing: Facing) -> Self {
        let (near, far) = (feet.x + area.x * facing.sign(), feet.x + area.reach() * facing.sign());
        Self {
            min: vec2(near.min(far), feet.y + area.y),
            max: vec2(near.max(far), feet.y + area.y + area.height),
        }
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn is_level_with(self, other: Self) -> bool {
        self.min.y < other.max.y && other.min.y < self.max.y
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x && other.min.x < self.max.x && self.is_level_with(other)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// 0 inside it.
    pub fn distance_to(self, point: Vec2) -> f32 {
        point.distance(point.max(self.min).min(self.max))
    }
}

/// The move that a fighter is in, and its phase.
pub fn current_move<'a>(fighter: &Fighter, content: &'a Content) -> Option<(&'a Move, Phase)> {
    let active_move = fighter.active_move()?;
    let action = &content.moves[active_move.of];
    Some((action, action.phase(active_move.age)))
}

/// Where a fighter can be hit, which is also the room that it takes up.
pub fn hurt_box(fighter: &Fighter, content: &Content) -> Rect {
    let body = &content.kinds[fighter.kind].body;
    let ducks = fighter.is_sunk()
        || current_move(fighter, content)
            .is_some_and(|(action, phase)| action.motion.low && phase < Phase::Recovery);
    Rect::standing(fighter.position, body.width, body.low.filter(|_| ducks).unwrap_or(body.height))
}

/// Where a fighter's move hits during this tick, with each box's number in the move.
pub fn hit_boxes<'a>(
    fighter: &'a Fighter,
    content: &'a Content,
) -> impl Iterator<Item = (usize, &'a Hit, Rect)> {
    let out = fighter.active_move().into_iter().flat_map(|it| content.moves[it.of].hits_at(it.age));
    out.map(|(number, hit)| (number, hit, Rect::of_area(&hit.area, fighter.position, fighter.facing)))
}

/// The first of those.
pub fn hit_box(fighter: &Fighter, content: &Content) -> Option<Rect> {
    let active_move = fighter.active_move()?;
    let (_, hit) = content.moves[active_move.of].hits_at(active_move.age).next()?;
    Some(Rect::of_area(&hit.area, fighter.position, fighter.facing))
}
