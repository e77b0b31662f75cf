//! A statement's verdict, and the grounds for it in words.

use std::collections::BTreeMap;

use dune_core::cases::CaseFile;
use dune_engine::Mode;
use indicatif::HumanCount;
use serde::Serialize;

use super::answered::{Answered, Series};
use super::claim::{Claim, Statement};
use super::evidence::Evidence;
use super::example::Example;
use super::values::assignments;
use super::verdict::Verdict;
use crate::report::words::in_words;

#[derive(Serialize)]
pub struct Count {
    pub mode: Option<Mode>,
    pub cases: u64,
    /// How many of them did not meet `expect`.
    pub unmet: u64,
}

impl Count {
    pub fn percent_met(&self) -> f64 {
        100.0 * (self.cases - self.unmet) as f64 / self.cases as f64
    }
}

/// The default is that of a statement that was not tried.
#[derive(Default)]
pub struct StatementResult {
    pub verdict: Verdict,
    pub evidence: Evidence,
    /// For each mode in which a case was tried.
    pub counts: Vec<Count>,
    /// The smallest counterexample, or else the first case that is as expected.
    pub example: Option<Example>,
    /// The statement's plot, by x and y.
    pub points: BTreeMap<[i64; 2], i64>,
    /// What a recording needs in order to vouch for it.
    pub series: Vec<Series>,
    /// The recording has these very cases, and OpenDUNE answered otherwise than the engine.
    pub contradicts_recording: bool,
    /// Why a mod or another game keeps it from being tried.
    pub obstacle: Option<String>,
}

impl StatementResult {
    pub fn counterexample(&self) -> Option<&Example> {
        let is_settled = self.verdict != Verdict::DependsOnScripts;
        self.example.as_ref().filter(|example| is_settled && !example.met)
    }
}

pub struct JudgedStatement<'a> {
    pub claim: &'a Claim,
    pub statement: &'a Statement,
    pub result: StatementResult,
}

impl JudgedStatement<'_> {
    /// Why the statement fails the run, if it does.
    pub fn surprise(&self) -> Option<String> {
        let expected = self.statement.expected();
        if self.result.contradicts_recording {
            Some("The engine no longer answers these cases as OpenDUNE was recorded to.".into())
        } else {
            (self.result.verdict != expected).then(|| format!("The claim expects: {expected}."))
        }
    }

    /// How it was tried and by whom, or why it can't be.
    pub fn grounds(&self) -> String {
        if let Some(obstacle) = &self.result.obstacle {
            return obstacle.clone();
        }
        if let Some(reason) = &self.statement.undecidable {
            return reason.clone();
        }
        let (extent, basis) = (self.extent(), self.result.evidence.basis);
        match self.result.verdict {
            Verdict::Undecidable => format!(
                "Half or more of its cases are undefined; rule those out with `when`. {extent}."
            ),
            Verdict::DependsOnScripts => format!(
                "The game's scripts would decide this, and none ran. Give your own with --data DIR, or choose some \
                 with `world.scripts = \"stand-in\"` or `\"idle\"`. With none: {extent} ({basis})."
            ),
            _ if !self.statement.premise => format!("{extent} ({basis})."),
            Verdict::Holds => {
                format!("Only the source says so, and the model is built to agree. {extent}.")
            }
            _ => format!("Only the source says so, and the model does not agree. {extent}."),
        }
    }

    /// How it was tried, and with what result in each mode.
    fn extent(&self) -> String {
        let StatementResult { verdict, evidence, counts, .. } = &self.result;
        let is_share = self.statement.percent.is_some();
        if *verdict == Verdict::Holds && counts.len() == 2 && !is_share {
            return evidence.extent(", in both modes");
        }
        let told = |count: &Count| {
            let result = match count.unmet {
                _ if is_share => format!("true in {:.1}%", count.percent_met()),
                0 => "none fails".to_owned(),
                1 => "1 fails".to_owned(),
                unmet => format!("{} fail", HumanCount(unmet)),
            };
            count.mode.map_or(result.clone(), |mode| format!("{result} in {mode} mode"))
        };
        evidence.extent(&format!(": {}", Vec::from_iter(counts.iter().map(told)).join(", ")))
    }

    pub fn case_name(&self) -> String {
        format!("{}.{}.toml", self.claim.id, self.statement.id)
    }

    /// A case as it is typed. One of Dune II is a file that `run` replays.
    pub fn case_text(&self, answered: &Answered) -> String {
        match answered {
            Answered::Game(run) => {
                let question = format!("Is this true? {}", self.statement.text.trim());
                let question = Some(question + self.rebuttal().unwrap_or_default().as_str());
                CaseFile { question, ..CaseFile::new(None, &run.case) }.to_toml()
            }
            Answered::Model { input, .. } => in_words(input),
        }
    }

    /// The numbers that a counterexample turns on, for whoever replays it.
    fn rebuttal(&self) -> Option<String> {
        let Example { values, readings, .. } = self.result.counterexample()?;
        let expect = &self.statement.experiment.as_ref()?.expect.as_ref()?.text;
        let lines = readings.chunks(1).map(|one| format!("\n  {}", assignments(one)));
        Some(format!(
            "\nNot with {}. As this case was saved, `{expect}` was false:{}",
            assignments(values),
            String::from_iter(lines)
        ))
    }

    /// The counterexample's file, if `run` can replay it.
    pub fn replayable(&self) -> Option<String> {
        let answered = &self.result.counterexample()?.answered;
        answered.of_game().map(|_| self.case_text(answered))
    }
}
