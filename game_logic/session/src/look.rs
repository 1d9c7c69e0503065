//! A fight as a script sees it, and as the workbench measures it.

use paperwick_api::event::Art;
use paperwick_api::input::Action;
use paperwick_api::look::{Look, SeenFighter};
use paperwick_api::take::Feel;
use paperwick_content::Content;
use paperwick_query::abilities;
use paperwick_query::modules::Modules;
use paperwick_state::Run;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Fighter};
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

pub fn feel(run: &Run, content: &Content, modules: &Modules) -> Feel {
    let (hero, trauma) = (run.fight.hero(), run.vfx.trauma.now);
    let travel = |it: &Fighter| if it.held { 0.0 } else { it.position.distance(it.previous) };
    let reeling =
        run.fight.fighters.iter().filter(|it| it.team != hero.team && matches!(it.act, Act::Stun { .. }));
    let can_attack = (modules.rules.can_do_anything)(hero, content) && hero.timers.attack_cooldown.is_zero();
    Feel {
        travel: travel(hero),
        knockback: reeling.map(travel).sum(),
        is_busy: !can_attack && !hero.held,
        is_stopped: hero.held,
        shake: trauma * trauma * content.rules.shake.max_offset.max_element(),
    }
}
