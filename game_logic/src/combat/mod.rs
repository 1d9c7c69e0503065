//! Swordplay: how any fighter turns input into motion and moves, and what happens when they meet.

mod acts;
pub mod boxes;
mod choices;
mod crowd;
pub mod guard;
mod hands;
pub mod harm;
mod legs;
pub mod moves;
pub mod projectiles;
mod strikes;
pub mod versus;

pub use acts::act;
pub use choices::can_do_anything;
pub use crowd::{is_solid, keep_apart};
pub use hands::{read_input, read_players};
pub use legs::face_as_steered;
pub use projectiles::fly_projectiles;
pub use strikes::{Means, Outcome, Strike, is_untouchable, meet, strike};
