//! A claim's page: for each statement, the verdict and all that it rests on.

use maud::{Markup, html};

use super::source::{self, Coverage};
use super::{badge, pictures, prose, repeat, table};
use crate::claims::answered::Answered;
use crate::claims::example::Example;
use crate::claims::experiment::Experiment;
use crate::claims::judged::JudgedStatement;
use crate::claims::setting::Setting;
use crate::claims::summary::JudgedClaim;
use crate::claims::values::assignments;
use crate::claims::verdict::Verdict;
use crate::report::Narrator;
use crate::report::words::{in_words, minutes};

pub fn claim(judged: &JudgedClaim, setting: &Setting, coverage: &Coverage) -> Markup {
    let claim = judged.claim;
    html! {
        p.about {
            (claim.game) " · " (claim.mechanic)
            br; "Where the claim comes from: " (prose(claim.source.as_deref().unwrap_or("its author names no source.")))
        }
        @for entry in &judged.statements { (statement(judged, entry, setting)) }
        @if !judged.citations.is_empty() {
            h2 { "Cited lines" }
            @for (n, cited) in judged.citations.iter().enumerate() { (source::cited(n, cited, coverage)) }
        }
    }
}

fn statement(judged: &JudgedClaim, entry: &JudgedStatement, setting: &Setting) -> Markup {
    let JudgedStatement { claim, statement, result } = entry;
    // An error that is quoted names the file by the author's path.
    let grounds = match result.obstacle {
        Some(_) => entry.grounds().replace(&claim.file.name, &format!("{}.toml", claim.id)),
        None => entry.grounds(),
    };
    let citations = claim.citations.iter().enumerate();
    let cited = Vec::from_iter(citations.filter(|(_, citation)| statement.rests_on(citation)));
    html! {
        article.card.correction[statement.corrects.is_some()] id=(statement.id) {
            p { (badge(result.verdict)) }
            h2.sentence { (prose(&statement.text)) }
            p.grounds { (prose(&grounds)) }
            @for caveat in &result.evidence.caveats { p.caveat { strong { "Caveat: " } (prose(caveat)) } }
            @if let Some(surprise) = entry.surprise() { p.surprise { (surprise) } }
            @if let Some(note) = &statement.note { p { (prose(note)) } }
            (relations(judged, entry))
            @if let Some(example) = result.counterexample() { (counterexample(entry, example, setting)) }
            div.pictures { (pictures::of(entry)) }
            @if let Some(experiment) = &statement.experiment { (method(experiment)) }
            @if let Some(example) = &result.example {
                details {
                    summary { @if example.met { "One case" } @else { "The case" } ", step by step" }
                    @match &example.answered {
                        // A whole mission is too long to tell by its actions.
                        Answered::Game(run) if run.opening > 0 => {
                            p { "It plays a scenario, in " (run.case.actions.len()) " actions." }
                            @for (_, event) in run.history.iter().filter(|it| it.1.is_main()) { p { (minutes(event.tick)) " " (event) } }
                        },
                        Answered::Game(run) => {
                            pre { (entry.case_text(&example.answered)) }
                            pre { (Narrator::story(&run.case, &run.outcome)) }
                        },
                        Answered::Model { output, .. } => {
                            pre { (entry.case_text(&example.answered)) }
                            p { "The model answers " code { (in_words(output)) } }
                        },
                    }
                }
            }
            dl {
                @if !cited.is_empty() {
                    dt { "Cites" }
                    dd {
                        @for (n, citation) in cited {
                            a href={ "#cited_" (n) } { code { (citation) } } " "
                        }
                    }
                }
                @if let Some(function) = &statement.engine {
                    dt { "Engine" }
                    dd { code { (function) } }
                }
                (repeat("claims", claim, statement, &setting.flags(), "../"))
            }
        }
    }
}

/// What a statement corrects, and what corrects it.
fn relations(judged: &JudgedClaim, entry: &JudgedStatement) -> Markup {
    let link = |other: &JudgedStatement| html! { a href={ "#" (other.statement.id) } { (prose(&other.statement.text)) } };
    html! {
        @if let Some(id) = &entry.statement.corrects {
            p {
                @if entry.result.verdict == Verdict::Holds { "It corrects: " } @else { "It was meant to correct: " }
                @match judged.statements.iter().find(|other| other.statement.id == *id) {
                    Some(other) => (link(other)),
                    None => { code { (id) } ", which this report leaves out." },
                }
            }
        }
        @for other in judged.corrections_of(&entry.statement.id) {
            p {
                @match other.result.verdict {
                    Verdict::Holds if entry.result.verdict.is_failure() => "What holds instead: ",
                    Verdict::Holds => "This holds too: ",
                    verdict => { "A correction was tried, and is itself " (badge(verdict)) ": " },
                }
                (link(other))
            }
        }
    }
}

fn counterexample(entry: &JudgedStatement, example: &Example, setting: &Setting) -> Markup {
    let file = entry.case_name();
    html! {
        div.counterexample {
            p { strong { "Smallest counterexample: " } (assignments(&example.values)) }
            @if let Some(expect) = entry.statement.experiment.as_ref().and_then(|it| it.expect.as_ref()) {
                p { "Here " code { (expect.text) } " is false:" }
            }
            (table(&html! {
                @for (name, value) in &example.readings { tr { th { code { (name) } } td { (in_words(value)) } } }
            }))
            @if example.answered.of_game().is_some() {
                p {
                    "Download " a href={ "../cases/" (file) } download { "the case" } ", and replay it: "
                    code.command { "dune-verify run " (file) (setting.data_flag()) }
                }
            }
        }
    }
}

pub fn method(experiment: &Experiment) -> Markup {
    html! {
        details {
            summary { "How it was tried" }
            dl {
                @if let Some((name, _)) = &experiment.mission.scenario { dt { "Scenario" } dd { (name) } }
                @if let Some((name, _)) = &experiment.mission.player { dt { "Player" } dd { (name) } }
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
}
