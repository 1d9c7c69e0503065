//! The screens around a match.

mod band;
mod choose;
mod cold_wick;
mod consequences;
mod dials;
mod draw;
mod first_light;
mod host_news;
mod inkroad;
pub mod knobs;
pub mod layout;
pub mod lobby;
pub mod mods;
mod navigate;
mod night;
pub mod online;
mod play;
mod rebind;
mod records;
mod series;
mod typed_pages;

pub use draw::{draw, draw_over_scene};
use paperwick_api::audio::{Music, SoundCue};
use paperwick_api::id::{ArenaId, CueId};
use paperwick_api::input::{Input, MatchInput, Station};
use paperwick_api::online::Beat;
use paperwick_api::output::{Listening, Output};
use paperwick_api::setup::{MatchSetup, Mode, Start};
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_content::interface::TitleScene;
use paperwick_query::abilities;
use paperwick_query::modes::tutorial;
use paperwick_query::modules::{Frame, Modules};
use paperwick_query::report::Report;
use paperwick_state::contest::Contest;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Facing, Team};
use paperwick_state::menus::{Attempt, Doing, Page, Screen};
use paperwick_state::random::{Random, Stream};
use paperwick_state::vfx::Smooth;
use paperwick_state::{Run, State};

use crate::hud;

pub(crate) mod cue {
    paperwick_api::named_ids!(paperwick_api::id::CueId {
        MOVE = "menu_move",
        CONFIRM = "menu_confirm",
        BACK = "menu_back",
        ADJUST = "menu_adjust",
        REFUSE = "menu_refuse",
        PAUSE = "menu_pause",
        START = "menu_start",
        JOIN = "menu_join",
        WICK_TURNS = "wick_turns",
        WICK_RETURNS = "wick_returns",
        COUNT = "menu_count",
        NEW_RECORD = "new_record",
        ACHIEVEMENT = "achievement",
    });
}

pub fn start(start: &Start, content: &Content, modules: &Modules) -> Result<State, String> {
    let mut state = State { profile: start.profile.clone(), ..State::default() };
    state.menus.random = Random::new(start.seed, Stream::Menus);
    match &start.setup {
        Some(setup) => play::begin(&mut state, setup, content, modules)?,
        None => {
            open_title(&mut state, content, modules);
            state.menus.wipe = content.interface.style.timing.wipe;
        }
    }
    Ok(state)
}

pub fn open(frame: &mut Frame) -> Option<MatchInput> {
    if frame.state.run.is_none() && frame.state.menus.pages.is_empty() {
        open_title(frame.state, frame.content, frame.modules);
    }
    Turn::take(frame, |turn| {
        turn.age();
        turn.hear_the_host();
        turn.hear_of_mods();
        turn.hear_the_room();
        turn.follow_opening();
        turn.note_words_tried();
        let is_replaying =
            turn.input.replayed.is_some() && turn.state.run.as_ref().is_some_and(|run| !run.fight.over);
        if is_replaying {
            turn.state.menus.pages.clear();
            // The recording has them, each on its own tick.
            turn.state.menus.attempt.waiting.clear();
        } else {
            turn.state.menus.attempt.waiting.extend(&turn.input.staging);
        }
        if turn.state.menus.pages.is_empty() {
            return turn.play();
        }
        turn.navigate();
        turn.keep_the_scene_alive();
        None
    })
}

pub fn confirm(frame: &mut Frame, played: &MatchInput, report: &Report) {
    Turn::take(frame, |turn| turn.follow_tick(played, report));
}

pub fn show(frame: &mut Frame, report: &Report) {
    Turn::take(frame, |turn| turn.follow_picture(report));
}

pub fn follow_beat(frame: &mut Frame, beat: &Beat) {
    Turn::take(frame, |turn| turn.follow_beat(beat));
}

pub fn close(frame: &mut Frame) {
    Turn::take(frame, |turn| turn.answer());
}

/// One tick of the menus: all that it reads and all that it changes.
struct Turn<'a> {
    state: &'a mut State,
    content: &'a Content,
    modules: &'a Modules,
    input: &'a Input,
    output: &'a mut Output,
    profile_changed: bool,
}

impl Turn<'_> {
    fn take<T>(frame: &mut Frame, work: impl FnOnce(&mut Turn) -> T) -> T {
        let Frame { state, content, modules, input, output } = frame;
        let mut turn = Turn { state, content, modules, input, output, profile_changed: false };
        let result = work(&mut turn);
        if turn.profile_changed {
            output.profile = Some(Box::new(state.profile.clone()));
        }
        result
    }

    fn age(&mut self) {
        let menus = &mut self.state.menus;
        menus.clock.advance();
        menus.turned.advance();
        menus.wipe.count_down();
        let pointer = self.input.menu.pointer;
        if pointer.moved || pointer.clicked {
            menus.pointer = pointer.at;
        }
        if menus.turned >= self.content.interface.style.timing.leave {
            menus.leaving = None;
        }
        let is_veiled = menus.pages.last().is_some_and(|page| page.screen != Screen::Title);
        menus.veil = (menus.veil + if is_veiled { 0.12 } else { -0.16 }).clamp(0.0, 1.0);
        if let Some(page) = menus.pages.last_mut() {
            page.focus_age.advance();
            page.scroll += (page.top as f32 - page.scroll).clamp(-4.0, 4.0) * 0.4;
        }
    }

    /// Behind the title and the results, the river runs on though the fight does not.
    fn keep_the_scene_alive(&mut self) {
        let (Some(base @ (Screen::Title | Screen::Results | Screen::Afterword)), Some(run)) =
            (self.base(), &mut self.state.run)
        else {
            return;
        };
        (self.modules.view.idle)(run, self.content, &mut Report::default());
        if base == Screen::Title {
            if self.state.menus.pages.iter().all(|page| page.screen != Screen::Lobby) {
                run.fight.arena = ArenaId::named(&run.setup.arena);
            }
            // Or the camera would ease back out.
            stage_title(run, &self.content.interface.style.title);
            // The lobby has floats of its own, so he waits in the wings.
            if self.state.menus.pages.iter().any(|page| matches!(page.screen, Screen::Modes | Screen::Online))
            {
                let hero = &mut run.fight.fighters[0];
                (hero.position.x, hero.previous.x) = (0.0, 0.0);
            }
        }
    }

    fn answer(&mut self) {
        let (menus, style) = (&self.state.menus, &self.content.interface.style);
        let title = Music { theme: Some(style.title.theme), ..Music::default() };
        self.output.music = match (self.base(), &self.state.run) {
            (_, Some(run)) if self.state.netplay.is_some() => music(&run.fight, self.content),
            (None, Some(run)) => music(&run.fight, self.content),
            (Some(Screen::Pause(_)), Some(run)) => Music { paused: true, ..music(&run.fight, self.content) },
            (Some(Screen::Results), Some(run))
                if let Some(dawn) = band::at_dawn(&run.fight, self.content) =>
            {
                dawn
            }
            (Some(Screen::Results), _) if menus.attempt.ended < style.timing.results_hush => Music::default(),
            _ => title,
        };
        let fight = self.state.run.as_ref().map(|run| &run.fight).filter(|_| menus.pages.is_empty());
        self.output.slow_motion =
            fight.and_then(|fight| menus.attempt.slow_motion.or(tutorial::slow_motion(fight, self.content)));
        self.output.dummy = knobs::dummy(self.state, self.content);
        self.output.listening = match menus.pages.last().map(|page| page.doing) {
            None if fight.is_some_and(night::has_cards) => Listening::ToMenu,
            None => Listening::ToPlay,
            Some(Doing::Capturing { .. }) => Listening::ForBinding,
            Some(_) => Listening::ToMenu,
        };
        let is_by_hand = self.input.replayed.is_none()
            && self.state.run.as_ref().is_some_and(|run| run.setup.bot.is_none());
        let is_typing_a_run = fight.is_some() && menus.next.mode == Mode::Inkroad && is_by_hand;
        let is_typed_on =
            |page: &Page| matches!(page.screen, Screen::PaceTest | Screen::WordList | Screen::Entry(_));
        self.output.wants_text = is_typing_a_run || menus.pages.last().is_some_and(is_typed_on);
        self.output.seating.clone_from(&menus.seating);
        let screen = menus.pages.last().map(|page| page.screen);
        self.output.is_at_the_title = self.base() == Some(Screen::Title);
        self.output.lists_mods = screen == Some(Screen::Mods);
        self.output.shares_keyboard = match screen {
            Some(Screen::Lobby) => lobby::shares_keyboard(&menus.lobby),
            _ => menus.seating.iter().any(|seat| matches!(seat, Station::Keys(_))),
        };
        self.output.unready = Default::default();
        let at_hand = |player| {
            self.state.netplay.as_ref().map_or(Some(player), |it| (it.seat == Some(player)).then_some(0))
        };
        for person in fight.iter().flat_map(|fight| fight.people()) {
            if let Some(unready) =
                person.player().and_then(at_hand).and_then(|player| self.output.unready.get_mut(player))
            {
                *unready = abilities::unready(person, self.content);
            }
        }
        self.output.notice_floor = match screen {
            Some(Screen::Tale(..)) => Some(draw::TALE_TOP),
            _ => fight.and_then(hud::dialogue_top),
        };
    }

    /// The screen that all the open ones were reached from.
    fn base(&self) -> Option<Screen> {
        self.state.menus.pages.first().map(|page| page.screen)
    }

    fn page(&mut self) -> &mut Page {
        self.state.menus.pages.last_mut().expect("only an open menu is navigated")
    }

    /// Changes which pages are open, and starts the transition.
    fn turn_page(&mut self, change: impl FnOnce(&mut Vec<Page>)) {
        let menus = &mut self.state.menus;
        (menus.leaving, menus.turned) = (menus.pages.last().copied(), Ticks::ZERO);
        change(&mut menus.pages);
    }

    fn open(&mut self, screen: Screen) {
        let mode = self.state.run.as_ref().map(|run| run.setup.mode).unwrap_or_default();
        let (series, fighter) = (series::of(self.state, self.content), series::fighter_in_mind(self.state));
        self.turn_page(|pages| pages.push(Page { screen, mode, series, fighter, ..Page::default() }));
    }

    /// Hides a change of scene. The page that is going would show the new run's figures, so it goes at once.
    fn wipe(&mut self) {
        (self.state.menus.leaving, self.state.menus.wipe) = (None, self.content.interface.style.timing.wipe);
    }

    fn sound(&mut self, cue: CueId) {
        self.output.sounds.push(SoundCue { cue, pan: 0.0, gain: 1.0 });
    }
}

/// Opens the title over a run that is never played, with its hero stood to one side of the menu.
fn open_title(state: &mut State, content: &Content, modules: &Modules) {
    state.run = modules.begin(&MatchSetup::default(), content).ok();
    state.run.iter_mut().for_each(|run| stage_title(run, &content.interface.style.title));
    state.netplay = None;
    state.menus.attempt = Attempt::default();
    state.menus.seating.clear();
    state.menus.pages = vec![Page::default()];
}

fn stage_title(run: &mut Run, scene: &TitleScene) {
    let hero = &mut run.fight.fighters[0];
    (hero.position, hero.previous, hero.facing, hero.flow.level) =
        (scene.hero, scene.hero, Facing::Left, scene.flow);
    (run.fight.camera.centre, run.fight.camera.previous) = (scene.camera, scene.camera);
    run.vfx.focus = Smooth { previous: scene.camera, now: scene.camera };
    run.vfx.lean = Smooth { previous: scene.zoom - 1.0, now: scene.zoom - 1.0 };
}

pub fn music(fight: &Fight, content: &Content) -> Music {
    let theme = fight.boss().map_or(content.arenas[fight.arena].theme, |boss| content.boss(boss.kind).theme);
    let flow = fight.people().map(|person| person.flow.level).fold(0.0, f32::max);
    let is_rounds = matches!(fight.contest, Contest::Rounds(_));
    let music = Music {
        theme: (is_rounds || fight.leader(Team::Warm).is_some()).then_some(theme),
        flow,
        rank: content.rules.rank(flow) as u8,
        shadowplay: paperwick_query::open::shadow_play(fight, content).is_some(),
        ..Music::default()
    };
    band::turned(music, fight, content)
}
