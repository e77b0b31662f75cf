use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use dune_core::support::text::{shell_word, suggest};

use crate::claims::{self, Citation, JudgedClaim, Summary};
use crate::cli::options::{FormatOption, TrialOptions};

/// The repository that the live oracle is a checkout of.
const BUILT: &str = "OpenDUNE";

/// Judge written statements about the game by experiment
#[derive(Args)]
pub struct Claims {
    /// Claim files, or claims of the ledger as ID or ID/STATEMENT [default: the whole ledger]
    #[arg(value_name = "ID or FILE")]
    claims: Vec<PathBuf>,
    /// Also write the evidence report, a static site, into this folder
    #[arg(long, value_name = "DIR")]
    html: Option<PathBuf>,
    /// A source tree to check citations against, built or not, such as OpenDUNE=../OpenDUNE. NAME
    /// ends the repository's address [default: the live OpenDUNE's]
    #[arg(long, value_name = "NAME=DIR", value_parser = named_checkout)]
    checkout: Vec<(String, PathBuf)>,
    #[command(flatten)]
    trials: TrialOptions,
    /// Where to save counterexamples
    #[arg(long, value_name = "DIR", default_value = "dune-verify-out")]
    out: PathBuf,
    #[command(flatten)]
    format: FormatOption,
}

fn named_checkout(text: &str) -> Result<(String, PathBuf), String> {
    let named = |(name, folder): (&str, &str)| {
        (name.trim_end_matches(".git").to_owned(), PathBuf::from(folder))
    };
    match text.split_once('=').map(named) {
        Some((_, folder)) if !folder.is_dir() => Err("there is no such folder".to_owned()),
        Some(checkout) => Ok(checkout),
        None => Err("name the repository too, as in OpenDUNE=DIR".to_owned()),
    }
}

impl Claims {
    pub fn run(self) -> Result<bool> {
        let chosen = self.trials.select(&self.claims)?;
        let citations = chosen.iter().flat_map(|claim| &claim.citations);
        let cited: BTreeSet<_> = citations.map(Citation::project).chain([BUILT]).collect();
        for (name, _) in &self.checkout {
            let known = cited.iter().any(|project| project.eq_ignore_ascii_case(name));
            ensure!(
                known,
                "no claim here cites `{name}`. {}",
                suggest(name, cited.iter().copied())
            );
        }
        let (results, sides, setting) = self.trials.run(|judge| judge.judge(&chosen))?;

        let built = self.trials.oracle.checkout().filter(|_| sides.family().is_followed());
        let built = built.map(|folder| (BUILT.to_owned(), folder));
        let checkouts = Vec::from_iter(self.checkout.iter().cloned().chain(built));
        let claims = JudgedClaim::all(&chosen, results, &checkouts);
        let mut summary = Summary { claims, sides, setting, flags: self.trials.flags() };
        // The verdicts are worth having even if a file can't be written.
        let saved = summary.save_counterexamples(&self.out);
        let site = self.html.as_ref().map(|folder| {
            claims::write_site(&summary, folder)?;
            anyhow::Ok(format!("The report: {}", shell_word(&folder.join("index.html"))))
        });
        let footer = site.iter().flatten().next().map_or("", String::as_str);
        self.format
            .print(|| summary.to_text(self.claims.is_empty()) + footer, || summary.to_json())?;
        saved.and(site.transpose())?;
        Ok(summary.passed())
    }
}
