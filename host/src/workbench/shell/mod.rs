//! egui in an SDL window: its frames, its share of the screen, the keyboard, the clipboard and the cursor.

mod events;

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use egui::epaint::{ClippedShape, Shape};
use egui::{
    ClippedPrimitive, Context, CursorIcon, OutputCommand, PlatformOutput, Pos2, RawInput, Rect,
    TexturesDelta, Ui, vec2,
};
use egui_glow::Painter;
use paperwick_api::VIEW;
use sdl2::mouse::{Cursor, SystemCursor};

use super::theme;
use crate::window::screen::Screen;

pub struct Shell {
    context: Context,
    painter: Painter,
    opened: Instant,
    /// For the next frame.
    events: Vec<egui::Event>,
    modifiers: egui::Modifiers,
    /// What the panels leave to the game.
    stage: Rect,
    shapes: Vec<ClippedShape>,
    textures: TexturesDelta,
    primitives: Vec<ClippedPrimitive>,
    is_typing: bool,
    /// SDL's text input is shared with the game, and stays on while either wants it.
    pub game_wants_text: bool,
    /// SDL shows a cursor only for as long as it is kept.
    cursor: (CursorIcon, Option<Cursor>),
}

impl Shell {
    pub fn new(screen: &Screen) -> Result<Self> {
        let painter = Painter::new(screen.surface.gl.clone(), "", None, false);
        let context = Context::default();
        theme::apply(&context);
        // Ctrl with + or - is egui's own zoom, which the mouse's places here would not follow.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        Ok(Self {
            context,
            painter: painter.map_err(|error| anyhow!("the workbench cannot draw: {error}"))?,
            opened: Instant::now(),
            events: Vec::new(),
            modifiers: egui::Modifiers::NONE,
            stage: Rect::NOTHING,
            shapes: Vec::new(),
            textures: TexturesDelta::default(),
            primitives: Vec::new(),
            is_typing: false,
            game_wants_text: false,
            cursor: (CursorIcon::Default, None),
        })
    }

    pub fn age(&self) -> Duration {
        self.opened.elapsed()
    }

    pub fn is_typing(&self) -> bool {
        self.context.egui_wants_keyboard_input()
    }

    /// Drops the keyboard and whatever the mouse holds, for when the panels come or go.
    pub fn let_go(&mut self) {
        self.context
            .memory_mut(|memory| memory.focused().into_iter().for_each(|id| memory.surrender_focus(id)));
        self.context.stop_dragging();
        self.modifiers = egui::Modifiers::NONE;
        self.events = vec![egui::Event::PointerGone, egui::Event::ModifiersChanged(self.modifiers)];
    }

    /// One frame of `panels`, which may stand along the top and the right of the window.
    pub fn run(&mut self, screen: &mut Screen, mut panels: impl FnMut(&mut Ui)) {
        let (size, zoom) = (window_size(screen), zoom(screen));
        let pixels_per_point = zoom * screen.all_pixels().0 as f32 / size.x;
        let whole = Rect::from_min_size(Pos2::ZERO, size / zoom);
        let mut input = RawInput {
            screen_rect: Some(whole),
            max_texture_side: Some(self.painter.max_texture_side()),
            time: Some(self.age().as_secs_f64()),
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_per_point);
        let output = self.context.run_ui(input, |ui| {
            panels(ui);
            self.stage = ui.available_rect_before_wrap();
        });
        let taken = vec2(whole.right() - self.stage.right(), self.stage.top()) * zoom;
        screen.reserved = (taken.x.round() as u32, taken.y.round() as u32);
        self.primitives = self.context.tessellate(output.shapes.clone(), output.pixels_per_point);
        self.shapes = output.shapes;
        self.textures.append(output.textures_delta);
        self.serve(&output.platform_output, screen);
    }

    /// A frame with no panels.
    pub fn rest(&mut self, screen: &mut Screen) {
        (screen.reserved, self.primitives, self.shapes) = Default::default();
        self.serve(&PlatformOutput::default(), screen);
    }

    pub fn paint(&mut self, screen: &Screen) {
        if !(self.primitives.is_empty() && self.textures.is_empty()) {
            let (pixels, scale) = (screen.all_pixels().into(), self.context.pixels_per_point());
            self.painter.paint_and_update_textures(pixels, scale, &self.primitives, &mut self.textures);
        }
    }

    /// Each text in sight, with its middle in the window's points.
    pub fn texts(&self, screen: &Screen) -> Vec<(String, Pos2)> {
        let (mut texts, mut shapes) = (Vec::new(), Vec::new());
        shapes.extend(self.shapes.iter().rev().map(|it| (it.clip_rect, &it.shape)));
        while let Some((clip, shape)) = shapes.pop() {
            match shape {
                Shape::Vec(inner) => shapes.extend(inner.iter().rev().map(|shape| (clip, shape))),
                Shape::Text(text) if clip.contains(text.visual_bounding_rect().center()) => {
                    texts.push((
                        text.galley.text().to_owned(),
                        text.visual_bounding_rect().center() * zoom(screen),
                    ));
                }
                _ => {}
            }
        }
        texts
    }

    fn serve(&mut self, asked: &PlatformOutput, screen: &Screen) {
        let video = screen.surface.window.subsystem();
        for command in &asked.commands {
            if let OutputCommand::CopyText(text) = command {
                // With no clipboard there is nothing better to do.
                let _ = video.clipboard().set_clipboard_text(text);
            }
        }
        // While text input is on, a held key brings up the system's accent popup.
        match (asked.ime.is_some(), std::mem::replace(&mut self.is_typing, asked.ime.is_some())) {
            (true, _) if !video.text_input().is_active() => video.text_input().start(),
            (false, true) if !self.game_wants_text => video.text_input().stop(),
            _ => {}
        }
        if asked.cursor_icon != self.cursor.0 {
            let cursor = Cursor::from_system(system_cursor(asked.cursor_icon)).inspect(Cursor::set);
            self.cursor = (asked.cursor_icon, cursor.ok());
        }
    }
}

impl Drop for Shell {
    fn drop(&mut self) {
        self.textures.clear();
        self.painter.destroy();
    }
}

fn window_size(screen: &Screen) -> egui::Vec2 {
    let (width, height) = screen.surface.window.size();
    vec2(width.max(1) as f32, height.max(1) as f32)
}

/// The window's points to one of egui's. The panels shrink to fit a small window, and grow only in one
/// so large that the display must be a dense one that the system does not scale.
fn zoom(screen: &Screen) -> f32 {
    let fit = (window_size(screen) / vec2(VIEW.x, VIEW.y)).min_elem();
    fit.min((fit / 1.5).max(1.0))
}

fn system_cursor(icon: CursorIcon) -> SystemCursor {
    use CursorIcon::*;
    match icon {
        Text => SystemCursor::IBeam,
        PointingHand => SystemCursor::Hand,
        Crosshair => SystemCursor::Crosshair,
        Move | Grab | Grabbing | AllScroll => SystemCursor::SizeAll,
        ResizeHorizontal | ResizeColumn | ResizeEast | ResizeWest => SystemCursor::SizeWE,
        ResizeVertical | ResizeRow | ResizeNorth | ResizeSouth => SystemCursor::SizeNS,
        ResizeNwSe => SystemCursor::SizeNWSE,
        ResizeNeSw => SystemCursor::SizeNESW,
        _ => SystemCursor::Arrow,
    }
}
