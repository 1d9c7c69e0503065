//! The content that decides a fight. Distances are view units, speeds are per second, y points down.

mod aiming;
mod arena;
mod blows;
mod bots;
mod cue;
mod director;
mod finishers;
mod guttered;
mod kind;
mod modes;
mod moves;
mod open;
mod rivals;
mod river;
mod roster;
mod rules;

pub use aiming::*;
pub use blows::*;
pub use bots::*;
pub use cue::*;
pub use director::*;
pub use finishers::*;
pub use guttered::*;
pub use kind::*;
pub use modes::*;
pub use moves::*;
pub use open::*;
use paperwick_api::id::{
    ArenaId, CueId, GameId, HazardId, KindId, LineId, MoveId, ProjectileId, StatusId, VariableId,
};
use paperwick_api::setup::{Mode, Skill};
pub use paperwick_base::arena::*;
use paperwick_base::loader::Loader;
pub use paperwick_base::pieces::*;
use paperwick_base::table::Table;
pub use rivals::*;
pub use river::*;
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
    pub games: Table<GameId, Game>,
    pub lines: Table<LineId, Line>,
    pub river: Option<River>,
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
        let statuses = loader.many_per_file("statuses");
        let variables = loader.many_per_file("variables");
        let hazards = loader.many_per_file("hazards");
        let games = loader.one_per_file("games");
        let lines = loader.many_per_file("lines");
        let river = loader.optional_file("night.ron");
        let (director, finishers): (Director, Finishers) = director.zip(finishers)?;
        let (bots, rivals): (Bots, Rivals) = bots.zip(rivals)?;
        let mut book = Self {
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
            games,
            lines,
            river: river?,
        };
        for id in
            Vec::from_iter(book.kinds.iter().filter(|(_, kind)| !kind.stances.is_empty()).map(|(id, _)| id))
        {
            book.kinds[id].kit = book.arts.beside(&book.kinds[id].abilities);
        }
        Some(book)
    }

    pub fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        (self.kinds.iter().map(|(_, it)| &it.rules))
            .chain(self.moves.iter().map(|(_, it)| &it.rules))
            .chain(self.projectiles.iter().map(|(_, it)| &it.rules))
            .chain(self.statuses.iter().map(|(_, it)| &it.rules))
            .chain(self.hazards.iter().map(|(_, it)| &it.rules))
            .chain(self.games.iter().flat_map(|(_, it)| [&it.rules, &it.everyone]))
            .chain(self.lines.iter().map(|(_, it)| &it.rules))
            .chain([&self.rules.everyone])
            .flat_map(|list| list.iter())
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
        Ability::check_all(&self.arts.abilities, self, &mut loader.checker("arts.ron"));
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
        loader.check_each(&self.games, |game, checker| game.check(self, checker));
        loader.check_each(&self.lines, |line, checker| line.check(self, checker));
        self.river.iter().for_each(|river| river.check(self, &mut loader.checker("night.ron")));
        for game in self.games.entries().iter().filter(|it| it.name.parse::<Mode>().is_ok()) {
            loader.report(
                &game.file,
                &[],
                format!("{} is a mode of the game's own; give this another name", game.name),
            );
        }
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

fn yes() -> bool {
    true
}
