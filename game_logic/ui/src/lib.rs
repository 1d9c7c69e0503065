//! The menus, the HUD and the training overlays, and all that a match leaves in the player's profile.

pub mod hud;
pub mod menus;
pub mod training;
pub mod widgets;

use paperwick_api::id::{CueId, ShapeId};
use paperwick_query::modules::{Need, Ui};

pub const UI: Ui = Ui {
    needs: &[Need::of::<CueId>(menus::cue::NAMES), Need::of::<ShapeId>(widgets::shape::NAMES)],
    start: menus::start,
    open: menus::open,
    confirm: menus::confirm,
    show: menus::show,
    follow_beat: menus::follow_beat,
    close: menus::close,
    draw: menus::draw,
};

paperwick_query::export!(paperwick_ui, Ui, UI);
