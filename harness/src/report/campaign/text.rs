//! A campaign's result for a terminal.

use std::fmt::Write;

use dune_core::campaign::RuleResult;
use dune_core::rules::Tally;
use indicatif::HumanCount;

use super::Report;

const MOST_OTHERS_PER_RULE: usize = 2;

impl Report {
    pub fn to_text(&self) -> String {
        let mut text = self.table();
        self.write_failures(&mut text);
        (text + self.conclusion().as_str()).trim_end().to_owned()
    }

    /// Who was compared, a row for each rule, and what fell short.
    pub fn table(&self) -> String {
        let one = self.sides.subject_name();
        let seed = self.seed.map_or(String::new(), |seed| format!(", seed {seed}"));
        let data =
            self.data.as_ref().map_or(String::new(), |hash| format!(", with the scripts {hash}"));
        let mut text = format!("{one} against {}{seed}{data}\n\n", self.sides.oracle);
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
        self.port().iter().for_each(|port| _ = writeln!(text, "{}", port.extent()));
        if let frames @ 1.. = self.rules.iter().map(|it| it.tally.frames).sum() {
            let _ = writeln!(text, "{} frames agreed, compared one by one.", HumanCount(frames));
        }
        text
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
            for other in of_rule.by_ref().take(MOST_OTHERS_PER_RULE) {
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
        *text += &self.of_failure(first).to_text();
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
