//! `bench ...` from `--remote`: orders for time, and a mouse and keyboard for the panels.

use anyhow::{Context, Result, bail, ensure};
use paperwick_app::live::Game;
use paperwick_app::notices::Notices;
use sdl2::event::Event;
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::mouse::{MouseButton, MouseState};
use serde_json::{Value, json};

use super::compare::{Filling, LETTERS, Request};
use super::edit::Live;
use super::time::{Order, Span};
use super::{Wish, Workbench};
use crate::window::screen::Screen;
use crate::window::tool::Tool;

const VERBS: &str = "status, open, close, pause, play, step, seek, speed, present, mark, loop, unloop, \
                     take_over, scenario, clip, stage, eager, save, load, set, swap, blind, prefer, baseline, changes, \
                     export, texts, click, point, down, up, key and type";

impl Workbench {
    pub(super) fn follow_script(
        &mut self,
        command: &str,
        screen: &Screen,
        game: &mut Game,
        notices: &mut Notices,
    ) -> Result<Value> {
        let (verb, rest) = command.split_once(' ').unwrap_or((command, ""));
        let order = match verb {
            "status" => return Ok(self.status(&Live { game, notices })),
            "texts" => {
                return Ok(self
                    .shell
                    .texts(screen)
                    .into_iter()
                    .map(|(text, at)| json!([text, at.x as i32, at.y as i32]))
                    .collect());
            }
            "scenario" => return Ok(json!(self.save_scenario(game, notices)?)),
            "export" => return Ok(json!(self.export(game, notices)?)),
            "changes" => return Ok(json!(*self.panels.compare.changes(game.newest_source())?)),
            _ if let Some(wish) = wish(verb, rest)? => {
                return self.grant(wish, game, notices).map(|()| Value::Null);
            }
            "eager" => Order::Eager(None, rest != "off"),
            "save" | "load" => {
                let slot = rest.parse::<usize>()?.wrapping_sub(1);
                if verb == "save" { Order::SaveState(slot) } else { Order::LoadState(slot) }
            }
            "click" | "point" | "down" | "up" | "key" | "type" => {
                let events = self.events(verb, rest, screen)?;
                return Ok(
                    json!({ "taken": events.iter().filter(|event| self.takes(event, screen)).count() > 0 }),
                );
            }
            "pause" | "play" => Order::Pause(verb == "pause"),
            "loop" | "unloop" => Order::Loop(verb == "loop"),
            "step" => Order::Step(rest.parse()?),
            "seek" => Order::Seek(rest.parse()?),
            "speed" => {
                let speed = rest.parse()?;
                ensure!((0.01..=1.0).contains(&speed), "a speed is from 0.01 to 1");
                Order::Speed(speed)
            }
            "present" => Order::Present,
            "mark" => {
                pair(rest).map(|(from, to)| Order::Mark(Span { from, to })).context("mark takes two ticks")?
            }
            "take_over" => Order::TakeOver,
            "stage" => Order::Stage(serde_json::from_str(rest)?),
            _ => bail!("the workbench's commands are {VERBS}"),
        };
        self.time.obey(order, game).map(|()| Value::Null)
    }

    fn status(&self, live: &Live) -> Value {
        let (time, compare, game) = (&self.time, &self.panels.compare, &*live.game);
        let looping =
            time.looping().map(|it| json!({ "settled": it.is_settled(game), "differences": it.differences }));
        json!({
            "open": self.is_open,
            "paused": time.is_paused,
            "speed": time.speed,
            "present": time.is_present(),
            "tick": time.tick(game),
            "fidelity": time.fidelity(),
            "history": game.history().ticks(),
            "span": time.span,
            "loop": looping,
            "feel": time.looping().map(|it| &it.gauges),
            "tuning": compare.playing(live).filter(|_| !compare.is_blind()).map(|slot| LETTERS[slot]),
            "verdict": compare.verdict,
            "ghosts": time.ghosts().len(),
        })
    }

    /// What SDL would have sent.
    fn events(&self, verb: &str, rest: &str, screen: &Screen) -> Result<Vec<Event>> {
        let (timestamp, window_id, which) = (0, 0, 0);
        if verb == "type" {
            return Ok(vec![Event::TextInput { timestamp, window_id, text: rest.into() }]);
        }
        if verb == "key" {
            let (held, name) = rest.rsplit_once('+').unwrap_or(("", rest));
            let modifier = |word, modifier| if held.contains(word) { modifier } else { Mod::NOMOD };
            let keymod = modifier("ctrl", Mod::LCTRLMOD) | modifier("shift", Mod::LSHIFTMOD);
            let scancode =
                Scancode::from_name(name).with_context(|| format!("SDL has no key named \"{name}\""))?;
            let (keycode, scancode, repeat) = (Keycode::from_name(name), Some(scancode), false);
            return Ok(vec![
                Event::KeyDown { timestamp, window_id, keycode, scancode, keymod, repeat },
                Event::KeyUp { timestamp, window_id, keycode, scancode, keymod: Mod::NOMOD, repeat },
            ]);
        }
        let labelled = || {
            let found = self.shell.texts(screen).into_iter().find(|(text, _)| text == rest);
            found.map(|(_, at)| (at.x as i32, at.y as i32))
        };
        let (x, y) =
            pair(rest).or_else(labelled).with_context(|| format!("no text in sight is \"{rest}\""))?;
        let (mouse_btn, clicks, mousestate) = (MouseButton::Left, 1, MouseState::from_sdl_state(0));
        let mut events =
            vec![Event::MouseMotion { timestamp, window_id, which, mousestate, x, y, xrel: 0, yrel: 0 }];
        if matches!(verb, "click" | "down") {
            events.push(Event::MouseButtonDown { timestamp, window_id, which, mouse_btn, clicks, x, y });
        }
        if matches!(verb, "click" | "up") {
            events.push(Event::MouseButtonUp { timestamp, window_id, which, mouse_btn, clicks, x, y });
        }
        Ok(events)
    }
}

fn wish(verb: &str, rest: &str) -> Result<Option<Wish>> {
    Ok(Some(match verb {
        "open" | "close" => Wish::Open(verb == "open"),
        "clip" => Wish::SaveClip,
        "swap" => Wish::Compare(Request::Swap),
        "blind" => Wish::Compare(Request::Blind(rest != "off")),
        "prefer" => Wish::Compare(Request::Prefer),
        "baseline" => Wish::Compare(Request::Fill(0, Filling::Revision(rest.into()))),
        "set" => {
            let (path, value) = rest.split_once(' ').context("set takes a path in the fight, and a value")?;
            Wish::ChangeState(format!("/run/fight/{}", path.replace('.', "/")), serde_json::from_str(value)?)
        }
        _ => return Ok(None),
    }))
}

fn pair<T: std::str::FromStr>(text: &str) -> Option<(T, T)> {
    let (first, second) = text.split_once(' ')?;
    Some((first.parse().ok()?, second.parse().ok()?))
}
