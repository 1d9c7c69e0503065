//! Keeps up what is only seen.

use crate::report::Report;
use paperwick_content::Content;
use paperwick_state::fight::Fight;
use paperwick_state::show::Show;

pub fn step(_show: &mut Show, _fight: &Fight, _content: &Content, _report: &Report) {}
