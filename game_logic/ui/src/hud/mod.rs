//! What the player reads during a fight. It keeps to the sky and the river, and fades if a fighter is behind it.

mod company;
mod foes;
mod game;
mod hero;
mod inkroad;
mod lessons;
mod memory;
pub mod night;
mod notices;
mod practice;
mod rounds;
mod snares;
mod standing;
mod statuses;

pub use inkroad::dialogue_top;
pub use memory::{begin, step, teach};
use paperwick_api::{Affine2, vec2};
use paperwick_query::scene::Scene;
use paperwick_state::contest::{Contest, Format};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Fighter;
use paperwick_state::menus::{Attempt, Watched};
pub use rounds::{banner, side_title};

use crate::widgets::{Area, Pen, ease};

pub fn draw(pen: &mut Pen, scene: &Scene, attempt: &Attempt) {
    let to_view = scene.to_view();
    let fight = &scene.run.fight;
    let bodies = fight.fighters.iter().map(|fighter| body(scene, to_view, fighter)).collect();
    let hud = Display { scene, fight, attempt, to_view, bodies };
    if let Contest::Inkroad(road) = &fight.contest {
        return hud.inkroad(pen, road);
    }
    let night = paperwick_query::modes::night::of(fight);
    if let Some(night) = night.filter(|it| paperwick_query::modes::night::is_between_fights(it)) {
        return hud.between_fights(pen, night);
    }
    night.into_iter().for_each(|night| hud.night(pen, night));
    hud.over_foes(pen);
    hud.over_players(pen);
    hud.over_the_snared(pen);
    hud.over_the_marked(pen);
    hud.caption(pen);
    let is_alone = fight.people().nth(1).is_none();
    if is_alone {
        hud.vitals(pen);
        hud.arts(pen);
    } else {
        hud.plaques(pen);
    }
    if let Contest::Rounds(rounds) = &fight.contest {
        hud.sides(pen, rounds);
    } else {
        match &fight.contest {
            Contest::Practice { .. } => hud.practice(pen),
            Contest::Tutorial(lessons) => hud.first_light(pen, lessons),
            _ => hud.score(pen),
        }
        if is_alone {
            hud.rank(pen);
        }
    }
    hud.game(pen);
    hud.boss(pen);
    hud.banner(pen);
    match hud.recording() {
        Some(dummy) => hud.recorder(pen, dummy),
        None => hud.message(pen),
    }
}

/// Where a fighter is in the picture.
fn body(scene: &Scene, to_view: Affine2, fighter: &Fighter) -> Area {
    let (feet, body) = (scene.feet(fighter), scene.content.kinds[fighter.kind].body);
    Area {
        min: to_view.transform_point2(feet - vec2(body.width / 2.0, body.height)),
        max: to_view.transform_point2(feet + vec2(body.width / 2.0, 0.0)),
    }
}

/// The HUD as it is being drawn.
struct Display<'a> {
    scene: &'a Scene<'a>,
    fight: &'a Fight,
    attempt: &'a Attempt,
    to_view: Affine2,
    /// In the order of the fighters.
    bodies: Vec<Area>,
}

impl Display<'_> {
    fn is_duel(&self) -> bool {
        matches!(self.fight.contest, Contest::Rounds(rounds) if rounds.format == Format::Duel)
    }

    /// Draws a part that fills `area`, moved out to its nearest edge of a picture that is taller than 16:9.
    fn part(&self, pen: &mut Pen, area: Area, draw: impl FnOnce(&mut Pen)) {
        let offset = vec2(0.0, pen.viewpoint.margin.y * if area.centre().y < 360.0 { -1.0 } else { 1.0 });
        let gap = self.bodies.iter().map(|body| body.gap(area.moved(offset))).fold(f32::MAX, f32::min);
        let (least, clear) = (pen.style.behind_fighters, (1.0 + gap / 24.0).clamp(0.0, 1.0));
        pen.layer(least + (1.0 - least) * clear, offset, |pen| {
            if pen.profile.settings.assists.high_contrast {
                pen.fill(area.inset(-6.0, -2.0), pen.colors.backing, pen.colors.backing);
            }
            draw(pen);
        });
    }
}

/// A wash of ink that parts a piece of the HUD from the lanterns and sparks of the scene.
fn wash(pen: &mut Pen, area: Area) {
    if !pen.profile.settings.assists.high_contrast {
        pen.swash(area.inset(-30.0, -6.0).moved(vec2(6.0, 0.0)), 1.0, pen.colors.backing);
    }
}

/// From 1, as a value changes, down to 0 over `length` ticks.
fn jolt(pen: &Pen, watched: Watched, length: f32) -> f32 {
    1.0 - ease(pen.age(watched.age), length)
}
