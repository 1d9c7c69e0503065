//! Reading content files into tables, with the place of every fault. It also has the few types that the rules
//! and the pictures both use, so that neither schema waits on the other to compile.

pub mod arena;
pub mod decode;
pub mod disk;
pub mod expression;
pub mod folder;
pub mod loader;
pub mod memo;
pub mod pieces;
pub mod sheet;
pub mod table;
pub mod template;
pub mod text;
