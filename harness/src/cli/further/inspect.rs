use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::{Args, value_parser};
use dune_core::sides::SideKind;
use dune_engine::Mode;

use crate::cli::options::{FormatOption, JobsOption, OracleOptions, ProfileOption};
use crate::report::Envelope;
use crate::report::inspect::{Contents, Inspected, Inspector, maps};

/// Show what the game reads from profiles, scenarios and saved games, and where that is not what they seem to say
///
/// It also lists the scripts of an EMC file, and the picture numbers of an ICON.MAP.
#[derive(Args)]
pub struct Inspect {
    /// A PROFILE.INI, SCEN*.INI, _SAVE*.DAT, *.EMC or ICON.MAP. Several, a folder or a PAK get a line for each file
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Draw the map of a scenario or save into this file, or the maps of several into this folder
    #[arg(long, value_name = "PATH")]
    png: Option<PathBuf>,
    /// The mission to load a scenario as [default: from a name like SCENA005.INI, or else 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=9))]
    mission: Option<u8>,
    /// Load a scenario or save in original mode, not enhanced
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
        let oracle = self.oracle.choose_any(SideKind::Engine, None)?.oracle;
        let inspector = Inspector {
            mode: if self.original { Mode::Original } else { Mode::Enhanced },
            mission: self.mission,
            figures: self.profile.figures()?.unwrap_or_default(),
            draws_maps: self.png.is_some(),
            oracle: if oracle.live().is_some() { oracle } else { SideKind::Engine },
        };
        let mut many = self.jobs.within(|| inspector.inspect_all(&self.paths))?;
        if self.paths.len() == 1 && many.named.len() == 1 {
            return self.tell_in_full(&many.files[0]);
        }
        let (is_empty, first) = (many.files.is_empty(), self.paths[0].display());
        ensure!(!is_empty, "there is no scenario, save, profile, EMC file or ICON.MAP in {first}");
        self.png.iter().try_for_each(|folder| maps::save_all(folder, &mut many.files))?;
        self.format.print(|| many.to_string(), || many.to_json())?;
        let mut named = many.files.iter().filter(|it| many.named.contains(&it.file.path));
        named.try_for_each(was_read).map(|()| many.passed())
    }

    fn tell_in_full(&self, found: &Inspected) -> Result<bool> {
        was_read(found)?;
        let for_scenarios = [
            self.png.as_ref().map(|_| "--png"),
            self.mission.map(|_| "--mission"),
            self.original.then_some("--original"),
            self.profile.path().map(|_| "--profile"),
        ];
        let mut map = None;
        if let Contents::Scenario { png, .. } | Contents::Save { png, .. } = &found.contents {
            map = self.png.as_deref().filter(|_| png.is_some());
            map.iter().zip(png).try_for_each(|(path, png)| maps::save_one(path, png))?;
        } else if let Some(flag) = for_scenarios.into_iter().flatten().next() {
            bail!("{flag} is for a scenario or a save, and {} is none", found.file.path.display());
        }
        let json = Envelope::new(found.passed(), found);
        self.format.print(|| found.to_text(map), || json).map(|()| found.passed())
    }
}

fn was_read(found: &Inspected) -> Result<()> {
    if let Contents::Unread { error } = &found.contents { bail!("{error}") } else { Ok(()) }
}
