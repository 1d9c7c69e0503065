//! Named content of one kind, looked up by id.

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
        self.places.add(id.bits(), self.entries.len());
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

/// An id is already a hash, so its low bits pick its slot, or the next that is free. A `HashMap`'s look-ups were a
/// tenth of a tick. Not generic, so that it is compiled here, optimised, even for unoptimised logic.
#[derive(Clone, Debug)]
struct Places(Vec<Option<(u32, u32)>>);

impl Default for Places {
    fn default() -> Self {
        Self(vec![None])
    }
}

impl Places {
    fn slot(&self, bits: u32) -> usize {
        let mask = self.0.len() - 1;
        let mut slot = bits as usize & mask;
        while self.0[slot].is_some_and(|(other, _)| other != bits) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    fn find(&self, bits: u32) -> Option<usize> {
        self.0[self.slot(bits)].map(|(_, place)| place as usize)
    }

    /// Places are added in order, from 0. Most slots stay free, so that a search soon ends.
    fn add(&mut self, bits: u32, place: usize) {
        let wanted = (4 * (place + 1)).next_power_of_two();
        let old = if wanted > self.0.len() {
            std::mem::replace(&mut self.0, vec![None; wanted])
        } else {
            Vec::new()
        };
        for (bits, place) in old.into_iter().flatten().chain([(bits, place as u32)]) {
            let slot = self.slot(bits);
            self.0[slot] = Some((bits, place));
        }
    }
}
