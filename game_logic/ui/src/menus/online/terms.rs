//! The rows of a room: what each member picks, and what the host alone does.

use paperwick_api::online::{Member, MemberId, Room, Status, Terms, Wish};
use paperwick_api::profile::Profile;
use paperwick_api::setup::{Difficulty, Mode};
use paperwick_content::Content;
use paperwick_content::interface::{Bill, Choice};
use paperwick_query::modes;
use paperwick_state::lobby::{Lobby, Row, Seat};
use paperwick_state::online::Online;
use strum::VariantArray;

use crate::menus::layout::Offer;
use crate::menus::lobby::picks::{self, round};
use crate::menus::{Turn, cue};
use crate::widgets::Area;

pub const FIRST_MODE: Mode = Mode::Duel;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Ready,
    Fighter,
    Side,
    Part,
    Mode,
    Opponent,
    Arena,
    Difficulty,
    Door,
    Remove,
}

impl Term {
    pub fn is_the_hosts(self) -> bool {
        !matches!(self, Self::Ready | Self::Fighter | Self::Side | Self::Part)
    }
}

/// The part of a row that shows its value.
pub fn value(row: Area) -> Area {
    row.right(270.0)
}

/// A lobby for two, which knows what each mode lets be picked.
fn lobby(terms: &Terms) -> Lobby {
    let Terms { mode, guttered, game, opponent, arena, .. } = *terms;
    Lobby { mode, guttered, game, opponent, arena, seats: vec![Seat::default(); 2], ..Lobby::default() }
}

pub fn has_sides(terms: &Terms) -> bool {
    picks::has_sides(&lobby(terms))
}

pub fn places(terms: &Terms) -> usize {
    picks::room(&lobby(terms))
}

/// Those who would play if the match began now. The rest watch.
pub fn seated(room: &Room) -> Vec<&Member> {
    room.members.iter().filter(|member| !member.pick.watches).take(places(&room.terms)).collect()
}

pub fn offers(online: &Online) -> Vec<Offer> {
    let Some((_, room)) = online.room() else {
        return Vec::from_iter(
            matches!(online.status, Status::Offered(_)).then_some(Offer::Choice(Choice::Agree)),
        );
    };
    let rows = picks::rows(&lobby(&online.terms));
    let is_offered = |term: &Term| match term {
        Term::Side => rows.contains(&Row::Side),
        Term::Opponent => rows.contains(&Row::Opponent),
        Term::Arena => rows.contains(&Row::Arena),
        Term::Door => online.is_host(),
        Term::Remove => online.is_host() && room.members.len() > 1,
        _ => true,
    };
    use Term::*;
    let terms = [Ready, Fighter, Side, Part, Mode, Opponent, Arena, Difficulty, Door, Remove];
    let mut offers = Vec::from_iter(terms.into_iter().filter(is_offered).map(Offer::Term));
    offers.insert(1, Offer::Choice(Choice::Invite));
    offers
}

/// Replaces any pick that is not on offer.
pub fn settle(online: &mut Online, content: &Content) {
    online.pick.fighter = round(&modes::playable(content), &online.pick.fighter, 0);
    // The command line's terms were checked, and may be more than the menus offer.
    if online.errand.is_none() {
        let mut lobby = lobby(&online.terms);
        picks::settle(&mut lobby, &Profile::default(), content);
        let opponent = lobby.opponent.filter(|_| picks::has_opponent(&lobby));
        online.terms = Terms { game: lobby.game, opponent, arena: lobby.arena, ..online.terms };
    }
}

/// The guest whom the host would remove.
pub fn unwelcome(online: &Online, by: isize) -> Option<MemberId> {
    let guests = Vec::from_iter(online.room()?.1.members.iter().skip(1).map(|member| member.id));
    (!guests.is_empty()).then(|| round(&guests, &online.unwelcome, by))
}

impl Turn<'_> {
    pub(in crate::menus) fn choose_term(&mut self, term: Term) {
        match unwelcome(&self.state.menus.online, 0).filter(|_| term == Term::Remove) {
            Some(_) if !self.is_sure() => {}
            Some(member) => {
                // They still have the code.
                self.state.menus.online.terms.is_shut = true;
                self.output.online.wishes.push(Wish::Terms(self.state.menus.online.terms));
                self.wish(Wish::Remove(member));
                self.focus_on(Default::default());
            }
            None => self.turn_term(term, 1),
        }
    }

    pub(in crate::menus) fn turn_term(&mut self, term: Term, by: isize) {
        let (online, content) = (&mut self.state.menus.online, self.content);
        if term.is_the_hosts() && !online.is_host() {
            return self.sound(cue::REFUSE);
        }
        let (pick, terms) = (&mut online.pick, &mut online.terms);
        match term {
            Term::Ready => pick.is_ready ^= true,
            Term::Fighter => pick.fighter = round(&modes::playable(content), &pick.fighter, by),
            Term::Side => pick.side = pick.side.other(),
            Term::Part => pick.watches ^= true,
            Term::Mode => {
                let is_for_company = |bill: &&Bill| {
                    !bill.series
                        && matches!(bill.mode, Mode::Duel | Mode::Procession | Mode::Vigil | Mode::Night)
                };
                let bills = content.interface.company.bills.iter().filter(is_for_company);
                let mut all = Vec::from_iter(bills.map(|bill| (bill.mode, bill.guttered, bill.game)));
                all.extend(all.is_empty().then_some((FIRST_MODE, false, None)));
                (terms.mode, terms.guttered, terms.game) =
                    round(&all, &(terms.mode, terms.guttered, terms.game), by);
                terms.opponent = None;
            }
            Term::Opponent | Term::Arena => {
                let (mut lobby, row) =
                    (lobby(terms), if term == Term::Arena { Row::Arena } else { Row::Opponent });
                picks::turn(&mut lobby, 0, row, by, &mut Profile::default(), content);
                (terms.opponent, terms.arena) = (lobby.opponent, lobby.arena);
            }
            Term::Difficulty => terms.difficulty = round(Difficulty::VARIANTS, &terms.difficulty, by),
            Term::Door => terms.is_shut ^= true,
            Term::Remove => online.unwelcome = unwelcome(online, by).unwrap_or_default(),
        }
        if term.is_the_hosts() {
            online.errand = None;
            settle(online, content);
        }
        self.output.online.wishes.push(if term.is_the_hosts() {
            Wish::Terms(online.terms)
        } else {
            Wish::Pick(online.pick)
        });
        self.page().doing = Default::default();
        self.sound(if term == Term::Ready { cue::CONFIRM } else { cue::ADJUST });
    }
}
