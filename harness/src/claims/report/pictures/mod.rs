//! Pictures of a statement's cases, drawn from the answers alone.

pub mod bars;
mod board;
mod charts;
mod cnc;
mod scenes;
mod starbound;

use maud::{Markup, html};

use crate::claims::answered::Answered;
use crate::claims::judged::JudgedStatement;

pub fn of(entry: &JudgedStatement) -> Markup {
    let experiment = entry.statement.experiment.as_ref();
    let field = experiment.and_then(|it| charts::field(&it.plot, &entry.result.points));
    let of_case = entry.result.example.as_ref().and_then(|example| match &example.answered {
        Answered::Game(run) => {
            scenes::site(run).or_else(|| scenes::flight(run)).or_else(|| charts::credits(run))
        }
        Answered::Model { input, output } => {
            cnc::site(input, output).or_else(|| starbound::dungeon(output))
        }
    });
    html! { @for picture in of_case.into_iter().chain(field) { (picture) } }
}

fn figure([width, height]: [i64; 2], caption: &str, drawing: &Markup) -> Markup {
    html! {
        figure {
            svg viewBox={ "0 0 " (width) " " (height) } role="img" aria-label=(caption) { (drawing) }
            figcaption { (caption) }
        }
    }
}
