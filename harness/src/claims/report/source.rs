//! A citation on a page: its lines if the reader has them, and whether the cases ran them.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use maud::{Markup, html};
use opendune_ffi::PIN;
use serde::Deserialize;

use crate::claims::citation::{Citation, Cited, OPENDUNE, Status};
use crate::coverage::Lines;

/// For each file of OpenDUNE at the pin, what `verify`'s cases reach.
#[derive(Default, Deserialize)]
pub struct Coverage(BTreeMap<String, Lines>);

impl Coverage {
    pub fn embedded() -> Result<Self> {
        let file = dune_fixtures::files("coverage").find(|(path, _)| path.ends_with("lines.json"));
        let read = file.map(|(_, bytes)| serde_json::from_slice(bytes)).transpose();
        Ok(read.context("fixtures/coverage/lines.json is damaged")?.unwrap_or_default())
    }

    fn of(&self, citation: &Citation) -> Option<&Lines> {
        let at_pin = citation.repository == OPENDUNE && PIN.starts_with(&citation.commit);
        self.0.get(&citation.file).filter(|_| at_pin)
    }
}

impl Lines {
    /// None if no line of these is code that can run.
    fn sentence(&self, [first, last]: [usize; 2]) -> Option<String> {
        let ran = self.ran.range(first..=last).count();
        let missed: Vec<_> = self.missed.range(first..=last).map(usize::to_string).collect();
        let total = ran + missed.len();
        let told =
            format!("The comparison with the engine ran {ran} of the {total} lines of code here");
        match missed[..] {
            [] => (ran > 0).then(|| format!("{told}.")),
            _ => Some(format!("{told}, and not {}.", missed.join(", "))),
        }
    }
}

/// Of the cited project's source.
pub fn licence(citation: &Citation) -> &'static str {
    match citation.address() {
        OPENDUNE => "the GNU General Public License, version 2 (GPL-2.0)",
        "https://github.com/electronicarts/CnC_Remastered_Collection" => {
            "the GNU General Public License, version 3 (GPL-3.0), with Electronic Arts' additional terms"
        }
        _ => "the licence that its repository states",
    }
}

pub fn cited(n: usize, cited: &Cited, coverage: &Coverage) -> Markup {
    let Cited { citation, status, moved_to, remark, lines } = cited;
    html! {
        // No statement's id has an underscore.
        section.card.citation id={ "cited_" (n) } {
            h3 { a href=(citation.link()) { code { (citation) } } " " small { (citation.function) } }
            p.about {
                (citation.project()) " at " (citation.commit[..7]) ". In your checkout: "
                span.surprise[*status == Status::Changed] { (remark) } "."
                @if let Some(told) = coverage.of(citation).and_then(|it| it.sentence(citation.lines)) {
                    " " (told)
                }
            }
            @if !lines.is_empty() {
                pre {
                    @for (number, line) in (moved_to.unwrap_or(citation.lines[0])..).zip(lines) {
                        span.line { (number) } (line) "\n"
                    }
                }
                p.about { "These lines are the work of " (citation.project()) "'s authors, under " (licence(citation)) "." }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_citation_says_which_of_its_lines_ran() {
        let json = r#"{"src/a.c": {"ran": [1, 3, 4, 9], "missed": [5, 20]}}"#;
        let coverage: Coverage = serde_json::from_str(json).unwrap();
        let told = |commit: &str, lines| {
            let fields = serde_json::json!({"repository": OPENDUNE, "commit": commit,
                "file": "src/a.c", "lines": lines, "function": "f", "hash": ""});
            let citation: Citation = serde_json::from_value(fields).unwrap();
            cited(0, &citation.look_in(&[]), &coverage).into_string()
        };
        assert!(told(PIN, [3, 8]).contains("ran 2 of the 3 lines of code here, and not 5."));
        assert!(told(PIN, [1, 4]).contains("ran 3 of the 3 lines of code here."));
        assert!(!told(PIN, [10, 19]).contains(" ran "));
        assert!(!told("0123456789", [1, 4]).contains(" ran "));
    }
}
