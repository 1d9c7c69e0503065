//! One round's GGRS session. It keeps no game state: it says which inputs each tick has, or is guessed to have.

mod gate;

use std::collections::VecDeque;
use std::time::Duration;

use gate::{Gate, Shared};
use ggrs::{GgrsRequest, InputPredictor, P2PSession, PlayerType, SessionBuilder};
use paperwick_api::input::{MAX_PLAYERS, MatchInput, PlayerInput};
use paperwick_api::online::{MOST_DELAY, MemberId};

use crate::packed::{Packed, Row, unpack};
use crate::wire::{Inputs, Round};
use crate::{Tally, limits};

/// The picture runs no further ahead of the host's word than this.
const MOST_UNCONFIRMED: usize = 150;
/// For each tick that it is ahead of another, a game slows by this share, up to the most.
const NUDGE: f32 = 0.01;
const MOST_NUDGE: f32 = 0.05;

struct Config;

impl ggrs::Config for Config {
    type Input = Packed;
    type InputPredictor = Self;
    type State = ();
    type Address = MemberId;
}

impl InputPredictor<Packed> for Config {
    fn predict(previous: Packed) -> Packed {
        previous.continued()
    }
}

pub struct Rollback {
    pub round: Round,
    own: MemberId,
    session: P2PSession<Config>,
    gate: Shared,
    /// The inputs of the frames from `first` on.
    rows: VecDeque<Row>,
    first: usize,
    /// Pressed while the session could take no input.
    unsent: Row,
    is_stalled: bool,
    /// How many frames have all their inputs, and have been played with them.
    certain: i32,
}

impl Rollback {
    /// `None` unless `own` holds a seat. There may be one more than a match has.
    pub fn new(round: Round, own: MemberId, delay: u8) -> Option<Self> {
        if round.holders.len() > MAX_PLAYERS + 1 || !round.holders.contains(&own) {
            return None;
        }
        // Dropping is the host's to decide. GGRS's own way can panic when three or more play.
        let never = Duration::from_secs(365 * 24 * 3600);
        let mut builder = SessionBuilder::<Config>::new()
            .with_num_players(round.holders.len())
            .ok()?
            .with_max_prediction_window(limits::ROLLBACK)
            .with_input_delay(delay.min(MOST_DELAY).into())
            .with_disconnect_timeout(never)
            .with_disconnect_notify_delay(never);
        for (seat, &holder) in round.holders.iter().enumerate() {
            let player = if holder == own { PlayerType::Local } else { PlayerType::Remote(holder) };
            builder = builder.add_player(player, seat).ok()?;
        }
        let gate = Gate::shared(&round, own);
        let mut session = builder.start_p2p_session(gate.clone()).ok()?;
        (0..gate::GREETINGS).for_each(|_| session.poll_remote_clients());
        Some(Self {
            round,
            own,
            session,
            gate,
            rows: VecDeque::new(),
            first: 0,
            unsent: Row::default(),
            is_stalled: false,
            certain: 0,
        })
    }

    pub fn hear(&mut self, from: MemberId, inputs: Inputs) {
        if inputs.round == self.round.number {
            self.gate.borrow_mut().admit(from, inputs, self.session.current_frame());
        }
    }

    /// Plays a frame if it can. `confirmed` is how many ticks the match has had for good.
    pub fn advance(&mut self, intents: &[PlayerInput; MAX_PLAYERS], confirmed: u32, tally: &mut Tally) {
        let before = self.session.current_frame();
        let done = (confirmed - self.round.start) as usize;
        while self.first < done && self.rows.len() > limits::ROLLBACK {
            self.rows.pop_front();
            self.first += 1;
        }
        for (unsent, &intent) in self.unsent.iter_mut().zip(intents) {
            *unsent = Packed::from(intent).after(*unsent);
        }
        if self.rows.len() > MOST_UNCONFIRMED || self.gate.borrow().is_unheard(before) {
            self.session.poll_remote_clients();
        } else {
            self.play(tally);
        }
        self.session.events().for_each(drop);
        tally.ticks += 1;
        tally.stalls += u64::from(self.session.current_frame() == before);
    }

    fn play(&mut self, tally: &mut Tally) {
        for seat in (0..self.round.holders.len()).filter(|&seat| self.round.holders[seat] == self.own) {
            let input = self.unsent.get(seat).copied().unwrap_or_default();
            self.session.add_local_input(seat, input).expect("the seat is a local one");
        }
        // While it waits, GGRS has this frame's input already, and ignores another.
        if !self.is_stalled {
            self.unsent = Row::default();
        }
        let before = self.session.current_frame();
        for request in self.session.advance_frame().expect("every local seat has its input") {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(()), None),
                GgrsRequest::LoadGameState { frame, .. } => {
                    tally.rollbacks += 1;
                    tally.deepest_rollback = tally.deepest_rollback.max((before - frame) as u32);
                    self.rows.truncate(frame as usize - self.first);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.rows.push_back(std::array::from_fn(|seat| {
                        inputs.get(seat).map(|it| it.0).unwrap_or_default()
                    }));
                }
            }
        }
        self.is_stalled = self.session.current_frame() == before;
        self.certain = self.session.confirmed_frame() + 1;
    }

    fn since(&self, confirmed: u32) -> impl Iterator<Item = &Row> {
        self.rows.iter().skip((confirmed - self.round.start) as usize - self.first)
    }

    /// The ticks after the first `confirmed` whose every input is known here.
    pub fn certain(&self, confirmed: u32) -> Vec<Row> {
        let known = self.round.start + self.certain as u32;
        self.since(confirmed).take(known.saturating_sub(confirmed) as usize).copied().collect()
    }

    /// All those that have been played, on guesses or not.
    pub fn ahead(&self, confirmed: u32) -> Vec<MatchInput> {
        self.since(confirmed).map(unpack).collect()
    }

    /// What each of the others is to be sent in this tick.
    pub fn outgoing(&self) -> Vec<(MemberId, Inputs)> {
        self.gate.borrow().outgoing(self.round.number, self.session.current_frame())
    }

    /// Whoever is furthest behind in sending its inputs, or in taking these.
    pub fn laggard(&self) -> Option<MemberId> {
        self.gate.borrow().laggard()
    }

    pub fn speed(&self) -> f32 {
        1.0 - (NUDGE * self.gate.borrow().lead()).clamp(-NUDGE, MOST_NUDGE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many ticks both are certain of after 200, when a packet takes `lag` and the second begins `late`.
    fn certain_after(delays: [u8; 2], lag: usize, late: usize) -> i32 {
        let ids = [0, 1].map(MemberId);
        let round = Round { number: 1, start: 0, holders: ids.into(), peers: Vec::new() };
        let mut ends = [0, 1].map(|at| Rollback::new(round.clone(), ids[at], delays[at]).unwrap());
        let mut lines = [0, 1].map(|_| VecDeque::from(vec![None; lag]));
        for tick in 0..200 {
            for (at, end) in ends.iter_mut().enumerate() {
                let arrived = lines[1 - at].pop_front().flatten();
                let has_begun = at == 0 || tick >= late;
                if has_begun {
                    arrived.into_iter().for_each(|inputs| end.hear(ids[1 - at], inputs));
                    end.advance(&Default::default(), end.certain as u32, &mut Tally::default());
                }
                lines[at].push_back(end.outgoing().pop().map(|it| it.1).filter(|_| has_begun));
            }
        }
        ends[0].certain.min(ends[1].certain)
    }

    #[test]
    fn two_never_wait_on_each_other_whatever_their_delays_and_distance() {
        for delays in (0..=MOST_DELAY).flat_map(|one| [0, 1, 2, MOST_DELAY].map(|other| [one, other])) {
            for (lag, late) in [1, 4, 7, 9, 14].into_iter().flat_map(|lag| [(lag, 0), (lag, 1), (lag, 8)]) {
                let certain = certain_after(delays, lag, late);
                assert!(certain > 60, "{certain} with delays {delays:?}, a lag of {lag}, {late} late");
            }
        }
    }
}
