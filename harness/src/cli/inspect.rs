use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, anyhow, bail, ensure};
use clap::{Args, value_parser};
use dune_core::cases::{Case, Mod, State, Step, field};
use dune_core::rules::Start;
use dune_core::sides::{Engine, Pair, Side, SideKind, Verdict, outcome};
use dune_core::support::files::{OutputFolder, write_whole};
use dune_core::support::text::plain;
use dune_engine::ini::Severity;
use dune_engine::{Action, Mode, World};
use rayon::prelude::*;
use serde_json::json;

use super::options::{FormatOption, JobsOption, OracleOptions, ProfileOption};
use crate::input::game_folder::GameFile;
use crate::report::inspect::{
    DataFile, Ending, Entry, IniFile, Inspected, Many, ProfileSummary, ScenarioSummary, Sort,
    Sources, counted, picture,
};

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

/// A live OpenDUNE, and its name.
type Game<'a> = Option<(Box<dyn Side>, &'a SideKind)>;

/// Where a map is drawn.
enum Picture<'a> {
    Named(&'a Path),
    Within(&'a Mutex<OutputFolder>, String),
}

impl Picture<'_> {
    fn write(&self, png: &[u8]) -> Result<PathBuf> {
        match self {
            Self::Named(path) => {
                let shown = path.display();
                ensure!(
                    picture::may_replace(path),
                    "--png would overwrite {shown}, which is no picture"
                );
                write_whole(path, png).map(|()| path.into())
            }
            Self::Within(folder, name) => {
                folder.lock().expect("nothing panics under this lock").write(name, Cursor::new(png))
            }
        }
    }
}

impl Inspect {
    pub fn run(self) -> Result<bool> {
        let sources = Sources::of(&self.paths)?;
        match (&self.paths[..], &sources.files[..]) {
            ([_], [(file, true)]) => self.one(file),
            _ => self.many(sources),
        }
    }

    fn live(&self) -> Result<Option<SideKind>> {
        Ok(Some(self.oracle.choose(SideKind::Engine, None)?.oracle)
            .filter(|it| it.live().is_some()))
    }

    fn one(&self, file: &GameFile) -> Result<bool> {
        let (path, bytes) = (file.path(), file.read()?);
        let what_it_is = match DataFile::read(&path, &bytes)? {
            Some(data) => Some(format!("holds {}", data.sort())),
            None if IniFile::new(&path, bytes.clone()).sort()? == Sort::Profile => {
                Some("is a profile".to_owned())
            }
            None => None,
        };
        let for_scenarios = [
            ("--png", self.png.is_some()),
            ("--mission", self.mission.is_some()),
            ("--original", self.original),
            ("--profile", self.profile.path().is_some()),
        ];
        if let Some((what_it_is, (flag, _))) = what_it_is.zip(for_scenarios.iter().find(|it| it.1))
        {
            bail!("{flag} is for a scenario, and {} {what_it_is}", path.display());
        }
        let (figures, live) = (self.profile.figures()?.unwrap_or_default(), self.live()?);
        let mut game = live.as_ref().map(|oracle| (oracle.start(), oracle));
        let inspected = self.inspect(
            &path,
            bytes,
            &figures,
            self.png.as_deref().map(Picture::Named).as_ref(),
            &mut game,
        )?;
        self.format.print(|| inspected.text.clone(), || inspected.json.clone())?;
        Ok(inspected.passed())
    }

    fn many(&self, Sources { files, damage, mut skipped }: Sources) -> Result<bool> {
        let (figures, live) = (self.profile.figures()?.unwrap_or_default(), self.live()?);
        let folder = self.png.as_deref().map(|it| Mutex::new(OutputFolder::open(it, "pictures")));
        let pictures = self.pictures(&files, folder.as_ref())?;
        let start = || live.as_ref().map(|oracle| (oracle.start(), oracle));
        // None for a file that was only found, and is some other INI file of the game's folder.
        let inspect =
            |game: &mut Game, ((file, is_named), png): (&(GameFile, bool), &Option<Picture>)| {
                let (path, bytes) = (file.path(), file.read());
                let is_unrelated =
                    |bytes: &Vec<u8>| IniFile::new(&path, bytes.clone()).likely_sort().is_none();
                if !is_named
                    && file.name.ends_with(".INI")
                    && bytes.as_ref().is_ok_and(is_unrelated)
                {
                    return None;
                }
                Some(
                    bytes
                        .and_then(|bytes| self.inspect(&path, bytes, &figures, png.as_ref(), game)),
                )
            };
        let results: Vec<_> = self
            .jobs
            .within(|| Ok(files.par_iter().zip(&pictures).map_init(start, inspect).collect()))?;

        let (mut entries, mut unread) = (Vec::new(), None);
        for ((file, is_named), result) in files.iter().zip(results) {
            let path = file.path().display().to_string();
            let Some(result) = result else {
                skipped.push(path);
                continue;
            };
            let result = result.map_err(|error| format!("{error:#}"));
            unread = unread.or(result.as_ref().err().filter(|_| *is_named).cloned());
            let name = file.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
            entries.push(Entry { name, path, result });
        }
        let damaged =
            |why| Entry { name: "*.PAK".to_owned(), path: "*.PAK".to_owned(), result: Err(why) };
        entries.extend(damage.into_iter().map(damaged));
        ensure!(
            !entries.is_empty(),
            "there is no scenario, profile, EMC file or ICON.MAP in {}",
            self.paths[0].display()
        );
        let oracle = live.map(|oracle| (oracle.to_string(), json!(oracle)));
        let many = Many { entries, skipped, oracle };
        self.format.print(|| many.to_text(), || many.to_json())?;
        unread.map_or(Ok(many.passed()), |why| Err(anyhow!(why)))
    }

    /// An archive may hold any name, and two may hold the same.
    fn pictures<'a>(
        &self,
        files: &[(GameFile, bool)],
        output: Option<&'a Mutex<OutputFolder>>,
    ) -> Result<Vec<Option<Picture<'a>>>> {
        let Some((folder, output)) = self.png.as_ref().zip(output) else {
            return Ok(files.iter().map(|_| None).collect());
        };
        let is_file =
            folder.is_file() || folder.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        ensure!(
            !is_file,
            "for several files --png needs a folder, and {} is none",
            folder.display()
        );
        let mut taken = BTreeSet::new();
        let path = |(file, _): &(GameFile, bool)| {
            let stem =
                file.name.trim_end_matches(".INI").replace(|it: char| !it.is_alphanumeric(), "_");
            let mut names = (1..)
                .map(|n| if n == 1 { format!("{stem}.png") } else { format!("{stem}-{n}.png") });
            names.find(|name| taken.insert(name.clone())).map(|name| Picture::Within(output, name))
        };
        Ok(files.iter().map(path).collect())
    }

    fn inspect(
        &self,
        path: &Path,
        bytes: Vec<u8>,
        figures: &Mod,
        png: Option<&Picture>,
        game: &mut Game,
    ) -> Result<Inspected> {
        if let Some(data) = DataFile::read(path, &bytes)? {
            let brief = data.sort().to_owned();
            return Ok(Inspected {
                text: data.to_text(),
                json: data.to_json(),
                brief,
                ..Inspected::default()
            });
        }
        let mut file = IniFile::new(path, bytes);
        let sort = file.sort()?;
        let (mut found, cases) = match sort {
            Sort::Profile => read_profile(&mut file),
            Sort::Scenario => self.read_scenario(&mut file, figures, png)?,
        };
        found.notes.clone_from(&file.notes);
        found.json["oracle"] = json!({"kind": "engine"});
        let (errors, warnings) = (file.count(Severity::Error), file.count(Severity::Warning));
        let verdict = match game {
            _ if errors > 0 => "It is not given to OpenDUNE.".to_owned(),
            None => "Read by the engine only. Give --opendune DIR to confirm it.".to_owned(),
            Some((game, oracle)) => confirm(&cases, &mut **game, oracle, &mut found)?,
        };
        let total =
            format!("{}, {}. {verdict}", counted(errors, "error"), counted(warnings, "warning"));
        let paragraphs =
            [found.text, file.tell(Severity::Warning), file.tell(Severity::Error), total];
        found.text =
            Vec::from_iter(paragraphs.into_iter().filter(|text| !text.is_empty())).join("\n");
        (found.json["format"], found.json["passed"]) = (json!(1), json!(found.passed()));
        (found.json["sort"], found.json["notes"]) = (json!(sort), file.notes_json());
        Ok(found)
    }

    /// With the cases that load it.
    fn read_scenario(
        &self,
        file: &mut IniFile,
        figures: &Mod,
        png: Option<&Picture>,
    ) -> Result<(Inspected, Vec<Case>)> {
        let scenario = file.scenario();
        let mode = if self.original { Mode::Original } else { Mode::Enhanced };
        let mission = self.mission.or(scenario.mission()).unwrap_or(1);
        let [loaded, begun] = [true, false].map(|stop| scenario.case(mode, mission, figures, stop));
        file.review_scenario(&begun)?;
        let mut found = Inspected {
            json: json!({"mode": mode, "mission": mission}),
            brief: format!("mission {mission}"),
            ..Inspected::default()
        };
        let is_sound = file.count(Severity::Error) == 0;
        let state = if is_sound {
            let outcome = outcome(&mut Engine::default(), &begun)
                .map_err(|why| anyhow!("it can't be loaded: {why}"))?;
            let state = State::after(&outcome.steps);
            let (seed, figures) = (Start::DEFAULT_SEED, figures.clone());
            let start = Start { scenario, mission, mode, seed, figures, data: None };
            let quota = state.get(field!(House, quota), state.get(field!(Game, player), 0) as u16);
            let (summary, ending) = (ScenarioSummary::of(&state), Ending::of(&start, quota)?);
            ending.warnings.iter().for_each(|(key, text)| file.warn_of_setting(key, text));
            found.text = format!(
                "A scenario, loaded as mission {mission} in {mode} mode.\n{ending}{summary}"
            );
            found.brief += &format!(", {}", summary.in_brief());
            (found.json["scenario"], found.json["ending"]) = (json!(summary), json!(ending));
            state
        } else {
            in_spite_of_errors(&loaded)?
        };
        if let Some(picture) = png {
            let path = picture.write(&picture::png(&state, is_sound)?)?;
            let (gap, extent) = if is_sound {
                ("\n", "")
            } else {
                ("", " It shows what loads in spite of the errors.")
            };
            found.text +=
                &format!("{gap}The map is in {}.{extent}\n", plain(&path.to_string_lossy()));
        }
        Ok((found, vec![loaded, begun]))
    }
}

fn read_profile(file: &mut IniFile) -> (Inspected, Vec<Case>) {
    let summary = ProfileSummary::of(&file.review_profile());
    let found = Inspected {
        text: summary.to_string(),
        json: json!({"figures": summary}),
        brief: format!("a profile that changes {}", counted(summary.count(), "figure")),
        ..Inspected::default()
    };
    let actions = vec![Action::LoadProfile { text: file.text.clone() }];
    (found, vec![Case { actions, ..Case::default() }])
}

/// The engine refuses such a file, but only after it has loaded every row that it can.
fn in_spite_of_errors(loading: &Case) -> Result<State> {
    let (mut world, mut step) = (World::new(&loading.world)?, Step::default());
    loading.actions.iter().for_each(|action| _ = world.apply(action));
    world.collect_changes(&mut step.changes);
    Ok(State::after(&[step]))
}

/// Returns the verdict.
fn confirm(
    cases: &[Case],
    game: &mut dyn Side,
    oracle: &SideKind,
    found: &mut Inspected,
) -> Result<String> {
    (found.json["oracle"], found.is_confirmed) = (json!(oracle), Some(true));
    for case in cases {
        match (Pair { subject: &mut Engine::default(), oracle: game }).compare(case)? {
            Verdict::Same => {}
            Verdict::Undefined => {
                bail!("the engine refuses the file, so OpenDUNE was not asked")
            }
            Verdict::Different(difference) => {
                let table = difference.table(["engine", "OpenDUNE"], 20);
                (found.is_confirmed, found.json["difference"]) = (Some(false), json!(difference));
                return Ok(format!("The {oracle} does not read what is above.\n{table}"));
            }
        }
    }
    Ok(format!("The {oracle} reads the same, in every field."))
}
