//! Runs cases on an instrumented build, and reads what they reached from gcov.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use dune_core::sides::{Launch, Remote, Request};
use opendune_ffi::Build;
use serde::Deserialize;
use serde::de::IgnoredAny;

/// The files that hold the simulation, below the checkout's `src`.
const SOURCES: &[&str] = &[
    "structure",
    "unit",
    "map",
    "house",
    "object",
    "tile",
    "tools",
    "scenario",
    "ini",
    "string",
    "team",
    "opendune",
    "animation",
    "explosion",
    "pool/house",
    "pool/structure",
    "pool/team",
    "pool/unit",
    "script/general",
    "script/script",
    "script/structure",
    "script/team",
    "script/unit",
];

/// A line, or one of the branches on it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub file: &'static str,
    pub line: u32,
    pub branch: Option<usize>,
}

impl Point {
    /// As in `structure.c:748`.
    pub fn place(&self) -> String {
        format!("{}.c:{}", self.file, self.line)
    }
}

/// Every point, with its function and whether it ran.
#[derive(Default)]
pub struct Reach(pub BTreeMap<Point, (String, bool)>);

impl Reach {
    pub fn ran(&self, point: &Point) -> bool {
        self.0.get(point).is_some_and(|(_, ran)| *ran)
    }

    pub fn merged(mut self, other: Self) -> Self {
        for (point, (function, ran)) in other.0 {
            self.0.entry(point).or_insert((function, false)).1 |= ran;
        }
        self
    }
}

pub struct Instrumented {
    pub build: Build,
    pub checkout: PathBuf,
}

impl Instrumented {
    /// Runs requests in a fresh worker, whose counts go to a scratch folder when it ends.
    pub fn measure(&self, requests: impl IntoIterator<Item = Request>) -> Result<Reach> {
        let scratch = tempfile::tempdir()?;
        let mut worker = Remote::launch(
            &self.build,
            Launch { counts: Some(scratch.path().to_owned()), ..Launch::default() },
        );
        requests
            .into_iter()
            .try_for_each(|request| worker.demand::<IgnoredAny>(&request).map(drop))?;
        drop(worker);
        let mut reach = Reach::default();
        let objects =
            objects_folder(scratch.path()).context("the build wrote no coverage counts")?;
        // The counts mirror the folder that the build was made in, which may since have moved.
        let notes = self.checkout.join("objs").join(objects.file_name().unwrap_or_default());
        for &file in SOURCES {
            let (counts, note) = (objects.join(format!("{file}.gcda")), format!("{file}.gcno"));
            if counts.exists() {
                let source = notes.join(&note);
                fs::copy(&source, objects.join(&note))
                    .with_context(|| format!("can't read {}", source.display()))?;
                read_counts(file, &counts, &mut reach)?;
            }
        }
        Ok(reach)
    }
}

fn objects_folder(folder: &Path) -> Option<PathBuf> {
    if folder.join("opendune.gcda").exists() {
        return Some(folder.to_owned());
    }
    fs::read_dir(folder).ok()?.flatten().find_map(|entry| objects_folder(&entry.path()))
}

fn read_counts(file: &'static str, counts: &Path, reach: &mut Reach) -> Result<()> {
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

    const ADVICE: &str = "`coverage` needs the gcov of the GCC (9 or later) that built OpenDUNE; install it or set GCOV";
    let mut gcov = Command::new(env::var_os("GCOV").unwrap_or("gcov".into()));
    let output = gcov
        .args(["--json-format", "--stdout", "--branch-probabilities"])
        .arg(counts)
        .output()
        .context(ADVICE)?;
    ensure!(
        output.status.success(),
        "{ADVICE}. It said: {}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    let report: Report = serde_json::from_slice(&output.stdout).context(ADVICE)?;
    let own = report.files.into_iter().filter(|source| source.file.ends_with(".c"));
    for line in own.flat_map(|source| source.lines) {
        let branches = line.branches.iter().enumerate().map(|(n, branch)| (Some(n), branch.count));
        for (branch, count) in [(None, line.count)].into_iter().chain(branches) {
            let point = Point { file, line: line.line_number, branch };
            reach.0.entry(point).or_insert((line.function_name.clone(), false)).1 |= count > 0;
        }
    }
    Ok(())
}
