//! The first page: every statement, by mechanic and game.

use std::collections::BTreeSet;

use maud::{Markup, html};
use strum::VariantArray;

use super::{badge, introduction, placement, row};
use crate::claims::game::Game;
use crate::claims::summary::{JudgedClaim, Summary};
use crate::claims::verdict::Verdict;

pub fn overview(summary: &Summary) -> Markup {
    // In the order in which they first come, which in the ledger puts Dune II's first.
    let mut mechanics: Vec<(&str, Vec<&JudgedClaim>)> = Vec::new();
    for judged in &summary.claims {
        match mechanics.iter_mut().find(|(mechanic, _)| *mechanic == judged.claim.mechanic) {
            Some((_, claims)) => claims.push(judged),
            None => mechanics.push((&judged.claim.mechanic, vec![judged])),
        }
    }
    let games =
        |claims: &[&JudgedClaim]| BTreeSet::from_iter(claims.iter().map(|it| it.claim.game));
    html! {
        (filters(summary))
        section {
            (introduction::first_screen(summary))
            p {
                "Claims: " (summary.claims.len()) ". Statements: " (summary.statements().count())
                ". Cases tried: " (summary.cases()) "."
            }
            ul.oracles { @for line in summary.oracles() { li { (line) } } }
            @if !summary.passed() {
                p.surprise { "A verdict or a citation is not as its claim expects." }
            }
            @if placement::games(summary).len() > 1 {
                p { a href=(placement::PAGE) { "Placement, game by game" } }
            }
        }
        table.totals {
            thead { tr { th { "Mechanic" } th { "Game" } th { "Statements" } } }
            tbody {
                @for (n, (mechanic, claims)) in mechanics.iter().enumerate() {
                    @for game in games(claims) {
                        tr data-group={ "mechanic-" (n) } data-game=(game.as_ref()) {
                            td { a href={ "#mechanic-" (n) } { (mechanic) } }
                            td { (game) }
                            td { (totals(claims, game)) }
                        }
                    }
                }
            }
        }
        div #statements {
            div #list {
                @for (n, (mechanic, claims)) in mechanics.iter().enumerate() {
                    section.group id={ "mechanic-" (n) } {
                        h2 { (mechanic) }
                        @for JudgedClaim { claim, statements, .. } in claims {
                            section.group.card id={ "claim-" (claim.id) } {
                                h3 {
                                    a href={ "claims/" (claim.id) ".html" } { (claim.title) }
                                    " " small { (claim.game) }
                                }
                                ul.rows { @for entry in statements { (row(entry)) } }
                            }
                        }
                    }
                }
            }
        }
        script src="filter.js" {}
    }
}

fn totals(claims: &[&JudgedClaim], game: Game) -> Markup {
    let count = |verdict| {
        let statements =
            claims.iter().filter(|it| it.claim.game == game).flat_map(|it| &it.statements);
        statements.filter(|entry| entry.result.verdict == verdict).count()
    };
    html! {
        @for &verdict in Verdict::VARIANTS.iter().filter(|&&verdict| count(verdict) > 0) {
            span.total data-verdict=(verdict) { span.count { (count(verdict)) } " " (badge(verdict)) } " "
        }
    }
}

/// Hidden until the script that works them has loaded.
fn filters(summary: &Summary) -> Markup {
    let games = BTreeSet::from_iter(summary.claims.iter().map(|it| it.claim.game));
    html! {
        div #filters role="search" hidden {
            label { "Search " input #search type="search" autocomplete="off" placeholder="silo, shell, computer…"; }
            label {
                "Game "
                select #game autocomplete="off" {
                    option value="" { "all" }
                    @for game in games { option value=(game.as_ref()) data-names=(game.other_names()) { (game) } }
                }
            }
            label {
                "Verdict "
                select #verdict autocomplete="off" {
                    option value="" { "all" }
                    option value="failed" { "failed (" (summary.failures()) ")" }
                    @for &verdict in Verdict::VARIANTS {
                        option value=(verdict) { (verdict) " (" (summary.count(verdict)) ")" }
                    }
                }
            }
            output #shown {}
        }
    }
}
