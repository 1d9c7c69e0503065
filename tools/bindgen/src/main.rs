//! Usage: bindgen MODULE FOLDER. Writes `game.js`, its types and `game_bg.wasm` there.

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let (module, folder) = arguments.next().zip(arguments.next()).context("name a module and a folder")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("game").web(true)?.typescript(true).remove_name_section(true);
    bindgen.remove_producers_section(true).omit_default_module_path(true).generate(folder)
}
