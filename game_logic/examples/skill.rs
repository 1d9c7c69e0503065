//! Plays Vigil with each bot over many seeds, and prints how far each got and how its kills ended.
//!
//! `cargo run --release -p game_logic --example skill -- [SEEDS] [DIFFICULTY] [BOT...]`

use game_logic::report::Report;
use game_logic::{bots, fight};
use paperwick_api::event::Finisher;
use paperwick_api::input::MatchInput;
use paperwick_api::setup::{BotKind, MatchSetup};
use paperwick_content::Content;
use paperwick_state::fight::Fight;
use std::error::Error;
use strum::VariantArray;

/// Two hours. A run that is still going then is reported as such.
const MOST_TICKS: u32 = 2 * 60 * 60 * 60;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let seeds: u64 = arguments.next().map_or(Ok(20), |seeds| seeds.parse())?;
    let difficulty = arguments.next().map_or(Ok(Default::default()), |name| name.parse())?;
    let bots: Vec<BotKind> = arguments.map(|name| name.parse()).collect::<Result<_, _>>()?;
    let files =
        paperwick_content::folder::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../content/data").as_ref())?;
    let content = game_logic::session::load_content(&files).map_err(|problems| problems[0].clone())?;
    for &bot in if bots.is_empty() { BotKind::VARIANTS } else { &bots } {
        let setup = |seed| MatchSetup { seed, difficulty, ..MatchSetup::default() };
        let fights: Result<Vec<_>, _> =
            (1..=seeds.max(1)).map(|seed| play(bot, &setup(seed), &content)).collect();
        summarise(bot, &fights?, &content);
    }
    Ok(())
}

fn play(kind: BotKind, setup: &MatchSetup, content: &Content) -> Result<Fight, String> {
    let (mut fight, mut bot) = (fight::begin(setup, content)?, bots::begin(kind, setup.seed));
    let (mut input, mut report) = (MatchInput::default(), Report::default());
    while !fight.over && fight.tick.0 < MOST_TICKS {
        input.players[0] = bots::play(&mut bot, &fight, content);
        report.clear();
        fight::step(&mut fight, content, &input, &mut report);
    }
    Ok(fight)
}

fn summarise(bot: BotKind, fights: &[Fight], content: &Content) {
    let mut waves: Vec<u32> = fights.iter().map(|fight| fight.waves.wave).collect();
    waves.sort_unstable();
    let median = f64::from(waves[(waves.len() - 1) / 2] + waves[waves.len() / 2]) / 2.0;
    let total = |count: &dyn Fn(&Fight) -> u32| f64::from(fights.iter().map(count).sum::<u32>());
    let share = |part: f64, whole: f64| 100.0 * part / whole.max(1.0);
    let parries = total(&|fight| fight.tally.parries);
    println!(
        "{bot:?}: median wave {median}, {} still standing, {:.1} minutes a run, {:.0}% of blows parried\n  waves {waves:?}",
        total(&|fight| u32::from(!fight.over)),
        total(&|fight| fight.tick.0) / 3600.0 / fights.len() as f64,
        share(parries, parries + total(&|fight| fight.tally.parries_missed)),
    );
    let hurts = content.kinds.entries().iter().filter_map(|kind| {
        let times = total(&|fight| {
            fight.tally.hurts.iter().filter(|hurt| hurt.by == kind.id).map(|hurt| hurt.times).sum()
        });
        (times > 0.0).then(|| format!("{} {:.1}", kind.name, times / fights.len() as f64))
    });
    println!("  hits taken a run: {}", hurts.collect::<Vec<_>>().join(", "));
    let kills = total(&|fight| fight.tally.kills);
    let finishers = Finisher::VARIANTS.iter().map(|&kind| {
        format!("{kind:?} {:.1}%", share(total(&|fight| fight.tally.finishers[kind as usize]), kills))
    });
    println!("  {kills} kills: {}", finishers.collect::<Vec<_>>().join(", "));
}
