//! The schema, loader and validation of the RON files that designers edit.

pub mod audio;
pub mod effect;
pub mod figure;
pub mod folder;
pub mod inkroad;
pub mod interface;
pub mod loader;
pub mod look;
pub mod memo;
pub mod practice;
mod quick;
mod roster;
pub mod scenario;
pub mod schema;
pub mod table;
pub mod text;
pub mod tutorial;

use loader::Loader;
use paperwick_api::Media;
use paperwick_api::id::{ArenaId, CueId, KindId, MoveId, ProjectileId, ShapeId};
use paperwick_api::shape::Shape;
use paperwick_api::source::{Problem, SourceFile};
use schema::{Arena, Arts, Bots, Cue, Director, Finishers, Kind, Modes, Move, Projectile, Rivals, Rules};
use table::Table;

/// A whole content folder, parsed and checked: every id in it names something that is there.
#[derive(Clone, Debug)]
pub struct Content {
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
    pub shapes: Table<ShapeId, Shape>,
    pub figures: figure::Figures,
    pub look: look::Look,
    pub effects: effect::Effects,
    pub audio: audio::Audio,
    pub interface: interface::Interface,
    pub practice: practice::Practice,
    pub tutorial: tutorial::Tutorial,
    pub inkroad: inkroad::Inkroad,
}

impl Content {
    /// Parses and checks `files`, and gives every problem found, in order of file and line.
    ///
    /// `require` names the content that the caller's code refers to, with [`Loader::require`].
    pub fn load(files: &[SourceFile], require: &dyn Fn(&mut Loader)) -> Result<Self, Vec<Problem>> {
        let mut loader = Loader::new(files);
        let mut content = Self::parse(&mut loader);
        require(&mut loader);
        loader.check_references();
        // The deeper checks follow ids, so they wait until all of those are known to be good.
        if let Some(content) = content.as_ref().filter(|_| loader.is_clean()) {
            schema::check(content, &mut loader);
            content.figures.check(content, &mut loader);
            content.look.check(content, &mut loader);
            content.effects.check(content, &mut loader);
            content.audio.check(content, &mut loader);
            content.interface.check(content, &mut loader);
            content.practice.check(&mut loader.checker(practice::FILE));
            content.tutorial.check(content, &mut loader.checker(tutorial::FILE));
            content.inkroad.check(content, &mut loader);
        }
        content.iter_mut().for_each(|content| figure::add_cold_rigs(content, &loader));
        loader.finish(content)
    }

    /// Reads every file before it gives up, so that one run reports them all.
    fn parse(loader: &mut Loader) -> Option<Self> {
        let rules = loader.file("rules.ron");
        let director = loader.file("director.ron");
        let modes = loader.file("modes.ron");
        let arts = loader.file("arts.ron");
        let finishers = loader.file("finishers.ron");
        let bots = loader.file("bots.ron");
        let rivals = loader.file("rivals.ron");
        let cues = loader.many_per_file("cues");
        let shapes = loader.many_per_file("shapes");
        let figures = figure::Figures::load(loader, &shapes);
        let look = look::Look::load(loader);
        let effects = effect::Effects::load(loader);
        let audio = audio::Audio::load(loader);
        let interface = interface::Interface::load(loader);
        let (practice, tutorial) = (loader.file(practice::FILE), loader.file(tutorial::FILE));
        let inkroad = inkroad::Inkroad::load(loader);
        let kinds = loader.one_per_file("fighters");
        let moves = loader.many_per_file("moves");
        let projectiles = loader.many_per_file("projectiles");
        let arenas = loader.one_per_file("arenas");
        Some(Self {
            rules: rules?,
            director: director?,
            modes: modes?,
            arts: arts?,
            finishers: finishers?,
            bots: bots?,
            rivals: rivals?,
            kinds,
            moves,
            projectiles,
            arenas,
            cues,
            shapes,
            figures: figures?,
            look: look?,
            effects: effects?,
            audio: audio?,
            interface: interface?,
            practice: practice?,
            tutorial: tutorial?,
            inkroad: inkroad?,
        })
    }

    pub fn media(&self) -> Media {
        let shapes = self.shapes.iter().map(|(id, shape)| (id, shape.clone())).collect();
        Media { shapes, audio: self.audio.library(), roster: self.roster() }
    }
}
