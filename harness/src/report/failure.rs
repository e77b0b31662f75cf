//! A failure as text and as JSON. A page and a pull request show the text.

use std::borrow::Cow;

use dune_core::campaign::Failure;
use dune_core::cases::{CaseFile, Disagreement};
use dune_core::sides::Sides;
use dune_core::support::text::{at_most, plain, program, shell_word};
use serde::Serialize;

const MOST_CASE_LINES: usize = 24;
/// A save or a list of input is one line, which could fill many screens.
const LONGEST_LINE: usize = 400;
const MOST_FIELDS: usize = 12;

#[derive(Clone, Copy)]
pub struct FailureReport<'a> {
    pub failure: &'a Failure,
    pub sides: &'a Sides,
}

#[derive(Serialize)]
pub struct FailureJson<'a> {
    rule: &'a str,
    pub field: &'a str,
    count: u64,
    action: Option<usize>,
    frame: Option<u32>,
    tick: u32,
    pub differences: &'a [Disagreement],
    pub file: Option<Cow<'a, str>>,
    pub picture: Option<Cow<'a, str>>,
    pub replay: Option<String>,
    case: String,
}

impl<'a> FailureReport<'a> {
    /// Its case, the fields that differ, and how to replay it.
    pub fn to_text(self) -> String {
        format!("{}\n{}\n{}\n", self.case(), self.table(), self.where_saved())
    }

    pub fn to_json(self) -> FailureJson<'a> {
        let Failure { rule, difference, count, saved, .. } = self.failure;
        FailureJson {
            rule: rule.name,
            field: &difference.field,
            count: *count,
            action: difference.action,
            frame: difference.frame,
            tick: difference.clock,
            differences: &difference.values,
            file: saved.as_ref().ok().map(|path| path.to_string_lossy()),
            picture: self.picture(),
            replay: self.replay(),
            case: self.failure.text(),
        }
    }

    pub fn table(self) -> String {
        self.failure.difference.table(self.sides.columns(), MOST_FIELDS)
    }

    pub fn where_saved(self) -> String {
        match &self.failure.saved {
            Ok(path) => format!(
                "Saved as {}{}. Replay it with:\n  {}",
                plain(&path.to_string_lossy()),
                self.picture().map_or(String::new(), |it| format!(
                    ", with OpenDUNE's screen in {}",
                    plain(&it)
                )),
                self.replay().unwrap_or_default()
            ),
            Err(why) => format!("Not saved: {why}"),
        }
    }

    fn picture(self) -> Option<Cow<'a, str>> {
        self.failure.picture.as_ref().map(|path| path.to_string_lossy())
    }

    fn replay(self) -> Option<String> {
        let path = self.failure.saved.as_ref().ok()?;
        Some(format!("{} run {}{}", program(), shell_word(path), self.sides.flags()))
    }

    /// One that could not be saved is given whole.
    fn case(self) -> String {
        let case = CaseFile::new(None, &self.failure.case).to_toml();
        if self.failure.saved.is_err() {
            return case.lines().map(|line| format!("  {line}\n")).collect();
        }
        let shown = |line: &str| match line.char_indices().nth(LONGEST_LINE) {
            Some((end, _)) => format!("  {}… and more, in the file\n", &line[..end]),
            None => format!("  {line}\n"),
        };
        let rest = |more| format!("  and {more} more lines, in the file\n");
        at_most(MOST_CASE_LINES, case.lines().map(shown), rest).concat()
    }
}
