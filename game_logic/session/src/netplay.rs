//! An online match: a fight that is confirmed tick by tick, and a picture that runs ahead of it on guesses.
//!
//! Events, records and results follow from the first alone. Effects and sounds follow from the second.

mod picture;

use std::collections::VecDeque;

use paperwick_api::event::TimedEvent;
use paperwick_api::input::{MAX_PLAYERS, MatchInput};
use paperwick_api::online::Beat;
use paperwick_api::setup::BotKind;
use paperwick_api::time::Ticks;
use paperwick_query::modules::Frame;
use paperwick_query::report::Report;
use paperwick_state::bot::Bot;
use paperwick_state::fight::Fight;
use paperwick_state::online::Netplay;
use picture::Picture;

use crate::Match;

/// Far more than any wave has, so that a host's state cannot take a guest's time or memory.
const MOST_THINGS: usize = 1000;
/// Who plays for someone who has dropped.
const STAND_IN: BotKind = BotKind::Medium;

/// It is all worked out from the state, so a reload may lose it.
#[derive(Clone, Debug, Default)]
pub struct Foresight {
    /// The ticks after the confirmed one, each with the fight that it led to.
    guesses: VecDeque<(MatchInput, Fight)>,
    /// Kept for their buffers.
    spare: Vec<Fight>,
    picture: Picture,
    /// The tick on which the bots last thought.
    thought_on: Option<Ticks>,
    intents: MatchInput,
}

impl Foresight {
    pub fn follow(&mut self, beat: &Beat, frame: &mut Frame, report: &mut Report) {
        match beat {
            Beat::Begin { .. } => {
                *self = Self::default();
                (frame.modules.ui.follow_beat)(frame, beat);
            }
            Beat::Tuned | Beat::Finish => (frame.modules.ui.follow_beat)(frame, beat),
            Beat::Share => frame.output.online.fight = frame.state.fight().map(Fight::to_json),
            Beat::Adopt(fight) => frame.output.online.refusal = self.adopt(fight, frame).err(),
            Beat::Confirm(input) => self.confirm(input, frame, report),
            Beat::Foresee { ahead, vacant } => self.foresee(ahead, *vacant, frame, report),
        }
    }

    fn adopt(&mut self, text: &str, frame: &mut Frame) -> Result<(), String> {
        let netplay = frame.state.netplay.as_mut().ok_or("no match is on")?;
        let mut fight = Fight::from_json(text)?;
        let is_seated = |fight: &Fight| {
            Vec::from_iter(
                fight.fighters.iter().take(MAX_PLAYERS).map_while(|it| Some((it.id, it.player()?))),
            )
        };
        let things =
            fight.fighters.len() + fight.projectiles.len() + fight.hazards.len() + fight.visits.len();
        let is_sound = things <= MOST_THINGS && fight.fighters.is_sorted_by_key(|it| it.id);
        if !is_sound || is_seated(&fight) != is_seated(&netplay.confirmed) || !fight.encode(&mut Vec::new()) {
            return Err("it is not a fight of this match".into());
        }
        (frame.modules.rules.reconcile)(&mut fight, frame.content)?;
        netplay.confirmed = fight;
        self.take_back(0, netplay);
        Ok(())
    }

    /// Forgets the guesses after the first `kept`.
    fn take_back(&mut self, kept: usize, netplay: &mut Netplay) {
        let last = netplay.confirmed.tick + Ticks(kept as u32);
        netplay.heard.iter_mut().for_each(|heard| heard.is_cancelled |= heard.tick > last);
        self.spare.extend(self.guesses.drain(kept..).map(|(_, fight)| fight));
    }

    fn confirm(&mut self, input: &MatchInput, frame: &mut Frame, report: &mut Report) {
        let Frame { content, modules, .. } = *frame;
        let Some((netplay, run)) = frame.state.netplay.as_mut().zip(frame.state.run.as_ref()) else { return };
        if netplay.confirmed.over {
            return;
        }
        let foreseen = self.guesses.pop_front_if(|(guess, _)| guess == input);
        if foreseen.is_none() {
            self.take_back(0, netplay);
        }
        let tick = netplay.confirmed.tick;
        frame.output.began = tick.is_zero().then(|| run.setup.clone());
        Match { fight: &mut netplay.confirmed, content, modules }.advance(input, report);
        frame.output.played = Some(*input);
        frame.output.events.extend(report.events.iter().map(|&event| TimedEvent { tick, event }));
        frame.output.online.checksum = Some(netplay.confirmed.checksum().0);
        match foreseen {
            Some((_, fight)) => self.spare.push(fight),
            None => {
                let mut confirmed = self.spare.pop().unwrap_or_default();
                confirmed.clone_from(&netplay.confirmed);
                self.picture.show(&confirmed, &mut report.clone(), frame);
                self.spare.push(confirmed);
            }
        }
        frame.state.exchange_fights();
        (modules.ui.confirm)(frame, input, report);
        frame.state.exchange_fights();
        if frame.state.fight().is_some_and(|fight| fight.over) {
            (modules.ui.follow_beat)(frame, &Beat::Finish);
        }
    }

    fn foresee(
        &mut self,
        ahead: &[MatchInput],
        vacant: [bool; MAX_PLAYERS],
        frame: &mut Frame,
        report: &mut Report,
    ) {
        let Frame { content, modules, .. } = *frame;
        let Some(netplay) = &mut frame.state.netplay else { return };
        netplay.vacant = vacant;
        let kept = self.guesses.iter().zip(ahead).take_while(|((guess, _), input)| guess == *input).count();
        self.take_back(kept, netplay);
        for input in &ahead[kept..] {
            let Some(netplay) = &frame.state.netplay else { return };
            let before = self.guesses.back().map_or(&netplay.confirmed, |(_, fight)| fight);
            if before.over {
                break;
            }
            let mut fight = self.spare.pop().unwrap_or_default();
            fight.clone_from(before);
            Match { fight: &mut fight, content, modules }.advance(input, report);
            self.picture.show(&fight, report, frame);
            self.guesses.push_back((*input, fight));
        }
        let has_moved = std::mem::take(&mut self.picture.has_moved);
        frame.state.netplay.iter_mut().for_each(|netplay| netplay.is_stalled = !has_moved);
    }

    /// Says what each seat that is played from here does next. `played` has the person's own input.
    pub fn intend(&mut self, played: MatchInput, frame: &mut Frame) {
        let Frame { content, modules, .. } = *frame;
        let own_bot = frame.state.menus.online.bot;
        let Some((netplay, run)) = frame.state.netplay.as_mut().zip(frame.state.run.as_ref()) else { return };
        let fight = self.guesses.back().map_or(&netplay.confirmed, |(_, fight)| fight);
        let is_a_new_tick = self.thought_on.replace(fight.tick) != Some(fight.tick);
        for (seat, bot) in netplay.bots.iter_mut().enumerate().take(run.setup.guests.len() + 1) {
            let kind =
                own_bot.filter(|_| netplay.seat == Some(seat)).or(netplay.vacant[seat].then_some(STAND_IN));
            let Some(kind) = kind else {
                *bot = None;
                self.intents.players[seat] = played.players[seat];
                continue;
            };
            if is_a_new_tick {
                let bot = bot.get_or_insert_with(|| Bot::in_seat(kind, seat, &run.setup));
                (modules.ai.play_bot)(bot, fight, content, &modules.rules, &mut self.intents);
            } else {
                self.intents.players[seat].pressed = Default::default();
            }
        }
        frame.output.online.intents = self.intents.players;
    }
}
