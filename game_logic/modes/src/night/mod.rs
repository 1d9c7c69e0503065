//! The Long Night: from stop to stop down the river, until dawn.

mod cards;
mod crew;
mod deal;
mod fights;

use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::id::KindId;
use paperwick_api::night::{Channel, Hand, NightSetup, Prize, Stop, Voyage};
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::schema::Line;
use paperwick_query::modes::night::{self, river};
use paperwick_query::modules::Rules;
use paperwick_query::world::World;
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Team;
use paperwick_state::night::Night;

use super::cast;

/// Fails with the cause if this content cannot play what the set-up says of the night.
pub fn check(setup: &MatchSetup, content: &Content) -> Result<(), String> {
    let NightSetup { vows, lines, date, resume, .. } = &setup.night;
    if setup.mode != Mode::Night {
        let is_plain = vows.is_empty() && lines.is_empty() && date.is_none() && resume.is_none();
        return if is_plain { Ok(()) } else { Err("only the night has vows, lines and dates".into()) };
    } else if content.river.is_none() {
        return Err("this content has no night.ron, and so no Long Night".into());
    }
    let all = |fits: &dyn Fn(&Line) -> bool| {
        Vec::from_iter(content.lines.entries().iter().filter(|it| fits(&it.value)).map(|it| it.name))
    };
    let known = all(&|it| it.vow_worth().is_some());
    vows.iter().try_for_each(|&vow| cast::among("vow", vow, &known))?;
    let known = all(&|it| it.suits(KindId::named(&setup.fighter)));
    lines.iter().try_for_each(|&line| cast::among(&format!("line for {}", setup.fighter), line, &known))?;
    let ribs = night::ribs(&once_each(vows), content);
    if once_each(lines).len() > ribs {
        return Err(format!("a float has room for {ribs} lines, but is given {}", lines.len()));
    }
    match resume {
        Some(voyage) if let Some(name) = night::lacking(voyage, content) => {
            Err(format!("the night that was put by needs \"{name}\", which this content lacks"))
        }
        Some(voyage) if voyage.crew.len() != 1 + setup.guests.len() => {
            Err(format!("the night that was put by is for {}", voyage.crew.len()))
        }
        _ => Ok(()),
    }
}

fn once_each(names: &[Name]) -> Vec<Name> {
    let firsts = names.iter().enumerate().filter(|&(place, name)| !names[..place].contains(name));
    firsts.map(|(_, &name)| name).collect()
}

pub fn begin(fight: &mut Fight, combat: &Rules, setup: &MatchSetup, content: &Content) {
    cast::seat_people(fight, combat, setup, content, |_| Team::Warm);
    let voyage = match &setup.night.resume {
        Some(voyage) => Voyage { was_put_by: true, ..(**voyage).clone() },
        None => set_out(setup),
    };
    let (figures, tally) = (voyage.figures, &mut fight.tally);
    (tally.kills, tally.parries, tally.parries_missed, tally.best_combo) =
        (figures.kills, figures.parries, figures.parries_missed, figures.best_combo);
    fight.score = figures.score;
    let is_before_a_fight = matches!(voyage.stop, Stop::Fork | Stop::Fight) || voyage.log.is_empty();
    let scene = voyage.leg.saturating_sub(u32::from(!is_before_a_fight));
    let daylight = voyage
        .has_dawned()
        .then(|| if voyage.stop == Stop::Dawn { Ticks::ZERO } else { river(content).times.dawn });
    let mut night = Night { scene, hour: hour(&voyage, content), daylight, voyage, ..Night::default() };
    fights::set_the_scene(fight, &mut night, combat, content);
    fight.contest = Contest::Night(Box::new(night));
}

fn set_out(setup: &MatchSetup) -> Voyage {
    let NightSetup { vows, lines, undone, date, .. } = &setup.night;
    let hand = |fighter| Hand { fighter, health: 1.0, ..Hand::default() };
    let guests = setup.guests.iter().map(|guest| hand(guest.fighter));
    Voyage {
        seed: setup.seed_in_use(),
        date: *date,
        vows: once_each(vows),
        undone: if date.is_some() { Vec::new() } else { undone.clone() },
        only: setup.game,
        leg: setup.wave.saturating_sub(1),
        stop: Stop::Prize(0),
        channel: Channel { prize: Some(Prize::Art), ..Channel::default() },
        crew: [Hand { ribs: once_each(lines), ..hand(setup.fighter) }].into_iter().chain(guests).collect(),
        is_assisted: setup.wave > 1 || !lines.is_empty() || setup.game.is_some(),
        ..Voyage::default()
    }
}

fn hour(voyage: &Voyage, content: &Content) -> f32 {
    let last = (river(content).length() - 1).max(1);
    (voyage.leg as f32 / last as f32).min(1.0)
}

/// The night is lent out of the fight meanwhile, so nothing that this calls may ask the fight for it.
pub fn step(world: &mut World) {
    let Contest::Night(mut night) = std::mem::take(&mut world.fight.contest) else { return };
    let (river, input) = (river(world.content), world.input);
    night.age.advance();
    night.daylight.iter_mut().for_each(Ticks::advance);
    night.voyage.time.advance();
    night.voyage.is_assisted |= input.invincible || input.wider_parry || input.staging.is_some();
    let most = 1.0 / (river.length() * river.times.sky.0.clamp(1, 36_000)) as f32;
    night.hour = hour(&night.voyage, world.content).min(night.hour + most);
    if night.voyage.stop != Stop::Fight {
        crew::keep(world.fight, &night.voyage);
    }
    match night.voyage.stop {
        Stop::Fight => fights::watch(world, &mut night),
        Stop::Won if night.age >= river.times.breath => after_the_breath(world, &mut night),
        Stop::Dawn if night.age >= river.times.dawn || cards::is_skipping(world, &night) => {
            night.daylight = night.daylight.max(Some(river.times.dawn));
            come_to(&mut night, Stop::Ebb);
        }
        Stop::Won | Stop::Dawn | Stop::Over => {}
        Stop::Fork | Stop::Prize(_) | Stop::Ebb => cards::play(world, &mut night),
    }
    world.fight.contest = Contest::Night(night);
}

fn come_to(night: &mut Night, stop: Stop) {
    night.voyage.stop = stop;
    (night.age, night.cards, night.cursor, night.covering) = Default::default();
}

fn after_the_breath(world: &mut World, night: &mut Night) {
    let river = river(world.content);
    world.fight.fighters.retain(|fighter| fighter.player().is_some());
    world.fight.clear_the_air();
    world.fight.game = None;
    if night.voyage.leg < river.length() || night.voyage.has_dawned() {
        return come_to(night, Stop::Prize(0));
    }
    (night.voyage.dawn, night.daylight) = (Some(night.voyage.time), Some(Ticks::ZERO));
    come_to(night, Stop::Dawn);
    world.emit(Event::Dawn);
    world.cue(river.cues.dawn, 0);
}
