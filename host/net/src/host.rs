//! The host's side: who is let in, who has which seat, and which ticks are confirmed.

mod bout;

use std::collections::{BTreeMap, BTreeSet};

use bout::Bout;
use paperwick_api::Name;
use paperwick_api::input::{MAX_PLAYERS, PlayerInput};
use paperwick_api::online::{Code, MOST_MEMBERS, Member, MemberId, Room, Status, Wish};

use crate::edition::Fit;
use crate::rollback::Rollback;
use crate::wire::{self, Datagram, Down, PROTOCOL, Up};
use crate::{Event, Game, Link, News, Peer, Player, Tally, limits};

/// Between two looks at each guest's path.
const PING_EVERY: u32 = 60;
pub const ALIVE_EVERY: u32 = 10;

/// Someone who is connected, whether or not they have been let in.
struct Caller {
    member: Option<MemberId>,
    /// It has been told what differs, and may have the host's content once.
    may_agree: bool,
    has_had_content: bool,
    heard: u32,
    /// How many more of each it may send.
    messages: u32,
    datagrams: u32,
    /// When it may next be sent the state, and whether it has asked.
    next_state: u32,
    is_lost: bool,
}

pub struct Host {
    player: Player,
    /// `Err` if the room could not be opened.
    code: Option<Result<Code, String>>,
    room: Room,
    /// As the guests last heard it.
    told: Room,
    callers: BTreeMap<Peer, Caller>,
    /// Everyone who has been let in, so that one who drops comes back as who they were.
    known: BTreeMap<Peer, MemberId>,
    removed: BTreeSet<Peer>,
    bout: Option<Bout>,
    rounds: u16,
    now: u32,
}

pub fn title(member: &Member) -> String {
    if member.name.is_empty() {
        format!("Player {}", u32::from(member.id.0) + 1)
    } else {
        member.name.to_string()
    }
}

impl Host {
    pub fn new(player: Player) -> Self {
        let members = vec![Member { name: wire::plain_name(&player.name), ..Member::default() }];
        Self {
            player,
            code: None,
            room: Room { members, ..Room::default() },
            told: Room::default(),
            callers: BTreeMap::new(),
            known: BTreeMap::new(),
            removed: BTreeSet::new(),
            bout: None,
            rounds: 0,
            now: 0,
        }
    }

    pub fn status(&self) -> Status {
        match &self.code {
            None => Status::Connecting,
            Some(Ok(code)) => Status::In { code: *code, own: MemberId::HOST, room: self.room.clone() },
            Some(Err(cause)) => Status::Out(cause.clone()),
        }
    }

    pub fn rollback(&self) -> Option<&Rollback> {
        self.bout.as_ref()?.rollback.as_ref()
    }

    fn peer_of(&self, member: MemberId) -> Option<Peer> {
        self.callers.iter().find(|(_, caller)| caller.member == Some(member)).map(|(&peer, _)| peer)
    }

    fn tell_all(&self, down: &Down, link: &mut dyn Link) {
        let message = wire::message(down);
        for (&peer, _) in self.callers.iter().filter(|(_, caller)| caller.member.is_some()) {
            link.send(peer, message.clone());
        }
    }

    pub fn wish(&mut self, wish: Wish, link: &mut dyn Link, game: &mut dyn Game) {
        match wish {
            Wish::Pick(pick) => self.room.members[0].pick = pick,
            Wish::Terms(terms) => self.room.terms = terms,
            Wish::Begin(setup, seats) if self.bout.is_none() => self.begin(setup, &seats, link, game),
            Wish::End => self.finish(link, game),
            Wish::Remove(member) => {
                if let Some(peer) = self.peer_of(member) {
                    self.removed.insert(peer);
                    self.part_with(peer, Some("The host has removed you from the room."), link, game);
                }
            }
            _ => {}
        }
    }

    pub fn tick(
        &mut self,
        intents: &[PlayerInput; MAX_PLAYERS],
        link: &mut dyn Link,
        game: &mut dyn Game,
        tally: &mut Tally,
    ) {
        self.now += 1;
        // First, so that whoever comes in now is compared with the content that the rest will have.
        self.share_tuning(link, game);
        while let Some(event) = link.poll() {
            self.hear(event, link, game);
        }
        for peer in Vec::from_iter(self.callers.keys().copied()) {
            self.mind(peer, link, game);
        }
        self.play(intents, link, game, tally);
        if self.room != self.told {
            self.told.clone_from(&self.room);
            self.tell_all(&Down::Room(self.room.clone()), link);
        }
    }

    fn share_tuning(&mut self, link: &mut dyn Link, game: &mut dyn Game) {
        let Some(patch) = game.tuning() else { return };
        self.flush_ticks(link);
        self.note_tuning(&patch, game);
        self.tell_all(&Down::Tuned(patch), link);
    }

    fn mind(&mut self, peer: Peer, link: &mut dyn Link, game: &mut dyn Game) {
        let Some(caller) = self.callers.get_mut(&peer) else { return };
        caller.messages = (caller.messages + 1).min(limits::MESSAGE_BURST);
        caller.datagrams = (caller.datagrams + limits::DATAGRAMS_A_TICK).min(limits::DATAGRAM_BURST);
        let member = self.room.members.iter_mut().find(|member| Some(member.id) == caller.member);
        let is_seated = member.as_ref().is_some_and(|member| member.seat.is_some());
        if let Some(member) =
            member.filter(|member| member.path.is_none() || self.now.is_multiple_of(PING_EVERY))
        {
            member.path = link.path(peer);
        }
        if !is_seated && self.now.is_multiple_of(ALIVE_EVERY) {
            link.send_datagram(peer, wire::datagram(&Datagram::Alive));
        }
        if self.now - caller.heard > if is_seated { limits::SILENCE } else { limits::IDLE_SILENCE } {
            self.part_with(peer, None, link, game);
        } else if self.now >= caller.next_state && std::mem::take(&mut caller.is_lost) {
            caller.next_state = self.now + limits::BETWEEN_STATES;
            self.share_state(peer, link, game);
        }
    }

    fn hear(&mut self, event: Event, link: &mut dyn Link, game: &mut dyn Game) {
        match event {
            Event::Open(code) => self.code = Some(Ok(code)),
            Event::Failed(cause) => self.code = Some(Err(cause)),
            Event::Joined(peer) => {
                // It has called again before its silence was noticed.
                self.unseat(peer, link, game);
                let (messages, datagrams) = (limits::MESSAGE_BURST, limits::DATAGRAM_BURST);
                let caller = Caller {
                    member: None,
                    may_agree: false,
                    has_had_content: false,
                    heard: self.now,
                    messages,
                    datagrams,
                    next_state: 0,
                    is_lost: false,
                };
                self.callers.insert(peer, caller);
                if self.removed.contains(&peer) || self.callers.len() > 2 * MOST_MEMBERS {
                    self.part_with(peer, Some("The host is not letting you in."), link, game);
                }
            }
            Event::Left(peer) => self.unseat(peer, link, game),
            Event::Message(peer, bytes) => {
                let Some(caller) = self.callers.get_mut(&peer) else { return };
                let left = caller.messages.checked_sub(1);
                (caller.heard, caller.messages) = (self.now, left.unwrap_or(0));
                match wire::read_message(&bytes, 4 * limits::GUEST_MESSAGE) {
                    _ if left.is_none() => self.expel(peer, "sent too much, too fast", link, game),
                    Some(up) => self.answer(peer, up, link, game),
                    None if caller.member.is_none() => {
                        self.part_with(peer, Some(ANOTHER_VERSION), link, game)
                    }
                    None => self.expel(peer, "sent what no game would", link, game),
                }
            }
            Event::Datagram(peer, bytes) => {
                let Some(caller) = self.callers.get_mut(&peer).filter(|caller| caller.datagrams > 0) else {
                    return;
                };
                (caller.heard, caller.datagrams) = (self.now, caller.datagrams - 1);
                let rollback = self.bout.as_mut().and_then(|bout| bout.rollback.as_mut());
                match (caller.member.zip(rollback), wire::read_datagram(&bytes)) {
                    (Some((from, rollback)), Some(Datagram::Inputs(inputs))) => rollback.hear(from, inputs),
                    (Some((from, rollback)), Some(Datagram::Passed(to, inputs)))
                        if rollback.round.holders.contains(&from) =>
                    {
                        let datagram = wire::datagram(&Datagram::Passed(from, inputs));
                        self.peer_of(to).into_iter().for_each(|to| link.send_datagram(to, datagram.clone()));
                    }
                    _ => {}
                }
            }
        }
    }

    fn answer(&mut self, peer: Peer, up: Up, link: &mut dyn Link, game: &mut dyn Game) {
        let Some(caller) = self.callers.get_mut(&peer) else { return };
        let member = self.room.members.iter_mut().find(|member| Some(member.id) == caller.member);
        match (up, member) {
            (Up::Bye, _) => self.part_with(peer, None, link, game),
            (Up::Pick(pick), Some(member)) => member.pick = pick,
            (Up::Lost, Some(_)) => caller.is_lost = true,
            (Up::Agree, None) if std::mem::take(&mut caller.may_agree) => {
                caller.has_had_content = true;
                let content = wire::message(&Down::Content(game.own_content()));
                if content.len() > limits::HOST_MESSAGE {
                    let cause = format!(
                        "The host's mods are too large to send, at over {} MB.",
                        limits::HOST_MESSAGE >> 20
                    );
                    return self.part_with(peer, Some(&cause), link, game);
                }
                link.send(peer, content);
            }
            (Up::Hello { protocol, name, edition, watches }, None) => {
                let is_new = !self.known.contains_key(&peer);
                let refusal = match game.edition().fit_of(&edition) {
                    _ if protocol != PROTOCOL => ANOTHER_VERSION.into(),
                    _ if is_new && self.room.terms.is_shut => "The host has shut the door.".into(),
                    _ if self.room.members.len() >= MOST_MEMBERS
                        || is_new && self.known.len() >= u8::MAX.into() =>
                    {
                        "The room is full.".into()
                    }
                    Fit::Same => return self.let_in(peer, &name, watches, link, game),
                    Fit::Mendable(differences) if !caller.has_had_content => {
                        caller.may_agree = true;
                        return link.send(peer, wire::message(&Down::Offer(differences)));
                    }
                    Fit::Mendable(differences) => {
                        format!("The host's content changed as you came in. {differences}")
                    }
                    Fit::Hopeless(cause) => cause,
                };
                self.part_with(peer, Some(&refusal), link, game);
            }
            _ => {}
        }
    }

    fn let_in(&mut self, peer: Peer, name: &Name, watches: bool, link: &mut dyn Link, game: &mut dyn Game) {
        // The others must have the ticks so far before the newcomer counts as one of them.
        self.flush_ticks(link);
        let next = MemberId(self.known.len() as u8 + 1);
        let id = *self.known.entry(peer).or_insert(next);
        self.callers.entry(peer).and_modify(|caller| caller.member = Some(id));
        self.room.members.push(Member { id, name: wire::plain_name(name), ..Member::default() });
        link.send(peer, wire::message(&Down::Welcome(id)));
        self.bring_into_the_match(id, watches, link, game);
        link.send(peer, wire::message(&Down::Room(self.room.clone())));
    }

    fn expel(&mut self, peer: Peer, why: &'static str, link: &mut dyn Link, game: &mut dyn Game) {
        let id = self.callers.get(&peer).and_then(|caller| caller.member);
        if let Some(member) = self.room.members.iter().find(|member| Some(member.id) == id) {
            game.note(News::Removed(title(member), why));
        }
        self.removed.insert(peer);
        self.part_with(peer, Some(&format!("You were removed, as your game {why}.")), link, game);
    }

    /// A guest that is given no reason will try to come back.
    fn part_with(&mut self, peer: Peer, why: Option<&str>, link: &mut dyn Link, game: &mut dyn Game) {
        why.into_iter().for_each(|why| link.send(peer, wire::message(&Down::Bye(why.into()))));
        link.hang_up(peer);
        self.unseat(peer, link, game);
    }

    fn unseat(&mut self, peer: Peer, link: &mut dyn Link, game: &mut dyn Game) {
        let id = self.callers.remove(&peer).and_then(|caller| caller.member);
        let Some(place) = self.room.members.iter().position(|member| Some(member.id) == id) else { return };
        let member = self.room.members.remove(place);
        if member.seat.is_some() {
            game.note(News::Dropped(title(&member)));
            self.open_round(link);
        }
    }

    pub fn close(&mut self, link: &mut dyn Link) {
        self.flush_ticks(link);
        for &peer in self.callers.keys() {
            link.send(peer, wire::message(&Down::Bye("The host has closed the room.".into())));
            link.hang_up(peer);
        }
    }
}

const ANOTHER_VERSION: &str = "The host has another version of Paperwick. You both need the same one.";
