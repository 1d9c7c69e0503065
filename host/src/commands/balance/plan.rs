//! Which matches the options ask for.

use anyhow::anyhow;
use paperwick_api::Name;
use paperwick_api::setup::{BotKind, Difficulty, MatchSetup, Mode};
use paperwick_api::time::Ticks;
use paperwick_api::typing::Typing;
use paperwick_app::content::Source;
use paperwick_app::exit::Usage;
use paperwick_content::Content;
use paperwick_linked::headless::{self, MatchSummary};

use crate::cli::MatchArgs;
use crate::commands::search::guarded;
use crate::commands::sim;
use crate::headless::checked_setup;

const MINUTE: u32 = 60 * 60;

pub struct Plan {
    /// What all of the runs share.
    pub base: MatchSetup,
    /// Each bot or pairing.
    pub groups: Vec<(String, MatchSetup)>,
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
    pub fn new(
        game: &MatchArgs,
        runs_each: u32,
        ticks: Option<u32>,
        sources: &[Source],
        contents: &[Content],
    ) -> Result<Self, Usage> {
        let mut base = MatchSetup::default();
        for (source, content) in sources.iter().zip(contents) {
            let naming =
                |Usage(cause)| Usage(if sources.len() > 1 { format!("{source}: {cause}") } else { cause });
            base = checked_setup(game, MatchSetup::default(), content).map_err(naming)?;
        }
        let peer = match base.difficulty {
            Difficulty::Easy => BotKind::Easy,
            Difficulty::Medium => BotKind::Medium,
            Difficulty::Hard => BotKind::Hard,
        };
        if !matches!(base.mode, Mode::Vigil | Mode::Night) {
            base.bot = base.bot.or(Some(if base.mode == Mode::Inkroad { BotKind::Typist } else { peer }));
        }
        let roster = roster(contents);
        let is_among_the_five = game.opponent.is_none_or(|opponent| roster.contains(&opponent));
        let is_even =
            base.mode == Mode::Duel && base.bot == Some(peer) && !base.invincible && is_among_the_five;
        let groups = match base.mode {
            Mode::Vigil | Mode::Night => bots(&base),
            Mode::Duel => pairings(game, &base, &roster, is_even),
            Mode::Procession => fighters(game, &base, &roster),
            Mode::Inkroad => typists(game, &base),
            Mode::Tutorial | Mode::Practice => {
                return Err(Usage("--mode: the tutorial and practice have no result to measure".into()));
            }
        };
        let limit = Ticks(ticks.unwrap_or(match base.mode {
            Mode::Duel => 10 * MINUTE,
            Mode::Inkroad => 180 * MINUTE,
            _ => 60 * MINUTE,
        }));
        let mut plan = Self { base, groups, runs: Vec::new(), runs_each, limit, is_even };
        let places = (0..plan.groups.len()).flat_map(|group| (0..runs_each).map(move |index| (group, index)));
        plan.runs = places.map(|(group, index)| plan.run(group, index.into())).collect();
        Ok(plan)
    }

    /// `index` counts seeds from the first.
    pub fn run(&self, group: usize, index: u64) -> Run {
        let mut setup =
            MatchSetup { seed: self.base.seed.wrapping_add(index), ..self.groups[group].1.clone() };
        let other = setup.opponent.filter(|&other| self.is_even && index % 2 == 1 && other != setup.fighter);
        if let Some(other) = other {
            (setup.fighter, setup.opponent) = (other, Some(setup.fighter));
        }
        Run { group, setup, swapped: other.is_some() }
    }

    /// The runs' places, with every group's first seed first, so that any beginning is a fair sample.
    pub fn by_seed(&self) -> impl Iterator<Item = usize> + use<> {
        let (groups, each) = (self.groups.len(), self.runs_each as usize);
        (0..each).flat_map(move |index| (0..groups).map(move |group| group * each + index))
    }

    pub fn play(&self, run: &Run, source: &Source, content: &Content) -> anyhow::Result<MatchSummary> {
        guarded(|| headless::play(&run.setup, content, self.limit))
            .map_err(|cause| anyhow!("{cause}, in: {}", sim::command(&run.setup, self.limit.0, source)))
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
