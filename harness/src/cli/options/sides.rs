//! The one place where a command's two sides are chosen.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use clap::{Arg, Args};
use dune_core::sides::port::Port;
use dune_core::sides::{Live, SideKind, Sides};
use opendune_ffi::Build;

use super::values::duration;
use crate::input::shipped;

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

    /// The oracle is a live OpenDUNE if there is one. Otherwise it is the engine for a port, and the recordings for the engine.
    pub fn choose(&self, subject: SideKind, data: Option<&Path>) -> Result<Sides> {
        let oracle = match (self.checkout(), &subject) {
            (Some(checkout), _) => {
                SideKind::Live(self.builds.prepare(&checkout, self.opendune.is_some())?)
            }
            (None, SideKind::Port(_)) => SideKind::Engine,
            (None, SideKind::Live(_)) => {
                bail!("--old is compared with --opendune DIR; give that too")
            }
            (None, _) => SideKind::Recorded(shipped::recording()?.opendune),
        };
        Ok(Sides { subject, oracle, data: data.map(Path::to_owned) })
    }

    /// The live oracle, for a job that recordings can't do.
    pub fn needed_for(&self, job: &str) -> Result<(Build, SideKind)> {
        let oracle = self.choose(SideKind::Engine, None)?.oracle;
        let build = oracle.live().ok_or_else(|| self.lacking_for(job))?.build.clone();
        Ok((build, oracle))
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
    pub fn prepare(&self, checkout: &Path, typed: bool) -> Result<Live> {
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
        let checkout = typed.then(|| checkout.to_owned());
        Ok(Live { build, checkout, is_stale: newer.is_some(), renamed: self.renamed.clone() })
    }

    /// Two builds, for `diff`.
    pub fn choose(&self, [old, new]: [&Path; 2], data: Option<&Path>) -> Result<Sides> {
        let (subject, oracle) = (self.prepare(old, true)?, self.prepare(new, true)?);
        Ok(Sides {
            subject: SideKind::Live(subject),
            oracle: SideKind::Live(oracle),
            data: data.map(Path::to_owned),
        })
    }
}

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
    pub fn is_given(&self) -> bool {
        self.port.is_some()
    }

    /// The port, or else the engine.
    pub fn subject(&self) -> Result<SideKind> {
        let patience = self.port_timeout.unwrap_or(Port::USUAL_PATIENCE);
        ensure!(patience <= Duration::from_secs(86_400), "--port-timeout is at most a day");
        let meet = |command: &String| Port::meet(command, patience).map(SideKind::Port);
        self.port.as_ref().map_or(Ok(SideKind::Engine), meet)
    }
}
