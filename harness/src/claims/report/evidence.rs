//! A claim's page: for each statement, the verdict and all that it rests on.

use maud::{Markup, html};

use super::source::{self, Coverage};
use super::{badge, pictures};
use crate::claims::claim::Experiment;
use crate::claims::ruling::{Exhibit, Played, assignments};
use crate::claims::space::in_words;
use crate::claims::summary::{Finding, Judged, Summary};
use crate::files::program;
use crate::narrate::Story;

pub fn claim(summary: &Summary, judged: &Judged, coverage: &Coverage) -> Markup {
    let claim = judged.claim;
    html! {
        p.about {
            (claim.game) " · " (claim.mechanic)
            @if let Some(source) = &claim.source { br; "Source: " (source) }
        }
        @for finding in &judged.findings { (statement(summary, judged, finding)) }
        @if !judged.citations.is_empty() {
            h2 { "Cited lines" }
            @for (n, (citation, found)) in judged.citations.iter().enumerate() {
                (source::cited(n, citation, found, coverage))
            }
        }
    }
}

fn statement(summary: &Summary, judged: &Judged, finding: &Finding) -> Markup {
    let Finding { statement, ruling, .. } = finding;
    let others = judged.findings.iter().map(|other| other.statement);
    let corrections = others.filter(|other| other.corrects.as_ref() == Some(&statement.id));
    let citations = judged.citations.iter().enumerate();
    let cited: Vec<_> =
        citations.filter(|(_, (citation, _))| statement.rests_on(citation)).collect();
    html! {
        article.card.correction[statement.corrects.is_some()] id=(statement.id) {
            p { (badge(ruling.verdict)) @if statement.corrects.is_some() { " " em { "Corrected" } } }
            h2.sentence { (statement.text) }
            p.grounds { (finding.grounds()) }
            @if let Some(surprise) = finding.surprise() { p.surprise { (surprise) } }
            @if let Some(note) = &statement.note { p { (note) } }
            @for other in corrections {
                p { "What holds instead: " a href={ "#" (other.id) } { (other.text) } }
            }
            @if let Some(exhibit) = ruling.counterexample() { (counterexample(finding, exhibit)) }
            div.pictures { (pictures::of(finding)) }
            @if let Some(experiment) = statement.experiment() {
                details { summary { "How it was tried" } (method(experiment)) }
            }
            @if let Some(exhibit) = &ruling.exhibit {
                details {
                    summary { @if exhibit.met { "One case" } @else { "The case" } ", step by step" }
                    pre { (finding.case_text(&exhibit.played)) }
                    @match &exhibit.played {
                        Played::Game(run) => pre {
                            (Story { case: &run.case, outcome: &run.outcome, all_fields: false })
                        },
                        Played::Model { output, .. } => p {
                            "The model answers " code { (in_words(output)) }
                        },
                    }
                }
            }
            dl {
                @if !cited.is_empty() {
                    dt { "Cites" }
                    dd {
                        @for (n, (citation, _)) in cited {
                            a href={ "#cited_" (n) } { code { (citation) } } " "
                        }
                    }
                }
                @if let Some(function) = &statement.engine {
                    dt { "Engine" }
                    dd { code { (function) } }
                }
                dt { "Repeat" }
                dd { code.command { (summary.command(finding)) } }
            }
        }
    }
}

fn counterexample(finding: &Finding, exhibit: &Exhibit) -> Markup {
    let file = format!("cases/{}", finding.case_name());
    html! {
        div.counterexample {
            p { strong { "Smallest counterexample: " } (assignments(&exhibit.values)) }
            @if let Some(expect) = finding.statement.experiment().and_then(|it| it.expect.as_ref()) {
                p { "Here " code { (expect.text) } " is false:" }
            }
            table {
                @for (name, value) in &exhibit.readings {
                    tr { th { code { (name) } } td { (in_words(value)) } }
                }
            }
            @if exhibit.played.run().is_some() {
                p {
                    "Replay " a href={ "../" (file) } download { "the case" }
                    " from the report's folder: "
                    code.command { (program()) " run " (file) }
                }
            }
        }
    }
}

fn method(experiment: &Experiment) -> Markup {
    html! {
        dl {
            @for (name, axis) in &experiment.vary { dt { "Vary " code { (name) } } dd { (axis) } }
            @for (name, definition) in &experiment.lets {
                dt { "Let " code { (name) } }
                dd { code { (definition.text) } }
            }
            @if let Some(when) = &experiment.when { dt { "When" } dd { code { (when.text) } } }
            @if let Some(expect) = &experiment.expect {
                dt { "Expect" }
                dd { code { (expect.text) } }
            }
            @if let Some([least, most]) = experiment.percent {
                dt { "In" }
                dd { (least) "% to " (most) "% of the cases" }
            }
        }
    }
}
