//! Draws in view units, under the player's text size and contrast, and makes text fit its place.

use paperwick_api::color::Rgba;
use paperwick_api::draw::{
    Align, Command, DrawList, Face, RibbonPoint, RibbonStyle, Sprite, TextStyle, Viewpoint,
};
use paperwick_api::id::{RigId, ShapeId};
use paperwick_api::input::Station;
use paperwick_api::profile::Profile;
use paperwick_api::time::{TICK, Ticks};
use paperwick_api::{Affine2, Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::figure::Dress;
use paperwick_content::interface::{Palette, SMALLEST_TEXT, Style, Word, Words};
use paperwick_state::State;

use super::Area;

/// From one baseline to the next, in ems.
const LEADING: f32 = 1.2;

pub struct Pen<'a> {
    pub list: &'a mut DrawList,
    pub viewpoint: &'a Viewpoint,
    pub profile: &'a Profile,
    pub style: &'a Style,
    pub colors: &'a Palette,
    pub words: &'a Words,
    /// For whatever sways or flickers.
    pub seconds: f32,
    /// By player, in a run that has more than one.
    pub seating: &'a [Station],
    /// The player whose controls are shown, where a prompt is for nobody in particular.
    pub player: usize,
    opacity: f32,
    offset: Vec2,
}

/// How a piece of text is set.
#[derive(Clone, Copy)]
pub struct Lettering(TextStyle);

impl Lettering {
    pub fn brush(size: f32, color: Rgba) -> Self {
        Self(TextStyle::new(Face::Brush, size, color))
    }

    pub fn plain(size: f32, color: Rgba) -> Self {
        Self(TextStyle::new(Face::Body, size, color))
    }

    pub fn centred(self) -> Self {
        Self(TextStyle { align: Align::Centre, ..self.0 })
    }

    pub fn to_right(self) -> Self {
        Self(TextStyle { align: Align::Right, ..self.0 })
    }

    /// For text that lies on the scene and not on paper.
    pub fn rimmed(self, outline: Rgba) -> Self {
        Self(TextStyle { outline, ..self.0 })
    }
}

impl<'a> Pen<'a> {
    pub fn new(
        state: &'a State,
        content: &'a Content,
        viewpoint: &'a Viewpoint,
        list: &'a mut DrawList,
    ) -> Self {
        let (style, words, profile) = (&content.interface.style, &content.interface.words, &state.profile);
        let colors =
            if profile.settings.assists.high_contrast { &style.high_contrast } else { &style.palette };
        // Wrapped, so that it is still smooth after hours.
        let seconds = ((state.menus.clock.0 % 360_000) as f32 + viewpoint.blend) * TICK;
        Self {
            list,
            viewpoint,
            profile,
            style,
            colors,
            words,
            seconds,
            seating: &state.menus.seating,
            player: state.menus.attempt.paused_by,
            opacity: 1.0,
            offset: Vec2::ZERO,
        }
    }

    /// An age at the instant that the frame shows.
    pub fn age(&self, age: Ticks) -> f32 {
        age.0 as f32 + self.viewpoint.blend
    }

    pub fn phrase(&self, word: Word) -> &'a str {
        &self.words.phrases[word]
    }

    pub fn small(&self, color: Rgba) -> Lettering {
        Lettering::plain(self.style.text.small * self.profile.settings.assists.text_size, color)
    }

    pub fn body(&self, color: Rgba) -> Lettering {
        Lettering::plain(self.style.text.body * self.profile.settings.assists.text_size, color)
    }

    pub fn label(&self, color: Rgba) -> Lettering {
        Lettering::plain(self.style.text.label * self.profile.settings.assists.text_size, color)
    }

    /// Draws a group, faded and shifted.
    pub fn layer(&mut self, opacity: f32, offset: Vec2, draw: impl FnOnce(&mut Self)) {
        if opacity > 0.004 {
            let outer = (self.opacity, self.offset);
            (self.opacity, self.offset) = (outer.0 * opacity.min(1.0), outer.1 + offset);
            draw(self);
            (self.opacity, self.offset) = outer;
        }
    }

    pub fn sprite(&mut self, mut sprite: Sprite) {
        sprite.transform.translation += self.offset;
        sprite.tint.a *= self.opacity;
        if let Some(cut) = &mut sprite.cut {
            cut.through += self.offset;
        }
        self.list.sprite(sprite);
    }

    pub fn stamp(&mut self, shape: ShapeId, at: Vec2, scale: f32, angle: f32, tint: Rgba) {
        let transform = Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, at);
        self.sprite(Sprite { tint, ..Sprite::new(shape, transform) });
    }

    pub fn fill(&mut self, area: Area, top: Rgba, bottom: Rgba) {
        let area = area.moved(self.offset);
        self.list.rectangle(area.min, area.max, top.faded(self.opacity), bottom.faded(self.opacity));
    }

    /// Shades from `color` at its left edge to nothing.
    pub fn fade_right(&mut self, area: Area, color: Rgba) {
        let (area, color) = (area.moved(self.offset), color.faded(self.opacity));
        let corners = [area.min, area.at(1.0, 0.0), area.max, area.at(0.0, 1.0)];
        self.list.commands.push(Command::Quad {
            corners,
            colors: [color, color.faded(0.0), color.faded(0.0), color],
            glow: 0.0,
        });
    }

    /// One of the game's fighters at rest, facing right.
    pub fn portrait(&mut self, content: &Content, rig: RigId, feet: Vec2, scale: f32) {
        self.figure(content, rig, feet, Vec2::splat(scale), 0.0);
    }

    /// The same, mirrored by a negative `scale.x`, and `cold` of the way to its guise under the cold wick.
    pub fn figure(&mut self, content: &Content, rig: RigId, feet: Vec2, scale: Vec2, cold: f32) {
        let (figures, is_cold) = (&content.figures, cold > 0.5);
        let rig = &figures.rigs[figures.worn(rig, is_cold, 0)];
        // One candle goes out before the other is lit, and the dark between them hides the change.
        let candle = (2.0 * cold - 1.0).abs();
        let pose = rig.pose(&figures.rest(rig, 0, (self.seconds * 0.4 + feet.x * 0.003).fract()));
        let placement = Affine2::from_scale_angle_translation(scale, 0.0, feet + self.offset);
        let dress = Dress {
            tint: figures.manner.dark.mix(Rgba::WHITE, candle).faded(self.opacity),
            candle,
            seconds: self.seconds,
            ..Dress::default()
        };
        figures.draw(rig, &pose, placement, &dress, self.list);
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Vec2>, width: f32, color: Rgba) {
        let (offset, color) = (self.offset, color.faded(self.opacity));
        let points = points.into_iter().map(|at| RibbonPoint::Along { at: at + offset, width, color });
        self.list.ribbon(RibbonStyle::default(), points);
    }

    /// Shades from a line down to the level `floor`.
    pub fn shade_under(&mut self, points: impl IntoIterator<Item = Vec2>, floor: f32, color: Rgba) {
        let (offset, colors) = (self.offset, [color.faded(self.opacity); 2]);
        let rung =
            |at: Vec2| RibbonPoint::Across { edges: [at + offset, vec2(at.x, floor) + offset], colors };
        self.list.ribbon(RibbonStyle::default(), points.into_iter().map(rung));
    }

    pub fn width(&self, Lettering(style): Lettering, text: &str) -> f32 {
        self.viewpoint.text_width(style.face, style.size, text)
    }

    /// One line, level with the middle of `area`. It shrinks to fit, and is cut short only at the least size.
    /// Gives the width that it took.
    pub fn text(&mut self, area: Area, Lettering(mut style): Lettering, text: &str) -> f32 {
        let (room, ems) = (area.size().x, self.viewpoint.text_width(style.face, 1.0, text));
        style.size = style.size.min(room / ems.max(0.001)).min(area.size().y).max(SMALLEST_TEXT);
        if ems * style.size <= room + 0.01 {
            self.put(area, area.centre().y, style, text);
            return ems * style.size;
        }
        let shortened = text.char_indices().rev().map(|(end, _)| format!("{}...", text[..end].trim_end()));
        let mut fitting = shortened.filter(|short| self.width(Lettering(style), short) <= room);
        let short = fitting.next().unwrap_or_default();
        self.put(area, area.centre().y, style, &short);
        room
    }

    /// Lines broken at spaces, as large as will fit, and placed `down` of the way through any room to spare.
    pub fn paragraph(&mut self, area: Area, lettering: Lettering, down: f32, text: &str) {
        self.paragraph_up_to(area, lettering, down, text, usize::MAX);
    }

    /// The same, laid out whole but showing only its first `shown` characters.
    pub fn paragraph_up_to(
        &mut self,
        area: Area,
        Lettering(mut style): Lettering,
        down: f32,
        text: &str,
        mut shown: usize,
    ) {
        let room = area.size();
        let lines = loop {
            let lines = self.lines(Lettering(style), room.x, text);
            let is_narrow = lines.iter().all(|line| self.width(Lettering(style), line) <= room.x);
            if is_narrow && lines.len() as f32 * style.size * LEADING <= room.y || style.size <= SMALLEST_TEXT
            {
                break lines;
            }
            style.size = (style.size - 1.0).max(SMALLEST_TEXT);
        };
        let pitch = style.size * LEADING;
        let top = area.min.y + (room.y - pitch * lines.len() as f32) * down;
        for (index, line) in lines.iter().enumerate() {
            let end = line.char_indices().nth(shown).map_or(line.len(), |(end, _)| end);
            self.put(area, top + pitch * (index as f32 + 0.5), style, &line[..end]);
            shown = shown.saturating_sub(line.chars().count() + 1);
        }
    }

    fn lines<'t>(&self, lettering: Lettering, width: f32, text: &'t str) -> Vec<&'t str> {
        let (mut lines, mut start, mut end) = (Vec::new(), 0, 0);
        for space in text.match_indices(' ').map(|(index, _)| index).chain([text.len()]) {
            if end > start && self.width(lettering, &text[start..space]) > width {
                lines.push(&text[start..end]);
                start = end + 1;
            }
            end = space;
        }
        lines.push(&text[start..]);
        lines
    }

    fn put(&mut self, area: Area, middle: f32, style: TextStyle, text: &str) {
        let x = match style.align {
            Align::Left => area.min.x,
            Align::Centre => area.centre().x,
            Align::Right => area.max.x,
        };
        let color = style.color.faded(self.opacity);
        // A rim shows through its own letters as they fade, so it goes first.
        let outline = style.outline.faded(self.opacity * self.opacity);
        if !text.is_empty() {
            let at = vec2(x, middle + style.size * 0.33) + self.offset;
            self.list.text(at, TextStyle { color, outline, ..style }, text);
        }
    }
}
