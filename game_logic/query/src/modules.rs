//! Each reloadable module as a table of functions. No module links another, so an edit rebuilds only its own.
//!
//! A table's functions last only as long as its library is mapped, so none may be kept in the state.

use paperwick_api::draw::{DrawList, Viewpoint};
use paperwick_api::id::{ContentId, FighterId, KindId, MoveId};
use paperwick_api::input::{Input, MatchInput, PlayerInput};
use paperwick_api::online::Beat;
use paperwick_api::output::Output;
use paperwick_api::setup::{MatchSetup, Start};
use paperwick_api::take::Ghost;
use paperwick_api::time::Ticks;
use paperwick_api::{Affine2, Vec2};
use paperwick_content::Content;
use paperwick_content::schema::InputRules;
use paperwick_state::ai::FighterAi;
use paperwick_state::aiming::Anchor;
use paperwick_state::bot::Bot;
use paperwick_state::fight::Fight;
use paperwick_state::fighter::Fighter;
use paperwick_state::{Run, State};

use crate::report::Report;
use crate::scene::Scene;
use crate::strike::{Defence, Outcome, Strike};
use crate::world::World;

#[derive(Clone, Copy, Debug)]
pub struct Modules {
    pub rules: Rules,
    pub modes: Modes,
    pub ai: Ai,
    pub view: View,
    pub ui: Ui,
}

/// Content that a module's code names, and that a content folder must therefore have.
#[derive(Clone, Copy, Debug)]
pub struct Need {
    pub kind: &'static str,
    pub names: &'static [&'static str],
}

impl Need {
    pub const fn of<I: ContentId>(names: &'static [&'static str]) -> Self {
        Self { kind: I::KIND, names }
    }
}

/// `game_logic`. A `usize` is a fighter's index.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub needs: &'static [Need],
    pub step: fn(&mut World),
    pub reconcile: fn(&mut Fight, &Content) -> Result<(), String>,

    pub read_input: fn(&mut Fighter, PlayerInput, &InputRules),
    pub begin_move: fn(&mut World, usize, MoveId),
    pub strike: fn(&mut World),
    pub land: fn(&mut World, usize, &Strike),
    pub fall: fn(&mut World, usize, FighterId),
    pub parried: fn(&mut World, usize, &Strike, Ticks),
    pub blocked: fn(&mut World, usize, &Strike, Defence),
    pub press_posture: fn(&mut World, usize, f32),
    pub try_finisher: fn(&mut World, usize, bool) -> bool,
    pub deliver_finisher: fn(&mut World, usize),
    pub spend_flow: fn(&mut World, usize, f32),
    pub enlist: for<'a> fn(&'a mut Fight, &Content, KindId, Vec2) -> &'a mut Fighter,
    pub restore: fn(&mut Fighter, &Content),
    pub announce: fn(&mut World, usize),
    pub enter: fn(&mut World, usize),
    pub take_token_back: fn(&mut World, usize),
    pub cut_camera: fn(&mut Fight, &Content),

    // Asked here, and not copied, so that the AI and the overlays follow an edit to the rule.
    pub full_strength: fn(&Fighter, &Content) -> (f32, f32),
    pub can_do_anything: fn(&Fighter, &Content) -> bool,
    pub defence: fn(&Fighter, &Content) -> Option<Defence>,
    pub is_solid: fn(&Fighter, &Content) -> bool,
    pub finisher_target: for<'a> fn(&'a Fight, &Content, &Fighter) -> Option<&'a Fighter>,
    pub line_target: fn(&Fight, &Content, &Fighter) -> Option<Anchor>,
}

/// `paperwick_modes`: the places in a tick at which the mode has its say.
#[derive(Clone, Copy, Debug)]
pub struct Modes {
    pub needs: &'static [Need],
    /// Fails with a message if the content lacks what the set-up names.
    pub begin: fn(&MatchSetup, &Content, &Rules) -> Result<Fight, String>,
    pub before_input: fn(&mut World),
    pub after_input: fn(&mut World),
    /// Between thinking and acting: takes back what a fighter may not yet do.
    pub restrain: fn(&mut World),
    /// Says whether it has landed this tick's blows itself, in place of the hit boxes.
    pub strike: fn(&mut World) -> bool,
    /// `None` leaves the blow to the rules.
    pub meet: fn(&mut World, usize, &Strike) -> Option<Outcome>,
    pub wave_cleared: fn(&mut World),
    /// Brings back one of the five, as the doing of the fighter with this id.
    pub relight: fn(&mut World, usize, FighterId),
    /// Once all else in the tick has happened.
    pub step: fn(&mut World),
}

/// `paperwick_fighter_ai`.
#[derive(Clone, Copy, Debug)]
pub struct Ai {
    /// Gives each of the five that the AI plays its input.
    pub think: fn(&mut World),
    /// Takes its player's place in the input.
    pub play_bot: fn(&mut Bot, &Fight, &Content, &Rules, &mut MatchInput),
    pub intent_name: fn(&FighterAi) -> &'static str,
}

/// `paperwick_view`. It reads the fight, and never changes it.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub needs: &'static [Need],
    /// Moves poses, bodies and effects on by the tick reported, and adds their own cues and events to it.
    pub follow: fn(&mut Run, &Content, &mut Report),
    /// The same around a fight that is not running.
    pub idle: fn(&mut Run, &Content, &mut Report),
    /// Drops what edited content no longer describes.
    pub reconcile: fn(&mut Run, &Content),
    pub draw: fn(&Scene, &mut DrawList),
    /// From arena units to the picture's.
    pub to_view: fn(&Scene) -> Affine2,
    /// Where a fighter's head is, in the arena.
    pub head: fn(&Scene, &Fighter) -> Vec2,
    pub ghosts: fn(&Run, &Content) -> Vec<Ghost>,
}

/// `paperwick_ui`. It never advances a match: it says what to play, and is told what came of it.
#[derive(Clone, Copy, Debug)]
pub struct Ui {
    pub needs: &'static [Need],
    pub start: fn(&Start, &Content, &Modules) -> Result<State, String>,
    /// Works the menus. Gives the match's input, if the match is to advance.
    pub open: fn(&mut Frame) -> Option<MatchInput>,
    /// A tick that will not be taken back: records, achievements and results follow from it.
    pub confirm: fn(&mut Frame, &MatchInput, &Report),
    /// Online, the HUD follows the ticks that are shown, and not those that are confirmed.
    pub show: fn(&mut Frame, &Report),
    /// Answers a beat that begins, tunes or ends an online match.
    pub follow_beat: fn(&mut Frame, &Beat),
    /// Fills in what the host is asked for.
    pub close: fn(&mut Frame),
    pub draw: fn(&State, &Content, &Modules, &Viewpoint, &mut DrawList),
}

/// What one step of the whole game works on.
pub struct Frame<'a> {
    pub state: &'a mut State,
    pub content: &'a Content,
    pub modules: &'a Modules,
    pub input: &'a Input,
    pub output: &'a mut Output,
}

impl Modules {
    pub fn needs(&self) -> impl Iterator<Item = &Need> {
        [self.rules.needs, self.modes.needs, self.view.needs, self.ui.needs].into_iter().flatten()
    }

    /// Fails with a message if the content lacks what the set-up names.
    pub fn begin(&self, setup: &MatchSetup, content: &Content) -> Result<Run, String> {
        Ok(Run::new(setup, (self.modes.begin)(setup, content, &self.rules)?))
    }
}

/// Of the source of every crate whose types cross between modules. Libraries that differ in it cannot be mixed.
pub const LAYOUT: u64 = match u64::from_str_radix(env!("LAYOUT_FINGERPRINT"), 16) {
    Ok(fingerprint) => fingerprint,
    Err(_) => panic!("the build script writes hexadecimal"),
};

/// Makes a module's table the one symbol of its library, under the crate's name.
#[macro_export]
macro_rules! export {
    ($name:ident, $table:ty, $value:expr) => {
        #[expect(unsafe_code, reason = "the name is the crate's own, so no other symbol has it")]
        #[unsafe(no_mangle)]
        extern "C" fn $name(on_panic: paperwick_api::boundary::OnPanic) -> paperwick_api::boundary::Export {
            static TABLE: $table = $value;
            paperwick_api::boundary::Export::new($crate::modules::LAYOUT, &TABLE, on_panic)
        }
    };
}
