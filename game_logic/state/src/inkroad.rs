//! A run of Inkroad: where on the road it is, the words on offer, and the battle in hand.

use std::collections::VecDeque;

use paperwick_api::Name;
use paperwick_api::event::Art;
use paperwick_api::id::FighterId;
use paperwick_api::time::Ticks;
use paperwick_api::typing::Journey;
use serde::{Deserialize, Serialize};

use crate::story::Telling;
use crate::tableau::Tableau;

/// Room for the longest line in any alphabet.
pub type Line = arrayvec::ArrayString<136>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Road {
    pub journey: Journey,
    /// The journey as its leg opened, less its keystrokes.
    pub opened: Journey,
    pub adapts: bool,
    pub leg: Leg,
    /// Since the leg began.
    pub age: Ticks,
    /// Where the float stands between its blows.
    pub home: f32,
    pub slate: Slate,
    pub stance: Stance,
    /// Blows that it is ready to block, and how long ago the latest was written.
    pub guards: u32,
    pub guard_age: Ticks,
    /// In tiers of spell.
    pub meter: f32,
    /// How much longer nothing can hurt it.
    pub shelter: Ticks,
    /// What has been written and is still to be done. The first is under way if `is_doing`.
    pub orders: VecDeque<Order>,
    pub is_doing: bool,
    /// Since it last had anything to do.
    pub idle: Ticks,
    pub tableau: Tableau,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Leg {
    /// The journey's leg is about to be opened.
    #[default]
    Setting,
    Scene(Telling),
    Battle(Battle),
    Stall,
    /// The road has been walked to its end.
    Done,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Battle {
    /// How many of its list have come.
    pub sent: usize,
    pub next_in: Ticks,
    pub foes: Vec<Foe>,
    /// Earned so far. It joins the journey's with the win.
    pub experience: u32,
    /// The journey's `keys.characters` and `keys.offered` when it began.
    pub from: (u32, Ticks),
    /// Since its secret was found.
    pub found: Option<Ticks>,
    /// Since the last foe fell.
    pub won: Option<Ticks>,
    /// Where its boss has got to in its lines.
    pub lines: usize,
    /// The foe that its idea has singled out.
    pub marked: Option<FighterId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Foe {
    pub id: FighterId,
    /// Of its entry in `inkroad/foes.ron`.
    pub name: Name,
    /// An index into the stations.
    pub station: usize,
    /// Until its blow falls, out of `timer_length`.
    pub timer: Ticks,
    pub timer_length: Ticks,
    /// An index into its attacks.
    pub attack: usize,
    /// It has begun the move whose blow is due.
    pub is_striking: bool,
    /// How much longer a parry has left it open to a riposte.
    pub open: Ticks,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    #[default]
    Attack,
    Defence,
    Magic,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Cut { foe: FighterId, damage: f32, heavy: bool, cleave: f32 },
    Riposte { foe: FighterId },
    Cast(Art),
}

/// The words on offer. No two begin with the same letter, so the first key picks one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Slate {
    pub offers: Vec<Offer>,
    /// What has no word just now.
    pub waits: Vec<Wait>,
    /// The words that were just finished, for the picture.
    pub finished: Vec<Offer>,
    /// Since a key began no word at all.
    pub stray: Option<Ticks>,
}

impl Slate {
    /// The word that has been begun.
    pub fn in_hand(&self) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.is_in_hand())
    }

    pub fn offer(&self, purpose: Purpose) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.purpose == purpose)
    }

    pub fn wait(&self, purpose: Purpose) -> Option<&Wait> {
        self.waits.iter().find(|wait| wait.purpose == purpose)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Offer {
    pub purpose: Purpose,
    /// In lower case, as it is to be typed. Of a line, the first.
    pub word: Name,
    /// The whole of a boss's line, as it is shown. It is empty for a word alone.
    pub line: Line,
    /// How much of the line was written when it was last set down.
    pub kept: usize,
    /// How many of its letters are written.
    pub written: usize,
    pub slips: u32,
    /// Since it was offered; among the finished, since it was finished.
    pub age: Ticks,
    /// Since its latest right letter, or else since it was offered.
    pub still: Ticks,
    /// Since a slip at the letter that is next.
    pub slipped: Option<Ticks>,
    pub veil: Veil,
    /// That of its foe. It stays over it, though the foe may fall while it is being written.
    pub station: usize,
}

impl Offer {
    pub fn initial(&self) -> Option<char> {
        self.word.chars().next()
    }

    pub fn wanted(&self) -> Option<char> {
        self.text().chars().nth(self.written)?.to_lowercase().next()
    }

    pub fn is_line(&self) -> bool {
        !self.line.is_empty()
    }

    /// All that there is to write.
    pub fn text(&self) -> &str {
        if self.is_line() { &self.line } else { &self.word }
    }

    pub fn is_in_hand(&self) -> bool {
        self.written > self.kept
    }

    /// It is a line, and the latest key finished one of its words.
    pub fn is_between_words(&self) -> bool {
        self.is_line() && self.wanted() == Some(' ')
    }

    pub fn letters(&self) -> usize {
        self.text().chars().count()
    }
}

/// What a boss, or a battle's idea, has done to a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Veil {
    #[default]
    None,
    /// `word` is a word from its end to its beginning.
    Backwards,
    /// Only this many letters show beyond those written.
    Dark(usize),
    /// A bit for each letter that a moth has eaten, the first letter's lowest.
    Eaten(u64),
    /// Likewise for each letter of a line whose word is backwards.
    Turned(u64),
    /// Nothing shows once it is begun.
    Washed,
    /// Nothing shows until it is begun.
    Covered,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    Attack(FighterId),
    Riposte(FighterId),
    #[default]
    Defend,
    /// Fills the meter.
    Gather,
    Cast,
    /// These four are by their names in the content.
    Item(Name),
    Secret(Name),
    Upgrade(Name),
    Equip(Name),
    /// Leaves the stall.
    Onward,
    /// By its step in the scene.
    Choice(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wait {
    pub purpose: Purpose,
    pub left: Ticks,
    pub length: Ticks,
}

/// What the `typist` bot is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Typist {
    pub wpm: f32,
    /// In ticks and parts of a tick, until its next key.
    pub due: f32,
    /// The word that its eyes are on.
    pub word: Option<Name>,
    /// Words finished, by which it takes turns between them.
    pub count: u32,
}
