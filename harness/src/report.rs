//! The result of `verify`, `fuzz` and `diff`, for people and as JSON.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::HumanCount;
use opendune_ffi::Identity;
use serde_json::{Value, json};

use crate::campaign::{Source, Tally};
use crate::case::{Case, CaseFile};
use crate::compare::Difference;
use crate::files::{program, shell_word, write_whole};
use crate::rules::Rule;

/// Who answered.
#[derive(Clone)]
pub enum Oracle {
    /// With the checkout, if the command line named it.
    Live(Identity, Option<PathBuf>),
    Recorded(Identity),
}

impl Oracle {
    pub fn to_json(&self) -> Value {
        let (kind, identity) = match self {
            Self::Live(identity, _) => ("live", identity),
            Self::Recorded(identity) => ("recorded", identity),
        };
        let Identity { revision, commit, compiler, executable, .. } = identity;
        json!({"kind": kind, "revision": revision, "pinned": commit.is_some(), "commit": commit,
               "compiler": compiler, "executable": executable})
    }

    /// What a later command needs in order to ask the same oracle.
    pub fn flag(&self, name: &str) -> String {
        match self {
            Self::Live(_, Some(checkout)) => format!(" --{name} {}", shell_word(checkout)),
            _ => String::new(),
        }
    }
}

impl std::fmt::Display for Oracle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Live(identity, _) => write!(f, "live {identity}"),
            Self::Recorded(identity) => write!(f, "recordings of {identity}"),
        }
    }
}

pub struct RuleReport {
    pub rule: &'static Rule,
    /// The generated or recorded cases.
    pub tally: Tally,
    /// How many more cases were compared, from sweeps, examples and regressions, and how many differed.
    pub fixed: u64,
    pub fixed_diverged: u64,
    /// Summed over the jobs.
    pub seconds: f64,
    pub shrinking: Duration,
}

impl RuleReport {
    pub fn new(rule: &'static Rule) -> Self {
        Self {
            rule,
            tally: Tally::default(),
            fixed: 0,
            fixed_diverged: 0,
            seconds: 0.0,
            shrinking: Duration::ZERO,
        }
    }

    pub fn add(&mut self, source: Source, tally: &Tally, time: Duration) {
        self.seconds += time.as_secs_f64();
        if let Source::Sweep(_) = source {
            self.fixed += tally.cases - tally.undefined;
            self.fixed_diverged += tally.diverged;
        } else {
            self.tally.add(tally);
        }
    }

    fn diverged(&self) -> u64 {
        self.tally.diverged + self.fixed_diverged
    }

    pub fn has_failed(&self) -> bool {
        self.diverged() > 0
    }

    fn kinds(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let count = |n: usize| self.tally.kinds.get(n).copied().unwrap_or(0);
        self.rule.kinds.iter().enumerate().map(move |(n, kind)| (kind.0, count(n)))
    }

    /// Why finding no difference would not mean enough. A run is full from `full` cases on.
    fn shortfalls(&self, full: u64) -> Vec<String> {
        let Tally { cases, undefined, enhanced, .. } = self.tally;
        let mut found = Vec::new();
        if cases == undefined && !self.has_failed() {
            found.push("no case was compared".to_owned());
        } else if cases >= full && !self.has_failed() {
            let missing = self.kinds().filter(|(_, count)| *count == 0);
            found.extend(missing.map(|(name, _)| format!("no outcome was \"{name}\"")));
            found.extend(
                (enhanced == 0 || enhanced == cases - undefined)
                    .then(|| "only one mode ran".to_owned()),
            );
            found.extend(
                (undefined * 100 >= cases)
                    .then(|| "1% or more of the cases were undefined".to_owned()),
            );
        }
        found
    }
}

/// The cases of a rule that first differ in the same field, and the smallest of them.
#[derive(Clone)]
pub struct Finding {
    pub rule: &'static Rule,
    pub case: Case,
    pub difference: Difference,
    pub count: u64,
    /// The file, or why there is none.
    saved: Result<PathBuf, String>,
}

impl Finding {
    pub fn new(rule: &'static Rule, case: Case, difference: Difference, count: u64) -> Self {
        Self { rule, case, difference, count, saved: Err(String::new()) }
    }

    pub fn is(&self, rule: &Rule, field: &str) -> bool {
        self.rule.name == rule.name && self.difference.field == field
    }

    fn text(&self) -> String {
        let mut file = CaseFile::new(Some(self.rule.name), &self.case);
        file.opendune_answer = self.difference.reference_answer;
        file.to_toml()
    }

    /// The name comes from the case first saved, so no other run's finding is overwritten.
    /// If the disk is full, what was saved before stays, and the report prints the case.
    pub fn save(&mut self, folder: &Path) {
        let field = self.difference.field.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let fresh = || {
            folder.join(format!(
                "{}-{field}-{:.6}.toml",
                self.rule.name,
                self.case.digest().to_string()
            ))
        };
        let path = self.saved.clone().unwrap_or_else(|_| fresh());
        match write_whole(&path, self.text().as_bytes()) {
            Ok(()) => self.saved = Ok(path),
            Err(error) if self.saved.is_err() => self.saved = Err(format!("{error:#}")),
            Err(_) => {}
        }
    }

    pub fn announcement(&self) -> String {
        let headline = format!("{} differs in {}", self.rule.name, self.difference.field);
        match &self.saved {
            Ok(path) => format!("{headline}: {}", path.display()),
            Err(why) => format!("{headline}, and is not saved ({why}). The case:\n{}", self.text()),
        }
    }
}

pub struct Report {
    pub oracle: Oracle,
    /// The build that stands in the engine's place, for `diff`.
    pub old: Option<Oracle>,
    pub seed: Option<u64>,
    pub rules: Vec<RuleReport>,
    pub findings: Vec<Finding>,
}

impl Report {
    const MOST_CASE_LINES: usize = 24;
    const MOST_FIELDS: usize = 12;
    const MOST_OTHERS_PER_RULE: usize = 2;

    fn shortfalls(&self, report: &RuleReport) -> Vec<String> {
        // The recordings are always a full run.
        report.shortfalls(if let Oracle::Recorded(_) = self.oracle {
            0
        } else {
            report.rule.full_run
        })
    }

    pub fn passed(&self) -> bool {
        self.rules.iter().all(|report| !report.has_failed() && self.shortfalls(report).is_empty())
    }

    fn sides(&self) -> [&'static str; 2] {
        if self.old.is_some() { ["old", "new"] } else { ["engine", "OpenDUNE"] }
    }

    fn replay(&self, finding: &Finding) -> Option<String> {
        let old = self.old.as_ref().map_or(String::new(), |old| old.flag("old"));
        Some(format!(
            "{} run {}{old}{}",
            program(),
            shell_word(finding.saved.as_ref().ok()?),
            self.oracle.flag("opendune")
        ))
    }

    pub fn to_json(&self) -> Value {
        let rule = |report: &RuleReport| {
            json!({"name": report.rule.name, "cases": report.tally.cases, "diverged": report.diverged(),
                   "undefined": report.tally.undefined, "fixed_cases": report.fixed, "seconds": report.seconds,
                   "outcomes": Value::from_iter(report.kinds()), "shortfalls": self.shortfalls(report)})
        };
        let finding = |finding: &Finding| {
            json!({"rule": finding.rule.name, "field": finding.difference.field, "count": finding.count,
                   "action": finding.difference.action, "differences": finding.difference.values,
                   "file": finding.saved.as_ref().ok().map(|path| path.to_string_lossy()),
                   "replay": self.replay(finding), "case": finding.text()})
        };
        json!({"format": 1, "passed": self.passed(), "oracle": self.oracle.to_json(),
               "old": self.old.as_ref().map(Oracle::to_json), "seed": self.seed,
               "rules": Value::from_iter(self.rules.iter().map(rule)),
               "failures": Value::from_iter(self.findings.iter().map(finding))})
    }

    pub fn to_text(&self) -> String {
        let one = self.old.as_ref().map_or("The engine".to_owned(), |old| format!("Old, {old},"));
        let seed = self.seed.map_or(String::new(), |seed| format!(", seed {seed}"));
        let mut text = format!("{one} against {}{seed}\n\n", self.oracle);
        let _ = writeln!(
            text,
            "{:13}{:>12}{:>8}{:>10}{:>7}{:>8}  outcomes",
            "rule", "cases", "swept", "undefined", "differ", "time"
        );
        self.rules.iter().for_each(|report| write_row(&mut text, report));
        text.push('\n');
        for report in &self.rules {
            for shortfall in self.shortfalls(report) {
                let _ = writeln!(text, "{} fell short: {shortfall}.", report.rule.name);
            }
        }
        self.write_findings(&mut text);
        if self.passed() {
            let compared = self
                .rules
                .iter()
                .map(|report| report.tally.cases - report.tally.undefined + report.fixed);
            let _ = writeln!(text, "No difference in {} cases.", HumanCount(compared.sum()));
        }
        text.trim_end().to_owned()
    }

    /// The smallest finding in full, at the end where it stays on screen, and a line for some others.
    fn write_findings(&self, text: &mut String) {
        let mut findings: Vec<_> = self.findings.iter().collect();
        findings.sort_by_cached_key(|finding| {
            (finding.difference.action.is_none(), finding.text().len())
        });
        let Some((first, others)) = findings.split_first() else { return };
        for report in &self.rules {
            let mut of_rule = others.iter().filter(|other| other.rule.name == report.rule.name);
            for other in of_rule.by_ref().take(Self::MOST_OTHERS_PER_RULE) {
                let _ = writeln!(text, "{}", other.announcement());
            }
            if let more @ 1.. = of_rule.count() {
                let _ = writeln!(
                    text,
                    "{} differs in {more} more fields; --format json lists them",
                    report.rule.name
                );
            }
        }
        text.push_str(if others.is_empty() { "" } else { "\n" });
        let _ = writeln!(
            text,
            "{} differs in {} ({})\n",
            first.rule.name, first.difference.field, first.rule.functions[0]
        );
        let case = CaseFile::new(None, &first.case).to_toml();
        let replay = self.replay(first);
        let shown = if replay.is_some() { Self::MOST_CASE_LINES } else { usize::MAX };
        case.lines().take(shown).for_each(|line| _ = writeln!(text, "  {line}"));
        if let Some(more @ 1..) = case.lines().count().checked_sub(shown) {
            let _ = writeln!(text, "  and {more} more lines, in the file");
        }
        let _ = writeln!(
            text,
            "\n{}",
            first.difference.table(&first.case, self.sides(), Self::MOST_FIELDS)
        );
        let _ = match (&first.saved, replay) {
            (Ok(path), Some(replay)) => {
                writeln!(text, "Saved as {}. Replay it with:\n  {replay}", path.display())
            }
            (saved, _) => {
                writeln!(text, "Not saved: {}", saved.as_ref().err().map_or("", String::as_str))
            }
        };
    }
}

fn write_row(text: &mut String, report: &RuleReport) {
    let Tally { cases, undefined, .. } = report.tally;
    let share = |(name, count): (&str, u64)| match count * 100 / cases.max(1) {
        0 if count > 0 => format!("{name} <1%"),
        percent => format!("{name} {percent}%"),
    };
    let [cases, fixed, undefined, diverged] = [cases, report.fixed, undefined, report.diverged()]
        .map(|count| HumanCount(count).to_string());
    let mix: Vec<_> = report.kinds().map(share).collect();
    let _ = writeln!(
        text,
        "{:13}{cases:>12}{fixed:>8}{undefined:>10}{diverged:>7}{:>6.1} s  {}",
        report.rule.name,
        report.seconds,
        mix.join(", ")
    );
}
