use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, value_parser};
use dune_core::sides::SideKind;
use dune_engine::Mode;

use crate::cli::options::{FormatOption, JobsOption, OracleOptions, ProfileOption};
use crate::input::game_folder::GameFile;
use crate::report::inspect::{Destination, Inspector, Sources, other_than_scenario};

/// Show what the game reads from profiles and scenarios, and where that is not what they seem to say
///
/// It also lists the scripts of an EMC file, and the picture numbers of an ICON.MAP.
#[derive(Args)]
pub struct Inspect {
    /// A PROFILE.INI, SCEN*.INI, *.EMC or ICON.MAP. Several, a folder or a PAK get a line for each file
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Draw a scenario's map into this file, or the maps of several into this folder
    #[arg(long, value_name = "PATH")]
    png: Option<PathBuf>,
    /// The mission to load a scenario as [default: from a name like SCENA005.INI, or else 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=9))]
    mission: Option<u8>,
    /// Load a scenario in original mode, not enhanced
    #[arg(long)]
    original: bool,
    #[command(flatten)]
    profile: ProfileOption,
    #[command(flatten)]
    jobs: JobsOption,
    #[command(flatten)]
    oracle: OracleOptions,
    #[command(flatten)]
    format: FormatOption,
}

impl Inspect {
    pub fn run(self) -> Result<bool> {
        let sources = Sources::of(&self.paths)?;
        match (&self.paths[..], &sources.files[..]) {
            ([_], [(file, true)]) => self.one(file),
            _ => self.many(sources),
        }
    }

    fn inspector(&self) -> Result<Inspector> {
        let figures = self.profile.figures()?.unwrap_or_default();
        let oracle = self.oracle.choose(SideKind::Engine, None)?.oracle;
        Ok(Inspector {
            mode: if self.original { Mode::Original } else { Mode::Enhanced },
            mission: self.mission,
            figures,
            oracle: if oracle.live().is_some() { oracle } else { SideKind::Engine },
        })
    }

    fn one(&self, file: &GameFile) -> Result<bool> {
        let (path, bytes) = (file.path(), file.read()?);
        let for_scenarios = [
            ("--png", self.png.is_some()),
            ("--mission", self.mission.is_some()),
            ("--original", self.original),
            ("--profile", self.profile.path().is_some()),
        ];
        if let Some(what_it_is) = other_than_scenario(&path, &bytes)?
            && let Some((flag, _)) = for_scenarios.iter().find(|(_, is_given)| *is_given)
        {
            bail!("{flag} is for a scenario, and {} {what_it_is}", path.display());
        }
        let (inspector, png) = (self.inspector()?, self.png.as_deref().map(Destination::Named));
        let found =
            inspector.inspect(&path, bytes, png.as_ref(), &mut *inspector.oracle.start())?;
        self.format.print(|| found.to_text(), || found.to_json())?;
        Ok(found.passed())
    }

    fn many(&self, sources: Sources) -> Result<bool> {
        let inspector = self.inspector()?;
        let many = self.jobs.within(|| sources.inspect(&inspector, self.png.as_deref()))?;
        ensure!(
            !many.entries.is_empty(),
            "there is no scenario, profile, EMC file or ICON.MAP in {}",
            self.paths[0].display()
        );
        self.format.print(|| many.to_text(), || many.to_json())?;
        match &many.unread {
            Some(why) => bail!("{why}"),
            None => Ok(many.passed()),
        }
    }
}
