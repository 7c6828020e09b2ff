//! Usage: bindings WASM FOLDER NAME
//!
//! wasm-bindgen's last step. Its version must be the library's, which one lock file sees to. The module is
//! then packed with xz, since most servers offer only gzip, which leaves it almost half as large again.

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use std::error::Error;
use std::fs::File;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder, name] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give the WebAssembly file, and a folder and a name for the result".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name(name).web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?;

    let mut options = XzOptions::with_preset(6);
    options.set_check_sum_type(CheckType::Crc32);
    let mut packer = XzWriter::new(File::create(format!("{folder}/{name}.wasm.xz"))?, options)?;
    std::io::copy(&mut File::open(format!("{folder}/{name}_bg.wasm"))?, &mut packer)?;
    Ok(packer.finish().map(drop)?)
}
