//! Usage: bindings WASM FOLDER
//!
//! wasm-bindgen's last step. Its version must be the library's, which one lock file sees to.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("give the WebAssembly file, and a folder for the result".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("typein").web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?)
}
