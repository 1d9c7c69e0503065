//! The AI that plays one of the five, as an opponent, a teammate or a bot.
//!
//! It knows its own fighter at once, as hands do. All else it knows only from a late glance, as
//! nothing but `glance` and `team` is handed the fight.

mod arts;
mod blade;
mod chances;
mod defence;
mod footwork;
mod glance;
mod habits;
mod knacks;
mod plans;
mod team;
mod threats;
mod touch;
mod view;

pub(crate) use defence::struggle;
pub(crate) use glance::{as_if_flying, least};
pub(crate) use team::{is_mine_to_relight, nearest_fallen};

use crate::combat;
use crate::world::World;
use paperwick_api::input::PlayerInput;
use paperwick_api::setup::Difficulty;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_state::contest::{Contest, RoundStage};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Driver, Fighter};
use paperwick_state::random::Random;
use paperwick_state::rival::{Intent, Opener, Rival};
use view::View;

pub fn begin(level: Difficulty) -> Rival {
    Rival { level, ..Rival::default() }
}

pub fn driver(level: Difficulty) -> Driver {
    Driver::Rival(Box::new(begin(level)))
}

/// Runs before anything else in a tick, which is when a bot plays too, so that neither sees sooner.
pub fn think(world: &mut World) {
    let (fight, content) = (&mut *world.fight, world.content);
    for index in 0..fight.fighters.len() {
        if !matches!(fight.fighters[index].driver, Driver::Rival(_)) {
            continue;
        }
        let Driver::Rival(mut rival) = std::mem::take(&mut fight.fighters[index].driver) else { continue };
        let mut random = fight.random.clone();
        let input = play(&mut rival, &mut random, fight, &fight.fighters[index], content);
        (fight.random, fight.fighters[index].driver) = (random, Driver::Rival(rival));
        combat::read_input(&mut fight.fighters[index], input, &content.rules.input);
    }
}

/// What it does with the buttons of `me` in the coming tick.
pub fn play(
    rival: &mut Rival,
    random: &mut Random,
    fight: &Fight,
    me: &Fighter,
    content: &Content,
) -> PlayerInput {
    let is_between_rounds = matches!(fight.contest, Contest::Rounds(it) if it.stage != RoundStage::Fighting);
    if is_between_rounds || !me.is_standing() || content.kinds[me.kind].stances.is_empty() {
        // A round opens with a moment of sizing up.
        let (clock, rest) = (rival.clock, content.rivals.level(rival.level).rest.0 + Ticks(20));
        *rival = Rival { clock, rest, habits: rival.habits, ..begin(rival.level) };
        rival.touch.contact = clock;
        return PlayerInput::default();
    }
    if !me.held {
        rival.clock.advance();
    }
    let has_seen = glance::take_in(rival, fight, me, content);
    touch::note_contact(rival, me);
    if !fight.freeze.is_zero() || !me.freeze.is_zero() || fight.arts.crease.is_some() {
        return PlayerInput {
            held: me.hands.input.held,
            tilt: me.hands.input.tilt,
            ..PlayerInput::default()
        };
    }
    if !has_seen {
        return PlayerInput::default();
    }
    let view = &View::of(rival, me, fight.arena, fight.difficulty, content);
    Turn { view, rival, random }.play()
}

/// A word or two for what it is up to, for an overlay.
pub fn intent_name(rival: &Rival) -> &'static str {
    match rival.intent {
        Intent::Watch => "watch",
        Intent::Space(_) => "keep distance",
        Intent::Feint => "feint",
        Intent::Bluff => "bluff",
        Intent::Guard => "guard",
        Intent::Retreat(_) => "retreat",
        Intent::Climb(_) => "climb",
        Intent::Shift(_) => "change stance",
        Intent::Press(Opener::Swing) => "press",
        Intent::Press(Opener::Heavy) => "press: heavy",
        Intent::Press(Opener::Slide) => "press: slide",
        Intent::Press(Opener::Leap | Opener::Plunge) => "press: leap",
        Intent::Press(Opener::Cross) => "press: cross",
        Intent::Press(Opener::Lure) => "lure",
        Intent::Press(Opener::Knack) => "press: mechanic",
        Intent::Punish(_) => "punish",
        Intent::Leap { plunge: false } => "leap",
        Intent::Leap { plunge: true } => "plunge",
        Intent::Strike => "strike",
        Intent::Charge { .. } => "charge",
        Intent::Recoil(_) => "recoil",
        Intent::Cast(_) => "cast",
        Intent::Expect => "expect opener",
        Intent::Intercept => "intercept",
        Intent::Parry(_) => "parry",
        Intent::Dodge(_) => "dodge",
        Intent::Vault(_) => "vault",
        Intent::Search => "search",
        Intent::Relight => "relight",
    }
}

/// One tick's thinking.
struct Turn<'a> {
    view: &'a View<'a>,
    rival: &'a mut Rival,
    random: &'a mut Random,
}

impl Turn<'_> {
    fn play(&mut self) -> PlayerInput {
        self.rival.age.advance();
        self.rival.rest.count_down();
        touch::feel(self);
        if let Some(input) = defence::answer(self) {
            return input;
        }
        chances::seize(self);
        // An intent that is done gives way at once, or the stick would drop for a tick between two.
        for _ in 0..3 {
            if self.rival.age >= self.rival.length {
                plans::choose(self);
            }
            match self.pursue() {
                Some(input) => return input,
                None => self.rival.length = Ticks::ZERO,
            }
        }
        PlayerInput::default()
    }

    /// `None` when the intent is done, or can no longer be.
    fn pursue(&mut self) -> Option<PlayerInput> {
        let view = self.view;
        match (self.rival.intent, view.target()) {
            (Intent::Parry(way), _) => defence::hold_parry(self, way),
            (Intent::Dodge(way), _) => Some(footwork::dash(self, way)),
            (Intent::Vault(way), _) => footwork::vault(self, way),
            (Intent::Retreat(way), _) => footwork::retreat(self, way),
            (Intent::Climb(goal), _) => footwork::climb(view, goal),
            (Intent::Relight, _) => team::relight(view),
            (Intent::Strike, foe) => blade::follow_up(self, foe),
            (Intent::Recoil(way), _) => knacks::recoil(self, way),
            (Intent::Search, None) => Some(footwork::search(self)),
            (Intent::Search, Some(_)) | (_, None) => None,
            (Intent::Watch, Some(foe)) => Some(footwork::face(view, foe.way)),
            (Intent::Space(station), Some(foe)) => Some(footwork::keep_station(self, foe, station)),
            (Intent::Feint, Some(foe)) => footwork::feint(self, foe),
            (Intent::Bluff, Some(foe)) => blade::bluff(self, foe),
            (Intent::Guard, Some(foe)) => Some(defence::guard(self, foe.way)),
            (Intent::Shift(stance), Some(foe)) => Some(knacks::shift(self, foe, stance)),
            (Intent::Press(opener) | Intent::Punish(opener), Some(foe)) => blade::press(self, foe, opener),
            (Intent::Leap { plunge }, Some(foe)) => blade::leap(self, foe, plunge),
            (Intent::Charge { full }, Some(foe)) => knacks::charge(self, foe, full),
            (Intent::Cast(art), Some(foe)) => arts::cast(self, foe, art),
            (Intent::Expect, Some(foe)) => defence::expect(self, foe),
            (Intent::Intercept, Some(foe)) => blade::intercept(self, foe),
        }
    }

    fn intend(&mut self, intent: Intent, length: Ticks) {
        (self.rival.intent, self.rival.age, self.rival.length) = (intent, Ticks::ZERO, length);
        self.rival.slip = self.random.bell();
    }

    /// How much further off than they are it judges things to be, for as long as this intent lasts.
    fn misjudgement(&self) -> f32 {
        self.rival.slip * self.view.level.misjudges
    }

    fn has_habit(&self, share: f32) -> bool {
        share >= self.view.content.rivals.habit_from
            && self.view.target().is_some_and(|foe| foe.seen.id == self.rival.habits.of)
    }
}
