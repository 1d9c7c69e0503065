//! In the sky of a duel or a procession: each side's light, its rounds won, and the candle that times them.

use paperwick_api::color::Rgba;
use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_api::vec2;
use paperwick_content::Content;
use paperwick_content::interface::{Banner, Word, Words};
use paperwick_query::modes::rounds;
use paperwick_state::Run;
use paperwick_state::contest::{Contest, Format, RoundStage, Rounds};
use paperwick_state::fighter::{Fighter, Team};

use super::hero::{health, posture};
use super::{Display, wash};
use crate::widgets::{Area, Lettering, Pen, shape};

const SIDES: [Area; 2] = [Area::new(36.0, 12.0, 530.0, 92.0), Area::new(714.0, 12.0, 530.0, 92.0)];
const CANDLE: Area = Area::new(596.0, 12.0, 88.0, 92.0);

/// The side that a team is, in a match of Sun against Moon.
pub fn banner<'a>(run: &Run, team: Team, content: &'a Content) -> Option<&'a Banner> {
    let side = if team == Team::Warm { run.setup.side } else { run.setup.side.other() };
    let has_sides = matches!(run.fight.contest, Contest::Rounds(it) if it.format == Format::Procession);
    has_sides.then(|| content.interface.company.banner(side))
}

/// What a side is called: Sun or Moon, or its fighter's name, or in a mirror match its player's.
pub fn side_title(run: &Run, team: Team, content: &Content, words: &Words) -> String {
    let fighter = run.fight.players().find(|player| player.team == team).unwrap_or(run.fight.hero());
    let is_mirror = run.fight.players().all(|player| player.kind == fighter.kind);
    match (banner(run, team, content), fighter.player()) {
        (Some(banner), _) => banner.title.clone(),
        (None, Some(player)) if is_mirror => words.fill(Word::PlayerNumber, &[&(player + 1)]),
        (None, _) => content.kinds[fighter.kind].look(1).title.clone(),
    }
}

impl Display<'_> {
    pub(super) fn sides(&self, pen: &mut Pen, rounds: &Rounds) {
        for (side, team) in [Team::Warm, Team::Cold].into_iter().enumerate() {
            self.part(pen, SIDES[side], |pen| self.side(pen, SIDES[side], team, rounds.wins[side], rounds));
        }
        self.part(pen, CANDLE, |pen| self.candle(pen, rounds));
    }

    fn side(&self, pen: &mut Pen, area: Area, team: Team, wins: u32, rounds: &Rounds) {
        let (content, colors, is_left) = (self.scene.content, pen.colors, team == Team::Warm);
        let banner = banner(self.scene.run, team, content);
        let color = banner.map_or(colors.paper, |banner| banner.badge.color);
        // Both halves are laid out from their outer edge.
        let span = |from: f32, width: f32, top: f32, height: f32| {
            let left = if is_left { area.min.x + from } else { area.max.x - from - width };
            Area::new(left, area.min.y + top, width, height)
        };
        let members: Vec<(usize, &Fighter)> =
            self.fight.players().enumerate().filter(|(_, it)| it.team == team).collect();
        let name = Lettering::brush(34.0, color).rimmed(colors.night);
        let title = side_title(self.scene.run, team, content, pen.words);
        pen.text(span(48.0, 300.0, 0.0, 40.0), if is_left { name } else { name.to_right() }, &title);
        let corner = span(4.0, 36.0, 2.0, 36.0).centre();
        match (banner, members.first().and_then(|(_, fighter)| fighter.player())) {
            (Some(banner), _) => pen.stamp(banner.badge.emblem, corner, 0.95, 0.0, color),
            (None, Some(player)) => pen.player_tag(corner, player, 0.9),
            (None, None) => pen.stamp(shape::FLAME, corner, 0.8, pen.sway(1.0), color),
        }
        for round in 0..rounds::rules(rounds, content).wins {
            let at = span(area.size().x - 38.0 * (round + 1) as f32, 34.0, 2.0, 34.0).centre();
            pen.lantern(at, 32.0, pen.sway(round as f32), f32::from(round < wins), colors.gold);
        }
        let pitch = area.size().x / members.len() as f32;
        for (place, (order, fighter)) in members.iter().enumerate() {
            let tube = span(pitch * place as f32, pitch, 44.0, if members.len() > 1 { 18.0 } else { 26.0 })
                .inset(9.0, 0.0);
            let trail = self.attempt.hud.healths.get(*order).copied().unwrap_or_default();
            health(pen, tube, fighter.health.share(), trail, self.light_of(pen, fighter, color));
            if members.len() == 1 {
                posture(pen, tube.at(0.0, 1.0) + vec2(0.0, 9.0), tube.size().x, fighter.posture.share());
            } else {
                let ink = if fighter.is_standing() { colors.cream } else { colors.faint_cream };
                let name = &content.kinds[fighter.kind].look(1).title;
                pen.text(tube.strip(20.0, 26.0), pen.small(ink).centred().rimmed(colors.night), name);
            }
        }
    }

    /// The colour of a fighter's health, which gutters when it is nearly out.
    pub(super) fn light_of(&self, pen: &Pen, fighter: &Fighter, usual: Rgba) -> Rgba {
        let low = (1.0 - fighter.health.share() / 0.3).clamp(0.0, 1.0).sqrt();
        let color = if fighter.cold_lit { pen.colors.marsh } else { usual };
        color.mix(pen.colors.ember, low * (0.45 + 0.3 * libm::sinf(pen.seconds * 7.0)))
    }

    fn candle(&self, pen: &mut Pen, rounds: &Rounds) {
        let (colors, length) = (pen.colors, rounds::rules(rounds, self.scene.content).length);
        let left = rounds::time_left(rounds, self.scene.content);
        let shown = left.or((rounds.stage == RoundStage::Bow).then_some(length));
        let (share, seconds) = (
            shown.unwrap_or_default().fraction_of(length),
            shown.map(|left| left.0.div_ceil(TICKS_PER_SECOND)),
        );
        wash(pen, CANDLE.strip(58.0, 32.0).inset(18.0, 0.0));
        let foot = CANDLE.at(0.5, 0.0) + vec2(0.0, 58.0);
        let top = foot - vec2(0.0, 4.0 + 32.0 * share);
        pen.line([foot, top], 15.0, colors.night);
        pen.line([foot - vec2(0.0, 1.0), top + vec2(0.0, 1.0)], 11.0, colors.paper);
        pen.stroke(Area::around(foot, 56.0, 9.0), 1.0, colors.cord);
        if let Some(seconds) = seconds {
            let fire = if seconds <= 10 { colors.ember } else { colors.gold };
            pen.glow(Area::around(top - vec2(0.0, 10.0), 70.0, 70.0), fire.faded(0.5));
            pen.stamp(
                shape::TONGUE,
                top - vec2(0.0, 11.0),
                0.6 + 0.08 * pen.flicker(0.0),
                3.0 * pen.sway(0.0),
                fire,
            );
            let digits = pen
                .label(if seconds <= 10 { colors.gold } else { colors.cream })
                .centred()
                .rimmed(colors.night);
            pen.text(CANDLE.strip(62.0, 30.0), digits, &seconds.to_string());
        }
    }

    /// What the banner says, its age, and whether it is a call to fight.
    pub(super) fn round_call(&self, pen: &Pen, rounds: &Rounds) -> (String, f32, bool) {
        let (content, words, age) = (self.scene.content, pen.words, self.scene.age(rounds.age, false));
        let rules = rounds::rules(rounds, content);
        match rounds.stage {
            RoundStage::Bow if rules.wins > 1 && rounds.wins == [rules.wins - 1; 2] => {
                (words.fill(Word::FinalRound, &[]), age, false)
            }
            RoundStage::Bow => (words.fill(Word::RoundNumber, &[&rounds.round]), age, false),
            // It is gone sooner than a wave's, as the fight has already begun.
            RoundStage::Fighting if rounds.age < rules.length => {
                (words.fill(Word::Light, &[]), 10.0 + age * 2.5, true)
            }
            RoundStage::Fighting => (words.fill(Word::BurningDown, &[]), age - rules.length.0 as f32, true),
            RoundStage::Decided(side) => {
                let winner = side.map(|side| {
                    side_title(self.scene.run, [Team::Warm, Team::Cold][usize::from(side)], content, words)
                });
                let text = winner.map_or_else(
                    || words.fill(Word::Drawn, &[]),
                    |winner| words.fill(Word::TakesIt, &[&winner]),
                );
                (text, age - rules.last_blow.0 as f32, false)
            }
        }
    }
}
