//! Works out what an ability's hints ask.

use paperwick_content::schema::{Expression, Fact, Sense, Trait};
use paperwick_query::open;

use super::view::{Foe, View};

/// Nearer than this, a bow is no use and a hook is not needed.
pub const POINT_BLANK: f32 = 210.0;
/// Further off, a foe is not counted as in a line.
const IN_LINE: f32 = 700.0;

pub fn value(hint: &Expression, view: &View, foe: &Foe) -> f32 {
    against_guard(hint, view, foe, foe.is_guarding())
}

/// `guards` is whether it expects a guard.
pub fn against_guard(hint: &Expression, view: &View, foe: &Foe, guards: bool) -> f32 {
    hint.value(&|fact| match fact {
        Fact::Of(_, quality) => open::quality(view.me, quality, view.content),
        Fact::Seen(Sense::Guards) => guards.into(),
        Fact::Seen(wanted) => sense(wanted, view, foe),
        _ => foe.distance,
    })
}

pub fn holds(hint: Option<&Expression>, view: &View, foe: &Foe) -> bool {
    hint.is_some_and(|hint| value(hint, view, foe) != 0.0)
}

fn sense(wanted: Sense, view: &View, foe: &Foe) -> f32 {
    let count = |fits: &dyn Fn(&Foe) -> bool| view.foes.iter().filter(|it| fits(it)).count() as f32;
    let in_line = || count(&|it| it.way == foe.way && it.is_level(view) && it.distance < IN_LINE);
    let is_great = |it: &Foe| it.is_one_of_the_five() || it.kind.has(Trait::Boss);
    match wanted {
        Sense::Level => foe.is_level(view).into(),
        Sense::Near => (foe.distance < POINT_BLANK && foe.is_level(view)).into(),
        Sense::Guards => foe.is_guarding().into(),
        Sense::Broken => foe.is_broken().into(),
        Sense::Sunk => foe.seen.sunk.into(),
        Sense::Shielded => foe.seen.shielded.into(),
        Sense::Great => is_great(foe).into(),
        Sense::Reach => foe.reach(view),
        Sense::Keeps => view.temper.keeps.1,
        Sense::Crowd => view.foes.len() as f32,
        Sense::Commons => count(&|it| !is_great(it)),
        Sense::InLine => in_line(),
        // Eight who all cast into a crowd would leave no room for swordplay.
        Sense::LinedUp if foe.is_one_of_the_five() => in_line().min(1.0),
        Sense::LinedUp => in_line() * in_line(),
        Sense::Basics => view.level.keeps_to_basics.into(),
    }
}
