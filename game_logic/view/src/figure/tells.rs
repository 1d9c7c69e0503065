//! The signs on an enemy's weapon that say what is coming, and when.

use std::f32::consts::TAU;

use paperwick_api::color::Rgba;
use paperwick_api::draw::{Command, DrawList, RibbonPoint, RibbonStyle};
use paperwick_api::event::Role;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::figure::{Ease, TellLook};
use paperwick_content::schema::MoveEffect;
use paperwick_query::scene::Scene;
use paperwick_query::versus;
use paperwick_state::fighter::Fighter;

use super::{posed, seconds};

/// Each has a shape of its own, so that none depends on its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tell {
    /// Closes as a blow that can be parried turns active.
    Ring,
    /// A blow that cannot.
    Burst,
    /// Broken arcs that scatter before a blink.
    Gutter,
}

/// The tell that an enemy shows `behind` ticks ago, and how far it has run, from 0 to 1.
pub fn tell(content: &Content, fighter: &Fighter, behind: f32) -> Option<(Tell, f32)> {
    Some(fighter)
        .filter(|fighter| fighter.role != Role::Player)
        .and_then(|enemy| sign(content, enemy, behind))
}

fn sign(content: &Content, fighter: &Fighter, behind: f32) -> Option<(Tell, f32)> {
    let active_move = fighter.active_move()?;
    let action = &content.moves[active_move.of];
    let tell = match action.deed {
        Some(MoveEffect::Blink { .. }) => Tell::Gutter,
        _ if action.is_unblockable() => Tell::Burst,
        _ if action.is_attack() => Tell::Ring,
        _ => return None,
    };
    let share = (active_move.age.0 as f32 - behind).max(0.0) / action.windup.0.max(1) as f32;
    (share <= 1.0).then_some((tell, share))
}

/// Goes over everything else in the arena.
pub fn draw_tells(scene: &Scene, list: &mut DrawList) {
    let (look, puppet) = (scene.content.figures.manner.tell, scene.shadowplay());
    // Gold is lost on a shadow play's amber cloth, so there a ring is white, in a heavier and blacker rim.
    let (parry, rim) = (look.parry.mix(Rgba::WHITE, puppet), look.rim.mix(Rgba::BLACK, puppet));
    let (look, margin) = (&TellLook { parry, rim, ..look }, 3.5 + 3.5 * puppet);
    for fighter in &scene.run.fight.fighters {
        let (content, behind) = (scene.content, 1.0 - super::blend(scene, fighter));
        let is_announced = fighter.active_move().is_some_and(|active_move| {
            versus::is_announced(&scene.run.fight, content, fighter, &content.moves[active_move.of])
        });
        let shown =
            if is_announced { sign(content, fighter, behind) } else { tell(content, fighter, behind) };
        let Some((tell, share)) = shown else { continue };
        // Its work is done, and held through hit-stop it would hide the impact.
        if share >= 1.0 && fighter.held {
            continue;
        }
        let mut posed = posed(scene, fighter);
        if let Some(active_move) = fighter.active_move() {
            let clip = &content.figures.clips[posed.rig.own(content.moves[active_move.of].clip)];
            posed.pose = posed.rig.striking(posed.pose, clip.strikes_with.first());
        }
        let bold = if scene.settings.assists.high_contrast { 1.6 } else { 1.0 };
        let at = match tell {
            Tell::Gutter => posed.place(posed.pose.candle),
            _ => posed.place(posed.pose.hilt.lerp(posed.pose.tip, 0.75)),
        };
        let mut pen = Pen {
            look,
            at,
            width: look.width * bold,
            margin,
            opacity: Ease::Out.of(0.15 + share * 4.0),
            list,
        };
        match tell {
            Tell::Ring => pen.ring(share),
            Tell::Burst => pen.burst(share, seconds(scene)),
            Tell::Gutter => pen.gutter(share, posed.rig.light),
        }
    }
}

struct Pen<'a> {
    look: &'a TellLook,
    at: Vec2,
    width: f32,
    /// How much wider a line's rim is.
    margin: f32,
    opacity: f32,
    list: &'a mut DrawList,
}

impl Pen<'_> {
    /// It closes at an even rate, so that the eye can tell when it will meet the mark inside it.
    fn ring(&mut self, share: f32) {
        let TellLook { widest, closed, parry, .. } = *self.look;
        let color = parry.mix(Rgba::WHITE, Ease::In.of(share * 4.0 - 3.0));
        let circle = |radius: f32| closed_loop::<33>(|turn| around(turn) * radius);
        self.line(&circle(closed), 0.45, color.faded(0.85));
        self.line(&circle(widest + (closed - widest) * share), 0.8 + 0.7 * share, color);
    }

    fn burst(&mut self, share: f32, seconds: f32) {
        const SPIKES: [f32; 9] = [1.0, 0.72, 1.12, 0.8, 0.95, 0.7, 1.15, 0.78, 0.9];
        let TellLook { burst, unblockable, .. } = *self.look;
        let size = burst * (0.75 + 0.4 * Ease::In.of(share) + 0.05 * libm::sinf(seconds * 40.0));
        let star = closed_loop::<19>(|turn| {
            let corner = (turn * 18.0).round() as usize;
            let length = if corner.is_multiple_of(2) { SPIKES[corner / 2] } else { 0.42 };
            around(turn + share * 0.06) * size * length
        });
        let rim = unblockable.faded(self.opacity * (0.75 + 0.25 * share));
        for spike in 0..SPIKES.len() {
            let corners = [Vec2::ZERO, star[(spike * 2 + 17) % 18], star[spike * 2], star[spike * 2 + 1]];
            let colors = [unblockable.mix(Rgba::WHITE, share * share).faded(self.opacity), rim, rim, rim];
            self.list.commands.push(Command::Quad {
                corners: corners.map(|at| self.at + at),
                colors,
                glow: 0.0,
            });
        }
        self.line(&star, 0.75, unblockable.mix(Rgba::WHITE, 0.45 + Ease::In.of(share * 4.0 - 3.0) * 0.55));
    }

    fn gutter(&mut self, share: f32, color: Rgba) {
        let radius = self.look.closed + (self.look.widest - self.look.closed) * Ease::Out.of(share) * 0.8;
        for arc in 0..5 {
            let start = arc as f32 / 5.0 - share * share * 0.6;
            let points: [Vec2; 5] = std::array::from_fn(|step| {
                let along = step as f32 / 4.0;
                around(start + along * 0.13 * (1.0 - share * 0.6)) * radius * (1.0 + along * 0.2)
            });
            self.line(&points, 0.8, color.mix(Rgba::WHITE, 0.4));
        }
    }

    /// A stroke on a dark rim, which keeps it clear over a bright crowd or an amber screen.
    fn line(&mut self, points: &[Vec2], weight: f32, color: Rgba) {
        for (width, color) in
            [(self.width * weight + self.margin, self.look.rim), (self.width * weight, color)]
        {
            let color = color.faded(self.opacity);
            let rungs = points.iter().map(|&point| RibbonPoint::Along { at: self.at + point, width, color });
            self.list.ribbon(RibbonStyle::default(), rungs);
        }
    }
}

fn around(turns: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(turns * TAU);
    vec2(cos, sin)
}

/// Points at equal shares of a turn, the last the same as the first.
fn closed_loop<const COUNT: usize>(point: impl Fn(f32) -> Vec2) -> [Vec2; COUNT] {
    std::array::from_fn(|step| point((step % (COUNT - 1)) as f32 / (COUNT - 1) as f32))
}
