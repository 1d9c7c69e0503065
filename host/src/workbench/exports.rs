//! The files that the workbench makes, none of them over another: scenarios and clips.

use std::io::BufWriter;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow, ensure};
use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_app::draft::Draft;
use paperwick_render::Image;

use super::time::Span;

/// A GIF counts in hundredths of a second, and most viewers will not show 60 frames in one.
const TICKS_A_FRAME: u32 = 2;
/// At this width a second takes about 4 MB.
const WIDEST: u32 = 800;

/// `ending` has its dot.
pub fn unused(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let numbered = (2..).map(|count| format!("{stem}_{count}"));
    let mut paths = [stem.to_owned()].into_iter().chain(numbered).map(|name| folder.join(name + ending));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

pub fn of_span(folder: &Path, span: Span, ending: &str) -> PathBuf {
    unused(folder, &format!("ticks_{}_to_{}", span.from, span.to), ending)
}

/// A span that is being shown a frame at a time, and written as a GIF.
pub struct Clip {
    /// The one to show next.
    pub tick: u32,
    last: u32,
    frames: SyncSender<Image>,
    writer: JoinHandle<Result<PathBuf>>,
}

impl Clip {
    pub fn begin(span: Span, folder: &Path) -> Result<Self> {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let (path, (frames, taken)) = (of_span(folder, span, ".gif"), sync_channel(8));
        let writer = thread::spawn(move || Draft::write(&path, |draft| write(draft, &taken)).map(|()| path));
        Ok(Self { tick: span.from, last: span.to, frames, writer })
    }

    /// Says whether it wants another.
    pub fn take(&mut self, picture: Image) -> bool {
        self.tick += TICKS_A_FRAME;
        self.frames.send(picture).is_ok() && self.tick <= self.last
    }

    pub fn finish(self) -> Result<PathBuf> {
        drop(self.frames);
        self.writer.join().map_err(|_| anyhow!("its writer panicked"))?
    }
}

fn write(path: &Path, pictures: &Receiver<Image>) -> Result<()> {
    let mut frames = pictures.iter().map(|picture| picture.shrunk(picture.width.div_ceil(WIDEST))).peekable();
    let size_of = |picture: &Image| [picture.width, picture.height].map(|side| side as u16);
    let size = size_of(frames.peek().context("it has no frame")?);
    let mut encoder = gif::Encoder::new(BufWriter::new(std::fs::File::create(path)?), size[0], size[1], &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let hundredths = |frame: u32| frame * TICKS_A_FRAME * 100 / TICKS_PER_SECOND;
    for (index, mut picture) in (0..).zip(frames) {
        ensure!(size_of(&picture) == size, "the window changed its size");
        let frame = gif::Frame::from_rgba_speed(size[0], size[1], picture.pixels.as_flattened_mut(), 10);
        encoder.write_frame(&gif::Frame {
            delay: (hundredths(index + 1) - hundredths(index)) as u16,
            ..frame
        })?;
    }
    encoder.into_inner()?.into_inner()?;
    Ok(())
}
