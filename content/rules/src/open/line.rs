//! What can be written on a float in the Long Night.

use paperwick_api::Name;
use paperwick_api::color::Rgba;
use paperwick_api::event::Art;
use paperwick_api::id::{KindId, LineId, ShapeId};
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{Holder, RuleList, check_rules};
use crate::{Rulebook, one};

/// A float does what is written on it. Its rules are its bearer's, and `Start` with each fight.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    /// The words that are painted.
    pub title: String,
    /// What it does, in one sentence.
    pub text: String,
    /// On its card and on its bearer's paper: white, and about 40 across.
    pub emblem: ShapeId,
    /// Of its ink.
    pub color: Rgba,
    /// How a float comes by it.
    #[serde(default)]
    pub sort: LineSort,
    /// It is not offered until this one of the `deeds` in `night.ron` is done.
    #[serde(default)]
    pub deed: Option<Name>,
    /// Its bearer cannot cast these.
    #[serde(default)]
    pub bars: Vec<Art>,
    /// A vow leaves so many ribs fewer to paint on.
    #[serde(default)]
    pub takes_ribs: u8,
    /// Multiplies what its bearer mends between fights.
    #[serde(default = "one")]
    pub mends: f32,
    /// They can ask about its bearer as `self`.
    #[serde(default)]
    pub rules: RuleList,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub enum LineSort {
    /// It is offered to anyone.
    #[default]
    Common,
    /// It is offered to this one of the five.
    Own(KindId),
    /// It takes no rib, and is borne while both of these are painted.
    Rhyme(LineId, LineId),
    /// It takes no rib, and is sworn before the night for this share more score.
    Vow(f32),
}

impl Line {
    pub fn suits(&self, fighter: KindId) -> bool {
        self.sort == LineSort::Common || self.sort == LineSort::Own(fighter)
    }

    pub fn is_for_a_rib(&self) -> bool {
        matches!(self.sort, LineSort::Common | LineSort::Own(_))
    }

    pub fn vow_worth(&self) -> Option<f32> {
        if let LineSort::Vow(worth) = self.sort { Some(worth) } else { None }
    }

    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        match self.sort {
            LineSort::Common => {}
            LineSort::Own(kind) => checker.require(
                !content.kinds[kind].stances.is_empty(),
                "sort",
                "nobody can play this fighter",
            ),
            LineSort::Rhyme(first, second) => {
                let holds =
                    first != second && [first, second].iter().all(|&it| content.lines[it].is_for_a_rib());
                checker.require(holds, "sort", "a rhyme is of two lines that go on ribs");
            }
            LineSort::Vow(worth) => checker.within("sort", worth, 0.0, 10.0),
        }
        let deeds = || content.river.iter().flat_map(|river| &river.deeds);
        if let Some(name) = self.deed.filter(|&name| deeds().all(|deed| deed.name != name)) {
            checker.report_at("deed", format!("night.ron has no deed named \"{name}\""));
        }
        checker.require(
            self.takes_ribs == 0 || self.vow_worth().is_some(),
            "takes_ribs",
            "only a vow takes ribs",
        );
        checker.within("mends", self.mends, 0.0, 10.0);
        check_rules(("rules", &self.rules), Holder::Fighter, None, content, checker);
    }
}
