//! Says how two answers to a case differ.

use std::collections::BTreeSet;
use std::fmt::Write;

use dune_engine::Mode;
use dune_engine::internal::Verb;
use dune_engine::observe::Part;
use serde::{Deserialize, Serialize};
use similar::{ChangeTag, TextDiff};

use super::case::{Case, Place};
use super::digest::SavedAnswer;
use super::state::State;
use super::step::Step;
use crate::support::text::nearest;

pub const GENERATORS: [&str; 2] = ["random.bytes", "random.ranges"];

/// The sides end alike, and differed in some frame on the way.
const FRAMES: &str = "frames";

/// Where two sides first differ. It displays as a table of the fields, with both values.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Difference {
    /// The sort of the first field that differs, such as `unit.hitpoints`. Failures are grouped by it.
    pub field: String,
    /// The first action after which the sides differ, from 1, or 0 for the setting up.
    pub action: Option<usize>,
    /// The first frame of that action after which they do, from 1, if it is compared by frames.
    pub frame: Option<u32>,
    pub values: Vec<Disagreement>,
    /// What that action is.
    #[serde(skip)]
    pub verb: Option<Verb>,
    /// The game's clock at the last step on which they agree.
    #[serde(skip)]
    pub clock: u32,
    /// The oracle's whole answer, as a saved case keeps it.
    #[serde(skip)]
    pub oracle_answer: Option<SavedAnswer>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Disagreement {
    pub field: String,
    /// The subject's value.
    pub left: String,
    /// The oracle's value.
    pub right: String,
}

/// How a case differs, in brief.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symptom {
    pub mode: Mode,
    /// The sorts of the fields that differ in the first step that does. There is at least one.
    pub fields: Vec<String>,
}

impl Symptom {
    /// The field of a difference in which a side gave no answer.
    pub const NO_ANSWER: &str = "answer";

    /// Whether a sort of field is the one named. A `*` at the end of the name stands for any ending.
    pub fn is_named(sort: &str, name: &str) -> bool {
        name.strip_suffix('*').map_or(name == sort, |start| sort.starts_with(start))
    }

    /// What to say of a name that stands for no sort of field.
    pub fn check_name(name: &str) -> Result<(), String> {
        if Self::all_fields().any(|sort| Self::is_named(&sort, name)) {
            return Ok(());
        }
        let known = Vec::from_iter(Self::all_fields());
        let advice = nearest(name, known.iter().map(String::as_str))
            .map_or("`export` lists them, in fields.json.".to_owned(), |it| {
                format!("Did you mean `{it}`?")
            });
        Err(format!("there is no field `{name}`. {advice}"))
    }

    /// Every sort of field that can differ.
    pub fn all_fields() -> impl Iterator<Item = String> {
        let of_state = Part::ALL
            .iter()
            .flat_map(|part| part.fields().iter().map(move |name| format!("{part}.{name}")));
        of_state.chain(
            ["reply", "event", Self::NO_ANSWER].into_iter().chain(GENERATORS).map(str::to_owned),
        )
    }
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
        Self { field: field.to_owned(), values, ..Self::default() }
    }

    /// The sort of the first field that differs, such as `unit.hitpoints`.
    pub fn field(&self) -> &str {
        &self.field
    }

    /// Says where in a case it is.
    pub fn at(self, case: &Case, place: Place, clock: u32) -> Self {
        let verb = place.action_of(case).map(Verb::from);
        Self { action: Some(place.action), frame: place.frame, verb, clock, ..self }
    }

    /// A case without all that comes after it.
    pub fn cut(&self, case: &Case) -> Case {
        let cut = |action: usize| case.cut_at(Place { action: action.max(1), frame: self.frame });
        self.action.map_or_else(|| case.clone(), cut)
    }

    /// How two steps differ, given the state that both sides had before them.
    pub fn of_steps(before: &State, steps: [&Step; 2]) -> Self {
        let mut values = Vec::new();
        let mut note = |field: &dyn ToString, sides: [String; 2]| {
            if sides[0] != sides[1] {
                values.push(Disagreement::new(field.to_string(), sides));
            }
        };
        let reply =
            |step: &Step| step.reply.map_or("skipped".to_owned(), |reply| reply.to_string());
        note(&"reply", steps.map(reply));
        let states = steps.map(|step| {
            let mut after = before.clone();
            after.apply(step);
            after
        });
        let changed: BTreeSet<_> =
            steps.iter().flat_map(|step| &step.changes).map(|change| change.field).collect();
        for field in changed {
            let numbers = states.each_ref().map(|state| state.value(field));
            let shown = states.each_ref().map(|state| state.show(field, state.value(field)));
            // Two numbers may read alike, such as sets that differ in a bit which stands for nothing.
            if numbers[0] != numbers[1] {
                note(
                    &field,
                    if shown[0] == shown[1] { numbers.map(|n| n.to_string()) } else { shown },
                );
            }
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
                ChangeTag::Delete => note(&"event", [text, none]),
                ChangeTag::Insert => note(&"event", [none, text]),
                ChangeTag::Equal => {}
            }
        }
        for (n, name) in GENERATORS.into_iter().enumerate() {
            note(&name, steps.map(|step| format!("next {:08x}", step.random[n])));
        }
        if values.is_empty() {
            values.push(Disagreement::new(
                FRAMES,
                steps.map(|step| step.frames.unwrap_or_default().to_string()),
            ));
        }
        Self { field: Self::fields_of(steps).swap_remove(0), values, ..Self::default() }
    }

    /// The sort of each field in which two unequal steps differ, such as `unit.hitpoints`, in the order of the state.
    pub fn fields_of([one, other]: [&Step; 2]) -> Vec<String> {
        let [these, those] = [one, other]
            .map(|step| BTreeSet::from_iter(step.changes.iter().map(|it| (it.field, it.value))));
        let changes = these.symmetric_difference(&those).map(|(field, _)| {
            format!("{}.{}", field.part().map_or("unknown", Part::name), field.name())
        });
        let mut sorts = Vec::from_iter((one.reply != other.reply).then(|| "reply".to_owned()));
        let rest = [
            ("event", one.events != other.events),
            (GENERATORS[0], one.random[0] != other.random[0]),
            (GENERATORS[1], one.random[1] != other.random[1]),
        ];
        for sort in changes.chain(
            rest.into_iter().filter(|&(_, differs)| differs).map(|(name, _)| name.to_owned()),
        ) {
            if !sorts.contains(&sort) {
                sorts.push(sort);
            }
        }
        if sorts.is_empty() { vec![FRAMES.to_owned()] } else { sorts }
    }
}
