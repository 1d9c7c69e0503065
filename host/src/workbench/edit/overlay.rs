//! The handles on a fighter, and the bar that picks what they are for. The logic says what a drag means.

use egui::{
    Align2, Area, Color32, ComboBox, CursorIcon, FontId, Frame, Id, Painter, Pos2, Rect, RichText, Sense,
    Shape, Stroke, Ui, vec2,
};
use paperwick_api::boundary::Logic;
use paperwick_api::draw::Viewpoint;
use paperwick_api::handles::{Drag, Handle, Handles, Layer, Reach};
use paperwick_api::id::FighterId;
use paperwick_api::{Name, VIEW, Vec2};

use super::edits::Place;
use crate::workbench::theme;

/// How near the pointer must come to a handle, in points.
const GRASP: f32 = 11.0;
const SWITCHES: [&str; 4] = ["Phases", "Boxes", "Pose", "Rig"];

pub struct Overlay {
    fighter: Option<FighterId>,
    action: Option<Name>,
    /// With the clip that it is a key of.
    key: Option<(Option<Name>, usize)>,
    /// By `SWITCHES`.
    shows: [bool; SWITCHES.len()],
    /// What was last drawn.
    shown: Handles,
    grip: Option<Grip>,
}

struct Grip {
    handle: String,
    /// The handles as they were when it was taken.
    from: Handles,
    /// From the pointer to the handle, so that taking it does not move it.
    offset: egui::Vec2,
    pointer: Pos2,
    /// The values that it has come to.
    reading: String,
}

/// What a frame's pointing and dragging asks of the panel.
#[derive(Default)]
pub struct Asked {
    pub changes: Vec<(Place, String)>,
    pub query: Option<String>,
}

impl Default for Overlay {
    fn default() -> Self {
        let shown = Handles::default();
        Self { fighter: None, action: None, key: None, shows: [true, true, true, false], shown, grip: None }
    }
}

fn switch(layer: Layer) -> usize {
    match layer {
        Layer::Windup | Layer::Active | Layer::Recovery | Layer::Ruler => 0,
        Layer::Hit | Layer::Body => 1,
        Layer::Pose => 2,
        Layer::Rig => 3,
    }
}

fn color(layer: Layer) -> Color32 {
    match layer {
        Layer::Windup | Layer::Rig => theme::GOLD,
        Layer::Active | Layer::Hit => theme::EMBER,
        Layer::Recovery => theme::PALE,
        Layer::Body => theme::MARSH,
        Layer::Ruler | Layer::Pose => Color32::WHITE,
    }
}

fn to_screen(view: Rect, point: Vec2) -> Pos2 {
    view.min + vec2(point.x, point.y) * view.width() / VIEW.x
}

/// Asks again for just what an earlier answer showed, wherever the fight has gone since.
fn held(shown: &Handles, viewpoint: &Viewpoint) -> Reach {
    let (fighter, action, key, placement) = (shown.fighter, shown.action, shown.key, Some(shown.placement));
    Reach { viewpoint: viewpoint.clone(), fighter, action, key, placement, drag: None }
}

impl Overlay {
    /// `view` is where the game's 1280x720 lies.
    pub fn show(&mut self, ui: &mut Ui, logic: &mut dyn Logic, viewpoint: &Viewpoint, view: Rect) -> Asked {
        let stage = ui.available_rect_before_wrap();
        let response = ui.interact(stage, Id::unique("edit handles"), Sense::DRAG);
        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let pressed =
            ui.input(|input| input.pointer.press_origin()).or(pointer).filter(|_| response.drag_started());
        let near = pressed.or(pointer).and_then(|pointer| self.nearest(view, pointer)).cloned();
        match (pressed, &near) {
            (Some(pointer), Some(Handle { name, at, .. })) => {
                let (offset, from) = (to_screen(view, *at) - pointer, self.shown.clone());
                self.grip =
                    Some(Grip { handle: name.clone(), from, offset, pointer, reading: String::new() });
            }
            (Some(pointer), None) => self.pick(view, pointer),
            _ => {}
        }
        // A press and its release within one frame start no drag.
        let tapped = ui.input(|input| {
            let pointer = &input.pointer;
            pointer.interact_pos().filter(|_| pointer.primary_pressed() && !pointer.primary_down())
        });
        if let Some(at) = tapped.filter(|&at| response.contains_pointer() && self.nearest(view, at).is_none())
        {
            self.pick(view, at);
        }
        let mut asked = Asked::default();
        if let Some((grip, pointer)) = self.grip.as_mut().zip(pointer) {
            asked.changes = grip.drag(logic, viewpoint, view, pointer);
        }
        self.grip.take_if(|_| !response.dragged());

        // Under the pointer they keep still, or there would be no catching them in a loop.
        let reach = match self.grip.as_ref().map(|grip| &grip.from).or(near.as_ref().map(|_| &self.shown)) {
            Some(shown) => held(shown, viewpoint),
            None => self.chosen(viewpoint),
        };
        self.shown = logic.handles(&reach).unwrap_or_default();
        let lit = self.grip.as_ref().map(|grip| (grip.handle.as_str(), grip.reading.as_str()));
        let lit = lit.or(near.as_ref().map(|handle| (handle.name.as_str(), "")));
        if lit.is_some() {
            ui.set_cursor_icon(CursorIcon::Move);
        }
        self.paint(&ui.painter_at(stage), view, lit);
        if self.shown.fighter.is_some() {
            let bar = Area::new(Id::unique("edit bar")).pivot(Align2::LEFT_BOTTOM).movable(false);
            bar.fixed_pos(stage.left_bottom() + vec2(6.0, -6.0)).show(ui.ctx(), |ui| {
                Frame::popup(ui.style())
                    .inner_margin(4.0)
                    .show(ui, |ui| ui.horizontal(|ui| self.bar(ui, &mut asked)));
            });
        }
        asked
    }

    fn chosen(&self, viewpoint: &Viewpoint) -> Reach {
        let key = self.key.filter(|&(clip, _)| clip == self.shown.clip).map(|(_, key)| key);
        let action = self.action.filter(|action| self.shown.actions.contains(action));
        Reach { viewpoint: viewpoint.clone(), fighter: self.fighter, action, key, ..Reach::default() }
    }

    fn handles(&self) -> impl Iterator<Item = &Handle> {
        self.shown.handles.iter().filter(|handle| self.shows[switch(handle.layer)])
    }

    fn nearest(&self, view: Rect, pointer: Pos2) -> Option<&Handle> {
        let distance = |handle: &Handle| to_screen(view, handle.at).distance(pointer);
        self.handles().filter(|it| distance(it) <= GRASP).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn pick(&mut self, view: Rect, pointer: Pos2) {
        let body = |[one, other]: [Vec2; 2]| Rect::from_two_pos(to_screen(view, one), to_screen(view, other));
        let under = self.shown.fighters.iter().filter(|it| body(it.body).expand(GRASP).contains(pointer));
        let off = |corners| (body(corners).center().x - pointer.x).abs();
        let picked = under.min_by(|a, b| off(a.body).total_cmp(&off(b.body))).map(|it| it.id);
        if picked.is_some() && picked != self.shown.fighter {
            (self.fighter, self.action, self.key) = (picked, None, None);
        }
    }

    fn paint(&self, painter: &Painter, view: Rect, lit: Option<(&str, &str)>) {
        let font = FontId::proportional(13.0);
        for outline in self.shown.outlines.iter().filter(|outline| self.shows[switch(outline.layer)]) {
            let points: Vec<Pos2> = outline.points.iter().map(|&point| to_screen(view, point)).collect();
            let (bounds, color) = (Rect::from_points(&points), color(outline.layer));
            if outline.filled {
                painter.add(Shape::convex_polygon(points, color, Stroke::new(1.0, theme::NIGHT)));
                let galley = painter.layout_no_wrap(outline.label.clone(), font.clone(), theme::NIGHT);
                if galley.size().x <= bounds.width() + 2.0 {
                    painter.galley(bounds.center() - galley.size() / 2.0, galley, theme::NIGHT);
                }
            } else {
                // On a dark line, as the fighters are the brightest things in the picture.
                painter.add(Shape::line(points.clone(), Stroke::new(3.0, theme::NIGHT.gamma_multiply(0.7))));
                painter.add(Shape::line(points, Stroke::new(1.2, color)));
            }
        }
        for Handle { name, layer, at } in self.handles() {
            let (at, reading) = (to_screen(view, *at), lit.filter(|(lit, _)| lit == name).map(|(_, it)| it));
            let radius = if reading.is_some() { 6.0 } else { 3.5 };
            painter.circle(at, radius, color(*layer), Stroke::new(1.5, theme::NIGHT));
        }
        for ((name, reading), handle) in
            lit.into_iter().flat_map(|lit| self.handles().map(move |it| (lit, it)))
        {
            if handle.name == name {
                let text = if reading.is_empty() { name } else { reading };
                let galley = painter.layout_no_wrap(text.to_owned(), font.clone(), theme::CREAM);
                let label =
                    Rect::from_min_size(to_screen(view, handle.at) + vec2(14.0, -28.0), galley.size());
                painter.rect_filled(label.expand2(vec2(5.0, 2.0)), 3.0, theme::NIGHT);
                painter.galley(label.min, galley, theme::CREAM);
            }
        }
    }

    fn bar(&mut self, ui: &mut Ui, asked: &mut Asked) {
        let Self { fighter, action, key, shows, shown, .. } = self;
        let name = |id| {
            shown.fighters.iter().find(|it| Some(it.id) == id).map(|it| format!("{} {}", it.kind, it.id.0))
        };
        let fighters = ComboBox::from_id_salt("edit fighter").width(96.0);
        fighters.selected_text(name(shown.fighter).unwrap_or_default()).show_ui(ui, |ui| {
            for id in shown.fighters.iter().map(|it| Some(it.id)) {
                if ui.selectable_label(id == shown.fighter, name(id).unwrap_or_default()).clicked() {
                    (*fighter, *action, *key) = (id, None, None);
                }
            }
        });
        let doing = RichText::new(shown.action.as_deref().unwrap_or("no move"));
        let doing = if action.is_some() { doing.color(theme::GOLD) } else { doing };
        ComboBox::from_id_salt("edit move").width(140.0).selected_text(doing).show_ui(ui, |ui| {
            ui.selectable_value(action, None, "Whatever it is doing");
            shown.actions.iter().for_each(|&name| _ = ui.selectable_value(action, Some(name), name.as_str()));
        });
        let label = |index: usize| format!("key at {}", shown.keys[index]);
        let posed = RichText::new(shown.key.map(label).unwrap_or_default());
        let is_pinned = key.is_some_and(|(clip, _)| clip == shown.clip);
        let posed = if is_pinned { posed.color(theme::GOLD) } else { posed };
        ComboBox::from_id_salt("edit key").width(104.0).selected_text(posed).show_ui(ui, |ui| {
            ui.selectable_value(key, None, "The nearest");
            (0..shown.keys.len())
                .for_each(|it| _ = ui.selectable_value(key, Some((shown.clip, it)), label(it)));
        });
        shows.iter_mut().zip(SWITCHES).for_each(|(shows, name)| _ = ui.toggle_value(shows, name));
        if ui.button("Values").on_hover_text("Find this move, or else this fighter, in the list").clicked() {
            let kind = shown.fighters.iter().find(|it| Some(it.id) == shown.fighter);
            let of_kind = kind.map(|it| format!("fighters/{}", it.kind));
            asked.query = shown.action.map(|action| format!("moves {action}")).or(of_kind);
        }
    }
}

impl Grip {
    fn drag(
        &mut self,
        logic: &mut dyn Logic,
        viewpoint: &Viewpoint,
        view: Rect,
        pointer: Pos2,
    ) -> Vec<(Place, String)> {
        if pointer == self.pointer {
            return Vec::new();
        }
        let to = (pointer + self.offset - view.min) * VIEW.x / view.width();
        let drag = Some(Drag { handle: self.handle.clone(), to: Vec2::new(to.x, to.y) });
        let answer = logic.handles(&Reach { drag, ..held(&self.from, viewpoint) }).unwrap_or_default();
        // A fighter that was in no move cannot be held to its clip, so the drag waits for that to come round.
        if (answer.action, answer.clip) != (self.from.action, self.from.clip) {
            return Vec::new();
        }
        let readings =
            answer.changes.iter().filter_map(|it| Some(format!("{} {}", it.path.last()?, it.value)));
        (self.pointer, self.reading) = (pointer, readings.collect::<Vec<_>>().join(", "));
        answer.changes.into_iter().map(|it| (Place { file: it.file, path: it.path }, it.value)).collect()
    }
}
