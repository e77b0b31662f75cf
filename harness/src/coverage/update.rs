//! What `coverage --update` writes to the fixtures.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use dune_core::cases::CaseFile;
use dune_core::rules::Batch;
use dune_core::sides::{Remote, Request, saved_answer};
use dune_core::support::files::write_whole;
use serde::{Deserialize, Serialize};

use super::gcov::Point;
use super::{Coverage, Figures};

#[derive(Default, Serialize, Deserialize)]
pub struct Lines {
    pub ran: BTreeSet<usize>,
    pub missed: BTreeSet<usize>,
}

impl Coverage {
    /// Finds, by halving the batches, cases that reach what the corpus does not. Saves them, and returns how many.
    pub fn add_regressions(&mut self, fixtures: &Path) -> Result<usize> {
        let mut wanted = self.wanted_points();
        wanted.retain(|point| self.all.ran.contains(point) && !self.corpus.contains(point));
        let (mut pending, mut added) = (Vec::from_iter(self.batches.iter().rev().cloned()), 0);
        while let (Some(mut batch), false) = (pending.pop(), wanted.is_empty()) {
            let ran = self.game.measure(&[Request::DigestBatch(batch.clone())])?.ran;
            let Some(&point) = wanted.iter().find(|point| ran.contains(point)) else { continue };
            if batch.count() == 1 {
                self.save_regression(fixtures, &batch, point)?;
                wanted.retain(|point| !ran.contains(point));
                self.corpus.extend(ran);
                added += 1;
            } else {
                let first_half = batch.take(batch.count() / 2);
                pending.extend([Some(batch), first_half].into_iter().flatten());
            }
        }
        Ok(added)
    }

    fn save_regression(&self, fixtures: &Path, batch: &Batch, at: Point) -> Result<()> {
        let (rule, case) = (batch.rule.name, batch.case(batch.first));
        let mut file = CaseFile::new(Some(rule), &case);
        file.question =
            Some(format!("Does the engine follow a rare branch at {}:{}?", at.file, at.line));
        file.opendune_answer = Some(saved_answer(&mut Remote::opendune(&self.game.build), &case)?);
        let name = format!("regressions/reach-{rule}-{:.6}.toml", case.digest().to_string());
        write_whole(&fixtures.join(name), file.to_toml().as_bytes())
    }

    /// With every line of the measured files, whether a rule is about it or not.
    pub fn save_figures(&self, fixtures: &Path, figures: &Figures) -> Result<()> {
        let mut files = BTreeMap::<_, Lines>::new();
        for point in self.all.points(|point, _| point.branch.is_none()) {
            let Lines { ran, missed } = files.entry(format!("src/{}", point.file)).or_default();
            if self.all.ran.contains(&point) { ran } else { missed }.insert(point.line as usize);
        }
        let write =
            |name, text: String| write_whole(&fixtures.join(name), (text + "\n").as_bytes());
        write("coverage/figures.json", serde_json::to_string_pretty(figures)?)?;
        write("coverage/lines.json", serde_json::to_string(&files)?)
    }
}
