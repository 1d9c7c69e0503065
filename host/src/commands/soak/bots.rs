//! Bots play one match after another, through all that a window puts around the logic.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use paperwick_api::Name;
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::event::Event;
use paperwick_api::id::KindId;
use paperwick_api::input::Input;
use paperwick_api::night::NightSetup;
use paperwick_api::output::Output;
use paperwick_api::profile::Profile;
use paperwick_api::setup::{BotKind, Difficulty, MatchSetup, Mode, Start};
use paperwick_app::content::Source;
use paperwick_app::live::{Game, Linked};
use paperwick_app::notices::Notices;
use paperwick_content::Content;
use paperwick_content::schema::Line;
use paperwick_query::modes::night;
use strum::VariantArray;

use super::{DRAWN_EVERY, Dice, Levels, MINUTE, STALL};
use crate::commands::sim;
use crate::heap;

pub fn play(source: &Source, ticks: u32, longest: u32, seed: u64) -> Result<String> {
    let content = source.open()?.content;
    let mut start = Start { profile: Profile::default(), setup: None, seed };
    let mut game = Game::start(Arc::new(Linked), source.clone(), start.clone())?;
    let (mut dice, mut levels, mut highest) = (Dice(seed), Levels::default(), 0);
    let (mut left, mut by_mode) = (ticks, BTreeMap::<&str, u32>::new());
    for &mode in Mode::VARIANTS.iter().filter(|&&mode| mode != Mode::Night || content.river.is_some()).cycle()
    {
        if left == 0 {
            break;
        }
        let setup = start.setup.insert(any_match(mode, &content, &mut dice)).clone();
        game.logic().start(&start).map_err(|failure| anyhow!("{failure:?}"))?;
        // Practice has no end.
        let most = if mode == Mode::Practice { MINUTE } else { longest };
        let played = play_match(&mut game, most.min(left), &mut levels);
        left -= played.with_context(|| format!("in {}", sim::command(&setup, most.min(left), source)))?;
        *by_mode.entry(mode.into()).or_default() += 1;
        highest = highest.max(heap::usage().bytes);
    }
    let matches: Vec<String> = by_mode.iter().map(|(mode, count)| format!("{count} {mode}")).collect();
    let memory = levels.verdict()?;
    Ok(format!(
        "{}; {memory} between matches, and to {} MB with a history",
        matches.join(", "),
        highest / 1_000_000
    ))
}

fn any_match(mode: Mode, content: &Content, dice: &mut Dice) -> MatchSetup {
    let names = |is_wanted: fn(&paperwick_content::schema::Kind) -> bool| -> Vec<Name> {
        content.kinds.entries().iter().filter(|kind| is_wanted(&kind.value)).map(|kind| kind.name).collect()
    };
    let arenas: Vec<Name> = content.arenas.entries().iter().map(|arena| arena.name).collect();
    let bots: &[BotKind] = match mode {
        Mode::Inkroad => &[BotKind::Typist],
        Mode::Tutorial => &[BotKind::Novice],
        _ => &[
            BotKind::Masher,
            BotKind::Novice,
            BotKind::Expert,
            BotKind::Easy,
            BotKind::Medium,
            BotKind::Hard,
        ],
    };
    let faces_a_boss = matches!(mode, Mode::Duel | Mode::Procession) && dice.one_in(3);
    let usual = MatchSetup::default();
    let fighter = if mode == Mode::Tutorial {
        usual.fighter
    } else {
        dice.pick(&names(|kind| !kind.stances.is_empty()))
    };
    MatchSetup {
        mode,
        fighter,
        night: if mode == Mode::Night { any_build(fighter, content, dice) } else { NightSetup::default() },
        opponent: faces_a_boss.then(|| dice.pick(&names(|kind| kind.boss.is_some()))),
        arena: dice.pick(&arenas),
        difficulty: dice.pick(Difficulty::VARIANTS),
        seed: dice.below(1_000_000) as u64,
        bot: Some(dice.pick(bots)),
        ..usual
    }
}

/// A vow, and as many lines as it leaves room for.
fn any_build(fighter: Name, content: &Content, dice: &mut Dice) -> NightSetup {
    let mut some = |count: usize, fits: &dyn Fn(&Line) -> bool| {
        let all =
            Vec::from_iter(content.lines.entries().iter().filter(|it| fits(&it.value)).map(|it| it.name));
        Vec::from_iter((0..count.min(all.len())).map(|_| dice.pick(&all)))
    };
    let vows = some(1, &|line| line.vow_worth().is_some());
    let lines = some(night::ribs(&vows, content), &|line| line.suits(KindId::named(&fighter)));
    NightSetup { vows, lines, ..NightSetup::default() }
}

/// Gives how many ticks it took.
fn play_match(game: &mut Game, most: u32, levels: &mut Levels) -> Result<u32> {
    let (mut output, mut list, mut notices) = (Output::default(), DrawList::default(), Notices::default());
    let (input, viewpoint, mut last_headway) = (Input::default(), Viewpoint::default(), 0);
    for tick in 0..most {
        ensure!(game.step(&input, &mut output, &mut notices), "the logic panicked at tick {tick}");
        if tick == 0 {
            // The history of the match before has just been let go.
            levels.take();
        }
        if tick % DRAWN_EVERY == 0 {
            game.view(&viewpoint, &mut list, &mut notices);
        }
        for timed in &output.events {
            match timed.event {
                Event::End { .. } => return Ok(tick + 1),
                Event::Damage { .. } | Event::Lesson { .. } | Event::Leg { .. } => last_headway = tick,
                _ => {}
            }
        }
        ensure!(tick - last_headway < STALL, "it stalled: nobody has been hurt since tick {last_headway}");
    }
    Ok(most)
}
