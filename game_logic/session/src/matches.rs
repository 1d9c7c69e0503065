//! A match as netplay, the workbench and `balance` need it: save, load and advance, with no side effects.

use paperwick_api::event::Checksum;
use paperwick_api::input::MatchInput;
use paperwick_content::Content;
use paperwick_query::modules::Modules;
use paperwick_query::report::Report;
use paperwick_query::world::World;
use paperwick_state::fight::Fight;

/// It can reach nothing but the fight, so any tick can be predicted and taken back. Pictures, sounds and saves
/// follow from the reports of the ticks that its caller keeps.
pub struct Match<'a> {
    pub fight: &'a mut Fight,
    pub content: &'a Content,
    pub modules: &'a Modules,
}

impl Match<'_> {
    /// Reuses the buffers of `saved`.
    pub fn save(&self, saved: &mut Fight) {
        saved.clone_from(self.fight);
    }

    pub fn load(&mut self, saved: &Fight) {
        self.fight.clone_from(saved);
    }

    /// Plays one tick, and leaves what happened in it in `report`.
    pub fn advance(&mut self, input: &MatchInput, report: &mut Report) {
        report.clear();
        let Modules { rules, modes, ai, .. } = self.modules;
        (rules.step)(&mut World {
            fight: self.fight,
            content: self.content,
            input,
            report,
            rules,
            modes,
            ai,
        });
    }

    pub fn checksum(&self) -> Checksum {
        self.fight.checksum()
    }
}
