//! The evidence report: a static site that needs no server. Maud escapes all that it is given.

mod evidence;
mod introduction;
mod overview;
mod pictures;
mod placement;
mod source;
mod spreads;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use dune_core::support::files::OutputFolder;
use maud::{Markup, html};

use super::claim::{Claim, Statement};
use super::evidence::Evidence;
use super::judged::JudgedStatement;
use super::measure::Measurements;
use super::setting::Setting;
use super::summary::Summary;
use super::verdict::Verdict;
use crate::report::ProfileSummary;
use crate::report::page::framed;

const POLICY: &str = "default-src 'none'; style-src 'self' file:; script-src 'self' file:";

/// Each file's path within the site, and its text.
type Site = BTreeMap<String, String>;

pub fn write_site(summary: &Summary, folder: &Path) -> Result<()> {
    let (setting, coverage) = (&summary.setting, source::Coverage::embedded()?);
    let mut site = Site::from([("filter.js".to_owned(), include_str!("filter.js").to_owned())]);
    let mut add = |path: &str, title: &str, root, body| {
        site.insert(path.to_owned(), page(title, root, setting, &body));
    };
    add("index.html", "Claims, tried", "", overview::overview(summary));
    if let Some(body) = placement::side_by_side(summary) {
        add(placement::PAGE, "Placement, game by game", "", body);
    }
    for judged in &summary.claims {
        let body = evidence::claim(judged, setting, &coverage);
        add(&format!("claims/{}.html", judged.claim.id), &judged.claim.title, "../", body);
    }
    for entry in summary.statements() {
        site.extend(entry.replayable().map(|text| (format!("cases/{}", entry.case_name()), text)));
    }
    write(site, summary.claims.iter().map(|judged| judged.claim), folder)
}

pub fn write_measurements(all: &Measurements, folder: &Path) -> Result<()> {
    let index = page("Questions, measured", "", &all.setting, &spreads::page(all));
    let site = Site::from([("index.html".to_owned(), index)]);
    write(site, all.statements.iter().map(|it| it.claim), folder)
}

/// Adds the style, and the user's own claim files, without which a reader could repeat nothing.
fn write<'a>(mut site: Site, claims: impl Iterator<Item = &'a Claim>, folder: &Path) -> Result<()> {
    let mut folder = OutputFolder::open(folder, "report");
    site.insert("style.css".to_owned(), include_str!("style.css").to_owned());
    site.insert("site.js".to_owned(), include_str!("site.js").to_owned());
    for claim in claims {
        let Some(path) = &claim.path else { continue };
        folder.spare(path);
        site.insert(format!("claims/{}.toml", claim.id), claim.file.text.clone());
    }
    folder.replace_all(&site)
}

/// `root` leads from the page to the site's top folder.
fn page(title: &str, root: &str, setting: &Setting, body: &Markup) -> String {
    let body = html! {
        nav { a href={ (root) "index.html" } { "dune-verify: all claims" } }
        main { h1 { (title) } (notices(setting)) (body) }
        (introduction::footer())
        script src={ (root) "site.js" } {}
    };
    let modded = if setting.profile.is_some() { " (modded)" } else { "" };
    let style = html! { link rel="stylesheet" href={ (root) "style.css" }; };
    framed("dune-verify", POLICY, &format!("{title}{modded} · dune-verify"), &style, &body)
}

fn notices(setting: &Setting) -> Markup {
    html! {
        @if let Some((name, figures)) = &setting.profile {
            aside.notice {
                strong { "Modded: " }
                "every result on Dune II here is for the mod " code { (name.display()) }
                ", and not for the game as it was released."
                details { summary { "What the mod changes" } pre { (ProfileSummary::of(figures)) } }
            }
        }
        @if let Some(hash) = &setting.data {
            aside.notice {
                "The author's own scripts, " code { (hash) } ", ran in place of idle and stand-in ones. "
                "In a command, DIR is your folder with the same files."
            }
        }
    }
}

/// What tries a statement again, with a link to the file that it needs. The ledger comes with the program.
fn repeat(verb: &str, claim: &Claim, statement: &Statement, flags: &str, root: &str) -> Markup {
    let mission = statement.experiment.as_ref().map(|it| &it.mission);
    html! {
        dt { "Repeat" }
        @if claim.path.is_some() {
            dd {
                "Download " a href={ (root) "claims/" (claim.id) ".toml" } download { "the claim file" } ", and run "
                code.command { "dune-verify " (verb) " " (claim.id) ".toml" (flags) }
                @if mission.is_some_and(|it| it.scenario.is_some()) { ", with the files that it names beside it" }
            }
        } @else {
            dd { code.command { "dune-verify " (verb) " " (claim.id) "/" (statement.id) (flags) } }
        }
    }
}

/// Words in which backticks stand around code.
fn prose(text: &str) -> Markup {
    let is_paired = text.matches('`').count().is_multiple_of(2);
    html! {
        @if is_paired {
            @for (n, part) in text.split('`').enumerate() { @if n % 2 == 1 { code { (part) } } @else { (part) } }
        } @else { (text) }
    }
}

/// A table that scrolls if it is too wide, as it may break no word or number.
fn table(rows: &Markup) -> Markup {
    html! { div.wide { table { (rows) } } }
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
    let Evidence { basis, caveats, .. } = &result.evidence;
    let words = format!("{} {} {} {} {basis}", claim.game, claim.mechanic, claim.id, claim.title);
    let name = |id: &String| format!("{}/{id}", claim.id);
    html! {
        li.row data-name=(name(&statement.id)) data-corrects=[statement.corrects.as_ref().map(name)] data-verdict=(result.verdict) data-game=(claim.game.as_ref()) data-words={ (statement.text) " " (words) } {
            (badge(result.verdict))
            span {
                @if statement.corrects.is_some() {
                    em { @if result.verdict == Verdict::Holds { "Corrected: " } @else { "Attempted correction: " } }
                }
                a href=(link_to(entry)) { (prose(&statement.text)) }
                " " small { (basis) @if !caveats.is_empty() { ", with a caveat" } }
                @if let Some(surprise) = entry.surprise() { " " strong.surprise { (surprise) } }
            }
        }
    }
}
