//! The AI that plays one of the five, as an opponent, a teammate or a bot.
//!
//! It knows its own fighter at once, as hands do. All else it knows only from a late glance, as
//! nothing but `glance` and `team` is handed the fight.

mod abilities;
mod ambush;
mod arts;
mod blade;
mod bots;
mod chances;
mod defence;
mod footwork;
mod habits;
mod hints;
mod observation;
mod own_mechanics;
pub mod pilot;
mod plans;
mod pupil;
mod rhythm;
mod team;
mod threats;
mod touch;
mod typist;
mod view;

use paperwick_api::input::{Action, PlayerInput};
use paperwick_api::setup::Skill;
use paperwick_api::time::Ticks;
use paperwick_content::Content;
use paperwick_query::modules::{Ai, Rules};
use paperwick_query::world::World;
use paperwick_state::ai::{FighterAi, Habits, Intent, Opener};
use paperwick_state::contest::{Contest, RoundStage};
use paperwick_state::fight::Fight;
use paperwick_state::fighter::{Driver, Fighter};
use paperwick_state::random::Random;
use view::View;

pub const AI: Ai = Ai { think, play_bot: bots::play, intent_name };

paperwick_query::export!(paperwick_fighter_ai, Ai, AI);

pub fn begin(level: Skill) -> FighterAi {
    FighterAi { level, ..FighterAi::default() }
}

/// Runs before anything else in a tick, which is when a bot plays too, so that neither sees sooner.
pub fn think(world: &mut World) {
    let (fight, content) = (&mut *world.fight, world.content);
    let rules = world.rules;
    for index in 0..fight.fighters.len() {
        if !matches!(fight.fighters[index].driver, Driver::Ai(_)) {
            continue;
        }
        let Driver::Ai(mut ai) = std::mem::take(&mut fight.fighters[index].driver) else { continue };
        let mut random = fight.random.clone();
        let input = play(&mut ai, &mut random, fight, &fight.fighters[index], content, rules);
        (fight.random, fight.fighters[index].driver) = (random, Driver::Ai(ai));
        (rules.read_input)(&mut fight.fighters[index], input, &content.rules.input);
    }
}

/// What it does with the buttons of `me` in the coming tick.
pub fn play(
    ai: &mut FighterAi,
    random: &mut Random,
    fight: &Fight,
    me: &Fighter,
    content: &Content,
    rules: &Rules,
) -> PlayerInput {
    let is_between_rounds = matches!(fight.contest, Contest::Rounds(it) if it.stage != RoundStage::Fighting);
    if is_between_rounds || !me.is_standing() || content.kinds[me.kind].stances.is_empty() {
        // A round opens with a moment of sizing up.
        let (clock, rest) = (ai.clock, content.level(ai.level).rest.0 + Ticks(20));
        *ai = FighterAi { clock, rest, habits: Habits { lost: None, ..ai.habits }, ..begin(ai.level) };
        ai.touch.contact = clock;
        return PlayerInput::default();
    }
    if !me.held {
        ai.clock.advance();
    }
    let has_seen = observation::take_in(ai, fight, me, content);
    touch::note_contact(ai, me);
    rhythm::feel(ai, me, content);
    if !fight.freeze.is_zero()
        || !me.freeze.is_zero()
        || paperwick_query::open::fold(fight, content).is_some()
    {
        return PlayerInput {
            held: me.inputs.input.held,
            tilt: me.inputs.input.tilt,
            ..PlayerInput::default()
        };
    }
    if !has_seen {
        return PlayerInput::default();
    }
    let view = &View::of(ai, me, fight.arena, fight.difficulty, content, rules);
    let mut input = Turn { view, ai, random }.play();
    if let Some((goal, near)) = paperwick_query::modes::night::goal(fight, me, content)
        && footwork::is_free_to_go(view, ai.intent, goal, near)
    {
        input = footwork::go_to(view, goal, false);
    }
    // To let go of jump for a cut would stop it short of where it judged the cut from.
    if me.locomotion.jumping && matches!(ai.intent, Intent::Strike) {
        input.hold(Action::Jump);
    }
    footwork::point_ahead(&mut input, me);
    if view.level.never_parries {
        input.held.remove(Action::Parry);
        input.pressed.remove(Action::Parry);
    }
    input
}

/// A word or two for what it is up to, for an overlay.
pub fn intent_name(ai: &FighterAi) -> &'static str {
    match ai.intent {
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
        Intent::Press(Opener::Low) => "press: low",
        Intent::Press(Opener::Launch) => "press: launch",
        Intent::Press(Opener::Lure) => "lure",
        Intent::Press(Opener::Mechanic) => "press: mechanic",
        Intent::Punish(_) => "punish",
        Intent::Leap { plunge: false } => "leap",
        Intent::Leap { plunge: true } => "plunge",
        Intent::Strike => "strike",
        Intent::Charge { .. } => "charge",
        Intent::Recoil(_) => "recoil",
        Intent::Cast(_) => "cast",
        Intent::Use(_) => "use ability",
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
    ai: &'a mut FighterAi,
    random: &'a mut Random,
}

impl Turn<'_> {
    fn play(&mut self) -> PlayerInput {
        self.ai.age.advance();
        self.ai.rest.count_down();
        touch::feel(self);
        arts::recall(self);
        if let Some(input) = defence::answer(self) {
            return input;
        }
        chances::seize(self);
        // An intent that is done gives way at once, or the stick would drop for a tick between two.
        for _ in 0..3 {
            if self.ai.age >= self.ai.length {
                plans::choose(self);
            }
            match self.pursue() {
                Some(input) => return input,
                None => self.ai.length = Ticks::ZERO,
            }
        }
        PlayerInput::default()
    }

    /// `None` when the intent is done, or can no longer be.
    fn pursue(&mut self) -> Option<PlayerInput> {
        let view = self.view;
        match (self.ai.intent, view.target()) {
            (Intent::Parry(way), _) => defence::hold_parry(self, way),
            (Intent::Dodge(way), _) => Some(footwork::dash(self, way)),
            (Intent::Vault(way), _) => footwork::vault(self, way),
            (Intent::Retreat(way), _) => footwork::retreat(self, way),
            (Intent::Climb(goal), _) => footwork::climb(view, goal),
            (Intent::Relight, _) => team::relight(view),
            (Intent::Strike, foe) => blade::follow_up(self, foe),
            (Intent::Recoil(way), _) => own_mechanics::recoil(self, way),
            (Intent::Search, None) => Some(ambush::sweep(self).unwrap_or_else(|| footwork::search(self))),
            (Intent::Search, Some(_)) | (_, None) => None,
            (Intent::Press(_) | Intent::Punish(_) | Intent::Intercept, Some(foe))
                if abilities::is_lying_in_wait(foe, view) =>
            {
                Some(footwork::face(view, foe.way))
            }
            (Intent::Use(slot), Some(foe)) => abilities::pursue(self, foe, slot),
            (Intent::Watch, Some(foe)) => Some(footwork::face(view, foe.way)),
            (Intent::Space(station), Some(foe)) => Some(footwork::keep_station(self, foe, station)),
            (Intent::Feint, Some(foe)) => footwork::feint(self, foe),
            (Intent::Bluff, Some(foe)) => blade::bluff(self, foe),
            (Intent::Guard, Some(foe)) => Some(defence::guard(self, foe.way)),
            (Intent::Shift(stance), Some(foe)) => Some(own_mechanics::shift(self, foe, stance)),
            (Intent::Press(opener) | Intent::Punish(opener), Some(foe)) => blade::press(self, foe, opener),
            (Intent::Leap { plunge }, Some(foe)) => blade::leap(self, foe, plunge),
            (Intent::Charge { full }, Some(foe)) => own_mechanics::charge(self, foe, full),
            (Intent::Cast(art), Some(foe)) => arts::cast(self, foe, art),
            (Intent::Expect, Some(foe)) => defence::expect(self, foe),
            (Intent::Intercept, Some(foe)) => blade::intercept(self, foe),
        }
    }

    fn intend(&mut self, intent: Intent, length: Ticks) {
        (self.ai.intent, self.ai.age, self.ai.length) = (intent, Ticks::ZERO, length);
        self.ai.slip = self.random.bell();
    }

    /// How much further off than they are it judges things to be, for as long as this intent lasts.
    fn misjudgement(&self) -> f32 {
        self.ai.slip * self.view.level.misjudges
    }

    fn has_habit(&self, share: f32) -> bool {
        share >= self.view.content.rivals.habit_from
            && self.view.target().is_some_and(|foe| foe.seen.id == self.ai.habits.of)
    }
}
