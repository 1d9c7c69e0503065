//! Fingerprints this crate's source, so that a host can refuse a library that speaks another dialect.

mod fingerprint;

fn main() -> std::io::Result<()> {
    fingerprint::publish("API_FINGERPRINT", &["src"])
}
