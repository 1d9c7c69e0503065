//! Runs a relay for online play on the address that is given, and prints its URL. It serves plain HTTP, passes on
//! packets that it cannot read, and keeps nothing.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use iroh_relay::server::{RelayConfig, Server, ServerConfig};

fn main() -> Result<()> {
    let address = std::env::args().nth(1).unwrap_or_else(|| "127.0.0.1:3340".into());
    let address: SocketAddr =
        address.parse().with_context(|| format!("{address} is not an address such as 127.0.0.1:3340"))?;
    let mut config = ServerConfig::default();
    config.relay = Some(RelayConfig::new(address));
    tokio::runtime::Runtime::new()?.block_on(async {
        let mut server =
            Server::spawn(config).await.with_context(|| format!("cannot listen on {address}"))?;
        println!("http://{}", server.http_addr().context("the relay has no address")?);
        Ok(server.join().await??)
    })
}
