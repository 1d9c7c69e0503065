//! The lobby: a cart for each seat, with its float on it, and the slips that everyone shares.

use std::f32::consts::PI;

use paperwick_api::controls::{Control, PadControl};
use paperwick_api::id::{ArenaId, KindId};
use paperwick_api::input::{Action, Half, MenuAction, SHARING_KEY, Station};
use paperwick_api::setup::Mode;
use paperwick_api::{Name, Vec2, vec2};
use paperwick_content::interface::{Choice, Word};
use paperwick_state::fighter::Facing;
use paperwick_state::lobby::{Lobby, Outing, Row, Seat};

use super::Shown;
use crate::menus::layout::BACK;
use crate::menus::lobby::layout::{START, Target};
use crate::menus::lobby::{layout, picks, shares_keyboard};
use crate::widgets::{Area, Lettering, Pen, ease, shape};

impl Shown<'_> {
    pub(super) fn lobby(&self, pen: &mut Pen) {
        let lobby = &self.state.menus.lobby;
        if let Some(bill) = self.content.interface.company.bill(lobby.mode, lobby.guttered, lobby.game) {
            self.heading(pen, &bill.title);
        }
        for place in 0..layout::cards(lobby) {
            let (card, arrived) = (layout::card(lobby, place), self.arrived(pen, 1 + 2 * place));
            pen.layer(arrived, vec2(0.0, 24.0 * (1.0 - arrived)), |pen| match lobby.seats.get(place) {
                Some(seat) => self.seat(pen, card, place, seat),
                None => self.empty_seat(pen, card, place),
            });
        }
        pen.layer(self.arrived(pen, 4), Vec2::ZERO, |pen| {
            for (target, area) in layout::targets(lobby) {
                if let Target::Pick { seat, row } = target {
                    self.pick(pen, area, seat, row);
                }
            }
            let is_alone = lobby.seats.len() == 1;
            self.button(pen, BACK, MenuAction::Back, if is_alone { Word::Back } else { Word::Leave });
            self.button(pen, START, MenuAction::Confirm, if is_alone { Word::Start } else { Word::Ready });
            self.aside(pen, lobby);
        });
    }

    pub(super) fn title_of(&self, name: Name) -> &str {
        self.content.kinds.get(KindId::named(&name)).map_or("", |kind| &kind.look(1).title)
    }

    /// A float on its cart, as large as the card lets it be.
    pub(super) fn float(&self, pen: &mut Pen, card: Area, name: Name, facing: Facing, is_cold: bool) {
        self.dyed_float(pen, card, name, facing, is_cold, 0);
    }

    fn dyed_float(&self, pen: &mut Pen, card: Area, name: Name, facing: Facing, is_cold: bool, dye: u8) {
        let (colors, feet) = (pen.colors, card.at(0.5, 0.0) + vec2(0.0, 250.0));
        let Some(kind) = self.content.kinds.get(KindId::named(&name)) else { return };
        let light = if is_cold || kind.stances.is_empty() { colors.marsh } else { colors.gold };
        pen.glow(
            Area::around(feet - vec2(0.0, 90.0), 330.0, 330.0),
            light.faded(0.22 + 0.05 * pen.flicker(card.min.x)),
        );
        let scale = (165.0 / kind.body.height).min(1.15);
        pen.figure(
            self.content,
            self.content.figures.worn(kind.look(1).rig, false, dye),
            feet,
            vec2(facing.sign(), 1.0) * scale,
            f32::from(is_cold),
        );
    }

    pub(super) fn cart(&self, pen: &mut Pen, card: Area) {
        let colors = pen.colors;
        pen.fill(card.strip(40.0, 210.0).inset(8.0, 0.0), colors.night.faded(0.0), colors.night.faded(0.7));
        pen.stroke(card.strip(244.0, 16.0), 1.0, colors.cord);
    }

    fn seat(&self, pen: &mut Pen, card: Area, place: usize, seat: &Seat) {
        let (colors, lobby, settled) = (pen.colors, &self.state.menus.lobby, ease(pen.age(seat.age), 10.0));
        self.cart(pen, card);
        let facing = if lobby.mode == Mode::Duel && place == 1 { Facing::Left } else { Facing::Right };
        pen.layer(0.4 + 0.6 * settled, vec2(0.0, -14.0 * (1.0 - settled)), |pen| {
            self.dyed_float(
                pen,
                card,
                seat.fighter,
                facing,
                false,
                if lobby.mode == Mode::Night { seat.dye } else { 0 },
            )
        });
        let top = card.strip(0.0, 34.0);
        pen.player_tag(top.left(44.0).centre(), place, 1.0);
        let station = match seat.station {
            Station::Desk => pen.phrase(Word::Desk).to_owned(),
            Station::Keys(Half::Left) => pen.phrase(Word::LeftKeys).to_owned(),
            Station::Keys(Half::Right) => pen.phrase(Word::RightKeys).to_owned(),
            Station::Pad(number) => pen.words.fill(Word::PadNumber, &[&(number + 1)]),
        };
        pen.text(top.after(50.0), pen.body(colors.cream).rimmed(colors.night), &station);
        if let Some(part) = self
            .content
            .interface
            .company
            .parts
            .get(&KindId::named(&seat.fighter))
            .filter(|_| !picks::rows(lobby).iter().any(|row| matches!(row, Row::Side | Row::Dye)))
        {
            pen.paragraph(
                card.strip(320.0, 56.0),
                pen.small(colors.faint_cream).centred().rimmed(colors.night),
                0.0,
                &part.plays,
            );
        }
        if seat.ready && lobby.seats.len() > 1 {
            let at = card.at(0.8, 0.0) + vec2(0.0, 196.0);
            pen.stamp(shape::SEAL, at, 0.85 + 0.7 * (1.0 - settled), -0.08, colors.red_ink);
            pen.text(
                Area::around(at, 72.0, 40.0),
                Lettering::brush(26.0, colors.cream).centred(),
                pen.phrase(Word::Ready),
            );
        }
    }

    /// The AI's opponent stands here until a second person takes its place.
    fn empty_seat(&self, pen: &mut Pen, card: Area, place: usize) {
        let (colors, lobby) = (pen.colors, &self.state.menus.lobby);
        self.cart(pen, card);
        match lobby.opponent.filter(|_| matches!(lobby.mode, Mode::Duel | Mode::Practice)) {
            Some(name) => {
                let is_cold =
                    lobby.mode == Mode::Duel && self.state.profile.progress.cold_wick.lost() == Some(name);
                self.float(pen, card, name, Facing::Left, is_cold);
            }
            None => {
                let at = card.at(0.5, 0.0) + vec2(0.0, 150.0);
                pen.lantern(at, 130.0, pen.sway(place as f32), 0.0, colors.paper);
                if !matches!(lobby.mode, Mode::Vigil | Mode::Night) {
                    pen.text(
                        Area::around(at, 90.0, 50.0),
                        Lettering::brush(40.0, colors.cream).centred(),
                        pen.phrase(Word::Ai),
                    );
                }
            }
        }
        if place < picks::room(lobby) {
            let is_desk_taken = lobby.seats.iter().any(|seat| seat.station == Station::Desk);
            let mut caps = vec![pen.cap(Control::Pad(PadControl::A).into())];
            if !shares_keyboard(lobby) {
                caps.push(pen.key_cap(if is_desk_taken { SHARING_KEY } else { "Return" }));
            }
            let lettering = pen.label(colors.cream).rimmed(colors.night);
            pen.prompt(
                card.strip(270.0, 44.0).inset(-10.0, 0.0),
                0.5,
                &caps,
                lettering,
                pen.phrase(Word::Join),
                false,
            );
        }
    }

    /// A slip with an arrow at each end. It is lit while anyone's focus is on it, and carries their tags.
    fn pick(&self, pen: &mut Pen, area: Area, seat: Option<usize>, row: Row) {
        let (lobby, company) = (&self.state.menus.lobby, &self.content.interface.company);
        let is_on_it = |(place, it): &(usize, &Seat)| {
            it.row == row && !it.ready && seat.is_none_or(|seat| seat == *place)
        };
        let focused: Vec<usize> =
            lobby.seats.iter().enumerate().filter(is_on_it).map(|(place, _)| place).collect();
        let (ink, own) = (pen.slip(area, f32::from(!focused.is_empty())), lobby.seats[seat.unwrap_or(0)]);
        let (label, value) = match row {
            Row::Fighter => (None, self.title_of(own.fighter)),
            Row::Side => (None, company.banner(own.side).title.as_str()),
            Row::Dye => {
                let mut dyes =
                    self.content.river.iter().flat_map(|it| &it.deeds).filter_map(|it| it.dye.as_ref());
                (None, dyes.find(|dye| dye.0 == own.dye).map_or(pen.phrase(Word::OwnDye), |dye| &dye.1))
            }
            Row::Opponent => (
                Some(Word::Opponent),
                lobby.opponent.map_or(pen.phrase(Word::Anyone), |name| self.title_of(name)),
            ),
            Row::Arena => (
                Some(Word::Arena),
                self.content.arenas.get(ArenaId::named(&lobby.arena)).map_or("", |it| &it.title),
            ),
            Row::Difficulty => (
                Some(Word::Difficulty),
                pen.words.difficulties[self.state.profile.settings.difficulty].title.as_str(),
            ),
        };
        let mut room = area.inset(20.0, 0.0);
        if let Some(label) = label {
            pen.text(room.left(150.0).after(6.0), pen.body(ink), pen.phrase(label));
            room = room.after(160.0);
        }
        for (end, angle) in [(room.left(20.0), PI), (room.right(20.0), 0.0)] {
            pen.stamp(shape::ARROW, end.centre(), 0.8, angle, ink);
        }
        let lettering = if row == Row::Fighter { Lettering::brush(32.0, ink) } else { pen.label(ink) };
        let width = pen.text(room.inset(26.0, 2.0), lettering.centred(), value);
        if row == Row::Side {
            pen.stamp(
                company.banner(own.side).badge.emblem,
                room.centre() - vec2(width / 2.0 + 24.0, 0.0),
                0.75,
                0.0,
                ink,
            );
        }
        for (order, &place) in focused.iter().enumerate().filter(|_| seat.is_none() && lobby.seats.len() > 1)
        {
            pen.player_tag(area.at(0.0, 0.5) - vec2(26.0 + 40.0 * order as f32, 0.0), place, 1.0);
        }
    }

    /// A row for each of the two at the keyboard, whose keys are not those of someone alone.
    fn halves(&self, pen: &mut Pen) {
        let lettering = pen.small(pen.colors.cream).rimmed(pen.colors.night);
        let halves = [(Half::Left, Word::LeftKeys, "Space"), (Half::Right, Word::RightKeys, "Return")];
        for (row, (half, title, ready)) in halves.into_iter().enumerate() {
            let station = Station::Keys(half);
            let line = Area::new(400.0, 26.0 + 42.0 * row as f32, 840.0, 38.0);
            let heading = pen.small(pen.colors.gold).rimmed(pen.colors.night).to_right();
            pen.text(line.left(110.0), heading, pen.phrase(title));
            let mut rest = line.after(124.0);
            for (action, width) in [(Action::Attack, 135.0), (Action::Parry, 185.0), (Action::Dash, 235.0)] {
                let caps = [pen.station_cap(station, action)];
                pen.prompt(rest.left(width - 10.0), 0.0, &caps, lettering, &pen.words.actions[action], false);
                rest = rest.after(width);
            }
            pen.prompt(rest, 0.0, &[pen.key_cap(ready)], lettering, pen.phrase(Word::Ready), false);
        }
    }

    /// Beside the heading: what the first player's focus is on, or else who is missing from the five.
    fn aside(&self, pen: &mut Pen, lobby: &Lobby) {
        let (difficulty, words) = (self.state.profile.settings.difficulty, pen.words);
        let text = if lobby.seats.iter().any(|seat| seat.row == Row::Difficulty) {
            let window = self.content.rules.challenge(difficulty).parry_window.0;
            format!("{} {}.", words.difficulties[difficulty].text, words.fill(Word::ParryWindow, &[&window]))
        } else if lobby.mode == Mode::Night
            && matches!(lobby.outing, Outing::PutBy(_))
            && lobby.seats.len() < 2
        {
            words.fill(Word::BothNeeded, &[])
        } else if let Some(day) = lobby.day.filter(|_| lobby.mode == Mode::Night) {
            words.fill(Word::KeptApart, &[&words.choices[Choice::Almanac].title, &day])
        } else if shares_keyboard(lobby) {
            return self.halves(pen);
        } else if let Some(lost) = self.state.profile.progress.cold_wick.lost() {
            words.fill(Word::BurnsCold, &[&self.title_of(lost)])
        } else {
            return;
        };
        let lettering = pen.body(pen.colors.faint_cream).to_right().rimmed(pen.colors.night);
        pen.paragraph(Area::new(470.0, 36.0, 740.0, 64.0), lettering, 0.5, &text);
    }
}
