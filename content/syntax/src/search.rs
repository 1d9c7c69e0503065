//! Finds values by what they are called and what is said about them.

use crate::Document;

/// Indices of values, in the order written.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// The outermost whose paths hold every word.
    pub named: Vec<usize>,
    /// Others, whose own comment or value has the words that their paths lack.
    pub mentioned: Vec<usize>,
}

impl Document {
    /// The file's `name` counts as the start of each path. Case is ignored, and so are words past the 64th.
    pub fn search(&self, name: &str, query: &str) -> Found {
        let query = query.to_lowercase();
        let words: Vec<&str> =
            query.split([' ', '.', '/']).filter(|word| !word.is_empty()).take(64).collect();
        let lacking = |wanted: u64, text: &str| {
            let text = text.to_lowercase();
            let held =
                words.iter().enumerate().filter(|&(bit, word)| wanted >> bit & 1 == 1 && text.contains(word));
            held.fold(wanted, |wanted, (bit, _)| wanted & !(1 << bit))
        };
        let all = (0..words.len()).fold(0, |all, bit| all | 1 << bit);
        let (mut found, mut wanted, mut index) = (Found::default(), vec![0; self.nodes.len()], 0);
        while index < self.nodes.len() {
            let value = self.value(index);
            wanted[index] = match value.parent() {
                Some(parent) => lacking(wanted[parent.index], &value.key()),
                None => lacking(all, name),
            };
            if wanted[index] == 0 {
                found.named.push(index);
                index = value.extent().end;
                continue;
            }
            let own = if value.is_group() { value.variant().unwrap_or_default() } else { value.source() };
            if lacking(lacking(wanted[index], own), &value.comment()) == 0 {
                found.mentioned.push(index);
            }
            index += 1;
        }
        found
    }
}
