//! A claim's page: for each statement, the verdict and all that it rests on.

use maud::{Markup, html};

use super::source::{self, Coverage};
use super::{badge, pictures};
use crate::claims::claim::Experiment;
use crate::claims::result::{Answered, Example, assignments};
use crate::claims::space::in_words;
use crate::claims::summary::{JudgedClaim, JudgedStatement, Summary};
use crate::report::Narrator;
use crate::support::files::program;

pub fn claim(summary: &Summary, judged: &JudgedClaim, coverage: &Coverage) -> Markup {
    let claim = judged.claim;
    html! {
        p.about {
            (claim.game) " · " (claim.mechanic)
            @if let Some(source) = &claim.source { br; "Source: " (source) }
        }
        @for entry in &judged.statements { (statement(summary, judged, entry)) }
        @if !judged.citations.is_empty() {
            h2 { "Cited lines" }
            @for (n, (citation, found)) in judged.citations.iter().enumerate() {
                (source::cited(n, citation, found, coverage))
            }
        }
    }
}

fn statement(summary: &Summary, judged: &JudgedClaim, entry: &JudgedStatement) -> Markup {
    let JudgedStatement { statement, result, .. } = entry;
    let others = judged.statements.iter().map(|other| other.statement);
    let corrections = others.filter(|other| other.corrects.as_ref() == Some(&statement.id));
    let citations = judged.citations.iter().enumerate();
    let cited: Vec<_> =
        citations.filter(|(_, (citation, _))| statement.rests_on(citation)).collect();
    html! {
        article.card.correction[statement.corrects.is_some()] id=(statement.id) {
            p { (badge(result.verdict)) @if statement.corrects.is_some() { " " em { "Corrected" } } }
            h2.sentence { (statement.text) }
            p.grounds { (entry.grounds()) }
            @for caveat in &result.caveats { p.caveat { strong { "Caveat: " } (caveat) } }
            @if let Some(surprise) = entry.surprise() { p.surprise { (surprise) } }
            @if let Some(note) = &statement.note { p { (note) } }
            @for other in corrections {
                p { "What holds instead: " a href={ "#" (other.id) } { (other.text) } }
            }
            @if let Some(example) = result.counterexample() { (counterexample(entry, example)) }
            div.pictures { (pictures::of(entry)) }
            @if let Some(experiment) = statement.experiment() {
                details { summary { "How it was tried" } (method(experiment)) }
            }
            @if let Some(example) = &result.example {
                details {
                    summary { @if example.met { "One case" } @else { "The case" } ", step by step" }
                    pre { (entry.case_text(&example.answered)) }
                    @match &example.answered {
                        Answered::Game(run) => pre {
                            (Narrator::story(&run.case, &run.outcome))
                        },
                        Answered::Model { output, .. } => p {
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
                dd { code.command { (summary.command(entry)) } }
            }
        }
    }
}

fn counterexample(entry: &JudgedStatement, example: &Example) -> Markup {
    let file = format!("cases/{}", entry.case_name());
    html! {
        div.counterexample {
            p { strong { "Smallest counterexample: " } (assignments(&example.values)) }
            @if let Some(expect) = entry.statement.experiment().and_then(|it| it.expect.as_ref()) {
                p { "Here " code { (expect.text) } " is false:" }
            }
            table {
                @for (name, value) in &example.readings {
                    tr { th { code { (name) } } td { (in_words(value)) } }
                }
            }
            @if example.answered.of_game().is_some() {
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
