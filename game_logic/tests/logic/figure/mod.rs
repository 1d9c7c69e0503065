//! Rigs, clips, and how fighters carry themselves.

mod carriage;
mod clips;

use crate::bout::{SHIPPED_FILES, load};
use paperwick_content::Content;
use std::sync::LazyLock;

/// Without the fighters that other tests add, whose moves borrow clips that do not fit them.
static CONTENT: LazyLock<Content> = LazyLock::new(|| load(&SHIPPED_FILES));
