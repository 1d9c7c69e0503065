//! The look and words of menus and the HUD.

use crate::Content;
use crate::loader::Loader;

#[derive(Clone, Debug)]
pub struct Interface {}

impl Interface {
    pub(crate) fn load(_loader: &mut Loader) -> Option<Self> {
        Some(Self {})
    }

    pub(crate) fn check(&self, _content: &Content, _loader: &mut Loader) {}
}
