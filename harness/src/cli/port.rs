//! `--port`, which `verify`, `fuzz` and `run` share.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::Args;
use dune_core::campaign::{Campaign, Sides};
use dune_core::rules::{Batch, Source};
use dune_core::sides::port::Port;
use dune_core::sides::{Engine, Provenance, Remote};
use dune_engine::internal::Gesture;
use opendune_ffi::Build;

use super::options::{SearchOptions, duration};

/// Each action crosses a pipe, so a default run has only this part of the usual cases.
const PART_OF_A_RUN: u64 = 20;
/// And about this many of each sweep.
const CASES_OF_A_SWEEP: u64 = 200;
/// A rule is left out if none of so many of its cases has an action that the port answers.
const CASES_TO_LOOK_AT: u64 = 100;

#[derive(Args)]
pub struct PortOptions {
    /// A command to run as the subject, in the engine's place. Without a live OpenDUNE the engine is the oracle
    #[arg(long, value_name = "CMD")]
    port: Option<String>,
    /// How long the port may take over an answer. It gets 5 s more to start [default: 3s]
    #[arg(long, value_name = "TIME", value_parser = duration, requires = "port")]
    port_timeout: Option<Duration>,
}

impl PortOptions {
    pub fn meet(&self) -> Result<Option<Port>> {
        let patience = self.port_timeout.unwrap_or(Port::USUAL_PATIENCE);
        ensure!(patience <= Duration::from_secs(86_400), "--port-timeout is at most a day");
        self.port.as_ref().map(|command| Port::meet(command, patience)).transpose()
    }
}

/// The two sides of a campaign, and who the oracle is. None if there is neither a port nor a live OpenDUNE.
pub fn sides(
    port: Option<&Port>,
    live: Option<(Build, Provenance)>,
) -> Option<(Sides, Provenance)> {
    Some(match (port.cloned(), live) {
        (None, None) => return None,
        (None, Some((build, oracle))) => (Sides::engine_against(build), oracle),
        (Some(port), None) => {
            (Sides::new(move || port.side(), Engine::default), Provenance::Engine)
        }
        (Some(port), Some((build, oracle))) => {
            (Sides::new(move || port.side(), move || Remote::opendune(&build)), oracle)
        }
    })
}

/// Keeps to the rules and the mode that a port answers.
pub fn fit(
    campaign: &mut Campaign,
    port: &Port,
    search: &SearchOptions,
    is_endless: bool,
) -> Result<()> {
    let is_offered = |name: &str| port.rules.iter().any(|rule| rule.name == name);
    if let Some(name) = search.rules.iter().find(|name| !is_offered(name)) {
        bail!(
            "the port does not answer `{name}`; it offers: {}",
            Vec::from_iter(port.rules.iter().map(|rule| rule.name)).join(", ")
        );
    }
    let asks_something = |batch: &Batch| {
        let actions = batch
            .indices()
            .take(CASES_TO_LOOK_AT as usize)
            .flat_map(|index| batch.case(index).actions);
        let mut pieces = actions.flat_map(|action| {
            Gesture::of(&action).map_or(vec![action], |order| order.pieces().to_vec())
        });
        pieces.any(|action| port.scope.has_action(&action))
    };
    let is_sweep = |batch: &Batch| matches!(batch.source, Source::Sweep(_));
    campaign.batches.retain(|batch| {
        is_offered(batch.rule.name)
            && (!is_sweep(batch) || (search.cases.is_none() && asks_something(batch)))
    });
    for batch in &mut campaign.batches {
        batch.mode = if let [only] = port.scope.modes[..] { Some(only) } else { None };
        if !asks_something(batch) {
            batch.end = 0;
        } else if is_sweep(batch) {
            batch.thin_out(CASES_OF_A_SWEEP);
        } else if !is_endless && search.cases.is_none() {
            batch.end = batch.end.div_ceil(PART_OF_A_RUN);
        }
    }
    Ok(())
}
