//! The frame meter: a cell for each tick, whose shape says what its fighter was doing.

use paperwick_api::vec2;
use paperwick_content::practice::{Key, Term};
use paperwick_state::training::{Beat, Span};

use super::Lens;
use crate::training::meter::stretches;
use crate::widgets::{Area, Lettering, Pen, in_words};

const PANEL: Area = Area::new(150.0, 132.0, 980.0, 132.0);
const NAMES: f32 = 104.0;
const ADVANTAGE: f32 = 108.0;
const ROW: f32 = 24.0;
const LEGEND: [Key; 8] = [
    Key::Windup,
    Key::Active,
    Key::Recovery,
    Key::Stun,
    Key::Parry,
    Key::Block,
    Key::Invulnerable,
    Key::HitStop,
];

fn key_of(beat: Beat) -> Option<Key> {
    Some(match beat {
        Beat::Free => return None,
        Beat::Windup => Key::Windup,
        Beat::Active => Key::Active,
        Beat::Recovery => Key::Recovery,
        Beat::Stun => Key::Stun,
        Beat::Parry => Key::Parry,
        Beat::Block => Key::Block,
        Beat::HitStop => Key::HitStop,
    })
}

impl Lens<'_> {
    pub(super) fn meter(&self, pen: &mut Pen) {
        let (meter, colors) = (&self.training.meter, pen.colors);
        let track = PANEL.after(NAMES).left(PANEL.size().x - NAMES - ADVANTAGE);
        let foe = meter.foe.and_then(|id| self.fight.fighter(id));
        let foe = foe.or_else(|| self.fight.fighter(self.fight.staged.dummy.as_ref()?.id));
        self.panel(pen, PANEL, |pen| {
            let rows = [(Some(self.fight.hero()), 24.0, 1.0, colors.gold), (foe, 52.0, 78.0, colors.marsh)];
            for ((fighter, top, figures, color), row) in rows.into_iter().zip(&meter.rows) {
                if let Some(fighter) = fighter {
                    // A boss's title is too long, and its kind says enough.
                    let kind = self.scene.content.kinds.name(fighter.kind);
                    let name = &in_words(kind.rsplit('_').next().unwrap_or_default());
                    let area = PANEL.strip(top, ROW).left(NAMES - 12.0);
                    pen.text(area, pen.small(color).rimmed(colors.night).to_right(), name);
                }
                self.row(pen, track.strip(top, ROW), row);
                self.figures(pen, track.strip(figures, 22.0), row);
            }
            self.advantage(pen, PANEL.right(ADVANTAGE - 8.0));
            self.legend(pen, PANEL.strip(104.0, 24.0).inset(10.0, 0.0));
        });
    }

    fn pitch(&self, track: Area) -> f32 {
        track.size().x / self.look.meter.ticks.0 as f32
    }

    fn row(&self, pen: &mut Pen, track: Area, spans: &[Span]) {
        let (pitch, unlit) = (self.pitch(track), pen.colors.dusk);
        for ten in (0..self.look.meter.ticks.0).step_by(10) {
            let rest = track.after(pitch * ten as f32);
            let paper = unlit.faded(if ten % 20 == 0 { 0.75 } else { 0.5 });
            pen.fill(rest.left((10.0 * pitch - 1.0).min(rest.size().x)), paper, paper);
        }
        let mut cells =
            (0..self.look.meter.ticks.0).map(|tick| (tick, track.after(pitch * tick as f32).left(pitch)));
        for span in spans {
            for (tick, cell) in cells.by_ref().take(span.ticks.0 as usize) {
                let marks =
                    key_of(span.beat).into_iter().chain(span.invulnerable.then_some(Key::Invulnerable));
                marks.for_each(|key| self.cell(pen, cell, key, tick));
            }
        }
    }

    fn cell(&self, pen: &mut Pen, cell: Area, key: Key, tick: u32) {
        let (color, bar) = (self.color(key), cell.inset(0.8, 0.0));
        let strips: &[(f32, f32)] = match key {
            Key::Windup => &[(12.0, 9.0)],
            Key::Active => &[(-1.0, 26.0)],
            Key::Recovery => &[(3.0, 9.0)],
            Key::Parry => &[(3.0, 4.0), (10.0, 4.0), (17.0, 4.0)],
            Key::HitStop => return pen.fill(Area::around(cell.centre(), 3.0, 3.0), color, color),
            Key::Block => return pen.fill(cell.strip(9.0, 6.0), color, color),
            Key::Invulnerable => {
                return [-1.0, ROW - 1.5]
                    .into_iter()
                    .for_each(|top| pen.fill(cell.strip(top, 2.5), color, color));
            }
            _ => {
                let (from, to) = if tick.is_multiple_of(2) { (0.18, 0.82) } else { (0.82, 0.18) };
                return pen.line([cell.at(0.0, from), cell.at(1.0, to)], 3.0, color);
            }
        };
        strips.iter().for_each(|&(top, height)| pen.fill(bar.strip(top, height), color, color));
    }

    /// Each stretch's length in ticks, nudged along where two would touch.
    fn figures(&self, pen: &mut Pen, line: Area, spans: &[Span]) {
        let (pitch, mut taken) = (self.pitch(line), f32::MIN);
        for stretch in stretches(spans) {
            let Some(key) = key_of(stretch.beat).filter(|&key| key != Key::Block) else { continue };
            let color = self.color(key).mix(pen.colors.cream, 0.3);
            let (text, lettering) =
                (stretch.ticks.to_string(), Lettering::plain(19.0, color).rimmed(pen.colors.night));
            let width = pen.width(lettering, &text);
            let left =
                (pitch * (stretch.cells.0 + stretch.cells.1) as f32 / 2.0 - width / 2.0).max(taken + 6.0);
            if left < pitch * stretch.cells.1 as f32 + 6.0 {
                pen.text(line.after(left).left(width + 1.0), lettering, &text);
                taken = left + width;
            }
        }
    }

    fn advantage(&self, pen: &mut Pen, area: Area) {
        let (colors, label) = (pen.colors, &self.look.phrases[Term::Advantage]);
        pen.text(area.strip(6.0, 22.0), pen.small(colors.faint_cream).rimmed(colors.night).centred(), label);
        let Some(ticks) = self.training.meter.advantage else { return };
        let (text, color) = match ticks {
            0 => ("0".into(), colors.cream),
            1.. => (format!("+{ticks}"), colors.gold),
            _ => (ticks.to_string(), self.color(Key::Stun)),
        };
        pen.text(area.strip(30.0, 50.0), Lettering::brush(46.0, color).rimmed(colors.night).centred(), &text);
    }

    fn legend(&self, pen: &mut Pen, line: Area) {
        const SAMPLE: u32 = 3;
        const PITCH: f32 = 7.0;
        let lettering = Lettering::plain(18.0, pen.colors.faint_cream).rimmed(pen.colors.night);
        let widths =
            LEGEND.map(|key| SAMPLE as f32 * PITCH + 7.0 + pen.width(lettering, &self.look.keys[key].title));
        let gap = ((line.size().x - widths.iter().sum::<f32>()) / (LEGEND.len() - 1) as f32).max(0.0);
        let mut rest = line;
        for (key, width) in LEGEND.into_iter().zip(widths) {
            for tick in 0..SAMPLE {
                self.cell(pen, rest.left(PITCH).moved(vec2(PITCH * tick as f32, 0.0)), key, tick);
            }
            pen.text(
                rest.left(width + 1.0).after(SAMPLE as f32 * PITCH + 7.0),
                lettering,
                &self.look.keys[key].title,
            );
            rest = rest.after(width + gap);
        }
    }
}
