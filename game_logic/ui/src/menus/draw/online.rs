//! The online pages: the way in, the code, and the room with everyone's floats.

use std::f32::consts::PI;

use paperwick_api::color::Rgba;
use paperwick_api::id::ArenaId;
use paperwick_api::input::MenuAction;
use paperwick_api::online::{Code, Member, MemberId, Path, Room, Status};
use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::{Choice, Word};
use paperwick_state::State;
use paperwick_state::fighter::Facing;
use paperwick_state::menus::Entry;

use super::Shown;
use crate::menus::layout::Offer;
use crate::menus::lobby::layout::START;
use crate::menus::online::terms::{self, Term};
use crate::widgets::{Area, Lettering, Pen, shape};

const WARNING: Area = Area::new(110.0, 540.0, 1060.0, 96.0);
const FIELD: Area = Area::new(240.0, 190.0, 800.0, 62.0);
const FLOATS: Area = Area::new(580.0, 170.0, 660.0, 372.0);

fn name(pen: &Pen, member: &Member) -> String {
    match member.name.as_str() {
        "" => pen.words.fill(Word::PlayerNumber, &[&(u32::from(member.id.0) + 1)]),
        name => name.to_owned(),
    }
}

fn path(pen: &Pen, Path { millis, is_direct }: Path) -> String {
    pen.words.fill(if is_direct { Word::Direct } else { Word::Relayed }, &[&millis])
}

/// Over a match: who is in each seat, and how far away.
pub fn company(pen: &mut Pen, state: &State) {
    let (Some((own, room)), Some(run)) = (state.menus.online.room(), &state.run) else { return };
    let (colors, seats) = (pen.colors, run.setup.guests.len() + 1);
    let lettering = pen.small(colors.cream).rimmed(colors.night);
    let own_path = room.members.iter().find(|member| member.id == own).and_then(|member| member.path);
    for seat in 0..seats {
        let member = room.members.iter().find(|member| member.seat == Some(seat as u8));
        let text = member.map_or(pen.phrase(Word::StandIn).to_owned(), |member| {
            let way =
                if member.id == MemberId::HOST { own_path } else { member.path.filter(|_| member.id != own) };
            way.map_or(name(pen, member), |way| {
                pen.words.fill(Word::KeptApart, &[&name(pen, member), &path(pen, way)])
            })
        });
        let row = Area::new(20.0, 132.0 + 26.0 * seat as f32 - pen.viewpoint.margin.y, 330.0, 24.0);
        pen.layer(0.85, Vec2::ZERO, |pen| {
            pen.player_tag(row.left(28.0).centre(), seat, 0.62);
            pen.text(row.after(34.0), lettering, &text);
        });
    }
}

impl Shown<'_> {
    pub(super) fn online(&self, pen: &mut Pen) {
        self.heading(pen, &pen.words.choices[Choice::Online].title);
        self.slips(pen);
        self.note_on_focus(pen);
        let settings = &self.state.profile.settings.online;
        self.each_item(pen, vec2(-50.0, 0.0), |pen, item, lit| {
            let value = match item.offer {
                Offer::Choice(Choice::OwnName) => settings.name.to_string(),
                Offer::Choice(Choice::Relays) => settings.relays.join(" "),
                _ => return,
            };
            let ink = if lit > 0.4 { pen.colors.ink } else { pen.colors.cream };
            pen.text(item.area.right(420.0).inset(30.0, 6.0), pen.body(ink).to_right(), &value);
        });
        self.relay_warning(pen);
    }

    fn relay_warning(&self, pen: &mut Pen) {
        let relays = &self.state.profile.settings.online.relays;
        let relays =
            if relays.is_empty() { pen.phrase(Word::PublicRelays).into() } else { relays.join(", ") };
        let relays = pen.viewpoint.relay.clone().unwrap_or(relays);
        let (text, colors) = (pen.words.fill(Word::RelayWarning, &[&relays]), pen.colors);
        pen.layer(self.arrived(pen, 3), Vec2::ZERO, |pen| {
            pen.paragraph(WARNING, pen.body(colors.cream).rimmed(colors.night), 0.5, &text)
        });
    }

    pub(super) fn entry(&self, pen: &mut Pen, entry: Entry) {
        let (online, colors) = (&self.state.menus.online, pen.colors);
        let (choice, help) = match entry {
            Entry::Code => (Choice::Join, Word::CodeHelp),
            Entry::Name => (Choice::OwnName, Word::NameHelp),
            Entry::Relays => (Choice::Relays, Word::RelaysHelp),
        };
        self.heading(pen, &pen.words.choices[choice].title);
        pen.layer(self.arrived(pen, 2), Vec2::ZERO, |pen| {
            let (color, line) = match &online.refusal {
                Some(refusal) => (colors.gold, refusal.as_str()),
                None => (colors.cream, pen.phrase(help)),
            };
            pen.text(
                Area::new(110.0, 136.0, 1060.0, 40.0),
                pen.label(color).centred().rimmed(colors.night),
                line,
            );
            let (ink, room) = (pen.slip(FIELD, 1.0), FIELD.inset(44.0, 8.0));
            let text = match entry {
                Entry::Code => Code::within(&online.entry).to_uppercase(),
                Entry::Name | Entry::Relays => online.entry.clone(),
            };
            let lettering = Lettering::plain(if entry == Entry::Relays { 26.0 } else { 40.0 }, ink).centred();
            let width = pen.text(room, lettering, &text);
            let caret = Area::around(room.centre() + vec2(width / 2.0 + 4.0, 0.0), 0.0, 34.0);
            pen.line([caret.min, caret.max], 2.5, colors.red_ink.faded(pen.flicker(0.0).round()));
            if entry != Entry::Code {
                self.button(pen, START, MenuAction::Confirm, Word::Choose);
            }
        });
        self.each_item(pen, vec2(0.0, 20.0), |pen, item, lit| {
            let Offer::Symbol(index) = item.offer else {
                let ink = pen.slip(item.area, lit);
                pen.text(
                    item.area.inset(20.0, 6.0),
                    pen.label(ink).centred(),
                    &pen.words.choices[choice].title,
                );
                return;
            };
            let ink = if lit > 0.4 { colors.ink } else { colors.cream };
            pen.key(item.area, colors.dusk.mix(colors.paper, lit));
            match Code::SYMBOLS.get(index..=index) {
                Some(symbol) => _ = pen.text(item.area, Lettering::plain(32.0, ink).centred(), symbol),
                None => pen.stamp(shape::ARROW, item.area.centre(), 1.2, PI, ink),
            }
        });
        if entry == Entry::Code {
            self.relay_warning(pen);
        }
    }

    pub(super) fn room(&self, pen: &mut Pen) {
        let colors = pen.colors;
        self.heading(pen, &pen.words.choices[Choice::Room].title);
        self.slips(pen);
        let say = |pen: &mut Pen, top: f32, color: Rgba, text: &str| {
            pen.paragraph(
                Area::new(110.0, top, 1060.0, 150.0),
                pen.label(color).rimmed(colors.night),
                0.0,
                text,
            )
        };
        pen.layer(self.arrived(pen, 2), Vec2::ZERO, |pen| match &self.state.menus.online.status {
            Status::Offline | Status::Connecting => {
                pen.lantern(
                    vec2(640.0, 300.0),
                    150.0,
                    3.0 * pen.sway(0.0),
                    0.6 + 0.4 * pen.flicker(0.0),
                    colors.gold,
                );
                let lettering = Lettering::brush(40.0, colors.cream).centred().rimmed(colors.night);
                pen.text(Area::new(240.0, 420.0, 800.0, 56.0), lettering, pen.phrase(Word::Connecting));
            }
            Status::Offered(differences) => {
                say(pen, 210.0, colors.cream, pen.phrase(Word::HostsContent));
                say(pen, 330.0, colors.gold, differences);
            }
            Status::Out(cause) => say(pen, 210.0, colors.gold, cause),
            Status::In { code, room, .. } => {
                let code = pen.words.fill(Word::KeptApart, &[&pen.phrase(Word::RoomCode), code]);
                let lettering = Lettering::plain(48.0, colors.gold).centred().rimmed(colors.night);
                pen.text(Area::new(FLOATS.min.x, 40.0, FLOATS.size().x, 64.0), lettering, &code);
                self.members(pen, room);
            }
        });
    }

    fn members(&self, pen: &mut Pen, room: &Room) {
        let (colors, seated, places) = (pen.colors, terms::seated(room), terms::places(&room.terms));
        let pitch = (FLOATS.size().x / places as f32).min(280.0);
        let lettering = |pen: &Pen, color| pen.body(color).centred().rimmed(colors.night);
        for place in 0..places {
            let middle = FLOATS.centre() + vec2((place as f32 - (places - 1) as f32 / 2.0) * pitch, 0.0);
            let card = Area::around(middle, pitch - 8.0, FLOATS.size().y);
            self.cart(pen, card);
            let Some(member) = seated.get(place) else {
                let at = card.at(0.5, 0.0) + vec2(0.0, 160.0);
                pen.lantern(at, 110.0, pen.sway(place as f32), 0.0, colors.paper);
                continue;
            };
            let facing = if 2 * place < places { Facing::Right } else { Facing::Left };
            self.float(pen, card, member.pick.fighter, facing, false);
            pen.text(
                card.strip(266.0, 36.0),
                pen.label(colors.cream).centred().rimmed(colors.night),
                &name(pen, member),
            );
            let way = member.path.map_or(pen.phrase(Word::Host).to_owned(), |way| path(pen, way));
            pen.text(
                card.strip(302.0, 26.0),
                pen.small(colors.faint_cream).centred().rimmed(colors.night),
                &way,
            );
            if terms::has_sides(&room.terms) {
                let banner = self.content.interface.company.banner(member.pick.side);
                pen.text(card.strip(330.0, 28.0), lettering(pen, banner.badge.color), &banner.title);
            }
            if member.pick.is_ready {
                let at = card.at(0.5, 0.0) + vec2(0.0, 6.0);
                pen.stamp(shape::SEAL, at, 0.85, -0.08, colors.red_ink);
                let ready = Lettering::brush(26.0, colors.cream).centred();
                pen.text(Area::around(at, 72.0, 40.0), ready, pen.phrase(Word::Ready));
            }
        }
        let others = room.members.iter().filter(|member| seated.iter().all(|it| it.id != member.id));
        let others = Vec::from_iter(others.map(|member| name(pen, member)));
        let line = match (&others[..], room.members.len()) {
            (_, 1) => pen.phrase(Word::Waiting).to_owned(),
            ([], _) => return,
            _ => pen.words.fill(Word::Watching, &[&others.join(", ")]),
        };
        pen.paragraph(FLOATS.strip(384.0, 70.0), lettering(pen, colors.cream), 0.0, &line);
    }

    pub(super) fn term(&self, pen: &mut Pen, row: Area, term: Term, ink: Rgba) {
        let (online, company) = (&self.state.menus.online, &self.content.interface.company);
        let (pick, terms, words) = (online.pick, online.terms, pen.words);
        let either = |is_so, yes, no| pen.phrase(if is_so { yes } else { no });
        let mut members = online.room().into_iter().flat_map(|(_, room)| &room.members);
        let unwelcome = members.find(|it| Some(it.id) == terms::unwelcome(online, 0)).map(|it| name(pen, it));
        let (label, value) = match term {
            Term::Ready => (Word::Ready, either(pick.is_ready, Word::Ready, Word::NotReady)),
            Term::Fighter => (Word::Fighter, self.title_of(pick.fighter)),
            Term::Side => (Word::Side, company.banner(pick.side).title.as_str()),
            Term::Part => (Word::Part, either(pick.watches, Word::Watches, Word::Plays)),
            Term::Mode => {
                (Word::Mode, company.bill(terms.mode, terms.guttered, terms.game).map_or("", |it| &it.title))
            }
            Term::Opponent => (Word::Opponent, terms.opponent.map_or("", |name| self.title_of(name))),
            Term::Arena => (
                Word::Arena,
                self.content.arenas.get(ArenaId::named(&terms.arena)).map_or("", |it| &it.title),
            ),
            Term::Difficulty => (Word::Difficulty, words.difficulties[terms.difficulty].title.as_str()),
            Term::Door => (Word::Door, either(terms.is_shut, Word::DoorShut, Word::DoorOpen)),
            Term::Remove => (Word::Remove, unwelcome.as_deref().unwrap_or_default()),
        };
        let room = terms::value(row.inset(-32.0, 0.0)).inset(24.0, 0.0);
        pen.text(row.left(136.0), pen.body(ink), pen.phrase(label));
        pen.text(room.inset(24.0, 0.0), pen.label(ink).centred(), value);
        if online.is_host() || !term.is_the_hosts() {
            for (end, angle) in [(room.left(20.0), PI), (room.right(20.0), 0.0)] {
                pen.stamp(shape::ARROW, end.centre(), 0.8, angle, ink);
            }
        }
    }
}
