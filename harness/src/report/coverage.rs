//! The figures of `coverage`, for a person.

use std::fmt;

use crate::coverage::{Figures, Miss, Share};

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { oracle, seed, rules, total, simulation, missed, .. } = self;
        writeln!(f, "What the cases reach of {oracle}, seed {seed}\n")?;
        writeln!(f, "{:13}{:>17}{:>17}{:>17}", "rule", "lines", "branches", "by the corpus")?;
        let share = |Share { reached, total }: &Share| match (reached * 100).checked_div(*total) {
            Some(percent) => format!("{reached}/{total} {percent:3}%"),
            None => "none".to_owned(),
        };
        for row in rules.iter().chain([total]) {
            let [lines, branches, corpus] =
                [&row.lines, &row.branches, &row.corpus_branches].map(share);
            writeln!(f, "{:13}{lines:>17}{branches:>17}{corpus:>17}", row.name)?;
        }
        writeln!(
            f,
            "\n{:19}{:>14}{:>17}{:>17}",
            "the simulation", "functions", "lines", "branches"
        )?;
        for row in &simulation.files {
            let [functions, lines, branches] =
                [&row.functions, &row.lines, &row.branches].map(share);
            writeln!(f, "{:19}{functions:>14}{lines:>17}{branches:>17}", row.name)?;
        }
        let unlisted = Vec::from_iter(simulation.unlisted.iter().map(String::as_str));
        for (heading, names) in [
            ("Never entered", &simulation.never_entered),
            ("Not on our list of the simulation's functions", &unlisted),
        ] {
            if !names.is_empty() {
                writeln!(f, "\n{heading}: {}.", names.join(", "))?;
            }
        }
        writeln!(f, "\nMissed, where each * is a branch not taken on a line that ran:")?;
        for run in missed
            .chunk_by(|one, other| (&one.function, &one.reason) == (&other.function, &other.reason))
        {
            let file = run[0].place.split(':').next().unwrap_or_default();
            let line = |miss: &Miss| {
                format!(
                    "{}{}",
                    &miss.place[file.len() + 1..],
                    "*".repeat(if miss.whole_line { 0 } else { miss.branches })
                )
            };
            let lines: Vec<_> = run.iter().map(line).collect();
            let reason = run[0].reason.as_deref().unwrap_or("NO REASON GIVEN");
            writeln!(f, "  {file} {} ({}): {reason}", lines.join(" "), run[0].function)?;
        }
        Ok(())
    }
}
