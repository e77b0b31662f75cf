//! A saved game as a user's file.

use anyhow::{Context, Result, bail, ensure};
use dune_core::cases::Mod;
use dune_core::rules::Scenario;
use dune_core::sides::Engine;
use dune_engine::Mode;
use dune_engine::ini::Severity;
use dune_engine::save::{OtherVersion, Save};

use super::{ModFile, Remark};

/// It is in capitals.
pub fn is_name_of_save(name: &str) -> bool {
    name.starts_with("_SAVE") && name.ends_with(".DAT")
}

pub fn other_version_in_words(it: OtherVersion) -> String {
    let OtherVersion { version, scenario, mission, player, .. } = it;
    format!(
        "a save of another version, {version:#06x}. The game reads only that it is of scenario {scenario}, \
         in mission {mission}, as {player}, and starts that afresh"
    )
}

impl ModFile {
    /// Or is named as one.
    pub fn is_save(&self) -> bool {
        Save::is_one(self.text.bytes()) || is_name_of_save(&self.name())
    }

    pub fn review_save(
        &mut self,
        mode: Mode,
        mission: Option<u8>,
        figures: &Mod,
    ) -> Result<(Scenario, Save)> {
        let path = self.path.display();
        ensure!(mission.is_none(), "a save has its own mission; leave out --mission");
        if let Some(other) = OtherVersion::read(self.text.bytes()) {
            bail!("{path} is {}", other_version_in_words(other));
        }
        let save = Save::read(self.text.bytes())
            .with_context(|| format!("can't read {path} as a save"))?;
        let scenario = Scenario { text: self.text.clone(), number: None };
        let faults = save.faults().into_iter();
        self.notes =
            faults.map(|it| Remark { line: None, severity: it.severity, text: it.text }).collect();
        if save.is_loadable()
            && let Some((_, why)) = Engine::refusal(&scenario.case(mode, 1, figures, false))
        {
            self.notes.push(Remark {
                line: None,
                severity: Severity::Error,
                text: format!("its load is {why}"),
            });
        }
        Ok((scenario, save))
    }
}
