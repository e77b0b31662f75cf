use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use dune_core::recorded::recording::MANIFEST;
use dune_core::recorded::{self, Files, Recording};
use dune_core::support::files::write_whole;
use dune_core::support::terminal::say;
use dune_core::support::text::program;

use crate::claims;
use crate::cli::options::{JobsOption, OracleOptions, fixtures_folder};
use crate::input::shipped;
use crate::report::snapshot_of;

/// Rewrite the recordings from a live OpenDUNE, or check that they are what it answers
#[derive(Args)]
#[command(mut_arg("recorded", OracleOptions::hide_recorded))]
pub struct Record {
    /// Compare, and write nothing
    #[arg(long)]
    check: bool,
    /// The folder to write `recorded` into [default: the repository's fixtures]
    #[arg(long, value_name = "DIR", conflicts_with = "check")]
    out: Option<PathBuf>,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    oracle: OracleOptions,
}

impl Record {
    pub fn run(self) -> Result<bool> {
        let (build, oracle) = self.oracle.needed_for("`record`")?;
        let make = || {
            self.jobs.within(|| {
                let mut recording = recorded::make(
                    &build,
                    [shipped::examples()?, shipped::regressions()?],
                    snapshot_of,
                )?;
                recording.write(claims::RECORDING, &claims::record(&oracle)?).map(|()| recording)
            })
        };
        if self.check {
            let kept = shipped::recording()?;
            let fresh = make()?;
            let differing = kept.differing_files(&fresh);
            match differing[..] {
                [] => say!("The recordings are what {oracle} answers."),
                _ => say!(
                    "These recordings are not what {oracle} answers:\n  {}\nTo rewrite them: {} record",
                    differing.join("\n  "),
                    program()
                ),
            }?;
            return Ok(differing.is_empty());
        }
        let fixtures = fixtures_folder(self.out.clone())?;
        let files = make()?.into_files()?;
        replace_folder(&fixtures, &files)
            .with_context(|| format!("can't write into {}", fixtures.display()))?;
        let kilobytes = files.values().map(Vec::len).sum::<usize>() / 1000;
        say!(
            "Recorded {oracle}: {} files, {kilobytes} kB, in {}",
            files.len(),
            fixtures.join("recorded").display()
        )?;
        Ok(true)
    }
}

/// Swaps the whole folder in one step, so that an interruption leaves the old one or the new one.
fn replace_folder(fixtures: &Path, files: &Files) -> Result<()> {
    let recorded = fixtures.join("recorded");
    let listed = Recording::listed_in(&fs::read(recorded.join(MANIFEST)).unwrap_or_default());
    for entry in fs::read_dir(&recorded).into_iter().flatten() {
        let name = entry?.file_name().to_string_lossy().into_owned();
        anyhow::ensure!(
            listed.contains(&name),
            "its `recorded` folder holds something other than a recording: {name}"
        );
    }
    fs::create_dir_all(&recorded)?;
    let staging = tempfile::Builder::new().prefix(".recording").tempdir_in(fixtures)?;
    let draft = staging.path().join("recorded");
    files.iter().try_for_each(|(name, bytes)| write_whole(&draft.join(name), bytes.as_slice()))?;
    // Only Linux has a live oracle, so no other system gets this far.
    #[cfg(target_os = "linux")]
    rustix::fs::renameat_with(
        rustix::fs::CWD,
        &draft,
        rustix::fs::CWD,
        &recorded,
        rustix::fs::RenameFlags::EXCHANGE,
    )?;
    Ok(())
}
