//! Parts of one search, which are done apart and merged.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use paperwick_app::content::Source;
use paperwick_app::exit::tell;
use paperwick_app::recording::BUILD;
use paperwick_content::folder::read_at_most;
use paperwick_content::text::decode;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Sharing;

const MOST_BYTES: u64 = 1 << 30;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub part: usize,
    pub of: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |(part, of): (&str, &str)| Some(Self { part: part.parse().ok()?, of: of.parse().ok()? });
        let shard = text
            .split_once('/')
            .and_then(read)
            .filter(|it| (1..=it.of).contains(&it.part) && it.of <= 10_000);
        shard.ok_or("give a part from 1 and how many there are, at most 10000, such as 2/8")
    }
}

/// A shard's first line. Each of the others is one result.
#[derive(Serialize, Deserialize)]
struct Header {
    shard: Shard,
    /// A hash of all that decides the results.
    search: String,
    results: usize,
}

pub struct Shards<'a> {
    sharing: &'a Sharing,
    search: String,
}

impl<'a> Shards<'a> {
    pub fn new(sharing: &'a Sharing, sources: &[Source], options: &dyn Debug) -> Self {
        let contents = Vec::from_iter(sources.iter().map(Source::fingerprint));
        let hash = xxhash_rust::xxh3::xxh3_64(format!("{BUILD} {contents:?} {options:?}").as_bytes());
        Self { sharing, search: format!("{hash:016x}") }
    }

    pub fn name(&self) -> &str {
        &self.search
    }

    pub fn print<T: Serialize>(&self, shard: Shard, results: &[T]) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        let header = Header { shard, search: self.search.clone(), results: results.len() };
        writeln!(out, "{}", serde_json::to_string(&header)?)?;
        for result in results {
            writeln!(out, "{}", serde_json::to_string(result)?)?;
        }
        Ok(out.flush()?)
    }

    /// `None` if this is no merge. A file may hold several shards, one after another.
    pub fn merged<T: DeserializeOwned>(&self) -> Result<Option<Vec<T>>> {
        let (mut shards, mut results) = (Vec::new(), Vec::new());
        for path in &self.sharing.merge {
            self.read(path, &mut shards, &mut results)
                .with_context(|| format!("cannot merge {}", path.display()))?;
        }
        let Some(first) = shards.first() else { return Ok(None) };
        let parts = BTreeSet::from_iter(shards.iter().map(|shard| shard.part));
        if let Some(missing) = (1..=first.of).find(|part| !parts.contains(part)) {
            tell(format_args!(
                "This has only {} of {} shards; {missing} is the first that it lacks.",
                parts.len(),
                first.of
            ));
        }
        results.sort_by_key(|&(part, _)| part);
        Ok(Some(results.into_iter().map(|(_, result)| result).collect()))
    }

    fn read<T: DeserializeOwned>(
        &self,
        path: &Path,
        shards: &mut Vec<Shard>,
        results: &mut Vec<(usize, T)>,
    ) -> Result<()> {
        let text = decode(&path.display().to_string(), &read_at_most(path, MOST_BYTES)?)?;
        let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()).peekable();
        ensure!(lines.peek().is_some(), "it is empty");
        while let Some((line, number)) = lines.next() {
            let Header { shard, search, results: count } = serde_json::from_str(line)
                .ok()
                .with_context(|| format!("line {number} does not begin a shard"))?;
            ensure!(
                search == self.search,
                "it was made by another build, of other content, or with other options"
            );
            ensure!(
                shards.iter().all(|other| other.of == shard.of),
                "it is one of {}, and the others are not",
                shard.of
            );
            ensure!(
                shards.iter().all(|other| other.part != shard.part),
                "shard {} is given twice",
                shard.part
            );
            shards.push(shard);
            for _ in 0..count {
                let (line, number) = lines.next().context("it is cut short")?;
                let result =
                    serde_json::from_str(line).with_context(|| format!("line {number} is damaged"))?;
                results.push((shard.part, result));
            }
        }
        Ok(())
    }
}
