//! The story's directions for its people, its props, its scenery and the fleet.

use paperwick_api::Name;
use paperwick_api::id::{SceneryId, ShapeId};

use super::story::{name, number};
use crate::Content;

/// The furthest from the float that anything can be put.
const FURTHEST: f32 = 1500.0;

/// Places are from the float, and positive ahead of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Person(Name, Business),
    /// Puts a shape on the ground, or sends one that is there already.
    Prop(Name, f32),
    Scenery(Name),
    /// From the arena's left wall.
    Place(f32),
    Fleet(Manoeuvre),
}

/// What a person is told to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Business {
    Stands(f32),
    Goes(f32),
    Follows,
    Leaves(Way),
    Faces(Way),
    Does(Name),
    Rests,
    Paints(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manoeuvre {
    Gathers,
    Kindles,
    Bows,
    Sails,
    Sleeps,
}

fn way(text: &str) -> Result<Way, String> {
    match text {
        "left" => Ok(Way::Left),
        "right" => Ok(Way::Right),
        _ => Err(format!("\"{text}\" is neither left nor right")),
    }
}

fn manoeuvre(text: &str) -> Result<Manoeuvre, String> {
    match text {
        "gathers" => Ok(Manoeuvre::Gathers),
        "kindles" => Ok(Manoeuvre::Kindles),
        "bows" => Ok(Manoeuvre::Bows),
        "sails" => Ok(Manoeuvre::Sails),
        "sleeps" => Ok(Manoeuvre::Sleeps),
        _ => Err(format!("\"{text}\" is not one of gathers, kindles, bows, sails and sleeps")),
    }
}

impl Direction {
    /// `subject` is the command without its `@`. Gives `None` for what is no direction at all.
    pub(super) fn parse(subject: &str, words: &[&str]) -> Result<Option<Self>, String> {
        let place = |text| number(text, -FURTHEST, FURTHEST);
        let person = |business| name(subject).map(|who| Self::Person(who, business));
        Ok(Some(match (subject, words) {
            ("prop", &[shape, at]) => Self::Prop(name(shape)?, place(at)?),
            ("scenery", &[scenery]) => Self::Scenery(name(scenery)?),
            ("place", &[at]) => Self::Place(number(at, 0.0, 100_000.0)?),
            ("fleet", &[order]) => Self::Fleet(manoeuvre(order)?),
            (_, &["stands", at]) => person(Business::Stands(place(at)?))?,
            (_, &["goes", to]) => person(Business::Goes(place(to)?))?,
            (_, &["follows"]) => person(Business::Follows)?,
            (_, &["leaves", side]) => person(Business::Leaves(way(side)?))?,
            (_, &["faces", side]) => person(Business::Faces(way(side)?))?,
            (_, &["does", gesture]) => person(Business::Does(name(gesture)?))?,
            (_, &["rests"]) => person(Business::Rests)?,
            (_, &["paints", word]) => person(Business::Paints(name(word)?))?,
            _ => return Ok(None),
        }))
    }

    /// What it names that the content lacks.
    pub(super) fn fault(&self, content: &Content) -> Option<String> {
        let cast = &content.inkroad.cast;
        match self {
            Self::Person(who, _) if !cast.people.contains_key(who) => {
                Some(format!("there is no person named \"{who}\" in cast.ron"))
            }
            Self::Person(_, Business::Does(gesture)) if !cast.gestures.contains_key(gesture) => {
                Some(format!("there is no gesture named \"{gesture}\" in cast.ron"))
            }
            Self::Prop(shape, _) if !content.shapes.contains(ShapeId::named(shape)) => {
                Some(format!("there is no shape named \"{shape}\""))
            }
            Self::Scenery(scenery) if !content.look.sceneries.contains(SceneryId::named(scenery)) => {
                Some(format!("there is no scenery named \"{scenery}\""))
            }
            Self::Fleet(_) if cast.fleet.is_none() => Some("there is no fleet in cast.ron".into()),
            _ => None,
        }
    }
}
