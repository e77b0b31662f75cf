//! The evidence report: a static site that needs no server. Maud escapes all that it is given.

mod evidence;
mod introduction;
mod overview;
mod pictures;
mod placement;
mod setting;
mod source;
mod spreads;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use dune_core::support::files::OutputFolder;
use dune_core::support::text::plain_page;
use maud::{DOCTYPE, Markup, html};

use super::claim::Claim;
use super::file::Verdict;
use super::measure::Measurements;
use super::summary::{JudgedStatement, Summary};

pub use setting::Setting;

const POLICY: &str = "default-src 'none'; style-src 'self' file:; script-src 'self' file:";

/// Each file's path within the site, and its text.
type Site = BTreeMap<String, String>;

pub fn write_site(summary: &Summary, setting: &Setting, folder: &Path) -> Result<()> {
    let mut site = start_site(summary.claims.iter().map(|judged| judged.claim));
    site.insert("filter.js".to_owned(), include_str!("filter.js").to_owned());
    let coverage = source::Coverage::embedded()?;
    for judged in &summary.claims {
        let (claim, body) = (judged.claim, evidence::claim(judged, setting, &coverage));
        site.insert(format!("claims/{}.html", claim.id), page(&claim.title, "../", setting, &body));
    }
    let case = |entry: &JudgedStatement| {
        Some((format!("cases/{}", entry.case_name()), entry.replayable()?))
    };
    site.extend(summary.statements().filter_map(case));
    if let Some(body) = placement::side_by_side(summary) {
        site.insert(
            placement::PAGE.to_owned(),
            page("Placement, game by game", "", setting, &body),
        );
    }
    site.insert(
        "index.html".to_owned(),
        page("Claims, tried", "", setting, &overview::overview(summary)),
    );
    write(&site, summary.claims.iter().map(|judged| judged.claim), folder)
}

pub fn write_measurements(measured: &Measurements, setting: &Setting, folder: &Path) -> Result<()> {
    let mut site = start_site(measured.statements.iter().map(|it| it.claim));
    let body = spreads::page(measured, setting);
    site.insert("index.html".to_owned(), page("Questions, measured", "", setting, &body));
    write(&site, measured.statements.iter().map(|it| it.claim), folder)
}

fn write<'a>(site: &Site, inputs: impl Iterator<Item = &'a Claim>, folder: &Path) -> Result<()> {
    let mut folder = OutputFolder::open(folder, "report");
    inputs.filter_map(|claim| claim.path.as_ref()).for_each(|path| folder.spare(path));
    folder.replace_all(site)
}

/// The style, and the user's own claim files, without which a reader could repeat nothing.
fn start_site<'a>(claims: impl Iterator<Item = &'a Claim>) -> Site {
    let copies =
        claims.filter_map(|claim| Some((setting::copy_of(claim)?, claim.file.text.clone())));
    copies.chain([("style.css".to_owned(), include_str!("style.css").to_owned())]).collect()
}

/// `root` leads from the page to the site's top folder.
fn page(title: &str, root: &str, setting: &Setting, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) @if setting.profile.is_some() { " (modded)" } " · dune-verify" }
                link rel="stylesheet" href={ (root) "style.css" };
            }
            body {
                nav { a href={ (root) "index.html" } { "dune-verify: all claims" } }
                main { h1 { (title) } (setting.notice()) (body) }
            }
        }
    };
    plain_page(&page.into_string())
}

/// From a page at the top of the site.
fn link_to(JudgedStatement { claim, statement, .. }: &JudgedStatement) -> String {
    format!("claims/{}.html#{}", claim.id, statement.id)
}

/// Each verdict has its own sign and word, so colour is never needed.
fn badge(verdict: Verdict) -> Markup {
    let sign = match verdict {
        Verdict::Holds => "✓",
        Verdict::ModeDependent => "±",
        Verdict::Refuted => "✗",
        Verdict::DependsOnScripts => "…",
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
        li.row data-verdict=(result.verdict) data-game=(claim.game.id()) data-words={ (statement.text) " " (words) } {
            (badge(result.verdict))
            span {
                @if statement.corrects.is_some() {
                    em { @if result.verdict == Verdict::Holds { "Corrected: " } @else { "Attempted correction: " } }
                }
                a href=(link_to(entry)) { (statement.text) }
                " " small { (result.basis) @if !result.caveats.is_empty() { ", with a caveat" } }
                @if let Some(surprise) = entry.surprise() { " " strong.surprise { (surprise) } }
            }
        }
    }
}
