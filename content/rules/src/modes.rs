//! Rounds, relighting and the five against the Guttered. `modes.ron` says what each value means.

use paperwick_api::setup::Difficulty;
use paperwick_api::time::{Millis, Ticks};
use paperwick_base::loader::Checker;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Modes {
    pub duel: RoundRules,
    pub procession: RoundRules,
    pub siege: SiegeRules,
    pub relight: RelightRules,
    pub allies_at_least: Difficulty,
    pub group_camera: GroupCamera,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoundRules {
    pub side: u32,
    pub wins: u32,
    pub most_rounds: u32,
    pub extra_health: f32,
    pub apart: f32,
    pub spacing: f32,
    pub bow: Ticks,
    pub length: Ticks,
    pub burn: f32,
    pub last_blow: Ticks,
    pub pause: Ticks,
    pub relights: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SiegeRules {
    pub side: u32,
    pub spacing: f32,
    pub waves: Vec<SiegeWave>,
    pub extra_health: f32,
    pub boss_health_each: f32,
    pub damage: f32,
    pub victory: Ticks,
    /// How often a person can be relit in a wave. With this, the match is lost when no person has a light left.
    #[serde(default)]
    pub relights: Option<u32>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SiegeWave {
    pub count: u32,
    pub like_wave: u32,
    pub spawn_millis: Millis,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RelightRules {
    pub reach: f32,
    pub takes: Ticks,
    pub longer_each: Ticks,
    pub cools: u32,
    pub health: f32,
    pub mercy: Ticks,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupCamera {
    pub margin: f32,
    pub least_margin: f32,
    pub follow: f32,
    pub draw_back: f32,
    pub close_in: f32,
}

impl Modes {
    pub(crate) fn check(&self, checker: &mut Checker) {
        self.duel.check("duel", checker);
        self.procession.check("procession", checker);
        let Self { siege, relight, group_camera: camera, .. } = self;
        checker.within("siege.side", siege.side as f32, 1.0, 5.0);
        checker.within("siege.spacing", siege.spacing, 0.0, 500.0);
        checker.within("siege.extra_health", siege.extra_health, 0.0, 100.0);
        checker.within("siege.boss_health_each", siege.boss_health_each, 0.0, 100.0);
        checker.not_negative("siege.damage", siege.damage);
        for (index, wave) in siege.waves.iter().enumerate() {
            let field = format!("siege.waves{}", ".count".repeat(index + 1));
            checker.require(wave.count <= 1000, &field, "a wave has at most 1000 enemies");
            checker.require(wave.like_wave > 0, &field, "like_wave counts from 1");
        }
        checker.positive("relight.reach", relight.reach);
        checker.positive("relight.takes", relight.takes.0 as f32);
        checker.within("relight.health", relight.health, 0.01, 1.0);
        checker.within("group_camera.margin", camera.margin, 0.0, 600.0);
        checker.within("group_camera.least_margin", camera.least_margin, 0.0, camera.margin);
        for (field, share) in
            [("follow", camera.follow), ("draw_back", camera.draw_back), ("close_in", camera.close_in)]
        {
            checker.within(&format!("group_camera.{field}"), share, 0.001, 1.0);
        }
    }
}

impl RoundRules {
    pub(crate) fn check(&self, name: &str, checker: &mut Checker) {
        let mut within =
            |field, value, low, high| checker.within(&format!("{name}.{field}"), value, low, high);
        within("side", self.side as f32, 1.0, 4.0);
        within("wins", self.wins as f32, 1.0, 5.0);
        within("most_rounds", self.most_rounds as f32, self.wins as f32, 99.0);
        within("extra_health", self.extra_health, 0.0, 100.0);
        within("apart", self.apart, 0.0, 2000.0);
        within("spacing", self.spacing, 0.0, 500.0);
        within("burn", self.burn, 0.001, 10.0);
    }
}
