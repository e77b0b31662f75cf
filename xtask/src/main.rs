//! `cargo xtask`: the project's chores, and `dune-verify` for everything else.

/// A long chore goes on, and keeps its results, even if nobody reads its output any more.
macro_rules! say {
    ($($text:tt)*) => {{
        _ = std::io::Write::write_fmt(&mut std::io::stdout(), format_args!("{}\n", format_args!($($text)*)));
    }};
}

#[cfg(feature = "bindgen")]
mod bindings;
mod faults;
mod instrumented;
mod mutants;

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use anyhow::{Context, Result};

/// The commands of the feature `basic-cli`. They spend their time in the core crate.
const BASIC_COMMANDS: [&str; 3] = ["verify", "fuzz", "play"];
/// This halves a first build. A full one then reuses every crate but the last.
const BASIC_BUILD: [&str; 3] = [
    "--no-default-features",
    "--features=basic-cli",
    "--config=profile.release.package.dune-verify.opt-level=0",
];

fn main() -> ExitCode {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let result = match arguments.first().and_then(|command| command.to_str()) {
        #[cfg(feature = "bindgen")]
        Some("bindgen") => bindings::run(&arguments[1..]),
        // Only this chore needs bindgen, so nobody else waits for it to compile.
        #[cfg(not(feature = "bindgen"))]
        Some("bindgen") => hand_over(
            cargo("run").args(["--package=xtask", "--features=bindgen", "--"]).args(&arguments),
        ),
        _ if env::var_os(instrumented::AS_COMPILER).is_some() => instrumented::compile(&arguments),
        Some("boundaries") => instrumented::search(&arguments[1..]),
        Some("faults") => faults::run(&arguments[1..]),
        Some("mutants") => mutants::run(&arguments[1..]),
        _ => run_product(&arguments),
    };
    result.unwrap_or_else(|error| {
        _ = writeln!(std::io::stderr(), "error: {error:#}");
        ExitCode::from(2)
    })
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

fn target_folder() -> PathBuf {
    env::var_os("CARGO_TARGET_DIR").map_or_else(|| root().join("target"), PathBuf::from)
}

fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.arg(subcommand).arg("--manifest-path").arg(root().join("Cargo.toml"));
    // The outer cargo's variables would look like changed settings, and cause rebuilds.
    for (name, _) in
        env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_PKG_"))
    {
        command.env_remove(name);
    }
    command
}

fn run_product(arguments: &[OsString]) -> Result<ExitCode> {
    let mut command = cargo("run");
    command.args(["--release", "--package=dune-verify"]);
    let is_basic = arguments.first().is_some_and(|it| BASIC_COMMANDS.iter().any(|name| it == name));
    command.args(BASIC_BUILD.iter().filter(|_| is_basic));
    // The first build of each sort takes a minute or more, and should not look like a hang.
    let mark = target_folder().join(if is_basic { "built-basic" } else { "built-full" });
    command.args(mark.exists().then_some("--quiet"));
    _ = fs::create_dir_all(target_folder()).and_then(|()| fs::write(mark, ""));
    command.arg("--").args(arguments).env("DUNE_VERIFY_COMMAND", "cargo xtask");
    command.env("DUNE_VERIFY_FIXTURES", root().join("fixtures"));
    let vendored = root().join("vendor/opendune");
    if vendored.join("bin/opendune").is_file() && env::var_os("OPENDUNE_DIR").is_none() {
        command.env("OPENDUNE_DIR", vendored);
    }
    hand_over(&mut command)
}

/// Becomes the command where it can, so that signals and the exit status are its own.
fn hand_over(command: &mut Command) -> Result<ExitCode> {
    #[cfg(unix)]
    let status =
        Err::<std::process::ExitStatus, _>(std::os::unix::process::CommandExt::exec(command));
    #[cfg(not(unix))]
    let status = command.status();
    Ok(ExitCode::from(status.context("can't run cargo")?.code().unwrap_or(2) as u8))
}
