//! Breaks the engine in small ways with cargo-mutants, and counts how many the recordings catch.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use lexopt::prelude::*;
use walkdir::WalkDir;

const USAGE: &str = "usage: cargo xtask mutants [--seed N] [--count N] [--retry] [--fresh]

Tries a seeded sample of the engine's mutants against the recordings, and goes on where it stopped.
  --seed N   which sample [default: 1]
  --count N  how many mutants that compile [default: 200]
  --retry    try the survivors again, after mending a generator and recording
  --fresh    forget all earlier results";
const JUDGE: &str = "the_engine_matches_every_recording";
const SURVIVORS: &str = "xtask/survivors.txt";
const REQUIRED_PERCENT: usize = 95;
/// Wording, and ways for people and programs to read a result. OpenDUNE has nothing to compare them with.
const NOT_RULES: [&str; 9] = [
    "Display for",
    r"::(name|reason|c_line|details|topic|message|with_id|from_bits|try_from)\b",
    r"\b(in|replace) words\b",
    r"World::(credits|structure_hitpoints|unit_hitpoints|unit_load)\b",
    r"(World::why_hold_fire|Action::operands)\b",
    r"(Field::(part|index|number)|Part::field|check_order)\b",
    r"Description::(noticed|amount|for_structure|name_of|names|members|quantity|unit_slot|show)\b",
    // The advice that `inspect` gives on a file. The game reads it in silence.
    r"Notes::(check_\w+|add|line|warn|error|has_error|finish)\b",
    r"\b(quoted|shortened|key_of|is_comment|spans_lines|skip|review_scenario)\b",
];

struct Mutant {
    /// As cargo-mutants lists it, with its line and column.
    listed: String,
    /// Without those, so that a result or a reason outlives an edit elsewhere in the file.
    id: String,
}

pub fn run(arguments: &[OsString]) -> Result<ExitCode> {
    let (mut seed, mut count, mut retry, mut fresh) = (1u64, 200usize, false, false);
    let mut parser = lexopt::Parser::from_args(arguments);
    while let Some(argument) = parser.next()? {
        match argument {
            Long("seed") => seed = parser.value()?.parse()?,
            Long("count") => count = parser.value()?.parse()?,
            Long("retry") => retry = true,
            Long("fresh") => fresh = true,
            Long("help") | Short('h') => {
                say!("{USAGE}");
                return Ok(ExitCode::SUCCESS);
            }
            other => return Err(other.unexpected()).context(USAGE),
        }
    }
    let workspace = Workspace::new()?;
    let mut mutants = workspace.list()?;
    mutants.sort_by_cached_key(|mutant| {
        xxhash_rust::xxh3::xxh3_64_with_seed(mutant.id.as_bytes(), seed)
    });
    let mut results = workspace.collect(&mutants)?;
    results.retain(|_, result| !(fresh || (retry && result == "missed")));
    loop {
        workspace.store(&results)?;
        let viable = mutants
            .iter()
            .filter(|mutant| results.get(&mutant.id).is_none_or(|result| result != "unviable"));
        let sample: Vec<_> = viable.take(count).collect();
        let untried: Vec<_> =
            sample.iter().copied().filter(|mutant| !results.contains_key(&mutant.id)).collect();
        if untried.is_empty() {
            return report(&sample, &results, mutants.len());
        }
        workspace.try_mutants(&untried, &mutants)?;
        let known = results.len();
        results = workspace.collect(&mutants)?;
        ensure!(
            results.len() > known,
            "cargo-mutants tried nothing; does `cargo xtask verify --recorded` pass?"
        );
    }
}

/// A copy of the project to mutate, which keeps its build and its results between runs.
struct Workspace(PathBuf);

impl Workspace {
    fn new() -> Result<Self> {
        let workspace = Self(crate::root().join("target/mutants"));
        let list = |folder: &Path| {
            Command::new("git")
                .args(["ls-files", "-z", "-co", "--exclude-standard"])
                .current_dir(folder)
                .output()
        };
        let files = String::from_utf8(list(crate::root()).context("can't run git")?.stdout)?;
        let files: Vec<_> = files.split_terminator('\0').map(Path::new).collect();
        let tree = workspace.tree();
        let copies =
            WalkDir::new(&tree).into_iter().filter_entry(|it| it.path() != tree.join("target"));
        for copy in copies.flatten().filter(|it| it.file_type().is_file()) {
            let file = copy.path().strip_prefix(&tree)?;
            if !files.contains(&file) || !crate::root().join(file).exists() {
                fs::remove_file(copy.path())?;
            }
        }
        for file in files {
            let (Ok(bytes), copy) =
                (fs::read(crate::root().join(file)), workspace.tree().join(file))
            else {
                continue;
            };
            // An untouched file is not compiled again.
            if fs::read(&copy).ok().as_ref() != Some(&bytes) {
                fs::create_dir_all(copy.parent().unwrap_or(&workspace.0))?;
                fs::write(copy, bytes)?;
            }
        }
        Ok(workspace)
    }

    fn tree(&self) -> PathBuf {
        self.0.join("tree")
    }

    fn cargo_mutants(&self) -> Command {
        let mut command = Command::new("cargo");
        command
            .args(["mutants", "--package=dune-engine", "--colors=never"])
            .current_dir(self.tree());
        // Each of the 850 table entries is compared by name, so their mutants would only flatter the score.
        command.args(["--exclude=**/tables/units.rs", "--exclude=**/tables/structures.rs"]);
        command.arg(format!("--exclude-re={}", NOT_RULES.join("|")));
        command
    }

    fn list(&self) -> Result<Vec<Mutant>> {
        let output = self.cargo_mutants().arg("--list").output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "{said}Is cargo-mutants there? cargo install --locked cargo-mutants"
        );
        let mut seen = HashMap::new();
        let identify = |listed: &str| {
            let (file, change) = (listed.split(':').next()?, listed.split_once(": ")?.1);
            let id = format!("{}: {change}", file.trim_start_matches("rust-engine/src/"));
            let occurrence = seen.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1);
            Some(Mutant { listed: listed.to_owned(), id: format!("{id} #{occurrence}") })
        };
        Ok(String::from_utf8(output.stdout)?.lines().filter_map(identify).collect())
    }

    fn try_mutants(&self, wanted: &[&Mutant], all: &[Mutant]) -> Result<()> {
        let mut command = self.cargo_mutants();
        command.args([
            "--in-place",
            "--iterate",
            "--profile=mutants",
            "--test-package=dune-verify",
            "--cargo-arg=--lib",
        ]);
        // Its own baseline would run the engine's tests, so the judge is tried on the unbroken engine here.
        command
            .args(["--baseline=skip", "--timeout=120", "--cap-lints=true", "--output"])
            .arg(&self.0);
        // Its name filters let some mutants through, so all the others are listed as done already.
        let others = all.iter().filter(|mutant| wanted.iter().all(|it| it.id != mutant.id));
        let others: Vec<_> = others.map(|mutant| mutant.listed.as_str()).collect();
        fs::create_dir_all(self.0.join("mutants.out"))?;
        fs::write(self.0.join("mutants.out/previously_caught.txt"), others.join("\n"))?;
        let mut baseline = Command::new("cargo");
        baseline.args([
            "test",
            "--quiet",
            "--profile=mutants",
            "--package=dune-verify",
            "--lib",
            "--",
            JUDGE,
        ]);
        baseline.current_dir(self.tree()).env("RUSTFLAGS", "--cap-lints=warn");
        ensure!(
            baseline.status()?.success(),
            "the unbroken engine does not build, or does not match the recordings"
        );
        command.args(["--", "--", JUDGE]).status()?;
        Ok(())
    }

    /// The stored results, and those that cargo-mutants has noted since, even if it was interrupted.
    fn collect(&self, mutants: &[Mutant]) -> Result<BTreeMap<String, String>> {
        let stored = fs::read_to_string(self.0.join("results.tsv")).unwrap_or_default();
        let pairs = stored.lines().filter_map(|line| line.split_once('\t'));
        let mut results: BTreeMap<_, _> =
            pairs.map(|(result, id)| (id.to_owned(), result.to_owned())).collect();
        for result in ["caught", "timeout", "missed", "unviable"] {
            let noted = fs::read_to_string(self.0.join(format!("mutants.out/{result}.txt")))
                .unwrap_or_default();
            let tried =
                mutants.iter().filter(|mutant| noted.lines().any(|line| line == mutant.listed));
            results.extend(tried.map(|mutant| (mutant.id.clone(), result.to_owned())));
        }
        Ok(results)
    }

    fn store(&self, results: &BTreeMap<String, String>) -> Result<()> {
        let lines: Vec<_> =
            results.iter().map(|(id, result)| format!("{result}\t{id}\n")).collect();
        fs::write(self.0.join("results.tsv"), lines.concat())?;
        let noted = self.0.join("mutants.out");
        Ok(noted.exists().then(|| fs::remove_dir_all(noted)).transpose().map(drop)?)
    }
}

fn report(sample: &[&Mutant], results: &BTreeMap<String, String>, of: usize) -> Result<ExitCode> {
    let reasons = fs::read_to_string(crate::root().join(SURVIVORS))?;
    let reason = |id: &str| reasons.lines().skip_while(|line| *line != id).nth(1).map(str::trim);
    let survivors: Vec<_> =
        sample.iter().filter(|mutant| results[&mutant.id] == "missed").collect();
    for survivor in &survivors {
        let place = survivor.listed.split_once(": ").map_or("", |(place, _)| place);
        say!(
            "{}\n    {place}\n    {}",
            survivor.id,
            reason(&survivor.id).unwrap_or("NO REASON GIVEN")
        );
    }
    let is_equivalent =
        |id: &str| reason(id).is_some_and(|reason| reason.starts_with("equivalent:"));
    let equivalent = survivors.iter().filter(|survivor| is_equivalent(&survivor.id)).count();
    let (caught, changing) = (sample.len() - survivors.len(), sample.len() - equivalent);
    let hung = sample.iter().filter(|mutant| results[&mutant.id] == "timeout").count();
    say!(
        "\nOf {} mutants sampled from {of}, {equivalent} change no behaviour. Of the other {changing}, {caught} were caught, {hung} of them by hanging.",
        sample.len()
    );
    let explained = survivors.iter().all(|survivor| reason(&survivor.id).is_some());
    let passed = explained && caught > 0 && caught * 100 >= changing * REQUIRED_PERCENT;
    if !passed {
        say!(
            "{REQUIRED_PERCENT}% must be caught, and each survivor needs a reason in {SURVIVORS}."
        );
    }
    Ok(ExitCode::from(u8::from(!passed)))
}
