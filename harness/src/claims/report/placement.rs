//! The page that sets the games' placement rules side by side.

use maud::{Markup, html};

use super::{pictures, row};
use crate::claims::judged::JudgedStatement;
use crate::claims::summary::{JudgedClaim, Summary};

pub const PAGE: &str = "placement.html";
const MECHANIC: &str = "Structure placement";
/// The id of the statements that try one site in each game.
const SAME_SITE: &str = "same-site";
/// Statements of different games that share one of these ids answer the same question.
const TOPICS: [(&str, &str); 5] = [
    ("ground", "The ground"),
    ("ring", "Touching the base"),
    ("own-base-only", "Other houses' bases"),
    ("yard-exempt", "The construction yard"),
    ("computer-skips", "The computer"),
];

/// Each game's first claim on placement.
pub fn games<'a>(summary: &'a Summary) -> Vec<&'a JudgedClaim<'a>> {
    let mut claims =
        Vec::from_iter(summary.claims.iter().filter(|it| it.claim.mechanic == MECHANIC));
    claims.sort_by_key(|judged| judged.claim.game);
    claims.dedup_by_key(|judged| judged.claim.game);
    claims
}

/// None unless there are games to compare.
pub fn side_by_side(summary: &Summary) -> Option<Markup> {
    let games = Some(games(summary)).filter(|games| games.len() > 1)?;
    let has =
        |judged: &JudgedClaim, id: &str| judged.statements.iter().any(|it| it.statement.id == id);
    let is_compared = |judged: &&JudgedClaim| TOPICS.iter().any(|(id, _)| has(judged, id));
    let (compared, others): (Vec<_>, Vec<_>) = games.into_iter().partition(is_compared);
    let topics = [(SAME_SITE, "One site, two answers")].into_iter().chain(TOPICS);
    Some(html! {
        p { "Only Dune II was run. Beside each statement stands who answered for it." }
        @for (id, topic) in topics.filter(|(id, _)| compared.iter().any(|judged| has(judged, id))) {
            h2 { (topic) }
            div.columns {
                @for judged in &compared {
                    @let on_topic = judged.statements.iter().filter(|it| {
                        it.statement.id == id || it.statement.corrects.as_deref() == Some(id)
                    });
                    (column(judged, &Vec::from_iter(on_topic), id == SAME_SITE))
                }
            }
        }
        @if !others.is_empty() {
            h2 { "Other games" }
            div.columns {
                @for judged in others { (column(judged, &Vec::from_iter(&judged.statements), false)) }
            }
        }
    })
}

fn column(judged: &JudgedClaim, statements: &[&JudgedStatement], drawn: bool) -> Markup {
    html! {
        section.card {
            h3 { a href={ "claims/" (judged.claim.id) ".html" } { (judged.claim.game) } }
            ul.rows { @for entry in statements { (row(entry)) } }
            @for entry in statements.iter().filter(|_| drawn) { (pictures::of(entry)) }
        }
    }
}
