//! Anyone's program as the subject, over lines of JSON. `docs/reference/port-protocol.md` describes them.

mod connection;
mod follower;
mod lines;
mod named;
mod numbered;
mod patience;
mod process;
mod warden;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use dune_engine::Mode;

use self::connection::{Connection, Terms};
use self::follower::PortSide;
use self::lines::Hello;
use self::numbered::Numbering;
use self::patience::Patience;
use super::scope::Scope;
use super::side::Side;
use crate::rules::Rule;
use crate::support::json::to_json;
use crate::support::text::shell_word;

#[cfg(feature = "schemars")]
pub use connection::schema;

/// A port that has said what it answers.
#[derive(Clone)]
pub struct Port {
    pub rules: Vec<&'static Rule>,
    pub scope: Arc<Scope>,
    terms: Arc<Terms>,
    patience: Arc<Patience>,
}

impl Port {
    pub const USUAL_PATIENCE: Duration = Duration::from_secs(3);

    /// Starts it once, to ask what it answers.
    pub fn meet(command: &str, patience: Duration) -> Result<Self> {
        const SLIP: &str = "the port's first line has a slip";
        let hello = to_json(&Hello::new());
        let (started, offer_line, offer) = Connection::ask_offer(command, &hello, patience)
            .map_err(|fault| anyhow!("the port {fault}"))?;
        let rules = match offer.rules.is_empty() {
            true => Vec::new(),
            false => Rule::select(&offer.rules).context(SLIP)?,
        };
        let mut modes = Mode::ALL.to_vec();
        modes.retain(|mode| offer.modes.as_ref().is_none_or(|own| own.contains(mode)));
        let scope = Scope::new(modes, offer.actions.as_deref(), &offer.fields).context(SLIP)?;
        let numbering =
            (offer.protocol > 1).then(|| Numbering::new(&scope, offer.reads.as_deref()));
        let numbering = numbering.transpose().context(SLIP)?;
        let (command, wants_draws) = (command.to_owned(), offer.draws);
        let terms = Terms { command, hello, offer_line, numbering, wants_draws };
        started.list_fields(&terms);
        Ok(Self {
            rules,
            scope: scope.into(),
            terms: terms.into(),
            patience: Patience::new(patience).into(),
        })
    }

    pub fn command(&self) -> &str {
        &self.terms.command
    }

    /// What a later command needs in order to run it.
    pub fn flags(&self) -> String {
        let patience = self.patience.whole;
        let timeout = (patience != Self::USUAL_PATIENCE)
            .then(|| format!(" --port-timeout {}ms", patience.as_millis().max(1)));
        format!(" --port {}{}", shell_word(self.command().as_ref()), timeout.unwrap_or_default())
    }

    /// It has a process of its own, which is replaced after any fault.
    pub fn side(&self) -> impl Side + use<> {
        PortSide::new(self.scope.clone(), self.terms.clone(), self.patience.clone())
    }
}
