//! What the game itself does for some of the Guttered.

pub mod boss;
pub mod volley;
