//! Moves: everything that a fighter does with a button is one of these.

use paperwick_api::Vec2;
use paperwick_api::combat::{Curve, Lean};
use paperwick_api::id::{ClipId, CueId, MoveId, ProjectileId};
use paperwick_api::input::Action;
use paperwick_api::time::Ticks;
use paperwick_base::expression::Expression;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use crate::{Effect, Hit, Holder, RuleList, Rulebook, Volley, check_own, check_rules, one};

const MOST_HITS: usize = 8;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    /// Its poses, which are timed by phase, so that retuning the ticks retimes them.
    pub clip: ClipId,
    /// An enemy's attack winds up for at least `announce` in `rules.ron`.
    pub windup: Ticks,
    /// At least 1.
    pub active: Ticks,
    pub recovery: Ticks,
    /// From the end of the active phase until another attack may begin. Rank cuts it.
    #[serde(default)]
    pub cooldown: Ticks,
    /// Its box, and what being hit by it does.
    #[serde(default)]
    pub hit: Option<Hit>,
    /// Further boxes. Where several reach a foe, the one that is written first strikes.
    #[serde(default)]
    pub more_hits: Vec<Hit>,
    #[serde(default)]
    pub motion: Motion,
    /// Done on the first active tick. It may also be a template: `Cast(art)`, `Douse`, `Loose(projectile, recoil)` or `Hook`.
    #[serde(default)]
    pub deed: Option<MoveEffect>,
    /// Played on the first active tick.
    #[serde(default)]
    pub cue: Option<CueId>,
    /// Played on the first tick.
    #[serde(default)]
    pub opening_cue: Option<CueId>,
    /// Nothing can hit it for this long from its first tick.
    #[serde(default)]
    pub invulnerable: Ticks,
    /// From this age, any other action cancels it, as one does its recovery.
    #[serde(default)]
    pub cancel_from: Option<Ticks>,
    /// Hits do not interrupt its wind-up or active phase, and deal less then.
    #[serde(default)]
    pub armoured: bool,
    /// Multiplies the damage taken during its recovery.
    #[serde(default = "one")]
    pub exposed: f32,
    /// What another press of attack leads to.
    #[serde(default)]
    pub next: Option<MoveId>,
    /// What other presses lead to.
    #[serde(default)]
    pub branches: Vec<Branch>,
    /// What follows its recovery by itself, even if it is parried.
    #[serde(default)]
    pub then: Option<MoveId>,
    /// Holds the active phase until the fighter lands, then goes on to another move.
    #[serde(default)]
    pub landing: Option<Landing>,
    /// Holds the active phase while a button is down, then goes on to another move.
    #[serde(default)]
    pub charge: Option<Charge>,
    /// It casts an art: its safety earns no Flow, and it gives away one who is hidden.
    #[serde(default)]
    pub casts: bool,
    /// For an ability that `expects` one.
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub rules: RuleList,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Windup,
    Active,
    Recovery,
}

impl Move {
    pub fn length(&self) -> Ticks {
        self.windup + self.active + self.recovery
    }

    pub fn phase(&self, age: Ticks) -> Phase {
        if age < self.windup {
            Phase::Windup
        } else if age < self.windup + self.active {
            Phase::Active
        } else {
            Phase::Recovery
        }
    }

    /// The time of its clip at an age in ticks: 0 to 1 in the wind-up, to 2 while active, to 3 in recovery.
    pub fn clip_time(&self, age: f32) -> f32 {
        let mut left = age.max(0.0);
        for (index, Ticks(length)) in [self.windup, self.active, self.recovery].into_iter().enumerate() {
            if left < length as f32 {
                return index as f32 + left / length as f32;
            }
            left -= length as f32;
        }
        3.0
    }

    pub fn hits(&self) -> impl Iterator<Item = &Hit> {
        self.hit.iter().chain(&self.more_hits)
    }

    /// The boxes that are out at an age, with their numbers.
    pub fn hits_at(&self, age: Ticks) -> impl Iterator<Item = (usize, &Hit)> {
        let (is_active, tick) = (self.phase(age) == Phase::Active, age + Ticks(1) - self.windup);
        let is_out = move |hit: &Hit| {
            is_active && hit.during.is_none_or(|(first, last)| (first..=last).contains(&tick))
        };
        self.hits().enumerate().filter(move |(_, hit)| is_out(hit))
    }

    /// Whether it hurts, at once or by what it fires.
    pub fn is_attack(&self) -> bool {
        let hurts = |it: &Effect| {
            matches!(it, Effect::Strike(..) | Effect::Shoot(..) | Effect::ShootAimed(_)).then_some(())
        };
        self.hit.is_some()
            || matches!(self.deed, Some(MoveEffect::Shoot { .. } | MoveEffect::Volley(_)))
            || !self.rules.is_empty() && self.find_timed(hurts).is_some()
    }

    pub fn is_unblockable(&self) -> bool {
        match (&self.hit, self.deed) {
            (Some(hit), _) => hit.blow.unblockable,
            (None, Some(MoveEffect::Volley(volley))) => volley.unblockable,
            (None, _) => self
                .find_timed(|it| matches!(it, Effect::Strike(_, blow, _) if blow.unblockable).then_some(()))
                .is_some(),
        }
    }

    /// The first answer for an effect of those rules that wait on nothing but its age.
    pub fn find_timed<'a, T>(&'a self, answer: impl Fn(&'a Effect) -> Option<T>) -> Option<T> {
        let mut timed = self.rules.iter().filter(|rule| rule.due(self.windup, self.length()).is_some());
        timed.find_map(|rule| rule.find(&answer))
    }

    pub fn projectile(&self) -> Option<ProjectileId> {
        match self.deed {
            Some(MoveEffect::Shoot { projectile, .. } | MoveEffect::Volley(Volley { projectile, .. })) => {
                Some(projectile)
            }
            _ => self.find_timed(|it| {
                if let Effect::Shoot(id, _) | Effect::ShootAimed(id) = *it { Some(id) } else { None }
            }),
        }
    }

    pub fn throws(&self) -> bool {
        self.find_timed(|it| matches!(it, Effect::Throw).then_some(())).is_some()
    }

    /// It is an art that carries its caster through its foes.
    pub fn carries(&self) -> bool {
        self.casts && self.motion.lunge > 0.0
    }

    /// The moves that a press or a rule can lead to, apart from `next`.
    pub fn offshoots(&self) -> impl Iterator<Item = MoveId> {
        self.branches.iter().map(|branch| branch.perform).chain(self.rules.moves_begun())
    }

    /// The moves that can follow it with no further press.
    pub fn sequels(&self) -> impl Iterator<Item = MoveId> {
        let landings = self.landing.into_iter().flat_map(|landing| [landing.soft, landing.hard]);
        let releases = self.charge.into_iter().flat_map(|charge| [charge.early, charge.full]);
        self.then.into_iter().chain(landings).chain(releases)
    }

    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        checker.require(!self.active.is_zero(), "active", "a move is active for at least 1 tick");
        checker.not_negative("exposed", self.exposed);
        checker.within("motion.pursues", self.motion.pursues, 0.0, 10_000.0);
        checker.within("motion.arch", self.motion.arch, 0.0, 1000.0);
        checker.within("motion.steer", self.motion.steer, 0.0, 2.0);
        if let Some(hit) = &self.hit {
            checker.positive("hit.area.width", hit.area.width);
            checker.positive("hit.area.height", hit.area.height);
            hit.blow.check(checker);
        }
        let fits = self.more_hits.is_empty() || self.hit.is_some() && self.more_hits.len() < MOST_HITS;
        checker.require(
            fits,
            "more_hits",
            format_args!("these follow a `hit`, and make at most {MOST_HITS} with it"),
        );
        for (index, hit) in self.hits().enumerate() {
            let is_out = hit
                .during
                .is_none_or(|(first, last)| Ticks(1) <= first && first <= last && last <= self.active);
            let cause =
                (!is_out).then_some("`during` is two ticks of the active phase, from 1, the earlier first");
            let is_flat = hit.area.width.min(hit.area.height) <= 0.0;
            let in_more = || hit.blow.why_unfit().or(is_flat.then_some("a box's sides must be more than 0"));
            if let Some(cause) = cause.or_else(|| in_more().filter(|_| index > 0)) {
                checker.report_at(
                    &index.checked_sub(1).map_or("hit".into(), |it| format!("more_hits.{it}")),
                    cause,
                );
            }
        }
        Branch::check_all("branches", &self.branches, true, checker);
        if let Some(MoveEffect::Volley(volley)) = self.deed {
            volley.check(content, checker);
        }
        checker.require(
            self.next.is_none() || self.landing.is_none() && self.charge.is_none(),
            "next",
            "a move with a landing or a charge turns into another before it can chain; give that one the `next`",
        );
        check_rules(("rules", &self.rules), Holder::Move, Some(self.length()), content, checker);
        let field = match self {
            Self { then: Some(_), .. } => "then",
            Self { charge: Some(_), .. } => "charge",
            _ => "landing",
        };
        checker.require(self.ends_within(content, 12), field, "these moves follow one another without end");
    }

    fn ends_within(&self, content: &Rulebook, moves: u32) -> bool {
        self.sequels().all(|sequel| moves > 0 && content.moves[sequel].ends_within(content, moves - 1))
    }
}

/// How a move carries its fighter. Speeds are forwards.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Motion {
    /// Speed through the wind-up.
    pub drift: f32,
    /// Speed through the active phase.
    pub lunge: f32,
    /// Multiplies `drift` as the wind-up goes by.
    pub drift_curve: Option<Curve>,
    /// Multiplies `lunge` as the active phase goes by.
    pub lunge_curve: Option<Curve>,
    /// Upward speed at the start of the wind-up.
    pub hop: f32,
    /// Downward speed through the active phase.
    pub dive: f32,
    /// No gravity until the recovery.
    pub hover: bool,
    /// The share of running that the fighter keeps control of.
    pub steer: f32,
    /// The wind-up closes up to this much distance to a foe just out of reach.
    pub seek: f32,
    /// From a third of the way through the wind-up it flies after its foe, at up to this speed, to any height.
    pub pursues: f32,
    /// How high that flight arches.
    pub arch: f32,
    /// Goes through bodies.
    pub passes: bool,
    /// Ducks to `Body::low` until the recovery.
    pub low: bool,
    /// For rules to ask about, as `stays_under`. One that lurks stays under the surface through the wind-up.
    pub sunk: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landing {
    pub soft: MoveId,
    /// Follows a fall of at least `hard_from`.
    pub hard: MoveId,
    pub hard_from: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charge {
    /// The button that is held.
    #[serde(default = "mechanic")]
    pub button: Action,
    /// Follows if the button is let go before the active phase has run out.
    pub early: MoveId,
    pub full: MoveId,
    /// How long it can be held at full before it goes by itself.
    pub limit: Ticks,
    /// Played as it becomes full.
    pub cue: CueId,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum MoveEffect {
    /// Fires at the nearest foe, from a point given from the feet.
    Shoot {
        projectile: ProjectileId,
        from: Vec2,
    },
    Volley(Volley),
    /// Reappears this far behind the nearest foe.
    Blink {
        behind: f32,
    },
}

fn mechanic() -> Action {
    Action::Mechanic
}

/// A press that leads to another move than usual. The first that fits is taken.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Branch {
    /// `attack` or `heavy`.
    pub press: Action,
    /// A direction that must be held.
    #[serde(default)]
    pub with: Option<Lean>,
    /// Whether the fighter must be in the air, or on its feet.
    #[serde(default)]
    pub airborne: Option<bool>,
    /// What must have become of the move's blow. Such a branch cuts the move, or its recoil, short.
    #[serde(default)]
    pub after: Option<Contact>,
    /// A condition on `self`.
    #[serde(default, rename = "if")]
    pub condition: Option<Expression>,
    pub perform: MoveId,
}

pub use paperwick_api::combat::Contact;

impl Branch {
    fn covers(&self, other: &Self) -> bool {
        self.press == other.press
            && self.condition.is_none()
            && (self.with.is_none() || self.with == other.with)
            && (self.airborne.is_none() || self.airborne == other.airborne)
            && (self.after.is_none() || self.after == other.after)
    }

    pub(crate) fn check_all(field: &str, branches: &[Self], are_a_moves: bool, checker: &mut Checker) {
        for (index, branch) in branches.iter().enumerate() {
            check_own(&format!("{field}.{index}.if"), branch.condition.as_ref(), checker);
            if branches[..index].iter().any(|earlier| earlier.covers(branch)) {
                checker.report_at(
                    &format!("{field}.{index}"),
                    "an earlier branch fits whenever this does; put this first",
                );
            } else if !matches!(branch.press, Action::Attack | Action::Heavy) {
                checker.report_at(&format!("{field}.{index}.press"), "a branch is on attack or heavy");
            } else if branch.after.is_some() && !are_a_moves {
                checker
                    .report_at(&format!("{field}.{index}.after"), "only a move's branch comes after a blow");
            }
        }
    }
}
