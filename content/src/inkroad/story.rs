//! The story's script: its lines, and their parser. docs/tuning/inkroad.md describes the format.

use std::collections::{BTreeMap, BTreeSet};

use paperwick_api::Name;
use paperwick_api::color::Rgba;
use paperwick_api::id::{CueId, KindId, MoveId};
use paperwick_api::source::Problem;
use paperwick_api::time::Ticks;
use paperwick_base::text::{UNFINISHED_MERGE, is_conflict_marker};

use super::{Direction, is_typable};
use crate::Content;

pub const STORY: &str = "inkroad/upriver.story";
const MOST_LINES: usize = 20_000;
const MOST_CHOICES: usize = 3;
/// What fits its slip at the least size of text.
const LONGEST_LINE: usize = 220;
const LONGEST_CHOICE: usize = 70;
const COMMANDS: &str = "the commands are @camera ZOOM, @light LAMPS, @walk, @stop, @wait TICKS, @perform MOVE, \
    @guest FIGHTER, @guest performs MOVE, @guest leaves, @cue CUE, @place X, @scenery NAME, @prop SHAPE X, \
    @fleet ORDER, and @PERSON with stands X, goes X, follows, leaves SIDE, faces SIDE, does GESTURE, rests or \
    paints WORD";

#[derive(Clone, Debug, Default)]
pub struct Story {
    pub scenes: BTreeMap<Name, Vec<Step>>,
    pub speakers: BTreeMap<String, Rgba>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// Of the file, from 1.
    pub line: usize,
    pub only_if: Option<Test>,
    pub beat: Beat,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Beat {
    /// With no speaker it is narration.
    Say {
        speaker: Option<String>,
        text: String,
    },
    /// Those that stand together are offered together.
    Choice {
        word: Name,
        text: String,
        to: Name,
    },
    Label(Name),
    /// Only ever forwards, so that every scene ends.
    Jump(Name),
    Set {
        variable: Name,
        to: i32,
    },
    Add {
        variable: Name,
        amount: i32,
    },
    Camera(f32),
    Light(f32),
    Walk(bool),
    Wait(Ticks),
    Perform(Name),
    Guest(Option<Name>),
    GuestPerforms(Name),
    Cue(Name),
    Direct(Direction),
}

#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub variable: Name,
    /// The values that pass, or if it is `negated` those that do not.
    pub range: (i32, i32),
    pub negated: bool,
}

impl Step {
    pub fn applies(&self, variables: &BTreeMap<Name, i32>) -> bool {
        self.only_if.is_none_or(|Test { variable, range: (least, most), negated }| {
            (least..=most).contains(&variables.get(&variable).copied().unwrap_or(0)) != negated
        })
    }
}

/// The step at which a jump from `from` lands.
pub fn landing(steps: &[Step], from: usize, label: Name) -> Option<usize> {
    let is_it = |step: &Step| step.beat == Beat::Label(label);
    if label.as_str() == "end" {
        Some(steps.len())
    } else {
        Some(from + steps.get(from..)?.iter().position(is_it)?)
    }
}

fn fault(line: usize, cause: String) -> Problem {
    Problem { file: STORY.into(), line, column: 1, cause }
}

#[derive(Default)]
struct Parser {
    story: Story,
    variables: BTreeSet<Name>,
    scene: Option<Name>,
}

impl Story {
    pub fn parse(file: &str, text: &str) -> Result<Self, Vec<Problem>> {
        if text.lines().nth(MOST_LINES).is_some() {
            let cause = format!("a story may have at most {MOST_LINES} lines");
            return Err(vec![Problem { file: file.into(), ..fault(MOST_LINES + 1, cause) }]);
        }
        let (mut parser, mut problems) = (Parser::default(), Vec::new());
        for (whole, line) in text.lines().zip(1..) {
            if let Err(cause) = parser.read(whole.trim(), line) {
                let column = whole.chars().take_while(|it| it.is_whitespace()).count() + 1;
                problems.push(Problem { file: file.into(), column, ..fault(line, cause) });
            }
        }
        if problems.is_empty() { Ok(parser.story) } else { Err(problems) }
    }

    /// What can be wrong only in a whole scene, or beside the rest of the content.
    pub(super) fn problems(&self, content: &Content) -> Vec<Problem> {
        let steps = self.scenes.values().flat_map(|steps| (0..steps.len()).map(move |index| (steps, index)));
        steps
            .filter_map(|(steps, index)| Some(fault(steps[index].line, cause_at(steps, index, content)?)))
            .collect()
    }
}

fn cause_at(steps: &[Step], index: usize, content: &Content) -> Option<String> {
    let lacks = |what: &str, name: &Name, is_there: bool| {
        (!is_there).then(|| format!("there is no {what} named \"{name}\""))
    };
    let lands = |to: Name| {
        landing(steps, index, to)
            .is_none()
            .then(|| format!("there is no label \"{to}\" further on in this scene"))
    };
    match &steps[index].beat {
        Beat::Jump(to) => lands(*to),
        Beat::Choice { word, to, .. } => {
            let earlier = steps[..index].iter().rev().map_while(|step| match &step.beat {
                Beat::Choice { word, .. } => Some(word),
                _ => None,
            });
            match earlier.clone().find(|other| other.chars().next() == word.chars().next()) {
                Some(other) => Some(format!("\"{word}\" begins as \"{other}\" does, and is offered with it")),
                None if earlier.count() >= MOST_CHOICES => {
                    Some(format!("there is room for {MOST_CHOICES} choices"))
                }
                None => lands(*to),
            }
        }
        Beat::Perform(name) | Beat::GuestPerforms(name) => {
            lacks("move", name, content.moves.contains(MoveId::named(name)))
        }
        Beat::Guest(Some(name)) => lacks("fighter", name, content.kinds.contains(KindId::named(name))),
        Beat::Cue(name) => lacks("cue", name, content.cues.contains(CueId::named(name))),
        Beat::Direct(direction) => direction.fault(content),
        _ => None,
    }
}

pub(super) fn name(text: &str) -> Result<Name, String> {
    let is_plain = !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || it == '_');
    Name::from(text)
        .ok()
        .filter(|_| is_plain)
        .ok_or_else(|| format!("\"{text}\" is not a name: up to 32 letters, digits and _"))
}

pub(super) fn number(text: &str, least: f32, most: f32) -> Result<f32, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("\"{text}\" is not a number from {least} to {most}"))
}

fn whole(text: &str) -> Result<i32, String> {
    text.parse().map_err(|_| format!("\"{text}\" is not a whole number"))
}

/// Word processors curl quotes and join dots, and the typeface has only the plain ones.
fn prose(text: &str, longest: usize) -> Result<String, String> {
    let text = text
        .trim()
        .replace(['\u{2018}', '\u{2019}'], "'")
        .replace(['\u{201c}', '\u{201d}'], "\"")
        .replace('\u{2026}', "...");
    match text.chars().count() {
        0 => Err("this says nothing".into()),
        length if length > longest => {
            Err(format!("this has {length} characters, and there is room for {longest}"))
        }
        _ => Ok(text),
    }
}

impl Parser {
    fn read(&mut self, text: &str, line: usize) -> Result<(), String> {
        let words: Vec<&str> = text.split_whitespace().collect();
        match words[..] {
            [] => {}
            [first, ..] if first.starts_with('#') => {}
            _ if is_conflict_marker(text) => return Err(UNFINISHED_MERGE.into()),
            ["speaker", ref who @ .., color] if !who.is_empty() => {
                let color = serde_json::from_value(color.into()).map_err(|error| error.to_string())?;
                let who = who.join(" ");
                if self.story.speakers.insert(who.clone(), color).is_some_and(|earlier| earlier != color) {
                    return Err(format!("a line above gives {who} another colour"));
                }
            }
            ["variable", variable] => self.variables.extend([name(variable)?]),
            ["==", scene] => {
                let scene = *self.scene.insert(name(scene)?);
                if self.story.scenes.insert(scene, Vec::new()).is_some() {
                    return Err(format!("there is already a scene named \"{scene}\""));
                }
            }
            _ => {
                let (only_if, rest) = match text.strip_prefix('[').map(|rest| rest.split_once(']')) {
                    Some(Some((test, rest))) => (Some(self.test(test)?), rest.trim()),
                    Some(None) => return Err("this [ has no ]".into()),
                    None => (None, text),
                };
                let step = Step { line, only_if, beat: self.beat(rest)? };
                let scene = self.scene.ok_or("this comes before the first scene, which begins `== name`")?;
                self.story.scenes.entry(scene).or_default().push(step);
            }
        }
        Ok(())
    }

    fn variable(&self, text: &str) -> Result<Name, String> {
        let variable = name(text)?;
        self.variables.get(&variable).copied().ok_or_else(|| format!("no line above says `variable {text}`"))
    }

    fn test(&self, text: &str) -> Result<Test, String> {
        let [variable, sign, value] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err("a test is written like [kind >= 2]".into());
        };
        let value = whole(value)?;
        let (range, negated) = match sign {
            "=" | "!=" => ((value, value), sign == "!="),
            ">=" | "<" => ((value, i32::MAX), sign == "<"),
            "<=" | ">" => ((i32::MIN, value), sign == ">"),
            _ => return Err(format!("\"{sign}\" is not one of = != < <= > >=")),
        };
        Ok(Test { variable: self.variable(variable)?, range, negated })
    }

    fn beat(&self, text: &str) -> Result<Beat, String> {
        if let Some(told) = text.strip_prefix('>') {
            return Ok(Beat::Say { speaker: None, text: prose(told, LONGEST_LINE)? });
        }
        if let Some(choice) = text.strip_prefix('*') {
            let parts =
                choice.split_once('|').and_then(|(word, rest)| Some((word.trim(), rest.rsplit_once("->")?)));
            let (word, (text, to)) =
                parts.ok_or("a choice is written like `* word | What it means -> label`")?;
            let word = name(word)
                .ok()
                .filter(|word| is_typable(word))
                .ok_or("a choice's word is all small letters")?;
            return Ok(Beat::Choice { word, text: prose(text, LONGEST_CHOICE)?, to: name(to.trim())? });
        }
        Ok(match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["--", label] => Beat::Label(name(label)?),
            ["->", label] => Beat::Jump(name(label)?),
            ["~", variable, "=", to] => Beat::Set { variable: self.variable(variable)?, to: whole(to)? },
            ["~", variable, "+=", amount] => {
                Beat::Add { variable: self.variable(variable)?, amount: whole(amount)? }
            }
            ["~", ..] => return Err("a variable is changed like `~ kind = 0` or `~ kind += -1`".into()),
            ["@camera", zoom] => Beat::Camera(number(zoom, 1.0, 2.0)?),
            ["@light", lamps] => Beat::Light(number(lamps, 0.0, 1.0)?),
            ["@walk"] => Beat::Walk(true),
            ["@stop"] => Beat::Walk(false),
            ["@wait", ticks] => Beat::Wait(Ticks(number(ticks, 0.0, 600.0)? as u32)),
            ["@perform", action] => Beat::Perform(name(action)?),
            ["@guest", "leaves"] => Beat::Guest(None),
            ["@guest", "performs", action] => Beat::GuestPerforms(name(action)?),
            ["@guest", kind] => Beat::Guest(Some(name(kind)?)),
            ["@cue", cue] => Beat::Cue(name(cue)?),
            [command, ref words @ ..] if command.starts_with('@') => {
                Beat::Direct(Direction::parse(&command[1..], words)?.ok_or(COMMANDS)?)
            }
            _ => {
                let (speaker, said) =
                    text.split_once(':').ok_or("this is neither `Speaker: words` nor `> narration`")?;
                if !self.story.speakers.contains_key(speaker.trim()) {
                    return Err(format!("no line above says `speaker {} #colour`", speaker.trim()));
                }
                Beat::Say { speaker: Some(speaker.trim().into()), text: prose(said, LONGEST_LINE)? }
            }
        })
    }
}
