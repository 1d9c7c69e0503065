//! The host's part in a match.

use paperwick_api::input::{MAX_PLAYERS, PlayerInput};
use paperwick_api::online::{Beat, MemberId};
use paperwick_api::setup::MatchSetup;

use super::{Host, title};
use crate::edition::{Patch, is_gameplay};
use crate::packed::{Row, unpack};
use crate::rollback::Rollback;
use crate::wire::{self, Datagram, Down, Round};
use crate::{Game, Link, News, Peer, Tally, limits};

/// Confirmed ticks are sent so many at a time. Nothing that is seen waits for them.
const TICKS_A_MESSAGE: usize = 4;

pub struct Bout {
    setup: Box<MatchSetup>,
    /// By seat: whose it was when the match began.
    owners: Vec<MemberId>,
    pub rollback: Option<Rollback>,
    confirmed: u32,
    /// Confirmed and not yet sent, and the checksum after the last of them.
    unsent: Vec<Row>,
    checksum: u64,
    /// When a tick was last confirmed, or the seats last changed.
    moved: u32,
    is_tuned: bool,
}

impl Host {
    pub(super) fn begin(
        &mut self,
        setup: Box<MatchSetup>,
        seats: &[MemberId],
        link: &mut dyn Link,
        game: &mut dyn Game,
    ) {
        let seat_of = |id| seats.iter().position(|&it| it == id).map(|seat| seat as u8);
        self.room.members.iter_mut().for_each(|member| member.pick.is_ready = false);
        if let Err(cause) = game.beat(Beat::Begin { setup: setup.clone(), seat: seat_of(MemberId::HOST) }) {
            return game.note(News::Refused(cause));
        }
        self.room.is_playing = true;
        self.room.members.iter_mut().for_each(|member| member.seat = seat_of(member.id));
        for (&peer, member) in self.callers.iter().filter_map(|(peer, caller)| Some((peer, caller.member?))) {
            link.send(
                peer,
                wire::message(&Down::Begin { setup: setup.clone(), seat: seat_of(member), is_tuned: false }),
            );
        }
        let (owners, unsent) = (seats.to_vec(), Vec::new());
        self.bout = Some(Bout {
            setup,
            owners,
            rollback: None,
            confirmed: 0,
            unsent,
            checksum: 0,
            moved: 0,
            is_tuned: false,
        });
        self.open_round(link);
    }

    /// It takes its own seat back from whoever has it, or else any that is vacant.
    pub(super) fn bring_into_the_match(
        &mut self,
        id: MemberId,
        watches: bool,
        link: &mut dyn Link,
        game: &mut dyn Game,
    ) {
        let Some(bout) = &self.bout else { return };
        let holder = |seat: u8| self.room.members.iter().find(|it| it.seat == Some(seat)).map(|it| it.id);
        let own = bout.owners.iter().position(|&owner| owner == id).map(|seat| seat as u8);
        let seat = own.or((0..bout.owners.len() as u8).find(|&seat| !watches && holder(seat).is_none()));
        if let Some(borrower) = own.and_then(holder) {
            self.give_seat(borrower, None, link, game);
        }
        self.give_seat(id, seat, link, game);
        if let Some(member) = self.room.members.iter().find(|member| member.id == id && seat.is_some()) {
            game.note(News::Returned(title(member)));
            self.open_round(link);
        }
    }

    fn give_seat(&mut self, id: MemberId, seat: Option<u8>, link: &mut dyn Link, game: &mut dyn Game) {
        let Some((bout, peer)) = self.bout.as_ref().zip(self.peer_of(id)) else { return };
        let begin = Down::Begin { setup: bout.setup.clone(), seat, is_tuned: bout.is_tuned };
        link.send(peer, wire::message(&begin));
        self.share_state(peer, link, game);
        self.room.members.iter_mut().filter(|member| member.id == id).for_each(|member| member.seat = seat);
    }

    pub(super) fn share_state(&mut self, peer: Peer, link: &mut dyn Link, game: &mut dyn Game) {
        self.flush_ticks(link);
        let Some(bout) = &self.bout else { return };
        if let Some(fight) = game.beat(Beat::Share).ok().and_then(|told| told.fight) {
            link.send(peer, wire::message(&Down::State { ticks: bout.confirmed, fight }));
        }
    }

    /// Starts over from the confirmed tick, with the seats as they now are. The vacant ones are played from here.
    pub(super) fn open_round(&mut self, link: &mut dyn Link) {
        self.flush_ticks(link);
        let Some(bout) = &self.bout else { return };
        let holder = |seat| self.room.members.iter().find(|member| member.seat == Some(seat as u8));
        let mut holders = Vec::from_iter(
            (0..bout.owners.len()).map(|seat| holder(seat).map_or(MemberId::HOST, |it| it.id)),
        );
        // A host that only watches must still have every input, so it holds a seat that is in no match.
        holders.extend((!holders.contains(&MemberId::HOST)).then_some(MemberId::HOST));
        let peers = holders.iter().filter_map(|&holder| Some((holder, self.peer_of(holder)?))).collect();
        self.rounds = self.rounds.wrapping_add(1);
        let round = Round { number: self.rounds, start: bout.confirmed, holders, peers };
        self.tell_all(&Down::Round(round.clone()), link);
        if let Some(bout) = &mut self.bout {
            (bout.rollback, bout.moved) = (Rollback::new(round, MemberId::HOST, self.player.delay), self.now);
        }
    }

    pub(super) fn flush_ticks(&mut self, link: &mut dyn Link) {
        if let Some(bout) = self.bout.as_mut().filter(|bout| !bout.unsent.is_empty()) {
            let ticks = Down::Ticks { rows: std::mem::take(&mut bout.unsent), checksum: bout.checksum };
            self.tell_all(&ticks, link);
        }
    }

    pub(super) fn note_tuning(&mut self, patch: &Patch, game: &mut dyn Game) {
        if let Some(bout) = self.bout.as_mut().filter(|_| patch.paths().any(is_gameplay)) {
            bout.is_tuned = true;
            _ = game.beat(Beat::Tuned);
        }
    }

    pub(super) fn play(
        &mut self,
        intents: &[PlayerInput; MAX_PLAYERS],
        link: &mut dyn Link,
        game: &mut dyn Game,
        tally: &mut Tally,
    ) {
        let Some(bout) = &mut self.bout else { return };
        let Some(rollback) = &mut bout.rollback else { return };
        rollback.advance(intents, bout.confirmed, tally);
        let mut goes_on = game.is_playing();
        for row in rollback.certain(bout.confirmed) {
            let told = goes_on.then(|| game.beat(Beat::Confirm(unpack(&row))).ok()?.checksum).flatten();
            let Some(checksum) = told else { return self.finish(link, game) };
            (bout.checksum, bout.moved) = (checksum, self.now);
            bout.confirmed += 1;
            bout.unsent.push(row);
            goes_on = game.is_playing();
        }
        let is_vacant = |seat| self.room.members.iter().all(|member| member.seat != Some(seat as u8));
        let vacant = std::array::from_fn(|seat| seat < bout.owners.len() && is_vacant(seat));
        if !goes_on || game.beat(Beat::Foresee { ahead: rollback.ahead(bout.confirmed), vacant }).is_err() {
            return self.finish(link, game);
        }
        let laggard = rollback.laggard().filter(|_| self.now - bout.moved > limits::HOLD_UP);
        let (outgoing, is_due) = (rollback.outgoing(), bout.unsent.len() >= TICKS_A_MESSAGE);
        for (to, inputs) in outgoing {
            let datagram = wire::datagram(&Datagram::Inputs(inputs));
            self.peer_of(to).into_iter().for_each(|peer| link.send_datagram(peer, datagram.clone()));
        }
        if is_due {
            self.flush_ticks(link);
        }
        if let Some(peer) = laggard.and_then(|laggard| self.peer_of(laggard)) {
            self.part_with(peer, None, link, game);
        }
    }

    pub(super) fn finish(&mut self, link: &mut dyn Link, game: &mut dyn Game) {
        self.flush_ticks(link);
        if self.bout.take().is_some() {
            self.tell_all(&Down::Finish, link);
            _ = game.beat(Beat::Finish);
            self.room.is_playing = false;
            self.room
                .members
                .iter_mut()
                .for_each(|member| (member.seat, member.pick.is_ready) = (None, false));
        }
    }
}
