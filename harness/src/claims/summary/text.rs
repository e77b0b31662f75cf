//! The judged claims for a terminal.

use std::fmt::{self, Write};

use dune_core::support::text::{plain, program, shell_word};

use super::{JudgedClaim, JudgedStatement, Summary};
use crate::claims::citation::Whereabouts;
use crate::claims::file::Verdict;
use crate::claims::result::{Answered, assignments};

impl Summary<'_> {
    /// In brief, a statement that holds as expected is only counted.
    pub fn to_text(&self, brief: bool) -> String {
        let mut text = String::new();
        self.write(&mut text, brief).expect("a string takes any text");
        text.lines().map(|line| plain(line) + "\n").collect()
    }

    fn write(&self, text: &mut String, brief: bool) -> fmt::Result {
        for JudgedClaim { claim, statements, citations } in &self.claims {
            let about = plain(&format!("{}, {}", claim.game, claim.mechanic));
            writeln!(text, "{} ({about})", claim.id)?;
            let is_quiet = |entry: &&JudgedStatement| {
                brief
                    && entry.is_as_expected()
                    && entry.result.verdict == Verdict::Holds
                    && entry.result.caveats.is_empty()
            };
            let (quiet, told): (Vec<_>, Vec<_>) = statements.iter().partition(is_quiet);
            if !quiet.is_empty() {
                writeln!(
                    text,
                    "  {:16}{} of {} statements",
                    "holds",
                    quiet.len(),
                    statements.len()
                )?;
            }
            for entry in told {
                writeln!(
                    text,
                    "  {:15} {}",
                    entry.result.verdict,
                    plain(entry.statement.text.trim())
                )?;
                if !brief || !entry.is_as_expected() {
                    self.details(entry)
                        .try_for_each(|line| writeln!(text, "{:18}{}", "", plain(&line)))?;
                }
                entry
                    .result
                    .caveats
                    .iter()
                    .try_for_each(|caveat| writeln!(text, "{:18}Caveat: {caveat}", ""))?;
            }
            for (citation, found) in citations {
                if let Whereabouts::Moved(..) | Whereabouts::Changed(_) = found {
                    writeln!(text, "  {:16}{}", "citation", plain(&format!("{citation} {found}")))?;
                }
            }
            writeln!(text)?;
        }
        let verdicts = Verdict::ALL.map(|verdict| format!("{verdict} {}", self.count(verdict)));
        let (statements, cases) = (self.statements().count(), self.cases());
        writeln!(text, "Statements: {statements} ({}). Cases: {cases}.", verdicts.join(", "))?;
        self.oracles().iter().try_for_each(|line| writeln!(text, "{line}"))?;
        let citations =
            ["in-place", "moved", "changed", "unchecked"].into_iter().filter_map(|status| {
                Some(self.whereabouts().filter(|found| found.status() == status).count())
                    .filter(|&n| n > 0)
                    .map(|n| format!("{n} {status}"))
            });
        if let citations @ [_, ..] = &citations.collect::<Vec<_>>()[..] {
            writeln!(text, "Citations: {}.", citations.join(", "))?;
        }
        match self.statements().filter(|entry| !entry.is_as_expected()).count() {
            0 if !self.passed() => writeln!(text, "FAILED: a citation has changed."),
            0 if brief => writeln!(
                text,
                "Every verdict is as the ledger expects. For details: {} claims ID",
                program()
            ),
            0 => writeln!(text, "Every verdict is as expected."),
            others => writeln!(text, "FAILED: {others} of the verdicts not as expected."),
        }
    }

    fn details(&self, entry: &JudgedStatement) -> impl Iterator<Item = String> {
        let mut lines = vec![entry.grounds()];
        if let Some(example) = entry.result.counterexample() {
            let values = Some(assignments(&example.values)).filter(|values| !values.is_empty());
            lines.extend(values.map(|values| format!("Smallest counterexample: {values}")));
            lines.extend(example.readings.chunks(1).map(|one| format!("  {}", assignments(one))));
            lines.push(match &example.answered {
                Answered::Game(_) => match self.saved(entry) {
                    Some(path) => {
                        format!("Replay: {} run {}{}", program(), shell_word(path), self.data_flag)
                    }
                    None => "Its case could not be saved.".to_owned(),
                },
                model => format!("The model's input: {}", entry.case_text(model)),
            });
        }
        lines.into_iter().chain(entry.surprise())
    }
}
