//! The browser's tests run what it writes. Having this one has Cargo build it for them.

use std::process::Command;

#[test]
fn a_file_that_is_no_module_is_refused() {
    let output = Command::new(env!("CARGO_BIN_EXE_bindgen"))
        .args(["Cargo.toml", env!("CARGO_TARGET_TMPDIR")])
        .output()
        .unwrap();
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("Cargo.toml"));
}
