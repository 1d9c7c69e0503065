//! Choosing: a channel, a line and its rib, an art, and at dawn whether to go on.

use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::id::LineId;
use paperwick_api::input::Action;
use paperwick_api::night::Stop;
use paperwick_api::time::Ticks;
use paperwick_content::schema::MOST_RIBS;
use paperwick_query::modes::night::{self, river};
use paperwick_query::world::World;
use paperwick_state::night::{Card, Night};

use super::{come_to, crew, deal, fights};

pub fn is_skipping(world: &World, night: &Night) -> bool {
    let mut inputs = world.input.players.iter().take(night.voyage.crew.len());
    night.age >= river(world.content).times.dawn_least && inputs.any(|it| it.pressed.contains(Action::Jump))
}

pub fn play(world: &mut World, night: &mut Night) {
    if night.cards.is_empty() {
        return deal(world, night);
    }
    let river = river(world.content);
    let chooser = night::chooser(night);
    for player in (0..night.voyage.crew.len()).filter(|&player| chooser.is_none_or(|it| it == player)) {
        let input = world.input.players[player];
        if let Some(pick) = input.pick.filter(|&it| usize::from(it) < night.cards.len() && it != night.cursor)
        {
            night.cursor = pick;
            world.cue(river.cues.point, player);
        }
        if input.pressed.contains(Action::Jump) && night.age >= river.times.deaf {
            return take(world, night, player);
        }
    }
}

fn deal(world: &mut World, night: &mut Night) {
    let (voyage, content) = (&night.voyage, world.content);
    let cards = match voyage.stop {
        Stop::Prize(player) => deal::prizes(voyage, player, content),
        Stop::Ebb => vec![Card::Sea, Card::Onward],
        _ => deal::channels(voyage, content),
    };
    if cards.is_empty() {
        return go_on(night);
    }
    (night.cards, night.cursor, night.age) = (cards.into_iter().collect(), 0, Ticks::ZERO);
    world.cue(river(content).cues.deal, 0);
}

/// To the next player's prize, or else to the fork. With no channel there, the night is over.
fn go_on(night: &mut Night) {
    let next = match night.voyage.stop {
        Stop::Prize(player) if usize::from(player) + 1 < night.voyage.crew.len() => Stop::Prize(player + 1),
        Stop::Prize(_) => Stop::Fork,
        _ => Stop::Over,
    };
    come_to(night, next);
}

fn take(world: &mut World, night: &mut Night, player: usize) {
    let (content, river) = (world.content, river(world.content));
    let Some(&card) = night.cards.get(usize::from(night.cursor)) else { return };
    let painted = night.voyage.crew[player].ribs.len();
    match (card, night.covering) {
        (Card::Channel(channel), _) => {
            (night.voyage.channel, night.scene) = (channel, night.voyage.leg);
            come_to(night, Stop::Fight);
            world.report.deck_cleared = true;
            fights::set_the_scene(world.fight, night, world.rules, content);
            world.cue(river.cues.channel, player);
        }
        (Card::Line(line), _) if painted >= night::ribs(&night.voyage.vows, content) => {
            night.cards = (0..painted.min(MOST_RIBS) as u8).map(Card::Rib).chain([Card::Pass]).collect();
            (night.covering, night.cursor, night.age) = (Some(line), 0, Ticks::ZERO);
            world.cue(river.cues.deal, player);
        }
        (Card::Line(line), _) => paint(world, night, player, line, painted),
        (Card::Rib(rib), Some(line)) => paint(world, night, player, line, rib.into()),
        (Card::Pass, Some(_)) | (Card::Rib(_), None) => come_to(night, night.voyage.stop),
        (Card::Pass, None) => {
            crew::mend(world.fight, &mut night.voyage, player, river.mending.pass, content);
            world.cue(river.cues.mend, player);
            go_on(night);
        }
        (Card::Art(art), _) => {
            night.voyage.crew[player].arts.push(art);
            crew::write_on(
                &mut world.fight.fighters[player],
                &night.voyage.crew[player],
                &night.voyage,
                content,
            );
            let name = |text| Name::from(text).unwrap_or_default();
            world.emit(Event::Gain { kind: name("art"), name: name(art.into()) });
            world.cue(river.cues.art, player);
            go_on(night);
        }
        (Card::Sea, _) => come_to(night, Stop::Over),
        (Card::Onward, _) => come_to(night, Stop::Prize(0)),
    }
}

fn paint(world: &mut World, night: &mut Night, player: usize, line: LineId, rib: usize) {
    let (content, voyage) = (world.content, &mut night.voyage);
    let name = content.lines.name(line);
    let ribs = &mut voyage.crew[player].ribs;
    match ribs.get_mut(rib) {
        Some(covered) => *covered = name,
        None => ribs.push(name),
    }
    let is_logged = player == 0 && !voyage.has_dawned();
    if let Some(passage) = voyage.log.last_mut().filter(|_| is_logged) {
        passage.painted = Some(name);
    }
    let fighter = &mut world.fight.fighters[player];
    let before = fighter.marks.lines.clone();
    crew::write_on(fighter, &voyage.crew[player], voyage, content);
    let (id, after) = (fighter.id, fighter.marks.lines.clone());
    for new in after.into_iter().filter(|it| !before.contains(it)) {
        world.emit(Event::Line { id, name: content.lines.name(new) });
        let cues = &river(content).cues;
        world.cue(if new == line { cues.paint } else { cues.rhyme }, player);
    }
    go_on(night);
}
