//! The picture of a match, as draw commands, and the poses, bodies and effects that it remembers between ticks.

mod bodies;
pub mod camera;
mod crease;
pub mod crowd;
mod dawn;
pub mod effects;
pub mod figure;
mod guests;
mod scenery;
mod tableau;
pub mod vfx;

use paperwick_api::draw::DrawList;
use paperwick_api::id::ClipId;
use paperwick_content::Content;
use paperwick_content::figure::Bone;
use paperwick_query::modules::{Need, View};
use paperwick_query::report::Report;
use paperwick_query::scene::Scene;
use paperwick_state::Run;
pub use scenery::Painter;

pub const VIEW: View = View {
    needs: &[Need::of::<ClipId>(figure::clips::NAMES)],
    follow,
    idle,
    reconcile: |run, content| run.vfx.bodies.retain(|body| bodies::can_show(body, content)),
    draw,
    to_view: camera::to_view,
    head: |scene, fighter| figure::posed(scene, fighter).joint(Bone::Head),
    ghosts: figure::ghosts,
};

paperwick_query::export!(paperwick_view, View, VIEW);

fn follow(run: &mut Run, content: &Content, report: &mut Report) {
    bodies::step(&mut run.vfx, &run.fight, content, report);
    figure::step(&mut run.animations, &run.fight, content, report);
    tableau::step(&mut run.animations, &run.fight, content);
    vfx::footing::answer(&run.fight, content, report);
    dawn::step(run, content, report);
    vfx::step(&mut run.vfx, &run.fight, content, report);
}

fn idle(run: &mut Run, content: &Content, report: &mut Report) {
    figure::step(&mut run.animations, &run.fight, content, report);
    dawn::step(run, content, report);
    vfx::step(&mut run.vfx, &run.fight, content, report);
}

/// Draws the world, and leaves the list in view units for the HUD.
pub fn draw(scene: &Scene, list: &mut DrawList) {
    if dawn::draw_the_sea(scene, list) {
        return;
    }
    let (painter, to_view) = (Painter::new(scene), camera::to_view(scene));
    painter.draw_behind(list);
    tableau::draw_behind(scene, list);
    list.camera(to_view);
    let in_front = effects::draw(scene, list);
    bodies::draw_bodies(scene, false, list);
    figure::draw_ghosts(scene, list);
    figure::draw_fighters(scene, list, |list| bodies::draw_bodies(scene, true, list));
    tableau::draw_in_front(scene, list);
    in_front.draw(list);
    painter.draw_in_front(list);
    // Nothing, not even the foreground, may hide the warning of an attack.
    list.camera(to_view);
    figure::draw_tells(scene, list);
    painter.finish(effects::glare(scene), list);
    effects::draw_overlay(scene, list);
    dawn::draw_overlay(scene, list);
}
