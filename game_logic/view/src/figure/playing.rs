//! Which clip a fighter is playing and how far through it is, read from what the fighter is doing.

use paperwick_api::id::ClipId;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::figure::{Attitude, Ease, Gait, Rig};
use paperwick_content::schema::Kind;
use paperwick_query::world::rig_of;
use paperwick_state::animation::Animation;
use paperwick_state::fighter::{Act, Fighter, Footing, Sprint, Stun};

use super::{between, clips};

/// A batted body turns over once in this many ticks.
const TUMBLE: f32 = 16.0;

#[derive(Clone, Copy, Debug)]
pub struct Playing {
    pub clip: ClipId,
    pub time: f32,
    /// How many ticks it takes to come in from the clip before.
    pub entry: f32,
}

/// A fighter with the content that it is played from.
#[derive(Clone, Copy)]
pub struct Actor<'a, 'b> {
    pub content: &'a Content,
    pub kind: &'a Kind,
    pub rig: &'a Rig,
    pub fighter: &'b Fighter,
}

impl<'a, 'b> Actor<'a, 'b> {
    pub fn new(content: &'a Content, fighter: &'b Fighter) -> Self {
        let kind = &content.kinds[fighter.kind];
        Self { content, kind, rig: &content.figures.rigs[rig_of(fighter, content)], fighter }
    }

    /// `blend` is how far through the latest tick to look.
    pub fn playing(&self, animation: Option<&Animation>, blend: f32) -> Playing {
        let fighter = self.fighter;
        let motion = &self.content.figures.manner.motion;
        let (gentle, sharp) = (motion.blend.0 as f32, motion.sharp_blend.0 as f32);
        let ticks = |age: Ticks| (age.0 as f32 - (1.0 - blend)).max(0.0);
        let share = |age: Ticks, length: Ticks| ticks(age) / length.0.max(1) as f32;
        let (clip, time, entry) = match fighter.act {
            Act::Move(active_move) => {
                let action = &self.content.moves[active_move.of];
                // The blow itself is never blended: the blade must be where the box is.
                let entry = sharp.min(action.windup.0 as f32);
                (action.clip, action.clip_time(ticks(active_move.age)), entry)
            }
            _ if let Some(share) = self.flourish(blend) => (clips::PARRY, 1.0 + share, 0.0),
            Act::Guard { .. } => (clips::GUARD, 0.0, sharp),
            Act::Stun { age, .. } if fighter.is_flung() && !fighter.is_grounded() => {
                (clips::BATTED, (ticks(age) / TUMBLE).fract(), 0.0)
            }
            Act::Stun { why, age, length } => {
                let (clip, entry) = match why {
                    Stun::Hurt => (clips::HURT, 0.0),
                    Stun::Deflected => (clips::DEFLECTED, 0.0),
                    Stun::Blocked => (clips::BLOCKED, 0.0),
                    Stun::Broken => (clips::BROKEN, 0.0),
                    Stun::Bound | Stun::Snared => (clips::BOUND, sharp),
                    Stun::Rekindle => (clips::REKINDLE, gentle),
                };
                (clip, share(age, length), entry)
            }
            Act::Arrive { age, length } => (clips::ARRIVE, share(age, length), 0.0),
            Act::Fallen { age } => (clips::FALLEN, share(age, motion.collapse), 0.0),
            Act::Free if let Some(clip) = self.kind.sunk_clip.filter(|_| fighter.is_sunk()) => {
                (clip, self.breath(animation, blend), gentle)
            }
            Act::Free => {
                let (clip, time) = self.getting_about(animation, blend);
                (clip, time, if clip == clips::LAND { sharp } else { gentle })
            }
        };
        Playing { clip: self.rig.own(clip), time, entry }
    }

    /// How far it is through the flick that follows a parry, unless it has moved on from that.
    pub fn flourish(&self, blend: f32) -> Option<f32> {
        let (fighter, length) = (self.fighter, self.content.rules.parry.flourish);
        let stays = match fighter.act {
            Act::Guard { .. } => true,
            Act::Free => fighter.inputs.input.lean() == 0.0,
            _ => false,
        };
        let age = ((length - fighter.timers.parried).0 as f32 - (1.0 - blend)).max(0.0);
        (stays && !fighter.timers.parried.is_zero()).then(|| age / length.0.max(1) as f32)
    }

    fn getting_about(&self, animation: Option<&Animation>, blend: f32) -> (ClipId, f32) {
        let (fighter, movement) = (self.fighter, &self.kind.movement);
        let motion = &self.content.figures.manner.motion;
        let forwards = fighter.velocity.x * fighter.facing.sign();
        let stride = animation.map_or(0.0, |animation| between(animation.stride, blend).rem_euclid(1.0));
        let landing = animation.map_or(Ticks::ZERO, |animation| animation.landing);
        match fighter.footing {
            Footing::Wall(side) if side == fighter.facing => (clips::WALL_SLIDE, 0.0),
            Footing::Ground if forwards <= -motion.walk_from => (clips::WALK_BACK, stride),
            Footing::Ground if forwards >= motion.run_from => {
                let sprinting = fighter.locomotion.sprint != Sprint::No && forwards > movement.run;
                (if sprinting { clips::SPRINT } else { clips::RUN }, stride)
            }
            Footing::Ground if forwards >= motion.walk_from => (clips::WALK, stride),
            Footing::Ground if !landing.is_zero() => {
                (clips::LAND, ((motion.land - landing).0 as f32 + blend) / motion.land.0 as f32)
            }
            Footing::Ground if !fighter.locomotion.turning.is_zero() => {
                (clips::TURN, fighter.locomotion.turning.fraction_of(movement.turn))
            }
            Footing::Ground if animation.is_some_and(|it| it.searching) => {
                (clips::SEARCH, self.breath(animation, blend))
            }
            Footing::Ground => (self.rig.rest(fighter.stance), self.breath(animation, blend)),
            _ if fighter.velocity.y < 0.0 => (clips::JUMP, 1.0 + fighter.velocity.y / movement.jump),
            _ => (clips::FALL, fighter.velocity.y / self.content.rules.physics.fastest_fall),
        }
    }

    fn breath(&self, animation: Option<&Animation>, blend: f32) -> f32 {
        let length = self.content.figures.manner.motion.breath.0;
        // A crowd must not breathe in step.
        let age =
            animation.map_or(0, |animation| animation.age.0).wrapping_add(self.fighter.id.0.wrapping_mul(37));
        ((age % length) as f32 + blend) / length as f32
    }

    /// What moves its feet in this clip, if the clip's keys do not.
    pub fn gait(&self, clip: ClipId) -> Option<Gait> {
        self.content.figures.clips[clip].gait.or_else(|| self.shuffle(clip))
    }

    fn shuffle(&self, clip: ClipId) -> Option<Gait> {
        let (fighter, figures) = (self.fighter, &self.content.figures);
        let walks = || fighter.is_grounded() && fighter.velocity.x.abs() >= figures.manner.motion.walk_from;
        figures.clips[clip].shuffle.filter(|_| walks())
    }

    /// What a clip starts from and comes back to.
    pub fn rest(&self) -> Attitude {
        self.content.figures.rest(self.rig, self.fighter.stance, 0.0)
    }

    /// The clip, blended in from the one before.
    pub fn blended(&self, playing: Playing, animation: Option<&Animation>, blend: f32) -> Attitude {
        let (clip, rest) = (&self.content.figures.clips[playing.clip], self.rest());
        let from = animation.and_then(|animation| Attitude::read(&animation.from)).unwrap_or(rest);
        let mut attitude = clip.sample_from(&from, &rest, playing.time);
        if let Some((until, stopped)) = clip.aimed {
            let aim = self.fighter.aiming.way;
            let degrees = libm::atan2f(aim.y, aim.x.abs()).to_degrees();
            attitude =
                attitude.aimed(degrees * Ease::Smooth.of((stopped - playing.time) / (stopped - until)));
        }
        if let Some((animation, shuffle)) = animation.zip(self.shuffle(playing.clip)) {
            shuffle.walk(&mut attitude, between(animation.stride, blend).rem_euclid(1.0));
        }
        match animation.map(|animation| animation.since.0 as f32 + blend) {
            Some(since) if since < playing.entry && !clip.leads_in() => {
                from.blend(&attitude, Ease::Out.of(since / playing.entry))
            }
            _ => attitude,
        }
    }

    /// The blended clip, with its footholds and its squash.
    pub fn attitude(&self, animation: Option<&Animation>, blend: f32) -> Attitude {
        let attitude = self.blended(self.playing(animation, blend), animation, blend);
        animation.map_or(attitude, |animation| {
            let offsets = animation.footholds.map(|hold| hold.offset[0].lerp(hold.offset[1], blend));
            attitude.with_feet_moved(offsets).stretched(1.0 + between(animation.stretch, blend))
        })
    }
}

/// Whether a blow has only just met it.
pub fn is_struck(fighter: &Fighter) -> bool {
    matches!(
        fighter.act,
        Act::Stun { age: Ticks::ZERO, why: Stun::Hurt | Stun::Deflected | Stun::Blocked | Stun::Broken, .. }
            | Act::Fallen { age: Ticks::ZERO }
    )
}
