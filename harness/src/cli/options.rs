//! The flags that mean the same in every command.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result, anyhow, bail};
use clap::{Arg, Args, ValueEnum, value_parser};
use dune_core::campaign::{Campaign, Sides};
use dune_core::cases::{Digest, Mod};
use dune_core::rules::{Batch, Rule, Source, UserFiles};
use dune_core::sides::Provenance;
use dune_core::support::terminal::{remark, say};
use dune_core::support::text::shell_word;
use dune_engine::{GameData, Mode};
use opendune_ffi::Build;
use serde_json::Value;

use crate::input::game_folder::{GameFile, GameFolder};
use crate::report::Report;
use crate::report::inspect::{IniFile, Sort};

#[derive(Args)]
pub struct OracleOptions {
    /// A built OpenDUNE checkout to run as the live oracle [env: OPENDUNE_DIR]
    #[arg(long, value_name = "DIR")]
    opendune: Option<PathBuf>,
    /// Use the recordings, even if a checkout is given
    #[arg(long)]
    recorded: bool,
    #[command(flatten)]
    pub builds: BuildOptions,
}

#[derive(Args)]
pub struct BuildOptions {
    /// Run an executable even if it is older than its checkout's sources
    #[arg(long)]
    allow_stale: bool,
    /// What a C function or variable is called now, if a build lacks its usual name. It may be repeated
    #[arg(long, value_name = "OLD=NEW", value_parser = c_names)]
    pub renamed: Vec<[String; 2]>,
}

fn c_names(text: &str) -> Result<[String; 2], &'static str> {
    let is_name = |name: &str| {
        name.starts_with(|c: char| !c.is_ascii_digit())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    };
    let names = text.split_once('=').filter(|(old, new)| is_name(old) && is_name(new));
    names
        .map(|(old, new)| [old, new].map(str::to_owned))
        .ok_or("give two C names, as in Unit_Damage=Unit_Hurt")
}

impl OracleOptions {
    pub fn checkout(&self) -> Option<PathBuf> {
        let from_environment =
            env::var_os("OPENDUNE_DIR").filter(|value| !value.is_empty()).map(PathBuf::from);
        self.opendune.clone().or(from_environment).filter(|_| !self.recorded)
    }

    pub fn live(&self) -> Result<Option<(Build, Provenance)>> {
        self.checkout()
            .map(|checkout| self.builds.prepare(&checkout, self.opendune.is_some()))
            .transpose()
    }

    /// The live oracle, for a job that recordings can't do.
    pub fn needed_for(&self, job: &str) -> Result<(Build, Provenance)> {
        self.live()?.ok_or_else(|| self.lacking_for(job))
    }

    pub fn lacking_for(&self, job: &str) -> anyhow::Error {
        match self.recorded {
            true => anyhow!("{job} needs a live OpenDUNE, so it can't take --recorded"),
            false => anyhow!(needs_live(job)),
        }
    }

    /// For the help of a command that recordings can't serve.
    pub fn hide_recorded(flag: Arg) -> Arg {
        flag.hide(true)
    }
}

pub fn needs_live(job: &str) -> String {
    format!(
        "{job} needs a live OpenDUNE, as recordings can't answer new cases.\n\
         Give --opendune DIR, with a checkout of https://github.com/OpenDUNE/OpenDUNE that you have built."
    )
}

impl BuildOptions {
    /// Readies a checkout. `typed` is whether later commands must name it again.
    pub fn prepare(&self, checkout: &Path, typed: bool) -> Result<(Build, Provenance)> {
        let newer = opendune_ffi::newer_source(checkout);
        if let Some(source) = newer.as_ref().filter(|_| !self.allow_stale) {
            bail!(
                "{} is older than {}, so it may not hold that change\n\
                 Build OpenDUNE again, or give --allow-stale to run it as it is.",
                checkout.join("bin/opendune").display(),
                source.display()
            );
        }
        let build = Build::prepare_renamed(checkout, &self.renamed)?;
        let (identity, checkout) = (build.identity().clone(), typed.then(|| checkout.to_owned()));
        Ok((
            build,
            Provenance::Live {
                identity,
                checkout,
                is_stale: newer.is_some(),
                renamed: self.renamed.clone(),
            },
        ))
    }
}

#[derive(Args)]
pub struct JobsOption {
    /// How many cores to use [default: all]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl JobsOption {
    pub fn count(&self) -> usize {
        self.jobs
            .map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
    }

    /// Runs work whose parallel parts use this many threads.
    pub fn within<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        rayon::ThreadPoolBuilder::new().num_threads(self.count()).build()?.install(work)
    }
}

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

pub fn duration(text: &str) -> Result<Duration, String> {
    let time = text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text));
    time.ok()
        .filter(|time| !time.is_zero())
        .ok_or_else(|| "give a time above 0, such as 90s, 30m or 2h".to_owned())
}

pub fn at_least_one(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("give a whole number above 0")
}

impl SearchOptions {
    pub fn rules(&self) -> Result<Vec<&'static Rule>> {
        Rule::select(&self.rules)
    }

    /// A fresh seed is short, to be easy to retype and exact in any reader of JSON.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u32(..).into())
    }

    pub fn report(&self, oracle: Provenance, seed: u64, campaign: &Campaign) -> Result<Report> {
        Ok(Report {
            data_flag: self.data.flag(),
            data: campaign.batches.iter().find_map(|it| it.user_files.data_hash()),
            ..Report::new(oracle, Some(seed), campaign.run()?)
        })
    }

    /// A campaign of generated cases and every sweep, which stops each rule at its first difference.
    pub fn campaign(&self, sides: Sides, seed: u64, profile: Option<&Path>) -> Result<Campaign> {
        let user_files = self.data.load(profile)?;
        let has_data = user_files.data.is_some();
        let batches = |rule: &'static Rule| {
            // Other scripts need not lead to every kind of outcome.
            let rule =
                if has_data { Box::leak(Box::new(Rule { kinds: &[], ..*rule })) } else { rule };
            let generated =
                Batch::new(rule, Source::Seed(seed), self.cases.unwrap_or(rule.full_run));
            [generated].into_iter().chain(Batch::sweeps(rule))
        };
        let batches = self
            .rules()?
            .into_iter()
            .flat_map(batches)
            .map(|batch| Batch { user_files: user_files.clone(), ..batch })
            .collect();
        Ok(Campaign::new(sides, batches, self.jobs.count(), &self.out))
    }
}

#[derive(Args)]
pub struct ProfileOption {
    /// A mod's PROFILE.INI, whose figures both sides use
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
}

impl ProfileOption {
    pub fn path(&self) -> Option<&Path> {
        self.profile.as_deref()
    }

    pub fn figures(&self) -> Result<Option<Mod>> {
        self.path().map(read_profile).transpose()
    }
}

/// It fails if the game would misbehave on the file.
fn read_profile(path: &Path) -> Result<Mod> {
    let mut file = IniFile::read(path)?.expect(Sort::Profile)?;
    let figures = file.review_profile();
    file.accept().map(|()| figures)
}

#[derive(Args)]
pub struct DataOption {
    /// A folder with your own UNIT.EMC, BUILD.EMC, TEAM.EMC and ICON.MAP, loose or in PAK files. They replace idle and stand-in scripts, and a PROFILE.INI there applies
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataOption {
    pub fn is_given(&self) -> bool {
        self.data.is_some()
    }

    pub fn folder(&self) -> Result<Option<GameFolder>> {
        self.data.as_deref().map(GameFolder::open).transpose()
    }

    /// The scripts, and the figures of the profile that is named, or else of the folder's.
    pub fn load(&self, profile: Option<&Path>) -> Result<UserFiles> {
        let Some(folder) = self.folder()? else {
            return Ok(UserFiles {
                figures: profile.map(read_profile).transpose()?,
                ..UserFiles::default()
            });
        };
        let found = GameData::NAMES.into_iter().map(|name| folder.find(name));
        let found: Vec<_> = found.collect::<Result<_>>()?;
        let files = [found[0].read()?, found[1].read()?, found[2].read()?, found[3].read()?];
        let hash = Digest::of_all(files.iter().map(|bytes| Digest::of(bytes)));
        let data = GameData::read(hash.to_string(), files)
            .map_err(|(n, why)| anyhow!("{} is damaged: {why}", found[n].path().display()))?;
        let own = if profile.is_none() {
            folder.look_for("PROFILE.INI")?.map(GameFile::path)
        } else {
            None
        };
        own.iter()
            .for_each(|path| remark!("The figures of {} apply, as in the game.", path.display()));
        let figures = profile.or(own.as_deref()).map(read_profile).transpose()?;
        Ok(UserFiles { figures, scenario: None, data: Some(data) })
    }

    /// What a later command needs in order to run the same scripts.
    pub fn flag(&self) -> String {
        self.data.as_ref().map_or_else(String::new, |path| format!(" --data {}", shell_word(path)))
    }
}

#[derive(Args)]
pub struct UserFileOptions {
    #[command(flatten)]
    pub profile: ProfileOption,
    /// A SCEN*.INI, whose world every case starts from
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
}

impl UserFileOptions {
    /// The first of the flags that is given.
    pub fn flag(&self) -> Option<&'static str> {
        let scenario = self.scenario.as_ref().map(|_| "--scenario");
        self.profile.path().map(|_| "--profile").or(scenario)
    }

    /// Makes a campaign's cases start from the scenario.
    pub fn apply(&self, search: &SearchOptions, campaign: &mut Campaign) -> Result<()> {
        let Some(path) = &self.scenario else { return Ok(()) };
        let mut user_files = campaign.batches[0].user_files.clone();
        let mut file = IniFile::read(path)?.expect(Sort::Scenario)?;
        let (scenario, figures) = (file.scenario(), user_files.figures.clone().unwrap_or_default());
        let mission = scenario.mission().unwrap_or(1);
        file.review_scenario(&scenario.case(Mode::Enhanced, mission, &figures, false))?;
        file.accept()?;
        user_files.scenario = Some(scenario);
        campaign.batches.iter_mut().for_each(|batch| batch.user_files = user_files.clone());
        let (full_run, mut left_out) = (Rule::named("scenario")?.full_run / 2, Vec::new());
        for mut batch in std::mem::take(&mut campaign.batches) {
            match (batch.source, user_files.obstacle(batch.rule)) {
                (Source::Sweep(_), _) => {}
                (_, Some(why)) if search.rules.is_empty() => left_out.push((why, batch.rule.name)),
                (_, Some(why)) => {
                    bail!("`{}` {why}, so --scenario can't be used with it", batch.rule.name)
                }
                (_, None) => {
                    // Each case makes a map, and no one world need show every kind of outcome.
                    let full_run = full_run.min(batch.rule.full_run.max(100));
                    batch.rule = Box::leak(Box::new(Rule { kinds: &[], full_run, ..*batch.rule }));
                    batch.end = search.cases.unwrap_or(full_run);
                    campaign.batches.push(batch);
                }
            }
        }
        left_out.sort_unstable();
        for group in left_out.chunk_by(|one, other| one.0 == other.0) {
            let names: Vec<_> = group.iter().map(|&(_, name)| name).collect();
            remark!("Left out, as the rule {}: {}.", group[0].0, names.join(", "));
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Human,
    Json,
}

#[derive(Args)]
pub struct FormatOption {
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Human)]
    pub format: Format,
}

impl FormatOption {
    pub fn print(&self, text: impl FnOnce() -> String, json: impl FnOnce() -> Value) -> Result<()> {
        Ok(match self.format {
            Format::Human => say!("{}", text().trim_end()),
            Format::Json => say!("{:#}", json()),
        }?)
    }

    /// Says whether it passed.
    pub fn report(&self, report: &Report) -> Result<bool> {
        self.print(|| report.to_text(), || report.to_json()).map(|()| report.passed())
    }
}

/// The `fixtures` folder of the source tree, which `cargo xtask` names.
pub fn fixtures_folder(out: Option<PathBuf>) -> Result<PathBuf> {
    let folder = out.or(env::var_os("DUNE_VERIFY_FIXTURES").map(PathBuf::from));
    folder.context("there is no fixtures folder to write to. Use `cargo xtask` in the repository, or give --out DIR.")
}
