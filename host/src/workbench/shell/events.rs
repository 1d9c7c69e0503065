//! SDL's events as egui's, and which of them the fight must not see.

use egui::{Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, pos2, vec2};
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod};
use sdl2::mouse::MouseButton;

use super::{Shell, zoom};
use crate::window::screen::Screen;

impl Shell {
    /// Says whether the event is egui's alone. A release never is, or the fight would keep a key held.
    pub fn takes(&mut self, event: &Event, screen: &Screen) -> bool {
        let place = |x: i32, y: i32| pos2(x as f32, y as f32) / zoom(screen);
        match *event {
            Event::MouseMotion { x, y, .. } => {
                self.events.push(egui::Event::PointerMoved(place(x, y)));
                !self.stage.contains(place(x, y))
            }
            Event::MouseButtonDown { mouse_btn, x, y, .. } => {
                self.button(mouse_btn, place(x, y), true);
                self.is_typing() || self.is_under(place(x, y))
            }
            Event::MouseButtonUp { mouse_btn, x, y, .. } => {
                self.button(mouse_btn, place(x, y), false);
                false
            }
            Event::MouseWheel { precise_x, precise_y, .. } => {
                self.events.push(egui::Event::MouseWheel {
                    unit: MouseWheelUnit::Line,
                    delta: vec2(-precise_x, precise_y),
                    phase: TouchPhase::Move,
                    source: MouseWheelSource::Unknown,
                    modifiers: self.modifiers,
                });
                self.context.pointer_latest_pos().is_some_and(|place| self.is_under(place))
            }
            Event::KeyDown { keycode, keymod, repeat, .. } => {
                self.set_modifiers(keymod);
                // Otherwise Tab, Space and the arrows would work the panels as well as the fighter.
                let is_ours = self.is_typing() || self.modifiers.command;
                if let Some(key) = keycode.and_then(key).filter(|_| is_ours) {
                    self.key(key, true, repeat);
                    self.clipboard(key, screen);
                }
                is_ours
            }
            Event::KeyUp { keycode, keymod, .. } => {
                self.set_modifiers(keymod);
                keycode.and_then(key).into_iter().for_each(|key| self.key(key, false, false));
                false
            }
            Event::TextInput { ref text, .. } => {
                self.events.push(egui::Event::Text(text.clone()));
                self.is_typing()
            }
            Event::Window { win_event: WindowEvent::Leave, .. } if !self.context.egui_is_using_pointer() => {
                self.events.push(egui::Event::PointerGone);
                false
            }
            _ => false,
        }
    }

    /// Whether a panel, a popup or a handle on a fighter is there.
    fn is_under(&self, place: Pos2) -> bool {
        let is_floating =
            self.context.layer_id_at(place).is_some_and(|layer| layer.order != egui::Order::Background);
        let is_on_a_widget =
            self.context.interactive_rects_last_pass().iter().any(|rect| rect.contains(place));
        !self.stage.contains(place) || is_floating || is_on_a_widget || self.context.any_popup_open()
    }

    fn button(&mut self, button: MouseButton, pos: Pos2, pressed: bool) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            _ => return,
        };
        self.events.push(egui::Event::PointerButton { pos, button, pressed, modifiers: self.modifiers });
    }

    fn key(&mut self, key: Key, pressed: bool, repeat: bool) {
        self.events.push(egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat,
            modifiers: self.modifiers,
        });
    }

    fn clipboard(&mut self, key: Key, screen: &Screen) {
        let paste = || screen.surface.window.subsystem().clipboard().clipboard_text().ok();
        self.events.extend(match key {
            _ if !self.modifiers.command => None,
            Key::C => Some(egui::Event::Copy),
            Key::X => Some(egui::Event::Cut),
            Key::V => paste().map(egui::Event::Paste),
            _ => None,
        });
    }

    fn set_modifiers(&mut self, held: Mod) {
        let ctrl = held.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD);
        let mac_cmd = cfg!(target_os = "macos") && held.intersects(Mod::LGUIMOD | Mod::RGUIMOD);
        let modifiers = Modifiers {
            alt: held.intersects(Mod::LALTMOD | Mod::RALTMOD),
            shift: held.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD),
            command: if cfg!(target_os = "macos") { mac_cmd } else { ctrl },
            ctrl,
            mac_cmd,
        };
        if std::mem::replace(&mut self.modifiers, modifiers) != modifiers {
            self.events.push(egui::Event::ModifiersChanged(modifiers));
        }
    }
}

fn key(keycode: Keycode) -> Option<Key> {
    match keycode {
        Keycode::KP_ENTER => Some(Key::Enter),
        _ => Key::from_name(&keycode.name()),
    }
}
