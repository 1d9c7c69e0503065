//! Whether an arena can be played in.

use paperwick_api::VIEW;
use paperwick_base::loader::Checker;

use crate::{Arena, Effect, Fixture, Rulebook};

pub fn check(arena: &Arena, content: &Rulebook, checker: &mut Checker) {
    checker.within("width", arena.width, VIEW.x, 100_000.0);
    checker.require(arena.ceiling < arena.ground, "ceiling", "the ceiling must be above the ground");
    checker.require(arena.platforms.len() <= 16, "platforms", "an arena has at most 16 platforms");
    check_fixtures("hazards", &arena.hazards, arena, content, checker);
    for (index, platform) in arena.platforms.iter().enumerate().take(16) {
        let field = format!("platforms{}", ".left".repeat(index + 1));
        let inside = 0.0 <= platform.left && platform.left < platform.right && platform.right <= arena.width;
        let between = arena.ceiling < platform.y && platform.y < arena.ground;
        checker.require(inside && between, &field, "this platform is not inside the arena");
        let stuck = content.kinds.entries().iter().find(|kind| {
            let leap = kind.value.movement.leap(&content.rules.physics);
            kind.value.mind.is_some() && arena.next_climb(&arena.floor(), platform, leap).is_none()
        });
        if let Some(kind) = stuck.filter(|_| inside && between) {
            let cause =
                format!("a {} cannot jump up to this platform, so it would be a safe spot", kind.name);
            checker.require(false, &field, cause);
        }
    }
}

pub fn check_fixtures(
    field: &str,
    all: &[Fixture],
    arena: &Arena,
    content: &Rulebook,
    checker: &mut Checker,
) {
    if all.len() > 32 {
        checker.report_at(field, "an arena has at most 32 hazards");
    }
    for (index, fixture) in all.iter().enumerate().take(32) {
        let inside =
            arena.floor().spans(fixture.at.x) && (arena.ceiling..=arena.ground).contains(&fixture.at.y);
        if !inside {
            checker.report_at(&format!("{field}.{index}.at"), "this hazard is not inside the arena");
        }
        if content.hazards[fixture.hazard].rules.iter().any(|rule| rule.has(Effect::needs_a_maker)) {
            let cause = "an arena's own hazard has no Self and no friends, and cannot Shoot, Swap or End";
            checker.report_at(&format!("{field}.{index}.hazard"), cause);
        }
    }
    let changes_the_scene =
        |it: &crate::Hazard| it.speed != 0.0 || it.goes_by_the_clock() || it.shadows.is_some();
    if all.iter().any(|fixture| changes_the_scene(&content.hazards[fixture.hazard])) {
        checker.report_at(field, "an arena's own hazard neither travels, folds, casts shadows nor goes by the clock; let it Place one that does");
    }
}
