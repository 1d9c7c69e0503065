//! Has the binary draw frames, for the counter.

use std::fs;
use std::path::Path;

use paperwick_api::draw::{Command, DrawList};
use paperwick_render::Image;

pub use super::counter::Film;
use crate::support::{Finished, paperwick, repository};

impl Film {
    pub fn at_60_hertz(frames: &[Image]) -> Self {
        Self::new(frames, (0..frames.len()).map(|frame| frame as f32 / 60.0).collect())
    }

    /// A frame for each list. `size` is as `shot` takes it.
    pub fn draw(lists: &[DrawList], size: &str) -> Vec<Image> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("lists"), DrawList::pack(lists)).unwrap();
        shoot(folder.path(), &format!("--lists lists --size {size}"), lists.len())
    }

    /// Of the match that `arguments` name, with its HUD.
    pub fn of_play(arguments: &str, frames: usize) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self::at_60_hertz(&shoot(folder.path(), &format!("{arguments} --frames {frames}"), frames))
    }
}

fn shoot(folder: &Path, arguments: &str, frames: usize) -> Vec<Image> {
    let mut shot = paperwick();
    shot.current_dir(folder).args(["shot", "--numbered", "--out", "frame.png"]).args(arguments.split(' '));
    // Mesa's threads cost more than they save on such small pictures.
    shot.env("LP_NUM_THREADS", "0");
    Finished::of(shot.arg("--content").arg(repository().join("content/data"))).succeeded();
    (0..frames).map(|frame| Image::load(&folder.join(format!("frame-{frame:04}.png"))).unwrap()).collect()
}

/// The same frames, left as they are drawn: with its clock stopped, each is the first of a scene.
pub fn unlimited(mut lists: Vec<DrawList>) -> Vec<DrawList> {
    for command in lists.iter_mut().flat_map(|list| &mut list.commands) {
        if let Command::Finish(finish) = command {
            finish.flashes.seconds = 0.0;
        }
    }
    lists
}

/// The times of frames that take from a 240th of a second to a 30th, in no order.
pub fn uneven_frames(seconds: f32) -> Vec<f32> {
    let hertz = [240.0, 60.0, 30.0, 144.0, 200.0, 45.0, 90.0, 240.0, 120.0, 33.0, 165.0];
    let times = hertz.into_iter().cycle().scan(0.0, |time, hertz: f32| {
        *time += 1.0 / hertz;
        Some(*time)
    });
    times.take_while(|&time| time < seconds).collect()
}
