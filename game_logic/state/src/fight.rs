//! Everything that decides a match, and nothing that does not.

use arrayvec::ArrayVec;
use educe::Educe;
use paperwick_api::event::{Checksum, Role};
use paperwick_api::id::{ArenaId, FighterId, FinisherId, GameId, KindId, ProjectileId};
use paperwick_api::setup::Difficulty;
use paperwick_api::time::Ticks;
use paperwick_api::{VIEW, Vec2};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::contest::Contest;
use crate::fighter::{Fighter, Team};
use crate::open::{Call, Placed, Visit};
use crate::random::Random;
use crate::staged::Staged;
use crate::tally::Tally;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
#[serde(default)]
pub struct Fight {
    /// How many ticks have been played.
    pub tick: Ticks,
    pub random: Random,
    pub arena: ArenaId,
    pub difficulty: Difficulty,
    pub contest: Contest,
    pub game: Option<GameId>,
    /// The age of its referee's rules.
    pub game_clock: Ticks,
    /// What a rule has decided, until the mode acts on it.
    pub called: Option<Call>,
    /// In order of id, so the players come first.
    pub fighters: Vec<Fighter>,
    pub next_id: FighterId,
    pub last_blow: BlowId,
    pub projectiles: Vec<Projectile>,
    pub hazards: Vec<Placed>,
    pub visits: Vec<Visit>,
    /// The age of the arena's own.
    pub hazard_clock: Ticks,

    /// The share of the arena's lamps that are out.
    pub gloom: f32,
    /// The newest last.
    pub recent_finishers: ArrayVec<FinisherId, 8>,
    pub waves: Waves,
    pub staged: Staged,
    /// Hit-stop that holds the whole world.
    pub freeze: Ticks,
    /// Whether the latest tick was spent held, by hit-stop or by a fold, so that nothing moved in it.
    pub held: bool,
    pub camera: Camera,
    pub score: u64,
    pub tally: Tally,
    /// The match has ended, and has said so in an `end` event.
    pub over: bool,
    /// It is Inkroad. `contest` cannot say, as the road is lent out while it spawns and strikes.
    pub is_typed: bool,
}

impl Fight {
    /// The first player's fighter, who stays in the fight even when fallen.
    pub fn hero(&self) -> &Fighter {
        &self.fighters[0]
    }

    /// Those of the five, on either side, standing or not.
    pub fn players(&self) -> impl Iterator<Item = &Fighter> + Clone {
        self.fighters.iter().filter(|fighter| fighter.role == Role::Player)
    }

    /// Those of the five that people play.
    pub fn people(&self) -> impl Iterator<Item = &Fighter> + Clone {
        self.players().filter(|fighter| fighter.player().is_some())
    }

    /// The first of the five who still stands on `team`.
    pub fn leader(&self, team: Team) -> Option<&Fighter> {
        self.players().find(|fighter| fighter.team == team && fighter.is_standing())
    }

    pub fn index_of(&self, id: FighterId) -> Option<usize> {
        self.fighters.binary_search_by_key(&id, |fighter| fighter.id).ok()
    }

    pub fn fighter(&self, id: FighterId) -> Option<&Fighter> {
        self.index_of(id).map(|index| &self.fighters[index])
    }

    pub fn boss(&self) -> Option<&Fighter> {
        self.fighters.iter().find(|fighter| fighter.role == Role::Boss)
    }

    /// Takes away all that is in the air or has been placed.
    pub fn clear_the_air(&mut self) {
        self.projectiles.clear();
        self.hazards.clear();
        self.visits.clear();
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a fight has only plain data and text keys")
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        serde_json::from_str(text).map_err(|error| error.to_string())
    }

    pub fn checksum(&self) -> Checksum {
        // Room for a crowd, so that it is not copied as it grows.
        let mut bytes = Vec::with_capacity(16 << 10);
        self.encode(&mut bytes);
        Checksum(xxh3_64(&bytes))
    }

    /// Replaces `bytes` with what the checksum is of, and says whether every number in it is finite.
    pub fn encode(&self, bytes: &mut Vec<u8>) -> bool {
        bytes.clear();
        postcard::serialize_with_flavor(self, Encoding { bytes, is_finite: true })
            .expect("a fight is plain data")
    }
}

struct Encoding<'a> {
    bytes: &'a mut Vec<u8>,
    is_finite: bool,
}

impl postcard::ser_flavors::Flavor for Encoding<'_> {
    type Output = bool;

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.bytes.push(byte);
        Ok(())
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        // Each value comes by itself. These are the floats that arithmetic can spoil, and no varint begins with a 0.
        self.is_finite &= !matches!(bytes, [0, 0, 0x80 | 0xc0, 0x7f | 0xff]);
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<bool> {
        Ok(self.is_finite)
    }
}

/// One swing or shot, which strikes each fighter at most once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BlowId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Projectile {
    pub kind: ProjectileId,
    pub blow: BlowId,
    pub owner: FighterId,
    /// Kept for the results, as its owner may fall before it lands.
    pub owner_kind: KindId,
    pub team: Team,
    pub position: Vec2,
    pub previous: Vec2,
    pub velocity: Vec2,
    pub age: Ticks,
    /// It hangs, harmless, for this long before it flies.
    pub waits: Ticks,
    /// Whom it homes on since it was parried back.
    pub returned_to: Option<FighterId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Waves {
    /// The wave being fought, or the one just cleared.
    pub wave: u32,
    pub stage: WaveStage,
    /// Since the stage began.
    pub age: Ticks,
    /// How the player is doing, from 0, struggling, to 1, thriving.
    pub form: f32,
    /// Until another token may be taken.
    pub token_gap: Ticks,
    /// How long the Guttered's blows have met nothing.
    pub unmet: Ticks,
    /// A person has scored in this wave, and so has a share in clearing it.
    pub has_scored: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum WaveStage {
    /// Before `wave` begins.
    #[default]
    Opening,
    Fighting {
        spawned: u32,
        next_spawn: Ticks,
    },
    /// After `wave` is cleared.
    Lull,
    /// No waves come: the fight was staged by hand.
    Staged,
}

/// Where the picture is, before any shake or leaning in. The rules need it to know what is on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Camera {
    pub centre: Vec2,
    pub previous: Vec2,
    /// How much wider than `VIEW` it has drawn back to hold everyone, as a share.
    pub wide: f32,
    pub previous_wide: f32,
}

impl Camera {
    /// From its centre to its corner.
    pub fn reach(&self) -> Vec2 {
        VIEW / 2.0 * (1.0 + self.wide)
    }

    /// Whether `x` is on screen, by at least `inset`.
    pub fn shows(&self, x: f32, inset: f32) -> bool {
        (x - self.centre.x).abs() <= self.reach().x - inset
    }
}
