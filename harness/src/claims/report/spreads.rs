//! The page of `measure`: each statement's spreads, drawn.

use maud::{Markup, html};

use super::evidence::method;
use super::pictures::bars;
use super::{introduction, prose, repeat};
use crate::claims::measure::{Column, Measured, Measurements};

const MOST_SHARES: usize = 20;

pub fn page(all: &Measurements) -> Markup {
    html! {
        p { "Each question was put to many cases, and the charts show how the answers spread. " (introduction::opendune()) }
        ul.oracles { @for line in all.oracles() { li { (line) } } }
        @for measured in &all.statements { (statement(measured, &all.setting.flags())) }
    }
}

fn statement(measured: &Measured, flags: &str) -> Markup {
    let Measured { claim, statement, experiment, by, .. } = *measured;
    let verb = by.map_or("measure".to_owned(), |by| format!("measure --by {by}"));
    html! {
        article.card id={ (claim.id) "_" (statement.id) } {
            h2.sentence { (prose(&statement.text)) }
            p.grounds { (claim.game) ". " (prose(&measured.grounds())) }
            @for note in measured.notes(by) { p.caveat { (prose(&note)) } }
            @if let Some(note) = &statement.note { p { (prose(note)) } }
            @for column in &measured.columns {
                @let Column { name, whole, .. } = column;
                h3 { code { (name) } }
                @for line in measured.extremes_in_words(column) { p { (line) } }
                div.pictures {
                    (bars::chart(&whole.bars(MOST_SHARES), &format!("{name}: count {}, {}.", whole.count, whole.in_brief())))
                    @if let Some(by) = by {
                        @if let Some(ranges) = bars::ranges(column, by) { (ranges) }
                        (table(&column.table(by)))
                    }
                }
            }
            (method(experiment))
            dl { (repeat(&verb, claim, statement, flags, "")) }
        }
    }
}

fn table(rows: &[(Vec<String>, String)]) -> Markup {
    let (headings, _) = &rows[0];
    super::table(&html! {
        tr { @for name in headings { th { (name) } } @if headings.len() == 2 { th { "shares" } } }
        @for (cells, shares) in &rows[1..] {
            tr { @for cell in cells { td { (cell) } } @if !shares.is_empty() { td colspan="4" { (shares) } } }
        }
    })
}
