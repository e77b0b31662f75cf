//! An edit, with what the cases showed of it.

use std::collections::BTreeSet;

use dune_core::support::text::counted;
use serde::Serialize;

use crate::changes::{Doubt, Edit, Evidence, Finding, Reach};
use crate::report::words::listed;

#[derive(Serialize)]
pub struct Change<'a> {
    #[serde(flatten)]
    pub edit: &'a Edit,
    #[serde(flatten)]
    pub finding: Finding,
    pub reached: bool,
    /// The finding in words.
    pub account: String,
}

impl<'a> Change<'a> {
    /// `differing` has the rules whose cases told the builds apart.
    pub fn all(reach: &'a Reach, differing: &BTreeSet<&'static str>) -> Vec<Self> {
        let change = |(n, edit)| {
            let finding = reach.finding(n, differing);
            let account =
                if reach.obstacle.is_some() { "unknown".into() } else { account(&finding) };
            Self { edit, reached: !finding.rules.is_empty(), finding, account }
        };
        reach.edits.changed.iter().enumerate().map(change).collect()
    }
}

fn account(Finding { evidence, watched, ran, rules, unproven, doubt }: &Finding) -> String {
    const UNTIED: &str = "no debugging information ties the rest to a line";
    let why = match doubt {
        Some(Doubt::NoCode) => "this build has no code for it",
        Some(Doubt::SameCode) => "it compiles as before, so this build may lack it",
        Some(Doubt::Data) => "no breakpoint shows which of a table's entries are read",
        Some(Doubt::SharedCode) => {
            "the optimised code has no instruction that runs only when it does"
        }
        None if *evidence == Evidence::Lines => {
            &format!("{ran} of the {watched} instructions of its changed lines ran")
        }
        None if *ran == 0 => &format!("0 of its {watched} changed instructions ran"),
        None => &format!("{ran} of its {watched} changed instructions ran, and {UNTIED}"),
    };
    match (listed(unproven), rules.len()) {
        (None, 0) => "nothing uses it".to_owned(),
        (None, count) => format!("ran, in {}", counted(count, "rule")),
        (Some(_), 0) => format!("never run: {why}"),
        (Some(line), _) if unproven.len() == 1 => {
            format!("line {line} is not shown to have run: {why}")
        }
        (Some(lines), _) => format!("lines {lines} are not shown to have run: {why}"),
    }
}
