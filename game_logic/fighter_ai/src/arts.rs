//! When an art is worth casting.

use paperwick_api::event::Art;
use paperwick_api::input::PlayerInput;
use paperwick_content::schema::Trait;
use paperwick_query::ninjutsu;
use paperwick_state::ai::Intent;
use strum::VariantArray;

use super::view::{Foe, View};
use super::{Turn, blade, footwork};

/// How near a foe must be for an art that travels. One of the five would see it coming from further.
fn range(view: &View, foe: &Foe, art: Art) -> Option<f32> {
    let arts = &view.content.arts;
    let furthest = match art {
        Art::Kitestring => {
            arts.kitestring.speed * view.content.moves[arts.casting(art).perform].active.seconds()
        }
        Art::PowderMoth => arts.powder_moth.speed * arts.powder_moth.fuse.ticks().seconds(),
        Art::IndigoTide => arts.indigo_tide.speed * arts.indigo_tide.life.ticks().seconds() / 2.0,
        Art::Crease | Art::Shadowplay => return None,
    };
    Some(furthest * if foe.is_one_of_the_five() { 0.6 } else { 0.9 })
}

/// Now and then it remembers that it has arts.
pub fn recall(turn: &mut Turn) {
    if turn.ai.forgets_arts {
        turn.ai.forgets_arts = !turn.random.chance(1.0 / turn.view.level.art_every.ticks().0.max(1) as f32);
    }
}

/// With their weights. `against_guard` multiplies those that no guard stops.
pub fn choices(view: &View, foe: &Foe, against_guard: f32) -> impl Iterator<Item = (Intent, f32)> {
    let in_line =
        view.foes.iter().filter(|it| it.way == foe.way && it.is_level(view) && it.distance < 700.0).count();
    let commons = view.foes.iter().filter(|it| !it.is_one_of_the_five() && !it.kind.has(Trait::Boss)).count();
    let (crowd, is_great) = (view.foes.len() as f32, foe.is_one_of_the_five() || foe.kind.has(Trait::Boss));
    // The Guttered do not dodge, so against them an art that is ready is an art wasted.
    let eagerness = view.level.arts * if foe.is_one_of_the_five() { against_guard } else { 6.0 };
    // Eight who all cast into a crowd would leave no room for swordplay.
    let lined_up = if foe.is_one_of_the_five() { in_line.min(1) } else { in_line * in_line } as f32;
    Art::VARIANTS
        .iter()
        .filter(|&&art| {
            ninjutsu::is_ready(view.me, art, view.content)
                && view.kind.abilities.iter().all(|it| it.button != art.action())
        })
        .map(move |&art| {
            let worth = match art {
                Art::Crease | Art::Shadowplay if view.level.keeps_to_basics => 0.0,
                Art::Kitestring => lined_up * 0.5,
                Art::PowderMoth => lined_up.sqrt() * 0.7,
                Art::IndigoTide if is_great || in_line >= 3 => lined_up * 0.5,
                Art::Crease if is_great || crowd >= 4.0 => crowd * 2.0,
                Art::Shadowplay if commons >= 4 => 2.0,
                Art::IndigoTide | Art::Crease | Art::Shadowplay => 0.0,
            };
            (Intent::Cast(art), worth * eagerness)
        })
}

pub fn cast(turn: &mut Turn, foe: &Foe, art: Art) -> Option<PlayerInput> {
    let view = turn.view;
    if !ninjutsu::is_ready(view.me, art, view.content) {
        return None;
    }
    let is_placed = range(view, foe, art).is_none_or(|range| foe.distance < range && foe.is_level(view));
    let is_ready = is_placed && view.can_act() && view.me.is_grounded();
    Some(if is_ready { blade::strike(turn, foe, art.action()) } else { footwork::close_in(view, foe, false) })
}
