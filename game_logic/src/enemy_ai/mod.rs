//! The minds of the Guttered. Each turns what it sees into the same input that a player gives.

mod attacking;
mod targets;
mod waiting;

pub use attacking::{plan_attack, rest_after_attack};
use paperwick_api::input::{Action, PlayerInput};
use paperwick_content::schema::{Arena, Kind, Purpose, Surface, Technique};
use paperwick_content::{Content, schema};
use paperwick_query::world::{World, quarry};
use paperwick_query::{navigate, open};
use paperwick_state::fight::{Camera, Fight};
use paperwick_state::fighter::{Act, Driver, Facing, Fighter};
use paperwick_state::mind::{EnemyIntent, Mind};
use paperwick_state::random::Random;

use crate::combat;

/// One enemy's view of the fight.
struct Outlook<'a> {
    content: &'a Content,
    arena: &'a Arena,
    fight: &'a Fight,
    me: &'a Fighter,
    kind: &'a Kind,
    nature: &'a schema::Mind,
    foe: &'a Fighter,
    /// The level distance to the foe.
    distance: f32,
    towards: Facing,
}

impl<'a> Outlook<'a> {
    fn of(fight: &'a Fight, content: &'a Content, index: usize) -> Option<Self> {
        let me = &fight.fighters[index];
        let (kind, foe) = (&content.kinds[me.kind], quarry(fight, me)?);
        let offset = foe.position.x - me.position.x;
        let (arena, towards) = (&content.arenas[fight.arena], Facing::of(offset).unwrap_or(me.facing));
        Some(Self {
            content,
            arena,
            fight,
            me,
            kind,
            nature: kind.mind.as_ref()?,
            foe,
            distance: offset.abs(),
            towards,
        })
    }

    fn camera(&self) -> &Camera {
        &self.fight.camera
    }

    fn foes_surface(&self) -> Surface {
        self.arena.surface_below(self.foe.position.x, self.foe.position.y)
    }

    /// The techniques that it knows for this purpose, with their numbers.
    fn techniques(&self, purpose: Purpose) -> impl Iterator<Item = (u8, &'a Technique)> {
        let &Fighter { tier, phase, elite, .. } = self.me;
        let pounces = self.is_urged();
        (0..=u8::MAX).zip(&self.kind.techniques).filter(move |(_, t)| {
            let suits = || if t.when.condition.is_some() { self.allows(t) } else { !pounces };
            t.purpose == purpose && t.is_known(tier, phase, elite) && suits()
        })
    }

    fn allows(&self, technique: &Technique) -> bool {
        open::holds_between(technique.when.condition.as_ref(), Some(self.me), self.foe, self.content)
    }

    /// Whether the time has come for a technique that cannot wait.
    fn is_urged(&self) -> bool {
        self.kind.techniques.iter().any(|t| t.when.urgent && self.allows(t))
    }

    fn is_in_range(&self, technique: &Technique) -> bool {
        (technique.range.0..=technique.range.1).contains(&self.distance)
    }

    /// Whether a step back would take it into a wall or off its platform.
    fn is_cornered(&self) -> bool {
        let under = self.arena.surface_below(self.me.position.x, self.me.position.y);
        !under.spans(self.me.position.x - self.towards.sign() * self.kind.body.width)
    }

    fn back_away(&self) -> PlayerInput {
        let mut input =
            PlayerInput { tilt: (self.content.rules.minds.back_pace * 255.0) as u8, ..Default::default() };
        if !self.is_cornered() {
            input.hold(self.towards.opposite().action());
        }
        input
    }

    fn come_on(&self, sprint: bool) -> PlayerInput {
        let mut input = PlayerInput::default();
        input.hold(self.towards.action());
        if sprint {
            input.hold(Action::Dash);
        }
        input
    }

    /// The way to the foe's surface, if it is on another.
    fn route(&self) -> Option<PlayerInput> {
        let leap = self.kind.movement.leap(&self.content.rules.physics);
        navigate::route(self.me, self.foe.position, self.arena, leap)
    }
}

pub fn think(world: &mut World) {
    for index in 0..world.fight.fighters.len() {
        targets::choose(world, index);
        let fighter = &world.fight.fighters[index];
        let Driver::Mind(mind) = &fighter.driver else { continue };
        if fighter.held {
            continue;
        }
        let (mut mind, mut random) = (mind.clone(), world.fight.random.clone());
        let was_closing = matches!(mind.intent, EnemyIntent::Close { .. });
        let outlook = Outlook::of(world.fight, world.content, index);
        let input = outlook.map(|outlook| decide(&outlook, &mut mind, &mut random)).unwrap_or_else(|| {
            mind.intent = if was_closing { EnemyIntent::Circle } else { mind.intent };
            targets::off_the_fallen(world.fight, world.content, fighter).unwrap_or_default()
        });
        if was_closing && mind.intent == EnemyIntent::Strike {
            let gap = world
                .content
                .director
                .token_gap
                .at(paperwick_query::modes::like_wave(world.fight, world.content))
                as f32
                / world.challenge().aggression;
            world.fight.waves.token_gap.0 = gap as u32;
        }
        world.fight.random = random;
        let fighter = &mut world.fight.fighters[index];
        fighter.driver = Driver::Mind(mind);
        combat::read_input(fighter, input, &world.content.rules.input);
    }
}

fn decide(outlook: &Outlook, mind: &mut Mind, random: &mut Random) -> PlayerInput {
    mind.rest.count_down();
    if outlook.is_urged() {
        mind.rest = Default::default();
    }
    mind.escape_cooldown.count_down();
    if !matches!(outlook.me.act, Act::Free | Act::Guard { .. }) {
        // It keeps its guard up through a block, and raises it the moment that it shakes off a hit.
        return if matches!(mind.intent, EnemyIntent::Guard { .. }) {
            waiting::raise_guard(outlook)
        } else {
            Default::default()
        };
    }
    waiting::watch_for_swings(outlook, mind, random);
    match mind.intent {
        EnemyIntent::Close { technique, patience } => attacking::close_in(outlook, mind, technique, patience),
        EnemyIntent::Guard { left } => waiting::keep_guard(outlook, mind, left),
        EnemyIntent::Circle | EnemyIntent::Strike => waiting::circle(outlook, mind, random),
    }
}
