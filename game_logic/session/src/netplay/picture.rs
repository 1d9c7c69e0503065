//! Shows each tick of an online match once, however often it is played, and hides the corrections.

use paperwick_api::Vec2;
use paperwick_api::time::Ticks;
use paperwick_query::modules::Frame;
use paperwick_query::report::{Kill, Moment, Report};
use paperwick_state::Run;
use paperwick_state::fight::Fight;
use paperwick_state::online::{Heard, Netplay};

/// A cue that a correction moves by no more than this is the same cue.
const DRIFT: u32 = 8;
/// Longer than any tick stays unconfirmed.
const REMEMBERED: Ticks = Ticks(180);
/// The share of a correction that is still to be made after each tick.
const SLIP_KEPT: f32 = 0.7;
/// A greater one is a leap of the fighter's own, or a change of scene.
const LONGEST_SLIP: f32 = 220.0;

#[derive(Clone, Debug, Default)]
pub struct Picture {
    /// What turned out to have happened in ticks that had been shown already.
    missed: Vec<Moment>,
    kills: Vec<Kill>,
    deck_cleared: bool,
    pub has_moved: bool,
}

impl Picture {
    /// Takes a tick that has just been played, for the first time or again.
    pub fn show(&mut self, fight: &Fight, report: &mut Report, frame: &mut Frame) {
        let Frame { content, modules, .. } = *frame;
        let Some((netplay, run)) = frame.state.netplay.as_mut().zip(frame.state.run.as_mut()) else { return };
        report.moments.retain(|moment| is_news(moment, fight.tick, &mut netplay.heard));
        self.missed.append(&mut report.moments);
        for kill in report.kills.drain(..) {
            self.kills.retain(|it| it.id != kill.id);
            self.kills.push(kill);
        }
        self.deck_cleared |= report.deck_cleared;
        if fight.tick <= run.fight.tick {
            if fight.tick == run.fight.tick {
                correct(run, fight, netplay);
            }
            return;
        }
        // A blow that was taken back leaves no body, and one that came about again leaves no second.
        run.vfx.bodies.retain(|body| fight.fighter(body.id).is_none());
        let is_new = |kill: &Kill| {
            fight.fighter(kill.id).is_none() && run.vfx.bodies.iter().all(|it| it.id != kill.id)
        };
        report.kills.extend(self.kills.drain(..).filter(is_new));
        report.moments.append(&mut self.missed);
        report.deck_cleared = std::mem::take(&mut self.deck_cleared);
        netplay.heard.retain(|heard| fight.tick - heard.tick < REMEMBERED);
        lay_out(run, fight, netplay, SLIP_KEPT);
        (modules.view.follow)(run, content, report);
        crate::run::sound_and_rumble(&run.fight, content, report, frame.output);
        // The controller here is the first, whichever seat it plays.
        frame.output.rumbles.retain(|&(player, _)| Some(player) == netplay.seat);
        frame.output.rumbles.iter_mut().for_each(|(player, _)| *player = 0);
        self.has_moved = true;
        (modules.ui.show)(frame, report);
    }
}

/// Notes that `moment` has been heard, and says whether it had not been before.
fn is_news(moment: &Moment, tick: Ticks, heard: &mut Vec<Heard>) -> bool {
    let now = Heard { tick, cue: moment.cue, subject: moment.subject, is_cancelled: false };
    let is_same = |it: &&mut Heard| {
        it.is_cancelled
            && (it.cue, it.subject) == (now.cue, now.subject)
            && it.tick.0.abs_diff(tick.0) <= DRIFT
    };
    let is_known = heard.iter_mut().find(is_same).map(|earlier| *earlier = now).is_some();
    if !is_known {
        heard.push(now);
    }
    !is_known
}

/// Takes `fight` for the tick on show, and leaves everyone where they were seen.
fn correct(run: &mut Run, fight: &Fight, netplay: &mut Netplay) {
    let slip = |seen: Vec2, now: Vec2| Some(seen - now).filter(|slip| slip.length() < LONGEST_SLIP);
    let slips = fight
        .fighters
        .iter()
        .filter_map(|it| Some((it.id, slip(run.fight.fighter(it.id)?.position, it.position)?)));
    netplay.slips.clear();
    netplay.slips.extend(slips);
    netplay.camera_slip = slip(run.fight.camera.centre, fight.camera.centre).unwrap_or_default();
    lay_out(run, fight, netplay, 1.0);
}

fn lay_out(run: &mut Run, fight: &Fight, netplay: &mut Netplay, kept: f32) {
    let shift = |previous: &mut Vec2, now: &mut Vec2, slip: &mut Vec2| {
        *previous += *slip;
        *slip *= kept;
        *now += *slip;
    };
    run.fight.clone_from(fight);
    netplay.slips.retain(|(_, slip)| slip.length() > 0.1);
    for (id, slip) in &mut netplay.slips {
        if let Some(fighter) = fight.index_of(*id).map(|index| &mut run.fight.fighters[index]) {
            shift(&mut fighter.previous, &mut fighter.position, slip);
        }
    }
    let camera = &mut run.fight.camera;
    shift(&mut camera.previous, &mut camera.centre, &mut netplay.camera_slip);
}
