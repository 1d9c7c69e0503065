//! The game's own tests play through the relay. Having this one has Cargo build it for them.

use std::net::TcpListener;
use std::process::Command;

#[test]
fn an_address_that_is_none_or_is_taken_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    for address in ["nowhere".to_owned(), taken.local_addr().unwrap().to_string()] {
        let output = Command::new(env!("CARGO_BIN_EXE_relay")).arg(&address).output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains(&address));
    }
}
