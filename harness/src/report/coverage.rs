//! The figures of `coverage`, for a person.

use std::fmt;

use crate::coverage::{Figures, FileCoverage, Miss, RuleCoverage, Share};

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { oracle, seed, rules, total, simulation, missed, .. } = self;
        writeln!(f, "What the cases reach of {oracle}, seed {seed}\n")?;
        writeln!(f, "{:13}{:>17}{:>17}{:>17}", "rule", "lines", "branches", "by the corpus")?;
        for RuleCoverage { name, lines, branches, corpus_branches } in rules.iter().chain([total]) {
            writeln!(f, "{name:13}{lines:>17}{branches:>17}{corpus_branches:>17}")?;
        }
        writeln!(f, "\nthe simulation{:>19}{:>17}{:>17}", "functions", "lines", "branches")?;
        for FileCoverage { name, functions, lines, branches } in &simulation.files {
            writeln!(f, "{name:19}{functions:>14}{lines:>17}{branches:>17}")?;
        }
        let unlisted = Vec::from_iter(simulation.unlisted.iter().cloned());
        let lists = [
            ("Never entered", &simulation.never_entered),
            ("Not on our list of the simulation's functions", &unlisted),
        ];
        for (heading, names) in lists.iter().filter(|(_, names)| !names.is_empty()) {
            writeln!(f, "\n{heading}: {}.", names.join(", "))?;
        }
        writeln!(f, "\nMissed, where each * is a branch not taken on a line that ran:")?;
        for run in missed.chunk_by(|a, b| a.function == b.function && a.reason == b.reason) {
            let file = run[0].place.split(':').next().unwrap_or_default();
            write!(f, "  {file}")?;
            for Miss { place, whole_line, branches, .. } in run {
                let stars = "*".repeat(if *whole_line { 0 } else { *branches });
                write!(f, " {}{stars}", &place[file.len() + 1..])?;
            }
            let reason = run[0].reason.as_deref().unwrap_or("NO REASON GIVEN");
            writeln!(f, " ({}): {reason}", run[0].function)?;
        }
        Ok(())
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.reached * 100).checked_div(self.total) {
            Some(percent) => f.pad(&format!("{}/{} {percent:3}%", self.reached, self.total)),
            None => f.pad("none"),
        }
    }
}
