//! How a run was made, in terms that mean something on another machine.

use std::path::PathBuf;

use dune_core::cases::Mod;
use dune_core::support::text::shell_word;

pub struct Setting {
    /// `--seed` and `--cases`, if they were given.
    pub sample_flags: String,
    /// A mod's file name, without its folder, and its figures.
    pub profile: Option<(PathBuf, Mod)>,
    /// The hash of the author's own scripts.
    pub data: Option<String>,
}

impl Setting {
    pub(super) fn own_scripts(&self) -> Option<String> {
        let hash = self.data.as_ref()?;
        Some(format!("Your own scripts, {hash}, ran in place of idle and stand-in ones."))
    }

    /// A saved case holds a mod's figures, so this is all that `run` needs.
    pub(super) fn data_flag(&self) -> &'static str {
        if self.data.is_some() { " --data DIR" } else { "" }
    }

    pub(super) fn flags(&self) -> String {
        let profile = self.profile.as_ref().map(|it| format!(" --profile {}", shell_word(&it.0)));
        format!("{}{}{}", self.sample_flags, profile.unwrap_or_default(), self.data_flag())
    }
}
