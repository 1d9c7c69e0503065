//! What it believes about the present: its oldest glance, carried forward by eye.

use arrayvec::ArrayVec;
use paperwick_api::Vec2;
use paperwick_api::id::ArenaId;
use paperwick_api::setup::Difficulty;
use paperwick_api::time::{TICK, Ticks};
use paperwick_content::Content;
use paperwick_content::schema::{Arena, Kind, Level, Move, Stance, Temper};
use paperwick_query::boxes::{Rect, hurt_box};
use paperwick_query::modules::Rules;
use paperwick_state::ai::{FighterAi, Missile, Sighting};
use paperwick_state::fight::BlowId;
use paperwick_state::fighter::{Act, ActiveMove, Facing, Fighter, Stun};

pub struct View<'a> {
    pub content: &'a Content,
    rules: &'a Rules,
    pub arena: &'a Arena,
    pub level: &'a Level,
    pub temper: &'a Temper,
    pub me: &'a Fighter,
    pub kind: &'a Kind,
    pub stance: &'a Stance,
    pub body: Rect,
    pub parry_window: f32,
    /// How many ticks the world has moved on since the glance.
    pub stale: f32,
    /// Its target first.
    pub foes: ArrayVec<Foe<'a>, 4>,
    /// Where they were in the glance.
    pub missiles: ArrayVec<Missile, 3>,
    pub fallen: Option<Vec2>,
    pub crowded: bool,
    pub way_clear: Option<Facing>,
    pub stalked: bool,
}

pub struct Foe<'a> {
    pub seen: Sighting,
    pub kind: &'a Kind,
    /// The move that it was seen in, as it was then.
    pub doing: Option<(&'a Move, ActiveMove)>,
    /// Where it must be by now.
    pub at: Vec2,
    /// Level.
    pub distance: f32,
    pub way: Facing,
}

impl<'a> View<'a> {
    pub fn of(
        ai: &FighterAi,
        me: &'a Fighter,
        arena: ArenaId,
        difficulty: Difficulty,
        content: &'a Content,
        rules: &'a Rules,
    ) -> Self {
        let (observation, kind) = (&ai.observations[0], &content.kinds[me.kind]);
        let mut view = Self {
            content,
            rules,
            arena: &content.arenas[arena],
            level: content.level(ai.level),
            temper: kind.temper.as_ref().unwrap_or(&content.rivals.temper),
            me,
            kind,
            stance: &kind.stances[me.stance],
            body: hurt_box(me, content),
            parry_window: content.rules.challenge(difficulty).parry_window.ticks().0 as f32,
            stale: (ai.clock - observation.clock).0 as f32,
            foes: ArrayVec::new(),
            missiles: observation.missiles.clone(),
            fallen: observation.fallen,
            crowded: observation.crowded,
            way_clear: observation.way_clear,
            stalked: observation.stalked,
        };
        for (place, &(mut seen)) in observation.foes.iter().enumerate() {
            // Content may have been edited since.
            let Some(kind) = content.kinds.get(seen.kind) else { continue };
            let doing = |seen: &Sighting| match seen.act {
                Act::Move(active_move) => {
                    content.moves.get(active_move.of).map(|action| (action, active_move))
                }
                _ => None,
            };
            // It need not wait to see what its own blade has done, but the Guttered do not always flinch.
            let (since, until) = ai.touch.staggered;
            let flinches = kind.mind.is_none() && doing(&seen).is_none_or(|(action, _)| !action.armoured);
            let is_broken = matches!(seen.act, Act::Stun { why: Stun::Broken, .. });
            if place == 0 && since > observation.clock && flinches && !is_broken {
                seen.act = Act::Stun { why: Stun::Hurt, age: Ticks::ZERO, length: until - observation.clock };
            }
            let mut foe =
                Foe { seen, kind, doing: doing(&seen), at: seen.position, distance: 0.0, way: me.facing };
            foe.at = foe.place_in(0.0, &view);
            foe.distance = (foe.at.x - me.position.x).abs();
            foe.way = Facing::of(foe.at.x - me.position.x).unwrap_or(me.facing);
            view.foes.push(foe);
        }
        view
    }

    pub fn target(&self) -> Option<&Foe<'a>> {
        self.foes.first()
    }

    /// Whether a press of attack would be acted on at once.
    pub fn can_strike(&self) -> bool {
        self.can_act() && self.me.timers.attack_cooldown.0 <= 1
    }

    pub fn can_act(&self) -> bool {
        (self.rules.can_do_anything)(self.me, self.content)
    }

    pub fn can_dash(&self) -> bool {
        self.me.timers.dodge_cooldown.0 <= 1 && self.me.locomotion.air_dashes == 0
    }

    /// How far it can go this way before a wall.
    pub fn room(&self, way: Facing) -> f32 {
        match way {
            Facing::Left => self.me.position.x,
            Facing::Right => self.arena.width - self.me.position.x,
        }
    }

    /// The height of the feet of one who is `ticks` further through a held jump.
    pub fn fallen_to(&self, from: Vec2, mut speed: f32, ticks: f32) -> f32 {
        let physics = &self.content.rules.physics;
        let (mut y, mut top, mut time) = (from.y, from.y, ticks * TICK);
        let (apex, light) = (physics.apex_speed, physics.apex_gravity);
        for (until, share) in [(-apex, 1.0), (0.0, light), (apex, light), (f32::MAX, physics.falling_gravity)]
        {
            let gravity = physics.gravity * share;
            let spent = ((until - speed) / gravity).max(0.0).min(time);
            y += (speed + gravity * spent / 2.0) * spent;
            (speed, time, top) = (speed + gravity * spent, time - spent, top.min(y));
        }
        y.min(self.arena.surface_below(from.x, top).y)
    }
}

impl Foe<'_> {
    /// Where its feet will be, `ticks` from now, if it goes on as it was seen to.
    pub fn place_in(&self, ticks: f32, view: &View) -> Vec2 {
        let (seen, ticks) = (&self.seen, ticks + view.stale);
        let mut place = seen.position;
        place.x += match (self.doing, seen.act) {
            (Some((action, _)), _) if action.motion.steer > 0.0 => seen.velocity.x * ticks * TICK,
            (Some((action, active_move)), _) => {
                let (from, windup) = (active_move.age.0 as f32, action.windup.0 as f32);
                let within =
                    |start: f32, end: f32| ((from + ticks).min(end) - from.max(start)).max(0.0) * TICK;
                let carried = (action.motion.drift + active_move.seek) * within(0.0, windup)
                    + action.motion.lunge * within(windup, windup + action.active.0 as f32);
                carried * seen.facing.sign()
            }
            (None, Act::Free) => seen.velocity.x * ticks * TICK,
            (None, _) => {
                seen.velocity.x * seen.velocity.x.abs() / (2.0 * view.content.rules.physics.friction)
            }
        };
        if !seen.grounded && self.doing.is_none_or(|(action, _)| !action.motion.hover) {
            place.y = view.fallen_to(Vec2::new(place.x, seen.position.y), seen.velocity.y, ticks);
        }
        let (me, passes) = (view.me.position, self.doing.is_some_and(|(action, _)| action.motion.passes));
        if !passes && (place.y - me.y).abs() < view.kind.body.height {
            let (side, nearest) = ((seen.position.x - me.x).signum(), self.nearest(view));
            place.x =
                me.x + side * ((place.x - me.x) * side).max(nearest.min((seen.position.x - me.x).abs()));
        }
        place.x = place.x.clamp(0.0, view.arena.width);
        place
    }

    /// How near two bodies can stand.
    pub fn nearest(&self, view: &View) -> f32 {
        (self.kind.body.width + view.kind.body.width) / 2.0 + view.content.rules.physics.elbow_room
    }

    pub fn body_in(&self, ticks: f32, view: &View) -> Rect {
        Rect::standing(self.place_in(ticks, view), self.kind.body.width, self.kind.body.height)
    }

    pub fn is_one_of_the_five(&self) -> bool {
        self.kind.mind.is_none()
    }

    /// Whether a light blow would not stop its swing.
    pub fn is_armoured(&self, view: &View) -> bool {
        self.kind.stances.first().is_some_and(|stance| view.content.moves[stance.attack].armoured)
    }

    pub fn is_broken(&self) -> bool {
        matches!(self.seen.act, Act::Stun { why: Stun::Broken, .. })
    }

    pub fn is_guarding(&self) -> bool {
        matches!(self.seen.act, Act::Guard { .. } | Act::Stun { why: Stun::Blocked, .. })
    }

    /// Whether the two stand on one level, or near enough to cross swords.
    pub fn is_level(&self, view: &View) -> bool {
        (view.arena.surface_below(self.at.x, self.at.y).y - view.me.position.y).abs() < 60.0
    }

    /// The speed at which it was coming on.
    pub fn closing(&self) -> f32 {
        -self.seen.velocity.x * self.way.sign()
    }

    /// How far off it can strike from with its quickest blow.
    pub fn reach(&self, view: &View) -> f32 {
        let quickest = self.kind.stances.get(usize::from(self.seen.stance)).map(|stance| stance.attack);
        let reach =
            quickest.map_or(self.kind.body.height, |id| super::threats::reach(&view.content.moves[id]));
        reach + view.kind.body.width / 2.0
    }

    /// For how many more ticks it cannot strike, and the move that has left it so, if one has.
    pub fn opening(&self, view: &View) -> (f32, Option<BlowId>) {
        match (self.seen.act, self.doing) {
            (Act::Stun { why: Stun::Blocked | Stun::Rekindle, .. }, _) => (0.0, None),
            (Act::Stun { age, length, .. }, _) => ((length - age).0 as f32 - view.stale, None),
            (_, Some((action, active_move))) if action.then.is_none() && action.landing.is_none() => {
                let (age, spent) =
                    (active_move.age.0 as f32 + view.stale, (action.windup + action.active).0 as f32);
                let wait = if self.is_one_of_the_five() { action.cooldown } else { action.recovery };
                (if age + 2.0 >= spent { spent + wait.0 as f32 - age } else { 0.0 }, Some(active_move.blow))
            }
            _ => (0.0, None),
        }
    }
}
