use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use clap::{Args, value_parser};
use dune_engine::ini::Severity;
use dune_engine::{Action, Mode};
use serde_json::{Value, json};

use super::options::{FormatOption, OracleOptions, ProfileOption};
use crate::model::{Case, State};
use crate::report::inspect::{
    DataFile, IniFile, ProfileSummary, ScenarioSummary, Sort, counted, picture,
};
use crate::sides::{Comparison, Engine, Pair, Remote, Side};
use crate::support::files::{plain, write_whole};
use crate::support::typed::read_limited;

/// Show what the game reads from a profile or scenario, and where that is not what it seems to say
///
/// It also lists the scripts of an EMC file, and the picture numbers of an ICON.MAP.
#[derive(Args)]
pub struct Inspect {
    /// A PROFILE.INI, SCEN*.INI, *.EMC or ICON.MAP
    file: PathBuf,
    /// Draw a scenario's map into this file
    #[arg(long, value_name = "FILE")]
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
    oracle: OracleOptions,
    #[command(flatten)]
    format: FormatOption,
}

/// What is said of a file besides its notes.
struct Reading {
    text: String,
    json: Value,
    verdict: String,
    differs: bool,
}

impl Inspect {
    pub fn run(self) -> Result<bool> {
        let bytes = read_limited(&self.file)?;
        if let Some(data) = DataFile::read(&self.file, &bytes)? {
            self.forbid_scenario_flags(&format!("holds {}", data.sort()))?;
            self.format.print(|| data.to_text(), || data.to_json())?;
            return Ok(true);
        }
        let mut file = IniFile::new(&self.file, bytes);
        let sort = file.sort()?;
        let Reading { text, mut json, verdict, differs } = match sort {
            Sort::Profile => self.read_profile(&mut file)?,
            Sort::Scenario => self.read_scenario(&mut file)?,
        };
        let (errors, warnings) = (file.count(Severity::Error), file.count(Severity::Warning));
        let passed = errors == 0 && !differs;
        let human = || {
            let total = format!(
                "{}, {}. {verdict}",
                counted(errors, "error"),
                counted(warnings, "warning")
            );
            let paragraphs =
                [text, file.tell(Severity::Warning), file.tell(Severity::Error), total];
            paragraphs.into_iter().filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
        };
        let data = || {
            (json["format"], json["passed"]) = (json!(1), json!(passed));
            (json["sort"], json["notes"]) = (json!(sort), file.notes_json());
            json
        };
        self.format.print(human, data)?;
        Ok(passed)
    }

    fn forbid_scenario_flags(&self, what_it_is: &str) -> Result<()> {
        let for_scenarios = [
            ("--png", self.png.is_some()),
            ("--mission", self.mission.is_some()),
            ("--original", self.original),
            ("--profile", self.profile.path().is_some()),
        ];
        for (flag, given) in for_scenarios {
            ensure!(!given, "{flag} is for a scenario, and {} {what_it_is}", self.file.display());
        }
        Ok(())
    }

    fn read_profile(&self, file: &mut IniFile) -> Result<Reading> {
        self.forbid_scenario_flags("is a profile")?;
        let summary = ProfileSummary::of(&file.review_profile());
        let mut reading = Reading {
            text: summary.to_string(),
            json: json!({"oracle": {"kind": "engine"}, "figures": summary}),
            verdict: "It is not given to OpenDUNE.".to_owned(),
            differs: false,
        };
        if file.count(Severity::Error) == 0 {
            let actions = vec![Action::LoadProfile { text: file.text.clone() }];
            self.confirm(&[Case { actions, ..Case::default() }], &mut reading)?;
        }
        Ok(reading)
    }

    fn read_scenario(&self, file: &mut IniFile) -> Result<Reading> {
        let (scenario, figures) = (file.scenario(), self.profile.figures()?);
        let mode = if self.original { Mode::Original } else { Mode::Enhanced };
        let mission = self.mission.or(scenario.mission()).unwrap_or(1);
        let [loaded, begun] =
            [true, false].map(|stop| scenario.case(mode, mission, &figures, stop));
        file.review_scenario(&begun)?;
        let mut reading = Reading {
            text: String::new(),
            json: json!({"oracle": {"kind": "engine"}, "mode": mode, "mission": mission}),
            verdict: "It is not given to OpenDUNE, and no map is drawn.".to_owned(),
            differs: false,
        };
        if file.count(Severity::Error) > 0 {
            return Ok(reading);
        }
        let outcome = Engine::default()
            .outcome(&begun)
            .map_err(|why| anyhow!("it can't be loaded: {why}"))?;
        let state = State::after(&outcome.steps);
        let summary = ScenarioSummary::of(&state);
        reading.text =
            format!("A scenario, loaded as mission {mission} in {mode} mode.\n{summary}");
        reading.json["scenario"] = json!(summary);
        if let Some(path) = &self.png {
            ensure!(
                picture::may_replace(path),
                "--png would overwrite {}, which is no picture",
                path.display()
            );
            write_whole(path, &picture::png(&state)?)?;
            reading.text += &format!("\nThe map is in {}.\n", plain(&path.to_string_lossy()));
        }
        self.confirm(&[loaded, begun], &mut reading)?;
        Ok(reading)
    }

    fn confirm(&self, cases: &[Case], reading: &mut Reading) -> Result<()> {
        let Some((build, oracle)) = self.oracle.live()? else {
            reading.verdict =
                "Read by the engine only. Give --opendune DIR to confirm it.".to_owned();
            return Ok(());
        };
        reading.json["oracle"] = oracle.to_json();
        reading.verdict = format!("The {oracle} reads the same, in every field.");
        let mut game = Remote::opendune(&build);
        for case in cases {
            match (Pair { subject: &mut Engine::default(), oracle: &mut game }).compare(case)? {
                Comparison::Same => {}
                Comparison::Undefined => {
                    bail!("the engine refuses the file, so OpenDUNE was not asked")
                }
                Comparison::Different(difference) => {
                    let table = difference.table(case, ["engine", "OpenDUNE"], 20);
                    reading.verdict = format!("The {oracle} does not read what is above.\n{table}");
                    (reading.differs, reading.json["difference"]) = (true, json!(difference));
                    break;
                }
            }
        }
        Ok(())
    }
}
