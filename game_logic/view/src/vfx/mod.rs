//! Keeps up what is only seen. It steps on through hit-stop, so sparks fly while the world is held.

mod bursts;
mod camera;
pub(crate) mod footing;
mod numbers;
pub(crate) mod wakes;

pub use bursts::stage_particles;
use paperwick_content::Content;
use paperwick_query::report::Report;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Fighter;
use paperwick_state::vfx::Vfx;

/// With an empty report, it keeps the picture alive around a fight that is not running.
pub fn step(vfx: &mut Vfx, fight: &Fight, content: &Content, report: &Report) {
    vfx.clock.advance();
    bursts::step(vfx, fight, content, &report.moments);
    wakes::shed(vfx, fight, content);
    numbers::step(&mut vfx.numbers, fight, content, &report.moments);
    camera::step(vfx, fight, content, &report.moments);
    follow_rank(vfx, fight.hero(), content);
}

fn follow_rank(vfx: &mut Vfx, hero: &Fighter, content: &Content) {
    const FLAME_LAG: f32 = 0.65;
    const FLAME_PULL: f32 = 14.0;
    let signs = &content.effects.ranks;
    let rank = if hero.is_standing() { content.rules.rank(hero.flow.level) as f32 } else { 0.0 };
    vfx.rank.set(vfx.rank.now + (rank - vfx.rank.now).clamp(-signs.ease, signs.ease));

    let left_behind = vfx.flame.now - (hero.position - hero.previous).clamp_length_max(FLAME_PULL);
    vfx.flame.set(left_behind * FLAME_LAG);
}
