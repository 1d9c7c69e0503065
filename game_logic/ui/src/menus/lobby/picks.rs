//! What each mode lets a lobby pick, and the match that the picks come to.

use paperwick_api::Name;
use paperwick_api::id::KindId;
use paperwick_api::input::MAX_PLAYERS;
use paperwick_api::profile::Profile;
use paperwick_api::setup::{Difficulty, Guest, MatchSetup, Mode};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::schema::Trait;
use paperwick_query::modes;
use paperwick_state::lobby::{Lobby, Outing, Row};
use strum::VariantArray;

/// How many people can play.
pub fn room(lobby: &Lobby) -> usize {
    match lobby.mode {
        Mode::Night if lobby.outing == Outing::Almanac => 1,
        Mode::Vigil | Mode::Duel | Mode::Night => 2,
        Mode::Procession => MAX_PLAYERS,
        Mode::Tutorial | Mode::Practice | Mode::Inkroad => 1,
    }
}

pub fn has_sides(lobby: &Lobby) -> bool {
    lobby.mode == Mode::Procession && !lobby.guttered
}

pub fn has_opponent(lobby: &Lobby) -> bool {
    lobby.guttered || lobby.mode == Mode::Practice || lobby.mode == Mode::Duel && lobby.seats.len() == 1
}

/// From the top down.
pub fn rows(lobby: &Lobby) -> Vec<Row> {
    let is_night = lobby.mode == Mode::Night;
    let is_offered = |row: &Row| match row {
        Row::Side => has_sides(lobby),
        Row::Opponent => has_opponent(lobby),
        Row::Dye => is_night && lobby.has_dyes,
        Row::Arena => !is_night,
        Row::Difficulty => !is_night || lobby.outing == Outing::New,
        Row::Fighter => true,
    };
    [Row::Fighter, Row::Side, Row::Dye, Row::Opponent, Row::Arena, Row::Difficulty]
        .into_iter()
        .filter(is_offered)
        .collect()
}

/// Duel and Practice never lock a player out of the one who burns cold.
pub fn fighters(lobby: &Lobby, profile: &Profile, content: &Content) -> Vec<Name> {
    let mut five = modes::playable(content);
    if five.len() > 1 && !matches!(lobby.mode, Mode::Duel | Mode::Practice) {
        five.retain(|&name| Some(name) != profile.progress.cold_wick.lost());
    }
    five
}

fn opponents(lobby: &Lobby, profile: &Profile, content: &Content) -> Vec<Option<Name>> {
    let five = modes::playable(content).into_iter();
    let others = content.kinds.entries().iter().filter(|entry| entry.value.stances.is_empty());
    let mut others: Vec<_> =
        others.map(|entry| (entry.value.has(Trait::Boss), entry.value.score, entry.name)).collect();
    others.sort();
    match lobby.mode {
        Mode::Procession if lobby.guttered => {
            content.interface.company.bosses.iter().map(|lair| Some(content.kinds.name(lair.boss))).collect()
        }
        Mode::Duel => {
            let is_beaten =
                |name: &Name| lobby.game.is_none() && profile.progress.bosses_beaten.contains_key(name);
            let beaten = others.into_iter().filter(|it| it.0).map(|it| it.2).filter(is_beaten);
            [None].into_iter().chain(five.chain(beaten).map(Some)).collect()
        }
        Mode::Practice => others.into_iter().map(|it| it.2).chain(five).map(Some).collect(),
        Mode::Vigil | Mode::Procession | Mode::Tutorial | Mode::Inkroad | Mode::Night => vec![None],
    }
}

/// A fighter's own, and those that deeds have unlocked.
fn dyes(profile: &Profile, content: &Content) -> Vec<u8> {
    let deeds = content.river.iter().flat_map(|river| &river.deeds);
    let done = deeds.filter(|deed| profile.progress.night.deeds.contains(&deed.name));
    [0].into_iter().chain(done.filter_map(|deed| Some(deed.dye.as_ref()?.0))).collect()
}

/// The usual one, and then the rest by name.
fn arenas(content: &Content) -> Vec<Name> {
    let (mut names, usual): (Vec<_>, _) =
        (content.arenas.entries().iter().map(|it| it.name).collect(), MatchSetup::default());
    names.sort_by_key(|&name| (name != usual.arena, name));
    names
}

/// The one that lies `by` places from `now`, round the ends; or the first, if `now` is not among them.
pub fn round<T: Copy + PartialEq>(all: &[T], now: &T, by: isize) -> T {
    let place = all.iter().position(|each| each == now).map_or(0, |place| place as isize + by);
    all[place.rem_euclid(all.len() as isize) as usize]
}

pub fn turn(lobby: &mut Lobby, seat: usize, row: Row, by: isize, profile: &mut Profile, content: &Content) {
    match row {
        Row::Fighter => {
            let (five, seat) = (fighters(lobby, profile, content), &mut lobby.seats[seat]);
            (seat.fighter, seat.age) = (round(&five, &seat.fighter, by), Ticks::ZERO);
        }
        Row::Side => lobby.seats[seat].side = lobby.seats[seat].side.other(),
        Row::Dye => lobby.seats[seat].dye = round(&dyes(profile, content), &lobby.seats[seat].dye, by),
        Row::Opponent => {
            face(lobby, round(&opponents(lobby, profile, content), &lobby.opponent, by), content)
        }
        Row::Arena => lobby.arena = round(&arenas(content), &lobby.arena, by),
        Row::Difficulty => {
            profile.settings.difficulty = round(Difficulty::VARIANTS, &profile.settings.difficulty, by)
        }
    }
}

/// A boss brings its own arena along.
fn face(lobby: &mut Lobby, opponent: Option<Name>, content: &Content) {
    lobby.opponent = opponent;
    let mut lairs = content.interface.company.bosses.iter().filter(|_| lobby.mode != Mode::Practice);
    if let Some(lair) = lairs.find(|lair| Some(lair.boss) == opponent.map(|name| KindId::named(&name))) {
        lobby.arena = content.arenas.name(lair.arena);
    }
}

/// Replaces any pick that is not on offer.
pub fn settle(lobby: &mut Lobby, profile: &Profile, content: &Content) {
    lobby.game.take_if(|name| !content.games.contains(paperwick_api::id::GameId::named(name)));
    let dyes = dyes(profile, content);
    lobby.has_dyes = dyes.len() > 1;
    let (five, rows) = (fighters(lobby, profile, content), rows(lobby));
    for seat in &mut lobby.seats {
        (seat.fighter, seat.row) = (round(&five, &seat.fighter, 0), round(&rows, &seat.row, 0));
        seat.dye = round(&dyes, &seat.dye, 0);
    }
    if let (Mode::Night, Outing::PutBy(place)) = (lobby.mode, lobby.outing) {
        let crew = profile.progress.night.shelf.get(place).into_iter().flat_map(|it| &it.voyage.crew);
        lobby.seats.iter_mut().zip(crew).for_each(|(seat, hand)| seat.fighter = hand.fighter);
    }
    lobby.arena = round(&arenas(content), &lobby.arena, 0);
    let opponent = round(&opponents(lobby, profile, content), &lobby.opponent, 0);
    if opponent != lobby.opponent {
        face(lobby, opponent, content);
    }
}

pub fn setup(lobby: &Lobby, profile: &Profile) -> MatchSetup {
    let (first, guests) = (lobby.seats[0], &lobby.seats[1..]);
    MatchSetup {
        mode: lobby.mode,
        game: lobby.game,
        fighter: first.fighter,
        side: if has_sides(lobby) { first.side } else { Default::default() },
        guests: guests.iter().map(|seat| Guest { fighter: seat.fighter, side: seat.side }).collect(),
        opponent: lobby.opponent.filter(|_| has_opponent(lobby)),
        arena: lobby.arena,
        difficulty: profile.settings.difficulty,
        ..MatchSetup::default()
    }
}
