//! The code and content that some ticks were played with.

use std::sync::{Arc, Weak};

use paperwick_api::boundary::{Failure, Logic};
use paperwick_api::source::SourceFile;
use xxhash_rust::xxh3::xxh3_64;

use crate::live::Code;

/// A file that differs from its base by more than this is kept whole, as the base of later edits.
const LARGEST_PATCH: usize = 256;

pub struct Revision {
    /// Weak, or a history would keep every library that it had seen mapped.
    code: Weak<dyn Code>,
    /// Those that an edit left alone are shared with the revision before.
    files: Vec<Arc<Patched>>,
    own_bytes: usize,
}

/// A file as another with its middle replaced. Dragging a value makes a revision in every frame.
struct Patched {
    base: Arc<SourceFile>,
    head: usize,
    middle: Vec<u8>,
    tail: usize,
    /// Of the whole file.
    hash: u64,
}

impl Patched {
    fn whole(file: &SourceFile) -> Self {
        Self {
            base: Arc::new(file.clone()),
            head: file.bytes.len(),
            middle: Vec::new(),
            tail: 0,
            hash: xxh3_64(&file.bytes),
        }
    }

    fn against(base: &Arc<SourceFile>, new: &[u8]) -> Self {
        let head = base.bytes.iter().zip(new).take_while(|(a, b)| a == b).count();
        let tail =
            base.bytes[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
        Self {
            base: base.clone(),
            head,
            middle: new[head..new.len() - tail].into(),
            tail,
            hash: xxh3_64(new),
        }
    }

    fn bytes(&self) -> Vec<u8> {
        let base = &self.base.bytes;
        [&base[..self.head], &self.middle, &base[base.len() - self.tail..]].concat()
    }
}

impl Revision {
    pub fn new(code: &Arc<dyn Code>, files: &[SourceFile], before: Option<&Self>) -> Arc<Self> {
        let mut own_bytes = files.len() * size_of::<Arc<Patched>>();
        let keep = |file: &SourceFile| {
            let known = before.and_then(|Self { files, .. }| {
                files
                    .binary_search_by(|known| known.base.path.cmp(&file.path))
                    .ok()
                    .map(|place| &files[place])
            });
            if let Some(same) = known.filter(|known| known.hash == xxh3_64(&file.bytes)) {
                return same.clone();
            }
            let patched = known.map(|known| Patched::against(&known.base, &file.bytes));
            let patched = patched.filter(|patched| patched.middle.len() <= LARGEST_PATCH);
            own_bytes += patched.as_ref().map_or(file.bytes.len(), |patched| patched.middle.len());
            Arc::new(patched.unwrap_or_else(|| Patched::whole(file)))
        };
        let files = files.iter().map(keep).collect();
        Arc::new(Self { code: Arc::downgrade(code), files, own_bytes })
    }

    /// Each file's path and hash, and a way to get its bytes, which few will need.
    pub(super) fn listing(&self) -> impl Iterator<Item = (&str, u64, impl Fn() -> Vec<u8>)> {
        self.files.iter().map(|file| (file.base.path.as_str(), file.hash, || file.bytes()))
    }

    /// The same code with other files.
    pub(super) fn with_files(&self, files: &[SourceFile]) -> Option<Arc<Self>> {
        Some(Self::new(&self.code.upgrade()?, files, Some(self)))
    }

    pub fn own_bytes(&self) -> usize {
        self.own_bytes
    }

    pub fn files(&self) -> Vec<SourceFile> {
        self.files
            .iter()
            .map(|file| SourceFile { path: file.base.path.clone(), bytes: file.bytes() })
            .collect()
    }

    /// A session that plays as this revision did, or as nearly as what is left of it and `running` allow.
    pub fn open(&self, running: &Self) -> Result<Box<dyn Logic>, Failure> {
        let open = |code: &Self, content: &Self| {
            let mut logic =
                code.code.upgrade().ok_or(Failure::Refused("its code is unloaded".into()))?.session();
            logic.load(&content.files()).map(|_| logic)
        };
        open(self, self).or_else(|_| open(running, self)).or_else(|_| open(running, running))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::live::Linked;

    fn revision(bytes: &[u8], before: Option<&Revision>) -> Arc<Revision> {
        let code: Arc<dyn Code> = Arc::new(Linked);
        Revision::new(&code, &[SourceFile { path: "rules.ron".into(), bytes: bytes.into() }], before)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(5), ..Default::default() })]

        #[test]
        fn an_edition_gives_back_its_files_whatever_edits_came_before(
            texts in prop::collection::vec(prop::collection::vec(0..2_u8, 0..12), 1..6),
        ) {
            let mut latest: Option<Arc<Revision>> = None;
            for text in texts {
                latest = Some(revision(&text, latest.as_deref()));
                prop_assert_eq!(&latest.as_ref().unwrap().files()[0].bytes, &text);
            }
        }
    }

    #[test]
    fn dragging_a_value_does_not_keep_a_copy_of_its_file_for_every_frame() {
        let text = |value: u32| format!("{0}damage: {value},{0}", "// A comment.\n".repeat(500));
        let mut latest = revision(text(0).as_bytes(), None);
        for value in 1..200 {
            latest = revision(text(value).as_bytes(), Some(&latest));
            assert!(latest.own_bytes() < 20);
        }
    }
}
