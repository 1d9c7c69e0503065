//! Waves, bosses and tokens. `director.ron` says what each value means.

use paperwick_api::event::TokenKind;
use paperwick_api::id::{ArenaId, KindId, StatusId, ThemeId};
use paperwick_api::time::{Millis, Ticks};
use paperwick_base::loader::Checker;
use serde::Deserialize;

use crate::Rulebook;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Director {
    pub count: Ramp,
    pub spawn_millis: Ramp,
    pub melee_tokens: u32,
    pub ranged_tokens: u32,
    pub token_patience: Ticks,
    pub token_gap: Ramp,
    pub damage: Ramp,
    pub first_lull: Ticks,
    pub lull: Ticks,
    pub arrival: Ticks,
    pub spawn_distance: (f32, f32),
    pub wave_heal: f32,
    pub mix: Vec<Entrant>,
    pub form: FormRules,
    pub elite: EliteRules,
    pub boss: BossRules,
    #[serde(default)]
    pub chase: Option<Chase>,
}

/// What the Guttered do when their blows have met nothing for a while.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chase {
    /// Since a blow last landed on one of the five, or was parried or blocked, or an unblockable one dodged.
    pub after: Ticks,
    /// It is on each of them until then.
    pub status: StatusId,
}

/// A value that moves from `base` by `step` for each wave or tier, and stops at `limit`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ramp {
    pub base: f64,
    pub step: f64,
    #[serde(default)]
    pub limit: Option<f64>,
}

impl Ramp {
    pub fn at(&self, steps: u32) -> f64 {
        let value = self.base + self.step * f64::from(steps);
        match self.limit {
            Some(limit) if self.step < 0.0 => value.max(limit),
            Some(limit) => value.min(limit),
            None => value,
        }
    }

    /// Rounds down, but not past a whole number that binary fractions have only just missed.
    pub fn whole_at(&self, steps: u32) -> u32 {
        (self.at(steps) + 1e-9) as u32
    }

    pub(crate) fn check(&self, field: &str, least: f64, most: f64, checker: &mut Checker) {
        let holds = [0, u32::MAX].iter().all(|&steps| (least..=most).contains(&self.at(steps)));
        checker.require(
            holds,
            field,
            format_args!("{field} must stay from {least} to {most}; check its limit"),
        );
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    pub kind: KindId,
    pub from_wave: u32,
    /// Its weight for a player who is struggling, and for one who is thriving.
    pub weight: (f32, f32),
    pub most_at_once: u32,
    /// The one arena that it comes to, if not to all.
    #[serde(default)]
    pub arena: Option<ArenaId>,
}

impl Entrant {
    pub fn comes_to(&self, arena: ArenaId, wave: u32) -> bool {
        self.from_wave <= wave && self.arena.is_none_or(|only| only == arena)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormRules {
    pub flow_share: f32,
    pub memory: Ticks,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EliteRules {
    pub from_wave: u32,
    pub chance: Ramp,
    pub posture: f32,
    pub score: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossRules {
    pub every: u32,
    pub kind: KindId,
    pub theme: ThemeId,
    pub health: Ramp,
    pub posture: Ramp,
    pub guards: Ramp,
    pub escorts: Vec<Vec<KindId>>,
    pub phase_pause: Ticks,
    pub phase_aggression: f32,
}

impl Director {
    pub fn tokens(&self, kind: TokenKind) -> u32 {
        match kind {
            TokenKind::Melee => self.melee_tokens,
            TokenKind::Ranged => self.ranged_tokens,
        }
    }

    /// The tier of the boss, if this is a boss wave.
    pub fn boss_tier(&self, wave: u32) -> Option<u32> {
        (wave > 0 && wave.is_multiple_of(self.boss.every)).then(|| wave / self.boss.every)
    }

    /// How many enemies a wave has, with its boss if it has one.
    pub fn quota(&self, wave: u32) -> u32 {
        self.boss_tier(wave).map_or(self.count.whole_at(wave), |tier| 1 + self.boss.guards.whole_at(tier - 1))
    }

    pub fn spawn_interval(&self, wave: u32) -> Ticks {
        Millis(self.spawn_millis.whole_at(wave)).ticks()
    }

    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        self.count.check("count", 0.0, 1000.0, checker);
        self.spawn_millis.check("spawn_millis", 0.0, 60_000.0, checker);
        self.token_gap.check("token_gap", 0.0, 3600.0, checker);
        self.damage.check("damage", 0.0, f64::MAX, checker);
        self.elite.chance.check("elite.chance", 0.0, 1.0, checker);
        self.boss.health.check("boss.health", 1.0, f64::MAX, checker);
        self.boss.posture.check("boss.posture", 1.0, f64::MAX, checker);
        self.boss.guards.check("boss.guards", 0.0, 1000.0, checker);
        checker.positive("elite.posture", self.elite.posture);
        checker.not_negative("wave_heal", self.wave_heal);
        checker.within("form.flow_share", self.form.flow_share, 0.0, 1.0);
        checker.positive("boss.phase_aggression", self.boss.phase_aggression);
        checker.require(
            self.mix.iter().any(|entrant| entrant.from_wave <= 1 && entrant.arena.is_none()),
            "mix",
            "nothing can come in wave 1",
        );
        for (index, entrant) in self.mix.iter().enumerate() {
            let field = format!("mix{}", ".kind".repeat(index + 1));
            checker.require(
                entrant.weight.0 > 0.0 && entrant.weight.1 > 0.0,
                &field,
                "weights must be more than 0",
            );
        }
        let escorts = self.boss.escorts.iter().flatten().copied();
        for kind in self.mix.iter().map(|entrant| entrant.kind).chain(escorts).chain([self.boss.kind]) {
            let name = content.kinds.name(kind);
            let cause = format_args!("\"{name}\" has no mind, so it cannot be an enemy");
            checker.require(content.kinds[kind].mind.is_some(), &name, cause);
        }
    }
}
