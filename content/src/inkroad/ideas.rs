//! What makes one battle play unlike the others.

use paperwick_api::id::CueId;
use paperwick_api::time::Ticks;
use paperwick_base::loader::Checker;
use serde::Deserialize;

/// What fits its slip at the least size of text.
const LONGEST_IDEA: usize = 64;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Idea {
    /// Says what it is, as the battle begins.
    pub text: String,
    /// The rule that it changes.
    pub does: Variation,
    /// Multiplies the health of the battle's foes, to make up for what the rule gives or takes.
    #[serde(default = "one")]
    pub health: f32,
    /// Likewise their timers.
    #[serde(default = "one")]
    pub timer: f32,
    /// Played whenever the rule takes effect.
    #[serde(default)]
    pub cue: Option<CueId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub enum Variation {
    /// Multiplies the cut of a word that had no slip.
    Clean(f32),
    /// Each letter of a cut fills the meter by this share of a magic letter.
    Dye(f32),
    /// A foe's word vanishes once it is begun. Its next letter returns after a slip or a short wait.
    Washed,
    /// Multiplies a cut on any foe but the one that came first.
    Queue(f32),
    /// A foe's word is torn down to this many letters, and its next comes at once.
    Scraps(usize),
    /// Every foe but the one that was struck last regains this share of its health each second.
    Mending(f32),
    /// The foes' words are hidden by turns, for this long. One that is begun shows.
    Curtain(Ticks),
    /// There is no word to guard with, and a cut winds its foe's timer back by this share.
    Rewind(f32),
    /// The timers stop for this long, and then run at twice their speed for as long.
    Tide(Ticks),
    /// A foe that is cut down deals this share of its full health to those at the stations beside it.
    Topple(f32),
    /// Multiplies a cut on the marked foe. The mark then passes to the next.
    Mark(f32),
    /// The foes come round again with no end, and it is won by writing this many characters, in any words.
    Through(u32),
}

fn one() -> f32 {
    1.0
}

impl Idea {
    /// `battle` is the title of the one that has it.
    pub(super) fn check(&self, battle: &str, checker: &mut Checker) {
        let mut require = |holds: bool, field: &str, cause: &str| {
            checker.require(holds, &format!("{battle}.idea.{field}"), cause);
        };
        let fits = (1..=LONGEST_IDEA).contains(&self.text.chars().count());
        require(fits, "text", &format!("an idea is said in 1 to {LONGEST_IDEA} characters"));
        require((0.1..=10.0).contains(&self.health), "health", "health must be from 0.1 to 10");
        require((0.1..=10.0).contains(&self.timer), "timer", "timer must be from 0.1 to 10");
        let (holds, cause) = match self.does {
            Variation::Clean(gain)
            | Variation::Dye(gain)
            | Variation::Queue(gain)
            | Variation::Mark(gain) => ((0.0..=10.0).contains(&gain), "this must be from 0 to 10"),
            Variation::Mending(share) | Variation::Rewind(share) | Variation::Topple(share) => {
                ((0.0..=1.0).contains(&share), "this share must be from 0 to 1")
            }
            Variation::Curtain(length) | Variation::Tide(length) => {
                ((30..=3600).contains(&length.0), "this must be from 30 to 3600 ticks")
            }
            Variation::Scraps(letters) => (letters > 0, "a scrap needs a letter"),
            Variation::Through(characters) => (characters > 0, "there must be a character to write"),
            Variation::Washed => return,
        };
        require(holds, "does", cause);
    }
}
