//! How a duel or a procession went: who won, and what each fighter did.

use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::Word;
use paperwick_query::modes;
use paperwick_state::Run;
use paperwick_state::contest::Contest;
use paperwick_state::fighter::{Fighter, Team};
use paperwick_state::menus::Series;

use super::Shown;
use crate::hud;
use crate::widgets::{Area, Lettering, Pen, grouped, shape};

const COLUMN: f32 = 96.0;

impl Shown<'_> {
    pub(super) fn standings(&self, pen: &mut Pen, page: Area, run: &Run) {
        let (fight, colors) = (&run.fight, pen.colors);
        let winner = modes::outcome(fight).winner.map(|side| [Team::Warm, Team::Cold][usize::from(side)]);
        let is_topped =
            self.page.series == Some(Series::Ladder { goes_on: false }) && winner == Some(Team::Warm);
        let (heading, tally) = match (&fight.contest, winner) {
            (Contest::Rounds(rounds), _) => {
                let heading = match winner {
                    Some(team) => {
                        pen.words.fill(Word::Wins, &[&hud::side_title(run, team, self.content, pen.words)])
                    }
                    None => pen.phrase(if fight.over { Word::Draw } else { Word::Left }).to_owned(),
                };
                (heading, format!("{} : {}", rounds.wins[0], rounds.wins[1]))
            }
            (_, Some(Team::Warm)) => (pen.phrase(Word::Held).to_owned(), grouped(fight.score)),
            (_, Some(Team::Cold)) => (pen.phrase(Word::Lost).to_owned(), grouped(fight.score)),
            (_, None) => (pen.phrase(Word::Left).to_owned(), grouped(fight.score)),
        };
        self.sheet_heading(
            pen,
            page.left(680.0),
            if is_topped { pen.phrase(Word::LadderTopped) } else { &heading },
        );
        pen.text(
            page.right(280.0).strip(0.0, 66.0),
            Lettering::brush(60.0, colors.red_ink).to_right(),
            &tally,
        );
        let shown = fight.players().filter(|player| player.team == winner.unwrap_or(Team::Warm));
        let best = shown.max_by(|a, b| a.deeds.damage.total_cmp(&b.deeds.damage)).unwrap_or(fight.hero());
        self.champion(pen, page.left(300.0).strip(84.0, 420.0), best, winner == Some(best.team));
        self.deeds(pen, page.after(330.0).strip(84.0, 420.0), run);
    }

    fn champion(&self, pen: &mut Pen, area: Area, fighter: &Fighter, has_won: bool) {
        let (kind, colors, stage) = (&self.content.kinds[fighter.kind], pen.colors, area.strip(0.0, 300.0));
        pen.lantern(stage.at(0.5, 0.46), 280.0, 0.0, 0.0, colors.paper);
        let scale = Vec2::splat((160.0 / kind.body.height).min(1.15));
        pen.figure(self.content, kind.look(1).rig, stage.at(0.47, 0.76), scale, f32::from(fighter.cold_lit));
        if let Some(part) = self.content.interface.company.parts.get(&fighter.kind).filter(|_| has_won) {
            let said = format!("\"{}\"", if fighter.cold_lit { &part.turns } else { &part.wins });
            pen.paragraph(area.strip(338.0, 90.0), pen.body(colors.ink).centred(), 0.0, &said);
        }
    }

    fn deeds(&self, pen: &mut Pen, area: Area, run: &Run) {
        let (colors, mut fighters) = (pen.colors, run.fight.players().collect::<Vec<_>>());
        fighters.sort_by_key(|fighter| fighter.team as u8);
        let has_friends = fighters.windows(2).any(|pair| pair[0].team == pair[1].team);
        let heads = [Word::Damage, Word::Parries, Word::Falls, Word::Relights];
        let columns = heads.len() - usize::from(!has_friends);
        let cell = |row: Area, column: usize| row.right(COLUMN * (columns - column) as f32).left(COLUMN);
        for (column, word) in heads.into_iter().take(columns).enumerate() {
            pen.text(
                cell(area.strip(0.0, 34.0), column),
                pen.small(colors.faint_ink).to_right(),
                pen.phrase(word),
            );
        }
        let pitch = (380.0 / fighters.len() as f32).min(64.0);
        for (index, fighter) in fighters.into_iter().enumerate() {
            let (row, deeds) = (area.strip(38.0 + pitch * index as f32, pitch), fighter.deeds);
            pen.layer(self.arrived(pen, 5 + index), Vec2::ZERO, |pen| {
                pen.line([row.min, row.at(1.0, 0.0)], 1.0, colors.faint_ink.faded(0.3));
                let emblem =
                    hud::banner(run, fighter.team, self.content).map_or(shape::FLAME, |it| it.badge.emblem);
                pen.stamp(emblem, row.left(36.0).centre(), 0.75, 0.0, colors.red_ink);
                let name = &self.content.kinds[fighter.kind].look(1).title;
                let width = pen.text(row.after(46.0).left(170.0), Lettering::brush(30.0, colors.ink), name);
                if let Some(player) = fighter.player() {
                    pen.player_tag(row.at(0.0, 0.5) + vec2(width + 72.0, 0.0), player, 0.9);
                }
                let values = [deeds.damage as u32, deeds.parries, deeds.falls, deeds.relights];
                for (column, value) in values.into_iter().take(columns).enumerate() {
                    pen.text(cell(row, column), pen.label(colors.ink).to_right(), &grouped(value.into()));
                }
            });
        }
    }
}
