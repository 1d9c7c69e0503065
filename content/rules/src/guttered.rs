//! What sets some of the Guttered apart: a boss's staging, the times for a technique, and volleys.

use paperwick_api::Vec2;
use paperwick_api::id::{CueId, ProjectileId, ThemeId};
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use crate::{Director, Expression, Finishers, Ramp, Rulebook};

/// `rules.ron` says what each value means.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct GutteredRules {
    pub look_round: Ticks,
    pub crowded: f32,
    pub loyalty: f32,
    pub flame_pull: f32,
    pub respect: f32,
    pub gloom: Ticks,
}

impl Default for GutteredRules {
    fn default() -> Self {
        Self {
            look_round: Ticks(20),
            crowded: 220.0,
            loyalty: 120.0,
            flame_pull: 40.0,
            respect: 70.0,
            gloom: Ticks(200),
        }
    }
}

/// A boss's staging, and how it stands up to a team.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boss {
    pub theme: ThemeId,
    /// How long its entrance lasts, and each flare into a new phase.
    pub arrival: Ticks,
    pub rekindle: Ticks,
    pub arrive_cue: CueId,
    pub phase_cue: CueId,
    pub fall_cue: CueId,
    /// The share of its full health that the first finisher on a break takes. A friend's takes a quarter of that.
    pub finisher_share: f32,
    /// The health that each of its foes gets back as a new phase begins.
    pub mend: f32,
    /// Multiplies an attack's weight until it has shown all the others that it knows.
    pub repeats: f32,
    /// The share of the arena's lamps that are out, in each phase.
    #[serde(default)]
    pub gloom: Vec<f32>,
    /// Its health and posture by tier, in place of its kind's.
    #[serde(skip)]
    pub tiers: Option<(Ramp, Ramp)>,
}

/// A cue that is played again and again for as long as something holds.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sign {
    pub cue: CueId,
    pub every: Ticks,
}

/// When a mind may pick a technique. `Snared`, `Drawn` and `Sunk` are templates for this.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct When {
    /// A condition on `self` and `foe`.
    #[serde(rename = "if")]
    pub condition: Option<Expression>,
    /// While that holds, it picks no technique that has no condition, and does not rest.
    pub urgent: bool,
    /// It gives the technique up if that stops holding as it closes in.
    pub throughout: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Pattern {
    /// One, at its foe.
    Aimed,
    /// They hang in a row, `step` apart. The first flies at its foe after `waits`, and another each `gap`.
    Flock { count: u8, step: Vec2, waits: Ticks, gap: Ticks },
    /// Level, ahead and behind.
    BothWays,
    /// From `height` above: `count` in a row across its foe, `gap` apart, and one on each other foe.
    /// They lean by `slant` for each pixel fallen, and `mark` plays where each will land.
    Rain { count: u8, gap: f32, height: f32, slant: f32, mark: CueId },
}

/// Several projectiles at once.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Volley {
    pub projectile: ProjectileId,
    /// From the feet, facing right.
    pub from: Vec2,
    pub pattern: Pattern,
    /// Chooses the tell, and must agree with the projectile's blow.
    #[serde(default)]
    pub unblockable: bool,
}

impl Volley {
    /// Whether it finds a foe on another surface.
    pub fn is_aimed(&self) -> bool {
        self.pattern != Pattern::BothWays
    }

    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        let agrees = content.projectiles[self.projectile].blow.unblockable == self.unblockable;
        checker.require(
            agrees,
            "deed.Volley",
            "a volley is unblockable if its projectile's blow is, and only then",
        );
        match self.pattern {
            Pattern::Flock { count, waits, .. } => {
                checker.within("deed.count", count.into(), 1.0, 16.0);
                checker.positive("deed.waits", waits.0 as f32);
            }
            Pattern::Rain { count, height, slant, .. } => {
                checker.within("deed.count", count.into(), 1.0, 16.0);
                checker.positive("deed.height", height);
                checker.within("deed.slant", slant, -1.0, 1.0);
            }
            Pattern::Aimed | Pattern::BothWays => {}
        }
    }
}

impl Boss {
    pub(crate) fn of_the_waves(director: &Director, finishers: &Finishers) -> Self {
        Self {
            theme: director.boss.theme,
            arrival: director.arrival,
            rekindle: director.boss.phase_pause,
            arrive_cue: boss_cues::ARRIVE,
            phase_cue: boss_cues::PHASE,
            fall_cue: boss_cues::FALL,
            finisher_share: finishers.boss_share,
            mend: 0.0,
            repeats: 1.0,
            gloom: Vec::new(),
            tiers: Some((director.boss.health, director.boss.posture)),
        }
    }

    /// Phases count from 1.
    pub fn gloom_in(&self, phase: u32) -> f32 {
        self.gloom.get(phase.max(1) as usize - 1).or(self.gloom.last()).copied().unwrap_or(0.0)
    }

    pub(crate) fn check(&self, checker: &mut Checker) {
        checker.within("boss.finisher_share", self.finisher_share, 0.0, 1.0);
        checker.not_negative("boss.mend", self.mend);
        checker.within("boss.repeats", self.repeats, 0.001, 1.0);
        self.gloom.iter().for_each(|&share| checker.within("boss.gloom", share, 0.0, 1.0));
    }
}

/// Of a boss that names none of its own.
pub mod boss_cues {
    use paperwick_api::id::CueId;

    paperwick_api::named_ids!(CueId {
        ARRIVE = "boss_arrive",
        PHASE = "boss_phase",
        FALL = "boss_fall",
    });
}
