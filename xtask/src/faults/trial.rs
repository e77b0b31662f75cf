//! Runs the search on a copy of the executable that has some faults.
//!
//! A search that finds nothing takes its whole time, so the faults that are not found at once are all put
//! into one copy. A case that then differs is tried on fewer and fewer of them, until one alone is to blame.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use super::Fault;

/// What each fault gets by itself.
const AT_ONCE: Duration = Duration::from_secs(1);

pub struct Trial {
    /// A checkout with the real one's headers, in which the executable can be replaced.
    scratch: PathBuf,
    original: Vec<u8>,
    program: PathBuf,
    /// The command, and its flags.
    search: Vec<OsString>,
}

pub struct Finding {
    pub time: Duration,
    /// None if the game could not even be run.
    pub case: Option<PathBuf>,
}

impl Trial {
    pub fn new(checkout: &Path, program: PathBuf, search: Vec<OsString>) -> Result<Self> {
        let scratch = crate::target_folder().join(format!("faults-{}", std::process::id()));
        let trial =
            Self { scratch, original: fs::read(checkout.join("bin/opendune"))?, program, search };
        fs::create_dir_all(trial.scratch.join("bin"))?;
        let files = ["src", "include"].into_iter().flat_map(|it| WalkDir::new(checkout.join(it)));
        for file in files.flatten().filter(|it| it.file_type().is_file()) {
            let copy = trial.scratch.join(file.path().strip_prefix(checkout)?);
            fs::create_dir_all(copy.parent().unwrap_or(&trial.scratch))?;
            fs::copy(file.path(), copy)?;
        }
        // This compiles the adapter too, which no fault's time should include.
        let works = trial.command(&[])?.args(["verify", "rng", "--cases", "1"]).status()?.success();
        ensure!(works, "`verify rng` fails on this checkout with no fault in it");
        Ok(trial)
    }

    /// Tells of each fault that is found. It fails if a case differs with no fault at all.
    pub fn find_all<'a>(
        &self,
        faults: &'a [Fault],
        tell: &mut impl FnMut(&'a Fault, &Finding),
    ) -> Result<()> {
        let mut rest = Vec::new();
        for fault in faults {
            match self.search(&[fault], Some(AT_ONCE))? {
                Some(finding) => self.check_blame(&finding).map(|()| tell(fault, &finding))?,
                None => rest.push(fault),
            }
        }
        self.find_among(rest, tell)
    }

    fn find_among<'a>(
        &self,
        mut faults: Vec<&'a Fault>,
        tell: &mut impl FnMut(&'a Fault, &Finding),
    ) -> Result<()> {
        while !faults.is_empty()
            && let Some(finding) = self.search(&faults, None)?
        {
            self.check_blame(&finding)?;
            match self.culprit(&faults, &finding)? {
                Some(place) => tell(faults.remove(place), &finding),
                None => self.find_among(faults.split_off(faults.len() / 2), tell)?,
            }
        }
        Ok(())
    }

    fn check_blame(&self, finding: &Finding) -> Result<()> {
        let Some(case) = &finding.case else { return Ok(()) };
        let text = fs::read_to_string(case)?;
        ensure!(!self.differs(&[], case)?, "this case differs with no fault in the game:\n{text}");
        Ok(())
    }

    /// None if the case differs only with several of the faults together.
    fn culprit(&self, faults: &[&Fault], finding: &Finding) -> Result<Option<usize>> {
        let mut suspects = 0..faults.len();
        let Some(case) = finding.case.as_ref().filter(|_| faults.len() > 1) else {
            return Ok((faults.len() == 1).then_some(0));
        };
        while suspects.len() > 1 {
            let (start, middle) = (suspects.start, suspects.start.midpoint(suspects.end));
            suspects = if self.differs(&faults[start..middle], case)? {
                start..middle
            } else {
                middle..suspects.end
            };
        }
        Ok(self.differs(&faults[suspects.clone()], case)?.then_some(suspects.start))
    }

    fn differs(&self, faults: &[&Fault], case: &Path) -> Result<bool> {
        let status =
            self.command(faults)?.arg("run").arg(case).args(["--format", "json"]).status()?;
        // A case that is refused after the point of its difference gives 2 on the sound game.
        Ok(status.code() == Some(1))
    }

    /// A failing case is saved as soon as it is found, so the folder is watched.
    fn search(&self, faults: &[&Fault], limit: Option<Duration>) -> Result<Option<Finding>> {
        let (out, kept) = (self.scratch.join("out"), self.scratch.join("case.toml"));
        _ = fs::remove_dir_all(&out);
        let mut child = self.command(faults)?.args(&self.search).arg("--out").arg(&out).spawn()?;
        let started = Instant::now();
        let finding = loop {
            let (status, time) = (child.try_wait()?, started.elapsed());
            let files = fs::read_dir(&out).into_iter().flatten().flatten().map(|it| it.path());
            if let Some(case) =
                files.into_iter().find(|it| it.extension().is_some_and(|it| it == "toml"))
            {
                fs::copy(case, &kept)?;
                break Some(Finding { time, case: Some(kept) });
            } else if status.is_some() || limit.is_some_and(|limit| time > limit) {
                break status
                    .filter(|it| it.code() == Some(2))
                    .map(|_| Finding { time, case: None });
            }
            thread::sleep(Duration::from_millis(5));
        };
        child.kill().and_then(|()| child.wait())?;
        Ok(finding)
    }

    fn command(&self, faults: &[&Fault]) -> Result<Command> {
        let mut faulty = self.original.clone();
        for (offset, bytes) in faults.iter().flat_map(|it| &it.patch) {
            faulty[*offset..][..bytes.len()].copy_from_slice(bytes);
        }
        fs::write(self.scratch.join("bin/opendune"), faulty)?;
        let mut command = Command::new(&self.program);
        command
            .env("OPENDUNE_DIR", &self.scratch)
            .env("DUNE_VERIFY_CACHE", self.scratch.join("cache"));
        command.stdout(Stdio::null()).stderr(Stdio::null());
        Ok(command)
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        _ = fs::remove_dir_all(&self.scratch);
    }
}
