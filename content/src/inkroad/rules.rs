//! How typing fights. `inkroad/rules.ron` says what each value means.

use paperwick_api::event::Art;
use paperwick_api::id::CueId;
use paperwick_api::setup::Difficulty;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use crate::interface::Complete;

/// The fewest and the most letters of a word.
pub type Letters = (usize, usize);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TypingRules {
    pub pace: PaceRules,
    pub attack: AttackRules,
    pub defence: DefenceRules,
    pub magic: MagicRules,
    pub field: Field,
    pub slip_flow: f32,
    pub rest_heal: f32,
    pub moth_patience: Ticks,
    pub reveal: f32,
    pub deaf: Ticks,
    pub test: PaceTestRules,
    pub trace_every: Ticks,
    pub typist: TypistRules,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PaceRules {
    pub written_for: f32,
    pub by_difficulty: Complete<Difficulty, f32>,
    pub health_share: f32,
    pub follows: f32,
    pub aims_at: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AttackRules {
    pub per_word: f32,
    pub heavy_from: usize,
    pub on_broken: f32,
    pub riposte: Letters,
    pub riposte_lasts: Ticks,
    /// For the last word of a boss's line that was never set down.
    #[serde(default)]
    pub flourish: Option<Flourish>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flourish {
    /// Multiplies the cut.
    pub damage: f32,
    /// Played as the line is finished.
    pub cue: CueId,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DefenceRules {
    pub letters: Letters,
    pub cooldown: Ticks,
    pub in_stance: f32,
    pub unblockable: f32,
    pub parry_window: Ticks,
    pub parry_posture: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MagicRules {
    pub letters: Letters,
    pub cooldown: Ticks,
    pub per_letter: f32,
    pub cast_letters: Letters,
    pub cast_cooldown: Ticks,
    pub spells: [Art; 3],
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Field {
    pub start: f32,
    pub stations: Vec<f32>,
    pub boss_stations: Vec<usize>,
    pub camera: f32,
    pub stroll: f32,
    pub linger: Ticks,
    pub opening: Ticks,
    pub victory: Ticks,
    /// Added to `opening` where there is an idea or a twist to read.
    #[serde(default)]
    pub briefing: Ticks,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TypistRules {
    pub slips: f32,
    pub unevenness: f32,
    pub veiled: f32,
    pub reads: f32,
    pub ponders: Ticks,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PaceTestRules {
    pub words: usize,
    pub letters: Letters,
}

pub(super) fn check_letters(field: &str, (fewest, most): Letters, checker: &mut Checker) {
    checker.require(
        1 <= fewest && fewest <= most && most <= 32,
        field,
        "letters are (fewest, most), from 1 to 32",
    );
}

impl TypingRules {
    pub(super) fn check(&self, checker: &mut Checker) {
        let Self { pace, attack, defence, magic, field, typist, .. } = self;
        checker.positive("pace.written_for", pace.written_for);
        for level in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            checker.positive("pace.by_difficulty", pace.by_difficulty[level]);
        }
        checker.within("pace.health_share", pace.health_share, 0.0, 1.0);
        checker.within("pace.follows", pace.follows, 0.0, 1.0);
        checker.positive("pace.aims_at", pace.aims_at);
        check_letters("attack.riposte", attack.riposte, checker);
        check_letters("defence.letters", defence.letters, checker);
        check_letters("magic.letters", magic.letters, checker);
        check_letters("magic.cast_letters", magic.cast_letters, checker);
        checker.not_negative("attack.per_word", attack.per_word);
        checker.not_negative("attack.on_broken", attack.on_broken);
        attack.flourish.iter().for_each(|it| checker.positive("attack.flourish.damage", it.damage));
        checker.within("defence.in_stance", defence.in_stance, 0.0, 1.0);
        checker.within("defence.unblockable", defence.unblockable, 0.0, 1.0);
        checker.positive("magic.per_letter", magic.per_letter);
        let count = field.stations.len();
        checker.require((1..=4).contains(&count), "field.stations", "there is room for 1 to 4 stations");
        let are_stations =
            !field.boss_stations.is_empty() && field.boss_stations.iter().all(|&it| it < count);
        checker.require(are_stations, "field.boss_stations", "these count the stations from 0");
        checker.within("field.stroll", field.stroll, 0.01, 1.0);
        checker.positive("reveal", self.reveal);
        checker.within("test.words", self.test.words as f32, 1.0, 12.0);
        check_letters("test.letters", self.test.letters, checker);
        checker.within("rest_heal", self.rest_heal, 0.0, 1.0);
        checker.not_negative("slip_flow", self.slip_flow);
        checker.positive("trace_every", self.trace_every.0 as f32);
        checker.within("typist.slips", typist.slips, 0.0, 0.9);
        checker.within("typist.unevenness", typist.unevenness, 0.0, 0.9);
        checker.positive("typist.veiled", typist.veiled);
        checker.positive("typist.reads", typist.reads);
    }
}
