//! `--remote`: a script works the window through standard input, and reads JSON lines about it.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use paperwick_api::event::TimedEvent;
use paperwick_api::input::{Actions, Input, MAX_PLAYERS};
use paperwick_api::output::Rumble;
use paperwick_api::time::Millis;
use paperwick_app::draft::Draft;
use paperwick_app::events;
use paperwick_app::saves::Saves;
use sdl2::event::Event;
use sdl2::video::FullscreenType;
use serde_json::{Value, json};

use super::Window;
use super::virtual_pad::VirtualPad;
use crate::cli::Globals;
use crate::output::Outputs;

pub struct Remote {
    commands: Receiver<String>,
    pads: [Option<VirtualPad>; MAX_PLAYERS],
    /// Ticks pass only when the script says, so that what it does cannot depend on the machine's load.
    holds_the_clock: bool,
}

impl Remote {
    pub fn listen(holds_the_clock: bool) -> Self {
        let (send, commands) = channel();
        std::thread::spawn(move || {
            io::stdin().lines().map_while(Result::ok).try_for_each(|line| send.send(line))
        });
        Self { commands, pads: Default::default(), holds_the_clock }
    }

    pub fn holds_the_clock(&self) -> bool {
        self.holds_the_clock
    }
}

/// A script that has stopped reading has also closed standard input, which ends the game.
pub fn report(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

pub fn report_events(events: &[TimedEvent]) {
    events.iter().map(events::line).for_each(report);
}

/// Says nothing of a tick in which nothing new was done.
pub fn report_input(input: &Input) {
    let Input { players: [player, ..], menu, interruption, .. } = input;
    let is_idle = menu.actions.is_empty() && menu.captured.is_none() && !menu.pointer.clicked;
    if !(is_idle && player.pressed.is_empty() && interruption.is_none()) {
        let (pressed, held) = (names(player.pressed), names(player.held));
        report(
            json!({ "host": "input", "pressed": pressed, "held": held, "menu": menu, "interruption": interruption }),
        );
    }
}

fn names(actions: Actions) -> Vec<&'static str> {
    actions.iter().map(Into::into).collect()
}

impl Window {
    /// Takes one command, so that the game sees each change to the controller. Says whether one came.
    pub(super) fn answer_remote(&mut self, patience: Duration) -> bool {
        let posted = self.app.notices.take_posted();
        let Some(remote) = &self.machine.remote else { return false };
        for notice in posted {
            report(json!({ "host": "notice", "topic": notice.topic, "text": notice.text }));
        }
        if self.machine.tool.as_ref().is_some_and(|tool| tool.is_busy(&self.app.game)) {
            return false;
        }
        let command = remote.commands.recv_timeout(patience);
        self.app.is_closing |= command == Err(RecvTimeoutError::Disconnected);
        let Ok(command) = command else { return false };
        report(match self.obey(command.trim()) {
            Ok(answer) => json!({ "host": "answer", "answer": answer }),
            Err(error) => json!({ "host": "answer", "error": format!("{command}: {error:#}") }),
        });
        true
    }

    fn obey(&mut self, command: &str) -> Result<Value> {
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        // `plug2`, `unplug2` and `pad2` are for a second controller, and so on.
        let (verb, number) = match verb.char_indices().next_back() {
            Some((end, digit @ '1'..='4')) => (&verb[..end], digit as usize - '1' as usize),
            _ => (verb, 0),
        };
        let remote = self.machine.remote.as_mut().context("there is no remote")?;
        let pad = &mut remote.pads[number];
        match verb {
            "step" => {
                let ticks: u32 = rest.parse().context("give a number of ticks")?;
                remote.holds_the_clock = true;
                for _ in 0..ticks {
                    self.read_devices();
                    self.app.tick(&mut self.machine)?;
                }
                self.mind_the_desktop();
                self.compose();
            }
            "run" => remote.holds_the_clock = false,
            "status" => return Ok(self.status()),
            "state" => {
                let saved = self.app.game.logic().save().map_err(|failure| anyhow!("{failure:?}"))?;
                return Ok(serde_json::from_slice(&saved)?);
            }
            "look" => {
                let look = self.app.game.logic().look().map_err(|failure| anyhow!("{failure:?}"))?;
                return Ok(serde_json::to_value(look)?);
            }
            "bench" => {
                let tool = self.machine.tool.as_mut().context("only `paperwick dev` has a workbench")?;
                return tool.obey(rest, &self.machine.screen, &mut self.app.game, &mut self.app.notices);
            }
            "picture" => self.write_picture(rest.as_ref())?,
            "drop" => self.read_event(&Event::DropFile { timestamp: 0, window_id: 0, filename: rest.into() }),
            "plug" => *pad = Some(VirtualPad::plug_in(rest)?),
            "unplug" => *pad = None,
            "pad" => pad.as_ref().context("no controller is plugged in")?.set(rest)?,
            "rumble" => {
                let rumble = Rumble { low: 1.0, high: 1.0, millis: Millis(rest.parse()?) };
                let station =
                    self.app.translator.motors_of(number, false).context("no controller is in use")?;
                self.machine.pads.rumble(station, rumble, self.app.settings.rumble);
            }
            "quit" => self.app.is_closing = true,
            _ => bail!(
                "the commands are status, look, state, step, run, bench, picture, drop, plug, unplug, pad, rumble and quit"
            ),
        }
        Ok(Value::Null)
    }

    fn write_picture(&mut self, path: &Path) -> Result<()> {
        let source = self.app.game.newest_source();
        let data_dir = self.app.saves.as_ref().and_then(Saves::folder).map(Path::to_owned);
        let inputs = Globals {
            content: source.folder.clone(),
            words: source.words.clone(),
            settings: source.settings().to_vec(),
            mods: source.mods().iter().map(|it| it.path.clone()).collect(),
            data_dir,
            ..Globals::default()
        };
        Outputs::new(&inputs).refuse_if_taken("picture", path)?;
        let pixels = self.machine.screen.pixels();
        let image = match &mut self.machine.tool {
            Some(tool) => {
                self.machine.screen.surface.renderer.paint_all();
                self.machine.screen.surface.renderer.draw(&self.app.list, pixels);
                tool.paint(&self.machine.screen);
                self.machine.screen.surface.renderer.read_window(self.machine.screen.all_pixels())
            }
            None => self.machine.screen.surface.renderer.picture(&self.app.list, pixels)?,
        };
        Draft::write(path, |draft| image.save(draft))
    }

    fn status(&self) -> Value {
        let (viewpoint, window) = (self.viewpoint(), &self.machine.screen.surface.window);
        json!({
            "totals": self.app.totals,
            "listening": self.app.output.listening,
            "held": names(self.app.translator.held()),
            "device": viewpoint.device,
            "key_labels": viewpoint.key_labels,
            "margin": viewpoint.margin,
            "pixels": self.machine.screen.pixels(),
            "fullscreen": window.fullscreen_state() != FullscreenType::Off,
            "pointer_shown": self.machine.sdl.mouse().is_cursor_showing(),
            "pointer_confined": window.mouse_grab(),
            "screen_may_sleep": window.subsystem().is_screen_saver_enabled(),
            "resting": self.is_resting(),
            "muted": self.machine.desktop.is_muted,
            "focused": window.has_input_focus(),
            "text_input": window.subsystem().text_input().is_active(),
            "text": self.app.list.letters,
            "paintwork": self.machine.screen.surface.renderer.paintwork(),
            "online": self.app.online.status(),
            "netplay": self.app.online.tally(),
            "heap_peak": crate::heap::peak(),
            "sound_buffer": self.machine.audio.buffer_frames(),
        })
    }
}
