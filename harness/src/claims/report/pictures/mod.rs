//! Pictures of a statement's cases, drawn from the answers alone.

mod board;
mod charts;
mod cnc;
mod scenes;

use maud::{Markup, html};

use crate::claims::ruling::Played;
use crate::claims::summary::Finding;

pub fn of(finding: &Finding) -> Markup {
    let plot = finding.statement.experiment().and_then(|experiment| experiment.plot.as_ref());
    let field = plot.and_then(|plot| charts::field(plot, &finding.ruling.points));
    let of_case = finding.ruling.exhibit.as_ref().and_then(|exhibit| match &exhibit.played {
        Played::Game(run) => {
            scenes::site(run).or_else(|| scenes::flight(run)).or_else(|| charts::credits(run))
        }
        Played::Model { input, output } => cnc::site(input, output),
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
