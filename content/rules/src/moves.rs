//! Moves and projectiles: everything that a fighter does with a button is one of these.

use paperwick_api::Vec2;
use paperwick_api::event::Art;
use paperwick_api::id::{ClipId, CueId, MoveId, ProjectileId};
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{Effect, Holder, Rule, Volley, check_rules, one};
use crate::Rulebook;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    /// Its poses, which are timed by phase, so that retuning the ticks retimes them.
    pub clip: ClipId,
    pub windup: Ticks,
    pub active: Ticks,
    pub recovery: Ticks,
    /// From the end of the active phase until another attack may begin. Rank cuts it.
    #[serde(default)]
    pub cooldown: Ticks,
    #[serde(default)]
    pub hit: Option<Hit>,
    #[serde(default)]
    pub motion: Motion,
    /// Done on the first active tick.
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
    /// What follows its recovery by itself, even if it is parried.
    #[serde(default)]
    pub then: Option<MoveId>,
    /// Holds the active phase until the fighter lands, then goes on to another move.
    #[serde(default)]
    pub landing: Option<Landing>,
    /// Holds the active phase while the mechanic button is down, then goes on to another move.
    #[serde(default)]
    pub charge: Option<Charge>,
    #[serde(default)]
    pub rules: Vec<Rule>,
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

    /// Whether it hurts, at once or by what it fires.
    pub fn is_attack(&self) -> bool {
        self.hit.is_some()
            || !self.rules.is_empty()
                && self.timed_effects().any(|it| matches!(it, Effect::Strike(..) | Effect::Shoot(..)))
            || matches!(
                self.deed,
                Some(MoveEffect::Shoot { .. } | MoveEffect::Loose { .. } | MoveEffect::Volley(_))
            )
    }

    pub fn is_unblockable(&self) -> bool {
        match (&self.hit, self.deed) {
            (Some(hit), _) => hit.blow.unblockable,
            (None, Some(MoveEffect::Volley(volley))) => volley.unblockable,
            (None, _) => {
                self.timed_effects().any(|it| matches!(it, Effect::Strike(_, blow, _) if blow.unblockable))
            }
        }
    }

    /// Those of its rules that wait on nothing but its age.
    fn timed_effects(&self) -> impl Iterator<Item = &Effect> {
        self.rules
            .iter()
            .filter(|rule| rule.due(self.windup, self.length()).is_some())
            .flat_map(|rule| &rule.effects)
    }

    /// The moves that its rules can begin.
    pub fn branches(&self) -> impl Iterator<Item = MoveId> {
        let effects = self.rules.iter().flat_map(|rule| &rule.effects);
        effects.filter_map(|effect| if let Effect::Begin(_, id) = *effect { Some(id) } else { None })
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
        checker.within("motion.steer", self.motion.steer, 0.0, 2.0);
        if let Some(hit) = &self.hit {
            checker.positive("hit.area.width", hit.area.width);
            checker.positive("hit.area.height", hit.area.height);
            hit.blow.check(checker);
        }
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
    /// Goes through bodies.
    pub passes: bool,
    /// Ducks to `Body::low` until the recovery.
    pub low: bool,
    /// One that lurks stays under the surface through the wind-up.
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
    Cast(Art),
    /// These three work the fighter's `mechanic`.
    Douse,
    Loose {
        projectile: ProjectileId,
        recoil: f32,
    },
    Hook,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    pub area: Area,
    pub blow: Blow,
}

/// A box, from the feet of a fighter that faces right.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn reach(&self) -> f32 {
        self.x + self.width
    }
}

/// What being hit does.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    pub damage: f32,
    /// To the victim's posture if it lands or is blocked, and to the attacker's if it is parried.
    pub posture: f32,
    /// Away from the attacker, and down.
    pub knockback: Vec2,
    pub stun: Ticks,
    pub style: Style,
    pub cue: CueId,
    #[serde(default)]
    pub heavy: bool,
    /// Neither a parry nor a block stops it.
    #[serde(default)]
    pub unblockable: bool,
    /// Holds its victim in a net for this long, less what it struggles off.
    #[serde(default)]
    pub snares: Ticks,
    /// Goes through a block or a shield, though not a parry.
    #[serde(default)]
    pub breaks_guard: bool,
    /// From a fighter with the `Heave` mechanic, its victim hurts those that it flies into.
    #[serde(default)]
    pub bats: bool,
}

impl Blow {
    pub(crate) fn check(&self, checker: &mut Checker) {
        checker.not_negative("damage", self.damage);
        checker.not_negative("posture", self.posture);
    }
}

/// The type of a blow, which a finisher is chosen by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Style {
    #[default]
    Cut,
    Thrust,
    Sweep,
    Plunge,
    Dash,
    Blunt,
    Fire,
    Dye,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Projectile {
    pub speed: f32,
    pub radius: f32,
    pub life: Ticks,
    pub blow: Blow,
    /// Its speed and its blow once it has been parried back.
    pub returned_speed: f32,
    pub returned_blow: Blow,
    /// Played where it ends.
    pub cue: CueId,
    /// Played where it leaves a bow.
    #[serde(default)]
    pub opening_cue: Option<CueId>,
    /// Flies on through those that it hits.
    #[serde(default)]
    pub pierces: bool,
    #[serde(default)]
    pub rules: Vec<Rule>,
}

impl Projectile {
    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        check_rules(("rules", &self.rules), Holder::Projectile, Some(self.life - Ticks(1)), content, checker);
        checker.positive("speed", self.speed);
        checker.positive("radius", self.radius);
        checker.positive("returned_speed", self.returned_speed);
        self.blow.check(checker);
        checker.not_negative("returned_blow.damage", self.returned_blow.damage);
        checker.not_negative("returned_blow.posture", self.returned_blow.posture);
    }
}
