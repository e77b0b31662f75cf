//! Which cases a campaign tries, fitted to the user's files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::Args;
use dune_core::campaign::{Campaign, interrupted, stop_on_interrupt};
use dune_core::rules::{Batch, Rule, Source, UserFiles};
use dune_core::sides::Sides;
use dune_core::support::terminal::remark;
use dune_engine::{Action, Mode};

use super::files::DataOption;
use super::values::{JobsOption, at_least_one};
use crate::input::mod_file::read_scenario;
use crate::input::replay_file::read_replay;
use crate::report::Report;

/// A thinned run has this part of the usual cases, and about this many of each sweep.
const PART_OF_A_RUN: u64 = 20;
const CASES_OF_A_SWEEP: u64 = 200;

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
    /// A SCEN*.INI or a saved game, whose world every case starts from, or a replay, which is then the only case
    #[arg(long, value_name = "FILE")]
    pub scenario: Option<PathBuf>,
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
    pub fn seed(&self, of_file: Option<u64>) -> u64 {
        self.seed.or(of_file).unwrap_or_else(|| fastrand::u32(..).into())
    }

    pub fn user_files(&self, profile: Option<&Path>) -> Result<UserFiles> {
        let mut files = self.data.load(profile)?;
        let Some(path) = &self.scenario else { return Ok(files) };
        if let Some(replay) = read_replay(path, files.data.as_ref())? {
            ensure!(profile.is_none(), "a replay has its own figures; leave out --profile");
            replay
                .damage
                .inspect(|why| remark!("The replay {why}. It is played as far as it is whole."));
            files.replay = Some(replay.case.into());
        } else {
            let figures = files.figures.clone().unwrap_or_default();
            files.scenario = Some(read_scenario(path, Mode::Enhanced, None, &figures)?.0);
        }
        Ok(files)
    }

    /// For a subject whose every action crosses a pipe.
    pub fn thin_out(&self, batch: &mut Batch) {
        match batch.source {
            Source::Sweep(_) if self.cases.is_some() => batch.end = 0,
            Source::Sweep(_) => batch.thin_out(CASES_OF_A_SWEEP),
            Source::Boundaries => {}
            _ if self.cases.is_some() || batch.end == u64::MAX => {}
            _ => batch.end = batch.end.div_ceil(PART_OF_A_RUN),
        }
    }

    pub fn run(&self, sides: Sides, seed: u64, campaign: &Campaign) -> Result<Report> {
        let data = campaign.batches.iter().find_map(|it| it.user_files.data_hash());
        if campaign.persistent {
            stop_on_interrupt()?;
        }
        let report = Report::new(sides, Some(seed), campaign.run()?);
        Ok(Report { data, cut_short: interrupted().then(|| "its end".to_owned()), ..report })
    }

    /// A campaign of generated cases and every sweep, which stops each rule at its first difference.
    pub fn campaign(&self, sides: &Sides, seed: u64, user_files: &UserFiles) -> Result<Campaign> {
        let (mut batches, mut left_out) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        let family = sides.family();
        for rule in self.rules()? {
            match user_files.obstacle(rule) {
                _ if family.lacks.rules.contains(&rule.name) => ensure!(
                    self.rules.is_empty(),
                    "{family} can't answer `{}`; leave it out",
                    rule.name
                ),
                Some(_) if self.rules.is_empty() && user_files.replay.is_some() => {}
                Some(why) if self.rules.is_empty() => {
                    left_out.entry(why).or_default().push(rule.name)
                }
                Some(why) => bail!("`{}` {why}, so --scenario can't be used with it", rule.name),
                None => {
                    let rule = fitted(rule, user_files)?;
                    let cases =
                        self.cases.filter(|_| user_files.replay.is_none()).unwrap_or(rule.full_run);
                    // They are edges of our engine with the game's own figures and our scripts.
                    let has_boundaries =
                        self.cases.is_none() && !user_files.is_given() && family.is_followed();
                    batches.extend(has_boundaries.then(|| Batch::boundaries(rule)));
                    batches.push(Batch::new(rule, Source::Seed(seed), cases));
                    batches.extend(Batch::sweeps(rule).filter(|_| user_files.scenario.is_none()));
                }
            }
        }
        for (why, names) in left_out {
            remark!("Left out, as the rule {why}: {}.", names.join(", "));
        }
        batches.iter_mut().for_each(|batch| batch.user_files = user_files.clone());
        let is_from_save = |it: &Batch| matches!(it.case(0).actions[0], Action::Load { .. });
        ensure!(
            family.is_followed()
                || user_files.replay.is_none() && !batches.iter().any(is_from_save),
            "{family} can't be given a replay or a saved game; give --scenario a SCEN*.INI"
        );
        batches.iter_mut().for_each(|batch| batch.family = family);
        let sides = sides.clone();
        Ok(Campaign::new(Box::new(move || sides.start()), batches, self.jobs.count(), &self.out))
    }
}

/// Other scripts, or one world, need not lead to every kind of outcome. A scenario's cases are fewer, as each makes a map.
fn fitted(rule: &'static Rule, user_files: &UserFiles) -> Result<&'static Rule> {
    let full_run = match user_files.scenario {
        _ if user_files.replay.is_some() => 1,
        Some(_) => (Rule::named("scenario")?.full_run / 2).min(rule.full_run.max(100)),
        None if user_files.data.is_some() => rule.full_run,
        None => return Ok(rule),
    };
    Ok(Box::leak(Box::new(Rule { kinds: &[], full_run, ..*rule })))
}
