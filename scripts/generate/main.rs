//! The build script. It writes the code that follows from the messages and from the experiments' folders.

mod catalogue;
mod messages;

use std::{env, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    println!("cargo::rerun-if-changed={}", catalogue::LIST);
    let list = fs::read_to_string(catalogue::LIST)?;
    let has_feature = |name: &str| env::var_os(format!("CARGO_FEATURE_{}", name.to_uppercase())).is_some();
    let (built, left_out): (Vec<_>, Vec<_>) =
        catalogue::read(&list).into_iter().partition(|listed| listed.is_in(has_feature));
    let mut unneeded: Vec<_> = left_out.iter().map(|listed| listed.folder).collect();
    unneeded.extend((env::var("CARGO_CFG_TARGET_ARCH")? == "wasm32").then_some("cli"));

    fs::write(folder.join("messages.rs"), messages::code(&unneeded)?)?;
    let definitions: String = built.iter().map(|listed| format!("&{}::DEFINITION,", listed.folder)).collect();
    Ok(fs::write(folder.join("catalogue.rs"), format!("[{definitions}]"))?)
}
