//! The real game in a window of its own: how soon it is up, how soon it answers, and the memory it takes.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::PathBuf;
use std::process::{self, Child, ChildStdout, Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Error, Result, ensure};
use serde_json::Value;

use super::{Table, Target, median};
use crate::cli::Globals;
use crate::gl;

const PIXELS: (u32, u32) = (1280, 720);

pub fn measure(globals: &Globals, table: &mut Table) -> Result<()> {
    let driver = driver_megabytes()?;
    let saves = Scratch(env::temp_dir().join(format!("paperwick-bench-{}", process::id())));
    let launch = |arguments| Launched::new(globals, &saves, arguments);
    // This one makes the saves, and lets the driver cache its shaders.
    drop(launch("")?);
    let times = (0..9).map(|_| launch("").map(|game| game.took_millis)).collect::<Result<_>>()?;
    table.row(
        "Launch to the title screen's first frame",
        median(times),
        "ms",
        Target::AtMost(300.0).in_release(),
    )?;

    let frames = launch("play --mode practice")?.frames_to_answer()?;
    table.row("Frames from a press's tick to its move on screen", frames.into(), "", Target::AtMost(1.0))?;

    let mut game = launch("play --bot expert --wave 10 --invincible")?;
    for _ in 0..600 {
        game.ask("step 60")?;
        game.ask("run")?;
    }
    let heap = game.ask("status")?.last().and_then(|line| line["answer"]["heap_peak"].as_f64());
    let own =
        heap.context("the game did not say its memory")? + fs::metadata(env::current_exe()?)?.len() as f64;
    table.row(
        "Ten minutes from wave 10: peak heap and executable",
        own / 1e6,
        "MB",
        Target::AtMost(100.0).in_release(),
    )?;
    let Some((driver, peak)) = driver.zip(megabytes(game.child.id(), "VmHWM")) else {
        return table.note("  Resident memory is measured only on Linux.");
    };
    table.row("  peak resident, with the driver and its textures", peak, "MB", Target::None)?;
    table.row("  of which an empty OpenGL window takes", driver, "MB", Target::None)
}

/// What this process grows by when it opens a window that draws nothing.
fn driver_megabytes() -> Result<Option<f64>> {
    let before = megabytes(process::id(), "VmRSS");
    let window =
        gl::hidden_window(PIXELS, |window| Ok((window.gl_create_context().map_err(Error::msg)?, window)))?;
    window.1.gl_swap_window();
    Ok(megabytes(process::id(), "VmRSS").zip(before).map(|(after, before)| after - before))
}

fn megabytes(process: u32, field: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.lines().find(|line| line.starts_with(field))?.split_whitespace().nth(1)?;
    Some(kilobytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}

struct Scratch(PathBuf);

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

struct Launched {
    child: Child,
    lines: Lines<BufReader<ChildStdout>>,
    /// Until its first answer, which follows its first frame.
    took_millis: f64,
}

impl Launched {
    fn new(globals: &Globals, saves: &Scratch, arguments: &str) -> Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.args(arguments.split_whitespace()).args(["--remote", "--held", "--window"]);
        command.arg(format!("{}x{}", PIXELS.0, PIXELS.1)).arg("--data-dir").arg(&saves.0);
        command.args(globals.content.iter().flat_map(|folder| ["--content".as_ref(), folder.as_os_str()]));
        command.args(globals.settings.iter().map(|setting| format!("--set={setting}")));
        command.args(globals.mods.iter().flat_map(|path| ["--mod".as_ref(), path.as_os_str()]));
        command.args(globals.words.iter().flat_map(|list| ["--words".as_ref(), list.as_os_str()]));
        if cfg!(target_os = "linux")
            && ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|it| env::var_os(it).is_none())
        {
            command.env("SDL_VIDEODRIVER", "offscreen");
        }
        let began = Instant::now();
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let lines = BufReader::new(child.stdout.take().context("the game has no output")?).lines();
        let mut game = Self { child, lines, took_millis: 0.0 };
        game.ask("status")?;
        game.took_millis = began.elapsed().as_secs_f64() * 1000.0;
        Ok(game)
    }

    /// Gives all that it reports, up to its answer.
    fn ask(&mut self, command: &str) -> Result<Vec<Value>> {
        writeln!(self.child.stdin.as_mut().context("the game has no input")?, "{command}")?;
        let mut said = Vec::<Value>::new();
        while said.last().is_none_or(|line| line["host"] != "answer") {
            said.push(serde_json::from_str(
                &self.lines.next().context("the game's window did not stay open")??,
            )?);
        }
        Ok(said)
    }

    /// Presses attack on a controller, and counts the frames, of a tick each, until the move has begun.
    fn frames_to_answer(mut self) -> Result<u32> {
        for command in ["plug", "step 120", "pad x 1"] {
            self.ask(command)?;
        }
        let mut frames = 1;
        while !self.ask("step 1")?.iter().any(|line| line["event"] == "move" && line["id"] == 0) {
            ensure!(frames < 60, "a press of attack began no move");
            frames += 1;
        }
        Ok(frames)
    }
}

impl Drop for Launched {
    fn drop(&mut self) {
        // It quits when its input closes, which waiting does.
        let _ = self.child.wait();
    }
}
