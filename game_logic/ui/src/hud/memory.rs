//! Keeps up what the HUD remembers from tick to tick.

use paperwick_api::event::Event;
use paperwick_api::id::FinisherId;
use paperwick_api::input::MatchInput;
use paperwick_api::profile::Progress;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::interface::Hint;
use paperwick_content::schema::Ability;
use paperwick_query::abilities;
use paperwick_query::report::Report;
use paperwick_state::fight::Fight;
use paperwick_state::menus::{Attempt, Caption, Hud, Trail, Watched};

/// An age at which any change has long since settled.
const LONG_AGO: Ticks = Ticks(600);

pub fn begin(fight: &Fight, content: &Content) -> Hud {
    let settled = |value| Watched { value, age: LONG_AGO };
    Hud {
        rank: settled(0),
        combo: settled(0),
        stance: settled(0),
        ready: std::array::from_fn(|index| settled(is_ready(index, fight, content).into())),
        ..Hud::default()
    }
}

fn is_ready(slot: usize, fight: &Fight, content: &Content) -> bool {
    let ability = content.kinds[fight.hero().kind].in_slot(slot);
    ability
        .is_some_and(|it| abilities::is_ready(fight.hero(), it, content) && !is_playing(it, fight, content))
}

/// Whether what it began is still going on, and holds its cooldown.
pub fn is_playing(ability: &Ability, fight: &Fight, content: &Content) -> bool {
    fight.hazards.iter().any(|it| content.hazards[it.hazard].holds_cooldown == Some(ability.button))
}

pub fn step(attempt: &mut Attempt, fight: &Fight, content: &Content, report: &Report) {
    let (hud, hero, timing) = (&mut attempt.hud, fight.hero(), &content.interface.style.timing);
    follow(&mut hud.health, hero.health.share());
    follow(&mut hud.boss_health, fight.boss().map_or(0.0, |boss| boss.health.share()));
    hud.healths.resize(fight.players().count(), Trail::default());
    hud.healths
        .iter_mut()
        .zip(fight.players())
        .for_each(|(trail, player)| follow(trail, player.health.share()));
    hud.flow += (hero.flow.level - hud.flow) * 0.25;
    hud.score = (hud.score + fight.score.saturating_sub(hud.score).div_ceil(5)).min(fight.score);
    watch(&mut hud.rank, content.rules.rank(hero.flow.level) as u32);
    watch(&mut hud.combo, hero.flow.combo);
    watch(&mut hud.stance, hero.stance as u32);
    watch(&mut hud.boss, fight.boss().map_or(0, |boss| boss.id.0));
    for (slot, watched) in hud.ready.iter_mut().enumerate() {
        watch(watched, is_ready(slot, fight, content).into());
    }

    hud.caption = hud.caption.filter(|caption| caption.age < timing.caption);
    if let Some(caption) = &mut hud.caption {
        caption.age.advance();
    }
    for event in &report.events {
        if let Event::Finisher { kind, .. } = *event {
            let kind = FinisherId::named(&kind);
            let moment =
                report.moments.iter().rfind(|moment| moment.cue == content.finishers.get(kind).1.cue);
            let x = moment.map_or(hero.position.x, |moment| moment.at.x);
            hud.caption = Some(Caption { finisher: kind, x, age: Ticks::ZERO });
        }
    }

    if hud.toasted < attempt.earned.len() {
        hud.toast_age.advance();
        if hud.toast_age >= timing.toast {
            (hud.toasted, hud.toast_age) = (hud.toasted + 1, Ticks::ZERO);
        }
    }
}

fn watch(watched: &mut Watched, value: u32) {
    watched.age.advance();
    if watched.value != value {
        *watched = Watched { value, age: Ticks::ZERO };
    }
}

fn follow(trail: &mut Trail, share: f32) {
    trail.waited.advance();
    if trail.share <= share {
        *trail = Trail { share, waited: Ticks::ZERO };
    } else if trail.waited > Ticks(28) {
        trail.share = (trail.share - 0.008).max(share);
    }
}

/// The first hint that the player has not yet had, and can follow.
pub fn hint<'a>(progress: &Progress, fight: &Fight, content: &'a Content) -> Option<&'a Hint> {
    let is_due = |action| !progress.learned.contains(&action) && !fight.hero().marks.barred.contains(action);
    content.interface.guide.hints.iter().find(|hint| is_due(hint.actions[0]))
}

/// Moves the first-run hints along, and says whether one has just been learned.
pub fn teach(
    hud: &mut Hud,
    progress: &mut Progress,
    fight: &Fight,
    content: &Content,
    input: &MatchInput,
) -> bool {
    // A toast has the hint's place for as long as it shows.
    let Some(hint) = hint(progress, fight, content).filter(|_| hud.toast_age.is_zero()) else { return false };
    let timing = &content.interface.style.timing;
    hud.hint_age.advance();
    let is_followed = hint.actions.iter().any(|&action| input.players[0].pressed.contains(action));
    match &mut hud.hint_done {
        Some(since) if *since >= timing.hint_done => {
            (hud.hint_age, hud.hint_done) = (Ticks::ZERO, None);
            return progress.learned.insert(hint.actions[0]);
        }
        Some(since) => since.advance(),
        None if is_followed || hud.hint_age >= timing.hint => hud.hint_done = Some(Ticks::ZERO),
        None => {}
    }
    false
}
