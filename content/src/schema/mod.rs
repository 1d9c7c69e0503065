//! The content that decides a fight. Distances are view units, speeds are per second, y points down.

mod arena;
mod arts;
mod bots;
mod cue;
mod director;
mod finishers;
mod guttered;
mod kind;
mod mechanic;
mod modes;
mod moves;
mod pieces;
mod rivals;
mod rules;

pub use arena::*;
pub use arts::*;
pub use bots::*;
pub use cue::*;
pub use director::*;
pub use finishers::*;
pub use guttered::*;
pub use kind::*;
pub use mechanic::*;
pub use modes::*;
pub use moves::*;
pub use pieces::*;
pub use rivals::*;
pub use rules::*;

use crate::Content;
use crate::loader::Loader;

pub(crate) fn check(content: &Content, loader: &mut Loader) {
    content.rules.check(&mut loader.checker("rules.ron"));
    content.director.check(content, &mut loader.checker("director.ron"));
    content.modes.check(&mut loader.checker("modes.ron"));
    content.arts.check(content, &mut loader.checker("arts.ron"));
    content.finishers.check(&mut loader.checker("finishers.ron"));
    content.bots.check(&mut loader.checker("bots.ron"));
    content.rivals.check(&mut loader.checker("rivals.ron"));
    loader.check_each(&content.kinds, |kind, checker| kind.check(content, checker));
    loader.check_each(&content.moves, |action, checker| action.check(content, checker));
    loader.check_each(&content.projectiles, Projectile::check);
    loader.check_each(&content.arenas, |arena, checker| arena.check(content, checker));
    loader.check_each(&content.cues, Cue::check);
}

fn one() -> f32 {
    1.0
}
