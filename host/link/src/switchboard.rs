//! Opens a room or calls one, and then keeps its lines for as long as the game wants them.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use iroh::{Endpoint, EndpointAddr, EndpointId, RelayUrl, SecretKey, Watcher};
use n0_future::task::JoinSet;
use n0_future::time::timeout;
use paperwick_net::{Call, Code, Event, Peer, limits};
use tokio::sync::mpsc::{self, Sender, UnboundedReceiver, UnboundedSender};

use crate::endpoint::{bind, host_key, relays};
use crate::line::{GOODBYE, Line};
use crate::{Command, Connections};

/// To reach the relay, or a peer by way of it.
const PATIENCE: Duration = Duration::from_millis(4200);
/// Lines and calls together. Any more are refused.
const MOST_TASKS: usize = 40;

enum Done {
    /// With whom it was made to, if it was made from here.
    Call(Option<Peer>, Option<Line>),
    /// With the number of its connection.
    Line(Peer, usize),
}

struct Switchboard {
    endpoint: Endpoint,
    code: Code,
    relay: RelayUrl,
    events: Sender<Event>,
    connections: Connections,
    outgoing: BTreeMap<Peer, UnboundedSender<Vec<u8>>>,
    calling: BTreeSet<Peer>,
    tasks: JoinSet<Done>,
}

pub async fn run(
    call: Call,
    commands: UnboundedReceiver<Command>,
    events: Sender<Event>,
    connections: Connections,
) {
    let opened = match call.code {
        None => open(&call).await.map(|(endpoint, code, relay)| (endpoint, code, relay, None)),
        Some(code) => {
            join(&call, code).await.map(|(endpoint, relay, line)| (endpoint, code, relay, Some(line)))
        }
    };
    let (endpoint, code, relay, first) = match opened {
        Ok(opened) => opened,
        Err(cause) => return events.send(Event::Failed(cause)).await.unwrap_or_default(),
    };
    let (outgoing, calling, tasks) = Default::default();
    let mut switchboard =
        Switchboard { endpoint, code, relay, events, connections, outgoing, calling, tasks };
    match first {
        Some(line) => switchboard.take_up(line).await,
        None => _ = switchboard.events.send(Event::Open(code)).await,
    }
    switchboard.serve(commands).await;
}

fn home_relay(endpoint: &Endpoint) -> Option<RelayUrl> {
    endpoint
        .home_relay_status()
        .get()
        .iter()
        .find(|relay| relay.is_connected())
        .map(|relay| relay.url().clone())
}

async fn give_up(endpoint: Endpoint, cause: String) -> String {
    _ = timeout(Duration::from_millis(100), endpoint.close()).await;
    cause
}

fn unreachable(relays: &[RelayUrl]) -> String {
    let relays = Vec::from_iter(relays.iter().map(ToString::to_string)).join(" or ");
    format!("The relay at {relays} cannot be reached. Check your connection, and Relays on the Online page.")
}

async fn open(call: &Call) -> Result<(Endpoint, Code, RelayUrl), String> {
    let random = getrandom::u64().map_err(|error| format!("No code can be made: {error}"))?;
    let relays = relays(&call.relays)?;
    let endpoint = bind(host_key(Code::new(random, 0)), &relays).await?;
    _ = timeout(PATIENCE, endpoint.online()).await;
    let Some(home) = home_relay(&endpoint).and_then(|home| relays.iter().position(|relay| *relay == home))
    else {
        return Err(give_up(endpoint, unreachable(&relays)).await);
    };
    // The code names this one, so the room must not move to another.
    for other in relays.iter().filter(|relay| **relay != relays[home]) {
        endpoint.remove_relay(other).await;
    }
    Ok((endpoint, Code::new(random, home), relays[home].clone()))
}

async fn join(call: &Call, code: Code) -> Result<(Endpoint, RelayUrl, Line), String> {
    let lacking =
        "This code is for a relay that you do not have. Ask the host for their Relays, on the Online page.";
    let relay = relays(&call.relays)?.get(code.relay()).cloned().ok_or(lacking)?;
    let endpoint = bind(SecretKey::generate(), std::slice::from_ref(&relay)).await?;
    let host = EndpointAddr::new(host_key(code).public()).with_relay_url(relay.clone());
    match timeout(PATIENCE, Line::dial(&endpoint, host, code)).await {
        Ok(Some(line)) => Ok((endpoint, relay, line)),
        _ if home_relay(&endpoint).is_none() => Err(give_up(endpoint, unreachable(&[relay])).await),
        _ => {
            Err(give_up(endpoint, format!("No room has the code {code} at {relay}. It may have closed."))
                .await)
        }
    }
}

impl Switchboard {
    async fn serve(mut self, mut commands: UnboundedReceiver<Command>) {
        loop {
            tokio::select! {
                command = commands.recv() => match command {
                    Some(command) => self.obey(command),
                    None => break,
                },
                Some(incoming) = self.endpoint.accept() => {
                    let code = self.code;
                    if self.tasks.len() < MOST_TASKS {
                        let answered = timeout(PATIENCE, Line::answer(incoming, code));
                        self.tasks.spawn(async { Done::Call(None, answered.await.ok().flatten()) });
                    }
                }
                Some(Ok(done)) = self.tasks.join_next() => self.note(done).await,
            }
        }
        self.outgoing.clear();
        _ = timeout(GOODBYE, async {
            while self.tasks.join_next().await.is_some() {}
            self.endpoint.close().await;
        })
        .await;
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Send(to, message) => _ = self.outgoing.get(&to).map(|line| line.send(message)),
            Command::HangUp(on) => {
                self.outgoing.remove(&on);
                self.connections.with(|all| all.remove(&on));
            }
            Command::Dial(to) => {
                let Ok(id) = EndpointId::from_bytes(&to) else { return };
                let (endpoint, code) = (self.endpoint.clone(), self.code);
                let address = EndpointAddr::new(id).with_relay_url(self.relay.clone());
                if self.tasks.len() < MOST_TASKS && self.calling.insert(to) {
                    self.tasks.spawn(async move {
                        Done::Call(
                            Some(to),
                            timeout(PATIENCE, Line::dial(&endpoint, address, code)).await.ok().flatten(),
                        )
                    });
                }
            }
        }
    }

    async fn note(&mut self, done: Done) {
        match done {
            Done::Call(to, line) => {
                self.calling.retain(|peer| Some(*peer) != to);
                if let Some(line) = line {
                    self.take_up(line).await;
                }
            }
            // One that has been replaced, or hung up on, is no news.
            Done::Line(peer, number) => {
                if self.connections.with(|all| all.get(&peer).is_some_and(|it| it.stable_id() == number)) {
                    self.obey(Command::HangUp(peer));
                    _ = self.events.send(Event::Left(peer)).await;
                }
            }
        }
    }

    async fn take_up(&mut self, line: Line) {
        let (peer, number) = (line.peer(), line.connection.stable_id());
        let is_the_host = line.connection.remote_id() == host_key(self.code).public();
        let most = if is_the_host { limits::HOST_MESSAGE } else { limits::GUEST_MESSAGE };
        let (send, outgoing) = mpsc::unbounded_channel();
        self.outgoing.insert(peer, send);
        if let Some(old) = self.connections.with(|all| all.insert(peer, line.connection.clone())) {
            old.close(0_u8.into(), b"");
        }
        _ = self.events.send(Event::Joined(peer)).await;
        let events = self.events.clone();
        self.tasks.spawn(async move {
            line.run(outgoing, events, most).await;
            Done::Line(peer, number)
        });
    }
}
