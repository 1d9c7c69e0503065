//! All that crosses between two games, as postcard.

use paperwick_api::Name;
use paperwick_api::online::{MemberId, Pick, Room};
use paperwick_api::setup::MatchSetup;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::edition::{Edition, Patch, plain};
use crate::packed::Row;
use crate::{Peer, limits};

/// A guest's first message begins with it, whatever else a later version changes.
pub const PROTOCOL: u16 = 1;
/// A message of more bytes than this is deflated.
const SHORT: usize = 1000;

#[derive(Debug, Serialize, Deserialize)]
pub enum Up {
    Hello {
        protocol: u16,
        name: Name,
        edition: Edition,
        watches: bool,
    },
    Agree,
    Pick(Pick),
    /// Its fight is no longer the host's.
    Lost,
    Bye,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Down {
    /// With why. It is first, so that every version can read it.
    Bye(String),
    Offer(String),
    Content(Patch),
    Welcome(MemberId),
    Room(Room),
    Begin {
        setup: Box<MatchSetup>,
        seat: Option<u8>,
        is_tuned: bool,
    },
    /// The confirmed fight, after so many ticks.
    State {
        ticks: u32,
        fight: String,
    },
    Round(Round),
    /// The next ticks, for good, and the fight's checksum after them.
    Ticks {
        rows: Vec<Row>,
        checksum: u64,
    },
    Tuned(Patch),
    Finish,
}

/// A stretch of a match in which the same games hold the seats. Each is a GGRS session of its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Round {
    pub number: u16,
    /// How many ticks come before it.
    pub start: u32,
    /// By seat.
    pub holders: Vec<MemberId>,
    /// Of the guests among them.
    pub peers: Vec<(MemberId, Peer)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Datagram {
    /// From a game that has no inputs to send.
    Alive,
    Inputs(Inputs),
    /// Between two guests that have no path of their own. To the host it names whom it is for, and from it whom it is from.
    Passed(MemberId, Inputs),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Inputs {
    pub round: u16,
    /// The sender's frame, and how far that is past the last that it heard of from the receiver.
    pub frame: i32,
    pub lead: i8,
    /// The last of the receiver's frames that the sender has.
    pub ack: i32,
    /// The first frame that is not acknowledged, and GGRS's encoding of those from there on, in runs.
    pub unacked: Option<(i32, Vec<Vec<u8>>)>,
}

pub fn datagram(datagram: &Datagram) -> Vec<u8> {
    postcard::to_stdvec(datagram).expect("a datagram is plain data")
}

pub fn read_datagram(bytes: &[u8]) -> Option<Datagram> {
    postcard::from_bytes(bytes).ok().filter(|_| bytes.len() <= limits::DATAGRAM)
}

pub fn message(message: &impl Serialize) -> Vec<u8> {
    let bytes = postcard::to_stdvec(message).expect("a message is plain data");
    if bytes.len() > SHORT {
        [&[1], &miniz_oxide::deflate::compress_to_vec(&bytes, 3)[..]].concat()
    } else {
        [&[0], &bytes[..]].concat()
    }
}

/// About as much as it takes in memory.
pub fn size(message: &Down) -> usize {
    postcard::serialize_with_flavor(message, postcard::ser_flavors::Size::default()).unwrap_or(0)
}

/// It may inflate to `most` bytes.
pub fn read_message<T: DeserializeOwned>(bytes: &[u8], most: usize) -> Option<T> {
    match bytes.split_first()? {
        (0, bytes) => postcard::from_bytes(bytes).ok(),
        (1, bytes) => {
            postcard::from_bytes(&miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, most).ok()?).ok()
        }
        _ => None,
    }
}

pub fn plain_name(name: &Name) -> Name {
    Name::from(plain(name, 16).trim()).unwrap_or_default()
}
