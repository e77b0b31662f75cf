use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use dune_core::recorded::recording::MANIFEST;
use dune_core::recorded::{self, Files, Recording};
use dune_core::rules::RULES;
use dune_core::support::files::write_whole;
use dune_core::support::terminal::say;
use dune_core::support::text::program;
#[cfg(target_os = "linux")]
use rustix::fs::{CWD, RenameFlags, renameat_with};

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
            let cases = [shipped::examples()?, shipped::regressions(RULES)?];
            let mut recording = recorded::make(&build, cases, snapshot_of)?;
            recording.write(claims::RECORDING, &claims::record(&oracle)?).map(|()| recording)
        };
        if self.check {
            let (kept, fresh) = (shipped::recording()?, self.jobs.within(make)?);
            let (differing, program) = (kept.differing_files(&fresh).join("\n  "), program());
            if differing.is_empty() {
                say!("The recordings are what {oracle} answers.")?;
            } else {
                say!("These recordings are not what {oracle} answers:\n  {differing}")?;
                say!("To rewrite them: {program} record")?;
            }
            return Ok(differing.is_empty());
        }
        let fixtures = fixtures_folder(self.out)?;
        let (files, shown) = (self.jobs.within(make)?.into_files()?, fixtures.display());
        replace_folder(&fixtures, &files).with_context(|| format!("can't write into {shown}"))?;
        let (count, kilobytes) =
            (files.len(), files.values().map(|it| it.len()).sum::<usize>() / 1000);
        say!("Recorded {oracle}: {count} files, {kilobytes} kB, in {shown}/recorded")?;
        Ok(true)
    }
}

/// Swaps the whole folder in one step, so that an interruption leaves the old one or the new one.
fn replace_folder(fixtures: &Path, files: &Files) -> Result<()> {
    let recorded = fixtures.join("recorded");
    let listed = Recording::listed_in(&fs::read(recorded.join(MANIFEST)).unwrap_or_default());
    for entry in fs::read_dir(&recorded).into_iter().flatten() {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let is_ours = listed.contains(&name);
        ensure!(is_ours, "its `recorded` folder holds something other than a recording: {name}");
    }
    fs::create_dir_all(&recorded)?;
    let staging = tempfile::Builder::new().prefix(".recording").tempdir_in(fixtures)?;
    let draft = staging.path().join("recorded");
    files.iter().try_for_each(|(name, bytes)| write_whole(&draft.join(name), bytes.as_ref()))?;
    // Only Linux has a live oracle, so no other system gets this far.
    #[cfg(target_os = "linux")]
    renameat_with(CWD, &draft, CWD, &recorded, RenameFlags::EXCHANGE)?;
    Ok(())
}
