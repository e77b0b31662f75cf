//! The result of `diff`, and its verdict.

mod change;
mod json;
mod layout;
mod sentences;

use self::change::Change;
use super::Report;
use crate::causes::Cause;
use crate::changes::{Focus, Survival};
use crate::report::words::listed;
const LACKS_EDITS: &str = "the sources differ and the executables do not, so one lacks its edits";
const STALE: &str = "an executable is older than its sources, so it may lack an edit";

pub struct DiffReport<'a> {
    /// Its failures have been sorted into the causes.
    campaign: Report,
    focus: &'a Focus,
    causes: Vec<Cause>,
    /// What both builds die of, which is no difference.
    crashes: Vec<Cause>,
    survivals: Vec<Survival>,
    changes: Vec<Change<'a>>,
}

impl<'a> DiffReport<'a> {
    pub fn new(
        campaign: Report,
        focus: &'a Focus,
        causes: Vec<Cause>,
        crashes: Vec<Cause>,
        survivals: Vec<Survival>,
    ) -> Self {
        let differing = campaign.rules.iter().filter(|it| it.has_failed() || it.expected > 0);
        let changes = Change::all(&focus.reach, &differing.map(|it| it.rule.name).collect());
        Self { campaign, focus, causes, crashes, survivals, changes }
    }

    pub fn passed(&self) -> bool {
        self.campaign.passed()
            && self.shortfalls().is_empty()
            && !self.survivals.iter().any(Survival::fails_the_run)
    }

    /// Why finding no difference would not mean enough, besides the reasons of each rule.
    fn shortfalls(&self) -> Vec<String> {
        let (reach, sides) = (&self.focus.reach, &self.campaign.sides);
        let unproven = self.changes.iter().filter(|it| it.edit.can_touch_state).flat_map(|it| {
            it.finding.unproven.iter().map(|line| format!("{}:{line}", it.edit.file))
        });
        let lacks_edits = sides.are_one_executable() && !self.changes.is_empty();
        let if_strict = [
            when(lacks_edits, LACKS_EDITS),
            when(sides.has_stale_build(), STALE),
            when(reach.obstacle.is_some(), "the executables' code was not compared"),
            listed(&reach.unexplained)
                .map(|it| format!("no edit accounts for the changed code of {it}")),
            listed(unproven).map(|places| format!("not shown to have run: {places}")),
        ];
        let mut found = self.focus.expected.shortfalls(&self.campaign.rules);
        found.extend(if_strict.into_iter().flatten().filter(|_| self.focus.is_strict));
        found
    }

    /// The changes of which nothing ran, but for those that have nothing to run.
    fn unreached(&self) -> Vec<&Change<'a>> {
        self.changes.iter().filter(|it| !it.reached && !it.finding.unproven.is_empty()).collect()
    }
}

fn when(applies: bool, text: impl Into<String>) -> Option<String> {
    applies.then(|| text.into())
}
