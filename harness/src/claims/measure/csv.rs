//! The raw rows, as one table for a spreadsheet.

use super::{Measured, Measurements};
use crate::claims::trial::Row;
use crate::report::csv::{cell, text};

impl Measurements<'_> {
    /// A name that a statement lacks leaves its cells empty.
    pub fn to_csv(&self) -> String {
        let mut names = Vec::new();
        for (name, _) in self.statements.iter().flat_map(|it| it.cells(&it.rows[0])) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        // These two are no words of a claim's own, unless it has taken them.
        let own = ["statement", "oracle"].map(str::to_owned);
        let own = own.map(|it| if names.contains(&it) { it + " (measure)" } else { it });
        let mut lines = vec![Vec::from_iter(own.iter().chain(&names).map(|it| text(it))).join(",")];
        for measured in &self.statements {
            let start = format!("{},{}", measured.name(), measured.evidence.basis.as_ref());
            for cells in measured.rows.iter().map(|row| measured.cells(row)) {
                let cell = |name: &String| {
                    cells.iter().find(|it| it.0 == *name).map_or("", |it| it.1.as_str())
                };
                lines.push(names.iter().fold(start.clone(), |line, name| line + "," + cell(name)));
            }
        }
        lines.join("\n")
    }

    /// All that qualifies the rows, and has no place among them.
    pub fn remarks(&self) -> Vec<String> {
        let notes = self.statements.iter().flat_map(|it| {
            it.notes(Some("mode")).into_iter().map(|note| format!("{}: {note}", it.name()))
        });
        notes.chain(self.oracles()).collect()
    }
}

impl Measured<'_> {
    fn cells(&self, row: &Row) -> Vec<(String, String)> {
        let varied = self.varied(row).into_iter();
        let measured =
            self.columns.iter().map(|it| (it.name.to_owned(), cell(row.value(it.place))));
        varied.map(|(name, value)| (name, cell(Some(&value)))).chain(measured).collect()
    }
}
