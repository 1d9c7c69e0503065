//! Remembers what was made from each file, so that a reload works only on the one that was edited.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use serde::de::DeserializeOwned;

/// What can be remembered.
pub trait Made: Clone + Send + 'static {}

impl<T: Clone + Send + 'static> Made for T {}

/// What a content file can be parsed into.
pub trait Parsed: DeserializeOwned + Made {}

impl<T: DeserializeOwned + Made> Parsed for T {}

/// By type and name.
#[derive(Default)]
pub struct Memo(Mutex<BTreeMap<(TypeId, String), Known>>);

struct Known {
    /// Of the files that it was made from.
    hashes: Vec<u128>,
    value: Box<dyn Any + Send>,
}

// Weak, because nothing drops the statics of a library that is unloaded.
static KEPT: Mutex<Weak<Memo>> = Mutex::new(Weak::new());

/// Things are remembered for as long as anyone holds this.
pub fn keep() -> Arc<Memo> {
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let memo = kept.upgrade().unwrap_or_default();
    *kept = Arc::downgrade(&memo);
    memo
}

fn kept() -> Option<Arc<Memo>> {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner).upgrade()
}

pub(crate) fn recall<T: Made>(name: &str, hashes: &[u128]) -> Option<T> {
    let memo = kept()?;
    let all = memo.0.lock().unwrap_or_else(PoisonError::into_inner);
    let known = all.get(&(TypeId::of::<T>(), name.to_owned())).filter(|known| known.hashes == hashes)?;
    known.value.downcast_ref().cloned()
}

pub(crate) fn note<T: Made>(name: &str, hashes: Vec<u128>, value: &T) {
    if let Some(memo) = kept() {
        let mut all = memo.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.insert((TypeId::of::<T>(), name.to_owned()), Known { hashes, value: Box::new(value.clone()) });
    }
}

#[cfg(test)]
mod tests {
    use paperwick_api::source::SourceFile;

    use crate::loader::Loader;

    /// Says whether the work was done.
    fn works(tune: &str, band: &str, other: &str) -> bool {
        let file = |(path, text): (&str, &str)| SourceFile { path: path.into(), bytes: text.into() };
        let mut loader = Loader::new(&[("tune", tune), ("band", band), ("other", other)].map(file));
        let mut has_worked = false;
        let made = loader.once("tune", &["tune", "band"], |loader| {
            has_worked = true;
            loader.checker("tune").require(tune != "wrong", "", "this is wrong");
            format!("{tune} {band}")
        });
        assert_eq!(made, format!("{tune} {band}"));
        assert_eq!(loader.is_clean(), tune != "wrong");
        has_worked
    }

    #[test]
    fn work_is_skipped_only_while_its_files_are_the_same_and_it_found_no_fault() {
        let _memo = super::keep();
        assert!(works("a", "b", "c"));
        assert!(!works("a", "b", "edited"));
        assert!(works("a", "edited", "c"));
        assert!(works("edited", "edited", "c"));
        assert!(works("wrong", "b", "c"));
        assert!(works("wrong", "b", "c"));
    }
}
