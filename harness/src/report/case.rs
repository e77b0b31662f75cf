//! The result of `run`. A side runs the case again to tell it, so that each step is printed and then forgotten.

use std::io::{self, Write};

use anyhow::Result;
use dune_core::cases::{Case, CaseFile, Difference};
use dune_core::sides::{
    EachMoment, Engine, Moment, Referee, Side, SideKind, Sides, Stepper, each_step,
};
use dune_core::support::text::plain;
use dune_engine::World;
use dune_engine::mission::FinalScore;
use serde::Serialize;

use super::envelope::Envelope;
use super::narrate::Narrator;
use super::port::PortReport;
use super::steps_json::StepsJson;
use super::{caveats, chance};

#[derive(Serialize)]
pub struct CaseReport<'a> {
    /// How many of its actions name something that is gone, or that can't do them.
    skipped: usize,
    pub caveats: Vec<&'static str>,
    question: Option<&'a str>,
    /// The engine's, if the case ends with a mission won.
    score: Option<FinalScore>,
    pub difference: Option<Difference>,
    #[serde(skip)]
    pub sides: Sides,
    #[serde(skip)]
    case: Case,
}

#[derive(Serialize)]
struct CaseJson<'a, 'b> {
    #[serde(flatten)]
    report: &'a CaseReport<'a>,
    scripts: &'a str,
    oracle: &'a SideKind,
    port: Option<PortReport>,
    steps: StepsJson<'b>,
}

impl<'a> CaseReport<'a> {
    /// Before the sides have been compared.
    pub fn new(file: &'a CaseFile, sides: Sides) -> Self {
        let (case, question, mut skipped) = (file.case(), file.question.as_deref(), 0);
        let is_skipped = |it: &Moment| it.place.frame <= Some(1) && it.step.reply.is_none();
        let mut count = EachMoment(|it: &Moment| skipped += usize::from(is_skipped(it)));
        let mut engine = Engine::unobserved();
        _ = Stepper::alone(&mut engine).run(&case, &mut count);
        let score =
            engine.world().and_then(World::final_score).filter(|_| sides.family().is_followed());
        let caveats = caveats::of_case(&case).into_iter().chain(chance::caveat(&case)).collect();
        Self { skipped, caveats, question, score, difference: None, sides, case }
    }

    fn is_idle(&self) -> bool {
        self.difference.is_none() && self.skipped == self.case.actions.len()
    }

    fn port(&self) -> Option<PortReport> {
        self.sides.port().map(PortReport::of)
    }

    pub fn passed(&self) -> bool {
        let has_answered = self.port().is_none_or(|it| it.has_answered());
        self.difference.is_none() && !self.is_idle() && has_answered
    }

    /// What two sides came to. `is_oracle_told` is whether the oracle answered every action.
    pub fn conclusion(&self, is_oracle_told: bool) -> String {
        let (subject, oracle) = (self.sides.subject_name(), &self.sides.oracle);
        let differs = format!("{subject} differs from {oracle}");
        match self.difference {
            Some(_) if is_oracle_told => return differs + ", whose answer is above.",
            Some(_) => return differs + ", which did not answer to the end.",
            None => {}
        }
        let agreement = match (self.skipped, self.case.actions.len()) {
            _ if self.port().is_some() => "agree on what it answers",
            _ if self.sides.are_of_two_families() => "agree on what they share",
            (0, _) => "agree on every field",
            _ if self.is_idle() => "were compared only as set up",
            (some, all) => &format!("agree on every field, with {some} of {all} actions skipped"),
        };
        format!("{subject} and {oracle} {agreement}.")
    }

    pub fn write_text(
        &self,
        out: &mut dyn Write,
        teller: &mut dyn Side,
        conclusion: &str,
        all_fields: bool,
    ) -> Result<()> {
        if let Some(question) = self.question {
            question
                .trim()
                .lines()
                .chain([""])
                .try_for_each(|line| writeln!(out, "{}", plain(line)))?;
        }
        let (mut narrator, mut written) = (Narrator::new(&self.case, all_fields), Ok(()));
        _ = each_step(teller, &self.case, |step| {
            if written.is_ok() {
                written = out.write_all(narrator.tell(step).as_bytes());
            }
        });
        written?;
        self.score.iter().try_for_each(|score| writeln!(out, "   {score}"))?;
        writeln!(out, "{}\n{conclusion}", narrator.map())?;
        self.port().iter().try_for_each(|port| writeln!(out, "{}", port.extent_with_declines()))?;
        self.caveats.iter().try_for_each(|caveat| writeln!(out, "Caveat: {caveat}"))?;
        if self.is_idle() {
            writeln!(out, "Fell short: no action ran, as each was skipped.")?;
        }
        if let Some(difference) = &self.difference {
            write!(out, "\n{}", difference.table(self.sides.columns(), usize::MAX))?;
        }
        Ok(())
    }

    pub fn write_json(&self, out: &mut dyn Write, teller: &mut dyn Side) -> Result<()> {
        let (scripts, oracle) = (self.case.scripts(), &self.sides.oracle);
        let steps = StepsJson::new(&self.case, teller);
        let json = CaseJson { report: self, scripts, oracle, port: self.port(), steps };
        let json = Envelope::new(self.passed(), json);
        serde_json::to_writer_pretty(&mut *out, &json).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    }
}
