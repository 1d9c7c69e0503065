//! What the workbench shows: time along the top, and one tab down the right. The fight has the rest.

mod inspector;
mod rules;
mod see;
mod stage;
mod takes;
mod timeline;
mod transport;

use egui::{Event, Grid, Key, Panel, RichText, ScrollArea, Ui};
use paperwick_api::draw::Viewpoint;
use paperwick_app::live::Game;
use paperwick_app::notices::Notices;
use strum::{IntoStaticStr, VariantArray};
pub use transport::{badge, is_worth_a_badge};

use super::compare::Compare;
use super::meter::Meter;
use super::time::{Order, Time};
use super::{Wish, edit, keys, theme};

/// All that a panel may look at. To change time it makes a wish.
pub struct Subject<'a> {
    pub time: &'a Time,
    pub meter: &'a Meter,
    pub game: &'a mut Game,
    pub notices: &'a mut Notices,
    pub viewpoint: &'a Viewpoint,
    /// Which is being played, if that is not simply the files.
    pub tuning: Option<String>,
    pub(super) wishes: &'a mut Vec<Wish>,
}

impl Subject<'_> {
    fn order(&mut self, order: Order) {
        self.wishes.push(Wish::Time(order));
    }
}

#[derive(Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
enum Tab {
    Edit,
    Compare,
    See,
    Stage,
    State,
    Keys,
}

pub struct Panels {
    tab: Tab,
    timeline: timeline::Timeline,
    pub see: see::See,
    pub stage: stage::Sandbox,
    inspector: inspector::Inspector,
    pub edit: edit::Panel,
    pub compare: Compare,
}

impl Panels {
    pub fn new(home: edit::Home, compare: Compare) -> Self {
        let (timeline, see, stage, inspector) = Default::default();
        Self { tab: Tab::See, timeline, see, stage, inspector, edit: edit::Panel::new(home), compare }
    }

    pub fn show(&mut self, ui: &mut Ui, subject: &mut Subject) {
        // The Edit tab's search field then takes the key.
        let is_find = |event: &Event| matches!(event, Event::Key { key: Key::F, pressed: true, modifiers, .. } if modifiers.command);
        if ui.input(|input| input.events.iter().any(is_find)) {
            self.tab = Tab::Edit;
        }
        Panel::top("time").resizable(false).show(ui, |ui| {
            ui.add_space(3.0);
            transport::show(ui, subject);
            self.timeline.show(ui, subject);
        });
        Panel::right("tabs").default_size(360.0).size_range(280.0..=640.0).show(ui, |ui| {
            if subject.time.looping().is_some() && !self.compare.is_blind() {
                Panel::bottom("takes")
                    .resizable(false)
                    .exact_size(236.0)
                    .show(ui, |ui| takes::show(ui, subject));
            }
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 1.0;
                for &tab in Tab::VARIANTS {
                    let title = RichText::new(<&str>::from(tab)).heading();
                    let warns = tab == Tab::Edit && tab != self.tab && self.edit.is_unsaved();
                    ui.selectable_value(
                        &mut self.tab,
                        tab,
                        if warns { title.color(theme::EMBER) } else { title },
                    );
                }
            });
            ui.separator();
            let scroll = ScrollArea::vertical().id_salt(<&str>::from(self.tab)).auto_shrink(false);
            match self.tab {
                Tab::Edit => {
                    self.edit.ui(ui, &mut edit::Live { game: subject.game, notices: subject.notices })
                }
                Tab::Compare => {
                    let live = edit::Live { game: subject.game, notices: subject.notices };
                    scroll.show(ui, |ui| self.compare.show(ui, &live, subject.wishes));
                }
                Tab::See => _ = scroll.show(ui, |ui| self.see.show(ui, subject)),
                Tab::Stage => _ = scroll.show(ui, |ui| self.stage.show(ui, subject)),
                Tab::State => self.inspector.show(ui, subject),
                Tab::Keys => _ = scroll.show(ui, key_reference),
            }
        });
        let live = &mut edit::Live { game: subject.game, notices: subject.notices };
        // In a fight that is being played, the mouse is a sword.
        if self.tab == Tab::Edit && (subject.time.is_paused || !subject.time.is_present()) {
            self.edit.overlay(ui, live, subject.viewpoint, view_rect(ui.available_rect_before_wrap()));
        }
        self.edit.settle(ui.ctx(), live);
    }
}

/// Where the part of the picture that every display shows lies on the `stage`.
fn view_rect(stage: egui::Rect) -> egui::Rect {
    let view = egui::vec2(paperwick_api::VIEW.x, paperwick_api::VIEW.y);
    egui::Rect::from_center_size(stage.center(), view * (stage.size() / view).min_elem())
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).heading().color(theme::GOLD));
}

fn key_reference(ui: &mut Ui) {
    Grid::new("keys").num_columns(2).show(ui, |ui| {
        for (key, does) in keys::REFERENCE {
            ui.colored_label(theme::GOLD, key);
            ui.add(egui::Label::new(does).wrap());
            ui.end_row();
        }
    });
}
