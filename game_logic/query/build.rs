//! Fingerprints the source of the types that cross between modules, so that two builds are never mixed.

#[path = "../api/fingerprint.rs"]
mod fingerprint;

const SHARED: [&str; 9] = [
    "src",
    "../api/src",
    "../state/src",
    "../../content/src",
    "../../content/animation/src",
    "../../content/base/src",
    "../../content/look/src",
    "../../content/rules/src",
    "../../content/syntax/src",
];

fn main() -> std::io::Result<()> {
    fingerprint::publish("LAYOUT_FINGERPRINT", &SHARED)
}
