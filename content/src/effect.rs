//! The pictures of cues, arts and ranks.

use crate::Content;
use crate::loader::Loader;

#[derive(Clone, Debug)]
pub struct Effects {}

impl Effects {
    pub(crate) fn load(_loader: &mut Loader) -> Option<Self> {
        Some(Self {})
    }

    pub(crate) fn check(&self, _content: &Content, _loader: &mut Loader) {}
}
