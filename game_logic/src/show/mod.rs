//! Keeps up what is only seen. It steps on through hit-stop, so sparks fly while the world is held.

mod bursts;
mod camera;
pub(crate) mod footing;
mod numbers;
pub(crate) mod wakes;

pub use bursts::stage_particles;

use crate::report::Report;
use paperwick_content::Content;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Fighter;
use paperwick_state::random::{Random, Stream};
use paperwick_state::show::Show;

pub fn begin(seed: u64) -> Show {
    Show { random: Random::new(seed, Stream::Show), ..Show::default() }
}

/// With an empty report, it keeps the picture alive around a fight that is not running.
pub fn step(show: &mut Show, fight: &Fight, content: &Content, report: &Report) {
    show.clock.advance();
    bursts::step(show, fight, content, &report.moments);
    wakes::shed(show, fight, content);
    numbers::step(&mut show.numbers, fight, content, &report.moments);
    camera::step(show, fight, content, &report.moments);
    follow_rank(show, fight.hero(), content);
}

fn follow_rank(show: &mut Show, hero: &Fighter, content: &Content) {
    const FLAME_LAG: f32 = 0.65;
    const FLAME_PULL: f32 = 14.0;
    let signs = &content.effects.ranks;
    let rank = if hero.is_standing() { content.rules.rank(hero.flow.level) as f32 } else { 0.0 };
    show.rank.set(show.rank.now + (rank - show.rank.now).clamp(-signs.ease, signs.ease));

    let left_behind = show.flame.now - (hero.position - hero.previous).clamp_length_max(FLAME_PULL);
    show.flame.set(left_behind * FLAME_LAG);
}
