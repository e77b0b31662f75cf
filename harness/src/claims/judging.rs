//! Reaches a verdict on each statement, and says on whose authority.

use anyhow::Result;
use dune_core::rules::UserFiles;
use dune_core::sides::{Engine, Side, SideKind};

use super::answered::Series;
use super::claim::{Claim, Statement};
use super::evidence::Basis;
use super::experiment::incomplete;
use super::game::Game;
use super::judge::Judge;
use super::judged::{Count, JudgedStatement, StatementResult};
use super::ledger::ledger;
use super::search::Search;
use super::trial::{Row, Trials};
use super::verdict::Verdict;
use super::{example, scripts};

/// The recording's file with each [`Series`] that the ledger asks, as OpenDUNE answered it.
pub const RECORDING: &str = "claims";

/// Puts the ledger to a live OpenDUNE.
pub fn record(oracle: &SideKind) -> Result<Vec<Series>> {
    let files = &UserFiles::default();
    let judge = Judge { oracle, recorded: Vec::new(), files, seed: 0, cases: None };
    let mut claims = ledger()?;
    claims.retain(|claim| claim.game == Game::Dune2);
    Ok(judge.judge(&claims)?.into_iter().flat_map(|judged| judged.result.series).collect())
}

impl Judge<'_> {
    /// Each statement of each claim, in order.
    pub fn judge<'a>(&self, claims: &'a [Claim]) -> Result<Vec<JudgedStatement<'a>>> {
        for claim in claims {
            if let Some(experiment) = claim.experiments().find(|it| it.expect.is_none()) {
                let advice = "To see the spread of its `let`s instead, use `measure`";
                return Err(claim.file.error_at(&experiment.at, &incomplete(claim.game, advice)));
            }
        }
        let family = self.oracle.family();
        self.each_statement(claims, |claim, statement, oracle| {
            let result = match self.try_statement(claim, statement, oracle) {
                // A statement that can be tried only without the mod, or only in OpenDUNE, says
                // something about the mod or the other game, and is no error.
                Err(error) if self.files.figures.is_some() || !family.is_followed() => {
                    let files = &UserFiles { figures: None, ..self.files.clone() };
                    let plain =
                        Judge { oracle: &SideKind::Engine, files, recorded: Vec::new(), ..*self };
                    plain.try_statement(claim, statement, &mut Engine::default())?;
                    let culprit = if family.is_followed() { "The mod" } else { family.name };
                    let told = |why| format!("{culprit} keeps it from being tried: {why}");
                    let obstacle = error.to_string().lines().next().map(told);
                    StatementResult { obstacle, ..StatementResult::default() }
                }
                result => result?,
            };
            Ok(JudgedStatement { claim, statement, result })
        })
    }

    fn try_statement(
        &self,
        claim: &Claim,
        statement: &Statement,
        oracle: &mut dyn Side,
    ) -> Result<StatementResult> {
        let mut result = StatementResult::default();
        let Some(experiment) = &statement.experiment else {
            if claim.game != Game::Dune2 {
                result.evidence.basis = Basis::SourceOnly;
            }
            return Ok(result);
        };
        let trials = Trials::of(self, claim, statement, experiment, oracle)?;
        let search = Search::of(&trials, oracle)?;
        result.counts = search.by_mode().map(count).collect();
        result.verdict = match verdict(&result.counts, statement.percent) {
            _ if scripts::would_decide(&trials, &search) => Verdict::DependsOnScripts,
            // A counterexample stands however many cases are refused, but agreement does not.
            Verdict::Holds if search.evidence.is_mostly_undefined() => Verdict::Undecidable,
            verdict => verdict,
        };
        for (at, value) in search.rows.iter().filter_map(|row| row.point) {
            result.points.entry(at).or_insert(value);
        }
        result.contradicts_recording = search.evidence.basis == Basis::Engine
            && self.recorded.iter().any(|(cases, _)| *cases == search.series.0);
        result.series.push(search.series);
        result.example = example::find(&trials, &search, oracle, &mut result.series)?;
        result.evidence = search.evidence;
        result.evidence.exhaustive &= !result.verdict.is_open();
        Ok(result)
    }
}

fn count(of_mode: &[Row]) -> Count {
    let unmet = of_mode.iter().filter(|row| !row.met).count() as u64;
    Count { mode: of_mode[0].choice.mode, cases: of_mode.len() as u64, unmet }
}

fn verdict(counts: &[Count], percent: Option<[f64; 2]>) -> Verdict {
    let [least, most] = percent.unwrap_or([100.0; 2]);
    match counts.iter().filter(|count| (least..=most).contains(&count.percent_met())).count() {
        0 => Verdict::Refuted,
        modes if modes == counts.len() => Verdict::Holds,
        _ => Verdict::ModeDependent,
    }
}
