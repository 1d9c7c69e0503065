//! The code and content that some ticks were played with.

use crate::live::Code;
use paperwick_api::boundary::{Failure, Logic};
use paperwick_api::source::SourceFile;
use std::sync::{Arc, Weak};

pub struct Edition {
    /// Weak, or a history would keep every library that it had seen mapped.
    code: Weak<dyn Code>,
    /// Those that an edit left alone are shared with the edition before.
    files: Vec<Arc<SourceFile>>,
    own_bytes: usize,
}

impl Edition {
    pub fn new(code: &Arc<dyn Code>, files: &[SourceFile], before: Option<&Self>) -> Arc<Self> {
        let mut own_bytes = files.len() * size_of::<Arc<SourceFile>>();
        let share = |file: &SourceFile| {
            let same = before.and_then(|before| before.files.iter().find(|known| ***known == *file));
            same.cloned().unwrap_or_else(|| {
                own_bytes += file.bytes.len();
                Arc::new(file.clone())
            })
        };
        let files = files.iter().map(share).collect();
        Arc::new(Self { code: Arc::downgrade(code), files, own_bytes })
    }

    pub fn own_bytes(&self) -> usize {
        self.own_bytes
    }

    /// Every quoted word in the content, among which are all of its names.
    pub fn quoted_names(&self) -> impl Iterator<Item = &str> {
        let texts = self.files.iter().filter_map(|file| str::from_utf8(&file.bytes).ok());
        let stems = self.files.iter().filter_map(|file| file.path.rsplit('/').next()?.strip_suffix(".ron"));
        texts.flat_map(|text| text.split('"')).filter(|word| !word.contains([' ', '\n'])).chain(stems)
    }

    /// A session that plays as this edition did, or as nearly as what is left of it and `running` allow.
    pub fn open(&self, running: &Self) -> Result<Box<dyn Logic>, Failure> {
        let open = |code: &Weak<dyn Code>, files: &[Arc<SourceFile>]| {
            let mut logic = code.upgrade().ok_or(Failure::Refused("its code is unloaded".into()))?.session();
            logic.load(&files.iter().map(|file| (**file).clone()).collect::<Vec<_>>())?;
            Ok(logic)
        };
        open(&self.code, &self.files)
            .or_else(|_: Failure| open(&running.code, &self.files))
            .or_else(|_| open(&running.code, &running.files))
    }
}
