//! Says how two answers to a case differ.

use std::collections::BTreeSet;

use dune_engine::internal::Verb;
use dune_engine::observe::{Field, Part};
use dune_engine::{Event, Mode};
use serde::{Deserialize, Serialize};
use similar::{ChangeTag, TextDiff};

use super::case::{Case, Place};
use super::digest::SavedAnswer;
use super::pattern::Pattern;
use super::picture::Picture;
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
    /// The C function that the action, or its frame or click, calls. It is empty if that is unknown.
    pub function: String,
    #[serde(skip)]
    pub pattern: Option<Pattern>,
    /// What that action is.
    #[serde(skip)]
    pub verb: Option<Verb>,
    /// The game's clock at the last step on which they agree.
    #[serde(skip)]
    pub clock: u32,
    /// The oracle's whole answer, as a saved case keeps it.
    #[serde(skip)]
    pub oracle_answer: Option<SavedAnswer>,
    /// The oracle's screen at that point, in a world that has one.
    #[serde(skip)]
    pub picture: Option<Picture>,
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
    /// The C function that the step calls. It is empty for the setting up.
    pub function: String,
}

impl Symptom {
    /// The field of a difference in which a side gave no answer.
    pub const NO_ANSWER: &str = "answer";

    /// Likewise, if both sides are builds and both died.
    pub const SHARED_CRASH: &str = "crash";

    pub fn is_death(field: &str) -> bool {
        [Self::NO_ANSWER, Self::SHARED_CRASH].contains(&field)
    }

    /// What a step has besides the state.
    pub const BESIDE_STATE: [&str; 4] = ["reply", "event", GENERATORS[0], GENERATORS[1]];

    /// Whether a sort of field, or a function, is the one named. A `*` at the end of the name stands for any ending.
    pub fn is_named(sort: &str, name: &str) -> bool {
        let sort = if sort == Self::SHARED_CRASH { Self::NO_ANSWER } else { sort };
        name.strip_suffix('*').map_or(name == sort, |start| sort.starts_with(start))
    }

    /// What to say of a name that stands for no sort of field.
    pub fn check_name(name: &str) -> Result<(), String> {
        if Self::all_fields().any(|sort| Self::is_named(&sort, name)) {
            return Ok(());
        }
        let known = Vec::from_iter(Self::all_fields());
        let meant = nearest(name, known.iter().map(String::as_str));
        let advice = meant.map(|it| format!("Did you mean `{it}`?"));
        let advice = advice.as_deref().unwrap_or("`export` lists them, in fields.json.");
        Err(format!("there is no field `{name}`. {advice}"))
    }

    /// Every sort of field that can differ.
    pub fn all_fields() -> impl Iterator<Item = String> {
        let others = Self::BESIDE_STATE.into_iter().chain([Self::NO_ANSWER]);
        Self::state_fields().map(Self::sort_of).chain(others.map(str::to_owned))
    }

    /// The fields of each part's first record, in the order of the state.
    fn state_fields() -> impl Iterator<Item = Field> {
        let of = |&part: &Part| (0..part.fields().len()).map(move |n| Field::new(part, 0, n as u8));
        Part::ALL.iter().flat_map(of)
    }

    /// A field's name without its record, such as `unit.hitpoints`.
    pub fn sort_of(field: Field) -> String {
        format!("{}.{}", field.part().map_or("unknown", Part::name), field.name())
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
        let reply = |step: &Step| step.reply.map_or("skipped".to_owned(), |it| it.to_string());
        let mut values = vec![Disagreement::new("reply", steps.map(reply))];
        let states = steps.map(|step| before.clone().then(std::slice::from_ref(step)));
        let differing = differing_fields(&states, steps);
        values.extend(differing.iter().map(|&(field, numbers)| {
            let shown = [0, 1].map(|n| states[n].show(field, numbers[n]));
            // Two numbers may read alike, such as sets that differ in a bit which stands for nothing.
            Disagreement::new(
                field,
                if shown[0] == shown[1] { numbers.map(|n| n.to_string()) } else { shown },
            )
        }));
        values.extend(unshared_events(steps));
        for (n, name) in GENERATORS.into_iter().enumerate() {
            let next = steps.map(|step| format!("next {:08x}", step.random[n]));
            values.push(Disagreement::new(name, next));
        }
        values.retain(|it| it.left != it.right);
        if values.is_empty() {
            let frames = steps.map(|step| step.frames.unwrap_or_default().to_string());
            values.push(Disagreement::new(FRAMES, frames));
        }
        Self {
            field: Self::fields_of(steps).swap_remove(0),
            values,
            pattern: Pattern::of(&differing, before, steps[1]),
            ..Self::default()
        }
    }

    /// The sort of each field in which two unequal steps differ, such as `unit.hitpoints`, in the order of the state.
    pub fn fields_of([one, other]: [&Step; 2]) -> Vec<String> {
        let [these, those] = [one, other]
            .map(|step| BTreeSet::from_iter(step.changes.iter().map(|it| (it.field, it.value))));
        let mut sorts = Vec::from_iter((one.reply != other.reply).then(|| "reply".to_owned()));
        sorts.extend(these.symmetric_difference(&those).map(|it| Symptom::sort_of(it.0)));
        sorts.extend((one.events != other.events).then(|| "event".to_owned()));
        let drawn = (0..2).filter(|&n| one.random[n] != other.random[n]);
        sorts.extend(drawn.map(|n| GENERATORS[n].to_owned()));
        let mut seen = BTreeSet::new();
        sorts.retain(|sort| seen.insert(sort.clone()));
        if sorts.is_empty() { vec![FRAMES.to_owned()] } else { sorts }
    }
}

/// The fields that two steps leave with different numbers.
fn differing_fields(states: &[State; 2], steps: [&Step; 2]) -> Vec<(Field, [i32; 2])> {
    let changed = BTreeSet::from_iter(steps.iter().flat_map(|it| &it.changes).map(|it| it.field));
    let numbers =
        changed.into_iter().map(|field| (field, states.each_ref().map(|it| it.value(field))));
    numbers.filter(|(_, [one, other])| one != other).collect()
}

fn unshared_events(steps: [&Step; 2]) -> Vec<Disagreement> {
    let line = |event: &Event| format!("{event} {:?}\n", &event.code()[1..]);
    let [told, told_other] = steps.map(|step| String::from_iter(step.events.iter().map(line)));
    let diff = TextDiff::from_lines(&told, &told_other);
    let sides = diff.iter_all_changes().filter_map(|line| match line.tag() {
        ChangeTag::Delete => Some([line.value().trim_end(), "none"]),
        ChangeTag::Insert => Some(["none", line.value().trim_end()]),
        ChangeTag::Equal => None,
    });
    sides.map(|sides| Disagreement::new("event", sides.map(str::to_owned))).collect()
}
