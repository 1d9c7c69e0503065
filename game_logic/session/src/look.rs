//! A fight as a script sees it.

use paperwick_api::event::Art;
use paperwick_api::input::Action;
use paperwick_api::look::{Look, SeenFighter};
use paperwick_content::Content;
use paperwick_query::abilities;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Fighter;
use strum::VariantArray;

pub fn at(fight: &Fight, content: &Content) -> Look {
    let hero = fight.hero();
    let arts = Art::VARIANTS.iter().filter(|&&art| abilities::is_art_ready(hero, art, content));
    let mechanic = abilities::is_mechanic_ready(hero, content).then_some(Action::Mechanic);
    let seen = |fighter: &Fighter| SeenFighter {
        id: fighter.id,
        kind: content.kinds.name(fighter.kind),
        side: u8::from(fighter.team != hero.team),
        x: fighter.position.x,
        y: fighter.position.y,
        health: fighter.health.now,
        grounded: fighter.is_grounded(),
        hidden: fighter.is_hidden(),
    };
    Look {
        tick: fight.tick,
        width: content.arenas[fight.arena].width,
        ready: arts.map(|art| art.action()).chain(mechanic).collect(),
        fighters: fight.fighters.iter().map(seen).collect(),
    }
}
