//! The session behind a guard, so that a panic in the rules costs one tick and not the process.

mod exports;
mod panics;

use crate::Session;
use paperwick_api::Media;
use paperwick_api::boundary::{Failure, Logic};
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::event::Checksum;
use paperwick_api::handles::{Handles, Reach};
use paperwick_api::input::Input;
use paperwick_api::look::Look;
use paperwick_api::output::Output;
use paperwick_api::setup::Start;
use paperwick_api::source::SourceFile;
use paperwick_api::take::{Excerpt, Ghost};
use paperwick_content::memo::{self, Memo};
use paperwick_state::State;
use std::sync::Arc;

#[derive(Default)]
pub struct Guarded {
    session: Option<Session>,
    /// The state before the latest tick, for if that panics.
    before: State,
    /// Lets the session that replaces this one skip the files that have not changed.
    memo: Option<Arc<Memo>>,
}

impl Guarded {
    fn with<T>(&mut self, call: impl FnOnce(&mut Session) -> T) -> Result<T, Failure> {
        let session = self.session.as_mut().ok_or_else(not_loaded)?;
        panics::catch(|| call(session))
    }
}

fn not_loaded() -> Failure {
    Failure::Refused("no content is loaded".into())
}

impl Logic for Guarded {
    fn load(&mut self, files: &[SourceFile]) -> Result<Media, Failure> {
        self.memo.get_or_insert_with(memo::keep);
        self.session = Some(panics::catch(|| Session::open(files))?.map_err(Failure::Content)?);
        self.with(|session| session.media())
    }

    fn start(&mut self, start: &Start) -> Result<(), Failure> {
        self.with(|session| session.start(start))?.map_err(Failure::Refused)
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), Failure> {
        self.with(|session| session.restore(saved))?.map_err(Failure::Refused)
    }

    fn rewind(&mut self, saved: &[u8]) -> Result<(), Failure> {
        self.with(|session| session.rewind(saved))?.map_err(Failure::Refused)
    }

    fn dismiss_bot(&mut self) -> Result<(), Failure> {
        self.with(Session::dismiss_bot)
    }

    fn ghosts(&mut self) -> Result<Vec<Ghost>, Failure> {
        self.with(|session| session.ghosts())
    }

    fn scenario(&mut self, excerpt: &Excerpt) -> Result<String, Failure> {
        self.with(|session| crate::transcribe::scenario(excerpt, &session.content))?.map_err(Failure::Refused)
    }

    fn save(&mut self) -> Result<Vec<u8>, Failure> {
        self.with(|session| session.save())
    }

    fn step(&mut self, input: &Input, output: &mut Output) -> Result<(), Failure> {
        let (session, before) = (self.session.as_mut().ok_or_else(not_loaded)?, &mut self.before);
        before.clone_from(&session.state);
        panics::catch(|| session.step(input, output)).inspect_err(|_| session.state.clone_from(before))
    }

    fn view(&mut self, viewpoint: &Viewpoint, list: &mut DrawList) -> Result<(), Failure> {
        self.with(|session| session.view(viewpoint, list))
    }

    fn checksum(&mut self) -> Result<Option<Checksum>, Failure> {
        self.with(|session| session.checksum())
    }

    fn look(&mut self) -> Result<Option<Look>, Failure> {
        self.with(|session| {
            session.state.run.as_ref().map(|run| crate::look::at(&run.fight, &session.content))
        })
    }

    fn handles(&mut self, reach: &Reach) -> Result<Handles, Failure> {
        self.with(|session| crate::handles::handles(&session.state, &session.content, reach))
    }
}
