//! A report as plain blocks, laid out for a terminal, for a pull request or as a page. All text stays text.

use dune_core::support::text::plain;
use maud::html;

use super::page;

pub struct Document {
    pub title: String,
    /// The verdict, which a terminal shows last and the others first.
    pub conclusion: String,
    pub summary: Vec<Block>,
    pub details: Vec<Detail>,
}

pub enum Block {
    Paragraph(String),
    List(Vec<String>),
    /// The first row has the headings. Columns of counts are aligned to the right.
    Table(Vec<Vec<String>>),
}

impl Block {
    /// None if it has no rows.
    pub fn table<const N: usize>(
        head: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Option<Self> {
        let rows = headed(head, rows);
        (rows.len() > 1).then_some(Self::Table(rows))
    }
}

/// A heading, and lines that keep their layout.
pub struct Detail {
    pub heading: String,
    pub lines: String,
}

/// Keeps a text from acting as Markdown or HTML.
fn escaped(text: &str) -> String {
    let backslash = |c| "\\`*_[]<>|~&#@!$".contains(c).then_some('\\');
    plain(text).chars().flat_map(|c| backslash(c).into_iter().chain([c])).collect()
}

fn holds_counts(rows: &[Vec<String>], column: usize) -> bool {
    let is_count = |cell: &str| cell.chars().all(|c| c.is_ascii_digit() || ",.%<:/ ".contains(c));
    rows[1..].iter().all(|row| is_count(&row[column]))
}

fn headed<const N: usize>(
    head: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Vec<Vec<String>> {
    [head.map(str::to_owned)].into_iter().chain(rows).map(Vec::from).collect()
}

/// For a terminal.
pub fn table<const N: usize>(
    head: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    aligned(&headed(head, rows))
}

fn aligned(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let columns = Vec::from_iter((0..rows[0].len()).map(|n| (width(n), holds_counts(rows, n))));
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&columns).map(|(cell, &(width, is_count))| match is_count {
            true => format!("{:>width$}  ", plain(cell)),
            false => format!("{:width$}  ", plain(cell)),
        });
        format!("{}\n", String::from_iter(cells).trim_end())
    };
    rows.iter().map(line).collect()
}

impl Document {
    /// The summary comes last, where it stays on the screen.
    pub fn to_text(&self) -> String {
        let details =
            self.details.iter().map(|it| format!("{}\n\n{}", plain(&it.heading), it.lines));
        let summary = self.summary.iter().map(|block| match block {
            Block::Paragraph(text) => text.lines().map(|line| plain(line) + "\n").collect(),
            Block::List(items) => items.iter().map(|item| plain(item) + "\n").collect(),
            Block::Table(rows) => aligned(rows),
        });
        let all = [plain(&self.title) + "\n"].into_iter().chain(details).chain(summary);
        Vec::from_iter(all.chain([plain(&self.conclusion)])).join("\n")
    }

    pub fn to_markdown(&self) -> String {
        let line = |row: &Vec<String>| {
            format!("| {} |\n", Vec::from_iter(row.iter().map(|it| escaped(it))).join(" | "))
        };
        let summary = self.summary.iter().map(|block| match block {
            Block::Paragraph(text) => text.lines().map(|line| escaped(line) + "\n").collect(),
            Block::List(items) => {
                items.iter().map(|item| format!("- {}\n", escaped(item))).collect()
            }
            Block::Table(rows) => {
                let rule =
                    (0..rows[0].len()).map(|n| if holds_counts(rows, n) { "--:|" } else { "---|" });
                let body = String::from_iter(rows[1..].iter().map(line));
                format!("{}|{}\n{body}", line(&rows[0]), String::from_iter(rule))
            }
        });
        // An indented block has no fence that its text could close.
        let details = self.details.iter().map(|Detail { heading, lines }| {
            let block =
                String::from_iter(lines.lines().map(|line| format!("    {}\n", plain(line))));
            format!("#### {}\n\n{block}", escaped(heading))
        });
        let top = format!("### {}\n\n**{}**\n", escaped(&self.title), escaped(&self.conclusion));
        Vec::from_iter([top].into_iter().chain(summary).chain(details)).join("\n")
    }

    pub fn to_page(&self, generator: &str) -> String {
        let body = html! { main {
            h1 { (plain(&self.title)) }
            p { strong { (plain(&self.conclusion)) } }
            @for block in &self.summary { (self.block_markup(block)) }
            @for (n, detail) in (1..).zip(&self.details) {
                h2 id={ "detail-" (n) } { (plain(&detail.heading)) }
                pre tabindex="0" { (detail.lines) }
            }
        } };
        page::alone(generator, &self.title, include_str!("document.css"), &body)
    }

    /// A row that starts with a detail's number leads to it.
    fn block_markup(&self, block: &Block) -> maud::Markup {
        let is_link =
            |cell: &str| cell.parse().is_ok_and(|n| (1..=self.details.len()).contains(&n));
        match block {
            Block::Paragraph(text) => html! { p { (text) } },
            Block::List(items) => html! { ul { @for item in items { li { (plain(item)) } } } },
            Block::Table(rows) => {
                let counts = Vec::from_iter((0..rows[0].len()).map(|n| holds_counts(rows, n)));
                html! { div.table tabindex="0" { table {
                    tr { @for (n, cell) in rows[0].iter().enumerate() { th.count[counts[n]] scope="col" { (cell) } } }
                    @for row in &rows[1..] { tr { @for (n, cell) in row.iter().enumerate() {
                        td.count[counts[n]] {
                            @if n == 0 && is_link(cell) { a href={ "#detail-" (cell) } { (cell) } } @else { (plain(cell)) }
                        }
                    } } }
                } } }
            }
        }
    }
}
