//! Scenery.

use crate::Content;
use crate::loader::Loader;
use crate::table::Table;
use paperwick_api::id::SceneryId;
use serde::Deserialize;

#[derive(Clone, Debug)]
pub struct Look {
    pub sceneries: Table<SceneryId, Scenery>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Scenery {}

impl Look {
    pub(crate) fn load(loader: &mut Loader) -> Option<Self> {
        Some(Self { sceneries: loader.one_per_file("scenery") })
    }

    pub(crate) fn check(&self, _content: &Content, _loader: &mut Loader) {}
}
