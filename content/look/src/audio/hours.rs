//! How the band turns through the Long Night.

use paperwick_api::audio::Arrangement;
use paperwick_api::id::{InstrumentId, ThemeId};
use paperwick_base::loader::Checker;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BandHours {
    /// Each holds from its hour until the next one's. A boss's theme is always played as it is written.
    pub watches: Vec<(f32, Playing)>,
    /// While cards are up. It goes before the watch's own changes, and its tempo is added to the watch's.
    pub between_fights: Playing,
    /// Played from the sunrise until the players stay on, or leave the results.
    pub dawn: ThemeId,
}

/// A way of playing any theme.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Playing {
    /// Beats a minute that are added to the band's tempo.
    pub quicker: i8,
    /// These instruments sit out.
    pub resting: Vec<InstrumentId>,
    /// Each instrument with the one that takes its lines.
    pub instead: Vec<(InstrumentId, InstrumentId)>,
}

impl Playing {
    fn changes(&self) -> impl Iterator<Item = (InstrumentId, Option<InstrumentId>)> {
        let resting = self.resting.iter().map(|&instrument| (instrument, None));
        resting.chain(self.instead.iter().map(|&(written, played)| (written, Some(played))))
    }
}

impl BandHours {
    pub const FILE: &str = "band_hours.ron";

    pub fn arrangement(&self, hour: f32, is_between_fights: bool) -> Arrangement {
        let watch = self.watches.iter().rfind(|watch| watch.0 <= hour).map(|watch| &watch.1);
        let ways = is_between_fights.then_some(&self.between_fights).into_iter().chain(watch);
        let mut changes = ways.clone().flat_map(Playing::changes);
        Arrangement {
            quicker: ways.fold(0, |sum, way| way.quicker.saturating_add(sum)),
            changes: std::array::from_fn(|_| changes.next()),
        }
    }

    pub(super) fn check(&self, checker: &mut Checker) {
        let is_in_order = self.watches.is_sorted_by(|a, b| a.0 < b.0);
        checker.require(is_in_order, "watches", "hours go from the earliest on");
        let most = Arrangement::MOST_CHANGES;
        let between = self.between_fights.changes().count();
        let cause = format_args!("at most {most} instruments can be changed");
        checker.require(between <= most, "between_fights", cause);
        checker.within("between_fights.quicker", self.between_fights.quicker.into(), -40.0, 40.0);
        for (nth, (_, watch)) in self.watches.iter().enumerate() {
            let path = format!("watches.{nth}");
            if between + watch.changes().count() > most {
                let cause =
                    format!("with those of between_fights, at most {most} instruments can be changed");
                checker.report_at(&path, cause);
            }
            if !(-40..=40).contains(&watch.quicker) {
                checker.report_at(&path, format!("quicker must be from -40 to 40, but is {}", watch.quicker));
            }
        }
    }
}
