//! Generates the Rust side of the adapter's header. The result is committed, so users need no libclang.

use std::ffi::OsString;
use std::fs;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

const BINDINGS: &str = "opendune-ffi/src/bindings.rs";

pub fn run(arguments: &[OsString]) -> Result<ExitCode> {
    let check = match arguments {
        [] => false,
        [flag] if flag == "--check" => true,
        _ => bail!("usage: cargo xtask bindgen [--check]"),
    };
    let header = crate::root().join("opendune-ffi/adapter/adapter.h");
    let builder = bindgen::builder()
        .header(header.to_string_lossy())
        .allowlist_item("dv_.*")
        .rustified_enum("dv_.*")
        .dynamic_library_name("Adapter")
        .dynamic_link_require_all(true)
        .wrap_unsafe_ops(true)
        .layout_tests(false)
        .disable_header_comment()
        .raw_line("// Generated from adapter/adapter.h by `cargo xtask bindgen`.");
    // bindgen panics when it finds no libclang.
    let generated = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| builder.generate()));
    let fresh = generated.ok().context("bindgen needs libclang; install it")??.to_string();
    let path = crate::root().join(BINDINGS);
    if !check {
        fs::write(path, fresh)?;
    } else if fs::read_to_string(path)? != fresh {
        say!("{BINDINGS} is out of date. Run: cargo xtask bindgen");
        return Ok(ExitCode::FAILURE);
    }
    say!("{BINDINGS} matches the header.");
    Ok(ExitCode::SUCCESS)
}
