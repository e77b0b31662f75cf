//! The result of `verify`, `fuzz` and `diff`, for people and as JSON.

use std::fmt::Write;

use dune_core::campaign::{Failure, RuleResult};
use dune_core::cases::CaseFile;
use dune_core::rules::Tally;
use dune_core::sides::Provenance;
use dune_core::sides::port::Port;
use dune_core::support::text::{program, shell_word};
use indicatif::HumanCount;
use serde_json::{Value, json};

pub struct Report {
    pub oracle: Provenance,
    /// The build that stands in the engine's place, for `diff`.
    pub old: Option<Provenance>,
    /// The program that does, for `--port`.
    pub port: Option<Port>,
    pub seed: Option<u64>,
    pub rules: Vec<RuleResult>,
    pub failures: Vec<Failure>,
    /// What was asked for, if the run was stopped before that.
    pub cut_short: Option<String>,
    /// `--data` with its folder, or nothing.
    pub data_flag: String,
    /// The hash of the user's scripts.
    pub data: Option<String>,
    /// Whether a full run must meet both modes and every kind of outcome.
    pub needs_variety: bool,
    /// How many different things the cases did, if the run counted them.
    pub features: Option<u32>,
}

impl Report {
    const MOST_CASE_LINES: usize = 24;
    const MOST_FIELDS: usize = 12;
    const MOST_OTHERS_PER_RULE: usize = 2;

    pub fn new(
        oracle: Provenance,
        seed: Option<u64>,
        (rules, failures): (Vec<RuleResult>, Vec<Failure>),
    ) -> Self {
        Self {
            oracle,
            old: None,
            port: None,
            seed,
            rules,
            failures,
            cut_short: None,
            data_flag: String::new(),
            data: None,
            needs_variety: true,
            features: None,
        }
    }

    pub fn compares_a_build_with_itself(&self) -> bool {
        self.old.as_ref().is_some_and(|old| old.has_same_executable(&self.oracle))
    }

    pub fn shortfalls(&self, report: &RuleResult) -> Vec<String> {
        // The recordings are always a full run.
        report.shortfalls(match self.oracle {
            Provenance::Recorded(_) => 0,
            _ if self.needs_variety && self.port.is_none() => report.rule.full_run,
            _ => u64::MAX,
        })
    }

    pub fn passed(&self) -> bool {
        self.cut_short.is_none()
            && self.port.as_ref().is_none_or(|it| crate::report::PortReport(it).has_answered())
            && self
                .rules
                .iter()
                .all(|report| !report.has_failed() && self.shortfalls(report).is_empty())
    }

    fn sides(&self) -> [&'static str; 2] {
        column_names(self.old.is_some(), self.port.is_some(), Some(&self.oracle))
    }

    pub fn replay(&self, failure: &Failure) -> Option<String> {
        Some(format!(
            "{} run {}{}{}{}",
            program(),
            shell_word(failure.saved.as_ref().ok()?),
            self.port.as_ref().map_or_else(String::new, |it| crate::report::PortReport(it).flags()),
            self.oracle.flags(self.old.as_ref()),
            self.data_flag
        ))
    }

    pub fn to_json(&self) -> Value {
        let rule = |report: &RuleResult| {
            json!({"name": report.rule.name, "cases": report.tally.cases, "diverged": report.diverged(),
                   "undefined": report.tally.undefined, "refusals": report.tally.refusals, "expected": report.expected, "missing_function": report.missing.as_ref().map(|it| &it.0),
                "fixed_cases": report.fixed, "frames": report.tally.frames, "seconds": report.seconds,
                   "outcomes": Value::from_iter(report.kinds()), "shortfalls": self.shortfalls(report)})
        };
        let failure = |failure: &Failure| {
            json!({"rule": failure.rule.name, "field": failure.difference.field, "count": failure.count,
                   "action": failure.difference.action, "frame": failure.difference.frame, "differences": failure.difference.values,
                   "file": failure.saved.as_ref().ok().map(|path| path.to_string_lossy()),
                   "replay": self.replay(failure), "case": failure.text()})
        };
        json!({"format": 1, "passed": self.passed(), "oracle": self.oracle.to_json(),
               "old": self.old.as_ref().map(Provenance::to_json), "seed": self.seed, "features": self.features,
               "port": self.port.as_ref().map(|it| crate::report::PortReport(it).to_json()), "data": self.data, "cut_short": self.cut_short.is_some(), "identical": self.compares_a_build_with_itself(),
               "rules": Value::from_iter(self.rules.iter().map(rule)),
               "failures": Value::from_iter(self.failures.iter().map(failure))})
    }

    pub fn to_text(&self) -> String {
        let mut text = self.table();
        self.write_failures(&mut text);
        (text + self.conclusion().as_str()).trim_end().to_owned()
    }

    /// Who was compared, a row for each rule, and what fell short.
    pub fn table(&self) -> String {
        let one = self.old.as_ref().map_or(
            if self.port.is_some() { "The port" } else { "The engine" }.to_owned(),
            |old| format!("Old, {old},"),
        );
        let seed = self.seed.map_or(String::new(), |seed| format!(", seed {seed}"));
        let data =
            self.data.as_ref().map_or(String::new(), |hash| format!(", with the scripts {hash}"));
        let mut text = format!("{one} against {}{seed}{data}\n\n", self.oracle);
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
        self.port
            .iter()
            .for_each(|port| _ = writeln!(text, "{}", crate::report::PortReport(port).extent()));
        if let frames @ 1.. = self.rules.iter().map(|it| it.tally.frames).sum() {
            let _ = writeln!(text, "{} frames agreed, compared one by one.", HumanCount(frames));
        }
        text
    }

    pub fn compared(&self) -> HumanCount {
        HumanCount(self.rules.iter().map(|it| it.tally.cases - it.tally.undefined + it.fixed).sum())
    }

    fn conclusion(&self) -> String {
        let (mut text, compared) = (String::new(), self.compared());
        if let Some(asked) = &self.cut_short {
            let _ =
                writeln!(text, "Fell short: interrupted after {compared} cases, before {asked}.");
        } else if self.passed() {
            let _ = writeln!(text, "No difference in {compared} cases.");
        }
        text
    }

    /// The smallest failure in full, at the end where it stays on screen, and a line for some others.
    fn write_failures(&self, text: &mut String) {
        let mut failures: Vec<_> = self.failures.iter().collect();
        failures.sort_by_cached_key(|failure| {
            (failure.difference.action.is_none(), failure.text().len())
        });
        let Some((first, others)) = failures.split_first() else { return };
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
        self.write_failure(text, first);
    }

    /// Its case, the fields that differ, and how to replay it.
    pub fn write_failure(&self, text: &mut String, failure: &Failure) {
        let case = CaseFile::new(None, &failure.case).to_toml();
        let replay = self.replay(failure);
        let shown = if replay.is_some() { Self::MOST_CASE_LINES } else { usize::MAX };
        case.lines().take(shown).for_each(|line| _ = writeln!(text, "  {line}"));
        if let Some(more @ 1..) = case.lines().count().checked_sub(shown) {
            let _ = writeln!(text, "  and {more} more lines, in the file");
        }
        let _ = writeln!(
            text,
            "\n{}",
            failure.difference.table(&failure.case, self.sides(), Self::MOST_FIELDS)
        );
        let _ = match (&failure.saved, replay) {
            (Ok(path), Some(replay)) => {
                writeln!(text, "Saved as {}. Replay it with:\n  {replay}", path.display())
            }
            (saved, _) => {
                writeln!(text, "Not saved: {}", saved.as_ref().err().map_or("", String::as_str))
            }
        };
    }
}

/// What a table of differences calls the subject and the oracle.
pub fn column_names(
    has_old: bool,
    has_port: bool,
    oracle: Option<&Provenance>,
) -> [&'static str; 2] {
    match (has_old, has_port, oracle) {
        (true, ..) => ["old", "new"],
        (_, true, Some(Provenance::Engine)) => ["port", "engine"],
        (_, true, _) => ["port", "OpenDUNE"],
        _ => ["engine", "OpenDUNE"],
    }
}

/// More kinds of outcome than this are summed up.
const MOST_KINDS: usize = 12;

fn write_row(text: &mut String, report: &RuleResult) {
    let Tally { cases, undefined, .. } = report.tally;
    let share = |(name, count): (&str, u64)| match count * 100 / cases.max(1) {
        0 if count > 0 => format!("{name} <1%"),
        percent => format!("{name} {percent}%"),
    };
    let [cases, fixed, undefined, diverged] = [cases, report.fixed, undefined, report.diverged()]
        .map(|count| HumanCount(count).to_string());
    let mut mix: Vec<_> = report.kinds().map(share).collect();
    if mix.len() > MOST_KINDS {
        let seen = report.kinds().filter(|&(_, count)| count > 0).count();
        let rarest = report.kinds().min_by_key(|&(_, count)| count).map(share).unwrap_or_default();
        mix = vec![format!("{seen} of {} kinds, the rarest {rarest}", mix.len())];
    }
    let _ = writeln!(
        text,
        "{:13} {cases:>11} {fixed:>7} {undefined:>9} {diverged:>6} {:>5.1} s  {}",
        report.rule.name,
        report.seconds,
        mix.join(", ")
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use dune_core::rules::Rule;

    #[test]
    fn the_columns_of_a_long_run_stay_apart() {
        let mut result = RuleResult::new(Rule::select(&["refine".to_owned()]).unwrap()[0]);
        (result.tally.cases, result.fixed, result.seconds) = (2_000_000_000, 1_000_000, 1204.5);
        let mut row = String::new();
        write_row(&mut row, &result);
        let columns: Vec<_> = row.split_whitespace().take(6).collect();
        assert_eq!(columns, ["refine", "2,000,000,000", "1,000,000", "0", "0", "1204.5"]);
    }
}
