//! Says how two answers to a case differ.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use similar::{ChangeTag, TextDiff};

use crate::case::Case;
use crate::narrate;
use crate::outcome::{Digest, Outcome, State, Step};
use crate::side::{Answer, Side};

pub enum Verdict {
    Same(Outcome),
    /// On the list of refusals, and so never given to OpenDUNE.
    Undefined,
    Different(Difference),
}

/// Runs a case on both sides. The second is the reference, and is spared what the first refuses.
pub fn judge(case: &Case, one: &mut dyn Side, reference: &mut dyn Side) -> Result<Verdict> {
    let answer = one.run(case)?;
    if let Answer::Refused(_) = answer {
        return Ok(Verdict::Undefined);
    }
    Ok(match (answer, reference.run(case)?) {
        (Answer::Outcome(one), Answer::Outcome(other)) if one == other => Verdict::Same(other),
        (one, other) => Verdict::Different(Difference::between(case, &one, &other)),
    })
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Difference {
    /// The sort of the first field that differs, such as `unit.hitpoints`. Failures are grouped by it.
    pub field: String,
    /// The first action after which the sides differ, from 1, or 0 for the setting up.
    pub action: Option<usize>,
    pub values: Vec<Disagreement>,
    /// The reference's answer, as a saved case keeps it.
    #[serde(skip)]
    pub reference_answer: Option<Digest>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disagreement {
    pub field: String,
    /// The engine's value, or the old build's.
    pub left: String,
    /// OpenDUNE's value, or the new build's.
    pub right: String,
}

impl Disagreement {
    pub fn new(field: impl ToString, [left, right]: [String; 2]) -> Self {
        Self { field: field.to_string(), left, right }
    }
}

impl Difference {
    /// A difference that is known only as a whole.
    pub fn whole(field: &str, sides: [String; 2]) -> Self {
        let values = vec![Disagreement::new(field, sides)];
        Self { field: field.to_owned(), action: None, values, reference_answer: None }
    }

    pub fn between(case: &Case, one: &Answer, reference: &Answer) -> Self {
        let mut difference = match (one, reference) {
            (Answer::Outcome(one), Answer::Outcome(other)) => Self::first_in(one, other),
            _ => Self::whole("answer", [one, reference].map(Answer::summary)),
        };
        if let Answer::Outcome(outcome) = reference {
            difference.reference_answer = Some(outcome.digest_with(case));
        }
        difference
    }

    /// Compares an answer with the digest that a saved case holds of OpenDUNE's.
    pub fn from_saved(case: &Case, answer: &Answer, saved: Digest) -> Option<Self> {
        let own = match answer {
            Answer::Outcome(outcome) => outcome.digest_with(case).to_string(),
            other => other.summary(),
        };
        let sides = [own, saved.to_string()];
        (sides[0] != sides[1])
            .then(|| Self { reference_answer: Some(saved), ..Self::whole("digest", sides) })
    }

    fn first_in(one: &Outcome, other: &Outcome) -> Self {
        let Some(at) = one.steps.iter().zip(&other.steps).position(|(one, other)| one != other)
        else {
            return Self::whole(
                "steps",
                [one, other].map(|outcome| outcome.steps.len().to_string()),
            );
        };
        let steps = [&one.steps[at], &other.steps[at]];
        let mut found: Vec<(String, Disagreement)> = Vec::new();
        let mut note = |sort: String, field: &dyn ToString, sides: [String; 2]| {
            if sides[0] != sides[1] {
                found.push((sort, Disagreement::new(field.to_string(), sides)));
            }
        };
        let reply =
            |step: &Step| step.reply.map_or("skipped".to_owned(), |reply| reply.to_string());
        note("reply".to_owned(), &"reply", steps.map(reply));
        let states = [one, other].map(|outcome| State::after(&outcome.steps[..=at]));
        let changed: BTreeSet<_> =
            steps.iter().flat_map(|step| &step.changes).map(|change| change.field).collect();
        for field in changed {
            let sort =
                format!("{}.{}", field.part().map_or("unknown", |part| part.name()), field.name());
            let values = states.each_ref().map(|state| state.value(field));
            let named = values.map(|value| narrate::value(field, value));
            // Two numbers that mean nothing to the game may have the same name.
            note(
                sort,
                &field,
                if named[0] == named[1] { values.map(|n| n.to_string()) } else { named },
            );
        }
        let [told, told_other] = steps.map(|step| {
            step.events.iter().fold(String::new(), |mut lines, event| {
                let _ = writeln!(lines, "{event} {:?}", &event.code()[1..]);
                lines
            })
        });
        for line in TextDiff::from_lines(&told, &told_other).iter_all_changes() {
            let (text, none) = (line.value().trim_end().to_owned(), "none".to_owned());
            match line.tag() {
                ChangeTag::Delete => note("event".to_owned(), &"event", [text, none]),
                ChangeTag::Insert => note("event".to_owned(), &"event", [none, text]),
                ChangeTag::Equal => {}
            }
        }
        for (n, name) in ["random.bytes", "random.ranges"].into_iter().enumerate() {
            note(name.to_owned(), &name, steps.map(|step| format!("next {:08x}", step.random[n])));
        }
        let field = found.first().map_or_else(|| "changes".to_owned(), |(sort, _)| sort.clone());
        let values = found.into_iter().map(|(_, disagreement)| disagreement).collect();
        Self { field, action: Some(at), values, reference_answer: None }
    }

    /// A table of the differing fields, cut to a number of rows.
    pub fn table(&self, case: &Case, names: [&str; 2], most_rows: usize) -> String {
        let mut text = match self.action {
            None => String::new(),
            Some(0) => "The worlds differ as soon as they are set up:\n".to_owned(),
            Some(n) => format!(
                "They first differ after action {n} ({}):\n",
                narrate::verb(&case.actions[n - 1])
            ),
        };
        let header = Disagreement::new("", names.map(str::to_owned));
        let rows: Vec<_> =
            [&header].into_iter().chain(self.values.iter().take(most_rows)).collect();
        let width = |column: fn(&Disagreement) -> &String| {
            rows.iter().map(|row| column(row).len()).max().unwrap_or(0)
        };
        let (field_width, left_width) = (width(|row| &row.field), width(|row| &row.left));
        for Disagreement { field, left, right } in &rows {
            let _ = writeln!(text, "  {field:field_width$}  {left:left_width$}  {right}");
        }
        if let Some(more @ 1..) = self.values.len().checked_sub(most_rows) {
            let _ = writeln!(text, "  and {more} more fields, which the replay lists");
        }
        text
    }
}
