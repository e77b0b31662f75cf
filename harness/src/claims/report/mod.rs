//! The evidence report: a static site that needs no server. Maud escapes all that it is given.

mod evidence;
mod overview;
mod pictures;
mod placement;
mod source;

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use maud::{DOCTYPE, Markup, html};

use super::file::Verdict;
use super::summary::{JudgedStatement, Summary};
use crate::support::files::{plain_page, write_whole};

const POLICY: &str = "default-src 'none'; style-src 'self' file:; script-src 'self' file:";
const HOME_LINK: &str = "dune-verify: all claims";
const ASSETS: [(&str, &str); 2] =
    [("style.css", include_str!("style.css")), ("filter.js", include_str!("filter.js"))];

pub fn write_site(summary: &Summary, folder: &Path) -> Result<()> {
    let write = |name: &str, text: &str| write_whole(&folder.join(name), text.as_bytes());
    check_nothing_is_lost(folder)?;
    ASSETS.iter().try_for_each(|(name, text)| write(name, text))?;
    let coverage = source::Coverage::embedded()?;
    for judged in &summary.claims {
        let body = evidence::claim(summary, judged, &coverage);
        write(
            &format!("claims/{}.html", judged.claim.id),
            &page(&judged.claim.title, "../", &body),
        )?;
    }
    for entry in summary.statements() {
        if let Some(text) = entry.replayable() {
            write(&format!("cases/{}", entry.case_name()), &text)?;
        }
    }
    if let Some(body) = placement::side_by_side(summary) {
        write(placement::PAGE, &page("Placement, game by game", "", &body))?;
    }
    write("index.html", &page("Claims, tried", "", &overview::overview(summary)))
}

/// The folder may be a user's own site, with files of the same names.
fn check_nothing_is_lost(folder: &Path) -> Result<()> {
    let read = |name: &str| fs::read(folder.join(name)).ok();
    let is_our_page = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains(HOME_LINK);
    if read("index.html").is_some_and(|bytes| is_our_page(&bytes)) {
        return Ok(());
    }
    let pages = ["index.html", placement::PAGE].into_iter();
    let pages = pages.filter(|name| read(name).is_some_and(|bytes| !is_our_page(&bytes)));
    let is_other = |(name, ours): &(&str, &str)| read(name).is_some_and(|it| it != ours.as_bytes());
    match pages.chain(ASSETS.into_iter().filter(is_other).map(|(name, _)| name)).next() {
        Some(name) => bail!(
            "{} is no part of a report, and would be overwritten; give --html another folder",
            folder.join(name).display()
        ),
        None => Ok(()),
    }
}

/// `root` leads from the page to the site's top folder.
fn page(title: &str, root: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) " · dune-verify" }
                link rel="stylesheet" href={ (root) "style.css" };
            }
            body {
                nav { a href={ (root) "index.html" } { (HOME_LINK) } }
                main { h1 { (title) } (body) }
            }
        }
    };
    plain_page(&page.into_string())
}

/// Each verdict has its own sign and word, so colour is never needed.
fn badge(verdict: Verdict) -> Markup {
    let sign = match verdict {
        Verdict::Holds => "✓",
        Verdict::ModeDependent => "±",
        Verdict::Refuted => "✗",
        Verdict::Undecidable => "?",
    };
    html! { span class={ "badge " (verdict) } { span aria-hidden="true" { (sign) " " } (verdict) } }
}

/// A statement as one line of a list, on a page at the top of the site.
fn row(entry: &JudgedStatement) -> Markup {
    let JudgedStatement { claim, statement, result } = entry;
    let words =
        format!("{} {} {} {} {}", claim.game, claim.mechanic, claim.id, claim.title, result.basis);
    html! {
        li.row data-verdict=(result.verdict) data-words={ (statement.text) " " (words) } {
            (badge(result.verdict))
            span {
                @if statement.corrects.is_some() { em { "Corrected: " } }
                a href={ "claims/" (claim.id) ".html#" (statement.id) } { (statement.text) }
                " " small { (result.basis) @if !result.caveats.is_empty() { ", with a caveat" } }
                @if let Some(surprise) = entry.surprise() { " " strong.surprise { (surprise) } }
            }
        }
    }
}
