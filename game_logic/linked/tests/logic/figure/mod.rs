//! Rigs, clips, and how fighters carry themselves.

mod animation;
mod clips;

use std::sync::LazyLock;

use paperwick_content::Content;

use crate::bout::load;
use crate::shipped::SHIPPED_FILES;

/// Without the fighters that other tests add, whose moves borrow clips that do not fit them.
static CONTENT: LazyLock<Content> = LazyLock::new(|| load(&SHIPPED_FILES));
