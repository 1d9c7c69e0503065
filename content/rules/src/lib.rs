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
mod open;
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
pub use open::*;
use paperwick_api::id::{ArenaId, CueId, HazardId, KindId, MoveId, ProjectileId, StatusId, VariableId};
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
    pub statuses: Table<StatusId, Status>,
    pub variables: Table<VariableId, Variable>,
    pub hazards: Table<HazardId, Hazard>,
    // These are made from the files above.
    pub triggers: Triggers,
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
        let statuses = loader.many_per_file("statuses");
        let variables = loader.many_per_file("variables");
        let hazards = loader.many_per_file("hazards");
        let (director, finishers): (Director, Finishers) = director.zip(finishers)?;
        let (bots, rivals): (Bots, Rivals) = bots.zip(rivals)?;
        let mut book = Self {
            triggers: Triggers::default(),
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
            statuses,
            variables,
            hazards,
        };
        book.triggers = Triggers::of(book.all_rules());
        Some(book)
    }

    fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        (self.rules.everyone.iter())
            .chain(self.kinds.iter().flat_map(|(_, it)| &it.rules))
            .chain(self.moves.iter().flat_map(|(_, it)| &it.rules))
            .chain(self.projectiles.iter().flat_map(|(_, it)| &it.rules))
            .chain(self.statuses.iter().flat_map(|(_, it)| &it.rules))
            .chain(self.hazards.iter().flat_map(|(_, it)| &it.rules))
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
        loader.check_each(&self.projectiles, |projectile, checker| projectile.check(self, checker));
        check_rules(
            ("everyone", &self.rules.everyone),
            Holder::Fighter,
            None,
            self,
            &mut loader.checker("rules.ron"),
        );
        loader.check_each(&self.statuses, |status, checker| status.check(self, checker));
        loader.check_each(&self.hazards, |hazard, checker| hazard.check(self, checker));
        loader.check_each(&self.variables, |variable, checker| checker.positive("most", variable.most));
        for variable in self.variables.entries().iter().filter(|it| Quality::is_taken(&it.name)) {
            loader.report(
                &variable.file,
                &[&variable.name],
                format!("self.{} is the game's own; give this another name", variable.name),
            );
        }
        loader.check_each(&self.arenas, |arena, checker| arena::check(arena, self, checker));
        loader.check_each(&self.cues, Cue::check);
    }
}

fn one() -> f32 {
    1.0
}
