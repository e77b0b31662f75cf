//! How much a port answers, and so how far its pass goes.

use std::sync::atomic::Ordering::Relaxed;

use dune_core::cases::Symptom;
use dune_core::rules::{RULES, Rule};
use dune_core::sides::Usage;
use dune_core::sides::port::Port;
use dune_core::support::text::{counted, plain};
use dune_engine::Mode;
use dune_engine::internal::Verb;
use serde::Serialize;
use strum::VariantNames;

#[derive(Serialize)]
pub struct PortReport {
    command: String,
    rules: Vec<&'static Rule>,
    modes: Vec<Mode>,
    fields: Vec<String>,
    #[serde(skip)]
    actions: usize,
    left_out: LeftOut,
    actions_asked: u64,
    values_compared: u64,
    /// How many answers were declines, and the first reason.
    declines: u64,
    first_decline: Option<String>,
}

#[derive(Serialize)]
struct LeftOut {
    rules: usize,
    fields: usize,
    actions: u64,
    values: u64,
}

impl PortReport {
    pub fn of(port: &Port) -> Self {
        let (command, rules, scope) = (port.command().to_owned(), port.rules.clone(), &port.scope);
        let [ran, actions_asked] = Usage::of(&scope.used.actions);
        let [values, values_compared] = Usage::of(&scope.used.values);
        let is_field = |sort: &String| sort != Symptom::NO_ANSWER;
        let left_out = LeftOut {
            rules: RULES.len() - rules.len(),
            fields: Symptom::all_fields().filter(is_field).count() - scope.fields.len(),
            actions: ran - actions_asked,
            values: values - values_compared,
        };
        let (modes, fields, actions) =
            (scope.modes.clone(), scope.fields.clone(), scope.action_count());
        let (declines, first_decline) =
            (scope.used.declines.load(Relaxed), scope.used.first_decline.get().cloned());
        Self {
            command,
            rules,
            modes,
            fields,
            actions,
            left_out,
            actions_asked,
            values_compared,
            declines,
            first_decline,
        }
    }

    /// Whether any value of its was compared.
    pub fn has_answered(&self) -> bool {
        self.actions_asked > 0 && !self.fields.is_empty()
    }

    /// For one case. A campaign counts its declines by reason.
    pub fn extent_with_declines(&self) -> String {
        let times = counted(self.declines as usize, "time");
        let declines = self
            .first_decline
            .iter()
            .map(|why| format!("\nIt declined {times}, first because: {}", plain(why)));
        self.extent() + String::from_iter(declines).as_str()
    }

    pub fn extent(&self) -> String {
        let offered = [
            (self.rules.len(), RULES.len()),
            (self.modes.len(), Mode::ALL.len()),
            (self.actions, Verb::VARIANTS.len()),
            (self.fields.len(), self.fields.len() + self.left_out.fields),
        ];
        let [rules, modes, actions, fields] = offered.map(|(some, all)| format!("{some} of {all}"));
        let percent = |part: u64, rest: u64| (100 * part).checked_div(part + rest).unwrap_or(0);
        let asked = percent(self.actions_asked, self.left_out.actions);
        let answered = percent(self.values_compared, self.left_out.values);
        let offered = format!(
            "The port answers {rules} rules, {modes} modes, {actions} actions and {fields} sorts of field. The rest is not compared."
        );
        match self.has_answered() {
            true => format!(
                "{offered}\nIt answered {asked}% of the actions that ran, and {answered}% of the replies and changes that those made."
            ),
            false => format!("{offered}\nFell short: the port answered nothing."),
        }
    }
}
