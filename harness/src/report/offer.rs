//! How much of what can be compared a port or another game answers.

use dune_core::campaign::RuleResult;
use dune_core::cases::Symptom;
use dune_core::rules::RULES;
use dune_core::sides::{Scope, Sides};
use dune_engine::Mode;
use dune_engine::internal::Verb;
use indicatif::HumanCount;
use serde::Serialize;
use strum::VariantNames;

pub fn sorts_of_field() -> impl Iterator<Item = String> {
    Symptom::all_fields().filter(|sort| sort != Symptom::NO_ANSWER)
}

/// To follow the name of who answers.
pub fn offer_in_words(rules: usize, scope: &Scope) -> String {
    let offered = [
        (rules, RULES.len()),
        (scope.modes.len(), Mode::ALL.len()),
        (scope.action_count(), Verb::VARIANTS.len()),
        (scope.fields.len(), sorts_of_field().count()),
    ];
    let [rules, modes, actions, fields] = offered.map(|(some, all)| format!("{some} of {all}"));
    format!(
        "answers {rules} rules, {modes} modes, {actions} actions and {fields} sorts of field. The rest is not compared."
    )
}

/// What a run of a game other than OpenDUNE has left out.
#[derive(Serialize)]
pub struct Lacking {
    rules: &'static [&'static str],
    modes: &'static [&'static str],
    actions: &'static [&'static str],
    fields: Vec<String>,
    actions_left_out: u64,
    #[serde(skip)]
    pub in_words: String,
}

impl Lacking {
    pub fn of(sides: &Sides, results: &[RuleResult]) -> Option<Self> {
        let family = Some(sides.family()).filter(|it| !it.is_followed())?;
        let (scope, lacks) = (Scope::of_family(family, sides.are_of_two_families()), &family.lacks);
        let actions_left_out = results.iter().map(|it| it.total().actions_left_out).sum();
        let offer = offer_in_words(RULES.len() - lacks.rules.len(), &scope);
        Some(Self {
            rules: lacks.rules,
            modes: lacks.modes,
            actions: lacks.actions,
            fields: sorts_of_field().filter(|sort| !scope.fields.contains(sort)).collect(),
            actions_left_out,
            in_words: format!(
                "{family} {offer} Actions left out of the cases: {}.",
                HumanCount(actions_left_out)
            ),
        })
    }
}
