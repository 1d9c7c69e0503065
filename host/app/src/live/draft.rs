//! Content from the workbench, which is in no file: an edit that is tried before it is saved, or another tuning.

use std::sync::Arc;

use paperwick_api::boundary::Failure;

use super::Game;
use crate::content::Source;
use crate::notices::{Notices, Topic};

impl Game {
    /// Swaps `source` in under the running code. If that fails, nothing changes and nothing is posted.
    pub fn try_source(&mut self, source: &Source, notices: &mut Notices) -> Result<(), Failure> {
        if self.is_auditioning() || *self.versions.running().source != *source {
            let version = self.versions.running_with(source.clone());
            self.swap(&version, notices)?;
            if self.versions.accept(version) {
                notices.clear(Topic::Refused);
                notices.clear(Topic::Panic);
            }
        }
        Ok(())
    }

    /// Runs `source` until any other content or code arrives, or with none, the newest again.
    pub fn audition(&mut self, source: Option<&Arc<Source>>, notices: &mut Notices) -> Result<(), Failure> {
        let version = self.versions.auditioning(source);
        self.swap(&version, notices)?;
        self.versions.advance(version);
        Ok(())
    }

    pub fn is_auditioning(&self) -> bool {
        self.versions.running().is_an_audition()
    }

    pub fn running_source(&self) -> &Arc<Source> {
        &self.versions.running().source
    }
}
