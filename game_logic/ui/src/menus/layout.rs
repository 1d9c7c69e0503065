//! What each screen offers, and where. The step and the picture both read this, so a click lands on what is seen.

use paperwick_api::input::Action;
use paperwick_api::online::Code;
use paperwick_api::profile::Category;
use paperwick_api::setup::Mode;
use paperwick_api::vec2;
use paperwick_content::Content;
use paperwick_content::interface::{Choice, Dial};
use paperwick_content::practice::Knob;
use paperwick_state::menus::{Entry, Menus, Page, Place, Screen, Series};
use strum::VariantArray;

use super::online::terms::{self, Term};
use crate::widgets::Area;

/// The way back for a mouse, on every screen that has one.
pub const BACK: Area = Area::new(70.0, 652.0, 190.0, 46.0);
pub const CANCEL: Area = Area::new(520.0, 452.0, 240.0, 50.0);
pub const SCROLL_BAR: Area = Area::new(1192.0, 132.0, 36.0, 444.0);
/// On the page of modes, in place of that: the way to the next string.
pub const NEXT_STRING: Area = Area::new(340.0, 652.0, 600.0, 46.0);
/// How many bindings an action can show on one page.
pub const SLOTS: usize = 4;
pub const LANTERNS_IN_A_ROW: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offer {
    Choice(Choice),
    Dial(Dial),
    Knob(Knob),
    Slot(Action, usize),
    /// Whose bindings the page shows.
    Scheme,
    Category(Category),
    /// These three hold an index into the content.
    Bill(usize),
    Achievement(usize),
    Chapter(usize),
    /// Whose page it is.
    Fighter,
    /// These two count from 0.
    Trial(usize),
    Rung(usize),
    /// These two hold an index into the content's lines.
    Vow(usize),
    Line(usize),
    /// By its row.
    Mod(usize),
    /// A row of an online room.
    Term(Term),
    /// Of a room's code, by its place among them. The one after the last rubs out.
    Symbol(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    pub offer: Offer,
    pub place: Place,
    pub area: Area,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub items: Vec<Item>,
    pub rows: usize,
    /// How many rows are in sight at once.
    pub window: usize,
    top: usize,
}

impl Layout {
    pub fn of(page: &Page, menus: &Menus, content: &Content) -> Self {
        use Choice as C;
        use Dial as D;
        let grid = |first: Area, step, window: usize, rows: Vec<Vec<Offer>>| {
            Self::grid(page, first, step, window, rows)
        };
        let column = |top: f32, choices: &[Choice]| {
            let rows = choices.iter().map(|&choice| vec![Offer::Choice(choice)]).collect();
            grid(Area::new(110.0, top, 330.0, 50.0), (0.0, 57.0), usize::MAX, rows)
        };
        let dials = |dials: &[Dial]| {
            let rows = dials.iter().map(|&dial| vec![Offer::Dial(dial)]).collect();
            grid(Area::new(110.0, 160.0, 680.0, 54.0), (0.0, 64.0), usize::MAX, rows)
        };
        let row = |first, step, offers| grid(first, (step, 0.0), 1, vec![offers]);
        match page.screen {
            Screen::Title => {
                let choices = [
                    C::Begin,
                    C::Guide,
                    C::Records,
                    C::Achievements,
                    C::Settings,
                    C::Mods,
                    C::Credits,
                    C::Quit,
                ];
                let offered = choices.into_iter().filter(|&it| it != C::Quit || !menus.is_in_a_page);
                let mut rows = Vec::from_iter(offered.map(|it| vec![Offer::Choice(it)]));
                // The two ways to play hang side by side.
                rows[0].push(Offer::Choice(C::Online));
                let mut layout = grid(Area::new(110.0, 246.0, 330.0, 46.0), (338.0, 51.0), usize::MAX, rows);
                layout.items[1].area = layout.items[1].area.left(190.0);
                layout
            }
            Screen::Online => {
                let [host, join, name, relays] = [C::Host, C::Join, C::OwnName, C::Relays].map(Offer::Choice);
                let rows = [host, join, name, Offer::Dial(D::Delay), relays].map(|it| vec![it]).into();
                grid(Area::new(110.0, 160.0, 680.0, 54.0), (0.0, 64.0), usize::MAX, rows)
            }
            Screen::Entry(Entry::Code) => {
                let symbols = Vec::from_iter((0..=Code::SYMBOLS.len()).map(Offer::Symbol));
                let rows = symbols.chunks(11).map(Vec::from).chain([vec![Offer::Choice(C::Join)]]).collect();
                let mut layout = grid(Area::new(248.0, 272.0, 64.0, 56.0), (72.0, 64.0), usize::MAX, rows);
                layout
                    .items
                    .iter_mut()
                    .last()
                    .into_iter()
                    .for_each(|join| join.area = Area::new(475.0, 472.0, 330.0, 54.0));
                layout
            }
            Screen::Room => {
                let rows = terms::offers(&menus.online).into_iter().map(|it| vec![it]).collect();
                grid(Area::new(100.0, 130.0, 440.0, 42.0), (0.0, 46.0), usize::MAX, rows)
            }
            Screen::Pause(_) if page.series == Some(Series::Online) => {
                let ends = menus.online.is_host().then_some(C::EndMatch);
                let choices = [C::Resume, C::Guide, C::Moves, C::Settings].into_iter().chain(ends);
                column(170.0, &Vec::from_iter(choices.chain([C::LeaveRoom])))
            }
            Screen::Results if page.series == Some(Series::Online) => match menus.online.room() {
                Some(_) => row(
                    Area::new(385.0, 640.0, 245.0, 54.0),
                    265.0,
                    [C::Again, C::Room].map(Offer::Choice).into(),
                ),
                None => row(Area::new(517.0, 640.0, 245.0, 54.0), 0.0, vec![Offer::Choice(C::Title)]),
            },
            Screen::Mods => {
                let rows = (0..menus.mods.cards.len()).map(|row| vec![Offer::Mod(row)]).collect();
                grid(Area::new(90.0, 140.0, 660.0, 54.0), (0.0, 61.0), 7, rows)
            }
            Screen::Night => {
                column(170.0, &[C::NewNight, C::OldNight, C::Almanac, C::Vows, C::Lines, C::Nights])
            }
            Screen::Vows => {
                let lines = content.lines.entries().iter().enumerate();
                let vows = lines.filter(|(_, it)| it.value.vow_worth().is_some());
                grid(
                    Area::new(110.0, 140.0, 620.0, 52.0),
                    (0.0, 60.0),
                    8,
                    vows.map(|(it, _)| vec![Offer::Vow(it)]).collect(),
                )
            }
            Screen::Lines => {
                let lines = content.lines.entries().iter().enumerate();
                let lines = lines.filter(|(_, it)| it.value.vow_worth().is_none());
                let offers = Vec::from_iter(lines.map(|(it, _)| Offer::Line(it)));
                grid(
                    Area::new(66.0, 128.0, 80.0, 84.0),
                    (80.0, 88.0),
                    4,
                    offers.chunks(14).map(Vec::from).collect(),
                )
            }
            Screen::Nights => {
                row(Area::new(495.0, BACK.min.y, 290.0, BACK.size().y), 0.0, vec![Offer::Fighter])
            }
            Screen::Pause(_) if page.mode == Mode::Night => column(
                170.0,
                &[C::Resume, C::Ribs, C::Moves, C::Assists, C::Settings, C::PutNightBy, C::EndNight],
            ),
            Screen::Results if page.mode == Mode::Night => {
                let first = if page.series == Some(Series::Almanac) { C::CopyResult } else { C::Again };
                row(
                    Area::new(120.0, 640.0, 245.0, 54.0),
                    265.0,
                    [first, C::Lobby, C::Nights, C::Title].map(Offer::Choice).into(),
                )
            }
            Screen::Pause(_) if page.mode == Mode::Practice => column(
                170.0,
                &[C::Resume, C::Practice, C::Guide, C::Assists, C::Settings, C::Moves, C::Title],
            ),
            Screen::Pause(_) if page.series == Some(Series::Trials) => {
                column(170.0, &[C::Resume, C::SkipLesson, C::Moves, C::Assists, C::Settings, C::Trials])
            }
            Screen::Trials => {
                let count =
                    super::series::course(page.fighter, content).map_or(0, |course| course.trials.len());
                let offers = [Offer::Fighter].into_iter().chain((0..count).map(Offer::Trial));
                grid(
                    Area::new(70.0, 132.0, 290.0, 44.0),
                    (0.0, 51.0),
                    usize::MAX,
                    offers.map(|it| vec![it]).collect(),
                )
            }
            Screen::Ladder => {
                let rungs = (0..content.interface.company.ladder.len()).map(Offer::Rung);
                let offers = [Offer::Fighter, Offer::Dial(D::Difficulty)].into_iter().chain(rungs);
                grid(
                    Area::new(70.0, 132.0, 400.0, 44.0),
                    (0.0, 51.0),
                    usize::MAX,
                    offers.map(|it| vec![it]).collect(),
                )
            }
            Screen::Moves | Screen::Ledger => {
                row(Area::new(495.0, BACK.min.y, 290.0, BACK.size().y), 0.0, vec![Offer::Fighter])
            }
            Screen::Results if let Some(Series::Ladder { goes_on }) = page.series => {
                let offers = [if goes_on { C::Climb } else { C::Again }, C::Ladder, C::Title]
                    .map(Offer::Choice)
                    .into();
                row(Area::new(252.0, 640.0, 245.0, 54.0), 265.0, offers)
            }
            Screen::Pause(_) if page.mode == Mode::Tutorial => {
                column(170.0, &[C::Resume, C::SkipLesson, C::SkipLessons, C::Guide, C::Assists, C::Settings])
            }
            Screen::Pause(_) if page.mode == Mode::Inkroad => {
                column(170.0, &[C::Resume, C::Assists, C::Settings, C::PutBy])
            }
            Screen::Inkroad | Screen::Typing => {
                let run = [Offer::Choice(C::SetOut), Offer::Choice(C::TakeUp), Offer::Dial(D::Difficulty)];
                let typing = [
                    Offer::Dial(D::Pace),
                    Offer::Dial(D::Adapts),
                    Offer::Choice(C::PaceTest),
                    Offer::Choice(C::WordList),
                ];
                let offers = run.into_iter().filter(|_| page.screen == Screen::Inkroad).chain(typing);
                grid(
                    Area::new(110.0, 160.0, 680.0, 54.0),
                    (0.0, 64.0),
                    usize::MAX,
                    offers.map(|it| vec![it]).collect(),
                )
            }
            Screen::Practice => {
                let rows = Knob::VARIANTS.iter().map(|&knob| vec![Offer::Knob(knob)]).collect();
                grid(Area::new(90.0, 132.0, 680.0, 50.0), (0.0, 56.0), 9, rows)
            }
            Screen::Offer | Screen::Afterword => {
                let choices =
                    if page.screen == Screen::Offer { [C::Learn, C::NotNow] } else { [C::Onward, C::Title] };
                row(Area::new(124.0, 530.0, 286.0, 54.0), 306.0, choices.map(Offer::Choice).into())
            }
            Screen::Pause(_) => column(
                170.0,
                &[C::Resume, C::Guide, C::Assists, C::Settings, C::Moves, C::Restart, C::EndRun],
            ),
            Screen::Settings => column(
                170.0,
                &[C::Sound, C::Picture, C::Play, C::Assists, C::Keys, C::Buttons, C::Typing, C::ExportSaves],
            ),
            Screen::Sound => dials(&[D::MasterVolume, D::MusicVolume, D::SfxVolume]),
            Screen::Picture => dials(&[
                D::Fullscreen,
                D::Vsync,
                D::PictureQuality,
                D::ParticleQuality,
                D::ScreenShake,
                D::DamageNumbers,
                D::Gore,
            ]),
            Screen::Play => dials(&[D::Difficulty, D::Rumble, D::DeadZone]),
            Screen::Assists => dials(&[
                D::GameSpeed,
                D::WiderParry,
                D::Invincible,
                D::ToggleHolds,
                D::TextSize,
                D::HighContrast,
                D::ReducedFlashes,
            ]),
            Screen::Modes => {
                let count = content.interface.company.bills.len();
                // The games that content adds hang on strings of their own, below the first.
                let own = content.interface.company.bills.iter().filter(|bill| bill.game.is_none()).count();
                let offers = Vec::from_iter((0..count).map(Offer::Bill));
                let (first, games) = offers.split_at(own);
                let rows = [first].into_iter().chain(games.chunks(own.max(1))).map(Vec::from).collect();
                let pitch = (1220.0 / own.max(1) as f32).min(174.0);
                let mut layout = grid(Area::new(640.0, 190.0, pitch, 270.0), (pitch, 0.0), 1, rows);
                let lengths = Vec::from_iter((0..layout.rows).map(|row| layout.columns(row)));
                for item in &mut layout.items {
                    item.area = item.area.moved(vec2(-pitch / 2.0 * lengths[item.place.row] as f32, 0.0));
                }
                layout
            }
            Screen::Results if page.mode == Mode::Inkroad => row(
                Area::new(385.0, 640.0, 245.0, 54.0),
                265.0,
                [C::Again, C::Title].map(Offer::Choice).into(),
            ),
            Screen::Results => {
                let offers = [C::Again, C::Lobby, C::Records, C::Title].map(Offer::Choice).into();
                row(Area::new(120.0, 640.0, 245.0, 54.0), 265.0, offers)
            }
            Screen::Guide => {
                let count = content.interface.guide.chapters.len();
                let pitch = (1220.0 / count as f32).min(214.0);
                let first = Area::new(645.0 - pitch * count.max(5) as f32 / 2.0, 36.0, pitch - 10.0, 50.0);
                row(first, pitch, (0..count).map(Offer::Chapter).collect())
            }
            Screen::Achievements => {
                let offers: Vec<_> =
                    (0..content.interface.achievements.len()).map(Offer::Achievement).collect();
                let rows = offers.chunks(LANTERNS_IN_A_ROW).map(Vec::from).collect();
                grid(Area::new(64.0, 140.0, 140.0, 180.0), (141.0, 190.0), 2, rows)
            }
            Screen::Bindings(_) => {
                let slots = |&action| (0..SLOTS).map(|slot| Offer::Slot(action, slot)).collect();
                let rows = [vec![Offer::Scheme]]
                    .into_iter()
                    .chain(Action::VARIANTS.iter().map(slots))
                    .chain([vec![Offer::Choice(C::Reset)]])
                    .collect();
                grid(Area::new(350.0, 132.0, 200.0, 44.0), (208.0, 50.0), 9, rows)
            }
            Screen::Records => {
                let categories = Category::VARIANTS.iter().copied().map(Offer::Category);
                let offers = categories.chain([Offer::Choice(C::Ledger)]).collect();
                row(Area::new(300.0, BACK.min.y, 166.0, BACK.size().y), 176.0, offers)
            }
            Screen::Credits
            | Screen::Ribs
            | Screen::Lobby
            | Screen::Entry(_)
            | Screen::PaceTest
            | Screen::WordList
            | Screen::Tale(..) => grid(BACK, (0.0, 0.0), 1, Vec::new()),
        }
    }

    fn grid(page: &Page, first: Area, step: (f32, f32), window: usize, rows: Vec<Vec<Offer>>) -> Self {
        let mut items = Vec::new();
        for (row, offers) in rows.iter().enumerate() {
            for (column, &offer) in offers.iter().enumerate() {
                let mut area = first.moved(vec2(step.0 * column as f32, step.1 * (row as f32 - page.scroll)));
                if matches!(offer, Offer::Choice(Choice::Reset) | Offer::Scheme) {
                    area.max.x += step.0;
                }
                items.push(Item { offer, place: Place { row, column }, area });
            }
        }
        Self { items, rows: rows.len(), window: window.min(rows.len()), top: page.top }
    }

    /// The item at `place`, or the nearest before it, as rows differ in length and content may shrink.
    pub fn nearest(&self, place: Place) -> Option<Item> {
        let row = place.row.min(self.rows.checked_sub(1)?);
        self.items.iter().rfind(|item| item.place.row == row && item.place.column <= place.column).copied()
    }

    pub fn in_sight(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| (self.top..self.top + self.window).contains(&item.place.row))
    }

    pub fn columns(&self, row: usize) -> usize {
        self.items.iter().filter(|item| item.place.row == row).count()
    }

    /// The furthest that it can be scrolled.
    pub fn last_top(&self) -> usize {
        self.rows - self.window
    }
}

pub fn has_back(screen: Screen) -> bool {
    !matches!(screen, Screen::Title | Screen::Results | Screen::Afterword | Screen::Pause(_))
}

/// The part of a dial's row that shows its value.
pub fn control(row: Area) -> Area {
    row.right(330.0).inset(20.0, 0.0)
}

/// A slider's track.
pub fn track(row: Area) -> Area {
    control(row).left(190.0)
}

/// The cross that clears a binding.
pub fn cross(slot: Area) -> Area {
    slot.right(36.0)
}

/// What moves a mod up and down its list.
pub fn arrows(row: Area) -> [Area; 2] {
    [240.0, 200.0].map(|from_the_end| row.right(from_the_end).left(40.0))
}
