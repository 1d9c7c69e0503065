//! Staging, what the overlays measure, Practice and First Light.

mod dummy;
mod lessons;
mod meter;
mod staging;
mod timing;
mod trials;

use paperwick_api::event::Event;
use paperwick_api::id::FighterId;
use paperwick_api::input::{Action, MatchInput, PlayerInput};
use paperwick_api::setup::{MatchSetup, Mode};
use paperwick_api::staging::{Conduct, ParryTiming, Recruit, Staging};
use paperwick_query::report::Report;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Act, Fighter};
use paperwick_state::training::Training;
use paperwick_ui::training;

use crate::bout::{CONTENT, name};

fn recruit(kind: &str) -> Recruit {
    Recruit { kind: name(kind), elite: false, tier: 1 }
}

/// A fight and its training overlays, worked only by inputs.
#[derive(Clone)]
struct Drill {
    fight: Fight,
    training: Training,
    /// Its `held` buttons stay down from tick to tick.
    input: MatchInput,
    events: Vec<(u32, Event)>,
    timings: Vec<ParryTiming>,
}

impl Drill {
    fn new(setup: MatchSetup) -> Self {
        let (fight, input) = (crate::bout::begin(&setup, &CONTENT).unwrap(), MatchInput::default());
        Self { fight, training: Training::default(), input, events: Vec::new(), timings: Vec::new() }
    }

    fn practice(fighter: &str, opponent: &str) -> Self {
        let (fighter, opponent, arena) = (name(fighter), Some(name(opponent)), name("yard"));
        Self::new(MatchSetup { mode: Mode::Practice, fighter, opponent, arena, ..MatchSetup::default() })
    }

    /// The fixtures, near enough for each to reach the other.
    fn fencer() -> Self {
        let mut drill = Self::practice("fencer", "dummy");
        drill.fight.fighters[1].position.x = drill.fight.hero().position.x + 110.0;
        drill
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let (tick, mut report) = (self.fight.tick.0, Report::default());
            crate::bout::step(&mut self.fight, &CONTENT, &self.input, &mut report);
            training::step(
                &mut self.training,
                &self.fight,
                &CONTENT,
                &self.input,
                &report,
                &mut self.timings,
            );
            self.events.extend(report.events.into_iter().map(|event| (tick, event)));
            self.input.players[0] =
                PlayerInput { held: self.input.players[0].held, ..PlayerInput::default() };
            self.input.staging = None;
        }
        self
    }

    /// Gives the number of ticks that it took.
    #[track_caller]
    fn until(&mut self, done: impl Fn(&Self) -> bool) -> u32 {
        let start = self.fight.tick.0;
        while !done(self) {
            assert!(self.fight.tick.0 - start < 3000, "it never happened");
            self.wait(1);
        }
        self.fight.tick.0 - start
    }

    fn stage(&mut self, staging: Staging) -> &mut Self {
        self.input.staging = Some(staging);
        self.wait(1)
    }

    fn tell(&mut self, conduct: Conduct) -> &mut Self {
        self.stage(Staging::Conduct(conduct))
    }

    /// Has the dummy repeat an attack, and waits for the tick on which that begins.
    fn winding_up(mut self, attack: &str) -> Self {
        self.tell(Conduct::Repeat(name(attack))).until(|drill| drill.dummy().active_move().is_some());
        self
    }

    fn tap(&mut self, action: Action) -> &mut Self {
        self.input.players[0].pressed.insert(action);
        self.wait(1)
    }

    fn hold(&mut self, action: Action, ticks: u32) -> &mut Self {
        self.input.players[0].press(action);
        self.wait(ticks).input.players[0].held.remove(action);
        self
    }

    fn dummy(&self) -> &Fighter {
        self.fight.fighter(self.fight.staged.dummy.as_ref().unwrap().id).expect("the dummy is gone")
    }

    fn count(&self, wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|(_, event)| wanted(event)).count()
    }

    fn parries(&self) -> usize {
        self.count(|event| matches!(event, Event::Parry { .. }))
    }

    fn hurts(&self) -> usize {
        self.count(|event| matches!(event, Event::Damage { to: FighterId(0), .. }))
    }

    /// The moves that anyone but the player has begun, with their ticks.
    fn foes_moves(&self) -> Vec<(u32, String)> {
        let begun = |&(tick, event): &(u32, Event)| match event {
            Event::Move { id, name } if id.0 != 0 => Some((tick, name.to_string())),
            _ => None,
        };
        self.events.iter().filter_map(begun).collect()
    }
}
