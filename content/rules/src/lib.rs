//! The content that decides a fight. Distances are view units, speeds are per second, y points down.

mod arena;
mod arts;
mod bots;
mod cue;
mod director;
mod finishers;
mod guttered;
mod kind;
mod mechanic;
mod modes;
mod moves;
mod rivals;
mod roster;
mod rules;

pub use arts::*;
pub use bots::*;
pub use cue::*;
pub use director::*;
pub use finishers::*;
pub use guttered::*;
pub use kind::*;
pub use mechanic::*;
pub use modes::*;
pub use moves::*;
use paperwick_api::id::{ArenaId, CueId, KindId, MoveId, ProjectileId};
use paperwick_api::setup::Skill;
pub use paperwick_base::arena::*;
use paperwick_base::loader::Loader;
pub use paperwick_base::pieces::*;
use paperwick_base::table::Table;
pub use rivals::*;
pub use rules::*;

#[derive(Clone, Debug)]
pub struct Rulebook {
    pub rules: Rules,
    pub director: Director,
    pub modes: Modes,
    pub arts: Arts,
    pub finishers: Finishers,
    pub bots: Bots,
    pub rivals: Rivals,
    pub kinds: Table<KindId, Kind>,
    pub moves: Table<MoveId, Move>,
    pub projectiles: Table<ProjectileId, Projectile>,
    pub arenas: Table<ArenaId, Arena>,
    pub cues: Table<CueId, Cue>,
    // These are made from the files above.
    novice: Level,
    expert: Level,
    wave_boss: Boss,
}

impl Rulebook {
    /// Reads every file before it gives up, so that one run reports them all.
    pub fn load(loader: &mut Loader) -> Option<Self> {
        let rules = loader.file("rules.ron");
        let director = loader.file("director.ron");
        let modes = loader.file("modes.ron");
        let arts = loader.file("arts.ron");
        let finishers = loader.file("finishers.ron");
        let bots = loader.file("bots.ron");
        let rivals = loader.file("rivals.ron");
        let cues = loader.many_per_file("cues");
        let kinds = loader.one_per_file("fighters");
        let moves = loader.many_per_file("moves");
        let projectiles = loader.many_per_file("projectiles");
        let arenas = loader.one_per_file("arenas");
        let (director, finishers): (Director, Finishers) = director.zip(finishers)?;
        let (bots, rivals): (Bots, Rivals) = bots.zip(rivals)?;
        Some(Self {
            novice: bots.novice.profile(&rivals),
            expert: bots.expert.profile(&rivals),
            wave_boss: Boss::of_the_waves(&director, &finishers),
            rules: rules?,
            director,
            modes: modes?,
            arts: arts?,
            finishers,
            bots,
            rivals,
            kinds,
            moves,
            projectiles,
            arenas,
            cues,
        })
    }

    pub fn level(&self, skill: Skill) -> &Level {
        match skill {
            Skill::Easy => &self.rivals.easy,
            Skill::Medium => &self.rivals.medium,
            Skill::Hard => &self.rivals.hard,
            Skill::Novice => &self.novice,
            Skill::Expert => &self.expert,
        }
    }

    /// How a kind behaves as a boss. One with no `boss` of its own takes the director's.
    pub fn boss(&self, kind: KindId) -> &Boss {
        self.kinds[kind].boss.as_ref().unwrap_or(&self.wave_boss)
    }

    pub fn check(&self, loader: &mut Loader) {
        self.rules.check(&mut loader.checker("rules.ron"));
        self.director.check(self, &mut loader.checker("director.ron"));
        self.modes.check(&mut loader.checker("modes.ron"));
        self.arts.check(self, &mut loader.checker("arts.ron"));
        self.finishers.check(&mut loader.checker("finishers.ron"));
        self.bots.check(&mut loader.checker("bots.ron"));
        self.rivals.check(&mut loader.checker("rivals.ron"));
        loader.check_each(&self.kinds, |kind, checker| kind.check(self, checker));
        loader.check_each(&self.moves, |action, checker| action.check(self, checker));
        loader.check_each(&self.projectiles, Projectile::check);
        loader.check_each(&self.arenas, |arena, checker| arena::check(arena, self, checker));
        loader.check_each(&self.cues, Cue::check);
    }
}

fn one() -> f32 {
    1.0
}
