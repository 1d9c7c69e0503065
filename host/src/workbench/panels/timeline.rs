//! The history as two strips, to scrub and to mark: all of it, and the seconds round the tick on show.

use std::ops::RangeInclusive;

use egui::{
    Align2, Color32, FontId, Painter, PointerButton, Rangef, Rect, Response, Sense, Shape, Stroke, Ui, pos2,
    vec2,
};
use paperwick_api::event::{Event, TimedEvent};
use paperwick_api::id::FighterId;
use paperwick_api::time::TICKS_PER_SECOND;
use paperwick_app::history::History;

use super::{Subject, theme};
use crate::workbench::time::{Order, Span, headline};

/// A double-click loops from this long before its tick to this long after.
const MOMENT: (u32, u32) = (60, 45);
/// How near the pointer, in points, a mark counts as pointed at.
const GRASP: f32 = 5.0;
const LEGEND_WIDTH: f32 = 64.0;
const LANES: [(&str, Color32); 4] =
    [("hits", theme::CREAM), ("parries", theme::GOLD), ("hurts", theme::EMBER), ("deaths", theme::MARSH)];

pub struct Timeline {
    /// The close strip's first tick, and how many it spans.
    left: f32,
    width: f32,
    /// Where the drag that marks a span began.
    anchor: Option<u32>,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { left: 0.0, width: 10.0 * TICKS_PER_SECOND as f32, anchor: None }
    }
}

/// A rectangle that stands for some ticks.
#[derive(Clone, Copy)]
struct Strip {
    rect: Rect,
    ticks: Rangef,
}

impl Timeline {
    pub fn show(&mut self, ui: &mut Ui, subject: &mut Subject) {
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 74.0), Sense::hover());
        let (legend, strips) = area.split_left_right_at_x(area.left() + LEGEND_WIDTH);
        let (close, whole) = strips.split_top_bottom_at_y(area.top() + 58.0);
        let (painter, whole) =
            (ui.painter().clone(), whole.shrink2(vec2(0.0, 2.0)).translate(vec2(0.0, 1.0)));
        for rect in [close, whole] {
            painter.rect_filled(rect, 3.0, theme::NIGHT);
        }
        let (Some(ticks), Some(now)) = (subject.game.history().ticks(), subject.time.tick(subject.game))
        else {
            painter.text(
                close.center(),
                Align2::CENTER_CENTER,
                "No match has been played yet",
                small(),
                theme::FAINT,
            );
            return;
        };
        let close_response = ui.interact(close, ui.scope_id().with("close"), Sense::click_and_drag());
        let whole_response = ui.interact(whole, ui.scope_id().with("whole"), Sense::click_and_drag());
        self.frame(ui, &close_response, &ticks, now, subject);
        let close = Strip { rect: close, ticks: Rangef::new(self.left, self.left + self.width) };
        let (first, last) = (*ticks.start() as f32, *ticks.end() as f32);
        let whole = Strip { rect: whole, ticks: Rangef::new(first, last.max(first + self.width)) };
        let marking = [(close, &close_response), (whole, &whole_response)]
            .into_iter()
            .filter_map(|(strip, response)| self.handle(strip, response, &ticks, subject))
            .next_back();

        for (lane, (name, color)) in LANES.into_iter().enumerate() {
            painter.text(
                pos2(legend.right() - 8.0, close.lane(lane)),
                Align2::RIGHT_CENTER,
                name,
                small(),
                color,
            );
        }
        let length = clock(subject.game.history().length());
        painter.text(
            pos2(legend.right() - 8.0, whole.rect.center().y),
            Align2::RIGHT_CENTER,
            length,
            small(),
            theme::FAINT,
        );
        painter.rect_filled(
            whole.between(close.ticks.min, close.ticks.max).intersect(whole.rect),
            2.0,
            theme::SLATE,
        );
        close.ruler(&painter.with_clip_rect(close.rect));
        for strip in [close, whole] {
            let painter = painter.with_clip_rect(strip.rect);
            strip.paint(&painter, subject, marking.or(subject.time.span));
            painter.vline(strip.x(now as f32), strip.rect.y_range(), Stroke::new(2.0, Color32::WHITE));
        }
        let pointed = close_response.hover_pos().and_then(|at| close.blow_near(at.x, subject.game.history()));
        if let Some(blow) = pointed {
            close_response.on_hover_text_at_pointer(format!("{}\nA double-click loops it", headline(&blow)));
        }
    }

    /// Zooms about the pointer, and keeps the tick on show, or the whole of a loop, in the close strip.
    fn frame(&mut self, ui: &Ui, strip: &Response, ticks: &RangeInclusive<u32>, now: u32, subject: &Subject) {
        if let Some(at) = strip.hover_pos() {
            let (share, wheel) =
                ((at.x - strip.rect.left()) / strip.rect.width(), ui.input(|it| it.smooth_scroll_delta.y));
            let width = (self.width * (-wheel / 200.0).exp()).clamp(40.0, 7200.0);
            (self.left, self.width) = (self.left + (self.width - width) * share, width);
        }
        let (now, room) = (now as f32, if strip.dragged() { 0.0 } else { self.width * 0.08 });
        let span = subject.time.looping().map(|it| Rangef::new(it.span.from as f32, it.span.to as f32));
        let kept = span.filter(|span| span.span() + 2.0 * room < self.width).unwrap_or(Rangef::point(now));
        self.left =
            self.left.min(kept.min - room).max(kept.max + room - self.width).max(*ticks.start() as f32);
    }

    /// Gives the span that is being dragged out, if one is.
    fn handle(
        &mut self,
        strip: Strip,
        response: &Response,
        ticks: &RangeInclusive<u32>,
        subject: &mut Subject,
    ) -> Option<Span> {
        // A little past the end, so that holding the pointer there scrolls at a pace that can be followed.
        let tick_at = |x: f32| {
            strip.tick(strip.rect.x_range().expand(12.0).clamp(x)).clamp(*ticks.start(), *ticks.end())
        };
        if response.hover_pos().is_some_and(|at| strip.far_end(at.x, subject).is_some()) {
            response.ctx.set_cursor_icon(egui::CursorIcon::ResizeHorizontal);
        }
        let x = response.interact_pointer_pos()?.x;
        let (is_ctrl, origin) = response.ctx.input(|it| (it.modifiers.ctrl, it.pointer.press_origin()));
        if let Some(origin) = origin.filter(|_| response.drag_started()) {
            let marks = is_ctrl || response.dragged_by(PointerButton::Secondary);
            self.anchor = if marks { Some(tick_at(origin.x)) } else { strip.far_end(origin.x, subject) };
        }
        if let Some(anchor) = self.anchor {
            let span = Span { from: anchor.min(tick_at(x)), to: anchor.max(tick_at(x)) };
            if response.drag_stopped() {
                self.anchor = None;
                subject.order(Order::Mark(span));
            }
            return Some(span);
        }
        let snapped = || strip.blow_near(x, subject.game.history()).map_or(tick_at(x), |blow| blow.tick.0);
        if response.double_clicked() {
            let span = Span { from: snapped().saturating_sub(MOMENT.0), to: snapped() + MOMENT.1 };
            subject.order(Order::Mark(span));
            subject.order(Order::Loop(true));
        } else if response.clicked() {
            subject.order(Order::Seek(snapped()));
        } else if response.dragged() && Some(tick_at(x)) != subject.time.tick(subject.game) {
            subject.order(Order::Seek(tick_at(x)));
        }
        None
    }
}

impl Strip {
    fn x(self, tick: f32) -> f32 {
        egui::remap(tick, self.ticks, self.rect.x_range())
    }

    fn tick(self, x: f32) -> u32 {
        egui::remap(x, self.rect.x_range(), self.ticks).round() as u32
    }

    fn between(self, from: f32, to: f32) -> Rect {
        Rect::from_x_y_ranges(self.x(from)..=self.x(to), self.rect.y_range())
    }

    fn is_close(self) -> bool {
        self.rect.height() > 30.0
    }

    /// The y of a lane's middle.
    fn lane(self, lane: usize) -> f32 {
        let top = self.rect.top() + if self.is_close() { 12.0 } else { 0.0 };
        egui::lerp(top..=self.rect.bottom(), (lane as f32 + 0.5) / LANES.len() as f32)
    }

    /// If `x` is on one end of the span, and not on the playhead, the span's other end.
    fn far_end(self, x: f32, subject: &Subject) -> Option<u32> {
        let is_on = |tick: u32| (self.x(tick as f32) - x).abs() <= GRASP;
        let span = subject
            .time
            .span
            .filter(|_| self.is_close() && !subject.time.tick(subject.game).is_some_and(is_on))?;
        [(span.from, span.to), (span.to, span.from)]
            .into_iter()
            .find(|(near, _)| is_on(*near))
            .map(|(_, far)| far)
    }

    fn blow_near(self, x: f32, history: &History) -> Option<TimedEvent> {
        let near =
            history.blows(self.tick(x - GRASP)..=self.tick(x + GRASP)).filter(|it| lane(&it.event).is_some());
        near.min_by_key(|blow| blow.tick.0.abs_diff(self.tick(x))).copied()
    }

    fn ruler(self, painter: &Painter) {
        let fits = |step: &u32| self.x(*step as f32) - self.x(0.0) >= 60.0;
        let step = [5, 10, 30, 60, 120, 300, 600].into_iter().find(fits).unwrap_or(1800);
        for tick in (self.ticks.min as u32 / step * step..=self.ticks.max as u32).step_by(step as usize) {
            let x = self.x(tick as f32);
            painter.vline(x, self.rect.y_range(), Stroke::new(1.0, theme::SLATE));
            painter.text(pos2(x + 3.0, self.rect.top()), Align2::LEFT_TOP, tick, small(), theme::FAINT);
        }
    }

    fn paint(self, painter: &Painter, subject: &Subject, span: Option<Span>) {
        let history = subject.game.history();
        let end = history.ticks().map_or(0, |ticks| *ticks.end()) as f32;
        painter.rect_filled(
            self.between(end, self.ticks.max.max(end)),
            0.0,
            theme::PANEL.gamma_multiply(0.7),
        );
        if let Some(Span { from, to }) = span {
            let rect = self.between(from as f32, to as f32);
            painter.rect_filled(rect, 0.0, theme::PALE.gamma_multiply(0.16));
            for x in [rect.left(), rect.right()] {
                painter.vline(x, rect.y_range(), Stroke::new(1.0, theme::PALE));
            }
        }
        let mut last_x = f32::MIN;
        for x in
            history.reloads().map(|tick| self.x(tick as f32)).filter(|x| self.rect.x_range().contains(*x))
        {
            if x - std::mem::replace(&mut last_x, x) > 2.0 {
                let ends = [pos2(x, self.rect.top()), pos2(x, self.rect.bottom())];
                painter.extend(Shape::dashed_line(&ends, Stroke::new(1.0, theme::FAINT), 2.0, 3.0));
            }
        }
        // In a loop the recorded blows sink back, and the latest take's stand over them.
        let take = subject.time.looping().and_then(|it| Some((it.span.from + 1..=it.span.to, it.history()?)));
        let is_retaken = |tick| take.as_ref().is_some_and(|(ticks, _)| ticks.contains(&tick));
        self.marks(painter, history, |tick| if is_retaken(tick) { 0.35 } else { 1.0 });
        take.iter().for_each(|(_, take)| self.marks(painter, take, |_| 1.0));
    }

    fn marks(self, painter: &Painter, history: &History, strength: impl Fn(u32) -> f32) {
        let size = if self.is_close() { vec2(4.0, 9.0) } else { vec2(1.5, 3.0) };
        let mut drawn_to = [f32::MIN; LANES.len()];
        for blow in history.blows(self.ticks.min as u32..=self.ticks.max as u32) {
            let (Some(lane), x) = (lane(&blow.event), self.x(blow.tick.0 as f32)) else { continue };
            if x >= drawn_to[lane] {
                drawn_to[lane] = x + 1.0;
                let rect = Rect::from_center_size(pos2(x, self.lane(lane)), size);
                painter.rect_filled(rect, 1.0, LANES[lane].1.gamma_multiply(strength(blow.tick.0)));
            }
        }
    }
}

fn lane(event: &Event) -> Option<usize> {
    match event {
        Event::Damage { to: FighterId(0), .. } => Some(2),
        Event::Damage { .. } => Some(0),
        Event::Parry { .. } => Some(1),
        Event::Finisher { .. } | Event::Fall { .. } => Some(3),
        _ => None,
    }
}

fn small() -> FontId {
    FontId::proportional(11.0)
}

fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("all {}:{:02}", seconds / 60, seconds % 60)
}
