//! The shipped game's swordplay: the five's moves, what buys the arts, the answers to running, and the crowd.

mod crowd;
mod economy;
mod moves;
mod pursuit;

use paperwick_api::Vec2;
use paperwick_api::event::Event;
use paperwick_api::input::Action;
use paperwick_api::setup::{BotKind, MatchSetup, Mode};
use paperwick_api::time::Ticks;
use paperwick_content::schema::Phase;
use paperwick_query::boxes::current_move;
use paperwick_state::fighter::{Act, Fighter};

use crate::bout::{Bout, name, played};
use crate::shipped::{FIVE, SHIPPED};

/// Within a sword's length of a foe that no blow here will put out.
fn facing(fighter: &str, foe: &str) -> Bout<'static> {
    let mut bout = Bout::staged(&SHIPPED, fighter).against(foe, 95.0);
    let foe = &mut bout.fight.fighters[1];
    (foe.health.now, foe.health.most, foe.posture.most) = (5000.0, 5000.0, 5000.0);
    bout
}

fn has(fighter: &Fighter, status: &str) -> bool {
    fighter.marks.statuses.iter().any(|mark| &SHIPPED.statuses.name(mark.status) == status)
}

impl Bout<'_> {
    fn tap_upwards(&mut self, action: Action) -> &mut Self {
        self.input.players[0].aim_along(Vec2::NEG_Y);
        self.tap(action)
    }

    fn announced(&self, wanted: &str) -> usize {
        self.count(|event| matches!(event, Event::Mechanic { name, .. } if name.as_str() == wanted))
    }

    fn landed(&self, wanted: &str) -> usize {
        self.count(|event| matches!(event, Event::Damage { source, .. } if source.as_str() == wanted))
    }

    /// Has the foe strike from close by, and parries it.
    fn parry(&mut self, technique: &str) -> &mut Self {
        self.until(|bout| bout.enemy(1).act == Act::Free && bout.hero().act == Act::Free);
        self.fight.fighters[1].position.x = self.hero().position.x + 110.0;
        let before = self.parries();
        self.enemy_begins(technique).until(|bout| {
            let (foe, content) = (bout.enemy(1), bout.content);
            current_move(foe, content).zip(foe.active_move()).is_some_and(|((action, phase), active)| {
                phase == Phase::Windup && active.age + Ticks(3) >= action.windup
            })
        });
        self.tap(Action::Parry).until(|bout| bout.parries() > before);
        self
    }
}
