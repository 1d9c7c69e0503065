//! All that designers edit, parsed and checked. The two large schemas are crates of their own, named here as
//! modules, so that a new field in one does not compile the other again.

pub mod course;
pub mod inkroad;
pub mod practice;
pub mod scenario;
pub mod tutorial;

use std::ops::{Deref, DerefMut};

use figure::Stroke;
use loader::Loader;
pub use paperwick_animation::{effect, figure, look};
use paperwick_api::Media;
use paperwick_api::combat::BareName;
use paperwick_api::id::{CourseId, KindId, RigId, ShapeId};
use paperwick_api::setup::Mode;
use paperwick_api::shape::Shape;
use paperwick_api::source::{Problem, SourceFile};
pub use paperwick_base::{disk, folder, loader, memo, table, template, text};
use paperwick_look::pictures;
pub use paperwick_look::{audio, interface};
pub use paperwick_rulebook as schema;
use schema::{Move, Rulebook, Trait};
use table::Table;

/// A whole content folder, parsed and checked: every id in it names something that is there.
#[derive(Clone, Debug)]
pub struct Content {
    /// Its fields read as the content's own: `content.moves`.
    rulebook: Rulebook,
    pub shapes: Table<ShapeId, Shape>,
    pub figures: figure::Figures,
    pub look: look::Look,
    pub effects: effect::Effects,
    pub audio: audio::Audio,
    pub interface: interface::Interface,
    pub practice: practice::Practice,
    pub tutorial: tutorial::Tutorial,
    pub courses: Table<CourseId, course::Course>,
    pub inkroad: inkroad::Inkroad,
}

impl Deref for Content {
    type Target = Rulebook;
    #[inline(always)]
    fn deref(&self) -> &Rulebook {
        &self.rulebook
    }
}

impl DerefMut for Content {
    fn deref_mut(&mut self) -> &mut Rulebook {
        &mut self.rulebook
    }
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
            content.check(&mut loader);
        }
        if let Some(content) = content.as_mut().filter(|_| loader.is_clean()) {
            let playable = content.kinds.iter().filter(|(_, kind)| !kind.stances.is_empty());
            let warm: Vec<RigId> = playable.flat_map(|(_, kind)| &kind.looks).map(|look| look.rig).collect();
            content.bill_games();
            content.figures.add_twins(&warm, &mut content.shapes);
        }
        loader.finish(content)
    }

    /// Fills the [`memo`] for a load that is to come.
    pub fn parse_ahead(files: &[SourceFile]) {
        Self::parse(&mut Loader::new(files));
    }

    /// The same from the last file backwards, for a second thread.
    pub fn meet_half_way(files: &[SourceFile]) {
        let loader = &mut Loader::new(files);
        inkroad::Inkroad::load(loader);
        interface::Interface::load(loader);
        audio::Audio::load(loader);
        pictures::effects(loader);
    }

    /// Reads every file before it gives up, so that one run reports them all.
    fn parse(loader: &mut Loader) -> Option<Self> {
        let rulebook = Rulebook::load(loader);
        let shapes = pictures::shapes(loader);
        let figures = pictures::figures(loader, &shapes);
        let look = pictures::look(loader);
        let effects = pictures::effects(loader);
        let audio = audio::Audio::load(loader);
        let interface = interface::Interface::load(loader);
        let practice = loader.file(practice::FILE);
        let tutorial = loader.file(tutorial::FILE);
        let courses = loader.one_per_file("trials");
        let inkroad = inkroad::Inkroad::load(loader);
        Some(Self {
            rulebook: rulebook?,
            shapes,
            figures: figures?,
            look: look?,
            effects: effects?,
            audio: audio?,
            interface: interface?,
            practice: practice?,
            tutorial: tutorial?,
            courses,
            inkroad: inkroad?,
        })
    }

    fn check(&self, loader: &mut Loader) {
        let cues: Vec<_> = self.cues.iter().map(|(id, _)| id).collect();
        let projectiles: Vec<_> = self.projectiles.entries().iter().map(|entry| entry.name).collect();
        self.rulebook.check(loader);
        self.figures.check(loader);
        // These are what is most often tuned, and a reload should not wait on what they cannot affect.
        loader.once_but_for("look and sound", &["fighters/", "moves/"], |loader| {
            self.look.check(&self.shapes, loader);
            self.effects.check(&cues, &projectiles, loader);
            self.audio.check(&self.cues, loader);
        });
        loader.check_each(&self.hazards, |hazard, checker| {
            let is_there = hazard.prop.is_none_or(|name| self.effects.props.of_hazard(&name).is_some());
            checker.require(is_there, "prop", "show/props.ron has no such entry under `hazards`");
        });
        self.interface.check(&|kind| self.kinds[kind].has(Trait::Boss), loader);
        for achievement in &self.interface.achievements {
            let interface::Feat::Finishers(names) = &achievement.feat else { continue };
            for BareName(name) in
                names.iter().filter(|it| self.finishers.all().all(|(name, _)| *name != it.0))
            {
                loader.report(
                    "interface/achievements.ron",
                    &[name],
                    format!("there is no finisher named {name}"),
                );
            }
        }
        if self.river.is_none() && self.interface.company.bills.iter().any(|bill| bill.mode == Mode::Night) {
            loader.report("interface/company.ron", &["bills"], "the mode `night` needs the file night.ron");
        }
        self.practice.check(&mut loader.checker(practice::FILE));
        self.tutorial.check(self, &mut loader.checker(tutorial::FILE));
        loader.check_each(&self.courses, |course, checker| course.check(self, checker));
        for entry in self.courses.entries() {
            if self.kinds.get(KindId::named(&entry.name)).is_none_or(|kind| kind.stances.is_empty()) {
                loader.report(&entry.file, &[], format!("no playable fighter is named {}", entry.name));
            }
        }
        self.inkroad.check(self, loader);
    }

    fn bill_games(&mut self) {
        let bills = &mut self.interface.company.bills;
        let games = self.rulebook.games.entries().iter().filter(|it| it.value.like != schema::Like::Night);
        for table::Entry { name, value: game, .. } in games {
            let like = bills
                .iter()
                .find(|bill| bill.mode == game.mode() && !bill.guttered && !bill.series)
                .or(bills.first());
            let Some(mut bill) = like.cloned() else { return };
            (bill.game, bill.mode, bill.guttered, bill.series) = (Some(*name), game.mode(), false, false);
            (bill.title, bill.text) = (game.title.clone(), game.about.clone());
            bill.badge.emblem = game.emblem.unwrap_or(bill.badge.emblem);
            bill.badge.color = game.color.unwrap_or(bill.badge.color);
            bills.push(bill);
        }
    }

    pub fn media(&self) -> Media {
        let shapes = self.shapes.iter().map(|(id, shape)| (id, shape.clone())).collect();
        Media { shapes, audio: self.audio.library(), roster: self.roster() }
    }

    /// A move at an age in ticks.
    pub fn stroke(&self, rig: &figure::Rig, action: &Move, age: f32) -> Stroke<'_> {
        let draining = age - (action.windup + action.active).0 as f32 + 1.0;
        Stroke {
            clip: &self.figures.clips[rig.own(action.clip)],
            time: action.clip_time(age),
            spent: (draining / (self.figures.manner.smear.linger.0 as f32 + 1.0)).max(0.0),
            reach: action.hit.as_ref().map_or(0.0, |hit| hit.area.reach()),
        }
    }
}
