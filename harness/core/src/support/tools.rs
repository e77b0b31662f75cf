//! Other people's programs, such as `objdump`.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

/// What a program prints of a file. A variable with its name in capitals may name another.
pub fn run(name: &str, flags: &[&str], file: &Path) -> Result<String> {
    let program = env::var_os(name.to_uppercase()).unwrap_or(name.into());
    let output = Command::new(program).args(flags).arg(file).env("LC_ALL", "C").output()?;
    ensure!(output.status.success(), "it said: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
