//! Which matches the options ask for.

use paperwick_api::Name;
use paperwick_api::setup::{BotKind, Difficulty, MatchSetup, Mode};
use paperwick_api::time::Ticks;
use paperwick_api::typing::Typing;
use paperwick_app::content::Source;
use paperwick_app::exit::Usage;
use paperwick_content::Content;

use super::Args;
use crate::cli::MatchArgs;
use crate::headless::checked_setup;

const MINUTE: u32 = 60 * 60;

pub struct Plan {
    /// What all of the runs share.
    pub base: MatchSetup,
    /// Each bot or pairing.
    pub groups: Vec<String>,
    pub runs: Vec<Run>,
    pub runs_each: u32,
    pub limit: Ticks,
    /// Both sides are the same AI, so that a pairing is played from both seats.
    pub is_even: bool,
}

pub struct Run {
    pub group: usize,
    pub setup: MatchSetup,
    /// The first player is the second fighter of the group's name.
    pub swapped: bool,
}

impl Plan {
    pub fn new(args: &Args, sources: &[Source], contents: &[Content]) -> Result<Self, Usage> {
        let game = &args.game;
        for (source, content) in sources.iter().zip(contents) {
            let naming =
                |Usage(cause)| Usage(if sources.len() > 1 { format!("{source}: {cause}") } else { cause });
            checked_setup(game, MatchSetup::default(), content).map_err(naming)?;
        }
        let mut base = game.setup(MatchSetup::default());
        let peer = match base.difficulty {
            Difficulty::Easy => BotKind::Easy,
            Difficulty::Medium => BotKind::Medium,
            Difficulty::Hard => BotKind::Hard,
        };
        if base.mode != Mode::Vigil {
            base.bot = base.bot.or(Some(if base.mode == Mode::Inkroad { BotKind::Typist } else { peer }));
        }
        let roster = roster(contents);
        let is_among_the_five = game.opponent.is_none_or(|opponent| roster.contains(&opponent));
        let is_even =
            base.mode == Mode::Duel && base.bot == Some(peer) && !base.invincible && is_among_the_five;
        let groups = match base.mode {
            Mode::Vigil => bots(&base),
            Mode::Duel => pairings(game, &base, &roster, is_even),
            Mode::Procession => fighters(game, &base, &roster),
            Mode::Inkroad => typists(game, &base),
            Mode::Tutorial | Mode::Practice => {
                return Err(Usage("--mode: the tutorial and practice have no result to measure".into()));
            }
        };
        let mut runs = Vec::new();
        for (group, (_, setup)) in groups.iter().enumerate() {
            for index in 0..args.runs {
                let mut setup = MatchSetup { seed: base.seed.wrapping_add(index.into()), ..setup.clone() };
                let other =
                    setup.opponent.filter(|&other| is_even && index % 2 == 1 && other != setup.fighter);
                if let Some(other) = other {
                    (setup.fighter, setup.opponent) = (other, Some(setup.fighter));
                }
                runs.push(Run { group, setup, swapped: other.is_some() });
            }
        }
        let limit = Ticks(args.ticks.unwrap_or(match base.mode {
            Mode::Duel => 10 * MINUTE,
            Mode::Inkroad => 180 * MINUTE,
            _ => 60 * MINUTE,
        }));
        let groups = groups.into_iter().map(|(name, _)| name).collect();
        Ok(Self { base, groups, runs, runs_each: args.runs, limit, is_even })
    }
}

/// The playable fighters that every content has.
fn roster(contents: &[Content]) -> Vec<Name> {
    let playable = |content: &Content| -> Vec<Name> {
        let kinds = content.kinds.entries().iter();
        kinds.filter(|kind| !kind.value.stances.is_empty()).map(|kind| kind.name).collect()
    };
    let shared =
        |all: Vec<Name>, more: Vec<Name>| all.into_iter().filter(|name| more.contains(name)).collect();
    contents.iter().map(playable).reduce(shared).unwrap_or_default()
}

fn typists(game: &MatchArgs, base: &MatchSetup) -> Vec<(String, MatchSetup)> {
    let at = |bot_wpm| MatchSetup { typing: Typing { bot_wpm, ..base.typing.clone() }, ..base.clone() };
    named_or(game.wpm, &[15, 20, 40, 60]).into_iter().map(|wpm| (format!("{wpm} wpm"), at(wpm))).collect()
}

fn named_or<T: Copy>(named: Option<T>, all: &[T]) -> Vec<T> {
    named.map_or_else(|| all.to_vec(), |named| vec![named])
}

fn bots(base: &MatchSetup) -> Vec<(String, MatchSetup)> {
    let bots = named_or(base.bot, &[BotKind::Masher, BotKind::Novice, BotKind::Expert]).into_iter();
    bots.map(|bot| (<&str>::from(bot).to_owned(), MatchSetup { bot: Some(bot), ..base.clone() })).collect()
}

fn fighters(game: &MatchArgs, base: &MatchSetup, roster: &[Name]) -> Vec<(String, MatchSetup)> {
    let fighters = named_or(game.fighter, roster).into_iter();
    fighters.map(|fighter| (fighter.to_string(), MatchSetup { fighter, ..base.clone() })).collect()
}

fn pairings(
    game: &MatchArgs,
    base: &MatchSetup,
    roster: &[Name],
    is_even: bool,
) -> Vec<(String, MatchSetup)> {
    let opponents = named_or(game.opponent, roster);
    let mut pairs: Vec<(Name, Name)> = Vec::new();
    for fighter in named_or(game.fighter, roster) {
        pairs.extend(opponents.iter().map(|&opponent| (fighter, opponent)));
    }
    // Between equals a mirror says nothing, and both seats of a pair are one pairing.
    if is_even && pairs.len() > 1 {
        let all = pairs.clone();
        pairs.retain(|&(one, other)| one < other || one > other && !all.contains(&(other, one)));
    }
    let group = |(fighter, opponent)| {
        (format!("{fighter} v {opponent}"), MatchSetup { fighter, opponent: Some(opponent), ..base.clone() })
    };
    pairs.into_iter().map(group).collect()
}
