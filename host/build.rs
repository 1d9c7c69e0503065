//! Gives the Windows executable its icon.

use std::path::Path;
use std::{env, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let icon = Path::new("../assets/icon/paperwick.ico");
        println!("cargo::rerun-if-changed={}", icon.display());
        let mut resource = winresource::WindowsResource::new();
        resource.set_icon(&icon.to_string_lossy()).set("ProductName", "Paperwick");
        resource.set("FileDescription", "Paperwick").compile()?;
    }
    Ok(())
}
