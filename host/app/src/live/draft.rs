//! Content from the Edit panel, which is tried before it is saved.

use paperwick_api::boundary::Failure;

use super::Game;
use crate::content::Source;
use crate::notices::{Notices, Topic};

impl Game {
    /// Swaps `source` in under the running code. If that fails, nothing changes and nothing is posted.
    pub fn try_source(&mut self, source: &Source, notices: &mut Notices) -> Result<(), Failure> {
        let source = source.clone().in_place_of(self.versions.newest_source());
        let source = source.map_err(|error| Failure::Refused(format!("{error:#}")))?;
        if *self.versions.running().source != source {
            let version = self.versions.running_with(source);
            self.swap(&version, notices)?;
            if self.versions.accept(version) {
                notices.clear(Topic::Refused);
                notices.clear(Topic::Panic);
            }
        }
        Ok(())
    }
}
