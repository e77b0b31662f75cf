//! The folder from which a game in real time reads its settings and its files.

use std::fs;
use std::io::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dune_engine::{GameData, Mode, Pictures, Program, Scripts, Setup};
use tempfile::TempDir;

use super::art::{archive, own_files, words};

/// What decides the files.
type Contents = (Arc<[Program; 3]>, Pictures, Option<PathBuf>);

pub struct Home {
    folder: TempDir,
    contents: Option<Contents>,
    /// The file that the game will load a scenario from.
    scenario: PathBuf,
}

impl Home {
    pub fn new() -> Result<Self> {
        Ok(Self { folder: TempDir::new()?, contents: None, scenario: PathBuf::new() })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn prepare(&mut self, world: &Setup) -> Result<()> {
        let (data, settings) = (self.path().join("data"), self.path().join(".config/opendune"));
        let programs = world.programs().expect("the world is consistent");
        let contents =
            (programs, world.picture_numbers(), world.screen_files().map(|it| it.path.clone()));
        if self.contents.as_ref() != Some(&contents) {
            self.contents.take().map(|_| fs::remove_dir_all(&data)).transpose()?;
            fs::create_dir_all(&data)?;
            fs::create_dir_all(&settings)?;
            write_game_files(&data, world, &contents)?;
            self.contents = Some(contents);
        }
        let is_enhanced = u8::from(world.mode() == Mode::Enhanced);
        let ini = format!(
            "[opendune]\ndatadir={}\ndune2_enhanced={is_enhanced}\ndebug_skip_dialogs=1\n",
            data.display()
        );
        let switches = [!world.music_off, !world.sounds_off, !world.hints_off, world.auto_scroll];
        let [music, sounds, hints, auto_scroll] = switches.map(usize::from);
        fs::write(settings.join("opendune.ini"), ini)?;
        fs::write(
            settings.join("OPTIONS.CFG"),
            words([music, sounds, world.speed() as usize, hints, auto_scroll]),
        )?;
        // It says that the introduction has been seen, and may be skipped.
        fs::write(settings.join("ONETIME.DAT"), "")?;
        let letter = world.player().name()[..1].to_uppercase();
        self.scenario = data.join(format!(
            "SCEN{letter}{:03}.INI",
            world.scenario_number.unwrap_or(world.mission())
        ));
        // The game lists its files only as it starts.
        self.write_scenario(&[])
    }

    pub fn write_scenario(&self, text: &[u8]) -> Result<()> {
        fs::write(&self.scenario, text)
    }
}

/// A user's folder is linked to, and ours make up what it lacks.
fn write_game_files(data: &Path, world: &Setup, (programs, pictures, _): &Contents) -> Result<()> {
    let is_missing = |name: &str| world.screen_files().is_none_or(|it| !it.names.contains(name));
    let mut art = own_files(pictures);
    art.retain(|(name, _)| is_missing(name));
    fs::write(data.join("OUR_ART.PAK"), archive(&art))?;
    let [units, structures, teams] = programs.each_ref().map(Program::to_emc);
    let own = [units, structures, teams, pictures.to_icon_map()];
    let users = world.data.as_ref().filter(|_| matches!(world.scripts, Scripts::Data(_)));
    for (name, bytes) in GameData::NAMES.into_iter().zip(users.map_or(&own, GameData::files)) {
        if is_missing(name) {
            fs::write(data.join(name), bytes)?;
        }
    }
    // A world has its own figures, which may be those of the folder's profile.
    fs::write(data.join("PROFILE.INI"), "")?;
    for entry in
        world.screen_files().map(|it| fs::read_dir(&it.path)).transpose()?.into_iter().flatten()
    {
        let (entry, link) = entry.map(|it| (it.path(), data.join(it.file_name())))?;
        let name = link.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        // Nothing that we write may be a link, or it would change the user's file.
        if entry.is_file() && !name.ends_with(".INI") && name != "OUR_ART.PAK" {
            #[cfg(unix)]
            std::os::unix::fs::symlink(entry, link)?;
        }
    }
    Ok(())
}
