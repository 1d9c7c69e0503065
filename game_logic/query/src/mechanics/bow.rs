//! Cricket's bow.

use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Bow, Mechanic};
use paperwick_state::fighter::{Facing, Fighter};

pub fn rules<'a>(fighter: &Fighter, content: &'a Content) -> Option<&'a Bow> {
    if let Some(Mechanic::Bow(bow)) = super::of(fighter, content) { Some(bow) } else { None }
}

/// The point that the aim turns about, for an archer whose feet are at `feet`.
pub fn pivot(feet: Vec2, facing: Facing, bow: &Bow) -> Vec2 {
    feet + bow.from * vec2(facing.sign(), 1.0)
}
