//! How a run was made, in terms that mean something on another machine.

use std::path::PathBuf;

use dune_core::cases::Mod;
use dune_core::support::text::shell_word;
use maud::{Markup, html};

use crate::claims::claim::{Claim, Statement};
use crate::report::inspect::ProfileSummary;

pub struct Setting {
    /// `--seed` and `--cases`, if they were given.
    pub sample_flags: String,
    /// A mod's file name, without its folder, and its figures.
    pub profile: Option<(PathBuf, Mod)>,
    /// The hash of the author's own scripts.
    pub data: Option<String>,
}

impl Setting {
    /// For the top of every page.
    pub(super) fn notice(&self) -> Markup {
        html! {
            @if let Some((name, figures)) = &self.profile {
                aside.notice {
                    strong { "Modded: " }
                    "every result on Dune II here is for the mod " code { (name.display()) }
                    ", and not for the game as it was released."
                    details { summary { "What the mod changes" } pre { (ProfileSummary::of(figures)) } }
                }
            }
            @if let Some(hash) = &self.data {
                aside.notice {
                    "The author's own scripts, " code { (hash) } ", ran in place of idle and stand-in ones. "
                    "In a command, DIR is your folder with the same files."
                }
            }
        }
    }

    fn data_flag(&self) -> &'static str {
        if self.data.is_some() { " --data DIR" } else { "" }
    }

    /// A saved case holds a mod's figures, so it needs no `--profile`.
    pub(super) fn replay(&self, case_name: &str) -> String {
        format!("dune-verify run {case_name}{}", self.data_flag())
    }

    /// What tries a statement again, with a link to the file that it needs. `root` leads to the site's top.
    pub(super) fn repeat(
        &self,
        verb: &str,
        claim: &Claim,
        statement: &Statement,
        root: &str,
    ) -> Markup {
        let profile =
            self.profile.as_ref().map(|(name, _)| format!(" --profile {}", shell_word(name)));
        let flags =
            format!("{}{}{}", self.sample_flags, profile.unwrap_or_default(), self.data_flag());
        html! {
            @if let Some(file) = copy_of(claim) {
                "Download " a href={ (root) (file) } download { "the claim file" } ", and run "
                code.command { "dune-verify " (verb) " " (claim.id) ".toml" (flags) }
            } @else {
                code.command { "dune-verify " (verb) " " (claim.id) "/" (statement.id) (flags) }
            }
        }
    }
}

/// Where the site holds a user's claim file. The ledger's come with the program.
pub(super) fn copy_of(claim: &Claim) -> Option<String> {
    claim.path.as_ref().map(|_| format!("claims/{}.toml", claim.id))
}
