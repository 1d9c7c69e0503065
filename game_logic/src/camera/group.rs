//! The camera for more than one of the five: it draws back until it holds them all.

use paperwick_api::event::Role;
use paperwick_api::{VIEW, Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::Arena;
use paperwick_state::fight::{Camera, Fight};
use paperwick_state::fighter::{Act, Fighter};

/// All that must be in the picture.
pub struct Group<'a> {
    content: &'a Content,
    arena: &'a Arena,
    /// The corners of the box round their feet.
    min: Vec2,
    max: Vec2,
}

impl<'a> Group<'a> {
    /// `None` for a fighter who is alone.
    pub fn of(fight: &Fight, content: &'a Content) -> Option<Self> {
        fight.players().nth(1)?;
        let matters = |fighter: &&Fighter| match (fighter.role, fighter.act) {
            (Role::Player, Act::Fallen { age }) => {
                age < content.rules.fall
                    || paperwick_query::modes::relight::can_be_relit(fighter, fight, content)
            }
            (role, _) => matches!(role, Role::Player | Role::Boss),
        };
        let mut feet = fight.fighters.iter().filter(matters).map(|fighter| fighter.position);
        let first = feet.next().unwrap_or(fight.hero().position);
        let (min, max) = feet.fold((first, first), |(min, max), at| (min.min(at), max.max(at)));
        Some(Self { content, arena: &content.arenas[fight.arena], min, max })
    }

    /// The centre, and how wide.
    pub fn wanted(&self) -> (Vec2, f32) {
        let wide = self.wide_for(self.content.modes.group_camera.margin, self.content.rules.camera.headroom);
        (self.centre_at(wide), wide)
    }

    pub fn follow(&self, camera: Camera) -> Camera {
        let (rules, (_, wanted)) = (&self.content.modes.group_camera, self.wanted());
        let pace = if wanted > camera.wide { rules.draw_back } else { rules.close_in };
        let head = self.content.rules.camera.headroom * 0.75;
        let wide = (camera.wide + (wanted - camera.wide) * pace).max(self.wide_for(rules.least_margin, head));
        let (reach, aim) = (Camera { wide, ..camera }.reach(), self.centre_at(wide));
        // The ground keeps its place in the picture as it draws back, however the centre lags.
        let kept = camera.centre + vec2(0.0, self.level(wide) - self.level(camera.wide));
        let eased = kept.lerp(aim, rules.follow);
        let x = eased
            .x
            .min(self.min.x - rules.least_margin + reach.x)
            .max(self.max.x + rules.least_margin - reach.x);
        let y = eased.y.min(self.min.y - head + reach.y).max(self.max.y - reach.y);
        Camera { centre: vec2(self.inside_walls(x, wide), y), wide, ..camera }
    }

    /// What lies under the ground in the usual picture.
    fn underfoot(&self) -> f32 {
        (VIEW.y - self.arena.ground).clamp(0.0, VIEW.y / 2.0)
    }

    fn wide_for(&self, margin: f32, headroom: f32) -> f32 {
        let past_walls = self.content.rules.camera.past_walls;
        let (left, right) = (
            (self.min.x - margin).max(-past_walls),
            (self.max.x + margin).min(self.arena.width + past_walls),
        );
        let tall = (self.max.y - self.min.y + headroom) / (VIEW.y - self.underfoot());
        ((right - left) / VIEW.x).max(tall).max(1.0) - 1.0
    }

    /// The height of the centre while the ground is in its usual place.
    fn level(&self, wide: f32) -> f32 {
        self.arena.ground + (self.underfoot() - VIEW.y / 2.0) * (1.0 + wide)
    }

    fn centre_at(&self, wide: f32) -> Vec2 {
        let highest = self.min.y - self.content.rules.camera.headroom + VIEW.y / 2.0 * (1.0 + wide);
        vec2(self.inside_walls((self.min.x + self.max.x) / 2.0, wide), self.level(wide).min(highest))
    }

    fn inside_walls(&self, x: f32, wide: f32) -> f32 {
        let inset =
            (VIEW.x / 2.0 * (1.0 + wide) - self.content.rules.camera.past_walls).min(self.arena.width / 2.0);
        x.clamp(inset, self.arena.width - inset)
    }
}
