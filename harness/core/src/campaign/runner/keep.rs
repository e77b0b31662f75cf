//! Counts, saves and shrinks the cases that differ.

use std::time::{Duration, Instant};

use anyhow::Result;
use dune_engine::Mode;

use super::{Results, Runner};
use crate::campaign::failure::Failure;
use crate::campaign::interrupt::interrupted;
use crate::campaign::shrink::shrink;
use crate::cases::{Case, Difference};
use crate::rules::Rule;
use crate::sides::{Pair, Verdict};
use crate::support::terminal::remark;

/// One fault often shows in many fields. After this long, a rule's other failures are saved as they are.
const SHRINKING_PER_RULE: Duration = Duration::from_secs(4);

impl Runner<'_> {
    pub(super) fn count_if_known(
        &self,
        results: &mut Results,
        rule: &Rule,
        mode: Mode,
        field: &str,
        count: u64,
    ) -> bool {
        let is_alike = |known: &&mut Failure| {
            known.rule.name == rule.name
                && known.difference.field == field
                && (self.campaign.steering.is_none() || known.case.world.mode() == mode)
        };
        results.failures.iter_mut().find(is_alike).map(|known| known.count += count).is_some()
    }

    /// Saves a case at once, and again when it has been shrunk.
    pub(super) fn keep(
        &self,
        pair: &mut Pair,
        rule: &'static Rule,
        case: Case,
        difference: Difference,
        count: u64,
    ) -> Result<()> {
        let field = difference.field.clone();
        let (case, difference) = pair.cut_at(case, difference)?;
        let mut failure = Failure::new(rule, case, Difference { field, ..difference }, count);
        let (place, is_told) = {
            let mut results = self.results();
            if self.count_if_known(
                &mut results,
                rule,
                failure.case.world.mode(),
                &failure.difference.field,
                count,
            ) {
                return Ok(());
            }
            let is_first = self.first_failure.set(Instant::now()).is_ok();
            let is_told = is_first || self.campaign.steering.is_none();
            if is_told {
                failure.save(&self.campaign.out);
            }
            results.failures.push(failure.clone());
            (results.failures.len() - 1, is_told)
        };
        if self.campaign.persistent && is_told {
            self.progress.suspend(|| remark!("{}", failure.announcement()));
            self.progress.set_message(format!("{} found", place + 1));
        }
        if self.campaign.steering.is_some() {
            return Ok(());
        }
        if self.campaign.persistent || self.results().rule(rule).shrinking < SHRINKING_PER_RULE {
            let started = Instant::now();
            let field = &failure.difference.field;
            let smallest = shrink(failure.case.clone(), |smaller| {
                Ok(!interrupted()
                    && pair.symptom(smaller)?.is_some_and(|it| it.fields[0] == *field))
            })?;
            if let Verdict::Different(difference) = pair.compare(&smallest)? {
                (failure.case, failure.difference) = pair.cut_at(smallest, difference)?;
            }
            let mut results = self.results();
            failure.save(&self.campaign.out);
            results.rule(rule).shrinking += started.elapsed();
            let known = &mut results.failures[place];
            failure.count = known.count;
            *known = failure;
        }
        Ok(())
    }
}
