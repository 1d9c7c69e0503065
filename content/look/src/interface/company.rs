//! What the game says of its modes, its sides and the five. `interface/company.ron` says what each value means.

use std::collections::BTreeMap;

use paperwick_api::id::{ArenaId, KindId};
use paperwick_api::input::Action;
use paperwick_api::setup::{Mode, Side};
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::Badge;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Company {
    pub bills: Vec<Bill>,
    pub sun: Banner,
    pub moon: Banner,
    pub bosses: Vec<Lair>,
    /// From the bottom. At most 8.
    #[serde(default)]
    pub ladder: Vec<Rung>,
    pub parts: BTreeMap<KindId, Part>,
    pub cold_wick: ColdWickTales,
}

/// One way to play, as the mode screen offers it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bill {
    /// Each of the content's games is given a bill like that of its mode.
    #[serde(skip)]
    pub game: Option<paperwick_api::Name>,
    pub mode: Mode,
    #[serde(default)]
    pub guttered: bool,
    /// For `duel`, it leads to the ladder, and for `tutorial`, to the trials.
    #[serde(default)]
    pub series: bool,
    pub title: String,
    pub text: String,
    pub people: String,
    pub badge: Badge,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Banner {
    pub title: String,
    pub badge: Badge,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lair {
    pub boss: KindId,
    pub arena: ArenaId,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rung {
    /// One of the five, or a boss.
    pub opponent: KindId,
    pub arena: ArenaId,
    /// A word of advice.
    pub text: String,
}

/// The words of one of the five.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub plays: String,
    /// In place of the guide's own lesson and hint for the mechanic button.
    #[serde(default)]
    pub trick: Option<Trick>,
    pub wins: String,
    pub turns: String,
    pub returns: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trick {
    pub title: String,
    pub text: String,
    pub hint: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ColdWickTales {
    pub after: KindId,
    pub least: Ticks,
    pub change: Ticks,
    pub turning: Script,
    pub returning: Script,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    pub title: String,
    pub lines: Vec<String>,
    pub changes_at: usize,
}

impl Company {
    pub fn banner(&self, side: Side) -> &Banner {
        match side {
            Side::Sun => &self.sun,
            Side::Moon => &self.moon,
        }
    }

    pub fn bill(&self, mode: Mode, guttered: bool, game: Option<paperwick_api::Name>) -> Option<&Bill> {
        self.bills
            .iter()
            .find(|bill| !bill.series && (bill.mode, bill.guttered, bill.game) == (mode, guttered, game))
    }

    /// What to teach `fighter` in place of a lesson or a hint on these actions.
    pub fn trick(&self, fighter: KindId, actions: &[Action]) -> Option<&Trick> {
        self.parts.get(&fighter)?.trick.as_ref().filter(|_| actions == [Action::Mechanic])
    }

    pub(super) fn check(&self, is_boss: &dyn Fn(KindId) -> bool, checker: &mut Checker) {
        checker.require((1..=10).contains(&self.bills.len()), "bills", "there is room for 1 to 10 modes");
        let leads_somewhere = |bill: &Bill| {
            !bill.series || bill.mode == Mode::Tutorial || bill.mode == Mode::Duel && !self.ladder.is_empty()
        };
        checker.require(
            self.bills.iter().all(leads_somewhere),
            "bills",
            "a series is of trials, or of duels with a `ladder`",
        );
        checker.require(self.ladder.len() <= 8, "ladder", "there is room for 8 rungs");
        checker.once_each(
            "bills",
            self.bills.iter().map(|bill| (bill.mode, bill.guttered, bill.series)),
            "mode",
        );

        let has_bosses = !self.bosses.is_empty() && self.bosses.iter().all(|lair| is_boss(lair.boss));
        checker.require(has_bosses, "bosses", "this needs at least one boss, and nothing but bosses");
        for (field, script) in
            [("turning", &self.cold_wick.turning), ("returning", &self.cold_wick.returning)]
        {
            let holds = script.changes_at < script.lines.len();
            checker.require(holds, &format!("{field}.changes_at"), "changes_at counts the lines from 0");
        }
    }
}
