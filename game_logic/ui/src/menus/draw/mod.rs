//! The whole picture: the scene, the HUD, and the page over them.

mod bindings;
mod inkroad;
mod lanterns;
mod ledger;
mod lists;
mod lobby;
mod mods;
mod night;
mod night_results;
mod online;
mod practice;
mod results;
mod series;
mod sheets;
mod standings;
mod tale;
mod typed;

use paperwick_api::controls::Device;
use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::input::MenuAction;
use paperwick_api::profile::Category;
use paperwick_api::staging::Overlays;
use paperwick_api::{Vec2, vec2};
use paperwick_content::Content;
use paperwick_content::interface::Word;
use paperwick_content::practice::Knob;
use paperwick_query::modes::tutorial;
use paperwick_query::modules::Modules;
use paperwick_query::scene::Scene;
use paperwick_state::State;
use paperwick_state::menus::{Doing, Page, Screen};

use super::layout;
use super::layout::{BACK, Item, Layout, Offer, SCROLL_BAR};
use super::rebind::BindingSet;
use crate::widgets::{Area, Lettering, Pen, ease};
use crate::{hud, training};

pub const TALE_TOP: f32 = tale::LINE.min.y;

pub fn draw(state: &State, content: &Content, modules: &Modules, viewpoint: &Viewpoint, list: &mut DrawList) {
    with_scene(state, content, modules, viewpoint, |scene| (modules.view.draw)(scene, list));
    draw_over_scene(state, content, modules, viewpoint, list);
}

fn with_scene(
    state: &State,
    content: &Content,
    modules: &Modules,
    viewpoint: &Viewpoint,
    draw: impl FnOnce(&Scene),
) {
    let (menus, Some(run)) = (&state.menus, &state.run) else { return };
    // A fight that is not stepped would shudder between its last two ticks.
    let is_still = match &state.netplay {
        Some(netplay) => netplay.is_stalled,
        None => {
            menus.pages.first().is_some_and(|page| page.screen != Screen::Title) || menus.turned.is_zero()
        }
    };
    let still = is_still.then(|| Viewpoint { blend: 1.0, ..viewpoint.clone() });
    draw(&Scene {
        run,
        content,
        modules,
        settings: &state.profile.settings,
        viewpoint: still.as_ref().unwrap_or(viewpoint),
    });
}

/// The HUD and the menus alone.
pub fn draw_over_scene(
    state: &State,
    content: &Content,
    modules: &Modules,
    viewpoint: &Viewpoint,
    list: &mut DrawList,
) {
    let (menus, pen) = (&state.menus, &mut Pen::new(state, content, viewpoint, list));
    if menus.pages.first().is_none_or(|page| page.screen != Screen::Title) {
        pen.layer(1.0 - menus.veil, Vec2::ZERO, |pen| {
            with_scene(state, content, modules, viewpoint, |scene| {
                let parry_timing = tutorial::times_parries(&scene.run.fight, content);
                let taught = Overlays { parry_timing, ..Overlays::default() };
                if !viewpoint.hides_overlays {
                    training::draw(
                        pen,
                        scene,
                        menus.attempt.overlays.union(viewpoint.overlays).union(taught),
                    );
                }
                hud::draw(pen, scene, &menus.attempt);
                if state.netplay.is_some() {
                    online::company(pen, state);
                }
            });
        });
    }
    let (min, max) = viewpoint.corners();
    pen.layer(menus.veil, Vec2::ZERO, |pen| pen.fill(Area { min, max }, pen.colors.veil, pen.colors.veil));
    wipe(pen, state);
    let age = pen.age(menus.turned);
    if let Some(page) = &menus.leaving {
        let gone = ease(age, pen.style.timing.leave.0 as f32);
        pen.layer(1.0 - gone, vec2(0.0, -14.0 * gone), |pen| {
            Shown::new(state, content, page, 1000.0).draw(pen)
        });
    }
    if let Some(page) = menus.pages.last() {
        Shown::new(state, content, page, age).draw(pen);
    }
}

/// Bands of ink that cover a change of scene and are then swept away.
fn wipe(pen: &mut Pen, state: &State) {
    const BANDS: usize = 6;
    if state.menus.wipe.is_zero() {
        return;
    }
    let done =
        1.0 - (state.menus.wipe.0 as f32 - pen.viewpoint.blend) / pen.style.timing.wipe.0.max(1) as f32;
    let (min, max) = pen.viewpoint.corners();
    let (size, ink) = (max - min, pen.colors.night);
    for band in 0..BANDS {
        let share = (done * 1.4 - (BANDS - 1 - band) as f32 * 0.08).clamp(0.0, 1.0);
        let height = size.y / BANDS as f32;
        let end =
            Area::new(max.x - 420.0 - share * (size.x + 180.0), min.y + height * band as f32, 0.0, height);
        pen.swash(end.inset(-600.0, -height * 0.3), 1.0, ink);
        if end.min.x > min.x {
            pen.fill(Area { min: vec2(min.x, end.min.y - 1.0), max: end.max }, ink, ink);
        }
    }
}

fn category_word(category: Category) -> Word {
    match category {
        Category::Plain => Word::Plain,
        Category::Assisted => Word::Assisted,
        Category::Modded => Word::Modded,
    }
}

/// A page as it is being drawn.
struct Shown<'a> {
    state: &'a State,
    content: &'a Content,
    page: &'a Page,
    layout: Layout,
    focus: Option<Item>,
    /// In ticks since it began to arrive.
    age: f32,
}

impl<'a> Shown<'a> {
    fn new(state: &'a State, content: &'a Content, page: &'a Page, age: f32) -> Self {
        let layout = Layout::of(page, &state.menus, content);
        Self { state, content, page, focus: layout.nearest(page.focus), layout, age }
    }

    fn draw(&self, pen: &mut Pen) {
        if let (Screen::Bindings(board), Doing::Capturing { left }) = (self.page.screen, self.page.doing) {
            return self.capture(pen, board, left);
        }
        match self.page.screen {
            Screen::Title => self.title(pen),
            Screen::Pause(why) => self.pause(pen, why),
            Screen::Modes => self.modes(pen),
            Screen::Lobby => return self.lobby(pen),
            Screen::Tale(tale, line) => return self.tale(pen, tale, line),
            Screen::Online => self.online(pen),
            Screen::Entry(entry) => self.entry(pen, entry),
            Screen::Room => self.room(pen),
            Screen::Night => self.night(pen),
            Screen::Vows => self.vows(pen),
            Screen::Lines => self.book_of_lines(pen),
            Screen::Nights => self.nights(pen),
            Screen::Ribs => self.ribs(pen),
            Screen::Inkroad => self.inkroad(pen),
            Screen::PaceTest => return self.pace_test(pen),
            Screen::WordList => return self.word_list(pen),
            Screen::Achievements => self.achievements(pen),
            Screen::Practice => self.practice(pen),
            Screen::Offer => self.letter(pen, &self.content.tutorial.offer),
            Screen::Afterword => self.letter(pen, &self.content.tutorial.afterword),
            Screen::Results => self.results(pen),
            Screen::Records => self.records(pen),
            Screen::Ledger => self.ledger(pen),
            Screen::Ladder => self.ladder(pen),
            Screen::Trials => self.trials(pen),
            Screen::Moves => self.moves(pen),
            Screen::Guide => self.guide(pen),
            Screen::Credits => self.credits(pen),
            Screen::Mods => self.mods(pen),
            Screen::Bindings(board) => self.bindings(pen, BindingSet { board, scheme: self.page.scheme }),
            Screen::Settings
            | Screen::Sound
            | Screen::Picture
            | Screen::Play
            | Screen::Assists
            | Screen::Typing => self.settings(pen),
        }
        pen.layer(self.arrived(pen, 2), Vec2::ZERO, |pen| {
            self.footer(pen);
            self.scroll_bar(pen);
        });
    }

    /// From 0 to 1: how far the thing that comes `order`th has come in.
    fn arrived(&self, pen: &Pen, order: usize) -> f32 {
        let timing = &pen.style.timing;
        ease(self.age - timing.stagger.0 as f32 * order as f32, timing.enter.0 as f32)
    }

    /// How far the focus has moved to where it now is.
    fn focus_moved(&self, pen: &Pen) -> f32 {
        ease(pen.age(self.page.focus_age), pen.style.timing.focus.0 as f32)
    }

    /// From 0 to 1: how brightly the candle behind an item burns.
    fn lit(&self, pen: &Pen, item: &Item) -> f32 {
        let moved = self.focus_moved(pen);
        match (Some(item) == self.focus.as_ref(), item.place == self.page.was) {
            (true, true) => 1.0,
            (true, false) => moved,
            (false, true) => 1.0 - moved,
            (false, false) => 0.0,
        }
    }

    /// Draws each item that is in sight, as it slides in from `from` or scrolls out.
    fn each_item(&self, pen: &mut Pen, from: Vec2, draw: impl Fn(&mut Pen, &Item, f32)) {
        for item in &self.layout.items {
            let row = item.place.row as f32 - self.page.scroll;
            let beyond = (-row).max(row + 1.0 - self.layout.window as f32);
            let arrived = self.arrived(pen, row as usize + item.place.column);
            let opacity = arrived * (1.0 - 2.0 * (beyond - 0.01).max(0.0));
            pen.layer(opacity, from * (1.0 - arrived), |pen| draw(pen, item, self.lit(pen, item)));
        }
    }

    fn heading(&self, pen: &mut Pen, text: &str) {
        let (arrived, colors) = (self.arrived(pen, 0), pen.colors);
        let lettering = Lettering::brush(56.0, colors.cream).rimmed(colors.night);
        let width = pen.width(lettering, text).min(700.0);
        pen.layer(arrived, Vec2::ZERO, |pen| {
            pen.stroke(Area::new(70.0, 96.0, width + 90.0, 18.0), arrived, colors.ember);
            pen.text(Area::new(84.0, 30.0, 700.0, 64.0), lettering, text);
        });
    }

    /// A slip that the mouse can click, with the key or button that does the same.
    fn button(&self, pen: &mut Pen, area: Area, action: MenuAction, word: Word) {
        let is_hovered = pen.viewpoint.device == Device::Mouse && area.contains(self.state.menus.pointer);
        let (ink, text) = (pen.slip(area, f32::from(is_hovered)), pen.phrase(word));
        pen.prompt(area.inset(14.0, 0.0), 0.5, &[pen.menu_cap(action)], pen.body(ink), text, is_hovered);
    }

    fn footer(&self, pen: &mut Pen) {
        use MenuAction::*;
        let colors = pen.colors;
        if layout::has_back(self.page.screen) {
            let is_in_a_room = self.page.screen == Screen::Room && self.state.menus.online.room().is_some();
            self.button(pen, BACK, Back, if is_in_a_room { Word::Leave } else { Word::Back });
        }
        let is_pointing = pen.viewpoint.device == Device::Mouse;
        let prompts: &[(&[MenuAction], Word)] = match self.focus.map(|item| item.offer) {
            _ if self.page.screen == Screen::Results => &[],
            Some(Offer::Knob(Knob::Reset | Knob::Record)) => &[(&[Confirm], Word::Choose)],
            Some(Offer::Dial(_) | Offer::Knob(_) | Offer::Scheme) if is_pointing => {
                &[(&[Confirm], Word::Change)]
            }
            Some(Offer::Mod(_)) if is_pointing => &[(&[Confirm], Word::Change)],
            Some(Offer::Mod(_)) => &[(&[Confirm], Word::Change), (&[Left, Right], Word::Order)],
            Some(Offer::Slot(..)) if is_pointing => &[(&[Confirm], Word::Rebind)],
            Some(Offer::Chapter(_) | Offer::Category(_)) if is_pointing => &[],
            Some(Offer::Fighter) if is_pointing => &[(&[Confirm], Word::Change)],
            Some(Offer::Fighter) => &[(&[Left, Right], Word::Change)],
            Some(Offer::Choice(_) | Offer::Bill(_) | Offer::Trial(_) | Offer::Rung(_)) => {
                &[(&[Confirm], Word::Choose)]
            }
            Some(Offer::Dial(_) | Offer::Knob(_) | Offer::Scheme) => &[(&[Left, Right], Word::Change)],
            Some(Offer::Slot(..)) => &[(&[Clear], Word::Clear), (&[Confirm], Word::Rebind)],
            Some(Offer::Chapter(_) | Offer::Category(_)) => &[(&[Left, Right], Word::Turn)],
            Some(Offer::Symbol(_)) if pen.viewpoint.device == Device::Controller => {
                &[(&[Clear], Word::RubOut), (&[Confirm], Word::Choose)]
            }
            Some(Offer::Symbol(_)) => &[],
            Some(Offer::Vow(_) | Offer::Term(_)) => &[(&[Confirm], Word::Change)],
            Some(Offer::Achievement(_) | Offer::Line(_)) | None => &[],
        };
        let mut rest = Area::new(600.0, BACK.min.y, 610.0, BACK.size().y);
        for &(actions, word) in prompts {
            let caps: Vec<_> = actions.iter().map(|&action| pen.menu_cap(action)).collect();
            let lettering = pen.body(colors.cream).rimmed(colors.night);
            rest.max.x -= pen.prompt(rest, 1.0, &caps, lettering, pen.phrase(word), false) + 28.0;
        }
    }

    fn scroll_bar(&self, pen: &mut Pen) {
        if self.layout.last_top() > 0 && self.page.screen == Screen::Modes {
            self.next_string(pen);
        } else if self.layout.last_top() > 0 {
            let at = |row: f32| SCROLL_BAR.at(0.5, row / self.layout.rows as f32);
            pen.line([SCROLL_BAR.at(0.5, 0.0), SCROLL_BAR.at(0.5, 1.0)], 2.5, pen.colors.cord);
            pen.line(
                [at(self.page.scroll), at(self.page.scroll + self.layout.window as f32)],
                9.0,
                pen.colors.gold,
            );
        }
    }
}
