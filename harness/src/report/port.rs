//! How much a port answers, and so how far its pass goes.

use std::path::Path;

use dune_core::cases::Symptom;
use dune_core::rules::RULES;
use dune_core::sides::Usage;
use dune_core::sides::port::Port;
use dune_core::support::text::shell_word;
use dune_engine::Mode;
use dune_engine::internal::Verb;
use serde_json::{Value, json};
use strum::VariantNames;

/// All but "no answer".
fn field_count() -> usize {
    Symptom::all_fields().count() - 1
}

/// What there is to say of a port after a run.
pub struct PortReport<'a>(pub &'a Port);

impl std::ops::Deref for PortReport<'_> {
    type Target = Port;

    fn deref(&self) -> &Port {
        self.0
    }
}

impl PortReport<'_> {
    /// Whether any value of its was compared.
    pub fn has_answered(&self) -> bool {
        Usage::of(&self.scope.used.actions)[1] > 0 && !self.scope.fields.is_empty()
    }

    pub fn flags(&self) -> String {
        let timeout = (self.patience != Port::USUAL_PATIENCE)
            .then(|| format!(" --port-timeout {}ms", self.patience.as_millis().max(1)));
        format!(" --port {}{}", shell_word(Path::new(&self.command)), timeout.unwrap_or_default())
    }

    pub fn extent(&self) -> String {
        let scope = &self.scope;
        let percent = |[all, part]: [u64; 2]| (100 * part).checked_div(all).unwrap_or(0);
        let offered = format!(
            "The port answers {} of {} rules, {} of {} modes, {} of {} actions and {} of {} sorts of field. The rest is not compared.",
            self.rules.len(),
            RULES.len(),
            scope.modes.len(),
            Mode::ALL.len(),
            scope.action_count(),
            Verb::VARIANTS.len(),
            scope.fields.len(),
            field_count()
        );
        match self.has_answered() {
            true => format!(
                "{offered}\nIt was asked {}% of the actions that ran, and answers {}% of the replies and changes that those made.",
                percent(Usage::of(&scope.used.actions)),
                percent(Usage::of(&scope.used.values))
            ),
            false => format!("{offered}\nFell short: the port answered nothing."),
        }
    }

    pub fn to_json(&self) -> Value {
        let ([ran, asked], [values, answered]) =
            (Usage::of(&self.scope.used.actions), Usage::of(&self.scope.used.values));
        json!({"command": self.command, "rules": self.rules, "modes": self.scope.modes, "fields": self.scope.fields,
            "left_out": {"rules": RULES.len() - self.rules.len(), "fields": field_count() - self.scope.fields.len(),
                "actions": ran - asked, "values": values - answered},
            "actions_asked": asked, "values_compared": answered})
    }
}
