//! The spreads for a terminal.

use dune_core::support::text::plain;

use super::{Column, Measured, Measurements};
use crate::report::spread::{Numbers, Shape};
use crate::report::words::in_words;

const LONGEST_BAR: usize = 30;
const MOST_SHARES: usize = 10;

impl Measurements<'_> {
    pub fn to_text(&self) -> String {
        let paragraphs = self.statements.iter().flat_map(Measured::lines);
        paragraphs.chain(self.oracles()).map(|line| plain(line.trim_end()) + "\n").collect()
    }
}

impl Measured<'_> {
    fn lines(&self) -> Vec<String> {
        let shown = |column| match self.by {
            Some(by) => table(column, by),
            None => {
                let extremes =
                    self.extremes_in_words(column).into_iter().map(|it| format!("  {it}"));
                chart(column).into_iter().chain(extremes).collect()
            }
        };
        let body = self.columns.iter().flat_map(shown).chain(self.notes(self.by));
        let heading = format!("{}: {}", self.name(), self.statement.text.trim());
        let body = [self.grounds()].into_iter().chain(body).map(|line| format!("  {line}"));
        [heading].into_iter().chain(body).chain([String::new()]).collect()
    }
}

fn chart(Column { name, whole: spread, .. }: &Column) -> Vec<String> {
    let (count, bars) = (spread.count, spread.bars(MOST_SHARES));
    let mut lines = vec![match spread.shape {
        Shape::Shares { .. } if bars.len() > 1 => format!("{name}: count {count}"),
        _ => format!("{name}: count {count}, {}", spread.in_brief()),
    }];
    if bars.len() > 1 {
        let longest = bars.iter().map(|bar| bar.count).max().unwrap_or(1);
        let width = bars.iter().map(|bar| bar.label.chars().count()).max().unwrap_or(0);
        lines.extend(bars.iter().map(|bar| {
            let drawn = "█".repeat((bar.count * LONGEST_BAR).div_ceil(longest));
            format!("  {:>width$} {drawn:LONGEST_BAR$} {}", bar.label, bar.figure)
        }));
    }
    lines
}

impl Column<'_> {
    /// The headings, and then a row for each group: its cells, and its shares if it has no figures.
    pub fn table(&self, by: &str) -> Vec<(Vec<String>, String)> {
        let mut rows = vec![(vec![by.to_owned(), "count".to_owned()], String::new())];
        for (value, spread) in &self.groups {
            let cells = vec![in_words(value), spread.count.to_string()];
            if let Shape::Numbers(numbers) = &spread.shape {
                rows[0].0.splice(2.., Numbers::HEADINGS.map(str::to_owned));
                rows.push(([cells, numbers.figures().into()].concat(), String::new()));
            } else {
                rows.push((cells, spread.in_brief()));
            }
        }
        rows
    }
}

fn table(column: &Column, by: &str) -> Vec<String> {
    let rows = column.table(by);
    let widest =
        |n: usize| rows.iter().filter_map(|(cells, _)| Some(cells.get(n)?.chars().count())).max();
    let widths = Vec::from_iter((0..).map_while(widest));
    let line = |(cells, shares): &(Vec<String>, String)| {
        let cells = cells.iter().zip(&widths).map(|(cell, &width)| format!("  {cell:>width$}"));
        format!("{}  {shares}", String::from_iter(cells))
    };
    [format!("{}:", column.name)].into_iter().chain(rows.iter().map(line)).collect()
}
