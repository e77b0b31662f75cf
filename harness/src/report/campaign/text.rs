//! A campaign's result for a terminal.

use dune_core::campaign::RuleResult;
use dune_core::rules::Tally;
use dune_core::support::text::at_most;
use indicatif::HumanCount;

use super::Report;

const MOST_OTHERS_PER_RULE: usize = 2;
/// More kinds of outcome than this are summed up.
const MOST_KINDS: usize = 12;
const HEADINGS: &str = "rule                cases   swept undefined differ    time  outcomes";

impl Report {
    pub fn to_text(&self) -> String {
        let cases = self.compared();
        let conclusion = match &self.cut_short {
            Some(asked) => format!("Fell short: interrupted after {cases} cases, before {asked}."),
            None if self.passed() && cases.0 == 1 => "No difference in the one case.".to_owned(),
            None if self.passed() => format!("No difference in {cases} cases."),
            None => String::new(),
        };
        [self.table(), self.failures_in_words(), conclusion].concat()
    }

    pub fn heading(&self) -> String {
        let mut text = format!("{} against {}", self.sides.subject_name(), self.sides.oracle);
        text.extend(self.seed.map(|seed| format!(", seed {seed}")));
        text.extend(self.data.iter().map(|hash| format!(", with the scripts {hash}")));
        text
    }

    /// Who was compared, a row for each rule, and what fell short.
    pub fn table(&self) -> String {
        let rows = String::from_iter(self.rules.iter().map(row));
        let mut text = format!("{}\n\n{HEADINGS}\n{rows}\n", self.heading());
        text.extend(self.shortfall_lines().map(|line| line + "\n"));
        if let frames @ 1.. = self.rules.iter().map(|it| it.tally.frames).sum() {
            text += &format!("{} frames agreed, compared one by one.\n", HumanCount(frames));
        }
        text + self.reach_in_words().unwrap_or_default().as_str()
    }

    pub fn shortfall_lines(&self) -> impl Iterator<Item = String> {
        self.rules.iter().flat_map(|it| {
            let line = |why| format!("{} fell short: {why}.", it.rule.name);
            self.shortfalls(it).into_iter().map(line)
        })
    }

    /// The smallest failure in full, at the end where it stays on screen, and a line for some others.
    fn failures_in_words(&self) -> String {
        let (mut text, mut failures) = (String::new(), Vec::from_iter(&self.failures));
        failures.sort_by_cached_key(|it| (it.difference.action.is_none(), it.text().len()));
        let Some((first, others)) = failures.split_first() else { return text };
        for rule in self.rules.iter().map(|it| it.rule.name) {
            let own =
                others.iter().filter(|other| other.rule.name == rule).map(|it| it.announcement());
            let rest =
                |more| format!("{rule} differs in {more} more fields; --format json lists them");
            text.extend(
                at_most(MOST_OTHERS_PER_RULE, own, rest).into_iter().map(|line| line + "\n"),
            );
        }
        text += if others.is_empty() { "" } else { "\n" };
        let (rule, field) = (first.rule, &first.difference.field);
        text += &format!("{} differs in {field} ({})\n\n", rule.name, rule.functions[0]);
        text + self.of_failure(first).to_text().as_str()
    }
}

fn row(result: &RuleResult) -> String {
    let Tally { cases, undefined, .. } = result.tally;
    let share = |(name, count): (&str, u64)| match count * 100 / cases.max(1) {
        0 if count > 0 => format!("{name} <1%"),
        percent => format!("{name} {percent}%"),
    };
    let mut mix: Vec<_> = result.kinds().map(share).collect();
    if mix.len() > MOST_KINDS {
        let seen = result.kinds().filter(|&(_, count)| count > 0).count();
        let rarest = result.kinds().min_by_key(|&(_, count)| count).map(share).unwrap_or_default();
        mix = vec![format!("{seen} of {} kinds, the rarest {rarest}", mix.len())];
    }
    let [cases, swept, undefined, differ] =
        [cases, result.fixed.compared(), undefined, result.diverged()]
            .map(|it| HumanCount(it).to_string());
    let (rule, time, mix) = (result.rule.name, result.seconds, mix.join(", "));
    format!("{rule:13} {cases:>11} {swept:>7} {undefined:>9} {differ:>6} {time:>5.1} s  {mix}\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use dune_core::rules::Rule;

    #[test]
    fn the_columns_of_a_long_run_stay_apart() {
        let mut result = RuleResult::new(Rule::select(&["refine".to_owned()]).unwrap()[0]);
        (result.tally.cases, result.fixed.cases, result.seconds) =
            (2_000_000_000, 1_000_000, 1204.5);
        let row = row(&result);
        let columns: Vec<_> = row.split_whitespace().take(6).collect();
        assert_eq!(columns, ["refine", "2,000,000,000", "1,000,000", "0", "0", "1204.5"]);
    }
}
