//! A run as the menus drive it: its start, its input, its pauses and its end.

use paperwick_api::input::{Action, Actions, Interruption, MatchInput, PlayerInput, Pointer};
use paperwick_api::profile::Category;
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::time::Ticks;
use paperwick_api::{VIEW, vec2};
use paperwick_content::Content;
use paperwick_query::abilities;
use paperwick_query::modes::night;
use paperwick_query::modules::Modules;
use paperwick_state::State;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Fighter;
use paperwick_state::menus::{Attempt, Doing, Screen};
use strum::VariantArray;

use super::{Turn, cue, records};
use crate::hud;

pub fn begin(
    state: &mut State,
    setup: &MatchSetup,
    content: &Content,
    modules: &Modules,
) -> Result<(), String> {
    let run = modules.begin(setup, content)?;
    if setup.guests.is_empty() {
        state.menus.seating.clear();
    }
    state.menus.attempt = Attempt {
        in_earnest: setup.bot.is_none(),
        counts: setup.bot.is_none()
            && setup.mode == Mode::Vigil
            && setup.guests.is_empty()
            && setup.game.is_none(),
        has_hints: setup.bot.is_none() && setup.mode == Mode::Night && setup.guests.is_empty(),
        assisted: setup.invincible
            || setup.wave > 1
            || setup.typing.resume.as_ref().is_some_and(|it| it.assisted),
        records_before: state.profile.records.clone(),
        bests_before: std::array::from_fn(|index| {
            state.profile.progress.typing.bests(Category::VARIANTS[index])
        }),
        hud: hud::begin(&run.fight, content),
        overlays: if setup.mode == Mode::Practice { content.practice.overlays } else { Default::default() },
        ..Attempt::default()
    };
    state.menus.next = setup.clone();
    (state.run, state.netplay) = (Some(run), None);
    Ok(())
}

impl Turn<'_> {
    /// Starts a run like `setup`, on a new seed.
    pub(super) fn start_run(&mut self, setup: MatchSetup) {
        let seed = self.state.menus.random.bits().into();
        let cold_wick = self.state.profile.progress.cold_wick.lost();
        if begin(self.state, &MatchSetup { seed, cold_wick, ..setup }, self.content, self.modules).is_err() {
            return self.sound(cue::REFUSE);
        }
        self.resume();
        self.wipe();
        self.sound(cue::START);
    }

    pub(super) fn resume(&mut self) {
        self.turn_page(Vec::clear);
        for (player, stale) in self.input.players.iter().zip(&mut self.state.menus.attempt.stale) {
            let is_steering =
                |action| matches!(action, Action::Left | Action::Right) && !player.pressed.contains(action);
            Action::VARIANTS
                .iter()
                .filter(|&&action| !is_steering(action))
                .for_each(|&action| stale.insert(action));
        }
    }

    /// What the match is to play, unless it is paused instead.
    pub(super) fn play(&mut self) -> Option<MatchInput> {
        let input = self.input;
        // Where letters are typed, one that is bound to pause is only a letter.
        let pauser = input.players.iter().position(|player| player.pressed.contains(Action::Pause));
        let wants_pause = input.typed.is_empty() && pauser.is_some();
        if input.replayed.is_some() {
            (self.state.menus.attempt.counts, self.state.menus.attempt.in_earnest) = (false, false);
        } else if input.interruption.is_some() || wants_pause && !self.stop_recording() {
            let own = self.state.netplay.as_ref().and_then(|netplay| netplay.seat);
            self.state.menus.attempt.paused_by = own.or(pauser).unwrap_or(0);
            self.pause(input.interruption);
            return None;
        }
        let played = input.replayed.or_else(|| self.match_input())?;
        let menus = &mut self.state.menus;
        menus.attempt.counts &= played.staging.is_none();
        menus.attempt.staged |= played.staging.is_some();
        if !input.mod_names.is_empty() {
            menus.attempt.mods = input.mod_names;
        }
        menus.attempt.modded |= input.is_modded || input.has_own_words && menus.next.mode == Mode::Inkroad;
        if menus.attempt.slow_motion.is_some() {
            // These go by the tick too, and would hang over the fight for seconds.
            (menus.veil, menus.leaving, menus.wipe) = (0.0, None, Ticks::ZERO);
        }
        Some(played)
    }

    fn match_input(&mut self) -> Option<MatchInput> {
        let (run, attempt) = (self.state.run.as_ref()?, &mut self.state.menus.attempt);
        let assists = &self.state.profile.settings.assists;
        let mut players = self.input.players;
        for ((player, stale), latched) in players.iter_mut().zip(&mut attempt.stale).zip(&mut attempt.latched)
        {
            drop_stale(player, stale);
            if assists.toggle_holds {
                latch(player, latched);
            } else {
                *latched = Actions::NONE;
            }
        }
        let seating = &self.state.menus.seating;
        // Online, the one person here has any seat.
        let own = self.state.netplay.as_ref().and_then(|netplay| netplay.seat).unwrap_or(0);
        players.swap(0, own);
        let at_the_desk =
            seating.iter().position(|seat| seat.has_the_mouse()).or(seating.is_empty().then_some(own));
        if let Some(player) = at_the_desk {
            aim_by_mouse(
                &mut players[player],
                player,
                self.input.menu.pointer,
                &mut attempt.pointing,
                &run.fight,
                self.content,
            );
        }
        if let Some(night) = night::of(&run.fight).filter(|it| night::is_between_fights(it)) {
            players = super::night::cards::presses(night, self.input, seating, own);
            // The press that takes a card must not be a jump in the fight that it begins.
            attempt.stale.iter_mut().for_each(|stale| stale.extend(Action::VARIANTS.iter().copied()));
        }
        // A bot's run is the same whoever watches it.
        let is_person = run.setup.bot.is_none();
        Some(MatchInput {
            players: if run.setup.mode == Mode::Inkroad { Default::default() } else { players },
            typed: if run.setup.mode == Mode::Inkroad { self.input.typed } else { Default::default() },
            wider_parry: is_person && assists.wider_parry,
            invincible: run.setup.invincible || is_person && assists.invincible,
            staging: (!attempt.waiting.is_empty()).then(|| attempt.waiting.remove(0)),
        })
    }

    fn pause(&mut self, why: Option<Interruption>) {
        self.stop_on_the_road();
        self.state.exchange_fights();
        self.enter_in_records();
        self.state.exchange_fights();
        self.open(Screen::Pause(why));
        self.sound(cue::PAUSE);
    }

    pub(super) fn show_results(&mut self) {
        self.stop_on_the_road();
        self.enter_in_records();
        self.open(Screen::Results);
        let pages = &mut self.state.menus.pages;
        pages.drain(..pages.len() - 1);
        self.page().doing = Doing::Settling { quiet: Ticks::ZERO };
        if let Some(tale) = self.state.menus.attempt.tale.take() {
            self.open(Screen::Tale(tale, 0));
            self.state.menus.leaving = None;
        }
    }

    /// Done now and then as a run goes on, so that closing the window loses little of it.
    pub(super) fn enter_in_records(&mut self) {
        self.profile_changed |= records::enter(self.state, self.content, self.input.clock);
        self.keep_the_night();
    }
}

/// A mouse that has lain still for a while leaves the aiming to the game.
fn aim_by_mouse(
    input: &mut PlayerInput,
    player: usize,
    pointer: Pointer,
    pointing: &mut Ticks,
    fight: &Fight,
    content: &Content,
) {
    const LINGERS: Ticks = Ticks(240);
    *pointing = if pointer.moved || pointer.held { LINGERS } else { *pointing - Ticks(1) };
    let fighter = fight.people().find(|person| person.player() == Some(player));
    // A pointer that happens to lie above the fighter must not turn a cut into an up attack.
    let means_to_strike = |fighter: &Fighter| {
        let is_wanted =
            |it: Action| input.pressed.contains(it) || !fighter.inputs.buffer[it as usize].is_zero();
        (is_wanted(Action::Attack) || is_wanted(Action::Heavy))
            && abilities::charge(fighter, content).is_none()
    };
    if let Some(fighter) =
        fighter.filter(|it| !pointing.is_zero() && input.aim.is_none() && !means_to_strike(it))
    {
        let at = fight.camera.centre + (pointer.at - VIEW / 2.0) * (1.0 + fight.camera.wide);
        input.aim_along(at - fighter.position + vec2(0.0, content.kinds[fighter.kind].body.height * 0.65));
    }
}

/// What was down when a menu closed counts for nothing until it is let go or pressed afresh.
fn drop_stale(player: &mut PlayerInput, stale: &mut Actions) {
    for action in stale.iter() {
        if player.held.contains(action) && !player.pressed.contains(action) {
            player.held.remove(action);
        } else {
            stale.remove(action);
        }
    }
}

/// Keeps parry and dash down after a press. The press that lets go still acts, so that none is ever lost.
fn latch(player: &mut PlayerInput, latched: &mut Actions) {
    let is_running = player.held.contains(Action::Left) || player.held.contains(Action::Right);
    let turns_from_blocking =
        player.pressed.iter().any(|action| !matches!(action, Action::Left | Action::Right));
    for (action, ends) in [(Action::Parry, turns_from_blocking), (Action::Dash, !is_running)] {
        let (was_latched, is_pressed) = (latched.contains(action), player.pressed.contains(action));
        if if is_pressed { !was_latched } else { was_latched && !ends } {
            latched.insert(action);
            player.hold(action);
        } else {
            latched.remove(action);
        }
    }
}
