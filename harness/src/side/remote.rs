//! OpenDUNE in a worker process, which is replaced when it dies.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use dune_engine::observe::Part;
use opendune_ffi::Build;
use opendune_ffi::worker::{Death, Worker};
use serde::de::DeserializeOwned;

use super::{Answer, Request, Side};
use crate::case::Case;

pub struct Remote {
    build: Build,
    /// Where an instrumented build leaves its counts when the worker ends.
    counts: Option<PathBuf>,
    worker: Option<Worker>,
}

impl Remote {
    pub fn new(build: &Build) -> Self {
        Self { build: build.clone(), counts: None, worker: None }
    }

    pub fn counting_into(build: &Build, folder: PathBuf) -> Self {
        Self { counts: Some(folder), ..Self::new(build) }
    }

    /// The inner error is the game's doing. A worker killed from outside is just replaced.
    pub fn ask<Reply: DeserializeOwned>(
        &mut self,
        request: &Request,
    ) -> Result<Result<Reply, Death>> {
        for _ in 0..5 {
            let mut worker = self.worker.take().map_or_else(|| self.start(), Ok)?;
            match worker.ask(request) {
                Ok(reply) => {
                    self.worker = Some(worker);
                    return Ok(Ok(reply));
                }
                Err(Death::Killed) => {}
                Err(death) => return Ok(Err(death)),
            }
        }
        bail!("the worker process keeps being killed; is the machine out of memory?")
    }

    /// For requests that the game is expected to survive.
    pub fn demand<Reply: DeserializeOwned>(&mut self, request: &Request) -> Result<Reply> {
        match self.ask(request)? {
            Ok(reply) => Ok(reply),
            Err(death) => bail!("{} {death}; `verify` will find the case", self.build.identity()),
        }
    }

    fn start(&self) -> Result<Worker> {
        // This name still works after a rebuild has replaced the program's file.
        let mut command =
            Command::new(if cfg!(test) { tested_program()? } else { "/proc/self/exe".into() });
        command.arg("worker");
        if let Some(folder) = &self.counts {
            command.env("GCOV_PREFIX", folder).env("GCOV_PREFIX_STRIP", "0");
        }
        let mut worker = Worker::start(command, &self.build)?;
        let names: Vec<Vec<String>> = worker.ask(&Request::FieldNames).unwrap_or_default();
        let same = Part::ALL.iter().map(|part| part.fields()).eq(names.iter().map(Vec::as_slice));
        ensure!(
            same,
            "the adapter's fields are not the engine's; compare fields.h with the engine's `observe` module"
        );
        Ok(worker)
    }
}

/// A unit test runs from `deps`, one folder below the program.
fn tested_program() -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name("../dune-verify"))
}

impl Side for Remote {
    fn run(&mut self, case: &Case) -> Result<Answer> {
        Ok(self.ask(&Request::Run(case.clone().into()))?.map_or_else(Answer::Died, Answer::Outcome))
    }
}
