//! The page of `measure`: each statement's spreads, drawn.

use maud::{Markup, html};

use super::evidence::method;
use super::pictures::bars;
use super::{Setting, introduction};
use crate::claims::measure::{Measured, Measurements, Numbers, Shape, Spread};
use crate::claims::space::in_words;

const MOST_SHARES: usize = 20;

pub fn page(all: &Measurements, setting: &Setting) -> Markup {
    html! {
        p { "Each question was put to many cases, and the charts show how the answers spread. " (introduction::opendune()) }
        ul.oracles { @for line in all.oracles() { li { (line) } } }
        @for measured in &all.statements { (statement(measured, all.by.as_deref(), setting)) }
    }
}

fn statement(measured: &Measured, by: Option<&str>, setting: &Setting) -> Markup {
    let (Measured { claim, statement, .. }, groups) = (measured, measured.grouped(by));
    let verb = by
        .filter(|_| !groups.is_empty())
        .map_or("measure".to_owned(), |by| format!("measure --by {by}"));
    html! {
        article.card id={ (claim.id) "_" (statement.id) } {
            h2.sentence { (statement.text) }
            p.grounds { (claim.game) ". " (measured.grounds()) }
            @for note in measured.notes(by) { p.caveat { (note) } }
            @if let Some(note) = &statement.note { p { (note) } }
            @for (n, column) in measured.columns.iter().enumerate() {
                @let whole = measured.spread(n);
                h3 { code { (column.name) } }
                div.pictures {
                    (bars::chart(&whole.bars(MOST_SHARES), &format!("{}: count {}, {}.", column.name, whole.count, whole.in_brief())))
                    @if let Some(by) = by.filter(|_| !groups.is_empty()) {
                        @let rows = Vec::from_iter(groups.iter().map(|(value, all)| (in_words(value), &all[n])));
                        @if let Some(ranges) = bars::ranges(&rows, &column.name, by) { (ranges) }
                        (table(by, &rows))
                    }
                }
            }
            @if let Some(experiment) = statement.experiment() {
                details { summary { "How it was tried" } (method(experiment)) }
            }
            dl { dt { "Repeat" } dd { (setting.repeat(&verb, claim, statement, "")) } }
        }
    }
}

fn table(by: &str, rows: &[(String, &Spread)]) -> Markup {
    let has_numbers = rows.iter().any(|(_, spread)| matches!(spread.shape, Shape::Numbers(_)));
    html! {
        table {
            tr {
                th { (by) } th { "count" }
                @if has_numbers { @for name in Numbers::HEADINGS { th { (name) } } } @else { th { "shares" } }
            }
            @for (label, spread) in rows {
                tr {
                    td { (label) } td { (spread.count) }
                    @match &spread.shape {
                        Shape::Numbers(numbers) => @for figure in numbers.figures() { td { (figure) } },
                        Shape::Shares(_) => td colspan="4" { (spread.in_brief()) },
                    }
                }
            }
        }
    }
}
