//! The panel on a copy of the content and the real logic, worked by the mouse and the keyboard with no window.

mod files;
mod handles;
mod mods;
mod widgets;

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, Shape, pos2, vec2};
use paperwick_api::draw::Viewpoint;
use paperwick_api::setup::{MatchSetup, Start};
use paperwick_app::content::Source;
use paperwick_app::live::{Game, Linked, Update};
use paperwick_app::notices::Notices;
use paperwick_ron::Document;
use tempfile::TempDir;

use super::edits::Place;
use super::{Home, Live, Panel};
use crate::workbench::theme;

/// One point to each unit of the game's view.
const VIEW: Rect = Rect { min: Pos2::ZERO, max: pos2(1280.0, 720.0) };

struct Bench {
    /// Before the folder, which its last save needs.
    panel: Panel,
    game: Game,
    notices: Notices,
    context: Context,
    texts: Vec<(String, Pos2)>,
    folder: TempDir,
}

fn place(file: &str, path: &str) -> Place {
    Place { file: file.into(), path: path.split('.').map(String::from).collect() }
}

impl Bench {
    fn new() -> Self {
        Self::with(|_, bytes| bytes)
    }

    /// `recode` is given each file's number and bytes.
    fn with(recode: impl Fn(usize, Vec<u8>) -> Vec<u8>) -> Self {
        let folder = TempDir::new().unwrap();
        let files = Source::read(None).unwrap().files;
        for (index, file) in files.into_iter().enumerate() {
            let path = folder.path().join(file.path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, recode(index, file.bytes)).unwrap();
        }
        let start = Start { setup: Some(MatchSetup::default()), ..Start::default() };
        let game = Game::start(Arc::new(Linked), Source::read(Some(folder.path())).unwrap(), start).unwrap();
        let (panel, context) = (Panel::new(Home::Content(folder.path().to_owned())), Context::default());
        theme::apply(&context);
        let mut bench = Self { panel, game, notices: Notices::default(), context, texts: Vec::new(), folder };
        bench.frames([]);
        bench
    }

    /// A frame for each event, and then two in which egui settles.
    fn frames(&mut self, events: impl IntoIterator<Item = Event>) {
        self.frames_of(events.into_iter().map(|event| vec![event]));
    }

    fn frames_of(&mut self, frames: impl IntoIterator<Item = Vec<Event>>) {
        for events in frames.into_iter().chain([Vec::new(), Vec::new()]) {
            let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1660.0, 900.0)));
            let input = RawInput { screen_rect, events, ..RawInput::default() };
            let (panel, live) =
                (&mut self.panel, &mut Live { game: &mut self.game, notices: &mut self.notices });
            let mut output = self.context.run_ui(input, |ui| {
                egui::Panel::right("tabs").exact_size(360.0).show(ui, |ui| panel.ui(ui, live));
                panel.overlay(ui, live, &Viewpoint::default(), VIEW);
                panel.settle(ui.ctx(), live);
            });
            output.textures_delta.clear();
            let text = |shape| match shape {
                Shape::Text(text) => {
                    Some((text.galley.text().to_owned(), text.visual_bounding_rect().center()))
                }
                _ => None,
            };
            self.texts = output.shapes.into_iter().filter_map(|clipped| text(clipped.shape)).collect();
        }
    }

    #[track_caller]
    fn text(&self, wanted: &str) -> Pos2 {
        let found = self.texts.iter().find(|(text, _)| text == wanted);
        found.unwrap_or_else(|| panic!("no \"{wanted}\" among {:?}", self.texts)).1
    }

    /// Of the first text to the right of `label`.
    #[track_caller]
    fn beside(&self, label: &str) -> Pos2 {
        let label = self.text(label);
        self.texts
            .iter()
            .map(|&(_, at)| at)
            .find(|at| (at.y - label.y).abs() < 8.0 && at.x > label.x)
            .unwrap()
    }

    fn says(&self, words: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(words))
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
        self.frames([Event::PointerMoved(pos), Event::PointerButton { pos, button, pressed, modifiers }]);
    }

    fn click(&mut self, at: Pos2) {
        self.button(at, true);
        self.button(at, false);
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.button(from, true);
        self.frames([Event::PointerMoved(from.lerp(to, 0.5))]);
        self.button(to, false);
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.frames([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
    }

    /// Over all that the field with the keyboard holds.
    fn enter(&mut self, text: &str) {
        self.key(Modifiers::COMMAND, Key::A);
        self.frames([Event::Text(text.into())]);
        self.key(Modifiers::NONE, Key::Enter);
    }

    fn find(&mut self, query: &str) {
        self.key(Modifiers::COMMAND, Key::F);
        self.enter(query);
    }

    /// As a widget would, with the button still down.
    fn change(&mut self, place: &Place, value: &str) {
        let live = &mut Live { game: &mut self.game, notices: &mut self.notices };
        self.panel.change(vec![(place.clone(), value.into())], live);
    }

    fn path(&self, place: &Place) -> PathBuf {
        self.folder.path().join(&place.file)
    }

    fn bytes(&self, place: &Place) -> Vec<u8> {
        fs::read(self.path(place)).unwrap()
    }

    fn saved(&self, place: &Place) -> Option<String> {
        value(&self.bytes(place), place)
    }

    fn running(&self, place: &Place) -> Option<String> {
        value(&self.game.newest_source().files.iter().find(|file| file.path == place.file)?.bytes, place)
    }

    /// As a text editor would. The watcher has yet to notice.
    fn edit_outside(&self, place: &Place, value: &str) {
        let mut document = Document::parse(&self.bytes(place)).unwrap();
        document.set(&place.path, value).unwrap();
        fs::write(self.path(place), document.to_bytes()).unwrap();
    }

    fn watcher_notices(&mut self) {
        self.game.update(Update::Content(Source::read(Some(self.folder.path()))), &mut self.notices);
    }
}

fn value(bytes: &[u8], place: &Place) -> Option<String> {
    Document::parse(bytes).unwrap().find(&place.path).map(|value| value.source().to_owned())
}
