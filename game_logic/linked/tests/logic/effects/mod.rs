//! Effects, numbers, markers and the camera, read from the draw commands that they make.

mod bursts;
mod camera;
mod data;
mod signs;

use std::sync::LazyLock;

use paperwick_api::draw::{Command, DrawList, Sprite, Viewpoint};
use paperwick_api::id::{CueId, ShapeId};
use paperwick_api::input::MatchInput;
use paperwick_api::output::Output;
use paperwick_api::profile::Settings;
use paperwick_api::setup::{BotKind, MatchSetup};
use paperwick_api::source::SourceFile;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_linked::MODULES;
use paperwick_query::report::{Moment, Report};
use paperwick_query::scene::Scene;
use paperwick_session::run;
use paperwick_state::Run;
use paperwick_view::{effects, vfx};

static FILES: LazyLock<Vec<SourceFile>> = LazyLock::new(|| {
    paperwick_content::folder::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../content/data").as_ref())
        .unwrap()
});
static CONTENT: LazyLock<Content> = LazyLock::new(|| paperwick_linked::load_content(&FILES).unwrap());

/// A run of the shipped content, and the settings that it is watched with.
#[derive(Clone)]
struct Watched {
    run: Run,
    settings: Settings,
    viewpoint: Viewpoint,
}

impl Watched {
    /// The hero alone, with nothing drawn around it by its rank.
    fn still() -> Self {
        Self::of(&MatchSetup::default())
    }

    fn bot(bot: BotKind, wave: u32) -> Self {
        Self::of(&MatchSetup { bot: Some(bot), wave, invincible: true, ..MatchSetup::default() })
    }

    fn of(setup: &MatchSetup) -> Self {
        Self {
            run: MODULES.begin(setup, &CONTENT).unwrap(),
            settings: Settings::default(),
            viewpoint: Viewpoint::default(),
        }
    }

    fn scene(&self) -> Scene<'_> {
        Scene {
            run: &self.run,
            content: &CONTENT,
            modules: &MODULES,
            settings: &self.settings,
            viewpoint: &self.viewpoint,
        }
    }

    /// One tick of the whole match.
    fn play(&mut self) -> Report {
        let (mut input, mut report) =
            (MatchInput { invincible: true, ..MatchInput::default() }, Report::default());
        run::let_bot_play(&mut self.run, &CONTENT, &MODULES, &mut input);
        run::step(&mut self.run, &CONTENT, &MODULES, &input, &mut report, &mut Output::default());
        report
    }

    /// A cue in front of the hero's chest.
    fn moment(&self, cue: &str) -> Moment {
        let at = self.run.fight.hero().position + vec2(60.0, -90.0);
        Moment {
            cue: CueId::named(cue),
            shake: None,
            at,
            direction: Vec2::X,
            subject: None,
            rig: None,
            by: None,
            damage: 0.0,
        }
    }

    /// One tick of the show alone.
    fn show(&mut self, moments: &[Moment]) {
        let report = Report { moments: moments.to_vec(), ..Report::default() };
        vfx::step(&mut self.run.vfx, &self.run.fight, &CONTENT, &report);
    }

    fn cue(&mut self, cue: &str) {
        self.show(&[self.moment(cue)]);
    }

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.show(&[]));
    }

    fn drawn(&self, passes: &[fn(&Scene, &mut DrawList)]) -> DrawList {
        let mut list = DrawList::default();
        passes.iter().for_each(|pass| pass(&self.scene(), &mut list));
        list
    }

    fn effects(&self) -> DrawList {
        self.drawn(&[|scene, list| effects::draw(scene, list).draw(list)])
    }

    fn effects_in_front(&self) -> DrawList {
        self.drawn(&[|scene, list| {
            let in_front = effects::draw(scene, list);
            list.commands.clear();
            in_front.draw(list);
        }])
    }

    fn overlay(&self) -> DrawList {
        self.drawn(&[effects::draw_overlay])
    }
}

fn stamps(list: &DrawList, shape: &str) -> Vec<Sprite> {
    let stamp = |command: &Command| match command {
        Command::Sprite(sprite) if sprite.shape == ShapeId::named(shape) => Some(*sprite),
        _ => None,
    };
    list.commands.iter().filter_map(stamp).collect()
}
