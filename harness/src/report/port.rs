//! How much a port answers, and so how far its pass goes.

use std::sync::atomic::Ordering::Relaxed;

use dune_core::rules::{RULES, Rule};
use dune_core::sides::Usage;
use dune_core::sides::port::Port;
use dune_core::support::text::{counted, plain};
use dune_engine::Mode;
use serde::Serialize;

use super::offer::{offer_in_words, sorts_of_field};

#[derive(Serialize)]
pub struct PortReport {
    command: String,
    rules: Vec<&'static Rule>,
    modes: Vec<Mode>,
    fields: Vec<String>,
    #[serde(skip)]
    offer: String,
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
        let left_out = LeftOut {
            rules: RULES.len() - rules.len(),
            fields: sorts_of_field().count() - scope.fields.len(),
            actions: ran - actions_asked,
            values: values - values_compared,
        };
        let (modes, fields, offer) =
            (scope.modes.clone(), scope.fields.clone(), offer_in_words(rules.len(), scope));
        let (declines, first_decline) =
            (scope.used.declines.load(Relaxed), scope.used.first_decline.get().cloned());
        Self {
            command,
            rules,
            modes,
            fields,
            offer,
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
        let percent = |part: u64, rest: u64| (100 * part).checked_div(part + rest).unwrap_or(0);
        let asked = percent(self.actions_asked, self.left_out.actions);
        let answered = percent(self.values_compared, self.left_out.values);
        let offered = format!("The port {}", self.offer);
        match self.has_answered() {
            true => format!(
                "{offered}\nIt answered {asked}% of the actions that ran, and {answered}% of the replies and changes that those made."
            ),
            false => format!("{offered}\nFell short: the port answered nothing."),
        }
    }
}
