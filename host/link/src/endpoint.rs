//! The keys that a code stands for, and an endpoint that uses only the relays that it is given.

use iroh::RelayConfig;
use iroh::endpoint::{QuicTransportConfig, presets};
use iroh::{Endpoint, EndpointId, NetReportConfig, RelayMode, RelayUrl, SecretKey};
use paperwick_net::Code;

pub const ALPN: &[u8] = b"paperwick/1";

/// So no look-up service is needed: whoever has the code knows whom to call.
pub fn host_key(code: Code) -> SecretKey {
    SecretKey::from_bytes(&blake3::derive_key("paperwick 2027 room key", &code.secret().to_le_bytes()))
}

/// Shows that `caller` has the code. A relay knows whom to call too, and must not get in.
pub fn proof(code: Code, caller: EndpointId) -> blake3::Hash {
    let key = blake3::derive_key("paperwick 2027 room proof", &code.secret().to_le_bytes());
    blake3::keyed_hash(&key, caller.as_bytes())
}

/// In the order that a code counts them.
pub fn relays(given: &[String]) -> Result<Vec<RelayUrl>, String> {
    use iroh::defaults::prod::{
        AP_RELAY_HOSTNAME, EU_RELAY_HOSTNAME, NA_EAST_RELAY_HOSTNAME, NA_WEST_RELAY_HOSTNAME,
    };
    let public = [NA_EAST_RELAY_HOSTNAME, NA_WEST_RELAY_HOSTNAME, EU_RELAY_HOSTNAME, AP_RELAY_HOSTNAME];
    let urls =
        if given.is_empty() { public.map(|host| format!("https://{host}")).into() } else { given.to_vec() };
    if urls.len() > Code::MOST_RELAYS {
        return Err(format!(
            "There may be {} relays at most, and the settings have {}.",
            Code::MOST_RELAYS,
            urls.len()
        ));
    }
    let parse = |url: &String| {
        let parsed = url.parse::<RelayUrl>().ok().filter(|it| matches!(it.scheme(), "http" | "https"));
        parsed
            .ok_or_else(|| format!("The relay {url} is not an address that begins with http:// or https://"))
    };
    urls.iter().map(parse).collect()
}

/// One with no certificate cannot tell a peer its address by QUIC, and asking it would hold each call up for seconds.
fn configured(relay: &RelayUrl) -> RelayConfig {
    let usual = RelayConfig::from(relay.clone());
    RelayConfig::new(relay.clone(), usual.quic.filter(|_| relay.scheme() == "https"))
}

pub async fn bind(key: SecretKey, relays: &[RelayUrl]) -> Result<Endpoint, String> {
    let mut report = NetReportConfig::default();
    report.captive_portal_check = false;
    let transport = QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(1_u8.into())
        .max_concurrent_uni_streams(0_u8.into())
        .datagram_receive_buffer_size(Some(64 << 10))
        // An old input is worth nothing once a newer datagram has it too.
        .datagram_send_buffer_size(4 << 10);
    let builder = Endpoint::builder(presets::Minimal)
        .secret_key(key)
        .alpns(vec![ALPN.into()])
        .relay_mode(RelayMode::Custom(relays.iter().map(configured).collect()))
        .net_report_config(report)
        .transport_config(transport.build());
    #[cfg(not(target_family = "wasm"))]
    let builder = confined(builder, relays)?;
    builder.bind().await.map_err(|error| format!("The network cannot be used: {error}"))
}

#[cfg(not(target_family = "wasm"))]
fn confined(
    builder: iroh::endpoint::Builder,
    relays: &[RelayUrl],
) -> Result<iroh::endpoint::Builder, String> {
    use std::net::Ipv4Addr;

    let builder = builder
        .dns_resolver(iroh::dns::DnsResolver::builder().with_system_defaults().disable_fallback().build());
    let is_here = |relay: &RelayUrl| {
        relay.host_str().is_some_and(|host| {
            host == "localhost" || host.parse().is_ok_and(|it: Ipv4Addr| it.is_loopback())
        })
    };
    if !relays.iter().all(is_here) {
        return Ok(builder);
    }
    // Nobody elsewhere can reach that relay, so nothing need leave this machine.
    builder.clear_ip_transports().bind_addr((Ipv4Addr::LOCALHOST, 0)).map_err(|error| error.to_string())
}
