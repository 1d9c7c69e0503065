//! Sounds and themes.

use crate::Content;
use crate::loader::Loader;
use crate::table::Table;
use paperwick_api::audio::Library;
use paperwick_api::id::ThemeId;

#[derive(Clone, Debug)]
pub struct Audio {
    pub themes: Table<ThemeId, ()>,
}

impl Audio {
    pub(crate) fn load(loader: &mut Loader) -> Option<Self> {
        Some(Self { themes: loader.one_per_file("music") })
    }

    pub(crate) fn check(&self, _content: &Content, _loader: &mut Loader) {}

    pub(crate) fn library(&self) -> Library {
        Library::default()
    }
}
