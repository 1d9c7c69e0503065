//! A fighter's move list, its trials and its ladder.

use std::f32::consts::PI;

use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::{Choice, Word};
use paperwick_state::fighter::Facing;

use super::Shown;
use super::sheets::SHEET;
use crate::menus::layout::Offer;
use crate::menus::series;
use crate::widgets::{Area, Lettering, Pen, shape};

impl Shown<'_> {
    pub(super) fn fighter_slip(&self, pen: &mut Pen, area: Area, lit: f32) {
        let ink = pen.slip(area, lit);
        arrows(pen, area, Lettering::brush(32.0, ink), ink, self.title_of(self.page.fighter));
    }

    pub(super) fn moves(&self, pen: &mut Pen) {
        self.move_list(pen, SHEET);
        self.each_item(pen, Vec2::ZERO, |pen, item, lit| self.fighter_slip(pen, item.area, lit));
    }

    fn move_list(&self, pen: &mut Pen, sheet: Area) {
        let (colors, course) = (pen.colors, series::course(self.page.fighter, self.content));
        self.scroll(pen, sheet, |pen, page| {
            let page = page.inset(-18.0, -6.0);
            let Some(moves) = course.map(|it| &it.moves).filter(|it| !it.is_empty()) else {
                return pen.paragraph(
                    page,
                    pen.label(colors.faint_ink).centred(),
                    0.5,
                    pen.phrase(Word::NoMoves),
                );
            };
            let pitch = (page.size().y / moves.len() as f32).min(60.0);
            for (index, listed) in moves.iter().enumerate() {
                let row = page.strip(pitch * index as f32, pitch);
                if index > 0 {
                    pen.line([row.min, row.at(1.0, 0.0)], 1.0, colors.faint_ink.faded(0.25));
                }
                pen.text(row.left(152.0), Lettering::brush(27.0, colors.red_ink), &listed.title);
                let mut keys = row.after(160.0).left(190.0);
                for cap in pen.move_caps(&listed.actions, listed.with) {
                    keys = keys.after(pen.keycap(keys, 0.0, &cap, true) + 4.0);
                }
                pen.paragraph(row.after(352.0), pen.small(colors.ink), 0.5, &listed.text);
            }
        });
    }

    pub(super) fn trials(&self, pen: &mut Pen) {
        let (fighter, course) = (self.page.fighter, series::course(self.page.fighter, self.content));
        self.heading(pen, &pen.words.choices[Choice::Trials].title);
        self.move_list(pen, Area::new(394.0, 48.0, 856.0, 570.0));
        self.each_item(pen, vec2(-50.0, 0.0), |pen, item, lit| match item.offer {
            Offer::Trial(index) if let Some(trial) = course.and_then(|it| it.trials.get(index)) => {
                step(
                    pen,
                    item.area,
                    lit,
                    &trial.title,
                    series::has_passed(fighter, trial.name, &self.state.profile),
                    true,
                );
            }
            _ => self.fighter_slip(pen, item.area, lit),
        });
    }

    pub(super) fn ladder(&self, pen: &mut Pen) {
        let (content, profile, fighter) = (self.content, &self.state.profile, self.page.fighter);
        let (rungs, climbed) = (&content.interface.company.ladder, series::climbed(fighter, profile));
        self.heading(pen, &pen.words.choices[Choice::Ladder].title);
        self.each_item(pen, vec2(-50.0, 0.0), |pen, item, lit| match item.offer {
            Offer::Rung(index) => {
                let title = self.title_of(content.kinds.name(rungs[index].opponent));
                step(pen, item.area, lit, title, index < climbed, index <= climbed);
            }
            Offer::Dial(_) => {
                let ink = pen.slip(item.area, lit);
                arrows(
                    pen,
                    item.area,
                    pen.label(ink),
                    ink,
                    &pen.words.difficulties[profile.settings.difficulty].title,
                );
            }
            _ => self.fighter_slip(pen, item.area, lit),
        });
        let index =
            if let Some(Offer::Rung(index)) = self.focus.map(|it| it.offer) { index } else { climbed };
        let Some(rung) = rungs.get(index).or(rungs.last()) else { return };
        let (opponent, colors) = (content.kinds.name(rung.opponent), pen.colors);
        pen.layer(self.arrived(pen, 3), Vec2::ZERO, |pen| {
            let is_cold = profile.progress.cold_wick.lost() == Some(opponent);
            for (x, name, facing, is_cold) in
                [(560.0, fighter, Facing::Right, false), (900.0, opponent, Facing::Left, is_cold)]
            {
                let card = Area::new(x, 130.0, 280.0, 300.0);
                self.cart(pen, card);
                self.float(pen, card, name, facing, is_cold);
            }
            let lines = Area::new(540.0, 410.0, 660.0, 44.0);
            pen.text(
                lines,
                Lettering::brush(34.0, colors.gold).centred().rimmed(colors.night),
                &content.arenas[rung.arena].title,
            );
            let text = if index > climbed { pen.phrase(Word::RungLocked) } else { &rung.text };
            pen.paragraph(
                lines.strip(52.0, 96.0),
                pen.label(colors.cream).centred().rimmed(colors.night),
                0.0,
                text,
            );
            let feats = profile.records.feats(fighter, content.arenas.name(rung.arena));
            if let Some(win) = feats.and_then(|it| it.duels.get(&opponent)) {
                let text = pen.words.fill(Word::QuickestWin, &[&super::ledger::win_text(pen, win)]);
                pen.text(
                    lines.strip(156.0, 36.0),
                    pen.body(colors.gold).centred().rimmed(colors.night),
                    &text,
                );
            }
        });
    }
}

fn arrows(pen: &mut Pen, area: Area, lettering: Lettering, ink: paperwick_api::color::Rgba, text: &str) {
    let room = area.inset(20.0, 0.0);
    for (end, angle) in [(room.left(20.0), PI), (room.right(20.0), 0.0)] {
        pen.stamp(shape::ARROW, end.centre(), 0.8, angle, ink);
    }
    pen.text(room.inset(26.0, 2.0), lettering.centred(), text);
}

/// A slip with a lantern, which is small while it is out of reach, and lit once it is done.
fn step(pen: &mut Pen, area: Area, lit: f32, title: &str, is_done: bool, is_open: bool) {
    let ink = pen.slip(area, lit);
    pen.lantern(
        area.left(70.0).centre(),
        if is_open { 32.0 } else { 16.0 },
        pen.sway(area.min.y),
        is_done.into(),
        pen.colors.ember.mix(pen.colors.gold, 0.25),
    );
    pen.text(
        area.after(62.0).inset(0.0, 5.0).left(area.size().x - 80.0),
        pen.label(if is_open { ink } else { ink.faded(0.8) }),
        title,
    );
}
