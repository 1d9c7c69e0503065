//! One fighter's records: Vigil and each duel, arena by arena.

use paperwick_api::profile::{Feats, Win};
use paperwick_api::{Name, Vec2};
use paperwick_content::interface::Word;
use paperwick_content::schema::Trait;
use paperwick_query::modes;

use super::Shown;
use super::sheets::SHEET;
use crate::widgets::{Area, Pen, grouped, minutes};

const MOST_ARENAS: usize = 4;
const MOST_OPPONENTS: usize = 10;
const FIRST_COLUMN: f32 = 250.0;

pub(super) fn win_text(pen: &Pen, win: &Win) -> String {
    pen.words.fill(
        Word::TimeAndDifficulty,
        &[&minutes(win.seconds), &pen.words.difficulties[win.difficulty].title],
    )
}

impl Shown<'_> {
    pub(super) fn ledger(&self, pen: &mut Pen) {
        self.feats(pen);
        self.each_item(pen, Vec2::ZERO, |pen, item, lit| self.fighter_slip(pen, item.area, lit));
    }

    pub(super) fn feats(&self, pen: &mut Pen) {
        let (content, colors, fighter) = (self.content, pen.colors, self.page.fighter);
        let feats = |arena: Name| self.state.profile.records.feats(fighter, arena);
        // If mods have added more than fit, those with a record come first.
        let mut arenas = Vec::from_iter(content.arenas.entries());
        arenas.sort_by_key(|arena| {
            (content.arenas.entries().len() > MOST_ARENAS && feats(arena.name).is_none(), arena.name)
        });
        arenas.truncate(MOST_ARENAS);
        let bosses = content.kinds.entries().iter().filter(|it| it.value.has(Trait::Boss)).map(|it| it.name);
        let opponents = modes::playable(content).into_iter().chain(bosses).take(MOST_OPPONENTS);
        self.scroll(pen, SHEET, |pen, page| {
            self.sheet_heading(pen, page.left(FIRST_COLUMN), self.title_of(fighter));
            let width = (page.size().x - FIRST_COLUMN) / arenas.len() as f32;
            let cell =
                |row: Area, column: usize| row.after(FIRST_COLUMN + width * column as f32).left(width - 10.0);
            for (column, arena) in arenas.iter().enumerate() {
                pen.text(
                    cell(page.strip(34.0, 36.0), column),
                    pen.body(colors.faint_ink).to_right(),
                    &arena.value.title,
                );
            }
            let rows = Vec::from_iter([None].into_iter().chain(opponents.map(Some)));
            let pitch = 396.0 / rows.len() as f32;
            for (index, opponent) in rows.into_iter().enumerate() {
                let row = page.strip(78.0 + pitch * index as f32, pitch);
                let vigil = content
                    .interface
                    .company
                    .bill(Default::default(), false, None)
                    .map_or("", |bill| &bill.title);
                pen.line([row.min, row.at(1.0, 0.0)], 1.0, colors.faint_ink.faded(0.3));
                pen.text(
                    row.left(FIRST_COLUMN),
                    pen.body(colors.red_ink),
                    opponent.map_or(vigil, |name| self.title_of(name)),
                );
                for (column, arena) in arenas.iter().enumerate() {
                    let text = |it: &Feats| match opponent {
                        Some(name) => it.duels.get(&name).map(|win| win_text(pen, win)),
                        None => (it.wave > 0)
                            .then(|| pen.words.fill(Word::ScoreAndWave, &[&grouped(it.score), &it.wave])),
                    };
                    let (text, ink) = feats(arena.name)
                        .and_then(text)
                        .map_or(("-".into(), colors.faint_ink), |it| (it, colors.ink));
                    pen.text(cell(row, column), pen.body(ink).to_right(), &text);
                }
            }
            pen.text(page.strip(478.0, 32.0), pen.small(colors.faint_ink), pen.phrase(Word::LedgerKey));
        });
    }
}
