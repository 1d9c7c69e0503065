//! The crates' arrows run one way, as docs/code/README.md draws them.

use std::process::Command;

use serde_json::Value;

use crate::support::{Finished, repository};

/// From the bottom up. A crate may use only those in the layers before its own.
const LAYERS: [&[&str]; 13] = [
    &["paperwick_api", "paperwick_ron", "paperwick_bindgen", "paperwick_relay"],
    &["paperwick_base", "paperwick_reference", "paperwick_net"],
    &["paperwick_rulebook", "paperwick_animation", "paperwick_mods"],
    &["paperwick_look", "paperwick_link"],
    &["paperwick_content"],
    &["paperwick_state"],
    &["paperwick_query"],
    // The reloadable modules. None links another, so an edit rebuilds only its own.
    &[
        "game_logic",
        "paperwick_modes",
        "paperwick_fighter_ai",
        "paperwick_view",
        "paperwick_ui",
        "paperwick_session",
    ],
    &["paperwick_linked"],
    &["paperwick_app"],
    &["paperwick_audio", "paperwick_render"],
    &["paperwick_reload"],
    &["paperwick", "paperwick_web", "paperwick_worklet"],
];
/// Only the top layer may name these.
const PLATFORM: [&str; 3] = ["sdl2", "egui", "egui_glow"];

#[test]
fn each_crate_uses_only_those_below_it_and_only_the_host_uses_the_platform() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version", "1"]).current_dir(repository());
    let metadata: Value = serde_json::from_str(&Finished::of(&mut cargo).succeeded().stdout).unwrap();
    let layer = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name));
    let packages = metadata["packages"].as_array().unwrap();
    assert_eq!(packages.len(), LAYERS.concat().len());
    for package in packages {
        let name = package["name"].as_str().unwrap();
        let own = layer(name).unwrap_or_else(|| panic!("{name} is in no layer"));
        for used in package["dependencies"].as_array().unwrap().iter().filter(|it| it["kind"] != "dev") {
            let used = used["name"].as_str().unwrap();
            assert!(layer(used).is_none_or(|other| other < own), "{name} may not use {used}");
            assert!(name == "paperwick" || !PLATFORM.contains(&used), "{name} may not use {used}");
        }
    }
}
