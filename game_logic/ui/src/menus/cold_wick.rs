//! The cold wick: who has fallen at the player's side, the turning, the return, and their scenes.

use std::cmp::Reverse;

use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::id::KindId;
use paperwick_api::input::MenuAction;
use paperwick_api::profile::Progress;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::interface::Script;
use paperwick_query::modes;
use paperwick_query::report::Report;
use paperwick_state::contest::{Contest, RoundStage};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Team;
use paperwick_state::menus::{Screen, Tale};

use super::{Turn, cue};

pub fn script(tale: Tale, content: &Content) -> &Script {
    let tales = &content.interface.company.cold_wick;
    match tale {
        Tale::Turning => &tales.turning,
        Tale::Return => &tales.returning,
    }
}

/// Says whether any companion fell in this tick.
pub fn count_falls(progress: &mut Progress, fight: &Fight, content: &Content, report: &Report) -> bool {
    let fallen = report.events.iter().filter_map(|event| match *event {
        Event::Fall { id, .. } => fight.fighter(id),
        _ => None,
    });
    let mut has_changed = false;
    for friend in fallen.filter(|fighter| fighter.team == Team::Warm && fighter.id != fight.hero().id) {
        let falls = progress.cold_wick.falls.entry(content.kinds.name(friend.kind)).or_default();
        (*falls, has_changed) = (falls.saturating_add(1), true);
    }
    has_changed
}

pub fn is_just_won(fight: &Fight) -> bool {
    match fight.contest {
        Contest::Siege(siege) => siege.won == Some(Ticks::ZERO),
        Contest::Rounds(rounds) => rounds.stage == RoundStage::Decided(Some(0)) && rounds.age.is_zero(),
        _ => false,
    }
}

/// Enters what a match has come to, and gives the scene that it has earned.
pub fn settle(progress: &mut Progress, fight: &Fight, content: &Content) -> Option<Tale> {
    match fight.contest {
        Contest::Siege(siege) if siege.won.is_some() => {
            if siege.boss != content.interface.company.cold_wick.after || progress.cold_wick.turned.is_some()
            {
                return None;
            }
            progress.cold_wick.turned = Some(most_fallen(progress, fight, content)?);
            Some(Tale::Turning)
        }
        Contest::Rounds(rounds)
            if rounds.cold_fire_out
                && modes::rounds::is_last(&rounds, content)
                && modes::rounds::leading_side(&rounds) == Some(0) =>
        {
            progress.cold_wick.lost()?;
            progress.cold_wick.returned = true;
            Some(Tale::Return)
        }
        _ => None,
    }
}

/// Never the fighter whom the player has just won with.
fn most_fallen(progress: &Progress, fight: &Fight, content: &Content) -> Option<Name> {
    let companions =
        modes::playable(content).into_iter().filter(|name| KindId::named(name) != fight.hero().kind);
    companions.min_by_key(|name| Reverse(progress.cold_wick.falls.get(name).copied().unwrap_or(0)))
}

impl Turn<'_> {
    /// `Page::focus_age` is the age of the line.
    pub(super) fn tell(&mut self, tale: Tale, line: usize) {
        let (menu, content) = (&self.input.menu, self.content);
        if self.page().focus_age < content.interface.company.cold_wick.least {
            return;
        }
        let is_skipped = menu.actions.contains(&MenuAction::Back)
            || menu.pointer.clicked && super::layout::BACK.contains(menu.pointer.at);
        let goes_on = menu.actions.contains(&MenuAction::Confirm) || menu.pointer.clicked;
        if is_skipped || goes_on && line + 1 >= script(tale, content).lines.len() {
            self.turn_page(|pages| pages.truncate(pages.len() - 1));
            self.sound(cue::CONFIRM);
        } else if goes_on {
            (self.page().screen, self.page().focus_age) = (Screen::Tale(tale, line + 1), Ticks::ZERO);
            self.sound(match tale {
                _ if line + 1 != script(tale, content).changes_at => cue::MOVE,
                Tale::Turning => cue::WICK_TURNS,
                Tale::Return => cue::WICK_RETURNS,
            });
        }
    }
}
