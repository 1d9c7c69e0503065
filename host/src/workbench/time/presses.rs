//! The first player's presses in a loop. One that is eager comes at the first chance, and not on its recorded tick.

use paperwick_api::event::{Art, Event, TimedEvent};
use paperwick_api::id::FighterId;
use paperwick_api::input::{Action, MatchInput};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Press {
    pub action: Action,
    /// Among the span's inputs: where it was recorded, and where the button came up.
    pub at: usize,
    #[serde(skip)]
    until: usize,
    pub is_eager: bool,
}

/// Those that begin a move, in order.
pub fn of(inputs: &[MatchInput]) -> Vec<Press> {
    let begins_a_move = |&action: &Action| {
        matches!(action, Action::Attack | Action::Heavy | Action::Dash | Action::Mechanic)
            || Art::on(action).is_some()
    };
    let press = |at: usize, action| {
        let is_kept =
            |it: &&MatchInput| it.players[0].held.contains(action) && !it.players[0].pressed.contains(action);
        Press {
            action,
            at,
            until: at + 1 + inputs[at + 1..].iter().take_while(is_kept).count(),
            is_eager: false,
        }
    };
    let each = |(at, input): (usize, &MatchInput)| {
        input.players[0].pressed.iter().filter(begins_a_move).map(move |it| (at, it))
    };
    inputs.iter().enumerate().flat_map(each).map(|(at, action)| press(at, action)).collect()
}

/// Goes through them as a take is played.
#[derive(Default)]
pub struct Finger {
    /// The first that has yet to begin its move.
    next: usize,
    /// A button that an eager press holds for as long as it was recorded, and until where.
    holding: Option<(Action, usize)>,
}

impl Finger {
    /// What was recorded at `at`, as it is to be played.
    pub fn input(&mut self, presses: &[Press], at: usize, mut input: MatchInput) -> MatchInput {
        let player = &mut input.players[0];
        for press in presses.iter().filter(|it| it.is_eager && (it.at..it.until).contains(&at)) {
            player.pressed.remove(press.action);
            player.held.remove(press.action);
        }
        // One that has come to nothing must not hold up those after it.
        while presses
            .get(self.next + 1)
            .is_some_and(|after| after.at <= at && !(after.is_eager && presses[self.next].is_eager))
        {
            self.next += 1;
        }
        if let Some(press) = presses.get(self.next).filter(|it| it.is_eager) {
            player.press(press.action);
            self.holding = Some((press.action, at + press.until - press.at));
        } else if let Some((action, _)) = self.holding.filter(|&(_, until)| at < until) {
            player.hold(action);
        }
        input
    }

    pub fn follow(&mut self, presses: &[Press], at: usize, events: &[TimedEvent]) {
        let has_begun = events.iter().any(|it| matches!(it.event, Event::Move { id: FighterId(0), .. }));
        if has_begun && presses.get(self.next).is_some_and(|it| it.is_eager || it.at <= at) {
            self.next += 1;
        }
    }
}
