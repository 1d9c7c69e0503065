//! The rows of the Practice page: what each can be set to, and what setting it does.

use std::mem::discriminant;

use paperwick_api::id::KindId;
use paperwick_api::staging::{Conduct, DummyStatus, Overlays, Recruit, Staging};
use paperwick_content::Content;
use paperwick_content::interface::Word;
use paperwick_content::practice::{Knob, Term};
use paperwick_content::schema::Trait;
use paperwick_query::sandbox;
use paperwick_state::State;

use super::{Turn, cue};
use crate::widgets::in_words;

/// All that a row can be set to, and which it is at. A row that only does something has no notches.
#[derive(Default)]
pub struct Notches {
    pub all: Vec<(String, Change)>,
    pub at: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Stage(Staging),
    Speed(Option<f32>),
    Overlays(Overlays),
}

impl Notches {
    fn new(all: impl IntoIterator<Item = (String, Change)>, now: Change) -> Self {
        let all: Vec<_> = all.into_iter().collect();
        Self { at: all.iter().position(|&(_, change)| change == now), all }
    }

    pub fn reading(&self) -> Option<&str> {
        self.at.map(|at| self.all[at].0.as_str())
    }
}

/// As it will be when the fight goes on.
pub fn dummy(state: &State, content: &Content) -> Option<DummyStatus> {
    sandbox::foreseen(&state.run.as_ref()?.fight, content, &state.menus.attempt.waiting)
}

pub fn notches(knob: Knob, state: &State, content: &Content) -> Notches {
    let (attempt, look, words) = (&state.menus.attempt, &content.practice, &content.interface.words);
    let overlay = |switch: fn(&mut Overlays) -> &mut bool| {
        let set = |on: bool| {
            let mut overlays = attempt.overlays;
            *switch(&mut overlays) = on;
            (on_or_off(on, content), Change::Overlays(overlays))
        };
        Notches::new([set(false), set(true)], Change::Overlays(attempt.overlays))
    };
    match knob {
        Knob::Reset | Knob::Record => Notches::default(),
        Knob::Dummy => {
            let all = content.roster().into_iter().map(|billing| {
                let title = if billing.titles.len() > 1 {
                    in_words(&billing.kind)
                } else {
                    billing.titles[0].clone()
                };
                (title, Change::Stage(Staging::Dummy(Recruit { kind: billing.kind, elite: false, tier: 1 })))
            });
            let kind = dummy(state, content).map(|dummy| dummy.recruit.kind).unwrap_or_default();
            Notches::new(all, Change::Stage(Staging::Dummy(Recruit { kind, elite: false, tier: 1 })))
        }
        Knob::Strength | Knob::Conduct | Knob::Attack | Knob::Mends => {
            dummy(state, content).and_then(|dummy| of_dummy(knob, dummy, content)).unwrap_or_default()
        }
        Knob::Speed => {
            let notch = |&speed: &f32| {
                (
                    words.fill(Word::Percent, &[&(speed * 100.0).round()]),
                    Change::Speed((speed < 1.0).then_some(speed)),
                )
            };
            Notches::new(look.speeds.iter().map(notch), Change::Speed(attempt.slow_motion))
        }
        Knob::Flow => {
            let held = |level: u8| {
                (look.say(Term::HeldAt, &[&level]), Change::Stage(Staging::HoldFlow(Some(level))))
            };
            let free = (look.say(Term::AsEarned, &[]), Change::Stage(Staging::HoldFlow(None)));
            let levels = content.rules.ranks.iter().map(|rank| held(rank.from.ceil() as u8));
            let now = Staging::HoldFlow(state.run.as_ref().and_then(|run| run.fight.staged.held_flow));
            let latest =
                attempt.waiting.iter().rfind(|it| matches!(it, Staging::HoldFlow(_))).unwrap_or(&now);
            Notches::new([free].into_iter().chain(levels), Change::Stage(*latest))
        }
        Knob::Boxes => overlay(|it| &mut it.boxes),
        Knob::FrameMeter => overlay(|it| &mut it.frame_meter),
        Knob::ParryTiming => overlay(|it| &mut it.parry_timing),
        Knob::Inputs => overlay(|it| &mut it.inputs),
        Knob::Intents => overlay(|it| &mut it.intents),
    }
}

fn on_or_off(on: bool, content: &Content) -> String {
    content.interface.words.phrases[if on { Word::On } else { Word::Off }].clone()
}

fn of_dummy(knob: Knob, dummy: DummyStatus, content: &Content) -> Option<Notches> {
    let (look, kind) = (&content.practice, content.kinds.get(KindId::named(&dummy.recruit.kind))?);
    let (told, recruited) =
        (|it| Change::Stage(Staging::Conduct(it)), |it| Change::Stage(Staging::Dummy(it)));
    Some(match knob {
        Knob::Strength if kind.has(Trait::Boss) => {
            let (term, count) = if kind.boss.is_some() {
                (Term::Phase, kind.phases.len() + 1)
            } else {
                (Term::Tier, kind.looks.len())
            };
            let tier = |tier: u32| (look.say(term, &[&tier]), recruited(Recruit { tier, ..dummy.recruit }));
            Notches::new((1..=count as u32).map(tier), recruited(dummy.recruit))
        }
        Knob::Strength if !kind.stances.is_empty() => return None,
        Knob::Strength => {
            let strength =
                |(term, elite)| (look.say(term, &[]), recruited(Recruit { elite, ..dummy.recruit }));
            Notches::new([(Term::Common, false), (Term::Elite, true)].map(strength), recruited(dummy.recruit))
        }
        Knob::Conduct => {
            let repeat = match dummy.conduct {
                repeat @ Conduct::Repeat(_) => repeat,
                _ => sandbox::fitting(Conduct::Repeat(Default::default()), &dummy, content),
            };
            let conducts = [
                (Term::Stands, Conduct::Stand),
                (Term::Blocks, Conduct::Block),
                (Term::Parries, Conduct::Parry),
                (Term::Repeats, repeat),
                (Term::PlaysBack, Conduct::Playback),
                (Term::Fights, Conduct::Fight),
            ];
            let possible =
                conducts.into_iter().filter(|&(_, it)| sandbox::fitting(it, &dummy, content) == it);
            Notches::new(possible.map(|(term, it)| (look.say(term, &[]), told(it))), told(dummy.conduct))
        }
        Knob::Attack => {
            let names = content.attacks_of(kind).into_iter().map(|id| content.moves.name(id));
            let all =
                names.map(|name| (attack_in_words(&name, &dummy.recruit.kind), told(Conduct::Repeat(name))));
            Notches::new(all, told(dummy.conduct))
        }
        _ => {
            let mend = |on| Change::Stage(Staging::Mend(on));
            Notches::new([false, true].map(|on| (on_or_off(on, content), mend(on))), mend(dummy.mends))
        }
    })
}

/// A move's name, less its owner's.
pub fn attack_in_words(name: &str, kind: &str) -> String {
    let owner = |word: &&str| kind.split('_').any(|part| part == *word);
    let rest: Vec<_> = name.split('_').skip_while(owner).collect();
    in_words(&if rest.is_empty() { name.to_owned() } else { rest.join("_") })
}

impl Turn<'_> {
    pub(super) fn use_knob(&mut self, knob: Knob) {
        let has_dummy = dummy(self.state, self.content).is_some();
        let stagings: &[Staging] = match knob {
            Knob::Reset => &[Staging::Reset],
            Knob::Record if has_dummy => &[Staging::Reset, Staging::Conduct(Conduct::Record)],
            _ => return self.turn_knob(knob, 1),
        };
        self.state.menus.attempt.waiting.extend(stagings);
        self.resume();
        self.wipe();
        self.sound(cue::CONFIRM);
    }

    /// Left and right do nothing to a row that is only a button, and a click anywhere on it presses it.
    pub(super) fn nudge_knob(&mut self, knob: Knob, by: isize) {
        match knob {
            Knob::Reset | Knob::Record if self.input.menu.pointer.clicked => self.use_knob(knob),
            Knob::Reset | Knob::Record => {}
            _ => self.turn_knob(knob, by),
        }
    }

    /// Goes round the ends, as some of the lists are long.
    fn turn_knob(&mut self, knob: Knob, by: isize) {
        let Notches { all, at } = notches(knob, self.state, self.content);
        let to = at.map_or(0, |at| (at as isize + by).rem_euclid(all.len() as isize) as usize);
        let Some(&(_, change)) = all.get(to).filter(|_| Some(to) != at) else {
            return self.sound(cue::REFUSE);
        };
        let attempt = &mut self.state.menus.attempt;
        match change {
            Change::Speed(speed) => attempt.slow_motion = speed,
            Change::Overlays(overlays) => attempt.overlays = overlays,
            Change::Stage(staging) => {
                // Those that were only passed on the way are never brought on.
                attempt.waiting.pop_if(|last| discriminant(last) == discriminant(&staging));
                attempt.waiting.push(staging);
            }
        }
        self.sound(cue::ADJUST);
    }

    /// While the player drives the dummy, the pause button ends that. Says whether it did.
    pub(super) fn stop_recording(&mut self) -> bool {
        let is_recording = dummy(self.state, self.content).is_some_and(|it| it.conduct == Conduct::Record);
        if is_recording {
            self.state.menus.attempt.waiting.extend([Staging::Conduct(Conduct::Playback), Staging::Reset]);
            self.wipe();
            self.sound(cue::CONFIRM);
        }
        is_recording
    }
}
