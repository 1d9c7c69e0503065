//! The session behind a guard, so that a fault in the rules costs one tick and not the process.

mod exports;
mod numbers;
mod panics;

use std::sync::{Arc, Mutex, PoisonError, Weak};

use paperwick_api::Media;
use paperwick_api::boundary::{Failure, Logic, Ticket};
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::event::Checksum;
use paperwick_api::handles::{Handles, Reach};
use paperwick_api::input::Input;
use paperwick_api::look::Look;
use paperwick_api::output::Output;
use paperwick_api::setup::Start;
use paperwick_api::source::SourceFile;
use paperwick_api::take::{Excerpt, Feel, Ghost};
use paperwick_content::memo;
use paperwick_content::memo::Memo;
use paperwick_query::modules::Modules;
use paperwick_state::State;

use crate::Session;

// Weak, because nothing drops the statics of a library that is unloaded.
static HANDED_OVER: Mutex<Weak<State>> = Mutex::new(Weak::new());

pub struct Guarded {
    modules: Modules,
    session: Option<Session>,
    /// The state before the latest tick, for if that fails.
    before: State,
    /// A tick began and did not end well. It may never have returned, so the next call is the one to undo it.
    is_spoilt: bool,
    encoded: Vec<u8>,
    handed_over: Option<Arc<State>>,
    /// Lets the session that replaces this one skip the files that have not changed.
    memo: Option<Arc<Memo>>,
}

impl Guarded {
    pub fn new(modules: Modules) -> Self {
        Self {
            modules,
            session: None,
            before: State::default(),
            is_spoilt: false,
            encoded: Vec::new(),
            handed_over: None,
            memo: None,
        }
    }

    fn with<T>(&mut self, call: impl FnOnce(&mut Session) -> T) -> Result<T, Failure> {
        let session = self.session.as_mut().ok_or_else(not_loaded)?;
        if std::mem::take(&mut self.is_spoilt) {
            // Leaked, as a tick that was stopped from outside may have left any of its buffers half changed.
            std::mem::forget(std::mem::replace(&mut session.state, self.before.clone()));
            std::mem::forget(std::mem::take(&mut session.report));
        }
        panics::catch(|| call(session))
    }
}

fn not_loaded() -> Failure {
    Failure::Refused("no content is loaded".into())
}

impl Logic for Guarded {
    fn load(&mut self, files: &[SourceFile]) -> Result<Media, Failure> {
        self.memo.get_or_insert_with(memo::keep);
        self.session = Some(panics::catch(|| Session::open(files, self.modules))?.map_err(Failure::Content)?);
        self.with(|session| session.media())
    }

    fn start(&mut self, start: &Start) -> Result<(), Failure> {
        self.with(|session| session.start(start))?.map_err(Failure::Refused)
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), Failure> {
        self.with(|session| session.restore(saved))?
    }

    fn rewind(&mut self, saved: &[u8]) -> Result<(), Failure> {
        self.with(|session| session.rewind(saved))?
    }

    fn dismiss_bot(&mut self) -> Result<(), Failure> {
        self.with(Session::dismiss_bot)
    }

    fn ghosts(&mut self) -> Result<Vec<Ghost>, Failure> {
        self.with(|session| session.ghosts())
    }

    fn scenario(&mut self, excerpt: &Excerpt) -> Result<String, Failure> {
        self.with(|session| crate::export::scenario(excerpt, &session.content, &session.modules))?
            .map_err(Failure::Refused)
    }

    fn save(&mut self) -> Result<Vec<u8>, Failure> {
        self.with(|session| session.save())
    }

    fn hand_over(&mut self) -> Result<Option<Ticket>, Failure> {
        let state = Arc::new(self.with(|session| session.state.clone())?);
        *HANDED_OVER.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(&state);
        Ok(Some(Ticket(Arc::as_ptr(self.handed_over.insert(state)).addr())))
    }

    fn take_over(&mut self, ticket: Ticket) -> Result<bool, Failure> {
        let state = HANDED_OVER.lock().unwrap_or_else(PoisonError::into_inner).upgrade();
        let Some(state) = state.filter(|state| Arc::as_ptr(state).addr() == ticket.0) else {
            return Ok(false);
        };
        self.with(|session| session.adopt(State::clone(&state)))?.map(|()| true)
    }

    fn step(&mut self, input: &Input, output: &mut Output) -> Result<(), Failure> {
        // Undoes the tick before, if that failed.
        self.with(|_| ())?;
        let session = self.session.as_mut().ok_or_else(not_loaded)?;
        self.before.clone_from(&session.state);
        self.is_spoilt = true;
        panics::catch(|| session.step(input, output))?;
        if cfg!(debug_assertions)
            && let Some(run) = &session.state.run
            && let Some(field) = numbers::first_unusable(&run.fight, &mut self.encoded)
        {
            return Err(Failure::Fault(format!(
                "made {field} on tick {}",
                run.fight.tick.0.saturating_sub(1)
            )));
        }
        self.is_spoilt = false;
        Ok(())
    }

    fn view(&mut self, viewpoint: &Viewpoint, list: &mut DrawList) -> Result<(), Failure> {
        self.with(|session| session.view(viewpoint, list))
    }

    fn checksum(&mut self) -> Result<Option<Checksum>, Failure> {
        self.with(|session| session.checksum())
    }

    fn feel(&mut self) -> Result<Feel, Failure> {
        self.with(|it| {
            it.state
                .run
                .as_ref()
                .map(|run| crate::look::feel(run, &it.content, &it.modules))
                .unwrap_or_default()
        })
    }

    fn look(&mut self) -> Result<Option<Look>, Failure> {
        self.with(|session| {
            // Online, the run's own fight is partly guessed.
            let confirmed = session.state.netplay.as_ref().map(|netplay| &netplay.confirmed);
            confirmed.or(session.state.fight()).map(|fight| crate::look::at(fight, &session.content))
        })
    }

    fn handles(&mut self, reach: &Reach) -> Result<Handles, Failure> {
        self.with(|session| {
            crate::handles::handles(&session.state, &session.content, &session.modules, reach)
        })
    }
}
