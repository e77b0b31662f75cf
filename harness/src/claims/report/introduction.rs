//! The top of the first page, for a reader who knows nothing of the project.

use std::collections::BTreeMap;

use maud::{Markup, html};
use strum::VariantArray;

use super::{badge, link_to, prose, source};
use crate::claims::citation::OPENDUNE;
use crate::claims::judged::JudgedStatement;
use crate::claims::summary::{JudgedClaim, Summary};
use crate::claims::verdict::Verdict;

const MOST_FINDINGS: usize = 3;

pub fn opendune() -> Markup {
    html! {
        a href=(OPENDUNE) { "OpenDUNE" } " is an open-source re-creation of the game Dune II. It has two modes: "
        em { "original" } " keeps the DOS game's faults, and " em { "enhanced" } " mends them."
    }
}

/// What every page says at its foot, for one who has come straight to it.
pub fn footer() -> Markup {
    html! {
        footer #about {
            h2 { "About this site" }
            p {
                "It was written by dune-verify, a program that tries written claims about a game. It turns each statement into many small "
                "situations, called cases, runs them, and looks for one that contradicts it. Each claim's page names its source."
            }
            p {
                "The original Dune II was never run. Results on it are those of " a href=(OPENDUNE) { "OpenDUNE" } ", an open-source re-creation, "
                "and may differ where that differs. " em { "Live" } " means that OpenDUNE ran for this site, and " em { "recorded" } " that it ran these very cases earlier. "
                em { "Engine only" } " means that only dune-verify's own copy of its rules did. A " em { "model" } " is a small imitation of another game."
            }
            p {
                "A tick is 1/60 of a second. A tile is a square of the map, at [column, row] from the top left, and finer positions are in 256ths of a tile. "
                "Money is in credits, damage in hit points, and a harvester's load in percent."
            }
        }
    }
}

pub fn first_screen(summary: &Summary) -> Markup {
    let failed = summary.failures();
    let meanings = [
        "No case that was tried contradicts it.",
        "It holds in one mode and fails in the other.",
        "It fails in every mode tried.",
        "The game's scripts would decide it, and none ran.",
        "No experiment can settle it.",
    ];
    let cited = summary.citations().map(|cited| cited.citation);
    let licences = BTreeMap::from_iter(cited.map(|it| (it.project(), source::licence(it))));
    html! {
        div.columns #introduction {
            section.card #found-false {
                h2 { "Found false: " (failed) " of " (summary.statements().count()) " statements" }
                @if failed == 0 { p { "No statement here failed." } } @else {
                    ul.findings { @for finding in summary.claims.iter().filter_map(finding).take(MOST_FINDINGS) { (finding) } }
                    p { a href="?verdict=failed#statements" { "All that failed" } }
                }
            }
            section.card #key {
                h2 { "How to read this" }
                p { "Written statements about games were tried by experiment, and each says who answered. " (opendune()) " " a href="#about" { "More about this site" } }
                dl { @for (&verdict, meaning) in Verdict::VARIANTS.iter().zip(meanings) { dt { (badge(verdict)) } dd { (meaning) } } }
                @if !licences.is_empty() {
                    p.about { @for (project, licence) in licences { "Source cited from " (project) " is under " (licence) ". " } }
                }
            }
        }
    }
}

/// A claim's first statement that failed, with a correction of it that holds.
fn finding(judged: &JudgedClaim) -> Option<Markup> {
    let entry = judged.statements.iter().find(|entry| entry.result.verdict.is_failure())?;
    let holds = |other: &&JudgedStatement| other.result.verdict == Verdict::Holds;
    Some(html! {
        li {
            (badge(entry.result.verdict)) " " a href=(link_to(entry)) { (prose(&entry.statement.text)) }
            " " small { (entry.claim.game) ", " (entry.result.evidence.basis) }
            @if let Some(other) = judged.corrections_of(&entry.statement.id).find(holds) {
                br; small { "Instead: " (prose(&other.statement.text)) }
            }
        }
    })
}
