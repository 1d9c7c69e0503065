//! Magpie's hook.

use paperwick_content::Content;
use paperwick_content::schema::{Hook, Mechanic};
use paperwick_state::fighter::Fighter;

pub fn rules<'a>(fighter: &Fighter, content: &'a Content) -> Option<&'a Hook> {
    if let Some(Mechanic::Hook(hook)) = super::of(fighter, content) { Some(hook) } else { None }
}
