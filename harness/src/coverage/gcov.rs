//! Runs cases on an instrumented build, and reads what they reached from gcov.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use dune_core::sides::{Launch, Remote, Request};
use dune_core::support::tools;
use opendune_ffi::Build;
use serde::Deserialize;
use serde::de::IgnoredAny;
use walkdir::WalkDir;

const ADVICE: &str =
    "`coverage` needs the gcov of the GCC (9 or later) that built OpenDUNE; install it or set GCOV";

/// A line, or one of the branches on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    /// Below the checkout's `src`.
    pub file: &'static str,
    pub line: u32,
    pub branch: Option<usize>,
}

#[derive(Default)]
pub struct Reach {
    /// Every point, with the function that it is in.
    pub functions: BTreeMap<Point, String>,
    pub ran: BTreeSet<Point>,
}

impl Reach {
    pub fn merged(mut self, other: Self) -> Self {
        self.functions.extend(other.functions);
        self.ran.extend(other.ran);
        self
    }

    pub fn points(&self, is_wanted: impl Fn(&Point, &str) -> bool) -> Vec<Point> {
        self.functions.iter().filter(|(at, name)| is_wanted(at, name)).map(|it| *it.0).collect()
    }

    fn read(&mut self, file: &'static str, counts: &Path) -> Result<()> {
        let flags = ["--json-format", "--stdout", "--branch-probabilities"];
        let report: Report = serde_json::from_str(&tools::run("gcov", &flags, counts)?)?;
        let own = report.files.into_iter().filter(|source| source.file.ends_with(".c"));
        for line in own.flat_map(|source| source.lines) {
            let branches = line.branches.iter().enumerate().map(|(n, it)| (Some(n), it.count));
            for (branch, count) in [(None, line.count)].into_iter().chain(branches) {
                let point = Point { file, line: line.line_number, branch };
                self.functions.entry(point).or_insert_with(|| line.function_name.clone());
                self.ran.extend((count > 0).then_some(point));
            }
        }
        Ok(())
    }
}

pub struct Instrumented {
    pub build: Build,
    pub checkout: PathBuf,
}

impl Instrumented {
    /// Runs requests in a fresh worker, whose counts go to a scratch folder when it ends.
    pub fn measure(&self, requests: &[Request]) -> Result<Reach> {
        let scratch = tempfile::tempdir()?;
        let launch = Launch { counts: Some(scratch.path().to_owned()), ..Launch::default() };
        let mut worker = Remote::launch(&self.build, launch);
        requests.iter().try_for_each(|request| worker.demand::<IgnoredAny>(request).map(drop))?;
        drop(worker);
        let mut written = WalkDir::new(&scratch).into_iter().flatten().map(|it| it.into_path());
        let objects = written.find(|folder| folder.join("opendune.gcda").exists());
        let objects = objects.context("the build wrote no coverage counts")?;
        // The counts mirror the folder that the build was made in, which may since have moved.
        let notes = self.checkout.join("objs").join(objects.file_name().unwrap_or_default());
        let mut reach = Reach::default();
        for file in super::listed::measured_files() {
            let counts = objects.join(file).with_extension("gcda");
            let note = notes.join(file).with_extension("gcno");
            if counts.exists() {
                let copied = fs::copy(&note, counts.with_extension("gcno"));
                copied.with_context(|| format!("can't read {}", note.display()))?;
                reach.read(file, &counts).context(ADVICE)?;
            }
        }
        Ok(reach)
    }
}

#[derive(Deserialize)]
struct Report {
    files: Vec<Source>,
}

#[derive(Deserialize)]
struct Source {
    file: String,
    lines: Vec<Line>,
}

#[derive(Deserialize)]
struct Line {
    line_number: u32,
    #[serde(default)]
    function_name: String,
    count: u64,
    branches: Vec<Branch>,
}

#[derive(Deserialize)]
struct Branch {
    count: u64,
}
