//! The one place where a command's two sides are chosen.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Arg, Args};
use dune_core::sides::port::Port;
use dune_core::sides::{Live, SideKind, Sides};
use opendune_ffi::{Build, Checkout, Choices};

use super::values::duration;
use crate::input::shipped;

#[derive(Args)]
pub struct OracleOptions {
    /// A built checkout of OpenDUNE, or where a command takes it of Dune Dynasty, to run as the live oracle [env: OPENDUNE_DIR]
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
    /// A checkout's executable, if it is not in the usual place. With two checkouts, give the old one's first, or only the new one's
    #[arg(long, value_name = "FILE")]
    executable: Vec<PathBuf>,
    /// Set one of Dune Dynasty's switches, such as brutal_ai=on. It may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    switch: Vec<(String, String)>,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').ok_or("give a name and a value, as in brutal_ai=on")?;
    Ok((name.to_owned(), value.to_owned()))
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
        let sides = self.choose_any(subject, data)?;
        let family = sides.family();
        ensure!(
            family.is_followed(),
            "this command needs OpenDUNE, which our engine follows, and the checkout is of {family}. \
             `diff`, `run`, `measure`, `claims`, `inspect` and `bench` take that"
        );
        Ok(sides)
    }

    /// Likewise, but a live oracle may be of any family.
    pub fn choose_any(&self, subject: SideKind, data: Option<&Path>) -> Result<Sides> {
        let checkouts = self.builds.find(self.checkout().as_deref().as_slice())?;
        let oracle = match (checkouts.first(), &subject) {
            (Some(it), _) => SideKind::Live(self.builds.prepare(it, self.opendune.is_some())?),
            (None, SideKind::Port(_)) => SideKind::Engine,
            (None, _) => SideKind::Recorded(shipped::recording()?.opendune),
        };
        Ok(Sides { subject, oracle, data: data.map(Path::to_owned) })
    }

    /// The subject is an `old` checkout, or else a port, or else the engine.
    pub fn choose_with(
        &self,
        old: Option<&Path>,
        port: &PortOptions,
        data: Option<&Path>,
    ) -> Result<Sides> {
        let Some(old) = old else {
            let choose = if port.is_given() { Self::choose } else { Self::choose_any };
            return choose(self, port.subject()?, data);
        };
        let new =
            self.checkout().context("--old is compared with --opendune DIR; give that too")?;
        self.builds.choose(&self.builds.find(&[old, &new])?, data)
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
    /// Each with its executable.
    pub fn find(&self, folders: &[&Path]) -> Result<Vec<Checkout>> {
        let unnamed = folders.len().checked_sub(self.executable.len());
        let unnamed = unnamed.context("each --executable needs a checkout, for its headers")?;
        let named = |n: usize| n.checked_sub(unnamed).map(|n| &*self.executable[n]);
        let found = folders.iter().enumerate().map(|(n, folder)| Checkout::find(folder, named(n)));
        let found: Vec<_> = found.collect::<Result<_, _>>()?;
        let has_switches = found.iter().any(|it| it.family.switches.is_some());
        ensure!(
            has_switches || self.switch.is_empty(),
            "--switch needs a checkout of Dune Dynasty"
        );
        Ok(found)
    }

    /// Readies a checkout. `typed` is whether later commands must name it again.
    fn prepare(&self, checkout: &Checkout, typed: bool) -> Result<Live> {
        let newer = checkout.newer_source();
        if let Some(source) = newer.as_ref().filter(|_| !self.allow_stale) {
            bail!(
                "{} is older than {}, so it may not hold that change. Build {} again, or give --allow-stale to run it as it is",
                checkout.program.display(),
                source.display(),
                checkout.family
            );
        }
        let switches = self.switch.iter().cloned().collect();
        let choices = Choices { renamed: self.renamed.clone(), switches };
        Ok(Live {
            build: Build::of(checkout, &choices)?,
            checkout: checkout.clone(),
            is_named: [typed, !self.executable.is_empty()],
            is_stale: newer.is_some(),
            choices,
        })
    }

    /// The old build and the new. Of two families, OpenDUNE is the oracle.
    pub fn choose(&self, checkouts: &[Checkout], data: Option<&Path>) -> Result<Sides> {
        let prepare = |n: usize| self.prepare(&checkouts[n], true).map(SideKind::Live);
        let (old, new) = rayon::join(|| prepare(0), || prepare(1));
        let mut sides = [old?, new?];
        sides.sort_by_key(|it| it.family().is_followed());
        let [subject, oracle] = sides;
        Ok(Sides { subject, oracle, data: data.map(Path::to_owned) })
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
