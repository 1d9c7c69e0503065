//! Paperwick's rules: what one tick does to a fight.
//!
//! Nothing here touches a device, a file, a clock or a thread, or knows how a fight looks. Other modules reach
//! it only through [`RULES`], so an edit here rebuilds nothing else.

#[cfg(test)]
mod bout;
mod camera;
mod combat;
mod director;
mod enemies;
mod enemy_ai;
mod fight;
mod finisher;
mod flow;
mod ninjutsu;
mod open_rules;
mod reconcile;
mod tally;

use paperwick_api::id::CueId;
use paperwick_content::schema::boss_cues;
use paperwick_query::cues;
use paperwick_query::modules::{Need, Rules};

pub const RULES: Rules = Rules {
    needs: &[Need::of::<CueId>(cues::NAMES), Need::of::<CueId>(boss_cues::NAMES)],
    step: fight::step,
    reconcile: reconcile::reconcile,
    read_input: combat::read_input,
    begin_move: combat::moves::begin,
    strike: combat::strike,
    land: combat::harm::land,
    fall: combat::harm::fall,
    parried: combat::guard::parried,
    blocked: combat::guard::blocked,
    press_posture: combat::guard::press,
    try_finisher: finisher::try_perform,
    deliver_finisher: finisher::deliver,
    spend_flow: flow::spend,
    enlist: director::enlist,
    restore: director::restore,
    announce: director::announce,
    enter: director::enter,
    take_token_back: director::take_token_back,
    cut_camera: camera::cut_to_hero,
    full_strength: director::full_strength,
    can_do_anything: combat::can_do_anything,
    defence: combat::guard::defence,
    is_solid: combat::is_solid,
    finisher_target: finisher::target,
    line_target: combat::line::target,
};

paperwick_query::export!(game_logic, Rules, RULES);
