//! What holds for any inputs in any arena.

use std::collections::BTreeMap;

use paperwick_api::event::{Event, TokenKind};
use paperwick_api::id::{ArenaId, FighterId, MoveId};
use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::setup::{BotKind, MatchSetup};
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::schema::{Arena, Surface};
use paperwick_state::fight::Fight;
use paperwick_state::random::{Random, Stream};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

use crate::bout::{Bout, CONTENT, bot, name};

/// The content with its yard rebuilt: any width, and platforms anywhere that the loader would accept.
fn with_arena(width: f32, ledges: &[(f32, f32, f32)]) -> Content {
    let mut content = CONTENT.clone();
    let leaps: Vec<_> =
        content.kinds.iter().map(|(_, kind)| kind.movement.leap(&content.rules.physics)).collect();
    let arena = &mut content.arenas[ArenaId::named("yard")];
    (arena.width, arena.ceiling, arena.platforms) = (width, -100.0, Vec::new());
    for &(across, length, height) in ledges {
        let left = across * (width - length);
        let platform = Surface { left, right: left + length, y: arena.ground - height };
        if leaps.iter().all(|&leap| arena.next_climb(&arena.floor(), &platform, leap).is_some()) {
            arena.platforms.push(platform);
        }
    }
    content
}

fn arenas() -> impl Strategy<Value = (f32, Vec<(f32, f32, f32)>)> {
    (1280.0..3000.0_f32, prop::collection::vec((0.0..=1.0_f32, 90.0..700.0_f32, 60.0..520.0_f32), 0..12))
}

fn begin(content: &Content, seed: u64, wave: u32) -> Bout<'_> {
    Bout::with_waves(
        content,
        &MatchSetup { arena: name("yard"), seed, wave, invincible: true, ..MatchSetup::default() },
    )
}

fn flail(input: &mut PlayerInput, random: &mut Random) {
    for &action in Action::VARIANTS {
        if random.chance(0.03) {
            input.press(action);
        } else if random.chance(0.08) {
            input.held.remove(action);
        }
    }
}

/// Follows the events of a fight, and holds them and its state to the rules.
#[derive(Default)]
struct Referee {
    /// Has the bodies.
    run: paperwick_state::Run,
    tokens: BTreeMap<FighterId, TokenKind>,
    /// When each body that has not yet come to rest fell.
    unsettled: BTreeMap<FighterId, u32>,
}

impl Referee {
    fn watch(&mut self, bout: &mut Bout) {
        crate::bodies::follow(bout, &mut self.run);
        let (fight, arena) = (&bout.fight, &bout.content.arenas[bout.fight.arena]);
        for (tick, event) in bout.events.drain(..) {
            self.hear(tick, event, fight, arena);
        }
        let holders = fight.fighters.iter().filter_map(|fighter| Some((fighter.id, fighter.token()?)));
        assert_eq!(self.tokens, holders.collect(), "a token leaked");
        assert!(
            self.unsettled.keys().all(|id| self.run.vfx.bodies.iter().any(|remains| remains.id == *id)),
            "a body never rested"
        );

        let inside = |at: Vec2| {
            at.cmpge(vec2(0.0, arena.ceiling)).all() && at.cmple(vec2(arena.width, arena.ground + 0.01)).all()
        };
        for fighter in &fight.fighters {
            assert!(inside(fighter.position) && fighter.velocity.is_finite(), "{fighter:?}");
            assert!(
                (0.0..=1.0).contains(&fighter.health.share())
                    && (0.0..=1.0).contains(&fighter.posture.share())
            );
            assert!((0.0..=100.0).contains(&fighter.flow.level));
        }
        for piece in self.run.vfx.bodies.iter().flat_map(|remains| &remains.pieces) {
            let lowest = piece.position + Vec2::Y * piece.below;
            assert!(inside(piece.position) && inside(lowest.max(vec2(0.0, arena.ceiling))), "{piece:?}");
            assert!(
                !piece.resting || (lowest.y - surface_by_the_rule(arena, lowest)).abs() < 0.01,
                "{piece:?}"
            );
        }
        assert!(
            fight.projectiles.iter().all(|shot| shot.position.is_finite()) && fight.camera.centre.is_finite()
        );
    }

    fn hear(&mut self, tick: u32, event: Event, fight: &Fight, arena: &Arena) {
        match event {
            Event::Token { id, kind, held: true } => {
                assert_eq!(self.tokens.insert(id, kind), None);
                let out = self.tokens.values().filter(|&&other| other == kind).count();
                assert!(out <= if kind == TokenKind::Melee { 3 } else { 2 });
            }
            Event::Token { id, kind, held: false } => assert_eq!(self.tokens.remove(&id), Some(kind)),
            Event::Move { id, name } if id.0 != 0 && CONTENT.moves[MoveId::named(&name)].is_attack() => {
                assert!(self.tokens.contains_key(&id), "{name} began with no token");
                let opens = fight
                    .fighter(id)
                    .filter(|_| CONTENT.moves.iter().all(|(_, it)| it.then != Some(MoveId::named(&name))));
                assert!(
                    opens.is_none_or(|it| fight.camera.shows(it.position.x, 0.0)),
                    "{name} began off screen"
                );
            }
            Event::Finisher { id, .. } => assert_eq!(self.unsettled.insert(id, tick), None),
            Event::Rest { id, x, y, surface_y } => {
                assert!(self.unsettled.remove(&id).is_some() && (y - surface_y).abs() < 0.01);
                assert_eq!(surface_y, surface_by_the_rule(arena, vec2(x, y)));
            }
            _ => {}
        }
    }
}

fn surface_by_the_rule(arena: &Arena, at: Vec2) -> f32 {
    let under =
        arena.platforms.iter().filter(|it| it.left <= at.x && at.x <= it.right && it.y >= at.y - 16.0);
    under.map(|platform| platform.y).fold(arena.ground, f32::min)
}

fn config() -> ProptestConfig {
    // PROPTEST_CASES asks for a longer search.
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(16);
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn random_inputs_break_no_rule((width, ledges) in arenas(), seed: u64, wave in 1..16_u32) {
        let content = with_arena(width, &ledges);
        let (mut bout, mut referee) = (begin(&content, seed, wave), Referee::default());
        let mut random = Random::new(seed, Stream::Bot);
        for _ in 0..2500 {
            flail(&mut bout.input.players[0], &mut random);
            referee.watch(bout.wait(1));
        }
    }

    #[test]
    fn no_wave_stalls_for_a_player_who_fights((width, ledges) in arenas(), seed: u64, wave in 1..10_u32) {
        let content = with_arena(width, &ledges);
        let (mut bout, mut referee) = (begin(&content, seed, wave), Referee::default());
        let mut bot = bot(BotKind::Expert, seed);
        while bout.fight.waves.wave == wave {
            prop_assert!(bout.fight.tick.0 < 3 * 60 * 60, "{:?}", bout.fight.fighters);
            referee.watch(bout.let_play(&mut bot));
        }
    }

    #[test]
    fn no_wave_stalls_for_a_player_who_hides((width, ledges) in arenas(), seed: u64, across in 0.0..=1.0_f32) {
        let mut content = with_arena(width, &ledges);
        // With blades alone, they must really get there.
        content.director.ranged_tokens = 0;
        let arena = &content.arenas[ArenaId::named("yard")];
        let perch = arena.platforms.iter().copied().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or(arena.floor());
        let mut bout = begin(&content, seed, 1).at(perch.left + (perch.right - perch.left) * across, perch.y);
        prop_assert!((0..2400).any(|_| bout.wait(1).hero().flash), "{:?}\n{:?}", arena.platforms, bout.fight.fighters);
    }
}
