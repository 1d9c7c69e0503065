//! Bindings as they are printed on keys and buttons.

use std::f32::consts::{FRAC_PI_2, PI};

use paperwick_api::color::Rgba;
use paperwick_api::combat::Lean;
use paperwick_api::controls::{Binding, Control, Device, MouseButton, PadControl, PadStyle, Scheme};
use paperwick_api::draw::Sprite;
use paperwick_api::event::Art;
use paperwick_api::input::{Action, MenuAction, Station};
use paperwick_api::{Affine2, Name, vec2};
use paperwick_content::interface::Word;
use strum::VariantArray;

use super::pads::{Print, Symbol};
use super::{Area, Lettering, Pen, pads, shape};

const GLYPH_WIDTH: f32 = 20.0;
const PADDING: f32 = 8.0;

/// What is printed on one prompt, which may be a chord.
#[derive(Clone, Debug, Default)]
pub struct Cap(Vec<Mark>);

#[derive(Clone, Debug)]
enum Mark {
    Text(String),
    /// Turned clockwise from pointing right.
    Arrow(f32),
    Mouse(MouseButton),
    Symbol(Symbol),
}

impl Cap {
    fn push_text(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(Mark::Text(last)) => *last += text,
            _ => self.0.push(Mark::Text(text.to_owned())),
        }
    }
}

impl Pen<'_> {
    pub fn cap(&self, binding: Binding) -> Cap {
        self.cap_on(self.viewpoint.pad_style, binding)
    }

    fn cap_on(&self, style: PadStyle, binding: Binding) -> Cap {
        let mut cap = Cap::default();
        if let Some(with) = binding.with {
            self.mark(style, with, &mut cap);
            cap.push_text("+");
        }
        self.mark(style, binding.control, &mut cap);
        cap
    }

    fn mark(&self, style: PadStyle, control: Control, cap: &mut Cap) {
        use PadControl::*;
        let arrow = match control {
            Control::Mouse(button) => return cap.0.push(Mark::Mouse(button)),
            Control::Key(name) => match name.as_str() {
                "Right" => 0.0,
                "Down" => FRAC_PI_2,
                "Left" => PI,
                "Up" => -FRAC_PI_2,
                _ => {
                    let label = self.viewpoint.key_labels.get(&name).unwrap_or(&name);
                    let short = self.words.keys.get(label).map_or(label.as_str(), String::as_str);
                    return cap.push_text(&short.replace("Keypad", "Num"));
                }
            },
            Control::Pad(button) => {
                match pads::print(style, button) {
                    Some(Print::Symbol(symbol)) => cap.0.push(Mark::Symbol(symbol)),
                    Some(Print::Text(text)) => cap.push_text(text),
                    None => cap.push_text(self.words.buttons.get(&button).unwrap_or(&format!("{button:?}"))),
                }
                match button {
                    DpadRight | LeftStickRight | RightStickRight => 0.0,
                    DpadDown | LeftStickDown | RightStickDown => FRAC_PI_2,
                    DpadLeft | LeftStickLeft | RightStickLeft => PI,
                    DpadUp | LeftStickUp | RightStickUp => -FRAC_PI_2,
                    _ => return,
                }
            }
        };
        cap.0.push(Mark::Arrow(arrow));
    }

    /// The keys of a move, in order. Its direction goes with a heavy that comes first, and else with the last.
    pub fn move_caps(&self, actions: &[Action], with: Option<Lean>) -> Vec<Cap> {
        let mut caps = Vec::from_iter(actions.iter().map(|&action| self.action_cap(action)));
        let leaning =
            if actions.first() == Some(&Action::Heavy) { caps.first_mut() } else { caps.last_mut() };
        if let Some((cap, lean)) = leaning.zip(with) {
            let mut chord = self.lean_cap(lean);
            chord.push_text("+");
            for mark in cap.0.drain(..) {
                match mark {
                    Mark::Text(text) => chord.push_text(&text),
                    glyph => chord.0.push(glyph),
                }
            }
            *cap = chord;
        }
        caps
    }

    /// On a keyboard, up is any key that jumps. A bare arrow stands for a stick, and for the arrow key if it is one.
    fn lean_cap(&self, lean: Lean) -> Cap {
        let (action, angle, key) = match lean {
            Lean::Up => (Action::Jump, -FRAC_PI_2, "Up"),
            Lean::Down => (Action::Down, FRAC_PI_2, "Down"),
            Lean::Ahead => (Action::Right, 0.0, "Right"),
            Lean::Back => (Action::Left, PI, "Left"),
        };
        let station = self.seating.get(self.player).copied();
        let bindings =
            self.profile.controls.in_scheme(station.and_then(|it| Scheme::at(it, self.seating)), action);
        let has_a_stick =
            station.map_or(self.viewpoint.device == Device::Controller, |it| matches!(it, Station::Pad(_)));
        let has_the_arrow =
            bindings.iter().any(|it| matches!(it.control, Control::Key(name) if &name == key));
        if has_a_stick || has_the_arrow || self.viewpoint.is_touched {
            Cap(vec![Mark::Arrow(angle)])
        } else {
            self.action_cap(action)
        }
    }

    pub fn action_cap(&self, action: Action) -> Cap {
        self.player_cap(self.player, action)
    }

    /// Someone who plays alone sees the device that they used last.
    pub fn player_cap(&self, player: usize, action: Action) -> Cap {
        match self.seating.get(player) {
            Some(&station) => self.station_cap(station, action),
            None if self.viewpoint.is_touched => self.touch_cap(action),
            None => self.first_binding(None, self.viewpoint.device, self.viewpoint.pad_style, action),
        }
    }

    /// As the buttons on a touch screen are marked: the stick by its ways, and the arts by their numbers.
    fn touch_cap(&self, action: Action) -> Cap {
        let art = Art::VARIANTS.iter().position(|art| art.action() == action);
        Cap(vec![match (action, art) {
            (Action::Left, _) => Mark::Arrow(PI),
            (Action::Right, _) => Mark::Arrow(0.0),
            (Action::Down, _) => Mark::Arrow(FRAC_PI_2),
            (_, Some(place)) => Mark::Text((place + 1).to_string()),
            (Action::Mechanic, _) => Mark::Text("Trick".into()),
            _ => Mark::Text(super::in_words(action.into())),
        }])
    }

    pub fn station_cap(&self, station: Station, action: Action) -> Cap {
        let device = if matches!(station, Station::Pad(_)) { Device::Controller } else { Device::Keyboard };
        let style = self.viewpoint.pad_styles.get(&station).copied().unwrap_or_default();
        self.first_binding(Scheme::at(station, self.seating), device, style, action)
    }

    /// Keys and mouse stand in for each other.
    fn first_binding(&self, scheme: Option<Scheme>, device: Device, style: PadStyle, action: Action) -> Cap {
        let bindings = self.profile.controls.in_scheme(scheme, action);
        let on = |device| bindings.iter().find(|binding| binding.control.device() == device);
        let binding = match device {
            Device::Controller => on(Device::Controller),
            Device::Keyboard => on(Device::Keyboard).or_else(|| on(Device::Mouse)),
            Device::Mouse => on(Device::Mouse).or_else(|| on(Device::Keyboard)),
        };
        binding.map_or_else(
            || Cap(vec![Mark::Text(self.phrase(Word::Unbound).into())]),
            |&binding| self.cap_on(style, binding),
        )
    }

    pub fn key_cap(&self, name: &str) -> Cap {
        self.cap(Control::Key(Name::from(name).unwrap_or_default()).into())
    }

    /// Says so, if the player has no way to type, or none to type `word`.
    pub fn typing_warning(&mut self, area: Area, word: Option<&str>) {
        let text = match word {
            _ if self.viewpoint.device == Device::Controller => self.phrase(Word::NeedsKeyboard).to_owned(),
            Some(word) if !self.viewpoint.script.types(word) => self.words.fill(Word::WrongLayout, &[&word]),
            _ => return,
        };
        let lettering = self.body(self.colors.cream).centred();
        let width = (self.width(lettering, &text) + 80.0).min(area.size().x);
        let slip = Area::around(area.centre(), width, area.size().y);
        self.tinted_slip(slip, self.colors.red_ink);
        self.text(slip.inset(30.0, 4.0), lettering, &text);
    }

    /// The fixed control for a step of the menus, on the device in use.
    pub fn menu_cap(&self, action: MenuAction) -> Cap {
        let key = |name| Control::Key(Name::from(name).unwrap_or_default());
        let control = match (action, self.viewpoint.device) {
            (MenuAction::Confirm, _) if self.viewpoint.is_touched => {
                return Cap(vec![Mark::Text(self.phrase(Word::Tap).into())]);
            }
            (MenuAction::Back, _) if self.viewpoint.is_touched => key("Left"),
            (MenuAction::Confirm, Device::Controller) => Control::Pad(PadControl::A),
            (MenuAction::Confirm, Device::Mouse) => Control::Mouse(MouseButton::Left),
            (MenuAction::Confirm, Device::Keyboard) => key("Return"),
            (MenuAction::Back, Device::Controller) => Control::Pad(PadControl::B),
            (MenuAction::Back, Device::Mouse) => Control::Mouse(MouseButton::Right),
            (MenuAction::Back, Device::Keyboard) => key("Escape"),
            (MenuAction::Clear, Device::Controller) => Control::Pad(PadControl::X),
            (MenuAction::Clear, _) => key("Delete"),
            // A bare arrow does for a stick as well as for a key.
            (MenuAction::Up, _) => key("Up"),
            (MenuAction::Down, _) => key("Down"),
            (MenuAction::Left, _) => key("Left"),
            (MenuAction::Right, _) => key("Right"),
        };
        self.cap(control.into())
    }

    fn mark_width(&self, mark: &Mark, lettering: Lettering) -> f32 {
        if let Mark::Text(text) = mark { self.width(lettering, text) } else { GLYPH_WIDTH }
    }

    /// Prints the marks bare, in the middle of `area`.
    pub fn marks(&mut self, area: Area, cap: &Cap, lettering: Lettering, color: Rgba) {
        let glyphs = cap.0.iter().filter(|mark| !matches!(mark, Mark::Text(_))).count() as f32 * GLYPH_WIDTH;
        let wanted: f32 = cap.0.iter().map(|mark| self.mark_width(mark, lettering)).sum();
        let squeeze = ((area.size().x - glyphs) / (wanted - glyphs).max(0.001)).clamp(0.0, 1.0);
        let mut rest = area.after((area.size().x - wanted).max(0.0) / 2.0);
        for mark in &cap.0 {
            let at = rest.left(GLYPH_WIDTH).centre();
            let mut width = GLYPH_WIDTH;
            match *mark {
                Mark::Text(ref text) => {
                    width = self.width(lettering, text) * squeeze;
                    self.text(rest.left(width), lettering.centred(), text);
                }
                Mark::Arrow(angle) => self.stamp(shape::ARROW, at, 0.8, angle, color),
                Mark::Symbol(symbol) => symbol.draw(self, at, color),
                Mark::Mouse(button) => {
                    self.stamp(shape::MOUSE, at, 1.0, 0.0, color);
                    let (scale, offset) = match button {
                        MouseButton::Left => (vec2(1.0, 1.0), vec2(0.0, 0.0)),
                        MouseButton::Right => (vec2(-1.0, 1.0), vec2(0.0, 0.0)),
                        MouseButton::Middle => (vec2(0.7, 0.8), vec2(2.8, -1.0)),
                        MouseButton::Forward => (vec2(0.6, 0.6), vec2(-7.0, 0.0)),
                        MouseButton::Back => (vec2(0.6, 0.6), vec2(-7.0, 9.0)),
                    };
                    let transform = Affine2::from_scale_angle_translation(scale, 0.0, at + offset);
                    self.sprite(Sprite { tint: color, ..Sprite::new(shape::MOUSE_BUTTON, transform) });
                }
            }
            rest = rest.after(width);
        }
    }

    /// How wide [`Self::keycap`] would be with all the room that it wants.
    pub fn cap_width(&self, cap: &Cap) -> f32 {
        let lettering = self.small(Rgba::WHITE);
        (cap.0.iter().map(|mark| self.mark_width(mark, lettering)).sum::<f32>() + 2.0 * PADDING).max(32.0)
    }

    /// A key, `across` of the way through `area`: pale on the dark, or dark if it is `on_paper`. Gives its width.
    pub fn keycap(&mut self, area: Area, across: f32, cap: &Cap, on_paper: bool) -> f32 {
        let colors = self.colors;
        let (tint, color) = if on_paper { (colors.dusk, colors.cream) } else { (colors.paper, colors.ink) };
        let width = self.cap_width(cap).min(area.size().x);
        let slot = area.after((area.size().x - width) * across).left(width);
        let key =
            Area::around(slot.centre(), width, 30.0 + 10.0 * (self.profile.settings.assists.text_size - 1.0));
        self.key(key, tint);
        self.marks(key.inset(4.0, 0.0), cap, self.small(color), color);
        width
    }

    /// Keys and what they do, in a row `across` of the way through `area`. Gives the width that it took.
    pub fn prompt(
        &mut self,
        area: Area,
        across: f32,
        caps: &[Cap],
        lettering: Lettering,
        text: &str,
        on_paper: bool,
    ) -> f32 {
        let most = area.size().x * 0.55 / caps.len().max(1) as f32;
        let keys: f32 = caps.iter().map(|cap| self.cap_width(cap).min(most) + 5.0).sum();
        let width = (keys + 5.0 + self.width(lettering, text)).min(area.size().x);
        let mut rest = area.after((area.size().x - width) * across).left(width);
        for cap in caps {
            rest = rest.after(self.keycap(rest.left(most), 0.0, cap, on_paper) + 5.0);
        }
        self.text(rest.after(5.0), lettering, text);
        width
    }
}
