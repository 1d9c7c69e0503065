//! One connection: the proof that opens it, its stream of messages and its datagrams.

use std::time::Duration;

use iroh::endpoint::{Connection, Incoming, RecvStream, SendStream};
use iroh::{Endpoint, EndpointAddr};
use n0_future::time::timeout;
use paperwick_net::{Code, Event, Peer};
use tokio::sync::mpsc::{Sender, UnboundedReceiver};

use crate::endpoint::{ALPN, proof};

/// For the last messages to arrive, after hanging up.
pub const GOODBYE: Duration = Duration::from_millis(1500);

pub struct Line {
    pub connection: Connection,
    send: SendStream,
    receive: RecvStream,
}

impl Line {
    pub async fn dial(endpoint: &Endpoint, to: EndpointAddr, code: Code) -> Option<Self> {
        let connection = endpoint.connect(to, ALPN).await.ok()?;
        let (mut send, receive) = connection.open_bi().await.ok()?;
        send.write_all(proof(code, endpoint.id()).as_bytes()).await.ok()?;
        Some(Self { connection, send, receive })
    }

    pub async fn answer(incoming: Incoming, code: Code) -> Option<Self> {
        let connection = incoming.await.ok()?;
        let (send, mut receive) = connection.accept_bi().await.ok()?;
        let mut given = [0; blake3::OUT_LEN];
        receive.read_exact(&mut given).await.ok()?;
        (proof(code, connection.remote_id()) == given).then_some(Self { connection, send, receive })
    }

    pub fn peer(&self) -> Peer {
        *self.connection.remote_id().as_bytes()
    }

    /// Until either end hangs up. A message of more than `most` bytes ends it too.
    pub async fn run(self, mut outgoing: UnboundedReceiver<Vec<u8>>, events: Sender<Event>, most: usize) {
        let peer = self.peer();
        let Self { connection, mut send, mut receive } = self;
        let write = async {
            while let Some(message) = outgoing.recv().await {
                send.write_all(&[&(message.len() as u32).to_le_bytes(), &message[..]].concat()).await.ok()?;
            }
            send.finish().ok()?;
            // The other end closes once it has read everything.
            timeout(GOODBYE, connection.closed()).await.ok()
        };
        let read = async {
            while let Some(message) = next_message(&mut receive, most).await {
                events.send(Event::Message(peer, message)).await.ok();
            }
        };
        let datagrams = async {
            while let Ok(datagram) = connection.read_datagram().await {
                _ = events.try_send(Event::Datagram(peer, datagram.into()));
            }
            std::future::pending::<()>().await;
        };
        tokio::select! {
            _ = write => {}
            () = read => {}
            () = datagrams => {}
        }
        connection.close(0_u8.into(), b"");
    }
}

async fn next_message(receive: &mut RecvStream, most: usize) -> Option<Vec<u8>> {
    let mut length = [0; 4];
    receive.read_exact(&mut length).await.ok()?;
    let mut message = vec![0; Some(u32::from_le_bytes(length) as usize).filter(|&length| length <= most)?];
    receive.read_exact(&mut message).await.ok()?;
    Some(message)
}
