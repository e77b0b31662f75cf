//! A difference as a table.

use std::fmt::{self, Write};

use dune_engine::internal::Verb;

use super::difference::{Difference, Disagreement, Symptom};

impl Difference {
    /// A table of the differing fields, cut to a number of rows.
    pub fn table(&self, names: [&str; 2], most_rows: usize) -> String {
        let mut text = match (self.action, self.verb) {
            (None, _) => String::new(),
            (Some(_), None) => "The worlds differ as soon as they are set up:\n".to_owned(),
            (Some(n), Some(Verb::Input)) => format!(
                "They first differ after {}action {n} (input), from tick {}:\n",
                self.frame.map_or_else(String::new, |pass| format!("pass {pass} of ")),
                self.clock,
            ),
            (Some(n), Some(verb)) => format!(
                "They first differ after {}action {n} ({verb}):\n",
                self.frame.map_or_else(String::new, |frame| format!("frame {frame} of ")),
            ),
        };
        // A side that gives no answer may have much to say.
        if let [Disagreement { field, left, right }] = &self.values[..]
            && Symptom::is_death(field)
        {
            return text + format!("  {}: {left}\n  {}: {right}\n", names[0], names[1]).as_str();
        }
        let header = Disagreement::new("", names.map(str::to_owned));
        let rows: Vec<_> =
            [&header].into_iter().chain(self.values.iter().take(most_rows)).collect();
        let width = |column: fn(&Disagreement) -> &String| {
            rows.iter().map(|row| column(row).len()).max().unwrap_or(0)
        };
        let (field_width, left_width) = (width(|row| &row.field), width(|row| &row.left));
        for Disagreement { field, left, right } in &rows {
            let _ = writeln!(text, "  {field:field_width$}  {left:left_width$}  {right}");
        }
        if let Some(more @ 1..) = self.values.len().checked_sub(most_rows) {
            let _ = writeln!(text, "  and {more} more fields, which the replay lists");
        }
        text
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.table(["subject", "oracle"], 20))
    }
}
