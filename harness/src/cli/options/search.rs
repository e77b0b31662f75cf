//! Which cases a campaign tries, fitted to the user's files and to what a port answers.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use dune_core::campaign::Campaign;
use dune_core::rules::{Batch, Rule, Source, UserFiles};
use dune_core::sides::Sides;
use dune_core::sides::port::Port;
use dune_core::support::terminal::remark;
use dune_engine::internal::Gesture;

use super::files::DataOption;
use super::values::{JobsOption, at_least_one};
use crate::report::Report;

/// Each action crosses a pipe, so a default run has only this part of the usual cases.
const PART_OF_A_RUN: u64 = 20;
/// And about this many of each sweep.
const CASES_OF_A_SWEEP: u64 = 200;
/// A rule is left out if none of so many of its cases has an action that the port answers.
const CASES_TO_LOOK_AT: u64 = 100;

#[derive(Args)]
pub struct SearchOptions {
    /// The rules to try [default: all]
    #[arg(value_name = "RULE")]
    pub rules: Vec<String>,
    /// Fixes the cases, whatever the jobs and rules [default: random]
    #[arg(long)]
    pub seed: Option<u64>,
    /// How many cases to generate for each rule [default: as `rules` lists, or no end for `fuzz`]
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    pub cases: Option<u64>,
    #[command(flatten)]
    pub data: DataOption,
    #[command(flatten)]
    pub jobs: JobsOption,
    /// Where to save failing cases
    #[arg(long, value_name = "DIR", default_value = "dune-verify-out")]
    pub out: PathBuf,
}

impl SearchOptions {
    pub fn rules(&self) -> Result<Vec<&'static Rule>> {
        Rule::select(&self.rules)
    }

    /// A fresh seed is short, to be easy to retype and exact in any reader of JSON.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u32(..).into())
    }

    pub fn run(&self, sides: Sides, seed: u64, campaign: &Campaign) -> Result<Report> {
        let data = campaign.batches.iter().find_map(|it| it.user_files.data_hash());
        Ok(Report { data, ..Report::new(sides, Some(seed), campaign.run()?) })
    }

    /// A campaign of generated cases and every sweep, which stops each rule at its first difference.
    pub fn campaign(&self, sides: &Sides, seed: u64, user_files: &UserFiles) -> Result<Campaign> {
        let (mut batches, mut left_out) = (Vec::new(), Vec::new());
        for rule in self.rules()? {
            match user_files.obstacle(rule) {
                Some(why) if self.rules.is_empty() => left_out.push((why, rule.name)),
                Some(why) => bail!("`{}` {why}, so --scenario can't be used with it", rule.name),
                None => {
                    let rule = fitted(rule, user_files)?;
                    batches.push(Batch::new(
                        rule,
                        Source::Seed(seed),
                        self.cases.unwrap_or(rule.full_run),
                    ));
                    batches.extend(Batch::sweeps(rule).filter(|_| user_files.scenario.is_none()));
                }
            }
        }
        left_out.sort_unstable();
        for group in left_out.chunk_by(|one, other| one.0 == other.0) {
            let names: Vec<_> = group.iter().map(|&(_, name)| name).collect();
            remark!("Left out, as the rule {}: {}.", group[0].0, names.join(", "));
        }
        batches.iter_mut().for_each(|batch| batch.user_files = user_files.clone());
        let sides = sides.clone();
        Ok(Campaign::new(Box::new(move || sides.start()), batches, self.jobs.count(), &self.out))
    }

    /// Keeps to the rules and the mode that a port answers.
    pub fn fit_to_port(
        &self,
        campaign: &mut Campaign,
        port: &Port,
        is_endless: bool,
    ) -> Result<()> {
        let is_offered = |name: &str| port.rules.iter().any(|rule| rule.name == name);
        if let Some(name) = self.rules.iter().find(|name| !is_offered(name)) {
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
                && (!is_sweep(batch) || (self.cases.is_none() && asks_something(batch)))
        });
        for batch in &mut campaign.batches {
            batch.mode = if let [only] = port.scope.modes[..] { Some(only) } else { None };
            if !asks_something(batch) {
                batch.end = 0;
            } else if is_sweep(batch) {
                batch.thin_out(CASES_OF_A_SWEEP);
            } else if !is_endless && self.cases.is_none() {
                batch.end = batch.end.div_ceil(PART_OF_A_RUN);
            }
        }
        Ok(())
    }
}

/// Other scripts, or one world, need not lead to every kind of outcome. A scenario's cases are fewer, as each makes a map.
fn fitted(rule: &'static Rule, user_files: &UserFiles) -> Result<&'static Rule> {
    let full_run = match user_files.scenario {
        Some(_) => (Rule::named("scenario")?.full_run / 2).min(rule.full_run.max(100)),
        None if user_files.data.is_some() => rule.full_run,
        None => return Ok(rule),
    };
    Ok(Box::leak(Box::new(Rule { kinds: &[], full_run, ..*rule })))
}
