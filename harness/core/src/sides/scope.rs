//! What a partial side answers, and how much of a run that came to.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, anyhow, bail};
use dune_engine::internal::Verb;
use dune_engine::observe::{Field, Part};
use dune_engine::{Action, Mode};
use opendune_ffi::Family;
use strum::{VariantArray, VariantNames};

use crate::cases::{Signature, Symptom, has_mode, lacks_verb};
use crate::support::text::suggest;

pub struct Scope {
    pub modes: Vec<Mode>,
    /// For each verb.
    actions: Vec<bool>,
    /// Sorts of field, such as `unit.load`.
    pub fields: Vec<String>,
    /// For each part and each of its fields, whether it is of those sorts.
    of_state: Vec<Vec<bool>>,
    /// Those of the sorts that are no fields of the state.
    others: Vec<&'static str>,
    pub used: Usage,
}

/// Counts over all of a run's jobs, the shrinking included.
#[derive(Default)]
pub struct Usage {
    /// The actions that were not skipped, and how many of them the side was asked.
    pub actions: [AtomicU64; 2],
    /// The replies and changed fields of those that it was asked, and how many of them it answers.
    pub values: [AtomicU64; 2],
    /// How often it declined, and why it first did.
    pub declines: AtomicU64,
    pub first_decline: OnceLock<String>,
}

impl Usage {
    pub fn of(counts: &[AtomicU64; 2]) -> [u64; 2] {
        counts.each_ref().map(|count| count.load(Relaxed))
    }

    pub(super) fn note_decline(&self, reason: &str) {
        self.declines.fetch_add(1, Relaxed);
        self.first_decline.get_or_init(|| reason.to_owned());
    }

    pub(super) fn add(counts: &[AtomicU64; 2], more: [usize; 2]) {
        counts.iter().zip(more).for_each(|(count, more)| _ = count.fetch_add(more as u64, Relaxed));
    }
}

impl Scope {
    /// With no list of actions, it answers them all.
    pub fn new(modes: Vec<Mode>, actions: Option<&[String]>, fields: &[String]) -> Result<Self> {
        let verbs = || <Verb as VariantNames>::VARIANTS.iter().copied();
        if let Some(name) = actions.into_iter().flatten().find(|&it| verbs().all(|v| v != it)) {
            bail!("there is no action `{name}`. {}", suggest(name, verbs()));
        }
        fields.iter().try_for_each(|name| Symptom::check_name(name)).map_err(|why| anyhow!(why))?;
        let is_named = |sort: &String| {
            sort != Symptom::NO_ANSWER && fields.iter().any(|name| Symptom::is_named(sort, name))
        };
        let of_part = |part: &Part| {
            part.fields().iter().map(|name| is_named(&format!("{part}.{name}"))).collect()
        };
        let answers = |verb| actions.is_none_or(|named| named.iter().any(|name| name == verb));
        Ok(Self {
            modes,
            actions: verbs().map(answers).collect(),
            fields: Symptom::all_fields().filter(is_named).collect(),
            of_state: Part::ALL.iter().map(of_part).collect(),
            others: Symptom::BESIDE_STATE
                .into_iter()
                .filter(|it| is_named(&it.to_string()))
                .collect(),
            used: Usage::default(),
        })
    }

    /// What a family answers. Beside OpenDUNE that leaves out the fields which mean something else there.
    pub fn of_family(family: Family, is_beside_opendune: bool) -> Self {
        let unlike = if is_beside_opendune { family.unlike_fields } else { &[] };
        let lacking = [family.lacks.fields, unlike, &[Symptom::NO_ANSWER]].concat();
        let has = |sort: &String| !lacking.iter().any(|name| Symptom::is_named(sort, name));
        // An action with no function of its own comes as clicks or passes.
        let is_answered = |&verb: &Verb| match Signature::of(verb) {
            Some(_) => !lacks_verb(family, verb),
            None => !lacks_verb(family, Verb::Click),
        };
        let actions = <Verb as VariantArray>::VARIANTS.iter().map(is_answered).collect();
        let modes = Mode::ALL.iter().copied().filter(|&mode| has_mode(family, mode)).collect();
        let fields = Vec::from_iter(Symptom::all_fields().filter(has));
        Self { actions, ..Self::new(modes, None, &fields).expect("these are the names of fields") }
    }

    pub fn action_count(&self) -> usize {
        self.actions.iter().filter(|&&answers| answers).count()
    }

    pub fn has_action(&self, action: &Action) -> bool {
        self.actions[Verb::from(action) as usize]
    }

    /// For `reply`, `event` and the generators.
    pub fn has(&self, sort: &str) -> bool {
        self.others.contains(&sort)
    }

    pub fn has_field(&self, field: Field) -> bool {
        let of_part = field.part().map(|part| &self.of_state[part as usize]);
        of_part.is_some_and(|it| it.get(usize::from(field.number())) == Some(&true))
    }
}
