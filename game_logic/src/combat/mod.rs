//! Swordplay: how any fighter turns input into motion and moves, and what happens when they meet.

mod acts;
pub mod aim;
mod branches;
mod charging;
mod choices;
mod crowd;
pub mod guard;
pub mod harm;
mod inputs;
pub mod line;
mod locomotion;
pub mod moves;
pub mod projectiles;
mod pursuit;
mod strikes;
#[cfg(test)]
mod tests;
pub mod versus;

pub use acts::act;
pub use choices::can_do_anything;
pub use crowd::{is_solid, keep_apart};
pub use inputs::{read_input, read_players};
pub use locomotion::{face_as_steered, inside_walls, settle};
pub use projectiles::fly_projectiles;
pub use strikes::{meet, strike};
