//! Every module linked into one program, as a release has them.

pub mod headless;

use paperwick_api::source::{Problem, SourceFile};
use paperwick_content::Content;
use paperwick_query::modules::Modules;
use paperwick_session::Session;

pub static MODULES: Modules = Modules {
    rules: game_logic::RULES,
    modes: paperwick_modes::MODES,
    ai: paperwick_fighter_ai::AI,
    view: paperwick_view::VIEW,
    ui: paperwick_ui::UI,
};

pub fn load_content(files: &[SourceFile]) -> Result<Content, Vec<Problem>> {
    paperwick_session::load_content(files, &MODULES)
}

/// It has yet to be started.
pub fn session(content: Content) -> Session {
    Session::new(content, MODULES)
}
