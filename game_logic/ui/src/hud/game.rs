//! What a game that content has added keeps count of: its clock, and each side's score.

use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_content::schema::Like;
use paperwick_query::open;
use paperwick_state::fighter::Team;

use super::{Display, wash};
use crate::widgets::{Area, Lettering, Pen, minutes};

/// Below the sides' lights. The night has none of those, and so has room in the sky.
const BOARD: Area = Area::new(480.0, 204.0, 320.0, 44.0);

impl Display<'_> {
    pub(super) fn game(&self, pen: &mut Pen) {
        let (content, fight) = (self.scene.content, self.fight);
        let Some(game) = fight.game.and_then(|game| content.games.get(game)) else { return };
        let score = game.score.as_ref().map(|(title, each)| {
            let of = |team| {
                let members = fight.players().filter(|it| it.team == team);
                let sum = members.filter_map(|it| open::own(Some(each), it, content)).reduce(|a, b| a + b);
                sum.map_or(String::new(), |sum| (sum as i32).to_string())
            };
            format!("{}  {title}  {}", of(Team::Warm), of(Team::Cold)).trim_end().to_owned()
        });
        let clock = game
            .countdown
            .map(|end| minutes(end.0.saturating_sub(fight.game_clock.0).div_ceil(TICKS_PER_SECOND)));
        let text = Vec::from_iter(score.into_iter().chain(clock)).join("   \u{b7}   ");
        if !text.is_empty() {
            let board = if game.like == Like::Night { BOARD.strip(20.0 - BOARD.min.y, 44.0) } else { BOARD };
            self.part(pen, board, |pen| {
                wash(pen, board);
                pen.text(
                    board,
                    Lettering::brush(32.0, pen.colors.gold).centred().rimmed(pen.colors.night),
                    &text,
                );
            });
        }
    }
}
