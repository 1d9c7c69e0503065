//! A staged fight that tests play by inputs, and the content to play it with.

use game_logic::report::{Moment, Report};
use game_logic::{fight, scenario};
use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::id::{FighterId, KindId, MoveId};
use paperwick_api::input::{Action, MatchInput, PlayerInput};
use paperwick_api::setup::MatchSetup;
use paperwick_api::source::SourceFile;
use paperwick_content::scenario::Placing;
use paperwick_content::{Content, folder};
use paperwick_state::fight::{Fight, Stage};
use paperwick_state::fighter::Fighter;
use std::path::Path;
use std::sync::LazyLock;

pub fn files_in(path: &str) -> Vec<SourceFile> {
    folder::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

pub fn load(files: &[SourceFile]) -> Content {
    game_logic::session::load_content(files).unwrap_or_else(|problems| panic!("{problems:#?}"))
}

pub static SHIPPED_FILES: LazyLock<Vec<SourceFile>> = LazyLock::new(|| files_in("../content/data"));
/// The shipped content, with the fencer, the dummy and the yard beside it.
pub static CONTENT: LazyLock<Content> =
    LazyLock::new(|| load(&[SHIPPED_FILES.clone(), files_in("tests/content")].concat()));

pub fn name(text: &str) -> Name {
    Name::from(text).unwrap()
}

pub struct Bout<'a> {
    pub content: &'a Content,
    pub fight: Fight,
    /// Its `held` buttons stay down from tick to tick; its presses are cleared.
    pub input: MatchInput,
    pub events: Vec<(u32, Event)>,
    pub moments: Vec<Moment>,
}

impl<'a> Bout<'a> {
    pub fn with_waves(content: &'a Content, setup: &MatchSetup) -> Self {
        let input = MatchInput { invincible: setup.invincible, ..MatchInput::default() };
        Self {
            content,
            fight: fight::begin(setup, content).unwrap(),
            input,
            events: Vec::new(),
            moments: Vec::new(),
        }
    }

    /// No waves come, and the fighter stands at x = 2000 in the yard, facing right.
    pub fn staged(content: &'a Content, fighter: &str) -> Self {
        let setup = MatchSetup { fighter: name(fighter), arena: name("yard"), ..MatchSetup::default() };
        let mut bout = Self::with_waves(content, &setup);
        bout.fight.waves.stage = Stage::Staged;
        bout
    }

    pub fn fencer() -> Self {
        Self::staged(&CONTENT, "fencer")
    }

    pub fn heron() -> Self {
        Self::staged(&CONTENT, "heron")
    }

    pub fn at(mut self, x: f32, y: f32) -> Self {
        scenario::place_hero(
            &mut self.fight,
            self.content,
            &Placing { x: Some(x), y: Some(y), ..Placing::default() },
        );
        self
    }

    pub fn with_flow(mut self, flow: f32) -> Self {
        self.fight.fighters[0].flow.level = flow;
        self
    }

    /// Adds an enemy that does only what it is told, this far to the hero's right.
    pub fn against(mut self, kind: &str, offset: f32) -> Self {
        let x = Some(self.hero().position.x + offset);
        scenario::add_enemy(
            &mut self.fight,
            self.content,
            &Placing { kind: Some(KindId::named(kind)), x, ..Placing::default() },
        );
        self
    }

    /// Leaves every enemy with this much health.
    pub fn weakened(mut self, health: f32) -> Self {
        self.fight.fighters[1..].iter_mut().for_each(|enemy| enemy.health.now = health);
        self
    }

    pub fn hero(&self) -> &Fighter {
        self.fight.hero()
    }

    pub fn enemy(&self, id: u32) -> &Fighter {
        self.fight.fighter(FighterId(id)).expect("that enemy is gone")
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let (tick, mut report) = (self.fight.tick.0, Report::default());
            fight::step(&mut self.fight, self.content, &self.input, &mut report);
            self.events.extend(report.events.into_iter().map(|event| (tick, event)));
            self.moments.extend(report.moments);
            for player in &mut self.input.players {
                *player = PlayerInput { held: player.held, ..PlayerInput::default() };
            }
        }
        self
    }

    /// Gives the number of ticks that it took.
    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) -> u32 {
        let start = self.fight.tick.0;
        while !done(self) {
            assert!(self.fight.tick.0 - start < 6000, "it never happened");
            self.wait(1);
        }
        self.fight.tick.0 - start
    }

    /// A press that is over within one tick, which is then played.
    pub fn tap(&mut self, action: Action) -> &mut Self {
        self.input.players[0].pressed.insert(action);
        self.wait(1)
    }

    pub fn hold(&mut self, action: Action) -> &mut Self {
        self.input.players[0].press(action);
        self
    }

    pub fn release(&mut self, action: Action) -> &mut Self {
        self.input.players[0].held.remove(action);
        self
    }

    /// Has enemy 1 begin a move on the next tick.
    pub fn enemy_begins(&mut self, technique: &str) -> &mut Self {
        let techniques = &self.content.kinds[self.enemy(1).kind].techniques;
        let number = techniques.iter().position(|known| known.perform == MoveId::named(technique)).unwrap();
        self.input.players[1].technique = Some(number as u8);
        self
    }

    pub fn find<T>(&self, wanted: impl Fn(u32, Event) -> Option<T>) -> Vec<T> {
        self.events.iter().filter_map(|&(tick, event)| wanted(tick, event)).collect()
    }

    pub fn count(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|(_, event)| wanted(event)).count()
    }

    /// The amounts that a fighter has been dealt.
    pub fn damage_to(&self, id: u32) -> Vec<f32> {
        self.find(|_, event| match event {
            Event::Damage { to, amount, .. } if to.0 == id => Some(amount),
            _ => None,
        })
    }

    pub fn hero_moves(&self) -> Vec<String> {
        self.find(|_, event| match event {
            Event::Move { id: FighterId(0), name } => Some(name.to_string()),
            _ => None,
        })
    }

    pub fn parries(&self) -> usize {
        self.count(|event| matches!(event, Event::Parry { .. }))
    }
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, slack: f32) {
    assert!((actual - expected).abs() <= slack, "{actual} is not within {slack} of {expected}");
}
