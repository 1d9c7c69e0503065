//! Tries a word list that the player has named or dropped on the window.

use super::Window;
use super::notices::Topic;
use crate::content::Source;
use crate::live::Update;
use std::path::Path;

impl Window {
    /// An empty path is the game's own list. The logic hears how it went in its next tick.
    pub(super) fn try_words(&mut self, path: &str) {
        let path = Some(Path::new(path)).filter(|path| !path.as_os_str().is_empty());
        let opened = |source: Source| {
            let remarks = source.remarks_on(&source.open()?.content.inkroad.dictionary);
            Ok((source, remarks))
        };
        let tried = self.game.newest_source().with_words(path).and_then(opened);
        self.words_tried = Some(match tried {
            Ok((source, remarks)) => {
                let path = source.words.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
                self.game.update(Update::Words(source), &mut self.notices);
                remarks.into_iter().for_each(|remarks| self.notices.warn(Topic::Progress, remarks));
                Ok(path)
            }
            // The first line of several only counts the problems.
            Err(error) => Err(format!("{error:#}")
                .split_once('\n')
                .map_or_else(|| format!("{error:#}"), |(_, rest)| rest.to_owned())),
        });
    }
}
