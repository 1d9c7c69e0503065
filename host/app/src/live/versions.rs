//! Which code and content run, which are newest, and which to fall back on.

use std::sync::Arc;

use super::Code;
use crate::content::Source;

const MOST_FALLBACKS: usize = 8;
/// The number of content that never arrived, and only runs for a while.
const AUDITION: u64 = u64::MAX;

/// Code and content together. Each is numbered in the order that it arrived.
#[derive(Clone)]
pub struct Version {
    pub code: Arc<dyn Code>,
    pub source: Arc<Source>,
    numbers: Numbers,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Numbers {
    code: u64,
    source: u64,
}

impl Version {
    /// Whether its code is another than the program started with.
    pub fn is_rebuilt(&self) -> bool {
        self.numbers.code > 0
    }

    pub fn is_an_audition(&self) -> bool {
        self.numbers.source == AUDITION
    }

    fn with_source_of(&self, other: &Self) -> Self {
        let numbers = Numbers { source: other.numbers.source, ..self.numbers };
        Self { code: self.code.clone(), source: other.source.clone(), numbers }
    }
}

pub struct Versions {
    running: Version,
    /// The last of each to arrive, which may not work, or not together.
    newest: Version,
    /// Oldest first. They use the running code or the one before, so two libraries stay open for them.
    fallbacks: Vec<Version>,
    panicked: Vec<Numbers>,
}

impl Versions {
    pub fn new(code: Arc<dyn Code>, source: Source) -> Self {
        let running = Version { code, source: Arc::new(source), numbers: Numbers::default() };
        Self { newest: running.clone(), running, fallbacks: Vec::new(), panicked: Vec::new() }
    }

    pub fn running(&self) -> &Version {
        &self.running
    }

    pub fn newest_source(&self) -> &Arc<Source> {
        &self.newest.source
    }

    pub fn offer_code(&mut self, code: Arc<dyn Code>) {
        self.newest.code = code;
        self.newest.numbers.code += 1;
    }

    /// Says whether it differs from the last one offered.
    pub fn offer_source(&mut self, source: Source) -> bool {
        let differs = source != *self.newest.source;
        if differs {
            self.newest.source = Arc::new(source);
            self.newest.numbers.source += 1;
        }
        differs
    }

    pub fn is_newest(&self, version: &Version) -> bool {
        version.numbers == self.newest.numbers
    }

    /// What to try, best first: an edit to the schema needs its RON, but bad RON must not hold up good code.
    pub fn candidates(&self) -> Vec<Version> {
        let Self { running, newest, .. } = self;
        let mut found: Vec<Version> = Vec::new();
        for version in [newest.clone(), newest.with_source_of(running), running.with_source_of(newest)] {
            let is_known = found.iter().chain([running]).any(|known| known.numbers == version.numbers);
            if !is_known && !self.panicked.contains(&version.numbers) {
                found.push(version);
            }
        }
        found
    }

    /// Notes that `version` runs now, and names the part that changed.
    pub fn advance(&mut self, version: Version) -> &'static str {
        let old = self.running.clone();
        if !self.panicked.contains(&old.numbers) {
            if version.numbers.code != old.numbers.code {
                self.fallbacks.retain(|fallback| fallback.numbers.code == old.numbers.code);
            }
            self.fallbacks.push(old);
        }
        if self.fallbacks.len() > MOST_FALLBACKS {
            // The oldest has had the longest to prove itself.
            self.fallbacks.remove(1);
        }
        self.retreat(version)
    }

    /// As [`Self::advance`], but what ran until now is not kept.
    pub fn retreat(&mut self, version: Version) -> &'static str {
        let old = std::mem::replace(&mut self.running, version).numbers;
        match (old.code != self.running.numbers.code, old.source != self.running.numbers.source) {
            (true, true) => "code and content",
            (true, false) => "code",
            (false, _) => "content",
        }
    }

    /// Marks the running version as never to be tried again.
    pub fn blame(&mut self) -> &Version {
        self.panicked.push(self.running.numbers);
        &self.running
    }

    pub fn fallback(&mut self) -> Option<Version> {
        self.fallbacks.pop()
    }
}

/// For the Edit panel, whose content counts as having arrived only once it runs.
impl Versions {
    pub fn running_with(&self, source: Source) -> Version {
        let numbers = Numbers { source: self.newest.numbers.source + 1, ..self.running.numbers };
        Version { code: self.running.code.clone(), source: Arc::new(source), numbers }
    }

    pub fn auditioning(&self, source: Option<&Arc<Source>>) -> Version {
        let Some(source) = source else { return self.running.with_source_of(&self.newest) };
        let numbers = Numbers { source: AUDITION, ..self.running.numbers };
        Version { code: self.running.code.clone(), source: source.clone(), numbers }
    }

    /// Says whether the newest code runs too.
    pub fn accept(&mut self, version: Version) -> bool {
        self.newest = self.newest.with_source_of(&version);
        self.advance(version);
        self.is_newest(&self.running)
    }
}
