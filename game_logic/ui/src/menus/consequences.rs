//! What follows from a tick that will not be taken back: the HUD, the records, achievements and results.

use paperwick_api::event::Event;
use paperwick_api::input::MatchInput;
use paperwick_api::night::Stop;
use paperwick_api::setup::Mode;
use paperwick_content::Content;
use paperwick_query::modes::inkroad;
use paperwick_query::report::Report;
use paperwick_state::contest::{Contest, RoundStage};
use paperwick_state::fight::Fight;
use paperwick_state::menus::Screen;

use super::{Turn, cold_wick, cue, records};
use crate::{hud, training};

impl Turn<'_> {
    pub(super) fn follow_tick(&mut self, played: &MatchInput, report: &Report) {
        if self.state.netplay.is_none() {
            self.follow_picture(report);
        }
        let Some(run) = &mut self.state.run else { return };
        if self.output.played.is_some() {
            training::step(
                &mut run.training,
                &run.fight,
                self.content,
                played,
                report,
                &mut self.output.timings,
            );
        }

        let (fight, attempt, profile) = (&run.fight, &mut self.state.menus.attempt, &mut self.state.profile);
        let (is_over, checkpoint) = (fight.over, self.content.interface.style.timing.checkpoint);
        let is_due = fight.tick.0.is_multiple_of(checkpoint.0)
            || report.events.iter().any(|event| matches!(event, Event::Wave { .. } | Event::Fall { .. }));
        if attempt.in_earnest {
            // The cold wick is the tale of one fighter's companions, and online the first fighter may be anyone's.
            let is_own = !attempt.is_online;
            attempt.assisted |= is_own && profile.settings.assists.change_the_rules();
            self.profile_changed |=
                is_own && cold_wick::count_falls(&mut profile.progress, fight, self.content, report);
            // At once, and not at the results, which a player who closes the window never reaches.
            if cold_wick::is_just_won(fight) {
                if let Contest::Siege(siege) = fight.contest {
                    profile.progress.bosses_beaten.entry(self.content.kinds.name(siege.boss)).or_insert(1);
                }
                attempt.tale =
                    is_own.then(|| cold_wick::settle(&mut profile.progress, fight, self.content)).flatten();
                self.profile_changed = true;
            }
        }
        let has_cut = has_cut(fight, self.content);
        if attempt.teaches() && !super::night::has_cards(fight) {
            self.profile_changed |=
                hud::teach(&mut attempt.hud, &mut profile.progress, fight, self.content, played);
        }
        if attempt.counts
            && !report.events.is_empty()
            && records::award(self.state, self.content, self.input.clock)
        {
            self.profile_changed = true;
            self.sound(cue::ACHIEVEMENT);
        }
        if self.state.menus.attempt.in_earnest {
            self.mark_series(report);
            self.profile_changed |= records::enter_win(self.state, self.content);
        }
        self.mark_first_light();
        self.follow_the_road();
        self.follow_the_night(report);
        if is_over && self.state.menus.next.trials {
            self.open_series(Screen::Trials);
        } else if is_over && self.state.menus.next.mode == Mode::Tutorial {
            self.open(Screen::Afterword);
        } else if is_over {
            self.show_results();
        } else if is_due && !has_cut {
            self.enter_in_records();
        }
    }

    /// What follows from a tick that is shown. Online, that is before it is certain.
    pub(super) fn follow_picture(&mut self, report: &Report) {
        let Some(run) = &self.state.run else { return };
        hud::step(&mut self.state.menus.attempt, &run.fight, self.content, report);
        if has_cut(&run.fight, self.content) && !run.fight.over {
            self.wipe();
        }
    }
}

/// The fighters have just been put in other places.
fn has_cut(fight: &Fight, content: &Content) -> bool {
    match &fight.contest {
        Contest::Rounds(rounds) => rounds.stage == RoundStage::Bow && rounds.age.is_zero(),
        Contest::Night(night) => night.age.is_zero() && night.voyage.stop == Stop::Fight,
        Contest::Inkroad(road) => inkroad::legs::has_cut(road, content),
        _ => false,
    }
}
