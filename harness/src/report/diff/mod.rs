//! The result of `diff`, and its verdict.

mod json;
mod markdown;
mod sentences;
mod text;

use std::collections::BTreeSet;

use self::sentences::listed;
use super::Report;
use crate::changes::{Cause, Edit, Finding, Focus, Survival};

pub struct DiffReport<'a> {
    /// Its failures are those of the causes, in their order.
    campaign: Report,
    focus: &'a Focus,
    causes: Vec<Cause>,
    survivals: Vec<Survival>,
    changes: Vec<(&'a Edit, Finding)>,
}

impl<'a> DiffReport<'a> {
    pub fn new(
        campaign: Report,
        focus: &'a Focus,
        causes: Vec<Cause>,
        survivals: Vec<Survival>,
    ) -> Self {
        let differing = campaign.rules.iter().filter(|it| it.has_failed() || it.expected > 0);
        let differing = differing.map(|it| it.rule.name).collect();
        let edits = focus.reach.edits.changed.iter().enumerate();
        let changes = edits.map(|(n, edit)| (edit, focus.reach.finding(n, &differing))).collect();
        Self { campaign, focus, causes, survivals, changes }
    }

    pub fn passed(&self) -> bool {
        self.campaign.passed()
            && self.shortfalls().is_empty()
            && !self.survivals.iter().any(Survival::fails_the_run)
    }

    /// Why finding no difference would not mean enough, besides the reasons of each rule.
    fn shortfalls(&self) -> Vec<String> {
        let mut found = self.focus.expected.shortfalls(&self.campaign.rules);
        if !self.focus.is_strict {
            return found;
        }
        let reach = &self.focus.reach;
        if self.campaign.sides.are_one_executable() && !self.changes.is_empty() {
            found.push(
                "the sources differ and the executables do not, so one lacks its edits".to_owned(),
            );
        }
        if self.campaign.sides.has_stale_build() {
            found
                .push("an executable is older than its sources, so it may lack an edit".to_owned());
        }
        found.extend(
            reach.obstacle.as_ref().map(|_| "the executables' code was not compared".to_owned()),
        );
        found.extend((!reach.unexplained.is_empty()).then(|| {
            format!("no edit accounts for the changed code of {}", listed(&reach.unexplained))
        }));
        let binding = self.changes.iter().filter(|(edit, _)| edit.can_touch_state);
        let unproven = Vec::from_iter(binding.flat_map(|(edit, finding)| {
            finding.unproven.iter().map(|line| format!("{}:{line}", edit.file))
        }));
        found.extend(
            (!unproven.is_empty()).then(|| format!("not shown to have run: {}", listed(unproven))),
        );
        found
    }

    /// The changes of which nothing ran, but for those that have nothing to run.
    fn unreached(&self) -> impl Iterator<Item = &(&Edit, Finding)> {
        self.changes.iter().filter(|(_, it)| it.rules.is_empty() && !it.unproven.is_empty())
    }

    fn names(&self, edits: &BTreeSet<usize>) -> Vec<&str> {
        edits.iter().map(|&n| self.changes[n].0.name.as_str()).collect()
    }
}
