//! A staged fight that tests play by inputs, and the content to play it with. The tests in `linked` share it.

use std::path::Path;
use std::sync::LazyLock;

use paperwick_api::Name;
use paperwick_api::event::Event;
use paperwick_api::id::{FighterId, KindId, MoveId};
use paperwick_api::input::{Action, MatchInput, PlayerInput};
use paperwick_api::setup::{BotKind, MatchSetup};
use paperwick_api::source::SourceFile;
use paperwick_content::scenario::Placing;
use paperwick_content::{Content, folder};
use paperwick_fighter_ai::AI;
use paperwick_modes::MODES;
use paperwick_query::placing;
use paperwick_query::report::{Moment, Report};
use paperwick_query::world::World;
use paperwick_state::bot::Bot;
use paperwick_state::fight::{Fight, WaveStage};
use paperwick_state::fighter::Fighter;

use crate::RULES;

/// `path` is from the root of the repository.
pub fn files_in(path: &str) -> Vec<SourceFile> {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folder::read(&folders.find(|folder| folder.join("Cargo.lock").exists()).unwrap().join(path)).unwrap()
}

/// The first release's, with the templates that the host supplies to it.
pub fn released_files() -> Vec<SourceFile> {
    let templates = files_in("content/data").into_iter().filter(|file| file.path.starts_with("templates/"));
    files_in("tests/released/content").into_iter().chain(templates).collect()
}

pub fn load(files: &[SourceFile]) -> Content {
    Content::load(files, &|_| {}).unwrap_or_else(|problems| panic!("{problems:#?}"))
}

/// Content that is never retuned, with the fencer, the dummy and the yard beside it.
pub static CONTENT: LazyLock<Content> =
    LazyLock::new(|| load(&[released_files(), files_in("tests/fixtures")].concat()));

pub fn begin(setup: &MatchSetup, content: &Content) -> Result<Fight, String> {
    (MODES.begin)(setup, content, &RULES)
}

pub fn step(fight: &mut Fight, content: &Content, input: &MatchInput, report: &mut Report) {
    (RULES.step)(&mut World { fight, content, input, report, rules: &RULES, modes: &MODES, ai: &AI });
}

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
    pub fired: Vec<paperwick_state::open::Fired>,
    /// Of the latest tick.
    pub report: Report,
}

impl<'a> Bout<'a> {
    pub fn with_waves(content: &'a Content, setup: &MatchSetup) -> Self {
        let input = MatchInput { invincible: setup.invincible, ..MatchInput::default() };
        Self {
            content,
            fight: begin(setup, content).unwrap(),
            input,
            events: Vec::new(),
            moments: Vec::new(),
            fired: Vec::new(),
            report: Report { explains: true, ..Report::default() },
        }
    }

    /// No waves come, and the fighter stands at x = 2000 in the yard, facing right.
    pub fn staged(content: &'a Content, fighter: &str) -> Self {
        let setup = MatchSetup { fighter: name(fighter), arena: name("yard"), ..MatchSetup::default() };
        let mut bout = Self::with_waves(content, &setup);
        bout.fight.waves.stage = WaveStage::Staged;
        bout
    }

    pub fn fencer() -> Self {
        Self::staged(&CONTENT, "fencer")
    }

    pub fn heron() -> Self {
        Self::staged(&CONTENT, "heron")
    }

    pub fn at(mut self, x: f32, y: f32) -> Self {
        placing::place_hero(
            &mut self.fight,
            self.content,
            &RULES,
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
        placing::add_enemy(
            &mut self.fight,
            self.content,
            &RULES,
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

    /// Has `bot` play the first player's fighter for one tick.
    pub fn let_play(&mut self, bot: &mut Bot) -> &mut Self {
        self.input.players[0] = presses(bot, &self.fight, self.content);
        self.wait(1)
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let tick = self.fight.tick.0;
            self.report.clear();
            step(&mut self.fight, self.content, &self.input, &mut self.report);
            self.events.extend(self.report.events.iter().map(|&event| (tick, event)));
            self.fired.extend(&self.report.fired);
            self.moments.extend(&self.report.moments);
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

    /// How often the rule at this place in a list, from 1, has fired.
    pub fn firings(&self, host: &str, place: u32) -> usize {
        self.fired.iter().filter(|it| &it.of == host && it.rule == place).count()
    }

    pub fn parries(&self) -> usize {
        self.count(|event| matches!(event, Event::Parry { .. }))
    }
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, slack: f32) {
    assert!((actual - expected).abs() <= slack, "{actual} is not within {slack} of {expected}");
}

pub fn bot(kind: BotKind, seed: u64) -> Bot {
    Bot::of(&MatchSetup { bot: Some(kind), seed, ..MatchSetup::default() }).unwrap()
}

pub fn presses(bot: &mut Bot, fight: &Fight, content: &Content) -> PlayerInput {
    let mut input = MatchInput::default();
    (AI.play_bot)(bot, fight, content, &RULES, &mut input);
    input.players[0]
}

/// Until the bot falls, or for `ticks`.
pub fn played<'a>(content: &'a Content, kind: BotKind, setup: &MatchSetup, ticks: u32) -> Bout<'a> {
    let (mut bout, mut bot) = (Bout::with_waves(content, setup), bot(kind, setup.seed));
    while !bout.fight.over && bout.fight.tick.0 < ticks {
        bout.let_play(&mut bot);
    }
    bout
}
