//! Which finisher a kill gets.

use paperwick_api::id::FinisherId;
use paperwick_content::schema::{Occasion, Style};
use paperwick_query::open;
use paperwick_query::world::World;
use paperwick_state::fighter::Facing;

pub struct Context {
    /// `None` for a finisher about to be performed on the ground, which brings its own type of blow.
    pub style: Option<Style>,
    pub heavy: bool,
    pub airborne: bool,
    pub near_wall: bool,
    /// By their indices.
    pub killer: Option<usize>,
    pub victim: usize,
}

impl Context {
    fn fits(&self, occasion: &Occasion) -> bool {
        let agrees = |wanted: Option<bool>, fact: bool| wanted.is_none_or(|wanted| wanted == fact);
        let styled = match self.style {
            Some(style) => occasion.styles.contains(&style),
            None => !occasion.styles.contains(&Style::Plunge),
        };
        styled
            && agrees(occasion.heavy, self.heavy)
            && agrees(occasion.airborne, self.airborne)
            && agrees(occasion.near_wall, self.near_wall)
    }
}

/// Draws one of those that fit, and less often one that was shown lately.
pub fn choose(world: &mut World, context: &Context) -> Option<FinisherId> {
    let (rules, recent) = (&world.content.finishers, &world.fight.recent_finishers);
    let possible = rules.all().filter(|(_, ending)| context.style.is_some() || ending.perform.is_some());
    let weighed = possible.filter_map(|(name, ending)| {
        let (kind, fighters) = (FinisherId::named(name), &world.fight.fighters);
        let (killer, victim) = (context.killer.map(|it| &fighters[it]), &fighters[context.victim]);
        let holds = |it: &Occasion| open::holds_between(it.condition.as_ref(), killer, victim, world.content);
        let fit = ending.when.iter().find(|occasion| context.fits(occasion) && holds(occasion))?;
        let repeats = recent.iter().filter(|&&shown| shown == kind);
        Some((kind, repeats.fold(fit.weight, |weight, _| weight * rules.repeat_weight)))
    });
    world.fight.random.pick(weighed)
}

pub fn remember(world: &mut World, kind: FinisherId) {
    let (recent, memory) = (&mut world.fight.recent_finishers, world.content.finishers.memory);
    recent.drain(..(recent.len() + 1).saturating_sub(memory).min(recent.len()));
    if memory > 0 {
        recent.push(kind);
    }
}

/// Whether a blow travelling this way would throw the fighter into a wall.
pub fn is_near_wall(world: &World, index: usize, way: Facing) -> bool {
    let x = world.fight.fighters[index].position.x;
    let room = if way == Facing::Left { x } else { world.arena().width - x };
    room <= world.content.finishers.wall_reach
}
