//! The app in an online room: it passes wishes to the network, and the network's beats to the logic.

use std::sync::Arc;

use paperwick_api::event::Event;
use paperwick_api::input::Input;
use paperwick_api::online::{Beat, Code, OnlineOutput, Status, Wish};
use paperwick_net::edition::{Edition, Patch, is_gameplay};
use paperwick_net::{Call, News, Player, Session, Tally};

use super::App;
use crate::content::Source;
use crate::live::Update;
use crate::notices::Topic;
use crate::platform::Platform;
use crate::recording::BUILD;

#[derive(Default)]
pub struct Online {
    /// From the command line or a link, in place of those in the settings.
    pub relay: Option<String>,
    /// A match is cut short after so many.
    pub most_ticks: Option<u32>,
    /// In place of the setting.
    pub delay: Option<u8>,
    /// Granted in the next tick, as if the menus had made them.
    pub wishes: Vec<Wish>,
    session: Option<Session>,
    /// The latest match ended while the room was still there.
    was_played_out: bool,
    status: Status,
    /// The logic has yet to hear of the status.
    is_news: bool,
    is_in_a_match: bool,
    /// The host's content, as its guests have it.
    shared: Option<Arc<Source>>,
    /// A guest runs the host's content, and whether that is all of it or only what it has tuned.
    borrowed: Option<Borrowed>,
    /// What must wait until the room is left.
    held: Vec<Update>,
    tally: Tally,
}

#[derive(Clone, Copy, PartialEq)]
enum Borrowed {
    Tuning,
    Everything,
}

impl Online {
    pub fn is_on(&self) -> bool {
        self.session.is_some()
    }

    pub fn is_in_a_match(&self) -> bool {
        self.is_in_a_match
    }

    pub fn was_played_out(&self) -> bool {
        self.was_played_out
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Of the latest room.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    pub fn speed(&self) -> Option<f32> {
        self.session.as_ref().map(Session::speed)
    }

    pub(super) fn has_hosts_content(&self) -> bool {
        self.borrowed.is_some()
    }

    pub(super) fn news(&mut self) -> Option<Box<Status>> {
        std::mem::take(&mut self.is_news).then(|| Box::new(self.status.clone()))
    }

    fn set_status(&mut self, status: Status) {
        self.is_news |= status != self.status;
        self.status = status;
    }

    /// In a room, only the host's content may change. Nobody else would have the new code.
    pub(super) fn unless_held(&mut self, update: Update) -> Option<Update> {
        let is_held = |session: &Session| match update {
            Update::Code(_) => true,
            Update::Content(_) | Update::Amended(_) | Update::Mods => !session.is_host(),
            _ => false,
        };
        if !self.session.as_ref().is_some_and(is_held) {
            return Some(update);
        }
        self.held.retain(|older| std::mem::discriminant(older) != std::mem::discriminant(&update));
        self.held.push(update);
        None
    }

    pub(super) fn released(&mut self) -> Vec<Update> {
        if self.is_on() || self.borrowed.is_some() { Vec::new() } else { std::mem::take(&mut self.held) }
    }
}

impl App {
    /// After the menus' part of a tick.
    pub(super) fn play_online(&mut self, platform: &mut dyn Platform) {
        let OnlineOutput { wishes, intents, .. } = std::mem::take(&mut self.output.online);
        let asked = std::mem::take(&mut self.online.wishes);
        wishes.into_iter().chain(asked).for_each(|wish| self.grant(wish, platform));
        let Some(mut session) = self.online.session.take() else { return self.give_back_content() };
        session.tick(&intents, &mut Table { app: self, platform });
        self.online.tally = session.tally();
        self.online.set_status(session.status());
        self.online.session = Some(session);
        if let Status::Out(cause) = &self.online.status {
            if self.online.is_in_a_match {
                self.notices.warn(Topic::Online, cause);
            }
            _ = Table { app: self, platform }.play(Beat::Finish);
            self.hang_up();
        }
    }

    /// The results may show a fighter that only the host has, so this waits until they have been left.
    fn give_back_content(&mut self) {
        if self.online.borrowed.is_some() && self.output.is_at_the_title {
            self.online.borrowed = None;
            if let Err(failure) = self.game.audition(None, &mut self.notices) {
                self.notices.warn(Topic::Online, format!("Your own content is not back: {failure}"));
            }
        }
    }

    fn grant(&mut self, wish: Wish, platform: &mut dyn Platform) {
        match wish {
            Wish::Host => self.call(None, platform),
            Wish::Join(code) => self.call(Some(code), platform),
            Wish::Leave => {
                self.hang_up();
                self.online.set_status(Status::Offline);
            }
            Wish::Invite => {
                self.output.clear();
                self.output.copy = self.invitation(platform);
                platform.perform(&self.output);
            }
            other => {
                if let Some(mut session) = self.online.session.take() {
                    session.wish(other, &mut Table { app: self, platform });
                    self.online.session = Some(session);
                }
            }
        }
    }

    fn invitation(&self, platform: &dyn Platform) -> Option<String> {
        let Status::In { code, .. } = &self.online.status else { return None };
        let page = self.settings.online.page.clone().or_else(|| platform.page());
        Some(page.map_or(code.to_string(), |page| format!("{page}#{}{code}", Code::IN_A_LINK)))
    }

    fn call(&mut self, code: Option<Code>, platform: &mut dyn Platform) {
        self.hang_up();
        let settings = &self.settings.online;
        let relays = self.online.relay.clone().map_or_else(|| settings.relays.clone(), |relay| vec![relay]);
        let player = Player { name: settings.name, delay: self.online.delay.unwrap_or(settings.delay) };
        self.online.status = Status::Connecting;
        match (platform.call(Call { code, relays }), code) {
            (Ok(link), Some(code)) => self.online.session = Some(Session::guest(link, code, player)),
            (Ok(link), None) => self.online.session = Some(Session::host(link, player)),
            (Err(cause), _) => self.online.set_status(Status::Out(cause)),
        }
        self.online.shared = Some(self.game.running_source().clone());
    }

    pub(super) fn hang_up(&mut self) {
        (self.online.session, self.online.shared) = (None, None);
        (self.online.is_in_a_match, self.game.is_shared) = (false, false);
    }
}

struct Table<'a> {
    app: &'a mut App,
    platform: &'a mut dyn Platform,
}

impl Table<'_> {
    fn play(&mut self, beat: Beat) -> Result<OnlineOutput, String> {
        let Self { app, platform } = self;
        let (was_playing, begins) = (app.is_playing(), matches!(beat, Beat::Begin { .. }));
        let clock = web_time::SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        let mut input = Input { beat: Some(Box::new(beat)), clock, ..Input::default() };
        app.say_what_is_played(&mut input);
        if !app.game.step(&input, &mut app.output, &mut app.notices) {
            return Err("The game has stopped.".into());
        }
        let told = std::mem::take(&mut app.output.online);
        told.refusal.clone().map_or(Ok(()), Err)?;
        let has_ended = app.output.events.iter().any(|timed| matches!(timed.event, Event::End { .. }));
        app.online.is_in_a_match = (app.online.is_in_a_match || begins) && !has_ended;
        app.game.is_shared = app.online.is_in_a_match;
        app.perform(was_playing, *platform);
        app.record().map_err(|error| format!("{error:#}"))?;
        Ok(told)
    }

    fn run(&mut self, files: Vec<paperwick_api::source::SourceFile>, how: Borrowed) -> Result<(), String> {
        let source = Arc::new(Source { folder: None, files, words: None, mods: None });
        self.app
            .game
            .audition(Some(&source), &mut self.app.notices)
            .map_err(|failure| failure.to_string())?;
        self.app.online.borrowed = Some(how);
        Ok(())
    }
}

fn built_in() -> Source {
    Source::read(None).expect("the built-in content needs no reading")
}

impl paperwick_net::Game for Table<'_> {
    fn beat(&mut self, beat: Beat) -> Result<OnlineOutput, String> {
        let App { game, online, .. } = &mut *self.app;
        let is_cut_short = |most| game.logic().look().ok().flatten().is_some_and(|look| look.tick.0 >= most);
        let is_over = matches!(beat, Beat::Confirm(_)) && online.most_ticks.is_some_and(is_cut_short);
        let beat = if is_over { Beat::Finish } else { beat };
        if matches!(beat, Beat::Adopt(_)) {
            game.break_off();
        }
        let begins = matches!(beat, Beat::Begin { .. });
        let was_on = self.is_playing();
        let told = self.play(beat);
        let online = &mut self.app.online;
        online.was_played_out = !begins && (online.was_played_out || was_on && !online.is_in_a_match);
        told
    }

    fn is_playing(&self) -> bool {
        self.app.online.is_in_a_match
    }

    fn edition(&self) -> Edition {
        let (game, source) = (&self.app.game, self.app.game.running_source());
        let gameplay = |source: &Source| {
            source.file_fingerprints().into_iter().filter(|(path, _)| is_gameplay(path)).collect()
        };
        Edition {
            // Code that has been reloaded is nobody else's.
            rules: if game.is_rebuilt() {
                format!("{BUILD} with edits {:p}", *game.revision())
            } else {
                BUILD.into()
            },
            built_in: gameplay(&built_in()),
            files: gameplay(source),
            mods: source
                .mods()
                .iter()
                .map(|it| format!("{} {}", it.manifest.name, it.manifest.version))
                .collect(),
        }
    }

    fn own_content(&self) -> Patch {
        Patch::whole(&built_in().files, &self.app.game.running_source().files)
    }

    fn tuning(&mut self) -> Option<Patch> {
        let running = self.app.game.running_source();
        let before =
            self.app.online.shared.replace(running.clone()).filter(|it| !Arc::ptr_eq(it, running))?;
        Some(Patch::small(&before.files, &running.files))
    }

    fn take_content(&mut self, patch: &Patch, with_its_look: bool) -> Result<(), String> {
        let mut files = built_in().files;
        patch.apply(&mut files, |_| true)?;
        if with_its_look {
            return self.run(files, Borrowed::Everything);
        }
        files.retain(|file| is_gameplay(&file.path));
        files
            .extend(self.app.game.running_source().files.iter().filter(|it| !is_gameplay(&it.path)).cloned());
        files.sort_by(|a, b| a.path.cmp(&b.path));
        self.run(files, Borrowed::Tuning)
    }

    fn take_tuning(&mut self, patch: &Patch) -> Result<(), String> {
        let how = self.app.online.borrowed.unwrap_or(Borrowed::Tuning);
        let may = |path: &str| how == Borrowed::Everything || is_gameplay(path);
        if !patch.paths().any(may) {
            return Ok(());
        }
        let mut files = self.app.game.running_source().files.clone();
        patch.apply(&mut files, may)?;
        self.run(files, how)
    }

    fn note(&mut self, news: News) {
        let App { notices, saves, game, online, .. } = &mut *self.app;
        let text = match news {
            News::Dropped(name) => format!("{name} has dropped out, and the AI stands in."),
            News::Returned(name) => format!("{name} takes over from the AI."),
            News::Removed(name, why) => format!("{name} was removed, as their game {why}."),
            News::Refused(cause) => format!("The match cannot begin: {cause}"),
            News::Tuned(files) => {
                format!("The host has tuned {}. This match sets no records.", files.join(", "))
            }
            News::Desync => {
                let folder =
                    saves.as_ref().and_then(|saves| saves.folder()).map(|folder| folder.join("desyncs"));
                // One that comes back after each healing would fill the disk.
                let kept = folder.filter(|_| online.tally.desyncs == 0).map_or(String::new(), |folder| {
                    match game.record_lead_up(&folder) {
                        Ok(path) => format!(" What led up to it is in {}", path.display()),
                        Err(error) => format!(" It is not recorded: {error:#}"),
                    }
                });
                format!("This game had parted from the host's, and is taking up the host's again.{kept}")
            }
        };
        notices.warn(Topic::Online, text);
    }
}
