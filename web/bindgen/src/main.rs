//! `minruler-bindgen WASM FOLDER` does what `wasm-bindgen --target web` would, and takes far less time to build.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { bail!("usage: minruler-bindgen WASM FOLDER") };
    Bindgen::new()
        .input_path(wasm)
        .out_name("solver")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
