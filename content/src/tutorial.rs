//! First Light: its lessons, their tasks and their words. `tutorial.ron` explains each.

use paperwick_api::Name;
use paperwick_api::combat::Lean;
use paperwick_api::event::Art;
use paperwick_api::id::{KindId, MoveId, ProjectileId, ShapeId};
use paperwick_api::input::Action;
use paperwick_api::staging::Conduct;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use crate::Content;
use crate::interface::Label;

pub const FILE: &str = "tutorial.ron";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tutorial {
    pub title: String,
    pub offer: Label,
    pub farewell: Label,
    pub afterword: Label,
    pub skip: String,
    pub reading: Ticks,
    pub praise_lasts: Ticks,
    pub farewell_lasts: Ticks,
    pub foes_apart: Ticks,
    pub nudge_after: Ticks,
    pub least_health: f32,
    pub help: Help,
    pub lessons: Vec<Lesson>,
}

/// Slow motion for one who keeps being hit.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Help {
    pub after_slips: u32,
    pub lead: Ticks,
    pub speed: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub name: Name,
    pub title: String,
    pub emblem: ShapeId,
    pub line: String,
    pub nudge: String,
    pub praise: String,
    pub tasks: Vec<Task>,
    #[serde(default)]
    pub foes: Option<Foes>,
    #[serde(default)]
    pub flow: Flow,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum Flow {
    #[default]
    AsItIs,
    From(u8),
    /// This keeps the arts ready as well.
    Held(u8),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Foes {
    pub kind: KindId,
    #[serde(default = "once")]
    pub count: u32,
    #[serde(default)]
    pub conduct: Conduct,
    #[serde(default)]
    pub mortal: bool,
    #[serde(default)]
    pub breaks: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    pub goal: Goal,
    #[serde(default = "once")]
    pub times: u32,
    #[serde(default)]
    pub actions: Vec<Action>,
    /// A direction that is held with the heavy, if that comes first, and else with the last of them.
    #[serde(default)]
    pub with: Option<Lean>,
    pub text: String,
}

/// What a task asks for. `paperwick check` refuses one that its lesson makes impossible, such as a parry with
/// no foe attacking.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Goal {
    Run,
    Jump,
    Dash,
    Chain,
    Heavy,
    Parry,
    Dodge,
    Break,
    Finish,
    Flow,
    Stance,
    StrikeIn(usize),
    Link,
    Cast(Art),
    ShadowKill,
    Slide,
    /// A hit with the dive, or with its landing.
    Plunge,
    WallJump,
    Block,
    /// A hit with this move or projectile.
    Land(Name),
    /// A `mechanic` event of this name, such as `bounce`.
    Mechanic(Name),
}

fn once() -> u32 {
    1
}

impl Goal {
    /// How many stances a fighter needs in order to do it.
    pub fn stances(self) -> usize {
        match self {
            Self::Stance | Self::Link => 2,
            Self::StrikeIn(stance) => stance.saturating_add(1),
            _ => 1,
        }
    }
}

impl Tutorial {
    pub(crate) fn check(&self, content: &Content, checker: &mut Checker) {
        checker.within("least_health", self.least_health, 0.01, 1.0);
        checker.within("help.speed", self.help.speed, 0.05, 1.0);
        check_lessons("lessons", &self.lessons, 12, content, checker);
    }
}

pub(crate) fn check_lessons(
    list: &str,
    lessons: &[Lesson],
    most: usize,
    content: &Content,
    checker: &mut Checker,
) {
    checker.require(
        (1..=most).contains(&lessons.len()),
        list,
        format_args!("there is room for 1 to {most} {list}"),
    );
    for (index, lesson) in lessons.iter().enumerate() {
        let field = format!("{list}{}", ".name".repeat(index + 1));
        let is_new = lessons[..index].iter().all(|earlier| earlier.name != lesson.name);
        checker.require(is_new, &field, "an earlier lesson has this name");
        checker.require((1..=3).contains(&lesson.tasks.len()), &field, "a lesson has room for 1 to 3 tasks");
        for task in &lesson.tasks {
            checker.require(task.times > 0, &field, "a task is done at least once");
            checker.require(task.actions.len() <= 2, &field, "a task shows at most 2 actions");
            if let Some(lack) = lesson.lack(task, content) {
                checker.require(false, &field, format_args!("\"{}\" cannot be done: {lack}", task.text));
            }
        }
    }
}

impl Lesson {
    /// What would leave a player stuck at this task.
    fn lack(&self, task: &Task, content: &Content) -> Option<&'static str> {
        let needs = |has: bool, lack| (!has).then_some(lack);
        let foes = match (task.goal, &self.foes) {
            (Goal::Run | Goal::Jump | Goal::Dash | Goal::Stance | Goal::Slide | Goal::WallJump, _) => {
                return None;
            }
            (Goal::Land(name), _)
                if !content.moves.contains(MoveId::named(&name))
                    && !content.projectiles.contains(ProjectileId::named(&name)) =>
            {
                return Some("no move or projectile has that name");
            }
            (Goal::Cast(art), _) => {
                let enough =
                    |level| content.arts.on(art).is_some_and(|it| f32::from(level) >= it.flow_needed());
                return needs(
                    matches!(self.flow, Flow::Held(level) if enough(level)),
                    "the art needs its Flow held",
                );
            }
            (_, None) => return Some("it needs foes"),
            (_, Some(foes)) => foes,
        };
        let attack = match foes.conduct {
            Conduct::Repeat(name) => {
                let known = content.attacks_of(&content.kinds[foes.kind]);
                known.into_iter().find(|&id| id == MoveId::named(&name)).map(|id| &content.moves[id])
            }
            _ => None,
        };
        needs((1..=6).contains(&foes.count), "there must be 1 to 6 foes").or(match task.goal {
            Goal::Parry | Goal::Block => needs(
                attack.is_some_and(|it| !it.is_unblockable()),
                "the foe must repeat a parryable attack of its own",
            ),
            Goal::Dodge => needs(attack.is_some(), "the foe must repeat an attack of its own"),
            Goal::Break | Goal::Finish => needs(foes.breaks, "the foe's posture must be one that `breaks`"),
            Goal::Flow => needs(task.times as f32 <= content.rules.flow.most, "Flow does not go so high"),
            Goal::ShadowKill => needs(matches!(self.flow, Flow::Held(_)), "the art needs its Flow held"),
            _ => None,
        })
    }
}
