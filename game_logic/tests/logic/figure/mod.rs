//! Rigs, clips, and how fighters carry themselves.

mod carriage;
mod clips;

use paperwick_api::source::SourceFile;
use paperwick_content::Content;
use std::sync::LazyLock;

fn files() -> Vec<SourceFile> {
    paperwick_content::folder::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../content/data").as_ref()).unwrap()
}

static CONTENT: LazyLock<Content> = LazyLock::new(|| game_logic::session::load_content(&files()).unwrap());
