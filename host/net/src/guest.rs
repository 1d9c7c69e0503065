//! A guest's side: getting in, getting back in, and following the host's word.

use std::collections::{BTreeMap, VecDeque};

use paperwick_api::input::{MAX_PLAYERS, PlayerInput};
use paperwick_api::online::{Beat, Code, MOST_MEMBERS, MemberId, Pick, Room, Status, Wish};

use crate::edition::{is_gameplay, plain};
use crate::host::ALIVE_EVERY;
use crate::packed::unpack;
use crate::rollback::Rollback;
use crate::wire::{self, Datagram, Down, PROTOCOL, Round, Up};
use crate::{Event, Game, Link, News, Peer, Player, Tally, limits};

/// Another guest that has been silent for this long is sent to by way of the host too.
const DETOUR: u32 = 20;
/// A spectator stays so many ticks behind the host's word, so that it has one for each frame.
const CUSHION: std::ops::Range<usize> = 6..20;
/// The most ticks that are caught up in one call.
const MOST_AT_ONCE: usize = 60;
const LONGEST_TEXT: usize = 600;

struct Bout {
    confirmed: u32,
    rollback: Option<Rollback>,
    /// The host's state has been asked for.
    is_lost: bool,
    /// A spectator has run out of ticks, and waits for its cushion.
    is_starved: bool,
}

pub struct Guest {
    player: Player,
    code: Code,
    status: Status,
    own: Option<MemberId>,
    pick: Option<Pick>,
    host: Option<Peer>,
    is_connected: bool,
    /// When each peer was last heard from directly.
    heard: BTreeMap<Peer, u32>,
    /// How many more datagrams each may send.
    allowances: BTreeMap<Peer, u32>,
    /// From the host, and not yet acted on.
    backlog: VecDeque<Down>,
    backlog_bytes: usize,
    bout: Option<Bout>,
    /// The player has agreed to the host's content, and need not again after a drop.
    has_agreed: bool,
    now: u32,
}

impl Guest {
    pub fn new(code: Code, player: Player) -> Self {
        Self {
            player,
            code,
            status: Status::Connecting,
            own: None,
            pick: None,
            host: None,
            is_connected: false,
            heard: BTreeMap::new(),
            allowances: BTreeMap::new(),
            backlog: VecDeque::new(),
            backlog_bytes: 0,
            bout: None,
            has_agreed: false,
            now: 0,
        }
    }

    pub fn status(&self) -> Status {
        self.status.clone()
    }

    pub fn rollback(&self) -> Option<&Rollback> {
        self.bout.as_ref()?.rollback.as_ref()
    }

    fn tell(&self, up: &Up, link: &mut dyn Link) {
        self.host.into_iter().for_each(|host| link.send(host, wire::message(up)));
    }

    pub fn wish(&mut self, wish: Wish, link: &mut dyn Link) {
        match wish {
            Wish::Agree if matches!(self.status, Status::Offered(_)) => {
                (self.status, self.has_agreed) = (Status::Connecting, true);
                self.tell(&Up::Agree, link);
            }
            Wish::Pick(pick) => {
                self.pick = Some(Pick { is_ready: false, ..pick });
                self.tell(&Up::Pick(pick), link);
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
        if matches!(self.status, Status::Out(_)) {
            return;
        }
        let went = self.listen(link, game).and_then(|()| self.follow(link, game, tally));
        if let Err(cause) = went.and_then(|()| self.play(intents, link, game, tally)) {
            self.close(link);
            (self.status, self.bout) = (Status::Out(plain(&cause, LONGEST_TEXT)), None);
        }
    }

    fn listen(&mut self, link: &mut dyn Link, game: &mut dyn Game) -> Result<(), String> {
        for left in self.allowances.values_mut() {
            *left = (*left + limits::DATAGRAMS_A_TICK).min(limits::DATAGRAM_BURST);
        }
        while let Some(event) = link.poll() {
            match event {
                Event::Failed(cause) if self.host.is_none() => return Err(cause),
                Event::Joined(peer) if *self.host.get_or_insert(peer) == peer => {
                    self.is_connected = true;
                    self.heard.insert(peer, self.now);
                    self.greet(link, game);
                }
                Event::Left(peer) if Some(peer) == self.host => self.is_connected = false,
                Event::Message(peer, bytes) if Some(peer) == self.host => {
                    let has_room =
                        self.backlog.len() < limits::BACKLOG && self.backlog_bytes < limits::BACKLOG_BYTES;
                    let down = wire::read_message(&bytes, limits::INFLATED).filter(|_| has_room);
                    self.take_in(down.ok_or("The host has sent what no game would.")?);
                }
                Event::Datagram(peer, bytes) => self.hear_datagram(peer, &bytes),
                _ => {}
            }
        }
        // The host's last words may say why it has gone.
        let is_waiting = self.backlog.is_empty() || self.bout.as_ref().is_some_and(|bout| bout.is_starved);
        let Some(host) = self.host.filter(|_| is_waiting && !self.has_turn_ahead()) else { return Ok(()) };
        let silence = self.now - self.heard.get(&host).copied().unwrap_or(0);
        let is_overdue = if self.rollback().is_some() { limits::SILENCE + 30 } else { limits::PATIENCE / 2 };
        if silence > limits::PATIENCE {
            return Err("The host can no longer be reached.".into());
        } else if (!self.is_connected || silence > is_overdue) && self.now.is_multiple_of(60) {
            link.dial(host);
        }
        Ok(())
    }

    fn greet(&self, link: &mut dyn Link, game: &dyn Game) {
        let (name, watches) = (self.player.name, self.pick.is_some_and(|pick| pick.watches));
        self.tell(&Up::Hello { protocol: PROTOCOL, name, edition: game.edition(), watches }, link);
    }

    /// Whether the backlog has something after which no more ticks need come.
    fn has_turn_ahead(&self) -> bool {
        let is_in_passing = |down: &Down| matches!(down, Down::Ticks { .. } | Down::Room(_) | Down::Tuned(_));
        !self.backlog.iter().all(is_in_passing)
    }

    /// Ticks wait one by one, so that a spectator can take them at its own pace.
    fn take_in(&mut self, down: Down) {
        let Down::Ticks { rows, checksum } = down else {
            self.backlog_bytes += wire::size(&down);
            return self.backlog.push_back(down);
        };
        let (count, room) = (rows.len(), limits::BACKLOG);
        let each = rows.into_iter().take(room).zip(1..).map(|(row, place)| Down::Ticks {
            rows: vec![row],
            checksum: if place == count { checksum } else { UNCHECKED },
        });
        self.backlog.extend(each);
    }

    fn hear_datagram(&mut self, peer: Peer, bytes: &[u8]) {
        let is_the_host = Some(peer) == self.host;
        let rollback = self.bout.as_mut().and_then(|bout| bout.rollback.as_mut());
        let known = rollback.as_ref().and_then(|it| it.round.peers.iter().find(|(_, other)| *other == peer));
        let Some(sender) = is_the_host.then_some(MemberId::HOST).or(known.map(|it| it.0)) else { return };
        let allowance = self.allowances.entry(peer).or_insert(limits::DATAGRAM_BURST);
        let Some(left) = allowance.checked_sub(1) else { return };
        *allowance = left;
        self.heard.insert(peer, self.now);
        match (rollback, wire::read_datagram(bytes)) {
            (Some(rollback), Some(Datagram::Inputs(inputs))) => rollback.hear(sender, inputs),
            (Some(rollback), Some(Datagram::Passed(from, inputs))) if is_the_host => {
                rollback.hear(from, inputs)
            }
            _ => {}
        }
    }

    /// Acts on what the host has said, in order.
    fn follow(&mut self, link: &mut dyn Link, game: &mut dyn Game, tally: &mut Tally) -> Result<(), String> {
        let is_ticks = |down: &Down| matches!(down, Down::Ticks { .. });
        let (mut ticks, is_ending) = (MOST_AT_ONCE, self.has_turn_ahead());
        if let Some(bout) = self.bout.as_mut().filter(|bout| bout.rollback.is_none()) {
            let waiting = self.backlog.iter().filter(|down| is_ticks(down)).count();
            bout.is_starved = !is_ending && waiting < if bout.is_starved { CUSHION.start } else { 1 };
            ticks = if bout.is_starved {
                0
            } else {
                (1 + waiting.saturating_sub(CUSHION.end).div_ceil(4)).min(ticks)
            };
        }
        while let Some(down) = self.backlog.pop_front_if(|down| ticks > 0 || !is_ticks(down)) {
            if is_ticks(&down) {
                ticks -= 1;
            } else {
                self.backlog_bytes -= wire::size(&down);
            }
            self.obey(down, link, game, tally)?;
        }
        Ok(())
    }

    fn obey(
        &mut self,
        down: Down,
        link: &mut dyn Link,
        game: &mut dyn Game,
        tally: &mut Tally,
    ) -> Result<(), String> {
        let unfit = |what: &str, cause: String| format!("The host's {what} cannot be used: {cause}");
        match down {
            Down::Bye(why) => return Err(why),
            // A member takes the host's tuning unasked, and so does one that was away for it.
            Down::Offer(_) if self.has_agreed || self.own.is_some() => self.tell(&Up::Agree, link),
            Down::Offer(differences) => self.status = Status::Offered(plain(&differences, LONGEST_TEXT)),
            Down::Content(patch) if self.has_agreed || self.own.is_some() => {
                game.take_content(&patch, self.has_agreed).map_err(|cause| unfit("content", cause))?;
                self.greet(link, game);
            }
            Down::Content(_) => {}
            Down::Welcome(own) => {
                // A match that was on when the line dropped has ended since, unless the host now says otherwise.
                (self.own, self.bout) = (Some(own), None);
                self.pick.into_iter().for_each(|pick| self.tell(&Up::Pick(pick), link));
            }
            Down::Room(room) => {
                if self.bout.is_none() && game.is_playing() {
                    game.beat(Beat::Finish)?;
                }
                self.note_room(room, game);
            }
            Down::Begin { setup, seat, is_tuned } => {
                game.beat(Beat::Begin { setup, seat }).map_err(|cause| unfit("match", cause))?;
                is_tuned.then(|| game.beat(Beat::Tuned)).transpose()?;
                self.bout = Some(Bout { confirmed: 0, rollback: None, is_lost: false, is_starved: true });
            }
            Down::State { ticks, fight } => {
                let Some(bout) = self.bout.as_mut().filter(|_| game.is_playing()) else { return Ok(()) };
                if fight.len() > limits::STATE
                    || ticks > u32::MAX / 2
                    || bout.rollback.is_some() && ticks != bout.confirmed
                {
                    return Err(unfit("state", "it is too large, or of another tick".into()));
                }
                game.beat(Beat::Adopt(fight)).map_err(|cause| unfit("state", cause))?;
                (bout.confirmed, bout.is_lost) = (ticks, false);
            }
            Down::Round(round) => self.open_round(round, link),
            Down::Ticks { rows, checksum } => {
                let Some(bout) = &mut self.bout else { return Ok(()) };
                bout.confirmed += 1;
                let own = game.beat(Beat::Confirm(unpack(&rows[0])))?.checksum;
                if checksum != UNCHECKED
                    && own.is_some_and(|own| own != checksum)
                    && !std::mem::replace(&mut bout.is_lost, true)
                {
                    tally.desyncs += 1;
                    game.note(News::Desync);
                    self.tell(&Up::Lost, link);
                }
            }
            Down::Tuned(patch) => {
                game.take_tuning(&patch).map_err(|cause| unfit("edit", cause))?;
                let files = Vec::from_iter(
                    patch.paths().filter(|path| is_gameplay(path)).take(3).map(|it| plain(it, 60)),
                );
                if !files.is_empty() {
                    self.bout.is_some().then(|| game.beat(Beat::Tuned)).transpose()?;
                    game.note(News::Tuned(files));
                }
            }
            Down::Finish => {
                self.bout = None;
                game.beat(Beat::Finish)?;
            }
        }
        Ok(())
    }

    fn note_room(&mut self, mut room: Room, game: &mut dyn Game) {
        let Some(own) = self.own else { return };
        room.members.truncate(MOST_MEMBERS);
        room.members.iter_mut().for_each(|member| member.name = wire::plain_name(&member.name));
        if let Status::In { room: before, .. } = &self.status
            && before.is_playing
            && room.is_playing
        {
            let seated_only_in = |one: &Room, other: &Room| {
                let seated = one.members.iter().filter(|it| it.seat.is_some());
                Vec::from_iter(
                    seated
                        .filter(|it| other.members.iter().all(|same| same.id != it.id))
                        .map(crate::host::title),
                )
            };
            seated_only_in(before, &room).into_iter().for_each(|name| game.note(News::Dropped(name)));
            seated_only_in(&room, before).into_iter().for_each(|name| game.note(News::Returned(name)));
        }
        self.status = Status::In { code: self.code, own, room };
    }

    fn open_round(&mut self, round: Round, link: &mut dyn Link) {
        let Some((own, bout)) = self.own.zip(self.bout.as_mut()) else { return };
        bout.rollback =
            Rollback::new(round, own, self.player.delay).filter(|it| it.round.start == bout.confirmed);
        // Of each two, the one who came first calls.
        for &(_, peer) in
            bout.rollback.iter().flat_map(|it| &it.round.peers).take(MAX_PLAYERS).filter(|it| it.0 > own)
        {
            if link.path(peer).is_none() {
                link.dial(peer);
            }
        }
    }

    fn play(
        &mut self,
        intents: &[PlayerInput; MAX_PLAYERS],
        link: &mut dyn Link,
        game: &mut dyn Game,
        tally: &mut Tally,
    ) -> Result<(), String> {
        let Some(host) = self.host else { return Ok(()) };
        let mut ahead = Vec::new();
        if let Some(Bout { rollback: Some(rollback), confirmed, .. }) = &mut self.bout {
            rollback.advance(intents, *confirmed, tally);
            ahead = rollback.ahead(*confirmed);
            for (to, inputs) in rollback.outgoing() {
                let peer = rollback.round.peers.iter().find(|it| it.0 == to).map_or(host, |it| it.1);
                if peer != host && self.heard.get(&peer).is_none_or(|heard| self.now - heard > DETOUR) {
                    link.send_datagram(host, wire::datagram(&Datagram::Passed(to, inputs.clone())));
                }
                link.send_datagram(peer, wire::datagram(&Datagram::Inputs(inputs)));
            }
        } else if self.now.is_multiple_of(ALIVE_EVERY) {
            link.send_datagram(host, wire::datagram(&Datagram::Alive));
        }
        if self.bout.is_some() {
            game.beat(Beat::Foresee { ahead, vacant: [false; MAX_PLAYERS] })?;
        }
        Ok(())
    }

    pub fn close(&mut self, link: &mut dyn Link) {
        self.tell(&Up::Bye, link);
        self.host.into_iter().for_each(|host| link.hang_up(host));
    }
}

/// Stands for the checksum of a tick that was not the last of its message.
const UNCHECKED: u64 = 0;
