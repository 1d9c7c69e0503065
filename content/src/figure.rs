//! Lantern rigs and the clips that pose them.

use crate::Content;
use crate::loader::Loader;
use crate::table::Table;
use paperwick_api::id::{ClipId, RigId};
use serde::Deserialize;

#[derive(Clone, Debug)]
pub struct Figures {
    pub rigs: Table<RigId, Rig>,
    pub clips: Table<ClipId, Clip>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Rig {}

#[derive(Clone, Debug, Deserialize)]
pub struct Clip {}

impl Figures {
    pub(crate) fn load(loader: &mut Loader) -> Option<Self> {
        Some(Self { rigs: loader.one_per_file("rigs"), clips: loader.many_per_file("clips") })
    }

    pub(crate) fn check(&self, _content: &Content, _loader: &mut Loader) {}
}
