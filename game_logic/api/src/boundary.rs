//! The logic as the host calls it, and those calls as bytes for logic in a reloadable library.
//!
//! Both ends of the encoding live here and are not generic, so they are compiled once, optimised.
//! The encoding is postcard, so nothing that crosses may use serde's `flatten`, `untagged` or `skip_*`.

use std::borrow::Cow;
use std::ffi::c_void;
use std::panic::PanicHookInfo;
use std::{fmt, panic};

use serde::{Deserialize, Serialize, Serializer};

use crate::Media;
use crate::draw::{DrawList, Viewpoint};
use crate::event::Checksum;
use crate::handles::{Handles, Reach};
use crate::input::Input;
use crate::look::Look;
use crate::output::Output;
use crate::setup::Start;
use crate::source::{Problem, SourceFile};
use crate::take::{Excerpt, Feel, Ghost};

/// Of this crate's source.
pub const FINGERPRINT: u64 = match u64::from_str_radix(env!("API_FINGERPRINT"), 16) {
    Ok(fingerprint) => fingerprint,
    Err(_) => panic!("the build script writes hexadecimal"),
};

/// The libraries, each of which exports one function by its own name. The session, which calls the rest, is last.
pub const LIBRARIES: [&str; 6] = [
    "game_logic",
    "paperwick_modes",
    "paperwick_fighter_ai",
    "paperwick_view",
    "paperwick_ui",
    "paperwick_session",
];

/// Is given a panic's place and message, on the thread that panicked.
///
/// Each library has its own standard library, and a panic cannot unwind from one into another.
pub type OnPanic = extern "C" fn(Bytes) -> !;

/// What a library says of itself before anything else crosses. This layout must never change.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Export {
    /// Must be the host's [`FINGERPRINT`].
    pub api: u64,
    /// Must be the same in all the libraries that are used together.
    pub layout: u64,
    /// A module's table, which only the session reads, or the session's [`Entry`].
    pub table: *const c_void,
}

impl Export {
    /// Also sends this library's panics to `on_panic`.
    pub fn new<T>(layout: u64, table: &'static T, on_panic: OnPanic) -> Self {
        panic::set_hook(Box::new(move |info| on_panic(describe(info).as_bytes().into())));
        Self { api: FINGERPRINT, layout, table: std::ptr::from_ref(table).cast() }
    }
}

/// A panic's place and message.
pub fn describe(info: &PanicHookInfo) -> String {
    let message = info.payload_as_str().unwrap_or("a panic with no message");
    info.location().map_or_else(|| message.to_owned(), |place| format!("{place}: {message}"))
}

/// The session library's table. A session is an opaque handle.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Entry {
    /// Takes the tables of the other [`LIBRARIES`], in order, which must outlast the session.
    pub new: unsafe extern "C" fn(&[*const c_void; LIBRARIES.len() - 1]) -> *mut c_void,
    /// The reply is valid until the handle's next call.
    pub call: unsafe extern "C" fn(*mut c_void, Bytes) -> Bytes,
    pub free: unsafe extern "C" fn(*mut c_void),
}

/// Bytes that the other side of the boundary owns.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Bytes {
    pub start: *const u8,
    pub length: usize,
}

impl From<&[u8]> for Bytes {
    fn from(bytes: &[u8]) -> Self {
        Self { start: bytes.as_ptr(), length: bytes.len() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    Content(Vec<Problem>),
    /// A set-up or a saved state does not fit the content or the code.
    Refused(String),
    /// With its message and place. The state is as it was before the call.
    Panic(String),
    /// The same for a fault that is no panic, such as an endless loop or a NaN. It goes after "the logic".
    Fault(String),
    /// A saved state has a value that this code cannot read, on this line of it.
    Misfit {
        line: usize,
        cause: String,
    },
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Content(problems) => problems
                .first()
                .map_or(Ok(()), |first| write!(formatter, "the content does not load: {first}")),
            Self::Refused(cause) | Self::Misfit { cause, .. } => formatter.write_str(cause),
            Self::Panic(cause) => write!(formatter, "the logic panicked at {cause}"),
            Self::Fault(cause) => write!(formatter, "the logic {cause}"),
        }
    }
}

impl std::error::Error for Failure {}

/// Names a state that a session has set aside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ticket(pub usize);

/// One session of the game, whose failures never unwind into the caller.
///
/// `load` comes first, then `start` or `restore`.
pub trait Logic {
    fn load(&mut self, files: &[SourceFile]) -> Result<Media, Failure>;
    fn start(&mut self, start: &Start) -> Result<(), Failure>;
    fn restore(&mut self, saved: &[u8]) -> Result<(), Failure>;
    /// As `restore`, for an earlier moment of the match: the profile stays as it is now, and no menu is up.
    fn rewind(&mut self, saved: &[u8]) -> Result<(), Failure>;
    /// Hands the first player's fighter from the match's bot, if it has one, to the person.
    fn dismiss_bot(&mut self) -> Result<(), Failure>;
    fn ghosts(&mut self) -> Result<Vec<Ghost>, Failure>;
    /// The text of a scenario that plays `excerpt`, and expects what now comes of it.
    fn scenario(&mut self, excerpt: &Excerpt) -> Result<String, Failure>;
    fn save(&mut self) -> Result<Vec<u8>, Failure>;
    /// Sets the state aside for [`Self::take_over`], which is much quicker than a save and a restore.
    fn hand_over(&mut self) -> Result<Option<Ticket>, Failure> {
        Ok(None)
    }
    /// Says whether it could: only a session of the same library can.
    fn take_over(&mut self, _ticket: Ticket) -> Result<bool, Failure> {
        Ok(false)
    }
    fn step(&mut self, input: &Input, output: &mut Output) -> Result<(), Failure>;
    fn view(&mut self, viewpoint: &Viewpoint, list: &mut DrawList) -> Result<(), Failure>;
    fn checksum(&mut self) -> Result<Option<Checksum>, Failure>;
    fn feel(&mut self) -> Result<Feel, Failure> {
        Ok(Feel::default())
    }
    /// `None` if there is no match.
    fn look(&mut self) -> Result<Option<Look>, Failure> {
        Ok(None)
    }
    fn handles(&mut self, _reach: &Reach) -> Result<Handles, Failure> {
        Ok(Handles::default())
    }
}

#[derive(Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "one lives for one call, and a step must not allocate")]
enum Request<'a> {
    /// Each file's path and bytes.
    Load(#[serde(borrow)] Vec<(&'a str, Block<'a>)>),
    Start(Cow<'a, Start>),
    Restore(#[serde(borrow)] Block<'a>),
    Rewind(#[serde(borrow)] Block<'a>),
    DismissBot,
    Ghosts,
    Scenario(Cow<'a, Excerpt>),
    Save,
    HandOver,
    TakeOver(Ticket),
    Step(Cow<'a, Input>),
    View(Cow<'a, Viewpoint>),
    Checksum,
    Feel,
    Look,
    Handles(Cow<'a, Reach>),
}

/// Bytes that are copied at once, where serde would take a slice one by one.
#[derive(Deserialize)]
struct Block<'a>(&'a [u8]);

impl Serialize for Block<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

/// The library's end: answers encoded calls.
pub struct Server {
    logic: Box<dyn Logic>,
    output: Output,
    list: DrawList,
    reply: Vec<u8>,
}

impl Server {
    pub fn new(logic: Box<dyn Logic>) -> Self {
        Self { logic, output: Output::default(), list: DrawList::default(), reply: Vec::new() }
    }
}

/// Carries one encoded call to a [`Server`], and its reply back.
pub trait Wire {
    /// `is_long` is for a call that parses content or plays many ticks, and may rightly take seconds.
    fn exchange(&mut self, request: &[u8], is_long: bool) -> Result<&[u8], Failure>;
}

impl Server {
    pub fn answer(&mut self, request: &[u8]) -> &[u8] {
        let Self { logic, output, list, reply } = self;
        match postcard::from_bytes(request) {
            Ok(Request::Load(files)) => {
                let file =
                    |(path, Block(bytes)): (&str, _)| SourceFile { path: path.into(), bytes: bytes.into() };
                encode(&logic.load(&files.into_iter().map(file).collect::<Vec<_>>()), reply);
            }
            Ok(Request::Start(start)) => encode(&logic.start(&start), reply),
            Ok(Request::Restore(Block(saved))) => encode(&logic.restore(saved), reply),
            Ok(Request::Rewind(Block(saved))) => encode(&logic.rewind(saved), reply),
            Ok(Request::DismissBot) => encode(&logic.dismiss_bot(), reply),
            Ok(Request::Ghosts) => encode(&logic.ghosts(), reply),
            Ok(Request::Scenario(excerpt)) => encode(&logic.scenario(&excerpt), reply),
            Ok(Request::Save) => encode(&logic.save().as_deref().map(Block), reply),
            Ok(Request::Step(input)) => encode(&logic.step(&input, output).map(|()| &*output), reply),
            Ok(Request::View(viewpoint)) => encode(&logic.view(&viewpoint, list).map(|()| &*list), reply),
            Ok(Request::HandOver) => encode(&logic.hand_over(), reply),
            Ok(Request::TakeOver(ticket)) => encode(&logic.take_over(ticket), reply),
            Ok(Request::Checksum) => encode(&logic.checksum(), reply),
            Ok(Request::Feel) => encode(&logic.feel(), reply),
            Ok(Request::Look) => encode(&logic.look(), reply),
            Ok(Request::Handles(reach)) => encode(&logic.handles(&reach), reply),
            Err(error) => encode(&Err::<(), _>(garbled(error)), reply),
        }
        reply
    }
}

/// The host's end: logic that lies across a [`Wire`].
pub struct Client {
    wire: Box<dyn Wire>,
    request: Vec<u8>,
}

impl Client {
    pub fn new(wire: Box<dyn Wire>) -> Self {
        Self { wire, request: Vec::new() }
    }

    fn call<'a, T: Deserialize<'a>>(&'a mut self, request: &Request) -> Result<T, Failure> {
        encode(request, &mut self.request);
        let is_long = matches!(request, Request::Load(_) | Request::Scenario(_));
        postcard::from_bytes(self.wire.exchange(&self.request, is_long)?).map_err(garbled)?
    }
}

impl Logic for Client {
    fn load(&mut self, files: &[SourceFile]) -> Result<Media, Failure> {
        self.call(&Request::Load(files.iter().map(|file| (file.path.as_str(), Block(&file.bytes))).collect()))
    }

    fn start(&mut self, start: &Start) -> Result<(), Failure> {
        self.call(&Request::Start(Cow::Borrowed(start)))
    }

    fn restore(&mut self, saved: &[u8]) -> Result<(), Failure> {
        self.call(&Request::Restore(Block(saved)))
    }

    fn rewind(&mut self, saved: &[u8]) -> Result<(), Failure> {
        self.call(&Request::Rewind(Block(saved)))
    }

    fn dismiss_bot(&mut self) -> Result<(), Failure> {
        self.call(&Request::DismissBot)
    }

    fn ghosts(&mut self) -> Result<Vec<Ghost>, Failure> {
        self.call(&Request::Ghosts)
    }

    fn scenario(&mut self, excerpt: &Excerpt) -> Result<String, Failure> {
        self.call(&Request::Scenario(Cow::Borrowed(excerpt)))
    }

    fn save(&mut self) -> Result<Vec<u8>, Failure> {
        self.call(&Request::Save).map(|Block(saved)| saved.to_vec())
    }

    fn step(&mut self, input: &Input, output: &mut Output) -> Result<(), Failure> {
        self.call(&Request::Step(Cow::Borrowed(input))).map(|reply| *output = reply)
    }

    fn view(&mut self, viewpoint: &Viewpoint, list: &mut DrawList) -> Result<(), Failure> {
        self.call(&Request::View(Cow::Borrowed(viewpoint))).map(|reply| *list = reply)
    }

    fn checksum(&mut self) -> Result<Option<Checksum>, Failure> {
        self.call(&Request::Checksum)
    }

    fn hand_over(&mut self) -> Result<Option<Ticket>, Failure> {
        self.call(&Request::HandOver)
    }

    fn take_over(&mut self, ticket: Ticket) -> Result<bool, Failure> {
        self.call(&Request::TakeOver(ticket))
    }

    fn feel(&mut self) -> Result<Feel, Failure> {
        self.call(&Request::Feel)
    }

    fn look(&mut self) -> Result<Option<Look>, Failure> {
        self.call(&Request::Look)
    }

    fn handles(&mut self, reach: &Reach) -> Result<Handles, Failure> {
        self.call(&Request::Handles(Cow::Borrowed(reach)))
    }
}

/// What cannot be encoded leaves the buffer empty, which the other end reports as garbled.
fn encode(value: &impl Serialize, buffer: &mut Vec<u8>) {
    buffer.clear();
    *buffer = postcard::to_extend(value, std::mem::take(buffer)).unwrap_or_default();
}

fn garbled(error: postcard::Error) -> Failure {
    Failure::Panic(format!("a message between the host and the logic did not survive postcard: {error}"))
}
