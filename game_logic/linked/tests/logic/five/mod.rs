//! The five: each one's mechanic, and how they fight each other.
//!
//! Expected numbers are read from the content, so that retuning a fighter does not break these.

mod bow;
mod douse;
mod flailing;
mod heave;
mod hook;
mod signs;
mod versus;

use paperwick_api::event::{Event, Role};
use paperwick_api::id::MoveId;
use paperwick_api::input::Action;
use paperwick_content::schema::Blow;

use crate::bout::{Bout, CONTENT};

fn play(fighter: &str) -> Bout<'static> {
    Bout::staged(&CONTENT, fighter)
}

/// A number as the fighter's file gives it to its mechanic.
fn written(fighter: &str, path: &str) -> f32 {
    let mut files = crate::bout::files_in("tests/released/content").into_iter();
    let file = files.find(|file| file.path == format!("fighters/{fighter}.ron")).unwrap();
    let document = paperwick_ron::Document::parse(&file.bytes).unwrap();
    document.find(&Vec::from_iter(["mechanic"].into_iter().chain(path.split('.')))).unwrap().number().unwrap()
        as f32
}

fn blow(action: &str) -> Blow {
    CONTENT.moves[MoveId::named(action)].hit.as_ref().unwrap().blow
}

impl Bout<'_> {
    /// Adds one of the five on the other side, in the second player's hands.
    fn against_rival(self, kind: &str, offset: f32) -> Self {
        let mut bout = self.against(kind, offset);
        bout.fight.fighters.last_mut().unwrap().role = Role::Player;
        bout
    }

    fn rival_taps(&mut self, action: Action) -> &mut Self {
        self.input.players[1].pressed.insert(action);
        self
    }

    fn mechanics(&self) -> Vec<String> {
        self.find(|_, event| match event {
            Event::Mechanic { name, .. } => Some(name.to_string()),
            _ => None,
        })
    }

    fn hold_to_full(&mut self) -> &mut Self {
        self.hold(Action::Mechanic);
        self.until(|bout| paperwick_query::abilities::charge(bout.hero(), bout.content) == Some(1.0));
        self
    }
}
