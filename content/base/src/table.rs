//! Named content of one kind, looked up by id.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::{Index, IndexMut};

use paperwick_api::Name;
use paperwick_api::id::ContentId;

/// Iterates in the order of the files and of the entries in them, the same on every platform.
#[derive(Clone, Debug)]
pub struct Table<I, T> {
    entries: Vec<Entry<I, T>>,
    places: Places,
}

#[derive(Clone, Debug)]
pub struct Entry<I, T> {
    pub id: I,
    pub name: Name,
    /// The file that defines it.
    pub file: String,
    pub value: T,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: Places::default() }
    }
}

impl<I: ContentId, T> Table<I, T> {
    /// Adds an entry, or gives the one that already has its id.
    pub fn insert(&mut self, name: Name, file: &str, value: T) -> Result<I, &Entry<I, T>> {
        let id = I::of(&name);
        if let Some(place) = self.places.find(id.bits()) {
            return Err(&self.entries[place]);
        }
        self.places.0.insert(id.bits(), self.entries.len());
        self.entries.push(Entry { id, name, file: file.to_owned(), value });
        Ok(id)
    }

    pub fn get(&self, id: I) -> Option<&T> {
        self.places.find(id.bits()).map(|place| &self.entries[place].value)
    }

    pub fn contains(&self, id: I) -> bool {
        self.places.find(id.bits()).is_some()
    }

    pub fn name(&self, id: I) -> Name {
        self.entries[self.place(id)].name
    }

    pub fn entries(&self) -> &[Entry<I, T>] {
        &self.entries
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &T)> {
        self.entries.iter().map(|entry| (entry.id, &entry.value))
    }

    fn place(&self, id: I) -> usize {
        self.places.find(id.bits()).unwrap_or_else(|| panic!("the content has no {} {id:?}", I::KIND))
    }
}

impl<I: ContentId, T> Index<I> for Table<I, T> {
    type Output = T;
    fn index(&self, id: I) -> &T {
        &self.entries[self.place(id)].value
    }
}

impl<I: ContentId, T> IndexMut<I> for Table<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        let place = self.place(id);
        &mut self.entries[place].value
    }
}

/// Not generic, so that the look-up is compiled here, optimised, even for unoptimised logic.
#[derive(Clone, Debug, Default)]
struct Places(HashMap<u32, usize, BuildHasherDefault<AlreadyHashed>>);

impl Places {
    fn find(&self, bits: u32) -> Option<usize> {
        self.0.get(&bits).copied()
    }
}

#[derive(Default)]
struct AlreadyHashed(u64);

impl Hasher for AlreadyHashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("only ids are hashed");
    }

    fn write_u32(&mut self, bits: u32) {
        // The map uses both the lowest and the highest bits.
        self.0 = u64::from(bits) << 32 | u64::from(bits);
    }
}
