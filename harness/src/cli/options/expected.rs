//! The file of known differences: reading it, and adding to it.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use dune_core::support::files::write_named;
use dune_core::support::terminal::remark;
use dune_core::support::text::shell_word;

use super::output::ReportOptions;
use crate::causes::{Cause, Diagnosis, Expected};
use crate::input::typed::TypedFile;
use crate::report::{Report, Scorecard};

#[derive(Args)]
pub struct ExpectedOptions {
    /// A file of the differences that are known or meant, which then don't fail the run
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,
    /// Likewise, and add to that file what this run finds. It is made if there is none
    #[arg(long, value_name = "FILE", conflicts_with = "expected")]
    write_expected: Option<PathBuf>,
}

impl ExpectedOptions {
    pub fn is_given(&self) -> bool {
        self.expected.is_some() || self.write_expected.is_some()
    }

    fn file(&self) -> Result<Option<TypedFile>> {
        let to_extend = self.write_expected.as_deref().filter(|path| path.exists());
        self.expected.as_deref().or(to_extend).map(TypedFile::read).transpose()
    }

    pub fn read(&self) -> Result<Arc<Expected>> {
        Ok(self.file()?.as_ref().map(Expected::parse).transpose()?.unwrap_or_default().into())
    }

    /// Sorts a run's failures into causes, prints the scorecard, and says whether it passed.
    pub fn score(
        &self,
        mut report: Report,
        expected: &Expected,
        out: &Path,
        output: &ReportOptions,
    ) -> Result<bool> {
        let sides = &mut report.sides.start();
        let diagnosis = Diagnosis { sides, expected, hunks: &[], shrinks: true };
        let causes = diagnosis.run(mem::take(&mut report.failures), out)?;
        let scorecard = Scorecard::new(report, causes, expected);
        let printed = output.print(&scorecard);
        self.write(expected, &scorecard.causes, scorecard.report.seed.unwrap_or_default())?;
        printed.map(|()| scorecard.passed())
    }

    /// What the file has already stays as it is typed.
    pub fn write(&self, expected: &Expected, causes: &[Cause], seed: u64) -> Result<()> {
        let Some(path) = &self.write_expected else { return Ok(()) };
        let earlier = self.file()?;
        let additions = expected.additions(causes, earlier.is_none(), seed);
        if additions.is_empty() {
            return Ok(());
        }
        let text = earlier.map(|it| it.text).unwrap_or_default() + additions.as_str();
        let file =
            TypedFile { name: format!("{} with this run's differences", path.display()), text };
        Expected::parse(&file)?;
        write_named(path, file.text.as_bytes())?;
        remark!(
            "Wrote {}. Give it with --expected, and put your own reasons in it.",
            shell_word(path)
        );
        Ok(())
    }
}
