//! Scenarios: a staged fight, timed inputs, and the events that must come of them.

mod write;

use paperwick_api::event::{Event, TimedEvent};
use paperwick_api::id::{ArenaId, ContentId, GameId, HazardId, KindId, MoveId, ProjectileId, StatusId};
use paperwick_api::input::{Action, MAX_PLAYERS};
use paperwick_api::setup::{BotKind, Difficulty};
use paperwick_api::source::Problem;
use paperwick_api::staging::Staging;
use paperwick_api::time::Ticks;
use paperwick_api::typing::Typed;
use paperwick_base::text;
use serde::Deserialize;
use serde_json::{Map, Value};
use strum::IntoEnumIterator;
pub use write::write;

use crate::Content;
use crate::schema::{Effect, Manner};

/// Ten hours.
const MOST_TICKS: Ticks = Ticks(10 * 60 * 60 * 60);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// A fight in progress, as the workbench saves it. It takes the place of the set-up, `hero` and
    /// `enemies`, and ticks go on from its own.
    #[serde(default)]
    pub from: Option<String>,
    #[serde(default)]
    pub seed: u64,
    #[serde(default)]
    pub difficulty: Difficulty,
    #[serde(default)]
    pub arena: Option<ArenaId>,
    /// Lets the director run, from this wave. Without it only `enemies` are there.
    #[serde(default)]
    pub wave: Option<u32>,
    #[serde(default)]
    pub bot: Option<BotKind>,
    #[serde(default)]
    pub invincible: bool,
    #[serde(default)]
    pub wider_parry: bool,
    #[serde(default)]
    pub hero: Placing,
    /// They get the ids 1, 2, 3 and so on.
    #[serde(default)]
    pub enemies: Vec<Placing>,
    #[serde(default)]
    pub inputs: Vec<TimedInput>,
    pub ticks: Ticks,
    pub expect: Vec<Expectation>,
    #[serde(skip)]
    source: (String, String),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Placing {
    /// Needed for an enemy.
    pub kind: Option<KindId>,
    pub x: Option<f32>,
    /// The ground if left out.
    pub y: Option<f32>,
    pub health: Option<f32>,
    /// For the hero.
    pub flow: f32,
    pub elite: bool,
    /// An enemy that does not think stands still, and does what `inputs` tell it.
    pub thinks: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimedInput {
    pub tick: Ticks,
    /// The id of the hero, 0, or of one of the first three enemies.
    #[serde(default)]
    pub who: usize,
    #[serde(default)]
    pub press: Vec<Action>,
    /// Down already, with no new press.
    #[serde(default)]
    pub keep: Vec<Action>,
    /// How far a stick leans, from 1 to 255.
    #[serde(default)]
    pub tilt: Option<u8>,
    /// The way that a stick points, each axis out of 127.
    #[serde(default)]
    pub aim: Option<[i8; 2]>,
    /// For how many ticks all of those last. 0 is a tap that is over within the tick.
    #[serde(default)]
    pub hold: Ticks,
    /// One of an enemy's techniques.
    #[serde(default)]
    pub perform: Option<MoveId>,
    #[serde(default)]
    pub stage: Option<Staging>,
    /// Up to 24 bytes of text, typed in that tick of an Inkroad run. That needs `from`.
    #[serde(default)]
    pub typed: Option<Typed>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    pub event: String,
    /// Fields that the event must have.
    #[serde(default)]
    pub with: Map<String, Value>,
    /// The first and last tick to look at.
    #[serde(default)]
    pub during: Option<(Ticks, Ticks)>,
    /// Exactly this often; at least once if left out.
    #[serde(default)]
    pub times: Option<usize>,
}

impl Scenario {
    pub fn parse(file: &str, bytes: &[u8], content: &Content) -> Result<Self, Vec<Problem>> {
        let text = text::decode(file, bytes).map_err(|problem| vec![problem])?;
        let (mut scenario, mentions) = text::parse_ron::<Self>(file, &text)?;
        let missing = mentions.iter().filter(|mention| match mention.kind {
            ArenaId::KIND => !content.arenas.contains(ArenaId::of(&mention.name)),
            KindId::KIND => !content.kinds.contains(KindId::of(&mention.name)),
            _ => !content.moves.contains(MoveId::of(&mention.name)),
        });
        let mut problems: Vec<Problem> = missing
            .map(|it| {
                text::problem_at(
                    file,
                    &text,
                    it.offset,
                    format!("there is no {} named \"{}\"", it.kind, it.name),
                )
            })
            .collect();
        scenario.source = (file.to_owned(), text);
        if problems.is_empty() {
            problems = scenario.faults(content);
        }
        if problems.is_empty() { Ok(scenario) } else { Err(problems) }
    }

    /// The number of the technique that an input asks for.
    pub fn technique(&self, input: &TimedInput, content: &Content) -> Option<u8> {
        let kind = &content.kinds[self.enemies.get(input.who.checked_sub(1)?)?.kind?];
        kind.techniques.iter().position(|technique| Some(technique.perform) == input.perform).map(|n| n as u8)
    }

    /// Every expectation that `events` do not meet, at its place in the file.
    pub fn judge(&self, events: &[TimedEvent]) -> Vec<Problem> {
        let events: Vec<_> = events.iter().map(|timed| (timed.tick, name_and_fields(&timed.event))).collect();
        let unmet = |(index, expected): (usize, &Expectation)| {
            let named = events.iter().filter(|(_, (name, _))| *name == expected.event);
            let fits = |(tick, (_, fields)): &&(Ticks, (String, Map<String, Value>))| {
                expected.during.is_none_or(|(first, last)| (first..=last).contains(tick))
                    && expected
                        .with
                        .iter()
                        .all(|(key, wanted)| fields.get(key).is_some_and(|had| same(had, wanted)))
            };
            let found = named.clone().filter(fits).count();
            let seen = named.take(5).map(|(tick, (_, fields))| {
                format!("\n  at tick {}: {}", tick.0, Value::from(fields.clone()))
            });
            let times = expected.times.map_or("at least once".into(), |times| format!("{times} time(s)"));
            let cause = || {
                format!(
                    "expected this \"{}\" {times}, and it came {found}{}",
                    expected.event,
                    seen.collect::<String>()
                )
            };
            (!expected.times.map_or(found > 0, |times| found == times))
                .then(|| self.problem("expect", "event", index, cause()))
        };
        self.expect.iter().enumerate().filter_map(unmet).collect()
    }

    fn faults(&self, content: &Content) -> Vec<Problem> {
        let mut faults = Vec::new();
        if self.ticks > MOST_TICKS {
            faults.push(self.problem(
                "ticks",
                "",
                0,
                format!("a scenario lasts at most {} ticks", MOST_TICKS.0),
            ));
        }
        if self.expect.is_empty() {
            faults.push(self.problem("expect", "", 0, "a scenario that expects nothing cannot fail".into()));
        }
        if self.from.is_some() && !self.enemies.is_empty() {
            faults.push(self.problem(
                "enemies",
                "",
                0,
                "with `from`, the enemies are in the saved run".into(),
            ));
        }
        if self.enemies.iter().any(|enemy| enemy.kind.is_none()) {
            faults.push(self.problem("enemies", "", 0, "each enemy needs a kind".into()));
        }
        for (index, input) in self.inputs.iter().enumerate() {
            let obeys = input.who == 0
                || self.from.is_some()
                || self.enemies.get(input.who - 1).is_some_and(|enemy| !enemy.thinks);
            if !obeys || input.who >= MAX_PLAYERS {
                let cause = "`who` is 0, or the id of one of the first three enemies that does not think";
                faults.push(self.problem("inputs", "tick", index, cause.into()));
            } else if input.tick >= self.ticks {
                faults.push(self.problem(
                    "inputs",
                    "tick",
                    index,
                    "this comes after the scenario ends".into(),
                ));
            } else if input.perform.is_some() && self.technique(input, content).is_none() {
                faults.push(self.problem(
                    "inputs",
                    "tick",
                    index,
                    "that move is not one of this fighter's techniques".into(),
                ));
            }
        }
        // A misspelt name would make `times: 0` pass for ever.
        let known: Vec<_> = Event::iter().map(|event| name_and_fields(&event)).collect();
        for (index, expected) in self.expect.iter().enumerate() {
            let cause = match known.iter().find(|(name, _)| *name == expected.event) {
                None => Some(format!("there is no event named \"{}\"", expected.event)),
                Some(_) if expected.during.is_some_and(|(first, last)| first > last.min(self.ticks)) => {
                    Some("`during` covers no tick of the scenario".into())
                }
                Some(_) if let Some(name) = expected.unknown_name(content) => {
                    Some(format!("nothing in the content is named \"{name}\""))
                }
                Some((name, fields)) => {
                    let stray = expected.with.keys().find(|key| !fields.contains_key(*key));
                    stray.map(|key| format!("a \"{name}\" event has no field \"{key}\""))
                }
            };
            faults.extend(cause.map(|cause| self.problem("expect", "event", index, cause)));
        }
        faults
    }

    /// A problem at the entry of `list` that has the `index`th `field`.
    fn problem(&self, list: &str, field: &str, index: usize, cause: String) -> Problem {
        let (file, text) = &self.source;
        let keys: Vec<&str> = std::iter::once(list).chain(std::iter::repeat_n(field, index + 1)).collect();
        text::problem_at(file, text, text::locate(text, &keys), cause)
    }
}

impl Expectation {
    /// A `source` or a move's `name` that no event could have.
    fn unknown_name(&self, content: &Content) -> Option<&str> {
        let is_known = |name: &str| {
            content.moves.contains(MoveId::of(name))
                || content.projectiles.contains(ProjectileId::of(name))
                || content.statuses.contains(StatusId::of(name))
                || content.hazards.contains(HazardId::of(name))
                || content.kinds.contains(KindId::of(name))
                || content.games.contains(GameId::of(name))
                || ["everyone", "pierce"].contains(&name)
                || content.all_rules().any(|rule| {
                    rule.has(|it| matches!(it, Effect::Announce(it, _) | Effect::Strike(_, _, Manner { name: Some(it), .. }) if it == name))
                })
        };
        ["source", "name"].iter().filter_map(|key| self.with.get(*key)?.as_str()).find(|name| !is_known(name))
    }
}

fn name_and_fields(event: &Event) -> (String, Map<String, Value>) {
    let tagged =
        serde_json::to_value(event).ok().and_then(|value| value.as_object()?.clone().into_iter().next());
    let (name, fields) = tagged.unwrap_or_default();
    (name, fields.as_object().cloned().unwrap_or_default())
}

/// Numbers agree if they would be printed alike, so `23.4` matches the nearest `f32`.
fn same(had: &Value, wanted: &Value) -> bool {
    match (had.as_f64(), wanted.as_f64()) {
        (Some(had), Some(wanted)) => (had - wanted).abs() < 1e-3,
        _ => had == wanted,
    }
}
