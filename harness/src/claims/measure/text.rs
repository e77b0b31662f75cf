//! The spreads for a terminal.

use dune_core::support::text::plain;

use super::{Measured, Measurements, Numbers, Shape, Spread};
use crate::claims::space::in_words;

const LONGEST_BAR: usize = 30;
const MOST_SHARES: usize = 10;

impl Measurements<'_> {
    pub fn to_text(&self) -> String {
        let paragraphs = self.statements.iter().flat_map(|it| it.lines(self.by.as_deref()));
        paragraphs.chain(self.oracles()).map(|line| plain(line.trim_end()) + "\n").collect()
    }
}

impl Measured<'_> {
    fn lines(&self, by: Option<&str>) -> Vec<String> {
        let mut body = vec![self.grounds()];
        let groups = self.grouped(by);
        for (n, column) in self.columns.iter().enumerate() {
            match by.filter(|_| !groups.is_empty()) {
                None => body.extend(chart(&column.name, &self.spread(n))),
                Some(by) => {
                    body.push(format!("{}:", column.name));
                    body.extend(table(
                        by,
                        groups.iter().map(|(value, all)| (in_words(value), &all[n])),
                    ));
                }
            }
        }
        body.extend(self.notes(by));
        let heading = format!("{}: {}", self.name(), self.statement.text.trim());
        let body = body.into_iter().map(|line| format!("  {line}"));
        [heading].into_iter().chain(body).chain([String::new()]).collect()
    }
}

fn chart(name: &str, spread: &Spread) -> Vec<String> {
    let (count, bars) = (spread.count, spread.bars(MOST_SHARES));
    let mut lines = vec![match spread.shape {
        Shape::Shares(_) if bars.len() > 1 => format!("{name}: count {count}"),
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

fn table<'a>(by: &str, groups: impl Iterator<Item = (String, &'a Spread)>) -> Vec<String> {
    let mut has_numbers = false;
    let mut rows = Vec::from_iter(groups.map(|(label, spread)| {
        let start = vec![label, spread.count.to_string()];
        match &spread.shape {
            Shape::Numbers(numbers) => {
                has_numbers = true;
                ([start, numbers.figures().into()].concat(), String::new())
            }
            Shape::Shares(_) => (start, spread.in_brief()),
        }
    }));
    let headings =
        [by, "count"].into_iter().chain(Numbers::HEADINGS.into_iter().filter(|_| has_numbers));
    rows.insert(0, (headings.map(str::to_owned).collect(), String::new()));
    let widest =
        |n: usize| rows.iter().filter_map(|(cells, _)| Some(cells.get(n)?.chars().count())).max();
    let widths = Vec::from_iter((0..).map_while(widest));
    let line = |(cells, rest): &(Vec<String>, String)| {
        let cells = cells.iter().zip(&widths).map(|(cell, &width)| format!("  {cell:>width$}"));
        format!("{}  {rest}", String::from_iter(cells))
    };
    rows.iter().map(line).collect()
}
