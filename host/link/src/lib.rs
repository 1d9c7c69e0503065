//! A room's [`Link`] over iroh, on the desktop and in a browser. It contacts the relays that it is given and the
//! room's own members, and nothing else: no look-up service, public DNS or port mapper.

mod endpoint;
mod line;
mod switchboard;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use iroh::endpoint::Connection;
use paperwick_net::{Call, Event, Link, Path, Peer};
use tokio::sync::mpsc::{self, Receiver, UnboundedSender};

/// Events that the game has yet to take. Past this, messages wait in their streams and datagrams are dropped.
const WAITING: usize = 2048;

enum Command {
    Send(Peer, Vec<u8>),
    Dial(Peer),
    HangUp(Peer),
}

/// Shared, so that a datagram need not wait for another task.
#[derive(Clone, Default)]
struct Connections(Arc<Mutex<BTreeMap<Peer, Connection>>>);

impl Connections {
    fn with<T>(&self, work: impl FnOnce(&mut BTreeMap<Peer, Connection>) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Dropping it hangs up on everyone, once what has been sent has gone.
pub struct Iroh {
    commands: UnboundedSender<Command>,
    events: Receiver<Event>,
    connections: Connections,
}

impl Iroh {
    pub fn open(call: Call) -> Self {
        let (commands, orders) = mpsc::unbounded_channel();
        let (news, events) = mpsc::channel(WAITING);
        let connections = Connections::default();
        spawn(switchboard::run(call, orders, news, connections.clone()));
        Self { commands, events, connections }
    }
}

#[cfg(target_family = "wasm")]
fn spawn(work: impl Future<Output = ()> + 'static) {
    n0_future::task::spawn(work);
}

#[cfg(not(target_family = "wasm"))]
static THREADS: Mutex<Vec<std::thread::JoinHandle<()>>> = Mutex::new(Vec::new());

#[cfg(not(target_family = "wasm"))]
fn spawn(work: impl Future<Output = ()> + Send + 'static) {
    let runtime = || tokio::runtime::Builder::new_current_thread().enable_all().build();
    let thread = std::thread::Builder::new()
        .name("link".into())
        .spawn(move || _ = runtime().map(|it| it.block_on(work)));
    THREADS.lock().unwrap_or_else(PoisonError::into_inner).extend(thread);
}

/// Before the process ends: waits until every link that has been dropped has said its goodbyes, or has given up.
#[cfg(not(target_family = "wasm"))]
pub fn wait_for_goodbyes() {
    std::mem::take(&mut *THREADS.lock().unwrap_or_else(PoisonError::into_inner))
        .into_iter()
        .for_each(|it| _ = it.join());
}

impl Link for Iroh {
    fn poll(&mut self) -> Option<Event> {
        self.events.try_recv().ok()
    }

    fn send(&mut self, to: Peer, message: Vec<u8>) {
        _ = self.commands.send(Command::Send(to, message));
    }

    fn send_datagram(&mut self, to: Peer, datagram: Vec<u8>) {
        // One that cannot be sent is as good as lost on the way.
        self.connections.with(|all| all.get(&to).map(|connection| connection.send_datagram(datagram.into())));
    }

    fn dial(&mut self, to: Peer) {
        _ = self.commands.send(Command::Dial(to));
    }

    fn hang_up(&mut self, on: Peer) {
        _ = self.commands.send(Command::HangUp(on));
    }

    fn path(&self, to: Peer) -> Option<Path> {
        let connection = self.connections.with(|all| all.get(&to).cloned())?;
        let paths = connection.paths();
        let path = paths.iter().find(|path| path.is_selected())?;
        Some(Path { millis: path.rtt().as_millis().try_into().unwrap_or(u16::MAX), is_direct: path.is_ip() })
    }
}
