//! The Long Night's river: its stretches, what its channels offer, and its deeds.

use paperwick_api::Name;
use paperwick_api::color::Rgba;
use paperwick_api::event::Art;
use paperwick_api::id::{ArenaId, CueId, GameId, KindId, ShapeId};
use paperwick_api::night::Prize;
use paperwick_api::setup::Difficulty;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use crate::{Entrant, Fixture, Like, Ramp, Rulebook, Trait};

/// The most that a card can show, and a row of cards hold.
pub const MOST_RIBS: usize = 5;

/// A content folder without this file has no Long Night. A ramp's steps are the fights that are behind the night.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct River {
    /// From dusk to dawn. A night that goes on after dawn goes round them again.
    pub stretches: Vec<Reach>,
    /// How many of the Guttered come to a fight.
    pub count: Ramp,
    /// How many can be there at once.
    pub at_once: Ramp,
    /// Between one and the next.
    pub spawn_millis: Ramp,
    /// The wave of Vigil whose elites and whose pace of attack a fight has.
    pub like_wave: Ramp,
    /// Multiplies what the Guttered deal.
    pub damage: Ramp,
    /// The share added to their health.
    pub extra_health: Ramp,
    /// Multiplies what they deal again, once for each fight since dawn.
    pub after_dawn: f32,
    /// What a second player adds.
    pub company: Company,
    /// These three are by difficulty.
    pub easy: Weather,
    /// The same.
    pub medium: Weather,
    /// The same.
    pub hard: Weather,
    /// From the calmest.
    pub dangers: Vec<Danger>,
    /// What a channel can offer.
    pub prizes: Vec<Offering>,
    /// Shares of full health.
    pub mending: Mending,
    /// The score that `applause` is worth.
    pub applause: u32,
    /// How many lines a float has room for.
    pub ribs: u8,
    /// A float sets out with one of these.
    pub first_arts: Vec<Art>,
    /// A sentence for the card of each art.
    pub arts: std::collections::BTreeMap<Art, String>,
    /// Only a parry or a dodge lifts Flow past this.
    pub flow_ceiling: f32,
    /// And only after so many kills without being hurt.
    pub ceiling_combo: u32,
    /// The share of its usual health that a fighter has at night, if that is not all of it.
    #[serde(default)]
    pub health: Vec<(KindId, f32)>,
    /// How long each thing takes.
    pub times: NightTimes,
    /// What each thing looks and sounds like.
    pub cues: NightCues,
    /// What unlocks lines and dyes.
    pub deeds: Vec<Deed>,
}

/// One stretch of the river.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reach {
    /// Where its fights are.
    pub arena: ArenaId,
    /// How many come before its boss.
    pub fights: u32,
    /// Who comes to them. `from_wave` counts the stretch's own fights, from 1.
    pub mix: Vec<Entrant>,
    /// A fight has one of these, or none.
    #[serde(default)]
    pub perils: Vec<Peril>,
    /// Who waits at its end.
    pub boss: Warden,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Peril {
    /// For the channel's card.
    pub title: String,
    /// As an arena lists its own.
    pub hazards: Vec<Fixture>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warden {
    /// A boss.
    pub kind: KindId,
    /// Of one that has tiers. Each round of the river after dawn adds one.
    pub tier: u32,
    /// The share added to its health.
    pub extra_health: f32,
    /// Multiplies what it deals, in place of the river's ramp.
    pub damage: f32,
    /// A sentence for its card.
    pub text: String,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Company {
    /// The share more of the Guttered, in all and at once.
    pub crowd: f32,
    /// The share added to the health of a boss or a rival.
    pub boss_health: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weather {
    /// Multiplies what the Guttered deal.
    pub damage: f32,
    /// Multiplies what is mended between fights.
    pub mending: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Danger {
    /// For the channel's card.
    pub title: String,
    /// Multiplies how many come.
    pub crowd: f32,
    /// Multiplies what they deal.
    pub damage: f32,
    /// The chance of a peril.
    pub peril: f32,
    /// The share added to the fight's score.
    pub score: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offering {
    /// Which it is.
    pub prize: Prize,
    /// For the channel's card.
    pub title: String,
    /// The same.
    pub emblem: ShapeId,
    /// The same.
    pub color: Rgba,
    /// How often it is offered, beside the others.
    pub weight: f32,
    /// The calmest and the roughest of the `dangers` that it lies behind, from 0.
    pub danger: (u8, u8),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mending {
    /// After any fight.
    pub fight: f32,
    /// After a boss, in place of that.
    pub boss: f32,
    /// More, for the prize `mend`.
    pub prize: f32,
    /// More, for leaving the ribs as they are.
    pub pass: f32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NightTimes {
    /// After a fight, before anything is offered.
    pub breath: Ticks,
    /// Before a card can be taken, so that a mashed button takes none.
    pub deaf: Ticks,
    /// The sunrise.
    pub dawn: Ticks,
    /// Before it can be skipped.
    pub dawn_least: Ticks,
    /// From choosing the sea to the results.
    pub casting_off: Ticks,
    /// For the sky to turn by one fight's share of the night.
    pub sky: Ticks,
    /// How long a bot looks at its cards.
    pub bots_ponder: Ticks,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NightCues {
    /// Another card is pointed at.
    pub point: CueId,
    /// Cards are dealt.
    pub deal: CueId,
    /// A channel is taken.
    pub channel: CueId,
    /// A line is painted.
    pub paint: CueId,
    /// Two lines rhyme.
    pub rhyme: CueId,
    /// An art is found.
    pub art: CueId,
    /// Paper is mended, as a prize or by passing.
    pub mend: CueId,
    /// A prize is lost.
    pub forfeit: CueId,
    /// The sun comes up.
    pub dawn: CueId,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deed {
    /// In the saves, and in a line's `deed`.
    pub name: Name,
    /// What to do.
    pub text: String,
    /// What is counted, in one night.
    pub count: Counted,
    /// How many it takes.
    pub goal: u32,
    /// The livery that it unlocks, from 1, and its name.
    #[serde(default)]
    pub dye: Option<(u8, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Counted {
    /// Fights won, bosses and all.
    Fights,
    /// Fights of this kind, with their prize.
    Won(GameId),
    /// Fights in which nobody was hurt.
    Clean,
    /// Fights in the roughest water.
    Rough,
    /// Blows parried.
    Parries,
    /// Rhymes borne at once.
    Rhymes,
    /// 1 at dawn, and one more for each vow.
    Dawn,
}

impl River {
    /// How many fights there are until dawn, bosses and all.
    pub fn length(&self) -> u32 {
        self.stretches.iter().map(|reach| reach.fights + 1).sum()
    }

    /// The stretch that the fight after so many is in, by its number from 0, and how many of its own come before that.
    pub fn place(&self, fights_behind: u32) -> (usize, u32) {
        let mut left = fights_behind % self.length();
        for (number, reach) in self.stretches.iter().enumerate() {
            match left.checked_sub(reach.fights + 1) {
                Some(beyond) => left = beyond,
                None => return (number, left),
            }
        }
        unreachable!("the stretches add up to the length")
    }

    pub fn weather(&self, difficulty: Difficulty) -> Weather {
        match difficulty {
            Difficulty::Easy => self.easy,
            Difficulty::Medium => self.medium,
            Difficulty::Hard => self.hard,
        }
    }

    /// The roughest, for a number that an edit has taken away.
    pub fn danger(&self, number: u8) -> &Danger {
        &self.dangers[usize::from(number).min(self.dangers.len() - 1)]
    }

    pub fn offering(&self, prize: Prize) -> Option<&Offering> {
        self.prizes.iter().find(|it| it.prize == prize)
    }

    pub(crate) fn check(&self, content: &Rulebook, checker: &mut Checker) {
        checker.require((1..=6).contains(&self.stretches.len()), "stretches", "a river has 1 to 6 stretches");
        let mut behind = 0;
        for (index, reach) in self.stretches.iter().enumerate().take(6) {
            reach.check(&format!("stretches.{index}"), behind, content, checker);
            behind += reach.fights.min(100) + 1;
        }
        self.count.check("count", 0.0, 1000.0, checker);
        self.at_once.check("at_once", 1.0, 22.0, checker);
        self.spawn_millis.check("spawn_millis", 0.0, 60_000.0, checker);
        self.like_wave.check("like_wave", 1.0, 1000.0, checker);
        self.damage.check("damage", 0.0, 100.0, checker);
        self.extra_health.check("extra_health", 0.0, 100.0, checker);
        checker.within("after_dawn", self.after_dawn, 1.0, 2.0);
        checker.within("company.crowd", self.company.crowd, 0.0, 2.0);
        checker.within("company.boss_health", self.company.boss_health, 0.0, 10.0);
        for (name, weather) in [("easy", self.easy), ("medium", self.medium), ("hard", self.hard)] {
            checker.within(&format!("{name}.damage"), weather.damage, 0.0, 100.0);
            checker.within(&format!("{name}.mending"), weather.mending, 0.0, 100.0);
        }
        checker.require((1..=5).contains(&self.dangers.len()), "dangers", "there are 1 to 5 dangers");
        for (index, it) in self.dangers.iter().enumerate() {
            if [it.crowd, it.damage, it.peril, it.score].iter().any(|share| !(0.0..=10.0).contains(share)) {
                checker.report_at(&format!("dangers.{index}"), "each of a danger's numbers is from 0 to 10");
            }
        }
        checker.once_each("prizes", self.prizes.iter().map(|it| it.prize), "prize");
        for (index, Offering { danger: (calmest, roughest), .. }) in self.prizes.iter().enumerate() {
            if calmest > roughest || usize::from(*roughest) >= self.dangers.len() {
                checker
                    .report_at(&format!("prizes.{index}.danger"), "these count the dangers from 0, in order");
            }
        }
        let Mending { fight, boss, prize, pass } = self.mending;
        for (name, share) in [("fight", fight), ("boss", boss), ("prize", prize), ("pass", pass)] {
            checker.within(&format!("mending.{name}"), share, 0.0, 1.0);
        }
        checker.within("ribs", self.ribs.into(), 1.0, MOST_RIBS as f32);
        checker.once_each("first_arts", self.first_arts.iter(), "art");
        checker.not_negative("flow_ceiling", self.flow_ceiling);
        for (index, &(_, share)) in self.health.iter().enumerate() {
            checker.within(&format!("health.{index}"), share, 0.1, 10.0);
        }
        checker.once_each("deeds", self.deeds.iter().map(|deed| deed.name), "name");
    }
}

impl Reach {
    fn check(&self, field: &str, behind: u32, content: &Rulebook, checker: &mut Checker) {
        let mut require = |holds: bool, inner: &str, cause: &str| {
            if !holds {
                checker.report_at(&format!("{field}.{inner}"), cause);
            }
        };
        require(self.fights <= 12, "fights", "a stretch has at most 12 fights");
        let mut kinds = content.games.iter().map(|(_, game)| game).filter(|game| game.like == Like::Night);
        let has_a_fight = self.fights == 0 || kinds.any(|game| game.meeting.comes_to(self.arena, behind));
        require(has_a_fight, "fights", "no game that is `like: night` can come first here");
        require(
            self.mix.iter().any(|it| it.comes_to(self.arena, 1)),
            "mix",
            "nothing can come to its first fight",
        );
        for (index, Entrant { kind, weight, .. }) in self.mix.iter().enumerate() {
            let is_an_enemy = content.kinds[*kind].mind.is_some();
            require(is_an_enemy, &format!("mix.{index}.kind"), "this has no mind, so it cannot be an enemy");
            require(
                weight.0.min(weight.1) > 0.0,
                &format!("mix.{index}.weight"),
                "weights must be more than 0",
            );
        }
        require(content.kinds[self.boss.kind].has(Trait::Boss), "boss.kind", "this is no boss");
        require((1..=100).contains(&self.boss.tier), "boss.tier", "a tier is from 1 to 100");
        let are_shares =
            [self.boss.extra_health, self.boss.damage].iter().all(|it| (0.0..=100.0).contains(it));
        require(are_shares, "boss", "its extra_health and its damage are from 0 to 100");
        require(self.perils.len() <= 16, "perils", "a stretch has at most 16 perils");
        for (index, peril) in self.perils.iter().enumerate().take(16) {
            let field = format!("{field}.perils.{index}.hazards");
            crate::arena::check_fixtures(
                &field,
                &peril.hazards,
                &content.arenas[self.arena],
                content,
                checker,
            );
        }
    }
}
