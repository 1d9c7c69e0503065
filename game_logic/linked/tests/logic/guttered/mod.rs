//! The two great bosses, the Delta's own kinds, and the Guttered against a team.

mod bosses;
mod delta;
mod teams;

use paperwick_api::event::{Event, Role};
use paperwick_api::id::KindId;
use paperwick_api::setup::MatchSetup;
use paperwick_api::vec2;
use paperwick_content::scenario::Placing;
use paperwick_linked::MODULES;
use paperwick_query::placing;
use paperwick_state::fight::WaveStage;
use paperwick_state::fighter::{Driver, Team};

use crate::bout::{Bout, CONTENT, name};

/// Heron in the middle of an arena, unable to die, with no waves coming.
fn alone_in(arena: &str) -> Bout<'static> {
    let setup = MatchSetup { arena: name(arena), invincible: true, ..MatchSetup::default() };
    let mut bout = Bout::with_waves(&CONTENT, &setup);
    bout.fight.waves.stage = WaveStage::Staged;
    bout
}

impl Bout<'_> {
    /// Adds an enemy that thinks for itself, this far to the hero's right.
    fn hunted_by(mut self, kind: &str, offset: f32) -> Self {
        let (kind, x) = (Some(KindId::named(kind)), Some(self.hero().position.x + offset));
        placing::add_enemy(
            &mut self.fight,
            self.content,
            &MODULES.rules,
            &Placing { kind, x, thinks: true, ..Placing::default() },
        );
        self
    }

    /// Adds another Heron on the hero's side, who stands still.
    fn with_friend(mut self, offset: f32) -> Self {
        let (position, seat) = (self.hero().position + vec2(offset, 0.0), self.fight.fighters.len());
        let friend = (crate::RULES.enlist)(&mut self.fight, self.content, KindId::named("heron"), position);
        (friend.role, friend.team, friend.driver) = (Role::Player, Team::Warm, Driver::Player(seat));
        self
    }

    fn mechanics_used(&self, wanted: &str) -> usize {
        self.count(|event| matches!(event, Event::Mechanic { name, .. } if *name == *wanted))
    }

    fn times_begun(&self, wanted: &str) -> usize {
        self.count(|event| matches!(event, Event::Move { name, .. } if *name == *wanted))
    }
}

#[test]
fn no_surface_of_any_arena_is_safe_from_the_bosses_or_from_the_deltas_kinds() {
    for arena in ["bridge", "lofts", "delta"] {
        let layout = &CONTENT.arenas[alone_in(arena).fight.arena];
        for on in layout.platforms.iter().copied().chain([layout.floor()]) {
            for kind in ["snuffer", "moth_regent", "netter", "eel"] {
                let x = on.left.midpoint(on.right);
                let mut bout = alone_in(arena).at(x, on.y).hunted_by(kind, layout.width * 0.55 - x);
                let hurt = (0..1800).any(|_| bout.wait(1).hero().flash);
                assert!(hurt, "in {arena} a {kind} at {} never reached {on:?}", bout.enemy(1).position);
            }
        }
    }
}

#[test]
fn a_fault_in_a_boss_a_lure_a_lurk_or_a_volley_is_reported_on_its_own_line() {
    for (path, good, bad, cause) in [
        ("fighters/eel.ron", "every: 48", "every: 0", "wake.every must be a whole number of at least 1"),
        ("fighters/moth_regent.ron", "drawn_from: 0.6", "drawn_from: 60", "drawn_from must be from"),
        ("fighters/snuffer.ron", "gloom: [0.3,", "gloom: [30,", "boss.gloom must be from 0 to 1"),
        ("moves/netter.ron", "Aimed, unblockable: true", "Aimed", "unblockable if its projectile's blow is"),
    ] {
        let mut files = crate::shipped::SHIPPED_FILES.clone();
        let file = files.iter_mut().find(|file| file.path == path).unwrap();
        let text = String::from_utf8(file.bytes.clone()).unwrap();
        file.bytes = text.replacen(good, bad, 1).into_bytes();
        let line = text.lines().position(|line| line.contains(good)).expect(good) + 1;
        let problems = paperwick_linked::load_content(&files).unwrap_err();
        assert!(
            matches!(&problems[..], [it] if it.file == path && it.line == line && it.cause.contains(cause)),
            "{problems:?}"
        );
    }
}
