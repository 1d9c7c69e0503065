//! The end of the Long Night: the sea takes the arena's place, and the sun comes up on it.

mod fleet;

use paperwick_api::draw::{Align, DrawList, Face, Glare, TextStyle};
use paperwick_api::night::Stop;
use paperwick_api::time::{TICK, Ticks};
use paperwick_api::{Affine2, VIEW, Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::figure::Ease;
use paperwick_content::look::{Dawn, hour_of_day};
use paperwick_query::modes::night;
use paperwick_query::report::Report;
use paperwick_query::scene::Scene;
use paperwick_query::sky;
use paperwick_state::Run;

use crate::Painter;
use crate::camera::Framing;

/// Plays the scene's cues, and keeps its clock going once the fight's has stopped.
pub fn step(run: &mut Run, content: &Content, report: &mut Report) {
    let fight = &run.fight;
    run.vfx.adrift = if sky::has_put_to_sea(fight) { run.vfx.adrift + Ticks(1) } else { Ticks::ZERO };
    let rising = night::of(fight).filter(|night| night.voyage.stop == Stop::Dawn);
    let (Some(dawn), Some(now)) = (&content.look.dawn, rising.and_then(|night| night.daylight)) else {
        return;
    };
    for &(_, cue) in dawn.cues.iter().filter(|(seconds, _)| (seconds / TICK).round() as u32 == now.0) {
        report.cue_at(cue, fight.camera.centre, Vec2::X);
    }
}

/// The scene in one frame.
#[derive(Clone, Copy)]
struct Sunrise<'a> {
    scene: &'a Scene<'a>,
    dawn: &'a Dawn,
    /// Since it began.
    seconds: f32,
    /// Seconds since the players chose the sea, if they have.
    adrift: Option<f32>,
}

impl<'a> Sunrise<'a> {
    fn of(scene: &'a Scene<'a>) -> Option<Self> {
        let fight = &scene.run.fight;
        let dawn = scene.content.look.dawn.as_ref().filter(|_| sky::is_at_the_sea(fight))?;
        let adrift = sky::has_put_to_sea(fight).then(|| scene.age(scene.run.vfx.adrift, false) * TICK);
        let seconds = match adrift {
            // The night's clock runs on for a while after the choice, and must not be counted twice.
            Some(adrift) => sky::since_sunrise(fight, 1.0)? - night::of(fight)?.age.seconds() + adrift,
            None => sky::since_sunrise(fight, scene.viewpoint.blend)?,
        };
        Some(Self { scene, dawn, seconds, adrift })
    }
}

/// Draws the whole picture if the sea is in it, and says whether it is.
pub fn draw_the_sea(scene: &Scene, list: &mut DrawList) -> bool {
    let Some(sunrise) = Sunrise::of(scene).filter(|it| it.seconds >= it.dawn.cut) else { return false };
    let Sunrise { dawn, seconds, .. } = sunrise;
    let middle = scene.content.arenas[scene.run.fight.arena].width / 2.0;
    let (moved, zoom) = dawn.camera_at(seconds);
    let framing = Framing { centre: vec2(middle, VIEW.y / 2.0) + moved, zoom };
    let scenery = &scene.content.look.sceneries[dawn.scenery];
    let painter = Painter::elsewhere(scene, scenery, framing, hour_of_day(seconds));
    painter.draw_behind(list);
    list.camera(framing.to_view() * Affine2::from_translation(vec2(middle, 0.0)));
    sunrise.draw_fleet(list);
    painter.draw_in_front(list);
    painter.finish(Glare::default(), list);
    draw_overlay(scene, list);
    true
}

/// The veil and the words, in view units.
pub fn draw_overlay(scene: &Scene, list: &mut DrawList) {
    let Some(Sunrise { dawn, seconds, .. }) = Sunrise::of(scene) else { return };
    let (veil, style) = (dawn.veil_at(seconds), dawn.lettering);
    if veil.a > 0.0 {
        let (min, max) = scene.viewpoint.corners();
        list.rectangle(min, max, veil, veil);
    }
    if night::of(&scene.run.fight).is_none_or(|night| night.voyage.stop != Stop::Dawn) {
        return;
    }
    for line in &dawn.lines {
        let (comes, goes) = line.during;
        let shown = Ease::Smooth.of((seconds - comes).min(goes - seconds) / style.fade);
        if shown > 0.0 {
            let lettering = TextStyle {
                outline: style.outline.faded(shown * shown),
                align: Align::Centre,
                wrap: Some(VIEW.x * 0.9),
                ..TextStyle::new(Face::Brush, style.size, style.color.faded(shown))
            };
            list.text(style.at, lettering, &line.text);
        }
    }
}
