//! In the sky: the score and the wave on one side, and the six lanterns of rank on the other.

use paperwick_api::{Vec2, vec2};
use paperwick_content::interface::Word;
use paperwick_state::contest::Contest;
use paperwick_state::fight::WaveStage;
use paperwick_state::fighter::Team;

use super::{Display, jolt, wash};
use crate::widgets::{Area, Lettering, Pen, grouped, shape};

const SCORE: Area = Area::new(28.0, 14.0, 330.0, 92.0);
pub(super) const RANK: Area = Area::new(940.0, 14.0, 316.0, 112.0);

impl Display<'_> {
    pub(super) fn score(&self, pen: &mut Pen) {
        let (hud, waves, colors) = (&self.attempt.hud, &self.fight.waves, pen.colors);
        self.part(pen, SCORE, |pen| {
            // Gold is lost on Shadowplay's amber cloth.
            pen.layer(self.scene.shadowplay(), Vec2::ZERO, |pen| wash(pen, SCORE.inset(0.0, 2.0)));
            let row = SCORE.strip(0.0, 52.0);
            let best = self.attempt.records_before.bests(self.attempt.category()).score;
            let is_record = self.attempt.counts && best > 0 && hud.score > best;
            let color = if is_record || hud.score < self.fight.score { colors.gold } else { colors.cream };
            pen.text(
                row.left(200.0),
                Lettering::brush(46.0, color).rimmed(colors.night),
                &grouped(hud.score),
            );
            if hud.combo.value > 1 {
                // Beside where the score will end up, so that it does not jiggle as the digits run.
                let width = pen.width(Lettering::brush(46.0, color), &grouped(self.fight.score)).min(200.0);
                let size = 28.0 + 12.0 * jolt(pen, hud.combo, 14.0);
                let combo = pen.words.fill(Word::ComboCount, &[&hud.combo.value]);
                pen.text(
                    row.after(width + 28.0),
                    Lettering::brush(size, colors.gold).rimmed(colors.night),
                    &combo,
                );
            }

            // The old best, as a stroke that the score has to finish.
            if self.attempt.counts && best > 0 {
                let (track, share) =
                    (SCORE.strip(49.0, 8.0).left(190.0), (hud.score as f32 / best as f32).min(1.0));
                pen.stroke(track, 1.0, colors.dusk);
                pen.stroke(track, share, if is_record { colors.gold } else { colors.ember });
            }

            if matches!(self.fight.contest, Contest::Siege(siege) if siege.alone) {
                return;
            }
            let row = SCORE.strip(58.0, 34.0);
            let wave = match &self.fight.contest {
                Contest::Night(night) => super::night::whereabouts(night.scene, self.scene.content),
                _ => pen.words.fill(Word::WaveNumber, &[&waves.wave.max(1)]),
            };
            let count = paperwick_query::modes::order(self.fight, self.scene.content).count;
            let row = row
                .after(pen.text(row.left(230.0), pen.body(colors.cream).rimmed(colors.night), &wave) + 14.0);
            if let WaveStage::Fighting { spawned, .. } = waves.stage
                && count < u32::MAX
            {
                let standing = self
                    .fight
                    .fighters
                    .iter()
                    .filter(|fighter| fighter.team == Team::Cold && fighter.is_standing())
                    .count() as u32;
                let left = count.saturating_sub(spawned) + standing;
                pen.stamp(shape::FLAME, row.left(18.0).centre(), 0.6, pen.sway(0.0) * 3.0, colors.marsh);
                let lettering = pen.body(colors.marsh).rimmed(colors.night);
                pen.text(row.after(24.0), lettering, &pen.words.fill(Word::EnemiesLeft, &[&left]));
            }
        });
    }

    pub(super) fn rank(&self, pen: &mut Pen) {
        let (hud, rules, colors) = (&self.attempt.hud, &self.scene.content.rules, pen.colors);
        let (rank, jolt) = ((hud.rank.value as usize).min(rules.ranks.len() - 1), jolt(pen, hud.rank, 22.0));
        let string = |along: f32| RANK.at(along, 0.0) + vec2(0.0, 52.0 * along * (1.0 - along));
        let hook = |index: f32| (index + 0.6) / 6.2;
        // The string smoulders towards the next lantern, and that lantern fills, as Flow rises.
        let reached = rules.rank(hud.flow);
        let (from, to) = (
            rules.ranks[reached].from,
            rules.ranks.get(reached + 1).map_or(rules.flow.most, |next| next.from),
        );
        let onward = ((hud.flow - from) / (to - from).max(1.0)).clamp(0.0, 1.0);
        let burnt = hook(reached as f32 + onward).min(1.0);
        self.part(pen, RANK, |pen| {
            wash(pen, RANK.inset(0.0, 4.0).moved(vec2(10.0, 0.0)));
            pen.line((0..=12).map(|step| string(step as f32 / 12.0)), 2.5, colors.cord);
            pen.line((0..=12).map(|step| string(burnt * step as f32 / 12.0)), 3.0, colors.gold);
            pen.glow(Area::around(string(burnt), 26.0, 26.0), colors.gold);
            for (index, &color) in pen.style.ranks.iter().enumerate() {
                let jolt = if index == rank { jolt } else { 0.0 };
                let angle = pen.sway(index as f32) * (1.5 + hud.flow / 50.0)
                    + 0.5 * jolt * libm::sinf(pen.seconds * 22.0);
                let height = 40.0 * (1.0 + 0.35 * jolt);
                let at =
                    string(hook(index as f32)) + Vec2::from_angle(angle).rotate(vec2(0.0, height * 0.55));
                let lit = if index <= rank { 1.0 } else { f32::from(index == reached + 1) * onward * 0.99 };
                pen.lantern(at, height, angle, lit, color);
            }

            let (row, color, rank) = (RANK.strip(62.0, 50.0), pen.style.ranks[rank], &rules.ranks[rank]);
            let letter = Lettering::brush(40.0 + 10.0 * jolt, color).rimmed(colors.night).centred();
            pen.text(row.left(64.0), letter, &rank.letter);
            pen.text(
                row.after(74.0).left(124.0),
                Lettering::brush(28.0, color).rimmed(colors.night),
                &rank.title,
            );
            let flow = format!("{} {}", pen.phrase(Word::Flow), self.fight.hero().flow.level as u32);
            pen.text(row.right(112.0), pen.small(colors.cream).rimmed(colors.night).to_right(), &flow);
        });
    }
}
