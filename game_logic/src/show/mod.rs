//! Keeps up what is only seen.

use crate::report::Report;
use paperwick_content::Content;
use paperwick_state::fight::Fight;
use paperwick_state::random::{Random, Stream};
use paperwick_state::show::Show;

pub fn begin(seed: u64) -> Show {
    Show { random: Random::new(seed, Stream::Show), ..Show::default() }
}

/// With an empty report, it keeps the picture alive around a fight that is not running.
pub fn step(show: &mut Show, _fight: &Fight, _content: &Content, _report: &Report) {
    show.clock.advance();
}
