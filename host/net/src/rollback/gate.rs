//! Stands where GGRS expects a socket, and lets through only inputs that are in range.
//!
//! GGRS trusts its peers, and times its greetings and retries by the wall clock. Here a greeting is answered at once,
//! as the host has introduced everyone, and whatever is unacknowledged goes out again in every tick.
//!
//! GGRS codes frames against the last that was acknowledged, which the other end may never have had, or have forgotten,
//! and two that are waiting would then wait for ever. So it is told at once that each frame has arrived, and codes the
//! next against that.

use std::cell::{Ref, RefCell, RefMut};
use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;
use std::rc::Rc;

use ggrs::{Message, NonBlockingSocket};
use paperwick_api::online::{MOST_DELAY, MemberId};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::packed::Packed;
use crate::wire::{Inputs, Round};

/// Polls that see GGRS through its five round trips.
pub const GREETINGS: usize = 7;
/// GGRS holds 128 frames of input, and panics or disconnects beyond that. An honest peer is within 20.
const WINDOW: i32 = 50;
/// How much of each new measure of the lead is taken in.
const EASE: f32 = 0.03;

/// The same in postcard as GGRS's message, whose fields are private.
#[derive(Serialize, Deserialize)]
struct Mirror {
    magic: u16,
    body: Body,
}

#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input { statuses: Vec<(bool, i32)>, disconnects: bool, start: i32, ack: i32, bytes: Vec<u8> },
    InputAck(i32),
}

fn recast<T: DeserializeOwned>(from: &impl Serialize) -> Option<T> {
    postcard::from_bytes(&postcard::to_stdvec(from).ok()?).ok()
}

struct Other {
    /// How many seats it holds.
    seats: usize,
    /// Our frames that it may lack, in runs as GGRS has coded them.
    unacked: VecDeque<(RangeInclusive<i32>, Vec<u8>)>,
    /// The last of its frames that is here, and the last of ours that it has.
    received: i32,
    acked: i32,
    /// The latest frame that it has said that it is on.
    frame: i32,
    /// How many ticks ahead of it this game is.
    lead: f32,
}

pub struct Gate {
    others: BTreeMap<MemberId, Other>,
    seats: usize,
    inbox: Vec<(MemberId, Body)>,
}

#[derive(Clone)]
pub struct Shared(Rc<RefCell<Gate>>);

impl Shared {
    pub fn borrow(&self) -> Ref<'_, Gate> {
        self.0.borrow()
    }

    pub fn borrow_mut(&self) -> RefMut<'_, Gate> {
        self.0.borrow_mut()
    }
}

impl Gate {
    pub fn shared(round: &Round, own: MemberId) -> Shared {
        let other = |&holder: &MemberId| {
            let seats = round.holders.iter().filter(|&&it| it == holder).count();
            (holder, Other { seats, unacked: VecDeque::new(), received: -1, acked: -1, frame: 0, lead: 0.0 })
        };
        let others = round.holders.iter().filter(|&&holder| holder != own).map(other).collect();
        Shared(Rc::new(RefCell::new(Self { others, seats: round.holders.len(), inbox: Vec::new() })))
    }

    pub fn admit(
        &mut self,
        from: MemberId,
        Inputs { frame, lead, ack, unacked, .. }: Inputs,
        own_frame: i32,
    ) {
        let Some(other) = self.others.get_mut(&from) else { return };
        let in_range = -1..=own_frame + WINDOW;
        if !in_range.contains(&frame) || !in_range.contains(&ack) {
            return;
        }
        if frame >= other.frame {
            other.frame = frame;
            // Each sees the other late by the same delay, so half the difference is the true lead.
            other.lead += ((own_frame - frame - i32::from(lead)) as f32 / 2.0 - other.lead) * EASE;
        }
        other.acked = other.acked.max(ack);
        other.unacked.retain(|(frames, _)| *frames.end() > other.acked);
        let Some((mut start, runs)) = unacked else { return };
        let latest_start = if other.received < 0 { MOST_DELAY.into() } else { other.received + 1 };
        if !(0..=latest_start).contains(&start) {
            return;
        }
        // GGRS takes any frame for the first, so the rest wait until it has that one.
        for bytes in runs.into_iter().take(if other.received < 0 { 1 } else { WINDOW as usize }) {
            let frames = frames_in(&bytes, other.seats).filter(|frames| (1..=WINDOW).contains(frames));
            let Some(next) = frames.map(|it| start + it).filter(|it| in_range.contains(it)) else { return };
            if start > other.received {
                let statuses = vec![(false, -1); self.seats];
                self.inbox.push((from, Body::Input { statuses, disconnects: false, start, ack: -1, bytes }));
            }
            start = next;
        }
    }

    pub fn outgoing(&self, round: u16, frame: i32) -> Vec<(MemberId, Inputs)> {
        let inputs = |other: &Other| {
            let lead = (frame - other.frame).clamp(-100, 100) as i8;
            let runs = other.unacked.iter().map(|(_, bytes)| bytes.clone());
            let unacked = other.unacked.front().map(|(frames, _)| (*frames.start(), runs.collect()));
            Inputs { round, frame, lead, ack: other.received, unacked }
        };
        self.others.iter().map(|(&member, other)| (member, inputs(other))).collect()
    }

    /// Whether someone has left too many of this game's frames unacknowledged for it to play another.
    pub fn is_unheard(&self, frame: i32) -> bool {
        self.others.values().any(|other| frame - other.acked > WINDOW - 2 * i32::from(MOST_DELAY))
    }

    pub fn laggard(&self) -> Option<MemberId> {
        self.others.iter().min_by_key(|(_, other)| other.received.min(other.acked)).map(|(&member, _)| member)
    }

    pub fn lead(&self) -> f32 {
        self.others.values().map(|other| other.lead).reduce(f32::max).unwrap_or(0.0)
    }
}

impl NonBlockingSocket<MemberId> for Shared {
    fn send_to(&mut self, message: &Message, to: &MemberId) {
        let gate = &mut *self.borrow_mut();
        let own_seats = gate.seats - gate.others.values().map(|other| other.seats).sum::<usize>();
        let Some((other, Mirror { body, .. })) = gate.others.get_mut(to).zip(recast(message)) else { return };
        match body {
            Body::SyncRequest(number) => gate.inbox.push((*to, Body::SyncReply(number))),
            Body::Input { start, bytes, .. } => {
                let end = start + frames_in(&bytes, own_seats).expect("GGRS has coded it") - 1;
                other.unacked.pop_back_if(|(frames, _)| *frames.start() == start);
                other.unacked.push_back((start..=end, bytes));
                gate.inbox.push((*to, Body::InputAck(end)));
            }
            Body::InputAck(frame) => other.received = frame,
            Body::SyncReply(_) => {}
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(MemberId, Message)> {
        let inbox = std::mem::take(&mut self.borrow_mut().inbox).into_iter();
        inbox.filter_map(|(from, body)| Some((from, recast(&Mirror { magic: 1, body })?))).collect()
    }
}

/// What GGRS's run-length code comes to. Its own decoder panics at a bad one, and allocates whatever that says.
fn frames_in(mut bytes: &[u8], seats: usize) -> Option<i32> {
    let mut length = 0;
    while !bytes.is_empty() {
        let (head, rest) = postcard::take_from_bytes::<u16>(bytes).ok()?;
        let is_a_repeat = head & 1 == 1;
        let run = usize::from(if is_a_repeat { head >> 2 } else { head >> 1 });
        bytes = if is_a_repeat { rest } else { rest.get(run..)? };
        length += run;
    }
    (length / (2 + seats * Packed::BYTES)).try_into().ok()
}
