//! Remembers parsed files, so that a reload parses only the one that was edited.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use serde::de::DeserializeOwned;

use crate::text;
use crate::text::Reading;

/// What a content file can be parsed into.
pub trait Parsed: DeserializeOwned + Clone + Send + 'static {}

impl<T: DeserializeOwned + Clone + Send + 'static> Parsed for T {}

/// By path.
#[derive(Default)]
pub struct Memo(Mutex<BTreeMap<String, Known>>);

struct Known {
    text: String,
    /// A `Reading` of the text.
    reading: Box<dyn Any + Send>,
}

// Weak, because nothing drops the statics of a library that is unloaded.
static KEPT: Mutex<Weak<Memo>> = Mutex::new(Weak::new());

/// Files are remembered for as long as anyone holds this.
pub fn keep() -> Arc<Memo> {
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let memo = kept.upgrade().unwrap_or_default();
    *kept = Arc::downgrade(&memo);
    memo
}

/// Gives just what [`text::parse_past_faults`] would.
pub fn parse<T: Parsed>(path: &str, text: &str) -> Reading<T> {
    let kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner).upgrade();
    let Some(memo) = kept else { return text::parse_past_faults(path, text) };
    let mut files = memo.0.lock().unwrap_or_else(PoisonError::into_inner);
    let unchanged = files.get(path).filter(|known| known.text == text);
    if let Some(reading) = unchanged.and_then(|known| known.reading.downcast_ref::<Reading<T>>()) {
        return reading.clone();
    }
    let reading = text::parse_past_faults::<T>(path, text);
    files.insert(path.to_owned(), Known { text: text.to_owned(), reading: Box::new(reading.clone()) });
    reading
}
