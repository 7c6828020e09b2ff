//! Usage: bindings WASM FOLDER NAME
//!
//! wasm-bindgen's last step. Its version must be the library's, which one lock file sees to.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give the WebAssembly file, and a folder and a name for the result".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name(name).web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?)
}
