//! The people of the story, who are drawn and act but never fight.

use std::collections::BTreeMap;

use paperwick_api::Name;
use paperwick_api::color::Rgba;
use paperwick_api::id::{ClipId, CueId, KindId, RigId, ShapeId};
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

use super::{Beat, Direction, FleetPlan};
use crate::Content;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Cast {
    /// By the names that the story's directions use.
    pub people: BTreeMap<Name, PersonPlan>,
    /// Any person can make any of these.
    pub gestures: BTreeMap<Name, Gesture>,
    /// Who goes everywhere with the float, and writes on it.
    pub writer: Option<Writer>,
    /// The fighter that a speaker of the story is, so that the picture can show who is talking.
    pub guests: BTreeMap<String, KindId>,
    /// What `@fleet` brings on.
    pub fleet: Option<FleetPlan>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PersonPlan {
    /// Whose lines in the story are theirs.
    pub speaker: String,
    /// Its candle is never lit.
    pub rig: RigId,
    /// Their tint where no float's light falls.
    pub shade: Rgba,
    /// How much of the floats' light is added to that.
    pub lit: f32,
    /// Their place from the float while they follow it, and in a battle.
    pub stands: f32,
    /// Units a second.
    pub pace: f32,
    /// Its gait moves their legs.
    pub walk: ClipId,
    /// The gesture that they talk with, if they are making no other.
    pub talks: Name,
    /// The gesture that they paint with.
    pub paints: Name,
    /// Played as each of their lines begins.
    #[serde(default)]
    pub voice: Option<CueId>,
    /// How they look unless a gesture says otherwise.
    pub face: Countenance,
    /// Their other looks, which gestures ask for by name.
    #[serde(default)]
    pub faces: BTreeMap<Name, Countenance>,
    /// Takes the place of the eyes now and then.
    pub blink: ShapeId,
    /// Takes turns with the mouth while they talk.
    pub open_mouth: ShapeId,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Countenance {
    /// On the head's bone.
    pub eyes: ShapeId,
    /// Likewise.
    pub mouth: ShapeId,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gesture {
    /// Played from 0 to 1.
    pub clip: ClipId,
    /// How long that takes.
    pub lasts: Ticks,
    /// What follows it.
    #[serde(default)]
    pub then: AfterGesture,
    /// One of the person's `faces`. Whoever lacks it keeps their usual one.
    #[serde(default)]
    pub face: Option<Name>,
    /// Held in the near hand, in place of whatever the rig has there.
    #[serde(default)]
    pub holds: Option<ShapeId>,
    /// Played as it begins.
    #[serde(default)]
    pub cue: Option<CueId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum AfterGesture {
    /// The last pose is kept until the next direction.
    #[default]
    Hold,
    /// It goes round again.
    Repeat,
    /// The person stands easy.
    Rest,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Writer {
    /// One of the `people`.
    pub person: Name,
    /// The gesture for a word in hand.
    pub writes: Name,
    /// For a wrong key.
    pub slips: Name,
    /// For a blow that hurts the float, and for its fall.
    pub winces: Name,
    /// For a battle that is won.
    pub wins: Name,
}

impl Cast {
    pub(super) fn check(&self, content: &Content, checker: &mut Checker) {
        let story = &content.inkroad.story;
        let mut gestures = Vec::new();
        for (name, person) in &self.people {
            let field = |field: &str| format!("people.{name}.{field}");
            let cause = format_args!("the story has no speaker named \"{}\"", person.speaker);
            // A mod may bring a story that has no part for them.
            let mut steps = story.scenes.values().flatten();
            let has_a_part =
                steps.any(|it| matches!(&it.beat, Beat::Direct(Direction::Person(who, _)) if who == name));
            checker.require(
                !has_a_part || story.speakers.contains_key(&person.speaker),
                &field("speaker"),
                cause,
            );
            checker.within(&field("pace"), person.pace, 10.0, 2000.0);
            checker.within(&field("stands"), person.stands, -1000.0, 1000.0);
            checker.within(&field("lit"), person.lit, 0.0, 4.0);
            let has_gait = content.figures.clips[person.walk].gait.is_some();
            checker.require(has_gait, &field("walk"), "this clip has no gait");
            gestures.extend([(field("talks"), person.talks), (field("paints"), person.paints)]);
        }
        if let Some(Writer { person, writes, slips, winces, wins }) = self.writer {
            let cause = format_args!("there is no person named \"{person}\"");
            checker.require(self.people.contains_key(&person), "writer.person", cause);
            gestures.extend([writes, slips, winces, wins].map(|name| (format!("writer.{name}"), name)));
        }
        for (field, name) in gestures {
            let cause = format_args!("there is no gesture named \"{name}\"");
            checker.require(self.gestures.contains_key(&name), &field, cause);
        }
        for (name, gesture) in &self.gestures {
            checker.within(&format!("gestures.{name}.lasts"), gesture.lasts.0 as f32, 1.0, 3600.0);
            if let Some(face) = gesture.face {
                let is_anyones = self.people.values().any(|person| person.faces.contains_key(&face));
                let cause = format_args!("nobody has a face named \"{face}\"");
                checker.require(is_anyones, &format!("gestures.{name}.face"), cause);
            }
        }
        self.fleet.iter().for_each(|fleet| fleet.check(checker));
    }
}
