//! Everything that menus and the HUD say.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fmt::{Display, Write};
use std::ops::Index;

use paperwick_api::Name;
use paperwick_api::controls::PadControl;
use paperwick_api::input::Action;
use paperwick_api::setup::Difficulty;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// Entries that have a default in `content/look/src/interface/words.rs` may be left out.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    #[serde(deserialize_with = "labels")]
    pub choices: Complete<Choice, Label>,
    #[serde(deserialize_with = "labels")]
    pub dials: Complete<Dial, Label>,
    pub difficulties: Complete<Difficulty, Label>,
    pub actions: Complete<Action, String>,
    pub buttons: BTreeMap<PadControl, String>,
    pub keys: BTreeMap<Name, String>,
    #[serde(deserialize_with = "phrases")]
    pub phrases: Complete<Word, String>,
    pub credits: Vec<Label>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    pub title: String,
    #[serde(default)]
    pub text: String,
}

impl Words {
    /// The phrase with each `{}` in turn replaced by one of `values`.
    pub fn fill(&self, word: Word, values: &[&dyn Display]) -> String {
        fill(&self.phrases[word], values)
    }
}

/// `phrase` with each `{}` in turn replaced by one of `values`.
pub fn fill(phrase: &str, values: &[&dyn Display]) -> String {
    let mut pieces = phrase.split("{}");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (index, piece) in pieces.enumerate() {
        let _ = write!(text, "{}{piece}", values.get(index).unwrap_or(&(&"" as &dyn Display)));
    }
    text
}

/// A map that has a value for every variant of its key.
#[derive(Clone, Debug)]
pub struct Complete<K, V>(BTreeMap<K, V>);

impl<K: Ord, V> Index<K> for Complete<K, V> {
    type Output = V;
    fn index(&self, key: K) -> &V {
        &self.0[&key]
    }
}

impl<'de, K, V> Deserialize<'de> for Complete<K, V>
where
    K: Deserialize<'de> + Ord + Copy + VariantArray + Into<&'static str>,
    V: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::filled(BTreeMap::deserialize(deserializer)?, |_| None)
    }
}

impl<K: Ord + Copy + VariantArray + Into<&'static str>, V> Complete<K, V> {
    fn filled<E: Error>(mut map: BTreeMap<K, V>, default: impl Fn(K) -> Option<V>) -> Result<Self, E> {
        for &key in K::VARIANTS {
            if let Entry::Vacant(place) = map.entry(key) {
                place
                    .insert(default(key).ok_or_else(|| E::custom(format!("this map lacks {}", key.into())))?);
            }
        }
        Ok(Self(map))
    }
}

// An entry with a `message` may be left out of the file. Give each new one a message, so that the content
// folders which people already have go on loading.

fn labels<'de, D: Deserializer<'de>, K>(deserializer: D) -> Result<Complete<K, Label>, D::Error>
where
    K: Deserialize<'de> + Ord + Copy + VariantArray + Into<&'static str> + EnumMessage,
{
    Complete::filled(BTreeMap::deserialize(deserializer)?, |key: K| {
        Some(Label { title: key.get_message()?.into(), text: key.get_detailed_message()?.into() })
    })
}

fn phrases<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Complete<Word, String>, D::Error> {
    Complete::filled(BTreeMap::deserialize(deserializer)?, |word: Word| word.get_message().map(Into::into))
}

/// A menu entry that does something.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, EnumMessage, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Choice {
    Begin,
    Guide,
    Records,
    Achievements,
    Settings,
    #[strum(message = "Mods", detailed_message = "")]
    Mods,
    Credits,
    Quit,
    Resume,
    #[strum(message = "Restart", detailed_message = "The same match, from its beginning.")]
    Restart,
    EndRun,
    Again,
    Lobby,
    SetOut,
    TakeUp,
    PutBy,
    Typing,
    PaceTest,
    WordList,
    Title,
    Sound,
    Picture,
    Play,
    Assists,
    Keys,
    Buttons,
    Reset,
    Practice,
    Learn,
    NotNow,
    SkipLesson,
    SkipLessons,
    Onward,
    #[strum(message = "Moves", detailed_message = "All that this fighter can do, and what each is for.")]
    Moves,
    #[strum(message = "By fighter", detailed_message = "")]
    Ledger,
    #[strum(message = "Next rung", detailed_message = "")]
    Climb,
    #[strum(message = "The ladder", detailed_message = "")]
    Ladder,
    #[strum(message = "Trials", detailed_message = "Back to the list.")]
    Trials,
    #[strum(
        message = "Set out",
        detailed_message = "From dusk to sunrise, in about twenty minutes. If the candle goes out, the night is over."
    )]
    NewNight,
    #[strum(message = "Take up a night", detailed_message = "No night is put by.")]
    OldNight,
    #[strum(
        message = "The almanac",
        detailed_message = "One night for each date, the same for everybody. It gives a result to copy, and a recording that proves it."
    )]
    Almanac,
    #[strum(
        message = "Vows",
        detailed_message = "Hardships to swear to, for score. They are for those who have seen a dawn."
    )]
    Vows,
    #[strum(
        message = "The book of lines",
        detailed_message = "All that a float can have written on it, and the deeds that unlock the rest."
    )]
    Lines,
    #[strum(
        message = "Records",
        detailed_message = "The best of each fighter and set of vows, and the almanac."
    )]
    Nights,
    #[strum(message = "Your lines", detailed_message = "What is written on you, and what it does.")]
    Ribs,
    #[strum(
        message = "Put the night by",
        detailed_message = "It waits at the start of this fight, with the light that you have now."
    )]
    PutNightBy,
    #[strum(
        message = "End the night",
        detailed_message = "It counts for the records as it stands, and cannot be taken up again. Choose twice."
    )]
    EndNight,
    #[strum(message = "Copy result", detailed_message = "")]
    CopyResult,
    #[strum(message = "Online", detailed_message = "")]
    Online,
    #[strum(
        message = "Open a room",
        detailed_message = "You get a code to give to up to seven friends. Those that the mode has no place for watch."
    )]
    Host,
    #[strum(
        message = "Join a room",
        detailed_message = "With the code or the link that a friend has sent you."
    )]
    Join,
    #[strum(message = "Your name", detailed_message = "What the others in a room see.")]
    OwnName,
    #[strum(
        message = "Relays",
        detailed_message = "The servers through which players find one another. Everyone in a room needs the same ones."
    )]
    Relays,
    #[strum(message = "Play by these", detailed_message = "")]
    Agree,
    #[strum(message = "Copy the invitation", detailed_message = "")]
    Invite,
    #[strum(message = "The room", detailed_message = "")]
    Room,
    #[strum(
        message = "End the match",
        detailed_message = "For everyone, who then go back to the room. Choose twice."
    )]
    EndMatch,
    #[strum(
        message = "Leave the room",
        detailed_message = "If you are the host, it closes. If not, the AI plays on for you. Choose twice."
    )]
    LeaveRoom,
    #[strum(
        message = "Export saves",
        detailed_message = "Makes one file of your records, progress and settings. Drop it on another Paperwick, in a window or a browser, to add them there."
    )]
    ExportSaves,
}

/// A menu entry that changes a setting.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, EnumMessage, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Dial {
    MasterVolume,
    MusicVolume,
    SfxVolume,
    Fullscreen,
    Vsync,
    PictureQuality,
    ParticleQuality,
    ScreenShake,
    DamageNumbers,
    Gore,
    Difficulty,
    Rumble,
    DeadZone,
    Pace,
    Adapts,
    GameSpeed,
    WiderParry,
    Invincible,
    ToggleHolds,
    TextSize,
    HighContrast,
    ReducedFlashes,
    #[strum(
        message = "Input delay",
        detailed_message = "Holds your own presses back a little, so that the others need fewer corrections. Raise it if they jump about."
    )]
    Delay,
}

/// Names a phrase.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, EnumMessage, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Word {
    GameTitle,
    Tagline,
    BestSoFar,
    Choose,
    Change,
    Back,
    Turn,
    On,
    Off,
    Low,
    Medium,
    High,
    Percent,
    WordsAMinute,
    Modes,
    Join,
    Ready,
    Start,
    Leave,
    PlayerNumber,
    Desk,
    PadNumber,
    Ai,
    Anyone,
    Opponent,
    Arena,
    BurnsCold,
    Dropped,
    RoundNumber,
    FinalRound,
    Light,
    BurningDown,
    TakesIt,
    Drawn,
    Relight,
    Held,
    Wins,
    Draw,
    Lost,
    Rematch,
    Damage,
    Parries,
    Falls,
    Relights,
    Together,
    GoOn,
    Skip,
    ParryWindow,
    BestHere,
    AssistsOn,
    Paused,
    FocusLost,
    ControllerUnplugged,
    SoFar,
    Fell,
    Left,
    FelledBy,
    Stopped,
    NewRecord,
    RecordMark,
    ShortOfBest,
    Place,
    NotRecorded,
    Assisted,
    Score,
    Wave,
    Kills,
    Combo,
    Flow,
    BestCombo,
    BestFlow,
    ParryRate,
    ParryShare,
    FlowGraph,
    HurtBy,
    HurtShare,
    HurtOnce,

    Unhurt,
    Earned,
    EarnedMany,
    Difficulty,
    Date,
    NoRuns,
    RunsPlayed,
    AssistedKey,
    Achievement,
    EarnedOn,
    Nearest,
    Share,
    Rebind,
    Clear,
    Cancel,
    Unbound,
    PressKey,
    PressButton,
    ChordHelp,
    CancelsIn,
    Conflict,
    NothingBound,
    Locked,
    ResetAgain,
    WaveNumber,
    EnemiesLeft,
    WaveClear,
    ComboCount,
    BeatsGuards,
    BeatsPolearms,
    BeatsHeavies,
    #[strum(message = "Plain")]
    Plain,
    #[strum(message = "Modded")]
    Modded,
    #[strum(message = "The window was being moved.")]
    WindowHeld,
    #[strum(message = "Left keys")]
    LeftKeys,
    #[strum(message = "Right keys")]
    RightKeys,
    #[strum(message = "Whole keyboard")]
    WholeKeyboard,
    #[strum(message = "Bindings for")]
    BindingsFor,
    #[strum(message = "{} is also {} on the other side of the keyboard.")]
    SharedKey,
    #[strum(message = "The same as player 1, until one is changed here.")]
    AsFirstPlayer,
    #[strum(message = "Inkroad is typed, so it needs a keyboard.")]
    NeedsKeyboard,
    #[strum(message = "Your keyboard layout cannot type \"{}\". Switch to one that can.")]
    WrongLayout,
    #[strum(message = "Run {} of {}: left and right choose.")]
    OtherRuns,
    #[strum(message = "{}: {}")]
    KeptApart,
    #[strum(message = "Earlier, later")]
    Order,
    #[strum(message = "Left out")]
    LeftOut,
    #[strum(message = "No mod is installed yet. Drop a mod's zip on this window, or put it in {}")]
    NoMods,
    #[strum(
        message = "Where two disagree, the later wins. To add one, drop its zip on this window, or put it in {}"
    )]
    MoreMods,
    #[strum(message = "It was named on the command line, so it stays on.")]
    GivenMod,
    #[strum(message = "Beat the one before.")]
    RungLocked,
    #[strum(message = "Quickest win: {}")]
    QuickestWin,
    #[strum(message = "{}, {}")]
    TimeAndDifficulty,
    #[strum(message = "The top of the ladder")]
    LadderTopped,
    #[strum(message = "Nobody has written down this fighter's moves.")]
    NoMoves,
    #[strum(message = "{}, wave {}")]
    ScoreAndWave,
    #[strum(message = "Plain runs only. A duel shows its hardest win, at its quickest.")]
    LedgerKey,
    #[strum(message = "No light left")]
    NoLightLeft,
    #[strum(message = "The river parts")]
    RiverParts,
    #[strum(message = "There is one way on")]
    OneWayOn,
    #[strum(message = "Paint a line")]
    PaintALine,
    #[strum(message = "Which line will it cover?")]
    CoverARib,
    #[strum(message = "Take up an art")]
    FindAnArt,
    #[strum(message = "The tide is going out")]
    TideTurns,
    #[strum(message = "Paint nothing, and mend a little")]
    LeaveRibs,
    #[strum(message = "None: go back")]
    KeepRibs,
    #[strum(message = "Out to sea")]
    ToSea,
    #[strum(message = "The night is kept. Go out with the others.")]
    ToSeaText,
    #[strum(message = "Stay on")]
    StayOn,
    #[strum(message = "Your dawn is written down. Hold the river by daylight, for as long as you can.")]
    StayOnText,
    #[strum(message = "Makes a rhyme: {}")]
    RhymesInto,
    #[strum(message = "Rhymes with: {}")]
    RhymesWith,
    #[strum(message = "The rhyme of {} and {}")]
    MadeOf,
    #[strum(message = "For {} alone")]
    OwnLine,
    #[strum(message = "Costs {} Flow")]
    ArtCost,
    #[strum(message = "For: {}")]
    ForPrize,
    #[strum(message = "{}, {} of {}")]
    FightOf,
    #[strum(message = "{}, fight {}")]
    FightsBeyond,
    #[strum(message = "The prize is lost")]
    Forfeit,
    #[strum(message = "Bare")]
    BareRib,
    #[strum(message = "Nothing is written on you yet.")]
    NothingWritten,
    #[strum(message = "Sunrise")]
    Sunrise,
    #[strum(message = "{} held for {}, and saw the sun come up.")]
    SawDawn,
    #[strum(message = "{} saw the sun come up, and held the river for {} fights more.")]
    StayedOn,
    #[strum(message = "{} came as far as {}, and won {} of {} fights.")]
    NightEnded,
    #[strum(message = "The last blow: {}.")]
    LastBlow,
    #[strum(message = "The closest call was {}, with {}% of the light left.")]
    ClosestCall,
    #[strum(message = "Fights without a tear: {}.")]
    CleanFights,
    #[strum(message = "The light, fight by fight")]
    RiverChart,
    #[strum(message = "{} and {}")]
    And,
    #[strum(message = "Unlocked: {}")]
    Unlocked,
    #[strum(message = "To unlock: {}")]
    ToUnlock,
    #[strum(message = "Own dyes")]
    OwnDye,
    #[strum(message = "Sworn")]
    Sworn,
    #[strum(message = "Score +{}%")]
    VowsWorth,
    #[strum(message = "No vows")]
    NoVows,
    #[strum(message = "Nothing is written here yet. Set out.")]
    NoNights,
    #[strum(message = "dawn in {}")]
    DawnIn,
    #[strum(message = "{} of {} fights")]
    FightsWon,
    #[strum(message = "{}: {} of {} fights are won.")]
    PutByAt,
    #[strum(message = "This night needs {}, which is not installed.")]
    NightNeeds,
    #[strum(message = "Paperwick almanac {}: {}, {}, {} points")]
    AlmanacResult,
    #[strum(message = "seal {}")]
    Seal,
    #[strum(message = "in several sittings")]
    TakenUp,
    #[strum(message = "Copied")]
    Copied,
    #[strum(message = "This night was kept by two. Both must join.")]
    BothNeeded,
    #[strum(message = "the dye {}")]
    DyeName,
    #[strum(
        message = "Online play goes through a relay: {}. It and your friends may learn your internet address. Nothing is contacted until you open or join a room."
    )]
    RelayWarning,
    #[strum(message = "a public one, run by the makers of iroh")]
    PublicRelays,
    #[strum(message = "Finding the way...")]
    Connecting,
    #[strum(message = "Type or paste the code, or pick it out below.")]
    CodeHelp,
    #[strum(message = "Type a name, or leave it empty to go by a number.")]
    NameHelp,
    #[strum(
        message = "Type or paste up to four addresses, with spaces between. Leave it empty for the public ones."
    )]
    RelaysHelp,
    #[strum(message = "{} is not an address that begins with http:// or https://")]
    NotARelay,
    #[strum(message = "Rub out")]
    RubOut,
    #[strum(
        message = "The host plays by other content. If you agree, you get it for as long as you are in this room, and it is not installed."
    )]
    HostsContent,
    #[strum(message = "Code")]
    RoomCode,
    #[strum(message = "Not yet")]
    NotReady,
    #[strum(message = "Fighter")]
    Fighter,
    #[strum(message = "Side")]
    Side,
    #[strum(message = "You")]
    Part,
    #[strum(message = "Play")]
    Plays,
    #[strum(message = "Watch")]
    Watches,
    #[strum(message = "Mode")]
    Mode,
    #[strum(message = "Door")]
    Door,
    #[strum(message = "Open")]
    DoorOpen,
    #[strum(message = "Shut")]
    DoorShut,
    #[strum(message = "Remove")]
    Remove,
    #[strum(message = "Host")]
    Host,
    #[strum(message = "Watching: {}")]
    Watching,
    #[strum(message = "{} ms, direct")]
    Direct,
    #[strum(message = "{} ms, by relay")]
    Relayed,
    #[strum(message = "The AI stands in")]
    StandIn,
    #[strum(message = "Waiting for the others")]
    Waiting,
    #[strum(message = "The match goes on")]
    GoesOn,
    #[strum(message = "{} ticks")]
    InTicks,
    #[strum(message = "Tap")]
    Tap,
    #[strum(
        message = "To add a mod, drop its zip on this page, or choose Open a file. Where two disagree, the later wins."
    )]
    ModsInAPage,
}
