//! How far `fuzz` got: when it last found something new, and what it never reached.

use dune_core::campaign::RuleResult;
use serde::Serialize;

use super::Report;
use crate::report::words::listed;

#[derive(Serialize)]
pub struct Unreached {
    /// Kinds of outcome, each after its rule.
    outcomes: Vec<String>,
    actions: Vec<String>,
    fields: Vec<String>,
}

impl Report {
    pub(super) fn unreached(&self) -> Option<Unreached> {
        let touched = &self.reach.as_ref()?.touched;
        let of_rule = |it: &RuleResult| {
            let kinds =
                it.rule.kinds.iter().zip(it.total().kinds.into_iter().chain(std::iter::repeat(0)));
            Vec::from_iter(
                kinds
                    .filter(|kind| kind.1 == 0)
                    .map(|kind| format!("{}: {}", it.rule.name, kind.0.0)),
            )
        };
        let outcomes = self.rules.iter().flat_map(of_rule).collect();
        Some(Unreached { outcomes, actions: touched.actions_left(), fields: touched.fields_left() })
    }

    pub fn reach_in_words(&self) -> Option<String> {
        let (reach, Unreached { outcomes, actions, fields }) =
            (self.reach.as_ref()?, self.unreached()?);
        let ((when, rule), whole) = (reach.latest_find?, reach.time.as_secs_f64());
        let mut text = format!(
            "A case last did something new after {:.1} of {whole:.1} s, in {rule}.\n",
            when.as_secs_f64()
        );
        for (what, names) in [
            ("Outcomes never met", outcomes),
            ("Actions never run", actions),
            ("Fields that no action changed", fields),
        ] {
            text.extend(listed(names).map(|names| format!("{what}: {names}.\n")));
        }
        Some(text)
    }
}
