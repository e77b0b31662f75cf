use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use dune_core::support::terminal::{remark, say};
use dune_core::support::text::plain;

use crate::claims::{Citation, OPENDUNE};

/// Print a citation of some source lines, to paste at the end of a claim
#[derive(Args)]
pub struct Cite {
    /// The lines, such as src/structure.c:748-784
    #[arg(value_name = "FILE:LINES", value_parser = place)]
    place: (String, [usize; 2]),
    /// A git checkout of the repository, built or not. NAME=DIR, as for `claims`, works too
    #[arg(long, visible_alias = "opendune", value_name = "DIR", env = "OPENDUNE_DIR")]
    checkout: PathBuf,
    /// Where readers can find the repository
    #[arg(long, value_name = "URL", default_value = OPENDUNE)]
    repository: String,
    /// The function that the lines are in [default: the last one that starts above them]
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
}

fn place(text: &str) -> Result<(String, [usize; 2]), &'static str> {
    let parse = || {
        let (file, lines) = text.rsplit_once(':')?;
        let (first, last) = lines.split_once(['-', '–']).unwrap_or((lines, lines));
        Some((file.to_owned(), [first.parse().ok()?, last.parse().ok()?]))
    };
    parse().ok_or("write FILE:LINE or FILE:FIRST-LAST")
}

impl Cite {
    pub fn run(self) -> Result<bool> {
        let (file, lines) = &self.place;
        let repository = self.repository.trim_end_matches('/');
        let named = self.checkout.to_str().and_then(|text| text.split_once('='));
        let checkout = match named.filter(|_| !self.checkout.exists()) {
            Some((_, folder)) => Path::new(folder),
            None => &self.checkout,
        };
        let mut citation = Citation::make(checkout, repository, file, *lines)?;
        let is_opendune = ["src/opendune.h", "opendune.h"].map(|mark| checkout.join(mark).exists());
        if repository == OPENDUNE && !is_opendune.contains(&true) {
            remark!("warning: this does not look like OpenDUNE; name it with --repository URL");
        }
        citation.function = self.function.unwrap_or(citation.function);
        let fields: Vec<_> = toml::to_string(&citation)?.lines().map(plain).collect();
        // The first line ends the last one of a file that was saved without a newline.
        say!("\n[[citations]]\n{}", fields.join("\n"))?;
        Ok(true)
    }
}
