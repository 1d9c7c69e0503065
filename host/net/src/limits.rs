//! What a peer may send, and how long it may be silent. docs/playing/online.md states them. Times are in ticks.

/// A message from a guest, and one from the host as it is sent and once it is inflated.
pub const GUEST_MESSAGE: usize = 64 << 10;
pub const HOST_MESSAGE: usize = 8 << 20;
pub const INFLATED: usize = 24 << 20;
pub const STATE: usize = 2 << 20;
pub const DATAGRAM: usize = 1100;

/// A guest may send so many messages at once, and one more in each tick.
pub const MESSAGE_BURST: u32 = 120;
/// The same for datagrams, of which those over the limit are dropped.
pub const DATAGRAM_BURST: u32 = 1500;
pub const DATAGRAMS_A_TICK: u32 = 8;
/// Between two of a guest's requests for the host's state.
pub const BETWEEN_STATES: u32 = 60;
/// Messages from the host that a guest has yet to act on, and their bytes.
pub const BACKLOG: usize = 20_000;
pub const BACKLOG_BYTES: usize = 2 * INFLATED;

/// The most ticks that are guessed, and so the most that are played again.
pub const ROLLBACK: usize = 8;
/// In a match, the host drops a guest that has been silent, or has held the others up, for this long.
pub const SILENCE: u32 = 210;
pub const HOLD_UP: u32 = 360;
/// In the room, where nobody waits on it.
pub const IDLE_SILENCE: u32 = 900;
/// A guest tries to get back to a silent host for this long.
pub const PATIENCE: u32 = 720;
