//! Builds and runs the search for boundaries, with an engine that reports each of its comparisons.

use std::env;
use std::ffi::OsString;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};

/// It is set while cargo calls this program in the compiler's place.
pub const AS_COMPILER: &str = "DUNE_VERIFY_XTASK_AS_COMPILER";
/// LLVM's own instrumentation for fuzzers.
const FLAGS: [&str; 4] = [
    // A helper that is inlined has edges of its own in each caller.
    "-Cllvm-args=-inline-threshold=800",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=1",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
];

pub fn search(arguments: &[OsString]) -> Result<ExitCode> {
    let mut command = crate::cargo("run");
    command.args(["--release", "--package=boundaries", "--"]).args(arguments);
    command.env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?).env(AS_COMPILER, "1");
    crate::hand_over(&mut command)
}

/// Cargo can't give flags to one crate of a build, but a wrapper around the compiler can.
pub fn compile(arguments: &[OsString]) -> Result<ExitCode> {
    let (compiler, arguments) = arguments.split_first().context("cargo names the compiler")?;
    let is_engine = arguments.windows(2).any(|two| two == ["--crate-name", "dune_engine"]);
    crate::hand_over(
        Command::new(compiler).args(arguments).args(FLAGS.iter().filter(|_| is_engine)),
    )
}
