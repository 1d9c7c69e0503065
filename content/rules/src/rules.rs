//! The rules that hold for every fighter. `rules.ron` says what each value means.

use paperwick_api::Vec2;
use paperwick_api::setup::Difficulty;
use paperwick_api::time::{Millis, Ticks};
use paperwick_base::loader::Checker;
use serde::Deserialize;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub flow: FlowRules,
    pub ranks: [Rank; 6],
    pub score: ScoreRules,
    pub input: InputRules,
    pub physics: Physics,
    pub parry: ParryRules,
    pub posture: PostureRules,
    pub hit_stop: HitStop,
    pub shake: Shake,
    pub advantage: AdvantageRules,
    #[serde(default)]
    pub versus: VersusRules,
    pub camera: CameraRules,
    pub minds: MindRules,
    #[serde(default)]
    pub guttered: super::GutteredRules,
    pub announce: Ticks,
    pub commitment: Ticks,
    pub armour: f32,
    pub mercy: Ticks,
    pub fall: Ticks,
    pub easy: Challenge,
    pub medium: Challenge,
    pub hard: Challenge,
    /// Open rules that every fighter has.
    #[serde(default)]
    pub everyone: super::RuleList,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlowRules {
    pub most: f32,
    pub hit: f32,
    pub kill: f32,
    pub parry: f32,
    pub dodge: f32,
    pub hurt: f32,
    pub drain_after: Millis,
    pub drain: f32,
    /// Whether an art's own hits and kills earn Flow.
    #[serde(default = "crate::yes")]
    pub from_arts: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rank {
    pub letter: String,
    pub title: String,
    pub from: f32,
    pub speed: f32,
    pub cooldown_cut: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScoreRules {
    pub per_rank: f64,
    pub per_combo: f64,
    pub hit: u32,
    pub parry: u32,
    pub dodge: u32,
    pub wave: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InputRules {
    pub buffer: Ticks,
    pub coyote: Ticks,
    pub double_tap: Ticks,
    pub chain: Ticks,
    pub dodge_cooldown: Ticks,
    pub slide_from: f32,
    /// For so long after it turns round or jumps, a press still counts as one `with` back or up.
    #[serde(default = "usual_lean")]
    pub lean: Ticks,
}

fn usual_lean() -> Ticks {
    Ticks(5)
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Physics {
    pub gravity: f32,
    pub apex_speed: f32,
    pub apex_gravity: f32,
    pub released_gravity: f32,
    pub falling_gravity: f32,
    pub fastest_fall: f32,
    pub friction: f32,
    pub air_drag: f32,
    pub braced_knockback: f32,
    pub wall_slide: f32,
    pub wall_jump: Vec2,
    pub wall_jump_lock: Ticks,
    pub wall_jumps: u8,
    pub air_hit_lift: f32,
    pub air_lifts: u8,
    pub crowding: f32,
    pub elbow_room: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ParryRules {
    pub assisted: f32,
    pub narrowest: Ticks,
    pub mash_shrink: f32,
    pub quiet: Ticks,
    pub rearm: Ticks,
    pub posture: f32,
    pub relief: f32,
    pub recoil: Ticks,
    pub recoil_push: f32,
    pub block_stun: Ticks,
    pub block_push: f32,
    pub block_posture: f32,
    pub bounce: Ticks,
    pub flourish: Ticks,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PostureRules {
    pub rest: Ticks,
    pub recovery_near_death: f32,
    pub broken: Ticks,
    pub player_broken: Ticks,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HitStop {
    pub light: Ticks,
    pub heavy: Ticks,
    pub parry: Ticks,
    pub finisher: Ticks,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shake {
    pub max_offset: Vec2,
    pub frequency: Vec2,
    pub decay: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AdvantageRules {
    pub damage: f32,
    pub posture: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct VersusRules {
    pub damage: f32,
    pub arts: f32,
    pub posture: f32,
    pub broken: Ticks,
    pub finisher_share: f32,
    pub recoil: Ticks,
    pub most_in_a_row: u8,
    pub mercy: Ticks,
    pub tell_from: Ticks,
    pub parries_all_round: bool,
    pub stale: f32,
    pub advantage: f32,
}

impl Default for VersusRules {
    fn default() -> Self {
        Self {
            damage: 0.6,
            arts: 0.4,
            posture: 0.6,
            broken: Ticks(85),
            finisher_share: 0.3,
            recoil: Ticks(26),
            most_in_a_row: 6,
            mercy: Ticks(6),
            tell_from: Ticks(14),
            parries_all_round: false,
            stale: 0.0,
            advantage: 1.0,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraRules {
    pub lead: f32,
    pub follow: f32,
    pub boss_pull: f32,
    pub keep_inside: f32,
    pub past_walls: f32,
    pub headroom: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MindRules {
    pub restless: (Ticks, Ticks),
    pub feint: f32,
    pub queue_spacing: f32,
    pub station_slack: f32,
    pub sprint_beyond: f32,
    pub back_pace: f32,
    pub in_range_weight: f32,
    pub wary_within: f32,
    pub guard_for: (Ticks, Ticks),
    pub shake_off: Ticks,
    pub escape_cooldown: Ticks,
}

/// What a difficulty sets.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    pub parry_window: Millis,
    pub aggression: f32,
    pub reaction: Ticks,
}

impl Rules {
    pub fn challenge(&self, difficulty: Difficulty) -> &Challenge {
        match difficulty {
            Difficulty::Easy => &self.easy,
            Difficulty::Medium => &self.medium,
            Difficulty::Hard => &self.hard,
        }
    }

    /// The index into `ranks` at this Flow.
    pub fn rank(&self, flow: f32) -> usize {
        self.ranks.iter().rposition(|rank| flow >= rank.from).unwrap_or(0)
    }

    pub(crate) fn check(&self, checker: &mut Checker) {
        checker.positive("flow.most", self.flow.most);
        checker.not_negative("flow.drain", self.flow.drain);
        checker.require(
            self.ranks.is_sorted_by(|a, b| a.from < b.from),
            "ranks",
            "ranks go from the lowest Flow up",
        );
        for (index, rank) in self.ranks.iter().enumerate() {
            let sound = rank.speed > 0.0 && (0.0..=1.0).contains(&rank.cooldown_cut);
            let field = format!("ranks{}", ".letter".repeat(index + 1));
            checker.require(sound, &field, "speed must be more than 0, and cooldown_cut from 0 to 1");
        }
        checker.not_negative("score.per_rank", self.score.per_rank as f32);
        checker.not_negative("score.per_combo", self.score.per_combo as f32);
        checker.require(!self.input.buffer.is_zero(), "input.buffer", "a press must last at least 1 tick");
        checker.positive("physics.gravity", self.physics.gravity);
        checker.positive("physics.apex_gravity", self.physics.apex_gravity);
        checker.positive("physics.released_gravity", self.physics.released_gravity);
        checker.positive("physics.falling_gravity", self.physics.falling_gravity);
        checker.positive("physics.fastest_fall", self.physics.fastest_fall);
        checker.positive("physics.friction", self.physics.friction);
        checker.not_negative("physics.air_drag", self.physics.air_drag);
        checker.within("minds.back_pace", self.minds.back_pace, 0.01, 1.0);
        checker.positive("minds.in_range_weight", self.minds.in_range_weight);
        checker.within("physics.elbow_room", self.physics.elbow_room, 0.0, 200.0);
        checker.not_negative("physics.crowding", self.physics.crowding);
        checker.require(
            self.parry.rearm <= self.parry.quiet,
            "parry.rearm",
            "rearm cannot be longer than quiet",
        );
        checker.within("parry.mash_shrink", self.parry.mash_shrink, 0.0, 1.0);
        checker.within("posture.recovery_near_death", self.posture.recovery_near_death, 0.0, 1.0);
        checker.within("armour", self.armour, 0.0, 1.0);
        checker.not_negative("versus.damage", self.versus.damage);
        checker.within("versus.stale", self.versus.stale, 0.0, 1.0);
        checker.within("versus.advantage", self.versus.advantage, 0.0, 1.0);
        checker.not_negative("versus.arts", self.versus.arts);
        checker.not_negative("versus.posture", self.versus.posture);
        checker.within("versus.finisher_share", self.versus.finisher_share, 0.0, 1.0);
        checker.positive("shake.decay", self.shake.decay);
        checker.within("camera.follow", self.camera.follow, 0.001, 1.0);
        checker.within("camera.keep_inside", self.camera.keep_inside, 0.0, 640.0);
        checker.not_negative("camera.past_walls", self.camera.past_walls);
        for (name, challenge) in [("easy", &self.easy), ("medium", &self.medium), ("hard", &self.hard)] {
            checker.positive(&format!("{name}.aggression"), challenge.aggression);
        }
    }
}
