//! Ids of named content.
//!
//! An id is the hash of a name. So it means the same thing after content is added, removed or
//! reordered under a running fight, and code can name content in a constant.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

/// The id of one kind of content.
pub trait ContentId: Copy + Eq + fmt::Debug {
    /// What a message calls this kind.
    const KIND: &'static str;
    fn of(name: &str) -> Self;
    fn bits(self) -> u32;
}

macro_rules! content_ids {
    ($($id:ident: $kind:literal,)*) => {$(
        #[doc = concat!("Names one ", $kind, ". Content writes it as a string.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[serde(transparent)]
        pub struct $id(u32);

        impl $id {
            pub const fn named(name: &str) -> Self {
                Self(hash(name))
            }
        }

        impl ContentId for $id {
            const KIND: &'static str = $kind;
            fn of(name: &str) -> Self {
                Self::named(name)
            }
            #[inline]
            fn bits(self) -> u32 {
                self.0
            }
        }

        impl<'de> Deserialize<'de> for $id {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                if deserializer.is_human_readable() {
                    deserializer.deserialize_any(NameOrHash($kind)).map(Self)
                } else {
                    u32::deserialize(deserializer).map(Self)
                }
            }
        }
    )*};
}

content_ids! {
    ArenaId: "arena",
    ClipId: "clip",
    CueId: "cue",
    FinisherId: "finisher",
    GameId: "game",
    CourseId: "course",
    HazardId: "hazard",
    InstrumentId: "instrument",
    KindId: "fighter",
    LineId: "line",
    MaterialId: "material",
    MoveId: "move",
    PictureId: "picture",
    ProjectileId: "projectile",
    RigId: "rig",
    SampleId: "sample",
    SceneryId: "scenery",
    ShapeId: "shape",
    StatusId: "status",
    ThemeId: "theme",
    VariableId: "variable",
}

/// Declares constants for the content that code refers to, and `NAMES`, which is checked at load.
#[macro_export]
macro_rules! named_ids {
    ($id:ty { $($constant:ident = $name:literal,)* }) => {
        $(pub const $constant: $id = <$id>::named($name);)*
        pub const NAMES: &[&str] = &[$($name),*];
    };
}

/// FNV-1a. The loader refuses two names of one kind with the same hash.
const fn hash(name: &str) -> u32 {
    hash_on(0x811c_9dc5, name)
}

/// The hash of the name that has `hash`, with `name` after it.
pub const fn hash_on(mut hash: u32, name: &str) -> u32 {
    let mut index = 0;
    while index < name.len() {
        hash = (hash ^ name.as_bytes()[index] as u32).wrapping_mul(0x0100_0193);
        index += 1;
    }
    hash
}

/// A place where a text refers to content by name.
#[derive(Clone, Debug)]
pub struct Mention {
    pub kind: &'static str,
    pub name: String,
    /// In bytes from the start of the text.
    pub offset: usize,
}

impl Mention {
    /// The kind of one that names nothing, and whose `name` is the cause of a fault.
    pub const FAULT: &str = "fault";
}

// Serde hands a `Deserialize` no context, and a thread-local would pin a reloadable library in memory.
// So a name is filed under the text that its address lies in.
static OPEN: Mutex<Vec<(RangeInclusive<usize>, Vec<Mention>)>> = Mutex::new(Vec::new());
static CLOSED: Condvar = Condvar::new();

/// Closes the text that starts there, even if its parser panics.
struct Reading(usize);

impl Drop for Reading {
    fn drop(&mut self) {
        lock(&OPEN).retain(|(text, _)| *text.start() != self.0);
        CLOSED.notify_all();
    }
}

/// Runs `parse` and lists every id that it read from `text`, so that no schema can forget to check one.
pub fn with_mentions<T>(text: &str, parse: impl FnOnce() -> T) -> (T, Vec<Mention>) {
    let (start, end) = (text.as_ptr().addr(), text.as_ptr().addr() + text.len());
    // Threads take turns only at the same text.
    let overlaps = |other: &RangeInclusive<usize>| *other.start() <= end && start <= *other.end();
    let open = CLOSED.wait_while(lock(&OPEN), |open| open.iter().any(|(other, _)| overlaps(other)));
    open.unwrap_or_else(PoisonError::into_inner).push((start..=end, Vec::new()));
    let _reading = Reading(start);
    let parsed = parse();
    let mentions =
        lock(&OPEN).iter_mut().find(|it| it.0.contains(&start)).map(|it| std::mem::take(&mut it.1));
    (parsed, mentions.unwrap_or_default())
}

/// `name` must lie inside the text that is being parsed.
pub fn note_mention(kind: &'static str, name: &str) {
    note(kind, name, name.to_owned());
}

/// For a fault inside a string, whose place serde could not give. `at` is the text from there on.
pub fn note_fault(at: &str, cause: String) {
    note(Mention::FAULT, at, cause);
}

fn note(kind: &'static str, at: &str, name: String) {
    let at = at.as_ptr().addr();
    if let Some((text, mentions)) = lock(&OPEN).iter_mut().find(|(text, _)| text.contains(&at)) {
        mentions.push(Mention { kind, name, offset: at - text.start() });
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct NameOrHash(&'static str);

impl<'de> Visitor<'de> for NameOrHash {
    type Value = u32;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the name of a {} in quotes, with no escapes", self.0)
    }

    fn visit_borrowed_str<E: Error>(self, name: &'de str) -> Result<u32, E> {
        note_mention(self.0, name);
        Ok(hash(name))
    }

    // JSON, the form of a saved state, gives every number as a `u64`. RON gives the narrowest type,
    // so refusing those keeps a number in content from passing as an unchecked id.
    fn visit_u64<E: Error>(self, bits: u64) -> Result<u32, E> {
        u32::try_from(bits).map_err(E::custom)
    }

    fn visit_u32<E: Error>(self, number: u32) -> Result<u32, E> {
        Err(E::invalid_type(serde::de::Unexpected::Unsigned(number.into()), &self))
    }

    fn visit_u16<E: Error>(self, number: u16) -> Result<u32, E> {
        self.visit_u32(number.into())
    }

    fn visit_u8<E: Error>(self, number: u8) -> Result<u32, E> {
        self.visit_u32(number.into())
    }
}

/// One fighter in a match. The first player's is 0, and none is used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FighterId(pub u32);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn texts_that_are_read_at_once_keep_their_own_names_and_a_panic_leaves_none_open() {
        let texts = ["one reed", "a second lamp"].map(String::from);
        let places =
            |mentions: Vec<Mention>| Vec::from_iter(mentions.into_iter().map(|it| (it.name, it.offset)));
        assert!(std::panic::catch_unwind(|| with_mentions(&texts[0], || panic!("on purpose"))).is_err());
        let (second, first) = with_mentions(&texts[0], || {
            let note_both =
                || [&texts[0][4..], &texts[1][9..], "stray"].map(|name| note_mention("shape", name));
            with_mentions(&texts[1], note_both).1
        });
        assert_eq!([first, second].map(places), [[("reed".into(), 4)], [("lamp".into(), 9)]]);
    }
}
